//! The platform pack: .NET's own IL and the overlay, in one file that is meant to be memory-mapped.

mod format;
mod open;
mod strip;

pub use format::{Assembly, Error, FORMAT_VERSION, Pack};
pub use open::open;
pub use strip::strip;
