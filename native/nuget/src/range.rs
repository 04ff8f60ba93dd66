//! Version ranges in interval notation, and floating versions.

use std::fmt;
use std::ops::{Bound, RangeBounds};

use crate::version::Version;

#[derive(Clone, Debug)]
pub struct Range {
    text: String,
    lower: Bound<Version>,
    upper: Bound<Version>,
    float: Option<Float>,
}

/// A pattern such as `6.*` or `1.2.0-rc.*`.
#[derive(Clone, Debug)]
struct Float {
    numbers: Vec<u32>,
    /// What a matching prerelease starts with, if any matches.
    prerelease: Option<String>,
}

impl Range {
    pub fn parse(text: &str) -> Option<Range> {
        let text: String = text.split_whitespace().collect();
        let is_interval = text.starts_with(['[', '(']);
        let inside = if is_interval { text[1..].strip_suffix([']', ')'])? } else { &text };
        let (low, high) = match inside.split_once(',') {
            Some(bounds) if is_interval => bounds,
            None if text.starts_with('[') && text.ends_with(']') => (inside, inside),
            None if !is_interval && !inside.is_empty() => (inside, ""),
            _ => return None,
        };
        let (float, low) = if low.contains('*') {
            Float::parse(low).map(|(float, lowest)| (Some(float), lowest))?
        } else {
            (None, low.to_owned())
        };
        let bound = |version: &str, is_open| match version {
            "" => Some(Bound::Unbounded),
            _ => Version::parse(version).map(if is_open { Bound::Excluded } else { Bound::Included }),
        };
        let (lower, upper) = (bound(&low, text.starts_with('('))?, bound(high, text.ends_with(')'))?);
        let is_backwards = limit(&lower).zip(limit(&upper)).is_some_and(|(low, high)| low > high);
        (!inside.trim_matches(',').is_empty() && !is_backwards).then_some(Range { text, lower, upper, float })
    }

    pub fn contains(&self, version: &Version) -> bool {
        (self.lower.as_ref(), self.upper.as_ref()).contains(version)
    }

    /// The version that wins, if it exists, whatever else a feed has.
    pub fn ideal(&self) -> Option<&Version> {
        limit(&self.lower).filter(|lowest| self.float.is_none() && self.contains(lowest))
    }

    /// The highest match of a floating version, else the lowest applicable version.
    pub fn best<'a>(&self, available: impl Iterator<Item = &'a Version>) -> Option<&'a Version> {
        let allows_prerelease = [&self.lower, &self.upper].into_iter().filter_map(limit).any(Version::is_prerelease);
        let applicable: Vec<_> =
            available.filter(|it| self.contains(it) && (allows_prerelease || !it.is_prerelease())).collect();
        let floated = applicable.iter().filter(|it| self.float.as_ref().is_some_and(|float| float.matches(it))).max();
        floated.or(applicable.iter().min()).copied()
    }
}

fn limit(bound: &Bound<Version>) -> Option<&Version> {
    match bound {
        Bound::Included(version) | Bound::Excluded(version) => Some(version),
        Bound::Unbounded => None,
    }
}

impl Float {
    /// Also gives the lowest version that matches.
    fn parse(text: &str) -> Option<(Float, String)> {
        let (digits, prerelease) = match text.split_once('-') {
            Some((digits, label)) => (digits, Some(label.strip_suffix('*')?.to_ascii_lowercase())),
            None => (text, None),
        };
        let (zeroed, fixed) = match digits.strip_suffix('*') {
            Some(start) if start.is_empty() || start.ends_with('.') => {
                (format!("{start}0"), start.matches('.').count())
            }
            _ => (digits.to_owned(), 4),
        };
        let numbers = Version::parse(&zeroed)?.numbers[..fixed].to_vec();
        let lowest = match &prerelease {
            Some(start) if start.is_empty() || start.ends_with('.') => format!("{zeroed}-{start}0"),
            Some(start) => format!("{zeroed}-{start}"),
            None => zeroed,
        };
        Some((Float { numbers, prerelease }, lowest))
    }

    fn matches(&self, version: &Version) -> bool {
        let has_label = self.prerelease.as_ref().is_some_and(|start| version.prerelease.starts_with(start));
        version.numbers.starts_with(&self.numbers) && (has_label || !version.is_prerelease())
    }
}

impl fmt::Display for Range {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_takes_its_lowest_version_and_a_float_its_highest() {
        let feed = "1.0.0-beta 1.0.0 1.1.0 1.1.1 1.1.2-alpha 1.2.0-rc.1 1.2.0-rc.2 1.2.1 2.0.0 3.0.0-beta";
        let feed: Vec<_> = feed.split(' ').map(|text| Version::parse(text).unwrap()).collect();
        let choices = [
            ("1.0", "1.0.0"),
            ("0.9", "1.0.0"),
            ("1.1.2-a", "1.1.2-alpha"),
            ("(1.1.1,)", "1.2.1"),
            ("[1.1]", "1.1.0"),
            ("[1.2]", ""),
            ("(,1.0)", ""),
            ("(, 1.0]", "1.0.0"),
            ("[1.3,2.0)", ""),
            ("2.1", ""),
            ("*", "2.0.0"),
            ("1.*", "1.2.1"),
            ("1.1.*", "1.1.1"),
            ("0.*", "1.0.0"),
            ("*-*", "3.0.0-beta"),
            ("1.1.*-*", "1.1.2-alpha"),
            ("1.2.0-RC.*", "1.2.0-rc.2"),
            ("1.0.0-*", "1.0.0"),
            ("[1.*,1.2)", "1.1.1"),
        ];
        for (range, expected) in choices {
            let best = Range::parse(range).unwrap().best(feed.iter());
            assert_eq!(best.map_or(String::new(), Version::to_string), expected, "{range}");
        }
    }

    #[test]
    fn malformed_ranges_are_refused() {
        for text in ["", "[", "[]", "(,)", "(1.0)", "[1.0", "[2,1]", "1,2", "[1,2,3]", "1.*.3", "[1.*]", "latest"] {
            assert!(Range::parse(text).is_none(), "{text}");
        }
    }
}
