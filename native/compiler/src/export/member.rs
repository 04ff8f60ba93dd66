//! One method or constructor that Java sees.

use cil2jvm_classfile::access::{ABSTRACT, STATIC, SYNTHETIC};
use cil2jvm_ir::Binary;
use cil2jvm_types::{Field, Method, Type};

use super::java_type::{Form, JavaType};
use crate::program::Program;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Call(Method),
    /// Calls a static method with `this` as its first argument.
    Extend(Method),
    /// A struct needs no constructor.
    Construct(Option<Method>),
    /// A static method in place of a constructor whose Java signature is taken.
    Create(Method),
    /// Gives `this` as the collection interface that it implements.
    View(Type),
    Read(Field),
    Write(Field),
    Enum(EnumAction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EnumAction {
    ValueOf,
    Named,
    Values,
    Value,
    Combine(Binary),
    HasFlag,
}

/// Its types are in terms of the generic parameters of the type whose surface it is in.
#[derive(Clone, Debug)]
pub(super) struct Member {
    pub name: String,
    /// The JVM's flags.
    pub access: u16,
    pub action: Action,
    pub form: Form,
    /// The descriptor, which stays the same in the types that inherit the member.
    pub erased: Form,
    pub parameter_names: Vec<String>,
    /// The parameters that .NET code only reads from, and which so take a collection of any subtype.
    pub widened: Vec<usize>,
    /// How many of the leading parameters are type tokens.
    pub tokens: usize,
    /// Whether it stands for a slot: a Java class may override it, and .NET code then calls that.
    pub is_virtual: bool,
    pub is_deprecated: bool,
}

impl Member {
    pub fn new(name: impl Into<String>, access: u16, action: Action, form: Form) -> Member {
        Member {
            name: name.into(),
            access,
            action,
            erased: form.map(JavaType::erased),
            form,
            parameter_names: Vec::new(),
            widened: Vec::new(),
            tokens: 0,
            is_virtual: false,
            is_deprecated: false,
        }
    }

    pub fn is_static(&self) -> bool {
        self.access & STATIC != 0
    }

    pub fn is_abstract(&self) -> bool {
        self.access & ABSTRACT != 0
    }

    pub fn is_hidden(&self) -> bool {
        self.access & SYNTHETIC != 0
    }

    pub fn is_constructor(&self) -> bool {
        matches!(self.action, Action::Construct(_))
    }

    pub fn method(&self) -> Option<Method> {
        match self.action {
            Action::Call(method) | Action::Extend(method) | Action::Create(method) => Some(method),
            Action::Construct(constructor) => constructor,
            _ => None,
        }
    }

    /// The form with its wildcards.
    pub fn shown_form(&self) -> Form {
        let mut form = self.form.clone();
        for &index in &self.widened {
            if let JavaType::Class(_, arguments) = &mut form.parameters[index] {
                *arguments = arguments.drain(..).map(|item| JavaType::Extends(Box::new(item))).collect();
            }
        }
        form
    }

    /// Those that the member declares, of its type's and its method's `variables`.
    pub fn own_variables<'v>(&self, variables: &'v [String]) -> &'v [String] {
        if self.is_constructor() { &[] } else { &variables[variables.len().saturating_sub(self.tokens)..] }
    }

    /// Whether the JVM takes the two for the same method.
    pub fn has_descriptor_of(&self, other: &Member) -> bool {
        self.name == other.name && self.erased == other.erased
    }

    /// Whether Java source takes the two for the same method.
    pub fn has_signature_of(&self, other: &Member) -> bool {
        let (own, others) = (self.form.parameters.iter(), other.form.parameters.iter());
        self.name == other.name && own.map(JavaType::erased).eq(others.map(JavaType::erased))
    }

    /// Whether the descriptor is the one that Java source would give it.
    pub fn is_natural(&self) -> bool {
        self.erased == self.form.map(JavaType::erased)
    }

    /// The member of `supertype`, as a subtype with `arity` generic parameters sees it. A method's own follow those.
    pub fn inherit(&self, program: &Program, supertype: Type, arguments: &[JavaType], arity: usize) -> Member {
        let mut member = self.clone();
        if !self.is_static() && (!arguments.is_empty() || self.tokens > 0) {
            let own = arity..arity + self.tokens;
            let arguments: Vec<_> = arguments.iter().cloned().chain(own.clone().map(JavaType::Variable)).collect();
            member.form = self.form.map(|ty| ty.substitute(&arguments));
            if let Action::Call(method) = &mut member.action {
                let types = [program.parts(supertype), &program.formal_parameters(own.end)[own]].concat();
                *method = program.substitute_method(*method, &types);
            }
        }
        member
    }
}
