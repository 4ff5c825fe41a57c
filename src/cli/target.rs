//! From the paths on the command line to a library and the files to report on.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::model::{ItemId, Library};
use crate::parse;
use crate::rules::Options;

pub struct Target {
    pub library: Library,
    pub options: Options,
    /// The items that the paths name.
    pub selected: Vec<ItemId>,
}

/// The whole library at `root`.
pub fn open_root(root: &Path) -> Result<Target> {
    open(&[root.to_owned()], false)
}

/// A library, some files of one, or a loose file. No path means the current folder.
pub fn open(paths: &[PathBuf], partial: bool) -> Result<Target> {
    let path = match paths {
        [] => Path::new("."),
        [path] => path,
        _ => bail!("give one path"),
    };
    let library = match parse::root_of(path) {
        None if path.is_file() => parse::load_loose(path)?,
        root => parse::load(root.as_deref().unwrap_or(path), &|_| false)?,
    };
    Ok(Target { selected: (0..library.items.len()).collect(), library, options: Options { partial } })
}
