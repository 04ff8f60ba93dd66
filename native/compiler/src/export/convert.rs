//! Converts values between their .NET and their Java form.

use cil2jvm_ir::{Arguments, Class, Op, Scalar, Terminator, Ty, Value};
use cil2jvm_types::{Primitive, Type};
use smallvec::smallvec;

use super::java_type::{Crossing, JavaType, java_primitive};
use super::{Bound, Export, Facade};
use crate::build::{Builder, Context, Operand};
use crate::model::runtime::{Helper, Known, KnownField};
use crate::model::symbols::{Body, Callable, JavaAccess};
use crate::problem::{Outcome, unsupported};

pub(super) fn box_to_java(builder: &mut Builder, bound: Bound) -> Outcome<()> {
    builder.enter(bound, builder.parameter(1));
    let value = builder.unbox_any(bound.ty, Operand::Value(builder.parameter(0)))?;
    let result = builder.convert_to_java(bound.ty, value, Ty::OBJECT)?;
    builder.terminate(Terminator::Return(Some(result)));
    Ok(())
}

pub(super) fn box_from_java(builder: &mut Builder, bound: Bound) -> Outcome<()> {
    builder.enter(bound, builder.parameter(1));
    let value = builder.convert_from_java(bound.ty, builder.parameter(0))?;
    let result = builder.boxed(bound.ty, value).and_then(|boxed| builder.reference(boxed))?;
    builder.terminate(Terminator::Return(Some(result)));
    Ok(())
}

impl Builder<'_, '_> {
    pub(super) fn enter(&mut self, bound: Bound, handle: Value) {
        self.context = bound.context.map(|ty| Context { ty, value: handle, is_instance: false });
    }

    /// The type in the current context, and the runtime type of that context.
    fn bind(&mut self, ty: Type) -> Outcome<(Bound, Value)> {
        let context = self.context.filter(|_| self.program.is_open(ty)).map(|context| context.ty);
        let handle = context.map(|context| self.type_handle(context)).transpose()?;
        Ok((Bound { ty, context }, handle.unwrap_or_else(|| self.null())))
    }

    pub(super) fn interop(&mut self, class: &str, name: &str, arguments: &[Value]) -> Value {
        self.call_symbol(Body::Method(self.program.interop_method(class, name, &[])), arguments)
    }

    /// A type that Java cannot name crosses as an `object` does.
    fn crossing(&self, ty: Type) -> Crossing {
        let program = self.program;
        match program.crossing(ty) {
            Some(Crossing::Delegate(_)) if program.exported_type(ty).is_none() => Crossing::Dynamic,
            crossing => crossing.unwrap_or(Crossing::Dynamic),
        }
    }

    fn unless_null(&mut self, value: Value, mut convert: impl FnMut(&mut Self) -> Outcome<Value>) -> Outcome<Value> {
        let is_set = self.is_set(value);
        Ok(self.choose(is_set, |this, is_set| Ok(smallvec![if is_set { convert(this)? } else { this.null() }]))?[0])
    }

    /// A primitive is boxed if `wanted` is a reference.
    pub(super) fn convert_to_java(&mut self, ty: Type, operand: Operand, wanted: Ty) -> Outcome<Value> {
        match self.crossing(ty) {
            Crossing::Primitive(primitive) => {
                let value = self.values(operand, ty)?[0];
                let (value, (java, _, class)) = (self.signed(ty, value), java_primitive(primitive));
                let method =
                    self.program.jdk_member(JavaAccess::Static, class, "valueOf", &format!("({java})L{class};"));
                Ok(if wanted.class().is_some() { self.call_symbol(method, &[value]) } else { value })
            }
            Crossing::Same(_) => self.reference(operand),
            Crossing::Tuple(_) => self.tuple_to_java(ty, &operand),
            Crossing::Span(_) => unsupported("a span cannot be passed to Java"),
            Crossing::Struct(_) => self.boxed(ty, operand).and_then(|boxed| self.reference(boxed)),
            Crossing::Dynamic => {
                let boxed = self.boxed(ty, operand).and_then(|boxed| self.reference(boxed))?;
                Ok(self.interop("Objects", "ToJava", &[boxed]))
            }
            Crossing::Enum(owner) => self.values(operand, ty).map(|values| self.enum_to_java(owner, values[0])),
            Crossing::Nullable(underlying) => {
                let (has_value, value) = self.nullable_parts(ty, operand)?;
                self.unless_null(has_value, |this| this.convert_to_java(underlying, value.clone(), Ty::OBJECT))
            }
            Crossing::Mapped(mapping) if !self.program.is_reference(ty) => {
                self.cross(ty, mapping.stem, "ToJava", vec![operand]).and_then(|java| self.reference(java))
            }
            crossing => {
                let value = self.reference(operand)?;
                self.unless_null(value, |this| match crossing {
                    Crossing::Array(element) => this.array_to_java(ty, element, value),
                    Crossing::Mapped(mapping) => {
                        let java = this.cross(ty, mapping.stem, "ToJava", vec![Operand::Value(value)])?;
                        this.reference(java)
                    }
                    _ => this.delegate_to_java(ty, value),
                })
            }
        }
    }

    pub(super) fn convert_from_java(&mut self, ty: Type, value: Value) -> Outcome<Operand> {
        let program = self.program;
        match self.crossing(ty) {
            Crossing::Primitive(primitive) => {
                let (java, name, class) = java_primitive(primitive);
                let method =
                    program.jdk_member(JavaAccess::Virtual, class, &format!("{name}Value"), &format!("(){java}"));
                let value = if self.ty(value).class().is_some() { self.call_symbol(method, &[value]) } else { value };
                let is_unsigned = matches!(primitive, Primitive::U8 | Primitive::U16);
                Ok(Operand::Value(if is_unsigned { self.convert(value, Scalar::of(primitive)) } else { value }))
            }
            Crossing::Same(class) if program.parts(ty).is_empty() => Ok(Operand::Value(self.narrow(value, class))),
            Crossing::Tuple(_) => self.tuple_from_java(ty, value),
            Crossing::Span(source) => {
                let (name, arguments) = match program.definition(ty) == Some(program.known(Known::Span)) {
                    _ if source == program.core().string => ("ToCharacters", &[][..]),
                    true => ("ToSpan", program.parts(ty)),
                    false => ("ToReadOnlySpan", program.parts(ty)),
                };
                let source = self.convert_from_java(source, value)?;
                self.call(program.interop_method("Crossings", name, arguments), vec![source])
            }
            Crossing::Same(_) => self.cast(Operand::Value(value), ty),
            Crossing::Enum(_) | Crossing::Struct(_) => {
                let at = self.box_contents(ty, value);
                self.null_check(value);
                self.load(ty, at)
            }
            Crossing::Dynamic => {
                let handle = self.type_handle(ty)?;
                let boxed = Operand::Value(self.interop("Objects", "FromJava", &[value, handle]));
                if ty == program.core().object { Ok(boxed) } else { self.unbox_any(ty, boxed) }
            }
            Crossing::Nullable(underlying) => {
                let has_value = self.is_set(value);
                self.nullable(ty, has_value, |this| this.convert_from_java(underlying, value))
            }
            Crossing::Mapped(mapping) if !program.is_reference(ty) => {
                self.cross(ty, mapping.stem, "FromJava", vec![Operand::Value(value)])
            }
            crossing => {
                let converted = self.unless_null(value, |this| match crossing {
                    Crossing::Array(element) => this.array_from_java(ty, element, value),
                    Crossing::Mapped(mapping) => {
                        let converted = this.cross(ty, mapping.stem, "FromJava", vec![Operand::Value(value)])?;
                        this.reference(converted)
                    }
                    _ => this.delegate_from_java(ty, value),
                })?;
                Ok(Operand::Value(self.narrow(converted, program.reference_class(ty))))
            }
        }
    }

    /// After a call, brings an argument that was copied up to date with its copy.
    pub(super) fn write_back(&mut self, ty: Type, own: Operand, java: Value, into_java: bool) -> Outcome<()> {
        let program = self.program;
        let (stem, verb) = match self.crossing(ty) {
            Crossing::Array(element) if self.program.shared_array(element).is_none() => {
                ("Array", if into_java { "WriteBack" } else { "ReadBack" })
            }
            Crossing::Mapped(mapping) if into_java => (mapping.stem, "WriteBack"),
            _ => return Ok(()),
        };
        if program.methods_named(program.interop_type("Crossings"), &format!("{stem}{verb}")).is_empty() {
            return Ok(());
        }
        let is_set = self.is_set(java);
        self.when(is_set, |this| this.cross(ty, stem, verb, vec![own.clone(), Operand::Value(java)]).map(drop))
    }

    /// Calls one of the overlay's `Crossings`, with a conversion for each part of the type.
    fn cross(&mut self, ty: Type, stem: &str, verb: &str, mut operands: Vec<Operand>) -> Outcome<Operand> {
        let program = self.program;
        for &part in program.parts(ty) {
            let (bound, context) = self.bind(part)?;
            let [to_java, from_java] = [Export::ToJava(bound), Export::FromJava(bound)]
                .map(|export| self.call_symbol(Callable::Thunk(program.symbol(Body::Export(export))), &[]));
            operands.push(Operand::Value(self.interop("Conversion", "Of", &[to_java, from_java, context])));
        }
        self.call(program.interop_method("Crossings", &format!("{stem}{verb}"), program.parts(ty)), operands)
    }

    fn array_to_java(&mut self, ty: Type, element: Type, array: Value) -> Outcome<Value> {
        let program = self.program;
        if self.program.shared_array(element).is_some() {
            return Ok(self.get_field(array, program.known_field(KnownField::Data)));
        }
        let java = JavaType::Array(Box::new(program.exported_type(element).unwrap_or(JavaType::OBJECT))).ir(program);
        let length = self.array_length(array);
        let copy = self.emit(Op::NewArray(java.class().unwrap_or(Class::OBJECT)), &[length], Some(java));
        self.cross(ty, "Array", "ToJava", vec![Operand::Value(array), Operand::Value(copy)])?;
        Ok(copy)
    }

    fn array_from_java(&mut self, ty: Type, element: Type, java: Value) -> Outcome<Value> {
        let Some(class) = self.program.shared_array(element) else {
            return self.cross(ty, "Array", "FromJava", vec![Operand::Value(java)]).and_then(|it| self.reference(it));
        };
        let data = self.narrow(java, class);
        let arguments = [self.type_handle(ty)?, self.emit(Op::ArrayLength(class), &[data], Some(Ty::Int)), data];
        Ok(self.helper(Helper::NewVector, &arguments))
    }

    fn either(&mut self, test: Value, mut arm: impl FnMut(&mut Self, bool) -> Value) -> Outcome<Value> {
        Ok(self.choose(test, |this, holds| Ok(Arguments::from_slice(&[arm(this, holds)])))?[0])
    }

    fn delegate_to_java(&mut self, ty: Type, delegate: Value) -> Outcome<Value> {
        let (program, (bound, context)) = (self.program, self.bind(ty)?);
        let is_lambda = self.emit(Op::InstanceOf(Facade::Lambda(bound).class(program)), &[delegate], Some(Ty::Int));
        let handle = self.type_handle(program.simple(program.interop_type("DelegateView")))?;
        self.either(is_lambda, |this, is_lambda| {
            if is_lambda {
                return this.get_field(delegate, program.known_field(KnownField::Target));
            }
            let class = Facade::DelegateView(bound).class(program);
            let view = this.emit(Op::New(class), &[handle], Some(Ty::Ref(class)));
            this.interop("DelegateView", "Bind", &[view, delegate, context]);
            view
        })
    }

    fn delegate_from_java(&mut self, ty: Type, function: Value) -> Outcome<Value> {
        let (program, (bound, context), handle) = (self.program, self.bind(ty)?, self.type_handle(ty)?);
        let original = self.interop("DelegateView", "Unwrap", &[function, handle]);
        let is_view = self.is_set(original);
        self.either(is_view, |this, is_view| {
            if is_view {
                return original;
            }
            let class = Facade::Lambda(bound).class(program);
            let delegate = this.emit(Op::New(class), &[handle], Some(Ty::Ref(class)));
            this.set_field(delegate, program.known_field(KnownField::Target), function);
            this.set_field(delegate, program.known_field(KnownField::Context), context);
            delegate
        })
    }

    pub(super) fn read_holder(&mut self, ty: Type, holder: Value) -> Outcome<Operand> {
        let class = self.program.class_name(Facade::Holder.class(self.program));
        let get = self.program.jdk_member(JavaAccess::Virtual, class, "get", "()Ljava/lang/Object;");
        let value = self.call_symbol(get, &[holder]);
        self.convert_from_java(ty, value)
    }

    pub(super) fn write_holder(&mut self, ty: Type, holder: Value, operand: Operand) -> Outcome<()> {
        let class = self.program.class_name(Facade::Holder.class(self.program));
        let value = self.convert_to_java(ty, operand, Ty::OBJECT)?;
        self.call_symbol(
            self.program.jdk_member(JavaAccess::Virtual, class, "set", "(Ljava/lang/Object;)V"),
            &[holder, value],
        );
        Ok(())
    }
}
