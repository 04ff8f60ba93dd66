//! `cil2jvm cache list|verify|prune`.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Result, ensure};
use cil2jvm_driver::{Cache, Contents, Pruned, Stored, Verified};
use indicatif::{DecimalBytes, HumanDuration};

use crate::arguments::CacheCommand;
use crate::progress::Progress;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

pub fn execute(command: &CacheCommand, cache: &Cache) -> Result<()> {
    match *command {
        CacheCommand::List => list(cache),
        CacheCommand::Verify => verify(cache),
        CacheCommand::Prune { older_than, all } => {
            let age = if all { Some(Duration::ZERO) } else { older_than.map(|days| DAY * days) };
            let Pruned { removed, bytes, in_use } = cache.prune(age)?;
            let kept = if in_use == 0 { String::new() } else { format!("; {in_use} in use, and kept") };
            Ok(writeln!(io::stdout(), "{removed} removed, {}{kept}", DecimalBytes(bytes))?)
        }
    }
}

fn list(cache: &Cache) -> Result<()> {
    for Stored { key, bytes, unused_for } in cache.list()? {
        let size = DecimalBytes(bytes).to_string();
        let description = match cache.contents(key) {
            Contents::Conversion(summary) if unused_for != Duration::MAX => {
                let used = format!("{} ago", HumanDuration(unused_for));
                format!("{:>6} classes  {used:>14}  {}", summary.classes, summary.assemblies.join(", "))
            }
            Contents::OtherFormat => "from another version of cil2jvm".into(),
            _ => "damaged".into(),
        };
        writeln!(io::stdout(), "{key:.12}  {size:>10}  {description}")?;
    }
    Ok(())
}

fn verify(cache: &Cache) -> Result<()> {
    let Verified { intact, damage } = cache.verify(&Progress::new())?;
    damage.iter().for_each(|error| eprintln!("damaged: {error}"));
    writeln!(io::stdout(), "{intact} intact, {} damaged", damage.len())?;
    ensure!(damage.is_empty(), "the cache had damaged entries; they will be converted again when needed");
    Ok(())
}
