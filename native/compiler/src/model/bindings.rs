//! C# declarations that stand for Java classes and their members.

use cil2jvm_classfile::{Descriptor, JType, MethodRef};
use cil2jvm_ir::{Class, Ty};
use cil2jvm_types::{ATTRIBUTE_NAMESPACE, Method, MethodDef, Primitive, Type};

use super::classes::{ClassKey, scalar_type};
use super::symbols::{JavaAccess, JavaMember, Prototype};
use super::values::Repr;
use crate::program::Program;

/// The Java name of the overlay's `JavaArray<T>`.
const ARRAY_BINDING: &str = "[";

impl Program<'_> {
    pub fn is_java_type(&self, ty: Type) -> bool {
        self.type_info(ty).is_some_and(|info| info.java_name.is_some())
    }

    pub fn java_array_element(&self, ty: Type) -> Option<Type> {
        (self.type_info(ty)?.java_name.as_deref() == Some(ARRAY_BINDING)).then(|| self.parts(ty).first().copied())?
    }

    pub fn java_array_class(&self, element: Type) -> Class {
        match self.repr(element) {
            Repr::Reference(class) if !matches!(self.class_key(class), ClassKey::Java(_)) => {
                self.class(ClassKey::ArrayOf(class))
            }
            _ => self.java_class(&self.java_type(element).array().descriptor()),
        }
    }

    /// The type that a primitive or a reference has in a Java descriptor.
    pub fn java_type(&self, ty: Type) -> JType {
        match self.repr(ty) {
            _ if self.primitive(ty) == Some(Primitive::Bool) => JType::Boolean,
            Repr::Number(scalar) => scalar_type(scalar),
            Repr::Reference(class) => self.jvm_type(Ty::Ref(class)),
            _ => JType::object(),
        }
    }

    pub fn java_descriptor(&self, method: Method) -> Descriptor {
        let signature = self.signature(method);
        let parameters: Vec<_> = signature.parameters.iter().map(|&ty| self.java_type(ty)).collect();
        Descriptor::new(parameters, signature.result.map(|ty| self.java_type(ty)))
    }

    /// The name under which Java knows a method, if it does.
    pub fn java_name(&self, method: MethodDef) -> Option<String> {
        let (owner, name) = (self.method_owner(method), self.method_row(method).name);
        if Some(owner) == self.definition(self.core().object) && !self.is_static(method) {
            let names = [("ToString", "toString"), ("Equals", "equals"), ("GetHashCode", "hashCode")];
            return names.iter().find(|(own, _)| *own == name).map(|(_, java)| (*java).into());
        }
        let given = || self.attribute_text(method.assembly, method.token(), ATTRIBUTE_NAMESPACE, "JavaNameAttribute");
        match self.info(owner).java_name {
            Some(_) => given().or(Some(name.into())),
            None => self.is_overlay(method.assembly).then(given)?,
        }
    }

    /// What a method of a bound class stands for. A property is a field.
    pub fn java_member(&self, method: Method) -> JavaMember {
        let owner = self.owner(method);
        let name = self.java_name(method.definition).unwrap_or_default();
        let is_static = self.is_static(method.definition);
        let (access, name) = match (name.as_str(), name.strip_prefix("get_")) {
            (".ctor", _) => (JavaAccess::New, "<init>"),
            (_, Some(field)) if is_static => (JavaAccess::StaticField, field),
            (name, _) if is_static => (JavaAccess::Static, name),
            (name, _) => (JavaAccess::Virtual, name),
        };
        let class = self.reference_class(owner);
        let abi = self.abi(method);
        let mut prototype = self.abi_prototype(&abi);
        if access == JavaAccess::New {
            prototype = Prototype { parameters: prototype.parameters.split_off(1), result: Some(Ty::Ref(class)) };
        }
        let (class, interface) = (self.class_name(class).clone(), self.is_interface(owner));
        let reference = MethodRef { class, name: name.into(), descriptor: self.java_descriptor(method), interface };
        JavaMember { access, reference, prototype }
    }

    /// A method of the JDK, by its descriptor.
    pub fn jdk_member(&self, access: JavaAccess, class: &str, name: &str, descriptor: &str) -> JavaMember {
        let descriptor = Descriptor::parse(descriptor).expect("the compiler's descriptors are well formed");
        let receiver = (access == JavaAccess::Virtual).then(|| Ty::Ref(self.java_class(class)));
        let prototype = Prototype {
            parameters: receiver.into_iter().chain(descriptor.parameters.iter().map(|ty| self.ir_type(ty))).collect(),
            result: descriptor.result.as_ref().map(|ty| self.ir_type(ty)),
        };
        JavaMember {
            access,
            reference: MethodRef { class: class.into(), name: name.into(), descriptor, interface: false },
            prototype,
        }
    }
}
