//! Identifies the compiler build, for the cache key, by hashing the sources of every native crate.
//! Unlike a hash of the executable, it is the same for the CLI and the JNI library on every platform.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    let workspace = Path::new("../..");
    let mut roots = vec![workspace.join("Cargo.toml"), workspace.join("Cargo.lock")];
    for member in fs::read_dir(workspace.join("native"))? {
        let member = member?.path();
        roots.extend(["Cargo.toml", "build.rs", "src"].map(|name| member.join(name)));
    }
    roots.retain(|root| root.exists());
    roots.sort();

    let mut hash = Sha256::new();
    for root in &roots {
        println!("cargo::rerun-if-changed={}", root.display());
        for file in files_under(root)? {
            // Git may check text out with either line ending.
            let mut contents = fs::read(&file)?;
            contents.retain(|&byte| byte != b'\r');
            hash.update(Sha256::digest(file.to_string_lossy().replace('\\', "/")));
            hash.update(Sha256::digest(contents));
        }
    }
    println!("cargo::rustc-env=CIL2JVM_BUILD={:x}", hash.finalize());
    Ok(())
}

fn files_under(root: &Path) -> Result<Vec<PathBuf>, walkdir::Error> {
    let mut files = Vec::new();
    let entries = WalkDir::new(root).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}
