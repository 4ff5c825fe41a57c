//! `proofcheck check`.

mod since;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{Outcome, output};
use crate::render::report::{self, Format, Style, Summary, counted};
use crate::rules::{self, Baseline, Finding, Scope, Severity};
use crate::target::{self, Target};

#[derive(clap::Args)]
pub struct Args {
    /// A library, files or folders inside one, or loose files [default: .]
    paths: Vec<PathBuf>,
    /// Treat ids that resolve to nothing as living elsewhere
    #[arg(long)]
    partial: bool,
    /// Check only the structure
    #[arg(long, conflicts_with = "write_baseline")]
    no_arithmetic: bool,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// Show this rule's warnings in full, or `all`
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = rule_or_all)]
    show: Vec<String>,
    /// Make a rule an error
    #[arg(long, short = 'D', alias = "error", value_name = "RULE", value_delimiter = ',', value_parser = rule_name)]
    deny: Vec<&'static str>,
    /// Make a rule a warning
    #[arg(long, short = 'W', value_name = "RULE", value_delimiter = ',', value_parser = rule_name)]
    warn: Vec<&'static str>,
    /// Turn a rule off
    #[arg(long, short = 'A', alias = "off", value_name = "RULE", value_delimiter = ',', value_parser = rule_name)]
    allow: Vec<&'static str>,
    /// Make every warning an error, except those of rules given to --warn
    #[arg(long)]
    deny_warnings: bool,
    /// Leave out the findings that this file lists
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Ignore the baseline that proofcheck.toml names
    #[arg(long, conflicts_with = "baseline")]
    no_baseline: bool,
    /// Record every present finding in this file, and succeed
    #[arg(long, value_name = "FILE", conflicts_with_all = ["baseline", "since"])]
    write_baseline: Option<PathBuf>,
    /// Report on the files changed since this Git revision, and on what they break elsewhere
    #[arg(long, value_name = "REV")]
    since: Option<String>,
}

fn rule_name(name: &str) -> Result<&'static str, String> {
    rules::rule_named(name).map(|rule| rule.name)
}

fn rule_or_all(name: &str) -> Result<String, String> {
    if name.eq_ignore_ascii_case("all") { Ok("all") } else { rule_name(name) }.map(str::to_owned)
}

pub fn run(args: Args) -> Outcome {
    let mut target = target::open(&args.paths, args.partial)?;
    set_levels(&args, &mut target)?;
    target.options.drops_evidence = true;
    target.options.skips_arithmetic = args.no_arithmetic;
    let Target { library, options, scope, .. } = &target;
    let mut report = rules::check_scope(library, options, scope);
    if let Some(file) = &args.write_baseline {
        ensure!(matches!(scope, Scope::Library), "a baseline covers a whole library; give its root, not files in it");
        output::require_replaceable(file, "a baseline", &[r#"{"version": 1, "findings": ["#, r#"{"findings": ["#])?;
        output::write_file(file, &Baseline::of(library, &report.findings).to_json()?)?;
        let (errors, warnings) = (report.count(Severity::Error), report.count(Severity::Warning));
        eprintln!("Wrote {} and {} to {}.", counted(errors, "error"), counted(warnings, "warning"), file.display());
        if args.format == Format::Text {
            return Ok(true);
        }
    }
    let configured = target.baseline.as_ref().filter(|_| !args.no_baseline);
    let baseline = args.write_baseline.as_ref().or(args.baseline.as_ref()).or(configured);
    let take_old = |revision: &String| since::take_old(revision, &target, &mut report.findings);
    let mut old = args.since.as_ref().map(take_old).transpose()?.unwrap_or_default();
    // The old findings use up the baseline first, so that none is subtracted twice.
    let apply = |file: &PathBuf| apply_baseline(file, &target, [&mut old, &mut report.findings]);
    let (baselined, fixed) = baseline.map_or(Ok((0, 0)), apply)?;
    let mut summary = Summary::of(&report);
    (summary.baselined, summary.fixed_since_baseline, summary.unchanged) = (baselined, fixed, old.len());

    let unfolded = args.show.into_iter().chain(args.warn.iter().map(|&rule| rule.to_owned())).collect();
    let style = Style { unfolded, ..Style::for_stdout(args.format) };
    output::print(&report::render(library, &report.findings, Some(&summary), &style))?;
    if matches!(args.format, Format::Short | Format::Github) {
        // Standard output holds nothing but findings.
        output::print_aside(&summary.to_string());
    }
    let is_clean = report.count(Severity::Error) == 0;
    // Freeing a large library takes longer than the process has left to live.
    std::mem::forget((report, target));
    Ok(is_clean)
}

fn set_levels(args: &Args, target: &mut Target) -> Result<()> {
    let options = &mut target.options;
    if args.deny_warnings {
        let warnings = rules::all().iter().filter(|rule| options.level(rule.name) == Some(Severity::Warning));
        let raised: Vec<_> = warnings.map(|rule| (rule.name, Some(Severity::Error))).collect();
        options.levels.extend(raised);
    }
    let flags = [(&args.deny, Some(Severity::Error)), (&args.warn, Some(Severity::Warning)), (&args.allow, None)];
    for (rule, level) in flags.iter().flat_map(|(rules, level)| rules.iter().map(|&rule| (rule, *level))) {
        ensure!(flags.iter().filter(|(rules, _)| rules.contains(&rule)).count() == 1, "`{rule}` is given two levels");
        options.levels.insert(rule, level);
    }
    Ok(())
}

/// Returns how many findings the baseline held, and how many of its own no longer occur.
fn apply_baseline(file: &Path, target: &Target, lists: [&mut Vec<Finding>; 2]) -> Result<(usize, usize)> {
    let read = || anyhow::Ok(Baseline::from_json(&std::fs::read_to_string(file)?)?);
    let mut baseline = read().with_context(|| format!("cannot read the baseline {}", file.display()))?;
    let held = lists.map(|findings| baseline.cancel(&target.library, findings).len()).iter().sum();
    Ok((held, baseline.remaining(|file, rule| target.scope.has(file) && target.options.is_on(rule))))
}
