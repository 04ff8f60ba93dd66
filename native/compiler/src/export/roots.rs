//! What the API adds to the reachable program and to its classes.

use cil2jvm_ir::Class;
use cil2jvm_types::{Category, TypeDef};

use super::fields::Exposure;
use super::member::Member;
use super::{Export, Facade};
use crate::link::Linker;
use crate::model::classes::ClassKey;
use crate::model::symbols::Body;
use crate::reach::Reacher;

pub(crate) fn add_roots(reacher: &mut Reacher) {
    let program = reacher.program;
    for &arity in program.exported_tuples() {
        program.tuple_helpers().into_iter().for_each(|helper| _ = reacher.root(helper));
        reacher.construct(Facade::Tuple(arity).class(program), None);
    }
    for owner in program.exported_types().filter(|&it| program.info(it).category != Category::Delegate) {
        let (class, info) = (program.public_class(owner), program.info(owner));
        add_members(reacher, owner, class, |_| true);
        reacher.root(Body::Export(Export::TypeOf(owner)));
        if let Category::Enum(_) = info.category {
            reacher.root(Body::Export(Export::BoxEnum(owner)));
        }
        for field in program.public_fields(owner).iter().filter(|field| field.exposure == Exposure::Computed) {
            reacher.root(Body::Export(Export::Constant(field.definition)));
        }
        if program.is_extensible(owner) {
            reacher.root(Body::Method(program.interop_method("Subclasses", "TypeOf", &[])));
        }
        if info.is_interface() || program.is_constructible(owner) {
            reacher.construct(class, None);
        }
    }
}

/// A class that is not exported may still have to implement the methods of a type that is.
pub(crate) fn add_implementations(reacher: &mut Reacher, class: Class) {
    let program = reacher.program;
    if !program.has_api() {
        return;
    }
    for level in program.lineage(class) {
        let definition = match *program.class_key(level) {
            ClassKey::Facade(Facade::DelegateView(bound)) => {
                reacher.place(level, Body::Export(Export::Invoke(bound)));
                None
            }
            ClassKey::Definition(definition) => Some(definition),
            ClassKey::Shape(shape) if program.is_value_type(shape) => program.definition(shape),
            _ => None,
        };
        match definition {
            // Java has a box of such a struct only as one of its interfaces.
            Some(owner) if program.is_viewed(owner) => add_members(reacher, owner, level, |member| {
                let interfaces = program.all_interfaces(program.formal(owner)).iter();
                let surfaces =
                    interfaces.filter_map(|&it| program.exported_definition(it)).map(|it| program.surface(it));
                surfaces.flat_map(|it| &it.own).any(|it| it.is_virtual && it.has_descriptor_of(member))
            }),
            Some(owner) if !program.is_exported(owner) => add_members(reacher, owner, level, |_| true),
            _ => {}
        }
    }
}

fn add_members(reacher: &mut Reacher, owner: TypeDef, class: Class, is_wanted: impl Fn(&Member) -> bool) {
    let (program, members) = (reacher.program, &reacher.program.surface(owner).own);
    for (index, _) in members.iter().enumerate().filter(|(_, member)| !member.is_abstract() && is_wanted(member)) {
        match Export::Member(owner, index) {
            export if export.has_receiver(program) => reacher.place(class, Body::Export(export)),
            export => _ = reacher.root(Body::Export(export)),
        }
    }
}

pub(crate) fn add_classes(linker: &mut Linker) {
    let program = linker.program;
    for &arity in program.exported_tuples() {
        linker.instantiate(Facade::Tuple(arity).class(program));
    }
    for owner in program.exported_types() {
        [Facade::Holder, Facade::TypeToken].into_iter().for_each(|facade| _ = linker.class(facade.class(program)));
        for level in program.nesting(owner) {
            linker.class(program.public_class(level));
        }
        if program.is_constructible(owner) {
            linker.instantiate(program.public_class(owner));
        }
        for field in program.public_fields(owner) {
            match field.exposure {
                Exposure::Computed | Exposure::EnumMember => _ = linker.class(Facade::Constants(owner).class(program)),
                Exposure::Stored => {
                    let members = program.object_layout(program.definition_class(owner)).members.iter();
                    let mut members = members.map(|placed| placed.member);
                    let stored = members.find(|&member| *program.member_key(member).name == *field.name);
                    stored.into_iter().for_each(|member| linker.use_member(member));
                }
                Exposure::Literal => {}
            }
        }
    }
}
