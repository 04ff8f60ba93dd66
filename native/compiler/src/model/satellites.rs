//! The translations of an assembly's resources.

use cil2jvm_metadata::{ArgumentKind, AttributeArguments, Primitive, Table, Token};
use cil2jvm_types::AssemblyId;

use crate::api::Role;
use crate::program::Program;

/// What `NeutralResourcesLanguageAttribute` says.
#[derive(Default)]
pub(crate) struct NeutralLanguage {
    pub culture: String,
    /// An `UltimateResourceFallbackLocation`.
    pub location: i64,
}

impl Program<'_> {
    /// Each satellite of `owner`, after its culture.
    pub fn satellites(&self, owner: AssemblyId) -> Vec<(&str, AssemblyId)> {
        let wanted = format!("{}.resources", self.assembly_name(owner));
        let culture = |satellite: AssemblyId| {
            let (culture, name) = self.inputs[satellite.0 as usize].name.split_once('/')?;
            (name == wanted).then_some((culture, satellite))
        };
        self.assembly_ids().filter(|&assembly| self.role(assembly) == Role::Satellite).filter_map(culture).collect()
    }

    pub fn neutral_language(&self, assembly: AssemblyId) -> Option<NeutralLanguage> {
        let (module, owner) = (self.module(assembly), Token::new(Table::Assembly, 1));
        let found = module.find_attribute(owner, "System.Resources", "NeutralResourcesLanguageAttribute");
        let blob = self.read(assembly, found)?.blob;
        // The blob of the constructor without a location is too short to be read as the other's.
        let parameters = [ArgumentKind::String, ArgumentKind::Primitive(Primitive::I32)];
        let parse = |count| AttributeArguments::parse(blob, &parameters[..count], |_| None);
        let arguments = self.read(assembly, parse(2).or_else(|_| parse(1))).fixed;
        let location = arguments.get(1).and_then(|location| location.as_integer()).unwrap_or(0);
        Some(NeutralLanguage { culture: arguments[0].as_str()?.to_owned(), location })
    }
}
