//! Arrays, and the spans that Java has as arrays or strings.

use cil2jvm_ir::{Class, Op, Scalar, Ty, Value};
use cil2jvm_types::{Category, Kind, Primitive, Type};

use super::java_type::JavaType;
use crate::build::{Builder, Operand};
use crate::model::runtime::{Helper, KnownField};
use crate::problem::Outcome;
use crate::program::Program;

/// One of the four types that stand for a stretch of memory. The overlay's `Crossings` has methods for each name.
#[derive(Clone, Copy)]
pub(super) struct Span {
    name: &'static str,
    element: Type,
}

impl Span {
    pub fn is_writable(self) -> bool {
        !self.name.starts_with("ReadOnly")
    }

    /// Whether it can outlive a call.
    pub fn is_memory(self) -> bool {
        self.name.ends_with("Memory")
    }

    /// The string or the array that it crosses as. Where Java's type is `T[]`, that is an array even of characters.
    pub fn carrier(self, program: &Program, java: Ty) -> Type {
        match self.element == program.primitive_type(Primitive::Char) && !self.is_writable() {
            true if !program.holds_references(java) => program.core().string,
            _ => program.intern(Kind::Vector(self.element)),
        }
    }
}

impl Program<'_> {
    pub(super) fn span_name(&self, ty: Type) -> Option<&'static str> {
        let info =
            self.type_info(ty).filter(|_| self.definition(ty).is_some_and(|it| it.assembly == self.core_library))?;
        let names = ["Span", "ReadOnlySpan", "Memory", "ReadOnlyMemory"];
        names.into_iter().find(|&name| info.name.strip_suffix("`1") == Some(name))
    }

    pub(super) fn span(&self, ty: Type) -> Option<Span> {
        Some(Span { name: self.span_name(ty)?, element: *self.parts(ty).first()? })
    }

    fn holds_references(&self, array: Ty) -> bool {
        matches!(array.class().and_then(|class| self.element_of(class)), Some((Scalar::Reference, _)))
    }

    /// The class of Java's array, if a .NET array keeps its elements in one just like it. A `T[]` never is one.
    pub(super) fn shared_array(&self, element: Type, java: Ty) -> Option<Class> {
        match self.category(element).filter(|_| !self.holds_references(java))? {
            Category::Primitive(Primitive::Bool | Primitive::I16 | Primitive::U16) => None,
            Category::Primitive(primitive) => Some(self.array_class(Scalar::of(primitive))),
            _ => None,
        }
    }

    /// The generic parameter that the type is or is an array of, and the number of dimensions.
    pub(super) fn variable_within(&self, ty: Type) -> Option<(Type, u32)> {
        match *self.kind(ty) {
            Kind::Shared(_) | Kind::Universal(_) => Some((ty, 0)),
            Kind::Vector(element) => self.variable_within(element).map(|(variable, depth)| (variable, depth + 1)),
            Kind::Array(element, rank) => self.variable_within(element).map(|(it, depth)| (it, depth + rank)),
            _ => self.variable_within(self.nullable_underlying(ty)?),
        }
    }
}

impl Builder<'_, '_> {
    pub(super) fn array_to_java(&mut self, ty: Type, element: Type, array: Value, wanted: Ty) -> Outcome<Value> {
        let program = self.program;
        if program.shared_array(element, wanted).is_some() {
            return Ok(self.get_field(array, program.known_field(KnownField::Data)));
        }
        let length = self.array_length(array);
        let copy = self.new_java_array(element, length, program.holds_references(wanted))?;
        self.cross(ty, "ArrayToJava", vec![Operand::Value(array), Operand::Value(copy)])?;
        Ok(copy)
    }

    /// Erasure hides the class that Java expects of a `T[]`, so that is found from the runtime type.
    fn new_java_array(&mut self, element: Type, length: Value, is_boxed: bool) -> Outcome<Value> {
        let program = self.program;
        if let Some((variable, depth)) = program.variable_within(element) {
            let arguments = [self.type_handle(variable)?, self.int(depth as i32)];
            let component = self.interop("JavaArrays", "ComponentOver", &arguments);
            return Ok(self.interop("JavaArrays", "New", &[component, length]));
        }
        let component = if is_boxed { program.boxed_type(element) } else { program.exported_type(element) };
        let java = JavaType::Array(Box::new(component.unwrap_or(JavaType::OBJECT))).ir(program);
        Ok(self.emit(Op::NewArray(java.class().unwrap_or(Class::OBJECT)), &[length], Some(java)))
    }

    pub(super) fn array_from_java(&mut self, ty: Type, element: Type, java: Value) -> Outcome<Value> {
        let Some(class) = self.program.shared_array(element, self.ty(java)) else {
            return self.cross(ty, "ArrayFromJava", vec![Operand::Value(java)]).and_then(|it| self.reference(it));
        };
        let data = self.narrow(java, class);
        let arguments = [self.type_handle(ty)?, self.emit(Op::ArrayLength(class), &[data], Some(Ty::Int)), data];
        Ok(self.helper(Helper::NewVector, &arguments))
    }

    pub(super) fn rectangle_to_java(&mut self, element: Type, array: Value) -> Outcome<Value> {
        let none = self.int(0);
        let example = self.new_java_array(element, none, false)?;
        let arguments = [array, self.interop("JavaArrays", "ComponentOf", &[example]), self.conversion_of(element)?];
        Ok(self.interop("JavaArrays", "CopyToJava", &arguments))
    }

    pub(super) fn rectangle_from_java(&mut self, ty: Type, element: Type, java: Value) -> Outcome<Value> {
        let arguments = [java, self.type_handle(ty)?, self.conversion_of(element)?];
        Ok(self.interop("JavaArrays", "CopyFromJava", &arguments))
    }

    pub(super) fn span_to_java(&mut self, span: Span, operand: Operand, wanted: Ty) -> Outcome<Value> {
        let carrier = span.carrier(self.program, wanted);
        let copy = self.call_for_span(span, carrier, "To", operand)?;
        self.convert_to_java(carrier, copy, wanted)
    }

    pub(super) fn span_from_java(&mut self, span: Span, java: Value) -> Outcome<Operand> {
        let carrier = span.carrier(self.program, self.ty(java));
        let items = self.convert_from_java(carrier, java)?;
        self.call_for_span(span, carrier, "Over", items)
    }

    /// After a call that may have written to the span, or to Java's array.
    pub(super) fn update_span(&mut self, span: Span, own: Operand, java: (Value, Ty), into_java: bool) -> Outcome<()> {
        let (program, carrier) = (self.program, span.carrier(self.program, java.1));
        if !into_java {
            let items = self.convert_typed_from_java(carrier, java)?;
            let refill = program.interop_method("Crossings", &format!("{}Refill", span.name), &[span.element]);
            self.call(refill, vec![own, items])?;
        } else if program.shared_array(span.element, java.1).is_none() {
            let items = self.call_for_span(span, carrier, "To", own)?;
            self.write_back(carrier, items, java, true)?;
        }
        Ok(())
    }

    fn convert_typed_from_java(&mut self, ty: Type, (value, java): (Value, Ty)) -> Outcome<Operand> {
        let value = self.narrow(value, java.class().unwrap_or(Class::OBJECT));
        self.convert_from_java(ty, value)
    }

    fn call_for_span(&mut self, span: Span, carrier: Type, verb: &str, operand: Operand) -> Outcome<Operand> {
        let noun = if carrier == self.program.core().string { "Text" } else { "Array" };
        let name = format!("{}{verb}{noun}", span.name);
        self.call(self.program.interop_method("Crossings", &name, self.program.parts(carrier)), vec![operand])
    }
}
