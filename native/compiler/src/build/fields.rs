//! Instance and static fields, and new objects.

use cil2jvm_ir::{Arguments, Class, Op, Scalar, Ty, Value};
use cil2jvm_metadata::flags::field::{HAS_RVA, LITERAL};

use cil2jvm_types::{ATTRIBUTE_NAMESPACE, Field, Kind, Type};
use smallvec::smallvec;

use super::{Builder, Operand, Piece, Pointer};
use crate::model::classes::Lifetime;
use crate::model::objects::Placement;
use crate::model::runtime::Helper;
use crate::model::symbols::{Body, Callable};
use crate::problem::{Outcome, ProblemKind, invalid, unsupported};

impl Builder<'_, '_> {
    /// The address of an instance field of an object, or of the struct that `owner` points to.
    pub fn field_address(&mut self, field: Field, owner: Operand) -> Outcome<Pointer> {
        let program = self.program;
        if field.owner == program.core().string {
            let (Operand::Unfrozen(text) | Operand::Value(text)) = owner else {
                return invalid("a string is expected");
            };
            return Ok(self.start_of(text));
        }
        if !program.is_value_type(field.owner) {
            let definition = program.field_owner(field.definition);

            let object = self.reference(owner)?;
            return self.placed_address(field, object, program.definition_class(definition));
        }
        let at = match owner {
            Operand::Cell(_, cell) => self.start_of(cell),
            Operand::Leaves(..) => self.spill(field.owner, owner)?,
            _ => self.pointer(owner)?,
        };
        if self.is_dynamic(field.owner) {
            let index =
                program.instance_fields(program.field_owner(field.definition)).position(|it| it == field.definition);
            let arguments = [self.type_handle(field.owner)?, self.int(index.unwrap_or(0) as i32)];
            let offset = self.helper(Helper::OffsetOf, &arguments);
            return Ok(self.advance(at, offset));
        }
        let at = self.expect(field.owner, at);
        Ok(self.advance_by(at, program.layout(field.owner).offset_of(field.definition)))
    }

    fn placed_address(&mut self, field: Field, object: Value, class: Class) -> Outcome<Pointer> {
        let program = self.program;
        let Some(placed) = program.object_layout(class).field(field.definition) else {
            return invalid(format!(
                "the field {} is used as the wrong kind",
                program.field_row(field.definition).name
            ));
        };
        if placed.placement == Placement::Overlapped {
            return unsupported(format!("a buffer overlaps another field of {}", program.display(field.owner)));
        }
        let Some(member) = placed.first else { return self.new_cell(program.field_type(field)) };
        let ty = program.field_type(field);
        let is_inline = match placed.placement {
            Placement::Either if program.is_universal_parameter(ty) => {
                let handle = self.type_handle(ty)?;
                self.helper(Helper::IsReference, &[handle])
            }
            placement => self.int((placement == Placement::Inline || program.is_reference(ty)).into()),
        };
        let parts = self.choose(is_inline, |this, is_inline| {
            Ok(if is_inline {
                smallvec![
                    this.emit(Op::Expose(member), &[object], Some(Ty::Ref(class))),
                    this.long(placed.offset.into())
                ]
            } else {
                let cell = this.get_field(object, member);
                smallvec![this.narrow(cell, this.cell_class(ty)), this.long(0)]
            })
        })?;
        Ok(Pointer { base: parts[0], offset: parts[1] })
    }

    pub fn load_field(&mut self, field: Field, owner: Operand) -> Outcome<Operand> {
        let program = self.program;
        let ty = program.field_type(field);
        let owner = match owner {
            Operand::TypeToken(_) => self.settle(owner)?,
            Operand::Unfrozen(text) | Operand::Value(text)
                if field.owner == program.core().string && program.layout(ty).size == 4 =>
            {
                return Ok(Operand::Value(self.string_length(text)));
            }
            Operand::Value(_) if program.primitive(field.owner).is_some() => return Ok(owner),
            other => other,
        };
        let Operand::Leaves(whole, values) = owner else {
            let at = self.field_address(field, owner)?;
            return self.load(ty, at);
        };
        let layout = program.layout(whole);
        let pieces: Vec<_> = (layout.leaves.iter().zip(values))
            .map(|(leaf, value)| Piece { offset: leaf.offset.into(), scalar: leaf.scalar, value })
            .collect();
        let start = layout.offset_of(field.definition);
        let leaves = program.layout(ty).leaves.iter();
        let values: Arguments =
            leaves.map(|leaf| self.gather(&pieces, (start + leaf.offset).into(), leaf.scalar)).collect();
        Ok(match *program.kind(ty) {
            Kind::Pointer(target) => Operand::Pointer(self.pointer(Operand::Value(values[0]))?, Some(target)),
            Kind::FunctionPointer(_) => Operand::Value(values[0]),
            _ => self.operand(ty, &values),
        })
    }

    pub fn string_length(&mut self, text: Value) -> Value {
        if self.class_of(text) != Class::STRING {
            return self.helper(Helper::LengthOf, &[text]);
        }
        if let Some(cil2jvm_ir::Const::Text(known)) = self.function.constant(text) {
            return self.int(self.program.units(known).len() as i32);
        }
        let length =
            self.program.jdk_member(crate::model::symbols::JavaAccess::Virtual, "java/lang/String", "length", "()I");
        self.call_symbol(length, &[text])
    }

    pub fn static_address(&mut self, field: Field) -> Outcome<Pointer> {
        let program = self.program;
        let flags = program.field_row(field.definition).flags;
        if flags & LITERAL != 0 {
            return invalid("a constant is used as a field");
        }
        if program.java_field(field.definition).is_some() {
            return unsupported("a Java field has no address");
        }
        if flags & HAS_RVA != 0 {
            let element = program.layout(program.field_type(field)).storage.bits.unwrap_or(Scalar::I8);
            let data = self.call_symbol(Callable::Data(field.definition, element), &[]);
            return Ok(self.start_of(data));
        }
        let lifetime = program.lifetime(field.definition);
        let holder = self.holder(field.owner, lifetime)?;
        self.placed_address(field, holder, program.holder_class(field.owner, lifetime))
    }

    /// The object that holds a type's static fields, once its static constructor has started.
    pub fn holder(&mut self, owner: Type, lifetime: Lifetime) -> Outcome<Value> {
        let program = self.program;
        let initialized = program.static_constructor(owner).is_some() && self.initializing != Some(owner);
        let body = Body::Statics { owner: program.shape(owner), lifetime, initialized };
        if !program.parts(owner).is_empty() {
            let handle = self.type_handle(owner)?;
            return Ok(self.call_symbol(body, &[handle]));
        }
        Ok(if initialized || lifetime == Lifetime::Thread {
            self.call_symbol(body, &[])
        } else {
            self.only_holder(owner)
        })
    }

    pub fn only_holder(&mut self, owner: Type) -> Value {
        let class = self.program.holder_class(owner, Lifetime::Process);
        self.emit(Op::GetStatic(self.program.holder_instance(class)), &[], Some(Ty::Ref(class)))
    }

    /// A new object or box, before any constructor has run.
    pub fn allocate(&mut self, ty: Type) -> Outcome<Value> {
        let program = self.program;
        if let Some(reason) = program.load_failure(ty) {
            return Err(ProblemKind::Missing.because(reason));
        }
        let is_untyped = program.definition(ty).is_some_and(|it| {
            program.is_overlay(it.assembly)
                && program.has_attribute(it.assembly, it.token(), ATTRIBUTE_NAMESPACE, "UntypedAttribute")
        });
        let handle = if is_untyped { self.null() } else { self.type_handle(ty)? };
        let (shape, class) = (program.shape(ty), program.instance_class(ty));
        if program.mentions_universal(shape) {
            // At run time the arguments may turn out to have a shape with code of its own.
            if program.is_value_type(ty) {
                return Ok(self.helper(Helper::NewBox, &[handle]));
            }
            let universal = self.call_symbol(Callable::Thunk(program.symbol(Body::Allocate(class, shape))), &[]);
            let object = self.helper(Helper::Allocate, &[handle, universal]);
            return Ok(self.narrow(object, program.reference_class(ty)));
        }
        Ok(self.allocate_as(class, shape, handle))
    }

    pub fn allocate_as(&mut self, class: Class, shape: Type, handle: Value) -> Value {
        if self.program.needs_allocator(class, shape) {
            return self.call_symbol(Body::Allocate(class, shape), &[handle]);
        }
        self.emit(Op::New(class), &[handle], Some(Ty::Ref(class)))
    }
}
