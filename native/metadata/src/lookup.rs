//! Rows found through their owner. A `u32` argument is a row of the table that it is named after.

use std::ops::Range;

use crate::constant::Constant;
use crate::error::{Result, damaged};
use crate::module::Module;
use crate::signature::TypeSig;
use crate::tables::Row;
use crate::token::{Table, Token};

/// An explicit override: `body` implements `declaration`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MethodImpl {
    pub body: Token,
    pub declaration: Token,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GenericParam<'a> {
    pub row: u32,
    /// The position among its owner's parameters, from 0.
    pub number: u16,
    pub flags: u16,
    pub name: &'a str,
}

/// Zero in either field means the default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClassLayout {
    pub packing: u16,
    pub size: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CustomAttribute<'a> {
    pub constructor: Token,
    pub blob: &'a [u8],
}

/// The native function behind a P/Invoke.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImplMap<'a> {
    pub flags: u16,
    pub name: &'a str,
    pub library: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessorKind {
    Getter,
    Setter,
    Adder,
    Remover,
    Raiser,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Accessor {
    pub kind: AccessorKind,
    /// A `MethodDef` row.
    pub method: u32,
}

impl<'a> Module<'a> {
    fn of_type(&self, table: Table, column: usize, type_def: u32) -> impl Iterator<Item = Row<'_, 'a>> {
        self.tables.owned_by(table, column, Token::new(Table::TypeDef, type_def))
    }

    fn of_field(&self, table: Table, field: u32) -> Option<u32> {
        self.tables.owned_by(table, 1, Token::new(Table::Field, field)).next().map(|row| row.u32(0))
    }

    pub fn interfaces(&self, type_def: u32) -> Result<Vec<Token>> {
        self.of_type(Table::InterfaceImpl, 0, type_def).map(|row| row.token(1)).collect()
    }

    pub fn method_impls(&self, type_def: u32) -> Result<Vec<MethodImpl>> {
        self.of_type(Table::MethodImpl, 0, type_def)
            .map(|row| Ok(MethodImpl { body: row.token(1)?, declaration: row.token(2)? }))
            .collect()
    }

    /// The parameters of a `TypeDef` or `MethodDef`, in order.
    pub fn generic_params(&self, owner: Token) -> Result<Vec<GenericParam<'a>>> {
        let read = |row: Row<'_, 'a>| {
            Ok(GenericParam { row: row.number, number: row.u16(0), flags: row.u16(1), name: row.string(3)? })
        };
        let mut parameters =
            self.tables.owned_by(Table::GenericParam, 2, owner).map(read).collect::<Result<Vec<_>>>()?;
        parameters.sort_by_key(|parameter| parameter.number);
        Ok(parameters)
    }

    pub fn generic_constraints(&self, generic_param: u32) -> Result<Vec<Token>> {
        let owner = Token::new(Table::GenericParam, generic_param);
        self.tables.owned_by(Table::GenericParamConstraint, 0, owner).map(|row| row.token(1)).collect()
    }

    /// A damaged file may nest types in a cycle, so a caller that follows the chain must bound it.
    pub fn enclosing_type(&self, type_def: u32) -> Result<Option<u32>> {
        self.of_type(Table::NestedClass, 0, type_def).next().map(|row| row.target(1)).transpose()
    }

    pub fn class_layout(&self, type_def: u32) -> Option<ClassLayout> {
        let row = self.of_type(Table::ClassLayout, 2, type_def).next()?;
        Some(ClassLayout { packing: row.u16(0), size: row.u32(1) })
    }

    pub fn field_offset(&self, field: u32) -> Option<u32> {
        self.of_field(Table::FieldLayout, field)
    }

    pub fn field_rva(&self, field: u32) -> Option<u32> {
        self.of_field(Table::FieldRva, field)
    }

    /// The initial bytes of a field that is stored in the image. `size` is that of the field's type.
    pub fn field_data(&self, field: u32, size: usize) -> Result<Option<&'a [u8]>> {
        self.field_rva(field).map(|rva| self.image.at(rva, "a field's data")?.take(size)).transpose()
    }

    /// The value of a `Field`, `Param` or `Property`.
    pub fn constant(&self, owner: Token) -> Result<Option<Constant>> {
        let row = self.tables.owned_by(Table::Constant, 1, owner).next();
        row.map(|row| Constant::parse(row.u16(0) as u8, row.blob(2)?)).transpose()
    }

    pub fn custom_attributes(&self, owner: Token) -> Result<Vec<CustomAttribute<'a>>> {
        self.tables
            .owned_by(Table::CustomAttribute, 0, owner)
            .map(|row| Ok(CustomAttribute { constructor: row.token(1)?, blob: row.blob(2)? }))
            .collect()
    }

    /// The namespace and name of an attribute's type.
    pub fn attribute_name(&self, attribute: &CustomAttribute) -> Result<(&'a str, &'a str)> {
        let constructor = attribute.constructor;
        let mut owner = match constructor.table() {
            Table::MethodDef => Token::new(Table::TypeDef, self.method_owner(constructor.row())?),
            _ => self.member_ref(constructor.row())?.parent,
        };
        if owner.table() == Table::TypeSpec
            && let TypeSig::Generic { definition, .. } =
                TypeSig::parse_type_spec(self.type_spec(owner.row())?.signature)?
        {
            owner = definition;
        }
        self.type_name(owner)
    }

    /// The namespace and name of a `TypeDef` or `TypeRef`. A nested type has no namespace.
    pub fn type_name(&self, token: Token) -> Result<(&'a str, &'a str)> {
        if !matches!(token.table(), Table::TypeDef | Table::TypeRef) {
            return Err(damaged(format_args!("{token} is not a named type")));
        }
        let row = self.tables.row(token.table(), token.row())?;
        Ok((row.string(2)?, row.string(1)?))
    }

    /// The first attribute of `owner` whose type has this name.
    pub fn find_attribute(&self, owner: Token, namespace: &str, name: &str) -> Result<Option<CustomAttribute<'a>>> {
        for attribute in self.custom_attributes(owner)? {
            if self.attribute_name(&attribute)? == (namespace, name) {
                return Ok(Some(attribute));
            }
        }
        Ok(None)
    }

    /// The `MarshalAs` of a `Field` or `Param` (II.23.4), which is empty if it has none.
    pub fn marshalling(&self, owner: Token) -> Result<&'a [u8]> {
        self.tables.owned_by(Table::FieldMarshal, 0, owner).next().map_or(Ok(&[]), |row| row.blob(1))
    }

    pub fn impl_map(&self, method_def: u32) -> Result<Option<ImplMap<'a>>> {
        let Some(row) = self.tables.owned_by(Table::ImplMap, 1, Token::new(Table::MethodDef, method_def)).next() else {
            return Ok(None);
        };
        Ok(Some(ImplMap { flags: row.u16(0), name: row.string(2)?, library: self.module_ref(row.u32(3))?.name }))
    }

    pub fn properties(&self, type_def: u32) -> Result<Range<u32>> {
        self.of_type(Table::PropertyMap, 0, type_def).next().map_or(Ok(1..1), |row| row.list(1))
    }

    pub fn events(&self, type_def: u32) -> Result<Range<u32>> {
        self.of_type(Table::EventMap, 0, type_def).next().map_or(Ok(1..1), |row| row.list(1))
    }

    /// The methods of a `Property` or `Event`.
    pub fn accessors(&self, owner: Token) -> Result<Vec<Accessor>> {
        let read = |row: Row| {
            let kind = match row.u16(0) {
                0x01 => AccessorKind::Setter,
                0x02 => AccessorKind::Getter,
                0x08 => AccessorKind::Adder,
                0x10 => AccessorKind::Remover,
                0x20 => AccessorKind::Raiser,
                _ => AccessorKind::Other,
            };
            Ok(Accessor { kind, method: row.target(1)? })
        };
        self.tables.owned_by(Table::MethodSemantics, 2, owner).map(read).collect()
    }

    /// The `TypeDef` row that declares a field.
    pub fn field_owner(&self, field: u32) -> Result<u32> {
        Ok(self.tables.list_owner(Table::TypeDef, 4, field)?.number)
    }

    /// The `TypeDef` row that declares a method.
    pub fn method_owner(&self, method_def: u32) -> Result<u32> {
        Ok(self.tables.list_owner(Table::TypeDef, 5, method_def)?.number)
    }
}
