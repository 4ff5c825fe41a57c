//! Finds a library's files and reads them in parallel.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::de::DeserializeOwned;
use walkdir::WalkDir;

use super::{read_guide, read_item, read_page};
use crate::model::{Flaw, FlawKind, Item, Library, Research, Source, Span};

pub const MAX_FILE_BYTES: u64 = 8 << 20;
/// The plan lists the whole library.
const MAX_RESEARCH_BYTES: u64 = 256 << 20;

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("cannot read {}: {source}", path.display())]
    Unreadable { path: PathBuf, source: io::Error },
    #[error("no items in {}: a library keeps them in items/, as .md or .yaml files", .0.display())]
    NoItems(PathBuf),
}

/// The library that `path` is, or whose `items/`, `library/` or `research/` holds it.
pub fn root_of(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    let is_content = |folder: &Path| ["items", "library", "research"].iter().any(|name| folder.ends_with(name));
    let parents = path.ancestors().filter(|folder| is_content(folder)).filter_map(Path::parent);
    std::iter::once(path.as_path()).chain(parents).find(|root| root.join("items").is_dir()).map(Path::to_owned)
}

/// Reads the library at `root`, without the files whose relative paths are `excluded`.
pub fn load(root: &Path, excluded: &(dyn Fn(&str) -> bool + Sync)) -> Result<Library, LoadError> {
    std::fs::metadata(root).map_err(|source| LoadError::Unreadable { path: root.into(), source })?;
    let list =
        |folder, extensions: &[&str]| list(root, folder, extensions).into_iter().filter(|(path, _)| !excluded(path));
    let read_items = || {
        let files: Vec<_> = list("items", &["md", "yaml", "yml"]).filter(|(path, _)| !is_aside(path)).collect();
        files.into_par_iter().map(|(path, file)| item(path, file)).collect::<Vec<_>>()
    };
    let read_rest = || {
        let (mut pages, mut categories, mut pathways) = (Vec::new(), Vec::new(), Vec::new());
        for (path, file) in list("library", &["md"]) {
            let name = path.rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
            match name.as_str() {
                "_category.md" => categories.push(read(path, file, read_guide, |guide| &mut guide.flaws)),
                "_pathway.md" => pathways.push(read(path, file, read_guide, |guide| &mut guide.flaws)),
                _ if is_aside(&path) => {}
                _ => pages.push(read(path, file, read_page, |page| &mut page.flaws)),
            }
        }
        let plan = research(root, "research/plan-spec.json");
        (pages, categories, pathways, plan, research(root, "research/b-leaf-legacy-allowlist.json"))
    };
    let ((pages, categories, pathways, plan, allowlist), items) = rayon::join(read_rest, read_items);
    if items.is_empty() {
        return Err(LoadError::NoItems(root.into()));
    }
    let mut library = Library::new(items, pages);
    (library.root, library.categories, library.pathways) = (root.into(), categories, pathways);
    (library.plan, library.allowlist) = (plan, allowlist);
    Ok(library)
}

/// Reads a file that is in no library as a library of one item.
pub fn load_loose(file: &Path) -> Result<Library, LoadError> {
    File::open(file).map_err(|source| LoadError::Unreadable { path: file.into(), source })?;
    let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut library = Library::new(vec![item(name, Ok(file.into()))], Vec::new());
    library.root = file.parent().unwrap_or(file).into();
    Ok(library)
}

fn item(path: String, file: io::Result<PathBuf>) -> Item {
    read(path, file, read_item, |item| &mut item.flaws)
}

/// Templates and notes that sit beside the content.
fn is_aside(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or_default();
    name.starts_with('_') || name.eq_ignore_ascii_case("readme.md")
}

/// The files under `folder`, sorted by relative path. What cannot be entered is listed with its error.
fn list(root: &Path, folder: &str, extensions: &[&str]) -> Vec<(String, io::Result<PathBuf>)> {
    let relative = |path: &Path| {
        let inside = path.strip_prefix(root).unwrap_or(path);
        inside.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    };
    let is_wanted = |path: &Path| {
        path.extension().is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
    };
    let walk = WalkDir::new(root.join(folder)).follow_links(true).into_iter();
    let entries = walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut files: Vec<_> = entries
        .filter_map(|entry| match entry {
            Ok(entry) => (entry.file_type().is_file() && is_wanted(entry.path()))
                .then(|| (relative(entry.path()), Ok(entry.into_path()))),
            Err(error) if error.depth() == 0 => None,
            Err(error) => {
                let why = error
                    .io_error()
                    .map_or("a symbolic link leads back to its own folder".into(), io::Error::to_string);
                Some((relative(error.path()?), Err(io::Error::other(why))))
            }
        })
        .collect();
    files.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    files
}

fn read_text(file: &Path, limit: u64) -> io::Result<String> {
    let file = File::open(file)?;
    let size = file.metadata()?.len();
    if size > limit {
        return Err(io::Error::other(format!("it has {size} bytes, and the limit is {} MiB", limit >> 20)));
    }
    let mut text = String::with_capacity(size as usize);
    file.take(limit).read_to_string(&mut text)?;
    Ok(text)
}

fn unreadable(error: &io::Error) -> Flaw {
    Flaw::new(FlawKind::Unreadable, Span::default(), error.to_string())
}

/// An unreadable file stands as an empty one with a single flaw, so that its name still resolves.
fn read<T>(path: String, file: io::Result<PathBuf>, parse: fn(Source) -> T, flaws: fn(&mut T) -> &mut Vec<Flaw>) -> T {
    match file.and_then(|file| read_text(&file, MAX_FILE_BYTES)) {
        Ok(text) => parse(Source::new(path, text)),
        Err(error) => {
            let mut parsed = parse(Source::new(path, ""));
            *flaws(&mut parsed) = vec![unreadable(&error)];
            parsed
        }
    }
}

fn research<T: DeserializeOwned>(root: &Path, path: &str) -> Option<Research<T>> {
    let text = match read_text(&root.join(path), MAX_RESEARCH_BYTES) {
        Ok(text) => text,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return None,
        Err(error) => return Some(Research { source: Source::new(path, ""), content: Err(unreadable(&error)) }),
    };
    let content = serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| unreadable(&error.into()));
    Some(Research { source: Source::new(path, text), content })
}
