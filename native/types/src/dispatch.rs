//! Which method a virtual or interface call runs (II.10.3, II.12.2).

use cil2jvm_metadata::flags::access;
use cil2jvm_metadata::flags::method::{ABSTRACT, NEW_SLOT, VIRTUAL};
use cil2jvm_metadata::{Table, Token};

use crate::definitions::{MethodDef, TypeDef};
use crate::members::{INDEXED_OVERLOADS, Method};
use crate::tokens::{Callee, Generics};
use crate::types::Type;
use crate::world::World;

impl World<'_> {
    /// The declaration that introduced the virtual slot which `method` fills.
    pub fn slot_definition(&self, method: MethodDef) -> MethodDef {
        *self.slots.get(method, || {
            let row = self.method_row(method);
            let owner = self.formal(self.method_owner(method));
            if row.flags & NEW_SLOT != 0 || self.is_interface(owner) {
                return method;
            }
            let placeholders = self.placeholders(self.method_arity(method));
            let signature = self.signature(self.member(owner, method, &placeholders));
            let overridden = self.ancestors(owner).skip(1).find_map(|base| {
                self.declared_method(base, row.name, placeholders.len(), signature, |found| {
                    self.has_flag(found, VIRTUAL)
                })
            });
            overridden.map_or(method, |overridden| self.slot_definition(overridden))
        })
    }

    /// [`Self::slot_definition`], instantiated like `method`.
    pub fn slot_of(&self, method: Method) -> Method {
        let definition = self.slot_definition(method.definition);
        self.inherited(self.owner(method), definition, self.generics(method).method).unwrap_or(method)
    }

    fn inherited(&self, ty: Type, definition: MethodDef, own_arguments: &[Type]) -> Option<Method> {
        Some(self.member(self.ancestor(ty, self.method_owner(definition))?, definition, own_arguments))
    }

    /// Each (declaration, body) of the definition's `.override` directives, over its formal parameters.
    fn overrides(&self, definition: TypeDef) -> &[(Method, Method)] {
        self.explicit_overrides.get(definition, || {
            let (assembly, module) = (definition.assembly, self.module(definition.assembly));
            let class = self.parts(self.formal(definition));
            let resolve = |token: Token| {
                let signature = match token.table() {
                    Table::MethodDef => self.read(assembly, module.method_def(token.row())).signature,
                    _ => self.read(assembly, module.member_ref(token.row())).signature,
                };
                let arity = self.read(assembly, cil2jvm_metadata::MethodSig::parse(signature)).generic_count;
                let own = self.placeholders(arity.min(u16::MAX.into()) as usize);
                match self.instantiate_method(assembly, token, Generics { class, method: &[] }, &own) {
                    Ok(Callee::Method(method)) => Some(method),
                    _ => None,
                }
            };
            let directives = self.read(assembly, module.method_impls(definition.row));
            directives.iter().filter_map(|found| Some((resolve(found.declaration)?, resolve(found.body)?))).collect()
        })
    }

    /// The method that a virtual call of `method` runs on an object of exactly type `ty`. It may be abstract.
    pub fn resolve_virtual(&self, ty: Type, method: Method) -> Option<Method> {
        if self.is_interface(self.owner(method)) {
            self.resolve_interface(ty, method)
        } else {
            self.inherited(ty, self.override_in(ty, method.definition)?, self.generics(method).method)
        }
    }

    fn override_in(&self, ty: Type, method: MethodDef) -> Option<MethodDef> {
        let _level = self.descend(method.assembly, "methods override each other in a cycle");
        let slot = self.slot_definition(method);
        let name = self.method_row(slot).name;
        self.ancestors(ty).filter_map(|level| self.definition(level)).find_map(|level| {
            let explicit = self.overrides(level).iter().find(|(declaration, body)| {
                self.slot_definition(declaration.definition) == slot && self.slot_definition(body.definition) != slot
            });
            match explicit {
                // The body has a slot of its own, which a subclass may override in turn, as with covariant returns.
                Some((_, body)) => self.override_in(ty, body.definition),
                None => self.filler(self.methods_named(level, name), slot),
            }
        })
    }

    /// The first of a type's methods of one name that fills `slot`.
    fn filler(&self, candidates: &[MethodDef], slot: MethodDef) -> Option<MethodDef> {
        let virtuals = candidates.iter().filter(|&&candidate| self.has_flag(candidate, VIRTUAL));
        let mut by_slot = virtuals.map(|&candidate| (self.slot_definition(candidate), candidate));
        if candidates.len() < INDEXED_OVERLOADS {
            return by_slot.find(|&(filled, _)| filled == slot).map(|(_, candidate)| candidate);
        }
        self.fillers.get(candidates[0], || by_slot.rev().collect()).get(&slot).copied()
    }

    /// `method` belongs to an interface that `ty` implements exactly, not by variance.
    fn resolve_interface(&self, ty: Type, method: Method) -> Option<Method> {
        let own = self.generics(method).method;
        let found = self.interface_mapping(ty, method).or_else(|| {
            // A class may leave the methods to base types that do not implement the interface.
            self.ancestors(ty).find_map(|level| self.implicit_implementation(level, method))
        });
        match found {
            Some(found) if self.is_static(found) => self.inherited(ty, found, own),
            Some(found) => self.inherited(ty, self.override_in(ty, found).unwrap_or(found), own),
            None => self.default_implementation(ty, method),
        }
    }

    fn interface_mapping(&self, ty: Type, method: Method) -> Option<MethodDef> {
        let interface = self.owner(method);
        self.ancestors(ty).filter(|&level| !self.is_interface(level)).find_map(|level| {
            let declares = || {
                let declared = self.declared_interfaces(level);
                declared.iter().any(|&own| own == interface || self.all_interfaces(own).contains(&interface))
            };
            let implicit = || self.implicit_implementation(level, method).filter(|_| declares());
            self.explicit_implementation(level, method).or_else(implicit)
        })
    }

    fn explicit_implementation(&self, level: Type, method: Method) -> Option<MethodDef> {
        let implements = |declaration: Method| {
            declaration.definition == method.definition
                && self.substitute(self.owner(declaration), self.parts(level)) == self.owner(method)
        };
        let directives = self.overrides(self.definition(level)?);
        directives.iter().find(|(declaration, _)| implements(*declaration)).map(|(_, body)| body.definition)
    }

    fn implicit_implementation(&self, level: Type, method: Method) -> Option<MethodDef> {
        if self.is_interface(level) {
            return None;
        }
        let placeholders = self.placeholders(self.generics(method).method.len());
        let signature = self.signature(self.member(self.owner(method), method.definition, &placeholders));
        self.declared_method(level, self.method_row(method.definition).name, placeholders.len(), signature, |found| {
            let flags = self.method_row(found).flags;
            flags & VIRTUAL != 0 && flags & access::MASK == access::PUBLIC
        })
    }

    /// The body in the most specific interface, if one alone is the most specific.
    fn default_implementation(&self, ty: Type, method: Method) -> Option<Method> {
        let own = self.generics(method).method;
        let interfaces = [ty].into_iter().filter(|&ty| self.is_interface(ty)).chain(self.all_interfaces(ty).to_vec());
        let candidates: Vec<_> = interfaces
            .filter_map(|interface| Some((interface, self.explicit_implementation(interface, method)?)))
            .collect();
        let mut most_specific = candidates.iter().filter(|(interface, _)| {
            !candidates.iter().any(|(other, _)| self.all_interfaces(*other).contains(interface))
        });
        match (most_specific.next(), most_specific.next()) {
            (Some(&(interface, body)), None) => Some(self.member(interface, body, own)),
            (None, _) if !self.has_flag(method.definition, ABSTRACT) => Some(method),
            _ => None,
        }
    }
}
