//! The Java members that a type's own declarations ask for, before names are kept apart.

use cil2jvm_classfile::access::{ABSTRACT, FINAL, PROTECTED, PUBLIC, STATIC, VARARGS};
use cil2jvm_metadata::flags::{access, field, method};
use cil2jvm_metadata::{ArgumentKind, AttributeArguments, Primitive, Token};
use cil2jvm_types::{AssemblyId, Category, Field, FieldDef, Method, Type, TypeDef};

use super::Facade;
use super::java_type::{Crossing, Form, JavaType};
use super::member::{Action, Member};
use super::naming::{getter, setter};
use super::parameters::{Parameter, Passing};
use crate::model::names::source_identifier;
use crate::program::Program;

/// The JVM's limit, less room for a receiver (JVMS 4.3.3).
const MAX_PARAMETERS: usize = 126;

pub(super) fn is_accessible(flags: u16) -> bool {
    matches!(flags & access::MASK, access::PUBLIC | access::FAMILY | access::FAMILY_OR_ASSEMBLY)
}

pub(super) fn java_access(flags: u16) -> u16 {
    if flags & access::MASK == access::PUBLIC { PUBLIC } else { PROTECTED }
}

pub(super) struct Candidate {
    pub member: Member,
    /// Of those that want one signature, the lowest gets it.
    pub rank: (Origin, usize),
    /// Whether it takes all that its .NET member does.
    pub is_whole: bool,
}

impl Candidate {
    pub fn convenience(member: Member, rank: usize) -> Candidate {
        Candidate { member, rank: (Origin::Convenience, rank), is_whole: false }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    Accessor,
    Method,
    Operator,
    Field,
    /// Leaves out optional arguments. This and those below give way instead of taking a suffix.
    Shortcut,
    /// Takes a span.
    Span,
    Convenience,
}

impl Program<'_> {
    pub(super) fn is_obsolete(&self, assembly: AssemblyId, token: Token) -> bool {
        // C# marks what older compilers must not use as obsolete, and says so with the second attribute.
        self.has_attribute(assembly, token, "System", "ObsoleteAttribute")
            && !self.has_attribute(
                assembly,
                token,
                "System.Runtime.CompilerServices",
                "CompilerFeatureRequiredAttribute",
            )
    }

    pub(super) fn obsolescence_message(&self, assembly: AssemblyId, token: Token) -> Option<String> {
        let attribute =
            self.read(assembly, self.module(assembly).find_attribute(token, "System", "ObsoleteAttribute"))?;
        let parse = |kinds: &[_]| AttributeArguments::parse(attribute.blob, kinds, |_| None).ok();
        let with_flag = [ArgumentKind::String, ArgumentKind::Primitive(Primitive::Bool)];
        parse(&with_flag).or_else(|| parse(&with_flag[..1]))?.fixed.first()?.as_str().map(String::from)
    }

    /// The names of a type's generic parameters, and then a method's.
    pub(super) fn type_variables(&self, owner: TypeDef, method: Option<Method>) -> Vec<String> {
        let method = method.map(|method| (method.definition.assembly, method.definition.token()));
        let mut names = Vec::new();
        for (assembly, token) in [(owner.assembly, owner.token())].into_iter().chain(method) {
            for parameter in self.read(assembly, self.module(assembly).generic_params(token)) {
                let name = source_identifier(parameter.name);
                names.push(if names.contains(&name) { format!("{name}_{}", names.len()) } else { name });
            }
        }
        names
    }

    /// What `source` gives to `owner`: it is that type itself, or a supertype that Java does not see.
    pub(super) fn candidates(&self, owner: TypeDef, source: Type) -> Vec<Candidate> {
        let Some(definition) = self.definition(source).filter(|&it| !self.is_opaque(it)) else { return Vec::new() };
        let obsolete = self.obsolete_accessors(definition);
        let mut candidates = Vec::new();
        for declaration in self.methods(definition).filter(|&it| is_accessible(self.method_row(it).flags)) {
            let is_deprecated =
                obsolete.contains(&declaration.row) || self.is_obsolete(declaration.assembly, declaration.token());
            let is_simple = !is_deprecated && self.method_arity(declaration) == 0;
            let method = match definition == owner {
                true if is_simple || self.is_kept_whole(owner.assembly) => self.formal_method(declaration),
                false if is_simple && self.is_inheritable(owner, self.member(source, declaration, &[])) => {
                    self.member(source, declaration, &[])
                }
                _ => continue,
            };
            for mut candidate in self.method_candidates(owner, method) {
                candidate.member.is_deprecated = is_deprecated;
                candidates.push(candidate);
            }
        }
        if definition == owner {
            candidates.extend(self.fields(owner).flat_map(|field| self.field_candidates(owner, field)));
        }
        candidates
    }

    pub(super) fn added_candidates(&self, owner: TypeDef) -> Vec<Candidate> {
        let methods = self.additions(owner).into_iter().flat_map(|additions| self.methods(additions));
        let methods = methods.filter(|&method| is_accessible(self.method_row(method).flags));
        let mut candidates: Vec<_> =
            methods.flat_map(|it| self.method_candidates(owner, self.formal_method(it))).collect();
        if self.info(owner).category == Category::Struct && self.default_constructor(self.formal(owner)).is_none() {
            let mut member = Member::new("<init>", PUBLIC, Action::Construct(None), Form::default());
            self.add_tokens(&mut member, owner, 0..self.info(owner).parameters.len());
            member.erased = member.form.map(JavaType::erased);
            candidates.push(Candidate { member, rank: (Origin::Method, 0), is_whole: true });
        }
        candidates.extend(self.view_candidate(owner).filter(|_| !self.is_opaque(owner)));
        candidates.extend(self.extension_candidates(owner));
        candidates
    }

    fn is_inheritable(&self, owner: TypeDef, method: Method) -> bool {
        let row = self.method_row(method.definition);
        let is_overridden = || self.resolve_virtual(self.formal(owner), method) != Some(method);
        row.flags & method::STATIC == 0
            && row.name != ".ctor"
            && (row.flags & method::VIRTUAL == 0 || self.info(owner).is_interface() || !is_overridden())
    }

    /// The rows of the methods of obsolete properties and events.
    fn obsolete_accessors(&self, owner: TypeDef) -> Vec<u32> {
        use cil2jvm_metadata::Table::{Event, Property};
        let (assembly, module) = (owner.assembly, self.module(owner.assembly));
        let properties = self.read(assembly, module.properties(owner.row)).map(|row| Token::new(Property, row));
        let events = self.read(assembly, module.events(owner.row)).map(|row| Token::new(Event, row));
        let obsolete = properties.chain(events).filter(|&token| self.is_obsolete(assembly, token));
        obsolete.flat_map(|token| self.read(assembly, module.accessors(token))).map(|it| it.method).collect()
    }

    /// Whether Java has no use for the method, or has it under a name of the JDK's.
    pub(super) fn is_superfluous(&self, owner: TypeDef, method: Method) -> bool {
        let (row, info) = (self.method_row(method.definition), self.info(owner));
        let is_virtual = row.flags & method::VIRTUAL != 0;
        let slot_owner = is_virtual.then(|| self.simple(self.method_owner(self.slot_definition(method.definition))));
        row.name.starts_with('<')
            || matches!(row.name, ".cctor" | "op_Equality" | "op_Inequality")
            || slot_owner == Some(self.core().object)
            || slot_owner == Some(self.core().exception) && row.name == "get_Message"
            || row.name == "GetType" && self.owner(method) == self.core().exception
            || java_access(row.flags) == PROTECTED && info.is_sealed()
            || info.category == Category::Delegate && row.name != "Invoke"
    }

    /// Whether Java cannot have the method, whatever its types are.
    pub(super) fn is_beyond_java(&self, owner: TypeDef, method: Method) -> bool {
        let (row, info, signature) = (self.method_row(method.definition), self.info(owner), self.signature(method));
        let has_universal_class = !info.is_generic() || info.is_value_type() || self.serves_every_shape(owner);
        signature.is_variadic
            || signature.parameters.len() + self.items(method.arguments).len() > MAX_PARAMETERS
            || row.flags & (method::VIRTUAL | method::STATIC) == method::VIRTUAL | method::STATIC
            || row.name == ".ctor" && !has_universal_class
            || java_access(row.flags) == PROTECTED && info.is_interface()
            || self.member_name(method).is_none()
    }

    /// The method in full, and then without each of its optional parameters.
    pub(super) fn method_candidates(&self, owner: TypeDef, method: Method) -> Vec<Candidate> {
        let is_wanted = !self.is_superfluous(owner, method) && !self.is_beyond_java(owner, method);
        let Some(name) = self.member_name(method).filter(|_| is_wanted) else { return Vec::new() };
        let parameters = self.parameters(method);
        let (action, origin) = self.role_of(owner, method, &parameters);
        let name = if matches!(action, Action::Construct(_)) { "<init>".into() } else { name };
        let is_users = self.is_kept_whole(method.definition.assembly);
        let candidate = |omitted| {
            let given = &parameters[..parameters.len() - omitted];
            let takes_span = given.iter().any(|parameter| self.span(parameter.ty).is_some());
            let mut types = given.iter().map(|parameter| parameter.ty).chain(self.signature(method).result);
            (is_users || !types.any(|ty| self.is_for_users_only(ty))).then_some(())?;
            let distance = given.iter().map(|parameter| self.distance(parameter.ty)).sum::<usize>();
            let rank = match omitted {
                _ if takes_span => (Origin::Span, omitted),
                0 => (origin, distance),
                _ => (Origin::Shortcut, omitted << 8 | distance),
            };
            Some(Candidate { member: self.method_member(owner, &name, action, given)?, rank, is_whole: omitted == 0 })
        };
        let receivers = usize::from(matches!(action, Action::Extend(_)));
        let optional = self.omissible(owner, method, &name, &parameters[receivers..]);
        let mut candidates: Vec<_> = (0..=optional).filter_map(candidate).collect();
        if is_users && self.info(owner).category != Category::Delegate {
            candidates.extend(Vec::from_iter(candidates.iter().flat_map(|it| self.stream_overloads(it))));
        }
        candidates
    }

    /// The framework has many members with these types, such as `Exception.Data`, that few would call from Java.
    fn is_for_users_only(&self, ty: Type) -> bool {
        match self.crossing(ty) {
            Some(Crossing::Mapped(mapping)) => {
                matches!(mapping.stem, "PlainCollection" | "PlainList" | "PlainDictionary")
            }
            crossing => matches!(crossing, Some(Crossing::Span(_))),
        }
    }

    fn role_of(&self, owner: TypeDef, method: Method, parameters: &[Parameter]) -> (Action, Origin) {
        let row = self.method_row(method.definition);
        let (is_special, is_static) = (row.flags & method::SPECIAL_NAME != 0, row.flags & method::STATIC != 0);
        let is_operator = is_special && row.name.starts_with("op_");
        let is_on_owner = is_static
            && parameters.first().is_some_and(|first| first.ty == self.formal(owner) && !first.needs_holder());
        match row.name {
            ".ctor" => (Action::Construct(Some(method)), Origin::Method),
            _ if is_operator && is_on_owner => (Action::Extend(method), Origin::Operator),
            _ if is_operator => (Action::Call(method), Origin::Operator),
            _ if is_on_owner && self.method_owner(method.definition) != owner => {
                (Action::Extend(method), Origin::Method)
            }
            _ => (Action::Call(method), if is_special { Origin::Accessor } else { Origin::Method }),
        }
    }

    /// How many of the last parameters Java may leave out. The future can stand in for a token.
    fn omissible(&self, owner: TypeDef, method: Method, name: &str, parameters: &[Parameter]) -> usize {
        let optional = parameters.iter().rev().take_while(|parameter| parameter.default.is_some()).count();
        let ends_with_token = self.token_position(method, parameters).is_some_and(|at| at + 1 == parameters.len());
        let shortened = || (name.into(), parameters.len() - 1 + self.method_arity(method.definition));
        match optional {
            _ if self.info(owner).category == Category::Delegate => 0,
            0 if ends_with_token && self.is_kept_whole(method.definition.assembly) => {
                usize::from(!self.related_overloads(owner).contains(&shortened()))
            }
            _ => optional,
        }
    }

    /// How far the type is from being the one that its Java type first suggests.
    fn distance(&self, ty: Type) -> usize {
        let own = match self.crossing(ty) {
            Some(Crossing::Primitive(primitive)) => {
                use Primitive::{I8, ISize, U16, U32, U64, USize};
                matches!(primitive, I8 | U16 | U32 | U64 | ISize | USize)
            }
            Some(Crossing::Nullable(_)) => true,
            Some(Crossing::Mapped(_)) => !self.is_interface(ty) && !self.parts(ty).is_empty(),
            Some(Crossing::Dynamic) => self.definition(ty).is_some() && ty != self.core().object,
            Some(Crossing::Rectangle(..)) => true,
            _ => false,
        };
        usize::from(own) + self.parts(ty).iter().map(|&part| self.distance(part)).sum::<usize>()
    }

    pub(super) fn method_member(
        &self,
        owner: TypeDef,
        name: &str,
        action: Action,
        given: &[Parameter],
    ) -> Option<Member> {
        let mut member = Member::new(name, 0, action, Form::default());
        let (method, info) = (member.method()?, self.info(owner));
        let (flags, signature) = (self.method_row(method.definition).flags, self.signature(method));
        let arity = self.method_arity(method.definition);
        let is_static = flags & method::STATIC != 0 && matches!(action, Action::Call(_));
        let is_whole = given.len() == signature.parameters.len();
        let is_slot = is_whole && flags & method::VIRTUAL != 0 && self.can_call_java(method);
        let is_delegate = info.category == Category::Delegate;
        member.is_virtual = is_slot && (is_delegate || flags & method::FINAL == 0 && !info.is_sealed());
        let is_abstract = member.is_virtual && (is_delegate || flags & method::ABSTRACT != 0);
        (is_abstract || !is_delegate).then_some(())?;
        member.access = java_access(flags)
            | match action {
                _ if is_static => STATIC,
                _ if is_abstract => ABSTRACT,
                Action::Call(_) if is_whole && !member.is_virtual && !info.is_interface() => FINAL,
                _ => 0,
            };
        let first_token = if is_static || member.is_constructor() { 0 } else { info.parameters.len() };
        self.add_tokens(&mut member, owner, first_token..info.parameters.len() + arity);
        for parameter in &given[usize::from(matches!(action, Action::Extend(_)))..] {
            if flags & method::VIRTUAL == 0 && !parameter.needs_holder() && self.is_covariant(parameter.ty) {
                member.widened.push(member.form.parameters.len());
            }
            member.form.parameters.push(self.parameter_type(parameter)?);
            member.parameter_names.push(parameter.name.clone());
        }
        if given.last().is_some_and(|last| last.passing == Passing::Variadic) {
            member.access |= VARARGS;
        }
        if let Some(result) = signature.result {
            member.form.result = Some(self.exported_type(self.without_reference(result))?);
        }
        member.erased = member.form.map(JavaType::erased);
        Some(member)
    }

    fn add_tokens(&self, member: &mut Member, owner: TypeDef, variables: std::ops::Range<usize>) {
        member.tokens = variables.len();
        let names = if variables.is_empty() { Vec::new() } else { self.type_variables(owner, member.method()) };
        for index in variables {
            member.form.parameters.push(self.token_type(JavaType::Variable(index)));
            member.parameter_names.push(format!("typeOf{}", names.get(index).map_or("", String::as_str)));
        }
    }

    fn parameter_type(&self, parameter: &Parameter) -> Option<JavaType> {
        match parameter.needs_holder() {
            true => Some(JavaType::Class(Facade::Holder.class(self), vec![self.boxed_type(parameter.ty)?])),
            false => self.exported_type(parameter.ty),
        }
    }

    /// Whether C# would also take a collection of some subtype.
    fn is_covariant(&self, ty: Type) -> bool {
        let has_subtypes = |&item: &Type| match self.crossing(item) {
            Some(Crossing::Same(_)) => self.type_info(item).is_some_and(|info| !info.is_sealed()),
            crossing => matches!(crossing, Some(Crossing::Dynamic)),
        };
        let stems = ["Enumerable", "ReadOnlyCollection", "ReadOnlyList", "PlainEnumerable", "PlainCollection"];
        matches!(self.crossing(ty), Some(Crossing::Mapped(mapping)) if stems.contains(&mapping.stem))
            && self.parts(ty).iter().all(has_subtypes)
    }

    fn field_candidates(&self, owner: TypeDef, definition: FieldDef) -> Vec<Candidate> {
        let (row, ty) = (self.field_row(definition), self.formal_field_type(definition));
        let is_read_only = row.flags & (field::STATIC | field::INIT_ONLY) == field::INIT_ONLY;
        let is_direct = || !is_read_only && self.public_fields(owner).iter().any(|it| it.definition == definition);
        let has_accessors = is_accessible(row.flags) && row.flags & (field::LITERAL | field::SPECIAL_NAME) == 0;
        let Some(java) = (has_accessors && !is_direct()).then(|| self.exported_type(ty)).flatten() else {
            return Vec::new();
        };
        let (field, is_boolean) =
            (Field { definition, owner: self.formal(owner) }, ty == self.primitive_type(Primitive::Bool));
        let is_static = row.flags & field::STATIC != 0;
        let accessor = |name, action, parameter: Option<&JavaType>, result| {
            let access = java_access(row.flags) | if is_static { STATIC } else { FINAL };
            let mut member = Member::new(name, access, action, Form { parameters: Vec::new(), result });
            self.add_tokens(&mut member, owner, 0..if is_static { self.info(owner).parameters.len() } else { 0 });
            member.form.parameters.extend(parameter.cloned());
            member.parameter_names.extend(parameter.map(|_| "value".into()));
            member.erased = member.form.map(JavaType::erased);
            member.is_deprecated = self.is_obsolete(definition.assembly, definition.token());
            Candidate { member, rank: (Origin::Field, 0), is_whole: true }
        };
        let read = accessor(getter(row.name, is_boolean), Action::Read(field), None, Some(java.clone()));
        let write = accessor(setter(row.name, is_boolean), Action::Write(field), Some(&java), None);
        [read].into_iter().chain((row.flags & field::INIT_ONLY == 0).then_some(write)).collect()
    }
}
