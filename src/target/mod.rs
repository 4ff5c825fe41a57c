//! From the paths that a user gives to a library and the files to report on.

mod change;
mod config;

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
pub use change::{FileChange, Lock, write_file};
pub use config::{Config, FILE_NAME as CONFIG_FILE};

use crate::model::{Item, ItemId, Library, Source};
use crate::parse::{self, LoadError};
use crate::rules::{Options, Scope, did_you_mean};

pub struct Target {
    pub library: Library,
    pub options: Options,
    /// The items that the paths name.
    pub selected: Vec<ItemId>,
    /// The files that the paths name, pages included.
    pub scope: Scope,
    /// The baseline that the configuration names.
    pub baseline: Option<PathBuf>,
}

impl Target {
    /// The item that a user names by its id, an alias or its file.
    pub fn item_named(&self, name: &str) -> Result<ItemId> {
        let file = Source::new(name.replace(std::path::MAIN_SEPARATOR, "/"), "");
        self.library.resolve(name).or_else(|| self.library.resolve(file.stem())).ok_or_else(|| {
            let hint = did_you_mean(name, self.library.items.iter().map(Item::id));
            anyhow!("there is no item `{name}`{}", hint.map(|hint| format!("; {hint}")).unwrap_or_default())
        })
    }
}

/// The whole library at `root`.
pub fn open_root(root: &Path) -> Result<Target> {
    let target = open(&[root.to_owned()], false)?;
    Ok(Target { selected: (0..target.library.items.len()).collect(), scope: Scope::Library, ..target })
}

/// A library, some files and folders of one, or loose files. No path means the current folder.
pub fn open(paths: &[PathBuf], partial: bool) -> Result<Target> {
    let here = [PathBuf::from(".")];
    let paths = if paths.is_empty() { &here } else { paths };
    let places = paths.iter().map(|path| locate(path)).collect::<Result<Vec<_>>>()?;
    let roots: Vec<_> = places.iter().map(|place| parse::root_of(place)).collect();
    if let Some(at) = (0..paths.len()).find(|&at| roots[at].is_none() && places[at].is_dir()) {
        bail!(LoadError::NoItems(paths[at].clone()));
    }
    if let Some(other) = roots.iter().position(|root| *root != roots[0]) {
        bail!("{} and {} are not in one library; run once for each", paths[0].display(), paths[other].display());
    }
    let (library, scope, config) = match &roots[0] {
        None => (loose_files(&places)?, Scope::Library, Config::default()),
        Some(root) => {
            change::require_whole(root)?;
            let config = Config::read(root)?;
            let library = parse::load(root, &|path| config.excludes(path))?;
            let scope = scope_of(&library, &config, paths, &places)?;
            (library, scope, config)
        }
    };
    let options = Options { partial: partial || config.options.partial || roots[0].is_none(), ..config.options };
    let selected = (0..library.items.len()).filter(|&id| scope.has(&library.items[id].source.path)).collect();
    Ok(Target { library, options, selected, scope, baseline: config.baseline })
}

/// The folder from which the files that `paths` name are counted.
pub fn root_of(paths: &[PathBuf]) -> Result<PathBuf> {
    let places = paths.iter().map(|path| locate(path)).collect::<Result<Vec<_>>>()?;
    let first = places.first().map_or_else(|| locate(Path::new(".")), |first| Ok(first.clone()))?;
    Ok(parse::root_of(&first).unwrap_or_else(|| if first.is_dir() { first } else { common_folder(&places).to_owned() }))
}

fn common_folder(places: &[PathBuf]) -> &Path {
    let is_common = |folder: &&Path| places.iter().all(|place| place.starts_with(folder));
    places[0].ancestors().skip(1).find(is_common).unwrap_or(Path::new(""))
}

/// The absolute path, without `..`. Symbolic links stay, since a library may be put together from them.
fn locate(path: &Path) -> Result<PathBuf> {
    let failure = || format!("cannot read {}", path.display());
    let real = path.canonicalize().with_context(failure)?;
    let mut place = PathBuf::new();
    for component in std::path::absolute(path).with_context(failure)?.components() {
        match component {
            Component::ParentDir => _ = place.pop(),
            _ => place.push(component),
        }
    }
    // After a link, `..` leads somewhere else than it reads.
    Ok(if place.canonicalize().is_ok_and(|found| found == real) { place } else { real })
}

fn scope_of(library: &Library, config: &Config, paths: &[PathBuf], places: &[PathBuf]) -> Result<Scope> {
    if places.contains(&library.root) {
        return Ok(Scope::Library);
    }
    let all: BTreeSet<&str> = library.sources().map(|source| source.path.as_str()).collect();
    let mut files = BTreeSet::new();
    for (path, place) in paths.iter().zip(places) {
        let inside = place.strip_prefix(&library.root)?.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        let alike = all.range(inside.as_str()..).take_while(|file| file.starts_with(&inside));
        let named: Vec<_> = alike.filter(|file| Path::new(file).starts_with(&inside)).collect();
        if named.is_empty() && !config.excludes(&inside) {
            bail!("{} holds no item or page", path.display());
        }
        files.extend(named.into_iter().map(|&file| file.to_owned()));
    }
    if files.is_empty() {
        bail!("nothing to do: {CONFIG_FILE} excludes every path given");
    }
    Ok(Scope::Files(files))
}

/// Files that are in no library, read as one whose root is the folder that holds them all.
fn loose_files(places: &[PathBuf]) -> Result<Library> {
    let root = common_folder(places);
    let mut items = Vec::new();
    for place in places.iter().collect::<BTreeSet<_>>() {
        let extension = place.extension().unwrap_or_default().to_ascii_lowercase();
        if !place.is_file() || !["md", "yaml", "yml"].iter().any(|known| extension == *known) {
            bail!("{} is not an item: those are .md or .yaml files", place.display());
        }
        for mut item in parse::load_loose(place)?.items {
            item.source.path = place.strip_prefix(root)?.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
            items.push(item);
        }
    }
    let mut library = Library::new(items, Vec::new());
    library.root = root.to_owned();
    Ok(library)
}
