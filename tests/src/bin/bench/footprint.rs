//! The heap that collections take, against .NET, and the start of a small program, against its Java twin.

use std::fs;

use anyhow::{Context, Result, ensure};
use cil2jvm_tests::dotnet::Program;
use cil2jvm_tests::process::Run;
use cil2jvm_tests::tools::{self, Jdk};

use crate::{median, time};

const STARTS: usize = 41;

pub fn compare_heap() -> Result<()> {
    let (program, cache) = (Program::build(&tools::fixture("Heap.cs"), &[])?, tempfile::tempdir()?);
    let (dotnet, jvm) = (program.run()?, tools::cil2jvm(cache.path()).arg("run").arg(&program.assembly).succeed()?);
    println!("{:24} {:>9} {:>9} {:>6}", "heap", ".NET MB", "JVM MB", "ratio");
    for (dotnet, jvm) in dotnet.stdout.lines().zip(jvm.stdout.lines()) {
        let ((name, dotnet), (_, jvm)) = dotnet.rsplit_once(' ').zip(jvm.rsplit_once(' ')).context("no size")?;
        let (dotnet, jvm) = (dotnet.parse::<f64>()? / 1e6, jvm.parse::<f64>()? / 1e6);
        println!("{name:24} {dotnet:>9.2} {jvm:>9.2} {:>6.2}", jvm / dotnet);
    }
    println!();
    Ok(())
}

pub fn compare_start() -> Result<()> {
    let (program, scratch) = (Program::build(&tools::fixture("OneDecimal.cs"), &[])?, tempfile::tempdir()?);
    let [converted, twin] = ["converted.jar", "twin.jar"].map(|name| scratch.path().join(name));
    tools::cil2jvm(&scratch.path().join("cache"))
        .arg("convert")
        .arg(&program.assembly)
        .arg("--jar")
        .arg(&converted)
        .succeed()?;
    Jdk::Default.tool("javac").arg("-d").arg(scratch.path()).arg(tools::fixture("OneDecimal.java")).succeed()?;
    let mut jar = Jdk::Default.tool("jar");
    jar.current_dir(&scratch).arg("cfe").arg(&twin).args(["OneDecimal", "OneDecimal.class"]).succeed()?;

    println!(
        "{:24} {:>9} {:>9} {:>6}  the jar has {} kB",
        "start",
        "Java ms",
        "ours ms",
        "ratio",
        fs::metadata(&converted)?.len() / 1000
    );
    for &jdk in Jdk::under_test() {
        let (mut java, mut ours) = (Vec::new(), Vec::new());
        for _ in 0..STARTS {
            let [first, second] = [&twin, &converted].map(|jar| time(jdk.tool("java").arg("-jar").arg(jar)));
            let (first, second) = (first?, second?);
            ensure!(first.1.stdout == second.1.stdout, "the twins print {} and {}", first.1, second.1);
            java.push(first.0);
            ours.push(second.0);
        }
        let (java, ours) = (median(java), median(ours));
        println!("{:24} {java:>9.1} {ours:>9.1} {:>6.2}", format!("{jdk:?}"), ours / java);
    }
    println!();
    Ok(())
}
