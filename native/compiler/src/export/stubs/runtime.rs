//! The stubs of the classes in the runtime package that stand for no .NET type.

use crate::export::Facade;
use crate::program::Program;

/// Each class's internal name and its declaration.
pub(super) fn stubs(program: &Program) -> Vec<(String, String)> {
    let fixed =
        [(Facade::Holder, include_str!("Ref.java").into()), (Facade::TypeToken, include_str!("TypeToken.java").into())];
    let tuples = program.exported_tuples().iter().map(|&arity| (Facade::Tuple(arity), tuple(arity)));
    fixed.into_iter().chain(tuples).map(|(facade, text)| (facade.name(program), text)).collect()
}

/// In the template, `$` is the number of items, and what lies in brackets is repeated for each but the first.
fn tuple(arity: usize) -> String {
    let template = include_str!("Tuple.template").replace('$', &arity.to_string());
    let expand = |(index, part): (usize, &str)| match index % 2 {
        0 => part.to_owned(),
        _ => (2..=arity).map(|number| part.replace('#', &number.to_string())).collect(),
    };
    template.split(['[', ']']).enumerate().map(expand).collect()
}
