//! One import from start to end: resolve, hash, look up or compile, export.

use std::collections::HashSet;
use std::env;
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::Path;

use cil2jvm_compiler::{Listing, Observer, Options, Output, Request};
use cil2jvm_pack::Pack;
use rayon::{ThreadBuilder, ThreadPoolBuilder};

use crate::cache::{Cache, Entry};
use crate::class_directory::File;
use crate::error::{Error, Result};
use crate::export::Destination;
use crate::key::Key;
use crate::options::{Import, Settings};
use crate::platform::{self, PackFile};
use crate::report::{Report, Stopwatch, Summary};
use crate::resolve::{Assemblies, fold};
use crate::{icu, runtime_config};

/// The compiler recurses over types and control flow. Stack that is not touched costs nothing.
const STACK_SIZE: usize = 64 << 20;

/// Converts imports against one platform pack, which stays mapped until this is dropped.
pub struct Converter {
    pack: PackFile,
    cache: Cache,
    threads: Option<NonZeroUsize>,
}

/// An import whose files have all been read. What is hashed and what is compiled are these same bytes.
struct Job<'a> {
    pack: Pack<'a>,
    assemblies: Assemblies,
    options: Options,
}

impl Converter {
    pub fn new(pack: &Path, settings: &Settings) -> Result<Converter> {
        Ok(Converter { pack: PackFile::open(pack)?, cache: Cache::locate(settings)?, threads: settings.threads })
    }

    pub fn convert(&self, import: &Import, observer: &dyn Observer) -> Result<Report> {
        let mut stopwatch = Stopwatch::start();
        let job = self.prepare(import)?;
        stopwatch.lap("read inputs");
        let key = job.key();
        stopwatch.lap("hash inputs");

        let (mut entry, mut cache_hit) = self.obtain(key, &job, observer, &mut stopwatch)?;
        let mut class_path = entry.class_directory();
        let mut output_changed = false;
        if let Some(destination) = Destination::of(import) {
            // Copying reads every byte, and so finds damage that a hit's quick check cannot.
            let files = entry.read().or_else(|_| {
                self.cache.discard(key)?;
                (entry, cache_hit) = self.obtain(key, &job, observer, &mut stopwatch)?;
                entry.read()
            })?;
            output_changed = self.on_pool(|| destination.write(files, entry.summary(), self.pack.path()))?;
            class_path = destination.path().to_owned();
            stopwatch.lap("export");
        }
        Ok(Report { class_path, cache_hit, output_changed, summary: entry.summary().clone(), timings: stopwatch.laps })
    }

    /// All that `report`'s classes need to run: themselves, and ICU4J unless they do without it or a jar holds it.
    pub fn class_path(&self, report: &Report) -> Result<OsString> {
        if !report.summary.needs_icu || report.class_path.is_file() {
            return Ok(report.class_path.clone().into());
        }
        env::join_paths([&report.class_path, &icu::locate(self.pack.path())?])
            .map_err(|error| Error::file(&report.class_path, format_args!("cannot be on a class path: {error}")))
    }

    /// The key that [`Converter::convert`] would use now, for a build tool's own up-to-date check.
    pub fn key(&self, import: &Import) -> Result<Key> {
        Ok(self.prepare(import)?.key())
    }

    /// Lists the methods whose full name is, or ends with, `method`. The cache plays no part.
    pub fn inspect(&self, import: &Import, method: &str, listing: Listing) -> Result<String> {
        let job = self.prepare(import)?;
        self.on_pool(|| cil2jvm_compiler::inspect(&job.request(), method, listing).map_err(|error| job.explain(error)))
    }

    fn prepare(&self, import: &Import) -> Result<Job<'_>> {
        import.validate()?;
        let pack = self.pack.parse()?;
        let assemblies = Assemblies::resolve(import, &pack)?;
        let invariant_globalization = match import.invariant_globalization {
            Some(chosen) => chosen,
            None => runtime_config::invariant_globalization(&assemblies.first().path)?,
        };
        let options = Options {
            runtime_package: import.runtime_package.clone(),
            invariant_globalization,
            optimize: !import.no_optimize,
            specialize: !import.no_specialize,
            verify: import.verify_ir,
        };
        Ok(Job { pack, assemblies, options })
    }

    /// The entry for `key`, and whether it was there already.
    fn obtain(&self, key: Key, job: &Job<'_>, observer: &dyn Observer, watch: &mut Stopwatch) -> Result<(Entry, bool)> {
        let mut _lock = None;
        let mut found = self.cache.find(key);
        if found.is_none() {
            _lock = Some(self.cache.lock(key, observer)?);
            found = self.cache.find(key);
        }
        watch.lap("look up");
        if let Some(entry) = found {
            return Ok((entry, true));
        }
        self.on_pool(|| {
            let mut output = cil2jvm_compiler::compile(&job.request(), observer).map_err(|error| job.explain(error))?;
            watch.split(std::mem::take(&mut output.timings), "other compiling");
            observer.progress("store", 0, 0);
            let (summary, files) = job.finish(output);
            let entry = self.cache.store(key, summary, &files)?;
            watch.lap("store");
            Ok((entry, false))
        })
    }

    /// Runs `work` on threads that have ended by the time it returns, since the host may be a build daemon.
    fn on_pool<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, NonZeroUsize::get))
            .stack_size(STACK_SIZE)
            .thread_name(|index| format!("cil2jvm-{index}"))
            .build_scoped(ThreadBuilder::run, |pool| pool.install(work))
            .map_err(|error| Error::Failed(format!("cannot start the compiler's threads: {error}")))?
    }
}

impl Job<'_> {
    fn request(&self) -> Request<'_> {
        let mut inputs: Vec<_> = self.assemblies.inputs().collect();
        let replaced: HashSet<_> = inputs.iter().map(|input| fold(input.name)).collect();
        inputs.extend(platform::inputs(&self.pack).filter(|input| !replaced.contains(&fold(input.name))));
        Request { inputs, options: self.options.clone() }
    }

    fn key(&self) -> Key {
        Key::new(&self.request(), self.pack.digest())
    }

    /// Adds the platform's licence notice, under a name that no other import on a class path has.
    fn finish(&self, output: Output) -> (Summary, Vec<File>) {
        let mut files = output.files;
        let owner = self.options.runtime_package.as_ref().unwrap_or(&self.assemblies.first().name);
        let owner = owner.replace(|character: char| !character.is_alphanumeric() && character != '.', "_");
        files.push((format!("META-INF/NOTICE-dotnet-{owner}.txt"), self.pack.notice().into()));
        files.sort_by(|left, right| left.0.cmp(&right.0));
        let summary = Summary {
            assemblies: self.assemblies.named().map(|assembly| assembly.name.clone()).collect(),
            main_class: output.main_class,
            needs_icu: icu::is_needed(&files),
            diagnostics: output.diagnostics.into_iter().map(Into::into).collect(),
            classes: files.iter().filter(|(name, _)| name.ends_with(".class")).count(),
            methods: output.methods,
            bytes: files.iter().map(|(_, contents)| contents.len() as u64).sum(),
        };
        (summary, files)
    }

    /// The compiler knows assemblies by name; the user needs the file.
    fn explain(&self, error: cil2jvm_compiler::Error) -> Error {
        match error {
            cil2jvm_compiler::Error::BadInput { assembly, cause } => match self.assemblies.find(&assembly) {
                Some(found) => Error::file(&found.path, cause),
                None => Error::Failed(format!("{assembly}, in the platform pack: {cause}")),
            },
            cil2jvm_compiler::Error::Failed(reason) => Error::Failed(reason),
            cil2jvm_compiler::Error::Cancelled => Error::Cancelled,
        }
    }
}
