//! A type's members, as the overlay's `TypeMetadata` and the classes of members read them.

use cil2jvm_metadata::flags::method::VIRTUAL;
use cil2jvm_metadata::{AccessorKind, Argument, Constant, MethodSig, Table, Token, TypeSig};
use cil2jvm_types::{AssemblyId, Category, FieldDef, Generics, Kind, MethodDef, Type, TypeDef};

use super::{Record, Text, Writer};
use crate::model::reflected::Reflected;
use crate::model::symbols::Body;

/// What follows a value's type; `Values.Payload` in the overlay.
enum Payload {
    Null,
    Bits,
    String,
    Type,
    Array,
    MissingType,
}

impl Writer<'_, '_> {
    pub(super) fn metadata(&mut self, text: &mut Text, definition: TypeDef) {
        let program = self.program;
        let (assembly, module) = (definition.assembly, program.module(definition.assembly));
        let is_delegate = program.info(definition).category == Category::Delegate;
        let late =
            is_delegate.then(|| Body::Allocate(program.late_closure_class(definition), program.formal(definition)));
        text.number(program.original(definition).row).optional(late.and_then(|body| self.thunk_of(body)));
        text.section(self.attributes(assembly, definition.token()));
        text.section(self.each(program.fields(definition), Self::field));
        text.section(self.each(program.methods(definition), Self::method));
        let properties = program.read(assembly, module.properties(definition.row));
        text.section(self.each(properties, |this, text, row| this.property(text, definition, row)));
        let events = program.read(assembly, module.events(definition.row));
        text.section(self.each(events, |this, text, row| this.event(text, definition, row)));
        let nested = self.nested_types(definition);
        text.section(self.each(nested, |this, text, nested| _ = text.number(this.number(Record::Definition(nested)))));
        let interfaces = program.all_interfaces(program.formal(definition));
        let interfaces = interfaces.iter().filter(|_| self.reflection.demands.interface_maps).copied();
        text.section(self.each(interfaces, |this, text, interface| this.interface_map(text, definition, interface)));
    }

    pub(super) fn each<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, &mut Text, T),
    ) -> Text {
        let mut text = Text::default();
        items.into_iter().for_each(|item| write(self, &mut text, item));
        text
    }

    fn thunk_of(&mut self, body: Body) -> Option<u32> {
        let symbol = self.program.symbol(body);
        self.reflection.thunks.contains(&symbol).then(|| self.thunk(symbol))
    }

    /// The framework's hidden types are left out, unless the program uses them.
    fn nested_types(&mut self, definition: TypeDef) -> Vec<TypeDef> {
        let (program, reflection) = (self.program, self.reflection);
        let all = self.nested.entry(definition.assembly).or_insert_with(|| {
            let is_shown = |&it: &TypeDef| {
                program.is_kept_whole(it.assembly)
                    || program.is_visible(it)
                    || !reflection.is_late_bound && reflection.has_members(program, it)
            };
            let shown = program.definitions(definition.assembly).filter(is_shown);
            let mut pairs: Vec<_> = shown.filter_map(|it| Some((program.info(it).enclosing?, it))).collect();
            pairs.sort();
            pairs
        });
        let own = &all[all.partition_point(|pair| pair.0 < definition)..];
        own.iter().take_while(|pair| pair.0 == definition).map(|pair| pair.1).collect()
    }

    fn field(&mut self, text: &mut Text, field: FieldDef) {
        let (program, row) = (self.program, self.program.field_row(field));
        text.text(row.name).number(row.flags).number(field.row);
        text.optional(self.thunk_of(Body::Invoker(Reflected::Field(field))));
        let declared = program.read(field.assembly, TypeSig::parse_field(row.signature));
        text.section(self.typed(field.assembly, program.formal_field_type(field), &declared));
        text.section(self.constant(field.assembly, field.token()))
            .section(self.attributes(field.assembly, field.token()));
    }

    /// A type, and then its custom modifiers, each after whether it is required.
    fn typed(&mut self, assembly: AssemblyId, ty: Type, mut declared: &TypeSig) -> Text {
        let mut text = self.expressions([ty]);
        while let TypeSig::Modified { required, modifier, inner } = declared {
            if let Some(Ok(found)) =
                (modifier.table() != Table::TypeSpec).then(|| self.program.resolve_definition(assembly, *modifier))
            {
                text.number(*required).number(self.number(Record::Definition(found)));
            }
            declared = inner;
        }
        text
    }

    fn method(&mut self, text: &mut Text, method: MethodDef) {
        let (program, row) = (self.program, self.program.method_row(method));
        let formal = program.formal_method(method);
        let signature = program.signature(formal);
        text.text(row.name).number(row.flags).number(method.row);
        text.optional(self.thunk_of(Body::Invoker(Reflected::Method(method))));
        text.number(signature.parameters.len()).number(row.impl_flags);
        let slot = (row.flags & VIRTUAL != 0).then(|| program.slot_definition(method));
        for numbered in [slot, Some(method).filter(|&it| program.method_arity(it) > 0)] {
            text.optional(numbered.map(|it| self.methods.insert_full(it).0 as u32));
        }
        text.section(self.generic_parameters(method.assembly, method.token(), program.generics(formal)));
        let declared = program.read(method.assembly, MethodSig::parse(row.signature));
        let types = [signature.result.unwrap_or(program.core().void)].into_iter().chain(signature.parameters.clone());
        let parameters = types.zip([&declared.result].into_iter().chain(&declared.parameters)).zip(0..);
        text.section(self.each(parameters, |this, text, ((ty, declared), sequence)| {
            text.section(this.typed(method.assembly, ty, declared)).section(this.parameter(method, sequence));
        }));
        text.section(self.attributes(method.assembly, method.token()));
    }

    fn parameter(&mut self, method: MethodDef, sequence: u16) -> Text {
        let (program, assembly, mut text) = (self.program, method.assembly, Text::default());
        let read = |row| (Token::new(Table::Param, row), program.read(assembly, program.module(assembly).param(row)));
        if let Some((token, row)) = program.method_row(method).params.map(read).find(|it| it.1.sequence == sequence) {
            text.text(row.name).number(row.flags).number(token.row());
            text.section(self.constant(assembly, token)).section(self.attributes(assembly, token));
        }
        text
    }

    pub(super) fn generic_parameters(&mut self, assembly: AssemblyId, owner: Token, generics: Generics) -> Text {
        let (program, module, demands) = (self.program, self.program.module(assembly), self.reflection.demands);
        self.each(program.read(assembly, module.generic_params(owner)), |this, text, parameter| {
            let tokens = program.read(assembly, module.generic_constraints(parameter.row));
            let constraints = tokens.into_iter().filter(|_| demands.constraints);
            text.text(parameter.name).number(parameter.flags);
            text.section(this.expressions(constraints.map(|token| program.resolve_type(assembly, token, generics))));
            text.section(this.attributes(assembly, Token::new(Table::GenericParam, parameter.row)));
        })
    }

    fn property(&mut self, text: &mut Text, owner: TypeDef, row: u32) {
        let (program, assembly) = (self.program, owner.assembly);
        let property = program.read(assembly, program.module(assembly).property(row));
        text.text(property.name).number(property.flags).number(row);
        self.accessors(text, assembly, Token::new(Table::Property, row), [AccessorKind::Getter, AccessorKind::Setter]);
    }

    fn event(&mut self, text: &mut Text, owner: TypeDef, row: u32) {
        let (program, assembly) = (self.program, owner.assembly);
        let event = program.read(assembly, program.module(assembly).event(row));
        text.text(event.name).number(event.flags).number(row);
        let kinds = [AccessorKind::Adder, AccessorKind::Remover, AccessorKind::Raiser];
        self.accessors(text, assembly, Token::new(Table::Event, row), kinds);
    }

    fn accessors<const N: usize>(
        &mut self,
        text: &mut Text,
        assembly: AssemblyId,
        owner: Token,
        kinds: [AccessorKind; N],
    ) {
        let accessors = self.program.read(assembly, self.program.module(assembly).accessors(owner));
        for kind in kinds {
            text.optional(accessors.iter().find(|it| it.kind == kind).map(|it| it.method));
        }
        text.section(self.attributes(assembly, owner));
    }

    /// For each virtual method of the interface, the row and the owner of what implements it.
    fn interface_map(&mut self, text: &mut Text, definition: TypeDef, interface: Type) {
        let program = self.program;
        let methods = program.definition(interface).into_iter().flat_map(|it| program.methods(it));
        self.expression(text, interface);
        text.section(self.each(methods.filter(|&it| program.has_flag(it, VIRTUAL)), |this, text, declared| {
            let own = vec![program.core().object; program.method_arity(declared)];
            let target = program.resolve_virtual(program.formal(definition), program.member(interface, declared, &own));
            text.number(declared.row).optional(target.map(|target| target.definition.row));
            target.into_iter().for_each(|target| this.expression(text, program.owner(target)));
        }));
    }

    pub(super) fn attributes(&mut self, assembly: AssemblyId, owner: Token) -> Text {
        let program = self.program;
        let attributes =
            if self.reflection.demands.attributes { program.attributes(assembly, owner) } else { Vec::new() };
        self.each(attributes, |this, text, attribute| {
            this.expression(text, program.owner(attribute.constructor));
            let fixed = program.signature(attribute.constructor).parameters.iter().zip(&attribute.arguments.fixed);
            text.number(attribute.constructor.definition.row);
            text.section(this.each(fixed, |this, text, (&ty, value)| this.argument(text, assembly, ty, value)));
            text.section(this.each(&attribute.arguments.named, |this, text, named| {
                text.number(named.is_field).text(&named.name);
                this.argument(text, assembly, program.type_of_kind(assembly, &named.kind), &named.value);
            }));
        })
    }

    fn argument(&mut self, text: &mut Text, scope: AssemblyId, declared: Type, argument: &Argument) {
        let program = self.program;
        let ty = program.type_of_argument(scope, declared, argument);
        self.expression(text, ty);
        match argument {
            Argument::Primitive(value) | Argument::Enum { value, .. } => payload(text, value),
            Argument::String(Some(value)) => _ = text.number(Payload::String as u32).text(value),
            Argument::Type(Some(name)) => match program.parse_type_name(scope, name) {
                Some(named) => self.expression(text.number(Payload::Type as u32), named),
                None => _ = text.number(Payload::MissingType as u32).text(name),
            },
            Argument::Array { values: Some(values), .. } if let Kind::Vector(element) = *program.kind(ty) => {
                text.number(Payload::Array as u32).number(values.len());
                values.iter().for_each(|value| self.argument(text, scope, element, value));
            }
            _ => _ = text.number(Payload::Null as u32),
        }
    }

    fn constant(&mut self, assembly: AssemblyId, owner: Token) -> Text {
        let constant = self.program.read(assembly, self.program.module(assembly).constant(owner));
        self.each(constant, |this, text, constant| {
            this.expression(text, this.program.type_of_constant(&constant));
            payload(text, &constant);
        })
    }
}

fn payload(text: &mut Text, constant: &Constant) {
    let bits = match constant {
        Constant::F32(real) => Some(real.to_bits().into()),
        Constant::F64(real) => Some(real.to_bits()),
        other => other.as_integer().map(|integer| integer as u64),
    };
    match (constant, bits) {
        (_, Some(bits)) => text.number(Payload::Bits as u32).number((bits >> 32) as u32).number(bits as u32),
        (Constant::String(units), _) => text.number(Payload::String as u32).section(Text(units.clone())),
        _ => text.number(Payload::Null as u32),
    };
}
