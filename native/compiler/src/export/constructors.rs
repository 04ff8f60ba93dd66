//! The bytecode that the IR cannot express, because `<init>` restricts what may be done with `this`.

use cil2jvm_classfile::access::{ABSTRACT, FINAL, PRIVATE, PROTECTED, PUBLIC};
use cil2jvm_classfile::{Class as ClassFile, Code, Descriptor, Field, FieldRef, Invoke, JType, Method, MethodRef};
use cil2jvm_ir::{Class, Ty};
use cil2jvm_types::TypeDef;

use super::Export;
use crate::emit::{Emitter, INTERNAL};
use crate::model::classes::ClassKey;
use crate::model::runtime::KnownField;
use crate::model::symbols::Body;

const ONE_VARIABLE: &str = "<T:Ljava/lang/Object;>Ljava/lang/Object;";

fn load_all(code: &mut Code, first_slot: u16, types: &[JType]) {
    let mut slot = first_slot;
    for ty in types {
        code.load(slot, ty);
        slot += ty.slots();
    }
}

/// The internal constructor that also takes the name of the class whose public constructor was called.
fn subclass_constructor(emitter: &Emitter, class: Class) -> MethodRef {
    let descriptor = Descriptor::new([emitter.program.jvm_type(emitter.program.runtime_type()), JType::string()], None);
    MethodRef { descriptor, ..emitter.constructor_reference(class) }
}

pub(super) fn public_constructor(emitter: &Emitter, owner: TypeDef, index: usize) -> Code {
    let (program, class) = (emitter.program, emitter.program.public_class(owner));
    let reference = |export| emitter.linked.references[&program.symbol(Body::Export(export))].clone();
    let (type_of, initialize) = (reference(Export::TypeOf(owner)), reference(Export::Member(owner, index)));
    let parameters = &initialize.descriptor.parameters;
    let mut code = Code::constructor(parameters);
    load_all(&mut code, 0, &parameters[..=type_of.descriptor.parameters.len()]);
    code.invoke(Invoke::Static, type_of);
    if program.is_extensible(owner) {
        code.string(&program.class_name(class).replace('/', "."));
        code.invoke(Invoke::Special, subclass_constructor(emitter, class));
    } else {
        code.invoke(Invoke::Special, emitter.constructor_reference(class));
    }
    load_all(&mut code, 0, parameters);
    code.invoke(Invoke::Static, initialize);
    code.ret(None);
    code
}

/// The runtime type is a final field of the root class, and only there can the object be asked for its class.
pub(super) fn add_subclass_constructor(emitter: &Emitter, class: Class, file: &mut ClassFile) {
    let program = emitter.program;
    let ClassKey::Definition(_) = program.class_key(class) else { return };
    if !program.extensible_lineages().contains(&class) {
        return;
    }
    let (parent, own) = (program.super_class(class).unwrap_or(Class::OBJECT), subclass_constructor(emitter, class));
    let parameters = [&[program.jvm_type(Ty::Ref(class))], &own.descriptor.parameters[..]].concat();
    let mut code = Code::constructor(&parameters);
    let mut type_fields = [KnownField::Type, KnownField::ThrowableType].into_iter().map(|it| program.known_field(it));
    if let Some(field) = type_fields.find(|&field| program.member_key(field).owner == class) {
        code.load(0, &parameters[0]);
        code.invoke(Invoke::Special, emitter.constructor_reference(parent));
        code.load(0, &parameters[0]);
        load_all(&mut code, 0, &parameters);
        let type_of = program.symbol(Body::Method(program.interop_method("Subclasses", "TypeOf", &[])));
        code.invoke(Invoke::Static, emitter.linked.references[&type_of].clone());
        code.put_field(emitter.field_reference(field));
    } else {
        load_all(&mut code, 0, &parameters);
        code.invoke(Invoke::Special, subclass_constructor(emitter, parent));
    }
    code.ret(None);
    file.methods.push(Method::new(INTERNAL, "<init>", own.descriptor, Some(code)));
}

/// Calls a method of the superclass that takes no arguments.
fn call_inherited(code: &mut Code, file: &ClassFile, invoke: Invoke, name: &str, result: Option<JType>) {
    let (class, descriptor) = (file.super_class.clone(), Descriptor::new([], result));
    code.load(0, &JType::class(file.name.clone()));
    code.invoke(invoke, MethodRef { class, name: name.into(), descriptor, interface: false });
}

/// `TypeToken<T>`. The token is the class of the instance, whose generic superclass the overlay reads.
pub(super) fn define_type_token(file: &mut ClassFile) {
    let (this, class) = ([JType::class(file.name.clone())], JType::class("java/lang/Class"));
    file.access |= ABSTRACT;
    file.signature = Some(ONE_VARIABLE.into());
    let mut code = Code::constructor(&this);
    call_inherited(&mut code, file, Invoke::Special, "<init>", None);
    code.ret(None);
    file.methods.push(Method::new(PROTECTED, "<init>", Descriptor::new([], None), Some(code)));
    let mut code = Code::new(&this);
    call_inherited(&mut code, file, Invoke::Virtual, "getClass", Some(class.clone()));
    code.ret(Some(&class));
    let method = Method::new(PUBLIC | FINAL, "type", Descriptor::new([], Some(class)), Some(code));
    file.methods.push(Method { signature: Some("()Ljava/lang/Class<TT;>;".into()), ..method });
}

/// `Ref<T>`: two constructors, `get` and `set`.
pub(super) fn define_holder(file: &mut ClassFile) {
    let (this, object) = (JType::class(file.name.clone()), JType::object());
    let value = FieldRef { class: file.name.clone(), name: "value".into(), ty: object.clone() };
    file.access |= FINAL;
    file.signature = Some(ONE_VARIABLE.into());
    file.fields.push(Field::new(PRIVATE, "value", object.clone()));
    for (name, takes_value) in [("<init>", false), ("<init>", true), ("get", false), ("set", true)] {
        let parameters = [this.clone(), object.clone()][..=usize::from(takes_value)].to_vec();
        let result = (name == "get").then(|| object.clone());
        let mut code = if name == "<init>" { Code::constructor(&parameters) } else { Code::new(&parameters) };
        if name == "<init>" {
            call_inherited(&mut code, file, Invoke::Special, name, None);
        }
        if takes_value {
            load_all(&mut code, 0, &parameters);
            code.put_field(value.clone());
        } else if result.is_some() {
            code.load(0, &this);
            code.get_field(value.clone());
        }
        code.ret(result.as_ref());
        let signature =
            format!("({}){}", if takes_value { "TT;" } else { "" }, if result.is_some() { "TT;" } else { "V" });
        let method = Method::new(PUBLIC, name, Descriptor::new(&parameters[1..], result), Some(code));
        file.methods.push(Method { signature: Some(signature), ..method });
    }
}
