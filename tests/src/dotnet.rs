//! Compiles and runs sources with the real .NET SDK, and keeps the results under `build/` by content.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::process::{Outcome, Run};
use crate::tools;

/// A compiled program, in a folder with everything that it needs.
pub struct Program {
    pub assembly: PathBuf,
    /// The libraries compiled for it, then the ones on its `references:` line.
    pub libraries: Vec<PathBuf>,
}

impl Program {
    /// Compiles each of `library_sources` into an assembly of its own name, and `source` into `App.dll`.
    pub fn build(source: &Path, library_sources: &[PathBuf]) -> Result<Program> {
        let text = fs::read_to_string(source).with_context(|| format!("cannot read {}", source.display()))?;
        let folder = folder_for(source, library_sources)?;
        let beside = |path: &PathBuf| folder.join(path.file_name().unwrap_or_default());
        let originals: Vec<_> = header(&text, "references").map(locate_reference).collect::<Result<_>>()?;
        let references: Vec<_> = originals.iter().map(beside).collect();
        let compiled: Vec<_> = library_sources.iter().map(|source| beside(source).with_extension("dll")).collect();
        let program = Program { assembly: folder.join("App.dll"), libraries: [&compiled[..], &references].concat() };

        let _lock = lock(&folder)?;
        // Written last, the configuration also says that the folder is complete.
        let config = folder.join("App.runtimeconfig.json");
        if !config.exists() {
            for (original, copy) in originals.iter().zip(&references) {
                fs::copy(original, copy).with_context(|| format!("cannot copy {}", original.display()))?;
            }
            for (source, library) in library_sources.iter().zip(&compiled) {
                compile(source, library, "library", &references)?;
            }
            compile(source, &program.assembly, "exe", &program.libraries)?;
            fs::write(config, runtime_config(!header(&text, "globalization").eq(["icu"])))?;
        }
        Ok(program)
    }

    /// Runs it on .NET, in an empty folder.
    pub fn run(&self) -> Result<Outcome> {
        self.run_with(&[])
    }

    pub fn run_with(&self, arguments: &[String]) -> Result<Outcome> {
        let scratch = tempfile::tempdir()?;
        dotnet().arg(&self.assembly).args(arguments).current_dir(&scratch).outcome()
    }

    /// What it did when it was first run on .NET.
    pub fn expected(&self) -> Result<Outcome> {
        let path = self.assembly.with_file_name("expected.json");
        if let Some(recorded) = fs::read(&path).ok().and_then(|json| serde_json::from_slice(&json).ok()) {
            return Ok(recorded);
        }
        let outcome = self.run()?;
        if outcome.stdout.trim().is_empty() {
            bail!("it prints nothing on .NET, where it ends with {outcome}");
        }
        fs::write(path, serde_json::to_vec(&outcome)?)?;
        Ok(outcome)
    }
}

fn is_debug() -> bool {
    tools::switch("CIL2JVM_TEST_DEBUG")
}

fn folder_for(source: &Path, library_sources: &[PathBuf]) -> Result<PathBuf> {
    let mut hash = Sha256::new();
    // The pinned tools and this file's compiler flags shape the result as much as the sources do.
    hash.update(include_bytes!("../../environment.yml"));
    hash.update(include_bytes!("dotnet.rs"));
    hash.update([u8::from(is_debug())]);
    for path in library_sources.iter().map(PathBuf::as_path).chain([source]) {
        hash.update(path.file_name().unwrap_or_default().as_encoded_bytes());
        hash.update(Sha256::digest(fs::read(path)?));
    }
    let name = format!("{}-{:.16x}", source.file_stem().unwrap_or_default().display(), hash.finalize());
    Ok(tools::root().join("build/cases").join(name))
}

fn lock(folder: &Path) -> Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::create(folder.join("lock"))?;
    file.lock()?;
    Ok(file)
}

/// The words of a `// name: ...` line.
fn header<'a>(text: &'a str, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let mut comments = text.lines().filter_map(|line| line.strip_prefix("// ").or(line.strip_prefix("' ")));
    comments.find_map(|comment| comment.strip_prefix(name)?.strip_prefix(':')).unwrap_or("").split_whitespace()
}

fn locate_reference(reference: &str) -> Result<PathBuf> {
    match reference.split_once(':') {
        Some(("sdk", path)) => Ok(tools::sdk(path)),
        Some(("powershell", path)) => Ok(tools::installed("powershell").join(path)),
        Some(("mono", path)) => Ok(tools::root().join(".tools/mono/lib/mono").join(path)),
        _ => bail!("the reference {reference} does not start with sdk:, powershell: or mono:"),
    }
}

fn runtime_config(invariant_globalization: bool) -> String {
    let options = json!({
        "tfm": "net10.0",
        "framework": { "name": "Microsoft.NETCore.App", "version": "10.0.0" },
        "configProperties": { "System.Globalization.Invariant": invariant_globalization },
    });
    json!({ "runtimeOptions": options }).to_string()
}

fn dotnet() -> Command {
    let mut command = Command::new(tools::installed("lib/dotnet/dotnet"));
    command.env("DOTNET_CLI_TELEMETRY_OPTOUT", "1");
    command
}

fn compile(source: &Path, output: &Path, target: &str, references: &[PathBuf]) -> Result<()> {
    let framework = tools::reference_assemblies();
    let optimize = if is_debug() || header(&fs::read_to_string(source)?, "build").eq(["debug"]) {
        "-optimize-"
    } else {
        "-optimize+"
    };
    let mut command = dotnet();
    let mut dashes = "-";
    match source.extension().and_then(|extension| extension.to_str()) {
        Some("cs") => {
            command.arg(tools::sdk("Roslyn/bincore/csc.dll")).args([optimize, "-unsafe", "-debug:portable"]);
        }
        Some("vb") => {
            command.arg(tools::sdk("Roslyn/bincore/vbc.dll")).args([optimize, "-nostdlib", "-nosdkpath"]);
            command.args(["-debug:portable", r#"-define:_MYTYPE=\"Empty\""#]);
            command.arg(format!("-vbruntime:{}", framework.join("Microsoft.VisualBasic.Core.dll").display()));
        }
        Some("fs") => {
            dashes = "--";
            command.arg(tools::sdk("FSharp/fsc.dll")).args(["-O", "--tailcalls+", "--noframework"]);
            command.args(["--targetprofile:netcore", "--nocopyfsharpcore", "--nowin32manifest"]);
        }
        Some("il") => {
            return tools::ilasm().arg(format!("-output:{}", output.display())).arg(source).succeed().map(drop);
        }
        _ => bail!("no compiler for {}", source.display()),
    }
    let mut assemblies: Vec<_> = fs::read_dir(&framework)?.flatten().map(|entry| entry.path()).collect();
    assemblies.retain(|path| path.extension().is_some_and(|extension| extension == "dll"));
    assemblies.sort();
    command.args(assemblies.iter().chain(references).map(|path| format!("-r:{}", path.display())));
    let flags = ["nologo".to_owned(), format!("target:{target}"), format!("out:{}", output.display())];
    command.args(flags.map(|flag| format!("{dashes}{flag}"))).arg(source).succeed().map(drop)
}
