//! Chooses among a package's target frameworks, for a consumer that is .NET 10.

use crate::version::Version;

/// The runtime identifiers whose assets fit the platform pack's IL, the nearest first.
pub const RUNTIMES: [&str; 5] = ["linux-x64", "linux", "unix-x64", "unix", "any"];

/// A later family is nearer. As in the .NET SDK, .NET Framework is the last resort.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Family {
    Framework,
    Any,
    Portable,
    Standard,
    Core,
}

/// The nearest of some folder names or monikers. An empty one fits every framework.
pub fn nearest_name<'a>(names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    names.filter_map(|name| Some((nearness(name)?, name))).max().map(|(_, name)| name)
}

fn nearness(name: &str) -> Option<(Family, [u32; 4])> {
    let name = name.trim().to_ascii_lowercase().replace(",version=v", "").replace(",profile=", "-");
    let name = name.trim_start_matches('.');
    let (name, suffix) = name.split_once('-').unwrap_or((name, ""));
    let (family, digits) = name.split_at(name.find(|it: char| it.is_ascii_digit()).unwrap_or(name.len()));
    let version = match digits {
        "" => [0; 4],
        _ if digits.contains('.') => Version::parse(digits)?.numbers,
        _ => Version::parse(&digits.chars().map(String::from).collect::<Vec<_>>().join("."))?.numbers,
    };
    let (family, newest) = match (family, suffix) {
        ("" | "any", "") => (Family::Any, [0; 4]),
        ("portable" | "netportable", _) => (Family::Portable, [u32::MAX; 4]),
        ("netstandard", "") => (Family::Standard, [2, 1, 0, 0]),
        ("net" | "netcoreapp", "") if family != "net" || version[0] >= 5 => (Family::Core, [10, 0, 0, 0]),
        ("net" | "netframework", "" | "client" | "full") => (Family::Framework, [4, 8, 1, 0]),
        _ => return None,
    };
    (version <= newest).then_some((family, version))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frameworks_are_taken_nearest_first() {
        let mut names = vec!["net11.0", "net10.0-windows7.0", "netstandard2.2", "monoandroid10", "sl5", "netcore50"];
        assert_eq!(nearest_name(names.iter().copied()), None);
        let farthest_first = [
            "net",
            "net20",
            "net40-client",
            ".NETFramework4.5",
            "net462",
            "net48",
            "",
            "portable-net45+win8",
            "netstandard1.3",
            ".NETStandard2.0",
            ".NETStandard,Version=v2.1",
            "netcoreapp3.1",
            ".NETCoreApp5.0",
            "NET9.0",
            "net10.0",
        ];
        for name in farthest_first {
            names.insert(0, name);
            assert_eq!(nearest_name(names.iter().copied()), Some(name));
        }
    }
}
