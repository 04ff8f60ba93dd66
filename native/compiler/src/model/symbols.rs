//! What a call in the IR can name.

use cil2jvm_classfile::MethodRef;
use cil2jvm_ir::{Class, Member, Scalar, Symbol, Ty};
use cil2jvm_types::{FieldDef, Method, Type};

use super::classes::{Closure, Lifetime};
use super::debugging::Mark;
use super::derived::Derivation;
use super::reflected::Reflected;
use super::runtime::Known;
use super::values::Abi;
use crate::export::Export;
use crate::problem::Problem;
use crate::program::Program;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Callable {
    Body(Body),
    Slot(Slot),
    Java(Box<JavaMember>),
    /// The runtime type of a closed type.
    Type(Type),
    /// The runtime type of `ty`, from that of a `context` that has formal parameters.
    OpenType {
        context: Type,
        ty: Type,
    },
    /// The number under which the tables call a body.
    Thunk(Symbol),
    /// The initial data of a field, as an array of this element.
    Data(FieldDef, Scalar),
    /// The message of something that could not be converted.
    Problem(Box<Problem>),
    Mark(Box<Mark>),
}

/// A function that we generate. Types and methods in here are shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Body {
    Method(Method),
    /// A copy of a method for pointer arguments whose bases are known.
    Specialized(Method, BaseList),
    /// What a synchronized method runs while it holds its lock.
    Locked(Method),
    /// The filter of one of a method's clauses.
    Filter(Method, usize),
    /// Creates an instance of the class, with the cells that the shape needs.
    Allocate(Class, Type),
    /// Runs the default constructor on a new object or box.
    Construct(Type),
    /// Finds the holder of a type's static fields, after running its initialiser if asked to.
    Statics {
        owner: Type,
        lifetime: Lifetime,
        initialized: bool,
    },
    /// Copies a struct from one pointer to another.
    Copy(Type),
    SpecializedCopy(Type, BaseList),
    /// `castclass`, for a type that the JVM can test.
    Cast(Type),
    /// Calls an interface slot that `String` implements.
    Dispatch(Method),
    /// Reads or writes one leaf of a struct through a pointer.
    LoadLeaf(Member),
    StoreLeaf(Member),
    /// Fills a slot, as an instance method.
    Override(Slot, Implementation),
    Accessor(Class, Accessor),
    Table(Table),
    /// Calls a method or accesses a field for reflection.
    Invoker(Reflected),
    /// Calls a delegate's `Invoke`, or a static method, for native code.
    Callback(Method),
    /// The JVM's `main`, for the entry point.
    Main(Method),
    Export(Export),
    Derived(Symbol, Derivation),
}

/// An interned list of [`KnownBase`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BaseList(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct KnownBase {
    /// The offset is the next one.
    pub parameter: usize,
    pub class: Class,
    pub offset: Offset,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Offset {
    Exactly(i64),
    MultipleOf(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Slot {
    /// The shape of the method that introduced it.
    Method(Method),
    /// Calls through a function pointer with this erased signature.
    Pointer(Type),
}

/// What runs when a slot is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Implementation {
    /// Whatever the slot resolves to in this shape.
    Inherited(Type),
    Closure(Closure),
    /// A generic collection interface, on an array.
    Vector,
    /// Gives a clone of this shape its own cells.
    CopyCells(Type),
    /// A struct's default `Equals` or `GetHashCode`.
    Fields(Type),
    /// Calls a Java lambda, or a Java class's implementation of this interface.
    Java(Class),
}

/// The overlay's virtual methods through which a pointer reaches the fields of any object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Accessor {
    ReadWord,
    WriteWord,
    ReadReference,
    WriteReference,
    FieldName,
}

/// The two lookups of the tables: the top level, or one chunk of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Table {
    Record(Option<u32>),
    Invoke(Option<u32>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum JavaAccess {
    Static,
    Virtual,
    Special,
    New,
    StaticField,
    SetStaticField,
    Field,
    SetField,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct JavaMember {
    pub access: JavaAccess,
    pub reference: MethodRef,
    pub prototype: Prototype,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Prototype {
    pub parameters: Vec<Ty>,
    pub result: Option<Ty>,
}

impl From<Body> for Callable {
    fn from(body: Body) -> Callable {
        Callable::Body(body)
    }
}

impl From<Slot> for Callable {
    fn from(slot: Slot) -> Callable {
        Callable::Slot(slot)
    }
}

impl From<JavaMember> for Callable {
    fn from(member: JavaMember) -> Callable {
        Callable::Java(Box::new(member))
    }
}

impl Body {
    /// The copy for pointer arguments with these bases, if the function is of a kind that has copies.
    pub fn with_bases(self, bases: BaseList) -> Option<Body> {
        match self {
            Body::Method(method) => Some(Body::Specialized(method, bases)),
            Body::Copy(ty) => Some(Body::SpecializedCopy(ty, bases)),
            _ => None,
        }
    }

    pub fn without_bases(self) -> Option<(Body, BaseList)> {
        match self {
            Body::Specialized(method, bases) => Some((Body::Method(method), bases)),
            Body::SpecializedCopy(ty, bases) => Some((Body::Copy(ty), bases)),
            _ => None,
        }
    }

    pub fn is_static(self, program: &Program) -> bool {
        match self {
            Body::Override(..) | Body::Accessor(..) => false,
            Body::Export(export) => !export.has_receiver(program),
            Body::Derived(_, derivation) => derivation != Derivation::VirtualTailEntry,
            _ => true,
        }
    }
}

impl Accessor {
    pub const ALL: [Accessor; 5] =
        [Self::ReadWord, Self::WriteWord, Self::ReadReference, Self::WriteReference, Self::FieldName];
}

impl Program<'_> {
    pub fn body(&self, symbol: Symbol) -> Option<Body> {
        match self.callable(symbol) {
            Callable::Body(body) => Some(*body),
            _ => None,
        }
    }

    pub fn runtime_type(&self) -> Ty {
        Ty::Ref(self.known_class(Known::ClrType))
    }

    pub fn abi_of_slot(&self, slot: Slot) -> Abi {
        match slot {
            Slot::Method(method) => self.slot_abi(method),
            Slot::Pointer(signature) => self.pointer_abi(signature),
        }
    }

    pub fn accessor_slot(&self, class: Class, accessor: Accessor) -> Slot {
        let root = if self.is_subclass(class, Class::THROWABLE) { Known::ManagedThrowable } else { Known::Managed };
        Slot::Method(self.formal_method(self.required_method(self.known(root), &format!("{accessor:?}"))))
    }

    /// The class that declares the slot.
    pub fn slot_class(&self, slot: Slot) -> Class {
        match slot {
            Slot::Method(method)
                if self.owner(method) == self.core().object && self.java_name(method.definition).is_some() =>
            {
                Class::OBJECT
            }
            Slot::Method(method) => self.definition_class(self.method_owner(method.definition)),
            Slot::Pointer(_) => self.known_class(Known::FunctionPointer),
        }
    }

    pub fn abi_prototype(&self, abi: &Abi) -> Prototype {
        let parameters = abi.parameters.iter().flat_map(|&ty| self.value_types(ty));
        Prototype {
            parameters: parameters.chain(abi.context.map(|_| self.runtime_type())).collect(),
            result: abi.result.and_then(|ty| self.result_type(ty)),
        }
    }

    /// The slot's prototype, on a receiver of the given class.
    fn slot_prototype(&self, slot: Slot, receiver: Class) -> Prototype {
        let mut prototype = self.abi_prototype(&self.abi_of_slot(slot));
        prototype.parameters[0] = Ty::Ref(if self.is_interface_class(receiver) { Class::OBJECT } else { receiver });
        prototype
    }

    pub fn compute_prototype(&self, callable: &Callable) -> Prototype {
        let of = |parameters: &[Ty], result| Prototype { parameters: parameters.to_vec(), result };
        let (object, long, runtime_type) = (Ty::OBJECT, Ty::Long, self.runtime_type());
        match *callable {
            Callable::Slot(slot) => self.slot_prototype(slot, self.slot_class(slot)),
            Callable::Java(ref member) => member.prototype.clone(),
            Callable::Type(_) => of(&[], Some(runtime_type)),
            Callable::OpenType { .. } => of(&[runtime_type], Some(runtime_type)),
            Callable::Mark(ref mark) => match &**mark {
                Mark::Statement(_) => of(&[], None),
                Mark::Assignment(watched) => of(&[self.ir_type(&watched.ty)], None),
            },
            Callable::Thunk(_) => of(&[], Some(Ty::Int)),
            Callable::Data(_, element) => of(&[], Some(Ty::Ref(self.array_class(element)))),
            Callable::Problem(_) => of(&[], Some(Ty::Ref(Class::STRING))),
            Callable::Body(body) => match body {
                Body::Method(method) | Body::Locked(method) => self.abi_prototype(&self.abi(method)),
                Body::Specialized(..) | Body::SpecializedCopy(..) => {
                    let (original, bases) = body.without_bases().expect("it is a copy");
                    let mut prototype = self.prototype(self.symbol(original)).clone();
                    self.known_bases(bases)
                        .iter()
                        .for_each(|base| prototype.parameters[base.parameter] = Ty::Ref(base.class));
                    prototype
                }
                Body::Filter(..) => of(&[object, object], Some(object)),
                Body::Allocate(class, _) => of(&[runtime_type], Some(Ty::Ref(class))),
                Body::Construct(_) => of(&[object, runtime_type], None),
                Body::Statics { owner, lifetime, .. } => {
                    let is_generic = !self.parts(owner).is_empty();
                    of(&[runtime_type][..is_generic.into()], Some(Ty::Ref(self.holder_class(owner, lifetime))))
                }
                Body::Copy(_) => of(&[object, long, object, long], None),
                Body::Cast(ty) if self.is_value_type(ty) => of(&[object], Some(Ty::Ref(self.instance_class(ty)))),
                Body::Cast(ty) => of(&[object], Some(Ty::Ref(self.reference_class(ty)))),
                Body::Dispatch(method) => self.slot_prototype(Slot::Method(method), Class::OBJECT),
                Body::LoadLeaf(member) => of(&[object, long], Some(self.member_key(member).ty)),
                Body::StoreLeaf(member) => of(&[object, long, self.member_key(member).ty], None),
                Body::Override(slot, implementation) => self.slot_prototype(slot, self.receiver_class(implementation)),
                Body::Accessor(class, accessor) => self.slot_prototype(self.accessor_slot(class, accessor), class),
                Body::Table(Table::Record(_)) => of(&[Ty::Int], Some(Ty::Ref(Class::STRING))),
                Body::Table(Table::Invoke(_)) => of(&[Ty::Int, object, object], Some(object)),
                Body::Invoker(_) => of(&[Ty::Ref(self.array_class(Scalar::Reference)), runtime_type], Some(object)),
                Body::Callback(_) => of(&[object, object], None),
                Body::Main(_) => of(&[Ty::Ref(self.java_class("[Ljava/lang/String;"))], None),
                Body::Export(export) => export.prototype(self),
                Body::Derived(parent, derivation) => self.derived_prototype(parent, derivation),
            },
        }
    }

    /// What `this` is known to be wherever the implementation is placed.
    fn receiver_class(&self, implementation: Implementation) -> Class {
        match implementation {
            Implementation::Inherited(shape) if shape == self.core().object => Class::OBJECT,
            Implementation::Fields(shape) => self.instance_class(shape),
            Implementation::Inherited(shape) if self.is_value_type(shape) => self.instance_class(shape),
            Implementation::Inherited(shape) | Implementation::CopyCells(shape) => {
                self.definition(shape).map_or(Class::OBJECT, |definition| self.definition_class(definition))
            }
            Implementation::Closure(closure) => self.class(super::classes::ClassKey::Closure(closure)),
            Implementation::Vector => self.known_class(Known::JvmArray),
            Implementation::Java(class) => class,
        }
    }

    /// The one method that what fills a slot passes its calls to.
    pub fn forwarding_target(&self, slot: Slot, implementation: Implementation) -> Option<Method> {
        match (slot, implementation) {
            (_, Implementation::Closure(closure)) => Some(closure.target),
            (Slot::Method(slot), Implementation::Inherited(shape)) => {
                self.resolve_virtual(shape, *self.call_candidates(shape, slot).first()?)
            }
            _ => None,
        }
    }

    pub fn holder_class(&self, owner: Type, lifetime: Lifetime) -> Class {
        let definition = self.definition(owner).expect("only a named type has static fields");
        self.class(super::classes::ClassKey::Statics(definition, lifetime))
    }
}
