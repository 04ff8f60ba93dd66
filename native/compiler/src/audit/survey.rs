//! `cil2jvm check`: every problem that each public method can lead to, however unlikely the way.

use std::collections::BTreeMap;

use cil2jvm_ir::Symbol;
use cil2jvm_metadata::flags::{access, method::ABSTRACT};
use cil2jvm_types::{AssemblyId, Category, MethodDef};
use rayon::prelude::*;

use super::graph::{Graph, Scope};
use crate::api::{Obstacle, Role, Survey};
use crate::model::runtime::Known;
use crate::problem::Problem;
use crate::program::Program;
use crate::reach::{OrderedMap, OrderedSet};

/// Surveys the named assemblies, or with `framework`, that assembly of the platform pack.
pub(crate) fn survey(program: &Program, framework: Option<&str>) -> Result<Survey, String> {
    let assemblies: Vec<_> = match framework {
        Some(name) => vec![program.find_assembly(name).ok_or(format!(".NET has no assembly named {name}"))?],
        None => program.assembly_ids().filter(|&assembly| program.role(assembly) == Role::Named).collect(),
    };
    let methods: OrderedSet<_> = assemblies.into_iter().flat_map(|assembly| program.public_methods(assembly)).collect();
    let reached = crate::reach::reach_from(program, methods.iter().copied());
    let graph = Graph::of(program, &reached);
    let trace = |(symbol, problem): (Symbol, &Problem)| {
        let (mut search, mut affected, mut chain) = (graph.search(symbol, Scope::Everything), BTreeMap::new(), None);
        while let Some((node, method)) = search.next() {
            if let Some(index) = methods.get_index_of(&method.definition) {
                affected.entry(index).or_insert(search.is_certain(node));
                chain.get_or_insert_with(|| search.path(node));
            }
        }
        Some((problem.diagnostic(chain?), affected))
    };
    let traced: Vec<_> = super::problems(program, &reached).into_par_iter().filter_map(trace).collect();

    // Problems that affect the same methods are one feature, such as the functions of a native library.
    let mut obstacles = OrderedMap::<_, Obstacle>::default();
    for (diagnostic, affected) in traced {
        let name =
            |(&index, &is_certain): (&usize, &bool)| (program.method_with_parameters(methods[index]), is_certain);
        let key = (diagnostic.code.clone(), affected.keys().copied().collect::<Vec<_>>());
        let first = || Obstacle { diagnostic, similar: 0, methods: affected.iter().map(name).collect() };
        obstacles.entry(key).and_modify(|known| known.similar += 1).or_insert_with(first);
    }
    let affected = obstacles.keys().flat_map(|(_, indices)| indices).collect::<OrderedSet<_>>().len();
    let mut obstacles: Vec<_> = obstacles.into_values().collect();
    obstacles.sort_by_key(|it| (!it.methods.iter().any(|&(_, is_certain)| is_certain), usize::MAX - it.methods.len()));
    Ok(Survey { methods: methods.len(), affected, obstacles, notes: super::targets::unsuitable(program) })
}

impl Program<'_> {
    /// The methods with code that another assembly can call, and the entry point.
    fn public_methods(&self, assembly: AssemblyId) -> Vec<MethodDef> {
        let entry_point = self.module(assembly).entry_point();
        let is_public = |&method: &MethodDef| {
            let (owner, flags) = (self.method_owner(method), self.method_row(method).flags);
            [access::PUBLIC, access::FAMILY, access::FAMILY_OR_ASSEMBLY].contains(&(flags & access::MASK))
                && flags & ABSTRACT == 0
                && self.is_visible(owner)
                && self.info(owner).category != Category::Delegate
                && !self.is_replaced_at_calls(method)
                || entry_point == Some(method.token())
        };
        self.definitions(assembly).flat_map(|owner| self.methods(owner)).filter(is_public).collect()
    }

    /// A string comes from a factory, and a `DynamicMethod` is refused before it exists.
    fn is_replaced_at_calls(&self, method: MethodDef) -> bool {
        let owner = self.method_owner(method);
        owner == self.known(Known::DynamicMethod)
            || self.formal(owner) == self.core().string && self.method_row(method).name == ".ctor"
    }

    fn method_with_parameters(&self, method: MethodDef) -> String {
        let parameters = self.signature(self.formal_method(method)).parameters.iter().map(|&ty| self.display(ty));
        format!("{}({})", self.method_name(method), parameters.collect::<Vec<_>>().join(", "))
    }
}
