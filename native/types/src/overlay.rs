//! The two ways in which the overlay and users' bindings change a library: replacing a type, and patching the bodies
//! of its methods.

use cil2jvm_metadata::flags::type_def::{NESTED_PRIVATE, NESTED_PUBLIC, PUBLIC, VISIBILITY_MASK};
use cil2jvm_metadata::flags::{access, method};
use cil2jvm_metadata::{Table, Token};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::definitions::{MethodDef, TypeDef};
use crate::members::Method;
use crate::types::Type;
use crate::world::{AssemblyId, World};

/// The namespace of the attributes that declare replacements and bindings to Java.
pub const ATTRIBUTE_NAMESPACE: &str = "Cil2Jvm";

#[derive(Clone, Default)]
pub(crate) struct Overlay {
    replacements: FxHashMap<TypeDef, TypeDef>,
    originals: FxHashMap<TypeDef, TypeDef>,
    /// The overlay's come first, so that a user's patch wins.
    patches: FxHashMap<TypeDef, Vec<TypeDef>>,
    bases: FxHashMap<TypeDef, TypeDef>,
    /// The users' assemblies that use the attributes.
    binders: Vec<AssemblyId>,
    /// Types that only the code of a user's replaced type could use.
    orphans: FxHashSet<TypeDef>,
}

impl World<'_> {
    /// Applies the attributes of users' assemblies, and raises an abort for any that has no target. No query may have
    /// been made yet.
    pub fn apply_bindings(&mut self, assemblies: &[AssemblyId]) {
        let binders: Vec<_> = assemblies.iter().copied().filter(|&it| self.mentions_attributes(it)).collect();
        self.overlay = Overlay { binders: binders.clone(), ..self.read_overlay(binders.into_iter()) };
        self.replace_nested_types();
        self.check_replacements();
        self.check_patches(|patch| !self.is_overlay(patch.assembly));
    }

    /// The users' assemblies that may have binding attributes.
    pub fn binders(&self) -> &[AssemblyId] {
        &self.overlay.binders
    }

    /// An assembly may refer to the published attributes, or have its own copy of them.
    fn mentions_attributes(&self, assembly: AssemblyId) -> bool {
        let module = self.module(assembly);
        let tokens = |table| module.rows(table).map(move |row| Token::new(table, row));
        let mut types = tokens(Table::TypeRef).chain(tokens(Table::TypeDef));
        types.any(|token| module.type_name(token).is_ok_and(|(namespace, _)| namespace == ATTRIBUTE_NAMESPACE))
    }

    pub(crate) fn read_overlay(&self, assemblies: impl Iterator<Item = AssemblyId>) -> Overlay {
        let mut overlay = self.overlay.clone();
        for definition in assemblies.flat_map(|assembly| self.rows_of(assembly)) {
            let assembly = definition.assembly;
            let target = |attribute| {
                let name = self.attribute_text(assembly, definition.token(), ATTRIBUTE_NAMESPACE, attribute)?;
                let missing = || self.refuse(definition, format_args!("its target {name} is missing"));
                Some(self.find_by_reflection_name(assembly, &name).unwrap_or_else(missing))
            };
            if let Some(original) = target("ReplaceAttribute") {
                let is_taken = |ty| overlay.replacements.contains_key(&ty) || overlay.originals.contains_key(&ty);
                if original == definition || is_taken(original) || is_taken(definition) {
                    self.refuse(definition, format_args!("{} is already replaced", self.row_name(original)));
                }
                overlay.replacements.insert(original, definition);
                overlay.originals.insert(definition, original);
            } else if let Some(patched) = target("PatchAttribute") {
                overlay.patches.entry(patched).or_default().push(definition);
            } else if let Some(base) = target("ExtendsAttribute") {
                overlay.bases.insert(definition, base);
            }
        }
        overlay
    }

    fn rows_of(&self, assembly: AssemblyId) -> impl Iterator<Item = TypeDef> + use<> {
        self.module(assembly).rows(Table::TypeDef).map(move |row| TypeDef { assembly, row })
    }

    /// The name in the type's own row, which a replacement does not go by.
    fn row_name(&self, definition: TypeDef) -> String {
        self.read(definition.assembly, self.module(definition.assembly).full_type_name(definition.token()))
    }

    fn refuse(&self, definition: TypeDef, cause: impl std::fmt::Display) -> ! {
        self.damaged(definition.assembly, format_args!("{}: {cause}", self.row_name(definition)))
    }

    fn users_replacements(&self) -> Vec<(TypeDef, TypeDef)> {
        let pairs = self.overlay.replacements.iter().map(|(&original, &replacement)| (original, replacement));
        let mut pairs: Vec<_> = pairs.filter(|(_, replacement)| !self.is_overlay(replacement.assembly)).collect();
        pairs.sort();
        pairs
    }

    /// A nested type of a user's replacement stands in for the original's of the same name. Enclosing types have the
    /// lower rows (II.22), so one pass reaches every depth.
    fn replace_nested_types(&mut self) {
        let mut assemblies: Vec<_> = self.users_replacements().iter().map(|(original, _)| original.assembly).collect();
        assemblies.dedup();
        for nested in assemblies.into_iter().flat_map(|assembly| self.rows_of(assembly)).collect::<Vec<_>>() {
            let (assembly, module) = (nested.assembly, self.module(nested.assembly));
            let Some(row) = self.read(assembly, module.enclosing_type(nested.row)) else { continue };
            let (enclosing, own) = (TypeDef { assembly, row }, self.read(assembly, module.type_def(nested.row)));
            let stand_in = self.replacement(enclosing);
            if stand_in == enclosing || self.is_overlay(stand_in.assembly) || self.replacement(nested) != nested {
                if self.overlay.orphans.contains(&enclosing) {
                    self.overlay.orphans.insert(nested);
                }
                continue;
            }
            // The compiler numbers its closures and state machines, so like names mean nothing.
            let is_generated = own.name.starts_with('<');
            match self.find_nested(stand_in, own.namespace, own.name) {
                Some(twin) if twin != nested && !is_generated => {
                    self.overlay.replacements.insert(nested, twin);
                    self.overlay.originals.insert(twin, nested);
                }
                _ if is_generated || own.flags & VISIBILITY_MASK == NESTED_PRIVATE => {
                    _ = self.overlay.orphans.insert(nested)
                }
                _ => {}
            }
        }
    }

    fn check_replacements(&self) {
        for (original, replacement) in self.users_replacements() {
            let (old, new) = (self.info(original), self.info(replacement));
            let outline = |info: &crate::TypeInfo| (info.is_value_type(), info.is_interface(), info.parameters.len());
            if outline(old) != outline(new) {
                let cause = "are not the same kind of type, with the same number of generic parameters";
                self.refuse(replacement, format_args!("it and {} {cause}", self.row_name(original)));
            }
            if let Some(&patch) = self.overlay.patches.get(&original).and_then(|patches| patches.last())
                && !self.is_overlay(patch.assembly)
            {
                self.refuse(patch, format_args!("its target is replaced by {}", self.row_name(replacement)));
            }
        }
    }

    /// Raises an abort for any patch that has no target.
    pub fn check_overlay(&self) {
        self.check_patches(|_| true);
    }

    fn check_patches(&self, is_checked: impl Fn(TypeDef) -> bool) {
        let patches = self.patch_pairs(is_checked);
        let unmatched: Vec<_> = patches.iter().filter(|(_, target)| target.is_none()).map(|it| it.0).collect();
        if let Some(first) = unmatched.first() {
            let names: Vec<_> = unmatched.iter().map(|&patch| self.method_name(patch)).collect();
            self.damaged(first.assembly, format_args!("these patches match no method: {}", names.join(", ")));
        }
        let mut seen = FxHashMap::default();
        for (patch, target) in patches.into_iter().filter_map(|(patch, target)| Some((patch, target?))) {
            let cause = match seen.insert(target, patch) {
                _ if self.is_overlay(patch.assembly) => continue,
                Some(other) => format!("which {} patches too", self.method_name(other)),
                None if self.has_flag(target, method::ABSTRACT) => "which is abstract".into(),
                None => continue,
            };
            let (name, target) = (self.method_name(patch), self.method_name(target));
            self.damaged(patch.assembly, format_args!("{name} patches {target}, {cause}"));
        }
    }

    /// Each method of the chosen patch classes, with its target.
    pub fn patch_pairs(&self, is_chosen: impl Fn(TypeDef) -> bool) -> Vec<(MethodDef, Option<MethodDef>)> {
        let classes = self.overlay.patches.iter().flat_map(|(&target, all)| all.iter().map(move |&it| (it, target)));
        let mut classes: Vec<_> = classes.filter(|&(class, _)| is_chosen(class)).collect();
        classes.sort();
        let methods = |(class, target)| self.patch_methods(class).map(move |it| (it, self.patch_target(target, it)));
        classes.into_iter().flat_map(methods).collect()
    }

    pub(crate) fn replacement(&self, definition: TypeDef) -> TypeDef {
        self.overlay.replacements.get(&definition).copied().unwrap_or(definition)
    }

    /// What takes the place of this row among its assembly's types.
    pub(crate) fn listed(&self, row: TypeDef) -> Option<TypeDef> {
        match self.replacement(row) {
            replacement if replacement != row => (!self.is_overlay(replacement.assembly)).then_some(replacement),
            _ if self.original(row) != row => self.is_overlay(row.assembly).then_some(row),
            _ => (!self.overlay.orphans.contains(&row)).then_some(row),
        }
    }

    /// The base of an overlay class that derives from a type which C# does not let it name.
    pub(crate) fn declared_base(&self, definition: TypeDef) -> Option<TypeDef> {
        self.overlay.bases.get(&definition).copied()
    }

    /// The definition that this one replaces, or itself.
    pub fn original(&self, definition: TypeDef) -> TypeDef {
        self.overlay.originals.get(&definition).copied().unwrap_or(definition)
    }

    /// The method whose body stands in for this one's. Arguments and generic parameters correspond by position.
    pub fn patch(&self, method: MethodDef) -> Option<MethodDef> {
        let owner = self.method_owner(method);
        self.overlay.patches.contains_key(&owner).then(|| self.patches_of(owner).get(&method).copied())?
    }

    fn patches_of(&self, target: TypeDef) -> &FxHashMap<MethodDef, MethodDef> {
        let pair = |patch| Some((self.patch_target(target, patch)?, patch));
        let patches = || self.overlay.patches[&target].iter().flat_map(|&class| self.patch_methods(class));
        self.patched.get(target, || patches().filter_map(pair).collect())
    }

    fn patch_methods(&self, class: TypeDef) -> impl Iterator<Item = MethodDef> {
        let is_public = |method| self.method_row(method).flags & access::MASK == access::PUBLIC;
        self.methods(class).filter(move |&method| is_public(method) && self.is_static(method))
    }

    /// Whether the static method's first parameter stands for `this`.
    pub fn takes_self(&self, method: MethodDef) -> bool {
        let parameter = |row| self.read(method.assembly, self.module(method.assembly).param(row));
        self.method_row(method).params.map(parameter).any(|it| it.sequence == 1 && it.name == "self")
    }

    fn patch_target(&self, target: TypeDef, patch: MethodDef) -> Option<MethodDef> {
        let named = self.attribute_text(patch.assembly, patch.token(), ATTRIBUTE_NAMESPACE, "TargetAttribute");
        let name = named.as_deref().unwrap_or(self.method_row(patch).name);
        let outline = |method: Method| {
            let result = self.signature(method).result.unwrap_or(self.core().void);
            (method.arguments, [self.argument_types(method), vec![result]].concat())
        };
        let (has_this, (arguments, wanted)) = (self.takes_self(patch), outline(self.formal_method(patch)));
        let fitting = |fits: &dyn Fn(Type, Type) -> bool| -> Vec<MethodDef> {
            let candidates = self.methods_named(target, name).iter().copied();
            let matches = |&candidate: &MethodDef| {
                let (own, types) = outline(self.formal_method(candidate));
                own == arguments && types.len() == wanted.len() && types.iter().zip(&wanted).all(|(&a, &b)| fits(a, b))
            };
            candidates.filter(|&candidate| self.is_static(candidate) != has_this).filter(matches).collect()
        };
        // A user cannot name a library's internal classes, and writes `object` for them.
        let loosely = |real, given| real == given || given == self.core().object && self.is_hidden_class(real);
        fitting(&|real, given| real == given).first().copied().or_else(|| match fitting(&loosely)[..] {
            [only] if !self.is_overlay(patch.assembly) => Some(only),
            _ => None,
        })
    }

    fn is_hidden_class(&self, ty: Type) -> bool {
        self.is_reference(ty) && self.mentions_hidden_type(ty)
    }

    fn mentions_hidden_type(&self, ty: Type) -> bool {
        let is_hidden = |&level: &TypeDef| !matches!(self.info(level).flags & VISIBILITY_MASK, PUBLIC | NESTED_PUBLIC);
        self.definition(ty).is_some_and(|definition| self.nesting(definition).iter().any(is_hidden))
            || self.parts(ty).iter().any(|&part| self.mentions_hidden_type(part))
    }
}
