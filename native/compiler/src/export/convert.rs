//! Converts values between their .NET and their Java form.

use cil2jvm_ir::{Arguments, Op, Scalar, Terminator, Ty, Value};
use cil2jvm_types::{Primitive, Type};
use smallvec::smallvec;

use super::conveniences::STREAMS;
use super::java_type::{Crossing, java_primitive};
use super::{Bound, Export, Facade};
use crate::build::{Builder, Context, Operand};
use crate::model::runtime::KnownField;
use crate::model::symbols::{Body, Callable, JavaAccess};
use crate::problem::Outcome;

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
            Crossing::Span(span) => self.span_to_java(span, operand, wanted),
            Crossing::Viewed(owner) => self.view_of_struct(ty, owner, operand),
            Crossing::Struct(_) => self.boxed(ty, operand).and_then(|boxed| self.reference(boxed)),
            Crossing::Dynamic => {
                let boxed = self.boxed(ty, operand).and_then(|boxed| self.reference(boxed))?;
                let declared = self.type_handle(ty)?;
                Ok(self.interop("Objects", "ToJava", &[boxed, declared]))
            }
            Crossing::Enum(owner) => self.values(operand, ty).map(|values| self.enum_to_java(owner, values[0])),
            Crossing::Nullable(underlying) => {
                let (has_value, value) = self.nullable_parts(ty, operand)?;
                self.unless_null(has_value, |this| this.convert_to_java(underlying, value.clone(), Ty::OBJECT))
            }
            Crossing::Mapped(mapping) if !self.program.is_reference(ty) => {
                self.cross(ty, &format!("{}ToJava", mapping.view), vec![operand]).and_then(|java| self.reference(java))
            }
            crossing => {
                let value = self.reference(operand)?;
                self.unless_null(value, |this| match crossing {
                    Crossing::Array(element) => this.array_to_java(ty, element, value, wanted),
                    Crossing::Rectangle(element, _) => this.rectangle_to_java(element, value),
                    Crossing::Mapped(mapping) => {
                        let java = this.cross(ty, &format!("{}ToJava", mapping.view), vec![Operand::Value(value)])?;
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
            Crossing::Same(_)
                if let Some(adapter) = self.stream_adapter(value).filter(|_| !program.is_java_type(ty)) =>
            {
                Ok(Operand::Value(self.interop("StreamAdditions", adapter, &[value])))
            }
            Crossing::Same(class) if program.parts(ty).is_empty() => Ok(Operand::Value(self.narrow(value, class))),
            Crossing::Tuple(_) => self.tuple_from_java(ty, value),
            Crossing::Span(span) => self.span_from_java(span, value),
            Crossing::Viewed(_) => {
                self.null_check(value);
                let boxed = self.box_behind(value);
                self.unbox_any(ty, Operand::Value(boxed))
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
                self.cross(ty, &format!("{}FromJava", mapping.stem), vec![Operand::Value(value)])
            }
            crossing => {
                let converted = self.unless_null(value, |this| match crossing {
                    Crossing::Array(element) => this.array_from_java(ty, element, value),
                    Crossing::Rectangle(element, _) => this.rectangle_from_java(ty, element, value),
                    Crossing::Mapped(mapping) => {
                        let converted =
                            this.cross(ty, &format!("{}FromJava", mapping.stem), vec![Operand::Value(value)])?;
                        this.reference(converted)
                    }
                    _ => this.delegate_from_java(ty, value),
                })?;
                Ok(Operand::Value(self.narrow(converted, program.reference_class(ty))))
            }
        }
    }

    /// After a call, brings an argument that was copied up to date with its copy. `java` comes with its declared type.
    pub(super) fn write_back(&mut self, ty: Type, own: Operand, java: (Value, Ty), into_java: bool) -> Outcome<()> {
        let (crossing, verb) = (self.crossing(ty), if into_java { "WriteBack" } else { "ReadBack" });
        let name = match crossing {
            Crossing::Array(element) if self.program.shared_array(element, java.1).is_none() => format!("Array{verb}"),
            Crossing::Mapped(mapping) if mapping.is_copied && into_java => format!("{}{verb}", mapping.view),
            Crossing::Rectangle(..) => verb.into(),
            Crossing::Span(span) if span.is_writable() => verb.into(),
            _ => return Ok(()),
        };
        let is_set = self.is_set(java.0);
        self.when(is_set, |this| match crossing {
            Crossing::Span(span) => this.update_span(span, own.clone(), java, into_java),
            Crossing::Rectangle(element, _) => {
                let arguments = [this.reference(own.clone())?, java.0, this.conversion_of(element)?];
                this.interop("JavaArrays", &name, &arguments);
                Ok(())
            }
            _ => this.cross(ty, &name, vec![own.clone(), Operand::Value(java.0)]).map(drop),
        })
    }

    /// The overlay's `Conversion` for the type.
    pub(super) fn conversion_of(&mut self, ty: Type) -> Outcome<Value> {
        let (program, (bound, context)) = (self.program, self.bind(ty)?);
        let [to_java, from_java] = [Export::ToJava(bound), Export::FromJava(bound)]
            .map(|export| self.call_symbol(Callable::Thunk(program.symbol(Body::Export(export))), &[]));
        Ok(self.interop("Conversion", "Of", &[to_java, from_java, context]))
    }

    /// Calls one of the overlay's `Crossings`, with a conversion for each part of the type.
    pub(super) fn cross(&mut self, ty: Type, name: &str, mut operands: Vec<Operand>) -> Outcome<Operand> {
        let program = self.program;
        for &part in program.parts(ty) {
            operands.push(Operand::Value(self.conversion_of(part)?));
        }
        self.call(program.interop_method("Crossings", name, program.parts(ty)), operands)
    }

    /// The overlay's method that makes a `Stream`, if the value is one of Java's streams.
    fn stream_adapter(&self, value: Value) -> Option<&'static str> {
        STREAMS.iter().find(|(class, _)| self.ty(value) == Ty::Ref(self.program.java_class(class))).map(|it| it.1)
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
