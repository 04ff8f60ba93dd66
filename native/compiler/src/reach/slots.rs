//! Pairs each slot that is called with each class that is instantiated.

use cil2jvm_ir::{Class, Symbol};
use cil2jvm_metadata::flags::method::{ABSTRACT, VIRTUAL};
use cil2jvm_types::{Category, Kind, Method, Type, TypeDef};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Reacher;
use crate::model::classes::{ClassKey, Closure};
use crate::model::runtime::{Helper, Known};
use crate::model::symbols::{Body, Implementation, Slot};
use crate::program::Program;

#[derive(Default)]
pub(super) struct Slots {
    /// The interfaces whose static virtual methods are called on types known only at run time.
    pub static_interfaces: super::OrderedSet<TypeDef>,
    /// By the type that declares the slot.
    used: FxHashMap<TypeDef, Vec<(Slot, Symbol)>>,
    subclasses: FxHashMap<TypeDef, Vec<Class>>,
    new_pairs: Vec<(Class, Slot, Symbol)>,
}

impl Reacher<'_, '_> {
    pub(super) fn use_slot(&mut self, slot: Slot, symbol: Symbol) {
        let program = self.program;
        let owner = match slot {
            Slot::Method(method) => program.method_owner(method.definition),
            Slot::Pointer(_) => program.known(Known::FunctionPointer),
        };
        if matches!(slot, Slot::Method(method) if program.is_static(method.definition)) {
            self.slots.static_interfaces.insert(owner);
        }
        self.slots.used.entry(owner).or_default().push((slot, symbol));
        let classes = self.slots.subclasses.get(&owner).into_iter().flatten();
        self.slots.new_pairs.extend(classes.map(|&class| (class, slot, symbol)));
    }

    pub fn construct(&mut self, class: Class, reason: Option<Symbol>) {
        let program = self.program;
        let indexmap::map::Entry::Vacant(entry) = self.reached.classes.entry(class) else { return };
        entry.insert(reason);
        crate::export::add_implementations(self, class);
        let ty = program.class_type(class).unwrap_or_else(|| program.known_type(Known::Statics));
        let root = program.lineage(class).filter_map(|level| program.class_type(level)).last().unwrap_or(ty);
        let supertypes = program.ancestors(ty).chain(program.ancestors(root)).chain(program.jvm_interfaces(ty));
        let mut supertypes: Vec<_> = supertypes.filter_map(|supertype| program.definition(supertype)).collect();
        supertypes.sort();
        supertypes.dedup();
        for supertype in supertypes {
            self.slots.subclasses.entry(supertype).or_default().push(class);
            let used = self.slots.used.get(&supertype).into_iter().flatten();
            self.slots.new_pairs.extend(used.map(|&(slot, symbol)| (class, slot, symbol)));
            // Java may call whatever a bound type declares.
            let methods = program.methods(supertype).filter(|_| program.info(supertype).java_name.is_some());
            for method in methods.filter(|&method| program.has_flag(method, VIRTUAL)) {
                self.need(program.symbol(Slot::Method(program.formal_method(method))), reason);
            }
        }
    }

    pub(super) fn fill_slots(&mut self) {
        let program = self.program;
        let place = |(class, slot, user)| {
            let (home, implementation) = program.implementation(class, slot)?;
            Some((home, program.symbol(Body::Override(slot, implementation)), user))
        };
        let placed: Vec<_> = std::mem::take(&mut self.slots.new_pairs).into_par_iter().filter_map(place).collect();
        for (home, symbol, user) in placed {
            self.reached.overrides.insert((home, symbol));
            self.need(symbol, Some(user));
        }
    }
}

impl Program<'_> {
    /// The interfaces of the type's class. One class serves all arrays, so it has the interfaces of any.
    pub fn jvm_interfaces(&self, ty: Type) -> impl Iterator<Item = Type> {
        let ty =
            if ty == self.known_type(Known::JvmArray) { self.intern(Kind::Vector(self.core().object)) } else { ty };
        self.all_interfaces(ty).iter().copied()
    }

    /// What fills the slot for an instance of `class`, and the highest superclass for which the same does.
    fn implementation(&self, class: Class, slot: Slot) -> Option<(Class, Implementation)> {
        let method = match (slot, self.class_key(class)) {
            (_, &ClassKey::Closure(closure)) if self.is_called_through(closure, slot) => {
                return Some((class, Implementation::Closure(closure)));
            }
            (Slot::Pointer(_), _) => return None,
            (Slot::Method(method), _) => method,
        };
        if self.calls_java(class, method) {
            return Some((class, Implementation::Java(class)));
        }
        if self.is_interface_class(class) {
            return None;
        }
        let owner = self.method_owner(method.definition);
        if class == self.known_class(Known::JvmArray) && self.is_vector_interface(owner) {
            return Some((class, Implementation::Vector));
        }
        if let Some(shape) = self.class_type(class)
            && method == self.helper(Helper::CopyCells)
            && !self.owned_cells(class, shape).is_empty()
        {
            return Some((class, Implementation::CopyCells(shape)));
        }
        if let Some(shape) = self.class_type(class).filter(|&shape| self.compares_fields(shape, method)) {
            return Some((class, Implementation::Fields(shape)));
        }
        // The overlay's root classes are in the JVM's hierarchy but not in the CLR's.
        let mut levels = self.lineage(class).filter_map(|level| Some((level, self.class_type(level)?)));
        let (mut home, targets) =
            levels.find_map(|level| Some((level, self.targets(level.1, method))).filter(|it| !it.1.is_empty()))?;
        match targets[..] {
            [Some(target)] if self.is_java_type(self.owner(target)) => return None,
            [Some(target)] if !self.is_interface(self.owner(target)) => {
                for level in levels.take_while(|&(_, shape)| self.targets(shape, method) == targets) {
                    // The slot must stay where it can look for a Java override.
                    if self.java_can_override(home.1, target) && !self.java_can_override(level.1, target) {
                        break;
                    }
                    home = level;
                }
            }
            _ => {}
        }
        Some((home.0, Implementation::Inherited(home.1)))
    }

    /// Whether the slot means, for a struct, `ValueType`'s comparison or hash of all fields.
    fn compares_fields(&self, shape: Type, slot: Method) -> bool {
        let is_inherited = || {
            matches!(self.java_name(slot.definition).as_deref(), Some("equals" | "hashCode"))
                && self.resolve_virtual(shape, slot).is_some_and(|target| self.owner(target) == self.core().value_type)
        };
        self.category(shape) == Some(Category::Struct)
            && ([Helper::FieldsEqual, Helper::FieldsHash].map(|helper| self.helper(helper)).contains(&slot)
                || is_inherited())
    }

    fn targets(&self, shape: Type, slot: Method) -> Vec<Option<Method>> {
        let resolve =
            |candidate| self.resolve_virtual(shape, candidate).filter(|it| !self.has_flag(it.definition, ABSTRACT));
        self.call_candidates(shape, slot)
            .into_iter()
            .map(|it| resolve(it).map(|target| self.method_shape(target)))
            .collect()
    }

    /// A delegate type of the universal shape fits every shape of `Invoke`, but its target's signature rules most out.
    fn may_bind(&self, invoke: Method, target: Method) -> bool {
        let fits = |(&left, &right): (&Type, &Type)| {
            self.may_share_shape(left, right)
                || self.primitive(left).is_some()
                    && self.layout(left).storage == self.layout(right).storage
                    && self.primitive(right).is_some()
                || self.definition(left).is_none() && !self.is_reference(left)
        };
        let (invoke, target) = (self.signature(invoke), self.signature(target));
        let parameters = invoke.parameters.iter().rev().zip(target.parameters.iter().rev());
        parameters.chain(invoke.result.iter().zip(&target.result)).all(fits)
    }

    fn is_called_through(&self, closure: Closure, slot: Slot) -> bool {
        match (closure.delegate, slot) {
            (Some(delegate), Slot::Method(method)) => {
                self.definition(delegate) == Some(self.method_owner(method.definition))
                    && !self.call_candidates(delegate, method).is_empty()
                    && (closure.target == self.helper(Helper::CallLate) || self.may_bind(method, closure.target))
            }
            (None, Slot::Pointer(signature)) => {
                let abi = self.abi(closure.target);
                let (own, called) =
                    (self.parts(self.pointer_signature(abi.result, &abi.parameters)), self.parts(signature));
                // A cell may stand for any value, but not for none.
                let is_any = |ty, other| self.is_universal_parameter(ty) && other != self.core().void;
                own.len() == called.len()
                    && own.iter().zip(called).all(|(&a, &b)| a == b || is_any(a, b) || is_any(b, a))
            }
            _ => false,
        }
    }
}
