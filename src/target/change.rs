//! Changes to many files, made whole or not at all.
//!
//! One run at a time holds the lock. It first records the whole change in a journal, then replaces
//! each file, and last removes the journal. A journal that is still there belongs to a run that was
//! cut off: the next writer finishes its change, and readers refuse the library until then.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

const LOCK: &str = ".proofcheck-lock";
const JOURNAL: &str = ".proofcheck-change.json";

/// The text of one file before and after. `None` is no file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FileChange {
    /// From the library's root.
    pub path: String,
    pub old: Option<String>,
    pub new: Option<String>,
}

/// The right to change a library. The system frees it if the process dies.
pub struct Lock {
    root: PathBuf,
    _file: same_file::Handle,
}

impl Lock {
    /// Waits for any other writer.
    fn wait(root: &Path) -> Result<Self> {
        let path = root.join(LOCK);
        let acquire = || loop {
            let file = File::options().create(true).append(true).read(true).open(&path)?;
            file.lock()?;
            // The holder before us removes the file, and a lock on that one excludes nobody.
            let file = same_file::Handle::from_file(file)?;
            if same_file::Handle::from_path(&path).is_ok_and(|current| current == file) {
                return io::Result::Ok(Self { root: root.to_owned(), _file: file });
            }
        };
        acquire().with_context(|| format!("cannot lock {}", path.display()))
    }

    /// Waits for any other writer, and finishes a change that was cut off. Says whether there was one.
    pub fn acquire(root: &Path) -> Result<(Self, bool)> {
        let lock = Self::wait(root)?;
        let journal = root.join(JOURNAL);
        let Some(text) = current(&journal)? else { return Ok((lock, false)) };
        let finish = || {
            let files: Vec<FileChange> = serde_json::from_str(&text)?;
            for file in &files {
                let is_inside = Path::new(&file.path).components().all(|part| matches!(part, Component::Normal(_)));
                ensure!(
                    is_inside && !file.path.starts_with('.'),
                    "it names {}, which is no file of the library",
                    file.path
                );
                let found = current(&root.join(&file.path))?;
                ensure!(found == file.old || found == file.new, "{} was edited since", file.path);
            }
            files.iter().try_for_each(|file| lock.put(&file.path, file.new.as_deref()))?;
            anyhow::Ok(fs::remove_file(&journal)?)
        };
        finish().with_context(|| {
            let journal = journal.display();
            format!("a change was cut off and cannot be finished. {journal} has each file's old and new text; mend the files, then remove it")
        })?;
        Ok((lock, true))
    }

    pub fn apply(&self, files: &[FileChange]) -> Result<()> {
        if files.is_empty() {
            return Ok(());
        }
        for file in files {
            ensure!(
                current(&self.root.join(&file.path))? == file.old,
                "{} changed meanwhile, so nothing was written",
                file.path
            );
        }
        let journal = self.root.join(JOURNAL);
        write_file(&journal, serde_json::to_string(files)?)?;
        File::options().append(true).open(&journal)?.sync_all()?;
        for (done, file) in files.iter().enumerate() {
            if let Err(error) = self.put(&file.path, file.new.as_deref()) {
                files[..done].iter().try_for_each(|file| self.put(&file.path, file.old.as_deref()))?;
                fs::remove_file(journal)?;
                return Err(error.context("nothing was changed"));
            }
        }
        Ok(fs::remove_file(journal)?)
    }

    fn put(&self, path: &str, text: Option<&str>) -> Result<()> {
        let path = self.root.join(path);
        match text {
            Some(text) => write_file(&path, text),
            None if path.exists() => {
                fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))
            }
            None => Ok(()),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A lock file that stays behind does no harm.
        let _ = fs::remove_file(self.root.join(LOCK));
    }
}

fn current(path: &Path) -> Result<Option<String>> {
    match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read => read.map(Some).with_context(|| format!("cannot read {}", path.display())),
    }
}

/// Waits for a change that is under way, and fails if one was cut off.
pub fn require_whole(root: &Path) -> Result<()> {
    let journal = root.join(JOURNAL);
    if journal.exists() && (Lock::wait(root).is_err() || journal.exists()) {
        bail!("a change to {} was cut off halfway; `proofcheck renumber` finishes it", root.display());
    }
    Ok(())
}

/// Replaces the file at once, so that no reader sees half of it.
pub fn write_file(path: &Path, text: impl AsRef<[u8]>) -> Result<()> {
    let text = text.as_ref();
    let write = || -> io::Result<()> {
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let existing = std::fs::metadata(&path).ok();
        if existing.as_ref().is_some_and(|found| !found.is_file()) {
            return std::fs::write(path, text);
        }
        let folder = path.parent().unwrap_or(Path::new("."));
        let mut file = tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
        file.write_all(text)?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
