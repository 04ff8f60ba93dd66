//! The API that Java sees; `docs/java-api.md` is its reference.
//!
//! `selection` picks the types, `declared` and `surface` work out their Java members, and `java_type` says what each
//! .NET type is in Java. `entries` builds the methods that Java calls, `callbacks` the slots that call Java, and
//! `convert` the conversions that both use. `classes` and `constructors` add what is not IR to the class files.

mod callbacks;
mod classes;
mod constructors;
mod convert;
mod declared;
mod entries;
mod enums;
mod fields;
mod java_type;
mod mappings;
mod member;
mod naming;
mod outgoing;
mod parameters;
mod selection;
pub(crate) mod stubs;
mod supertypes;
mod surface;
mod tuples;

use std::sync::OnceLock;

use cil2jvm_classfile::Descriptor;
use cil2jvm_ir::{Class, Ty};
use cil2jvm_types::{Category, FieldDef, Memo, Type, TypeDef};
use rustc_hash::FxHashSet;

pub(crate) use self::callbacks::{call_java, call_override};
pub(crate) use self::classes::decorate;
use self::fields::{Exposure, PublicField};
use self::java_type::{Form, JavaType};
use self::member::{Action, Member};
use self::selection::Selection;
use self::supertypes::Supertypes;
use self::surface::Surface;
use crate::build::Builder;
use crate::link::Linker;
use crate::model::classes::ClassKey;
use crate::model::names::digest;
use crate::model::symbols::{Body, Prototype};
use crate::problem::Outcome;
use crate::program::Program;
use crate::reach::Reacher;

#[derive(Default)]
pub(crate) struct Api {
    selection: OnceLock<Selection>,
    surfaces: Memo<TypeDef, Surface>,
    supertypes: Memo<TypeDef, Supertypes>,
    fields: Memo<TypeDef, Vec<PublicField>>,
    extensible_lineages: OnceLock<FxHashSet<Class>>,
}

/// A type, with the type or method whose generic parameters it mentions, if it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bound {
    ty: Type,
    context: Option<Type>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Facade {
    /// The functional interface of a delegate type.
    Function(TypeDef),
    /// A delegate that calls a Java lambda.
    Lambda(Bound),
    /// A functional interface's implementation that calls a delegate.
    DelegateView(Bound),
    /// An interface with a type's `static final` fields. Unlike the type's own class, which inherits them, it is
    /// initialised only when Java reads one (JVMS 5.5).
    Constants(TypeDef),
    /// `Ref<T>`.
    Holder,
    /// By its number of items.
    Tuple(usize),
    /// Holds a share of the conversions.
    Conversions(char),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Export {
    /// By its position in the type's surface. For a constructor, this is what `<init>` calls last.
    Member(TypeDef, usize),
    /// The runtime type, from a token for each generic parameter.
    TypeOf(TypeDef),
    /// The value of a field in [`Facade::Constants`].
    Constant(FieldDef),
    /// A new box of an enum.
    BoxEnum(TypeDef),
    /// The method of a [`Facade::DelegateView`].
    Invoke(Bound),
    /// Convert between a .NET box and a Java object, for the overlay's `Conversion`.
    ToJava(Bound),
    FromJava(Bound),
}

impl Bound {
    fn key(self, program: &Program) -> String {
        format!("{} in {:?}", program.canonical_name(self.ty), self.context.map(|it| program.canonical_name(it)))
    }

    fn definition(self, program: &Program) -> TypeDef {
        program.definition(self.ty).expect("a delegate type is named")
    }
}

impl Facade {
    pub fn class_type(self, program: &Program) -> Option<Type> {
        match self {
            Facade::Lambda(bound) => Some(program.shape(bound.ty)),
            Facade::Tuple(_) => Some(program.simple(program.interop_type(tuples::BASE))),
            Facade::DelegateView(_) => Some(program.simple(program.interop_type("DelegateView"))),
            _ => None,
        }
    }

    pub fn is_interface(self) -> bool {
        matches!(self, Facade::Function(_) | Facade::Constants(_))
    }

    pub fn super_class(self, program: &Program) -> Class {
        let definition = self.class_type(program).and_then(|ty| program.definition(ty));
        definition.map_or(Class::OBJECT, |definition| program.definition_class(definition))
    }

    pub fn name(self, program: &Program) -> String {
        let of = |definition| program.class_name(program.public_class(definition));
        let adapter = |kind, bound: Bound| {
            format!("{}$${kind}${}", of(bound.definition(program)), digest(&bound.key(program), 8))
        };
        match self {
            Facade::Function(definition) => program.source_name(definition),
            Facade::Lambda(bound) => adapter("Java", bound),
            Facade::DelegateView(bound) => adapter("View", bound),
            Facade::Constants(definition) => format!("{}$$Constants", of(definition)),
            Facade::Holder => format!("{}/Ref", program.runtime_package),
            Facade::Tuple(arity) => format!("{}/Tuple{arity}", program.runtime_package),
            Facade::Conversions(share) => format!("{}/$Conversions{share}", program.runtime_package),
        }
    }

    fn class(self, program: &Program) -> Class {
        program.class(ClassKey::Facade(self))
    }
}

impl Export {
    fn member<'p>(self, program: &'p Program) -> Option<&'p Member> {
        match self {
            Export::Member(owner, index) => program.surface(owner).own.get(index),
            Export::Invoke(bound) => program.surface(bound.definition(program)).own.first(),
            _ => None,
        }
    }

    /// Without the receiver.
    fn form(self, program: &Program) -> Form {
        let plain = |class| JavaType::Class(class, Vec::new());
        let of = |parameters, result| Form { parameters, result: Some(result) };
        let (object, runtime_type) = (plain(Class::OBJECT), program.runtime_type().class().map(plain));
        let runtime_type = runtime_type.expect("a runtime type is an object");
        match self {
            Export::Member(..) | Export::Invoke(_) => {
                let member = self.member(program).expect("an export names a member that exists");
                let mut form = member.erased.clone();
                if member.is_constructor() {
                    form.parameters.insert(0, plain(self.class(program)));
                }
                form
            }
            Export::TypeOf(owner) => {
                of(vec![program.token_type(object); program.info(owner).parameters.len()], runtime_type)
            }
            Export::Constant(field) => {
                of(Vec::new(), program.exported_type(program.formal_field_type(field)).unwrap_or(object))
            }
            Export::BoxEnum(owner) => of(vec![program.underlying_type(owner)], plain(self.class(program))),
            Export::ToJava(_) | Export::FromJava(_) => of(vec![object.clone(), runtime_type], object),
        }
    }

    pub fn prototype(self, program: &Program) -> Prototype {
        let class = self.class(program);
        // The shapes of a generic struct share methods, but no superclass.
        let is_shared = matches!(self, Export::Member(owner, _) if program.info(owner).is_generic()
            && program.info(owner).is_value_type());
        let receiver = if is_shared { Ty::OBJECT } else { Ty::Ref(class) };
        self.form(program).prototype(program, self.has_receiver(program).then_some(receiver))
    }

    pub fn descriptor(self, program: &Program) -> Descriptor {
        self.form(program).descriptor(program)
    }

    pub fn class(self, program: &Program) -> Class {
        match self {
            Export::Member(owner, _) | Export::TypeOf(owner) | Export::BoxEnum(owner) => {
                program.definition_class(owner)
            }
            Export::Constant(field) => program.definition_class(program.field_owner(field)),
            Export::Invoke(bound) => Facade::DelegateView(bound).class(program),
            Export::ToJava(bound) | Export::FromJava(bound) => {
                Facade::Conversions(digest(&bound.key(program), 1).remove(0)).class(program)
            }
        }
    }

    pub fn key(self, program: &Program) -> String {
        format!("{}.{}{}", program.class_name(self.class(program)), self.name(program), self.descriptor(program))
    }

    pub fn name(self, program: &Program) -> String {
        match (self, self.member(program)) {
            (_, Some(member)) if member.is_constructor() => "$initialize".into(),
            (_, Some(member)) => member.name.clone(),
            (Export::Constant(field), _) => format!("$constant{}", field.row),
            (Export::BoxEnum(_), _) => "$box".into(),
            (Export::ToJava(bound), _) => format!("$toJava${}", digest(&bound.key(program), 10)),
            (Export::FromJava(bound), _) => format!("$fromJava${}", digest(&bound.key(program), 10)),
            _ => "$type".into(),
        }
    }

    pub fn has_receiver(self, program: &Program) -> bool {
        self.member(program).is_some_and(|member| !member.is_static() && !member.is_constructor())
    }

    pub fn generate(self, builder: &mut Builder) -> Outcome<()> {
        builder.function.has_receiver = self.has_receiver(builder.program);
        match self {
            Export::Member(owner, index) => entries::member(builder, owner, &builder.program.surface(owner).own[index]),
            Export::TypeOf(owner) => entries::type_of(builder, owner),
            Export::Constant(field) => entries::constant(builder, field),
            Export::BoxEnum(owner) => enums::new_box(builder, owner),
            Export::Invoke(bound) => entries::invoke(builder, bound),
            Export::ToJava(bound) => convert::box_to_java(builder, bound),
            Export::FromJava(bound) => convert::box_from_java(builder, bound),
        }
    }
}

pub(crate) fn add_roots(reacher: &mut Reacher) {
    let program = reacher.program;
    for &arity in program.exported_tuples() {
        program.tuple_helpers().into_iter().for_each(|helper| _ = reacher.root(helper));
        reacher.construct(Facade::Tuple(arity).class(program), None);
    }
    for owner in program.exported_types().filter(|&it| program.info(it).category != Category::Delegate) {
        let (class, info) = (program.definition_class(owner), program.info(owner));
        add_members(reacher, owner, class);
        reacher.root(Body::Export(Export::TypeOf(owner)));
        if let Category::Enum(_) = info.category {
            reacher.root(Body::Export(Export::BoxEnum(owner)));
        }
        for field in program.public_fields(owner).iter().filter(|field| field.exposure == Exposure::Computed) {
            reacher.root(Body::Export(Export::Constant(field.definition)));
        }
        if program.is_extensible(owner) {
            reacher.root(Body::Method(program.interop_method("Subclasses", "TypeOf", &[])));
        }
        if info.is_interface() || program.is_constructible(owner) {
            reacher.construct(class, None);
        }
    }
}

/// A class that is not exported may still have to implement the methods of a type that is.
pub(crate) fn add_implementations(reacher: &mut Reacher, class: Class) {
    let program = reacher.program;
    if program.exported_types().next().is_none() {
        return;
    }
    for level in program.lineage(class) {
        let definition = match *program.class_key(level) {
            ClassKey::Facade(Facade::DelegateView(bound)) => {
                reacher.place(level, Body::Export(Export::Invoke(bound)));
                None
            }
            ClassKey::Definition(definition) => Some(definition),
            ClassKey::Shape(shape) if program.is_value_type(shape) => program.definition(shape),
            _ => None,
        };
        if let Some(owner) = definition.filter(|&it| !program.is_exported(it)) {
            add_members(reacher, owner, level);
        }
    }
}

fn add_members(reacher: &mut Reacher, owner: TypeDef, class: Class) {
    let program = reacher.program;
    for (index, _) in program.surface(owner).own.iter().enumerate().filter(|(_, member)| !member.is_abstract()) {
        match Export::Member(owner, index) {
            export if export.has_receiver(program) => reacher.place(class, Body::Export(export)),
            export => _ = reacher.root(Body::Export(export)),
        }
    }
}

pub(crate) fn add_classes(linker: &mut Linker) {
    let program = linker.program;
    for &arity in program.exported_tuples() {
        linker.instantiate(Facade::Tuple(arity).class(program));
    }
    for owner in program.exported_types() {
        linker.class(Facade::Holder.class(program));
        for level in program.nesting(owner) {
            linker.class(program.public_class(level));
        }
        if program.is_constructible(owner) {
            linker.instantiate(program.definition_class(owner));
        }
        for field in program.public_fields(owner) {
            match field.exposure {
                Exposure::Computed | Exposure::EnumMember => _ = linker.class(Facade::Constants(owner).class(program)),
                Exposure::Stored => {
                    let members = program.object_layout(program.definition_class(owner)).members.iter();
                    let mut members = members.map(|placed| placed.member);
                    let stored = members.find(|&member| *program.member_key(member).name == *field.name);
                    stored.into_iter().for_each(|member| linker.use_member(member));
                }
                Exposure::Literal => {}
            }
        }
    }
}

impl Program<'_> {
    /// The class by which Java knows the type.
    fn public_class(&self, definition: TypeDef) -> Class {
        match self.info(definition).category {
            Category::Delegate => Facade::Function(definition).class(self),
            _ => self.definition_class(definition),
        }
    }

    fn is_constructible(&self, definition: TypeDef) -> bool {
        self.is_exported(definition)
            && self.surface(definition).own.iter().any(|member| matches!(member.action, Action::Construct(_)))
    }

    /// The classes that a Java class can extend, and their superclasses.
    fn extensible_lineages(&self) -> &FxHashSet<Class> {
        self.caches.api.extensible_lineages.get_or_init(|| {
            let extensible = self.exported_types().filter(|&definition| self.is_extensible(definition));
            extensible.flat_map(|definition| self.lineage(self.definition_class(definition))).collect()
        })
    }

    fn is_extensible(&self, definition: TypeDef) -> bool {
        self.is_constructible(definition) && !self.info(definition).is_sealed()
    }
}
