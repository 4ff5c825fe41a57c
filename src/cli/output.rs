//! Standard output and output files.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;

use crate::model::without_bom;
pub use crate::target::write_file;

/// Writes to standard output. A reader that has gone away is no error.
pub fn print(text: &str) -> Result<()> {
    match io::stdout().lock().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error).context("cannot write the output"),
        _ => Ok(()),
    }
}

/// Writes to standard error, which `2>&1 | head` may have closed too.
pub fn print_aside(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print(&(serde_json::to_string_pretty(value)? + "\n"))
}

/// For commands that print either for people or for programs.
#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

/// Refuses to replace a file that has none of the `openings` of its `kind`, since a slip of the hand can name any file.
pub fn require_replaceable(path: &Path, kind: &str, openings: &[&str]) -> Result<()> {
    let is_ours = |old: String| {
        let old = skeleton(without_bom(&old));
        // Text after a Markdown fence is someone's own.
        let goes_on = old.starts_with("```") && old[3..].find("```") != old.len().checked_sub(6);
        old.is_empty() || !goes_on && openings.iter().any(|opening| old.starts_with(&skeleton(opening)))
    };
    let is_free = !path.is_file() || std::fs::read_to_string(path).is_ok_and(is_ours);
    anyhow::ensure!(is_free, "{} exists and is not {kind}; remove it or name another file", path.display());
    Ok(())
}

/// `text` without layout, numbers, and the line that opens a merge conflict.
fn skeleton(text: &str) -> String {
    let lines = text.lines().filter(|line| !line.starts_with("<<<<<<<"));
    lines.flat_map(str::chars).filter(|c| !c.is_whitespace() && !c.is_ascii_digit() && *c != '.').collect()
}
