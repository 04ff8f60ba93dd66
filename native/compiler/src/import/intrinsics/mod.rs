//! The one table of methods that the compiler expands itself: those whose IL is only a placeholder for the CLR's
//! compiler, and those that must fold before reachability sees them.

mod comparers;
mod overlay;
mod pointers;
mod runtime;
mod types;

use cil2jvm_types::{Method, MethodDef, Type};

use crate::api::Role;
use crate::build::{Builder, Operand};
use crate::problem::{Outcome, invalid};
use crate::program::Program;

/// `None` leaves the call to the method's own body.
type Expansion = Outcome<Option<Operand>>;
pub(crate) type Intrinsic = fn(&mut Builder, &Call) -> Expansion;

pub(crate) struct Call<'c> {
    method: Method,
    name: &'c str,
    /// The generic arguments: the type's, then the method's.
    types: &'c [Type],
    operands: &'c [Operand],
}

impl Call<'_> {
    fn operand(&self, index: usize) -> Operand {
        self.operands[index].clone()
    }
}

fn constant(builder: &mut Builder, holds: bool) -> Operand {
    Operand::Value(builder.int(holds.into()))
}

impl Program<'_> {
    pub fn intrinsic(&self, method: MethodDef) -> Option<Intrinsic> {
        if self.is_kept_whole(method.assembly) {
            return None;
        }
        *self.caches.intrinsics.get(method, || self.find_intrinsic(method))
    }

    fn find_intrinsic(&self, method: MethodDef) -> Option<Intrinsic> {
        let owner = self.method_owner(method);
        let (type_name, name) = (self.definition_name(owner), self.method_row(method).name);
        let is_vector =
            ["System.Runtime.Intrinsics.", "System.Numerics.Vector"].iter().any(|it| type_name.starts_with(it));
        Some(match (type_name.as_str(), name) {
            (_, "get_IsSupported" | "get_IsHardwareAccelerated") if is_vector && !self.info(owner).is_generic() => {
                runtime::never
            }
            _ if type_name.starts_with("System.Runtime.Intrinsics.X86.") => runtime::no_hardware,
            ("System.SR", "GetResourceString") if self.role(method.assembly) == Role::Framework => {
                runtime::resource_string
            }
            ("System.SR", "UsingResourceKeys") => runtime::never,
            ("Cil2Jvm.Jvm", _) => overlay::jvm,
            ("Cil2Jvm.JavaArray`1", _) => overlay::java_array,
            ("Cil2Jvm.Runtime.Tables", _) => overlay::tables,
            _ if method.assembly != self.core_library => return None,
            ("System.Runtime.CompilerServices.Unsafe", _) => pointers::unsafe_operation,
            ("System.Threading.Volatile", "Read" | "Write") => pointers::volatile,
            ("System.Runtime.InteropServices.MemoryMarshal", "GetArrayDataReference") => pointers::array_data,
            ("System.String", "FastAllocateString" | "CopyStringContent" | "get_Length") => runtime::string,
            ("System.String", "GetPinnableReference" | "GetRawStringData" | "GetRawStringDataAsUInt8") => {
                pointers::string_data
            }
            ("System.String", "GetRawStringDataAsUInt16") => pointers::string_data,
            ("System.Runtime.CompilerServices.RuntimeHelpers", _) => runtime::runtime_helper,
            ("System.Diagnostics.Tracing.EventSource", "IsEnabled") => runtime::never,
            ("System.Collections.Generic.EqualityComparer`1" | "System.Collections.Generic.Comparer`1", _) => {
                comparers::expand
            }
            ("System.Enum", "HasFlag") => runtime::has_flag,
            ("System.Activator", "CreateInstance") => types::create_instance,
            ("System.RuntimeTypeHandle", "CreateInstanceForAnotherGenericParameter") => types::create_for_arguments,
            ("System.Object", "GetType") => types::get_type,
            ("System.Nullable", "GetUnderlyingType") | ("System.Type", _) => types::query,
            _ => return None,
        })
    }
}

impl Builder<'_, '_> {
    pub fn expand(&mut self, method: Method, operands: &[Operand]) -> Expansion {
        let program = self.program;
        let Some(intrinsic) = program.intrinsic(method.definition) else { return Ok(None) };
        if operands.len() < program.signature(method).parameters.len() {
            return invalid("a method is called with too few arguments");
        }
        let name = program.method_row(method.definition).name;
        intrinsic(self, &Call { method, name, types: program.items(method.arguments), operands })
    }
}
