//! The `APP.runtimeconfig.json` that lies beside a program.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::error::{Error, IoContext, Result};

const INVARIANT: &str = "/runtimeOptions/configProperties/System.Globalization.Invariant";

/// Whether the file beside `assembly`, if there is one, turns invariant globalization on.
pub fn invariant_globalization(assembly: &Path) -> Result<bool> {
    let path = assembly.with_extension("runtimeconfig.json");
    if !path.is_file() {
        return Ok(false);
    }
    let text = fs::read_to_string(&path).cannot("read", &path)?;
    let config: Value = serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|error| Error::file(&path, format_args!("not valid JSON: {error}")))?;
    Ok(match config.pointer(INVARIANT) {
        Some(Value::Bool(switch)) => *switch,
        // .NET's host hands every property to the runtime as text.
        Some(Value::String(switch)) => switch.eq_ignore_ascii_case("true"),
        _ => false,
    })
}
