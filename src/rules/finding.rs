//! What a check finds.

use crate::claims::Claim;
use crate::model::{Source, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: &'static str,
    pub severity: Severity,
    /// The `Source::path` of the file.
    pub file: String,
    pub span: Span,
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// Other places that are part of the same fault.
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug)]
pub struct Note {
    pub file: String,
    pub span: Span,
    pub message: String,
}

impl Finding {
    /// An error, until `Options::grade` gives it its rule's level.
    pub fn new(rule: &'static str, file: &str, span: Span, message: impl Into<String>) -> Self {
        let (file, message) = (file.to_owned(), message.into());
        Self { rule, severity: Severity::Error, file, span, message, help: None, notes: Vec::new() }
    }

    pub fn help(&mut self, help: impl Into<String>) -> &mut Self {
        self.help = Some(help.into());
        self
    }

    /// Points at another place in the same file.
    pub fn note(&mut self, span: Span, message: impl Into<String>) -> &mut Self {
        self.notes.push(Note { file: self.file.clone(), span, message: message.into() });
        self
    }

    /// Points at further occurrences of the same fault, up to a number that anyone would look at.
    pub fn notes(&mut self, spans: impl IntoIterator<Item = Span>, message: &str) -> &mut Self {
        const MOST: usize = 100;
        spans.into_iter().take(MOST).fold(self, |finding, span| finding.note(span, message))
    }

    pub fn note_in(&mut self, source: &Source, span: Span, message: impl Into<String>) -> &mut Self {
        self.notes.push(Note { file: source.path.clone(), span, message: message.into() });
        self
    }

    /// Its own file, then those of its notes.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.file.as_str()).chain(self.notes.iter().map(|note| note.file.as_str()))
    }
}

#[derive(Debug, Default)]
pub struct Report {
    /// Sorted by file and place.
    pub findings: Vec<Finding>,
    /// For each item of the library, its claims; empty where the item was not checked.
    pub claims: Vec<Vec<Claim>>,
    pub checked: Checked,
    /// The optional files that are absent, each with the rules that were skipped for want of it.
    pub skipped: Vec<(&'static str, Vec<&'static str>)>,
}

impl Report {
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }
}

/// How much was checked.
#[derive(Clone, Copy, Debug, Default)]
pub struct Checked {
    pub items: usize,
    pub pages: usize,
    pub steps: usize,
}

/// Collects what the rules raise, in whichever file they last entered.
#[derive(Default)]
pub(super) struct Findings<'a> {
    file: &'a str,
    pub list: Vec<Finding>,
}

impl<'a> Findings<'a> {
    pub fn enter(&mut self, source: &'a Source) -> &mut Self {
        self.file = &source.path;
        self
    }

    pub fn raise(&mut self, rule: &'static str, span: Span, message: impl Into<String>) -> &mut Finding {
        debug_assert!(super::rule(rule).is_some(), "`{rule}` has no page");
        let at = self.list.len();
        self.list.push(Finding::new(rule, self.file, span, message));
        &mut self.list[at]
    }
}
