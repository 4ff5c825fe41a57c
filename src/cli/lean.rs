//! `proofcheck lean`.

use std::path::PathBuf;

use anyhow::{bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::{Outcome, output};
use crate::lean::{self, Project, RESULT_FILE, Record, Standing, export};
use crate::model::Library;
use crate::render::report::{self, Format, Style, counted, printable};
use crate::rules::Severity;
use crate::target::{self, Target};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Ask Lean whether each card's declarations exist and are proved. This builds the Lean project
    Check(CheckArgs),
    /// Write the proved claims of rational arithmetic as Lean theorems
    Export(ExportArgs),
}

#[derive(clap::Args)]
struct CheckArgs {
    /// The library
    #[arg(default_value = ".")]
    root: PathBuf,
    /// The folder with the lakefile [default: ROOT/lean, or else ROOT]
    #[arg(long, value_name = "DIR")]
    project: Option<PathBuf>,
    /// Where to write the result [default: ROOT/lean-check.json, which `graph` and `site` read]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

#[derive(clap::Args)]
struct ExportArgs {
    /// A library, files inside one, or a loose file [default: .]
    paths: Vec<PathBuf>,
    /// The Lean file to write
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    /// How to print the counts
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: output::Format,
}

pub fn run(args: Args) -> Outcome {
    match args.command {
        Command::Check(args) => check(args),
        Command::Export(args) => export(args),
    }
}

fn check(args: CheckArgs) -> Outcome {
    let Target { library, options, .. } = &target::open_root(&args.root)?;
    if let Some(item) = library.items.iter().find(|item| !item.has_whole_meta()) {
        let path = printable(&item.source.path);
        bail!("cannot tell which Lean names {path} lists, since its keys cannot be read; `proofcheck check` says why");
    }
    let cards: Vec<_> = lean::cards(library).collect();
    ensure!(!cards.is_empty(), "nothing to check: no item lists a declaration, as in `lean: [Full.Name]`");
    let project = Project::find(&library.root, args.project.as_deref())?;
    let out = args.out.unwrap_or_else(|| library.root.join(RESULT_FILE));
    output::require_replaceable(&out, "a result of `lean check`", &[r#"{"format": "proofcheck-lean-check""#])?;

    let names = cards.iter().flat_map(|card| &card.meta.lean).map(|name| name.value.as_str()).collect();
    let progress = ProgressBar::no_length().with_style(ProgressStyle::with_template("{msg}")?);
    progress.set_message("Building and inspecting the Lean project");
    let inspection = lean::inspect(&project, &names)?;
    progress.finish_and_clear();
    let (findings, marks): (Vec<_>, Vec<_>) = cards.iter().map(|card| lean::judge(card, &inspection, options)).unzip();
    let record = Record::new(&library.root, &inspection, cards.iter().copied().zip(marks.iter().copied()))?;
    output::write_file(&out, &record.to_json()?)?;

    let findings = findings.concat();
    output::print(&report::render(library, &findings, None, &Style::for_stdout(args.format)))?;
    let errors = findings.iter().filter(|finding| finding.severity == Severity::Error).count();
    let summary = format!(
        "Checked {} on {}: {} formalised. Wrote {}.\n{}, {}.\n",
        counted(names.len(), "declaration"),
        counted(cards.len(), "card"),
        marks.iter().filter(|&&is_formalised| is_formalised).count(),
        out.strip_prefix(std::env::current_dir()?).unwrap_or(&out).display(),
        counted(errors, "error"),
        counted(findings.len() - errors, "warning"),
    );
    match args.format {
        Format::Text => output::print(&summary)?,
        _ => eprint!("{summary}"),
    }
    Ok(errors == 0)
}

fn export(args: ExportArgs) -> Outcome {
    let target = target::open(&args.paths, false)?;
    let out = args.out.display();
    output::require_replaceable(&args.out, "an export", &["-- Written by `proofcheck lean export`."])?;
    let export::Export { text, theorems, left_out } = export::export(&target.library, &target.selected);
    output::write_file(&args.out, &text)?;
    match args.format {
        output::Format::Json => output::print_json(&json!({ "theorems": theorems, "left_out": left_out }))?,
        output::Format::Text => {
            let reasons = left_out.iter().map(|(why, count)| format!("{count:>7} {}\n", why.reason()));
            output::print(&format!(
                "Wrote {} to {out}, for `lean` to check.\nLeft out {}{}\n{}",
                counted(theorems, "theorem"),
                counted(left_out.values().sum(), "claim"),
                if left_out.is_empty() { "." } else { ":" },
                reasons.collect::<String>(),
            ))?
        }
    }
    Ok(true)
}

/// For each item, whether a current result of `lean check` shows it formalised.
pub fn formalised(library: &Library) -> Vec<bool> {
    let (file, unmarked) = (library.root.join(RESULT_FILE), vec![false; library.items.len()]);
    if lean::cards(library).next().is_none() || !file.exists() {
        return unmarked;
    }
    let warn = |fault: String| eprintln!("warning: {RESULT_FILE} {}; run `proofcheck lean check`", printable(&fault));
    match Record::read(&file).map(|record| record.standing(library)) {
        Ok(Standing { formalised, changed }) => {
            if let [first, rest @ ..] = changed.as_slice() {
                let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
                warn(format!("is stale ({first}{more} changed), so what is affected is not marked as formalised"));
            }
            formalised
        }
        Err(error) => {
            warn(format!("cannot be read ({error:#}), so nothing is marked as formalised"));
            unmarked
        }
    }
}
