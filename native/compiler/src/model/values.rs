//! How values travel in locals, arguments and results.

use cil2jvm_ir::{Class, Scalar, Ty};
use cil2jvm_types::{Category, Form, Kind, Layout, Method, Type};
use smallvec::{SmallVec, smallvec};

use super::runtime::Known;
use crate::program::Program;

#[derive(Clone, Copy)]
pub(crate) enum Repr<'p> {
    Number(Scalar),
    Reference(Class),
    /// A base and an offset, to a location of this type.
    Pointer(Option<Type>),
    /// One value for each leaf.
    Leaves(&'p Layout),
    /// An object that holds the value at offset zero and is never changed. If the type turns out at run time to be a
    /// reference type, it is the reference itself.
    Cell(&'p Layout),
}

/// The arguments and result of a call, as the callee's shape sees them.
pub(crate) struct Abi {
    /// With the receiver first, if there is one.
    pub parameters: Vec<Type>,
    pub result: Option<Type>,
    /// What a last, hidden argument is the runtime type of.
    pub context: Option<Type>,
}

impl Program<'_> {
    pub fn repr(&self, ty: Type) -> Repr<'_> {
        match *self.kind(ty) {
            Kind::Pointer(target) | Kind::ByRef(target) => Repr::Pointer(Some(target)),
            Kind::FunctionPointer(_) => Repr::Pointer(None),
            _ if self.is_reference(ty) => Repr::Reference(self.reference_class(ty)),
            _ if let Some(primitive) = self.primitive(ty) => Repr::Number(Scalar::of(primitive)),
            _ => match self.layout(ty) {
                layout if layout.form == Form::Scalars => Repr::Leaves(layout),
                layout => Repr::Cell(layout),
            },
        }
    }

    pub fn value_types(&self, ty: Type) -> SmallVec<[Ty; 4]> {
        match self.repr(ty) {
            Repr::Number(scalar) => smallvec![Ty::of(scalar)],
            Repr::Reference(class) => smallvec![Ty::Ref(class)],
            Repr::Pointer(_) => smallvec![Ty::OBJECT, Ty::Long],
            Repr::Leaves(layout) => layout.leaves.iter().map(|leaf| self.leaf_type(leaf)).collect(),
            Repr::Cell(_) => smallvec![Ty::OBJECT],
        }
    }

    /// The struct in whose class a result of several values is returned.
    pub fn carrier(&self, ty: Type) -> Option<Type> {
        match self.repr(ty) {
            Repr::Pointer(_) => Some(self.known_type(Known::ByReference)),
            Repr::Leaves(layout) if layout.leaves.len() > 1 => Some(ty),
            _ => None,
        }
    }

    pub fn result_type(&self, ty: Type) -> Option<Ty> {
        match self.carrier(ty) {
            Some(carrier) => Some(Ty::Ref(self.instance_class(carrier))),
            None => self.value_types(ty).first().copied(),
        }
    }

    /// The type from which shared code finds its generic arguments, unless it needs none.
    pub fn context_type(&self, method: Method) -> Option<Type> {
        match self.generics(method).method {
            _ if !self.any_open(self.method_shape(method).arguments) => None,
            [] => Some(self.owner(method)),
            _ => Some(self.intern(Kind::MethodContext(method.definition, method.arguments))),
        }
    }

    /// Whether the method finds its context in the runtime type of `this`.
    pub fn is_context_in_receiver(&self, method: Method) -> bool {
        !self.is_static(method.definition)
            && self.generics(method).method.is_empty()
            && matches!(self.category(self.owner(method)), Some(Category::Class | Category::Delegate))
    }

    /// Primitives never change themselves, so their methods need no pointer.
    pub fn takes_receiver_by_value(&self, method: Method) -> bool {
        !self.is_static(method.definition) && matches!(self.category(self.owner(method)), Some(Category::Primitive(_)))
    }

    pub fn abi(&self, method: Method) -> Abi {
        let mut parameters = self.argument_types(method);
        if self.takes_receiver_by_value(method) {
            parameters[0] = self.owner(method);
        }
        let context = self.context_type(method).filter(|_| !self.is_context_in_receiver(method));
        Abi { parameters, result: self.signature(method).result, context }
    }

    /// A static virtual method is called on a blank instance of the type that implements it.
    pub fn slot_abi(&self, method: Method) -> Abi {
        let mut abi = self.abi(method);
        if self.is_static(method.definition) {
            abi.parameters.insert(0, self.core().object);
        }
        abi
    }

    /// The callee is the first argument.
    pub fn pointer_abi(&self, signature: Type) -> Abi {
        let mut parameters = self.parts(signature).to_vec();
        let result = std::mem::replace(&mut parameters[0], self.known_type(Known::FunctionPointer));
        Abi { parameters, result: (result != self.core().void).then_some(result), context: None }
    }

    /// The function pointer type that stands for all those which pass the same values.
    pub fn pointer_signature(&self, result: Option<Type>, parameters: &[Type]) -> Type {
        use cil2jvm_types::Primitive::{F32, F64, I32, I64};
        let erase = |&ty: &Type| match self.repr(ty) {
            Repr::Number(scalar) => self.primitive_type(match Ty::of(scalar) {
                Ty::Int => I32,
                Ty::Long => I64,
                Ty::Float => F32,
                _ => F64,
            }),
            Repr::Reference(_) => self.core().object,
            Repr::Pointer(_) => self.intern(Kind::Pointer(self.core().void)),
            Repr::Cell(layout) if layout.form == Form::Dynamic => self.formal_parameters(1)[0],
            Repr::Leaves(_) | Repr::Cell(_) => self.shape(ty),
        };
        let result = result.as_ref().map_or(self.core().void, erase);
        let types: Vec<_> = [result].into_iter().chain(parameters.iter().map(erase)).collect();
        self.intern(Kind::FunctionPointer(self.list(&types)))
    }
}
