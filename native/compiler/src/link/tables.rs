//! The two tables through which the overlay learns about the program: records, which are strings that describe types
//! and hold data, and thunks, which are functions that it can call by number.
//!
//! Both are switches in classes of their own, so only the parts that a run uses are ever loaded.

use cil2jvm_ir::{Binary, Class, Const, Function, Member, Scalar, Symbol, Terminator, Ty, Value};
use cil2jvm_types::Type;
use rustc_hash::FxHashMap;

use super::Contents;
use super::records::{Record, Writer};
use crate::build::Builder;
use crate::model::classes::ClassKey;
use crate::model::objects::MemberKey;
use crate::model::runtime::Known;
use crate::model::symbols::{Body, Callable, Table};
use crate::program::Program;
use crate::reach::{OrderedMap, OrderedSet, Reached};

const CHUNK_BITS: u32 = 8;

#[derive(Default)]
pub(crate) struct Tables {
    /// The number of the record or thunk behind each lookup.
    pub numbers: FxHashMap<Symbol, u32>,
    /// Where each open type is cached in its context.
    pub cache_slots: FxHashMap<Symbol, u32>,
    pub record_count: u32,
}

impl Tables {
    pub fn build(
        program: &Program,
        reached: &Reached,
        live: &OrderedSet<Symbol>,
        classes: &OrderedMap<Class, Contents>,
    ) -> (Tables, Vec<(Symbol, Function)>) {
        let mut writer = Writer::new(program, reached, live, classes);
        let mut tables = Tables::default();
        let mut contexts = OrderedMap::<Type, Vec<Symbol>>::default();
        for &symbol in live {
            let number = match *program.callable(symbol) {
                Callable::Type(ty) => writer.closed(ty),
                Callable::OpenType { context, ty } => {
                    contexts.entry(context).or_default().push(symbol);
                    writer.number(Record::Open { context, ty })
                }
                Callable::Data(field, _) => writer.number(Record::Data(field, symbol)),
                Callable::Thunk(target) => writer.thunk(target),
                _ => continue,
            };
            tables.numbers.insert(symbol, number);
        }
        // An object's own type is the context for the code of all its base classes, so their slots come first.
        for (&context, symbols) in &contexts {
            let bases = program
                .ancestors(context)
                .skip(1)
                .filter_map(|base| contexts.get(&program.formal(program.definition(base)?)));
            tables
                .cache_slots
                .extend(symbols.iter().copied().zip(bases.map(|symbols| symbols.len() as u32).sum::<u32>()..));
        }
        let (records, thunks) = writer.finish();
        tables.record_count = records.len() as u32;
        let record = |builder: &mut Builder, units: &Vec<u16>| builder.constant(Const::Text(program.text(units)));
        let mut functions = switches(program, Table::Record, &records, record);
        functions.extend(switches(program, Table::Invoke, &thunks, |builder, &target| invoke(builder, target)));
        (tables, functions)
    }
}

fn invoke(builder: &mut Builder, target: Symbol) -> Value {
    let prototype = builder.program.prototype(target);
    let arguments = builder.function.parameters()[1..=prototype.parameters.len()].to_vec();
    let result = builder.append(cil2jvm_ir::Op::Call(target), &arguments, prototype.result);
    if prototype.result.is_some() { result } else { builder.null() }
}

/// A function for each chunk of the items, and one that picks the chunk.
fn switches<T>(
    program: &Program,
    table: fn(Option<u32>) -> Table,
    items: &[T],
    mut result: impl FnMut(&mut Builder, &T) -> Value,
) -> Vec<(Symbol, Function)> {
    let switch = |chunk, (binary, operand), count: usize, case: &mut dyn FnMut(&mut Builder, usize) -> Value| {
        let symbol = program.symbol(Body::Table(table(chunk)));
        let mut builder = Builder::for_symbol(program, symbol);
        let index = builder.binary_with(binary, builder.parameter(0), operand);
        let blocks: Vec<_> = (0..=count).map(|_| builder.new_block()).collect();
        builder.terminate(Terminator::Switch(index, blocks.clone()));
        for (position, &block) in blocks[..count].iter().enumerate() {
            builder.block = block;
            let value = case(&mut builder, position);
            builder.terminate(Terminator::Return(Some(value)));
        }
        (symbol, builder.function)
    };
    let chunks = (0..).zip(items.chunks(1 << CHUNK_BITS));
    let mut functions: Vec<_> = chunks
        .map(|(chunk, items)| {
            switch(Some(chunk), (Binary::And, (1 << CHUNK_BITS) - 1), items.len(), &mut |builder, at| {
                result(builder, &items[at])
            })
        })
        .collect();
    functions.push(switch(None, (Binary::Shr, CHUNK_BITS.into()), functions.len(), &mut |builder, chunk| {
        let arguments = builder.function.parameters().to_vec();
        builder.call_symbol(Body::Table(table(Some(chunk as u32))), &arguments)
    }));
    functions
}

impl Program<'_> {
    /// A static array with an element for each record: for the types that they describe, or for anything else.
    pub fn table_cache(&self, of_types: bool) -> Member {
        let (name, array) = match of_types {
            true => ("$types", self.class(ClassKey::ArrayOf(self.known_class(Known::ClrType)))),
            false => ("$objects", self.array_class(Scalar::Reference)),
        };
        let owner = self.class(ClassKey::Tables(0));
        self.intern_member(MemberKey {
            owner,
            name: name.into(),
            scalar: Scalar::Reference,
            ty: Ty::Ref(array),
            is_constant: true,
        })
    }
}
