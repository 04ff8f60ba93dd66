//! Refuses bindings that cannot work. Of the Java side only the names' form is known here; the JVM links the rest.

use cil2jvm_metadata::Table;
use cil2jvm_metadata::flags::field::{LITERAL, STATIC};
use cil2jvm_metadata::flags::method::VIRTUAL;
use cil2jvm_types::{ATTRIBUTE_NAMESPACE, FieldDef, MethodDef, Primitive, Type, TypeDef};
use rustc_hash::FxHashMap;

use super::JavaTarget;
use crate::model::symbols::JavaAccess;
use crate::program::Program;

/// The error is the cause.
type Verdict = Result<(), String>;

fn require(holds: bool, cause: &str) -> Verdict {
    if holds { Ok(()) } else { Err(cause.into()) }
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_numeric())
        && name.len() <= u16::MAX.into()
        && name.chars().all(|it| it.is_alphanumeric() || matches!(it, '_' | '$'))
}

fn check_class_name(name: &str) -> Verdict {
    let is_legal = name.len() <= u16::MAX.into() && name.split(['/', '.']).all(is_identifier);
    require(is_legal, &format!("\"{}\" is not the name of a Java class", name.replace('/', ".")))
}

impl Program<'_> {
    /// Raises an abort that names the first faulty binding.
    pub fn check_bindings(&self) {
        for &assembly in self.binders() {
            for owner in self.module(assembly).rows(Table::TypeDef).map(|row| TypeDef { assembly, row }) {
                let refuse = |member: &str, cause: String| {
                    let dot = if member.is_empty() { "" } else { "." };
                    self.damaged(assembly, format_args!("{}{dot}{member}: {cause}", self.definition_name(owner)))
                };
                self.check_type(owner).unwrap_or_else(|cause| refuse("", cause));
                for method in self.methods(owner) {
                    self.check_method(method).unwrap_or_else(|cause| refuse(self.method_row(method).name, cause));
                }
                for field in self.fields(owner) {
                    self.check_field(field).unwrap_or_else(|cause| refuse(self.field_row(field).name, cause));
                }
            }
        }
        self.check_patched_intrinsics();
        self.check_mappings();
    }

    fn check_type(&self, definition: TypeDef) -> Verdict {
        let (info, ty) = (self.info(definition), self.formal(definition));
        let base = self.base_type(ty).filter(|&base| base != self.core().object);
        let Some(name) = &info.java_name else {
            require(!base.is_some_and(|it| self.is_java_type(it)), "a .NET class cannot extend a Java class")?;
            let interfaces = self.declared_interfaces(ty).into_iter().filter(|&it| self.is_java_type(it));
            let methods = interfaces.filter_map(|it| self.definition(it)).flat_map(|it| self.methods(it));
            let mut methods = methods.filter(|&method| !info.is_interface() && self.has_flag(method, VIRTUAL));
            return methods.try_for_each(|method| self.check_implementable(method));
        };
        check_class_name(name)?;
        require(!info.is_value_type(), "a struct cannot be a Java class")?;
        require(!info.is_generic(), "a Java class cannot be generic; write object for its type variables")?;
        let supertypes = base.into_iter().chain(self.declared_interfaces(ty));
        require(
            supertypes.into_iter().all(|supertype| self.is_java_type(supertype)),
            "a Java class can derive only from Java classes and interfaces; for an exception, use MapException",
        )?;
        require(self.static_constructor(ty).is_none(), "a Java class cannot initialise static fields")
    }

    /// Java calls the implementation directly, so all but `object` must be the same type on both sides.
    fn check_implementable(&self, method: MethodDef) -> Verdict {
        let signature = self.signature(self.formal_method(method));
        let is_same = |ty: Type| match self.primitive(ty) {
            Some(primitive) => !matches!(primitive, Primitive::U8 | Primitive::U16),
            None => self.is_java_type(ty) || [self.core().object, self.core().string].contains(&ty),
        };
        match signature.parameters.iter().chain(&signature.result).find(|&&ty| !is_same(ty)) {
            Some(&ty) => Err(format!(
                "it implements {}, which must use Java's own types (such as sbyte and JavaArray) and not {}",
                self.method_name(method),
                self.display(ty)
            )),
            None => Ok(()),
        }
    }

    fn check_method(&self, definition: MethodDef) -> Verdict {
        let (assembly, token) = (definition.assembly, definition.token());
        let Some(target) = self.java_target(definition) else {
            return require(self.given_name(assembly, token).is_none(), "JavaName is for members of a JavaClass");
        };
        let (method, owner) = (self.formal_method(definition), self.info(self.method_owner(definition)));
        let (signature, types) = (self.signature(method), self.argument_types(method));
        let is_named = self.has_attribute(assembly, token, ATTRIBUTE_NAMESPACE, "JavaMethodAttribute");
        require(self.is_static(definition) || owner.java_name.is_some() && !is_named, "it must be static")?;
        require(self.items(method.arguments).is_empty(), "a Java method cannot be generic, or in a generic type")?;
        let own = types.len() - usize::from(target.has_receiver());
        let shape = (own, signature.result.is_some());
        let fits = match target.access {
            JavaAccess::Field | JavaAccess::SetField if target.is_interface => false,
            JavaAccess::Field | JavaAccess::StaticField => shape == (0, true),
            JavaAccess::SetField | JavaAccess::SetStaticField => shape == (1, false),
            _ => true,
        };
        require(fits, "this property cannot be a Java field; name a method with JavaName on each accessor")?;
        require(!target.has_receiver() || self.primitive(types[0]).is_none(), "self must be an object in Java")?;
        self.check_target(&target, types.iter().chain(&signature.result))
    }

    fn check_field(&self, field: FieldDef) -> Verdict {
        let (row, owner) = (self.field_row(field), self.info(self.field_owner(field)));
        let Some(target) = self.java_field(field) else {
            let is_named = self.given_name(field.assembly, field.token()).is_some();
            return require(!is_named, "JavaName is for members of a JavaClass");
        };
        require(!row.name.starts_with('<'), "a Java class has no room for .NET state; make the property extern")?;
        let is_variable = target.has_receiver() || row.flags & (STATIC | LITERAL) == STATIC;
        require(is_variable && !owner.is_generic(), "it must be static, not constant, and not in a generic type")?;
        self.check_target(&target, [self.formal_field_type(field)].iter())
    }

    fn check_target<'t>(&self, target: &JavaTarget, mut types: impl Iterator<Item = &'t Type>) -> Verdict {
        check_class_name(&target.class)?;
        let is_legal = target.access == JavaAccess::New || is_identifier(&target.name);
        require(is_legal, &format!("\"{}\" is not the name of a Java member", target.name))?;
        match types.find(|&&ty| self.bound_form(ty).is_none()) {
            Some(&ty) => Err(format!("{} has no form in Java", self.display(ty))),
            None => Ok(()),
        }
    }

    fn check_patched_intrinsics(&self) {
        for (patch, target) in self.patch_pairs(|class| !self.is_overlay(class.assembly)) {
            if let Some(target) = target.filter(|&target| self.intrinsic(target).is_some()) {
                let (name, target) = (self.method_name(patch), self.method_name(target));
                self.damaged(
                    patch.assembly,
                    format_args!("{name} patches {target}, which the compiler itself expands"),
                );
            }
        }
    }

    fn check_mappings(&self) {
        let mut seen = FxHashMap::default();
        for mapping in self.exception_mappings() {
            let earlier = seen.insert(mapping.java_class.clone(), mapping.constructor);
            let conflict = format!("{} is mapped to two exceptions", mapping.java_class);
            check_class_name(&mapping.java_class)
                .and(require(earlier.is_none_or(|earlier| earlier == mapping.constructor), &conflict))
                .unwrap_or_else(|cause| self.damaged(mapping.assembly, cause));
        }
    }
}
