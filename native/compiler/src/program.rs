//! What all phases of one conversion share: the type system, and the meaning of the IR's handles.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use cil2jvm_classfile::Name;
use cil2jvm_ir::{Class, Const, Member, Names, Symbol, Text};
use cil2jvm_metadata::Pdb;
use cil2jvm_types::{Abort, AssemblyId, Interner, Memo, Method, Source, TypeDef, World};
use rustc_hash::FxHashMap;

use crate::api::{Input, Observer, Options, Request, Role};
use crate::import::intrinsics::Intrinsic;
use crate::model::classes::ClassKey;
use crate::model::objects::{MemberKey, ObjectLayout};
use crate::model::runtime::Runtime;
use crate::model::symbols::{BaseList, Callable, KnownBase, Prototype};

pub(crate) struct Program<'a> {
    world: World<'a>,
    pub inputs: &'a [Input<'a>],
    pub options: &'a Options,
    pub observer: &'a dyn Observer,
    pub runtime: Runtime,
    /// The internal name of the package that holds the framework and the dependencies.
    pub runtime_package: String,
    classes: Interner<ClassKey, OnceLock<Name>>,
    members: Interner<MemberKey>,
    symbols: Interner<Callable, OnceLock<Prototype>>,
    texts: Interner<Vec<u16>>,
    base_lists: Interner<Vec<KnownBase>>,
    embedded_pdbs: Vec<OnceLock<Option<Vec<u8>>>>,
    pub caches: Caches,
}

/// Memoised answers, each owned by the module that computes it.
#[derive(Default)]
pub(crate) struct Caches {
    pub api: crate::export::Api,
    pub object_layouts: Memo<Class, ObjectLayout>,
    pub super_classes: Memo<Class, Option<Class>>,
    pub definition_types: Memo<TypeDef, cil2jvm_types::Type>,
    pub definition_names: Memo<AssemblyId, FxHashMap<TypeDef, String>>,
    pub calls_native_code: OnceLock<bool>,
    pub first_owners: OnceLock<crate::model::namesakes::FirstOwners>,
    pub debug_builds: Memo<AssemblyId, bool>,
    pub intrinsics: Memo<cil2jvm_types::MethodDef, Option<Intrinsic>>,
    pub diverging: Memo<cil2jvm_types::MethodDef, bool>,
    pub constants: Memo<(Method, usize), Option<Const>>,
}

impl<'a> Deref for Program<'a> {
    type Target = World<'a>;

    fn deref(&self) -> &World<'a> {
        &self.world
    }
}

impl<'a> Program<'a> {
    pub fn new(request: &'a Request<'a>, observer: &'a dyn Observer) -> Result<Self, String> {
        let source = |input: &Input<'a>| Source {
            name: input.name,
            image: input.image,
            is_overlay: input.role == Role::Overlay,
        };
        let mut world = World::new(request.inputs.iter().map(source).collect())?;
        let is_own = |id: &AssemblyId| matches!(request.inputs[id.0 as usize].role, Role::Named | Role::Dependency);
        world.assembly_ids().filter(is_own).for_each(|id| world.read(id, world.module(id).check()));
        world.unspecialized = world.assembly_ids().filter(|id| !request.options.specialize && is_own(id)).collect();
        world.apply_bindings(&world.assembly_ids().filter(is_own).collect::<Vec<_>>());
        let program = Program {
            runtime: Runtime::find(&world)?,
            runtime_package: crate::model::packages::runtime_package(request)?,
            world,
            inputs: &request.inputs,
            options: &request.options,
            observer,
            classes: Interner::default(),
            members: Interner::default(),
            symbols: Interner::default(),
            texts: Interner::default(),
            base_lists: Interner::default(),
            embedded_pdbs: request.inputs.iter().map(|_| OnceLock::new()).collect(),
            caches: Caches::default(),
        };
        // In the order of the IR's constants.
        for name in ["java/lang/Object", "null", "java/lang/String", "java/lang/Throwable"] {
            program.java_class(name);
        }
        program.check_bindings();
        program.check_mapped_namespaces()?;
        Ok(program)
    }

    pub fn role(&self, assembly: AssemblyId) -> Role {
        self.inputs[assembly.0 as usize].role
    }

    /// Whether the assembly is the user's, rather than part of the platform pack.
    pub fn is_kept_whole(&self, assembly: AssemblyId) -> bool {
        matches!(self.role(assembly), Role::Named | Role::Dependency)
    }

    /// Whether only the code that something leads to is converted.
    pub fn is_trimmed(&self, assembly: AssemblyId) -> bool {
        !self.is_kept_whole(assembly) || self.options.trim && self.role(assembly) == Role::Dependency
    }

    /// The assembly's debug information, unless it has none or the PDB is from another build.
    pub fn pdb(&self, assembly: AssemblyId) -> Option<Pdb<'_>> {
        let (index, module) = (assembly.0 as usize, self.module(assembly));
        let embedded = || self.embedded_pdbs[index].get_or_init(|| module.embedded_pdb().ok()?).as_deref();
        let bytes = self.is_kept_whole(assembly).then(|| self.inputs[index].pdb.or_else(embedded))??;
        Pdb::parse(bytes).ok().filter(|pdb| pdb.matches(module).unwrap_or(false))
    }

    pub fn check_cancelled(&self) {
        if self.observer.cancelled() {
            Abort::Cancelled.raise();
        }
    }

    pub fn class(&self, key: ClassKey) -> Class {
        Class(self.classes.intern_with(&key, OnceLock::new))
    }

    pub fn java_class(&self, name: &str) -> Class {
        self.class(ClassKey::Java(name.into()))
    }

    pub fn class_key(&self, class: Class) -> &ClassKey {
        self.classes.key(class.0)
    }

    /// The internal name, or an array's descriptor.
    pub fn class_name(&self, class: Class) -> &Name {
        self.classes.value(class.0).get_or_init(|| self.spell_class(class).into())
    }

    pub fn intern_member(&self, key: MemberKey) -> Member {
        Member(self.members.intern_with(&key, || ()))
    }

    pub fn member_key(&self, member: Member) -> &MemberKey {
        self.members.key(member.0)
    }

    pub fn symbol(&self, callable: impl Into<Callable>) -> Symbol {
        Symbol(self.symbols.intern_with(&callable.into(), OnceLock::new))
    }

    pub fn callable(&self, symbol: Symbol) -> &Callable {
        self.symbols.key(symbol.0)
    }

    pub fn prototype(&self, symbol: Symbol) -> &Prototype {
        self.symbols.value(symbol.0).get_or_init(|| self.compute_prototype(self.callable(symbol)))
    }

    pub fn base_list(&self, bases: Vec<KnownBase>) -> BaseList {
        BaseList(self.base_lists.intern_with(&bases, || ()))
    }

    pub fn known_bases(&self, list: BaseList) -> &[KnownBase] {
        self.base_lists.key(list.0)
    }

    pub fn text(&self, units: &[u16]) -> Text {
        Text(self.texts.intern_with(units, || ()))
    }

    pub fn text_of(&self, text: &str) -> Text {
        self.text(&text.encode_utf16().collect::<Vec<_>>())
    }

    pub fn units(&self, text: Text) -> Arc<[u16]> {
        self.texts.key(text.0).as_slice().into()
    }
}

impl Names for Program<'_> {
    fn class(&self, class: Class) -> String {
        self.class_name(class).rsplit('/').next().unwrap_or_default().into()
    }

    fn member(&self, member: Member) -> String {
        let key = self.member_key(member);
        format!("{}.{}", Names::class(self, key.owner), key.name)
    }

    fn symbol(&self, symbol: Symbol) -> String {
        self.describe(symbol)
    }

    fn text(&self, text: Text) -> String {
        format!("{:?}", String::from_utf16_lossy(&self.units(text)))
    }
}
