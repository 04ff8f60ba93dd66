//! Starts a converted program on the JVM.

use std::env;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};

/// .NET gives a thread 8 MB on Linux where Java gives 1 MB, and interpreted frames are the larger ones.
const STACK_SIZE: &str = "-Xss16m";

pub fn java(
    program: &Path,
    class_path: &OsStr,
    main_class: &str,
    calls_native_code: bool,
    arguments: &[OsString],
) -> Result<ExitCode> {
    let home = env::var_os("JAVA_HOME").filter(|home| !home.is_empty());
    let java = home.map_or_else(|| PathBuf::from("java"), |home| Path::new(&home).join("bin").join("java"));
    let mut command = Command::new(&java);
    let mut location = OsString::from("-Dcil2jvm.program=");
    location.push(program);
    command.args(calls_native_code.then_some("--enable-native-access=ALL-UNNAMED"));
    command.arg(location).arg(STACK_SIZE).arg("-cp").arg(class_path).arg(main_class).args(arguments);
    hand_over(&mut command)
        .with_context(|| format!("cannot start {}; set JAVA_HOME to a Java 17 or newer", java.display()))
}

/// Becomes the JVM, so that signals reach it and its exit status is ours.
#[cfg(unix)]
fn hand_over(command: &mut Command) -> io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(command))
}

#[cfg(not(unix))]
fn hand_over(command: &mut Command) -> io::Result<ExitCode> {
    // `ExitCode` holds eight bits, and Windows has thirty-two.
    std::process::exit(command.status()?.code().unwrap_or(1))
}
