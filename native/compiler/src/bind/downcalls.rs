//! Calls of native functions: P/Invokes, unmanaged function pointers and the delegates made from those. Only the
//! user's assemblies make them. The overlay's `NativeCall` does the rest at run time.

use cil2jvm_ir::{Scalar, Ty, Value};
use cil2jvm_metadata::flags::method::PINVOKE;
use cil2jvm_metadata::{Table, Token};
use cil2jvm_types::{AssemblyId, Method, MethodDef, Signature, Type};

use super::marshal::{Conventions, INTEROP, NativeSignature, Parameter, Passing};
use super::values::refuse;
use crate::build::{Builder, Operand};
use crate::model::runtime::{Helper, KnownField};
use crate::model::symbols::Callable;
use crate::problem::{Outcome, ProblemKind, invalid};
use crate::program::Program;

// II.23.1.8 and II.23.1.11.
const CHARSET_MASK: u16 = 0x6;
const CHARSET_UNICODE: u16 = 0x4;
const SUPPORTS_LAST_ERROR: u16 = 0x40;
const PRESERVE_SIGNATURE: u16 = 0x80;

/// An argument whose native form has been made.
struct Sent<'s> {
    parameter: &'s Parameter,
    operand: Operand,
    bits: Value,
    /// The object that is to own a handle which the function makes.
    owner: Option<Value>,
}

impl Program<'_> {
    pub(super) fn is_native_import(&self, method: MethodDef) -> bool {
        self.is_kept_whole(method.assembly) && self.has_flag(method, PINVOKE)
    }

    /// Whether any of the user's assemblies has a way into native code. If none has, the overlay drops its support.
    pub fn calls_native_code(&self) -> bool {
        let mut assemblies = self.assembly_ids().filter(|&assembly| self.is_kept_whole(assembly));
        *self.caches.calls_native_code.get_or_init(|| assemblies.any(|assembly| self.names_native_code(assembly)))
    }

    fn names_native_code(&self, assembly: AssemblyId) -> bool {
        let module = self.module(assembly);
        let is_unbound = |method: MethodDef| {
            self.has_flag(method, PINVOKE) && self.patch(method).is_none() && self.java_target(method).is_none()
        };
        let is_entrance = |name: &str| {
            ["NativeLibrary", "UnmanagedCallersOnlyAttribute"].contains(&name)
                || ["GetFunctionPointerForDelegate", "GetDelegateForFunctionPointer"].contains(&name)
        };
        let type_name = |row| module.type_name(Token::new(Table::TypeRef, row)).ok();
        let mut methods = module.rows(Table::MethodDef).map(|row| MethodDef { assembly, row });
        module.row_count(Table::ImplMap) > 0 && methods.any(is_unbound)
            || module
                .rows(Table::TypeRef)
                .filter_map(type_name)
                .any(|(space, name)| space == INTEROP && is_entrance(name))
            || module.rows(Table::MemberRef).any(|row| module.member_ref(row).is_ok_and(|it| is_entrance(it.name)))
    }

    /// The delegate types that `Marshal` may be asked about at run time, of those whose `Invoke` is accepted.
    pub(super) fn marshalled_delegates(&self, accept: impl Fn(Method) -> bool) -> Vec<Type> {
        let assemblies = self.assembly_ids().filter(|&it| self.is_kept_whole(it));
        let own = assemblies.flat_map(|assembly| self.definitions(assembly));
        let types = own.chain([self.core_definition("System", "Action")]).map(|definition| self.formal(definition));
        let is_accepted = |ty| self.is_plain_delegate(ty) && self.invoke_of(ty).is_some_and(&accept);
        types.filter(|&ty| self.calls_native_code() && is_accepted(ty)).collect()
    }
}

impl Builder<'_, '_> {
    /// A warning at build time, and the text of the exception on an older JDK.
    pub(super) fn need_of_jdk(&mut self, subject: &str) -> Value {
        let message = format!("{subject}, which needs java.lang.foreign, in JDK 22 or later");
        self.call_symbol(Callable::Problem(Box::new(ProblemKind::PlatformInvoke.because(message))), &[])
    }

    /// `declared` has the `DllImport`; it is `method` or its patch.
    pub(super) fn call_import(&mut self, method: Method, declared: Method, operands: Vec<Operand>) -> Outcome<Operand> {
        let (program, definition) = (self.program, declared.definition);
        let Some(map) = program.read(definition.assembly, program.module(definition.assembly).impl_map(definition.row))
        else {
            return invalid("a P/Invoke names no library");
        };
        let subject = format!("{} calls into \"{}\"", program.method_name(method.definition), map.library);
        let conventions = Conventions {
            is_wide: map.flags & CHARSET_MASK == CHARSET_UNICODE,
            sets_last_error: map.flags & SUPPORTS_LAST_ERROR != 0,
            ..program.conventions_of(definition.assembly)
        };
        let signature = match program.method_row(definition).impl_flags & PRESERVE_SIGNATURE {
            0 => Err("PreserveSig = false is not supported".into()),
            _ => program.declared_signature(declared, conventions),
        };
        let signature = signature.or_else(|cause| refuse(format!("{subject}, but {cause}")))?;
        let arguments = [
            self.type_handle(program.owner(declared))?,
            self.string(map.library),
            self.string(map.name),
            self.string(&signature.spelling()),
            self.need_of_jdk(&subject),
        ];
        let call = self.helper(Helper::BeginImport, &arguments);
        let outcome = self.complete(call, &signature, operands);
        outcome.or_else(|problem| refuse(format!("{subject}, but {}", problem.message)))
    }

    /// `calli` with an unmanaged convention, in `caller`.
    pub fn call_unmanaged(
        &mut self,
        caller: MethodDef,
        callee: Operand,
        signature: &Signature,
        operands: Vec<Operand>,
    ) -> Outcome<Operand> {
        let (program, subject) =
            (self.program, format!("{} calls a native function", self.program.method_name(caller)));
        if !program.is_kept_whole(program.patch(caller).unwrap_or(caller).assembly) || signature.has_this {
            return refuse("an unmanaged function pointer is called".into());
        }
        if !program.calls_native_code() {
            return refuse(format!("{subject}, but no input has a P/Invoke or uses NativeLibrary"));
        }
        let signature = program.native_signature(signature, &[], program.conventions_of(caller.assembly));
        let signature = signature.or_else(|cause| refuse(format!("{subject}, but {cause}")))?;
        let arguments = [self.number(callee)?, self.string(&signature.spelling()), self.need_of_jdk(&subject)];
        let call = self.helper(Helper::BeginIndirect, &arguments);
        self.complete(call, &signature, operands)
    }

    /// The `Invoke` of a delegate for a native function. The first operand is the delegate.
    pub fn invoke_native_delegate(&mut self, ty: Type, operands: &[Operand]) -> Outcome<()> {
        let Some(invoke) = self.program.invoke_of(ty) else { return invalid("a delegate has no Invoke") };
        let signature = self.program.pointer_target_signature(invoke).or_else(refuse)?;
        let address = self.helper(Helper::FunctionAddress, &[self.parameter(0)]);
        let need = self.string("A native function pointer needs java.lang.foreign, in JDK 22 or later");
        let arguments = [address, self.string(&signature.spelling()), need];
        let call = self.helper(Helper::BeginIndirect, &arguments);
        let result = self.complete(call, &signature, operands[1..].to_vec())?;
        self.return_operand(self.program.signature(invoke).result, result)
    }

    fn complete(&mut self, call: Value, signature: &NativeSignature, operands: Vec<Operand>) -> Outcome<Operand> {
        let end = |this: &mut Self, thrown| (this.helper(Helper::EndCall, &[call]), thrown).1;
        let result = self.intercept(end, |this| this.exchange(call, signature, operands))?;
        self.helper(Helper::EndCall, &[call]);
        Ok(result)
    }

    fn exchange(&mut self, call: Value, signature: &NativeSignature, operands: Vec<Operand>) -> Outcome<Operand> {
        let mut sent = Vec::new();
        for (parameter, operand) in signature.parameters.iter().zip(operands) {
            let values = self.values(operand, parameter.ty)?;
            let operand = self.operand(parameter.ty, &values);
            if matches!(parameter.passing, Passing::Delegate | Passing::HandleRef) {
                let alive: Vec<_> = values.into_iter().filter(|&it| matches!(self.ty(it), Ty::Ref(_))).collect();
                alive.into_iter().for_each(|object| _ = self.helper(Helper::Keep, &[call, object]));
            }
            let bits = self.send(call, parameter, operand.clone())?;
            self.helper(Helper::Push, &[call, bits]);
            let owner = match &parameter.passing {
                Passing::Indirect(inner) if parameter.is_out => self.new_handle(inner)?,
                _ => None,
            };
            sent.push(Sent { parameter, operand, bits, owner });
        }
        let owner = signature.result.as_ref().map_or(Ok(None), |result| self.new_handle(result))?;
        let sets_last_error = self.flag(signature.sets_last_error);
        let bits = self.helper(Helper::InvokeNative, &[call, sets_last_error]);
        let result = signature.result.as_ref().map_or(Ok(Operand::Void), |result| self.receive(result, bits, owner))?;
        sent.into_iter().try_for_each(|argument| self.read_back(argument))?;
        Ok(result)
    }

    fn send(&mut self, call: Value, parameter: &Parameter, operand: Operand) -> Outcome<Value> {
        let first = self.values(operand.clone(), parameter.ty)?.first().copied().unwrap_or(call);
        let with_width = |this: &mut Self, helper, is_wide, more: &[Value]| {
            let is_wide = this.flag(is_wide);
            this.helper(helper, &[&[call, first, is_wide], more].concat())
        };
        Ok(match &parameter.passing {
            Passing::Struct(_) => {
                let size = self.size_of(parameter.ty)?;
                let address = self.helper(Helper::Temporary, &[call, size]);
                let at = self.native_location(address);
                self.store(parameter.ty, at, operand).map(|()| address)?
            }
            Passing::Array => {
                let is_set = self.is_set(first);
                let data = self.program.known_field(KnownField::Data);
                let base = self.choose(is_set, |this, is_set| {
                    Ok([if is_set { this.get_field(first, data) } else { this.null() }].as_slice().into())
                })?;
                let start = self.long(0);
                self.helper(Helper::PointerToNative, &[call, base[0], start])
            }
            &Passing::Text { is_wide } => with_width(self, Helper::PassText, is_wide, &[]),
            &Passing::Texts { is_wide } => with_width(self, Helper::PassTexts, is_wide, &[]),
            &Passing::Builder { is_wide } => {
                let is_read = self.flag(parameter.is_in);
                with_width(self, Helper::PassBuilder, is_wide, &[is_read])
            }
            Passing::Indirect(inner) => self.send_indirectly(call, parameter, inner, operand)?,
            _ => self.value_to_native(call, parameter, operand)?,
        })
    }

    fn send_indirectly(
        &mut self,
        call: Value,
        outer: &Parameter,
        inner: &Parameter,
        operand: Operand,
    ) -> Outcome<Value> {
        let size = self.long(8);
        let address = self.helper(Helper::Temporary, &[call, size]);
        if outer.is_in {
            let value = self.pointer(operand).and_then(|at| self.load(inner.ty, at))?;
            // A string that the function may replace is one that it may free.
            let bits =
                if outer.is_out { self.value_to_native(call, inner, value)? } else { self.send(call, inner, value)? };
            let at = self.native_location(address);
            self.store_scalar(Scalar::I64, at, bits);
        }
        Ok(address)
    }

    /// It is made before the call, so that nothing can fail between the call and its owning the handle.
    fn new_handle(&mut self, parameter: &Parameter) -> Outcome<Option<Value>> {
        let (program, ty) = (self.program, parameter.ty);
        let Passing::Handle = parameter.passing else { return Ok(None) };
        let is_own = program
            .definition(ty)
            .is_some_and(|it| program.is_kept_whole(it.assembly) && !program.info(it).is_abstract());
        match program.default_constructor(ty).filter(|_| is_own) {
            Some(constructor) => self.construct(constructor, Vec::new()).and_then(|it| self.reference(it)).map(Some),
            None => refuse(format!("a {} cannot be made for a native handle", program.display(ty))),
        }
    }

    fn receive(&mut self, parameter: &Parameter, bits: Value, owner: Option<Value>) -> Outcome<Operand> {
        if let Some(owner) = owner {
            self.helper(Helper::AdoptHandle, &[owner, bits]);
            return Ok(Operand::Value(owner));
        }
        let is_address = matches!(parameter.passing, Passing::Word | Passing::Pointer);
        let bits = if is_address { self.helper(Helper::WordFromNative, &[bits]) } else { bits };
        self.value_from_native(parameter, bits, true)
    }

    fn read_back(&mut self, Sent { parameter, operand, bits, owner }: Sent) -> Outcome<()> {
        match &parameter.passing {
            &Passing::Builder { is_wide } if parameter.is_out => {
                let arguments = [self.reference(operand)?, bits, self.flag(is_wide)];
                self.helper(Helper::ReadBuilder, &arguments);
                Ok(())
            }
            Passing::Indirect(inner) if parameter.is_out => {
                let (target, at) = (self.pointer(operand)?, self.native_location(bits));
                let returned = self.load_scalar(Scalar::I64, at);
                // A handle that was passed in and not changed keeps its owner.
                let is_new = match (owner, parameter.is_in) {
                    (Some(_), true) => {
                        let old = self.load(inner.ty, target).and_then(|it| self.reference(it))?;
                        self.helper(Helper::IsOtherHandle, &[old, returned])
                    }
                    _ => self.int(1),
                };
                self.when(is_new, |this| {
                    let value = this.receive(inner, returned, owner)?;
                    this.store(inner.ty, target, value)
                })
            }
            _ => Ok(()),
        }
    }
}
