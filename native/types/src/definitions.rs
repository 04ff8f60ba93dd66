//! What metadata says about a type, method or field, before any instantiation.

use std::ops::Range;

use cil2jvm_metadata::flags::{field, method, type_def};
use cil2jvm_metadata::{
    self as metadata, Argument, ArgumentKind, AttributeArguments, Primitive, Table, Token, TypeSig,
};

use crate::overlay::ATTRIBUTE_NAMESPACE;
use crate::world::{AssemblyId, PRIMITIVES, World};

macro_rules! definition {
    ($name:ident, $table:ident) => {
        /// A row of an assembly. Its order is the same in every run.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name {
            pub assembly: AssemblyId,
            pub row: u32,
        }

        impl $name {
            pub fn token(self) -> Token {
                Token::new(Table::$table, self.row)
            }
        }
    };
}

definition!(TypeDef, TypeDef);
definition!(MethodDef, MethodDef);
definition!(FieldDef, Field);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Class,
    Delegate,
    Interface,
    Struct,
    Enum(Primitive),
    Primitive(Primitive),
}

pub struct TypeInfo<'a> {
    pub namespace: &'a str,
    pub name: &'a str,
    pub flags: u32,
    pub category: Category,
    /// The variance and constraint flags of each generic parameter.
    pub parameters: Vec<u16>,
    pub enclosing: Option<TypeDef>,
    /// The internal name of the Java class or interface that this type stands for.
    pub java_name: Option<String>,
    pub(crate) extends: Token,
    fields: Range<u32>,
    methods: Range<u32>,
}

impl TypeInfo<'_> {
    pub fn is_value_type(&self) -> bool {
        matches!(self.category, Category::Struct | Category::Enum(_) | Category::Primitive(_))
    }

    pub fn is_interface(&self) -> bool {
        self.category == Category::Interface
    }

    pub fn is_sealed(&self) -> bool {
        self.flags & type_def::SEALED != 0
    }

    pub fn is_abstract(&self) -> bool {
        self.flags & type_def::ABSTRACT != 0
    }

    pub fn is_generic(&self) -> bool {
        !self.parameters.is_empty()
    }
}

impl<'a> World<'a> {
    pub fn info(&self, definition: TypeDef) -> &TypeInfo<'a> {
        let Some(cell) = self.assembly(definition.assembly).types.get(definition.row as usize) else {
            self.damaged(definition.assembly, "a token names a type that does not exist")
        };
        cell.get_or_init(|| self.load(definition))
    }

    fn load(&self, definition: TypeDef) -> TypeInfo<'a> {
        let (id, module) = (definition.assembly, self.module(definition.assembly));
        let row = self.read(id, module.type_def(definition.row));
        // A replacement goes by the name of what it replaces.
        let original = self.original(definition);
        let named = self.read(original.assembly, self.module(original.assembly).type_def(original.row));
        let enclosing = self.read(original.assembly, self.module(original.assembly).enclosing_type(original.row));
        TypeInfo {
            namespace: named.namespace,
            name: named.name,
            flags: row.flags & !type_def::VISIBILITY_MASK | named.flags & type_def::VISIBILITY_MASK,
            category: self.categorize(definition, &row),
            parameters: self.read(id, module.generic_params(definition.token())).iter().map(|p| p.flags).collect(),
            enclosing: enclosing.map(|row| self.replacement(TypeDef { assembly: original.assembly, row })),
            java_name: (self.attribute_text(id, definition.token(), ATTRIBUTE_NAMESPACE, "JavaClassAttribute"))
                .map(|name| name.replace('.', "/")),
            extends: row.extends,
            fields: row.fields,
            methods: row.methods,
        }
    }

    fn categorize(&self, definition: TypeDef, row: &metadata::TypeDef) -> Category {
        let (id, module) = (definition.assembly, self.module(definition.assembly));
        if row.flags & type_def::INTERFACE != 0 {
            return Category::Interface;
        }
        if id == self.core_library && row.namespace == "System" {
            if let Some(&(primitive, _)) = PRIMITIVES.iter().find(|(_, name)| *name == row.name) {
                return Category::Primitive(primitive);
            }
            if row.name == "Enum" {
                return Category::Class;
            }
        }
        if row.extends.is_nil() || row.extends.table() == Table::TypeSpec {
            return Category::Class;
        }
        match self.read(id, module.type_name(row.extends)) {
            ("System", "ValueType") => Category::Struct,
            ("System", "MulticastDelegate") => Category::Delegate,
            ("System", "Enum") => {
                let mut fields = row.fields.clone().map(|row| self.read(id, module.field(row)));
                let value = fields.find(|candidate| candidate.flags & field::STATIC == 0);
                match value.map(|value| self.read(id, TypeSig::parse_field(value.signature))) {
                    Some(TypeSig::Primitive(primitive)) if !matches!(primitive, Primitive::F32 | Primitive::F64) => {
                        Category::Enum(primitive)
                    }
                    _ => self.damaged(id, format_args!("the enum {} has no underlying integer type", row.name)),
                }
            }
            _ => Category::Class,
        }
    }

    pub fn methods(&self, owner: TypeDef) -> impl Iterator<Item = MethodDef> + use<> {
        self.info(owner).methods.clone().map(move |row| MethodDef { assembly: owner.assembly, row })
    }

    pub fn fields(&self, owner: TypeDef) -> impl Iterator<Item = FieldDef> + use<> {
        self.info(owner).fields.clone().map(move |row| FieldDef { assembly: owner.assembly, row })
    }

    pub fn instance_fields(&self, owner: TypeDef) -> impl Iterator<Item = FieldDef> {
        self.fields(owner).filter(|&candidate| self.field_row(candidate).flags & field::STATIC == 0)
    }

    /// The names and values of an enum's members, in the order of their declaration.
    pub fn enum_constants(&self, definition: TypeDef) -> Vec<(&'a str, i64)> {
        let value = |field: FieldDef| {
            self.read(field.assembly, self.module(field.assembly).constant(field.token()))?.as_integer()
        };
        self.fields(definition).filter_map(|field| Some((self.field_row(field).name, value(field)?))).collect()
    }

    pub fn method_row(&self, method: MethodDef) -> metadata::MethodDef<'a> {
        self.read(method.assembly, self.module(method.assembly).method_def(method.row))
    }

    pub fn field_row(&self, field: FieldDef) -> metadata::Field<'a> {
        self.read(field.assembly, self.module(field.assembly).field(field.row))
    }

    pub fn method_owner(&self, method: MethodDef) -> TypeDef {
        let assembly = method.assembly;
        let find = || TypeDef { assembly, row: self.read(assembly, self.module(assembly).method_owner(method.row)) };
        *self.owners.get(method, find)
    }

    pub fn field_owner(&self, field: FieldDef) -> TypeDef {
        let assembly = field.assembly;
        TypeDef { assembly, row: self.read(assembly, self.module(assembly).field_owner(field.row)) }
    }

    pub fn methods_named(&self, owner: TypeDef, name: &str) -> &[MethodDef] {
        let index = self.method_names.get(owner, || {
            let mut index = rustc_hash::FxHashMap::<_, Vec<_>>::default();
            for method in self.methods(owner) {
                index.entry(self.method_row(method).name).or_default().push(method);
            }
            index
        });
        index.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn field_named(&self, owner: TypeDef, name: &str) -> Option<FieldDef> {
        self.fields(owner).find(|&field| self.field_row(field).name == name)
    }

    pub fn has_flag(&self, method: MethodDef, flag: u16) -> bool {
        self.method_row(method).flags & flag != 0
    }

    pub fn is_static(&self, method: MethodDef) -> bool {
        self.has_flag(method, method::STATIC)
    }

    /// The number of the method's own generic parameters.
    pub fn method_arity(&self, method: MethodDef) -> usize {
        const GENERIC_CONVENTION: u8 = 0x10;
        let signature = self.method_row(method).signature;
        if signature.first().is_some_and(|convention| convention & GENERIC_CONVENTION != 0) {
            self.read(method.assembly, metadata::MethodSig::parse(signature)).generic_count as usize
        } else {
            0
        }
    }

    pub fn has_attribute(&self, assembly: AssemblyId, owner: Token, namespace: &str, name: &str) -> bool {
        self.read(assembly, self.module(assembly).find_attribute(owner, namespace, name)).is_some()
    }

    /// The first argument of an attribute whose constructor takes one value of the given kind.
    pub fn attribute_argument(
        &self,
        assembly: AssemblyId,
        owner: Token,
        (namespace, name): (&str, &str),
        kind: ArgumentKind,
    ) -> Option<Argument> {
        let attribute = self.read(assembly, self.module(assembly).find_attribute(owner, namespace, name))?;
        self.read(assembly, AttributeArguments::parse(attribute.blob, &[kind], |_| None)).fixed.pop()
    }

    /// The string or type name, which are stored alike, that is an attribute's only argument.
    pub fn attribute_text(&self, assembly: AssemblyId, owner: Token, namespace: &str, name: &str) -> Option<String> {
        let argument = self.attribute_argument(assembly, owner, (namespace, name), ArgumentKind::String)?;
        argument.as_str().map(str::to_owned)
    }
}
