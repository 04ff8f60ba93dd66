use crate::program::Program;
use cil2jvm_ir::Class;
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Facade {}
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Export {}
impl Facade {
    pub fn class_type(self, _: &Program) -> Option<cil2jvm_types::Type> {
        match self {}
    }
    pub fn is_interface(self) -> bool {
        match self {}
    }
    pub fn super_class(self, _: &Program) -> Class {
        match self {}
    }
    pub fn name(self, _: &Program) -> String {
        match self {}
    }
}
impl Export {
    pub fn prototype(self, _: &Program) -> crate::model::symbols::Prototype {
        match self {}
    }
    pub fn descriptor(self, _: &Program) -> cil2jvm_classfile::Descriptor {
        match self {}
    }
    pub fn class(self, _: &Program) -> Class {
        match self {}
    }
    pub fn key(self, _: &Program) -> String {
        match self {}
    }
    pub fn name(self, _: &Program) -> String {
        match self {}
    }
    pub fn is_static(self) -> bool {
        match self {}
    }
    pub fn generate(self, _: &mut crate::build::Builder) -> crate::problem::Outcome<()> {
        match self {}
    }
    pub fn call_override(self, _: &mut crate::build::Builder) -> crate::problem::Outcome<()> {
        match self {}
    }
}
pub(crate) fn add_roots(_: &mut crate::reach::Reacher) {}
pub(crate) fn add_classes(_: &mut crate::link::Linker) {}
pub(crate) fn decorate(_: &crate::emit::Emitter, _: Class, _: &mut cil2jvm_classfile::Class) {}
