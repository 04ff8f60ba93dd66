//! What reflection can see and call.
//!
//! Nothing is kept for it until the overlay's entry point for an ability is reached. Then the user's assemblies keep
//! every member. The framework keeps the constructors, accessors and fields of the types that user code names, and the
//! members that a string literal names; calling any other throws and says so.

use cil2jvm_ir::{Const, Function, Op, Symbol, Value};
use cil2jvm_metadata::flags::{access, field, method};
use cil2jvm_metadata::{Argument, Table, Token};
use cil2jvm_types::{AssemblyId, Category, Kind, Method, MethodDef, Primitive, Type, TypeDef};
use rustc_hash::{FxHashMap, FxHashSet};

use super::requests::{Kept, MemberKinds};
use super::{OrderedMap, OrderedSet, Reacher};
use crate::api::Role;
use crate::model::classes::ClassKey;
use crate::model::reflected::Reflected;
use crate::model::runtime::Helper;
use crate::model::symbols::{Body, Callable, Slot};
use crate::program::Program;

/// The types through which C# and Visual Basic bind members by name.
const LATE_BINDERS: [(&str, &str); 2] =
    [("Microsoft.CSharp.RuntimeBinder", "Binder"), ("Microsoft.VisualBasic.CompilerServices", "NewLateBinding")];
/// What those binders call for operators, indexers and events.
const LATE_BOUND_NAMES: [&str; 6] = ["Chars", "Combine", "Concat", "Invoke", "Item", "Remove"];
const MAX_LITERAL: usize = 400;

/// Which of the overlay's entry points are reached.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Demands {
    pub members: bool,
    pub attributes: bool,
    pub constraints: bool,
    pub interface_maps: bool,
    pub assemblies: bool,
    pub type_names: bool,
    pub delegate_methods: bool,
    calls: bool,
    fields: bool,
    generic_types: bool,
    generic_methods: bool,
    delegates: bool,
    blanks: bool,
}

/// How closely the program is known to look at a type.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Interest {
    /// It has a runtime type.
    Exists,
    /// The framework takes its `typeof`.
    Named,
    /// User code names it.
    Exposed,
}

/// What the records describe.
#[derive(Default)]
pub(crate) struct Reflection {
    pub demands: Demands,
    /// Binders follow signatures wherever they lead, so every type that has a record keeps its members.
    pub is_late_bound: bool,
    /// Invokers, and the allocators of delegates that are bound at run time.
    pub thunks: OrderedSet<Symbol>,
    types: OrderedMap<TypeDef, Interest>,
}

impl Reflection {
    pub fn has_members(&self, program: &Program, definition: TypeDef) -> bool {
        self.demands.members
            && (self.is_late_bound
                || program.is_kept_whole(definition.assembly)
                || self.types.contains_key(&definition))
    }

    pub fn types(&self) -> impl Iterator<Item = TypeDef> {
        self.types.keys().copied()
    }
}

#[derive(Default)]
pub(super) struct Clues {
    names: FxHashSet<String>,
    /// The literals of the assemblies that bind late, which may name a member of any type.
    late_names: FxHashSet<String>,
    late_assemblies: FxHashSet<AssemblyId>,
    type_names: OrderedSet<(AssemblyId, String)>,
    /// The methods of the delegates whose `Method` may be asked for.
    delegate_targets: FxHashSet<MethodDef>,
    /// The members that the program lists or looks up by a name that is computed, or that `keep` names.
    searched: FxHashMap<TypeDef, MemberKinds>,
    requested: FxHashSet<(TypeDef, String)>,
    has_read_references: bool,
    scanned_functions: usize,
    with_attributes: FxHashSet<TypeDef>,
    assemblies_with_attributes: FxHashSet<AssemblyId>,
    /// What was known when each type's members were last chosen.
    chosen: FxHashMap<TypeDef, (Demands, Interest, MemberKinds, usize)>,
}

impl Reacher<'_, '_> {
    /// Runs whenever nothing else is left to import.
    pub(super) fn allow_reflection(&mut self) {
        let demands = self.demands();
        let earlier = std::mem::replace(&mut self.reached.reflection.demands, demands);
        if !demands.members && !demands.type_names && !demands.generic_types && !demands.blanks {
            return;
        }
        if !std::mem::replace(&mut self.clues.has_read_references, true) {
            self.read_references();
        }
        if demands != earlier {
            self.keep_assemblies();
        }
        self.scan_functions();
        let shapes: Vec<_> = self.reached.shapes.keys().copied().collect();
        shapes.into_iter().for_each(|shape| self.note(shape, Interest::Exists));
        let mut index = 0;
        while let Some((&definition, &interest)) = self.reached.reflection.types.get_index(index) {
            self.keep_type(definition, interest);
            index += 1;
        }
    }

    pub(super) fn add_requests(&mut self, kept: Vec<Kept>) {
        for (definition, member) in kept {
            self.note(self.program.formal(definition), Interest::Named);
            match member {
                Some(name) => _ = self.clues.requested.insert((definition, name)),
                None => self.search(self.program.formal(definition), MemberKinds::ALL),
            }
        }
    }

    fn search(&mut self, ty: Type, kinds: MemberKinds) {
        if let Kind::Named(definition, _) | Kind::Definition(definition) = *self.program.kind(ty) {
            self.clues.searched.entry(definition).or_default().0 |= kinds.0;
        }
    }

    /// Obeys the annotations of a method that is passed a `typeof`.
    fn follow_annotations(&mut self, function: &Function, call: Value, callee: Symbol, is_users: bool) {
        let program = self.program;
        let (Callable::Body(Body::Method(method)) | Callable::Slot(Slot::Method(method))) = *program.callable(callee)
        else {
            return;
        };
        if function.arguments(call).iter().all(|&argument| program.type_of(function, argument).is_none()) {
            return;
        }
        let (mut position, receivers) = (0, usize::from(!program.is_static(method.definition)));
        for (index, ty) in program.abi(method).parameters.into_iter().enumerate() {
            if let Some(passed) = function.arguments(call).get(position).and_then(|&it| program.type_of(function, it)) {
                let kinds = program.annotation(method.definition, index.checked_sub(receivers));
                // The framework lists methods only to pick some by name.
                self.search(passed, if is_users { kinds } else { MemberKinds(kinds.0 & !MemberKinds::METHODS) });
            }
            position += program.value_types(ty).len();
        }
    }

    fn demands(&self) -> Demands {
        let has = |helper| self.is_reached(helper).is_some();
        Demands {
            members: has(Helper::MembersOf),
            attributes: has(Helper::AttributesIn),
            constraints: has(Helper::ConstraintsOf),
            interface_maps: has(Helper::InterfaceMapOf),
            assemblies: has(Helper::Catalog),
            type_names: has(Helper::TypeNamesOf),
            delegate_methods: has(Helper::Closures),
            calls: has(Helper::RequireMethod),
            fields: has(Helper::RequireField),
            generic_types: has(Helper::MakeType),
            generic_methods: has(Helper::MakeMethod),
            delegates: has(Helper::NewLateDelegate),
            blanks: has(Helper::NewUninitialized),
        }
    }

    fn note(&mut self, ty: Type, interest: Interest) {
        let program = self.program;
        if let Kind::Named(definition, _) | Kind::Definition(definition) = *program.kind(ty)
            && !program.is_java_type(ty)
            && self.reached.reflection.types.get(&definition).is_none_or(|&known| known < interest)
        {
            self.reached.reflection.types.insert(definition, interest);
            let formal = program.formal(definition);
            let supertypes = program.base_type(formal).into_iter().chain(program.declared_interfaces(formal));
            supertypes.for_each(|supertype| self.note(supertype, interest));
        }
        program.parts(ty).iter().for_each(|&part| self.note(part, interest));
    }

    /// A named assembly may hand reflection any type that it refers to.
    fn read_references(&mut self) {
        let program = self.program;
        for assembly in program.assembly_ids().filter(|&assembly| program.is_kept_whole(assembly)) {
            let interest = if program.role(assembly) == Role::Named { Interest::Exposed } else { Interest::Exists };
            let tokens = program.module(assembly).rows(Table::TypeRef).map(|row| Token::new(Table::TypeRef, row));
            for definition in tokens.filter_map(|token| program.resolve_definition(assembly, token).ok()) {
                let info = program.info(definition);
                if LATE_BINDERS.contains(&(info.namespace, info.name)) {
                    self.reached.reflection.is_late_bound = true;
                    self.clues.late_assemblies.insert(assembly);
                    self.clues.late_names.extend(LATE_BOUND_NAMES.map(String::from));
                }
                if !program.is_trimmed(assembly) {
                    self.note(program.formal(definition), interest);
                }
            }
        }
        use Primitive::*;
        for primitive in [Bool, Char, I8, U8, I16, U16, I32, U32, I64, U64, F32, F64] {
            self.describe(program.primitive_type(primitive));
        }
        for name in ["String", "Decimal", "Nullable`1"] {
            self.note(program.formal(program.core_definition("System", name)), Interest::Exposed);
        }
    }

    fn keep_assemblies(&mut self) {
        let (program, demands) = (self.program, self.reached.reflection.demands);
        for assembly in program.assembly_ids().filter(|&assembly| !program.is_trimmed(assembly)) {
            let is_named = program.role(assembly) == Role::Named;
            let is_findable =
                |&it: &TypeDef| is_named || it.row == 1 || demands.type_names && !program.info(it).is_generic();
            let findable = program.definitions(assembly).filter(is_findable);
            findable.for_each(|definition| self.note(program.formal(definition), Interest::Exists));
        }
    }

    fn scan_functions(&mut self) {
        let (program, functions) = (self.program, std::mem::take(&mut self.reached.functions));
        let fresh = functions.iter().skip(std::mem::replace(&mut self.clues.scanned_functions, functions.len()));
        for (&symbol, function) in fresh {
            if let Some(Body::Method(method)) = program.body(symbol) {
                self.scan(method.definition, function);
            }
        }
        self.reached.functions = functions;
        if self.reached.reflection.demands.type_names {
            for (scope, text) in std::mem::take(&mut self.clues.type_names) {
                let interest = if program.is_kept_whole(scope) { Interest::Exposed } else { Interest::Named };
                program.parse_type_name(scope, &text).into_iter().for_each(|ty| self.note(ty, interest));
            }
        }
    }

    fn scan(&mut self, method: MethodDef, function: &Function) {
        let program = self.program;
        let is_users = program.is_kept_whole(method.assembly);
        let (mut reflects, mut takes_methods, mut targets) = (false, is_users, Vec::new());
        for value in function.instructions() {
            match function.op(value) {
                Op::Call(_) if let Some(ty) = program.type_of(function, value) => {
                    self.note(ty, if is_users { Interest::Exposed } else { Interest::Named });
                    reflects = true;
                }
                Op::Call(callee) | Op::Invoke(callee) if program.looks_up_by_name(callee) => {
                    if let [receiver, name, ..] = *function.arguments(value)
                        && function.constant(name).is_none()
                        && let Some(ty) = program.type_of(function, receiver)
                    {
                        self.search(ty, MemberKinds::ALL);
                    }
                    reflects = true;
                }
                Op::Call(callee) | Op::Invoke(callee) => {
                    self.follow_annotations(function, value, callee, is_users);
                    reflects = reflects || program.asks_for_name(callee);
                    takes_methods = takes_methods || program.asks_for_method(callee);
                }
                Op::New(class) if let ClassKey::Closure(closure) = program.class_key(class) => {
                    targets.push(closure.target)
                }
                _ => {}
            }
        }
        for target in targets.into_iter().filter(|_| takes_methods) {
            self.clues.delegate_targets.insert(target.definition);
            self.note(program.owner(target), Interest::Exists);
        }
        let name = program.method_row(method).name;
        // A query runs as the methods of `Enumerable` that have the names of those it was built with.
        if program.info(program.method_owner(method)).name == "Queryable" {
            self.clues.names.insert(name.into());
        }
        if reflects || is_users {
            self.scan_literals(method.assembly, function, reflects || program.role(method.assembly) == Role::Named);
        }
    }

    fn scan_literals(&mut self, assembly: AssemblyId, function: &Function, names_members: bool) {
        for value in function.values.keys() {
            let Some(Const::Text(text)) = function.constant(value) else { continue };
            let units = self.program.units(text);
            let text = String::from_utf16_lossy(if units.len() <= MAX_LITERAL { &units } else { &[] });
            if text.contains('.') {
                self.clues.type_names.insert((assembly, text));
            } else if self.clues.late_assemblies.contains(&assembly) {
                self.clues.late_names.insert(text.to_lowercase());
            } else if names_members {
                self.clues.names.insert(text);
            }
        }
    }

    fn keep_type(&mut self, definition: TypeDef, interest: Interest) {
        let (program, demands) = (self.program, self.reached.reflection.demands);
        let (is_users, formal) = (program.is_kept_whole(definition.assembly), program.formal(definition));
        let clues = &self.clues;
        let names = clues.names.len() + clues.late_names.len() + clues.delegate_targets.len();
        let searched = clues.searched.get(&definition).copied().unwrap_or_default();
        let state = (demands, interest, searched, if is_users { 0 } else { names });
        if self.clues.chosen.insert(definition, state) == Some(state) || program.load_failure(formal).is_some() {
            return;
        }
        let info = program.info(definition);
        if (is_users || interest > Interest::Exists) && (!info.is_generic() || demands.generic_types) {
            self.describe(formal);
        }
        if demands.blanks && is_users && !info.is_abstract() && !info.is_interface() {
            self.allow_allocation(formal, None);
        }
        if demands.delegates && info.category == Category::Delegate {
            self.keep_thunk(Body::Allocate(program.late_closure_class(definition), formal));
        }
        if demands.attributes && self.clues.with_attributes.insert(definition) {
            let owners = program.attribute_owners(definition);
            owners.into_iter().for_each(|owner| self.keep_attributes(definition.assembly, owner));
        }
        if demands.attributes && demands.assemblies && self.clues.assemblies_with_attributes.insert(definition.assembly)
        {
            for table in [Table::Assembly, Table::Module] {
                self.keep_attributes(definition.assembly, Token::new(table, 1));
            }
        }
        // Attributes compare by their fields.
        if program.ancestor(formal, program.core_definition("System", "Attribute")).is_some() {
            program.instance_fields(definition).for_each(|field| self.keep_member(Reflected::Field(field)));
        }
        let methods = program.methods(definition).filter(|_| demands.calls);
        let mut members: Vec<_> =
            methods.filter(|&it| self.wants_method(it, interest)).map(Reflected::Method).collect();
        for member in program.fields(definition).filter(|_| demands.fields) {
            let row = program.field_row(member);
            let is_data = row.flags & field::STATIC == 0 || row.flags & access::MASK == access::PUBLIC;
            let is_wanted = is_users || interest == Interest::Exposed && is_data || searched.has_field(row.flags);
            if is_wanted || self.is_named(definition, row.name, row.flags, interest) {
                members.push(Reflected::Field(member));
            }
        }
        members.into_iter().for_each(|member| self.keep_member(member));
    }

    fn is_named(&self, owner: TypeDef, name: &str, flags: u16, interest: Interest) -> bool {
        let late = &self.clues.late_names;
        interest > Interest::Exists && self.clues.names.contains(name)
            || !self.clues.requested.is_empty() && self.clues.requested.contains(&(owner, name.into()))
            || !late.is_empty()
                && flags & access::MASK == access::PUBLIC
                && (late.contains(name) || late.contains(&name.to_lowercase()))
    }

    fn wants_method(&self, candidate: MethodDef, interest: Interest) -> bool {
        let (program, demands) = (self.program, self.reached.reflection.demands);
        let (row, owner) = (program.method_row(candidate), program.method_owner(candidate));
        if program.method_arity(candidate) > 0 && !demands.generic_methods {
            return false;
        }
        if program.is_kept_whole(candidate.assembly) {
            return true;
        }
        let (is_public, is_special) =
            (row.flags & access::MASK == access::PUBLIC, row.flags & method::SPECIAL_NAME != 0);
        let is_operator = row.name.starts_with("op_");
        let is_wanted = match row.name {
            ".cctor" => false,
            _ if self.clues.searched.get(&owner).is_some_and(|kinds| kinds.has_method(row.name, row.flags)) => true,
            ".ctor" if interest > Interest::Exists && program.info(owner).is_generic() => true,
            "Invoke" if program.info(owner).category == Category::Delegate => self.clues.names.contains(row.name),
            _ if interest == Interest::Exposed && is_public && is_special => {
                is_operator || row.flags & method::STATIC == 0
            }
            _ => is_operator && self.reached.reflection.is_late_bound && program.is_visible(owner),
        };
        let stem = row.name.split_once('_').filter(|_| is_special).map_or(row.name, |(_, stem)| stem);
        let can_be_boxed = |&ty: &Type| match *program.kind(ty) {
            Kind::Pointer(_) | Kind::FunctionPointer(_) => false,
            Kind::Named(definition, _) => !program.is_by_ref_like(definition),
            _ => true,
        };
        let is_callable = || {
            let signature = program.signature(program.formal_method(candidate));
            signature.parameters.iter().chain(&signature.result).chain([&program.formal(owner)]).all(can_be_boxed)
        };
        demands.delegate_methods && self.clues.delegate_targets.contains(&candidate)
            || (is_wanted || [stem, row.name].iter().any(|name| self.is_named(owner, name, row.flags, interest)))
                && is_callable()
    }

    fn keep_member(&mut self, member: Reflected) {
        if self.program.has_invoker(member) {
            self.keep_thunk(Body::Invoker(member));
        }
    }

    fn keep_thunk(&mut self, body: Body) {
        let symbol = self.program.symbol(body);
        self.reached.reflection.thunks.insert(symbol);
        self.need(symbol, None);
    }

    /// The overlay boxes and unboxes what an invoker takes and returns.
    pub(super) fn describe_signature(&mut self, member: Reflected) {
        let program = self.program;
        let is_exposed = program.is_kept_whole(member.owner(program).assembly) && program.is_public_data(member);
        for ty in program.types_of(member) {
            self.describe(ty);
            self.note(ty, if is_exposed { Interest::Exposed } else { Interest::Exists });
        }
    }

    fn keep_attributes(&mut self, assembly: AssemblyId, owner: Token) {
        let program = self.program;
        for attribute in program.attributes(assembly, owner) {
            self.keep_member(Reflected::Method(attribute.constructor.definition));
            attribute.arguments.fixed.iter().for_each(|argument| self.keep_argument(assembly, argument));
            let levels = program.ancestors(program.owner(attribute.constructor));
            for level in levels.filter_map(|level| program.definition(level)) {
                for named in &attribute.arguments.named {
                    let setters = program.methods_named(level, &format!("set_{}", named.name));
                    setters.iter().for_each(|&setter| self.keep_member(Reflected::Method(setter)));
                    self.keep_argument(assembly, &named.value);
                }
            }
        }
    }

    fn keep_argument(&mut self, assembly: AssemblyId, argument: &Argument) {
        let program = self.program;
        self.describe(program.type_of_argument(assembly, program.core().object, argument));
        match argument {
            Argument::Type(Some(name)) if let Some(ty) = program.parse_type_name(assembly, name) => {
                self.note(ty, if program.is_kept_whole(assembly) { Interest::Exposed } else { Interest::Named });
            }
            Argument::Array { values: Some(values), .. } => {
                values.iter().for_each(|it| self.keep_argument(assembly, it))
            }
            _ => {}
        }
    }
}

impl Program<'_> {
    /// Whether it makes sense to call the member at all.
    pub fn has_invoker(&self, member: Reflected) -> bool {
        let owner = self.info(member.owner(self));
        let is_possible = match member {
            Reflected::Field(definition) => self.field_row(definition).flags & field::LITERAL == 0,
            Reflected::Method(definition) => {
                let row = self.method_row(definition);
                (owner.category != Category::Delegate || row.name == "Invoke")
                    && row.flags & (method::STATIC | method::ABSTRACT) != method::STATIC | method::ABSTRACT
                    && !self.signature(self.formal_method(definition)).is_variadic
            }
        };
        is_possible
            && owner.java_name.is_none()
            && self.types_of(member).iter().all(|&it| self.missing_part(it).is_none())
    }

    fn types_of(&self, member: Reflected) -> Vec<Type> {
        let mut types = vec![self.formal(member.owner(self))];
        match member {
            Reflected::Field(definition) => types.push(self.formal_field_type(definition)),
            Reflected::Method(definition) => {
                let signature = self.signature(self.formal_method(definition));
                types.extend(signature.parameters.iter().chain(&signature.result));
            }
        }
        types
    }

    /// A public field or getter, which a serialiser would follow.
    fn is_public_data(&self, member: Reflected) -> bool {
        let flags = match member {
            Reflected::Field(definition) => self.field_row(definition).flags,
            Reflected::Method(getter) if self.method_row(getter).name.starts_with("get_") => {
                self.method_row(getter).flags
            }
            Reflected::Method(_) => 0,
        };
        flags & (access::MASK | field::STATIC) == access::PUBLIC
    }

    /// The type that the value is the `typeof`.
    fn type_of(&self, function: &Function, value: Value) -> Option<Type> {
        if function.op(value) == Op::Call(self.symbol(Body::Method(self.helper(Helper::Reflect))))
            && let Op::Lookup(lookup) = function.op(function.arguments(value)[0])
            && let Callable::Type(ty) | Callable::OpenType { ty, .. } = *self.callable(lookup)
        {
            return Some(ty);
        }
        None
    }

    /// Whether the callee gives a member's name, which the caller may compare with a literal.
    fn asks_for_name(&self, callee: Symbol) -> bool {
        matches!(*self.callable(callee), Callable::Slot(Slot::Method(Method { definition, .. }))
            if definition.assembly == self.core_library
                && self.method_row(definition).name == "get_Name"
                && self.info(self.method_owner(definition)).name == "MemberInfo")
    }

    /// Whether the callee gives the method of a delegate.
    fn asks_for_method(&self, callee: Symbol) -> bool {
        matches!(self.body(callee), Some(Body::Method(Method { definition, .. }))
            if definition.assembly == self.core_library
                && matches!(self.method_row(definition).name, "get_Method" | "GetMethodInfo"))
    }

    /// Whether the callee is one of the `Get` methods of `Type` that take a name.
    fn looks_up_by_name(&self, callee: Symbol) -> bool {
        let (Callable::Body(Body::Method(method)) | Callable::Slot(Slot::Method(method))) = *self.callable(callee)
        else {
            return false;
        };
        method == self.helper(Helper::FindType)
            || method.definition.assembly == self.core_library
                && matches!(self.info(self.method_owner(method.definition)).name, "Type" | "Assembly")
                && self.signature(method).parameters.first() == Some(&self.core().string)
    }
}
