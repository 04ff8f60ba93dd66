//! The Java member that a user's method or field stands for.

use cil2jvm_metadata::flags::field::{LITERAL, STATIC};
use cil2jvm_metadata::flags::method::VIRTUAL;
use cil2jvm_metadata::{AccessorKind, Argument, ArgumentKind, AttributeArguments, Table, Token};
use cil2jvm_types::{ATTRIBUTE_NAMESPACE, AssemblyId, FieldDef, MethodDef};

use crate::model::symbols::JavaAccess;
use crate::program::Program;

pub(crate) struct JavaTarget {
    /// An internal name.
    pub class: String,
    pub name: String,
    pub access: JavaAccess,
    pub is_interface: bool,
}

impl JavaTarget {
    pub fn has_receiver(&self) -> bool {
        matches!(self.access, JavaAccess::Virtual | JavaAccess::Field | JavaAccess::SetField)
    }

    /// The store into the field that this loads.
    pub fn into_store(self) -> JavaTarget {
        let access = if self.has_receiver() { JavaAccess::SetField } else { JavaAccess::SetStaticField };
        JavaTarget { access, ..self }
    }
}

impl Program<'_> {
    pub fn java_target(&self, method: MethodDef) -> Option<JavaTarget> {
        let assembly = self.binders().contains(&method.assembly).then_some(method.assembly)?;
        let call = if self.takes_self(method) { JavaAccess::Virtual } else { JavaAccess::Static };
        if let Some(target) = self.named_target(assembly, method.token(), "JavaMethodAttribute", call) {
            return Some(target);
        }
        let property = self.property_of(method);
        let as_accessor =
            |field: JavaTarget, kind| if kind == AccessorKind::Setter { field.into_store() } else { field };
        if let Some((token, kind)) = property
            && let Some(field) = self.named_target(assembly, token, "JavaFieldAttribute", JavaAccess::StaticField)
        {
            return Some(as_accessor(field, kind));
        }
        let (owner, row) = (self.info(self.method_owner(method)), self.method_row(method));
        let class = owner.java_name.clone().filter(|_| !self.is_plain_method(method))?;
        let target =
            |name: &str, access| JavaTarget { class, name: name.into(), access, is_interface: owner.is_interface() };
        let call = if self.is_static(method) { JavaAccess::Static } else { JavaAccess::Virtual };
        Some(match (self.given_name(assembly, method.token()), property) {
            _ if row.name == ".ctor" => target("<init>", JavaAccess::New),
            (None, Some((token, kind))) => {
                let own = self.read(assembly, self.module(assembly).property(token.row())).name;
                let load = if self.is_static(method) { JavaAccess::StaticField } else { JavaAccess::Field };
                as_accessor(target(self.given_name(assembly, token).as_deref().unwrap_or(own), load), kind)
            }
            (given, _) => target(given.as_deref().unwrap_or(row.name), call),
        })
    }

    /// Whether a method of a user's Java class is .NET code, as a convenience for its callers.
    pub fn is_plain_method(&self, method: MethodDef) -> bool {
        let row = self.method_row(method);
        row.rva != 0
            && row.flags & VIRTUAL == 0
            && row.name != ".ctor"
            && self.binders().contains(&method.assembly)
            && self.given_name(method.assembly, method.token()).is_none()
    }

    /// The load of the Java field that a field stands for.
    pub fn java_field(&self, field: FieldDef) -> Option<JavaTarget> {
        let assembly = self.binders().contains(&field.assembly).then_some(field.assembly)?;
        self.named_target(assembly, field.token(), "JavaFieldAttribute", JavaAccess::StaticField).or_else(|| {
            let row = Some(self.field_row(field)).filter(|row| row.flags & LITERAL == 0)?;
            Some(JavaTarget {
                class: self.info(self.field_owner(field)).java_name.clone()?,
                name: self.given_name(assembly, field.token()).unwrap_or(row.name.into()),
                access: if row.flags & STATIC == 0 { JavaAccess::Field } else { JavaAccess::StaticField },
                is_interface: false,
            })
        })
    }

    pub(super) fn given_name(&self, assembly: AssemblyId, member: Token) -> Option<String> {
        self.attribute_text(assembly, member, ATTRIBUTE_NAMESPACE, "JavaNameAttribute")
    }

    fn named_target(&self, assembly: AssemblyId, member: Token, name: &str, access: JavaAccess) -> Option<JavaTarget> {
        let attribute = self.read(assembly, self.module(assembly).find_attribute(member, ATTRIBUTE_NAMESPACE, name))?;
        let (class, name, arguments) = self.two_texts(assembly, attribute.blob);
        let is_interface = arguments.named("Interface").and_then(Argument::as_integer).is_some_and(|it| it != 0);
        Some(JavaTarget { class: class.replace('.', "/"), name, access, is_interface })
    }

    /// The arguments of an attribute whose constructor takes two strings or types. Null is empty.
    pub(super) fn two_texts(&self, assembly: AssemblyId, blob: &[u8]) -> (String, String, AttributeArguments) {
        let kinds = [ArgumentKind::String, ArgumentKind::String];
        let arguments = self.read(assembly, AttributeArguments::parse(blob, &kinds, |_| None));
        let text = |index: usize| arguments.fixed[index].as_str().unwrap_or_default().to_owned();
        (text(0), text(1), arguments)
    }

    fn property_of(&self, method: MethodDef) -> Option<(Token, AccessorKind)> {
        let (assembly, module) = (method.assembly, self.module(method.assembly));
        self.has_flag(method, cil2jvm_metadata::flags::method::SPECIAL_NAME).then_some(())?;
        self.read(assembly, module.properties(self.method_owner(method).row)).find_map(|row| {
            let token = Token::new(Table::Property, row);
            let accessors = self.read(assembly, module.accessors(token));
            accessors.iter().find(|accessor| accessor.method == method.row).map(|accessor| (token, accessor.kind))
        })
    }
}
