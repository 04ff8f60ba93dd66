//! Methods and fields of instantiated types.

use cil2jvm_metadata::{CallingConvention, MethodSig, TypeSig};
use rustc_hash::FxHashMap;

use crate::definitions::{FieldDef, MethodDef};
use crate::tokens::Generics;
use crate::types::{Kind, Type, TypeList};
use crate::world::World;

/// From this many methods of one name on, as in a visitor, searching them one by one would be quadratic.
pub(crate) const INDEXED_OVERLOADS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Method {
    pub definition: MethodDef,
    /// The declaring type's generic arguments, then the method's own.
    pub arguments: TypeList,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    pub definition: FieldDef,
    pub owner: Type,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub has_this: bool,
    pub is_variadic: bool,
    /// Without `this`.
    pub parameters: Vec<Type>,
    pub result: Option<Type>,
}

impl World<'_> {
    /// `definition`, as a member of `owner`, which instantiates the type that declares it.
    pub fn member(&self, owner: Type, definition: MethodDef, own_arguments: &[Type]) -> Method {
        Method { definition, arguments: self.list(&[self.parts(owner), own_arguments].concat()) }
    }

    pub fn generics(&self, method: Method) -> Generics<'_> {
        let arguments = self.items(method.arguments);
        let count = self.info(self.method_owner(method.definition)).parameters.len();
        let (class, method) = arguments.split_at(count.min(arguments.len()));
        Generics { class, method }
    }

    pub fn owner(&self, method: Method) -> Type {
        self.named(self.method_owner(method.definition), self.generics(method).class)
    }

    pub fn formal_method(&self, definition: MethodDef) -> Method {
        let count = self.info(self.method_owner(definition)).parameters.len() + self.method_arity(definition);
        Method { definition, arguments: self.list(&self.formal_parameters(count)) }
    }

    pub fn substitute_method(&self, method: Method, arguments: &[Type]) -> Method {
        Method { arguments: self.substitute_list(method.arguments, arguments), ..method }
    }

    pub fn signature(&self, method: Method) -> &Signature {
        self.signatures.get(method, || {
            let assembly = method.definition.assembly;
            let parsed = self.read(assembly, MethodSig::parse(self.method_row(method.definition).signature));
            self.resolve_signature(assembly, &parsed, self.generics(method))
        })
    }

    pub fn resolve_signature(&self, assembly: crate::AssemblyId, parsed: &MethodSig, generics: Generics) -> Signature {
        let resolve = |ty| self.resolve_type_signature(assembly, ty, generics);
        Signature {
            has_this: parsed.has_this && !parsed.explicit_this,
            is_variadic: parsed.convention == CallingConvention::VarArg,
            parameters: parsed.parameters.iter().map(resolve).collect(),
            result: (*parsed.result.unmodified() != TypeSig::Void).then(|| resolve(&parsed.result)),
        }
    }

    pub(crate) fn placeholders(&self, count: usize) -> Vec<Type> {
        (0..count as u32).map(|index| self.intern(Kind::Placeholder(index))).collect()
    }

    /// The method of `owner` itself with this name, and a signature that is `wanted` when its own parameters are
    /// placeholders.
    pub(crate) fn declared_method(
        &self,
        owner: Type,
        name: &str,
        arity: usize,
        wanted: &Signature,
        accept: impl Fn(MethodDef) -> bool,
    ) -> Option<MethodDef> {
        let outline = |candidate| {
            let arity = self.method_arity(candidate);
            (arity, self.signature(self.member(owner, candidate, &self.placeholders(arity))))
        };
        let candidates = self.methods_named(self.definition(owner)?, name);
        if candidates.len() < INDEXED_OVERLOADS {
            return candidates.iter().copied().find(|&it| accept(it) && outline(it) == (arity, wanted));
        }
        let index = self.overloads.get((owner, candidates[0]), || {
            let mut index = FxHashMap::<_, Vec<_>>::default();
            candidates.iter().for_each(|&it| index.entry(outline(it).1.clone()).or_default().push(it));
            index
        });
        index.get(wanted)?.iter().copied().find(|&it| accept(it) && self.method_arity(it) == arity)
    }

    /// The type of `this`: a managed pointer, in a value type.
    pub fn receiver_type(&self, method: Method) -> Type {
        let owner = self.owner(method);
        if self.is_value_type(owner) { self.intern(Kind::ByRef(owner)) } else { owner }
    }

    /// The parameter types, with `this` first if there is one.
    pub fn argument_types(&self, method: Method) -> Vec<Type> {
        let signature = self.signature(method);
        let receiver = signature.has_this.then(|| self.receiver_type(method));
        receiver.into_iter().chain(signature.parameters.iter().copied()).collect()
    }

    /// The field's type, in terms of its declaring type's formal parameters.
    pub fn formal_field_type(&self, field: FieldDef) -> Type {
        *self.field_types.get(field, || {
            let parsed = self.read(field.assembly, TypeSig::parse_field(self.field_row(field).signature));
            let class = self.parts(self.formal(self.field_owner(field)));
            self.resolve_type_signature(field.assembly, &parsed, Generics { class, method: &[] })
        })
    }

    pub fn field_type(&self, field: Field) -> Type {
        self.substitute(self.formal_field_type(field.definition), self.parts(field.owner))
    }

    /// The constructor without parameters.
    pub fn default_constructor(&self, ty: Type) -> Option<Method> {
        let constructors = self.methods_named(self.definition(ty)?, ".ctor").iter();
        constructors
            .map(|&found| self.member(ty, found, &[]))
            .find(|&found| self.signature(found).parameters.is_empty())
    }
}
