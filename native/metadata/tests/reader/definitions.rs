//! What `Module::check` refuses, and tables that are not sorted.

use cil2jvm_metadata::flags::{method, type_def};
use cil2jvm_metadata::{Cell, Module, Table, Token};

use crate::sample;

fn offset_of(part: &[u8]) -> usize {
    part.as_ptr().addr() - sample().as_ptr().addr()
}

fn method_named(module: &Module, name: &str) -> u32 {
    module.rows(Table::MethodDef).find(|&row| module.method_def(row).unwrap().name == name).unwrap()
}

/// The complaint about the sample with some bits of one byte flipped.
fn complaint(position: usize, bits: u8) -> String {
    let mut bytes = sample().to_vec();
    bytes[position] ^= bits;
    Module::parse(&bytes).unwrap().check().unwrap_err().to_string()
}

#[test]
fn definitions_that_dotnet_would_not_load_are_refused_by_name() {
    let module = Module::parse(sample()).unwrap();
    assert_eq!(module.check(), Ok(()));
    let cell = |cell| offset_of(module.metadata()) + module.cell_range(cell).unwrap().start;
    let (scopes, constructor) = (method_named(&module, "Scopes"), method_named(&module, ".ctor"));
    let signature = offset_of(module.method_def(scopes).unwrap().signature);
    let cases = [
        (cell(Cell::MethodFlags(scopes)), method::STATIC as u8, "whether it is static, in the method \"Scopes\""),
        (cell(Cell::MethodFlags(constructor)), method::VIRTUAL as u8, "it cannot be a constructor"),
        (cell(Cell::TypeFlags(2)), type_def::INTERFACE as u8, "an interface has a base class, in the type"),
        (signature, 0x40, "an explicit `this`"),
        (signature + 3, 0x1D ^ 0x01, "a parameter is void"),
    ];
    for (position, bits, expected) in cases {
        let complaint = complaint(position, bits);
        assert!(complaint.contains(expected), "{complaint}");
    }
}

#[test]
fn rows_are_found_alike_in_tables_that_do_not_claim_to_be_sorted() {
    let sorted = Module::parse(sample()).unwrap();
    let name = sorted.metadata().windows(3).position(|window| window == b"#~\0").unwrap();
    let tables = u32::from_le_bytes(sorted.metadata()[name - 8..name - 4].try_into().unwrap()) as usize;
    let mut bytes = sample().to_vec();
    bytes[offset_of(sorted.metadata()) + tables + 16..][..8].fill(0);
    let describe = |module: &Module| {
        let of_type = |row| {
            let token = Token::new(Table::TypeDef, row);
            let found = (module.custom_attributes(token), module.generic_params(token), module.interfaces(row));
            format!("{found:?} {:?} {:?}", module.enclosing_type(row), module.properties(row))
        };
        module.rows(Table::TypeDef).map(of_type).collect::<Vec<_>>()
    };
    assert_eq!(describe(&Module::parse(&bytes).unwrap()), describe(&sorted));
}
