//! Calls every accessor on every row. The fuzz targets use it too.

use std::ops::Range;

use cil2jvm_metadata::{
    AttributeArguments, Error, MethodSig, Module, Pdb, Primitive, Resources, Table, Token, TypeSig,
};

type Check = fn(&Module, u32) -> Result<(), Error>;

const CHECKS: &[(Table, Check)] = &[
    (Table::Assembly, |module, _| {
        module.assembly().and(module.is_reference_assembly()).and(module.embedded_pdb()).map(drop)
    }),
    (Table::AssemblyRef, |module, row| module.assembly_ref(row).map(drop)),
    (Table::ExportedType, |module, row| module.exported_type(row).map(drop)),
    (Table::TypeRef, |module, row| module.token_text(Token::new(Table::TypeRef, row)).map(drop)),
    (Table::TypeSpec, |module, row| module.token_text(Token::new(Table::TypeSpec, row)).map(drop)),
    (Table::MemberRef, |module, row| module.token_text(Token::new(Table::MemberRef, row)).map(drop)),
    (Table::MethodSpec, |module, row| module.token_text(Token::new(Table::MethodSpec, row)).map(drop)),
    (Table::Param, |module, row| module.param(row).and(module.constant(Token::new(Table::Param, row))).map(drop)),
    (Table::TypeDef, check_type),
    (Table::Field, check_field),
    (Table::MethodDef, check_method),
    (Table::ManifestResource, check_resource),
];

/// Goes on past an error, so that damage early in a file does not hide the rest.
pub fn errors(module: &Module) -> Vec<Error> {
    CHECKS.iter().flat_map(|(table, check)| module.rows(*table).filter_map(|row| check(module, row).err())).collect()
}

pub fn pdb_errors(pdb: &Pdb, methods: Range<u32>) -> Vec<Error> {
    let documents = (1..=pdb.document_count()).filter_map(|row| pdb.document(row).err());
    documents.chain(methods.filter_map(|row| pdb.sequence_points(row).and(pdb.local_variables(row)).err())).collect()
}

fn check_type(module: &Module, row: u32) -> Result<(), Error> {
    let token = Token::new(Table::TypeDef, row);
    module.type_def(row)?;
    module.full_type_name(token)?;
    module.interfaces(row)?;
    module.method_impls(row)?;
    module.class_layout(row);
    for parameter in module.generic_params(token)? {
        module.generic_constraints(parameter.row)?;
    }
    for property in module.properties(row)? {
        MethodSig::parse_property(module.property(property)?.signature)?;
        module.accessors(Token::new(Table::Property, property))?;
    }
    for event in module.events(row)? {
        module.event(event)?;
        module.accessors(Token::new(Table::Event, event))?;
    }
    for attribute in module.custom_attributes(token)? {
        module.attribute_name(&attribute)?;
        // The true parameters are unknown here, so only a panic would be a failure.
        AttributeArguments::parse(attribute.blob, &[], |_| Some(Primitive::I32)).ok();
    }
    Ok(())
}

fn check_field(module: &Module, row: u32) -> Result<(), Error> {
    TypeSig::parse_field(module.field(row)?.signature)?;
    module.field_owner(row)?;
    module.field_offset(row);
    module.field_data(row, 1)?;
    module.constant(Token::new(Table::Field, row)).map(drop)
}

fn check_method(module: &Module, row: u32) -> Result<(), Error> {
    module.impl_map(row)?;
    let rva = module.method_def(row)?.rva;
    if rva != 0 {
        module.method_body(rva)?.instructions()?;
    }
    module.method_listing(row).map(drop)
}

fn check_resource(module: &Module, row: u32) -> Result<(), Error> {
    let resource = module.manifest_resource(row)?;
    match module.resource_bytes(&resource)? {
        Some(bytes) if resource.name.ends_with(".resources") => Resources::parse(bytes)?.string("Name").map(drop),
        _ => Ok(()),
    }
}
