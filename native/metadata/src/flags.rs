//! The bits of the rows' `flags` fields.

/// II.23.1.15.
pub mod type_def {
    pub const VISIBILITY_MASK: u32 = 0x7;
    pub const NOT_PUBLIC: u32 = 0x0;
    pub const PUBLIC: u32 = 0x1;
    pub const NESTED_PUBLIC: u32 = 0x2;
    pub const NESTED_PRIVATE: u32 = 0x3;
    pub const NESTED_FAMILY: u32 = 0x4;
    pub const NESTED_ASSEMBLY: u32 = 0x5;
    pub const NESTED_FAMILY_AND_ASSEMBLY: u32 = 0x6;
    pub const NESTED_FAMILY_OR_ASSEMBLY: u32 = 0x7;
    pub const LAYOUT_MASK: u32 = 0x18;
    pub const SEQUENTIAL_LAYOUT: u32 = 0x8;
    pub const EXPLICIT_LAYOUT: u32 = 0x10;
    pub const INTERFACE: u32 = 0x20;
    pub const ABSTRACT: u32 = 0x80;
    pub const SEALED: u32 = 0x100;
    pub const SPECIAL_NAME: u32 = 0x400;
    pub const IMPORT: u32 = 0x1000;
    pub const SERIALIZABLE: u32 = 0x2000;
    pub const BEFORE_FIELD_INIT: u32 = 0x100000;
    pub const FORWARDER: u32 = 0x200000;
}

/// The accessibility bits that fields and methods share.
pub mod access {
    pub const MASK: u16 = 0x7;
    pub const COMPILER_CONTROLLED: u16 = 0x0;
    pub const PRIVATE: u16 = 0x1;
    pub const FAMILY_AND_ASSEMBLY: u16 = 0x2;
    pub const ASSEMBLY: u16 = 0x3;
    pub const FAMILY: u16 = 0x4;
    pub const FAMILY_OR_ASSEMBLY: u16 = 0x5;
    pub const PUBLIC: u16 = 0x6;
}

/// II.23.1.5.
pub mod field {
    pub const STATIC: u16 = 0x10;
    pub const INIT_ONLY: u16 = 0x20;
    pub const LITERAL: u16 = 0x40;
    pub const NOT_SERIALIZED: u16 = 0x80;
    pub const HAS_RVA: u16 = 0x100;
    pub const SPECIAL_NAME: u16 = 0x200;
    pub const RUNTIME_SPECIAL_NAME: u16 = 0x400;
    pub const HAS_DEFAULT: u16 = 0x8000;
}

/// II.23.1.10.
pub mod method {
    pub const STATIC: u16 = 0x10;
    pub const FINAL: u16 = 0x20;
    pub const VIRTUAL: u16 = 0x40;
    pub const HIDE_BY_SIG: u16 = 0x80;
    pub const NEW_SLOT: u16 = 0x100;
    pub const STRICT: u16 = 0x200;
    pub const ABSTRACT: u16 = 0x400;
    pub const SPECIAL_NAME: u16 = 0x800;
    pub const RUNTIME_SPECIAL_NAME: u16 = 0x1000;
    pub const PINVOKE: u16 = 0x2000;
}

/// II.23.1.11.
pub mod method_impl {
    pub const CODE_TYPE_MASK: u16 = 0x3;
    pub const IL: u16 = 0x0;
    pub const NATIVE: u16 = 0x1;
    pub const RUNTIME: u16 = 0x3;
    pub const NO_INLINING: u16 = 0x8;
    pub const SYNCHRONIZED: u16 = 0x20;
    pub const NO_OPTIMIZATION: u16 = 0x40;
    pub const AGGRESSIVE_INLINING: u16 = 0x100;
    pub const INTERNAL_CALL: u16 = 0x1000;
}

/// II.23.1.13.
pub mod param {
    pub const IN: u16 = 0x1;
    pub const OUT: u16 = 0x2;
    pub const OPTIONAL: u16 = 0x10;
    pub const HAS_DEFAULT: u16 = 0x1000;
}

/// II.23.1.7.
pub mod generic_param {
    pub const COVARIANT: u16 = 0x1;
    pub const CONTRAVARIANT: u16 = 0x2;
    pub const REFERENCE_TYPE: u16 = 0x4;
    pub const VALUE_TYPE: u16 = 0x8;
    pub const DEFAULT_CONSTRUCTOR: u16 = 0x10;
    pub const ALLOW_BY_REF_LIKE: u16 = 0x20;
}
