//! What each .NET type is in Java.

use cil2jvm_classfile::{Descriptor, JType};
use cil2jvm_ir::{Class, Ty};
use cil2jvm_types::{Category, Kind, Method, Primitive, Type, TypeDef};

use super::Facade;
use super::arrays::Span;
use super::mappings::{MAP, Mapping};
use crate::model::classes::ClassKey;
use crate::model::symbols::Prototype;
use crate::program::Program;

/// Ends the search through delegates whose signatures mention each other.
const MAX_DELEGATE_DEPTH: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum JavaType {
    Primitive(JType),
    Class(Class, Vec<JavaType>),
    Array(Box<JavaType>),
    /// By its position among the generic parameters of the type, and then the method.
    Variable(usize),
    /// A wildcard, which only the signatures that Java reads have.
    Extends(Box<JavaType>),
}

/// The types in a Java method's signature.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Form {
    pub parameters: Vec<JavaType>,
    pub result: Option<JavaType>,
}

/// How a value gets from one side to the other.
#[derive(Clone, Copy)]
pub(super) enum Crossing {
    Primitive(Primitive),
    /// Java gets the object itself.
    Same(Class),
    /// The overlay decides from the value.
    Dynamic,
    Enum(TypeDef),
    Struct(TypeDef),
    /// Java gets a [`Facade::Struct`].
    Viewed(TypeDef),
    Nullable(Type),
    Array(Type),
    /// An array of several dimensions.
    Rectangle(Type, u32),
    Delegate(TypeDef),
    Mapped(&'static Mapping),
    Tuple(usize),
    Span(Span),
}

/// Java's type for the primitive, the name of that type, and its box. Unsigned values keep their bits.
pub(super) fn java_primitive(primitive: Primitive) -> (JType, &'static str, &'static str) {
    match primitive {
        Primitive::Bool => (JType::Boolean, "boolean", "java/lang/Boolean"),
        Primitive::Char => (JType::Char, "char", "java/lang/Character"),
        Primitive::I8 | Primitive::U8 => (JType::Byte, "byte", "java/lang/Byte"),
        Primitive::I16 | Primitive::U16 => (JType::Short, "short", "java/lang/Short"),
        Primitive::I32 | Primitive::U32 => (JType::Int, "int", "java/lang/Integer"),
        Primitive::F32 => (JType::Float, "float", "java/lang/Float"),
        Primitive::F64 => (JType::Double, "double", "java/lang/Double"),
        _ => (JType::Long, "long", "java/lang/Long"),
    }
}

impl JavaType {
    pub const OBJECT: JavaType = JavaType::Class(Class::OBJECT, Vec::new());

    pub fn class(&self) -> Option<Class> {
        if let JavaType::Class(class, _) = *self { Some(class) } else { None }
    }

    pub fn collect_classes(&self, classes: &mut Vec<Class>) {
        match self {
            JavaType::Class(class, arguments) => {
                classes.push(*class);
                arguments.iter().for_each(|argument| argument.collect_classes(classes));
            }
            JavaType::Array(inner) | JavaType::Extends(inner) => inner.collect_classes(classes),
            JavaType::Primitive(_) | JavaType::Variable(_) => {}
        }
    }

    pub fn erased(&self) -> JavaType {
        match self {
            JavaType::Class(class, _) => JavaType::Class(*class, Vec::new()),
            JavaType::Array(element) => JavaType::Array(Box::new(element.erased())),
            JavaType::Variable(_) | JavaType::Extends(_) => JavaType::OBJECT,
            JavaType::Primitive(_) => self.clone(),
        }
    }

    pub fn substitute(&self, arguments: &[JavaType]) -> JavaType {
        match self {
            JavaType::Class(class, own) => {
                JavaType::Class(*class, own.iter().map(|it| it.substitute(arguments)).collect())
            }
            JavaType::Array(element) => JavaType::Array(Box::new(element.substitute(arguments))),
            JavaType::Extends(bound) => JavaType::Extends(Box::new(bound.substitute(arguments))),
            JavaType::Variable(index) => arguments.get(*index).cloned().unwrap_or(JavaType::OBJECT),
            JavaType::Primitive(_) => self.clone(),
        }
    }

    pub fn ir(&self, program: &Program) -> Ty {
        match self {
            JavaType::Primitive(primitive) => program.ir_type(primitive),
            JavaType::Class(class, _) => Ty::Ref(*class),
            JavaType::Variable(_) | JavaType::Extends(_) => Ty::OBJECT,
            JavaType::Array(element) => Ty::Ref(match element.ir(program) {
                Ty::Ref(class) if !matches!(program.class_key(class), ClassKey::Java(_)) => {
                    program.class(ClassKey::ArrayOf(class))
                }
                _ => program.java_class(&self.jvm(program).descriptor()),
            }),
        }
    }

    pub fn jvm(&self, program: &Program) -> JType {
        match self {
            JavaType::Primitive(primitive) => primitive.clone(),
            JavaType::Array(element) => element.jvm(program).array(),
            _ => program.jvm_type(self.ir(program)),
        }
    }

    /// JVMS 4.7.9.1.
    pub fn signature(&self, program: &Program, variables: &[String]) -> String {
        match self {
            JavaType::Class(class, arguments) if !arguments.is_empty() => {
                let arguments: String = arguments.iter().map(|it| it.signature(program, variables)).collect();
                format!("L{}<{arguments}>;", program.class_name(*class))
            }
            JavaType::Array(element) => format!("[{}", element.signature(program, variables)),
            JavaType::Extends(bound) => format!("+{}", bound.signature(program, variables)),
            JavaType::Variable(index) if let Some(name) = variables.get(*index) => format!("T{name};"),
            _ => self.jvm(program).descriptor(),
        }
    }
}

impl Form {
    pub fn map(&self, change: impl Fn(&JavaType) -> JavaType) -> Form {
        Form { parameters: self.parameters.iter().map(&change).collect(), result: self.result.as_ref().map(&change) }
    }

    pub fn descriptor(&self, program: &Program) -> Descriptor {
        let parameters: Vec<_> = self.parameters.iter().map(|ty| ty.jvm(program)).collect();
        Descriptor::new(parameters, self.result.as_ref().map(|ty| ty.jvm(program)))
    }

    pub fn prototype(&self, program: &Program, receiver: Option<Ty>) -> Prototype {
        Prototype {
            parameters: receiver.into_iter().chain(self.parameters.iter().map(|ty| ty.ir(program))).collect(),
            result: self.result.as_ref().map(|ty| ty.ir(program)),
        }
    }
}

impl Program<'_> {
    /// This looks at the type alone; [`Self::exported_type`] also says whether its parts can cross.
    pub(super) fn crossing(&self, ty: Type) -> Option<Crossing> {
        let definition = match *self.kind(ty) {
            Kind::Shared(_) | Kind::Universal(_) => return Some(Crossing::Dynamic),
            Kind::Vector(element) => return Some(Crossing::Array(element)),
            Kind::Array(element, rank @ 2..) => return Some(Crossing::Rectangle(element, rank)),
            Kind::Named(definition, _) => definition,
            _ => return None,
        };
        Some(match self.info(definition).category {
            _ if self.root_name(definition).is_some() => Crossing::Dynamic,
            _ if ty == self.core().string || self.is_java_type(ty) => Crossing::Same(self.reference_class(ty)),
            _ if let Some(underlying) = self.nullable_underlying(ty) => Crossing::Nullable(underlying),
            Category::Primitive(primitive) => Crossing::Primitive(primitive),
            _ if let Some(arity) = self.tuple_arity(definition) => {
                Crossing::Tuple(*self.exported_tuples().get(&arity)?)
            }
            _ if let Some(span) = self.span(ty) => Crossing::Span(span),
            _ if !self.is_exported(definition) => Crossing::Mapped(self.mapping(definition)?),
            Category::Class | Category::Interface => Crossing::Same(self.definition_class(definition)),
            Category::Enum(_) => Crossing::Enum(definition),
            Category::Struct if self.needs_view(definition) => Crossing::Viewed(definition),
            Category::Struct => Crossing::Struct(definition),
            Category::Delegate => Crossing::Delegate(definition),
        })
    }

    /// `None` if Java cannot express the type.
    pub(super) fn exported_type(&self, ty: Type) -> Option<JavaType> {
        self.exported_within(ty, 0)
    }

    fn exported_within(&self, ty: Type, depth: usize) -> Option<JavaType> {
        let arguments =
            || self.parts(ty).iter().map(|&part| self.boxed_within(part, depth)).collect::<Option<Vec<_>>>();
        Some(match self.crossing(ty)? {
            Crossing::Primitive(primitive) => JavaType::Primitive(java_primitive(primitive).0),
            Crossing::Dynamic => match self.kind(ty) {
                Kind::Universal(path) => JavaType::Variable((*path.0.first()?).into()),
                _ => JavaType::OBJECT,
            },
            Crossing::Same(class) if class == self.java_class("java/lang/Class") => JavaType::Class(class, Vec::new()),
            Crossing::Same(_) | Crossing::Viewed(_) if !self.crosses_dynamically(ty) => return None,
            Crossing::Same(class) => JavaType::Class(class, arguments()?),
            Crossing::Viewed(owner) => JavaType::Class(self.public_class(owner), arguments()?),
            Crossing::Enum(owner) | Crossing::Struct(owner) => {
                JavaType::Class(self.definition_class(owner), Vec::new())
            }
            Crossing::Tuple(arity) => JavaType::Class(Facade::Tuple(arity).class(self), arguments()?),
            Crossing::Span(span) => self.exported_within(span.carrier(self, Ty::OBJECT), depth)?,
            Crossing::Nullable(underlying) => self.boxed_within(underlying, depth)?,
            Crossing::Array(element) => JavaType::Array(Box::new(self.exported_within(element, depth)?)),
            Crossing::Rectangle(element, rank) => {
                (0..rank).fold(self.exported_within(element, depth)?, |row, _| JavaType::Array(Box::new(row)))
            }
            Crossing::Delegate(owner) => {
                let signature = self.signature(self.invoke_method(self.formal(owner))?);
                let can_cross = |&ty: &Type| match *self.kind(ty) {
                    Kind::ByRef(target) => self.boxed_within(target, depth + 1).is_some(),
                    _ => self.exported_within(ty, depth + 1).is_some(),
                };
                let mut types = signature.parameters.iter().chain(&signature.result);
                let is_expressible = depth == MAX_DELEGATE_DEPTH || types.all(can_cross);
                (is_expressible && self.can_call_java(self.invoke_method(ty)?)).then_some(())?;
                JavaType::Class(self.public_class(owner), arguments()?)
            }
            Crossing::Mapped(mapping) => {
                let arity = if mapping.java == MAP { 2 } else { 1 };
                let fixed =
                    mapping.argument.map(|name| vec![JavaType::Class(self.java_class(name), Vec::new()); arity]);
                JavaType::Class(self.java_class(mapping.java), fixed.or_else(arguments)?)
            }
        })
    }

    /// As a type argument.
    pub(super) fn boxed_type(&self, ty: Type) -> Option<JavaType> {
        self.boxed_within(ty, 0)
    }

    fn boxed_within(&self, ty: Type, depth: usize) -> Option<JavaType> {
        match self.crossing(ty)? {
            Crossing::Primitive(primitive) => {
                Some(JavaType::Class(self.java_class(java_primitive(primitive).2), Vec::new()))
            }
            Crossing::Span(span) if !span.is_memory() => None,
            _ => self.exported_within(ty, depth),
        }
    }

    /// Java cannot return a reference, and what it wrote to a copy of a `Memory<T>` after returning would be lost.
    pub(super) fn can_call_java(&self, method: Method) -> bool {
        let signature = self.signature(method);
        let is_buffer = |&ty: &Type| self.span(ty).is_some_and(|span| span.is_writable() && span.is_memory());
        signature.result.is_none_or(|result| {
            self.without_reference(result) == result
                && !(self.is_future(result) && signature.parameters.iter().any(is_buffer))
        })
    }

    /// The type arguments of a supertype, which has to be named whatever they are.
    pub(super) fn inherited_arguments(&self, supertype: Type) -> Vec<JavaType> {
        let is_mapped = matches!(self.crossing(supertype), Some(Crossing::Mapped(_)));
        let argument = |&part: &Type| self.boxed_type(part).filter(|_| is_mapped || self.crosses_dynamically(part));
        self.parts(supertype).iter().map(|part| argument(part).unwrap_or(JavaType::OBJECT)).collect()
    }

    pub(super) fn without_reference(&self, ty: Type) -> Type {
        if let Kind::ByRef(target) = *self.kind(ty) { target } else { ty }
    }

    pub(super) fn invoke_method(&self, delegate: Type) -> Option<Method> {
        Some(self.member(delegate, *self.methods_named(self.definition(delegate)?, "Invoke").first()?, &[]))
    }

    pub(super) fn token_type(&self, of: JavaType) -> JavaType {
        JavaType::Class(self.java_class("java/lang/Class"), vec![of])
    }

    pub(super) fn underlying_type(&self, enumeration: TypeDef) -> JavaType {
        JavaType::Primitive(java_primitive(self.primitive(self.simple(enumeration)).unwrap_or(Primitive::I32)).0)
    }
}
