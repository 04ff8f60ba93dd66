//! A program's life, its stack traces, and `jdb`.

use std::fs;
use std::io::{Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use cil2jvm_tests::dotnet::Program;
use cil2jvm_tests::tools::Jdk;

use crate::sandbox::{Sandbox, assert_mentions, copy_tree, fixture};

const PATIENCE: Duration = Duration::from_secs(120);

fn sandbox_with(source: &str) -> Sandbox {
    let (sandbox, program) = (Sandbox::new(), Program::build(&fixture(source), &[]).unwrap());
    copy_tree(program.assembly.parent().unwrap(), &sandbox.path("app"));
    sandbox
}

fn line_of(source: &str, comment: &str) -> usize {
    fs::read_to_string(fixture(source)).unwrap().lines().position(|line| line.ends_with(comment)).unwrap() + 1
}

struct Debugger {
    process: Child,
    output: Receiver<u8>,
}

impl Debugger {
    fn start(sandbox: &Sandbox, main_class: &str) -> Debugger {
        let class_path = sandbox.convert(&["app/App.dll"]).class_path;
        let mut jdb = Jdk::Default.tool("jdb");
        jdb.current_dir(class_path).args(["-classpath", ".", main_class, "label"]);
        let mut process = jdb.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (stdout, (sender, output)) = (std::io::BufReader::new(process.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || stdout.bytes().map_while(Result::ok).try_for_each(|byte| sender.send(byte)));
        Debugger { process, output }
    }

    #[track_caller]
    fn expect(&mut self, command: &str, answer: &str) {
        writeln!(self.process.stdin.as_mut().unwrap(), "{command}").unwrap();
        let mut seen = Vec::new();
        while !seen.ends_with(answer.as_bytes()) {
            let Ok(byte) = self.output.recv_timeout(PATIENCE) else {
                panic!("{command} did not give {answer:?}, but:\n{}", String::from_utf8_lossy(&seen))
            };
            seen.push(byte);
        }
    }
}

impl Drop for Debugger {
    /// At the end of its input, `jdb` ends the program and then itself.
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        let _ = self.process.wait();
    }
}

#[test]
fn jdb_stops_at_a_line_and_prints_locals() {
    let sandbox = sandbox_with("Debugged.cs");
    let mut jdb = Debugger::start(&sandbox, "Debugged$$Code0");
    let [small, locals] = ["in a small method", "with locals"].map(|comment| line_of("Debugged.cs", comment));
    jdb.expect(&format!("stop at Debugged:{small}"), "Deferring");
    jdb.expect(&format!("stop at Debugged:{locals}"), "Deferring");
    jdb.expect("run", &format!("line={small} "));
    jdb.expect("print number", "number = 3");
    jdb.expect(&format!("clear Debugged:{small}"), "Removed");
    jdb.expect("cont", &format!("line={locals} "));
    for (name, value) in
        [("total", "24"), ("label", "\"label\""), ("corner$Y", "4"), ("parsed", "true"), ("number", "17")]
    {
        jdb.expect(&format!("print {name}"), &format!("{name} = {value}"));
    }
    jdb.expect("print index", "Name unknown: index");
}

#[test]
fn an_optimised_build_shows_the_locals_that_it_still_needs() {
    let sandbox = sandbox_with("Optimised.cs");
    let (mut jdb, line) = (Debugger::start(&sandbox, "Optimised$$Code0"), line_of("Optimised.cs", "with locals"));
    jdb.expect(&format!("stop at Optimised:{line}"), "Deferring");
    jdb.expect("run", &format!("line={line} "));
    jdb.expect("print total", "total = 44");
}

#[test]
fn a_program_gets_its_arguments_and_gives_its_status() {
    let outcome = sandbox_with("Debugged.cs").run(&["run", "app/App.dll", "--", "two words", "", "é"]);
    assert_eq!((outcome.stdout.as_str(), outcome.status), ("two words||é\n", 41), "{outcome}");
}

#[test]
fn an_unhandled_exception_is_printed_with_its_lines() {
    let outcome = sandbox_with("Debugged.cs").run(&["run", "app/App.dll", "--", "throw", "on purpose"]);
    assert_eq!(outcome.status, 134, "{outcome}");
    let [lambda, caller] =
        ["in a lambda", "its caller"].map(|it| format!("Debugged.cs:line {}", line_of("Debugged.cs", it)));
    let heading = "Unhandled exception. System.InvalidOperationException: on purpose";
    assert_mentions(&outcome.stderr, &[heading, &lambda, &format!("at Debugged.Main() in {caller}")]);
}
