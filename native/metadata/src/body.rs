//! Method headers and exception clauses (II.25.4).

use std::ops::Range;

use crate::cursor::Cursor;
use crate::error::{Result, beyond_limit, damaged};
use crate::instruction::Instruction;
use crate::limits;
use crate::module::Module;
use crate::opcode;
use crate::signature::TypeSig;
use crate::token::{Table, Token};

const FORMAT_MASK: u8 = 0x3;
const TINY_FORMAT: u8 = 0x2;
const FAT_FORMAT: u8 = 0x3;
const HAS_SECTIONS: u8 = 0x8;
const INIT_LOCALS: u8 = 0x10;
const FAT_HEADER_SIZE: usize = 12;
const SECTION_HOLDS_CLAUSES: u8 = 0x1;
const SECTION_IS_FAT: u8 = 0x40;
const SECTION_HAS_NEXT: u8 = 0x80;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Body<'a> {
    pub code: &'a [u8],
    pub max_stack: u16,
    pub init_locals: bool,
    /// A `StandAloneSig`, or nil.
    pub locals: Token,
    /// Inner clauses come before those that enclose them.
    pub clauses: Vec<Clause>,
    /// The header, code and clauses as stored.
    pub encoded: &'a [u8],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clause {
    pub kind: ClauseKind,
    pub protected: Range<u32>,
    pub handler: Range<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClauseKind {
    Catch(Token),
    /// The offset of the filter, which ends where the handler starts.
    Filter(u32),
    Finally,
    Fault,
}

impl<'a> Module<'a> {
    pub fn method_body(&self, rva: u32) -> Result<Body<'a>> {
        let mut cursor = self.image.at(rva, "a method body")?;
        let start = cursor.rest();
        let mut body =
            Body { code: &[], max_stack: 8, init_locals: false, locals: Token::NIL, clauses: Vec::new(), encoded: &[] };
        let flags = cursor.u8()?;
        match flags & FORMAT_MASK {
            TINY_FORMAT => body.code = cursor.take((flags >> 2).into())?,
            FAT_FORMAT => {
                let header_size = usize::from(cursor.u8()? >> 4) * 4;
                body.init_locals = flags & INIT_LOCALS != 0;
                body.max_stack = cursor.u16()?;
                let code_size = cursor.u32()?;
                body.locals = opcode::token(&mut cursor)?;
                cursor.take(header_size.saturating_sub(FAT_HEADER_SIZE))?;
                body.code = cursor.take(code_size as usize)?;
                if flags & HAS_SECTIONS != 0 {
                    body.clauses = read_sections(&mut cursor)?;
                }
            }
            _ => return Err(damaged("a method body has an invalid header")),
        }
        body.encoded = &start[..cursor.position()];
        Ok(body)
    }

    pub fn local_types(&self, body: &Body) -> Result<Vec<TypeSig>> {
        match body.locals.table() {
            _ if body.locals.is_nil() => Ok(Vec::new()),
            Table::StandAloneSig => TypeSig::parse_locals(self.stand_alone_sig(body.locals.row())?.signature),
            _ => Err(damaged(format_args!("{} is not a signature of locals", body.locals))),
        }
    }
}

fn read_sections(cursor: &mut Cursor) -> Result<Vec<Clause>> {
    let mut clauses = Vec::new();
    loop {
        cursor.align(4)?;
        let [kind, low, middle, high] = cursor.array()?;
        let is_fat = kind & SECTION_IS_FAT != 0;
        let size = if is_fat { u32::from_le_bytes([low, middle, high, 0]) as usize } else { low.into() };
        if kind & SECTION_HOLDS_CLAUSES == 0 {
            cursor.take(size.saturating_sub(4))?;
        } else {
            // Some compilers leave the four bytes of the header out of the size; division suits both.
            for _ in 0..size / if is_fat { 24 } else { 12 } {
                if clauses.len() == limits::EXCEPTION_CLAUSES {
                    return Err(beyond_limit(
                        "a method with more than",
                        limits::EXCEPTION_CLAUSES,
                        "exception clauses",
                    ));
                }
                clauses.push(read_clause(cursor, is_fat)?);
            }
        }
        if kind & SECTION_HAS_NEXT == 0 {
            return Ok(clauses);
        }
    }
}

fn read_clause(cursor: &mut Cursor, is_fat: bool) -> Result<Clause> {
    let flags = if is_fat { cursor.u32()? } else { cursor.u16()?.into() };
    let mut range = || -> Result<Range<u32>> {
        let (start, length) =
            if is_fat { (cursor.u32()?, cursor.u32()?) } else { (cursor.u16()?.into(), cursor.u8()?.into()) };
        Ok(start..start.saturating_add(length))
    };
    let (protected, handler) = (range()?, range()?);
    let kind = match flags {
        0 => ClauseKind::Catch(opcode::token(cursor)?),
        1 => ClauseKind::Filter(cursor.u32()?),
        2 => cursor.u32().map(|_unused| ClauseKind::Finally)?,
        4 => cursor.u32().map(|_unused| ClauseKind::Fault)?,
        _ => return Err(damaged("an exception clause has an unknown kind")),
    };
    Ok(Clause { kind, protected, handler })
}

impl Body<'_> {
    /// Decodes the code, and checks that every branch and clause boundary is the start of an instruction.
    pub fn instructions(&self) -> Result<Vec<Instruction>> {
        let mut code = Cursor::new(self.code, "a method's code");
        let mut instructions = Vec::with_capacity(self.code.len() / 2);
        while !code.is_empty() {
            let offset = code.position() as u32;
            let (_, op) = opcode::decode(&mut code)?;
            instructions.push(Instruction { offset, next: code.position() as u32, op });
        }
        let is_start = |offset: u32| instructions.binary_search_by_key(&offset, |found| found.offset).is_ok();
        let is_block = |range: &Range<u32>| {
            is_start(range.start) && (range.end as usize == self.code.len() || is_start(range.end))
        };
        if !instructions.iter().flat_map(|instruction| instruction.op.targets()).all(|&target| is_start(target)) {
            return Err(damaged("a branch target is not an instruction"));
        }
        for clause in &self.clauses {
            let has_bad_filter = matches!(clause.kind, ClauseKind::Filter(start) if !is_start(start));
            if has_bad_filter || !is_block(&clause.protected) || !is_block(&clause.handler) {
                return Err(damaged("an exception clause does not cover whole instructions"));
            }
        }
        Ok(instructions)
    }
}
