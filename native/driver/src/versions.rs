//! An import has one assembly of each name. These warnings say when that may not be the version that was meant.

use std::collections::HashMap;

use crate::assembly::Assembly;
use crate::report::Diagnostic;
use crate::resolve::fold;

/// A warning if `other`, which was found later, is another version of `chosen`.
pub fn passed_over(chosen: &Assembly, other: &Assembly) -> Option<Diagnostic> {
    (chosen.version != other.version).then(|| {
        conflict(chosen, format!("{} has version {}, and was found later", other.path.display(), other.version))
    })
}

/// A warning for each reference to a newer version than the one in use, which .NET would refuse to load.
pub fn too_old<'a>(assemblies: impl Iterator<Item = &'a Assembly> + Clone) -> Vec<Diagnostic> {
    let by_name: HashMap<_, _> = assemblies.clone().map(|assembly| (fold(&assembly.name), assembly)).collect();
    let mut warnings = Vec::new();
    for user in assemblies {
        for (name, wanted) in user.references.iter().zip(&user.reference_versions) {
            let chosen = by_name.get(&fold(name)).filter(|chosen| chosen.version < *wanted);
            warnings.extend(chosen.map(|it| conflict(it, format!("{} was built against version {wanted}", user.name))));
        }
    }
    warnings
}

fn conflict(chosen: &Assembly, rival: String) -> Diagnostic {
    Diagnostic {
        code: "version-conflict".into(),
        message: format!("{} {} is used, from {}; {rival}", chosen.name, chosen.version, chosen.path.display()),
        chain: Vec::new(),
        help: Some("to use another version, name its file in the option `replace`".into()),
    }
}
