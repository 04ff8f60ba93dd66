//! Interned types, and substitution of their generic parameters.

use cil2jvm_metadata::Primitive;
use smallvec::SmallVec;

use crate::definitions::{Category, MethodDef, TypeDef, TypeInfo};
use crate::world::{AssemblyId, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeList(u32);

/// A place in an instantiation: an argument, an argument of that argument, and so on. A method's arguments follow its
/// type's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Path(pub SmallVec<[u16; 8]>);

impl Path {
    pub fn child(&self, index: usize) -> Path {
        Path(self.0.iter().copied().chain([index as u16]).collect())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Named(TypeDef, TypeList),
    /// A generic definition itself, as in `typeof(List<>)`.
    Definition(TypeDef),
    /// A one-dimensional array that starts at zero.
    Vector(Type),
    Array(Type, u32),
    Pointer(Type),
    ByRef(Type),
    /// The result, then the parameters.
    FunctionPointer(TypeList),
    /// Some reference type, known only when the code runs.
    Shared(Path),
    /// Any type at all, known only when the code runs. Formal parameters are of this kind.
    Universal(Path),
    /// A method's own generic parameter, while signatures from different classes are compared.
    Placeholder(u32),
    /// Stands for an instantiated generic method where shared code needs its arguments at run time.
    MethodContext(MethodDef, TypeList),
    /// A type that could not be found, with the reason.
    Missing(String),
}

/// Substitution can make a type deeper without end, and double it at each step. `docs/limits.md` states these.
const MAX_TYPE_DEPTH: u16 = 200;
const MAX_TYPE_PARTS: u32 = 20_000;

/// Facts about a type that follow from those of its parts.
#[derive(Clone, Copy)]
pub(crate) struct Traits {
    open: bool,
    universal: bool,
    missing: bool,
    depth: u16,
    /// How many types its name spells out.
    size: u32,
    /// The first assembly that defines a part of it. The user's come before the platform's.
    origin: AssemblyId,
}

impl<'a> World<'a> {
    pub fn intern(&self, kind: Kind) -> Type {
        Type(self.types.intern_with(&kind, || self.traits_of(&kind)))
    }

    fn traits_of(&self, kind: &Kind) -> Traits {
        let own = Traits {
            open: matches!(kind, Kind::Shared(_) | Kind::Universal(_)),
            universal: matches!(kind, Kind::Universal(_)),
            missing: matches!(kind, Kind::Missing(_)),
            depth: 0,
            size: 1,
            origin: if let Kind::Named(definition, _) = kind { definition.assembly } else { self.core_library },
        };
        let traits = self.parts_of(kind).iter().map(|part| self.types.value(part.0)).fold(own, |all, part| Traits {
            open: all.open | part.open,
            universal: all.universal | part.universal,
            missing: all.missing | part.missing,
            depth: all.depth.max(part.depth + 1),
            size: all.size.saturating_add(part.size),
            origin: all.origin.min(part.origin),
        });
        if traits.depth > MAX_TYPE_DEPTH || traits.size > MAX_TYPE_PARTS {
            let cause = format!(
                "a generic type that expands without end, or to more than {MAX_TYPE_DEPTH} levels or \
                 {MAX_TYPE_PARTS} parts"
            );
            self.damaged(traits.origin, cil2jvm_metadata::Error::BeyondLimit(cause.into()));
        }
        traits
    }

    pub(crate) fn depth(&self, ty: Type) -> u16 {
        self.types.value(ty.0).depth
    }

    /// The assembly to blame for what is wrong with a type.
    pub(crate) fn origin(&self, ty: Type) -> AssemblyId {
        self.types.value(ty.0).origin
    }

    pub fn kind(&self, ty: Type) -> &Kind {
        self.types.key(ty.0)
    }

    pub fn list(&self, types: &[Type]) -> TypeList {
        TypeList(self.lists.intern_with(types, || ()))
    }

    pub fn items(&self, list: TypeList) -> &[Type] {
        self.lists.key(list.0)
    }

    /// The generic arguments or the element type.
    pub fn parts(&self, ty: Type) -> &[Type] {
        self.parts_of(self.kind(ty))
    }

    fn parts_of<'k>(&'k self, kind: &'k Kind) -> &'k [Type] {
        match kind {
            Kind::Named(_, list) | Kind::MethodContext(_, list) | Kind::FunctionPointer(list) => self.items(*list),
            Kind::Vector(element) | Kind::Array(element, _) | Kind::Pointer(element) | Kind::ByRef(element) => {
                std::slice::from_ref(element)
            }
            _ => &[],
        }
    }

    pub fn named(&self, definition: TypeDef, arguments: &[Type]) -> Type {
        self.intern(Kind::Named(definition, self.list(arguments)))
    }

    pub fn simple(&self, definition: TypeDef) -> Type {
        self.named(definition, &[])
    }

    pub fn formal_parameters(&self, count: usize) -> Vec<Type> {
        (0..count).map(|index| self.intern(Kind::Universal(Path::default().child(index)))).collect()
    }

    /// The definition, instantiated over its own parameters.
    pub fn formal(&self, definition: TypeDef) -> Type {
        self.named(definition, &self.formal_parameters(self.info(definition).parameters.len()))
    }

    /// Replaces each parameter with what lies at its path in `arguments`.
    pub fn substitute(&self, ty: Type, arguments: &[Type]) -> Type {
        if !self.is_open(ty) {
            return ty;
        }
        self.intern(match *self.kind(ty) {
            Kind::Shared(ref path) | Kind::Universal(ref path) => return self.follow(path, arguments),
            Kind::Named(definition, list) => Kind::Named(definition, self.substitute_list(list, arguments)),
            Kind::MethodContext(method, list) => Kind::MethodContext(method, self.substitute_list(list, arguments)),
            Kind::FunctionPointer(list) => Kind::FunctionPointer(self.substitute_list(list, arguments)),
            Kind::Vector(element) => Kind::Vector(self.substitute(element, arguments)),
            Kind::Array(element, rank) => Kind::Array(self.substitute(element, arguments), rank),
            Kind::Pointer(target) => Kind::Pointer(self.substitute(target, arguments)),
            Kind::ByRef(target) => Kind::ByRef(self.substitute(target, arguments)),
            Kind::Definition(_) | Kind::Placeholder(_) | Kind::Missing(_) => return ty,
        })
    }

    pub fn substitute_list(&self, list: TypeList, arguments: &[Type]) -> TypeList {
        let items: SmallVec<[Type; 4]> = self.items(list).iter().map(|&ty| self.substitute(ty, arguments)).collect();
        self.list(&items)
    }

    fn follow(&self, path: &Path, arguments: &[Type]) -> Type {
        let mut steps = path.0.iter().map(|&step| usize::from(step));
        let first = steps.next().and_then(|step| arguments.get(step).copied());
        let found = steps.fold(first, |ty, step| self.parts(ty?).get(step).copied());
        found.unwrap_or_else(|| self.intern(Kind::Missing("a generic parameter has no argument".into())))
    }

    /// Whether some part of the type is known only at run time.
    pub fn is_open(&self, ty: Type) -> bool {
        self.types.value(ty.0).open
    }

    pub fn mentions_universal(&self, ty: Type) -> bool {
        self.types.value(ty.0).universal
    }

    /// Why some part of the type could not be found.
    pub fn missing_part(&self, ty: Type) -> Option<&str> {
        match self.kind(ty) {
            _ if !self.types.value(ty.0).missing => None,
            Kind::Missing(reason) => Some(reason),
            _ => self.parts(ty).iter().find_map(|&part| self.missing_part(part)),
        }
    }

    pub fn definition(&self, ty: Type) -> Option<TypeDef> {
        match self.kind(ty) {
            Kind::Named(definition, _) => Some(*definition),
            _ => None,
        }
    }

    pub fn type_info(&self, ty: Type) -> Option<&TypeInfo<'a>> {
        self.definition(ty).map(|definition| self.info(definition))
    }

    pub fn category(&self, ty: Type) -> Option<Category> {
        self.type_info(ty).map(|info| info.category)
    }

    pub fn is_value_type(&self, ty: Type) -> bool {
        self.type_info(ty).is_some_and(TypeInfo::is_value_type)
    }

    pub fn is_interface(&self, ty: Type) -> bool {
        self.category(ty) == Some(Category::Interface)
    }

    /// Whether values of the type are certainly object references.
    pub fn is_reference(&self, ty: Type) -> bool {
        match self.kind(ty) {
            Kind::Named(definition, _) => !self.info(*definition).is_value_type(),
            Kind::Pointer(_) | Kind::ByRef(_) | Kind::FunctionPointer(_) | Kind::Universal(_) => false,
            _ => true,
        }
    }

    pub fn is_universal_parameter(&self, ty: Type) -> bool {
        matches!(self.kind(ty), Kind::Universal(_))
    }

    /// The primitive that the type is, or that underlies it if it is an enum.
    pub fn primitive(&self, ty: Type) -> Option<Primitive> {
        match self.category(ty)? {
            Category::Primitive(primitive) | Category::Enum(primitive) => Some(primitive),
            _ => None,
        }
    }

    pub fn nullable_underlying(&self, ty: Type) -> Option<Type> {
        (self.definition(ty) == Some(self.core().nullable)).then(|| self.parts(ty)[0])
    }
}
