//! Converts single values to and from the `Long`s that stand for them in a native call.

use cil2jvm_ir::{Comparison, Op, Scalar, Ty, Value};
use cil2jvm_types::{Field, Method, Type};

use super::marshal::{Parameter, Passing};
use crate::build::{Builder, Operand, Pointer};
use crate::model::classes::{ClassKey, Closure};
use crate::model::runtime::{Helper, KnownField};
use crate::model::symbols::{Body, Callable};
use crate::problem::{Outcome, ProblemKind, invalid};
use crate::program::Program;

impl Program<'_> {
    pub(super) fn invoke_of(&self, delegate: Type) -> Option<Method> {
        Some(self.member(delegate, *self.methods_named(self.definition(delegate)?, "Invoke").first()?, &[]))
    }
}

pub(super) fn refuse<T>(cause: String) -> Outcome<T> {
    Err(ProblemKind::PlatformInvoke.because(cause))
}

impl Builder<'_, '_> {
    pub(super) fn native_location(&mut self, address: Value) -> Pointer {
        Pointer { base: self.null(), offset: address }
    }

    pub(super) fn flag(&mut self, holds: bool) -> Value {
        self.int(holds.into())
    }

    /// `call` is the overlay's `NativeCall`, or null in a callback. Native code gets a string to keep.
    pub(super) fn value_to_native(&mut self, call: Value, parameter: &Parameter, operand: Operand) -> Outcome<Value> {
        let (program, ty) = (self.program, parameter.ty);
        let values = self.values(operand.clone(), ty)?;
        Ok(match parameter.passing {
            Passing::Number(scalar) => {
                let bits =
                    self.recast(values[0], if scalar.size() < 4 { scalar } else { Scalar::integer(scalar.size()) });
                self.convert(bits, Scalar::I64)
            }
            Passing::Boolean(_) => {
                let holds = self.is_set(values[0]);
                self.convert(holds, Scalar::I64)
            }
            Passing::NarrowCharacter => self.helper(Helper::NarrowCharacter, &values),
            Passing::Word => self.helper(Helper::WordToNative, &[call, values[0]]),
            Passing::Pointer => self.helper(Helper::PointerToNative, &[call, values[0], values[1]]),
            Passing::Text { is_wide } => {
                let arguments = [values[0], self.flag(is_wide)];
                self.helper(Helper::GiveText, &arguments)
            }
            Passing::Handle => self.helper(Helper::PassHandle, &[call, values[0]]),
            Passing::HandleRef => {
                let Some(definition) = program.definition(ty).and_then(|it| program.field_named(it, "_handle")) else {
                    return invalid("HandleRef has no handle");
                };
                let word = self.load_field(Field { definition, owner: ty }, operand).and_then(|it| self.number(it))?;
                self.helper(Helper::WordToNative, &[call, word])
            }
            Passing::Delegate => self.delegate_address(ty, values[0])?,
            _ => return refuse(format!("{} cannot be marshalled there", program.display(ty))),
        })
    }

    /// `is_owned` says that a string is ours to free. An address must already have been translated.
    pub(super) fn value_from_native(&mut self, parameter: &Parameter, bits: Value, is_owned: bool) -> Outcome<Operand> {
        let ty = parameter.ty;
        Ok(Operand::Value(match parameter.passing {
            Passing::Number(scalar) => {
                let integer = self.convert(bits, Scalar::integer(scalar.size().max(4)));
                self.recast(integer, scalar)
            }
            Passing::Boolean(scalar) => {
                let integer = self.convert(bits, scalar);
                self.is_set(integer)
            }
            Passing::NarrowCharacter => self.helper(Helper::WidenCharacter, &[bits]),
            Passing::Word => bits,
            Passing::Pointer => {
                let at = self.pointer(Operand::Value(bits))?;
                return Ok(self.operand(ty, &[at.base, at.offset]));
            }
            Passing::Struct(_) => {
                let at = self.native_location(bits);
                return self.load(ty, at);
            }
            Passing::Text { is_wide } => {
                let arguments = [bits, self.flag(is_wide)];
                self.helper(if is_owned { Helper::TakeText } else { Helper::ReadText }, &arguments)
            }
            Passing::Delegate => {
                let is_set = self.is_set(bits);
                self.choose(is_set, |this, is_set| {
                    Ok([if is_set { this.native_delegate(ty, bits)? } else { this.null() }].as_slice().into())
                })?[0]
            }
            _ => return refuse(format!("{} cannot be marshalled there", self.program.display(ty))),
        }))
    }

    /// The number of the thunk that native code enters the method through, and the spelling of its signature.
    pub(super) fn callback(&mut self, method: Method) -> Outcome<[Value; 2]> {
        let signature = self.program.callback_signature(method).or_else(refuse)?;
        let thunk = self.call_symbol(Callable::Thunk(self.program.symbol(Body::Callback(method))), &[]);
        Ok([thunk, self.string(&signature.spelling())])
    }

    fn delegate_address(&mut self, ty: Type, delegate: Value) -> Outcome<Value> {
        let Some(invoke) = self.program.invoke_of(ty) else { return invalid("a delegate has no Invoke") };
        let [thunk, signature] = self.callback(invoke)?;
        Ok(self.helper(Helper::DelegateAddress, &[delegate, thunk, signature]))
    }

    fn native_delegate(&mut self, ty: Type, address: Value) -> Outcome<Value> {
        let program = self.program;
        let closure = Closure { delegate: Some(ty), target: program.helper(Helper::CallNative), is_virtual: false };
        let (class, handle) = (program.class(ClassKey::Closure(closure)), self.type_handle(ty)?);
        let function = self.helper(Helper::NewFunction, &[address]);
        let delegate = self.emit(Op::New(class), &[handle], Some(Ty::Ref(class)));
        self.set_field(delegate, program.known_field(KnownField::Target), function);
        Ok(delegate)
    }

    /// The overlay's `Jvm.CallbackAddress`.
    pub fn any_delegate_address(&mut self, operands: &[Operand]) -> Outcome<Value> {
        let (program, delegate, none) = (self.program, self.reference(operands[0].clone())?, self.long(0));
        let types = program.marshalled_delegates(|invoke| program.callback_signature(invoke).is_ok());
        let is_it = |this: &mut Self, ty| this.is_instance(delegate, ty);
        self.first_match(&types, none, is_it, |this, ty| this.delegate_address(ty, delegate))
    }

    /// The overlay's `Jvm.NativeDelegate`.
    pub fn any_native_delegate(&mut self, operands: &[Operand]) -> Outcome<Value> {
        let (wanted, address) = (self.reference(operands[0].clone())?, self.number(operands[1].clone())?);
        let (program, none) = (self.program, self.null());
        let types = program.marshalled_delegates(|invoke| program.pointer_target_signature(invoke).is_ok());
        let is_it = |this: &mut Self, ty| this.type_handle(ty).map(|it| this.compare(Comparison::EQUAL, it, wanted));
        self.first_match(&types, none, is_it, |this, ty| this.native_delegate(ty, address))
    }

    /// The value for the first item that passes the test, or else `otherwise`.
    pub(super) fn first_match<T: Copy>(
        &mut self,
        items: &[T],
        otherwise: Value,
        test: impl Fn(&mut Self, T) -> Outcome<Value>,
        value: impl Fn(&mut Self, T) -> Outcome<Value>,
    ) -> Outcome<Value> {
        let done = self.new_block();
        for &item in items {
            let holds = test(self, item)?;
            let [found, next] = self.fork(holds);
            self.block = found;
            let result = value(self, item)?;
            self.jump(done, &[result]);
            self.block = next;
        }
        self.jump(done, &[otherwise]);
        self.block = done;
        Ok(self.function.add_parameter(done, self.ty(otherwise).erased()))
    }
}
