//! Where values lie in the metadata, for tools that write a changed copy of it.

use std::ops::Range;

use crate::error::{Result, damaged};
use crate::module::Module;
use crate::token::{Table, Token};

/// One column of one row. Each holds a `TypeDef`, `Field` or `MethodDef` row number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    TypeFlags(u32),
    FieldFlags(u32),
    FieldRva(u32),
    MethodFlags(u32),
    MethodRva(u32),
}

impl<'a> Module<'a> {
    /// The metadata root and all of its streams.
    pub fn metadata(&self) -> &'a [u8] {
        self.metadata
    }

    /// The bytes of [`Self::metadata`] that hold a cell.
    pub fn cell_range(&self, cell: Cell) -> Result<Range<usize>> {
        let bytes = match cell {
            Cell::TypeFlags(row) => self.tables.row(Table::TypeDef, row)?.cell(0),
            Cell::FieldFlags(row) => self.tables.row(Table::Field, row)?.cell(0),
            Cell::MethodFlags(row) => self.tables.row(Table::MethodDef, row)?.cell(2),
            Cell::MethodRva(row) => self.tables.row(Table::MethodDef, row)?.cell(0),
            Cell::FieldRva(row) => {
                let found = self.tables.owned_by(Table::FieldRva, 1, Token::new(Table::Field, row)).next();
                found.ok_or_else(|| damaged(format_args!("field {row} has no data")))?.cell(0)
            }
        };
        let start = bytes.as_ptr().addr() - self.metadata.as_ptr().addr();
        Ok(start..start + bytes.len())
    }
}
