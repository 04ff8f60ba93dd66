//! Instructions in normal form: short and macro encodings are folded, and branch targets are offsets in the body.

use crate::signature::Primitive;
use crate::token::Token;

#[derive(Clone, Debug, PartialEq)]
pub struct Instruction {
    pub offset: u32,
    /// The offset of the following instruction.
    pub next: u32,
    pub op: Op,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    AddOvf,
    AddOvfUn,
    Sub,
    SubOvf,
    SubOvfUn,
    Mul,
    MulOvf,
    MulOvfUn,
    Div,
    DivUn,
    Rem,
    RemUn,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    ShrUn,
}

/// What an indirect or array access moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ValueKind {
    Primitive(Primitive),
    Reference,
    /// Only in [`Op::LdElem`] and [`Op::StElem`].
    Token(Token),
}

/// Variants take the names of Partition III. For floating-point operands, `unsigned` means "or unordered".
#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    Nop,
    Break,
    Dup,
    Pop,

    LdArg(u16),
    LdArgA(u16),
    StArg(u16),
    LdLoc(u16),
    LdLocA(u16),
    StLoc(u16),
    ArgList,

    LdNull,
    LdcI4(i32),
    LdcI8(i64),
    LdcR4(f32),
    LdcR8(f64),
    LdStr(Token),
    LdToken(Token),
    SizeOf(Token),

    Binary(BinaryOp),
    Neg,
    Not,
    CkFinite,
    Compare {
        condition: Condition,
        unsigned: bool,
    },
    Conv {
        to: Primitive,
        checked: bool,
        from_unsigned: bool,
    },
    ConvRUn,

    Br(u32),
    BrTrue(u32),
    BrFalse(u32),
    BrCompare {
        condition: Condition,
        unsigned: bool,
        target: u32,
    },
    Switch(Box<[u32]>),
    Ret,
    Throw,
    Rethrow,
    Leave(u32),
    /// Also ends a fault handler.
    EndFinally,
    EndFilter,

    Call(Token),
    CallVirt(Token),
    CallI(Token),
    Jmp(Token),
    NewObj(Token),
    LdFtn(Token),
    LdVirtFtn(Token),

    LdInd(ValueKind),
    StInd(ValueKind),
    LdObj(Token),
    StObj(Token),
    CpObj(Token),
    InitObj(Token),
    CpBlk,
    InitBlk,
    LocAlloc,

    LdFld(Token),
    LdFldA(Token),
    StFld(Token),
    LdSFld(Token),
    LdSFldA(Token),
    StSFld(Token),

    NewArr(Token),
    LdLen,
    LdElem(ValueKind),
    LdElemA(Token),
    StElem(ValueKind),

    CastClass(Token),
    IsInst(Token),
    Box(Token),
    Unbox(Token),
    UnboxAny(Token),
    MkRefAny(Token),
    RefAnyVal(Token),
    RefAnyType,

    // Prefixes (III.2).
    Constrained(Token),
    No(u8),
    ReadOnly,
    Tail,
    Unaligned(u8),
    Volatile,
}

impl Op {
    /// Where the instruction may branch, besides falling through.
    pub fn targets(&self) -> &[u32] {
        match self {
            Self::Br(target)
            | Self::BrTrue(target)
            | Self::BrFalse(target)
            | Self::BrCompare { target, .. }
            | Self::Leave(target) => std::slice::from_ref(target),
            Self::Switch(targets) => targets,
            _ => &[],
        }
    }

    pub fn falls_through(&self) -> bool {
        use Op::*;
        !matches!(self, Br(_) | Leave(_) | Jmp(_) | Ret | Throw | Rethrow | EndFinally | EndFilter)
    }

    pub fn token(&self) -> Option<Token> {
        use Op::*;
        match *self {
            LdStr(token) | LdToken(token) | SizeOf(token) | Constrained(token) => Some(token),
            Call(token) | CallVirt(token) | CallI(token) | Jmp(token) | NewObj(token) => Some(token),
            LdFtn(token) | LdVirtFtn(token) | MkRefAny(token) | RefAnyVal(token) => Some(token),
            LdObj(token) | StObj(token) | CpObj(token) | InitObj(token) | NewArr(token) => Some(token),
            LdFld(token) | LdFldA(token) | StFld(token) | LdSFld(token) | LdSFldA(token) | StSFld(token) => Some(token),
            LdElem(ValueKind::Token(token)) | StElem(ValueKind::Token(token)) | LdElemA(token) => Some(token),
            CastClass(token) | IsInst(token) | Box(token) | Unbox(token) | UnboxAny(token) => Some(token),
            _ => None,
        }
    }
}
