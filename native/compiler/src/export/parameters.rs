//! What metadata says about a method's parameters, beyond their types.

use cil2jvm_ir::{Const, Ty, Value};
use cil2jvm_metadata::flags::param::{IN, OPTIONAL, OUT};
use cil2jvm_metadata::{Constant, Table, Token};
use cil2jvm_types::{Kind, Method, Primitive, Type};

use crate::build::{Builder, Operand};
use crate::model::names::source_identifier;
use crate::problem::Outcome;
use crate::program::Program;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Passing {
    Value,
    In,
    Ref,
    Out,
    /// `params`.
    Variadic,
}

pub(super) enum DefaultValue {
    Constant(Constant),
    /// The blob of a `DecimalConstantAttribute`.
    Decimal([u8; 18]),
}

pub(super) struct Parameter {
    pub name: String,
    /// Without its `&`.
    pub ty: Type,
    pub passing: Passing,
    pub default: Option<DefaultValue>,
}

impl Parameter {
    pub fn needs_holder(&self) -> bool {
        matches!(self.passing, Passing::Ref | Passing::Out)
    }
}

impl Program<'_> {
    pub(super) fn parameters(&self, method: Method) -> Vec<Parameter> {
        let (assembly, module) = (method.definition.assembly, self.module(method.definition.assembly));
        let plain = |(index, &ty): (usize, &Type)| Parameter {
            name: format!("argument{index}"),
            ty: self.without_reference(ty),
            passing: if matches!(self.kind(ty), Kind::ByRef(_)) { Passing::Ref } else { Passing::Value },
            default: None,
        };
        let mut parameters: Vec<_> = self.signature(method).parameters.iter().enumerate().map(plain).collect();
        for number in self.method_row(method.definition).params {
            let (row, token) = (self.read(assembly, module.param(number)), Token::new(Table::Param, number));
            let Some(parameter) = parameters.get_mut(usize::from(row.sequence).wrapping_sub(1)) else { continue };
            let is_variadic = || {
                let is_array = |ty| matches!(self.kind(ty), Kind::Vector(_));
                let has = |namespace, name| self.has_attribute(assembly, token, namespace, name);
                is_array(parameter.ty) && has("System", "ParamArrayAttribute")
                    || self.span(parameter.ty).is_some_and(|span| is_array(span.carrier(self, Ty::OBJECT)))
                        && has("System.Runtime.CompilerServices", "ParamCollectionAttribute")
            };
            parameter.passing = match (parameter.passing, row.flags & (IN | OUT)) {
                (Passing::Ref, IN) => Passing::In,
                (Passing::Ref, OUT) => Passing::Out,
                (Passing::Value, _) if is_variadic() => Passing::Variadic,
                (passing, _) => passing,
            };
            if !row.name.is_empty() {
                parameter.name = source_identifier(row.name);
            }
            if row.flags & OPTIONAL != 0 && !parameter.needs_holder() {
                let decimal = || {
                    let found =
                        module.find_attribute(token, "System.Runtime.CompilerServices", "DecimalConstantAttribute");
                    self.read(assembly, found)?.blob.try_into().ok().map(DefaultValue::Decimal)
                };
                parameter.default =
                    self.read(assembly, module.constant(token)).map(DefaultValue::Constant).or_else(decimal);
            }
        }
        parameters
    }

    fn constant_type(&self, constant: &Constant) -> Type {
        self.primitive_type(match constant {
            Constant::Bool(_) => Primitive::Bool,
            Constant::Char(_) => Primitive::Char,
            Constant::I8(_) => Primitive::I8,
            Constant::U8(_) => Primitive::U8,
            Constant::I16(_) => Primitive::I16,
            Constant::U16(_) => Primitive::U16,
            Constant::I32(_) => Primitive::I32,
            Constant::U32(_) => Primitive::U32,
            Constant::I64(_) => Primitive::I64,
            Constant::U64(_) => Primitive::U64,
            Constant::F32(_) => Primitive::F32,
            Constant::F64(_) => Primitive::F64,
            Constant::String(_) | Constant::Null => return self.core().string,
        })
    }
}

impl Builder<'_, '_> {
    pub(super) fn default_argument(&mut self, ty: Type, default: &DefaultValue) -> Outcome<Operand> {
        let program = self.program;
        match default {
            DefaultValue::Constant(Constant::Null) => self.default_value(ty),
            _ if let Some(underlying) = program.nullable_underlying(ty) => {
                let is_present = self.int(1);
                self.nullable(ty, is_present, |this| this.default_argument(underlying, default))
            }
            DefaultValue::Constant(constant) => {
                let value = Operand::Value(self.metadata_constant(constant));
                if program.is_reference(ty) { self.boxed(program.constant_type(constant), value) } else { Ok(value) }
            }
            DefaultValue::Decimal(blob) => {
                let word = |at: usize| i32::from_le_bytes([blob[at], blob[at + 1], blob[at + 2], blob[at + 3]]);
                let parts = [word(12), word(8), word(4), (blob[3] != 0).into(), blob[2].into()];
                let parts = parts.into_iter().map(|part| Operand::Value(self.int(part))).collect();
                self.call(program.interop_method("Crossings", "NewDecimal", &[]), parts)
            }
        }
    }

    fn metadata_constant(&mut self, constant: &Constant) -> Value {
        let integer = constant.as_integer().unwrap_or(0);
        self.constant(match constant {
            Constant::F32(value) => Const::Float(value.to_bits()),
            Constant::F64(value) => Const::Double(value.to_bits()),
            Constant::String(units) => Const::Text(self.program.text(units)),
            Constant::Null => Const::Null,
            Constant::I64(_) | Constant::U64(_) => Const::Long(integer),
            _ => Const::Int(integer as i32),
        })
    }
}
