//! Which types Java sees: the visible ones of the named libraries, and those of other assemblies that they mention.

use std::collections::{BTreeMap, BTreeSet};

use cil2jvm_types::{AssemblyId, Category, Kind, Type, TypeDef};
use rustc_hash::FxHashSet;

use super::declared::is_accessible;
use crate::api::Role;
use crate::program::Program;
use crate::reach::OrderedSet;

/// What a caller may want to catch or throw, whether or not the library's own code does.
const EXCEPTIONS: &str = "System.ArgumentNullException System.ArgumentOutOfRangeException System.DivideByZeroException \
    System.FormatException System.IndexOutOfRangeException System.InvalidCastException System.NotImplementedException \
    System.NotSupportedException System.NullReferenceException System.ObjectDisposedException System.TimeoutException \
    System.OperationCanceledException System.OverflowException System.Collections.Generic.KeyNotFoundException \
    System.IO.IOException";

/// The second is needed to make use of the first.
const COMPANIONS: [(&str, &str); 8] = [
    ("System.IObservable`1", "System.IObserver`1"),
    ("System.IO.TextReader", "System.IO.StringReader"),
    ("System.IO.TextWriter", "System.IO.StringWriter"),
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

/// Strings, boxes, arrays or delegates are instances of these, and their Java classes are not. Java has an `Object`.
const ROOTS: [&str; 9] = [
    "Array",
    "Delegate",
    "Enum",
    "IComparable",
    "IConvertible",
    "IFormattable",
    "MulticastDelegate",
    "Object",
    "ValueType",
];

/// What `List`, `Map` and `Set` mean in a type token.
const TOKEN_COLLECTIONS: [&str; 3] = ["List`1", "Dictionary`2", "HashSet`1"];

#[derive(Default)]
pub(super) struct Selection {
    types: BTreeSet<TypeDef>,
    /// For each type, those directly in it that are exported or enclose one that is.
    members: BTreeMap<TypeDef, BTreeSet<TypeDef>>,
    tuples: BTreeSet<usize>,
    recipes: OrderedSet<TypeDef>,
    seen: FxHashSet<Type>,
    /// Whether the libraries' signatures have `object` or `Array`, `Delegate`, and a generic parameter.
    has_objects: bool,
    has_delegates: bool,
    has_variables: bool,
}

impl Selection {
    fn of(program: &Program) -> Selection {
        let mut selection = Selection::default();
        let libraries = program.assembly_ids().filter(|&assembly| program.is_library(assembly));
        for definition in libraries.flat_map(|it| program.definitions(it)).filter(|&it| program.is_exportable(it)) {
            selection.add(program, definition);
            selection.mention_members(program, definition);
            selection.mention_supertypes(program, definition);
        }
        selection.complete_recipes(program);
        if !selection.types.is_empty() {
            EXCEPTIONS.split(' ').for_each(|name| selection.add_named(program, name));
        }
        selection
    }

    /// Those that come last are what a token means.
    fn complete_recipes(&mut self, program: &Program) {
        let is_delegate = |definition| program.info(definition).category == Category::Delegate;
        let needs_one = |&&it: &&TypeDef| program.needs_view(it) || self.has_delegates && is_delegate(it);
        self.recipes.extend(self.types.iter().filter(needs_one));
        for name in TOKEN_COLLECTIONS.iter().filter(|_| self.has_variables) {
            let definition = program.core_definition("System.Collections.Generic", name);
            self.recipes.shift_remove(&definition);
            self.recipes.insert(definition);
        }
    }

    fn add_recipes(&mut self, program: &Program, argument: Type) {
        let needs_one = |&it: &TypeDef| {
            program.mapping(it).is_some_and(|mapping| !mapping.is_dynamic)
                || program.tuple_arity(it).is_some()
                || program.info(it).category == Category::Delegate && program.is_exportable(it)
        };
        self.recipes.extend(program.definition(argument).filter(needs_one));
        program.parts(argument).iter().for_each(|&part| self.add_recipes(program, part));
    }

    /// A library's own generic supertypes are seen with their arguments, and so are the items of a collection.
    fn mention_supertypes(&mut self, program: &Program, owner: TypeDef) {
        let ty = program.formal(owner);
        for supertype in program.ancestors(ty).skip(1).chain(program.all_interfaces(ty).iter().copied()) {
            match program.definition(supertype) {
                Some(it) if program.is_library(it.assembly) && program.is_exportable(it) => {
                    self.mention(program, supertype)
                }
                Some(it) if program.mapping(it).is_some() => {
                    program.parts(supertype).iter().for_each(|&part| self.mention(program, part))
                }
                _ => {}
            }
        }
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
            program.definition(base).into_iter().for_each(|base| self.add(program, base));
        }
        if program.info(definition).category == Category::Delegate {
            self.mention_members(program, definition);
        }
        for (_, companion) in COMPANIONS.iter().filter(|(leader, _)| *leader == name) {
            self.add_named(program, companion);
        }
    }

    fn mention_members(&mut self, program: &Program, owner: TypeDef) {
        for method in program.methods(owner) {
            let row = program.method_row(method);
            self.has_variables |= is_accessible(row.flags) && program.method_arity(method) > 0;
            if is_accessible(row.flags) && !program.is_superfluous(owner, program.formal_method(method)) {
                let signature = program.signature(program.formal_method(method));
                signature.parameters.iter().chain(&signature.result).for_each(|&ty| self.mention(program, ty));
            }
        }
        for field in program.fields(owner).filter(|&field| is_accessible(program.field_row(field).flags)) {
            self.mention(program, program.formal_field_type(field));
        }
    }

    fn mention(&mut self, program: &Program, ty: Type) {
        if !self.seen.insert(ty) {
            return;
        }
        self.has_variables |= matches!(program.kind(ty), Kind::Universal(_));
        if let Some(definition) = program.definition(ty) {
            let root = program.root_name(definition);
            let holds_objects = program.mapping(definition).is_some_and(|it| it.argument == Some("java/lang/Object"));
            self.has_objects |= holds_objects || matches!(root, Some("Object" | "Array"));
            self.has_delegates |= matches!(root, Some("Delegate" | "MulticastDelegate"));
            self.tuples.extend(program.tuple_arity(definition));
            self.add(program, definition);
            if program.is_exportable(definition) && program.info(definition).category != Category::Delegate {
                program.parts(ty).iter().for_each(|&argument| self.add_recipes(program, argument));
            }
            // These can also be the value of an `object`.
            let is_number = program.mapping(definition).is_some_and(|mapping| mapping.stem == "BigInteger");
            self.recipes.extend((is_number || program.tuple_arity(definition).is_some()).then_some(definition));
        }
        program.parts(ty).iter().for_each(|&part| self.mention(program, part));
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
        let is_root = self.root_name(definition).is_some() || [core.string, core.void].contains(&formal);
        let has_class = || match info.category {
            Category::Primitive(_) => false,
            Category::Enum(_) => !info.is_generic(),
            Category::Struct => {
                !self.is_by_ref_like(definition)
                    && definition != core.nullable
                    && self.tuple_arity(definition).is_none()
                    && self.span_name(formal).is_none()
            }
            _ => true,
        };
        self.is_declared_public(definition)
            && !is_root
            && self.mapping(definition).is_none()
            && self.load_failure(formal).is_none()
            && has_class()
    }

    pub(super) fn root_name(&self, definition: TypeDef) -> Option<&'static str> {
        let info = Some(self.info(definition)).filter(|_| self.original(definition).assembly == self.core_library)?;
        ROOTS.into_iter().find(|&name| name == info.name && info.namespace == "System")
    }

    pub fn has_api(&self) -> bool {
        !self.selection().types.is_empty()
    }

    pub(super) fn recipes(&self) -> &OrderedSet<TypeDef> {
        &self.selection().recipes
    }

    /// Otherwise only the framework's exceptions take an `object`, which is not worth the code for collections.
    pub fn exports_objects(&self) -> bool {
        self.selection().has_objects || self.selection().has_variables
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
