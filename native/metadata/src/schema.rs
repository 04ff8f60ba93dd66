//! The columns of every table (II.22) and the coded indices that link them (II.24.2.6).

use crate::error::{Result, damaged};
use crate::token::{Table, Table::*, Token};

pub(crate) const MAX_COLUMNS: usize = 9;

#[derive(Clone, Copy)]
pub(crate) enum Column {
    U16,
    U32,
    Text,
    Guid,
    Blob,
    /// A row of one of these tables, chosen by a tag in the low bits. A simple index has one table and no tag.
    Index(&'static [Table]),
}

/// Stands for a tag that has no meaning: no index can point into the edit-and-continue log.
const UNUSED: Table = EncLog;

pub(crate) const TYPE_DEF_OR_REF: &[Table] = &[TypeDef, TypeRef, TypeSpec];
const HAS_CONSTANT: &[Table] = &[Field, Param, Property];
#[rustfmt::skip]
const HAS_CUSTOM_DEBUG_INFORMATION: &[Table] = &[
    MethodDef, Field, TypeRef, TypeDef, Param, InterfaceImpl, MemberRef, Module, DeclSecurity, Property, Event,
    StandAloneSig, ModuleRef, TypeSpec, Assembly, AssemblyRef, File, ExportedType, ManifestResource, GenericParam,
    GenericParamConstraint, MethodSpec, Document, LocalScope, LocalVariable, LocalConstant, ImportScope,
];
const HAS_CUSTOM_ATTRIBUTE: &[Table] = HAS_CUSTOM_DEBUG_INFORMATION.split_at(22).0;
const HAS_FIELD_MARSHAL: &[Table] = &[Field, Param];
const HAS_DECL_SECURITY: &[Table] = &[TypeDef, MethodDef, Assembly];
const MEMBER_REF_PARENT: &[Table] = &[TypeDef, TypeRef, ModuleRef, MethodDef, TypeSpec];
const HAS_SEMANTICS: &[Table] = &[Event, Property];
const METHOD_DEF_OR_REF: &[Table] = &[MethodDef, MemberRef];
const MEMBER_FORWARDED: &[Table] = &[Field, MethodDef];
const IMPLEMENTATION: &[Table] = &[File, AssemblyRef, ExportedType];
const CUSTOM_ATTRIBUTE_TYPE: &[Table] = &[UNUSED, UNUSED, MethodDef, MemberRef, UNUSED];
const RESOLUTION_SCOPE: &[Table] = &[Module, ModuleRef, AssemblyRef, TypeRef];
const TYPE_OR_METHOD_DEF: &[Table] = &[TypeDef, MethodDef];

pub(crate) fn columns(table: Table) -> &'static [Column] {
    use Column::*;
    match table {
        Module => &[U16, Text, Guid, Guid, Guid],
        TypeRef => &[Index(RESOLUTION_SCOPE), Text, Text],
        TypeDef => &[U32, Text, Text, Index(TYPE_DEF_OR_REF), Index(&[Field]), Index(&[MethodDef])],
        FieldPtr => &[Index(&[Field])],
        Field => &[U16, Text, Blob],
        MethodPtr => &[Index(&[MethodDef])],
        MethodDef => &[U32, U16, U16, Text, Blob, Index(&[Param])],
        ParamPtr => &[Index(&[Param])],
        Param => &[U16, U16, Text],
        InterfaceImpl => &[Index(&[TypeDef]), Index(TYPE_DEF_OR_REF)],
        MemberRef => &[Index(MEMBER_REF_PARENT), Text, Blob],
        Constant => &[U16, Index(HAS_CONSTANT), Blob],
        CustomAttribute => &[Index(HAS_CUSTOM_ATTRIBUTE), Index(CUSTOM_ATTRIBUTE_TYPE), Blob],
        FieldMarshal => &[Index(HAS_FIELD_MARSHAL), Blob],
        DeclSecurity => &[U16, Index(HAS_DECL_SECURITY), Blob],
        ClassLayout => &[U16, U32, Index(&[TypeDef])],
        FieldLayout | FieldRva => &[U32, Index(&[Field])],
        StandAloneSig | TypeSpec => &[Blob],
        EventMap => &[Index(&[TypeDef]), Index(&[Event])],
        EventPtr => &[Index(&[Event])],
        Event => &[U16, Text, Index(TYPE_DEF_OR_REF)],
        PropertyMap => &[Index(&[TypeDef]), Index(&[Property])],
        PropertyPtr => &[Index(&[Property])],
        Property => &[U16, Text, Blob],
        MethodSemantics => &[U16, Index(&[MethodDef]), Index(HAS_SEMANTICS)],
        MethodImpl => &[Index(&[TypeDef]), Index(METHOD_DEF_OR_REF), Index(METHOD_DEF_OR_REF)],
        ModuleRef => &[Text],
        ImplMap => &[U16, Index(MEMBER_FORWARDED), Text, Index(&[ModuleRef])],
        EncLog => &[U32, U32],
        EncMap | AssemblyProcessor => &[U32],
        Assembly => &[U32, U16, U16, U16, U16, U32, Blob, Text, Text],
        AssemblyOs => &[U32, U32, U32],
        AssemblyRef => &[U16, U16, U16, U16, U32, Blob, Text, Text, Blob],
        AssemblyRefProcessor => &[U32, Index(&[AssemblyRef])],
        AssemblyRefOs => &[U32, U32, U32, Index(&[AssemblyRef])],
        File => &[U32, Text, Blob],
        ExportedType => &[U32, U32, Text, Text, Index(IMPLEMENTATION)],
        ManifestResource => &[U32, U32, Text, Index(IMPLEMENTATION)],
        NestedClass => &[Index(&[TypeDef]), Index(&[TypeDef])],
        GenericParam => &[U16, U16, Index(TYPE_OR_METHOD_DEF), Text],
        MethodSpec => &[Index(METHOD_DEF_OR_REF), Blob],
        GenericParamConstraint => &[Index(&[GenericParam]), Index(TYPE_DEF_OR_REF)],
        Document => &[Blob, Guid, Blob, Guid],
        MethodDebugInformation => &[Index(&[Document]), Blob],
        LocalScope => {
            &[Index(&[MethodDef]), Index(&[ImportScope]), Index(&[LocalVariable]), Index(&[LocalConstant]), U32, U32]
        }
        LocalVariable => &[U16, U16, Text],
        LocalConstant => &[Text, Blob],
        ImportScope => &[Index(&[ImportScope]), Blob],
        StateMachineMethod => &[Index(&[MethodDef]), Index(&[MethodDef])],
        CustomDebugInformation => &[Index(HAS_CUSTOM_DEBUG_INFORMATION), Guid, Blob],
        UserString => &[],
    }
}

pub(crate) fn tag_bits(targets: &[Table]) -> u32 {
    targets.len().next_power_of_two().trailing_zeros()
}

pub(crate) fn decode_index(targets: &[Table], value: u32) -> Result<Token> {
    let bits = tag_bits(targets);
    match targets.get((value & ((1 << bits) - 1)) as usize) {
        Some(&table) if table != UNUSED => Ok(Token::new(table, value >> bits)),
        _ => Err(damaged("a coded index names no table")),
    }
}

/// `None` when an index of this kind cannot point at `token`.
pub(crate) fn encode_index(targets: &[Table], token: Token) -> Option<u32> {
    let tag = targets.iter().position(|&table| table == token.table())?;
    (token.row() <= Token::MAX_ROW).then(|| token.row() << tag_bits(targets) | tag as u32)
}
