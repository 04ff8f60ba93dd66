//! Builds small programs and runs them on the `java` of `JAVA_HOME` or `PATH`.

use cil2jvm_classfile::*;
use std::path::PathBuf;
use std::process::Command;

pub const OBJECT: &str = "java/lang/Object";
pub const STATIC: u16 = access::PUBLIC | access::STATIC;

pub fn descriptor(text: &str) -> Descriptor {
    Descriptor::parse(text).unwrap()
}

pub fn method(class: &str, name: &str, text: &str) -> MethodRef {
    MethodRef { class: class.into(), name: name.into(), descriptor: descriptor(text), interface: false }
}

pub fn labels<const COUNT: usize>(code: &mut Code) -> [Label; COUNT] {
    std::array::from_fn(|_| code.new_label())
}

pub fn static_method(name: &str, text: &str, build: impl FnOnce(&mut Code)) -> Method {
    let descriptor = descriptor(text);
    let mut code = Code::new(&descriptor.parameters);
    build(&mut code);
    Method::new(STATIC, name, descriptor, Some(code))
}

pub fn class(name: &str, methods: Vec<Method>) -> Class {
    Class { methods, ..Class::new(access::PUBLIC | access::SUPER, name, OBJECT) }
}

/// The class `Main`, with `methods` and a `main` whose statements `build` adds.
pub fn program(mut methods: Vec<Method>, build: impl FnOnce(&mut Code)) -> Class {
    methods.push(static_method("main", "([Ljava/lang/String;)V", |code| {
        build(code);
        code.ret(None);
    }));
    class("Main", methods)
}

/// Prints the top of the stack.
pub fn print(code: &mut Code, ty: &JType) {
    let ty = if ty.is_reference() { JType::object() } else { ty.clone() };
    let stream = JType::class("java/io/PrintStream");
    code.invoke(Invoke::Static, method("java/lang/String", "valueOf", &format!("({ty})Ljava/lang/String;")));
    code.get_static(FieldRef { class: "java/lang/System".into(), name: "out".into(), ty: stream });
    code.op(Op::Swap);
    code.invoke(Invoke::Virtual, method("java/io/PrintStream", "println", "(Ljava/lang/String;)V"));
}

/// The results of a method of type `(I)I` for each of `arguments`.
pub fn evaluate(build: impl FnOnce(&mut Code), arguments: &[i32]) -> Vec<i32> {
    let main = program(vec![static_method("test", "(I)I", build)], |code| {
        for &argument in arguments {
            code.int(argument);
            code.invoke(Invoke::Static, method("Main", "test", "(I)I"));
            print(code, &JType::Int);
        }
    });
    run(&[main]).iter().map(|line| line.parse().unwrap()).collect()
}

/// The lines that `Main` prints.
pub fn run(classes: &[Class]) -> Vec<String> {
    tool("java", &["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "Main"], classes)
}

/// The output of a tool of the JDK, with `classes` on its class path.
pub fn tool(name: &str, arguments: &[&str], classes: &[Class]) -> Vec<String> {
    let directory = tempfile::tempdir().unwrap();
    for class in classes {
        let bytes = class.write().unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(class.clone().write().unwrap(), bytes);
        std::fs::write(directory.path().join(format!("{}.class", class.name)), bytes).unwrap();
    }
    let path = std::env::var_os("JAVA_HOME").map_or(name.into(), |home| PathBuf::from(home).join("bin").join(name));
    let output = Command::new(&path).arg("-cp").arg(directory.path()).args(arguments).output();
    let output = output.unwrap_or_else(|error| panic!("cannot run {}: {error}", path.display()));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).lines().map(str::to_string).collect()
}
