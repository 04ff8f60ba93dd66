//! How each parameter of a native function is passed, by .NET's rules for Unix (II.15.5, II.23.4).

use cil2jvm_metadata::flags::param;
use cil2jvm_metadata::flags::type_def::{EXPLICIT_LAYOUT, LAYOUT_MASK, SEQUENTIAL_LAYOUT};
use cil2jvm_metadata::{Argument, ArgumentKind, AttributeArguments, Table, Token};
use cil2jvm_types::{AssemblyId, Category, Field, Form, Kind, Method, Primitive, Scalar, Signature, Type};

use crate::model::runtime::Known;
use crate::program::Program;

pub(super) const INTEROP: &str = "System.Runtime.InteropServices";
const UNICODE_CLASS: u32 = 0x10000;
const CHARSET_UNICODE: i64 = 3;

/// `UnmanagedType`.
mod native {
    pub const BOOL: u8 = 0x02;
    pub const I1: u8 = 0x03;
    pub const U1: u8 = 0x04;
    pub const I2: u8 = 0x05;
    pub const U2: u8 = 0x06;
    pub const R8: u8 = 0x0C;
    pub const LP_STR: u8 = 0x14;
    pub const LP_WSTR: u8 = 0x15;
    pub const LP_TSTR: u8 = 0x16;
    pub const STRUCT: u8 = 0x1B;
    pub const INT: u8 = 0x1F;
    pub const UINT: u8 = 0x20;
    pub const FUNCTION: u8 = 0x26;
    pub const LP_ARRAY: u8 = 0x2A;
    pub const ERROR: u8 = 0x2D;
    pub const LP_UTF8_STR: u8 = 0x30;
    pub const UNSPECIFIED: u8 = 0x50;
}

#[derive(Clone)]
pub(super) enum Passing {
    Number(Scalar),
    /// Zero or one, in an integer of this size.
    Boolean(Scalar),
    NarrowCharacter,
    /// `nint`, which may be an address.
    Word,
    /// A pointer, or a reference to a blittable value.
    Pointer,
    /// By value, with its spelling in a signature.
    Struct(String),
    Array,
    Text {
        is_wide: bool,
    },
    Texts {
        is_wide: bool,
    },
    Builder {
        is_wide: bool,
    },
    Handle,
    HandleRef,
    Delegate,
    /// A reference to a value that is converted into a temporary.
    Indirect(Box<Parameter>),
}

#[derive(Clone)]
pub(super) struct Parameter {
    pub ty: Type,
    pub passing: Passing,
    pub is_in: bool,
    pub is_out: bool,
}

pub(super) struct NativeSignature {
    pub parameters: Vec<Parameter>,
    pub result: Option<Parameter>,
    pub sets_last_error: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Conventions {
    pub is_wide: bool,
    pub sets_last_error: bool,
    /// `DisableRuntimeMarshalling`: `bool` and `char` are passed as they are.
    pub is_raw: bool,
}

impl NativeSignature {
    /// As the overlay's `NativeSignature` reads it.
    pub fn spelling(&self) -> String {
        fn spell(parameter: &Parameter) -> &str {
            match &parameter.passing {
                Passing::Number(Scalar::F32) => "F",
                Passing::Number(Scalar::F64) => "D",
                Passing::Number(scalar) if scalar.size() < 8 => "I",
                Passing::Boolean(_) | Passing::NarrowCharacter => "I",
                Passing::Struct(spelling) => spelling,
                _ => "J",
            }
        }
        [self.result.as_ref().map_or("V", spell)].into_iter().chain(self.parameters.iter().map(spell)).collect()
    }
}

impl Program<'_> {
    pub(super) fn conventions_of(&self, assembly: AssemblyId) -> Conventions {
        let (owner, namespace) = (Token::new(Table::Assembly, 1), "System.Runtime.CompilerServices");
        let is_raw = self.has_attribute(assembly, owner, namespace, "DisableRuntimeMarshallingAttribute");
        Conventions { is_raw, ..Conventions::default() }
    }

    /// The signature of a delegate's `Invoke`, or of an `UnmanagedCallersOnly` method.
    pub(super) fn pointer_target_signature(&self, method: Method) -> Result<NativeSignature, String> {
        let (owner, assembly) = (self.method_owner(method.definition), method.definition.assembly);
        let mut conventions = self.conventions_of(assembly);
        let found = self.module(assembly).find_attribute(owner.token(), INTEROP, "UnmanagedFunctionPointerAttribute");
        if let Some(attribute) = self.read(assembly, found) {
            let fixed = [ArgumentKind::Primitive(Primitive::I32)];
            let arguments = AttributeArguments::parse(attribute.blob, &fixed, |_| Some(Primitive::I32));
            let arguments = self.read(assembly, arguments);
            let number = |name| arguments.named(name).and_then(Argument::as_integer).unwrap_or(0);
            conventions.is_wide = number("CharSet") == CHARSET_UNICODE;
            conventions.sets_last_error = number("SetLastError") != 0;
        }
        self.declared_signature(method, conventions)
    }

    /// The error says what cannot be passed.
    pub(super) fn declared_signature(
        &self,
        method: Method,
        conventions: Conventions,
    ) -> Result<NativeSignature, String> {
        let (assembly, signature) = (method.definition.assembly, self.signature(method));
        let mut marks = vec![(0, &[][..]); signature.parameters.len() + 1];
        for row in self.method_row(method.definition).params {
            let (module, token) = (self.module(assembly), Token::new(Table::Param, row));
            let declared = self.read(assembly, module.param(row));
            if let Some(mark) = marks.get_mut(usize::from(declared.sequence)) {
                *mark = (declared.flags, self.read(assembly, module.marshalling(token)));
            }
        }
        self.native_signature(signature, &marks, conventions)
    }

    /// `marks` has the flags and the `MarshalAs` of the result and of each parameter, as far as they are known.
    pub(super) fn native_signature(
        &self,
        signature: &Signature,
        marks: &[(u16, &[u8])],
        conventions: Conventions,
    ) -> Result<NativeSignature, String> {
        let describe = |position: usize, ty: Type| {
            let (flags, marshal) = marks.get(position).copied().unwrap_or_default();
            let is_marked = if marshal.is_empty() { "" } else { " with that MarshalAs" };
            (self.parameter(ty, flags, marshal, conventions))
                .filter(|found| position > 0 || found.passing.can_be_returned())
                .ok_or_else(|| format!("{} cannot be marshalled{is_marked}", self.display(ty)))
        };
        if signature.is_variadic {
            return Err("a variable argument list cannot be marshalled".into());
        }
        Ok(NativeSignature {
            parameters: (1..).zip(&signature.parameters).map(|(at, &ty)| describe(at, ty)).collect::<Result<_, _>>()?,
            result: signature.result.map(|ty| describe(0, ty)).transpose()?,
            sets_last_error: conventions.sets_last_error,
        })
    }

    fn parameter(&self, ty: Type, flags: u16, marshal: &[u8], conventions: Conventions) -> Option<Parameter> {
        let (marked_in, marked_out) = (flags & param::IN != 0, flags & param::OUT != 0);
        let (is_in, is_out) = (marked_in || !marked_out, marked_out || !marked_in);
        let passing = match *self.kind(ty) {
            _ if self.is_open(ty) || self.missing_part(ty).is_some() => return None,
            Kind::ByRef(target) if self.is_passed_as_is(target, marshal, conventions) => Passing::Pointer,
            Kind::ByRef(target) => {
                let inner =
                    self.parameter(target, 0, marshal, conventions).filter(|it| it.passing.can_be_returned())?;
                Passing::Indirect(Box::new(inner))
            }
            Kind::Vector(element) => self.array_passing(element, marshal, conventions, marked_out)?,
            _ => self.value_passing(ty, marshal.first().copied(), conventions)?,
        };
        Some(Parameter { ty, passing, is_in, is_out })
    }

    fn is_passed_as_is(&self, ty: Type, marshal: &[u8], conventions: Conventions) -> bool {
        match self.category(ty) {
            Some(Category::Struct) => matches!(marshal, [] | [native::STRUCT]) && self.is_blittable(ty, conventions),
            _ => matches!(
                self.value_passing(ty, marshal.first().copied(), conventions),
                Some(Passing::Number(_) | Passing::Word | Passing::Pointer)
            ),
        }
    }

    fn array_passing(&self, element: Type, marshal: &[u8], conventions: Conventions, is_out: bool) -> Option<Passing> {
        let marshal = match marshal {
            [] | [native::LP_ARRAY] | [native::LP_ARRAY, native::UNSPECIFIED, ..] => &[],
            [native::LP_ARRAY, ..] => &marshal[1..2],
            _ => return None,
        };
        match self.value_passing(element, marshal.first().copied(), conventions) {
            _ if self.is_passed_as_is(element, marshal, conventions) => Some(Passing::Array),
            Some(Passing::Text { is_wide }) if !is_out => Some(Passing::Texts { is_wide }),
            _ => None,
        }
    }

    fn value_passing(&self, ty: Type, marshal: Option<u8>, conventions: Conventions) -> Option<Passing> {
        use native::*;
        let is_wide = match marshal {
            None => Some(conventions.is_wide),
            Some(LP_STR | LP_UTF8_STR) => Some(false),
            Some(LP_WSTR | LP_TSTR) => Some(true),
            Some(_) => None,
        };
        let is_handle = || self.ancestor(ty, self.known(Known::SafeHandle)).is_some();
        Some(match (self.primitive(ty), marshal) {
            (Some(Primitive::Bool), _) if conventions.is_raw => Passing::Number(Scalar::U8),
            (Some(Primitive::Bool), None | Some(BOOL)) => Passing::Boolean(Scalar::I32),
            (Some(Primitive::Bool), Some(I1 | U1)) => Passing::Boolean(Scalar::U8),
            (Some(Primitive::Bool), _) => return None,
            (Some(Primitive::Char), Some(I1 | U1)) => Passing::NarrowCharacter,
            (Some(Primitive::Char), None) if !conventions.is_wide && !conventions.is_raw => Passing::NarrowCharacter,
            (Some(Primitive::Char), None | Some(I2 | U2)) => Passing::Number(Scalar::U16),
            (Some(Primitive::ISize | Primitive::USize), None | Some(INT | UINT)) => Passing::Word,
            (Some(primitive), None | Some(I1..=R8 | ERROR)) => Passing::Number(Scalar::of(primitive)),
            (Some(_), _) => return None,
            _ if matches!(self.kind(ty), Kind::Pointer(_) | Kind::FunctionPointer(_)) => Passing::Pointer,
            _ if ty == self.core().string => Passing::Text { is_wide: is_wide? },
            _ if ty == self.known_type(Known::StringBuilder) => Passing::Builder { is_wide: is_wide? },
            (_, None) if ty == self.known_type(Known::HandleRef) => Passing::HandleRef,
            (_, None) if is_handle() => Passing::Handle,
            (_, None | Some(FUNCTION)) if self.is_plain_delegate(ty) => Passing::Delegate,
            (_, None | Some(STRUCT)) if self.is_blittable(ty, conventions) => Passing::Struct(self.spell_struct(ty)?),
            _ => return None,
        })
    }

    pub(super) fn is_plain_delegate(&self, ty: Type) -> bool {
        self.type_info(ty).is_some_and(|info| info.category == Category::Delegate && !info.is_generic())
    }

    /// Whether the type is a struct whose native layout is its own.
    fn is_blittable(&self, ty: Type, conventions: Conventions) -> bool {
        let Some(definition) = self.definition(ty).filter(|_| self.category(ty) == Some(Category::Struct)) else {
            return false;
        };
        let (flags, layout) = (self.info(definition).flags, self.layout(ty));
        let inner = Conventions { is_wide: flags & UNICODE_CLASS != 0, ..conventions };
        matches!(flags & LAYOUT_MASK, SEQUENTIAL_LAYOUT | EXPLICIT_LAYOUT)
            && layout.form != Form::Dynamic
            && !layout.storage.references
            && self.instance_fields(definition).all(|field| {
                let marshal = self.read(field.assembly, self.module(field.assembly).marshalling(field.token()));
                let held = self.field_type(Field { definition: field, owner: ty });
                let is_byte =
                    self.primitive(held) == Some(Primitive::Bool) && matches!(marshal, [native::I1 | native::U1]);
                is_byte || self.is_passed_as_is(held, marshal, inner)
            })
    }

    /// A row of numbers that every C calling convention passes as it does the struct: what decides is the size, the
    /// alignment, and which parts hold only real numbers. A struct with a misaligned field has no such row.
    fn spell_struct(&self, ty: Type) -> Option<String> {
        const LARGEST: u32 = 4096;
        let layout = Some(self.layout(ty)).filter(|it| it.size <= LARGEST && it.size.is_multiple_of(it.alignment))?;
        let mut scalars = Vec::new();
        self.collect_scalars(ty, 0, &mut scalars);
        let is_aligned = |&(offset, scalar): &(u32, Scalar)| offset.is_multiple_of(scalar.size());
        let unit = scalars.iter().map(|(_, scalar)| scalar.size()).max().unwrap_or(1);
        (scalars.iter().all(is_aligned) && layout.size.is_multiple_of(unit)).then_some(())?;
        let spell = |start: u32| {
            let held = scalars.iter().filter(|(offset, _)| (start..start + unit).contains(offset));
            let held: Vec<_> = held.map(|&(_, scalar)| scalar).collect();
            let is_real = !held.is_empty() && held.iter().all(|it| matches!(it, Scalar::F32 | Scalar::F64));
            match unit {
                8 if is_real && held.contains(&Scalar::F64) => "D",
                8 if is_real => "FF",
                4 if is_real => "F",
                _ => ["B", "S", "I", "J"][unit.ilog2() as usize],
            }
        };
        Some(format!("({})", (0..layout.size).step_by(unit as usize).map(spell).collect::<String>()))
    }

    fn collect_scalars(&self, ty: Type, start: u32, scalars: &mut Vec<(u32, Scalar)>) {
        let layout = self.layout(ty);
        if self.category(ty) != Some(Category::Struct) {
            return scalars.extend(layout.leaves.first().map(|leaf| (start, leaf.scalar)));
        }
        for &(definition, offset) in &layout.fields {
            let held = self.field_type(Field { definition, owner: ty });
            // A fixed buffer or an inline array declares only its first element.
            let (size, is_buffer) = (self.layout(held).size, layout.form == Form::Buffer && layout.fields.len() == 1);
            for index in 0..if is_buffer { (layout.size - offset) / size } else { 1 } {
                self.collect_scalars(held, start + offset + index * size, scalars);
            }
        }
    }
}

impl Passing {
    /// Whether native code can make such a value, with nothing more to go by.
    pub fn can_be_returned(&self) -> bool {
        !matches!(
            self,
            Passing::Array
                | Passing::Texts { .. }
                | Passing::Builder { .. }
                | Passing::HandleRef
                | Passing::Indirect(_)
        )
    }
}
