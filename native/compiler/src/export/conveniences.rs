//! Members that no .NET declaration asks for, and that give way to any that does: extension methods as instance
//! methods, overloads for Java's streams, and views of collection classes.

use cil2jvm_classfile::access::{ABSTRACT, FINAL, PUBLIC};
use cil2jvm_metadata::flags::access;
use cil2jvm_types::{Category, Method, MethodDef, TypeDef};
use rustc_hash::{FxHashMap, FxHashSet};

use super::declared::{Candidate, Origin, is_accessible};
use super::java_type::{Form, JavaType};
use super::member::{Action, Member};
use crate::program::Program;

pub(super) const STREAMS: [(&str, &str); 2] =
    [("java/io/InputStream", "FromInput"), ("java/io/OutputStream", "FromOutput")];

/// Each further stream doubles the overloads.
const MAX_STREAMS: usize = 2;

/// A class gets the first view that it can offer. The stems are those of the mappings.
const VIEWS: [(&str, &str); 8] = [
    ("Dictionary", "asMap"),
    ("ReadOnlyDictionary", "asMap"),
    ("List", "asList"),
    ("ReadOnlyList", "asList"),
    ("Set", "asSet"),
    ("ReadOnlySet", "asSet"),
    ("Collection", "asCollection"),
    ("ReadOnlyCollection", "asCollection"),
];

/// What is known of each exported type from outside it.
#[derive(Default)]
pub(super) struct Relations {
    extensions: FxHashMap<TypeDef, Vec<MethodDef>>,
    subtypes: FxHashMap<TypeDef, Vec<TypeDef>>,
}

/// A Java name, and a number of parameters with which it can be called.
pub(super) type Overloads = FxHashSet<(String, usize)>;

impl Relations {
    fn of(program: &Program) -> Relations {
        let mut relations = Relations::default();
        for owner in program.exported_types().filter(|it| program.is_kept_whole(it.assembly)) {
            for supertype in program.lineal_types(owner) {
                relations.subtypes.entry(supertype).or_default().push(owner);
            }
            let is_static = program.info(owner).is_sealed() && program.info(owner).is_abstract();
            for method in program.methods(owner).filter(|_| is_static) {
                if let Some(receiver) = program.extended_type(method) {
                    relations.extensions.entry(receiver).or_default().push(method);
                }
            }
        }
        relations
    }
}

impl Program<'_> {
    fn relations(&self) -> &Relations {
        self.caches.api.relations.get_or_init(|| Relations::of(self))
    }

    /// The type, and all that it extends or implements.
    fn lineal_types(&self, owner: TypeDef) -> impl Iterator<Item = TypeDef> {
        let ty = self.formal(owner);
        self.ancestors(ty).chain(self.all_interfaces(ty).iter().copied()).filter_map(|it| self.definition(it))
    }

    /// The user's own type, if the method extends one that is not generic.
    fn extended_type(&self, method: MethodDef) -> Option<TypeDef> {
        let attribute = ("System.Runtime.CompilerServices", "ExtensionAttribute");
        let is_extension = self.method_row(method).flags & access::MASK == access::PUBLIC
            && self.has_attribute(method.assembly, method.token(), attribute.0, attribute.1);
        let receiver = is_extension.then(|| self.parameters(self.formal_method(method)))?.into_iter().next()?;
        let definition = self.exported_definition(receiver.ty).filter(|_| !receiver.needs_holder())?;
        let info = self.info(definition);
        (self.is_kept_whole(definition.assembly) && !info.is_generic() && info.category != Category::Delegate)
            .then_some(definition)
    }

    fn extensions(&self, owner: TypeDef) -> &[MethodDef] {
        self.relations().extensions.get(&owner).map_or(&[], Vec::as_slice)
    }

    /// What an instance of the type may have through its supertypes and subtypes, apart from the type's own extensions.
    /// A convenience must not take such a name, or be overridden by it.
    pub(super) fn related_overloads(&self, owner: TypeDef) -> &Overloads {
        self.caches.api.related_overloads.get(owner, || {
            let subtypes = self.relations().subtypes.get(&owner).into_iter().flatten();
            let relatives: FxHashSet<_> = subtypes.flat_map(|&subtype| self.lineal_types(subtype)).collect();
            let mut overloads = Overloads::default();
            for relative in relatives {
                let declared = self.methods(relative).filter(|&it| is_accessible(self.method_row(it).flags));
                let extensions = self.extensions(relative).iter().copied().filter(|_| relative != owner);
                for (method, receivers) in declared.map(|it| (it, 0)).chain(extensions.map(|it| (it, 1))) {
                    overloads.extend(self.overloads(self.formal_method(method), receivers));
                }
            }
            overloads
        })
    }

    fn overloads(&self, method: Method, receivers: usize) -> impl Iterator<Item = (String, usize)> {
        let (parameters, name) = (self.parameters(method), self.member_name(method).unwrap_or_default());
        let optional = parameters.iter().skip(receivers).filter(|it| it.default.is_some()).count();
        let most = parameters.len() + self.method_arity(method.definition) - receivers;
        (most - optional..=most).map(move |count| (name.clone(), count))
    }

    pub(super) fn extension_candidates(&self, owner: TypeDef) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for &method in self.extensions(owner) {
            let is_deprecated = self.is_obsolete(method.assembly, method.token());
            for Candidate { member, rank, .. } in self.method_candidates(owner, self.formal_method(method)) {
                if !self.related_overloads(owner).contains(&(member.name.clone(), member.form.parameters.len())) {
                    let member = Member { is_deprecated, ..member };
                    candidates.push(Candidate::convenience(member, (rank.0 as usize) << 16 | rank.1));
                }
            }
        }
        candidates
    }

    /// The member again, with each choice of Java's streams for its `Stream` parameters.
    pub(super) fn stream_overloads(&self, candidate: &Candidate) -> Vec<Candidate> {
        let stream = self.core_definition("System.IO", "Stream");
        let (original, class) = (&candidate.member, Some(self.definition_class(stream)));
        let places = original.form.parameters.iter().enumerate().filter(|(_, ty)| ty.class() == class);
        let places: Vec<_> = places.map(|(place, _)| place).collect();
        let overload = |choices: usize| {
            let mut form = original.form.clone();
            for (bit, &place) in places.iter().enumerate() {
                form.parameters[place] = JavaType::Class(self.java_class(STREAMS[choices >> bit & 1].0), Vec::new());
            }
            let (access, erased) = (original.access & !(ABSTRACT | FINAL), form.map(JavaType::erased));
            let member = Member { access, form, erased, is_virtual: false, ..original.clone() };
            Candidate::convenience(member, (candidate.rank.0 as usize) << 16 | candidate.rank.1)
        };
        let has_overloads = (1..=MAX_STREAMS).contains(&places.len()) && candidate.rank.0 != Origin::Accessor;
        (0..if has_overloads { 1 << places.len() } else { 0 }).map(overload).collect()
    }

    /// A class cannot be Java's `List` itself, since its own `add`, `remove` and `set` have other results.
    pub(super) fn view_candidate(&self, owner: TypeDef) -> Option<Candidate> {
        let interfaces = self.all_interfaces(self.formal(owner));
        VIEWS.iter().find_map(|&(stem, name)| {
            let is_it =
                |ty: &&_| self.definition(**ty).and_then(|it| self.mapping(it)).is_some_and(|it| it.stem == stem);
            let &interface = interfaces.iter().find(is_it)?;
            let form = Form { parameters: Vec::new(), result: Some(self.exported_type(interface)?) };
            Some(Candidate::convenience(Member::new(name, PUBLIC, Action::View(interface), form), 0))
        })
    }
}
