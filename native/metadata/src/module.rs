use std::fmt;
use std::ops::Range;

use object::LittleEndian as LE;
use object::pe;

use crate::cursor::{Cursor, utf16_units};
use crate::error::{Error, Result, damaged};
use crate::host;
use crate::image::Image;
use crate::rows::ManifestResource;
use crate::tables::Tables;
use crate::token::{Table, Token};

/// A view of one .NET image. Threads share it freely.
#[derive(Clone)]
pub struct Module<'a> {
    pub(crate) image: Image<'a>,
    pub(crate) header: &'a pe::ImageCor20Header,
    pub(crate) metadata: &'a [u8],
    pub(crate) tables: Tables<'a>,
}

impl<'a> Module<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let image = Image::parse(bytes).map_err(|error| host::refine(error, bytes))?;
        let header = image.cli_header().map_err(|error| host::refine(error, bytes))?;
        let flags = header.flags.get(LE);
        // A ReadyToRun image may clear the IL-only flag, but it has IL for all of its native code.
        let has_all_il = flags & (pe::COMIMAGE_FLAGS_ILONLY | pe::COMIMAGE_FLAGS_IL_LIBRARY) != 0;
        if !has_all_il || flags & pe::COMIMAGE_FLAGS_NATIVE_ENTRYPOINT != 0 {
            return Err(Error::MixedMode);
        }
        let metadata = image.directory(&header.meta_data, "the metadata")?;
        Ok(Self { image, header, metadata, tables: Tables::parse(metadata)? })
    }

    /// The whole file.
    pub fn bytes(&self) -> &'a [u8] {
        self.image.bytes
    }

    pub fn row_count(&self, table: Table) -> u32 {
        self.tables.count(table)
    }

    /// Every row number of a table.
    pub fn rows(&self, table: Table) -> Range<u32> {
        1..self.row_count(table) + 1
    }

    pub fn entry_point(&self) -> Option<Token> {
        Token::from_raw(self.header.entry_point_token_or_rva.get(LE)).filter(|token| !token.is_nil())
    }

    /// The operand of `ldstr`. It may hold unpaired surrogates.
    pub fn user_string(&self, token: Token) -> Result<Vec<u16>> {
        if token.table() != Table::UserString {
            return Err(damaged(format_args!("{token} is not a string token")));
        }
        Cursor::at(self.tables.streams.user_strings, token.row() as usize, "a string literal")?.blob().map(utf16_units)
    }

    /// The area that holds every embedded resource.
    pub fn resource_area(&self) -> Result<&'a [u8]> {
        self.image.directory(&self.header.resources, "the resource area")
    }

    /// `None` when the resource is in another file or assembly.
    pub fn resource_bytes(&self, resource: &ManifestResource) -> Result<Option<&'a [u8]>> {
        if !resource.implementation.is_nil() {
            return Ok(None);
        }
        let mut cursor = Cursor::at(self.resource_area()?, resource.offset as usize, "a resource")?;
        let length = cursor.u32()?;
        cursor.take(length as usize).map(Some)
    }

    /// Whether the assembly only describes an API and has no code to run.
    pub fn is_reference_assembly(&self) -> Result<bool> {
        let assembly = Token::new(Table::Assembly, 1);
        Ok(self.find_attribute(assembly, "System.Runtime.CompilerServices", "ReferenceAssemblyAttribute")?.is_some())
    }
}

impl fmt::Debug for Module<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Module").field(&self.name().unwrap_or_default()).finish()
    }
}
