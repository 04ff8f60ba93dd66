//! The overlay's two ways to change the class library: replacing a type, and patching the bodies of its methods.

use cil2jvm_metadata::Table;
use cil2jvm_metadata::flags::access;
use rustc_hash::FxHashMap;

use crate::definitions::{MethodDef, TypeDef};
use crate::members::Method;
use crate::world::World;

/// The namespace of the attributes that declare replacements and bindings to Java.
pub const ATTRIBUTE_NAMESPACE: &str = "Cil2Jvm";

#[derive(Default)]
pub(crate) struct Overlay {
    replacements: FxHashMap<TypeDef, TypeDef>,
    originals: FxHashMap<TypeDef, TypeDef>,
    patches: FxHashMap<TypeDef, Vec<TypeDef>>,
    bases: FxHashMap<TypeDef, TypeDef>,
}

impl World<'_> {
    pub(crate) fn read_overlay(&self) -> Overlay {
        let mut overlay = Overlay::default();
        for assembly in self.assembly_ids().filter(|&assembly| self.is_overlay(assembly)) {
            for definition in self.module(assembly).rows(Table::TypeDef).map(|row| TypeDef { assembly, row }) {
                let target = |attribute| {
                    let name = self.attribute_text(assembly, definition.token(), ATTRIBUTE_NAMESPACE, attribute)?;
                    let found = self.find_by_reflection_name(assembly, &name);
                    Some(found.unwrap_or_else(|| self.damaged(assembly, format_args!("its target {name} is missing"))))
                };
                if let Some(original) = target("ReplaceAttribute") {
                    overlay.replacements.insert(original, definition);
                    overlay.originals.insert(definition, original);
                } else if let Some(patched) = target("PatchAttribute") {
                    overlay.patches.entry(patched).or_default().push(definition);
                } else if let Some(base) = target("ExtendsAttribute") {
                    overlay.bases.insert(definition, base);
                }
            }
        }
        overlay
    }

    /// Raises an abort for any patch that has no target.
    pub fn check_overlay(&self) {
        let mut patched: Vec<_> = self.overlay.patches.keys().copied().collect();
        patched.sort();
        let patches = patched.iter().flat_map(|&target| self.patch_methods(target).map(move |patch| (target, patch)));
        let unmatched: Vec<_> =
            patches.filter(|&(target, patch)| self.patch_target(target, patch).is_none()).map(|it| it.1).collect();
        if let Some(first) = unmatched.first() {
            let names: Vec<_> = unmatched.iter().map(|&patch| self.method_name(patch)).collect();
            self.damaged(first.assembly, format_args!("these patches match no method: {}", names.join(", ")));
        }
    }

    pub(crate) fn replacement(&self, definition: TypeDef) -> TypeDef {
        self.overlay.replacements.get(&definition).copied().unwrap_or(definition)
    }

    /// The base of an overlay class that derives from a type which C# does not let it name.
    pub(crate) fn declared_base(&self, definition: TypeDef) -> Option<TypeDef> {
        self.overlay.bases.get(&definition).copied()
    }

    /// The definition that this one replaces, or itself.
    pub fn original(&self, definition: TypeDef) -> TypeDef {
        self.overlay.originals.get(&definition).copied().unwrap_or(definition)
    }

    /// The overlay's method whose body stands in for this one's. Arguments and generic parameters correspond by
    /// position.
    pub fn patch(&self, method: MethodDef) -> Option<MethodDef> {
        let owner = self.method_owner(method);
        self.overlay.patches.contains_key(&owner).then(|| self.patches_of(owner).get(&method).copied())?
    }

    fn patches_of(&self, target: TypeDef) -> &FxHashMap<MethodDef, MethodDef> {
        let pair = |patch| Some((self.patch_target(target, patch)?, patch));
        self.patched.get(target, || self.patch_methods(target).filter_map(pair).collect())
    }

    fn patch_methods(&self, target: TypeDef) -> impl Iterator<Item = MethodDef> {
        let methods = self.overlay.patches[&target].iter().flat_map(|&class| self.methods(class));
        methods.filter(|&method| self.method_row(method).flags & access::MASK == access::PUBLIC)
    }

    fn patch_target(&self, target: TypeDef, patch: MethodDef) -> Option<MethodDef> {
        let row = self.method_row(patch);
        let named = self.attribute_text(patch.assembly, patch.token(), ATTRIBUTE_NAMESPACE, "TargetAttribute");
        let name = named.as_deref().unwrap_or(row.name);
        let module = self.module(patch.assembly);
        let has_this = row.params.clone().any(|row| self.read(patch.assembly, module.param(row)).name == "self");
        let outline = |method: Method| (method.arguments, self.argument_types(method), self.signature(method).result);
        let wanted = outline(self.formal_method(patch));
        self.methods_named(target, name).iter().copied().find(|&candidate| {
            self.is_static(candidate) != has_this && outline(self.formal_method(candidate)) == wanted
        })
    }
}
