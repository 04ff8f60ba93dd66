//! A NuGet client for one target framework, .NET 10: from coordinates and `.nupkg` files to assemblies on disk.
//!
//! It knows nothing of the compiler. `docs/nuget.md` gives the rules that it follows.

mod config;
mod error;
mod feed;
mod files;
mod framework;
mod graph;
mod http;
mod lock;
mod nuspec;
mod package;
mod range;
mod requirement;
mod restore;
mod version;

pub use config::global_packages_folder;
pub use error::{Error, Result};
pub use files::read_text;
pub use framework::{RUNTIMES, nearest_name};
pub use http::Network;
pub use restore::{Restore, Restored};
