//! What the differential tests, the end-to-end tests and the benchmarks share. It knows the product only as a
//! user does, and links none of its crates.

pub mod build_tools;
pub mod case;
pub mod dotnet;
pub mod feed;
pub mod process;
pub mod tools;
