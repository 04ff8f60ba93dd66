//! Writes the records that the overlay's `RecordReader`, `Definition` and `Types` read.
//!
//! A record is a string. A number under 0x7FFF is one character, and a larger one is three. The character is one more
//! than the number, since zero is the commonest and would take two bytes in a class file. A text, or a section that
//! is read only when needed, is its length and then its characters.

mod catalog;
mod members;

use cil2jvm_ir::{Class, Scalar, Symbol};
use cil2jvm_metadata::Table;
use cil2jvm_metadata::flags::access;
use cil2jvm_types::{AssemblyId, Category, FieldDef, Form, Generics, Kind, MethodDef, Primitive, Type, TypeDef};
use rustc_hash::FxHashMap;

use super::Contents;
use crate::api::Role;
use crate::model::runtime::Helper;
use crate::model::symbols::Body;
use crate::program::Program;
use crate::reach::{Abilities, OrderedMap, OrderedSet, Reached, Reflection};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Record {
    Closed(Type),
    Open {
        context: Type,
        ty: Type,
    },
    /// Also stands for the type itself, if it is not generic.
    Definition(TypeDef),
    Assembly(AssemblyId),
    /// One for each lookup, because each caches an array of its own kind.
    Data(FieldDef, Symbol),
    Resource(AssemblyId, u32),
    Catalog,
    Closures,
    Manifest(AssemblyId),
    TypeNames(AssemblyId),
    /// A definition's members and attributes.
    Metadata(TypeDef),
}

/// The first number of a type expression; `TypeKind` in the overlay.
enum Tag {
    Named,
    Definition,
    Vector,
    Array,
    Pointer,
    ByRef,
    FunctionPointer,
    Parameter,
    Method,
    DefinitionRecord,
}

#[derive(Default)]
struct Text(Vec<u16>);

impl Text {
    fn number(&mut self, number: impl TryInto<u32>) -> &mut Self {
        match number.try_into().unwrap_or(u32::MAX) {
            small @ ..0x7FFF => self.0.push(small as u16 + 1),
            large => self.0.extend([0x8000, (large >> 16) as u16, large as u16]),
        }
        self
    }

    /// Zero for none.
    fn optional(&mut self, number: Option<u32>) -> &mut Self {
        self.number(number.map_or(0, |number| number + 1))
    }

    fn section(&mut self, section: Text) -> &mut Self {
        self.number(section.0.len()).0.extend(section.0);
        self
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.section(Text(text.encode_utf16().collect()))
    }
}

pub(super) struct Writer<'w, 'a> {
    program: &'w Program<'a>,
    classes: &'w OrderedMap<Class, Contents>,
    shapes: FxHashMap<TypeDef, Vec<(Type, Abilities)>>,
    has_resources: bool,
    reflection: &'w Reflection,
    /// Each nested type after the one that encloses it, in order.
    nested: FxHashMap<AssemblyId, Vec<(TypeDef, TypeDef)>>,
    records: OrderedSet<Record>,
    thunks: OrderedSet<Symbol>,
    methods: OrderedSet<MethodDef>,
}

impl<'w, 'a> Writer<'w, 'a> {
    pub fn new(
        program: &'w Program<'a>,
        reached: &'w Reached,
        live: &OrderedSet<Symbol>,
        classes: &'w OrderedMap<Class, Contents>,
    ) -> Self {
        let mut shapes = FxHashMap::<_, Vec<_>>::default();
        for (&shape, &abilities) in &reached.shapes {
            shapes.entry(program.definition(shape).expect("a shape is named")).or_default().push((shape, abilities));
        }
        let has_resources = live.contains(&program.symbol(Body::Method(program.helper(Helper::Resources))));
        let (records, reflection) = (OrderedSet::from_iter([Record::Catalog]), &reached.reflection);
        let (nested, thunks, methods) = Default::default();
        Writer { program, classes, shapes, has_resources, reflection, nested, records, thunks, methods }
    }

    pub fn number(&mut self, record: Record) -> u32 {
        self.records.insert_full(record).0 as u32
    }

    pub fn closed(&mut self, ty: Type) -> u32 {
        let definition = self.program.definition(ty).filter(|_| self.program.parts(ty).is_empty());
        self.number(definition.map_or(Record::Closed(ty), Record::Definition))
    }

    pub fn thunk(&mut self, target: Symbol) -> u32 {
        self.thunks.insert_full(target).0 as u32
    }

    /// Writes every record that has a number, and those that they refer to.
    pub fn finish(mut self) -> (Vec<Vec<u16>>, Vec<Symbol>) {
        let program = self.program;
        let mut written = Vec::new();
        while let Some(&record) = self.records.get_index(written.len()) {
            let mut text = Text::default();
            match record {
                Record::Closed(ty) => self.expression(&mut text, ty),
                Record::Open { context, ty } => {
                    text.optional(program.definition(context).map(|owner| self.number(Record::Definition(owner))));
                    self.expression(&mut text, ty);
                }
                Record::Definition(definition) => self.definition(&mut text, definition),
                Record::Assembly(assembly) => self.assembly(&mut text, assembly),
                Record::Catalog => self.catalog(&mut text),
                Record::Closures => self.closures(&mut text),
                Record::Manifest(assembly) => self.manifest(&mut text, assembly),
                Record::Metadata(definition) => self.metadata(&mut text, definition),
                Record::TypeNames(_) => {}
                Record::Data(field, _) => {
                    let size = program.layout(program.formal_field_type(field)).size as usize;
                    let bytes =
                        program.read(field.assembly, program.module(field.assembly).field_data(field.row, size));
                    text.0.extend(bytes.unwrap_or_default().iter().map(|&byte| byte_unit(byte)));
                }
                Record::Resource(assembly, row) => {
                    text.0.extend(self.resource(assembly, row).unwrap_or_default().iter().map(|&byte| byte_unit(byte)))
                }
            }
            written.push(text.0);
        }
        for (record, text) in self.records.iter().zip(&mut written) {
            if let Record::TypeNames(assembly) = *record {
                *text = self.type_names(assembly).0;
            }
        }
        (written, self.thunks.into_iter().collect())
    }

    fn expression(&mut self, text: &mut Text, ty: Type) {
        let program = self.program;
        let (tag, detail) = match *program.kind(ty) {
            Kind::Named(definition, _) => (Tag::Named, self.number(Record::Definition(definition))),
            Kind::Definition(definition) => (Tag::Definition, self.number(Record::Definition(definition))),
            Kind::Vector(_) => (Tag::Vector, 1),
            Kind::Array(_, rank) => (Tag::Array, rank),
            Kind::Pointer(_) => (Tag::Pointer, 0),
            Kind::ByRef(_) => (Tag::ByRef, 0),
            Kind::FunctionPointer(_) => (Tag::FunctionPointer, 0),
            Kind::MethodContext(method, _) => (Tag::Method, self.methods.insert_full(method).0 as u32),
            Kind::Shared(ref path) | Kind::Universal(ref path) => {
                text.number(Tag::Parameter as u32).number(path.0.len());
                return path.0.iter().for_each(|&step| _ = text.number(step));
            }
            Kind::Placeholder(_) | Kind::Missing(_) => return self.expression(text, program.core().object),
        };
        text.number(tag as u32).number(detail).number(program.parts(ty).len());
        program.parts(ty).iter().for_each(|&part| self.expression(text, part));
    }

    fn expressions(&mut self, types: impl IntoIterator<Item = Type>) -> Text {
        let mut text = Text::default();
        types.into_iter().for_each(|ty| self.expression(&mut text, ty));
        text
    }

    fn definition(&mut self, text: &mut Text, definition: TypeDef) {
        let program = self.program;
        let (info, formal, class) =
            (program.info(definition), program.formal(definition), program.definition_class(definition));
        let constructor = program.default_constructor(formal);
        let traits = [
            info.is_value_type(),
            matches!(info.category, Category::Enum(_)),
            info.category == Category::Delegate,
            program.is_by_ref_like(definition),
            definition == program.core().nullable,
            info.is_interface() && program.is_vector_interface(definition),
            program.has_attribute(definition.assembly, definition.token(), "System", "FlagsAttribute"),
            constructor.is_some(),
            constructor.is_some_and(|it| program.method_row(it.definition).flags & access::MASK != access::PUBLIC),
        ];
        text.number(Tag::DefinitionRecord as u32).text(info.name).text(info.namespace).number(info.flags);
        text.number(traits.iter().rev().fold(0, |bits, &holds| bits << 1 | u32::from(holds)));
        text.number(program.primitive(formal).map_or(0, element_type));
        text.number(self.number(Record::Assembly(program.original(definition).assembly)));
        text.optional(info.enclosing.map(|enclosing| self.number(Record::Definition(enclosing))));
        // Only a Java object's class is ever tested against this, and only an interface or a visible class can fit.
        let is_testable = self.classes.contains_key(&class) && info.is_interface();
        let class = if program.is_exported(definition) { program.public_class(definition) } else { class };
        text.text(if is_testable || program.is_exported(definition) { program.class_name(class) } else { "" });
        text.section(Text(info.parameters.clone()));
        let generics = Generics { class: program.parts(formal), method: &[] };
        text.section(self.generic_parameters(definition.assembly, definition.token(), generics));
        text.section(self.expressions(program.base_type(formal)));
        let interfaces =
            program.declared_interfaces(formal).into_iter().filter(|&it| program.missing_part(it).is_none());
        text.section(self.expressions(interfaces)).section(self.shapes(definition)).section(self.members(definition));
        let has_members = self.reflection.has_members(program, definition);
        text.optional(has_members.then(|| self.number(Record::Metadata(definition))));
    }

    fn shapes(&mut self, definition: TypeDef) -> Text {
        let program = self.program;
        let mut shapes = self.shapes.remove(&definition).unwrap_or_default();
        // These have one layout, which the overlay cannot work out. An enum inside a generic type is itself generic.
        let (info, formal) = (program.info(definition), program.formal(definition));
        let is_fixed = info.is_value_type() && (!info.is_generic() || program.primitive(formal).is_some());
        if is_fixed && shapes.iter().all(|&(shape, _)| shape != formal) {
            shapes.push((formal, Abilities::default()));
        }
        shapes.sort_by_key(|&(shape, _)| program.mentions_universal(shape));
        let mut text = Text::default();
        for (shape, abilities) in shapes {
            let layout = program.layout(shape);
            let pattern = if program.mentions_universal(shape) { &[] } else { program.parts(shape) };
            text.section(self.expressions(pattern.iter().copied()));
            text.number(layout.size).number(layout.alignment).optional(layout.storage.bits.map(element_code));
            text.number(layout.storage.references).number(matches!(layout.form, Form::Scalars | Form::Fields));
            for thunk in [abilities.allocate, abilities.construct] {
                text.optional(thunk.map(|thunk| self.thunk(thunk)));
            }
        }
        text
    }

    /// An enum's constants, or what is needed to lay out a generic struct at run time.
    fn members(&mut self, definition: TypeDef) -> Text {
        let (program, mut text) = (self.program, Text::default());
        let (info, module) = (program.info(definition), program.module(definition.assembly));
        if let Category::Enum(_) = info.category {
            let mut constants = program.enum_constants(definition);
            constants.sort_by_key(|&(_, value)| value as u64);
            text.number(constants.len());
            for (name, value) in constants {
                text.text(name).number((value >> 32) as u32).number(value as u32);
            }
        } else if info.category == Category::Struct && program.layout(program.formal(definition)).form == Form::Dynamic
        {
            text.number(module.class_layout(definition.row).map_or(0, |layout| layout.packing));
            text.number(program.inline_array_length(definition).unwrap_or(1));
            text.0.extend(
                self.expressions(program.instance_fields(definition).map(|field| program.formal_field_type(field))).0,
            );
        }
        text
    }

    fn resource(&self, assembly: AssemblyId, row: u32) -> Option<&'a [u8]> {
        let module = self.program.module(assembly);
        self.program.read(assembly, module.manifest_resource(row).and_then(|resource| module.resource_bytes(&resource)))
    }

    /// The neutral language and where its resources are, then each satellite after its culture.
    fn translations(&mut self, assembly: AssemblyId) -> Text {
        let (program, mut text) = (self.program, Text::default());
        let neutral = program.neutral_language(assembly).unwrap_or_default();
        text.text(&neutral.culture).number(neutral.location);
        for (culture, satellite) in program.satellites(assembly) {
            text.text(culture).number(self.number(Record::Assembly(satellite)));
        }
        text
    }

    fn assembly(&mut self, text: &mut Text, assembly: AssemblyId) {
        let (program, module) = (self.program, self.program.module(assembly));
        let manifest = program.read(assembly, module.assembly());
        let token = public_key_token(manifest.public_key);
        let culture = if manifest.culture.is_empty() { "neutral" } else { manifest.culture };
        text.text(&format!(
            "{}, Version={}, Culture={culture}, PublicKeyToken={token}",
            manifest.name, manifest.version
        ));
        // The framework's messages have been folded into its code.
        let has_resources =
            self.has_resources && (program.is_kept_whole(assembly) || program.role(assembly) == Role::Satellite);
        text.section(if has_resources { self.translations(assembly) } else { Text::default() });
        for row in module.rows(Table::ManifestResource).filter(|_| has_resources).collect::<Vec<_>>() {
            if self.resource(assembly, row).is_some() {
                text.text(program.read(assembly, module.manifest_resource(row)).name)
                    .number(self.number(Record::Resource(assembly, row)));
            }
        }
    }
}

fn byte_unit(byte: u8) -> u16 {
    byte.wrapping_add(1).into()
}

/// The last eight bytes of the key's SHA-1, reversed (II.6.3).
fn public_key_token(key: &[u8]) -> String {
    use sha1::Digest;
    if key.is_empty() {
        return "null".into();
    }
    sha1::Sha1::digest(key).iter().rev().take(8).map(|byte| format!("{byte:02x}")).collect()
}

/// II.23.1.16.
fn element_type(primitive: Primitive) -> u32 {
    match primitive {
        Primitive::ISize => 0x18,
        Primitive::USize => 0x19,
        other => other as u32 + 2,
    }
}

/// The overlay's `Element`.
pub(crate) fn element_code(element: Scalar) -> u32 {
    match element {
        Scalar::I8 | Scalar::U8 => 0,
        Scalar::I16 | Scalar::U16 => 1,
        Scalar::I32 => 2,
        Scalar::I64 | Scalar::Reference => 3,
        Scalar::F32 => 4,
        Scalar::F64 => 5,
    }
}
