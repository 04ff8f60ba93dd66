//! The slots through which .NET code calls a Java lambda, an implementation of an interface, or an override.

use cil2jvm_classfile::{JType, MethodRef};
use cil2jvm_ir::{Class, Terminator, Ty, Value};
use cil2jvm_metadata::flags::method::{ABSTRACT, STATIC};
use cil2jvm_types::{Kind, Method, Type, TypeDef};

use super::Facade;
use super::member::Member;
use super::parameters::{Parameter, Passing};
use crate::build::{Builder, Context, Operand};
use crate::model::classes::ClassKey;
use crate::model::runtime::KnownField;
use crate::model::symbols::{JavaAccess, JavaMember, Prototype};
use crate::problem::{Outcome, invalid};
use crate::program::Program;
use crate::synthetic::Incoming;

impl Program<'_> {
    /// Whether the class is an interface or a delegate in which the slot calls Java.
    pub fn calls_java(&self, class: Class, slot: Method) -> bool {
        match *self.class_key(class) {
            ClassKey::Facade(Facade::Lambda(bound)) => {
                self.invoke_method(bound.ty).is_some_and(|invoke| invoke.definition == slot.definition)
                    && !self.call_candidates(bound.ty, slot).is_empty()
            }
            ClassKey::Definition(owner) if self.info(owner).is_interface() => {
                self.implementable(owner, slot).is_some() || self.has_default(owner, slot)
            }
            _ => false,
        }
    }

    fn implementable(&self, interface: TypeDef, slot: Method) -> Option<&Member> {
        let candidates = self.call_candidates(self.formal(interface), slot);
        let mut members = self.surface(interface).own.iter();
        let is_it = |method: Method| {
            candidates.iter().any(|&it| it.definition == method.definition && self.owner(it) == self.owner(method))
        };
        members.find(|member| member.is_virtual && member.method().is_some_and(is_it))
    }

    /// Whether the slot is the interface's own, and has a body that Java's classes inherit.
    fn has_default(&self, interface: TypeDef, slot: Method) -> bool {
        self.method_owner(slot.definition) == interface
            && self.is_exported(interface)
            && !self.has_flag(slot.definition, ABSTRACT | STATIC)
    }

    fn overridable(&self, shape: Type, target: Method) -> Option<(TypeDef, &Member)> {
        let owner = self.definition(shape).filter(|&owner| self.is_extensible(owner))?;
        let surface = self.surface(owner);
        let is_it = |member: &&Member| {
            member.is_virtual && member.method().is_some_and(|it| it.definition == target.definition)
        };
        Some((owner, surface.own.iter().chain(&surface.inherited).find(is_it)?))
    }

    /// Whether a Java subclass of the shape can override the method.
    pub fn java_can_override(&self, shape: Type, target: Method) -> bool {
        self.overridable(shape, target).is_some()
    }
}

/// The body of a slot for which [`Program::calls_java`] holds.
pub(crate) fn call_java(builder: &mut Builder, incoming: &Incoming, slot: Method, class: Class) -> Outcome<()> {
    let (program, this) = (builder.program, builder.parameter(0));
    match *program.class_key(class) {
        ClassKey::Facade(Facade::Lambda(bound)) => {
            let owner = bound.definition(program);
            let (Some(method), Some(member)) = (program.invoke_method(bound.ty), program.surface(owner).own.first())
            else {
                return invalid("a delegate has no Invoke");
            };
            let [function, context] =
                [KnownField::Target, KnownField::Context].map(|it| builder.get_field(this, program.known_field(it)));
            builder.enter(bound, context);
            forward(builder, incoming, method, (owner, member), function)
        }
        ClassKey::Definition(owner) => {
            builder.context = incoming.context;
            let member = program.implementable(owner, slot);
            let closed = member.and_then(Member::method).filter(|method| !program.any_open(method.arguments));
            match member {
                // Java's default method would have to guess the type arguments that this call knows.
                Some(member) if program.has_default(owner, slot) && program.info(owner).is_generic() => {
                    forward_if_overridden(builder, incoming, slot, (owner, member))?
                }
                Some(member) => return forward(builder, incoming, closed.unwrap_or(slot), (owner, member), this),
                None => {}
            }
            let result = builder.call(slot, incoming.operands.clone())?;
            builder.return_operand(incoming.abi.result, result)
        }
        _ => invalid("the class does not call Java"),
    }
}

/// Calls Java's override of `target` and returns, if the receiver has one. Otherwise the function goes on.
pub(crate) fn call_override(builder: &mut Builder, incoming: &Incoming, shape: Type, target: Method) -> Outcome<()> {
    let program = builder.program;
    let Some(overridable) = program.overridable(shape, target) else { return Ok(()) };
    // Only the call knows a generic method's own arguments.
    let (method, context) = match incoming.context.map(|context| (program.kind(context.ty), context)) {
        Some((&Kind::MethodContext(definition, arguments), context)) => (Method { definition, arguments }, context),
        _ => (target, Context { ty: shape, value: builder.parameter(0), is_instance: true }),
    };
    builder.context = Some(context);
    forward_if_overridden(builder, incoming, method, overridable)
}

fn forward_if_overridden(
    builder: &mut Builder,
    incoming: &Incoming,
    method: Method,
    (owner, member): (TypeDef, &Member),
) -> Outcome<()> {
    let (descriptor, this) = (member.erased.descriptor(builder.program), builder.parameter(0));
    let parameters: String = descriptor.parameters.iter().map(JType::descriptor).collect();
    let signature = builder.string(&format!("{}({parameters})", member.name));
    let is_overridden = builder.interop("Subclasses", "Overrides", &[this, signature]);
    let [java, own] = builder.fork(is_overridden);
    builder.block = java;
    forward(builder, incoming, method, (owner, member), this)?;
    builder.block = own;
    Ok(())
}

/// `method` is the slot with the most exact types that are known here.
fn forward(
    builder: &mut Builder,
    incoming: &Incoming,
    method: Method,
    (owner, member): (TypeDef, &Member),
    receiver: Value,
) -> Outcome<()> {
    let (program, signature) = (builder.program, builder.program.signature(method));
    let (class, parameters) = (program.public_class(owner), program.parameters(method));
    let prototype = member.erased.prototype(program, Some(Ty::Ref(class)));
    let (mut operands, mut arguments) = (Vec::new(), vec![receiver]);
    for &argument in program.generics(method).method {
        let handle = builder.type_handle(argument)?;
        arguments.push(builder.interop("JavaClasses", "Of", &[handle]));
    }
    let (first, declared) = (arguments.len(), prototype.parameters[arguments.len()..].to_vec());
    for (index, parameter) in parameters.iter().enumerate() {
        let given = incoming.operands[index + 1].clone();
        let operand = builder.retype(given, incoming.abi.parameters[index + 1], signature.parameters[index])?;
        arguments.push(argument(builder, parameter, operand.clone(), declared[index])?);
        operands.push(operand);
    }
    let reference = MethodRef {
        class: program.class_name(class).clone(),
        name: member.name.as_str().into(),
        descriptor: member.erased.descriptor(program),
        interface: program.is_interface_class(class),
    };
    builder.guard(|builder, thrown| {
        builder.interop("Subclasses", "NoteThrown", &[thrown]);
        builder.terminate(Terminator::Throw(thrown));
    });
    let result = builder.call_symbol(JavaMember { access: JavaAccess::Virtual, reference, prototype }, &arguments);
    builder.unguard();
    if let Some(position) = program.token_position(method, &parameters) {
        builder.cancel_future_with(result, operands[position].clone())?;
    }
    for ((parameter, operand), java) in
        parameters.iter().zip(operands).zip(arguments[first..].iter().copied().zip(declared))
    {
        if parameter.needs_holder() {
            let (at, value) = (builder.pointer(operand)?, builder.read_holder(parameter.ty, java.0)?);
            builder.store(parameter.ty, at, value)?;
        } else if parameter.passing != Passing::In {
            builder.write_back(parameter.ty, operand, java, false)?;
        }
    }
    let Some((given, wanted)) = signature.result.zip(incoming.abi.result) else {
        return builder.return_operand(None, Operand::Void);
    };
    let result = builder.convert_from_java(given, result).and_then(|result| builder.retype(result, given, wanted))?;
    builder.return_operand(Some(wanted), result)
}

fn argument(builder: &mut Builder, parameter: &Parameter, operand: Operand, wanted: Ty) -> Outcome<Value> {
    let (program, ty) = (builder.program, parameter.ty);
    let value = match parameter.passing {
        Passing::Value | Passing::Variadic => operand,
        Passing::In | Passing::Ref => builder.pointer(operand).and_then(|at| builder.load(ty, at))?,
        Passing::Out => builder.default_value(ty)?,
    };
    if !parameter.needs_holder() {
        return builder.convert_to_java(ty, value, wanted);
    }
    let class = Facade::Holder.class(program);
    let constructor = JavaMember {
        prototype: Prototype { parameters: Vec::new(), result: Some(Ty::Ref(class)) },
        ..program.jdk_member(JavaAccess::New, program.class_name(class), "<init>", "()V")
    };
    let holder = builder.call_symbol(constructor, &[]);
    builder.write_holder(ty, holder, value)?;
    Ok(holder)
}
