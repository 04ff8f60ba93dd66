//! What a plugin can ask for. `Request.java` writes the JSON, and `Reply.java` reads the answer.

use std::path::PathBuf;

use cil2jvm_driver::{Converter, Error, Host, Import, Observer, Report, Settings, option_names};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::boundary::Failure;

/// Names with values; a name may repeat.
pub type Reply = Vec<(&'static str, String)>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Call {
    operation: Operation,
    pack: PathBuf,
    request: Request,
}

#[derive(Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
enum Operation {
    Resolve,
    Convert,
    UnpackIcu,
    Withdraw,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    /// The project's folder.
    base: PathBuf,
    /// Of the import and of the settings alike.
    options: Map<String, Value>,
    host: Host,
}

pub fn perform(call: &str, observer: &dyn Observer) -> Result<Reply, Failure> {
    let Call { operation, pack, request } = serde_json::from_str(call)?;
    let (import, settings) = request.split()?;
    let converter = Converter::new(&pack, &settings)?;
    let changed = |changed: bool| vec![("changed", changed.to_string())];
    Ok(match operation {
        Operation::Resolve => {
            let (gathered, fingerprint) = converter.resolve(&import, observer)?;
            vec![("fingerprint", fingerprint), ("gathered", serde_json::to_string(&gathered)?)]
        }
        Operation::Convert => describe(&converter.convert(&import, observer)?),
        Operation::UnpackIcu => changed(converter.unpack_icu(&import)?),
        Operation::Withdraw => changed(converter.withdraw(&import)?),
    })
}

impl Request {
    fn split(self) -> Result<(Import, Settings), Failure> {
        let (of_import, of_settings) = (option_names::of_import(), option_names::of_settings());
        let (settings, import): (Map<_, _>, _) = self.options.into_iter().partition(|it| of_settings.contains(&it.0));
        if let Some(mistyped) = import.keys().find(|name| !of_import.contains(name)) {
            return Err(Error::Failed(option_names::unknown(mistyped, &[of_import, of_settings].concat())).into());
        }
        let mut import = Import { host: self.host, ..serde_json::from_value(import.into())? };
        let mut settings: Settings = serde_json::from_value(settings.into())?;
        import.rebase(&self.base);
        settings.rebase(&self.base);
        Ok((import, settings))
    }
}

fn describe(Report { summary, cache_hit, output_changed, bundles_icu, .. }: &Report) -> Reply {
    let origin = if *cache_hit { "from the cache" } else { "converted" };
    let mut reply = vec![
        ("changed", output_changed.to_string()),
        ("summary", format!("{}: {} classes, {origin}", summary.assemblies.join(", "), summary.classes)),
    ];
    reply.extend(bundles_icu.then(|| ("icuOwner", summary.runtime_package.replace('/', "."))));
    reply.extend(summary.diagnostics.iter().map(|diagnostic| ("warning", diagnostic.to_string())));
    reply
}
