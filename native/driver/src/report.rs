//! What every front end gets back from an import.

use std::fmt;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// A finished import.
#[derive(Clone, Debug)]
pub struct Report {
    /// The cache's class directory, or the `out` folder or `jar` if one was asked for.
    pub class_path: PathBuf,
    pub cache_hit: bool,
    /// Whether a file of the `out` folder, or the `jar`, was written or removed.
    pub output_changed: bool,
    /// Whether the classes call a copy of ICU4J of their own.
    pub bundles_icu: bool,
    pub summary: Summary,
    pub timings: Vec<(&'static str, Duration)>,
}

/// The facts about a conversion that are cached with it.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    /// The simple names of the named assemblies.
    pub assemblies: Vec<String>,
    pub main_class: Option<String>,
    /// With `/` separators.
    pub runtime_package: String,
    /// Whether the classes refer to ICU4J.
    pub needs_icu: bool,
    pub calls_native_code: bool,
    pub diagnostics: Vec<Diagnostic>,
    pub classes: usize,
    pub methods: usize,
    /// The size of all files.
    pub bytes: u64,
}

/// Something that converted to code that throws if it is called.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Diagnostic {
    pub code: String,
    pub message: String,
    pub chain: Vec<String>,
    pub help: Option<String>,
}

impl From<cil2jvm_compiler::Diagnostic> for Diagnostic {
    fn from(cil2jvm_compiler::Diagnostic { code, message, chain, help }: cil2jvm_compiler::Diagnostic) -> Self {
        Diagnostic { code, message, chain, help }
    }
}

/// What `strict` makes of the warnings, if there are any.
pub(crate) fn refuse(diagnostics: &[Diagnostic]) -> Result<()> {
    if diagnostics.is_empty() {
        return Ok(());
    }
    let errors: String = diagnostics.iter().map(|diagnostic| format!("\n{diagnostic:#}")).collect();
    Err(Error::Failed(format!("`strict` allows no warnings:{errors}")))
}

/// The alternate form shows it as an error.
impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = if formatter.alternate() { "error" } else { "warning" };
        write!(formatter, "{severity}[{}]: {}", self.code, self.message)?;
        if !self.chain.is_empty() {
            write!(formatter, "\n  reached from {}", self.chain.join(" -> "))?;
        }
        if let Some(help) = &self.help {
            write!(formatter, "\n  help: {help}")?;
        }
        Ok(())
    }
}

/// Times consecutive phases.
pub(crate) struct Stopwatch {
    lap_start: Instant,
    pub laps: Vec<(&'static str, Duration)>,
}

impl Stopwatch {
    pub fn start() -> Self {
        Stopwatch { lap_start: Instant::now(), laps: Vec::new() }
    }

    pub fn lap(&mut self, phase: &'static str) {
        self.split(Vec::new(), phase);
    }

    /// Ends a lap that timed its own `phases`; what they leave over goes to `rest`.
    pub fn split(&mut self, phases: Vec<(&'static str, Duration)>, rest: &'static str) {
        let now = Instant::now();
        let covered = phases.iter().map(|(_, time)| time).sum();
        self.laps.extend(phases);
        self.laps.push((rest, (now - self.lap_start).saturating_sub(covered)));
        self.lap_start = now;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_diagnostic_says_what_where_and_what_to_do() {
        let mut diagnostic = Diagnostic {
            code: "unsupported-pinvoke".into(),
            message: "Crc32 calls into \"libacme\"".into(),
            chain: vec!["Sign (Quote.cs:88)".into(), "Crc32".into()],
            help: Some("bind it".into()),
        };
        let first_line = "warning[unsupported-pinvoke]: Crc32 calls into \"libacme\"";
        let whole = format!("{first_line}\n  reached from Sign (Quote.cs:88) -> Crc32\n  help: bind it");
        assert_eq!(diagnostic.to_string(), whole);
        (diagnostic.chain, diagnostic.help) = (Vec::new(), None);
        assert_eq!(diagnostic.to_string(), first_line);
    }
}
