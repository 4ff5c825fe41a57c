//! The output folder, in which only our own files are ever replaced or removed.
//!
//! Each text file ends in a seal: a comment with a hash of its path and content. A file that
//! someone wrote, edited or copied has no valid seal. Unlike a list of files, seals cannot be
//! lost, or left out of step by a run that is interrupted.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, bail};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::cli::output;
use crate::model::sha256;
use crate::render::site::{FOLDERS, FONT_FILES};

pub struct Folder<'a> {
    root: &'a Path,
}

impl<'a> Folder<'a> {
    /// Readies the folder for `paths`: removes our pages that are no longer among them, and adds the fonts.
    /// Fails, having changed nothing, if a file that is not ours is in the way.
    pub fn claim(root: &'a Path, paths: &[&str]) -> Result<Self> {
        let present = files_in(root)?;
        let wanted = paths.iter().copied().chain(FONT_FILES.map(|(path, _)| path));
        let in_the_way = |path: &&str| root.join(path).symlink_metadata().is_ok() && !is_ours(root, path);
        if let Some(path) = wanted.collect::<Vec<_>>().into_par_iter().find_first(in_the_way) {
            bail!(
                "{} was not written by `proofcheck site`, or was changed since; move it away or choose another --out",
                root.join(path).display()
            );
        }
        for folder in FOLDERS.map(|folder| root.join(folder)) {
            fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
        }
        let paths: FxHashSet<_> = paths.iter().copied().collect();
        let is_stale = |path: &String| path.ends_with(".html") && !paths.contains(path.as_str()) && is_ours(root, path);
        for file in present.into_iter().filter(is_stale).map(|path| root.join(path)) {
            fs::remove_file(&file).with_context(|| format!("cannot remove {}", file.display()))?;
        }
        for (path, bytes) in FONT_FILES {
            output::write_file(&root.join(path), bytes)?;
        }
        Ok(Self { root })
    }

    pub fn write(&self, path: &str, mut text: String) -> Result<()> {
        text += &seal(path, text.as_bytes());
        output::write_file(&self.root.join(path), &text)
    }
}

/// The files in the site's folders, by their paths in the site.
fn files_in(root: &Path) -> Result<Vec<String>> {
    let mut paths = Vec::new();
    for name in FOLDERS {
        let folder = root.join(name);
        if folder.is_symlink() {
            bail!("{} is a symbolic link, which could lead out of the site; choose another --out", folder.display());
        }
        match fs::read_dir(&folder) {
            Ok(entries) => {
                paths.extend(entries.flatten().map(|entry| format!("{name}/{}", entry.file_name().display())))
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(error).with_context(|| format!("cannot use {}", folder.display())),
        }
    }
    Ok(paths)
}

fn is_ours(root: &Path, path: &str) -> bool {
    let file = root.join(path);
    let is_plain = file.symlink_metadata().is_ok_and(|found| found.is_file());
    let Some(bytes) = is_plain.then(|| fs::read(file).ok()).flatten() else { return false };
    let sealed = bytes.len().checked_sub(seal(path, &[]).len()).map(|length| bytes.split_at(length));
    FONT_FILES.contains(&(path, &bytes)) || sealed.is_some_and(|(text, found)| found == seal(path, text).as_bytes())
}

/// Version 1 of the seal. Every later release must still know it.
fn seal(path: &str, text: &[u8]) -> String {
    let hash = &sha256([path.to_ascii_lowercase().as_bytes(), b"\n", text].concat())[..32];
    let (open, close) = if path.ends_with(".html") { ("<!--", "-->") } else { ("/*", "*/") };
    format!("\n{open} proofcheck site 1 {hash} {close}\n")
}
