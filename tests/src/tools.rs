//! Where the product and the pinned tools are.

use std::env;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use crate::process::Run;

/// The checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the crate is inside the checkout")
}

/// A path in the environment that `scripts/setup` installs.
pub fn installed(path: &str) -> PathBuf {
    let path = root().join(".tools/env").join(path);
    assert!(path.exists(), "{} is missing; run scripts/setup", path.display());
    path
}

/// A path in the .NET SDK.
pub fn sdk(path: &str) -> PathBuf {
    newest_in(&installed("lib/dotnet/sdk")).join(path)
}

/// The folder of the framework itself.
pub fn framework() -> PathBuf {
    newest_in(&installed("lib/dotnet/shared/Microsoft.NETCore.App"))
}

/// The folder of the framework's reference assemblies.
pub fn reference_assemblies() -> PathBuf {
    newest_in(&newest_in(&installed("lib/dotnet/packs/Microsoft.NETCore.App.Ref")).join("ref"))
}

fn newest_in(versions: &Path) -> PathBuf {
    let found = fs::read_dir(versions).into_iter().flatten().flatten().map(|entry| entry.path()).max();
    found.unwrap_or_else(|| panic!("{} is empty; run scripts/setup", versions.display()))
}

pub fn fixture(name: &str) -> PathBuf {
    root().join("tests/fixtures").join(name)
}

/// Mono's IL assembler; the .NET SDK has none.
pub fn ilasm() -> Command {
    let path = root().join(".tools/mono/bin/ilasm");
    assert!(path.exists(), "{} is missing; run scripts/setup", path.display());
    Command::new(path)
}

/// The options that the environment asks every conversion to be tested with.
pub fn converter_switches() -> Vec<&'static str> {
    let all = [("CIL2JVM_TEST_NO_OPTIMIZE", "--no-optimize"), ("CIL2JVM_TEST_NO_SPECIALIZE", "--no-specialize")];
    all.into_iter().filter(|(variable, _)| switch(variable)).map(|(_, option)| option).collect()
}

/// Has the JVM verify every class of a conversion, and returns their number.
pub fn verify_classes(jdk: Jdk, class_path: &Path) -> anyhow::Result<usize> {
    let outcome =
        jdk.tool("java").arg("-XX:TieredStopAtLevel=1").arg(fixture("Verify.java")).arg(class_path).succeed()?;
    Ok(outcome.stdout.trim().parse()?)
}

/// A path in what `scripts/build` makes.
pub fn dist(path: &str) -> PathBuf {
    let path = root().join("dist").join(path);
    assert!(path.exists(), "{} is missing; run scripts/build", path.display());
    path
}

/// The command under test, `CIL2JVM_BIN` or the one in `dist/`, with its cache in `cache`.
pub fn cil2jvm(cache: &Path) -> Command {
    // Cargo starts tests in the crate's folder; relative paths are meant from the checkout.
    let chosen = |variable| env::var_os(variable).and_then(|path| path::absolute(root().join(path)).ok());
    let mut command = Command::new(chosen("CIL2JVM_BIN").unwrap_or_else(|| dist("bin/cil2jvm")));
    command.env("CIL2JVM_CACHE_DIR", cache).envs(chosen("CIL2JVM_PACK").map(|pack| ("CIL2JVM_PACK", pack)));
    command
}

/// The pack of the command under test.
pub fn pack() -> PathBuf {
    env::var_os("CIL2JVM_PACK").map_or_else(|| dist("lib/platform.pack"), |path| root().join(path))
}

/// `command`, as the last arguments of a program that runs it.
pub fn through(launcher: &[&str], command: &Command) -> Command {
    let mut launched = Command::new(launcher[0]);
    launched.args(&launcher[1..]).arg(command.get_program()).args(command.get_args());
    launched.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    launched.current_dir(command.get_current_dir().unwrap_or(root()));
    launched
}

/// `command`, in a shell that has run `preparation`.
pub fn after_shell(preparation: &str, command: &Command) -> Command {
    through(&["sh", "-c", &format!("{preparation}; exec \"$@\""), "sh"], command)
}

/// `command`, which dies if it wants more than a gigabyte.
pub fn with_memory_cap(command: &Command) -> Command {
    after_shell("ulimit -d 1000000", command)
}

/// Whether an environment variable is set to something other than `0`.
pub fn switch(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty() && value != "0")
}

#[derive(Clone, Copy, Debug)]
pub enum Jdk {
    /// The one in `JAVA_HOME`, or on `PATH`.
    Default,
    Version25,
}

impl Jdk {
    /// The JDKs that converted code is tested on.
    pub fn under_test() -> &'static [Jdk] {
        if switch("CIL2JVM_TEST_JDK25") { &[Jdk::Default, Jdk::Version25] } else { &[Jdk::Default] }
    }

    pub fn home(self) -> Option<PathBuf> {
        match self {
            Jdk::Default => env::var_os("JAVA_HOME").filter(|home| !home.is_empty()).map(PathBuf::from),
            Jdk::Version25 => Some(installed("lib/jvm")),
        }
    }

    pub fn tool(self, name: &str) -> Command {
        Command::new(self.home().map_or_else(|| name.into(), |home| home.join("bin").join(name)))
    }
}
