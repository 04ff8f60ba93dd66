//! What the Java-facing API adds to class files besides IR: flags, signatures, abstract methods and fields.

use std::collections::BTreeSet;

use cil2jvm_classfile::access::{ABSTRACT, FINAL, INTERFACE, PROTECTED, PUBLIC, STATIC, SYNTHETIC};
use cil2jvm_classfile::{
    Class as ClassFile, Code, Constant, Descriptor, Field, FieldRef, InnerClass, Invoke, JType, Method, Name,
};
use cil2jvm_ir::Class;
use cil2jvm_metadata::flags::type_def::{NESTED_PUBLIC, VISIBILITY_MASK};
use cil2jvm_types::{Category, TypeDef};
use rustc_hash::{FxHashMap, FxHashSet};

use super::fields::{Exposure, PublicField};
use super::java_type::JavaType;
use super::member::Member;
use super::{Export, Facade, constructors, tuples};
use crate::emit::Emitter;
use crate::model::classes::ClassKey;
use crate::model::symbols::Body;
use crate::program::Program;

pub(crate) fn decorate(emitter: &Emitter, class: Class, file: &mut ClassFile) {
    let program = emitter.program;
    if !program.has_api() {
        return;
    }
    constructors::add_subclass_constructor(emitter, class, file);
    match *program.class_key(class) {
        ClassKey::Definition(_) if !program.visible_classes().contains(&class) => file.access |= SYNTHETIC,
        ClassKey::Definition(owner) | ClassKey::Facade(Facade::Function(owner) | Facade::Struct(owner)) => {
            add_nesting(program, owner, file);
            if program.is_exported(owner) {
                describe_type(program, owner, file);
                add_fields(program, owner, file);
                add_methods(emitter, owner, file);
            }
        }
        ClassKey::Facade(Facade::Constants(owner)) => add_constants(emitter, owner, file),
        ClassKey::Facade(Facade::Holder) => constructors::define_holder(file),
        ClassKey::Facade(Facade::TypeToken) => constructors::define_type_token(file),
        ClassKey::Facade(Facade::Tuple(arity)) => tuples::define(emitter, arity, file),
        ClassKey::Facade(facade) => {
            file.access |= SYNTHETIC | FINAL;
            if let Facade::DelegateView(bound) = facade {
                file.interfaces.push(program.class_name(program.public_class(bound.definition(program))).clone());
            }
        }
        _ => {}
    }
}

impl Export {
    /// Shows Java a method that has been emitted as an internal one.
    pub fn describe(self, program: &Program, method: &mut Method) {
        if let (Export::Member(owner, _), Some(member)) = (self, self.member(program).filter(|it| !it.is_constructor()))
        {
            describe_member(program, owner, member, method);
        }
    }
}

fn type_parameters(names: &[String]) -> String {
    match names.iter().map(|name| format!("{name}:Ljava/lang/Object;")).collect::<String>() {
        declarations if declarations.is_empty() => declarations,
        declarations => format!("<{declarations}>"),
    }
}

pub(super) fn describe_member(program: &Program, owner: TypeDef, member: &Member, method: &mut Method) {
    method.access = member.access;
    if member.is_hidden() {
        return;
    }
    method.deprecated = member.is_deprecated;
    method.parameter_names = member.parameter_names.iter().map(|name| name.as_str().into()).collect();
    method.type_annotations = program.member_nullness(member);
    if member.form != member.erased {
        let variables = program.type_variables(owner, member.method());
        let own = member.own_variables(&variables);
        let parameters: String =
            member.shown_form().parameters.iter().map(|ty| ty.signature(program, &variables)).collect();
        let result = member.form.result.as_ref().map_or("V".into(), |ty| ty.signature(program, &variables));
        method.signature = Some(format!("{}({parameters}){result}", type_parameters(own)));
    }
}

fn add_methods(emitter: &Emitter, owner: TypeDef, file: &mut ClassFile) {
    let program = emitter.program;
    for (index, member) in program.surface(owner).own.iter().enumerate() {
        let code = match member.is_constructor() {
            true => Some(constructors::public_constructor(emitter, owner, index)),
            false if member.is_abstract() && member.is_natural() => None,
            false => continue,
        };
        let mut method = Method::new(0, member.name.as_str(), member.erased.descriptor(program), code);
        describe_member(program, owner, member, &mut method);
        file.methods.push(method);
    }
}

pub(super) fn modifiers(program: &Program, owner: TypeDef) -> u16 {
    let info = program.info(owner);
    match info.category {
        Category::Interface | Category::Delegate => INTERFACE | ABSTRACT,
        _ if !program.is_exported(owner) => 0,
        // The shapes of a generic class are its subclasses.
        _ if info.is_sealed() && (!info.is_generic() || info.is_value_type()) => FINAL,
        _ if info.is_abstract() => ABSTRACT,
        _ => 0,
    }
}

pub(super) fn visibility(program: &Program, owner: TypeDef) -> u16 {
    let info = program.info(owner);
    if info.enclosing.is_none() || info.flags & VISIBILITY_MASK == NESTED_PUBLIC { PUBLIC } else { PROTECTED }
}

fn describe_type(program: &Program, owner: TypeDef, file: &mut ClassFile) {
    let (supertypes, variables) = (program.supertypes(owner), program.type_variables(owner, None));
    file.access |= modifiers(program, owner);
    file.deprecated = program.is_obsolete(owner.assembly, owner.token());
    if program.is_functional(owner) {
        file.annotations.push("java/lang/FunctionalInterface".into());
    }
    let mut interfaces: Vec<_> = supertypes.interfaces.iter().chain(&supertypes.contradictory).cloned().collect();
    if program.public_fields(owner).iter().any(|it| matches!(it.exposure, Exposure::Computed | Exposure::EnumMember)) {
        interfaces.push(JavaType::Class(Facade::Constants(owner).class(program), Vec::new()));
    }
    let listed: Vec<_> = interfaces.iter().filter_map(|java| Some(program.class_name(java.class()?).clone())).collect();
    file.interfaces.retain(|it| !listed.contains(it));
    file.interfaces.extend(listed);
    // Compilers take the supertypes from here, and so do not see the internal interfaces.
    let interfaces: String = interfaces.iter().map(|java| java.signature(program, &variables)).collect();
    let base = supertypes.base.as_ref().filter(|base| base.jvm(program).name() == Some(&file.super_class));
    let base = base.map_or_else(|| format!("L{};", file.super_class), |base| base.signature(program, &variables));
    file.signature = Some(format!("{}{base}{interfaces}", type_parameters(&variables)));
}

/// JVMS 4.7.6. Kotlin and IDEs also need an entry for each nested class that a signature mentions.
fn add_nesting(program: &Program, owner: TypeDef, file: &mut ClassFile) {
    let members = program.member_types(owner);
    let mut classes: Vec<_> = members.iter().map(|&member| program.public_class(member)).collect();
    if program.is_exported(owner) {
        let supertypes = program.supertypes(owner);
        let forms = program.surface(owner).own.iter().flat_map(|it| it.form.parameters.iter().chain(&it.form.result));
        let fields = program.public_fields(owner).iter().map(|field| &field.ty);
        forms.chain(fields).chain(&supertypes.all).for_each(|java| java.collect_classes(&mut classes));
    }
    classes.extend((program.is_exported(owner) || !members.is_empty()).then(|| program.public_class(owner)));
    let distinct: FxHashSet<_> = classes.into_iter().collect();
    let entries: BTreeSet<_> = distinct.into_iter().flat_map(|class| nesting_entries(program, class)).collect();
    file.inner_classes.extend(entries);
}

/// For the class and those that enclose it.
fn nesting_entries(program: &Program, class: Class) -> Vec<InnerClass> {
    let entry = |inner: &Name, outer: &str, access| {
        let simple_name = inner.strip_prefix(outer)?.strip_prefix('$')?.into();
        Some(InnerClass { inner: inner.clone(), outer: outer.into(), simple_name, access: access | STATIC })
    };
    let Some(definition) = program.definition_behind(class) else {
        let name = program.class_name(class);
        let outer = name.split_once('$').map(|(outer, _)| outer).filter(|outer| outer.starts_with("java/util/"));
        return Vec::from_iter(outer.and_then(|outer| entry(name, outer, PUBLIC | INTERFACE | ABSTRACT)));
    };
    let name = |definition| program.class_name(program.public_class(definition));
    let level = |pair: &[TypeDef]| {
        entry(name(pair[1]), name(pair[0]), visibility(program, pair[1]) | modifiers(program, pair[1]))
    };
    program.nesting(definition).windows(2).filter_map(level).collect()
}

impl Program<'_> {
    /// A delegate whose signature Java cannot express is an interface without a method.
    pub(super) fn is_functional(&self, owner: TypeDef) -> bool {
        self.info(owner).category == Category::Delegate && !self.surface(owner).own.is_empty()
    }

    /// The classes that a Java compiler has to read. IDEs offer no others.
    fn visible_classes(&self) -> &FxHashSet<Class> {
        self.caches.api.visible_classes.get_or_init(|| {
            let types = self.exported_types().flat_map(|it| self.nesting(it)).map(|it| self.public_class(it));
            let tuples = self.exported_tuples().iter().map(|&arity| Facade::Tuple(arity).class(self));
            types.chain(tuples).flat_map(|class| self.lineage(class)).collect()
        })
    }
}

fn add_fields(program: &Program, owner: TypeDef, file: &mut ClassFile) {
    for field in program.public_fields(owner) {
        match field.exposure {
            Exposure::Literal => {
                let access = field.access | STATIC | FINAL;
                let constant = literal(program, field, &field.ty.jvm(program));
                file.fields.extend(constant.map(|it| Field { constant: Some(it), ..declare(program, field, access) }));
            }
            Exposure::Stored => {
                let stored = file.fields.iter_mut().filter(|stored| *stored.name == *field.name);
                stored.for_each(|stored| *stored = declare(program, field, field.access));
            }
            Exposure::Computed | Exposure::EnumMember => {}
        }
    }
}

fn declare(program: &Program, field: &PublicField, access: u16) -> Field {
    Field {
        signature: (field.ty != field.ty.erased()).then(|| field.ty.signature(program, &[])),
        type_annotations: program.field_nullness(field.definition, &field.ty),
        deprecated: program.is_obsolete(field.definition.assembly, field.definition.token()),
        ..Field::new(access, field.name.as_str(), field.ty.jvm(program))
    }
}

pub(super) fn literal(program: &Program, field: &PublicField, ty: &JType) -> Option<Constant> {
    use cil2jvm_metadata::Constant::{F32, F64, String};
    let assembly = field.definition.assembly;
    Some(match (program.read(assembly, program.module(assembly).constant(field.definition.token()))?, ty) {
        (F32(value), JType::Float) => Constant::Float(value),
        (F64(value), JType::Double) => Constant::Double(value),
        (String(units), JType::Reference(_)) => Constant::String(units.into()),
        (_, JType::Float | JType::Double | JType::Reference(_)) => return None,
        (_, JType::Long) => Constant::Long(program.java_integer(field, ty)),
        _ => Constant::Int(program.java_integer(field, ty) as i32),
    })
}

fn add_constants(emitter: &Emitter, owner: TypeDef, file: &mut ClassFile) {
    let (program, mut code) = (emitter.program, Code::new(&[]));
    let reference = |export| emitter.linked.references[&program.symbol(Body::Export(export))].clone();
    let mut first_with_value = FxHashMap::<i64, FieldRef>::default();
    for field in program.public_fields(owner) {
        let target = FieldRef { class: file.name.clone(), name: field.name.as_str().into(), ty: field.ty.jvm(program) };
        match field.exposure {
            Exposure::Computed => code.invoke(Invoke::Static, reference(Export::Constant(field.definition))),
            Exposure::EnumMember => {
                let number = program.underlying_type(owner).jvm(program);
                let value = program.java_integer(field, &number);
                if let Some(synonym) = first_with_value.get(&value) {
                    code.get_static(synonym.clone());
                } else {
                    code.constant(if number == JType::Long {
                        Constant::Long(value)
                    } else {
                        Constant::Int(value as i32)
                    });
                    code.invoke(Invoke::Static, reference(Export::BoxEnum(owner)));
                    first_with_value.insert(value, target.clone());
                }
            }
            Exposure::Literal | Exposure::Stored => continue,
        }
        code.put_static(target);
        file.fields.push(declare(program, field, PUBLIC | STATIC | FINAL));
    }
    code.ret(None);
    file.methods.push(Method::new(STATIC, "<clinit>", Descriptor::new([], None), Some(code)));
}
