//! Tells the native programs that .NET's SDK writes from other files that are not assemblies.

use crate::error::Error;

/// Every app host has these bytes, after the offset of its bundle's manifest, which is zero if it has no bundle.
const BUNDLE_SIGNATURE: [u8; 32] = [
    0x8b, 0x12, 0x02, 0xb9, 0x6a, 0x61, 0x20, 0x38, 0x72, 0x7b, 0x93, 0x02, 0x14, 0xd7, 0xa0, 0x32, 0x13, 0xf5, 0xb9,
    0xe6, 0xef, 0xae, 0x33, 0x18, 0xee, 0x3b, 0x2d, 0xce, 0x24, 0xb3, 0x6a, 0xae,
];

/// ELF, 64-bit Mach-O, and a Mach-O for several processors.
const NATIVE_FORMATS: [&[u8]; 3] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe\0\0\0\x02"];

/// What more can be said about a file that `error` has refused.
pub(crate) fn refine(error: Error, bytes: &[u8]) -> Error {
    let is_foreign = error == Error::NotPe && NATIVE_FORMATS.iter().any(|magic| bytes.starts_with(magic));
    if !is_foreign && error != Error::NativeImage {
        return error;
    }
    match memchr::memmem::find(bytes, &BUNDLE_SIGNATURE) {
        Some(position) if bytes[..position].ends_with(&[0; 8]) => Error::AppHost,
        Some(_) => Error::Bundle,
        None => Error::NativeImage,
    }
}
