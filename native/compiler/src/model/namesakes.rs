//! Public types of one name in several assemblies, which .NET keeps apart by assembly and the JVM cannot.

use cil2jvm_types::{AssemblyId, TypeDef};
use rustc_hash::FxHashMap;

use crate::api::Role;
use crate::program::Program;

/// The first assembly with a type of each name, among the named ones and among the dependencies.
pub(crate) type FirstOwners = FxHashMap<(bool, String), AssemblyId>;

impl Program<'_> {
    /// Whether a top-level type must leave its name to one in the framework or in an earlier assembly.
    pub(super) fn has_earlier_namesake(&self, definition: TypeDef) -> bool {
        let (assembly, info) = (definition.assembly, self.info(definition));
        if !self.is_kept_whole(assembly) || !self.is_visible(definition) {
            return false;
        }
        // Libraries for old targets carry their own copies of newer framework types.
        let is_in_framework = || {
            let mut framework = self.assembly_ids().filter(|&it| self.role(it) == Role::Framework);
            framework.any(|it| self.find_type(it, info.namespace, info.name).is_some())
        };
        self.first_owners()[&self.contested_name(definition)] != assembly
            || self.role(assembly) == Role::Dependency && info.namespace.starts_with("System") && is_in_framework()
    }

    fn first_owners(&self) -> &FirstOwners {
        self.caches.first_owners.get_or_init(|| {
            let mut owners = FirstOwners::default();
            let definitions =
                self.assembly_ids().filter(|&it| self.is_kept_whole(it)).flat_map(|it| self.definitions(it));
            for definition in definitions.filter(|&it| self.info(it).enclosing.is_none() && self.is_visible(it)) {
                owners.entry(self.contested_name(definition)).or_insert(definition.assembly);
            }
            owners
        })
    }

    /// Java's names have no arity, and a disk may ignore case.
    fn contested_name(&self, definition: TypeDef) -> (bool, String) {
        let name = self.definition_name(definition).to_lowercase();
        (self.role(definition.assembly) == Role::Named, name.split('`').next().unwrap_or_default().into())
    }
}
