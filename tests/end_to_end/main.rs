//! The product as a user meets it: the command, its cache and the plugins, in folders outside the checkout.

mod bad_input;
mod bindings;
mod cache;
mod commands;
mod cultures;
mod debugging;
mod diagnostics;
mod eviction;
mod example;
mod export;
mod faults;
mod gradle;
mod inputs;
mod invalid_code;
mod java_api;
mod key;
mod limits;
mod maven;
mod mutants;
mod native_calls;
mod odd_files;
mod sandbox;
mod trimming;
mod trust_store;
