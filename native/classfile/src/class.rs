//! Classes and their members (JVMS 4.1, 4.5, 4.6).

use crate::attribute::Attributes;
use crate::pool::{Bytes, Pool};
use crate::types::{CONSTRUCTOR, Kind, is_class_name, is_unqualified_name, parameter_slots};
use crate::{Code, Constant, Descriptor, Error, ErrorKind, JType, Name, TypeAnnotation, access, annotation, encode};
use rustc_hash::FxHashSet;

const MAGIC: [u8; 4] = [0xca, 0xfe, 0xba, 0xbe];
const JAVA_17: u16 = 61;
const DEPRECATED: &str = "java/lang/Deprecated";

#[derive(Clone, Debug)]
pub struct Class {
    pub access: u16,
    pub name: Name,
    pub super_class: Name,
    pub interfaces: Vec<Name>,
    pub fields: Vec<Field>,
    pub methods: Vec<Method>,
    /// The generic signature (JVMS 4.7.9.1).
    pub signature: Option<String>,
    pub source_file: Option<String>,
    pub inner_classes: Vec<InnerClass>,
    /// The internal names of annotations without elements, visible at run time.
    pub annotations: Vec<Name>,
    pub deprecated: bool,
}

/// Says that `inner` is a member of `outer`. Both classes need the entry.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub struct InnerClass {
    pub inner: Name,
    pub outer: Name,
    pub simple_name: Name,
    pub access: u16,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub access: u16,
    pub name: Name,
    pub ty: JType,
    pub constant: Option<Constant>,
    pub signature: Option<String>,
    pub type_annotations: Vec<TypeAnnotation>,
    pub deprecated: bool,
}

#[derive(Clone, Debug)]
pub struct Method {
    pub access: u16,
    pub name: Name,
    pub descriptor: Descriptor,
    /// Absent from abstract and native methods.
    pub code: Option<Code>,
    pub signature: Option<String>,
    /// Empty, or one for each parameter of the descriptor. An empty name leaves its parameter unnamed.
    pub parameter_names: Vec<Name>,
    pub type_annotations: Vec<TypeAnnotation>,
    pub deprecated: bool,
}

impl Class {
    pub fn new(access: u16, name: impl Into<Name>, super_class: impl Into<Name>) -> Self {
        Self {
            access,
            name: name.into(),
            super_class: super_class.into(),
            interfaces: Vec::new(),
            fields: Vec::new(),
            methods: Vec::new(),
            signature: None,
            source_file: None,
            inner_classes: Vec::new(),
            annotations: Vec::new(),
            deprecated: false,
        }
    }

    /// The class file. Equal classes give equal bytes.
    pub fn write(&self) -> Result<Vec<u8>, Error> {
        let mut pool = Pool::new();
        let mut out = Vec::with_capacity(1024);
        self.write_header(&mut out, &mut pool).map_err(|kind| Error::from(kind).within(&self.name))?;
        self.write_members(&mut out, &mut pool)?;
        self.write_attributes(&mut out, &mut pool).map_err(|error| error.within(&self.name))?;

        let (count, entries) = pool.contents();
        Ok([&MAGIC[..], &[0, 0], &JAVA_17.to_be_bytes(), &count.to_be_bytes(), entries, &out].concat())
    }

    fn write_header(&self, out: &mut Vec<u8>, pool: &mut Pool) -> Result<(), ErrorKind> {
        check_name(&self.name, is_class_name)?;
        out.u16(self.access);
        out.u16(pool.class(&self.name));
        out.u16(pool.class(&self.super_class));
        out.count(self.interfaces.len(), "interfaces")?;
        for (position, interface) in self.interfaces.iter().enumerate() {
            if self.interfaces[..position].contains(interface) {
                return Err(ErrorKind::invalid(format!("the interface {interface} is listed twice")));
            }
            out.u16(pool.class(interface));
        }
        pool.status()
    }

    fn write_members(&self, out: &mut Vec<u8>, pool: &mut Pool) -> Result<(), Error> {
        let in_class = |kind| Error::from(kind).within(&self.name);
        let mut members = Members::with_capacity_and_hasher(self.fields.len() + self.methods.len(), Default::default());
        out.count(self.fields.len(), "fields").map_err(in_class)?;
        for field in &self.fields {
            field
                .write(out, pool, &mut members)
                .map_err(|error| error.within(format_args!("{}.{}:{}", self.name, field.name, field.ty)))?;
        }
        out.count(self.methods.len(), "methods").map_err(in_class)?;
        for method in &self.methods {
            method
                .write(out, pool, &mut members, &self.name)
                .map_err(|error| error.within(format_args!("{}.{}{}", self.name, method.name, method.descriptor)))?;
        }
        Ok(())
    }

    fn write_attributes(&self, out: &mut Vec<u8>, pool: &mut Pool) -> Result<(), Error> {
        let mut attributes = Attributes::begin(out, pool);
        if let Some(source_file) = &self.source_file {
            attributes.add_index("SourceFile", |pool| pool.utf8(source_file))?;
        }
        attributes.add_table("InnerClasses", &self.inner_classes, |entry, pool| {
            [pool.class(&entry.inner), pool.class(&entry.outer), pool.utf8(&entry.simple_name), entry.access]
        })?;
        describe(&mut attributes, self.signature.as_deref(), &self.annotations, self.deprecated)?;
        if let Some(methods) = attributes.pool.bootstrap_methods() {
            attributes.add("BootstrapMethods", |out, _| {
                out.extend(methods);
                Ok(())
            })?;
        }
        Ok(pool.status()?)
    }
}

impl Field {
    pub fn new(access: u16, name: impl Into<Name>, ty: JType) -> Self {
        Self {
            access,
            name: name.into(),
            ty,
            constant: None,
            signature: None,
            type_annotations: Vec::new(),
            deprecated: false,
        }
    }

    fn write(&self, out: &mut Vec<u8>, pool: &mut Pool, members: &mut Members) -> Result<(), Error> {
        check_name(&self.name, is_unqualified_name)?;
        let identity = (pool.utf8(&self.name), pool.field_descriptor(&self.ty));
        declare(out, pool, members, self.access, identity)?;
        let mut attributes = Attributes::begin(out, pool);
        if let Some(constant) = &self.constant {
            let fits = match constant {
                Constant::String(_) => self.ty == JType::string(),
                _ => constant.kind() == self.ty.kind() && constant.kind() != Kind::Reference,
            };
            if !fits {
                return Err(ErrorKind::invalid(format!("the field cannot have the constant {constant:?}")).into());
            }
            attributes.add_index("ConstantValue", |pool| pool.constant(constant))?;
        }
        describe(&mut attributes, self.signature.as_deref(), &[], self.deprecated)?;
        annotation::add(&mut attributes, &self.type_annotations)?;
        Ok(pool.status()?)
    }
}

impl Method {
    pub fn new(access: u16, name: impl Into<Name>, descriptor: Descriptor, code: Option<Code>) -> Self {
        let name = name.into();
        Self {
            access,
            name,
            descriptor,
            code,
            signature: None,
            parameter_names: Vec::new(),
            type_annotations: Vec::new(),
            deprecated: false,
        }
    }

    pub(crate) fn has_receiver(&self) -> bool {
        self.access & access::STATIC == 0
    }

    pub(crate) fn is_constructor(&self) -> bool {
        &*self.name == CONSTRUCTOR
    }

    fn write(&self, out: &mut Vec<u8>, pool: &mut Pool, members: &mut Members, class: &str) -> Result<(), Error> {
        self.check_declaration()?;
        let identity = (pool.utf8(&self.name), pool.method_descriptor(&self.descriptor));
        declare(out, pool, members, self.access, identity)?;
        let mut attributes = Attributes::begin(out, pool);
        if let Some(code) = &self.code {
            attributes.add("Code", |out, pool| encode::write_code(out, pool, class, self, code))?;
        }
        if !self.parameter_names.is_empty() {
            attributes.add("MethodParameters", |out, pool| self.write_parameter_names(out, pool))?;
        }
        describe(&mut attributes, self.signature.as_deref(), &[], self.deprecated)?;
        annotation::add(&mut attributes, &self.type_annotations)?;
        Ok(pool.status()?)
    }

    fn check_declaration(&self) -> Result<(), ErrorKind> {
        check_name(&self.name, |name| {
            matches!(name, CONSTRUCTOR | "<clinit>") || (is_unqualified_name(name) && !name.contains(['<', '>']))
        })?;
        parameter_slots(&self.descriptor.parameters, self.has_receiver())?;
        if self.code.is_some() != (self.access & (access::ABSTRACT | access::NATIVE) == 0) {
            return Err(ErrorKind::invalid("a method has code exactly when it is neither abstract nor native"));
        }
        let Some(code) = &self.code else { return Ok(()) };
        if code.is_constructor != self.is_constructor() {
            return Err(ErrorKind::invalid("`Code::constructor` builds the body of <init>, and of nothing else"));
        }
        let receiver = self.has_receiver().then_some(Kind::Reference);
        let declared = receiver.into_iter().chain(self.descriptor.parameters.iter().map(JType::kind));
        if !declared.eq(code.parameters.iter().map(JType::kind)) {
            return Err(ErrorKind::invalid("the parameters of the code do not match the receiver and the descriptor"));
        }
        Ok(())
    }

    fn write_parameter_names(&self, out: &mut Vec<u8>, pool: &mut Pool) -> Result<(), Error> {
        if self.parameter_names.len() != self.descriptor.parameters.len() {
            return Err(ErrorKind::invalid("the parameter names do not match the descriptor").into());
        }
        out.push(self.parameter_names.len() as u8);
        for name in &self.parameter_names {
            check_name(name, |name| name.is_empty() || is_unqualified_name(name))?;
            out.u16(if name.is_empty() { 0 } else { pool.utf8(name) });
            out.u16(0);
        }
        Ok(())
    }
}

/// The pool indices of the name and descriptor of each member written so far.
type Members = FxHashSet<(u16, u16)>;

fn declare(
    out: &mut Vec<u8>,
    pool: &Pool,
    members: &mut Members,
    access: u16,
    (name, descriptor): (u16, u16),
) -> Result<(), ErrorKind> {
    pool.status()?;
    [access, name, descriptor].into_iter().for_each(|value| out.u16(value));
    if members.insert((name, descriptor)) { Ok(()) } else { Err(ErrorKind::DuplicateMember) }
}

fn check_name(name: &str, is_valid: impl Fn(&str) -> bool) -> Result<(), ErrorKind> {
    if is_valid(name) { Ok(()) } else { Err(ErrorKind::invalid(format!("{name:?} is not a valid name"))) }
}

/// Adds the attributes that classes, fields and methods have in common.
fn describe(
    attributes: &mut Attributes,
    signature: Option<&str>,
    annotations: &[Name],
    deprecated: bool,
) -> Result<(), Error> {
    if let Some(signature) = signature {
        attributes.add_index("Signature", |pool| pool.utf8(signature))?;
    }
    let mut types: Vec<JType> = annotations.iter().cloned().map(JType::Reference).collect();
    if deprecated {
        // Compilers read the attribute, and reflection reads the annotation.
        attributes.add("Deprecated", |_, _| Ok(()))?;
        if !annotations.iter().any(|name| &**name == DEPRECATED) {
            types.push(JType::class(DEPRECATED));
        }
    }
    attributes.add_table("RuntimeVisibleAnnotations", &types, |ty, pool| [pool.field_descriptor(ty), 0])
}
