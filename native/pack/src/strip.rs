//! Rewrites an image with only its managed parts, which drops ReadyToRun code.

use std::collections::HashMap;
use std::ops::Range;

use cil2jvm_metadata::{Cell, Error, Module, Table, Token, TypeSig};
use object::write::pe::{NtHeaders, Writer};
use object::{LittleEndian as LE, U16, U32, pe};

/// The only section follows the headers, so it starts at its own alignment.
const SECTION_RVA: u32 = 0x2000;
const FILE_ALIGNMENT: u32 = 0x200;
const CLI_HEADER_SIZE: usize = size_of::<pe::ImageCor20Header>();

/// An IL-only image with the same metadata, bodies, field data and managed resources. Every token keeps its meaning.
pub fn strip(module: &Module) -> Result<Vec<u8>, Error> {
    rewrite(module, module.metadata().to_vec())
}

/// `metadata` is a copy of the module's, in which cells may have changed.
pub(crate) fn rewrite(module: &Module, mut metadata: Vec<u8>) -> Result<Vec<u8>, Error> {
    let mut section = Section { bytes: vec![0; CLI_HEADER_SIZE], placed: HashMap::new() };
    let mut set_rva = |cell, placed: Range<u32>| {
        module.cell_range(cell).map(|range| metadata[range].copy_from_slice(&placed.start.to_le_bytes()))
    };
    for row in module.rows(Table::MethodDef) {
        let rva = module.method_def(row)?.rva;
        if rva != 0 {
            let body = module.method_body(rva)?;
            let has_tiny_header = body.encoded.len() == body.code.len() + 1;
            set_rva(Cell::MethodRva(row), section.place(body.encoded, if has_tiny_header { 1 } else { 4 })?)?;
        }
    }
    for row in module.rows(Table::Field).filter(|&row| module.field_rva(row).is_some()) {
        let data = module.field_data(row, data_size(module, row)? as usize)?.unwrap_or_default();
        set_rva(Cell::FieldRva(row), section.place(data, 8)?)?;
    }
    let resources = section.place(module.resource_area()?, 8)?;
    let metadata = section.place(&metadata, 4)?;
    let header = cli_header(metadata, resources, module.entry_point().unwrap_or(Token::NIL));
    section.bytes[..CLI_HEADER_SIZE].copy_from_slice(object::bytes_of(&header));
    write_image(&section.bytes)
}

fn data_size(module: &Module, field: u32) -> Result<u32, Error> {
    let size = match TypeSig::parse_field(module.field(field)?.signature)?.unmodified() {
        TypeSig::Primitive(primitive) => primitive.size(),
        TypeSig::ValueType(token) if token.table() == Table::TypeDef => {
            module.class_layout(token.row()).map_or(0, |layout| layout.size)
        }
        _ => 0,
    };
    if size == 0 {
        let name = module.token_text(Token::new(Table::Field, field))?;
        return Err(Error::Unsupported(format!("the data of {name} has no declared size").into()));
    }
    Ok(size)
}

struct Section<'a> {
    bytes: Vec<u8>,
    /// Equal bytes with equal alignment are stored once.
    placed: HashMap<(&'a [u8], usize), Range<u32>>,
}

impl<'a> Section<'a> {
    /// Returns the relative virtual addresses that `data` takes.
    fn place(&mut self, data: &'a [u8], alignment: usize) -> Result<Range<u32>, Error> {
        if let Some(placed) = self.placed.get(&(data, alignment)) {
            return Ok(placed.clone());
        }
        let start = self.bytes.len().next_multiple_of(alignment);
        if i32::try_from(start + data.len()).is_err() {
            return Err(Error::Unsupported("an image of 2 GiB or more".into()));
        }
        self.bytes.resize(start, 0);
        self.bytes.extend_from_slice(data);
        let placed = SECTION_RVA + start as u32..SECTION_RVA + self.bytes.len() as u32;
        self.placed.insert((data, alignment), placed.clone());
        Ok(placed)
    }
}

/// II.25.3.3.
fn cli_header(metadata: Range<u32>, resources: Range<u32>, entry_point: Token) -> pe::ImageCor20Header {
    let directory = |range: Range<u32>| pe::ImageDataDirectory {
        virtual_address: U32::new(LE, if range.is_empty() { 0 } else { range.start }),
        size: U32::new(LE, range.end - range.start),
    };
    let absent = directory(0..0);
    pe::ImageCor20Header {
        cb: U32::new(LE, CLI_HEADER_SIZE as u32),
        major_runtime_version: U16::new(LE, 2),
        minor_runtime_version: U16::new(LE, 5),
        meta_data: directory(metadata),
        flags: U32::new(LE, pe::COMIMAGE_FLAGS_ILONLY),
        entry_point_token_or_rva: U32::new(LE, entry_point.raw()),
        resources: directory(resources),
        strong_name_signature: absent,
        code_manager_table: absent,
        vtable_fixups: absent,
        export_address_table_jumps: absent,
        managed_native_header: absent,
    }
}

fn write_image(section: &[u8]) -> Result<Vec<u8>, Error> {
    let mut image = Vec::new();
    let mut writer = Writer::new(false, SECTION_RVA, FILE_ALIGNMENT, &mut image);
    writer.reserve_dos_header_and_stub();
    writer.reserve_nt_headers(pe::IMAGE_NUMBEROF_DIRECTORY_ENTRIES);
    writer.reserve_section_headers(1);
    let range = writer.reserve_text_section(section.len() as u32);
    debug_assert_eq!(range.virtual_address, SECTION_RVA);
    writer.set_data_directory(pe::IMAGE_DIRECTORY_ENTRY_COM_DESCRIPTOR, SECTION_RVA, CLI_HEADER_SIZE as u32);
    writer.write_dos_header_and_stub().map_err(|cause| Error::Unsupported(cause.to_string().into()))?;
    writer.write_nt_headers(NT_HEADERS);
    writer.write_section_headers();
    writer.write_section(range.file_offset, section);
    Ok(image)
}

/// Those of a library for any processor (II.25.2).
const NT_HEADERS: NtHeaders = NtHeaders {
    machine: pe::IMAGE_FILE_MACHINE_I386,
    time_date_stamp: 0,
    characteristics: pe::IMAGE_FILE_EXECUTABLE_IMAGE | pe::IMAGE_FILE_DLL | pe::IMAGE_FILE_RELOCS_STRIPPED,
    major_linker_version: 6,
    minor_linker_version: 0,
    address_of_entry_point: 0,
    image_base: 0x1000_0000,
    major_operating_system_version: 4,
    minor_operating_system_version: 0,
    major_image_version: 0,
    minor_image_version: 0,
    major_subsystem_version: 4,
    minor_subsystem_version: 0,
    subsystem: pe::IMAGE_SUBSYSTEM_WINDOWS_CUI,
    dll_characteristics: 0,
    size_of_stack_reserve: 0x10_0000,
    size_of_stack_commit: 0x1000,
    size_of_heap_reserve: 0x10_0000,
    size_of_heap_commit: 0x1000,
};
