//! What the fuzz targets share. `scripts/fuzz` runs them; without `cargo fuzz`, each replays the files it is given.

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
            let windows = $crate::windows(size, seed);
            if windows.is_empty() {
                return libfuzzer_sys::fuzzer_mutate(bytes, size, limit);
            }
            for window in windows {
                libfuzzer_sys::fuzzer_mutate(&mut bytes[window.clone()], window.len(), window.len());
            }
            size.min(limit)
        });

        #[cfg(not(fuzzing))]
        fn main() {
            for path in std::env::args_os().skip(1) {
                $function(&std::fs::read(path).expect("each argument is a file"));
            }
        }
    };
}

/// The few short runs of bytes that a mutation is confined to; one time in eight, none. These formats are full of
/// offsets, so a mutation that moves the rest of the file seldom gets past the headers.
pub fn windows(size: usize, seed: u32) -> Vec<Range<usize>> {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let window = |_| {
        let length = [1, 1, 2, 4, 8][random.usize(..5)];
        let start = random.usize(..=size.checked_sub(length)?);
        Some(start..start + length)
    };
    (0..seed % 8).filter_map(window).collect()
}
