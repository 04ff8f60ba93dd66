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
    /// The `CancellationTokenSource` that the resulting future cancels.
    cancellation: Option<Value>,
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
    dispatch(builder, method, &arguments)
}

pub(super) fn member(builder: &mut Builder, owner: TypeDef, member: &Member) -> Outcome<()> {
    let (program, values) = (builder.program, builder.function.parameters().to_vec());
    let ty = program.formal(owner);
    let (this, rest) = values.split_at(usize::from(!member.is_static()));
    let (tokens, given) = rest.split_at(member.tokens);
    if let Action::Enum(action) = member.action {
        return enums::perform(builder, owner, action);
    }
    translate_faults(builder);
    if member.is_static() || member.is_constructor() {
        initialize_modules(builder)?;
    }
    let this = enter(builder, owner, member, this.first().copied(), tokens)?;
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
        Action::View(interface) => finish(builder, Some(interface), this.map_or(Operand::Void, Operand::Value)),
        Action::Construct(Some(method)) | Action::Call(method) => {
            let receiver = receiver(builder, program.owner(method));
            let arguments = convert_arguments(builder, method, receiver, given)?;
            match this {
                Some(this) if member.is_virtual => call_overridable(builder, owner, this, method, &arguments),
                Some(_) if !member.is_constructor() => dispatch(builder, method, &arguments),
                _ => call_directly(builder, method, &arguments),
            }
        }
        Action::Create(constructor) => {
            let arguments = convert_arguments(builder, constructor, None, given)?;
            let created = builder.construct(constructor, arguments.operands.clone())?;
            complete(builder, Some(ty), created, &arguments)
        }
        Action::Extend(method) => {
            let arguments = convert_arguments(builder, method, None, &[&values[..1], given].concat())?;
            call_directly(builder, method, &arguments)
        }
    }
}

/// Finds the generic context, and returns the .NET object behind Java's `this`. A new one is ready for its constructor.
fn enter(
    builder: &mut Builder,
    owner: TypeDef,
    member: &Member,
    this: Option<Value>,
    tokens: &[Value],
) -> Outcome<Option<Value>> {
    let (program, ty, info) = (builder.program, builder.program.formal(owner), builder.program.info(owner));
    let Some(mut this) = this else { return enter_tokens(builder, owner, member, &[], tokens).map(|()| None) };
    if program.is_viewed(owner) && member.is_constructor() {
        enter_tokens(builder, owner, member, &[], tokens)?;
        return builder.fill_view(ty, this).map(Some);
    } else if program.is_viewed(owner) {
        this = builder.box_behind(this);
    }
    builder.context = Some(Context { ty, value: this, is_instance: true });
    if info.is_interface() && info.is_generic() {
        let definition = builder.type_handle(program.intern(Kind::Definition(owner)))?;
        let value = builder.interop("Tokens", "InterfaceOf", &[this, definition]);
        builder.context = Some(Context { ty, value, is_instance: false });
    }
    match member.is_constructor() {
        true => builder.create_cells(program.definition_class(owner), ty, this)?,
        false => enter_tokens(builder, owner, member, program.parts(ty), tokens)?,
    }
    Ok(Some(this))
}

/// The new context has the `known` parameters of the current one, and then one for each token.
fn enter_tokens(
    builder: &mut Builder,
    owner: TypeDef,
    member: &Member,
    known: &[Type],
    tokens: &[Value],
) -> Outcome<()> {
    if tokens.is_empty() {
        return Ok(());
    }
    let program = builder.program;
    let (ty, template) = match member.method().filter(|it| program.method_arity(it.definition) > 0) {
        Some(Method { definition, .. }) => {
            let parameters = program.list(&program.formal_parameters(known.len() + tokens.len()));
            let ty = program.intern(Kind::MethodContext(definition, parameters));
            (ty, Kind::MethodContext(definition, program.list(&[])))
        }
        None => (program.formal(owner), Kind::Definition(owner)),
    };
    let known = known.iter().map(|&parameter| builder.type_handle(parameter)).collect::<Outcome<_>>()?;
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
    let mut arguments =
        Arguments { operands: receiver.into_iter().collect(), aftermath: Vec::new(), cancellation: None };
    let parameters = builder.program.parameters(method);
    let token = builder.program.token_position(method, &parameters);
    for (index, parameter) in parameters.into_iter().enumerate() {
        let (ty, java) = (parameter.ty, given.get(index).copied());
        let mut value = match (java, parameter.passing, &parameter.default) {
            (Some(holder), Passing::Out, _) => {
                builder.null_check(holder);
                builder.default_value(ty)?
            }
            (Some(holder), Passing::Ref, _) => builder.read_holder(ty, holder)?,
            (Some(java), ..) => builder.convert_from_java(ty, java)?,
            (None, _, Some(default)) => builder.default_argument(ty, default)?,
            (None, _, None) => builder.default_value(ty)?,
        };
        if token == Some(index) {
            let (substitute, source) = builder.substitute_token(value)?;
            (value, arguments.cancellation) = (substitute, Some(source));
        }
        arguments.operands.push(if matches!(parameter.passing, Passing::Value | Passing::Variadic) {
            arguments.aftermath.extend(java.map(|java| Aftermath::Copy(ty, value.clone(), java)));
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
    arguments: &Arguments,
) -> Outcome<()> {
    if builder.program.info(owner).is_interface() {
        return call_directly(builder, method, arguments);
    }
    let is_java = builder.interop("Subclasses", "IsJava", &[this]);
    let [direct, dispatched] = builder.fork(is_java);
    builder.block = direct;
    call_directly(builder, method, arguments)?;
    builder.block = dispatched;
    dispatch(builder, method, arguments)
}

fn dispatch(builder: &mut Builder, method: Method, arguments: &Arguments) -> Outcome<()> {
    let result = builder.call_virtual(method, arguments.operands.clone())?;
    complete(builder, builder.program.signature(method).result, result, arguments)
}

fn call_directly(builder: &mut Builder, method: Method, arguments: &Arguments) -> Outcome<()> {
    let result = builder.call(method, arguments.operands.clone())?;
    complete(builder, builder.program.signature(method).result, result, arguments)
}

fn complete(builder: &mut Builder, declared: Option<Type>, mut result: Operand, arguments: &Arguments) -> Outcome<()> {
    for step in &arguments.aftermath {
        match *step {
            Aftermath::Holder(ty, holder, at) => {
                builder.load(ty, at).and_then(|it| builder.write_holder(ty, holder, it))?
            }
            Aftermath::Copy(ty, ref copy, java) => {
                builder.write_back(ty, copy.clone(), (java, builder.ty(java)), true)?
            }
        }
    }
    let ty = declared.map(|ty| builder.program.without_reference(ty));
    if let Some(target) = ty.filter(|_| ty != declared) {
        result = builder.pointer(result).and_then(|at| builder.load(target, at))?;
    }
    let result = convert_result(builder, ty, result)?;
    if let Some((future, source)) = result.zip(arguments.cancellation) {
        builder.cancel_source_with(future, source);
    }
    builder.terminate(Terminator::Return(result));
    Ok(())
}

fn convert_result(builder: &mut Builder, ty: Option<Type>, result: Operand) -> Outcome<Option<Value>> {
    ty.zip(builder.function.result).map(|(ty, wanted)| builder.convert_to_java(ty, result, wanted)).transpose()
}

fn finish(builder: &mut Builder, ty: Option<Type>, result: Operand) -> Outcome<()> {
    convert_result(builder, ty, result).map(|result| builder.terminate(Terminator::Return(result)))
}
