//! Bad input gives an error that names the cause, and never a panic.

use std::fs;

use cil2jvm_metadata::{
    ArgumentKind, AttributeArguments, Body, Error, MethodSig, Module, Pdb, Resources, Table, Token, TypeSig,
};

use crate::{dotnet, sample, walk};

/// Copies of `original` with a few bytes changed, the same on every run.
fn mutants(original: &[u8], count: usize) -> impl Iterator<Item = Vec<u8>> {
    let mut random = fastrand::Rng::with_seed(335);
    (0..count).map(move |_| {
        let mut bytes = original.to_vec();
        for _ in 0..random.u8(1..6) {
            let position = random.usize(..bytes.len());
            bytes[position] = [0, 0xFF, bytes[position].wrapping_add(1), random.u8(..)][random.usize(..4)];
        }
        bytes
    })
}

fn error_with(position: usize, replacement: &[u8]) -> Error {
    let mut bytes = sample().to_vec();
    bytes[position..][..replacement.len()].copy_from_slice(replacement);
    Module::parse(&bytes).unwrap_err()
}

fn position_of(pattern: &[u8]) -> usize {
    sample().windows(pattern.len()).position(|window| window == pattern).unwrap()
}

#[test]
fn each_kind_of_bad_file_has_its_own_error() {
    const CLI_DIRECTORY_OFFSET: usize = 24 + 208;
    const CLI_HEADER_START: &[u8] = &[72, 0, 0, 0, 2, 0, 5, 0];
    assert_eq!(Module::parse(b"").unwrap_err(), Error::NotPe);
    assert_eq!(Module::parse(b"\x7FELF and so on").unwrap_err(), Error::NativeImage);
    assert_eq!(error_with(position_of(b"PE\0\0"), b"NE"), Error::NotPe);
    assert_eq!(error_with(position_of(b"PE\0\0") + CLI_DIRECTORY_OFFSET, &[0; 8]), Error::NativeImage);
    assert_eq!(error_with(position_of(CLI_HEADER_START) + 16, &[0]), Error::MixedMode);
    assert!(matches!(error_with(position_of(b"BSJB"), b"X"), Error::Damaged(_)));
    assert!(matches!(Pdb::parse(b"Microsoft C/C++ MSF 7.00"), Err(Error::Damaged(_))));
}

#[test]
fn every_truncation_is_reported() {
    for length in 2..sample().len() {
        assert_eq!(Module::parse(&sample()[..length]).unwrap_err(), Error::Truncated, "at {length}");
    }
}

#[test]
fn a_changed_image_never_panics() {
    let is_refused = |bytes: &Vec<u8>| {
        Module::parse(bytes).map_or(true, |module| module.check().is_err() | !walk::errors(&module).is_empty())
    };
    assert!(mutants(sample(), 10_000).filter(is_refused).count() > 1000);
    let library = fs::read(dotnet::sdk().join("NuGet.Versioning.dll")).unwrap();
    assert!(mutants(&library, 300).filter(is_refused).count() > 10);
}

#[test]
fn a_changed_pdb_never_panics() {
    let module = Module::parse(sample()).unwrap();
    let is_refused = |bytes: &Vec<u8>| {
        Pdb::parse(bytes).map_or(true, |pdb| !walk::pdb_errors(&pdb, module.rows(Table::MethodDef)).is_empty())
    };
    assert!(mutants(&module.embedded_pdb().unwrap().unwrap(), 10_000).filter(is_refused).count() > 100);
}

#[test]
fn changed_resources_never_panic() {
    let bytes = fs::read(dotnet::runtime().join("System.Linq.dll")).unwrap();
    let original = crate::string_resources(&Module::parse(&bytes).unwrap());
    let look_up = |bytes: &[u8]| Resources::parse(bytes)?.string("NoElements").map(|found| found.map(String::from));
    assert_eq!(look_up(original), Ok(Some("Sequence contains no elements".into())));
    assert!(mutants(original, 10_000).filter(|bytes| look_up(bytes).is_err()).count() > 100);
}

#[test]
fn deep_nesting_and_huge_counts_are_refused() {
    assert!(matches!(TypeSig::parse_type_spec(&[0x1D; 100_000]), Err(Error::BeyondLimit(_))));
    assert!(MethodSig::parse(&[0x00, 0xDF, 0xFF, 0xFF, 0xFF, 0x01]).is_err());
    assert!(TypeSig::parse_locals(&[0x07, 0xDF, 0xFF, 0xFF, 0xFF]).is_err());
    let arguments =
        |blob: &[u8]| AttributeArguments::parse(&[&[1, 0], blob].concat(), &[ArgumentKind::Object], |_| None);
    assert!(arguments(&[0x51; 100_000]).is_err());
    assert!(arguments(&[0x1D, 0x08, 0xFF, 0xFF, 0xFF, 0x7F]).is_err());
}

#[test]
fn invalid_code_is_refused() {
    let cases: [(&[u8], &str); 5] = [
        (&[0x24], "a method body holds the unknown opcode 0x24"),
        (&[0x20, 1], "a method's code ends early"),
        (&[0x45, 0xFF, 0xFF, 0xFF, 0xFF], "a method's code ends early"),
        (&[0x2B, 0xF0], "a branch leaves its method"),
        (&[0x2B, 0x01, 0x1F, 0x00], "a branch target is not an instruction"),
    ];
    for (code, cause) in cases {
        let body =
            Body { code, max_stack: 8, init_locals: false, locals: Token::NIL, clauses: Vec::new(), encoded: &[] };
        assert_eq!(body.instructions(), Err(Error::Damaged(cause.into())));
    }
}
