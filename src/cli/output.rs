//! Standard output and output files.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;

/// Writes to standard output. A reader that has gone away is no error.
pub fn print(text: &str) -> Result<()> {
    match io::stdout().lock().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error).context("cannot write the output"),
        _ => Ok(()),
    }
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print(&(serde_json::to_string_pretty(value)? + "\n"))
}

/// Replaces the file at once, so that no reader sees half of it.
pub fn write_file(path: &Path, text: &str) -> Result<()> {
    let write = || -> io::Result<()> {
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let existing = std::fs::metadata(&path).ok();
        if existing.as_ref().is_some_and(|found| !found.is_file()) {
            return std::fs::write(path, text);
        }
        let folder = path.parent().unwrap_or(Path::new("."));
        let mut file = tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
        file.write_all(text.as_bytes())?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// For commands that print either for people or for programs.
#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

/// Refuses to replace a file that lacks the `mark` of its kind, since a slip of the hand can name any file.
pub fn require_replaceable(path: &Path, mark: &str, kind: &str) -> Result<()> {
    let old = if path.is_file() { std::fs::read_to_string(path).unwrap_or("?".into()) } else { String::new() };
    anyhow::ensure!(old.trim().is_empty() || old.contains(mark), "{} exists and is not a {kind}", path.display());
    Ok(())
}
