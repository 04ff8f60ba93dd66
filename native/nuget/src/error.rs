//! Why packages could not be restored.

use std::fmt::Display;
use std::path::Path;

pub type Result<T> = std::result::Result<T, Error>;

/// A failure whose text is complete, and holds no credentials.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Failed(String),
    /// The feeds answered, and have no version that fits.
    #[error("{0}")]
    Unavailable(String),
    #[error("the restore was cancelled")]
    Cancelled,
}

impl Error {
    pub(crate) fn at(place: impl Display, cause: impl Display) -> Error {
        Error::Failed(format!("{place}: {cause}"))
    }

    pub(crate) fn file(path: &Path, cause: impl Display) -> Error {
        Error::at(path.display(), cause)
    }
}
