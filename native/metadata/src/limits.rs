//! How large the parts of an input may be. Each limit is far above real use, and `docs/limits.md` states it.

use crate::error::{Result, beyond_limit};

/// The bytes of one name. Rows can share a name, so without this a small file could hold gigabytes of them.
pub const NAME_LENGTH: usize = 16 << 10;
/// Bounds the recursion of everything that walks a signature.
pub const SIGNATURE_NESTING: u32 = 100;
/// The bytes of one signature, which rows can share too.
pub const SIGNATURE_LENGTH: usize = 256 << 10;
/// How many types may enclose one.
pub const TYPE_NESTING: usize = 100;
pub const GENERIC_PARAMETERS: usize = 1000;
/// In one method.
pub const EXCEPTION_CLAUSES: usize = 2000;
/// The bytes that all rows stand for, counting shared ones each time, as a multiple of the file's size.
pub const SHARING: usize = 64;
/// Deflated data can expand a thousandfold.
pub const EMBEDDED_PDB_SIZE: usize = 256 << 20;

/// Stops at the first size that takes the sum past [`SHARING`].
pub(crate) fn check_unfolded(mut sizes: impl Iterator<Item = usize>, file_size: usize) -> Result<()> {
    let left = sizes.try_fold(file_size.saturating_mul(SHARING), usize::checked_sub);
    left.map(drop)
        .ok_or_else(|| beyond_limit("shared parts that unfold to more than", SHARING, "times the file's size"))
}
