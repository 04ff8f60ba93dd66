//! A package's manifest.

use roxmltree::{Document, Node};

use crate::framework;
use crate::requirement::{self, Requirement};
use crate::version::Version;

pub struct Nuspec {
    pub id: String,
    pub version: Version,
    /// Of the nearest framework.
    pub dependencies: Vec<Requirement>,
}

impl Nuspec {
    pub fn parse(text: &str) -> Result<Nuspec, String> {
        let document = Document::parse(text).map_err(|error| format!("not valid XML: {error}"))?;
        let metadata = children(document.root_element(), "metadata").next().ok_or("there is no <metadata>")?;
        let field = |name| {
            let text = children(metadata, name).next().and_then(|node| node.text());
            text.map(str::trim).ok_or_else(|| format!("there is no <{name}>"))
        };
        let (id, version) = (field("id")?, field("version")?);
        requirement::check_id(id)?;
        let version = Version::parse(version).ok_or_else(|| format!("`{version}` is not a version"))?;
        let groups = children(metadata, "dependencies").flat_map(nearest_groups);
        let dependencies = groups.flat_map(|group| children(group, "dependency")).map(|dependency| {
            let range = dependency.attribute("version").filter(|range| !range.trim().is_empty());
            Requirement::new(dependency.attribute("id").unwrap_or("").trim(), range.unwrap_or("0.0.0"))
        });
        Ok(Nuspec { id: id.to_owned(), version, dependencies: dependencies.collect::<Result<_, _>>()? })
    }

    pub fn key(&self) -> String {
        self.id.to_lowercase()
    }
}

/// A list without groups is its own group.
fn nearest_groups<'a>(dependencies: Node<'a, 'a>) -> Vec<Node<'a, 'a>> {
    let target = |group: Node<'a, 'a>| group.attribute("targetFramework").unwrap_or("");
    let groups: Vec<_> = children(dependencies, "group").collect();
    if groups.is_empty() {
        return vec![dependencies];
    }
    let nearest = framework::nearest_name(groups.iter().copied().map(target));
    groups.into_iter().filter(|&group| Some(target(group)) == nearest).collect()
}

/// Ignores namespaces, of which the schema has had several.
fn children<'a>(parent: Node<'a, 'a>, name: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    parent.children().filter(move |child| child.tag_name().name() == name)
}
