//! The product as a user meets it: the command, its cache and the plugins, in folders outside the checkout.

mod bad_input;
mod bindings;
mod cache;
mod commands;
mod cultures;
mod debugging;
mod example;
mod export;
mod gradle;
mod inputs;
mod invalid_code;
mod maven;
mod sandbox;
