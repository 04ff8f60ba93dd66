//! Spells a type's Java API as source. Names are qualified, so that no import can collide.

use cil2jvm_classfile::access::{ABSTRACT, FINAL, INTERFACE, PROTECTED, PUBLIC, STATIC, VARARGS};
use cil2jvm_classfile::{Constant, JType};
use cil2jvm_ir::Class;
use cil2jvm_metadata::Token;
use cil2jvm_types::{AssemblyId, TypeDef};
use rustc_hash::FxHashMap;

use super::javadoc::{Comment, Comments, escape};
use crate::export::classes::{literal, modifiers, visibility};
use crate::export::fields::{Exposure, PublicField};
use crate::export::java_type::JavaType;
use crate::export::member::{Action, Member};
use crate::model::names::source_identifier;
use crate::program::Program;

const MODIFIERS: [(u16, &str); 5] =
    [(PUBLIC, "public "), (PROTECTED, "protected "), (ABSTRACT, "abstract "), (STATIC, "static "), (FINAL, "final ")];

pub(super) struct Stub<'s, 'a> {
    program: &'s Program<'a>,
    comments: &'s FxHashMap<AssemblyId, Comments>,
    text: String,
    depth: usize,
}

fn keywords(access: u16) -> String {
    MODIFIERS.iter().filter(|(flag, _)| access & flag != 0).map(|(_, word)| *word).collect()
}

/// The items between `open` and `close`, or nothing if there are none.
fn enclose(open: &str, items: &[String], close: &str) -> String {
    if items.is_empty() { String::new() } else { format!("{open}{}{close}", items.join(", ")) }
}

impl<'s, 'a> Stub<'s, 'a> {
    pub fn of(program: &'s Program<'a>, comments: &'s FxHashMap<AssemblyId, Comments>, outermost: TypeDef) -> String {
        let mut stub = Stub { program, comments, text: String::new(), depth: 0 };
        stub.declare_type(outermost);
        stub.text
    }

    fn line(&mut self, line: &str) {
        self.text += format!("{}{line}", "  ".repeat(self.depth)).trim_end();
        self.text.push('\n');
    }

    fn declare_type(&mut self, owner: TypeDef) {
        let program = self.program;
        let (variables, is_exported) = (program.type_variables(owner, None), program.is_exported(owner));
        let comment = self.comment(owner.assembly, || program.type_id(owner));
        let mut lines = describe(comment);
        if is_exported && program.is_kept_whole(owner.assembly) {
            let items: Vec<_> = program.omissions(owner).iter().map(|it| format!("<li>{}", escape(it))).collect();
            if !items.is_empty() {
                lines.push(format!("<p>These .NET members are left out:\n<ul>\n{}\n</ul>", items.join("\n")));
            }
        }
        lines.extend(parameter_tags(comment, &variables, &[]));
        self.javadoc(lines, program.is_obsolete(owner.assembly, owner.token()), (owner.assembly, owner.token()));
        if is_exported && program.is_functional(owner) {
            self.line("@java.lang.FunctionalInterface");
        }
        self.line(&self.heading(owner, &variables));
        self.depth += 1;
        if is_exported {
            self.declare_members(owner, &variables);
        }
        for nested in program.member_types(owner) {
            self.line("");
            self.declare_type(nested);
        }
        self.depth -= 1;
        self.line("}");
    }

    fn heading(&self, owner: TypeDef, variables: &[String]) -> String {
        let (program, flags) = (self.program, modifiers(self.program, owner));
        let access = visibility(program, owner) | if program.info(owner).enclosing.is_some() { STATIC } else { 0 };
        let (kind, verb) = match flags & INTERFACE {
            0 => (keywords(access | flags) + "class", " implements "),
            _ => (keywords(access) + "interface", " extends "),
        };
        let mut heading = format!("{kind} {}{}", self.simple_name(owner), enclose("<", variables, ">"));
        if program.is_exported(owner) {
            let (supertypes, spell) = (program.supertypes(owner), |java| self.spell(java, variables));
            let root = (program.formal(owner) == program.core().exception)
                .then(|| JavaType::Class(program.java_class("java/lang/RuntimeException"), Vec::new()));
            heading += &enclose(" extends ", &Vec::from_iter(supertypes.base.iter().chain(&root).map(spell)), "");
            heading += &enclose(verb, &Vec::from_iter(supertypes.interfaces.iter().map(spell)), "");
        }
        heading + " {"
    }

    fn declare_members(&mut self, owner: TypeDef, variables: &[String]) {
        let (program, members) = (self.program, &self.program.surface(owner).own);
        program.public_fields(owner).iter().for_each(|field| self.declare_field(field, variables));
        let flags = modifiers(program, owner);
        if flags & INTERFACE == 0 && !members.iter().any(Member::is_constructor) {
            let (name, body) = (self.simple_name(owner), self.constructor_body(owner, variables));
            self.line("");
            self.line("/** Java cannot call this: the .NET type has no constructor for it. */");
            self.line(&format!("{} {name}() {body}", if flags & FINAL == 0 { "protected" } else { "private" }));
        }
        members.iter().filter(|member| !member.is_hidden()).for_each(|member| self.declare_method(owner, member));
    }

    fn declare_field(&mut self, field: &PublicField, variables: &[String]) {
        let (program, assembly, token) = (self.program, field.definition.assembly, field.definition.token());
        self.line("");
        let lines = describe(self.comment(assembly, || program.field_id(field.definition)));
        self.javadoc(lines, program.is_obsolete(assembly, token), (assembly, token));
        let declaration = format!("{} {}", self.spell(&field.ty, variables), field.name);
        let constant = (field.exposure == Exposure::Literal).then(|| literal(program, field, &field.ty.jvm(program)));
        let value = match constant.flatten() {
            _ if field.exposure == Exposure::Stored => {
                return self.line(&format!("{}{declaration};", keywords(field.access)));
            }
            Some(constant) => spell_constant(&constant, &field.ty),
            None => self.blank_value(&field.ty, variables),
        };
        self.line(&format!("{}{declaration} = {value};", keywords(field.access | STATIC | FINAL)));
    }

    fn declare_method(&mut self, owner: TypeDef, member: &Member) {
        let (program, variables) = (self.program, self.program.type_variables(owner, member.method()));
        let (own_variables, form) = (member.own_variables(&variables), member.shown_form());
        self.line("");
        self.document_method(member, own_variables);
        let spell = |(index, name): (usize, &String)| {
            let ty = self.spell(&form.parameters[index], &variables);
            let is_variadic = member.access & VARARGS != 0 && index + 1 == member.parameter_names.len();
            ty.strip_suffix("[]").filter(|_| is_variadic).map_or(format!("{ty} {name}"), |it| format!("{it}... {name}"))
        };
        let parameters = member.parameter_names.iter().enumerate().map(spell).collect::<Vec<_>>().join(", ");
        let (name, body) = match member.is_constructor() {
            true => (self.simple_name(owner), format!(" {}", self.constructor_body(owner, &variables))),
            false => {
                let result = member.form.result.as_ref().map_or("void".into(), |ty| self.spell(ty, &variables));
                (
                    format!("{result} {}", member.name),
                    if member.is_abstract() { ";" } else { " { throw null; }" }.into(),
                )
            }
        };
        let is_default = modifiers(program, owner) & INTERFACE != 0 && member.access & (ABSTRACT | STATIC) == 0;
        // The JVM lets a subclass hide a final method behind a narrower result, and Java source does not.
        let words = keywords(member.access & !FINAL) + if is_default { "default " } else { "" };
        self.line(&format!("{words}{}{name}({parameters}){body}", enclose("<", own_variables, "> ")));
    }

    fn document_method(&mut self, member: &Member, variables: &[String]) {
        let program = self.program;
        let (assembly, token, comment) = match (member.action, member.method()) {
            (Action::Read(field) | Action::Write(field), _) => {
                let field = field.definition;
                (field.assembly, field.token(), self.comment(field.assembly, || program.field_id(field)))
            }
            (_, Some(method)) => {
                let method = method.definition;
                (method.assembly, method.token(), self.comment(method.assembly, || program.method_id(method)))
            }
            (Action::View(_), _) => {
                return self.line("/** A live view, which .NET code gets as this object itself. */");
            }
            (_, None) => return,
        };
        let mut lines = describe(comment);
        let sections = |element| comment.into_iter().flat_map(move |comment| comment.sections(element));
        let thrown =
            sections("exception").map(|(name, html)| format!("<p>Throws <code>{}</code>: {html}", escape(name)));
        lines.extend(thrown.chain(parameter_tags(comment, variables, &member.parameter_names)));
        let result = sections("returns").chain(sections("value")).next().filter(|_| member.form.result.is_some());
        lines.extend(result.map(|(_, html)| format!("@return {html}")));
        self.javadoc(lines, member.is_deprecated, (assembly, token));
    }

    fn comment(&self, assembly: AssemblyId, id: impl FnOnce() -> String) -> Option<&'s Comment> {
        self.comments.get(&assembly)?.get(&id())
    }

    fn javadoc(&mut self, mut paragraphs: Vec<String>, is_deprecated: bool, (assembly, token): (AssemblyId, Token)) {
        if is_deprecated {
            let advice = self.program.obsolescence_message(assembly, token);
            paragraphs.push(format!("@deprecated {}", escape(advice.as_deref().unwrap_or("It is obsolete in .NET."))));
        }
        if !paragraphs.is_empty() {
            self.line("/**");
            paragraphs.iter().flat_map(|it| it.lines()).for_each(|line| self.line(&format!(" * {line}")));
            self.line(" */");
        }
        if is_deprecated {
            self.line("@java.lang.Deprecated");
        }
    }

    /// Calls whichever constructor the superclass's stub has first.
    fn constructor_body(&self, owner: TypeDef, variables: &[String]) -> String {
        let program = self.program;
        let Some(JavaType::Class(class, arguments)) = &program.supertypes(owner).base else { return "{}".into() };
        let inherited = program.definition_behind(*class).into_iter().flat_map(|base| &program.surface(base).own);
        let parameters = inherited.filter(|it| it.is_constructor()).take(1).flat_map(|it| &it.form.parameters);
        let values: Vec<_> = parameters.map(|ty| self.blank_value(&ty.substitute(arguments), variables)).collect();
        if values.is_empty() { "{}".into() } else { enclose("{ super(", &values, "); }") }
    }

    fn blank_value(&self, ty: &JavaType, variables: &[String]) -> String {
        match ty {
            JavaType::Primitive(JType::Boolean) => "false".into(),
            JavaType::Primitive(JType::Int) => "0".into(),
            JavaType::Primitive(_) => format!("({}) 0", self.spell(ty, variables)),
            _ => format!("({}) null", self.spell(ty, variables)),
        }
    }

    fn simple_name(&self, definition: TypeDef) -> String {
        let name_of = |definition| self.program.class_name(self.program.public_class(definition));
        let (name, outer) = (name_of(definition), self.program.info(definition).enclosing.map(name_of));
        let nested = outer.and_then(|outer| name.strip_prefix(&**outer)?.strip_prefix('$'));
        nested.or(name.rsplit('/').next()).unwrap_or_default().into()
    }

    fn qualified_name(&self, class: Class) -> String {
        let program = self.program;
        match program.definition_behind(class).map(|it| (it, program.info(it).enclosing)) {
            Some((nested, Some(outer))) => {
                format!("{}.{}", self.qualified_name(program.public_class(outer)), self.simple_name(nested))
            }
            Some(_) => program.class_name(class).replace('/', "."),
            None => program.class_name(class).replace(['/', '$'], "."),
        }
    }

    fn spell(&self, ty: &JavaType, variables: &[String]) -> String {
        match ty {
            JavaType::Primitive(primitive) => format!("{primitive:?}").to_lowercase(),
            JavaType::Class(class, arguments) => {
                let arguments: Vec<_> = arguments.iter().map(|it| self.spell(it, variables)).collect();
                self.qualified_name(*class) + &enclose("<", &arguments, ">")
            }
            JavaType::Extends(bound) => format!("? extends {}", self.spell(bound, variables)),
            JavaType::Array(element) => self.spell(element, variables) + "[]",
            JavaType::Variable(index) => {
                variables.get(*index).cloned().unwrap_or_else(|| self.spell(&JavaType::OBJECT, &[]))
            }
        }
    }
}

fn describe(comment: Option<&Comment>) -> Vec<String> {
    let sections = |element| comment.into_iter().flat_map(move |comment| comment.sections(element));
    let paragraphs = ["summary", "remarks", "example"].into_iter().flat_map(sections).enumerate();
    paragraphs.map(|(index, (_, html))| if index == 0 { html.into() } else { format!("<p>{html}") }).collect()
}

/// Only for what the Java declaration has.
fn parameter_tags(comment: Option<&Comment>, variables: &[String], parameters: &[String]) -> Vec<String> {
    let mut tags = Vec::new();
    for (element, names, [open, close]) in [("typeparam", variables, ["<", ">"]), ("param", parameters, ["", ""])] {
        for name in names {
            let mut sections = comment.into_iter().flat_map(|comment| comment.sections(element));
            let found = sections.find(|(subject, _)| source_identifier(subject) == *name);
            tags.extend(found.map(|(_, html)| format!("@param {open}{name}{close} {html}")));
        }
    }
    tags
}

fn spell_constant(constant: &Constant, ty: &JavaType) -> String {
    let real = |value: f64, digits: String, suffix| match value {
        _ if value.is_nan() => format!("0{suffix} / 0{suffix}"),
        _ if value.is_infinite() => format!("{}{suffix} / 0{suffix}", value.signum()),
        _ => format!("{digits}{suffix}"),
    };
    // A Unicode escape is read before the literal is, so it cannot stand for a line end or a quote (JLS 3.3).
    let unit = |&unit: &u16| match u8::try_from(unit) {
        Ok(byte @ (b'"' | b'\\')) => format!("\\{}", char::from(byte)),
        Ok(byte @ b' '..=b'~') => char::from(byte).into(),
        Ok(byte) => format!("\\{byte:03o}"),
        Err(_) => format!("\\u{unit:04x}"),
    };
    match *constant {
        Constant::Int(value) if *ty == JavaType::Primitive(JType::Boolean) => (value != 0).to_string(),
        Constant::Int(value) => value.to_string(),
        Constant::Long(value) => format!("{value}L"),
        Constant::Float(value) => real(value.into(), format!("{value:?}"), 'f'),
        Constant::Double(value) => real(value, format!("{value:?}"), 'd'),
        Constant::String(ref units) => format!("\"{}\"", units.iter().map(unit).collect::<String>()),
        _ => "null".into(),
    }
}
