//! The methods that Java calls. Each converts its arguments, calls .NET code, and converts what comes back.

use cil2jvm_ir::{Terminator, Value};
use cil2jvm_metadata::flags::field::{LITERAL, STATIC};
use cil2jvm_types::{Field, FieldDef, Kind, Method, Type, TypeDef};

use super::member::{Action, Member};
use super::parameters::{DefaultValue, Passing};
use super::{Bound, enums};
use crate::build::{Builder, Context, Operand, Pointer};
use crate::model::classes::ClassKey;
use crate::model::runtime::{Helper, Known};
use crate::problem::{Outcome, invalid};

/// What has to go back to Java once the call has returned.
enum Aftermath {
    Holder(Type, Value, Pointer),
    Copy(Type, Operand, Value),
}

struct Arguments {
    operands: Vec<Operand>,
    aftermath: Vec<Aftermath>,
}

fn translate_faults(builder: &mut Builder) {
    builder.guard(|builder, thrown| {
        let exception = builder.helper(Helper::ToJava, &[thrown]);
        builder.terminate(Terminator::Throw(exception));
    });
}

fn initialize_modules(builder: &mut Builder) -> Outcome<()> {
    let program = builder.program;
    let modules: Vec<_> = program.assembly_ids().filter(|&assembly| program.is_kept_whole(assembly)).collect();
    modules.into_iter().rev().try_for_each(|assembly| builder.initialize_module(assembly))
}

/// The runtime type of `template`'s definition or method, with the given arguments and then those of the tokens.
fn instantiate(builder: &mut Builder, template: Kind, mut arguments: Vec<Value>, tokens: &[Value]) -> Outcome<Value> {
    let program = builder.program;
    arguments.extend(tokens.iter().map(|&token| builder.interop("Tokens", "Resolve", &[token])));
    let array = builder.java_array(program.class(ClassKey::ArrayOf(program.known_class(Known::ClrType))), &arguments);
    let template = builder.type_handle(program.intern(template))?;
    Ok(builder.interop("Tokens", "Instantiate", &[template, array]))
}

pub(super) fn type_of(builder: &mut Builder, owner: TypeDef) -> Outcome<()> {
    let handle = match builder.function.parameters().to_vec() {
        tokens if tokens.is_empty() => builder.type_handle(builder.program.simple(owner))?,
        tokens => instantiate(builder, Kind::Definition(owner), Vec::new(), &tokens)?,
    };
    builder.terminate(Terminator::Return(Some(handle)));
    Ok(())
}

pub(super) fn constant(builder: &mut Builder, definition: FieldDef) -> Outcome<()> {
    let (program, ty) = (builder.program, builder.program.formal_field_type(definition));
    let value = if program.field_row(definition).flags & LITERAL != 0 {
        let constant =
            program.read(definition.assembly, program.module(definition.assembly).constant(definition.token()));
        builder.default_argument(ty, &DefaultValue::Constant(constant.unwrap_or(cil2jvm_metadata::Constant::Null)))?
    } else {
        initialize_modules(builder)?;
        let at =
            builder.static_address(Field { definition, owner: program.simple(program.field_owner(definition)) })?;
        builder.load(ty, at)?
    };
    finish(builder, Some(ty), value)
}

pub(super) fn invoke(builder: &mut Builder, bound: Bound) -> Outcome<()> {
    let (this, given) = (builder.parameter(0), builder.function.parameters()[1..].to_vec());
    let Some(method) = builder.program.invoke_method(bound.ty) else { return invalid("a delegate has no Invoke") };
    translate_faults(builder);
    let context = builder.interop("DelegateView", "ContextOf", &[this]);
    builder.enter(bound, context);
    let delegate = Operand::Value(builder.interop("DelegateView", "DelegateOf", &[this]));
    let arguments = convert_arguments(builder, method, Some(delegate), &given)?;
    let result = builder.call_virtual(method, arguments.operands)?;
    complete(builder, method, result, &arguments.aftermath)
}

pub(super) fn member(builder: &mut Builder, owner: TypeDef, member: &Member) -> Outcome<()> {
    let (program, values) = (builder.program, builder.function.parameters().to_vec());
    let ty = program.formal(owner);
    let (this, rest) = values.split_at(usize::from(!member.is_static()));
    let (this, (tokens, given)) = (this.first().copied(), rest.split_at(member.tokens));
    if let Action::Enum(action) = member.action {
        return enums::perform(builder, owner, action);
    }
    translate_faults(builder);
    if member.is_static() || member.is_constructor() {
        initialize_modules(builder)?;
    }
    find_context(builder, owner, member, this, tokens)?;
    let receiver = |builder: &mut Builder, declarer: Type| {
        this.map(|this| match program.is_value_type(declarer) {
            true => Operand::Pointer(builder.box_contents(ty, this), Some(ty)),
            false => Operand::Value(this),
        })
    };
    match member.action {
        Action::Read(field) | Action::Write(field) => {
            let receiver = receiver(builder, ty);
            access_field(builder, field, receiver, given.first().copied())
        }
        Action::Construct(None) | Action::Enum(_) => finish(builder, None, Operand::Void),
        Action::Construct(Some(method)) | Action::Call(method) => {
            if member.is_constructor() {
                builder.create_cells(program.definition_class(owner), ty, values[0])?;
            }
            let receiver = receiver(builder, program.owner(method));
            let arguments = convert_arguments(builder, method, receiver, given)?;
            match this {
                Some(this) if member.is_virtual => call_overridable(builder, owner, this, method, arguments),
                Some(_) if !member.is_constructor() => {
                    let result = builder.call_virtual(method, arguments.operands)?;
                    complete(builder, method, result, &arguments.aftermath)
                }
                _ => call_directly(builder, method, &arguments),
            }
        }
        Action::Extend(method) => {
            let arguments = convert_arguments(builder, method, None, &[&values[..1], given].concat())?;
            call_directly(builder, method, &arguments)
        }
    }
}

fn find_context(
    builder: &mut Builder,
    owner: TypeDef,
    member: &Member,
    this: Option<Value>,
    tokens: &[Value],
) -> Outcome<()> {
    let (program, ty) = (builder.program, builder.program.formal(owner));
    builder.context = this.map(|value| Context { ty, value, is_instance: true });
    if tokens.is_empty() || member.is_constructor() {
        return Ok(());
    }
    let known = program.parts(ty).iter().filter(|_| this.is_some());
    let known = known.map(|&parameter| builder.type_handle(parameter)).collect::<Outcome<_>>()?;
    let (ty, template) = match member.method().filter(|it| program.method_arity(it.definition) > 0) {
        Some(Method { definition, arguments }) => (
            program.intern(Kind::MethodContext(definition, arguments)),
            Kind::MethodContext(definition, program.list(&[])),
        ),
        None => (ty, Kind::Definition(owner)),
    };
    builder.context = Some(Context { ty, value: instantiate(builder, template, known, tokens)?, is_instance: false });
    Ok(())
}

fn access_field(builder: &mut Builder, field: Field, receiver: Option<Operand>, given: Option<Value>) -> Outcome<()> {
    let ty = builder.program.field_type(field);
    let stored = given.map(|value| builder.convert_from_java(ty, value)).transpose()?;
    let at = match receiver.filter(|_| builder.program.field_row(field.definition).flags & STATIC == 0) {
        Some(receiver) => builder.field_address(field, receiver)?,
        None => builder.static_address(field)?,
    };
    match stored {
        Some(operand) => builder.store(ty, at, operand).and_then(|()| finish(builder, None, Operand::Void)),
        None => builder.load(ty, at).and_then(|value| finish(builder, Some(ty), value)),
    }
}

fn convert_arguments(
    builder: &mut Builder,
    method: Method,
    receiver: Option<Operand>,
    given: &[Value],
) -> Outcome<Arguments> {
    let mut arguments = Arguments { operands: receiver.into_iter().collect(), aftermath: Vec::new() };
    for (index, parameter) in builder.program.parameters(method).into_iter().enumerate() {
        let (ty, java) = (parameter.ty, given.get(index).copied());
        let value = match (java, parameter.passing, &parameter.default) {
            (Some(holder), Passing::Out, _) => {
                builder.null_check(holder);
                builder.default_value(ty)?
            }
            (Some(holder), Passing::Ref, _) => builder.read_holder(ty, holder)?,
            (Some(java), ..) => builder.convert_from_java(ty, java)?,
            (None, _, Some(default)) => builder.default_argument(ty, default)?,
            (None, _, None) => return invalid("an argument that is not optional is left out"),
        };
        arguments.operands.push(if matches!(parameter.passing, Passing::Value | Passing::Variadic) {
            let copied = java.filter(|_| parameter.passing == Passing::Value);
            arguments.aftermath.extend(copied.map(|java| Aftermath::Copy(ty, value.clone(), java)));
            value
        } else {
            let at = builder.spill(ty, value)?;
            arguments
                .aftermath
                .extend(java.filter(|_| parameter.needs_holder()).map(|it| Aftermath::Holder(ty, it, at)));
            Operand::Pointer(at, Some(ty))
        });
    }
    Ok(arguments)
}

/// An instance of a Java class gets here through `super`, or because it does not override the method. Either way it
/// wants this class's body, and the slot would lead back to Java.
fn call_overridable(
    builder: &mut Builder,
    owner: TypeDef,
    this: Value,
    method: Method,
    arguments: Arguments,
) -> Outcome<()> {
    if builder.program.info(owner).is_interface() {
        return call_directly(builder, method, &arguments);
    }
    let is_java = builder.interop("Subclasses", "IsJava", &[this]);
    let [direct, dispatched] = builder.fork(is_java);
    builder.block = direct;
    call_directly(builder, method, &arguments)?;
    builder.block = dispatched;
    let result = builder.call_virtual(method, arguments.operands)?;
    complete(builder, method, result, &arguments.aftermath)
}

fn call_directly(builder: &mut Builder, method: Method, arguments: &Arguments) -> Outcome<()> {
    let result = builder.call(method, arguments.operands.clone())?;
    complete(builder, method, result, &arguments.aftermath)
}

fn complete(builder: &mut Builder, method: Method, mut result: Operand, aftermath: &[Aftermath]) -> Outcome<()> {
    let (program, declared) = (builder.program, builder.program.signature(method).result);
    for step in aftermath {
        match *step {
            Aftermath::Holder(ty, holder, at) => {
                builder.load(ty, at).and_then(|it| builder.write_holder(ty, holder, it))?
            }
            Aftermath::Copy(ty, ref copy, java) => builder.write_back(ty, copy.clone(), java, true)?,
        }
    }
    let ty = declared.map(|ty| program.without_reference(ty));
    if let Some(target) = ty.filter(|_| ty != declared) {
        result = builder.pointer(result).and_then(|at| builder.load(target, at))?;
    }
    finish(builder, ty, result)
}

fn finish(builder: &mut Builder, ty: Option<Type>, result: Operand) -> Outcome<()> {
    let result =
        ty.zip(builder.function.result).map(|(ty, wanted)| builder.convert_to_java(ty, result, wanted)).transpose()?;
    builder.terminate(Terminator::Return(result));
    Ok(())
}
