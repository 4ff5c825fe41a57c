//! `proofcheck renumber`.

use std::io::IsTerminal;
use std::path::PathBuf;

use super::{Outcome, output};
use crate::model::{Library, Sources};
use crate::render::report::{Folder, counted, printable};
use crate::renumber::{Remark, Renumbering, renumber};
use crate::target::{self, FileChange, Lock};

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
    let is_trial = args.diff || args.check;
    let lock = (!is_trial).then(|| Lock::acquire(&target::root_of(&args.paths)?)).transpose()?;
    if let Some((_, true)) = lock {
        output::print("Finished a change that was cut off.\n")?;
    }
    let target = target::open(&args.paths, args.partial)?;
    let change = renumber(&target.library, &target.options, &target.scope);
    if let Some((lock, _)) = lock {
        let sources = Sources::of(&target.library);
        let file = |(path, new): (&String, &String)| FileChange {
            path: path.clone(),
            old: Some(sources.get(path).text.clone()),
            new: Some(new.clone()),
        };
        lock.apply(&change.files.iter().map(file).collect::<Vec<_>>())?;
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
    for (file, blockers) in &change.refused {
        lines.extend(blockers.iter().map(|why| format!("left {} alone: {}", folder.path(file), placed(why))));
    }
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
