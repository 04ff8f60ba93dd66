//! The build tool that makes the platform pack, and the references that the overlay compiles against.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use cil2jvm_metadata::{Error, Module};
use cil2jvm_pack::{Assembly, Pack};
use cil2jvm_types::{Abort, Source, World, catch_abort};
use clap::Parser;

#[derive(Parser)]
#[command(version, about = "Makes cil2jvm's platform pack from a .NET runtime")]
enum Command {
    /// Packs a runtime's assemblies, without their native code, together with the overlay
    Build {
        /// The folder that holds System.Private.CoreLib.dll
        #[arg(long, value_name = "DIR")]
        runtime: PathBuf,
        /// Another assembly to supply as the runtime's are; may be given more than once
        #[arg(long, value_name = "FILE")]
        library: Vec<PathBuf>,
        /// The compiled overlay; may be given more than once
        #[arg(long, value_name = "FILE", required = true)]
        overlay: Vec<PathBuf>,
        /// The licence notice of .NET
        #[arg(long, value_name = "FILE")]
        notice: PathBuf,
        /// The pack to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Copies a runtime's assemblies with their types and members made public
    Open {
        /// The folder that holds System.Private.CoreLib.dll
        #[arg(long, value_name = "DIR")]
        runtime: PathBuf,
        /// The folder for the copies
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
}

type Transform = fn(&Module) -> Result<Vec<u8>, Error>;

struct Image {
    path: PathBuf,
    name: String,
    bytes: Vec<u8>,
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Build { runtime, library, overlay, notice, out } => build(&runtime, &library, &overlay, &notice, &out),
        Command::Open { runtime, out } => open(&runtime, &out),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

fn build(runtime: &Path, libraries: &[PathBuf], overlays: &[PathBuf], notice: &Path, out: &Path) -> Result<(), String> {
    let notice = fs::read_to_string(notice).map_err(about(notice))?;
    // An overlay has no native code, and is stored whole so that it keeps an embedded PDB.
    let overlays = load_whole(overlays)?;
    let mut framework = load_runtime(runtime, cil2jvm_pack::strip)?;
    framework.extend(load_whole(libraries)?);
    let mut assemblies = Vec::new();
    for (images, is_overlay) in [(&framework, false), (&overlays, true)] {
        assemblies.extend(images.iter().map(|image| Assembly { name: &image.name, is_overlay, image: &image.bytes }));
    }
    check_overlay(&assemblies)?;
    replace(out, &Pack::write(&notice, &assemblies).map_err(about(out))?)
}

fn load_whole(paths: &[PathBuf]) -> Result<Vec<Image>, String> {
    let whole: Transform = |module| Ok(module.bytes().to_vec());
    paths.iter().map(|path| load(path, whole)?.ok_or(Error::NativeImage).map_err(about(path))).collect()
}

/// Fails if anything that the overlay patches or replaces does not exist.
fn check_overlay(assemblies: &[Assembly]) -> Result<(), String> {
    let sources = assemblies.iter().map(|&Assembly { name, is_overlay, image }| Source { name, image, is_overlay });
    catch_abort(|| World::new(sources.collect()).map(|world| world.check_overlay())).map_err(|abort| match abort {
        Abort::Damaged { assembly, cause } | Abort::Excessive { assembly, cause } => format!("{assembly}: {cause}"),
        Abort::Cancelled => "cancelled".into(),
    })?
}

fn open(runtime: &Path, out: &Path) -> Result<(), String> {
    if out.canonicalize().is_ok_and(|out| runtime.canonicalize().is_ok_and(|runtime| runtime == out)) {
        return Err(about(out)("the copies would overwrite the runtime; choose another --out"));
    }
    for image in load_runtime(runtime, cil2jvm_pack::open)? {
        replace(&out.join(image.path.file_name().unwrap_or_default()), &image.bytes)?;
    }
    Ok(())
}

fn load_runtime(folder: &Path, transform: Transform) -> Result<Vec<Image>, String> {
    let mut images = Vec::new();
    for entry in fs::read_dir(folder).map_err(about(folder))? {
        let path = entry.map_err(about(folder))?.path();
        if path.extension().is_some_and(|extension| extension == "dll") {
            images.extend(load(&path, transform)?);
        }
    }
    if !images.iter().any(|image| image.name == "System.Private.CoreLib") {
        return Err(about(folder)("not a .NET runtime: it has no System.Private.CoreLib.dll"));
    }
    Ok(images)
}

/// `None` for a native library.
fn load(path: &Path, transform: Transform) -> Result<Option<Image>, String> {
    let bytes = fs::read(path).map_err(about(path))?;
    let module = match Module::parse(&bytes) {
        Err(Error::NativeImage) => return Ok(None),
        parsed => parsed.map_err(about(path))?,
    };
    let name = module.assembly().map_err(about(path))?.name.into();
    Ok(Some(Image { path: path.into(), name, bytes: transform(&module).map_err(about(path))? }))
}

/// Renames a new file into place, so that a process that has mapped the old one never sees it change.
fn replace(path: &Path, bytes: &[u8]) -> Result<(), String> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(about(folder))?;
    }
    let staged = path.with_added_extension(format!("{}.partial", std::process::id()));
    let outcome = fs::write(&staged, bytes).and_then(|()| fs::rename(&staged, path));
    if outcome.is_err() {
        fs::remove_file(&staged).ok();
    }
    outcome.map_err(about(path))
}

fn about<Cause: Display>(path: &Path) -> impl Fn(Cause) -> String {
    move |cause| format!("{}: {cause}", path.display())
}
