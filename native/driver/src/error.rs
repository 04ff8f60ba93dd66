//! Why an import gave no classes.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

pub type Result<T> = std::result::Result<T, Error>;

/// A failure whose text is complete enough to show as it is.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file or folder is not what it has to be.
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    #[error("cannot {action} {}: {cause}", path.display())]
    Io { action: &'static str, path: PathBuf, cause: io::Error },
    #[error("{0}")]
    Failed(String),
    #[error("the conversion was cancelled")]
    Cancelled,
}

impl Error {
    pub(crate) fn file(path: &Path, cause: impl Display) -> Error {
        Error::File { path: path.to_owned(), cause: cause.to_string() }
    }

    pub(crate) fn of_nuget(error: cil2jvm_nuget::Error) -> Error {
        match error {
            cil2jvm_nuget::Error::Cancelled => Error::Cancelled,
            error => Error::Failed(error.to_string()),
        }
    }
}

/// Adds the action and the path that an [`io::Error`] lacks.
pub(crate) trait IoContext<T> {
    fn cannot(self, action: &'static str, path: &Path) -> Result<T>;
}

impl<T, E: Into<io::Error>> IoContext<T> for std::result::Result<T, E> {
    fn cannot(self, action: &'static str, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::Io { action, path: path.to_owned(), cause: cause.into() })
    }
}
