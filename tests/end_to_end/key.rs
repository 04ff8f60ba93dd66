//! Each input of the key, changed in turn, gives a miss. The compiler's own part is tested in `driver/src/key.rs`.

use std::fs;

use cil2jvm_tests::dotnet::Program;
use cil2jvm_tests::process::Run;
use cil2jvm_tests::tools;
use sha2::{Digest, Sha256};

use crate::sandbox::{Sandbox, assert_mentions, fixture};

const GREETING: [&str; 2] = ["libs/Greeting.dll", "--invariant-globalization"];

/// Each changes the classes, or may.
const OPTIONS: &[&str] = &[
    "--bindings=libs/Checksums.dll",
    "--replace=changed/Greeting.dll",
    "--runtime-package=acme.clr",
    "--runtime-package=acme.net",
    "--package-prefix=acme.clr",
    "--packages=Acme=one",
    "--packages=Acme=two",
    "--packages=Acme.Greeting=two",
    "--keep=System.Boolean",
    "--keep=System.DBNull",
    "--trim",
    "--no-optimize",
    "--no-specialize",
    "--verify-ir",
];

/// Flips a bit that nothing reads, in the text of the DOS stub.
fn change_spare_byte(sandbox: &Sandbox, file: &str) {
    let mut bytes = sandbox.read(file);
    bytes[0x50] ^= 1;
    sandbox.write(file, bytes);
}

#[test]
fn each_option() {
    let sandbox = Sandbox::new();
    sandbox.write("changed/Greeting.dll", sandbox.read("libs/Greeting.dll"));
    sandbox.change_one_byte("changed/Greeting.dll");
    sandbox.convert(&GREETING);
    assert!(!sandbox.convert(&GREETING[..1]).hit);
    for option in OPTIONS {
        assert!(!sandbox.convert(&[&GREETING[..], &[option]].concat()).hit, "{option}");
    }
    for (option, file) in OPTIONS.iter().filter_map(|option| Some((*option, option.split_once('=')?.1))) {
        if file.ends_with(".dll") {
            change_spare_byte(&sandbox, file);
            assert!(!sandbox.convert(&[&GREETING[..], &[option]].concat()).hit, "the bytes of {option}");
        }
    }
    assert!(sandbox.convert(&GREETING).hit);
}

#[test]
fn each_file() {
    let sandbox = Sandbox::new();
    sandbox.write("libs/Outer.dll", fs::read(Program::build(&fixture("odd/Outer.il"), &[]).unwrap().assembly).unwrap());
    sandbox.rename("libs/Greeting.dll", "Greeting.dll");
    let assert_miss = |change: &str| {
        let convert = || sandbox.convert(&["libs/Outer.dll", "--invariant-globalization"]).hit;
        assert_eq!([convert(), convert()], [false, true], "{change}");
    };
    assert_miss("nothing yet");
    sandbox.rename("Greeting.dll", "libs/Greeting.dll");
    assert_miss("a dependency that is newly present");
    change_spare_byte(&sandbox, "libs/Outer.dll");
    assert_miss("the assembly");
    change_spare_byte(&sandbox, "libs/App.dll");
    assert_miss("a dependency");
    sandbox.change_one_byte("libs/Greeting.dll");
    assert_miss("a dependency's dependency, with the same size and date");

    sandbox.write("libs/Greeting.pdb", [sandbox.read("libs/Greeting.pdb"), vec![0]].concat());
    assert_miss("a PDB");
    fs::remove_file(sandbox.path("libs/Greeting.pdb")).unwrap();
    assert_miss("a PDB that is gone");

    let satellite = Program::build(&fixture("odd/Satellite.il"), &[]).unwrap().assembly;
    sandbox.write("libs/de/Greeting.resources.dll", fs::read(satellite).unwrap());
    assert_miss("a satellite that is newly present");
    change_spare_byte(&sandbox, "libs/de/Greeting.resources.dll");
    assert_miss("a satellite");
}

#[test]
fn xml_documentation() {
    let (sandbox, arguments) = (Sandbox::new(), [&GREETING[..], &["--sources-jar", "sources.jar"]].concat());
    sandbox.convert(&arguments);
    for summary in ["Greets.", "Salutes."] {
        let member = format!("<member name=\"T:Acme.Greeting.Greeter\"><summary>{summary}</summary></member>");
        sandbox.write("libs/Greeting.xml", format!("<doc><members>{member}</members></doc>"));
        assert_eq!([sandbox.convert(&arguments).hit, sandbox.convert(&arguments).hit], [false, true]);
    }
}

#[test]
fn the_pack_which_must_have_the_digest_that_it_claims() {
    const DIGEST: std::ops::Range<usize> = 16..48;
    let (sandbox, mut pack) = (Sandbox::new(), fs::read(tools::pack()).unwrap());
    let convert = |pack: &[u8]| {
        sandbox.write("own.pack", pack);
        sandbox.command(&["convert", "--timings"]).args(GREETING).env("CIL2JVM_PACK", "own.pack").outcome().unwrap()
    };
    // A letter of the licence notice.
    pack[DIGEST.end + 4] ^= 1;
    assert_mentions(&convert(&pack).stderr, &["error: own.pack: the platform pack is damaged"]);
    assert!(!sandbox.convert(&GREETING).hit);

    let digest = Sha256::digest(&pack[DIGEST.end..]);
    pack[DIGEST].copy_from_slice(&digest);
    assert_mentions(&convert(&pack).stderr, &["cache miss"]);
}
