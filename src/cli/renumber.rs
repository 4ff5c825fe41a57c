//! `proofcheck renumber`.

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{Outcome, output};
use crate::model::{Library, Sources};
use crate::render::report::{Folder, counted, printable};
use crate::renumber::{Remark, Renumbering, renumber};
use crate::target;

#[derive(clap::Args)]
pub struct Args {
    /// A library, files or folders inside one, or loose files [default: .]
    paths: Vec<PathBuf>,
    /// Print the change as a unified diff, and write nothing
    #[arg(long)]
    diff: bool,
    /// Write nothing, and fail if anything would change
    #[arg(long)]
    check: bool,
    /// Treat ids that resolve to nothing as living elsewhere
    #[arg(long)]
    partial: bool,
}

pub fn run(args: Args) -> Outcome {
    let target = target::open(&args.paths, args.partial)?;
    let change = renumber(&target.library, &target.options, &target.scope);
    let is_trial = args.diff || args.check;
    if !is_trial {
        write(&target.library, &change)?;
    }
    let account = account(&change, &Folder::from_here(&target.library), is_trial);
    if args.diff {
        output::print(&diff(&target.library, &change))?;
        output::print_aside(&account);
    } else {
        output::print(&account)?;
    }
    Ok(change.refused.is_empty() && (!args.check || change.files.is_empty()))
}

/// Writes every file or none, since they refer to each other.
fn write(library: &Library, change: &Renumbering) -> Result<()> {
    let sources = Sources::of(library);
    for (done, (file, text)) in change.files.iter().enumerate() {
        let replace = || {
            let path = library.root.join(file);
            let is_untouched = std::fs::read(&path).is_ok_and(|found| found == sources.get(file).text.as_bytes());
            ensure!(is_untouched, "{} changed while it was being renumbered", path.display());
            output::write_file(&path, text)
        };
        if let Err(error) = replace() {
            for file in change.files.keys().take(done) {
                output::write_file(&library.root.join(file), &sources.get(file).text)?;
            }
            return Err(error.context("nothing was renumbered"));
        }
    }
    Ok(())
}

fn diff(library: &Library, change: &Renumbering) -> String {
    let sources = Sources::of(library);
    let of_file = |(file, new): (&String, &String)| {
        let diff = similar::TextDiff::from_lines(&sources.get(file).text, new);
        diff.unified_diff().header(&format!("a/{file}"), &format!("b/{file}")).to_string()
    };
    let diff: String = change.files.iter().map(of_file).collect();
    // A patch needs the exact bytes, and a terminal must not obey them.
    if std::io::stdout().is_terminal() { diff.lines().map(|line| printable(line) + "\n").collect() } else { diff }
}

fn account(change: &Renumbering, folder: &Folder, is_trial: bool) -> String {
    const LABELS_SHOWN: usize = 12;
    let placed = |remark: &Remark| {
        format!("{}:{}:{}: {}", folder.path(&remark.file), remark.position.line, remark.position.column, remark.message)
    };
    let changed = |file: &String| match change.labels.get(file).filter(|labels| !labels.is_empty()) {
        Some(labels) => {
            let shown: Vec<_> = labels.iter().take(LABELS_SHOWN).map(|(old, new)| format!("{old} → {new}")).collect();
            format!("{}{}", shown.join(", "), if labels.len() > LABELS_SHOWN { ", …" } else { "" })
        }
        None if change.labels.contains_key(file) => "steps put in order".into(),
        None => "references to other proofs".into(),
    };
    let mut lines: Vec<_> =
        change.files.keys().map(|file| format!("{}: {}", folder.path(file), changed(file))).collect();
    lines.extend(change.doubts.iter().map(|doubt| format!("note: {}", placed(doubt))));
    lines.extend(change.refused.iter().map(|(file, why)| format!("left {} alone: {}", folder.path(file), placed(why))));
    let verb = if is_trial { "Would renumber" } else { "Renumbered" };
    let (proofs, files) = (counted(change.labels.len(), "proof"), counted(change.files.len(), "file"));
    let done = if change.files.is_empty() {
        "Nothing to renumber".into()
    } else {
        format!("{verb} {proofs}, changing {files}")
    };
    lines.push(match change.refused.len() {
        0 => format!("{done}."),
        refused => format!("{done}; left {} alone.", counted(refused, "proof")),
    });
    lines.iter().map(|line| printable(line) + "\n").collect()
}
