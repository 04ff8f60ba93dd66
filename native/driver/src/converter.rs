//! One import from start to end: resolve, hash, look up or compile, export.

use std::any::Any;
use std::collections::HashSet;
use std::env;
use std::ffi::OsString;
use std::mem;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use cil2jvm_compiler::{Documentation, Listing, Observer, Options, Output, Request, Survey};
use cil2jvm_pack::Pack;
use rayon::{ThreadBuilder, ThreadPoolBuilder};

use crate::assembly::Assembly;
use crate::cache::{Cache, Entry, Lease};
use crate::class_directory::File;
use crate::error::{Error, Result};
use crate::export::Destination;
use crate::gather::{Gathered, Gatherer};
use crate::key::Key;
use crate::options::{Import, Settings};
use crate::platform::{self, PackFile};
use crate::report::{Diagnostic, Report, Stopwatch, Summary};
use crate::resolve::{Assemblies, fold};
use crate::sources::DocumentationFile;
use crate::{delivery, icu, report, runtime_config, versions};

/// The compiler recurses over types and control flow. Stack that is not touched costs nothing.
const STACK_SIZE: usize = 64 << 20;

/// Converts imports against one platform pack, which stays mapped until this is dropped.
pub struct Converter {
    pack: PackFile,
    cache: Cache,
    settings: Settings,
}

/// An import whose files have all been read. What is hashed and what is compiled are these same bytes.
struct Job<'a> {
    pack: Pack<'a>,
    assemblies: Assemblies,
    options: Options,
    /// Read only for a sources jar.
    documentation: Vec<DocumentationFile>,
    gathered: Gathered,
}

struct Obtained {
    entry: Entry,
    /// Empty after a hit whose check did not read them.
    files: Vec<File>,
    is_hit: bool,
}

impl Obtained {
    fn report(&self, class_path: PathBuf, output_changed: bool) -> Report {
        let summary = self.entry.summary().clone();
        Report { class_path, cache_hit: self.is_hit, output_changed, bundles_icu: false, summary, timings: Vec::new() }
    }
}

impl Converter {
    pub fn new(pack: &Path, settings: &Settings) -> Result<Converter> {
        Ok(Converter { pack: PackFile::open(pack)?, cache: Cache::locate(settings)?, settings: settings.clone() })
    }

    pub fn convert(&self, import: &Import, observer: &dyn Observer) -> Result<Report> {
        let mut stopwatch = Stopwatch::start();
        let job = self.prepare(import, observer)?;
        stopwatch.lap("read inputs");
        let key = job.key();
        stopwatch.lap("hash inputs");

        let admit = |found: Obtained| match import.strict {
            true => report::refuse(&[&job.warnings()[..], &found.entry.summary().diagnostics].concat()).map(|()| found),
            false => Ok(found),
        };
        let mut report = self.on_pool(|| match Destination::of(import) {
            None => {
                let check = |entry: &Entry| entry.check().map(|()| Vec::new());
                let found = admit(self.obtain(key, &job, check, observer, &mut stopwatch)?)?;
                Ok(found.report(found.entry.class_directory(), false))
            }
            Some(destination) => {
                let mut found = admit(self.obtain(key, &job, Entry::read, observer, &mut stopwatch)?)?;
                let files = mem::take(&mut found.files);
                let changed = delivery::deliver(&destination, import, files, found.entry.summary(), self.pack.path())?;
                stopwatch.lap("export");
                Ok(found.report(destination.path().to_owned(), changed))
            }
        })?;
        if let Some(path) = &import.sources_jar {
            let stubs = self.on_pool(|| self.obtain_stubs(key, &job, observer, &mut stopwatch))?;
            report.cache_hit &= stubs.is_hit;
            report.output_changed |= Destination::Jar(path).write(stubs.files, stubs.entry.summary(), None)?;
            stopwatch.lap("sources");
        }
        report.summary.diagnostics.splice(..0, job.warnings());
        Ok(Report { bundles_icu: delivery::bundles_icu(import, &report.summary), timings: stopwatch.laps, ..report })
    }

    /// Keeps `report`'s classes from eviction while the lease lives, even in a program that this process turns into.
    pub fn hold(&self, report: &Report) -> Result<Option<Lease>> {
        self.cache.hold(&report.class_path)
    }

    /// All that `report`'s classes need to run: themselves, and ICU4J unless they do without it or have their own.
    pub fn class_path(&self, report: &Report) -> Result<OsString> {
        if !report.summary.needs_icu || report.bundles_icu {
            return Ok(report.class_path.clone().into());
        }
        env::join_paths([&report.class_path, &icu::locate(self.pack.path())?])
            .map_err(|error| Error::file(&report.class_path, format_args!("cannot be on a class path: {error}")))
    }

    /// Finds the import's files, and a text that stands for all that its outcome depends on, whatever the paths.
    /// It is for a build tool's own up-to-date check.
    pub fn resolve(&self, import: &Import, observer: &dyn Observer) -> Result<(Gathered, String)> {
        let job = self.prepare(import, observer)?;
        let warnings: Vec<_> = job.warnings().into_iter().map(|warning| warning.code).collect();
        let key = if import.sources_jar.is_some() { job.key().of_stubs(&job.documentation()) } else { job.key() };
        let fingerprint = format!("{key} {:?}", (import.strict, import.bundle_icu, warnings));
        Ok((job.gathered, fingerprint))
    }

    /// For a build tool that unpacks a bundled ICU4J in a step of its own. Returns whether anything changed.
    pub fn unpack_icu(&self, import: &Import) -> Result<bool> {
        self.on_pool(|| delivery::unpack_icu(import, self.pack.path()))
    }

    /// Removes the output of an import that a build no longer has. Returns whether there was any.
    pub fn withdraw(&self, import: &Import) -> Result<bool> {
        self.on_pool(|| delivery::withdraw(import))
    }

    /// Lists the methods whose full name is, or ends with, `method`. The cache plays no part.
    pub fn inspect(&self, import: &Import, method: &str, listing: Listing, observer: &dyn Observer) -> Result<String> {
        let job = self.prepare(import, observer)?;
        self.on_pool(|| cil2jvm_compiler::inspect(&job.request(), method, listing).map_err(|error| job.explain(error)))
    }

    /// Finds what the import's public methods cannot do, or those of the `framework` assembly of that name.
    pub fn check(&self, import: &Import, framework: Option<&str>, observer: &dyn Observer) -> Result<Survey> {
        let job = self.prepare(import, observer)?;
        self.on_pool(|| cil2jvm_compiler::check(&job.request(), framework, observer).map_err(|it| job.explain(it)))
    }

    fn prepare(&self, import: &Import, observer: &dyn Observer) -> Result<Job<'_>> {
        import.validate()?;
        let pack = self.pack.parse()?;
        let gatherer = Gatherer { import, settings: &self.settings, cache: &self.cache, pack: &pack, observer };
        let gathered = import.host.gathered.clone().map_or_else(|| gatherer.gather(), Ok)?;
        let assemblies = Assemblies::resolve(import, &gathered, &pack)?;
        let invariant_globalization = match import.invariant_globalization {
            Some(chosen) => chosen,
            None => runtime_config::invariant_globalization(&assemblies.first().path)?,
        };
        let options = Options {
            runtime_package: import.runtime_package.clone(),
            package_prefix: import.package_prefix.clone(),
            packages: import.packages.iter().cloned().collect(),
            invariant_globalization,
            keep: import.keep.clone(),
            trim: import.trim,
            optimize: !import.no_optimize,
            specialize: !import.no_specialize,
            verify: import.verify_ir,
        };
        let documented = assemblies.with_code().filter(|_| import.sources_jar.is_some());
        let documentation =
            documented.filter_map(|it| DocumentationFile::beside(it).transpose()).collect::<Result<_>>()?;
        Ok(Job { pack, assemblies, options, documentation, gathered })
    }

    /// The entry for `key`, which is converted unless the cache has one that passes `check`.
    fn obtain(
        &self,
        key: Key,
        job: &Job<'_>,
        check: fn(&Entry) -> Result<Vec<File>>,
        observer: &dyn Observer,
        stopwatch: &mut Stopwatch,
    ) -> Result<Obtained> {
        self.find_or_make(key, check, observer, stopwatch, |stopwatch| {
            self.pack.with_copy(*job.pack.digest(), |pack| {
                let mut output = job.compile(pack, observer)?;
                stopwatch.split(mem::take(&mut output.timings), "other compiling");
                Ok(job.finish(output, pack.notice()))
            })
        })
    }

    /// The files of the sources jar, which are an entry of their own.
    fn obtain_stubs(
        &self,
        classes: Key,
        job: &Job,
        observer: &dyn Observer,
        watch: &mut Stopwatch,
    ) -> Result<Obtained> {
        self.find_or_make(classes.of_stubs(&job.documentation()), Entry::read, observer, watch, |_| {
            self.pack.with_copy(*job.pack.digest(), |pack| job.write_stubs(pack, observer))
        })
    }

    fn find_or_make(
        &self,
        key: Key,
        check: fn(&Entry) -> Result<Vec<File>>,
        observer: &dyn Observer,
        stopwatch: &mut Stopwatch,
        make: impl FnOnce(&mut Stopwatch) -> Result<(Summary, Vec<File>)>,
    ) -> Result<Obtained> {
        let find = || Ok(self.cache.find(key, check)?.map(|(entry, files)| Obtained { entry, files, is_hit: true }));
        let found = find()?;
        stopwatch.lap("look up");
        if let Some(found) = found {
            return Ok(found);
        }
        let lock = self.cache.lock(key, observer)?;
        if let Some(found) = find()? {
            stopwatch.lap("wait for another conversion");
            return Ok(found);
        }
        let (summary, files) = make(stopwatch)?;
        observer.progress("store", 0, 0);
        let entry = self.cache.store(key, &lock, summary, &files)?;
        stopwatch.lap("store");
        Ok(Obtained { entry, files, is_hit: false })
    }

    /// Runs `work` on threads that have ended by the time it returns, since the host may be a build daemon.
    fn on_pool<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        ThreadPoolBuilder::new()
            .num_threads(self.settings.threads.map_or(0, NonZeroUsize::get))
            .stack_size(STACK_SIZE)
            .thread_name(|index| format!("cil2jvm-{index}"))
            .build_scoped(ThreadBuilder::run, |pool| pool.install(work))
            .map_err(|error| Error::Failed(format!("cannot start the compiler's threads: {error}")))?
    }
}

impl Job<'_> {
    fn request(&self) -> Request<'_> {
        self.request_on(&self.pack)
    }

    fn request_on<'r>(&'r self, pack: &'r Pack<'_>) -> Request<'r> {
        let mut inputs: Vec<_> = self.assemblies.inputs().collect();
        let replaced: HashSet<_> = inputs.iter().map(|input| fold(input.name)).collect();
        inputs.extend(platform::inputs(pack).filter(|input| !replaced.contains(&fold(input.name))));
        Request { inputs, options: self.options.clone() }
    }

    fn documentation(&self) -> Vec<Documentation<'_>> {
        self.documentation.iter().map(DocumentationFile::as_input).collect()
    }

    fn key(&self) -> Key {
        Key::new(self.request(), self.pack.digest())
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        let own = self.assemblies.with_code().flat_map(|assembly| assembly.warnings.clone());
        self.gathered
            .warnings
            .iter()
            .cloned()
            .chain(own)
            .chain(versions::too_old(self.assemblies.with_code()))
            .collect()
    }

    fn compile(&self, pack: &Pack<'_>, observer: &dyn Observer) -> Result<Output> {
        self.assemblies.with_code().try_for_each(Assembly::check_debug_information)?;
        self.contain(|| cil2jvm_compiler::compile(&self.request_on(pack), observer))
    }

    fn write_stubs(&self, pack: &Pack<'_>, observer: &dyn Observer) -> Result<(Summary, Vec<File>)> {
        let files =
            self.contain(|| cil2jvm_compiler::stubs(&self.request_on(pack), &self.documentation(), observer))?;
        let assemblies = self.assemblies.named().map(|assembly| format!("{} (sources)", assembly.name)).collect();
        let bytes = files.iter().map(|(_, contents)| contents.len() as u64).sum();
        Ok((Summary { assemblies, bytes, ..Summary::default() }, files))
    }

    /// A panic ends this import alone, and not the batch or the daemon that it is part of.
    fn contain<T>(&self, work: impl FnOnce() -> std::result::Result<T, cil2jvm_compiler::Error>) -> Result<T> {
        let outcome = catch_unwind(AssertUnwindSafe(work));
        let blame = |panic: Box<dyn Any + Send>| {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            let cause = format!("cil2jvm stopped on a bug of its own: {}", text.unwrap_or("a panic with no message"));
            Error::file(&self.assemblies.first().path, cause)
        };
        outcome.map_err(blame)?.map_err(|error| self.explain(error))
    }

    /// Adds the platform's licence notice, under a name that no other import on a class path has.
    fn finish(&self, output: Output, notice: &str) -> (Summary, Vec<File>) {
        let mut files = output.files;
        let owner = self.options.runtime_package.as_ref().unwrap_or(&self.assemblies.first().name);
        let owner = owner.replace(|character: char| !character.is_alphanumeric() && character != '.', "_");
        let owner = &owner[..owner.floor_char_boundary(200)];
        files.push((format!("META-INF/NOTICE-dotnet-{owner}.txt"), notice.into()));
        files.sort_by(|left, right| left.0.cmp(&right.0));
        let summary = Summary {
            assemblies: self.assemblies.named().map(|assembly| assembly.name.clone()).collect(),
            main_class: output.main_class,
            calls_native_code: output.calls_native_code,
            runtime_package: output.runtime_package,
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
                None if self.documentation().iter().any(|it| it.name == assembly) => {
                    Error::file(assembly.as_ref(), cause)
                }
                None => Error::Failed(format!("{assembly}, in the platform pack: {cause}")),
            },
            cil2jvm_compiler::Error::Failed(reason) => Error::file(&self.assemblies.first().path, reason),
            cil2jvm_compiler::Error::Cancelled => Error::Cancelled,
        }
    }
}
