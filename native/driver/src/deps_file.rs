//! The `NAME.deps.json` beside an assembly, which says where its dependencies are.

use std::path::{Path, PathBuf};

use cil2jvm_nuget::RUNTIMES;
use serde_json::{Map, Value};

use crate::class_directory::is_contained;
use crate::error::Result;
use crate::runtime_config::read_json;

#[derive(Default)]
pub struct Listed {
    /// Assets for our runtime. They come before a file beside the assembly, which is often a stub that throws.
    pub specific: Vec<PathBuf>,
    /// Portable assets in package folders.
    pub portable: Vec<PathBuf>,
}

impl Listed {
    /// Adds the files that exist, of those that the file beside `assembly`, if there is one, lists.
    pub fn add(&mut self, assembly: &Path, package_folders: &[PathBuf]) -> Result<()> {
        let Some(deps) = read_json(&assembly.with_extension("deps.json"))? else { return Ok(()) };
        let target = &deps["targets"][deps["runtimeTarget"]["name"].as_str().unwrap_or_default()];
        for (name, library) in entries(target) {
            let package = deps["libraries"][name]["path"].as_str().map_or_else(|| name.to_lowercase(), Into::into);
            let packages = package_folders.iter().filter(|_| is_contained(&package)).map(|it| it.join(&package));
            let roots: Vec<_> = assembly.parent().map(Path::to_owned).into_iter().chain(packages).collect();
            let locate = |(asset, _): (&String, &Value)| {
                roots.iter().filter(|_| is_contained(asset)).map(|root| root.join(asset)).find(|path| path.is_file())
            };
            for runtime in RUNTIMES {
                let fits = |(_, it): &(&String, &Value)| it["rid"] == runtime && it["assetType"] == "runtime";
                self.specific.extend(entries(&library["runtimeTargets"]).filter(fits).filter_map(locate));
            }
            self.portable.extend(entries(&library["runtime"]).filter_map(locate));
        }
        Ok(())
    }
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flat_map(Map::iter)
}
