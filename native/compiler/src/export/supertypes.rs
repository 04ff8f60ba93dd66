//! The type hierarchy as Java source sees it.

use cil2jvm_ir::Class;
use cil2jvm_types::{Category, Type, TypeDef};

use super::Facade;
use super::java_type::JavaType;
use crate::model::classes::ClassKey;
use crate::program::Program;

/// Each with its superinterface, whose argument is the same.
const JDK_HIERARCHY: [(&str, &str); 3] = [
    ("java/util/List", "java/util/Collection"),
    ("java/util/Set", "java/util/Collection"),
    ("java/util/Collection", "java/lang/Iterable"),
];

#[derive(Default)]
pub(super) struct Supertypes {
    pub base: Option<JavaType>,
    /// Those that the type has to name itself.
    pub interfaces: Vec<JavaType>,
    /// The framework's interfaces among them, which Java sees as interfaces of the JDK.
    pub mapped: Vec<Type>,
    /// Direct or not, and each class once: Java allows one instantiation, so the first stands.
    pub all: Vec<JavaType>,
    /// Interfaces that bring a second instantiation of another. The JVM allows that, and Java source does not.
    pub contradictory: Vec<JavaType>,
}

impl Supertypes {
    fn find(&self, java: &JavaType) -> Option<&JavaType> {
        self.all.iter().find(|it| it.class() == java.class())
    }

    /// Returns whether the supertype agrees with the earlier ones.
    fn absorb(&mut self, program: &Program, supertype: &JavaType) -> bool {
        let mut agrees = true;
        for java in [supertype.clone()].into_iter().chain(program.java_ancestors(supertype)) {
            match self.find(&java) {
                Some(earlier) => agrees &= *earlier == java,
                None => self.all.push(java),
            }
        }
        agrees
    }

    fn add_interface(&mut self, program: &Program, interface: JavaType) {
        let list = if self.absorb(program, &interface) { &mut self.interfaces } else { &mut self.contradictory };
        list.push(interface);
    }
}

impl Program<'_> {
    pub(super) fn supertypes(&self, owner: TypeDef) -> &Supertypes {
        self.caches.api.supertypes.get(owner, || {
            let (ty, mut supertypes) = (self.formal(owner), Supertypes::default());
            if self.info(owner).category == Category::Delegate {
                return supertypes;
            }
            let exported = |supertype: Type| {
                let class = self.definition_class(self.exported_definition(supertype)?);
                Some(JavaType::Class(class, self.inherited_arguments(supertype)))
            };
            // Walking the whole chain first makes a cycle an error.
            supertypes.base = self.ancestors(ty).last().and(self.ancestors(ty).skip(1).find_map(exported));
            supertypes.base.clone().into_iter().for_each(|base| _ = supertypes.absorb(self, &base));
            let mut interfaces = self.all_interfaces(ty).to_vec();
            interfaces.sort_by_key(|&it| (self.parts(it).is_empty(), !self.parts(it).contains(&ty)));
            for java in interfaces.iter().filter_map(|&interface| exported(interface)) {
                if supertypes.find(&java).is_none() {
                    supertypes.add_interface(self, java);
                }
            }
            for interface in interfaces.into_iter().filter(|&it| self.is_implementable_mapping(it)) {
                if let Some(java) = self.exported_type(interface).filter(|java| supertypes.find(java).is_none()) {
                    supertypes.mapped.push(interface);
                    supertypes.add_interface(self, java);
                }
            }
            supertypes
        })
    }

    pub(super) fn is_implementable_mapping(&self, interface: Type) -> bool {
        self.definition(interface).and_then(|it| self.mapping(it)).is_some_and(|mapping| mapping.method.is_some())
    }

    pub(super) fn exported_definition(&self, ty: Type) -> Option<TypeDef> {
        self.definition(ty).filter(|&definition| self.is_exported(definition))
    }

    /// The type that Java knows by this class.
    pub(super) fn definition_behind(&self, class: Class) -> Option<TypeDef> {
        match *self.class_key(class) {
            ClassKey::Definition(definition)
            | ClassKey::Facade(Facade::Function(definition) | Facade::Struct(definition)) => Some(definition),
            _ => None,
        }
    }

    fn java_ancestors(&self, java: &JavaType) -> Vec<JavaType> {
        let JavaType::Class(class, arguments) = java else { return Vec::new() };
        if let Some(definition) = self.definition_behind(*class) {
            return self.supertypes(definition).all.iter().map(|it| it.substitute(arguments)).collect();
        }
        let parent = |name: &&str| JDK_HIERARCHY.iter().find(|(child, _)| child == name).map(|(_, parent)| *parent);
        let names = std::iter::successors(Some(&**self.class_name(*class)), parent).skip(1);
        names.map(|name| JavaType::Class(self.java_class(name), arguments.clone())).collect()
    }

    /// Whether a method with the first result may override or hide one with the second (JLS 8.4.5).
    pub(super) fn is_substitutable(&self, result: Option<&JavaType>, inherited: Option<&JavaType>) -> bool {
        match (result, inherited) {
            _ if result == inherited => true,
            (None | Some(JavaType::Primitive(_)), _) | (_, None) => false,
            (_, Some(&JavaType::Class(Class::OBJECT, _))) => true,
            (Some(JavaType::Array(own)), Some(JavaType::Array(other))) => self.is_substitutable(Some(own), Some(other)),
            (Some(own), Some(other)) => self.java_ancestors(own).contains(other),
        }
    }
}
