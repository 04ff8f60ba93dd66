//! Runs a command to its end, within a time limit.

use std::fmt;
use std::fs::File;
use std::io::{Read, Seek};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use wait_timeout::ChildExt;

const TIME_LIMIT: Duration = Duration::from_secs(300);

/// How much of each stream a failure shows, in characters.
const EXCERPT: usize = 4000;

#[derive(Debug, Deserialize, Serialize)]
pub struct Outcome {
    /// As a shell reports it: death by a signal is 128 plus its number.
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub trait Run {
    fn outcome(&mut self) -> Result<Outcome>;

    /// Like [`Run::outcome`], but any status other than 0 is an error.
    fn succeed(&mut self) -> Result<Outcome>;
}

impl Run for Command {
    fn outcome(&mut self) -> Result<Outcome> {
        let name = self.get_program().display().to_string();
        // Files, unlike pipes, never fill up, and a daemon that inherits them holds nobody up.
        let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
        self.env("LC_ALL", "C.UTF-8").stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        let mut child = self.spawn().with_context(|| format!("cannot start {name}"))?;
        let Some(status) = child.wait_timeout(TIME_LIMIT)? else {
            child.kill()?;
            child.wait()?;
            bail!("{name} was still running after {TIME_LIMIT:?}");
        };
        Ok(Outcome { status: shell_status(status), stdout: text_of(stdout)?, stderr: text_of(stderr)? })
    }

    fn succeed(&mut self) -> Result<Outcome> {
        let outcome = self.outcome()?;
        ensure!(outcome.status == 0, "{} failed with {outcome}", self.get_program().display());
        Ok(outcome)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "status {}\n{:.EXCERPT$}\n{:.EXCERPT$}", self.status, self.stdout, self.stderr)
    }
}

fn shell_status(status: ExitStatus) -> i32 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + signal;
    }
    status.code().unwrap_or(-1)
}

fn text_of(mut file: File) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
