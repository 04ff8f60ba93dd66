//! The `APP.runtimeconfig.json` that lies beside a program.

use std::path::Path;

use serde_json::Value;

use crate::error::{Error, Result};

const INVARIANT: &str = "/runtimeOptions/configProperties/System.Globalization.Invariant";

/// `None` if there is no such file. Like .NET's host, it allows comments.
pub fn read_json(path: &Path) -> Result<Option<Value>> {
    if !path.is_file() {
        return Ok(None);
    }
    let text = cil2jvm_nuget::read_text(path).map_err(Error::of_nuget)?;
    let json = serde_json::from_reader(json_comments::StripComments::new(text.as_bytes()));
    json.map(Some).map_err(|error| Error::file(path, format_args!("not valid JSON: {error}")))
}

/// Whether the file beside `assembly`, if there is one, turns invariant globalization on.
pub fn invariant_globalization(assembly: &Path) -> Result<bool> {
    let config = read_json(&assembly.with_extension("runtimeconfig.json"))?.unwrap_or_default();
    Ok(match config.pointer(INVARIANT) {
        Some(Value::Bool(switch)) => *switch,
        // .NET's host hands every property to the runtime as text.
        Some(Value::String(switch)) => switch.eq_ignore_ascii_case("true"),
        _ => false,
    })
}
