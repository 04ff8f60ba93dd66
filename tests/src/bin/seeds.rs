//! Compiles the fuzz targets' first inputs into the folder that it is given.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result};
use cil2jvm_tests::dotnet::Program;
use cil2jvm_tests::tools;

const SOURCES: [&str; 4] = ["Varied.cs", "Invalid.il", "Debugged.cs", "Optimised.cs"];

fn main() -> Result<()> {
    let corpus = PathBuf::from(env::args_os().nth(1).context("usage: seeds FOLDER")?);
    for source in SOURCES {
        let assembly = Program::build(&tools::fixture(source), &[])?.assembly;
        for (target, file) in
            [("metadata", &assembly), ("importer", &assembly), ("pdb", &assembly.with_extension("pdb"))]
        {
            fs::create_dir_all(corpus.join(target))?;
            if file.exists() {
                fs::copy(file, corpus.join(target).join(source))?;
            }
        }
    }
    Ok(())
}
