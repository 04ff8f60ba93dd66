//! Types and operations. Arithmetic means what the JVM's instruction of that name means.

use cil2jvm_types::Scalar;

use crate::function::Var;

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(pub u32);
    )*};
}

handles! {
    /// A JVM class, interface or array type.
    Class,
    /// A JVM field.
    Member,
    /// Something that can be called.
    Symbol,
    /// A string constant.
    Text
}

impl Class {
    pub const OBJECT: Class = Class(0);
    /// The type of the null constant.
    pub const NULL: Class = Class(1);
    pub const STRING: Class = Class(2);
    pub const THROWABLE: Class = Class(3);
}

/// A reference's class is what is known of it. Any reference may be used where another class is needed, and is then
/// checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ty {
    Int,
    Long,
    Float,
    Double,
    Ref(Class),
}

impl Ty {
    pub const OBJECT: Ty = Ty::Ref(Class::OBJECT);

    pub fn of(scalar: Scalar) -> Ty {
        match scalar {
            Scalar::I64 => Ty::Long,
            Scalar::F32 => Ty::Float,
            Scalar::F64 => Ty::Double,
            Scalar::Reference => Ty::OBJECT,
            _ => Ty::Int,
        }
    }

    pub fn class(self) -> Option<Class> {
        match self {
            Ty::Ref(class) => Some(class),
            _ => None,
        }
    }

    /// The type without what is known of a reference.
    pub fn erased(self) -> Ty {
        if self.class().is_some() { Ty::OBJECT } else { self }
    }

    /// How many locals it takes.
    pub fn width(self) -> usize {
        if matches!(self, Ty::Long | Ty::Double) { 2 } else { 1 }
    }

    pub fn zero(self) -> Const {
        match self {
            Ty::Int => Const::Int(0),
            Ty::Long => Const::Long(0),
            Ty::Float => Const::Float(0),
            Ty::Double => Const::Double(0),
            Ty::Ref(_) => Const::Null,
        }
    }
}

/// Floating-point constants are kept as bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Const {
    Int(i32),
    Long(i64),
    Float(u32),
    Double(u64),
    Null,
    Text(Text),
}

impl Const {
    pub fn ty(self) -> Ty {
        match self {
            Const::Int(_) => Ty::Int,
            Const::Long(_) => Ty::Long,
            Const::Float(_) => Ty::Float,
            Const::Double(_) => Ty::Double,
            Const::Null => Ty::Ref(Class::NULL),
            Const::Text(_) => Ty::Ref(Class::STRING),
        }
    }

    pub fn integer(self) -> Option<i64> {
        match self {
            Const::Int(value) => Some(value.into()),
            Const::Long(value) => Some(value),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    ShrUnsigned,
}

impl Binary {
    pub fn is_shift(self) -> bool {
        matches!(self, Binary::Shl | Binary::Shr | Binary::ShrUnsigned)
    }

    pub fn commutes(self) -> bool {
        matches!(self, Binary::Add | Binary::Mul | Binary::And | Binary::Or | Binary::Xor)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Conversion {
    /// The same number, as near as the scalar can hold it. Only an `Int` converts to a scalar of under four bytes.
    To(Scalar),
    /// The same bits, between an integer and the floating-point type of its size.
    Reinterpret,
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
pub struct Comparison {
    pub condition: Condition,
    /// For floating-point operands: the answer when one is NaN.
    pub unsigned: bool,
}

impl Comparison {
    pub const EQUAL: Comparison = Comparison { condition: Condition::Equal, unsigned: false };
    pub const NOT_EQUAL: Comparison = Comparison { condition: Condition::NotEqual, unsigned: true };

    /// The comparison with the opposite answer for operands of type `ty`.
    pub fn negated(self, ty: Ty) -> Comparison {
        let condition = match self.condition {
            Condition::Equal => Condition::NotEqual,
            Condition::NotEqual => Condition::Equal,
            Condition::Less => Condition::GreaterOrEqual,
            Condition::LessOrEqual => Condition::Greater,
            Condition::Greater => Condition::LessOrEqual,
            Condition::GreaterOrEqual => Condition::Less,
        };
        Comparison { condition, unsigned: self.unsigned != matches!(ty, Ty::Float | Ty::Double) }
    }

    pub fn is_equality(self) -> bool {
        matches!(self.condition, Condition::Equal | Condition::NotEqual)
    }
}

/// Operands are given in brackets. A pointer is a base, which is any object, and a `Long` offset in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// In no block: available everywhere.
    Const(Const),
    /// Listed in its block's parameters.
    Parameter,
    /// The exception; first in a handler.
    Caught,

    /// [left, right]; the count of a shift is an `Int`.
    Binary(Binary),
    Negate,
    Convert(Conversion),
    /// [left, right]; 1 or 0.
    Compare(Comparison),

    Get(Var),
    Set(Var),

    /// [runtime type]; every field is zero.
    New(Class),
    /// [object]
    GetField(Member),
    /// [object, value]
    SetField(Member),
    /// A static field that never changes.
    GetStatic(Member),
    /// [length]
    NewArray(Class),
    /// [array, index]; unless `checked`, both are known to be valid.
    ArrayLoad {
        array: Class,
        checked: bool,
    },
    /// [array, index, value]
    ArrayStore(Class),
    /// [array]
    ArrayLength(Class),

    /// [base, offset]
    Load(Scalar),
    /// [base, offset, value]
    Store(Scalar),
    /// [base, offset]; the base, with the guess that it is an instance of this struct's class and the offset is zero.
    Expect(Class),
    /// [object]; the object, as the base of a pointer to the field that starts with this member.
    Expose(Member),

    /// [object]
    InstanceOf(Class),
    /// [object]; the object, which the program has already shown to be of this class.
    Narrow(Class),
    /// [object]
    NullCheck,
    /// [object]; keeps it from being collected before this point.
    KeepAlive,

    Call(Symbol),
    /// A call whose first operand is a receiver, and is checked for null.
    Invoke(Symbol),
    /// A call that has no effect but its result.
    Lookup(Symbol),
}

impl Op {
    /// Whether the result depends on the operands alone, so that the operation may move or vanish.
    pub fn is_pure(self) -> bool {
        match self {
            Op::Binary(binary) => !matches!(binary, Binary::Div | Binary::Rem),
            Op::Const(_) | Op::Parameter | Op::Negate | Op::Convert(_) | Op::Compare(_) | Op::GetStatic(_) => true,
            Op::Expect(_) | Op::Expose(_) | Op::InstanceOf(_) | Op::Narrow(_) | Op::Lookup(_) => true,
            _ => false,
        }
    }

    /// Whether the operation may vanish if its result is not used.
    pub fn is_removable(self) -> bool {
        self.is_pure() || matches!(self, Op::Get(_) | Op::New(_) | Op::Load(_) | Op::ArrayLoad { checked: false, .. })
    }

    /// Whether the operation throws, before anything else, if its first operand is null.
    pub fn dereferences(self) -> bool {
        matches!(self, Op::GetField(_) | Op::SetField(_) | Op::NullCheck | Op::Invoke(_) | Op::ArrayLength(_))
            || matches!(self, Op::ArrayLoad { .. } | Op::ArrayStore(_))
    }
}
