//! The text form of a method.

use crate::body::Body;
use crate::encode::line_table;
use crate::instruction::{CallSite, Instruction, Switch, primitive_array};
use crate::types::Kind;
use crate::{BootstrapArgument, Code, Constant, Method, access};

const MODIFIERS: [(u16, &str); 11] = [
    (access::PUBLIC, "public"),
    (access::PRIVATE, "private"),
    (access::PROTECTED, "protected"),
    (access::ABSTRACT, "abstract"),
    (access::STATIC, "static"),
    (access::FINAL, "final"),
    (access::SYNCHRONIZED, "synchronized"),
    (access::NATIVE, "native"),
    (access::BRIDGE, "bridge"),
    (access::VARARGS, "varargs"),
    (access::SYNTHETIC, "synthetic"),
];

impl Method {
    /// The method in the manner of `javap`. Instructions are numbered, because offsets depend on the class's pool.
    ///
    /// A valid body is shown as it is written. An invalid one is shown as it was built, numbered as in its error.
    pub fn listing(&self) -> String {
        let modifiers = MODIFIERS.iter().filter(|(flag, _)| self.access & flag != 0);
        let mut text: String = modifiers.flat_map(|&(_, word)| [word, " "]).collect();
        text += &format!("{}{}\n", self.name, self.descriptor);
        if let Some(code) = &self.code {
            text += &code.listing();
        }
        text
    }
}

impl Code {
    /// The part of [`Method::listing`] after its first line.
    pub fn listing(&self) -> String {
        let (body, mut text) = match self.check().and_then(|_| Body::simplified(self)) {
            Ok(body) => (body, String::new()),
            Err(error) => (Body::verbatim(self), format!("  // error: {error}\n")),
        };
        let mut lines = line_table(&body).into_iter().peekable();
        for index in 0..body.instructions.len() {
            if let Some((_, line)) = lines.next_if(|&(start, _)| start == index) {
                text += &format!("  // line {line}\n");
            }
            text += &format!("{index:5}: {}\n", instruction(&body, index));
        }
        for catch in &body.catches {
            let class = catch.class.map_or("any", |class| class);
            text += &format!("  catch {class} in {:?} at {}\n", catch.range, catch.target);
        }
        text
    }
}

pub(crate) fn instruction(body: &Body, index: usize) -> String {
    let code = body.code;
    match body.instructions[index] {
        Instruction::Op(op) => op.mnemonic().to_string(),
        Instruction::Push(value @ -128..=127) => format!("bipush {value}"),
        Instruction::Push(value) => format!("sipush {value}"),
        Instruction::Constant(value) => format!("ldc {}", constant(&code.constants[value])),
        Instruction::Load(slot, kind) => format!("{}load {slot}", prefix(kind)),
        Instruction::StorePrimitive(slot, kind) => format!("{}store {slot}", prefix(kind)),
        Instruction::StoreReference(slot, class) => format!("astore {slot} as {}", code.names[class]),
        Instruction::Increment(slot, amount) => format!("iinc {slot}, {amount}"),
        Instruction::Goto(label) => format!("goto {}", body.target(label)),
        Instruction::Branch(condition, label) => format!("{} {}", condition.mnemonic(), body.target(label)),
        Instruction::Switch(cases) => switch(body, &code.switches[cases]),
        Instruction::Field(access, field) => format!("{} {}", access.mnemonic(), code.fields[field]),
        Instruction::Invoke(invoke, method) => format!("{} {}", invoke.mnemonic(), code.methods[method]),
        Instruction::InvokeDynamic(site) => call_site(&code.call_sites[site]),
        Instruction::New(class) => format!("new {}", code.names[class]),
        Instruction::NewPrimitiveArray(atype) => format!("newarray {}", &primitive_array(atype)[1..]),
        Instruction::NewReferenceArray { element, .. } => format!("anewarray {}", code.names[element]),
        Instruction::CheckCast(class) => format!("checkcast {}", code.names[class]),
        Instruction::InstanceOf(class) => format!("instanceof {}", code.names[class]),
    }
}

fn prefix(kind: Kind) -> char {
    ['i', 'l', 'f', 'd', 'a'][kind as usize]
}

fn constant(constant: &Constant) -> String {
    match constant {
        Constant::Null => "null".to_string(),
        Constant::Int(value) => value.to_string(),
        Constant::Long(value) => format!("{value}L"),
        Constant::Float(value) => format!("{value:?}f"),
        Constant::Double(value) => format!("{value:?}d"),
        Constant::Class(name) => format!("class {name}"),
        Constant::String(units) => {
            let characters = char::decode_utf16(units.iter().copied()).map(|character| match character {
                Ok(character) => character.escape_debug().to_string(),
                Err(error) => format!("\\u{{{:x}}}", error.unpaired_surrogate()),
            });
            format!("\"{}\"", characters.collect::<String>())
        }
    }
}

fn switch(body: &Body, switch: &Switch) -> String {
    let mnemonic = if switch.table_range().is_some() { "tableswitch" } else { "lookupswitch" };
    let cases: String = switch.cases.iter().map(|&(key, label)| format!("{key}: {}, ", body.target(label))).collect();
    format!("{mnemonic} {{ {cases}default: {} }}", body.target(switch.default))
}

fn call_site(site: &CallSite) -> String {
    let arguments = site.arguments.iter().map(|argument| match argument {
        BootstrapArgument::Constant(value) => constant(value),
        BootstrapArgument::MethodType(descriptor) => descriptor.to_string(),
        BootstrapArgument::MethodHandle(invoke, method) => format!("{} {method}", invoke.mnemonic()),
    });
    let (bootstrap, arguments) = (&site.bootstrap, arguments.collect::<Vec<_>>().join(", "));
    format!("invokedynamic {}:{} by {}.{} [{arguments}]", site.name, site.descriptor, bootstrap.class, bootstrap.name)
}
