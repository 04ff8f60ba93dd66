//! ICU4J, which the overlay calls for everything that depends on a culture. It lies beside the platform pack.
//!
//! An output that has to run by itself gets a copy of it below its own runtime package, so that it shares no class
//! with another import, or with the application's own ICU4J.

use std::fs;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use memchr::memmem::{self, Finder};
use zip::ZipArchive;

use crate::class_directory::File;
use crate::class_file::ClassFile;
use crate::error::{Error, IoContext, Result};
use crate::export::Destination;
use crate::report::Summary;

const FILE_NAME: &str = "icu4j.jar";
const PACKAGE: &str = "com/ibm/icu";

/// `scripts/setup` adds it to the jar.
const LICENCE: &str = "META-INF/LICENSE-icu4j.txt";

/// Whether a class has one of ICU4J's in its constant pool.
pub fn is_needed(files: &[File]) -> bool {
    let package = Finder::new(PACKAGE);
    files.iter().any(|(name, contents)| name.ends_with(".class") && package.find(contents).is_some())
}

pub fn locate(pack: &Path) -> Result<PathBuf> {
    let path = pack.with_file_name(FILE_NAME);
    let path = std::path::absolute(&path).unwrap_or(path);
    if !path.is_file() {
        let cause = "no such file; keep it beside the platform pack, or convert with --invariant-globalization";
        return Err(Error::file(&path, cause));
    }
    Ok(path)
}

/// One import's copy of ICU4J.
pub struct Bundle {
    pub original: PathBuf,
    package: String,
}

impl Bundle {
    pub fn new(pack: &Path, runtime_package: &str) -> Result<Bundle> {
        Ok(Bundle { original: locate(pack)?, package: format!("{}/icu4j", runtime_package.replace('.', "/")) })
    }

    /// Makes converted classes call this copy. Their string literals are the user's, and stay as they are.
    pub fn redirect(&self, files: &mut [File]) -> Result<()> {
        let (finder, package) = (Finder::new(PACKAGE), cesu8::to_java_cesu8(&self.package));
        for (name, class) in files.iter_mut().filter(|(name, it)| name.ends_with(".class") && finder.find(it).is_some())
        {
            let rename =
                |text: &[u8], is_literal| if is_literal { text.to_vec() } else { replace(text, PACKAGE, &package) };
            let renamed = ClassFile::parse(class).and_then(|class| class.renamed(rename));
            *class = renamed.ok_or_else(|| Error::Failed(format!("cannot give {name} its own ICU4J")))?;
        }
        Ok(())
    }

    /// The new name of an entry of the original, if it is data, which is copied as it is.
    pub fn data_name(&self, entry: &str) -> Option<String> {
        self.name_of(entry).filter(|_| !is_code(entry))
    }

    /// The files that are not data, renamed inside and out.
    pub fn code(&self) -> Result<Vec<File>> {
        self.read(is_code)
    }

    fn name_of(&self, entry: &str) -> Option<String> {
        match entry.strip_prefix(PACKAGE) {
            Some(rest) => (!rest.ends_with('/')).then(|| format!("{}{rest}", self.package)),
            None => (entry == LICENCE).then(|| format!("META-INF/LICENSE-{}.txt", self.package.replace('/', "."))),
        }
    }

    fn open(&self) -> Result<ZipArchive<BufReader<fs::File>>> {
        let file = fs::File::open(&self.original).cannot("read", &self.original)?;
        ZipArchive::new(BufReader::new(file)).cannot("read", &self.original)
    }

    fn read(&self, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<File>> {
        let (mut jar, mut files) = (self.open()?, Vec::new());
        let dotted = self.package.replace('/', ".");
        let (slashed, dotted) = (cesu8::to_java_cesu8(&self.package), cesu8::to_java_cesu8(&dotted));
        // ICU4J finds its data, its settings and some of its classes by name.
        let rename = |text: &[u8], _| replace(&replace(text, PACKAGE, &slashed), "com.ibm.icu", &dotted);
        for index in 0..jar.len() {
            let entry = jar.name_for_index(index).filter(|entry| is_wanted(entry));
            let Some(name) = entry.and_then(|entry| self.name_of(entry)) else { continue };
            let mut contents = Vec::new();
            let mut entry = jar.by_index(index).cannot("read", &self.original)?;
            entry.read_to_end(&mut contents).cannot("read", &self.original)?;
            if name.ends_with(".class") {
                let renamed = ClassFile::parse(&contents).and_then(|class| class.renamed(rename));
                contents =
                    renamed.ok_or_else(|| Error::file(&self.original, format!("{} is damaged", entry.name())))?;
            } else if is_code(&name) {
                contents = rename(&contents, false);
            }
            files.push((name, contents));
        }
        Ok(files)
    }

    /// Tells this copy from any other, without reading its 30 MB.
    fn stamp(&self) -> Result<String> {
        let size = fs::metadata(&self.original).cannot("read", &self.original)?.len();
        Ok(format!("{} {size} {}", self.package, env!("CIL2JVM_BUILD")))
    }

    fn is_in(&self, folder: &Path) -> Result<bool> {
        Ok(self.open()?.file_names().filter_map(|entry| self.name_of(entry)).all(|name| folder.join(name).is_file()))
    }
}

/// Puts `bundle` into `folder`, or with `None` takes the last one out. Its records lie beside `file_list`.
/// Returns whether anything changed.
pub fn synchronise(bundle: Option<&Bundle>, folder: &Path, file_list: &Path) -> Result<bool> {
    let [list, stamp] = ["icu", "icu-stamp"].map(|extension| file_list.with_added_extension(extension));
    let files = match bundle {
        None if !list.exists() => return Ok(false),
        None => Vec::new(),
        Some(it) if fs::read_to_string(&stamp).ok() == Some(it.stamp()?) && it.is_in(folder)? => return Ok(false),
        Some(bundle) => bundle.read(|_| true)?,
    };
    let _ = fs::remove_file(&stamp);
    let changed =
        Destination::Folder { path: folder, file_list: Some(&list) }.write(files, &Summary::default(), None)?;
    match bundle {
        Some(bundle) => fs::write(&stamp, bundle.stamp()?).cannot("write", &stamp)?,
        None => fs::remove_file(&list).cannot("remove", &list)?,
    }
    Ok(changed)
}

fn is_code(entry: &str) -> bool {
    entry.ends_with(".class") || entry.ends_with(".properties")
}

fn replace(text: &[u8], old: &str, new: &[u8]) -> Vec<u8> {
    let (mut replaced, mut end) = (Vec::with_capacity(text.len()), 0);
    for start in memmem::find_iter(text, old) {
        replaced.extend(&text[end..start]);
        replaced.extend(new);
        end = start + old.len();
    }
    replaced.extend(&text[end..]);
    replaced
}
