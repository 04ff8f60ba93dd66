//! Opcodes, with their mnemonics and their effects on the operand stack (JVMS 6.5).

use crate::types::Kind;

pub(crate) const BIPUSH: u8 = 0x10;
pub(crate) const SIPUSH: u8 = 0x11;
pub(crate) const LDC: u8 = 0x12;
pub(crate) const LDC_W: u8 = 0x13;
pub(crate) const LDC2_W: u8 = 0x14;
pub(crate) const ILOAD: u8 = 0x15;
pub(crate) const ILOAD_0: u8 = 0x1a;
pub(crate) const ISTORE: u8 = 0x36;
pub(crate) const ISTORE_0: u8 = 0x3b;
pub(crate) const IINC: u8 = 0x84;
pub(crate) const GOTO: u8 = 0xa7;
pub(crate) const TABLESWITCH: u8 = 0xaa;
pub(crate) const LOOKUPSWITCH: u8 = 0xab;
pub(crate) const INVOKEDYNAMIC: u8 = 0xba;
pub(crate) const NEW: u8 = 0xbb;
pub(crate) const NEWARRAY: u8 = 0xbc;
pub(crate) const ANEWARRAY: u8 = 0xbd;
pub(crate) const CHECKCAST: u8 = 0xc0;
pub(crate) const INSTANCEOF: u8 = 0xc1;
pub(crate) const WIDE: u8 = 0xc4;
pub(crate) const GOTO_W: u8 = 0xc8;

macro_rules! operations {
    ($($name:ident = $opcode:literal, $mnemonic:literal, [$($operand:ident),*] -> [$($result:ident)?];)*) => {
        /// An instruction that is only an opcode. Locals are reached through `Code::load` and `Code::store`.
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        #[repr(u8)]
        pub enum Op {
            $($name = $opcode,)*
        }

        impl Op {
            pub(crate) fn mnemonic(self) -> &'static str {
                match self {
                    $(Self::$name => $mnemonic,)*
                }
            }

            /// What is popped and what is pushed; nothing for the untyped stack operations.
            pub(crate) fn effect(self) -> (&'static [Kind], &'static [Kind]) {
                match self {
                    $(Self::$name => (&[$(Kind::$operand),*], &[$(Kind::$result)?]),)*
                }
            }
        }
    };
}

operations! {
    Nop = 0x00, "nop", [] -> [];
    AconstNull = 0x01, "aconst_null", [] -> [Reference];
    IconstM1 = 0x02, "iconst_m1", [] -> [Int];
    Iconst0 = 0x03, "iconst_0", [] -> [Int];
    Iconst1 = 0x04, "iconst_1", [] -> [Int];
    Iconst2 = 0x05, "iconst_2", [] -> [Int];
    Iconst3 = 0x06, "iconst_3", [] -> [Int];
    Iconst4 = 0x07, "iconst_4", [] -> [Int];
    Iconst5 = 0x08, "iconst_5", [] -> [Int];
    Lconst0 = 0x09, "lconst_0", [] -> [Long];
    Lconst1 = 0x0a, "lconst_1", [] -> [Long];
    Fconst0 = 0x0b, "fconst_0", [] -> [Float];
    Fconst1 = 0x0c, "fconst_1", [] -> [Float];
    Fconst2 = 0x0d, "fconst_2", [] -> [Float];
    Dconst0 = 0x0e, "dconst_0", [] -> [Double];
    Dconst1 = 0x0f, "dconst_1", [] -> [Double];
    Iaload = 0x2e, "iaload", [Reference, Int] -> [Int];
    Laload = 0x2f, "laload", [Reference, Int] -> [Long];
    Faload = 0x30, "faload", [Reference, Int] -> [Float];
    Daload = 0x31, "daload", [Reference, Int] -> [Double];
    Aaload = 0x32, "aaload", [Reference, Int] -> [Reference];
    Baload = 0x33, "baload", [Reference, Int] -> [Int];
    Caload = 0x34, "caload", [Reference, Int] -> [Int];
    Saload = 0x35, "saload", [Reference, Int] -> [Int];
    Iastore = 0x4f, "iastore", [Reference, Int, Int] -> [];
    Lastore = 0x50, "lastore", [Reference, Int, Long] -> [];
    Fastore = 0x51, "fastore", [Reference, Int, Float] -> [];
    Dastore = 0x52, "dastore", [Reference, Int, Double] -> [];
    Aastore = 0x53, "aastore", [Reference, Int, Reference] -> [];
    Bastore = 0x54, "bastore", [Reference, Int, Int] -> [];
    Castore = 0x55, "castore", [Reference, Int, Int] -> [];
    Sastore = 0x56, "sastore", [Reference, Int, Int] -> [];
    Pop = 0x57, "pop", [] -> [];
    Pop2 = 0x58, "pop2", [] -> [];
    Dup = 0x59, "dup", [] -> [];
    DupX1 = 0x5a, "dup_x1", [] -> [];
    DupX2 = 0x5b, "dup_x2", [] -> [];
    Dup2 = 0x5c, "dup2", [] -> [];
    Dup2X1 = 0x5d, "dup2_x1", [] -> [];
    Dup2X2 = 0x5e, "dup2_x2", [] -> [];
    Swap = 0x5f, "swap", [] -> [];
    Iadd = 0x60, "iadd", [Int, Int] -> [Int];
    Ladd = 0x61, "ladd", [Long, Long] -> [Long];
    Fadd = 0x62, "fadd", [Float, Float] -> [Float];
    Dadd = 0x63, "dadd", [Double, Double] -> [Double];
    Isub = 0x64, "isub", [Int, Int] -> [Int];
    Lsub = 0x65, "lsub", [Long, Long] -> [Long];
    Fsub = 0x66, "fsub", [Float, Float] -> [Float];
    Dsub = 0x67, "dsub", [Double, Double] -> [Double];
    Imul = 0x68, "imul", [Int, Int] -> [Int];
    Lmul = 0x69, "lmul", [Long, Long] -> [Long];
    Fmul = 0x6a, "fmul", [Float, Float] -> [Float];
    Dmul = 0x6b, "dmul", [Double, Double] -> [Double];
    Idiv = 0x6c, "idiv", [Int, Int] -> [Int];
    Ldiv = 0x6d, "ldiv", [Long, Long] -> [Long];
    Fdiv = 0x6e, "fdiv", [Float, Float] -> [Float];
    Ddiv = 0x6f, "ddiv", [Double, Double] -> [Double];
    Irem = 0x70, "irem", [Int, Int] -> [Int];
    Lrem = 0x71, "lrem", [Long, Long] -> [Long];
    Frem = 0x72, "frem", [Float, Float] -> [Float];
    Drem = 0x73, "drem", [Double, Double] -> [Double];
    Ineg = 0x74, "ineg", [Int] -> [Int];
    Lneg = 0x75, "lneg", [Long] -> [Long];
    Fneg = 0x76, "fneg", [Float] -> [Float];
    Dneg = 0x77, "dneg", [Double] -> [Double];
    Ishl = 0x78, "ishl", [Int, Int] -> [Int];
    Lshl = 0x79, "lshl", [Long, Int] -> [Long];
    Ishr = 0x7a, "ishr", [Int, Int] -> [Int];
    Lshr = 0x7b, "lshr", [Long, Int] -> [Long];
    Iushr = 0x7c, "iushr", [Int, Int] -> [Int];
    Lushr = 0x7d, "lushr", [Long, Int] -> [Long];
    Iand = 0x7e, "iand", [Int, Int] -> [Int];
    Land = 0x7f, "land", [Long, Long] -> [Long];
    Ior = 0x80, "ior", [Int, Int] -> [Int];
    Lor = 0x81, "lor", [Long, Long] -> [Long];
    Ixor = 0x82, "ixor", [Int, Int] -> [Int];
    Lxor = 0x83, "lxor", [Long, Long] -> [Long];
    I2l = 0x85, "i2l", [Int] -> [Long];
    I2f = 0x86, "i2f", [Int] -> [Float];
    I2d = 0x87, "i2d", [Int] -> [Double];
    L2i = 0x88, "l2i", [Long] -> [Int];
    L2f = 0x89, "l2f", [Long] -> [Float];
    L2d = 0x8a, "l2d", [Long] -> [Double];
    F2i = 0x8b, "f2i", [Float] -> [Int];
    F2l = 0x8c, "f2l", [Float] -> [Long];
    F2d = 0x8d, "f2d", [Float] -> [Double];
    D2i = 0x8e, "d2i", [Double] -> [Int];
    D2l = 0x8f, "d2l", [Double] -> [Long];
    D2f = 0x90, "d2f", [Double] -> [Float];
    I2b = 0x91, "i2b", [Int] -> [Int];
    I2c = 0x92, "i2c", [Int] -> [Int];
    I2s = 0x93, "i2s", [Int] -> [Int];
    Lcmp = 0x94, "lcmp", [Long, Long] -> [Int];
    Fcmpl = 0x95, "fcmpl", [Float, Float] -> [Int];
    Fcmpg = 0x96, "fcmpg", [Float, Float] -> [Int];
    Dcmpl = 0x97, "dcmpl", [Double, Double] -> [Int];
    Dcmpg = 0x98, "dcmpg", [Double, Double] -> [Int];
    Ireturn = 0xac, "ireturn", [Int] -> [];
    Lreturn = 0xad, "lreturn", [Long] -> [];
    Freturn = 0xae, "freturn", [Float] -> [];
    Dreturn = 0xaf, "dreturn", [Double] -> [];
    Areturn = 0xb0, "areturn", [Reference] -> [];
    Return = 0xb1, "return", [] -> [];
    Arraylength = 0xbe, "arraylength", [Reference] -> [Int];
    Athrow = 0xbf, "athrow", [Reference] -> [];
    Monitorenter = 0xc2, "monitorenter", [Reference] -> [];
    Monitorexit = 0xc3, "monitorexit", [Reference] -> [];
}

impl Op {
    pub(crate) fn returning(result: Option<Kind>) -> Self {
        match result {
            Some(Kind::Int) => Self::Ireturn,
            Some(Kind::Long) => Self::Lreturn,
            Some(Kind::Float) => Self::Freturn,
            Some(Kind::Double) => Self::Dreturn,
            Some(Kind::Reference) => Self::Areturn,
            None => Self::Return,
        }
    }

    pub(crate) fn is_return(self) -> bool {
        (Self::Ireturn as u8..=Self::Return as u8).contains(&(self as u8))
    }
}

/// The condition of a branch. The first six compare one `int` with zero.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[repr(u8)]
pub enum Jump {
    Eq = 0x99,
    Ne = 0x9a,
    Lt = 0x9b,
    Ge = 0x9c,
    Gt = 0x9d,
    Le = 0x9e,
    IntEq = 0x9f,
    IntNe = 0xa0,
    IntLt = 0xa1,
    IntGe = 0xa2,
    IntGt = 0xa3,
    IntLe = 0xa4,
    RefEq = 0xa5,
    RefNe = 0xa6,
    Null = 0xc6,
    NonNull = 0xc7,
}

impl Jump {
    pub fn negate(self) -> Self {
        match self {
            Self::Eq => Self::Ne,
            Self::Ne => Self::Eq,
            Self::Lt => Self::Ge,
            Self::Ge => Self::Lt,
            Self::Gt => Self::Le,
            Self::Le => Self::Gt,
            Self::IntEq => Self::IntNe,
            Self::IntNe => Self::IntEq,
            Self::IntLt => Self::IntGe,
            Self::IntGe => Self::IntLt,
            Self::IntGt => Self::IntLe,
            Self::IntLe => Self::IntGt,
            Self::RefEq => Self::RefNe,
            Self::RefNe => Self::RefEq,
            Self::Null => Self::NonNull,
            Self::NonNull => Self::Null,
        }
    }

    pub(crate) fn operands(self) -> &'static [Kind] {
        match self {
            Self::Eq | Self::Ne | Self::Lt | Self::Ge | Self::Gt | Self::Le => &[Kind::Int],
            Self::IntEq | Self::IntNe | Self::IntLt | Self::IntGe | Self::IntGt | Self::IntLe => &[Kind::Int; 2],
            Self::RefEq | Self::RefNe => &[Kind::Reference; 2],
            Self::Null | Self::NonNull => &[Kind::Reference],
        }
    }

    pub(crate) fn mnemonic(self) -> &'static str {
        match self {
            Self::Eq => "ifeq",
            Self::Ne => "ifne",
            Self::Lt => "iflt",
            Self::Ge => "ifge",
            Self::Gt => "ifgt",
            Self::Le => "ifle",
            Self::IntEq => "if_icmpeq",
            Self::IntNe => "if_icmpne",
            Self::IntLt => "if_icmplt",
            Self::IntGe => "if_icmpge",
            Self::IntGt => "if_icmpgt",
            Self::IntLe => "if_icmple",
            Self::RefEq => "if_acmpeq",
            Self::RefNe => "if_acmpne",
            Self::Null => "ifnull",
            Self::NonNull => "ifnonnull",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
#[repr(u8)]
pub enum Invoke {
    Static = 0xb8,
    Virtual = 0xb6,
    Special = 0xb7,
    Interface = 0xb9,
}

impl Invoke {
    pub(crate) fn mnemonic(self) -> &'static str {
        match self {
            Self::Static => "invokestatic",
            Self::Virtual => "invokevirtual",
            Self::Special => "invokespecial",
            Self::Interface => "invokeinterface",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(u8)]
pub(crate) enum FieldAccess {
    GetStatic = 0xb2,
    PutStatic = 0xb3,
    GetField = 0xb4,
    PutField = 0xb5,
}

impl FieldAccess {
    pub fn mnemonic(self) -> &'static str {
        match self {
            Self::GetStatic => "getstatic",
            Self::PutStatic => "putstatic",
            Self::GetField => "getfield",
            Self::PutField => "putfield",
        }
    }
}
