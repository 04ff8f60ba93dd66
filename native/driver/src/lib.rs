//! Everything between a front end and the compiler: finding and reading assemblies, the cache, and the output.
//!
//! A front end fills in an [`Import`] and [`Settings`], calls [`Converter::convert`] and shows the [`Report`].
//! Nothing here prints, and nothing stays open, mapped or running once the [`Converter`] is dropped.

mod assembly;
mod batch;
mod cache;
mod class_directory;
mod class_file;
mod converter;
mod debug_file;
mod delivery;
mod deps_file;
mod discover;
mod error;
mod export;
mod gather;
mod headers;
mod icu;
mod key;
pub mod option_names;
mod options;
mod platform;
mod project;
mod replacements;
mod report;
mod resolve;
mod runtime_config;
mod satellite;
mod sources;
mod versions;

pub use batch::Batch;
pub use cache::{Cache, Contents, Lease, Pruned, Stored, Verified};
pub use cil2jvm_compiler::{Listing, Observer, Obstacle, Survey};
pub use converter::Converter;
pub use error::{Error, Result};
pub use gather::Gathered;
pub use key::Key;
pub use options::{Host, Import, Settings};
pub use report::{Diagnostic, Report, Summary};
