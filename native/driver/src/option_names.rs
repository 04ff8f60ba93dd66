//! The names of the options in `cil2jvm.toml` and the plugins, taken from their one definition.

use clap::{Args, Command};

use crate::options::{Import, Settings};

pub fn of_import() -> Vec<String> {
    ["name", "assemblies"].map(String::from).into_iter().chain(of::<Import>()).collect()
}

pub fn of_settings() -> Vec<String> {
    of::<Settings>()
}

/// Leaves out the switches that only tests use.
fn of<T: Args>() -> Vec<String> {
    let command = T::augment_args(Command::new(""));
    command.get_arguments().filter(|it| !it.is_hide_set()).map(|it| camel_case(it.get_id().as_str())).collect()
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}

/// Says that `mistyped` is none of `valid`, and which of them is most like it.
pub fn unknown(mistyped: &str, valid: &[String]) -> String {
    let likeness = |name: &&String| strsim::jaro_winkler(&name.to_lowercase(), &mistyped.to_lowercase());
    let nearest = valid.iter().max_by(|left, right| likeness(left).total_cmp(&likeness(right)));
    format!("unknown option `{mistyped}`; the nearest is `{}`", nearest.map_or("", String::as_str))
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::*;

    /// A build tool makes the jar itself, names the import, and keeps the list of files with its other records.
    const NOT_IN_PLUGINS: [&str; 3] = ["jar", "fileList", "name"];

    fn missing_from(file: &str, exempt: &[&str], mention: impl Fn(&str) -> String) -> Vec<String> {
        let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(file)).unwrap();
        let names = of_import().into_iter().chain(of_settings());
        names.filter(|name| !exempt.contains(&name.as_str()) && !text.contains(&mention(name))).collect()
    }

    #[test]
    fn every_option_is_in_the_manual_and_in_both_plugins() {
        let gradle = "gradle-plugin/src/main/java/dev/cil2jvm/gradle/ImportOptions.java";
        let maven = "maven-plugin/src/main/java/dev/cil2jvm/maven/ImportOptions.java";
        let missing = [
            missing_from("docs/options.md", &[], |name| format!("\n| `{name}` |")),
            missing_from(gradle, &NOT_IN_PLUGINS, |name| format!(" {}();", camel_case(&format!("get_{name}")))),
            missing_from(maven, &NOT_IN_PLUGINS, |name| format!(" {name};")),
        ];
        assert!(missing.iter().all(Vec::is_empty), "missing from the manual, Gradle and Maven: {missing:?}");
    }
}
