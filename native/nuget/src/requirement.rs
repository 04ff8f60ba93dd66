//! What a user or a package asks for.

use std::fmt;

use crate::range::Range;

/// NuGet's limit.
const ID_LENGTH: usize = 100;

#[derive(Clone, Debug)]
pub struct Requirement {
    pub id: String,
    pub range: Range,
}

impl Requirement {
    pub fn new(id: &str, range: &str) -> Result<Requirement, String> {
        check_id(id)?;
        let range = Range::parse(range)
            .ok_or_else(|| format!("`{range}` is not a version or range of {id}, such as 1.2.3, [1.2,2.0) or 1.*"))?;
        Ok(Requirement { id: id.to_owned(), range })
    }

    /// Reads `Id@range`, or `Id:range` as Java's tools write it. A bare id is the newest release.
    pub fn parse(coordinates: &str) -> Result<Requirement, String> {
        let (id, range) = coordinates.split_once(['@', ':']).unwrap_or((coordinates, "*"));
        Requirement::new(id.trim(), range)
    }

    /// Ids are compared without regard to case.
    pub fn key(&self) -> String {
        self.id.to_lowercase()
    }
}

/// A valid id is also safe in a file name and an address.
pub fn check_id(id: &str) -> Result<(), String> {
    let is_word = |word: &str| !word.is_empty() && word.chars().all(|it| it.is_alphanumeric() || it == '_');
    if id.len() <= ID_LENGTH && id.split(['.', '-']).all(is_word) {
        return Ok(());
    }
    Err(format!("`{id}` is not a package id; a package is named as in Newtonsoft.Json@13.0.3"))
}

impl fmt::Display for Requirement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}@{}", self.id, self.range)
    }
}
