//! The type system's answers about the real core library, from the SDK that `scripts/setup` installs.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use cil2jvm_types::{Category, Form, Kind, Method, Primitive, Source, Type, World};

static IMAGE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let runtimes =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../.tools/env/lib/dotnet/shared/Microsoft.NETCore.App");
    let newest = fs::read_dir(runtimes).expect("run scripts/setup").flatten().map(|entry| entry.path()).max().unwrap();
    fs::read(newest.join("System.Private.CoreLib.dll")).unwrap()
});

static WORLD: LazyLock<World<'static>> = LazyLock::new(|| {
    World::new(vec![Source { name: "System.Private.CoreLib", image: &IMAGE, is_overlay: false }]).unwrap()
});

/// `name` is without its leading `System.`.
fn generic(name: &str, arguments: &[Type]) -> Type {
    WORLD.named(WORLD.find_by_reflection_name(WORLD.core_library, &format!("System.{name}")).unwrap(), arguments)
}

fn named(name: &str) -> Type {
    generic(name, &[])
}

fn vector(element: &str) -> Type {
    WORLD.intern(Kind::Vector(named(element)))
}

fn sequence(element: Type) -> Type {
    generic("Collections.Generic.IEnumerable`1", &[element])
}

fn list(element: Type) -> Type {
    generic("Collections.Generic.List`1", &[element])
}

fn method(owner: Type, name: &str) -> Method {
    WORLD.member(owner, WORLD.methods_named(WORLD.definition(owner).unwrap(), name)[0], &[])
}

#[test]
fn categories() {
    let names = ["Enum", "DayOfWeek", "Char", "Guid", "Action", "IDisposable"];
    let (enumeration, primitive) = (Category::Enum(Primitive::I32), Category::Primitive(Primitive::Char));
    let expected = [Category::Class, enumeration, primitive, Category::Struct, Category::Delegate, Category::Interface];
    assert_eq!(names.map(|name| WORLD.category(named(name))), expected.map(Some));
}

#[test]
fn sizes_are_the_clrs() {
    let size = |ty| WORLD.layout(ty).size;
    assert_eq!(["Decimal", "Guid", "DateTimeOffset", "Half", "ValueTuple"].map(named).map(size), [16, 16, 16, 2, 1]);
    assert_eq!(size(generic("Nullable`1", &[named("Int64")])), 16);
    assert_eq!(size(generic("ValueTuple`3", &["Byte", "Int64", "Byte"].map(named))), 16);
    assert_eq!(size(generic("Span`1", &[named("Byte")])), 16);
}

#[test]
fn forms() {
    let pair = |second| generic("Collections.Generic.KeyValuePair`2", &[named("Int32"), second]);
    assert_eq!(WORLD.layout(pair(named("String"))).form, Form::Scalars);
    assert!(WORLD.layout(pair(named("String"))).storage.references);
    assert_eq!(WORLD.layout(pair(WORLD.formal_parameters(1)[0])).form, Form::Dynamic);
    assert_eq!(WORLD.layout(generic("Runtime.CompilerServices.InlineArray4`1", &[named("Int32")])).form, Form::Buffer);
}

#[test]
fn variance_applies_to_references_only() {
    let objects = sequence(named("Object"));
    assert_eq!(WORLD.is_assignable(list(named("String")), objects), Some(true));
    assert_eq!(WORLD.is_assignable(list(named("Int32")), objects), Some(false));
    assert_eq!(WORLD.is_assignable(list(named("String")), list(named("Object"))), Some(false));
    let action = |parameter| generic("Action`1", &[named(parameter)]);
    assert_eq!(WORLD.is_assignable(action("Object"), action("String")), Some(true));
    assert_eq!(WORLD.is_assignable(action("String"), action("Object")), Some(false));
}

#[test]
fn arrays_ignore_signedness_and_enums() {
    assert_eq!(WORLD.is_assignable(vector("UInt32"), vector("DayOfWeek")), Some(true));
    assert_eq!(WORLD.is_assignable(vector("UInt32"), sequence(named("Int32"))), Some(true));
    assert_eq!(WORLD.is_assignable(vector("Char"), vector("UInt16")), Some(false));
}

#[test]
fn what_depends_on_a_shared_argument_is_unknown() {
    assert_eq!(WORLD.is_assignable(WORLD.shape(list(named("String"))), sequence(named("String"))), None);
}

#[test]
fn shapes_share_references_and_end_deep_nesting() {
    assert_eq!(WORLD.shape(list(named("String"))), WORLD.shape(list(vector("Int32"))));
    assert_ne!(WORLD.shape(list(named("Int32"))), WORLD.shape(list(named("UInt32"))));
    let deep = (0..20).fold(named("Int32"), |inner, _| generic("ValueTuple`1", &[inner]));
    assert_eq!(WORLD.shape(deep), WORLD.formal(WORLD.definition(deep).unwrap()));
}

#[test]
fn dispatch() {
    let target = |ty, declared| WORLD.method_name(WORLD.resolve_virtual(ty, declared).unwrap().definition);
    assert_eq!(target(named("OverflowException"), method(named("Object"), "ToString")), "System.Exception.ToString");
    assert_eq!(target(named("IO.MemoryStream"), method(named("IDisposable"), "Dispose")), "System.IO.Stream.Dispose");
    let explicit = target(list(named("Int32")), method(sequence(named("Int32")), "GetEnumerator"));
    assert!(explicit.ends_with("IEnumerable<T>.GetEnumerator"), "{explicit}");
}
