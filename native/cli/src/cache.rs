//! `cil2jvm cache list|verify|prune`.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Result, ensure};
use cil2jvm_driver::{Cache, Stored};
use indicatif::{DecimalBytes, HumanDuration};

use crate::arguments::CacheCommand;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

pub fn execute(command: &CacheCommand, cache: &Cache) -> Result<()> {
    match *command {
        CacheCommand::List => list(cache),
        CacheCommand::Verify => verify(cache),
        CacheCommand::Prune { older_than, all } => {
            let removed = cache.prune(if all { Duration::ZERO } else { DAY * older_than })?;
            let size = removed.iter().filter_map(|entry| Some(entry.summary.as_ref()?.bytes)).sum();
            Ok(writeln!(io::stdout(), "{} removed, {}", removed.len(), DecimalBytes(size))?)
        }
    }
}

fn list(cache: &Cache) -> Result<()> {
    for Stored { key, summary, unused_for } in cache.list()? {
        let Some(summary) = summary else {
            writeln!(io::stdout(), "{key:.12}  damaged")?;
            continue;
        };
        let size = DecimalBytes(summary.bytes).to_string();
        let used = format!("{} ago", HumanDuration(unused_for));
        let (classes, names) = (summary.classes, summary.assemblies.join(", "));
        writeln!(io::stdout(), "{key:.12}  {size:>10}  {classes:>6} classes  {used:>14}  {names}")?;
    }
    Ok(())
}

fn verify(cache: &Cache) -> Result<()> {
    let entries = cache.list()?;
    let mut damaged = 0;
    for entry in &entries {
        if let Err(error) = cache.verify(entry.key) {
            eprintln!("damaged: {error}");
            cache.discard(entry.key)?;
            damaged += 1;
        }
    }
    writeln!(io::stdout(), "{} intact, {damaged} damaged", entries.len() - damaged)?;
    ensure!(damaged == 0, "the damaged entries have been removed, and will be converted again when needed");
    Ok(())
}
