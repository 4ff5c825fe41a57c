//! The closing count of what was checked and found.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::claims::{Verdict, checked};
use crate::rules::{Report, Severity};

#[derive(Debug, Serialize)]
pub struct Summary {
    items: usize,
    pages: usize,
    steps: usize,
    claims: BTreeMap<Verdict, usize>,
    /// The asserted links that are proved or follow, and all of them.
    links_checked: usize,
    links: usize,
    errors: usize,
    warnings: usize,
    /// For each absent file, the rules that need it.
    skipped: BTreeMap<&'static str, Vec<&'static str>>,
    /// Findings that the baseline holds.
    pub baselined: usize,
    /// Findings of the baseline that no longer occur.
    pub fixed_since_baseline: usize,
    /// Findings that `--since` leaves out, as old and in unchanged files.
    pub unchanged: usize,
}

impl Summary {
    pub fn of(report: &Report) -> Self {
        let count = |verdict| report.claims.iter().flatten().filter(|claim| claim.verdict == verdict).count();
        let (links_checked, links) = checked(report.claims.iter().flatten());
        Self {
            links_checked,
            links,
            items: report.checked.items,
            pages: report.checked.pages,
            steps: report.checked.steps,
            claims: Verdict::ALL.into_iter().map(|verdict| (verdict, count(verdict))).collect(),
            errors: report.count(Severity::Error),
            warnings: report.count(Severity::Warning),
            skipped: report.skipped.iter().cloned().collect(),
            baselined: 0,
            fixed_since_baseline: 0,
            unchanged: 0,
        }
    }
}

/// "1 step", "2 steps".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (items, pages, steps) =
            (counted(self.items, "item"), counted(self.pages, "page"), counted(self.steps, "step"));
        write!(f, "Checked {items}, {pages}, {steps} and {}", counted(self.claims.values().sum(), "claim"))?;
        let verdicts = Verdict::ALL.iter().filter(|verdict| self.claims[verdict] > 0);
        let verdicts: Vec<_> = verdicts.map(|verdict| format!("{} {}", self.claims[verdict], verdict.name())).collect();
        writeln!(f, "{}{}.", if verdicts.is_empty() { "" } else { ": " }, verdicts.join(", "))?;
        if self.links > 0 {
            writeln!(f, "{} of {} checked.", self.links_checked, counted(self.links, "link"))?;
        }
        if !self.skipped.is_empty() {
            let files: Vec<_> = self.skipped.keys().copied().collect();
            let rules = counted(self.skipped.values().map(Vec::len).sum(), "rule");
            writeln!(f, "Skipped {rules} for want of {} (optional).", files.join(" and "))?;
        }
        if self.unchanged > 0 {
            writeln!(f, "Left out {} in unchanged files.", counted(self.unchanged, "older finding"))?;
        }
        if self.baselined > 0 {
            writeln!(f, "Left out {} in the baseline.", counted(self.baselined, "finding"))?;
        }
        if self.fixed_since_baseline > 0 {
            let fixed = counted(self.fixed_since_baseline, "fixed finding");
            writeln!(f, "The baseline still lists {fixed}; --write-baseline brings it up to date.")?;
        }
        writeln!(f, "{}, {}.", counted(self.errors, "error"), counted(self.warnings, "warning"))
    }
}
