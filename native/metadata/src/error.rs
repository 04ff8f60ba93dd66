use std::fmt;

/// Why a file cannot be read. The message is written to follow a file name and a colon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    NotPe,
    Truncated,
    NativeImage,
    AppHost,
    Bundle,
    MixedMode,
    Damaged(Box<str>),
    /// Well-formed, but in a form that this reader does not handle.
    Unsupported(Box<str>),
    /// Past one of the [`limits`](crate::limits).
    BeyondLimit(Box<str>),
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

#[cold]
pub(crate) fn damaged(cause: impl fmt::Display) -> Error {
    Error::Damaged(cause.to_string().into())
}

#[cold]
pub(crate) fn beyond_limit(subject: &str, limit: impl fmt::Display, unit: &str) -> Error {
    Error::BeyondLimit(format!("{subject} {limit} {unit}").into())
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotPe => f.write_str("not a .NET assembly: it is not a PE file"),
            Self::Truncated => f.write_str("the file is truncated: it is shorter than its headers say"),
            Self::NativeImage => f.write_str("not a .NET assembly: it is a native DLL or program, with no CLI header"),
            Self::AppHost => f.write_str(
                "a native app host, which only starts .NET; pass the .dll of the same name that lies beside it",
            ),
            Self::Bundle => f.write_str(
                "a single-file bundle; pass the program's .dll, from a build or from `dotnet publish` without \
                 PublishSingleFile",
            ),
            Self::MixedMode => f.write_str(
                "a mixed-mode (C++/CLI) assembly, whose native code cannot be converted; pass a build of it that is \
                 IL only",
            ),
            Self::BeyondLimit(cause) => write!(f, "past a limit of cil2jvm: {cause}"),
            Self::Damaged(cause) => write!(f, "damaged metadata: {cause}"),
            Self::Unsupported(form) => write!(f, "unsupported metadata: {form}"),
        }
    }
}

impl std::error::Error for Error {}
