//! Opens an assembly's private parts, so that Roslyn can compile the overlay against them.

use cil2jvm_metadata::flags::{access, field, method, type_def};
use cil2jvm_metadata::{Cell, Error, Module, Table, Token};

use crate::strip::rewrite;

/// A stripped image in which types and members are public and no field is read-only.
///
/// Three kinds of member keep their access. Overrides of a protected virtual method are declared protected. An
/// explicit interface implementation has no name that C# can write. A field named after an event would make every use
/// of that name ambiguous.
pub fn open(module: &Module) -> Result<Vec<u8>, Error> {
    let mut copy = MetadataCopy { module, bytes: module.metadata().to_vec() };
    // The first row is the pseudo-type that holds global members.
    for row in module.rows(Table::TypeDef).skip(1) {
        let visibility = if module.enclosing_type(row)?.is_some() { type_def::NESTED_PUBLIC } else { type_def::PUBLIC };
        let flags = module.type_def(row)?.flags & !type_def::VISIBILITY_MASK | visibility;
        copy.set(Cell::TypeFlags(row), &flags.to_le_bytes())?;
        copy.open_fields(row)?;
        copy.open_methods(row)?;
    }
    rewrite(module, copy.bytes)
}

struct MetadataCopy<'a> {
    module: &'a Module<'a>,
    bytes: Vec<u8>,
}

impl MetadataCopy<'_> {
    fn set(&mut self, cell: Cell, value: &[u8]) -> Result<(), Error> {
        self.bytes[self.module.cell_range(cell)?].copy_from_slice(value);
        Ok(())
    }

    fn open_fields(&mut self, owner: u32) -> Result<(), Error> {
        let module = self.module;
        let events = module.events(owner)?.map(|row| module.event(row)).collect::<Result<Vec<_>, _>>()?;
        for row in module.type_def(owner)?.fields {
            let definition = module.field(row)?;
            let mut flags = definition.flags & !field::INIT_ONLY;
            if !events.iter().any(|event| event.name == definition.name) {
                flags = made_public(flags);
            }
            self.set(Cell::FieldFlags(row), &flags.to_le_bytes())?;
        }
        Ok(())
    }

    fn open_methods(&mut self, owner: u32) -> Result<(), Error> {
        let overrides = self.module.method_impls(owner)?;
        for row in self.module.type_def(owner)?.methods {
            let flags = self.module.method_def(row)?.flags;
            let keeps_access = match flags & access::MASK {
                access::FAMILY => flags & method::VIRTUAL != 0,
                access::PRIVATE => overrides.iter().any(|entry| entry.body == Token::new(Table::MethodDef, row)),
                _ => false,
            };
            if !keeps_access {
                self.set(Cell::MethodFlags(row), &made_public(flags).to_le_bytes())?;
            }
        }
        Ok(())
    }
}

fn made_public(flags: u16) -> u16 {
    flags & !access::MASK | access::PUBLIC
}
