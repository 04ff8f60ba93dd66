//! The Java names of members, and the suffixes that keep them apart.

use cil2jvm_classfile::JType;
use cil2jvm_metadata::flags::method::SPECIAL_NAME;
use cil2jvm_types::{Kind, Method, Primitive, Type, TypeDef};

use super::member::{Action, Member};
use crate::model::names::{identifier, source_identifier};
use crate::program::Program;

const OPERATORS: [(&str, &str); 21] = [
    ("op_Addition", "plus"),
    ("op_Subtraction", "minus"),
    ("op_Multiply", "times"),
    ("op_Division", "div"),
    ("op_Modulus", "rem"),
    ("op_UnaryPlus", "unaryPlus"),
    ("op_UnaryNegation", "unaryMinus"),
    ("op_Increment", "inc"),
    ("op_Decrement", "dec"),
    ("op_LogicalNot", "not"),
    ("op_OnesComplement", "inv"),
    ("op_BitwiseAnd", "and"),
    ("op_BitwiseOr", "or"),
    ("op_ExclusiveOr", "xor"),
    ("op_LeftShift", "shl"),
    ("op_RightShift", "shr"),
    ("op_UnsignedRightShift", "ushr"),
    ("op_LessThan", "lessThan"),
    ("op_LessThanOrEqual", "lessThanOrEqual"),
    ("op_GreaterThan", "greaterThan"),
    ("op_GreaterThanOrEqual", "greaterThanOrEqual"),
];

const OBJECT_METHODS: &str = "clone() equals(Ljava/lang/Object;) finalize() getClass() hashCode() notify() notifyAll() \
    toString() wait() wait(J) wait(JI)";
const THROWABLE_METHODS: &str = "fillInStackTrace() getCause() getLocalizedMessage() getMessage() getStackTrace() \
    getSuppressed() printStackTrace()";

/// `ParseAll` is `parseAll`, and `IOError` is `ioError`.
pub(super) fn camel_case(name: &str) -> String {
    let capitals = name.chars().take_while(|it| it.is_uppercase()).count();
    let starts_word = capitals > 1 && name.chars().nth(capitals).is_some_and(char::is_lowercase);
    let (head, tail) = (name.chars().take(capitals - usize::from(starts_word)), name.chars());
    let lowered = head.flat_map(char::to_lowercase).chain(tail.skip(capitals - usize::from(starts_word)));
    source_identifier(&lowered.collect::<String>())
}

pub(super) fn prefixed(prefix: &str, name: &str) -> String {
    let mut letters = name.chars();
    let first: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    source_identifier(&format!("{prefix}{first}{}", letters.as_str()))
}

pub(super) fn getter(name: &str, is_boolean: bool) -> String {
    let is_question = |word| name.strip_prefix(word).is_some_and(|rest| rest.starts_with(char::is_uppercase));
    match is_boolean {
        true if ["Is", "Has", "Can"].into_iter().any(is_question) => camel_case(name),
        true => prefixed("is", name),
        false => prefixed("get", name),
    }
}

pub(super) fn setter(name: &str, is_boolean: bool) -> String {
    let stem = name.strip_prefix("Is").filter(|rest| is_boolean && rest.starts_with(char::is_uppercase));
    prefixed("set", stem.unwrap_or(name))
}

impl Program<'_> {
    /// `None` for an operator that Java does not see.
    pub(super) fn member_name(&self, method: Method) -> Option<String> {
        let (row, signature) = (self.method_row(method.definition), self.signature(method));
        let is_boolean = |ty: Option<Type>| ty == Some(self.primitive_type(Primitive::Bool));
        let is_indexer = |name: &str| {
            let owner = self.method_owner(method.definition);
            let default =
                self.attribute_text(owner.assembly, owner.token(), "System.Reflection", "DefaultMemberAttribute");
            name == default.as_deref().unwrap_or("Item")
        };
        Some(match row.name.split_once('_').filter(|_| row.flags & SPECIAL_NAME != 0) {
            Some(("get", name)) if !signature.parameters.is_empty() && is_indexer(name) => "get".into(),
            Some(("set", name)) if signature.parameters.len() > 1 && is_indexer(name) => "set".into(),
            Some(("get", name)) => getter(name, is_boolean(signature.result)),
            Some(("set", name)) => setter(name, is_boolean(signature.parameters.last().copied())),
            Some((verb @ ("add" | "remove"), name)) => prefixed(verb, name),
            Some(("op", "Implicit" | "Explicit")) => match signature.result? {
                result if result == self.owner(method) => "from".into(),
                result => prefixed("to", &self.type_word(result)),
            },
            Some(("op", _)) => OPERATORS.iter().find(|(operator, _)| *operator == row.name)?.1.into(),
            _ => camel_case(row.name),
        })
    }

    fn type_word(&self, ty: Type) -> String {
        let parts: String = self.parts(ty).iter().map(|&part| self.type_word(part)).collect();
        match *self.kind(ty) {
            Kind::Named(definition, _) => {
                identifier(self.info(definition).name.split('`').next().unwrap_or_default()) + &parts
            }
            Kind::Vector(_) => parts + "Array",
            Kind::Array(_, rank) => format!("{parts}Array{rank}"),
            Kind::ByRef(_) => parts + "Ref",
            _ => "T".into(),
        }
    }

    /// What is added to the name of a member that loses it to another of its type.
    pub(super) fn overload_suffix(&self, member: &Member) -> String {
        match (member.action, member.method().map(|method| &self.signature(method).parameters)) {
            (Action::Read(_) | Action::Write(_), _) => "_field".into(),
            (_, Some(types)) if !types.is_empty() => {
                types.iter().map(|&ty| format!("_{}", self.type_word(ty))).collect()
            }
            _ => "_".into(),
        }
    }

    /// What is added to the name of a member that hides an inherited one.
    pub(super) fn hiding_suffix(&self, owner: TypeDef) -> String {
        format!("_{}", self.type_word(self.simple(owner)))
    }

    /// Whether every class like the owner has a method with the member's signature from the JDK.
    pub(super) fn is_reserved(&self, owner: TypeDef, member: &Member) -> bool {
        let has_name = |methods: &str| methods.contains(member.name.as_str());
        if !has_name(OBJECT_METHODS) && !has_name(THROWABLE_METHODS) {
            return false;
        }
        let parameters: String = member.erased.descriptor(self).parameters.iter().map(JType::descriptor).collect();
        let signature = format!("{}({parameters})", member.name);
        let has = |methods: &str| methods.split(' ').any(|method| method == signature);
        has(OBJECT_METHODS)
            || has(THROWABLE_METHODS) && self.ancestors(self.formal(owner)).any(|it| it == self.core().exception)
    }
}
