//! Rows read by number (II.22). A token in a row is nil or names a row that exists.

use std::fmt;
use std::ops::Range;

use crate::error::{Error, Result};
use crate::module::Module;
use crate::tables::Row;
use crate::token::{Table, Token};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version {
    pub major: u16,
    pub minor: u16,
    pub build: u16,
    pub revision: u16,
}

impl Version {
    fn read(row: Row, first_column: usize) -> Self {
        let [major, minor, build, revision] = std::array::from_fn(|part| row.u16(first_column + part));
        Self { major, minor, build, revision }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}.{}", self.major, self.minor, self.build, self.revision)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypeDef<'a> {
    pub flags: u32,
    pub name: &'a str,
    pub namespace: &'a str,
    /// Nil for interfaces and `System.Object`.
    pub extends: Token,
    pub fields: Range<u32>,
    pub methods: Range<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypeRef<'a> {
    /// An `AssemblyRef`, `Module` or `ModuleRef`, or the enclosing `TypeRef`.
    pub scope: Token,
    pub name: &'a str,
    pub namespace: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypeSpec<'a> {
    pub signature: &'a [u8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field<'a> {
    pub flags: u16,
    pub name: &'a str,
    pub signature: &'a [u8],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MethodDef<'a> {
    /// Zero when the method has no body.
    pub rva: u32,
    pub impl_flags: u16,
    pub flags: u16,
    pub name: &'a str,
    pub signature: &'a [u8],
    pub params: Range<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Param<'a> {
    pub flags: u16,
    /// 0 for the result, 1 for the first parameter.
    pub sequence: u16,
    pub name: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemberRef<'a> {
    /// A type, a `ModuleRef`, or the `MethodDef` of a vararg call.
    pub parent: Token,
    pub name: &'a str,
    pub signature: &'a [u8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MethodSpec<'a> {
    pub method: Token,
    pub instantiation: &'a [u8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StandAloneSig<'a> {
    pub signature: &'a [u8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assembly<'a> {
    pub version: Version,
    pub flags: u32,
    pub public_key: &'a [u8],
    pub name: &'a str,
    pub culture: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AssemblyRef<'a> {
    pub version: Version,
    pub flags: u32,
    pub public_key_or_token: &'a [u8],
    pub name: &'a str,
    pub culture: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExportedType<'a> {
    pub flags: u32,
    pub name: &'a str,
    pub namespace: &'a str,
    /// An `AssemblyRef` or `File`, or the enclosing `ExportedType`.
    pub implementation: Token,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModuleRef<'a> {
    pub name: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ManifestResource<'a> {
    pub offset: u32,
    pub flags: u32,
    pub name: &'a str,
    /// Nil when the resource is embedded.
    pub implementation: Token,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Property<'a> {
    pub flags: u16,
    pub name: &'a str,
    pub signature: &'a [u8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event<'a> {
    pub flags: u16,
    pub name: &'a str,
    pub event_type: Token,
}

impl<'a> Module<'a> {
    /// The module's file name, as its compiler recorded it.
    pub fn name(&self) -> Result<&'a str> {
        self.tables.row(Table::Module, 1)?.string(1)
    }

    /// The GUID that tells this build of the module from any other.
    pub fn version_id(&self) -> Result<&'a [u8]> {
        self.tables.row(Table::Module, 1)?.guid(2)
    }

    pub fn type_def(&self, row: u32) -> Result<TypeDef<'a>> {
        let row = self.tables.row(Table::TypeDef, row)?;
        Ok(TypeDef {
            flags: row.u32(0),
            name: row.string(1)?,
            namespace: row.string(2)?,
            extends: row.token(3)?,
            fields: row.list(4)?,
            methods: row.list(5)?,
        })
    }

    pub fn type_ref(&self, row: u32) -> Result<TypeRef<'a>> {
        let row = self.tables.row(Table::TypeRef, row)?;
        Ok(TypeRef { scope: row.token(0)?, name: row.string(1)?, namespace: row.string(2)? })
    }

    pub fn type_spec(&self, row: u32) -> Result<TypeSpec<'a>> {
        let row = self.tables.row(Table::TypeSpec, row)?;
        Ok(TypeSpec { signature: row.blob(0)? })
    }

    pub fn field(&self, row: u32) -> Result<Field<'a>> {
        let row = self.tables.row(Table::Field, row)?;
        Ok(Field { flags: row.u16(0), name: row.string(1)?, signature: row.blob(2)? })
    }

    pub fn method_def(&self, row: u32) -> Result<MethodDef<'a>> {
        let row = self.tables.row(Table::MethodDef, row)?;
        Ok(MethodDef {
            rva: row.u32(0),
            impl_flags: row.u16(1),
            flags: row.u16(2),
            name: row.string(3)?,
            signature: row.blob(4)?,
            params: row.list(5)?,
        })
    }

    pub fn param(&self, row: u32) -> Result<Param<'a>> {
        let row = self.tables.row(Table::Param, row)?;
        Ok(Param { flags: row.u16(0), sequence: row.u16(1), name: row.string(2)? })
    }

    pub fn member_ref(&self, row: u32) -> Result<MemberRef<'a>> {
        let row = self.tables.row(Table::MemberRef, row)?;
        Ok(MemberRef { parent: row.token(0)?, name: row.string(1)?, signature: row.blob(2)? })
    }

    pub fn method_spec(&self, row: u32) -> Result<MethodSpec<'a>> {
        let row = self.tables.row(Table::MethodSpec, row)?;
        Ok(MethodSpec { method: row.token(0)?, instantiation: row.blob(1)? })
    }

    pub fn stand_alone_sig(&self, row: u32) -> Result<StandAloneSig<'a>> {
        let row = self.tables.row(Table::StandAloneSig, row)?;
        Ok(StandAloneSig { signature: row.blob(0)? })
    }

    pub fn assembly(&self) -> Result<Assembly<'a>> {
        let Ok(row) = self.tables.row(Table::Assembly, 1) else {
            return Err(Error::Unsupported(
                "a module with no assembly manifest; build its sources as a library".into(),
            ));
        };
        Ok(Assembly {
            version: Version::read(row, 1),
            flags: row.u32(5),
            public_key: row.blob(6)?,
            name: row.string(7)?,
            culture: row.string(8)?,
        })
    }

    pub fn assembly_ref(&self, row: u32) -> Result<AssemblyRef<'a>> {
        let row = self.tables.row(Table::AssemblyRef, row)?;
        Ok(AssemblyRef {
            version: Version::read(row, 0),
            flags: row.u32(4),
            public_key_or_token: row.blob(5)?,
            name: row.string(6)?,
            culture: row.string(7)?,
        })
    }

    pub fn exported_type(&self, row: u32) -> Result<ExportedType<'a>> {
        let row = self.tables.row(Table::ExportedType, row)?;
        Ok(ExportedType {
            flags: row.u32(0),
            name: row.string(2)?,
            namespace: row.string(3)?,
            implementation: row.token(4)?,
        })
    }

    pub fn module_ref(&self, row: u32) -> Result<ModuleRef<'a>> {
        let row = self.tables.row(Table::ModuleRef, row)?;
        Ok(ModuleRef { name: row.string(0)? })
    }

    pub fn manifest_resource(&self, row: u32) -> Result<ManifestResource<'a>> {
        let row = self.tables.row(Table::ManifestResource, row)?;
        Ok(ManifestResource {
            offset: row.u32(0),
            flags: row.u32(1),
            name: row.string(2)?,
            implementation: row.token(3)?,
        })
    }

    pub fn property(&self, row: u32) -> Result<Property<'a>> {
        let row = self.tables.row(Table::Property, row)?;
        Ok(Property { flags: row.u16(0), name: row.string(1)?, signature: row.blob(2)? })
    }

    pub fn event(&self, row: u32) -> Result<Event<'a>> {
        let row = self.tables.row(Table::Event, row)?;
        Ok(Event { flags: row.u16(0), name: row.string(1)?, event_type: row.token(2)? })
    }
}
