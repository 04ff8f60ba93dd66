//! Which Java package each namespace becomes.

use super::names::{digest, source_identifier};
use crate::api::{Options, Request, Role};
use crate::program::Program;

/// Only the JDK may define a package in the first, and its modules hide those that they share in the second.
const RESERVED_ROOTS: [&str; 2] = ["java", "javax"];

/// Leaves room for the rest of a path within the 1,024 bytes that macOS allows.
const MAX_FOLDER: usize = 300;

/// The namespace in lower case, with a `/` after each part.
pub(crate) fn folder(namespace: &str) -> String {
    let lower = namespace.to_lowercase();
    let parts = lower.split('.').filter(|part| !part.is_empty());
    let whole: String = parts.map(|part| file_stem(source_identifier(part)) + "/").collect();
    if whole.len() <= MAX_FOLDER {
        return whole;
    }
    format!("{}_{}/", &whole[..whole.floor_char_boundary(MAX_FOLDER - 10)], digest(&lower, 8))
}

/// On Windows, a file or folder with the name of a device is that device, whatever its extension.
pub(crate) fn file_stem(name: String) -> String {
    match name.to_ascii_lowercase().as_bytes() {
        b"aux" | b"con" | b"nul" | b"prn" | [b'c', b'o', b'm', b'1'..=b'9'] | [b'l', b'p', b't', b'1'..=b'9'] => {
            name + "_"
        }
        _ => name,
    }
}

/// What is left of the namespace, if it is `root` or lies in it.
fn below(namespace: &str, root: &str) -> Option<String> {
    let namespace = namespace.to_lowercase();
    let rest = namespace.strip_prefix(&root.to_lowercase())?;
    (rest.is_empty() || rest.starts_with('.')).then(|| rest.into())
}

/// The folder of a named assembly's namespace.
pub(crate) fn public_folder(options: &Options, namespace: &str) -> String {
    let mapped = options.packages.iter().filter_map(|(root, package)| Some((package, below(namespace, root)?)));
    let prefixed = options.package_prefix.as_ref().map(|prefix| (prefix, namespace.into()));
    match mapped.min_by_key(|(_, rest)| rest.len()).or(prefixed) {
        Some((package, rest)) => format!("{}/{}", package.replace('.', "/"), folder(&rest)),
        None => match folder(namespace) {
            whole if whole.split('/').next().is_some_and(|root| RESERVED_ROOTS.contains(&root)) => {
                whole.replacen('/', "_/", 1)
            }
            whole => whole,
        },
    }
}

pub(crate) fn runtime_package(request: &Request) -> Result<String, String> {
    let options = &request.options;
    let first = request.inputs.first().filter(|input| input.role == Role::Named).ok_or("no assembly was named")?;
    options.runtime_package.iter().try_for_each(|package| check("runtimePackage", package))?;
    options.package_prefix.iter().try_for_each(|package| check("packagePrefix", package))?;
    options.packages.values().try_for_each(|package| check("packages", package))?;
    Ok(match &options.runtime_package {
        Some(given) => given.replace('.', "/"),
        None => public_folder(options, first.name) + "dotnet",
    })
}

fn check(option: &str, package: &str) -> Result<(), String> {
    match package.split('.').all(|part| source_identifier(part) == part) && package.split('.').next() != Some("java") {
        true => Ok(()),
        false => Err(format!("{option}: \"{package}\" is not a Java package name that a library may use")),
    }
}

impl Program<'_> {
    /// A misspelt namespace would otherwise leave its types where the user does not look for them.
    pub fn check_mapped_namespaces(&self) -> Result<(), String> {
        let is_used = |root: &str| {
            let named = self.assembly_ids().filter(|&assembly| self.role(assembly) == Role::Named);
            named.flat_map(|it| self.definitions(it)).any(|it| below(self.info(it).namespace, root).is_some())
        };
        match self.options.packages.keys().find(|root| !is_used(root)) {
            Some(root) => Err(format!("packages: no named assembly has the namespace \"{root}\"")),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_mapped_namespace_wins_and_the_prefix_takes_the_rest() {
        let packages = [("Acme", "com.acme"), ("acme.pricing", "com.Prices")].map(|(a, b)| (a.into(), b.into())).into();
        let options = Options { packages, package_prefix: Some("net".into()), ..Options::default() };
        let folders = ["Acme", "Acme.Int", "Acme.Pricing.Rules", "AcmeCorp", "Java", ""];
        let expected = ["com/acme/", "com/acme/int_/", "com/Prices/rules/", "net/acmecorp/", "net/java/", "net/"];
        assert_eq!(folders.map(|namespace| public_folder(&options, namespace)), expected);
    }

    #[test]
    fn no_namespace_lands_among_the_packages_of_the_jdk() {
        let folders = ["Java.Util", "Javax.Xml", "JavaScript", "Acme.Java"];
        let expected = ["java_/util/", "javax_/xml/", "javascript/", "acme/java/"];
        assert_eq!(folders.map(|namespace| public_folder(&Options::default(), namespace)), expected);
    }
}
