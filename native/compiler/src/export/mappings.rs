//! The framework's types that Java sees as types of the JDK, and the overlay's code that converts them.

use cil2jvm_types::{Method, Type, TypeDef};

use crate::program::Program;

const NAMESPACE: &str = "Cil2Jvm.Exports";
const GENERIC: &str = "System.Collections.Generic";
const TASKS: &str = "System.Threading.Tasks";
const MODEL: &str = "System.Collections.ObjectModel";
const IMMUTABLE: &str = "System.Collections.Immutable";
const FROZEN: &str = "System.Collections.Frozen";
const LIST: &str = "java/util/List";
const SET: &str = "java/util/Set";
pub(super) const MAP: &str = "java/util/Map";
pub(super) const FUTURE: &str = "java/util/concurrent/CompletableFuture";

/// The overlay's `Crossings` has `<view>ToJava` and `<stem>FromJava`, and `<view>WriteBack` if an argument is copied.
/// They are generic like the type, and take a `Conversion` for each argument.
pub(super) struct Mapping {
    namespace: &'static str,
    name: &'static str,
    pub java: &'static str,
    pub stem: &'static str,
    pub view: &'static str,
    /// Whether .NET code gets a copy of Java's collection, which it can change.
    pub is_copied: bool,
    /// Each of the Java class's type arguments, where the .NET type has none.
    pub argument: Option<&'static str>,
    /// Whether the overlay also converts it where it is an `object` or a generic parameter's value.
    pub is_dynamic: bool,
    /// If the Java type is an interface that exported types implement: the .NET method, and its name there.
    pub method: Option<(&'static str, &'static str)>,
}

const fn map(namespace: &'static str, name: &'static str, java: &'static str, stem: &'static str) -> Mapping {
    Mapping {
        namespace,
        name,
        java,
        stem,
        view: stem,
        is_copied: false,
        argument: None,
        is_dynamic: false,
        method: None,
    }
}

const fn value(name: &'static str, java: &'static str) -> Mapping {
    Mapping { is_dynamic: true, ..map("System", name, java, name) }
}

impl Mapping {
    const fn of(self, argument: &'static str) -> Mapping {
        Mapping { argument: Some(argument), ..self }
    }

    const fn seen_as(self, view: &'static str) -> Mapping {
        Mapping { view, ..self }
    }

    const fn copied_as(self, view: &'static str) -> Mapping {
        Mapping { view, is_copied: true, ..self }
    }

    const fn with(self, method: &'static str, java: &'static str) -> Mapping {
        Mapping { method: Some((method, java)), ..self }
    }
}

static MAPPINGS: &[Mapping] = &[
    value("Decimal", "java/math/BigDecimal"),
    value("Guid", "java/util/UUID"),
    value("TimeSpan", "java/time/Duration"),
    value("DateOnly", "java/time/LocalDate"),
    value("TimeOnly", "java/time/LocalTime"),
    value("DateTimeOffset", "java/time/OffsetDateTime"),
    map("System.Numerics", "BigInteger", "java/math/BigInteger", "BigInteger"),
    map("System", "IDisposable", "java/lang/AutoCloseable", "Disposable").with("Dispose", "close"),
    map("System", "IComparable`1", "java/lang/Comparable", "Comparable").with("CompareTo", "compareTo"),
    map(GENERIC, "IComparer`1", "java/util/Comparator", "Comparer").with("Compare", "compare"),
    map(GENERIC, "IEnumerable`1", "java/lang/Iterable", "Enumerable").with("GetEnumerator", "iterator"),
    map(GENERIC, "IEnumerator`1", "java/util/Iterator", "Enumerator"),
    map("System.Collections", "IEnumerable", "java/lang/Iterable", "PlainEnumerable")
        .of("java/lang/Object")
        .with("GetEnumerator", "iterator"),
    map("System.Collections", "IEnumerator", "java/util/Iterator", "PlainEnumerator").of("java/lang/Object"),
    map("System.Collections", "ICollection", "java/util/Collection", "PlainCollection").of("java/lang/Object"),
    map("System.Collections", "IList", LIST, "PlainList").of("java/lang/Object"),
    map("System.Collections", "IDictionary", MAP, "PlainDictionary").of("java/lang/Object"),
    map(GENERIC, "ICollection`1", "java/util/Collection", "Collection"),
    map(GENERIC, "IReadOnlyCollection`1", "java/util/Collection", "ReadOnlyCollection"),
    map(GENERIC, "IList`1", LIST, "List"),
    map(GENERIC, "IReadOnlyList`1", LIST, "ReadOnlyList"),
    map(GENERIC, "List`1", LIST, "ConcreteList").copied_as("List"),
    map(MODEL, "Collection`1", LIST, "ListWrapper").seen_as("List"),
    map(MODEL, "ReadOnlyCollection`1", LIST, "ReadOnlyListWrapper").seen_as("ReadOnlyList"),
    map(IMMUTABLE, "ImmutableArray`1", LIST, "ImmutableArray"),
    map(IMMUTABLE, "IImmutableList`1", LIST, "AnyImmutableList").seen_as("ReadOnlyList"),
    map(IMMUTABLE, "ImmutableList`1", LIST, "ImmutableList").seen_as("ReadOnlyList"),
    map(GENERIC, "ISet`1", SET, "Set"),
    map(GENERIC, "IReadOnlySet`1", SET, "ReadOnlySet"),
    map(GENERIC, "HashSet`1", SET, "ConcreteSet").copied_as("Set"),
    map(GENERIC, "SortedSet`1", SET, "SortedSet").copied_as("Set"),
    map(IMMUTABLE, "IImmutableSet`1", SET, "AnyImmutableSet"),
    map(IMMUTABLE, "ImmutableHashSet`1", SET, "ImmutableSet").seen_as("ReadOnlySet"),
    map(IMMUTABLE, "ImmutableSortedSet`1", SET, "ImmutableSortedSet").seen_as("ReadOnlySet"),
    map(FROZEN, "FrozenSet`1", SET, "FrozenSet").seen_as("ReadOnlySet"),
    map(GENERIC, "IDictionary`2", MAP, "Dictionary"),
    map(GENERIC, "IReadOnlyDictionary`2", MAP, "ReadOnlyDictionary"),
    map(GENERIC, "Dictionary`2", MAP, "ConcreteDictionary").copied_as("Dictionary"),
    map(GENERIC, "SortedDictionary`2", MAP, "SortedDictionary").copied_as("Dictionary"),
    map(GENERIC, "SortedList`2", MAP, "SortedList").copied_as("Dictionary"),
    map(GENERIC, "OrderedDictionary`2", MAP, "OrderedDictionary").copied_as("Dictionary"),
    map("System.Collections.Concurrent", "ConcurrentDictionary`2", MAP, "ConcurrentDictionary").copied_as("Dictionary"),
    map(MODEL, "ReadOnlyDictionary`2", MAP, "DictionaryWrapper").seen_as("ReadOnlyDictionary"),
    map(IMMUTABLE, "IImmutableDictionary`2", MAP, "AnyImmutableDictionary").seen_as("ReadOnlyDictionary"),
    map(IMMUTABLE, "ImmutableDictionary`2", MAP, "ImmutableDictionary").seen_as("ReadOnlyDictionary"),
    map(IMMUTABLE, "ImmutableSortedDictionary`2", MAP, "ImmutableSortedDictionary").seen_as("ReadOnlyDictionary"),
    map(FROZEN, "FrozenDictionary`2", MAP, "FrozenDictionary").seen_as("ReadOnlyDictionary"),
    map(GENERIC, "IAsyncEnumerable`1", "java/util/concurrent/Flow$Publisher", "AsyncEnumerable"),
    map(GENERIC, "KeyValuePair`2", "java/util/Map$Entry", "Pair"),
    map(TASKS, "Task`1", FUTURE, "Task"),
    map(TASKS, "Task", FUTURE, "PlainTask").of("java/lang/Void"),
    map(TASKS, "ValueTask`1", FUTURE, "ValueTask"),
    map(TASKS, "ValueTask", FUTURE, "PlainValueTask").of("java/lang/Void"),
];

impl Program<'_> {
    pub(super) fn mapping(&self, definition: TypeDef) -> Option<&'static Mapping> {
        let info = Some(self.info(definition)).filter(|_| !self.is_kept_whole(definition.assembly))?;
        MAPPINGS.iter().find(|mapping| mapping.name == info.name && mapping.namespace == info.namespace)
    }

    /// The overlay's class whose static methods Java sees as further members of a framework type.
    pub(super) fn additions(&self, definition: TypeDef) -> Option<TypeDef> {
        let info = Some(self.info(definition)).filter(|_| self.original(definition).assembly == self.core_library)?;
        self.find_type(self.runtime.overlay, NAMESPACE, &format!("{}Additions", info.name))
    }

    pub(super) fn interop_type(&self, name: &str) -> TypeDef {
        let overlay = self.runtime.overlay;
        self.find_type(overlay, NAMESPACE, name)
            .unwrap_or_else(|| self.damaged(overlay, format_args!("it lacks {name}")))
    }

    pub(super) fn interop_method(&self, class: &str, name: &str, arguments: &[Type]) -> Method {
        let owner = self.interop_type(class);
        self.member(self.simple(owner), self.required_method(owner, name), arguments)
    }
}
