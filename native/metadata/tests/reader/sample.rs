//! What `fixtures/Sample.cs` declares is what the reader finds.

use cil2jvm_metadata::{
    AccessorKind, Argument, ArgumentKind, AttributeArguments, CallingConvention, ClassLayout, Condition, Constant,
    MethodSig, Module, Op, Pdb, Primitive, Table, Token, TypeSig, flags,
};

fn module() -> Module<'static> {
    Module::parse(crate::sample()).unwrap()
}

fn find(module: &Module, table: Table, name: &str) -> Token {
    let name_of = |row| match table {
        Table::TypeDef => module.type_def(row).unwrap().name,
        Table::Field => module.field(row).unwrap().name,
        Table::MemberRef => module.member_ref(row).unwrap().name,
        _ => module.method_def(row).unwrap().name,
    };
    Token::new(table, module.rows(table).find(|&row| name_of(row) == name).unwrap())
}

fn texts(module: &Module, tokens: impl IntoIterator<Item = Token>) -> Vec<String> {
    tokens.into_iter().map(|token| module.token_text(token).unwrap()).collect()
}

#[test]
fn threads_share_a_module() {
    let module = module();
    let name = std::thread::scope(|scope| scope.spawn(|| module.assembly().unwrap().name).join().unwrap());
    assert_eq!((name, module.entry_point()), ("Sample", None));
}

#[test]
fn a_reference_assembly_is_recognised() {
    let image = crate::compile_sample(&["-refonly"]).image;
    assert_eq!(Module::parse(&image).unwrap().is_reference_assembly(), Ok(true));
}

#[test]
fn a_type_has_its_relations() {
    let module = module();
    let sample = find(&module, Table::TypeDef, "Sample`2");
    assert_eq!(texts(&module, module.interfaces(sample.row()).unwrap()), ["System.IDisposable"]);
    assert_eq!(texts(&module, [find(&module, Table::TypeDef, "Inner")]), ["Fixture.Sample`2/Inner"]);
    let [dispose] = module.method_impls(sample.row()).unwrap()[..] else { panic!() };
    assert_eq!(dispose.body, find(&module, Table::MethodDef, "System.IDisposable.Dispose"));
    assert_eq!(texts(&module, [dispose.declaration]), ["instance void System.IDisposable::Dispose()"]);
    let [key, value] = module.generic_params(sample).unwrap()[..] else { panic!() };
    assert_eq!((key.name, value.name, value.flags), ("TKey", "TValue", flags::generic_param::REFERENCE_TYPE));
    assert_eq!(texts(&module, module.generic_constraints(value.row).unwrap()), ["System.IComparable"]);
}

#[test]
fn properties_and_events_have_their_accessors() {
    let module = module();
    let sample = find(&module, Table::TypeDef, "Sample`2").row();
    let accessors = |table, row| -> Vec<_> {
        let found = module.accessors(Token::new(table, row)).unwrap();
        found.iter().map(|accessor| (accessor.kind, module.method_def(accessor.method).unwrap().name)).collect()
    };
    let (properties, events) = (module.properties(sample).unwrap(), module.events(sample).unwrap());
    assert_eq!((properties.len(), events.len()), (1, 1));
    assert_eq!(accessors(Table::Property, properties.start), [(AccessorKind::Getter, "get_Item")]);
    assert_eq!(
        accessors(Table::Event, events.start),
        [(AccessorKind::Adder, "add_Changed"), (AccessorKind::Remover, "remove_Changed")]
    );
    let indexer = MethodSig::parse_property(module.property(properties.start).unwrap().signature).unwrap();
    assert_eq!((indexer.result, indexer.parameters), (TypeSig::Primitive(Primitive::I64), vec![TypeSig::String]));
}

#[test]
fn layouts_constants_and_data() {
    let module = module();
    let field = |name| find(&module, Table::Field, name);
    let union = find(&module, Table::TypeDef, "Union").row();
    assert_eq!(module.class_layout(union), Some(ClassLayout { packing: 2, size: 24 }));
    assert_eq!(module.field_offset(field("Shifted").row()), Some(6));
    assert_eq!(module.constant(field("Low")), Ok(Some(Constant::I16(-2))));
    assert_eq!(module.constant(field("Greeting")), Ok(Some(Constant::String(vec![0x68, 0x69, 0xD800]))));
    let data: Vec<_> = module.rows(Table::Field).filter_map(|row| module.field_data(row, 5).unwrap()).collect();
    assert_eq!(data, [[1, 2, 3, 4, 5]]);

    let crc = find(&module, Table::MethodDef, "Crc").row();
    let import = module.impl_map(crc).unwrap().unwrap();
    assert_eq!((import.library, import.name), ("libacme", "acme_crc"));
    let seed = Token::new(Table::Param, module.method_def(crc).unwrap().params.start);
    assert_eq!(module.constant(seed), Ok(Some(Constant::U64(u64::MAX))));
}

#[test]
fn signatures() {
    let module = module();
    let field_type =
        |name| TypeSig::parse_field(module.field(find(&module, Table::Field, name).row()).unwrap().signature).unwrap();
    assert_eq!(
        ["Counter", "Table", "Callback"].map(|name| module.type_text(&field_type(name)).unwrap()),
        [
            "int32 modreq(System.Runtime.CompilerServices.IsVolatile)",
            "System.Collections.Generic.Dictionary`2<!0[], !1[,]>",
            "method uint8* *(int32&)",
        ]
    );
    let call = module.member_ref(find(&module, Table::MemberRef, "Variadic").row()).unwrap();
    let call = MethodSig::parse(call.signature).unwrap();
    assert_eq!((call.convention, call.sentinel, call.parameters.len()), (CallingConvention::VarArg, Some(1), 2));
}

#[test]
fn attribute_arguments() {
    use ArgumentKind as Kind;
    let module = module();
    let sample = find(&module, Table::TypeDef, "Sample`2");
    assert!(module.find_attribute(sample, "Fixture", "MarkAttribute`1").unwrap().is_some());
    let blob = module.find_attribute(sample, "Fixture", "NoteAttribute").unwrap().unwrap().blob;
    let integer = Kind::Primitive(Primitive::I32);
    let kinds = [
        Kind::String,
        Kind::Enum("Fixture.Level".into()),
        Kind::Type,
        Kind::Object,
        Kind::Array(integer.clone().into()),
    ];
    let arguments =
        AttributeArguments::parse(blob, &kinds, |name| (name == "Fixture.Level").then_some(Primitive::I16)).unwrap();
    let level = |value| Argument::Enum { type_name: "Fixture.Level".into(), value: Constant::I16(value) };
    let numbers = [3, 4].map(|number| Argument::Primitive(Constant::I32(number)));
    assert_eq!(
        arguments.fixed,
        [
            Argument::String(None),
            level(-2),
            Argument::Type(Some("Fixture.Union".into())),
            Argument::Primitive(Constant::F64(1.5)),
            Argument::Array { element: integer, values: Some(numbers.into()) },
        ]
    );
    assert_eq!(arguments.named("Named"), Some(&level(7)));
    let values = Some(vec![Argument::String(Some("é".into())), level(-2)]);
    assert_eq!(arguments.named("Fixed"), Some(&Argument::Array { element: Kind::Object, values }));
    assert!(AttributeArguments::parse(blob, &kinds, |_| None).is_err());
}

#[test]
fn a_method_lists_and_normalises() {
    let module = module();
    let row = find(&module, Table::MethodDef, "Guarded").row();
    assert_eq!(module.method_listing(row).unwrap(), include_str!("../fixtures/Guarded.il"));
    let body = module.method_body(module.method_def(row).unwrap().rva).unwrap();
    let ops: Vec<_> = body.instructions().unwrap().into_iter().map(|instruction| instruction.op).collect();
    assert_eq!(
        ops[..5],
        [
            Op::LdArg(0),
            Op::LdcI4(200),
            Op::BrCompare { condition: Condition::Less, unsigned: true, target: 0x14 },
            Op::LdArg(0),
            Op::Conv { to: Primitive::U8, checked: true, from_unsigned: true },
        ]
    );
}

#[test]
fn an_embedded_pdb_inflates_and_matches() {
    let module = module();
    let bytes = module.embedded_pdb().unwrap().unwrap();
    let pdb = Pdb::parse(&bytes).unwrap();
    assert_eq!(pdb.matches(&module), Ok(true));
    let locals = pdb.local_variables(find(&module, Table::MethodDef, "Scopes").row()).unwrap();
    assert_eq!((locals[0].slot, locals[0].name), (0, "total"));
}
