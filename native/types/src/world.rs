//! The assemblies of one conversion, and finding types in them by name.

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;

use cil2jvm_metadata::{Module, Primitive, Table};
use rustc_hash::FxHashMap;

use crate::definitions::{FieldDef, MethodDef, TypeDef, TypeInfo};
use crate::intern::{Interner, Memo};
use crate::layout::Layout;
use crate::members::{Method, Signature};
use crate::overlay::Overlay;
use crate::tokens::Reference;
use crate::types::{Kind, Traits, Type};

const CORE_LIBRARY: &str = "System.Private.CoreLib";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AssemblyId(pub u32);

/// An assembly that has not been opened yet.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub name: &'a str,
    pub image: &'a [u8],
    pub is_overlay: bool,
}

pub(crate) struct Assembly<'a> {
    module: Module<'a>,
    index: OnceLock<NameIndex<'a>>,
    pub types: Vec<OnceLock<TypeInfo<'a>>>,
    pub type_references: Vec<OnceLock<Result<TypeDef, String>>>,
}

#[derive(Default)]
struct NameIndex<'a> {
    /// By enclosing row (0 at the top level), namespace and name.
    defined: FxHashMap<(u32, &'a str, &'a str), u32>,
    /// The name of the assembly that each forwarded type has moved to.
    forwarded: FxHashMap<(&'a str, &'a str), &'a str>,
}

/// The types that the type system itself is defined in terms of.
pub struct Core {
    pub object: Type,
    pub string: Type,
    pub value_type: Type,
    pub enumeration: Type,
    pub array: Type,
    pub multicast_delegate: Type,
    pub exception: Type,
    pub void: Type,
    pub typed_reference: Type,
    pub nullable: TypeDef,
    /// `IList<T>` and `IReadOnlyList<T>`, which a vector implements.
    pub vector_interfaces: [TypeDef; 2],
    primitives: [Type; PRIMITIVES.len()],
}

pub(crate) const PRIMITIVES: [(Primitive, &str); 14] = [
    (Primitive::Bool, "Boolean"),
    (Primitive::Char, "Char"),
    (Primitive::I8, "SByte"),
    (Primitive::U8, "Byte"),
    (Primitive::I16, "Int16"),
    (Primitive::U16, "UInt16"),
    (Primitive::I32, "Int32"),
    (Primitive::U32, "UInt32"),
    (Primitive::I64, "Int64"),
    (Primitive::U64, "UInt64"),
    (Primitive::F32, "Single"),
    (Primitive::F64, "Double"),
    (Primitive::ISize, "IntPtr"),
    (Primitive::USize, "UIntPtr"),
];

pub struct World<'a> {
    sources: Vec<Source<'a>>,
    by_name: FxHashMap<String, AssemblyId>,
    assemblies: Vec<OnceLock<Assembly<'a>>>,
    core: OnceLock<Core>,
    pub core_library: AssemblyId,
    /// The assemblies whose generics have only the universal shape. It is set before any shape is asked for.
    pub unspecialized: Vec<AssemblyId>,
    pub(crate) overlay: Overlay,
    pub(crate) types: Interner<Kind, Traits>,
    pub(crate) lists: Interner<Vec<Type>>,
    pub(crate) layouts: Memo<Type, Layout>,
    pub(crate) shapes: Memo<Type, Type>,
    pub(crate) nested_shapes: Memo<Method, ()>,
    pub(crate) nested_shape_counts: Memo<MethodDef, AtomicUsize>,
    pub(crate) bases: Memo<Type, Option<Type>>,
    pub(crate) interfaces: Memo<Type, Vec<Type>>,
    pub(crate) signatures: Memo<Method, Signature>,
    pub(crate) owners: Memo<MethodDef, TypeDef>,
    pub(crate) field_types: Memo<FieldDef, Type>,
    pub(crate) method_names: Memo<TypeDef, FxHashMap<&'a str, Vec<MethodDef>>>,
    /// These two are keyed by the first method of a name.
    pub(crate) overloads: Memo<(Type, MethodDef), FxHashMap<Signature, Vec<MethodDef>>>,
    pub(crate) fillers: Memo<MethodDef, FxHashMap<MethodDef, MethodDef>>,
    pub(crate) references: Memo<(AssemblyId, u32), Result<Reference, String>>,
    pub(crate) slots: Memo<MethodDef, MethodDef>,
    pub(crate) explicit_overrides: Memo<TypeDef, Vec<(Method, Method)>>,
    pub(crate) patched: Memo<TypeDef, FxHashMap<MethodDef, MethodDef>>,
}

impl<'a> World<'a> {
    /// May raise an [`Abort`](crate::Abort), as may every query.
    pub fn new(sources: Vec<Source<'a>>) -> Result<Self, String> {
        let by_name: FxHashMap<_, _> =
            (0..).zip(&sources).map(|(index, source)| (source.name.to_lowercase(), AssemblyId(index))).collect();
        let core_library =
            *by_name.get(&CORE_LIBRARY.to_lowercase()).ok_or(format!("the platform pack lacks {CORE_LIBRARY}"))?;
        let mut world = World {
            assemblies: sources.iter().map(|_| OnceLock::new()).collect(),
            sources,
            by_name,
            core: OnceLock::new(),
            core_library,
            unspecialized: Vec::new(),
            overlay: Overlay::default(),
            types: Interner::default(),
            lists: Interner::default(),
            layouts: Memo::default(),
            shapes: Memo::default(),
            nested_shapes: Memo::default(),
            nested_shape_counts: Memo::default(),
            bases: Memo::default(),
            interfaces: Memo::default(),
            signatures: Memo::default(),
            owners: Memo::default(),
            field_types: Memo::default(),
            method_names: Memo::default(),
            overloads: Memo::default(),
            fillers: Memo::default(),
            references: Memo::default(),
            slots: Memo::default(),
            explicit_overrides: Memo::default(),
            patched: Memo::default(),
        };
        world.overlay = world.read_overlay(world.assembly_ids().filter(|&assembly| world.is_overlay(assembly)));
        Ok(world)
    }

    pub fn core(&self) -> &Core {
        self.core.get_or_init(|| {
            let system = |name| self.simple(self.core_definition("System", name));
            Core {
                object: system("Object"),
                string: system("String"),
                value_type: system("ValueType"),
                enumeration: system("Enum"),
                array: system("Array"),
                multicast_delegate: system("MulticastDelegate"),
                exception: system("Exception"),
                void: system("Void"),
                typed_reference: system("TypedReference"),
                nullable: self.core_definition("System", "Nullable`1"),
                vector_interfaces: ["IList`1", "IReadOnlyList`1"]
                    .map(|name| self.core_definition("System.Collections.Generic", name)),
                primitives: PRIMITIVES.map(|(_, name)| system(name)),
            }
        })
    }

    pub fn core_definition(&self, namespace: &str, name: &str) -> TypeDef {
        self.find_type(self.core_library, namespace, name)
            .unwrap_or_else(|| self.damaged(self.core_library, format_args!("it lacks {namespace}.{name}")))
    }

    pub fn primitive_type(&self, primitive: Primitive) -> Type {
        self.core().primitives[primitive as usize]
    }

    pub fn assembly_ids(&self) -> impl Iterator<Item = AssemblyId> + use<> {
        (0..self.sources.len() as u32).map(AssemblyId)
    }

    pub fn assembly_name(&self, assembly: AssemblyId) -> &'a str {
        self.sources[assembly.0 as usize].name
    }

    pub fn is_overlay(&self, assembly: AssemblyId) -> bool {
        self.sources[assembly.0 as usize].is_overlay
    }

    pub fn find_assembly(&self, name: &str) -> Option<AssemblyId> {
        self.by_name.get(&name.to_lowercase()).copied()
    }

    pub fn module(&self, assembly: AssemblyId) -> &Module<'a> {
        &self.assembly(assembly).module
    }

    pub(crate) fn assembly(&self, id: AssemblyId) -> &Assembly<'a> {
        self.assemblies[id.0 as usize].get_or_init(|| {
            let module = self.read(id, Module::parse(self.sources[id.0 as usize].image));
            Assembly {
                types: (0..=module.row_count(Table::TypeDef)).map(|_| OnceLock::new()).collect(),
                type_references: (0..=module.row_count(Table::TypeRef)).map(|_| OnceLock::new()).collect(),
                index: OnceLock::new(),
                module,
            }
        })
    }

    /// The types that `assembly` defines, with users' replacements in the places of their originals, and without those
    /// that the overlay replaces.
    pub fn definitions(&self, assembly: AssemblyId) -> impl Iterator<Item = TypeDef> {
        let all = self.module(assembly).rows(Table::TypeDef).map(move |row| TypeDef { assembly, row });
        all.filter_map(|definition| self.listed(definition))
    }

    fn index(&self, id: AssemblyId) -> &NameIndex<'a> {
        let assembly = self.assembly(id);
        assembly.index.get_or_init(|| {
            let module = &assembly.module;
            let mut index = NameIndex::default();
            for row in module.rows(Table::TypeDef) {
                let definition = self.read(id, module.type_def(row));
                let enclosing = self.read(id, module.enclosing_type(row)).unwrap_or(0);
                index.defined.entry((enclosing, definition.namespace, definition.name)).or_insert(row);
            }
            for row in module.rows(Table::ExportedType) {
                let exported = self.read(id, module.exported_type(row));
                if exported.implementation.table() == Table::AssemblyRef && !exported.implementation.is_nil() {
                    let target = self.read(id, module.assembly_ref(exported.implementation.row()));
                    index.forwarded.insert((exported.namespace, exported.name), target.name);
                }
            }
            index
        })
    }

    /// A top-level type, following forwarders.
    pub fn find_type(&self, assembly: AssemblyId, namespace: &str, name: &str) -> Option<TypeDef> {
        let _level = self.descend(assembly, "its type forwarders form a cycle");
        let index = self.index(assembly);
        match index.defined.get(&(0, namespace, name)) {
            Some(&row) => Some(self.replacement(TypeDef { assembly, row })),
            None => self.find_type(self.find_assembly(index.forwarded.get(&(namespace, name))?)?, namespace, name),
        }
    }

    pub fn find_nested(&self, enclosing: TypeDef, namespace: &str, name: &str) -> Option<TypeDef> {
        [enclosing, self.original(enclosing)].into_iter().find_map(|TypeDef { assembly, row }| {
            let row = *self.index(assembly).defined.get(&(row, namespace, name))?;
            Some(self.replacement(TypeDef { assembly, row }))
        })
    }

    /// A definition by its reflection name, `Namespace.Outer+Inner, Assembly`. Without an assembly, it is looked for
    /// in `scope` and then in the core library (II.23.3).
    pub fn find_by_reflection_name(&self, scope: AssemblyId, text: &str) -> Option<TypeDef> {
        let mut parts = text.split(',').map(str::trim);
        let mut names = parts.next()?.split('+');
        let top = names.next()?;
        let (namespace, name) = top.rsplit_once('.').unwrap_or(("", top));
        let outermost = match parts.next() {
            Some(assembly) => self.find_type(self.find_assembly(assembly)?, namespace, name),
            None => [scope, self.core_library].into_iter().find_map(|id| self.find_type(id, namespace, name)),
        };
        names.try_fold(outermost?, |enclosing, name| self.find_nested(enclosing, "", name))
    }
}
