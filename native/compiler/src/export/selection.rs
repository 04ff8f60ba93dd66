//! Which types Java sees: the visible ones of the named libraries, and those of other assemblies that they mention.

use std::collections::{BTreeMap, BTreeSet};

use cil2jvm_types::{AssemblyId, Category, Form, Type, TypeDef};
use rustc_hash::FxHashSet;

use super::declared::is_accessible;
use crate::api::Role;
use crate::program::Program;

/// What a caller may want to catch or throw, whether or not the library's own code does.
const EXCEPTIONS: &str = "System.ArgumentNullException System.ArgumentOutOfRangeException System.DivideByZeroException \
    System.FormatException System.IndexOutOfRangeException System.InvalidCastException System.NotImplementedException \
    System.NotSupportedException System.NullReferenceException System.ObjectDisposedException System.TimeoutException \
    System.OperationCanceledException System.OverflowException System.Collections.Generic.KeyNotFoundException \
    System.IO.IOException";

/// The second is needed to make use of the first.
const COMPANIONS: [(&str, &str); 5] = [
    ("System.DateTime", "System.DateTimeKind"),
    ("System.DateTime", "System.DayOfWeek"),
    ("System.IO.Stream", "System.IO.MemoryStream"),
    ("System.IO.Stream", "System.IO.SeekOrigin"),
    ("System.Threading.CancellationToken", "System.Threading.CancellationTokenSource"),
];

/// Java can pass these types on, but their members would bring in large parts of the framework.
const OPAQUE: [&str; 6] = [
    "System.Attribute",
    "System.Dynamic.",
    "System.Linq.Expressions.",
    "System.Reflection.",
    "System.Runtime.Serialization.",
    "System.Type",
];

#[derive(Default)]
pub(super) struct Selection {
    types: BTreeSet<TypeDef>,
    /// For each type, those directly in it that are exported or enclose one that is.
    members: BTreeMap<TypeDef, BTreeSet<TypeDef>>,
    tuples: BTreeSet<usize>,
    seen: FxHashSet<Type>,
}

impl Selection {
    fn of(program: &Program) -> Selection {
        let mut selection = Selection::default();
        let libraries = program.assembly_ids().filter(|&assembly| program.is_library(assembly));
        for definition in libraries.flat_map(|it| program.definitions(it)).filter(|&it| program.is_exportable(it)) {
            selection.add(program, definition);
            selection.mention_members(program, definition);
        }
        if !selection.types.is_empty() {
            EXCEPTIONS.split(' ').for_each(|name| selection.add_named(program, name));
        }
        selection
    }

    fn add_named(&mut self, program: &Program, name: &str) {
        program.find_by_reflection_name(program.core_library, name).into_iter().for_each(|it| self.add(program, it));
    }

    fn add(&mut self, program: &Program, definition: TypeDef) {
        if !program.is_exportable(definition) || !self.types.insert(definition) {
            return;
        }
        let (formal, name) = (program.formal(definition), program.definition_name(definition));
        for pair in program.nesting(definition).windows(2) {
            self.members.entry(pair[0]).or_default().insert(pair[1]);
        }
        for base in program.ancestors(formal).skip(1).filter(|&base| program.parts(base).is_empty()) {
            self.mention(program, base);
        }
        if program.info(definition).category == Category::Delegate {
            self.mention_members(program, definition);
        }
        for (_, companion) in COMPANIONS.iter().filter(|(leader, _)| *leader == name) {
            self.add_named(program, companion);
        }
    }

    fn mention_members(&mut self, program: &Program, owner: TypeDef) {
        let is_delegate = program.info(owner).category == Category::Delegate;
        for method in program.methods(owner) {
            let row = program.method_row(method);
            if is_accessible(row.flags) && (!is_delegate || row.name == "Invoke") {
                let signature = program.signature(program.formal_method(method));
                signature.parameters.iter().chain(&signature.result).for_each(|&ty| self.mention(program, ty));
            }
        }
        for field in program.fields(owner).filter(|&field| is_accessible(program.field_row(field).flags)) {
            self.mention(program, program.formal_field_type(field));
        }
    }

    fn mention(&mut self, program: &Program, ty: Type) {
        if self.seen.insert(ty) {
            self.tuples.extend(program.definition(ty).and_then(|definition| program.tuple_arity(definition)));
            program.definition(ty).into_iter().for_each(|definition| self.add(program, definition));
            program.parts(ty).iter().for_each(|&part| self.mention(program, part));
        }
    }
}

impl Program<'_> {
    /// A program has no API, so it pays for none.
    pub(super) fn is_library(&self, assembly: AssemblyId) -> bool {
        self.role(assembly) == Role::Named && self.module(assembly).entry_point().is_none()
    }

    /// A compiler's own types do not count, nor do bindings, which Java has already.
    pub(super) fn is_declared_public(&self, definition: TypeDef) -> bool {
        self.is_visible(definition)
            && self.info(definition).java_name.is_none()
            && self.nesting(definition).iter().all(|&level| !self.info(level).name.starts_with('<'))
    }

    fn is_exportable(&self, definition: TypeDef) -> bool {
        let (info, formal, core) = (self.info(definition), self.formal(definition), self.core());
        let roots = [core.object, core.string, core.value_type, core.enumeration, core.array, core.void];
        let is_root = roots.contains(&formal) || self.ancestors(core.multicast_delegate).any(|it| it == formal);
        let has_class = || match info.category {
            Category::Primitive(_) => false,
            Category::Struct | Category::Enum(_) => {
                !info.is_generic()
                    && !self.is_by_ref_like(definition)
                    && matches!(self.layout(formal).form, Form::Scalars | Form::Fields)
            }
            _ => true,
        };
        self.is_declared_public(definition)
            && !is_root
            && self.mapping(definition).is_none()
            && self.load_failure(formal).is_none()
            && has_class()
    }

    pub(super) fn is_opaque(&self, definition: TypeDef) -> bool {
        let name = self.definition_name(definition);
        let matches = |opaque: &&str| name == *opaque || opaque.ends_with('.') && name.starts_with(opaque);
        !self.is_kept_whole(definition.assembly) && OPAQUE.iter().any(matches)
    }

    fn selection(&self) -> &Selection {
        self.caches.api.selection.get_or_init(|| Selection::of(self))
    }

    pub(super) fn member_types(&self, owner: TypeDef) -> Vec<TypeDef> {
        self.selection().members.get(&owner).into_iter().flatten().copied().collect()
    }

    pub(super) fn exported_types(&self) -> impl Iterator<Item = TypeDef> {
        self.selection().types.iter().copied()
    }

    pub(super) fn exported_tuples(&self) -> &BTreeSet<usize> {
        &self.selection().tuples
    }

    pub fn is_exported(&self, definition: TypeDef) -> bool {
        self.selection().types.contains(&definition)
    }

    /// Java's `new` gives the definition's own class whatever the type arguments, so that class must serve them all.
    pub fn serves_every_shape(&self, definition: TypeDef) -> bool {
        let info = self.info(definition);
        let mut constructors = self.methods_named(definition, ".ctor").iter();
        info.is_generic()
            && info.category == Category::Class
            && self.is_kept_whole(definition.assembly)
            && self.is_exported(definition)
            && constructors.any(|&constructor| is_accessible(self.method_row(constructor).flags))
    }
}
