//! Base types, interfaces and casts (I.8.7).

use cil2jvm_metadata::flags::generic_param::{CONTRAVARIANT, COVARIANT};
use cil2jvm_metadata::{Primitive, Token};

use crate::abort::MAX_DEPTH;
use crate::definitions::{Category, TypeDef};
use crate::tokens::Generics;
use crate::types::{Kind, Type};
use crate::world::World;

/// Generic interfaces can double at each level of inheritance. `docs/limits.md` states this.
const MAX_INTERFACES: usize = 2000;

impl World<'_> {
    pub fn base_type(&self, ty: Type) -> Option<Type> {
        *self.bases.get(ty, || match *self.kind(ty) {
            Kind::Named(definition, _) if let Some(base) = self.declared_base(definition) => Some(self.simple(base)),
            Kind::Named(definition, arguments) => {
                let extends = self.info(definition).extends;
                let generics = Generics { class: self.items(arguments), method: &[] };
                (!extends.is_nil()).then(|| self.supertype(definition, extends, generics, false))
            }
            Kind::Vector(_) | Kind::Array(..) => Some(self.core().array),
            _ => None,
        })
    }

    /// One of the wrong kind, as another version of a dependency can supply, fails only the type that names it.
    fn supertype(&self, of: TypeDef, token: Token, generics: Generics, wants_interface: bool) -> Type {
        let ty = self.resolve_type(of.assembly, token, generics);
        let fits = match self.category(ty) {
            Some(Category::Interface) => wants_interface,
            Some(Category::Class | Category::Delegate) => !wants_interface,
            _ => matches!(self.kind(ty), Kind::Missing(_)),
        };
        if fits {
            return ty;
        }
        let verb = if wants_interface { "implement" } else { "extend" };
        self.intern(Kind::Missing(format!("{} cannot {verb} {}", self.definition_name(of), self.display(ty))))
    }

    /// The type, then its base types.
    pub fn ancestors(&self, ty: Type) -> impl Iterator<Item = Type> {
        std::iter::successors(Some(ty), |&ty| self.base_type(ty)).enumerate().map(|(depth, ancestor)| {
            if let (MAX_DEPTH.., Some(definition)) = (depth, self.definition(ancestor)) {
                let name = self.info(definition).name;
                self.damaged(
                    definition.assembly,
                    format_args!("{name} derives from itself, or from more than {MAX_DEPTH} others"),
                );
            }
            ancestor
        })
    }

    /// The instantiation of `definition` that `ty` is or derives from.
    pub fn ancestor(&self, ty: Type, definition: TypeDef) -> Option<Type> {
        self.ancestors(ty).find(|&ancestor| self.definition(ancestor) == Some(definition))
    }

    /// Why the type cannot be loaded: it, an argument, a base type or an interface is missing.
    pub fn load_failure(&self, ty: Type) -> Option<&str> {
        let supertypes = self.ancestors(ty).chain(self.all_interfaces(ty).iter().copied());
        supertypes.into_iter().find_map(|supertype| self.missing_part(supertype))
    }

    /// The interfaces that the type names itself.
    pub fn declared_interfaces(&self, ty: Type) -> Vec<Type> {
        match *self.kind(ty) {
            Kind::Named(definition @ TypeDef { assembly, row }, arguments) => {
                let generics = Generics { class: self.items(arguments), method: &[] };
                let tokens = self.read(assembly, self.module(assembly).interfaces(row));
                tokens.into_iter().map(|token| self.supertype(definition, token, generics, true)).collect()
            }
            Kind::Vector(element) if !matches!(self.kind(element), Kind::Pointer(_) | Kind::FunctionPointer(_)) => {
                self.core().vector_interfaces.map(|interface| self.named(interface, &[element])).into()
            }
            _ => Vec::new(),
        }
    }

    /// Every interface of the type: its own, with those they extend, before its base type's.
    pub fn all_interfaces(&self, ty: Type) -> &[Type] {
        self.interfaces.get(ty, || {
            let _level = self.descend(self.origin(ty), "a type derives from itself, or from more than 500 others");
            let declared = self.declared_interfaces(ty);
            let inherited = declared.iter().copied().chain(self.base_type(ty));
            let mut all = Vec::new();
            for &interface in declared.iter().chain(inherited.flat_map(|parent| self.all_interfaces(parent))) {
                if !all.contains(&interface) {
                    all.push(interface);
                }
                if all.len() > MAX_INTERFACES {
                    let cause = format!("a type with more than {MAX_INTERFACES} interfaces");
                    self.damaged(self.origin(ty), cil2jvm_metadata::Error::BeyondLimit(cause.into()));
                }
            }
            all
        })
    }

    /// Whether an object of exactly type `from` is a `to`; `None` when that depends on run-time arguments.
    pub fn is_assignable(&self, from: Type, to: Type) -> Option<bool> {
        let is_parameter = |ty| matches!(self.kind(ty), Kind::Shared(_) | Kind::Universal(_));
        if from == to || to == self.core().object {
            return Some(true);
        }
        if self.is_value_type(to) && matches!(self.kind(from), Kind::Shared(_)) {
            return Some(false);
        }
        if is_parameter(from) || is_parameter(to) {
            return None;
        }
        let assembly = self.origin(from).min(self.origin(to));
        let _level = self.descend(assembly, "a variant interface expands without end");
        match (self.kind(from), self.kind(to)) {
            (&Kind::Vector(from), &Kind::Vector(to)) => self.elements_assignable(from, to),
            (&Kind::Array(from, rank), &Kind::Array(to, other)) if rank == other => self.elements_assignable(from, to),
            (&Kind::Vector(element), Kind::Named(definition, _)) if self.is_vector_interface(*definition) => {
                self.elements_assignable(element, self.parts(to)[0])
            }
            (_, &Kind::Named(definition, _)) => {
                let candidates = self.ancestors(from).chain(self.all_interfaces(from).iter().copied());
                let matching = candidates.filter(|&candidate| self.definition(candidate) == Some(definition));
                any(matching.map(|candidate| self.arguments_assignable(definition, candidate, to)))
            }
            _ => Some(false),
        }
    }

    /// Whether vectors implement instantiations of this generic interface.
    pub fn is_vector_interface(&self, definition: TypeDef) -> bool {
        let vector = self.intern(Kind::Vector(self.core().object));
        self.info(definition).is_generic()
            && self.all_interfaces(vector).iter().any(|&interface| self.definition(interface) == Some(definition))
    }

    fn arguments_assignable(&self, definition: TypeDef, from: Type, to: Type) -> Option<bool> {
        let pairs = self.parts(from).iter().zip(self.parts(to)).zip(&self.info(definition).parameters);
        all(pairs.map(|((&from, &to), flags)| match flags & (COVARIANT | CONTRAVARIANT) {
            COVARIANT if self.is_reference(from) => self.is_assignable(from, to),
            CONTRAVARIANT if self.is_reference(to) => self.is_assignable(to, from),
            _ => self.are_equal(from, to),
        }))
    }

    fn elements_assignable(&self, from: Type, to: Type) -> Option<bool> {
        let signed = |primitive| match primitive {
            Primitive::U8 => Primitive::I8,
            Primitive::U16 => Primitive::I16,
            Primitive::U32 => Primitive::I32,
            Primitive::U64 => Primitive::I64,
            Primitive::USize => Primitive::ISize,
            other => other,
        };
        match (self.primitive(from), self.primitive(to)) {
            (Some(from), Some(to)) => Some(signed(from) == signed(to)),
            _ if self.is_reference(from) => self.is_assignable(from, to),
            _ => self.are_equal(from, to),
        }
    }

    /// Whether the two are the same type; `None` when that depends on run-time arguments.
    pub fn are_equal(&self, left: Type, right: Type) -> Option<bool> {
        if left == right || !self.is_open(left) && !self.is_open(right) {
            return Some(left == right);
        }
        let parts = || all(self.parts(left).iter().zip(self.parts(right)).map(|(&a, &b)| self.are_equal(a, b)));
        match (self.kind(left), self.kind(right)) {
            (Kind::Universal(_), _) | (_, Kind::Universal(_)) => None,
            (Kind::Shared(_), _) => (!self.is_reference(right)).then_some(false),
            (_, Kind::Shared(_)) => (!self.is_reference(left)).then_some(false),
            (Kind::Named(left, _), Kind::Named(right, _)) if left != right => Some(false),
            (Kind::Array(_, left), Kind::Array(_, right)) if left != right => Some(false),
            (left, right) if std::mem::discriminant(left) == std::mem::discriminant(right) => parts(),
            _ => Some(false),
        }
    }
}

/// "Or", where `None` is unknown.
fn any(answers: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut result = Some(false);
    for answer in answers {
        match answer {
            Some(true) => return answer,
            Some(false) => {}
            None => result = None,
        }
    }
    result
}

fn all(answers: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    any(answers.map(|answer| answer.map(|holds| !holds))).map(|some_fails| !some_fails)
}
