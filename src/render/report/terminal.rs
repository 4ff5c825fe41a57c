//! Findings for people: errors in full, and many warnings folded by rule.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use miette::{Diagnostic, GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode};

use super::excerpt::Excerpts;
use super::{Files, Style, counted, printable};
use crate::rules::{self, Finding, Severity};

/// Up to this many warnings are not folded.
const FEW_WARNINGS: usize = 10;
const MOST_NOTES: usize = 8;
const LONGEST_MESSAGE: usize = 1500;

pub fn render(files: &Files, findings: &[Finding], style: &Style) -> String {
    let theme = if style.colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let handler = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false).with_links(false);
    let (errors, warnings): (Vec<_>, Vec<_>) = findings.iter().partition(|finding| finding.severity == Severity::Error);
    let are_few = warnings.len() <= FEW_WARNINGS;
    let is_shown =
        |finding: &&Finding| are_few || style.unfolded.iter().any(|name| name == "all" || name == finding.rule);
    let (shown, folded): (Vec<_>, Vec<_>) = warnings.into_iter().partition(is_shown);
    let mut text = String::new();
    // Errors come last, where the reader's eye is when the output stops.
    for finding in shown.into_iter().chain(errors) {
        // Writing to a string cannot fail.
        let _ = handler.render_report(&mut text, &Shown::new(files, finding));
        text.push('\n');
    }
    text + &fold(&folded)
}

fn fold(warnings: &[&Finding]) -> String {
    let mut counts = BTreeMap::<&str, usize>::new();
    for finding in warnings {
        *counts.entry(finding.rule).or_default() += 1;
    }
    let Some(width) = counts.keys().map(|name| name.len()).max() else { return String::new() };
    let row = |(name, count): (&&str, &usize)| {
        format!("{count:>6}  {name:width$}  {}\n", rules::rule(name).map_or("", |rule| rule.summary()))
    };
    let rows: String = counts.iter().map(row).collect();
    format!("{}, by rule (list them with --show RULE or --show all):\n{rows}\n", counted(warnings.len(), "warning"))
}

struct Shown<'a> {
    finding: &'a Finding,
    message: String,
    excerpts: Excerpts,
}

impl<'a> Shown<'a> {
    fn new(files: &Files, finding: &'a Finding) -> Self {
        let mut message = printable(&finding.message);
        if let Some((end, _)) = message.char_indices().nth(LONGEST_MESSAGE) {
            message.replace_range(end.., "…");
        }
        // A note on the finding's own place is its label.
        let (own, notes) = match finding.notes.split_first() {
            Some((first, rest)) if (&first.file, first.span) == (&finding.file, finding.span) => {
                (Some(first.message.as_str()), rest)
            }
            _ => (None, &finding.notes[..]),
        };
        let mut excerpts = Excerpts::default();
        if files.sources.get(&finding.file).text.is_empty() {
            message = format!("{}: {message}", printable(&files.path(&finding.file)));
        } else {
            excerpts.add(files, &finding.file, finding.span, own);
        }
        for note in notes.iter().take(MOST_NOTES) {
            excerpts.add(files, &note.file, note.span, Some(&note.message));
        }
        if notes.len() > MOST_NOTES {
            message += &format!(" (--format json lists {} places)", notes.len() + 1);
        }
        Self { finding, message, excerpts }
    }
}

impl Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl fmt::Debug for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.finding.fmt(f)
    }
}

impl std::error::Error for Shown<'_> {}

impl Diagnostic for Shown<'_> {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(format!("{}[{}]", self.finding.severity.name(), self.finding.rule)))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(if self.finding.severity == Severity::Error { miette::Severity::Error } else { miette::Severity::Warning })
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.finding.help.as_ref()?.lines().map(printable).collect::<Vec<_>>().join("\n")))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpts)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpts.labels.iter().cloned()))
    }
}
