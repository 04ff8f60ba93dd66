//! Which JVM classes exist, and what each extends.

use cil2jvm_classfile::{JType, Name};
use cil2jvm_ir::{Class, Member, Scalar, Ty};
use cil2jvm_types::{Category, Form, Kind, Method, MethodDef, Storage, Type, TypeDef};

use super::runtime::Known;
use crate::program::Program;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ClassKey {
    /// A class of the JDK, or an array type by its descriptor.
    Java(Name),
    /// An array of a class that we generate.
    ArrayOf(Class),
    /// A type's own class. For a generic one, it also serves the shape whose arguments are all references.
    Definition(TypeDef),
    /// Another shape: a subclass that only forwards virtual calls, or a struct's own class.
    Shape(Type),
    /// The static fields of a type, as the instance fields of one object for each instantiation.
    Statics(TypeDef, Lifetime),
    Closure(Closure),
    /// The overlay's `Blob`, known to keep its bits in an array of this scalar.
    Blob(Scalar),
    /// Holds the result of one of the overlay's `[Constant]` methods.
    Constant(MethodDef),
    /// Holds the `VarHandle` of a field, as a constant that HotSpot can compile to one instruction.
    Handle(Member),
    /// Holds part of the tables that describe types at run time.
    Tables(u32),
    /// Holds a share of the code that belongs to another class.
    Code(Class, u32),
    /// Holds the invokers of a type's members, so that only reflection loads them.
    Invokers(TypeDef),
    /// A class that exists only for Java callers.
    Facade(crate::export::Facade),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Lifetime {
    Process,
    Thread,
}

/// A delegate or function pointer bound to one method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Closure {
    /// The delegate's shape; a function pointer has none.
    pub delegate: Option<Type>,
    pub target: Method,
    pub is_virtual: bool,
}

impl Program<'_> {
    /// The class that holds a definition's fields and code.
    pub fn definition_class(&self, definition: TypeDef) -> Class {
        match &self.info(definition).java_name {
            Some(name) => self.java_class(name),
            None if Some(definition) == self.definition(self.core().object) => self.known_class(Known::Managed),
            None => self.class(ClassKey::Definition(definition)),
        }
    }

    /// The exact class of an object, or a box, of a named type.
    pub fn instance_class(&self, ty: Type) -> Class {
        let shape = self.shape(ty);
        match self.definition(shape) {
            Some(definition) if self.parts(shape).iter().all(|&part| matches!(self.kind(part), Kind::Shared(_))) => {
                self.definition_class(definition)
            }
            _ => self.class(ClassKey::Shape(shape)),
        }
    }

    /// What a location of a reference type is declared as. Strings and arrays implement interfaces that their classes
    /// may not, and the verifier ignores interfaces anyway.
    pub fn reference_class(&self, ty: Type) -> Class {
        match *self.kind(ty) {
            _ if ty == self.core().object => Class::OBJECT,
            _ if ty == self.core().string => Class::STRING,
            _ if ty == self.core().array => self.known_class(Known::JvmArray),
            Kind::Vector(_) | Kind::Array(..) => self.known_class(Known::JvmArray),
            Kind::Named(..) if let Some(element) = self.java_array_element(ty) => self.java_array_class(element),
            Kind::Named(definition, _) => match self.info(definition) {
                info if info.is_interface() && info.java_name.is_none() => Class::OBJECT,
                _ => self.definition_class(definition),
            },
            _ => Class::OBJECT,
        }
    }

    pub fn array_class(&self, element: Scalar) -> Class {
        self.java_class(&scalar_type(element).array().descriptor())
    }

    /// The class of the memory behind arrays and buffers with this storage.
    pub fn storage_class(&self, storage: Storage) -> Class {
        match storage.bits {
            Some(bits) if storage.references => self.class(ClassKey::Blob(bits)),
            bits => self.array_class(bits.unwrap_or(Scalar::Reference)),
        }
    }

    /// The element of an array class.
    pub fn element_of(&self, array: Class) -> Option<(Scalar, Ty)> {
        let scalar = match self.class_key(array) {
            ClassKey::ArrayOf(element) => return Some((Scalar::Reference, Ty::Ref(*element))),
            ClassKey::Java(name) => match name.strip_prefix('[')? {
                "B" | "Z" => Scalar::I8,
                "S" => Scalar::I16,
                "C" => Scalar::U16,
                "I" => Scalar::I32,
                "J" => Scalar::I64,
                "F" => Scalar::F32,
                "D" => Scalar::F64,
                element => return Some((Scalar::Reference, self.ir_type(&JType::parse(element)?))),
            },
            _ => return None,
        };
        Some((scalar, Ty::of(scalar)))
    }

    /// The shape whose methods the class's instances have.
    pub fn class_type(&self, class: Class) -> Option<Type> {
        match *self.class_key(class) {
            ClassKey::Definition(definition) => Some(*self.caches.definition_types.get(definition, || {
                if self.serves_every_shape(definition) {
                    self.formal(definition)
                } else {
                    self.shared_shape(definition)
                }
            })),
            ClassKey::Shape(shape) => Some(shape),
            ClassKey::Closure(closure) => closure.delegate.or_else(|| Some(self.known_type(Known::FunctionPointer))),
            ClassKey::Facade(facade) => facade.class_type(self),
            _ => None,
        }
    }

    pub fn is_interface_class(&self, class: Class) -> bool {
        match *self.class_key(class) {
            ClassKey::Definition(definition) => self.info(definition).is_interface(),
            ClassKey::Facade(facade) => facade.is_interface(),
            _ => false,
        }
    }

    /// `None` for the JDK's classes, whose hierarchy we do not read.
    pub fn super_class(&self, class: Class) -> Option<Class> {
        *self.caches.super_classes.get(class, || {
            Some(match *self.class_key(class) {
                ClassKey::Java(_) | ClassKey::ArrayOf(_) => return None,
                ClassKey::Definition(definition) => self.super_of_shape(self.shared_shape(definition)),
                ClassKey::Shape(shape) if self.is_value_type(shape) => self.super_of_shape(shape),
                ClassKey::Shape(_) | ClassKey::Closure(_) => {
                    self.definition_class(self.definition(self.class_type(class)?)?)
                }
                ClassKey::Statics(..) => self.known_class(Known::Statics),
                ClassKey::Blob(_) => self.known_class(Known::Blob),
                ClassKey::Constant(_)
                | ClassKey::Handle(_)
                | ClassKey::Tables(_)
                | ClassKey::Invokers(_)
                | ClassKey::Code(..) => Class::OBJECT,
                ClassKey::Facade(facade) => facade.super_class(self),
            })
        })
    }

    fn super_of_shape(&self, shape: Type) -> Class {
        let is_buffer = || matches!(self.layout(shape).form, Form::Buffer | Form::Dynamic);
        match self.ancestors(shape).last().and(self.base_type(shape)).and_then(|base| self.definition(base)) {
            _ if shape == self.core().exception => self.known_class(Known::ManagedThrowable),
            _ if shape == self.known_type(Known::Managed) || self.is_interface(shape) => Class::OBJECT,
            _ if self.category(shape) == Some(Category::Struct) && is_buffer() => self.known_class(Known::BufferBox),
            Some(base) => self.definition_class(base),
            None => self.known_class(Known::Managed),
        }
    }

    /// The class, then its superclasses.
    pub fn lineage(&self, class: Class) -> impl Iterator<Item = Class> {
        std::iter::successors(Some(class), |&class| self.super_class(class))
    }

    /// Whether every value of `from` is known to be a `to`.
    pub fn is_subclass(&self, from: Class, to: Class) -> bool {
        from == to
            || to == Class::OBJECT
            || from == Class::NULL
            || self.lineage(from).any(|ancestor| {
                ancestor == to || to == Class::THROWABLE && ancestor == self.known_class(Known::ManagedThrowable)
            })
    }

    pub fn jvm_type(&self, ty: Ty) -> JType {
        match ty {
            Ty::Int => JType::Int,
            Ty::Long => JType::Long,
            Ty::Float => JType::Float,
            Ty::Double => JType::Double,
            Ty::Ref(Class::NULL) => JType::object(),
            Ty::Ref(class) => JType::Reference(self.class_name(class).clone()),
        }
    }

    /// Only for a type that names no class of ours.
    pub fn ir_type(&self, ty: &JType) -> Ty {
        match ty {
            JType::Long => Ty::Long,
            JType::Float => Ty::Float,
            JType::Double => Ty::Double,
            JType::Reference(name) => Ty::Ref(self.java_class(name)),
            _ => Ty::Int,
        }
    }
}

/// The JVM type of a field or an element that holds the scalar.
pub(crate) fn scalar_type(scalar: Scalar) -> JType {
    match scalar {
        Scalar::I8 | Scalar::U8 => JType::Byte,
        Scalar::I16 => JType::Short,
        Scalar::U16 => JType::Char,
        Scalar::I32 => JType::Int,
        Scalar::I64 => JType::Long,
        Scalar::F32 => JType::Float,
        Scalar::F64 => JType::Double,
        Scalar::Reference => JType::object(),
    }
}
