//! Writes the class files.

mod handles;
mod instructions;
mod lower;
mod schedule;
mod slots;
mod variables;

use cil2jvm_classfile::{
    Class as ClassFile, Code, Descriptor, ErrorKind, Field, FieldRef, Invoke, JType, Jump, Method, MethodRef, Op,
    access,
};
use cil2jvm_ir::{Class, Function, Member, Scalar, Symbol, Ty};
use cil2jvm_metadata::flags::method_impl::{NO_INLINING, SYNCHRONIZED};
use rayon::prelude::*;

use crate::api::Diagnostic;
use crate::link::{Contents, Linked};
use crate::model::classes::{ClassKey, Lifetime, scalar_type};
use crate::model::runtime::{Helper, KnownField};
use crate::model::symbols::{Body, Callable};
use crate::problem::ProblemKind;
use crate::program::Program;

/// Hidden from `javac`, and reachable from every package of the output.
pub(crate) const INTERNAL: u16 = access::PUBLIC | access::SYNTHETIC;

pub(crate) struct Emitter<'e, 'a> {
    pub program: &'e Program<'a>,
    pub linked: &'e Linked,
}

type File = (String, Vec<u8>);
type Files = Vec<File>;

impl Emitter<'_, '_> {
    /// The class files by path, sorted, and a diagnostic for each method that the JVM cannot hold.
    pub fn emit(&self) -> Result<(Files, Vec<Diagnostic>), String> {
        let program = self.program;
        let is_ours =
            |class| !matches!(program.class_key(class), ClassKey::Java(_) | ClassKey::ArrayOf(_) | ClassKey::Blob(_));
        let classes: Vec<_> = self.linked.classes.iter().filter(|(class, _)| is_ours(**class)).collect();
        let done = std::sync::atomic::AtomicUsize::new(0);
        let write = |&(&class, contents): &(&Class, &Contents)| {
            program.check_cancelled();
            program.observer.progress(
                "writing",
                done.fetch_add(1, std::sync::atomic::Ordering::Relaxed),
                classes.len(),
            );
            self.write(class, contents)
        };
        let written: Vec<_> = classes.par_iter().map(write).collect();
        let (mut files, diagnostics): (Files, Vec<_>) =
            written.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().unzip();
        files.sort_by_cached_key(|(path, _)| path.to_lowercase());
        if let Some([(first, _), (second, _)]) =
            files.array_windows().find(|[a, b]| a.0.to_lowercase() == b.0.to_lowercase())
        {
            return Err(format!(
                "two public types would both be {first} ({second}); convert their assemblies separately"
            ));
        }
        files.sort_by(|left, right| left.0.cmp(&right.0));
        Ok((files, diagnostics.concat()))
    }

    fn write(&self, class: Class, contents: &Contents) -> Result<(File, Vec<Diagnostic>), String> {
        let mut file = self.assemble(class, contents);
        let mut diagnostics = Vec::new();
        let bytes = file.write().or_else(|_| {
            diagnostics.extend(file.methods.iter_mut().filter_map(|method| replace_oversized(&file.name, method)));
            file.write()
        });
        let bytes = bytes.map_err(|error| format!("the class {} cannot be written: {error}", file.name))?;
        Ok(((format!("{}.class", file.name), bytes), diagnostics))
    }

    fn assemble(&self, class: Class, contents: &Contents) -> ClassFile {
        let program = self.program;
        let parent = program.super_class(class).unwrap_or(Class::OBJECT);
        let flags = match program.class_key(class) {
            _ if program.is_interface_class(class) => access::PUBLIC | access::INTERFACE | access::ABSTRACT,
            ClassKey::Definition(_) | ClassKey::Facade(_) => access::PUBLIC | access::SUPER,
            _ => INTERNAL | access::SUPER | access::FINAL,
        };
        let mut file = ClassFile::new(flags, program.class_name(class).clone(), program.class_name(parent).clone());
        file.interfaces = self.interfaces(class, parent);
        let own_type = [KnownField::Type, KnownField::ThrowableType].map(|field| program.known_field(field));
        let own_type = own_type.into_iter().find(|&member| program.member_key(member).owner == class);
        let members = program.object_layout(class).members.iter().map(|placed| placed.member);
        for member in members.filter(|member| self.linked.members.contains(member) || Some(*member) == own_type) {
            let reference = self.field_reference(member);
            file.fields.push(Field::new(
                if Some(member) == own_type { INTERNAL | access::FINAL } else { INTERNAL },
                reference.name,
                reference.ty,
            ));
        }
        if contents.is_instantiated {
            file.methods.push(self.constructor(class, parent, own_type));
        }
        self.add_static_state(class, contents, &mut file);
        file.methods
            .extend(contents.statics.iter().chain(&contents.overrides).map(|&symbol| self.method(symbol, class)));
        for reference in contents.slots.iter().map(|slot| &self.linked.references[slot]) {
            if !contents.overrides.iter().any(|filled| self.linked.references[filled].name == reference.name) {
                file.methods.push(Method::new(
                    INTERNAL | access::ABSTRACT,
                    reference.name.clone(),
                    reference.descriptor.clone(),
                    None,
                ));
            }
        }
        file.source_file = contents.source_file.clone();
        crate::export::decorate(self, class, &mut file);
        file.methods.sort_by(|left, right| (&left.name, &left.descriptor).cmp(&(&right.name, &right.descriptor)));
        file
    }

    /// Only the interfaces that something calls or tests, and that the superclass lacks.
    fn interfaces(&self, class: Class, parent: Class) -> Vec<cil2jvm_classfile::Name> {
        let program = self.program;
        let of = |class| {
            program
                .class_type(class)
                .into_iter()
                .flat_map(|ty| program.jvm_interfaces(ty))
                .filter_map(|it| program.definition(it))
        };
        let inherited: Vec<_> = of(parent).collect();
        let own = of(class).filter(|interface| !inherited.contains(interface));
        let kept = own.filter(|&it| {
            program.info(it).java_name.is_some() || self.linked.classes.contains_key(&program.definition_class(it))
        });
        let mut names: Vec<_> =
            kept.map(|interface| program.class_name(program.definition_class(interface)).clone()).collect();
        names.sort();
        names.dedup();
        names
    }

    /// The only JVM constructor that converted code calls. The CLR's constructors are plain methods.
    pub fn constructor_reference(&self, class: Class) -> MethodRef {
        let program = self.program;
        let parameters = match program.class_key(class) {
            ClassKey::Java(_) => vec![],
            _ => vec![program.jvm_type(program.runtime_type())],
        };
        MethodRef {
            class: program.class_name(class).clone(),
            name: "<init>".into(),
            descriptor: Descriptor::new(parameters, None),
            interface: false,
        }
    }

    fn constructor(&self, class: Class, parent: Class, own_type: Option<Member>) -> Method {
        let (this, handle) =
            (self.program.jvm_type(Ty::Ref(class)), self.program.jvm_type(self.program.runtime_type()));
        let mut code = Code::constructor(&[this.clone(), handle.clone()]);
        let inherited = self.constructor_reference(parent);
        code.load(0, &this);
        inherited.descriptor.parameters.iter().for_each(|ty| code.load(1, ty));
        code.invoke(Invoke::Special, inherited);
        if let Some(member) = own_type {
            code.load(0, &this);
            code.load(1, &handle);
            code.put_field(self.field_reference(member));
        }
        code.ret(None);
        Method::new(INTERNAL, "<init>", self.constructor_reference(class).descriptor, Some(code))
    }

    /// The JVM's own class initialisers run none of the program's code, so they cannot fail or deadlock.
    fn add_static_state(&self, class: Class, contents: &Contents, file: &mut ClassFile) {
        let program = self.program;
        let members = match *program.class_key(class) {
            ClassKey::Statics(owner, Lifetime::Process)
                if contents.is_instantiated && !program.info(owner).is_generic() =>
            {
                vec![program.holder_instance(class)]
            }
            ClassKey::Constant(method) => vec![program.constant_field(program.formal_method(method))],
            ClassKey::Handle(field) => return self.add_field_handle(field, file),
            ClassKey::Tables(0) => vec![program.table_cache(true), program.table_cache(false)],
            _ => return,
        };
        let mut code = Code::new(&[]);
        for reference in members.into_iter().map(|member| self.field_reference(member)) {
            if let Some(element) = reference.ty.element() {
                code.int(self.linked.tables.record_count as i32);
                code.new_array(&element);
            } else if let Some(allocator) = program.holder_allocator(class) {
                program.prototype(allocator).parameters.iter().for_each(|_| code.op(Op::AconstNull));
                code.invoke(Invoke::Static, self.linked.references[&allocator].clone());
            } else {
                code.new_object(file.name.clone());
                [Op::Dup, Op::AconstNull].into_iter().for_each(|op| code.op(op));
                code.invoke(Invoke::Special, self.constructor_reference(class));
            }
            file.fields.push(Field::new(
                INTERNAL | access::STATIC | access::FINAL,
                reference.name.clone(),
                reference.ty.clone(),
            ));
            code.put_static(reference);
        }
        code.ret(None);
        file.methods.push(Method::new(access::STATIC, "<clinit>", Descriptor::new([], None), Some(code)));
    }

    pub fn method(&self, symbol: Symbol, class: Class) -> Method {
        let (program, reference) = (self.program, &self.linked.references[&symbol]);
        let body = program.body(symbol).expect("only a body has code");
        let receiver = (!body.is_static(program)).then(|| program.jvm_type(Ty::Ref(class)));
        let overlay_flags = match body {
            Body::Method(it) if program.is_overlay(it.definition.assembly) => {
                program.method_row(it.definition).impl_flags
            }
            _ => 0,
        };
        let flags = match *program.callable(symbol) {
            Callable::Body(Body::Main(_)) => access::PUBLIC,
            Callable::Body(Body::Override(..)) if !reference.name.contains('$') => access::PUBLIC,
            // In the overlay, this means the JVM's own monitor, which its lowest layers cannot do without.
            _ if overlay_flags & SYNCHRONIZED != 0 => INTERNAL | access::SYNCHRONIZED,
            _ => INTERNAL,
        };
        let flags = if receiver.is_none() { flags | access::STATIC } else { flags };
        let parameters: Vec<_> = receiver.iter().chain(&reference.descriptor.parameters).cloned().collect();
        let mut code = Code::new(&parameters);
        if overlay_flags & NO_INLINING != 0 {
            keep_out_of_line(&mut code, body == Body::Method(program.helper(Helper::ProbeStack)));
        }
        let code = lower::lower(self, &self.linked.functions[&symbol], code, receiver.is_some());
        let mut method = Method::new(flags, reference.name.clone(), reference.descriptor.clone(), Some(code));
        if let Body::Export(export) = body {
            export.describe(program, &mut method);
        }
        method
    }

    /// An upper bound on the function's bytes of code, unless the JVM cannot hold it at all.
    pub fn measure(&self, function: &Function) -> Option<usize> {
        let parameters: Vec<_> =
            function.parameters().iter().map(|&it| self.program.jvm_type(function.ty(it))).collect();
        lower::lower(self, function, Code::new(&parameters), function.has_receiver).check().ok()
    }

    pub fn field_reference(&self, member: Member) -> FieldRef {
        let key = self.program.member_key(member);
        let ty = if key.scalar == Scalar::Reference { self.program.jvm_type(key.ty) } else { scalar_type(key.scalar) };
        FieldRef { class: self.program.class_name(key.owner).clone(), name: key.name.clone(), ty }
    }
}

/// Only the JDK may forbid inlining, but HotSpot inlines no method of more bytes than its `FreqInlineSize`.
/// It also checks on entry that the stack has room for every local, used or not, which makes a large frame a probe.
fn keep_out_of_line(code: &mut Code, has_large_frame: bool) {
    const INLINED_BYTES: usize = 325;
    const SLOTS_IN_64_KB: u16 = 8192;
    let start = code.new_label();
    code.int(0);
    code.branch(Jump::Eq, start);
    (0..INLINED_BYTES).for_each(|_| code.op(Op::Nop));
    if has_large_frame {
        code.int(0);
        code.store(SLOTS_IN_64_KB, &JType::Int);
    }
    code.bind(start);
}

fn replace_oversized(class: &str, method: &mut Method) -> Option<Diagnostic> {
    let error =
        method.code.as_ref()?.check().err().filter(|error| matches!(error.kind, ErrorKind::CodeTooLarge { .. }))?;
    let message = format!("{}.{} does not fit in a JVM method: {error}", class.replace('/', "."), method.name);
    let receiver = (method.access & access::STATIC == 0).then(|| JType::class(class));
    let mut code =
        Code::new(&receiver.into_iter().chain(method.descriptor.parameters.iter().cloned()).collect::<Vec<_>>());
    let exception = "java/lang/UnsupportedOperationException";
    code.new_object(exception.into());
    code.op(Op::Dup);
    code.string(&message);
    let descriptor = Descriptor::new([JType::string()], None);
    code.invoke(
        Invoke::Special,
        MethodRef { class: exception.into(), name: "<init>".into(), descriptor, interface: false },
    );
    code.op(Op::Athrow);
    method.code = Some(code);
    let kind = ProblemKind::TooLarge;
    Some(Diagnostic { code: kind.code().into(), message, chain: Vec::new(), help: kind.help().map(Into::into) })
}
