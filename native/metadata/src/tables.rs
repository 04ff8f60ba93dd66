//! The physical layout of metadata (II.24), which assemblies and portable PDBs share.

use std::ops::Range;
use std::sync::OnceLock;

use crate::cursor::Cursor;
use crate::error::{Error, Result, damaged};
use crate::schema::{self, Column, MAX_COLUMNS};
use crate::token::{Table, Token};

pub(crate) const METADATA_SIGNATURE: &[u8] = b"BSJB";
const TABLE_SLOTS: usize = 64;
const WIDE_STRINGS: u8 = 0x01;
const WIDE_GUIDS: u8 = 0x02;
const WIDE_BLOBS: u8 = 0x04;
const EXTRA_DATA: u8 = 0x40;

type RowCounts = [u32; TABLE_SLOTS];

#[derive(Clone, Copy, Default)]
pub(crate) struct Streams<'a> {
    tables: &'a [u8],
    strings: &'a [u8],
    blobs: &'a [u8],
    guids: &'a [u8],
    pub user_strings: &'a [u8],
    pub pdb: &'a [u8],
}

impl<'a> Streams<'a> {
    fn parse(metadata: &'a [u8]) -> Result<Self> {
        let mut root = Cursor::new(metadata, "the metadata root");
        if root.take(4)? != METADATA_SIGNATURE {
            return Err(damaged("the metadata root has no signature"));
        }
        let _versions_and_reserved = root.take(8)?;
        let version_length = root.u32()?;
        root.take(version_length as usize)?;
        let _flags = root.u16()?;
        let mut streams = Self::default();
        for _ in 0..root.u16()? {
            let (offset, size) = (root.u32()?, root.u32()?);
            let bytes = Cursor::at(metadata, offset as usize, "a metadata stream")?.take(size as usize)?;
            match root.terminated_string()? {
                "#~" | "#-" => streams.tables = bytes,
                "#Strings" => streams.strings = bytes,
                "#GUID" => streams.guids = bytes,
                "#Blob" => streams.blobs = bytes,
                "#US" => streams.user_strings = bytes,
                "#Pdb" => streams.pdb = bytes,
                _ => {}
            }
            root.align(4)?;
        }
        Ok(streams)
    }

    /// A PDB indexes its assembly's tables, so it records their sizes after its id and entry point.
    fn external_row_counts(&self) -> Result<RowCounts> {
        let mut counts = [0; TABLE_SLOTS];
        if !self.pdb.is_empty() {
            let mut header = Cursor::at(self.pdb, 24, "the PDB stream")?;
            read_row_counts(header.u64()?, &mut header, &mut counts)?;
        }
        Ok(counts)
    }
}

fn tables_in(mask: u64) -> impl Iterator<Item = Result<Table>> {
    (0..TABLE_SLOTS as u8)
        .filter(move |number| mask >> number & 1 != 0)
        .map(|number| Table::from_number(number).ok_or_else(|| damaged(format_args!("unknown table {number:#x}"))))
}

fn read_row_counts(mask: u64, cursor: &mut Cursor, counts: &mut RowCounts) -> Result<()> {
    for table in tables_in(mask) {
        let (table, count) = (table?, cursor.u32()?);
        if count > Token::MAX_ROW {
            return Err(damaged(format_args!("the {table:?} table claims {count} rows")));
        }
        counts[table as usize] = count;
    }
    Ok(())
}

fn column_width(column: Column, heap_sizes: u8, counts: &RowCounts) -> u8 {
    let is_wide = match column {
        Column::U16 => false,
        Column::U32 => true,
        Column::Text => heap_sizes & WIDE_STRINGS != 0,
        Column::Guid => heap_sizes & WIDE_GUIDS != 0,
        Column::Blob => heap_sizes & WIDE_BLOBS != 0,
        Column::Index(targets) => {
            targets.iter().any(|&table| counts[table as usize] >= 1 << (16 - schema::tag_bits(targets)))
        }
    };
    if is_wide { 4 } else { 2 }
}

#[derive(Clone, Copy, Default)]
struct Layout<'a> {
    bytes: &'a [u8],
    count: u32,
    row_size: u8,
    /// Where each column starts, then where the last one ends.
    offsets: [u8; MAX_COLUMNS + 1],
    is_sorted: bool,
}

#[derive(Clone)]
pub(crate) struct Tables<'a> {
    pub streams: Streams<'a>,
    layouts: Box<[Layout<'a>; TABLE_SLOTS]>,
    /// For a table that is not sorted, its row numbers in the order of the one column that it is searched by.
    orders: Box<[OnceLock<Vec<u32>>; TABLE_SLOTS]>,
}

impl<'a> Tables<'a> {
    pub fn parse(metadata: &'a [u8]) -> Result<Self> {
        let streams = Streams::parse(metadata)?;
        let mut cursor = Cursor::new(streams.tables, "the table stream");
        let [.., heap_sizes, _reserved] = cursor.array::<8>()?;
        let (present, sorted) = (cursor.u64()?, cursor.u64()?);
        let mut counts = streams.external_row_counts()?;
        read_row_counts(present, &mut cursor, &mut counts)?;
        if heap_sizes & EXTRA_DATA != 0 {
            cursor.u32()?;
        }
        let mut layouts = Box::new([Layout::default(); TABLE_SLOTS]);
        for table in tables_in(present) {
            let table = table?;
            let layout = &mut layouts[table as usize];
            for (index, &column) in schema::columns(table).iter().enumerate() {
                layout.row_size += column_width(column, heap_sizes, &counts);
                layout.offsets[index + 1] = layout.row_size;
            }
            layout.count = counts[table as usize];
            layout.bytes = cursor.take(layout.count as usize * usize::from(layout.row_size))?;
            layout.is_sorted = sorted >> table as u8 & 1 != 0;
        }
        let indirections = [Table::FieldPtr, Table::MethodPtr, Table::ParamPtr, Table::EventPtr, Table::PropertyPtr];
        if indirections.iter().any(|&table| counts[table as usize] != 0) {
            return Err(Error::Unsupported("edit-and-continue indirection tables".into()));
        }
        Ok(Self { streams, layouts, orders: Box::new([const { OnceLock::new() }; TABLE_SLOTS]) })
    }

    pub fn count(&self, table: Table) -> u32 {
        self.layouts.get(table as usize).map_or(0, |layout| layout.count)
    }

    pub fn row(&self, table: Table, number: u32) -> Result<Row<'_, 'a>> {
        if number == 0 || number > self.count(table) {
            return Err(damaged(format_args!("the {table:?} table has no row {number}")));
        }
        Ok(Row { tables: self, table, number })
    }

    /// The rows whose `column` points at `owner`, in table order.
    pub fn owned_by(&self, table: Table, column: usize, owner: Token) -> impl Iterator<Item = Row<'_, 'a>> {
        let key = schema::encode_index(targets(table, column), owner);
        let row = move |number| Row { tables: self, table, number };
        let order = (!self.layouts[table as usize].is_sorted).then(|| {
            self.orders[table as usize].get_or_init(|| {
                let mut numbers: Vec<_> = (1..=self.count(table)).collect();
                numbers.sort_by_key(|&number| row(number).u32(column));
                numbers
            })
        });
        let first = match (key, order) {
            (None, _) => self.count(table),
            (Some(key), None) => self.count_while(table, column, |value| value < key),
            (Some(key), Some(order)) => order.partition_point(|&number| row(number).u32(column) < key) as u32,
        };
        (first..self.count(table))
            .map(move |index| row(order.map_or(index + 1, |order| order[index as usize])))
            .take_while(move |row| Some(row.u32(column)) == key)
    }

    /// The row whose [`Row::list`] in `column` holds `member`.
    pub fn list_owner(&self, table: Table, column: usize, member: u32) -> Result<Row<'_, 'a>> {
        let list = targets(table, column)[0];
        match self.row(table, self.count_while(table, column, |start| start <= member)) {
            Ok(owner) if owner.list(column)?.contains(&member) => Ok(owner),
            _ => Err(damaged(format_args!("no {table:?} owns {list:?} row {member}"))),
        }
    }

    /// The number of leading rows of an ascending column that satisfy `predicate`.
    fn count_while(&self, table: Table, column: usize, predicate: impl Fn(u32) -> bool) -> u32 {
        let (mut low, mut high) = (0, self.count(table));
        while low < high {
            let middle = low.midpoint(high);
            if predicate(Row { tables: self, table, number: middle + 1 }.u32(column)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        low
    }

    /// The length of the name or blob in each cell that has one.
    pub fn heap_uses(&self) -> impl Iterator<Item = usize> {
        let rows = move |table| (1..=self.count(table)).map(move |number| Row { tables: self, table, number });
        tables_in(u64::MAX).flatten().flat_map(rows).flat_map(|row| {
            schema::columns(row.table).iter().enumerate().filter_map(move |(index, column)| match column {
                Column::Text => Some(row.string(index).ok()?.len()),
                Column::Blob => Some(row.blob(index).ok()?.len()),
                _ => None,
            })
        })
    }

    pub fn blob(&self, offset: u32) -> Result<&'a [u8]> {
        if offset == 0 { Ok(&[]) } else { Cursor::at(self.streams.blobs, offset as usize, "a blob")?.blob() }
    }
}

fn targets(table: Table, column: usize) -> &'static [Table] {
    match schema::columns(table)[column] {
        Column::Index(targets) => targets,
        _ => unreachable!("column {column} of {table:?} is not an index"),
    }
}

/// A row that exists. Columns are numbered as in [`schema::columns`].
#[derive(Clone, Copy)]
pub(crate) struct Row<'t, 'a> {
    tables: &'t Tables<'a>,
    table: Table,
    pub number: u32,
}

impl<'a> Row<'_, 'a> {
    pub fn cell(self, column: usize) -> &'a [u8] {
        let layout = &self.tables.layouts[self.table as usize];
        let start = (self.number as usize - 1) * usize::from(layout.row_size);
        &layout.bytes[start + usize::from(layout.offsets[column])..start + usize::from(layout.offsets[column + 1])]
    }

    pub fn u32(self, column: usize) -> u32 {
        match *self.cell(column) {
            [a, b] => u16::from_le_bytes([a, b]).into(),
            [a, b, c, d] => u32::from_le_bytes([a, b, c, d]),
            _ => unreachable!("a column is two or four bytes wide"),
        }
    }

    pub fn u16(self, column: usize) -> u16 {
        self.u32(column) as u16
    }

    pub fn string(self, column: usize) -> Result<&'a str> {
        match self.u32(column) {
            0 => Ok(""),
            offset => Cursor::at(self.tables.streams.strings, offset as usize, "a name")?.terminated_string(),
        }
    }

    pub fn blob(self, column: usize) -> Result<&'a [u8]> {
        self.tables.blob(self.u32(column))
    }

    pub fn guid(self, column: usize) -> Result<&'a [u8]> {
        match self.u32(column) as usize {
            0 => Ok(&[0; 16]),
            index => Cursor::at(self.tables.streams.guids, (index - 1) * 16, "a GUID")?.take(16),
        }
    }

    /// A nil token, or one whose row exists.
    pub fn token(self, column: usize) -> Result<Token> {
        let token = schema::decode_index(targets(self.table, column), self.u32(column))?;
        if !token.is_nil() {
            self.tables.row(token.table(), token.row())?;
        }
        Ok(token)
    }

    /// The row that a column which may not be nil points at.
    pub fn target(self, column: usize) -> Result<u32> {
        let token = self.token(column)?;
        Ok(self.tables.row(token.table(), token.row())?.number)
    }

    /// A run of rows in another table, which ends where the next row's run starts.
    pub fn list(self, column: usize) -> Result<Range<u32>> {
        let limit = self.tables.count(targets(self.table, column)[0]) + 1;
        let is_last = self.number == self.tables.count(self.table);
        let start = self.u32(column);
        let end = if is_last { limit } else { Self { number: self.number + 1, ..self }.u32(column) };
        match start {
            0 => Ok(1..1),
            _ if start <= end && end <= limit => Ok(start..end),
            _ => Err(damaged(format_args!("{:?} row {} has an invalid member list", self.table, self.number))),
        }
    }
}
