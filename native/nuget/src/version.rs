//! Package versions: SemVer 2.0 with up to four numbers, compared without regard to case or build metadata.

use std::cmp::Ordering;
use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Version {
    pub numbers: [u32; 4],
    /// In lower case; empty for a release.
    pub prerelease: String,
}

impl Version {
    pub fn parse(text: &str) -> Option<Version> {
        let (text, metadata) = split(text.trim(), '+');
        let (digits, prerelease) = split(text, '-');
        let is_label =
            |label: &str| !label.is_empty() && label.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-');
        if !metadata.into_iter().chain(prerelease).all(|labels| labels.split('.').all(is_label)) {
            return None;
        }
        let mut numbers = [0; 4];
        for (index, part) in digits.split('.').enumerate() {
            *numbers.get_mut(index)? = part.parse().ok()?;
        }
        Some(Version { numbers, prerelease: prerelease.unwrap_or("").to_ascii_lowercase() })
    }

    pub fn is_prerelease(&self) -> bool {
        !self.prerelease.is_empty()
    }

    /// A number sorts before any text.
    fn labels(&self) -> impl Iterator<Item = (bool, Option<u64>, &str)> {
        self.prerelease.split('.').map(|label| {
            let number = label.parse().ok();
            (number.is_none(), number, label)
        })
    }
}

fn split(text: &str, separator: char) -> (&str, Option<&str>) {
    text.split_once(separator).map_or((text, None), |(before, after)| (before, Some(after)))
}

impl Ord for Version {
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |version: &Version| (version.numbers, !version.is_prerelease());
        rank(self).cmp(&rank(other)).then_with(|| self.labels().cmp(other.labels()))
    }
}

impl PartialOrd for Version {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The normalised form, which feeds use in addresses.
impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [major, minor, patch, revision] = self.numbers;
        write!(formatter, "{major}.{minor}.{patch}")?;
        if revision != 0 {
            write!(formatter, ".{revision}")?;
        }
        if self.is_prerelease() {
            write!(formatter, "-{}", self.prerelease)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_normalised() {
        let forms = [("1", "1.0.0"), ("1.01.1", "1.1.1"), ("1.0.0.0", "1.0.0"), ("1.0.0.1-RC-2+r3", "1.0.0.1-rc-2")];
        for (text, normalised) in forms {
            assert_eq!(Version::parse(text).unwrap().to_string(), normalised);
        }
        for text in ["", "v1", "1.", "1.2.3.4.5", "1.0-", "1.0-a..b", "1.0-a/b", "1.0+"] {
            assert_eq!(Version::parse(text), None, "{text}");
        }
    }

    #[test]
    fn prereleases_sort_by_label_and_before_their_release() {
        let texts =
            "1.0.0 1.0.1-2 1.0.1-10 1.0.1-alpha10 1.0.1-alpha2 1.0.1-BETA 1.0.1-rc 1.0.1-rc.2 1.0.1-rc.10 1.0.1";
        let versions: Vec<_> = texts.split(' ').map(|text| Version::parse(text).unwrap()).collect();
        assert!(versions.is_sorted_by(|left, right| left < right));
    }
}
