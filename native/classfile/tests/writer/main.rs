//! Tests of the public interface. Most run what they write on a JVM, whose verifier is the judge.

mod classes;
mod errors;
mod execution;
mod java;
mod operations;
mod random;
mod simplification;
