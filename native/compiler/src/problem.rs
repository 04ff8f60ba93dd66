//! Why a piece of code cannot be converted. It becomes a diagnostic, and code that throws.

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Problem {
    pub kind: ProblemKind,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ProblemKind {
    Missing,
    PlatformInvoke,
    RuntimeMethod,
    Unsupported,
    InvalidCode,
    TooLarge,
}

pub(crate) type Outcome<T> = Result<T, Problem>;

impl ProblemKind {
    pub fn because(self, message: impl Into<String>) -> Problem {
        Problem { kind: self, message: message.into() }
    }

    pub fn code(self) -> &'static str {
        match self {
            ProblemKind::Missing => "missing-reference",
            ProblemKind::PlatformInvoke => "unsupported-pinvoke",
            ProblemKind::RuntimeMethod => "unsupported-runtime-method",
            ProblemKind::Unsupported => "unsupported-construct",
            ProblemKind::InvalidCode => "invalid-il",
            ProblemKind::TooLarge => "jvm-limit",
        }
    }

    pub fn help(self) -> Option<&'static str> {
        match self {
            ProblemKind::Missing => {
                Some("if that code runs, put the assembly beside the input or in a reference folder")
            }
            ProblemKind::PlatformInvoke => {
                Some("it throws where it cannot run; to bind it to Java, see docs/bindings.md")
            }
            ProblemKind::InvalidCode => None,
            _ => Some("it throws if it is called; see docs/compatibility.md"),
        }
    }
}

pub(crate) fn invalid<T>(message: impl Into<String>) -> Outcome<T> {
    Err(ProblemKind::InvalidCode.because(message))
}

pub(crate) fn unsupported<T>(message: impl Into<String>) -> Outcome<T> {
    Err(ProblemKind::Unsupported.because(message))
}
