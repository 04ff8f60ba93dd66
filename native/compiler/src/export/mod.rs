//! The API that Java sees; `docs/java-api.md` is its reference.
//!
//! `selection` picks the types, `declared`, `conveniences` and `surface` work out their Java members, and `java_type`
//! says what each .NET type is in Java. `entries` builds the methods that Java calls, `callbacks` the slots that call
//! Java, and `convert` the conversions that both use. `classes` and `constructors` add what is not IR to the class
//! files, and `stubs` spells the same API as source.

mod arrays;
mod callbacks;
mod cancellation;
mod classes;
mod constructors;
mod conveniences;
mod convert;
mod declared;
mod entries;
mod enums;
mod fields;
mod java_type;
mod mappings;
mod member;
mod members;
mod naming;
mod nullness;
mod outgoing;
mod parameters;
mod recipes;
mod roots;
mod selection;
mod structs;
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
use self::conveniences::{Overloads, Relations};
use self::fields::PublicField;
use self::java_type::{Form, JavaType};
use self::member::{Action, Member};
pub(crate) use self::roots::{add_classes, add_implementations, add_roots};
use self::selection::Selection;
use self::supertypes::Supertypes;
use self::surface::Surface;
use crate::build::Builder;
use crate::model::classes::ClassKey;
use crate::model::names::digest;
use crate::model::symbols::Prototype;
use crate::problem::Outcome;
use crate::program::Program;

#[derive(Default)]
pub(crate) struct Api {
    selection: OnceLock<Selection>,
    surfaces: Memo<TypeDef, Surface>,
    supertypes: Memo<TypeDef, Supertypes>,
    fields: Memo<TypeDef, Vec<PublicField>>,
    relations: OnceLock<Relations>,
    related_overloads: Memo<TypeDef, Overloads>,
    visible_classes: OnceLock<FxHashSet<Class>>,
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
    /// What Java holds in place of a struct whose boxes have no class in common.
    Struct(TypeDef),
    /// `Ref<T>`.
    Holder,
    /// `TypeToken<T>`.
    TypeToken,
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
    /// Fills the overlay's table of recipes.
    Recipes,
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
            Facade::Struct(_) => Some(program.simple(program.interop_type(structs::BASE))),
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
            Facade::Function(definition) | Facade::Struct(definition) => program.source_name(definition),
            Facade::Lambda(bound) => adapter("Java", bound),
            Facade::DelegateView(bound) => adapter("View", bound),
            Facade::Constants(definition) => format!("{}$$Constants", of(definition)),
            Facade::Holder => format!("{}/Ref", program.runtime_package),
            Facade::TypeToken => format!("{}/TypeToken", program.runtime_package),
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
            Export::TypeOf(owner) => of(vec![object; program.info(owner).parameters.len()], runtime_type),
            Export::Constant(field) => {
                of(Vec::new(), program.exported_type(program.formal_field_type(field)).unwrap_or(object))
            }
            Export::BoxEnum(owner) => of(vec![program.underlying_type(owner)], plain(self.class(program))),
            Export::Recipes => Form::default(),
            Export::ToJava(_) | Export::FromJava(_) => of(vec![object.clone(), runtime_type], object),
        }
    }

    pub fn prototype(self, program: &Program) -> Prototype {
        let class = self.class(program);
        // The boxes of a generic struct, and its view, share methods but no superclass.
        let is_shared = matches!(self, Export::Member(owner, _) if program.needs_view(owner));
        let receiver = if is_shared { Ty::OBJECT } else { Ty::Ref(class) };
        self.form(program).prototype(program, self.has_receiver(program).then_some(receiver))
    }

    pub fn descriptor(self, program: &Program) -> Descriptor {
        self.form(program).descriptor(program)
    }

    pub fn class(self, program: &Program) -> Class {
        match self {
            Export::Member(owner, _) | Export::TypeOf(owner) | Export::BoxEnum(owner) => program.public_class(owner),
            Export::Recipes => Facade::Conversions('0').class(program),
            Export::Constant(field) => program.public_class(program.field_owner(field)),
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
            (Export::Recipes, _) => "$recipes".into(),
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
            Export::Recipes => recipes::add_all(builder),
            Export::Invoke(bound) => entries::invoke(builder, bound),
            Export::ToJava(bound) => convert::box_to_java(builder, bound),
            Export::FromJava(bound) => convert::box_from_java(builder, bound),
        }
    }
}

impl Program<'_> {
    /// The class by which Java knows the type.
    pub fn public_class(&self, definition: TypeDef) -> Class {
        match self.info(definition).category {
            Category::Delegate => Facade::Function(definition).class(self),
            _ if self.is_viewed(definition) => Facade::Struct(definition).class(self),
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
