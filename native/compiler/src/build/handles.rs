//! Handles of members, and the calls that .NET answers by looking at their caller.

use cil2jvm_ir::{Terminator, Value};
use cil2jvm_types::{Field, Kind, Method, MethodDef, Type, TypeDef};
use smallvec::smallvec;

use super::{Builder, Context, Operand};
use crate::model::reflected::Reflected;
use crate::model::runtime::{Helper, Known};
use crate::model::symbols::{Body, Callable};
use crate::problem::Outcome;

impl Builder<'_, '_> {
    /// `ldtoken`.
    pub fn method_handle(&mut self, method: Method) -> Outcome<Operand> {
        let program = self.program;
        let context = match program.generics(method).method {
            [] => self.null(),
            _ => self.type_handle(program.intern(Kind::MethodContext(method.definition, method.arguments)))?,
        };
        self.handle_in(program.owner(method), method.definition, context)
    }

    pub fn open_method_handle(&mut self, owner: Type, method: MethodDef) -> Outcome<Operand> {
        let context = self.null();
        self.handle_in(owner, method, context)
    }

    fn handle_in(&mut self, owner: Type, method: MethodDef, context: Value) -> Outcome<Operand> {
        let [owner, row, invoker] = self.locate(owner, Reflected::Method(method))?;
        let found = self.helper(Helper::MethodOf, &[owner, row, invoker, context]);
        Ok(Operand::Leaves(self.program.known_type(Known::RuntimeMethodHandle), smallvec![found]))
    }

    pub fn field_handle(&mut self, field: Field) -> Outcome<Operand> {
        let arguments = self.locate(field.owner, Reflected::Field(field.definition))?;
        let found = self.helper(Helper::FieldOf, &arguments);
        Ok(Operand::Leaves(self.program.known_type(Known::RuntimeFieldHandle), smallvec![found]))
    }

    /// A member that code names can always be invoked, so its handle brings the invoker.
    fn locate(&mut self, owner: Type, member: Reflected) -> Outcome<[Value; 3]> {
        let invoker = match self.program.has_invoker(member) {
            true => self.call_symbol(Callable::Thunk(self.program.symbol(Body::Invoker(member))), &[]),
            false => self.int(-1),
        };
        Ok([self.type_handle(owner)?, self.int(member.token().row() as i32), invoker])
    }

    /// The result of `callee`, if it depends on which method calls it.
    pub fn call_from(&mut self, caller: Method, callee: Method, operands: &[Operand]) -> Outcome<Option<Operand>> {
        let program = self.program;
        if callee.definition.assembly != program.core_library || !program.is_static(callee.definition) {
            return Ok(None);
        }
        let module = self.program.simple(TypeDef { assembly: caller.definition.assembly, row: 1 });
        let owner = program.info(program.method_owner(callee.definition)).name;
        let is_flag = |&ty: &Type| program.primitive(ty).is_some();
        Ok(Some(Operand::Value(match (owner, program.method_row(callee.definition).name) {
            ("Assembly", "GetExecutingAssembly") if operands.is_empty() => {
                let handle = self.type_handle(module)?;
                self.helper(Helper::AssemblyOf, &[handle])
            }
            ("Type", "GetType") if program.signature(callee).parameters.iter().skip(1).all(is_flag) => {
                let (name, module) = (self.reference(operands[0].clone())?, self.type_handle(module)?);
                let mut flag = |index| match operands.get(index) {
                    Some(operand) => self.number(Operand::clone(operand)),
                    None => Ok(self.int(0)),
                };
                let arguments = [module, name, flag(1)?, flag(2)?];
                self.helper(Helper::FindType, &arguments)
            }
            ("MethodBase", "GetCurrentMethod") if operands.is_empty() => {
                let definition = program.method_owner(caller.definition);
                let is_generic = program.info(definition).is_generic();
                let owner =
                    if is_generic { program.intern(Kind::Definition(definition)) } else { program.owner(caller) };
                let [owner, row, invoker] = self.locate(owner, Reflected::Method(caller.definition))?;
                let context = self.null();
                self.helper(Helper::MethodOf, &[owner, row, invoker, context])
            }
            _ => return Ok(None),
        })))
    }

    /// Throws in place of a constructor, so that the class's methods are never reached.
    pub(super) fn refuse_dynamic_code(&mut self) -> Operand {
        let exception = self.helper(Helper::NoDynamicCode, &[]);
        self.terminate(Terminator::Throw(exception));
        self.block = self.new_block();
        Operand::Value(self.null())
    }

    /// A new instance of a generic class, over one or two `Type` objects that are known only at run time.
    pub fn construct_over(&mut self, definition: TypeDef, arguments: &[Operand]) -> Outcome<Option<Operand>> {
        let (program, ty) = (self.program, self.program.formal(definition));
        let Some(constructor) = program.default_constructor(ty) else { return Ok(None) };
        let mut values = vec![self.type_handle(program.intern(Kind::Definition(definition)))?];
        for argument in arguments {
            values.push(self.reference(argument.clone())?);
        }
        values.resize(3, self.null());
        let value = self.helper(Helper::Instantiate, &values);
        let outer = self.context.replace(Context { ty, value, is_instance: false });
        let created = self.construct(constructor, Vec::new());
        self.context = outer;
        created.map(Some)
    }
}
