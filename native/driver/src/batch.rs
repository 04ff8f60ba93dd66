//! `cil2jvm.toml`: many imports, converted side by side.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use cil2jvm_compiler::Observer;
use serde::Deserialize;

use crate::converter::Converter;
use crate::error::{Error, IoContext, Result};
use crate::options::Import;
use crate::report::Report;

/// Each conversion is parallel itself; a few at once fill the gaps that its serial steps leave.
const CONCURRENT_IMPORTS: usize = 4;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Batch {
    #[serde(default, rename = "import")]
    imports: Vec<Import>,
}

impl Batch {
    pub fn load(path: &Path) -> Result<Batch> {
        let text = fs::read_to_string(path).cannot("read", path)?;
        let mut batch: Batch =
            toml::from_str(&text).map_err(|error| Error::file(path, error.to_string().trim_end()))?;
        if batch.imports.is_empty() {
            return Err(Error::file(path, "has no [[import]] table"));
        }
        let mut destinations = HashSet::new();
        for import in &mut batch.imports {
            import.rebase(path.parent().unwrap_or(Path::new("")));
            let destination = import.file_list.as_ref().or(import.out.as_ref()).or(import.jar.as_ref());
            if let Some(shared) = destination.filter(|&destination| !destinations.insert(destination.clone())) {
                return Err(Error::file(path, format_args!("two imports write to {}", shared.display())));
            }
        }
        Ok(batch)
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

/// Hides the phases of single imports, which would interleave.
struct CancellationOnly<'a>(&'a dyn Observer);

impl Observer for CancellationOnly<'_> {
    fn cancelled(&self) -> bool {
        self.0.cancelled()
    }
}
