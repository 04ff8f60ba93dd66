//! `cil2jvm.toml`: many imports, converted side by side.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::{self, Path};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use cil2jvm_compiler::Observer;
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, Deserializer};

use crate::converter::Converter;
use crate::error::{Error, Result};
use crate::option_names;
use crate::options::{Import, Settings};
use crate::report::Report;

/// Each conversion is parallel itself; a few at once fill the gaps that its serial steps leave.
const CONCURRENT_IMPORTS: usize = 4;

const IMPORTS: &str = "import";

pub struct Batch {
    /// From the top of the file.
    pub settings: Settings,
    imports: Vec<Import>,
}

#[derive(Deserialize)]
struct Imports {
    #[serde(default)]
    import: Vec<Import>,
}

impl Batch {
    pub fn load(path: &Path) -> Result<Batch> {
        let text = cil2jvm_nuget::read_text(path).map_err(Error::of_nuget)?;
        let mut batch = Batch::parse(&text).map_err(|(offset, cause)| {
            // The parser's own message would quote the line, which may hold a proxy's password.
            let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
            Error::file(path, format_args!("line {line}: {cause}"))
        })?;
        if batch.imports.is_empty() {
            return Err(Error::file(path, "has no [[import]] table"));
        }
        let base = path.parent().unwrap_or(Path::new(""));
        batch.settings.rebase(base);
        let (mut names, mut destinations) = (HashSet::new(), HashSet::new());
        for import in &mut batch.imports {
            import.rebase(base);
            if let Some(name) = import.name.as_ref().filter(|name| !names.insert(name.to_lowercase())) {
                return Err(Error::file(path, format_args!("two imports are named {name}")));
            }
            let classes = import.file_list.clone().or(import.out.clone()).or(import.jar.clone());
            let mut written = classes.into_iter().chain(import.lock_file().filter(|_| import.has_packages()));
            if let Some(shared) = written.find(|it| !destinations.insert(path::absolute(it).unwrap_or(it.clone()))) {
                let advice = "give each its own name and output";
                return Err(Error::file(path, format_args!("two imports write to {}; {advice}", shared.display())));
            }
        }
        Ok(batch)
    }

    /// An error comes with its offset in `text`.
    fn parse(text: &str) -> std::result::Result<Batch, (usize, String)> {
        let locate = |error: toml::de::Error| (error.span().unwrap_or_default().start, error.message().to_owned());
        let mut document = DeTable::parse(text).map_err(locate)?;
        let (of_import, mut of_file) = (option_names::of_import(), option_names::of_settings());
        of_file.push(IMPORTS.into());
        check_keys(document.get_ref(), &of_file, (&of_import, "in an [[import]] table"))?;
        if let Some(imports) = document.get_ref().get(IMPORTS) {
            let advice = "each import starts with [[import]], in double brackets";
            let tables = imports.get_ref().as_array().ok_or((imports.span().start, advice.into()))?;
            for table in tables.iter().filter_map(|table| table.get_ref().as_table()) {
                check_keys(table, &of_import, (&of_file, "at the top of the file, before the first [[import]]"))?;
            }
        }
        let imports = Imports::deserialize(Deserializer::from(document.clone())).map_err(locate)?.import;
        document.get_mut().remove(IMPORTS);
        Ok(Batch { settings: Settings::deserialize(Deserializer::from(document)).map_err(locate)?, imports })
    }

    /// Each import's name and outcome, in the file's order. One failure does not stop the rest.
    pub fn convert(&self, converter: &Converter, observer: &dyn Observer) -> Vec<(String, Result<Report>)> {
        let outcomes: Vec<_> = self.imports.iter().map(|_| OnceLock::new()).collect();
        let (started, finished) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let work = || {
            let indices = std::iter::repeat_with(|| started.fetch_add(1, Ordering::Relaxed));
            for index in indices.take_while(|&index| index < outcomes.len()) {
                outcomes[index].get_or_init(|| converter.convert(&self.imports[index], &CancellationOnly(observer)));
                observer.progress("imports", finished.fetch_add(1, Ordering::Relaxed) + 1, outcomes.len());
            }
        };
        observer.progress("imports", 0, outcomes.len());
        // Not rayon tasks: a worker that holds a key's lock could steal an import that waits for the same key.
        thread::scope(|scope| {
            for _ in 0..CONCURRENT_IMPORTS {
                scope.spawn(work);
            }
        });
        let names = self.imports.iter().enumerate();
        let names = names.map(|(index, import)| import.name.clone().unwrap_or_else(|| format!("#{}", index + 1)));
        names.zip(outcomes.into_iter().filter_map(OnceLock::into_inner)).collect()
    }
}

/// `elsewhere` has the keys that are valid in another place, and that place.
fn check_keys(
    table: &DeTable,
    valid: &[String],
    elsewhere: (&[String], &str),
) -> std::result::Result<(), (usize, String)> {
    let is_in = |names: &[String], key: &Spanned<Cow<str>>| names.iter().any(|name| name == key.get_ref());
    match table.keys().filter(|key| !is_in(valid, key)).min_by_key(|key| key.span().start) {
        Some(key) if is_in(elsewhere.0, key) => Err((key.span().start, format!("`{key}` belongs {}", elsewhere.1))),
        Some(key) => Err((key.span().start, option_names::unknown(key.get_ref(), valid))),
        None => Ok(()),
    }
}

/// Hides the phases of single imports, which would interleave.
struct CancellationOnly<'a>(&'a dyn Observer);

impl Observer for CancellationOnly<'_> {
    fn cancelled(&self) -> bool {
        self.0.cancelled()
    }
}
