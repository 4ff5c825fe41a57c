//! Finds a library's files and reads them in parallel.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::de::DeserializeOwned;
use walkdir::WalkDir;

use super::{read_guide, read_item, read_page};
use crate::model::{ALLOWLIST_PATH, Flaw, FlawKind, Item, Library, PLAN_PATH, Research, Source, Span, without_bom};

pub const MAX_FILE_BYTES: u64 = 8 << 20;
/// The plan lists the whole library.
const MAX_RESEARCH_BYTES: u64 = 256 << 20;
const CATEGORY: &str = "_category.md";
const PATHWAY: &str = "_pathway.md";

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
    let is_inner = |folder: &Path| ["items", "library", "research"].iter().any(|name| folder.ends_with(name));
    let parents = path.ancestors().filter(|folder| is_inner(folder)).filter_map(Path::parent);
    std::iter::once(path.as_path()).chain(parents).find(|root| root.join("items").is_dir()).map(Path::to_owned)
}

/// Reads the library at `root`, without the files whose relative paths are `excluded`.
pub fn load(root: &Path, excluded: &(dyn Fn(&str) -> bool + Sync)) -> Result<Library, LoadError> {
    std::fs::metadata(root).map_err(|source| LoadError::Unreadable { path: root.into(), source })?;
    let research = [PLAN_PATH, ALLOWLIST_PATH].into_iter().filter(|path| root.join(path).exists());
    let research = research.map(|path| (path.to_owned(), Ok(root.join(path))));
    let (mut items_left_out, mut others_left_out) = (Vec::new(), Vec::new());
    let without_excluded = |mut files: Vec<(String, _)>, left_out: &mut Vec<_>| {
        left_out.extend(files.extract_if(.., |(path, _)| excluded(path)));
        files
    };
    let mut library = assemble(
        || without_excluded(list(root, "items"), &mut items_left_out),
        || without_excluded(list(root, "library").into_iter().chain(research).collect(), &mut others_left_out),
        |file, limit| read_text(&file?, limit),
    );
    if library.items.iter().all(|item| !is_content(&item.source.path)) {
        return Err(LoadError::NoItems(root.into()));
    }
    library.root = root.into();
    library.excluded = items_left_out
        .into_iter()
        .chain(others_left_out)
        .map(|(path, _)| Source::new(path, "").stem().to_owned())
        .collect();
    Ok(library)
}

impl Library {
    /// Reads a library from memory: each file's path from the root, with its text.
    pub fn from_files(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let is_read = |path: &str| is_content(path) || [PLAN_PATH, ALLOWLIST_PATH].contains(&path);
        let mut files: Vec<_> = files.into_iter().filter(|(path, _)| is_read(path)).collect();
        files.sort();
        let (items, others) = files.into_iter().partition(|(path, _)| path.starts_with("items/"));
        assemble(|| items, || others, |text, _| Ok(text))
    }
}

/// Lists and parses the items and the other files, each sorted by path. `text_of` fetches one, up to a limit in bytes.
fn assemble<F: Send>(
    items: impl FnOnce() -> Vec<(String, F)> + Send,
    others: impl FnOnce() -> Vec<(String, F)> + Send,
    text_of: impl Fn(F, u64) -> io::Result<String> + Sync,
) -> Library {
    let read_items = || {
        items().into_par_iter().with_max_len(32).map(|(path, file)| item(path, text_of(file, MAX_FILE_BYTES))).collect()
    };
    let read_rest = || {
        let (mut pages, mut categories, mut pathways, mut plan, mut allowlist) = (vec![], vec![], vec![], None, None);
        for (path, file) in others() {
            let text = text_of(file, if path.starts_with("research/") { MAX_RESEARCH_BYTES } else { MAX_FILE_BYTES });
            match file_name(&path).as_str() {
                _ if path == PLAN_PATH => plan = Some(research(path, text)),
                _ if path == ALLOWLIST_PATH => allowlist = Some(research(path, text)),
                CATEGORY => categories.push(read(path, text, read_guide, |guide| &mut guide.flaws)),
                PATHWAY => pathways.push(read(path, text, read_guide, |guide| &mut guide.flaws)),
                _ => pages.push(read(path, text, read_page, |page| &mut page.flaws)),
            }
        }
        (pages, categories, pathways, plan, allowlist)
    };
    let (items, (pages, categories, pathways, plan, allowlist)) = rayon::join(read_items, read_rest);
    let mut library = Library::new(items, pages);
    (library.categories, library.pathways, library.plan, library.allowlist) = (categories, pathways, plan, allowlist);
    library
}

/// Reads a file that is in no library as a library of one item.
pub fn load_loose(file: &Path) -> Result<Library, LoadError> {
    File::open(file).map_err(|source| LoadError::Unreadable { path: file.into(), source })?;
    let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut library = Library::new(vec![item(name, read_text(file, MAX_FILE_BYTES))], Vec::new());
    library.root = file.parent().unwrap_or(file).into();
    Ok(library)
}

fn item(path: String, text: io::Result<String>) -> Item {
    read(path, text, read_item, |item| &mut item.flaws)
}

fn file_name(path: &str) -> String {
    path.rsplit('/').next().unwrap_or_default().to_ascii_lowercase()
}

/// Whether a file is an item, a page or a guide, and not a template or a note that sits beside them.
fn is_content(path: &str) -> bool {
    let name = file_name(path);
    let is_aside = name.starts_with('_') || name == "readme.md" || path.contains("/.");
    match (path.split_once('/').map(|(folder, _)| folder), name.rsplit_once('.').map(|(_, extension)| extension)) {
        (Some("items"), Some("md" | "yaml" | "yml")) => !is_aside,
        (Some("library"), Some("md")) => !is_aside || name == CATEGORY || name == PATHWAY,
        _ => false,
    }
}

/// The files under `folder`, sorted by relative path. What cannot be entered is listed with its error.
fn list(root: &Path, folder: &str) -> Vec<(String, io::Result<PathBuf>)> {
    let relative = |path: &Path| {
        let inside = path.strip_prefix(root).unwrap_or(path);
        inside.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    };
    let walk = WalkDir::new(root.join(folder)).follow_links(true).into_iter();
    let entries = walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut files: Vec<_> = entries
        .filter_map(|entry| match entry {
            Ok(entry) => {
                let path = relative(entry.path());
                (entry.file_type().is_file() && is_content(&path)).then(|| (path, Ok(entry.into_path())))
            }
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
fn read<T>(path: String, text: io::Result<String>, parse: fn(Source) -> T, flaws: fn(&mut T) -> &mut Vec<Flaw>) -> T {
    match text {
        Ok(text) => parse(Source::new(path, text)),
        Err(error) => {
            let mut parsed = parse(Source::new(path, ""));
            *flaws(&mut parsed) = vec![unreadable(&error)];
            parsed
        }
    }
}

fn research<T: DeserializeOwned>(path: String, text: io::Result<String>) -> Research<T> {
    let source = match text {
        Ok(text) => Source::new(path, text),
        Err(error) => return Research { source: Source::new(path, ""), content: Err(unreadable(&error)) },
    };
    let content = serde_json::from_str(without_bom(&source.text)).map_err(|error| {
        let start = source.text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let line = source.text[start..].lines().next().unwrap_or_default();
        Flaw::new(FlawKind::Unreadable, Span::new(start, start + line.len()).trimmed(&source.text), error.to_string())
    });
    Research { source, content }
}
