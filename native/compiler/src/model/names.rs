//! The JVM names of classes and functions. Each is made from metadata alone, never from the order of discovery.

use cil2jvm_ir::{Class, Symbol};
use cil2jvm_metadata::flags::type_def::{
    NESTED_FAMILY, NESTED_FAMILY_OR_ASSEMBLY, NESTED_PUBLIC, PUBLIC, VISIBILITY_MASK,
};
use cil2jvm_types::{AssemblyId, Category, Method, Type, TypeDef};
use rustc_hash::{FxHashMap, FxHashSet};

use super::classes::{ClassKey, Closure, Lifetime};
use super::packages::{file_stem, folder, public_folder};
use super::runtime::Known;
use super::symbols::{Body, Callable, Implementation, KnownBase, Slot, Table};
use crate::api::Role;
use crate::program::Program;

/// Leaves room for suffixes within a file name's 255 bytes.
const MAX_IDENTIFIER: usize = 100;

const KEYWORDS: &str = "_ abstract assert boolean break byte case catch char class const continue default do double \
    else enum extends false final finally float for goto if implements import instanceof int interface long native \
    new null package private protected public return short static strictfp super switch synchronized this throw \
    throws transient true try void volatile while";

/// JLS 3.8.
const RESTRICTED_TYPE_NAMES: [&str; 5] = ["permits", "record", "sealed", "var", "yield"];

/// Internal classes of these names would make Java's own ambiguous under `import ….system.*`.
const JAVA_LANG: [&str; 8] = ["Boolean", "Byte", "Double", "Enum", "Math", "Random", "String", "Void"];

/// A short digest of a canonical name.
pub(crate) fn digest(text: &str, length: usize) -> String {
    let hash = xxhash_rust::xxh3::xxh3_64(text.as_bytes());
    (0..length as u32).filter_map(|place| char::from_digit((hash / 36u64.pow(place) % 36) as u32, 36)).collect()
}

/// `name`, as far as it is legal in Java and in a file name.
pub(crate) fn identifier(name: &str) -> String {
    let legal: String = name.chars().map(|it| if it.is_alphanumeric() || it == '$' { it } else { '_' }).collect();
    if legal.len() <= MAX_IDENTIFIER {
        return legal;
    }
    format!("{}${}", &legal[..legal.floor_char_boundary(MAX_IDENTIFIER - 9)], digest(name, 8))
}

/// An identifier that Java source can spell.
pub(crate) fn source_identifier(name: &str) -> String {
    match identifier(name) {
        name if name.is_empty() || name.starts_with(char::is_numeric) => format!("_{name}_"),
        name if KEYWORDS.split(' ').any(|keyword| keyword == name) => name + "_",
        name => name,
    }
}

impl Program<'_> {
    /// Whether other assemblies can name the type.
    pub fn is_visible(&self, definition: TypeDef) -> bool {
        self.nesting(definition).iter().all(|&level| {
            matches!(
                self.info(level).flags & VISIBILITY_MASK,
                PUBLIC | NESTED_PUBLIC | NESTED_FAMILY | NESTED_FAMILY_OR_ASSEMBLY
            )
        })
    }

    pub fn spell_class(&self, class: Class) -> String {
        let of = |definition| self.class_name(self.class(ClassKey::Definition(definition)));
        let of_type = |ty| of(self.definition(ty).unwrap_or(self.known(Known::Managed)));
        match *self.class_key(class) {
            ClassKey::Java(ref name) => name.to_string(),
            ClassKey::ArrayOf(element) => self.jvm_type(cil2jvm_ir::Ty::Ref(element)).array().descriptor(),
            // Java knows a delegate type as a functional interface.
            ClassKey::Definition(definition)
                if self.info(definition).category == Category::Delegate && self.is_exported(definition) =>
            {
                self.source_name(definition) + "$$Delegate"
            }
            ClassKey::Definition(definition) if self.is_viewed(definition) => self.source_name(definition) + "$$Box",
            ClassKey::Definition(definition) => self.source_name(definition),
            ClassKey::Shape(shape) => format!("{}${}", of_type(shape), digest(&self.canonical_name(shape), 7)),
            ClassKey::Statics(definition, Lifetime::Process) => format!("{}$$Statics", of(definition)),
            ClassKey::Statics(definition, Lifetime::Thread) => format!("{}$$ThreadStatics", of(definition)),
            ClassKey::Closure(closure) => {
                format!("{}$$Lambda${}", of_type(self.owner(closure.target)), digest(&self.closure_key(closure), 8))
            }
            ClassKey::Invokers(definition) => format!("{}$$Invokers", of(definition)),
            ClassKey::Blob(_) => of(self.known(Known::Blob)).to_string(),
            ClassKey::Constant(method) => {
                format!("{}$${}", of(self.method_owner(method)), identifier(self.method_row(method).name))
            }
            ClassKey::Handle(field) => {
                let key = self.member_key(field);
                format!("{}$$Handle{}", self.class_name(key.owner), digest(&key.name, 7))
            }
            ClassKey::Tables(index) => format!("{}$${index}", of(self.known(Known::Tables))),
            ClassKey::Code(owner, index) => format!("{}$$Code{index}", self.class_name(owner)),
            ClassKey::Facade(facade) => facade.name(self),
        }
    }

    pub fn source_name(&self, definition: TypeDef) -> String {
        let assembly = self.original(definition).assembly;
        let granted = self.is_kept_whole(assembly).then(|| self.definition_names(assembly).get(&definition));
        granted.flatten().cloned().unwrap_or_else(|| self.preferred_name(definition))
    }

    /// The name that the definition has unless another one wants it too.
    fn preferred_name(&self, definition: TypeDef) -> String {
        let info = self.info(definition);
        let mut name = match info.name.rsplit_once('`') {
            Some((stem, arity)) if self.has_sibling_of_lower_arity(definition, stem, arity) => format!("{stem}{arity}"),
            Some((stem, _)) => stem.into(),
            None => info.name.into(),
        };
        let original = self.original(definition);
        // Libraries often share internal types as source, and two imports on one class path must not collide.
        let is_unique = definition.assembly == AssemblyId(0)
            && (info.enclosing.is_some() || self.module(definition.assembly).entry_point().is_some());
        if !self.is_visible(definition) && !is_unique {
            // The framework's names are known not to collide, but any number of inputs may each have a `<Module>`.
            let length = if self.is_kept_whole(definition.assembly) { 8 } else { 4 };
            let key = format!("{}:{}", self.assembly_name(original.assembly), original.row);
            name = format!("{name}${}", digest(&key, length));
        }
        if info.enclosing.is_none() && self.has_earlier_namesake(definition) {
            name = format!("{name}_{}", self.assembly_name(definition.assembly));
        }
        let mut outer_names = self.nesting(definition).into_iter().rev().skip(1).map(|level| self.info(level).name);
        if RESTRICTED_TYPE_NAMES.contains(&name.as_str()) || outer_names.any(|it| it.split('`').next() == Some(&name)) {
            name.push('_');
        }
        if info.namespace == "System"
            && JAVA_LANG.contains(&name.as_str())
            && self.has_api()
            && !self.is_exported(definition)
        {
            name.push('$');
        }
        let name = source_identifier(&name);
        match info.enclosing {
            Some(enclosing) => {
                let outer = if self.is_kept_whole(enclosing.assembly) {
                    self.preferred_name(enclosing)
                } else {
                    self.source_name(enclosing)
                };
                let (package, outer) = outer.split_at(outer.rfind('/').map_or(0, |slash| slash + 1));
                format!("{package}{}", identifier(&format!("{outer}${name}")))
            }
            None if self.role(original.assembly) == Role::Named => {
                public_folder(self.options, info.namespace) + &file_stem(name)
            }
            None => format!("{}/{}{}", self.runtime_package, folder(info.namespace), file_stem(name)),
        }
    }

    fn has_sibling_of_lower_arity(&self, definition: TypeDef, stem: &str, arity: &str) -> bool {
        let info = self.info(definition);
        (0..arity.parse::<u8>().unwrap_or(0)).any(|lower| {
            let name = if lower == 0 { stem.into() } else { format!("{stem}`{lower}") };
            match info.enclosing {
                Some(enclosing) => self.find_nested(enclosing, info.namespace, &name).is_some(),
                None => self.find_type(self.original(definition).assembly, info.namespace, &name).is_some(),
            }
        })
    }

    /// Keeps the names of one assembly apart even on a disk that ignores case. Visible types choose first.
    fn definition_names(&self, assembly: AssemblyId) -> &FxHashMap<TypeDef, String> {
        self.caches.definition_names.get(assembly, || {
            let mut wishes: Vec<_> =
                self.definitions(assembly).map(|it| (!self.is_visible(it), self.preferred_name(it), it)).collect();
            wishes.sort();
            let mut taken = FxHashSet::default();
            let grant = |(_, mut name, definition): (bool, String, TypeDef)| {
                if !taken.insert(name.to_lowercase()) {
                    name = format!("{name}_{}", digest(&self.definition_name(definition), 4));
                    while !taken.insert(name.to_lowercase()) {
                        name = format!("{name}_{}", definition.row);
                    }
                }
                (definition, name)
            };
            wishes.into_iter().map(grant).collect()
        })
    }

    /// What tells apart the kinds of `Blob`, which have one name.
    fn element_bits(&self, class: Class) -> Option<cil2jvm_ir::Scalar> {
        if let ClassKey::Blob(bits) = *self.class_key(class) { Some(bits) } else { None }
    }

    fn closure_key(&self, closure: Closure) -> String {
        let delegate = closure.delegate.map(|delegate| self.canonical_name(delegate));
        format!("{delegate:?}{}{}", self.canonical_method_name(closure.target), closure.is_virtual)
    }

    fn slot_key(&self, slot: Slot) -> String {
        match slot {
            Slot::Method(method) => self.canonical_method_name(method),
            Slot::Pointer(signature) => self.canonical_name(signature),
        }
    }

    /// Identifies the symbol in every run.
    pub fn canonical_key(&self, symbol: Symbol) -> String {
        let ty = |ty| self.canonical_name(ty);
        match *self.callable(symbol) {
            Callable::Body(Body::Method(method) | Body::Main(method) | Body::Dispatch(method)) => {
                format!("{}{}", self.canonical_method_name(method), self.function_name(symbol))
            }
            Callable::Body(Body::Override(slot, implementation)) => {
                let place = match implementation {
                    Implementation::Inherited(shape)
                    | Implementation::CopyCells(shape)
                    | Implementation::Fields(shape) => ty(shape),
                    Implementation::Closure(closure) => self.closure_key(closure),
                    Implementation::Vector => "[]".into(),
                    Implementation::Java(class) => self.class_name(class).to_string(),
                };
                format!("{}@{place}", self.slot_key(slot))
            }
            Callable::Body(Body::Export(export)) => export.key(self),
            Callable::Body(Body::Derived(parent, derivation)) => {
                format!("{}{derivation:?}", self.canonical_key(parent))
            }
            Callable::Mark(ref mark) => format!("{mark:?}"),
            Callable::Body(body) => format!("{}.{}", self.class_name(self.home(body)), self.function_name(symbol)),
            Callable::Slot(slot) => self.slot_key(slot),
            Callable::Type(closed) => ty(closed),
            Callable::OpenType { context, ty: open } => format!("{} in {}", ty(open), ty(context)),
            Callable::Thunk(body) => self.canonical_key(body),
            Callable::Data(field, element) => {
                format!("{}:{}:{element:?}", self.assembly_name(field.assembly), field.row)
            }
            Callable::Java(_) | Callable::Problem(_) => self.describe(symbol),
        }
    }

    /// For people.
    pub fn describe(&self, symbol: Symbol) -> String {
        match *self.callable(symbol) {
            Callable::Body(Body::Method(method) | Body::Specialized(method, _))
            | Callable::Slot(Slot::Method(method)) => self.display_method(method),
            Callable::Type(ty) | Callable::OpenType { ty, .. } => format!("typeof({})", self.display(ty)),
            Callable::Java(ref member) => format!("{}.{}", member.reference.class, member.reference.name),
            Callable::Problem(ref problem) => problem.message.clone(),
            _ => self.canonical_key(symbol),
        }
    }

    /// The class that a static function goes in, unless that class is too full.
    pub fn home(&self, body: Body) -> Class {
        let of_type = |ty: Type| match self.instance_class(ty) {
            class if self.is_interface(ty) || self.is_java_type(ty) => {
                let own = self.definition(ty).map_or(class, |definition| self.class(ClassKey::Definition(definition)));
                self.class(ClassKey::Code(own, 0))
            }
            class => class,
        };
        match body {
            Body::Method(method)
            | Body::Specialized(method, _)
            | Body::Locked(method)
            | Body::Filter(method, _)
            | Body::Dispatch(method) => of_type(self.owner(method)),
            Body::Callback(method) => self.class(ClassKey::Invokers(self.method_owner(method.definition))),
            Body::Main(method) => self.class(ClassKey::Code(of_type(self.owner(method)), 0)),
            Body::Allocate(class, _) | Body::Accessor(class, _) => class,
            Body::Construct(ty) | Body::Copy(ty) | Body::SpecializedCopy(ty, _) | Body::Cast(ty) => of_type(ty),
            Body::Statics { owner, lifetime, .. } => self.holder_class(owner, lifetime),
            Body::LoadLeaf(member) | Body::StoreLeaf(member) => self.member_key(member).owner,
            Body::Override(slot, _) => self.slot_class(slot),
            Body::Table(Table::Record(chunk) | Table::Invoke(chunk)) => {
                let index =
                    chunk.map_or(0, |chunk| 2 * chunk + 1 + u32::from(matches!(body, Body::Table(Table::Invoke(_)))));
                self.class(ClassKey::Tables(index))
            }
            Body::Invoker(member) => self.class(ClassKey::Invokers(member.owner(self))),
            Body::Export(export) => export.class(self),
            Body::Derived(parent, derivation) => self.derived_home(parent, derivation),
        }
    }

    /// Every name but those that Java knows has a `$`, so that none collides with the Java-facing API.
    pub fn function_name(&self, symbol: Symbol) -> String {
        let short =
            |method: Method| identifier(self.method_row(method.definition).name.rsplit('.').next().unwrap_or(""));
        let shaped = |name, shape| format!("${name}${}", digest(&self.canonical_name(shape), 7));
        let slot_name = |slot| match slot {
            Slot::Method(method) => (self.java_name(method.definition))
                .unwrap_or_else(|| format!("{}$${}", short(method), digest(&self.slot_key(slot), 7))),
            Slot::Pointer(signature) => shaped("call", signature),
        };
        match *self.callable(symbol) {
            Callable::Slot(slot) | Callable::Body(Body::Override(slot, _)) => slot_name(slot),
            Callable::Body(body) => match body {
                Body::Method(method) => {
                    let owner = self.method_owner(method.definition);
                    let index = self.methods(owner).next().map_or(0, |first| method.definition.row - first.row);
                    match self.items(method.arguments) {
                        [] if self.owner(method) != self.core().object => format!("{}${index}", short(method)),
                        _ => format!("{}${}", short(method), digest(&self.canonical_method_name(method), 7)),
                    }
                }
                Body::Filter(method, clause) => {
                    format!("{}$filter{clause}", self.function_name(self.symbol(Body::Method(method))))
                }
                Body::Specialized(..) | Body::SpecializedCopy(..) => {
                    let (original, bases) = body.without_bases().expect("it is a copy");
                    let spell = |base: &KnownBase| {
                        format!(
                            "{}{:?}{:?}",
                            base.parameter,
                            self.class_name(base.class),
                            (base.offset, self.element_bits(base.class))
                        )
                    };
                    let key: String = self.known_bases(bases).iter().map(spell).collect();
                    format!("{}${}", self.function_name(self.symbol(original)), digest(&key, 5))
                }
                Body::Locked(method) => format!("{}$locked", self.function_name(self.symbol(Body::Method(method)))),
                Body::Allocate(_, shape) => shaped("allocate", shape),
                Body::Construct(_) => "$construct".into(),
                Body::Statics { owner, initialized, .. } => {
                    shaped(if initialized { "statics" } else { "holder" }, owner)
                }
                Body::Copy(_) => "$copy".into(),
                Body::Cast(_) => "$cast".into(),
                Body::Dispatch(method) => slot_name(Slot::Method(method)),
                Body::LoadLeaf(member) => format!("$load{}", self.member_key(member).name),
                Body::StoreLeaf(member) => format!("$store{}", self.member_key(member).name),
                Body::Accessor(class, accessor) => slot_name(self.accessor_slot(class, accessor)),
                Body::Table(Table::Record(_)) => "$record".into(),
                Body::Table(Table::Invoke(_)) => "$invoke".into(),
                Body::Invoker(member) => format!("$invoke{:x}", member.token().raw()),
                Body::Callback(method) => format!("$callback{:x}", method.definition.row),
                Body::Main(_) => "main".into(),
                Body::Export(export) => export.name(self),
                Body::Derived(parent, derivation) => self.derived_name(parent, derivation),
                Body::Override(slot, _) => slot_name(slot),
            },
            _ => self.describe(symbol),
        }
    }
}
