//! The command line. The options themselves are the driver's.

use std::ffi::OsString;
use std::path::PathBuf;

use cil2jvm_driver::{Import, Listing, Settings};
use clap::{Args, Parser, Subcommand, ValueEnum};

#[derive(Parser)]
#[command(version, about)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten, next_help_heading = "Common options")]
    pub settings: Settings,
    /// Report the time of each phase, and the size of the output
    #[arg(long, global = true)]
    pub timings: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Convert assemblies, and print the class path
    Convert {
        /// Assemblies, folders, globs, .nupkg files or projects
        #[arg(required_unless_present = "nuget", value_name = "INPUT")]
        assemblies: Vec<PathBuf>,
        #[command(flatten)]
        import: Import,
    },
    /// Convert a program, and run it on the JVM of $JAVA_HOME or PATH
    Run {
        #[arg(value_name = "APP.dll")]
        program: PathBuf,
        #[command(flatten)]
        import: Import,
        /// The program's arguments
        #[arg(last = true, value_name = "ARG")]
        arguments: Vec<OsString>,
    },
    /// Convert every import of a configuration file
    Batch {
        #[arg(default_value = "cil2jvm.toml")]
        file: PathBuf,
        /// Print the results as JSON
        #[arg(long)]
        json: bool,
    },
    /// Tell which public methods reach something that cannot be converted, and why
    Check {
        /// Assemblies, folders, globs, .nupkg files or projects
        #[arg(required_unless_present = "nuget", value_name = "INPUT")]
        assemblies: Vec<PathBuf>,
        #[command(flatten)]
        import: Import,
        /// List every method that is affected
        #[arg(long)]
        all: bool,
        /// Checks this assembly of .NET's in place of the inputs, for the table of compatibility.
        #[arg(long, hide = true)]
        framework: Option<String>,
    },
    /// List a method as CIL, IR or JVM code
    Inspect {
        #[command(flatten)]
        subject: Subject,
        #[arg(long, value_enum, default_value = "jvm")]
        form: Form,
    },
    /// Show the chain of uses that makes a method part of the output
    Why(Subject),
    /// Look after the cache
    #[command(subcommand)]
    Cache(CacheCommand),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
#[command(mut_args(|option| match option.get_id().as_str() {
    "out" | "jar" | "file_list" => option.hide(true).conflicts_with("method"),
    _ => option,
}))]
pub struct Subject {
    pub assembly: PathBuf,
    /// Namespace.Type.Method, or the end of it
    pub method: String,
    #[command(flatten)]
    pub import: Import,
}

#[derive(Subcommand)]
pub enum CacheCommand {
    /// List the entries, the most recently used first
    List,
    /// Check every byte of every entry, and remove the damaged ones
    Verify,
    /// Remove the entries that have not been used lately
    Prune {
        /// Remove what has been unused for this long [default: $CIL2JVM_CACHE_MAX_DAYS, else 30]
        #[arg(long, value_name = "DAYS")]
        older_than: Option<u32>,
        /// Remove every entry that is not in use
        #[arg(long, conflicts_with = "older_than")]
        all: bool,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Form {
    Cil,
    Ir,
    Jvm,
}

impl From<Form> for Listing {
    fn from(form: Form) -> Listing {
        match form {
            Form::Cil => Listing::Cil,
            Form::Ir => Listing::Ir,
            Form::Jvm => Listing::Jvm,
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn the_definition_is_consistent() {
        Arguments::command().debug_assert();
    }
}
