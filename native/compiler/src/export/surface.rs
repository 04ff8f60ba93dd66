//! All the Java members of a type: those that it declares, under names that collide with nothing, and those that it
//! needs in order to implement what it inherits.

use cil2jvm_classfile::access::{ABSTRACT, BRIDGE, FINAL, PROTECTED, PUBLIC, STATIC, SYNTHETIC};
use cil2jvm_metadata::flags::method;
use cil2jvm_types::{Category, Method, Type, TypeDef};
use rustc_hash::FxHashMap;

use super::declared::{Candidate, Origin};
use super::java_type::JavaType;
use super::member::{Action, Member};
use super::members::Members;
use crate::model::names::digest;
use crate::program::Program;

pub(super) struct Surface {
    /// What the type's own class has.
    pub own: Vec<Member>,
    /// What it inherits and does not replace.
    pub inherited: Vec<Member>,
}

struct Planner<'p, 'a> {
    program: &'p Program<'a>,
    owner: TypeDef,
    ty: Type,
    is_exported: bool,
    is_interface: bool,
    /// The methods of the JDK's interfaces.
    promised: Vec<Member>,
    /// Those of a class's exported interfaces.
    required: Members,
    own: Members,
    inherited: Members,
}

impl Program<'_> {
    pub(super) fn surface(&self, owner: TypeDef) -> &Surface {
        self.caches.api.surfaces.get(owner, || {
            let ty = self.formal(owner);
            let (is_exported, is_interface) = (self.is_exported(owner), self.is_interface(ty));
            let (promised, required, own, inherited) = Default::default();
            let mut planner =
                Planner { program: self, owner, ty, is_exported, is_interface, promised, required, own, inherited };
            match self.info(owner).category {
                Category::Enum(_) if is_exported => {
                    planner.own.extend(self.enum_members(owner));
                    planner.declare_candidates(self.extension_candidates(owner));
                }
                Category::Delegate if is_exported => planner.declare_all(),
                _ => planner.plan(),
            }
            let mut inherited = planner.inherited.into_vec();
            inherited.retain(|member| is_interface || !planner.own.has_descriptor_of(member));
            Surface { own: planner.own.into_vec(), inherited }
        })
    }

    fn inherited_members<'m>(
        &self,
        supertype: Type,
        arity: usize,
        members: impl Iterator<Item = &'m Member>,
    ) -> Vec<Member> {
        let arguments = self.inherited_arguments(supertype);
        members.filter(|it| !it.is_constructor()).map(|it| it.inherit(self, supertype, &arguments, arity)).collect()
    }
}

impl Planner<'_, '_> {
    fn plan(&mut self) {
        let (program, arity) = (self.program, self.program.parts(self.ty).len());
        // Walking the chain first makes a cycle an error.
        let base = program.ancestors(self.ty).last().and(program.base_type(self.ty));
        if let Some((base, definition)) = base.and_then(|base| Some((base, program.definition(base)?))) {
            let surface = program.surface(definition);
            self.inherited.extend(program.inherited_members(base, arity, surface.own.iter().chain(&surface.inherited)));
        }
        let mut required = Members::default();
        for &interface in program.all_interfaces(self.ty) {
            let members = program.exported_definition(interface).map_or(&[][..], |it| &program.surface(it).own);
            required.extend(program.inherited_members(
                interface,
                arity,
                members.iter().filter(|member| member.is_virtual),
            ));
        }
        *if self.is_interface { &mut self.inherited } else { &mut self.required } = required;
        if self.is_exported {
            self.promised =
                program.supertypes(self.owner).mapped.iter().filter_map(|&it| self.jdk_method(it)).collect();
            self.declare_all();
        }
        let promised = std::mem::take(&mut self.promised);
        if self.is_interface {
            return self.own.extend(promised);
        }
        let overridden = self.inherited.iter().filter(|member| self.needs_replacing(member));
        let required: Vec<_> = overridden.chain(self.required.iter()).cloned().collect();
        required.into_iter().chain(promised).for_each(|member| self.implement(member));
    }

    fn jdk_method(&self, interface: Type) -> Option<Member> {
        let (program, definition) = (self.program, self.program.definition(interface)?);
        let (own_name, name) = program.mapping(definition)?.method?;
        let method = program.formal_method(program.required_method(definition, own_name));
        let member = program.method_member(definition, name, Action::Call(method), &program.parameters(method))?;
        Some(member.inherit(program, interface, &program.inherited_arguments(interface), 0))
    }

    /// The type itself, and the supertypes that Java does not see, whose members it gets instead.
    fn sources(&self) -> Vec<Type> {
        let program = self.program;
        let is_unseen = |&ty: &Type| program.exported_definition(ty).is_none();
        if !self.is_interface {
            let bases = program.ancestors(self.ty).skip(1).take_while(is_unseen);
            return [self.ty].into_iter().chain(bases.filter(|&base| !program.parts(base).is_empty())).collect();
        }
        let all = program.all_interfaces(self.ty);
        let is_covered = |ty: &Type| {
            program.is_implementable_mapping(*ty)
                || all.iter().any(|other| !is_unseen(other) && program.all_interfaces(*other).contains(ty))
        };
        [self.ty].into_iter().chain(all.iter().copied().filter(|ty| is_unseen(ty) && !is_covered(ty))).collect()
    }

    fn declare_all(&mut self) {
        let program = self.program;
        let mut candidates: Vec<_> =
            self.sources().into_iter().flat_map(|it| program.candidates(self.owner, it)).collect();
        candidates.extend(program.added_candidates(self.owner));
        self.declare_candidates(candidates);
    }

    fn declare_candidates(&mut self, candidates: Vec<Candidate>) {
        let mut by_dotnet_name = FxHashMap::<_, Vec<_>>::default();
        for (method, member) in self.inherited.iter().filter_map(|it| Some((it.method()?, it))) {
            by_dotnet_name.entry(self.program.method_row(method.definition).name).or_default().push(member);
        }
        let mut ordered: Vec<_> =
            candidates.into_iter().map(|it| (self.overridden(&it, &by_dotnet_name), it)).collect();
        ordered.sort_by_key(|(overridden, candidate)| (overridden.is_none(), candidate.rank));
        for (overridden, Candidate { mut member, rank, .. }) in ordered {
            if let Some((name, access)) = overridden {
                member.name = name;
                member.access = member.access & !(PUBLIC | PROTECTED) | access;
                self.conform(&mut member);
                if !self.own.has_signature_of(&member) {
                    self.own.push(member);
                }
            } else {
                self.conform(&mut member);
                self.declare(member, rank.0);
            }
        }
    }

    fn resolve(&self, member: &Member) -> Option<Method> {
        self.program.resolve_virtual(self.ty, member.method().filter(|_| member.is_virtual)?)
    }

    /// The name and the visibility of the inherited member that the candidate overrides.
    fn overridden(&self, candidate: &Candidate, inherited: &FxHashMap<&str, Vec<&Member>>) -> Option<(String, u16)> {
        let program = self.program;
        let method = candidate.member.method().filter(|it| program.has_flag(it.definition, method::VIRTUAL))?;
        let mut namesakes = inherited.get(program.method_row(method.definition).name)?.iter();
        let is_whole = !self.is_interface && candidate.is_whole;
        let found = namesakes.find(|member| is_whole && self.resolve(member) == Some(method))?;
        Some((found.name.clone(), found.access & (PUBLIC | PROTECTED)))
    }

    /// The members of supertypes that Java source takes the member to override or hide.
    fn namesakes(&self, member: &Member) -> impl Iterator<Item = &Member> {
        let above = self.inherited.named_like(member).chain(self.required.named_like(member)).chain(&self.promised);
        above.filter(move |other| other.has_signature_of(member) && !other.is_hidden() && !member.is_constructor())
    }

    /// JLS 8.4.8.
    fn may_replace(&self, member: &Member, other: &Member) -> bool {
        let (own, theirs) = (&member.form, &other.form);
        member.is_static() == other.is_static()
            && (member.access & PUBLIC != 0 || other.access & PUBLIC == 0)
            && (own.parameters == theirs.parameters || member.is_static() && member.tokens > 0)
            && self.program.is_substitutable(own.result.as_ref(), theirs.result.as_ref())
    }

    /// Whether it is `equals(Object)` beside an interface's `equals(T)`, which has that descriptor too.
    fn has_erasure_clash(&self, member: &Member) -> bool {
        let clashes = |other: &Member| other.erased.parameters == member.erased.parameters;
        self.required.named_like(member).any(|other| clashes(other) && !other.has_signature_of(member))
    }

    /// Where `int` implements `T`, Java needs `Integer`.
    fn conform(&self, member: &mut Member) {
        let is_implemented = |other: &&Member| member.method().is_some() && self.resolve(other) == member.method();
        let model = self.namesakes(member).filter(is_implemented).find(|other| !self.may_replace(member, other));
        if let Some(form) = model.map(|other| other.form.clone()) {
            (member.erased, member.form) = (form.map(JavaType::erased), form);
        }
    }

    /// The suffix that the member needs, if its name is taken.
    fn conflict(&self, member: &Member) -> Option<String> {
        let program = self.program;
        let is_promised = |promised: &Member| {
            let is_its_implementation = !self.is_interface && self.resolve(promised) == member.method();
            promised.name == member.name
                && (promised.erased.parameters == member.erased.parameters || promised.has_signature_of(member))
                && !(is_its_implementation && promised.has_signature_of(member))
        };
        let is_hidden_by_it = |inherited: &Member| {
            let are_static = inherited.is_static() && member.is_static();
            let is_bridge = inherited.is_hidden() && !inherited.is_natural();
            inherited.has_descriptor_of(member)
                && !are_static
                && !self.is_interface
                && (is_bridge || !inherited.is_hidden())
        };
        if program.is_reserved(self.owner, member) || self.promised.iter().any(is_promised) {
            Some("_".into())
        } else if self.own.has_signature_of(member) || self.has_erasure_clash(member) {
            Some(program.overload_suffix(member))
        } else {
            let is_illegal = self.namesakes(member).any(|other| !self.may_replace(member, other));
            (is_illegal || self.inherited.named_like(member).any(is_hidden_by_it))
                .then(|| program.hiding_suffix(self.owner))
        }
    }

    fn declare(&mut self, mut member: Member, origin: Origin) {
        let program = self.program;
        if let Some(suffix) = self.conflict(&member) {
            match member.action {
                _ if origin >= Origin::Shortcut && !member.is_abstract() => return,
                Action::Construct(Some(constructor)) if self.can_have_factory(&member) => {
                    member = self.factory(member, constructor)
                }
                Action::Construct(_) => return,
                _ => {}
            }
            member.name += &suffix;
        }
        while self.conflict(&member).is_some() {
            let signature = member.method().map(|it| program.signature(it));
            let types = signature.into_iter().flat_map(|it| it.parameters.iter().chain(&it.result));
            member.name += &format!("_{}", digest(&types.map(|&ty| program.display(ty)).collect::<String>(), 4));
        }
        self.own.push(member);
    }

    fn can_have_factory(&self, constructor: &Member) -> bool {
        constructor.access & PUBLIC != 0
            && !self.program.info(self.owner).is_abstract()
            && self.program.is_kept_whole(self.owner.assembly)
    }

    fn factory(&self, mut member: Member, constructor: Method) -> Member {
        (member.name, member.action) = ("create".into(), Action::Create(constructor));
        member.access |= STATIC;
        member.form.result = self.program.exported_type(self.ty);
        Member { erased: member.form.map(JavaType::erased), ..member }
    }

    /// An abstract method needs a body once the slot has one. An override under another descriptor needs a bridge,
    /// or a Java subclass would reach the overridden body.
    fn needs_replacing(&self, member: &Member) -> bool {
        if !self.is_exported && !member.is_abstract() {
            return false;
        }
        self.resolve(member).is_some_and(|target| match member.is_abstract() {
            true => !self.program.has_flag(target.definition, method::ABSTRACT),
            false => self.own.of_method(Some(target)).next().is_some(),
        })
    }

    /// Gives the class a method with the member's descriptor, which calls its slot.
    fn implement(&mut self, required: Member) {
        let is_replaced = self
            .inherited
            .of_method(required.method())
            .any(|it| it.action == required.action && self.needs_replacing(it));
        let mut member = Member {
            access: required.access & !(ABSTRACT | FINAL | SYNTHETIC | BRIDGE),
            is_virtual: false,
            ..required
        };
        let inherited = self.inherited.named_like(&member).filter(|_| !is_replaced);
        let is_shown =
            self.own.named_like(&member).chain(inherited).any(|it| it.has_signature_of(&member) && !it.is_hidden());
        if self.is_exported && !is_shown {
            let natural = Member { erased: member.form.map(JavaType::erased), ..member.clone() };
            if !self.own.has_descriptor_of(&natural) {
                self.own.push(natural);
            }
        }
        if !self.own.has_descriptor_of(&member) && (is_replaced || !self.inherited.has_descriptor_of(&member)) {
            member.access |= SYNTHETIC | BRIDGE;
            self.own.push(member);
        }
    }
}
