//! Builds a C#, F# or Visual Basic project with the user's own `dotnet`.

use std::env;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{self, Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::Duration;

use cil2jvm_compiler::Observer;
use serde_json::Value;

use crate::error::{Error, IoContext, Result};
use crate::options::{Import, Settings};

const POLL_INTERVAL: Duration = Duration::from_millis(20);

pub struct Built {
    pub assembly: PathBuf,
    pub package_folder: Option<PathBuf>,
}

struct Dotnet<'a> {
    executable: PathBuf,
    project: PathBuf,
    configuration: &'a str,
    observer: &'a dyn Observer,
}

pub fn build(project: &Path, import: &Import, settings: &Settings, observer: &dyn Observer) -> Result<Built> {
    if !project.is_file() {
        return Err(Error::file(project, "no such file"));
    }
    observer.progress("building a project", 0, 0);
    let absolute = |path: &Path| path::absolute(path).cannot("locate", path);
    let configuration = import.project_configuration.as_deref().unwrap_or("Release");
    let executable = settings.dotnet_executable.as_deref().map(absolute).transpose()?.unwrap_or_else(installed);
    let dotnet = Dotnet { executable, project: absolute(project)?, configuration, observer };

    let declared = dotnet.run("msbuild", &["-getProperty:TargetFramework,TargetFrameworks".as_ref()])?;
    let mut arguments =
        ["--disable-build-servers", "-target:Build", "-getProperty:TargetPath,NuGetPackageRoot"].to_vec();
    if property(&declared, "TargetFramework").is_none()
        && let Some(frameworks) = property(&declared, "TargetFrameworks")
    {
        let nearest = cil2jvm_nuget::nearest_name(frameworks.split(';').map(str::trim).filter(|it| !it.is_empty()));
        let nearest = nearest.ok_or_else(|| Error::file(project, format!("none of {frameworks} fits .NET 10")))?;
        arguments.extend(["--framework", nearest]);
    }
    arguments.extend(settings.offline.then_some("--no-restore"));
    let mut arguments: Vec<&OsStr> = arguments.into_iter().map(OsStr::new).collect();
    let config = import.nuget_config.as_deref().map(absolute).transpose()?;
    arguments.extend(config.iter().flat_map(|config| [OsStr::new("--configfile"), config.as_os_str()]));

    let built = dotnet.run("build", &arguments)?;
    let assembly = property(&built, "TargetPath").ok_or_else(|| Error::file(project, "builds no assembly"))?;
    Ok(Built { assembly: assembly.into(), package_folder: property(&built, "NuGetPackageRoot").map(PathBuf::from) })
}

/// The one in `DOTNET_ROOT`, else on `PATH`.
fn installed() -> PathBuf {
    let name = format!("dotnet{}", env::consts::EXE_SUFFIX);
    let in_root = env::var_os("DOTNET_ROOT").map(|root| Path::new(&root).join(&name));
    in_root.filter(|path| path.is_absolute() && path.is_file()).unwrap_or(name.into())
}

fn property<'a>(answer: &'a Value, name: &str) -> Option<&'a str> {
    answer["Properties"][name].as_str().filter(|value| !value.trim().is_empty())
}

impl Dotnet<'_> {
    /// Returns the properties that `-getProperty` prints.
    fn run(&self, verb: &str, arguments: &[&OsStr]) -> Result<Value> {
        // Unlike a pipe, a file cannot fill up, or be held open by a process that the build leaves behind.
        let scratch = || tempfile::tempfile().and_then(|file| Ok((file.try_clone()?, file)));
        let (stdout, output) = scratch().cannot("write to", &env::temp_dir())?;
        let (stderr, errors) = scratch().cannot("write to", &env::temp_dir())?;
        let mut command = Command::new(&self.executable);
        command.arg(verb).arg(&self.project).args(arguments).env("DOTNET_NOLOGO", "1");
        command.arg(format!("-property:Configuration={}", escape(self.configuration)));
        // The project's own global.json chooses the SDK.
        command.current_dir(self.project.parent().unwrap_or(Path::new(".")));
        let child = command.stdin(Stdio::null()).stdout(stdout).stderr(stderr).spawn().map_err(|cause| {
            let (tool, advice) = (self.executable.display(), "install the .NET SDK, or name it in `dotnetExecutable`");
            Error::file(&self.project, format_args!("cannot start {tool} to build it: {cause}; {advice}"))
        })?;
        let status = self.wait(child).cannot("wait for", &self.executable)?.ok_or(Error::Cancelled)?;
        let [output, errors] = [output, errors].map(|file| text_of(file).unwrap_or_default());
        let answer = output.find('{').and_then(|start| serde_json::from_str(&output[start..]).ok());
        answer.filter(|_| status.success()).ok_or_else(|| {
            let log = if errors.trim().is_empty() { output } else { errors };
            Error::file(&self.project, format_args!("`dotnet {verb}` failed:\n{}", log.trim()))
        })
    }

    /// `None` if it had to be stopped.
    fn wait(&self, mut child: Child) -> io::Result<Option<ExitStatus>> {
        while !self.observer.cancelled() {
            if let Some(status) = child.try_wait()? {
                return Ok(Some(status));
            }
            thread::sleep(POLL_INTERVAL);
        }
        child.kill()?;
        child.wait().map(|_| None)
    }
}

/// MSBuild would read a comma or a semicolon as the start of another property.
fn escape(value: &str) -> String {
    value.replace('%', "%25").replace(';', "%3B").replace(',', "%2C")
}

fn text_of(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
