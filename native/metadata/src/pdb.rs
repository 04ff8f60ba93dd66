//! Portable PDBs: source positions and the names of locals.

use std::ops::Range;

use object::LittleEndian as LE;
use object::pe;

use crate::cursor::Cursor;
use crate::error::{Result, beyond_limit, damaged};
use crate::limits;
use crate::module::Module;
use crate::tables::{METADATA_SIGNATURE, Tables};
use crate::token::{Table, Token};

const EMBEDDED_PDB_ENTRY: u32 = 17;
const DEBUGGER_HIDDEN: u16 = 1;

#[derive(Clone)]
pub struct Pdb<'a> {
    tables: Tables<'a>,
    /// A GUID, then a stamp.
    id: [u8; 20],
    size: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SequencePoint {
    /// The first IL offset that the point covers.
    pub offset: u32,
    /// A row for [`Pdb::document`].
    pub document: u32,
    /// `None` for code that has no source.
    pub span: Option<SourceSpan>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceSpan {
    pub start_line: u32,
    pub start_column: u32,
    pub end_line: u32,
    pub end_column: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LocalVariable<'a> {
    pub slot: u16,
    pub name: &'a str,
    /// The IL offsets at which the slot has this name.
    pub scope: Range<u32>,
    pub is_hidden: bool,
}

impl<'a> Module<'a> {
    /// The inflated PDB that the image carries, for [`Pdb::parse`].
    pub fn embedded_pdb(&self) -> Result<Option<Vec<u8>>> {
        let Some(entry) = self.debug_entries(EMBEDDED_PDB_ENTRY)?.next() else { return Ok(None) };
        let mut data = self.debug_data(entry)?;
        let (signature, size) = (data.take(4)?, data.u32()? as usize);
        if signature != b"MPDB" {
            return Err(damaged("the embedded PDB has an invalid header"));
        }
        if size > limits::EMBEDDED_PDB_SIZE {
            return Err(beyond_limit("an embedded PDB of more than", limits::EMBEDDED_PDB_SIZE >> 20, "MiB"));
        }
        match miniz_oxide::inflate::decompress_to_vec_with_limit(data.rest(), size) {
            Ok(pdb) if pdb.len() == size => Ok(Some(pdb)),
            _ => Err(damaged("the embedded PDB does not inflate")),
        }
    }

    fn debug_entries(&self, kind: u32) -> Result<impl Iterator<Item = &'a pe::ImageDebugDirectory>> {
        let bytes = match self.image.directories.get(pe::IMAGE_DIRECTORY_ENTRY_DEBUG) {
            Some(directory) => self.image.directory(directory, "the debug directory")?,
            None => &[],
        };
        let entries: &[pe::ImageDebugDirectory] =
            object::slice_from_all_bytes(bytes).map_err(|()| damaged("the debug directory ends early"))?;
        Ok(entries.iter().filter(move |entry| entry.typ.get(LE) == kind))
    }

    fn debug_data(&self, entry: &pe::ImageDebugDirectory) -> Result<Cursor<'a>> {
        const SUBJECT: &str = "a debug directory entry";
        let mut data = Cursor::at(self.bytes(), entry.pointer_to_raw_data.get(LE) as usize, SUBJECT)?;
        Ok(Cursor::new(data.take(entry.size_of_data.get(LE) as usize)?, SUBJECT))
    }
}

impl<'a> Pdb<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        if !bytes.starts_with(METADATA_SIGNATURE) {
            return Err(damaged("it is not a portable PDB"));
        }
        let tables = Tables::parse(bytes)?;
        Ok(Self { id: Cursor::new(tables.streams.pdb, "the PDB stream").array()?, size: bytes.len(), tables })
    }

    /// Whether the same compilation wrote this PDB and `module`.
    pub fn matches(&self, module: &Module) -> Result<bool> {
        let (guid, stamp) = self.id.split_at(16);
        for entry in module.debug_entries(pe::IMAGE_DEBUG_TYPE_CODEVIEW)? {
            let mut data = module.debug_data(entry)?;
            if data.take(4)? == b"RSDS"
                && data.take(16)? == guid
                && entry.time_date_stamp.get(LE).to_le_bytes() == stamp
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Reads all that the compiler will, for an assembly with this many methods.
    pub fn check(&self, methods: u32) -> Result<()> {
        let documents = 1..=self.document_count();
        let names = documents.clone().map_while(|row| Some(self.document(row).ok()?.len()));
        limits::check_unfolded(self.tables.heap_uses().chain(names), self.size)?;
        documents.into_iter().try_for_each(|row| self.document(row).map(drop))?;
        let mut variables = 0;
        for method in 1..=methods {
            let points = self.sequence_points(method)?;
            points.iter().try_for_each(|point| self.tables.row(Table::Document, point.document).map(drop))?;
            variables += self.local_variables(method)?.len();
            if variables > self.tables.count(Table::LocalVariable) as usize {
                return Err(damaged("two scopes share a local variable"));
            }
        }
        Ok(())
    }

    pub fn document_count(&self) -> u32 {
        self.tables.count(Table::Document)
    }

    /// A source file's path on the machine that compiled it.
    pub fn document(&self, row: u32) -> Result<String> {
        let mut parts = Cursor::new(self.tables.row(Table::Document, row)?.blob(0)?, "a document name");
        let separator = parts.u8()?;
        let mut name = Vec::new();
        while !parts.is_empty() {
            name.extend_from_slice(self.tables.blob(parts.compressed()?)?);
            if separator != 0 && !parts.is_empty() {
                name.push(separator);
            }
            if name.len().max(parts.position()) > limits::NAME_LENGTH {
                return Err(beyond_limit("a name of more than", limits::NAME_LENGTH, "bytes"));
            }
        }
        Ok(String::from_utf8_lossy(&name).into_owned())
    }

    /// In order of offset.
    pub fn sequence_points(&self, method_def: u32) -> Result<Vec<SequencePoint>> {
        if self.tables.count(Table::MethodDebugInformation) == 0 {
            return Ok(Vec::new());
        }
        let row = self.tables.row(Table::MethodDebugInformation, method_def)?;
        read_sequence_points(row.blob(1)?, row.u32(0))
    }

    /// Outer scopes come first. Variables in disjoint scopes may share a slot.
    pub fn local_variables(&self, method_def: u32) -> Result<Vec<LocalVariable<'a>>> {
        let mut variables = Vec::new();
        let mut first_unclaimed = 0;
        for scope in self.tables.owned_by(Table::LocalScope, 0, Token::new(Table::MethodDef, method_def)) {
            let offsets = scope.u32(4)..scope.u32(4).saturating_add(scope.u32(5));
            for number in scope.list(2)? {
                if number < first_unclaimed {
                    return Err(damaged("two scopes share a local variable"));
                }
                first_unclaimed = number + 1;
                let row = self.tables.row(Table::LocalVariable, number)?;
                let is_hidden = row.u16(0) & DEBUGGER_HIDDEN != 0;
                variables.push(LocalVariable {
                    slot: row.u16(1),
                    name: row.string(2)?,
                    scope: offsets.clone(),
                    is_hidden,
                });
            }
        }
        Ok(variables)
    }
}

/// `document` is 0 when the method spans several, and the blob then names the first.
fn read_sequence_points(blob: &[u8], mut document: u32) -> Result<Vec<SequencePoint>> {
    let mut points: Vec<SequencePoint> = Vec::new();
    if blob.is_empty() {
        return Ok(points);
    }
    let mut cursor = Cursor::new(blob, "a list of sequence points");
    let _locals_signature = cursor.compressed()?;
    if document == 0 {
        document = cursor.compressed()?;
    }
    let mut last_span = None;
    while !cursor.is_empty() {
        let offset = match (points.last(), cursor.compressed()?) {
            (None, offset) => offset,
            (Some(_), 0) => {
                document = cursor.compressed()?;
                continue;
            }
            (Some(previous), delta) => advance(previous.offset, delta as i32)?,
        };
        let span = read_span(&mut cursor, last_span)?;
        last_span = span.or(last_span);
        points.push(SequencePoint { offset, document, span });
    }
    Ok(points)
}

fn read_span(cursor: &mut Cursor, previous: Option<SourceSpan>) -> Result<Option<SourceSpan>> {
    let lines = cursor.compressed()? as i32;
    let columns = if lines == 0 { cursor.compressed()? as i32 } else { cursor.compressed_signed()? };
    if (lines, columns) == (0, 0) {
        return Ok(None);
    }
    let (start_line, start_column) = match previous {
        None => (cursor.compressed()?, cursor.compressed()?),
        Some(previous) => (
            advance(previous.start_line, cursor.compressed_signed()?)?,
            advance(previous.start_column, cursor.compressed_signed()?)?,
        ),
    };
    let (end_line, end_column) = (advance(start_line, lines)?, advance(start_column, columns)?);
    Ok(Some(SourceSpan { start_line, start_column, end_line, end_column }))
}

fn advance(position: u32, delta: i32) -> Result<u32> {
    position.checked_add_signed(delta).ok_or_else(|| damaged("a sequence point is out of range"))
}
