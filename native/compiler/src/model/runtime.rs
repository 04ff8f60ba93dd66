//! The one table of types and members, in the overlay and the core library, that generated code relies on.

use std::sync::OnceLock;

use cil2jvm_ir::{Class, Member, Scalar};
use cil2jvm_types::{AssemblyId, Method, MethodDef, Type, TypeDef, World};

use crate::program::Program;

const OVERLAY_NAMESPACE: &str = "Cil2Jvm.Runtime";

macro_rules! known_types {
    (overlay: $($overlay:ident),*; core: $($core:ident = $namespace:literal $name:literal),* $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Known { $($overlay,)* $($core,)* }

        fn find_types(world: &World, overlay: AssemblyId) -> Vec<TypeDef> {
            let own = |name| world.find_type(overlay, OVERLAY_NAMESPACE, name)
                .unwrap_or_else(|| world.damaged(overlay, format_args!("it lacks {name}")));
            vec![$(own(stringify!($overlay)),)* $(world.core_definition($namespace, $name),)*]
        }
    };
}

known_types! {
    overlay: Arithmetic, Arrays, Atomics, Bindings, Blob, Boxes, BufferBox, Callbacks, Casts, Cells, ClrType, Constants, DefaultComparers, Delegates, Exceptions,
        Filters, Finalizers, FunctionPointer, JvmArray, Locks, Managed, ManagedThrowable, Memory, Metadata,
        NativeCall, NativeText, NativeValues, PointerCell, Pointers, Programs, ReferenceCell,
        Statics, Strings, Tables, TailCalls, Types, Upcall, VectorMethods;
    core: ByReference = "System" "ByReference",
        Comparable = "System" "IComparable`1",
        Equatable = "System" "IEquatable`1",
        Decimal = "System" "Decimal",
        Delegate = "System" "Delegate",
        DynamicMethod = "System.Reflection.Emit" "DynamicMethod",
        HandleRef = "System.Runtime.InteropServices" "HandleRef",
        RuntimeFieldHandle = "System" "RuntimeFieldHandle",
        RuntimeMethodHandle = "System" "RuntimeMethodHandle",
        RuntimeType = "System" "RuntimeType",
        ReadOnlySpan = "System" "ReadOnlySpan`1",
        RuntimeTypeHandle = "System" "RuntimeTypeHandle",
        SafeHandle = "System.Runtime.InteropServices" "SafeHandle",
        StringBuilder = "System.Text" "StringBuilder",
        Span = "System" "Span`1",
        TypedReference = "System" "TypedReference",
}

macro_rules! known_members {
    ($(#[$doc:meta])* $table:ident: $($class:ident { $($variant:ident $(= $name:literal)?),* $(,)? })*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum $table { $($($variant,)*)* }

        impl $table {
            const ALL: &[(Known, &str)] = &[$($((Known::$class, [$($name,)? stringify!($variant)][0]),)*)*];
        }
    };
}

known_members! {
    /// Methods, each the only one of its name in its class.
    Helper:
    Arithmetic {
        AddInt32, AddUInt32, AddInt64, AddUInt64, SubtractInt32, SubtractUInt32, SubtractInt64, SubtractUInt64,
        MultiplyInt32, MultiplyUInt32, MultiplyInt64, MultiplyUInt64, DivideInt32, DivideInt64, DivideUInt64,
        RemainderInt32, RemainderInt64, RemainderUInt64, CheckRange,
        CheckReal, CheckFinite, DoubleToUInt32, DoubleToUInt64, UInt64ToDouble, UInt64ToSingle,
    }
    Arrays { NewVector, NewRectangular, NarrowIndex, NarrowLength, CheckIndex, Step, CheckStore, CheckExactElement }
    Bindings { FromJavaMember }
    Boxes { AreEqual, HashOf, Box, BoxAt, ContentsOf, CopyBack, Unbox, UnboxAny, NewBox }
    Callbacks { DelegateAddress, MethodAddress, NewFunction, FunctionAddress, CallNative }
    Casts { IsInstance, Cast, CastFailure, IsAssignable }
    Cells { NewCell, NewField, NewBlob, LoadValue, StoreValue, SizeOf, OffsetOf, IsReference, HasReferences }
    Constants { Data, Resources }
    Delegates { CheckTarget, InvocationCount, InvocationAt, NewMulticast }
    Exceptions { Catch, ToThrow, Rethrow, ToJava, Unsupported, Unimplemented, NoHardware }
    Filters { AreInUse, EnterCatch, EnterFilter, Leave, Search, Accepts }
    Finalizers { Register }
    FunctionPointer { Intern }
    Locks { Enter, Exit }
    Managed { CopyCells, FieldsEqual, FieldsHash }
    Memory {
        LoadInt8At, LoadCharAt, LoadInt32At, LoadInt64At, LoadSingleAt, LoadDoubleAt, LoadReferenceAt,
        StoreInt8At, StoreCharAt, StoreInt32At, StoreInt64At, StoreSingleAt, StoreDoubleAt, StoreReferenceAt,
        LoadInt8, LoadChar, LoadInt32, LoadInt64, LoadSingle, LoadDouble, LoadReference, StoreInt8, StoreChar,
        StoreInt32, StoreInt64, StoreSingle, StoreDouble, StoreReference, CharOf, Read, Write, LoadAnyReference, StoreAnyReference,
        Move, Mismatch, Fill, Clear, Acquire, Release,
    }
    Metadata {
        MembersOf, AttributesIn, ConstraintsOf, InterfaceMapOf, Catalog, TypeNamesOf, Closures, RequireMethod, RequireField,
        MakeType, MakeMethod, NewLateDelegate, NewUninitialized, CallLate, MethodOf, FieldOf, AssemblyOf, FindType,
        Instantiate, NoDynamicCode,
    }
    NativeCall {
        BeginImport, BeginIndirect, Push, Temporary, PassText, PassTexts, PassBuilder, PassHandle, Keep, InvokeNative,
        EndCall,
    }
    NativeText { GiveText, ReadText, TakeText, ReadBuilder, NarrowCharacter, WidenCharacter }
    NativeValues { PointerToNative, WordToNative, WordFromNative, AdoptHandle, IsOtherHandle }
    Pointers { Address, FromAddress, Difference, LoadPointer, StorePointer }
    Programs { ProbeStack, Start, Arguments, Finish, Crash }
    Statics { Initialize, Publish, OfThread, PublishToThread }
    Strings { Freeze, CopyInto, LengthOf }
    TypedReference { MakeTypedReference = "Make", AddressIn, TargetTypeToken }
    Upcall { Argument, AddressArgument, ResultRoom, SetResult }
    Types { Closed, Open, Of, Reflect, Combine, Allocate, Prototype, Construct }
}

known_members! {
    /// Fields that have one leaf.
    KnownField:
    Blob { Bits, References }
    BufferBox { Contents }
    ClrType { Holder }
    Delegate { Target = "_target", Context = "_methodBase" }
    FunctionPointer { PointerContext = "Context", Receiver }
    JvmArray { Data, Length }
    Managed { Type }
    ManagedThrowable { ThrowableType = "Type" }
    PointerCell { Base, Offset }
    Statics { Ready }
    TailCalls { ChainDepth, PendingCall, PendingNumbers, PendingReferences }
}

impl Helper {
    /// The loads and stores of a scalar through a general pointer: plain, and with an index.
    pub fn accesses(scalar: Scalar) -> [(Helper, Helper); 2] {
        use Helper::*;
        match scalar {
            Scalar::I8 | Scalar::U8 => [(LoadInt8, StoreInt8), (LoadInt8At, StoreInt8At)],
            Scalar::I16 | Scalar::U16 => [(LoadChar, StoreChar), (LoadCharAt, StoreCharAt)],
            Scalar::I32 => [(LoadInt32, StoreInt32), (LoadInt32At, StoreInt32At)],
            Scalar::I64 => [(LoadInt64, StoreInt64), (LoadInt64At, StoreInt64At)],
            Scalar::F32 => [(LoadSingle, StoreSingle), (LoadSingleAt, StoreSingleAt)],
            Scalar::F64 => [(LoadDouble, StoreDouble), (LoadDoubleAt, StoreDoubleAt)],
            Scalar::Reference => [(LoadReference, StoreReference), (LoadReferenceAt, StoreReferenceAt)],
        }
    }

    /// Calls to these are added after reachability is settled.
    pub fn used_by_lowering() -> impl Iterator<Item = Helper> {
        let scalars = [Scalar::I8, Scalar::U16, Scalar::I32, Scalar::I64, Scalar::F32, Scalar::F64, Scalar::Reference];
        let accesses = scalars.into_iter().flat_map(Helper::accesses).flat_map(<[Helper; 2]>::from);
        let general =
            [Helper::CharOf, Helper::Read, Helper::Write, Helper::LoadAnyReference, Helper::StoreAnyReference];
        accesses.chain(general).chain([Helper::Closed, Helper::Open, Helper::Data])
    }
}

pub(crate) struct Runtime {
    pub overlay: AssemblyId,
    types: Vec<TypeDef>,
    helpers: Vec<OnceLock<Method>>,
}

impl Runtime {
    pub fn find(world: &World) -> Result<Runtime, String> {
        let overlay =
            world.assembly_ids().find(|&id| world.is_overlay(id)).ok_or("the platform pack has no overlay")?;
        Ok(Runtime { overlay, types: find_types(world, overlay), helpers: vec![OnceLock::new(); Helper::ALL.len()] })
    }
}

impl Program<'_> {
    pub fn known(&self, known: Known) -> TypeDef {
        self.runtime.types[known as usize]
    }

    pub fn known_type(&self, known: Known) -> Type {
        self.simple(self.known(known))
    }

    pub fn known_class(&self, known: Known) -> Class {
        self.definition_class(self.known(known))
    }

    /// The first method of that name, which the platform pack is known to have.
    pub fn required_method(&self, owner: TypeDef, name: &str) -> MethodDef {
        match self.methods_named(owner, name) {
            [first, ..] => *first,
            [] => self.damaged(owner.assembly, format_args!("{} lacks {name}", self.definition_name(owner))),
        }
    }

    pub fn helper(&self, helper: Helper) -> Method {
        *self.runtime.helpers[helper as usize].get_or_init(|| {
            let (class, name) = Helper::ALL[helper as usize];
            self.formal_method(self.required_method(self.known(class), name))
        })
    }

    pub fn known_field(&self, field: KnownField) -> Member {
        let (class, name) = KnownField::ALL[field as usize];
        let found = self.field_named(self.known(class), name);
        let placed = found.and_then(|found| self.object_layout(self.known_class(class)).first_member(found));
        placed.unwrap_or_else(|| self.damaged(self.runtime.overlay, format_args!("{class:?} lacks {name}")))
    }
}
