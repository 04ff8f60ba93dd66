//! What the fuzz targets share. `scripts/fuzz` runs them; built without `cargo fuzz`, each replays the files it is given.

#[path = "../../native/metadata/tests/reader/walk.rs"]
pub mod walk;

use std::ops::Range;

/// Makes a program of a function that must return for any bytes.
#[macro_export]
macro_rules! target {
    ($function:ident) => {
        #[cfg(fuzzing)]
        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| $function(bytes));

        #[cfg(fuzzing)]
        libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, limit: usize, seed: u32| {
            match $crate::window(size, seed) {
                Some(window) => {
                    libfuzzer_sys::fuzzer_mutate(&mut bytes[window.clone()], window.len(), window.len());
                    size.min(limit)
                }
                None => libfuzzer_sys::fuzzer_mutate(bytes, size, limit),
            }
        });

        #[cfg(not(fuzzing))]
        fn main() {
            for path in std::env::args_os().skip(1) {
                $function(&std::fs::read(path).expect("each argument is a file"));
            }
        }
    };
}

/// The few bytes that a mutation is confined to, seven times in eight. These formats are full of offsets, so a
/// mutation that moves the rest of the file seldom gets past the headers.
pub fn window(size: usize, seed: u32) -> Option<Range<usize>> {
    let seed = seed as usize;
    let length = 1 << (seed / 8 % 4);
    let start = (seed / 32).checked_rem(size.checked_sub(length)?)?;
    (!seed.is_multiple_of(8)).then_some(start..start + length)
}
