//! Times warm builds in which nothing has changed, of one project with a plugin and without it, in alternation.

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use cil2jvm_tests::build_tools::{self, Release, TestKit};
use cil2jvm_tests::process::Run;
use cil2jvm_tests::tools;

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let (cache, projects) = (scratch.path().join("cache"), ["without", "with"].map(|name| scratch.path().join(name)));
    projects.iter().try_for_each(|project| install(project))?;
    println!("{:32} {:>10} {:>10} {:>10}", "median ms", "without", "with", "added");

    let mut kit = TestKit::start()?;
    for switch in ["--configuration-cache", "--no-configuration-cache"] {
        compare(&format!("gradle {switch}"), 20, 31, |index| {
            let build = kit.run(Release::Newest, &projects[index], &cache, &["assemble", "--offline", switch])?;
            ensure!(build.succeeded, "{}", build.log);
            Ok(build.milliseconds as i64)
        })?;
    }
    drop(kit);
    compare("mvn compile", 2, 11, |index| {
        let start = Instant::now();
        build_tools::maven(Release::Newest, &projects[index], &cache).arg("compile").succeed()?;
        Ok(start.elapsed().as_millis() as i64)
    })
}

fn install(project: &Path) -> Result<()> {
    let originals = tools::fixture("plugins/overhead");
    let repository = tools::dist("maven").display().to_string();
    fs::create_dir_all(project.join("src/main/java"))?;
    for (name, folder) in
        [("settings.gradle", ""), ("build.gradle", ""), ("pom.xml", ""), ("Main.java", "src/main/java")]
    {
        let text = fs::read_to_string(originals.join(name))?.replace("/path/to/dist/maven", &repository);
        let lines = text.lines().filter(|line| project.ends_with("with") || !line.contains("only with the plugin"));
        fs::write(project.join(folder).join(name), lines.collect::<Vec<_>>().join("\n"))?;
    }
    Ok(fs::copy(tools::sdk("NuGet.Versioning.dll"), project.join("NuGet.Versioning.dll")).map(drop)?)
}

fn compare(name: &str, warm_up: usize, samples: usize, mut time: impl FnMut(usize) -> Result<i64>) -> Result<()> {
    let pairs: Vec<_> = (0..warm_up + samples).map(|_| Ok([time(0)?, time(1)?])).collect::<Result<_>>()?;
    let [without, with] = [0, 1].map(|index| {
        let mut times: Vec<_> = pairs[warm_up..].iter().map(|pair| pair[index]).collect();
        times.sort();
        times[samples / 2]
    });
    println!("{name:32} {without:>10} {with:>10} {:>10}", with - without);
    Ok(())
}
