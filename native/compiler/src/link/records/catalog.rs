//! What reflection finds without a type to start from: assemblies, types by name, and the methods of delegates.

use cil2jvm_metadata::{Table, Token};
use cil2jvm_types::{AssemblyId, MethodDef, TypeDef};

use super::{Record, Text, Writer};
use crate::model::classes::ClassKey;
use crate::model::runtime::Helper;

impl Writer<'_, '_> {
    /// The first record, which the overlay's `Metadata` and `Manifest` read.
    pub(super) fn catalog(&mut self, text: &mut Text) {
        let (program, reflection) = (self.program, self.reflection);
        if reflection.demands.type_names {
            let whole = program.assembly_ids().filter(|&it| program.is_kept_whole(it));
            let findable = whole.flat_map(|assembly| program.definitions(assembly)).chain(reflection.types());
            findable.for_each(|definition| _ = self.number(Record::Definition(definition)));
        }
        text.optional(reflection.demands.delegate_methods.then(|| self.number(Record::Closures)));
        text.number(program.module(AssemblyId(0)).entry_point().is_some());
        text.number(self.number(Record::Assembly(AssemblyId(0))));
        for assembly in program.assembly_ids().filter(|_| reflection.demands.assemblies) {
            text.text(program.assembly_name(assembly)).number(program.is_kept_whole(assembly));
            text.number(self.number(Record::Assembly(assembly))).number(self.number(Record::Manifest(assembly)));
        }
    }

    pub(super) fn manifest(&mut self, text: &mut Text, assembly: AssemblyId) {
        let (program, module) = (self.program, self.program.module(assembly));
        let is_whole = program.is_kept_whole(assembly);
        text.text(program.read(assembly, module.name()));
        let version = program.read(assembly, module.version_id());
        text.section(Text(version.chunks(2).map(|pair| u16::from_le_bytes([pair[0], pair[1]])).collect()));
        text.optional(self.reflection.demands.type_names.then(|| self.number(Record::TypeNames(assembly))));
        let has_attributes = is_whole || self.reflection.types().any(|it| it.assembly == assembly);
        for table in [Table::Assembly, Table::Module] {
            text.section(if has_attributes {
                self.attributes(assembly, Token::new(table, 1))
            } else {
                Text::default()
            });
        }
        let entry = module.entry_point().filter(|token| token.table() == Table::MethodDef);
        text.section(self.each(entry.map(|token| MethodDef { assembly, row: token.row() }), |this, text, main| {
            text.number(this.number(Record::Definition(program.method_owner(main)))).number(main.row);
        }));
        text.section(self.each(module.rows(Table::AssemblyRef).filter(|_| is_whole), |_, text, row| {
            let reference = program.read(assembly, module.assembly_ref(row));
            let token = match reference.public_key_or_token {
                token @ [_, _, _, _, _, _, _, _] => token.iter().map(|byte| format!("{byte:02x}")).collect(),
                key => super::public_key_token(key),
            };
            let culture = if reference.culture.is_empty() { "neutral" } else { reference.culture };
            let (name, version) = (reference.name, reference.version);
            text.text(&format!("{name}, Version={version}, Culture={culture}, PublicKeyToken={token}"));
        }));
    }

    /// Whether the assembly forwards types, then its types. A trimmed one has a name alone, so that looking for it can
    /// fail loudly; a framework assembly that is not used at all says only that. It refers to no new record.
    pub(super) fn type_names(&self, assembly: AssemblyId) -> Text {
        let (program, module, mut text) = (self.program, self.program.module(assembly), Text::default());
        let is_used = self.records.iter().any(|it| matches!(it, Record::Definition(it) if it.assembly == assembly));
        text.number(module.row_count(Table::ExportedType) > 0).number(!is_used && module.row_count(Table::TypeDef) > 1);
        for row in module.rows(Table::TypeDef).skip(1).filter(|_| is_used && !program.is_overlay(assembly)) {
            let definition = TypeDef { assembly, row };
            let number = self.records.get_index_of(&Record::Definition(definition));
            if number.is_some() || program.is_visible(definition) {
                text.text(&program.definition_name(definition)).optional(number.map(|number| number as u32));
            }
        }
        text
    }

    /// For each class of delegates, its method: the row, the owner's definition, and the shape of all the arguments.
    pub(super) fn closures(&mut self, text: &mut Text) {
        let program = self.program;
        for &class in self.classes.keys() {
            let ClassKey::Closure(closure) = *program.class_key(class) else { continue };
            if closure.delegate.is_some() && closure.target != program.helper(Helper::CallLate) {
                let (target, arguments) = (closure.target.definition, closure.target.arguments);
                text.text(program.class_name(class).rsplit('$').next().unwrap_or_default());
                text.number(target.row).number(self.number(Record::Definition(program.method_owner(target))));
                let closed = program.items(arguments).iter().filter(|_| !program.any_open(arguments));
                text.number(closure.is_virtual).section(self.expressions(closed.copied()));
            }
        }
    }
}
