//! What the driver hands to the compiler and gets back. Everything is bytes in memory: the compiler
//! does no I/O.

use std::collections::BTreeMap;
use std::time::Duration;

/// Why an assembly is part of a conversion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// Named by the user: kept whole, with a Java-facing API in its own namespaces.
    Named,
    /// Needed by a named assembly: kept whole, under the runtime package.
    Dependency,
    /// Translated resources. Its input is named `<culture>/<owner>.resources`, with the culture in lower case.
    Satellite,
    /// From the platform pack: trimmed, under the runtime package.
    Framework,
    /// The platform pack's replacements for the CLR's native half.
    Overlay,
}

/// One managed assembly.
#[derive(Clone, Copy, Hash)]
pub struct Input<'a> {
    /// The simple name, as in the assembly's manifest.
    pub name: &'a str,
    pub role: Role,
    pub image: &'a [u8],
    /// The portable PDB that lies beside the image.
    pub pdb: Option<&'a [u8]>,
}

impl<'a> Input<'a> {
    /// An image with nothing beside it.
    pub fn new(name: &'a str, role: Role, image: &'a [u8]) -> Self {
        Input { name, role, image, pdb: None }
    }
}

/// An XML documentation file.
#[derive(Clone, Copy)]
pub struct Documentation<'a> {
    /// The [`Input::name`] of the assembly that it describes.
    pub assembly: &'a str,
    /// What an [`Error::BadInput`] calls the file.
    pub name: &'a str,
    pub text: &'a str,
}

/// The settings that change the output.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Options {
    /// Where framework and dependency types go; by default `<first named assembly>.dotnet`.
    pub runtime_package: Option<String>,
    /// Goes before the packages of the named assemblies.
    pub package_prefix: Option<String>,
    /// The package of a namespace, in place of the prefix and its own name.
    pub packages: BTreeMap<String, String>,
    /// .NET's `System.Globalization.Invariant` switch.
    pub invariant_globalization: bool,
    /// Patterns for what reflection needs of the framework, and with `trim`, of the dependencies.
    pub keep: Vec<String>,
    /// Leaves out the code of dependencies that nothing leads to.
    pub trim: bool,
    /// Off only to test the optimiser against its absence.
    pub optimize: bool,
    /// Off only to test universal code: every generic method of the user's assemblies is compiled in that shape alone.
    pub specialize: bool,
    /// Runs the IR verifier between passes.
    pub verify: bool,
}

impl Default for Options {
    fn default() -> Self {
        Options {
            runtime_package: None,
            package_prefix: None,
            packages: BTreeMap::new(),
            invariant_globalization: false,
            keep: Vec::new(),
            trim: false,
            optimize: true,
            specialize: true,
            verify: false,
        }
    }
}

/// One conversion. Names are unique without regard to case, and named assemblies come first, in the
/// user's order. Framework images are opened only when something refers to them.
///
/// The cache key is the derived [`Hash`], so whatever is added to a request, an input or the options is in it.
#[derive(Hash)]
pub struct Request<'a> {
    pub inputs: Vec<Input<'a>>,
    pub options: Options,
}

/// Watches a conversion from any of its threads.
pub trait Observer: Sync {
    /// `total` may grow while a phase runs.
    fn progress(&self, _phase: &'static str, _done: usize, _total: usize) {}

    /// Polled often; once true, the conversion ends with [`Error::Cancelled`].
    fn cancelled(&self) -> bool {
        false
    }
}

/// Something that converts to code that throws if it is called.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Diagnostic {
    /// The kind, such as `unsupported-pinvoke`.
    pub code: String,
    pub message: String,
    /// The calls that lead to it, starting in a named assembly.
    pub chain: Vec<String>,
    pub help: Option<String>,
}

/// What `check` finds.
pub struct Survey {
    /// How many public methods there are, and how many of them lead to an obstacle.
    pub methods: usize,
    pub affected: usize,
    pub obstacles: Vec<Obstacle>,
    /// What is wrong with whole assemblies.
    pub notes: Vec<Diagnostic>,
}

pub struct Obstacle {
    pub diagnostic: Diagnostic,
    /// How many more problems of the same kind affect the same methods.
    pub similar: usize,
    /// The public methods that lead to it, and whether each always does.
    pub methods: Vec<(String, bool)>,
}

/// The contents of a class directory.
pub struct Output {
    /// Relative paths with `/` separators, sorted, and their contents.
    pub files: Vec<(String, Vec<u8>)>,
    /// The binary name of the class with `main`, if the first named assembly is a program.
    pub main_class: Option<String>,
    /// Whether the classes can use `java.lang.foreign`, which the JVM must be told to allow.
    pub calls_native_code: bool,
    /// Where the framework's types went, with `/` separators.
    pub runtime_package: String,
    pub diagnostics: Vec<Diagnostic>,
    /// How many method bodies were compiled.
    pub methods: usize,
    pub timings: Vec<(&'static str, Duration)>,
}

/// The forms in which `inspect` shows a method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listing {
    Cil,
    Ir,
    Jvm,
    /// The chain of uses that makes the method part of the output.
    Reasons,
}

/// Why a conversion gave no output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// `assembly` is an [`Input::name`].
    BadInput {
        assembly: String,
        cause: String,
    },
    /// The request cannot be met, for the stated reason.
    Failed(String),
    Cancelled,
}
