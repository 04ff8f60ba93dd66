//! NuGet's rules for transitive dependencies: lowest applicable version, direct dependency wins, and cousins.
//!
//! NuGet states them on a tree of paths, which can be exponentially large. Here each round walks the graph once with
//! the versions of the last, until they no longer change.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::error::{Error, Result};
use crate::requirement::Requirement;
use crate::version::Version;

const MAX_ROUNDS: usize = 100;
const MAX_PACKAGES: usize = 1000;

pub trait Catalog {
    /// The version that `requirement` takes by itself. `parent` is who asks, unless the user does.
    fn best(&mut self, requirement: &Requirement, parent: Option<&str>) -> Result<Version>;

    /// Of a version that [`Catalog::best`] gave.
    fn dependencies(&mut self, key: &str, version: &Version) -> Result<Vec<Requirement>>;
}

/// A requirement that no nearer one overrides, and the version that it would take.
struct Demand {
    requirement: Requirement,
    parent: Option<String>,
    best: Version,
}

/// The version of each package, by its key.
pub fn resolve(roots: &[Requirement], catalog: &mut impl Catalog) -> Result<BTreeMap<String, Version>> {
    let mut chosen = BTreeMap::new();
    for _ in 0..MAX_ROUNDS {
        let (demands, failure) = walk(roots, &chosen, catalog)?;
        let mut winners: BTreeMap<String, &Demand> = BTreeMap::new();
        for demand in &demands {
            let winner = winners.entry(demand.requirement.key()).or_insert(demand);
            if demand.best > winner.best {
                *winner = demand;
            }
        }
        let next = winners.iter().map(|(key, winner)| (key.clone(), winner.best.clone())).collect();
        if next == chosen {
            failure.map_or(Ok(()), Err)?;
            demands.iter().try_for_each(|demand| check_agreement(demand, winners[&demand.requirement.key()]))?;
            return Ok(chosen);
        }
        chosen = next;
    }
    Err(Error::Failed("the packages keep changing each other's versions; name the versions that you want".into()))
}

/// Also gives the first requirement that nothing meets, which matters only if it is still there in the last round.
fn walk(
    roots: &[Requirement],
    chosen: &BTreeMap<String, Version>,
    catalog: &mut impl Catalog,
) -> Result<(Vec<Demand>, Option<Error>)> {
    // For each package, the ids that something above it names directly, on every path to it.
    let mut overridden: BTreeMap<String, (Version, BTreeSet<String>)> = BTreeMap::new();
    let (mut demands, mut failure) = (BTreeMap::new(), None);
    let mut pending = VecDeque::from([None::<String>]);
    while let Some(key) = pending.pop_front() {
        let (parent, requirements, above) = match &key {
            None => (None, roots.to_vec(), BTreeSet::new()),
            Some(key) => {
                let (version, above) = &overridden[key];
                (Some(format!("{key} {version}")), catalog.dependencies(key, version)?, above.clone())
            }
        };
        let below: BTreeSet<_> = above.iter().cloned().chain(requirements.iter().map(Requirement::key)).collect();
        for requirement in requirements.into_iter().filter(|it| !above.contains(&it.key())) {
            let best = match catalog.best(&requirement, parent.as_deref()) {
                Err(error @ Error::Unavailable(_)) => {
                    failure.get_or_insert(error);
                    continue;
                }
                best => best?,
            };
            let child = requirement.key();
            let narrowed = match overridden.get(&child) {
                None => Some((chosen.get(&child).unwrap_or(&best).clone(), below.clone())),
                Some((version, known)) => (!known.is_subset(&below)).then(|| (version.clone(), known & &below)),
            };
            if let Some(narrowed) = narrowed {
                overridden.insert(child.clone(), narrowed);
                if !pending.contains(&Some(child.clone())) {
                    pending.push_back(Some(child.clone()));
                }
            }
            demands.insert((key.clone(), child), Demand { requirement, parent: parent.clone(), best });
        }
        if overridden.len() > MAX_PACKAGES {
            return Err(Error::Failed(format!("the packages need more than the limit of {MAX_PACKAGES} others")));
        }
    }
    Ok((demands.into_values().collect(), failure))
}

fn check_agreement(demand: &Demand, winner: &Demand) -> Result<()> {
    if demand.requirement.range.contains(&winner.best) {
        return Ok(());
    }
    let describe = |it: &Demand| format!("{} needs {}", it.parent.as_deref().unwrap_or("the import"), it.requirement);
    let (first, second, id) = (describe(demand), describe(winner), &demand.requirement.id);
    Err(Error::Failed(format!("version conflict: {first}, but {second}; name {id} yourself to choose its version")))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each line is `id version dependency…`.
    struct Lines(Vec<String>);

    impl Lines {
        fn versions(&self, key: &str) -> Vec<(Version, Vec<Requirement>)> {
            let lines = self.0.iter().map(|line| line.split(' ').collect::<Vec<_>>()).filter(|words| words[0] == key);
            lines.map(|words| (Version::parse(words[1]).unwrap(), requirements(&words[2..]))).collect()
        }
    }

    impl Catalog for Lines {
        fn best(&mut self, requirement: &Requirement, _: Option<&str>) -> Result<Version> {
            let versions = self.versions(&requirement.key());
            let best = requirement.range.best(versions.iter().map(|(version, _)| version));
            best.cloned().ok_or(Error::Unavailable(format!("no {requirement}")))
        }

        fn dependencies(&mut self, key: &str, version: &Version) -> Result<Vec<Requirement>> {
            Ok(self.versions(key).into_iter().find(|(found, _)| found == version).unwrap().1)
        }
    }

    fn requirements(texts: &[&str]) -> Vec<Requirement> {
        texts.iter().map(|text| Requirement::parse(text).unwrap()).collect()
    }

    fn outcome(roots: &[&str], feed: &str) -> String {
        match resolve(&requirements(roots), &mut Lines(feed.split("; ").map(Into::into).collect())) {
            Ok(chosen) => chosen.iter().map(|(key, version)| format!("{key}{}", version.numbers[0])).collect(),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn a_direct_dependency_wins_in_its_subgraph_and_cuts_the_other_branch() {
        assert_eq!(outcome(&["a@1", "b@2"], "a 1 b@1; b 1 absent@1; b 2"), "a1b2");
        assert_eq!(outcome(&["a@1", "b@1"], "a 1 b@2; b 1; b 2"), "a1b1");
        assert_eq!(outcome(&["a@1"], "a 1 b@1 c@1; b 1 c@2; c 1; c 2"), "a1b1c1");
    }

    #[test]
    fn cousins_take_the_lowest_version_that_suits_all_at_any_distance() {
        assert_eq!(outcome(&["a@1", "c@1"], "a 1 b@1; b 1 d@3; c 1 d@2; d 2; d 3; d 4"), "a1b1c1d3");
        assert_eq!(outcome(&["a@1", "b@1"], "a 1 b@1 c@1; b 1 c@2; c 1; c 2"), "a1b1c2");
    }

    #[test]
    fn a_rejected_version_leaves_no_trace() {
        let feed = "a 1 c@1; b 1 c@2; c 1 d@2 e@1 absent@1; c 2 d@1; d 1; d 2; e 1";
        assert_eq!(outcome(&["a@1", "b@1"], feed), "a1b1c2d1");
    }

    #[test]
    fn cousins_that_disagree_are_an_error() {
        let error = outcome(&["a@1", "c@1"], "a 1 b@[1]; c 1 b@2; b 1; b 2");
        assert!(error.contains("a 1.0.0 needs b@[1], but c 1.0.0 needs b@2"), "{error}");
        assert_eq!(outcome(&["a@1"], "a 1 b@2; b 1"), "no b@2");
    }

    #[test]
    fn cycles_and_a_long_chain_of_diamonds_end() {
        assert_eq!(outcome(&["a@1"], "a 1 b@1; b 1 a@1"), "a1b1");
        let diamond = |n| format!("t{n} 1 l{n}@1 r{n}@1; l{n} 1 t{0}@1; r{n} 1 t{0}@1; ", n + 1);
        assert_eq!(outcome(&["t0@1"], &((0..60).map(diamond).collect::<String>() + "t60 1")).matches('t').count(), 61);
    }
}
