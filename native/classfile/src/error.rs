//! Why a class cannot be written.

use std::fmt;

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Error {
    /// The class or member at fault. Empty from `Code::check`, because a body does not know its method.
    pub location: String,
    pub kind: ErrorKind,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum ErrorKind {
    /// The size of the code, in bytes.
    CodeTooLarge(usize),
    /// The size of the string or name, in bytes of modified UTF-8.
    StringTooLong(usize),
    /// The number of parameter slots, the receiver included.
    TooManyParameters(usize),
    PoolOverflow,
    /// What a table or count of the class file has no room for.
    TooMany(&'static str),
    DuplicateMember,
    StackUnderflow,
    /// A slot that is read where it is unassigned or has conflicting types.
    UnusableLocal(u16),
    /// Any other input that the JVM would reject.
    Invalid(String),
}

impl Error {
    /// Puts `outer` before the location that is already known.
    pub fn within(mut self, outer: impl fmt::Display) -> Self {
        self.location =
            if self.location.is_empty() { outer.to_string() } else { format!("{outer}, {}", self.location) };
        self
    }
}

impl ErrorKind {
    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::Invalid(message.into())
    }
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Self {
        Self { location: String::new(), kind }
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CodeTooLarge(size) => write!(f, "the code takes {size} bytes, and the JVM allows 65535"),
            Self::StringTooLong(size) => write!(f, "a string takes {size} bytes, and the JVM allows 65535"),
            Self::TooManyParameters(slots) => write!(f, "the parameters take {slots} slots, and the JVM allows 255"),
            Self::PoolOverflow => f.write_str("the constant pool needs more than 65534 entries"),
            Self::TooMany(what) => write!(f, "too many {what} for a class file"),
            Self::DuplicateMember => f.write_str("the member is declared twice"),
            Self::StackUnderflow => f.write_str("the operand stack underflows"),
            Self::UnusableLocal(slot) => write!(f, "local {slot} is unassigned or has conflicting types"),
            Self::Invalid(message) => f.write_str(message),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.location.is_empty() { self.kind.fmt(f) } else { write!(f, "{}: {}", self.location, self.kind) }
    }
}

impl std::error::Error for Error {}
