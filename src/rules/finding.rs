//! What a check finds.

use crate::claims::Claim;
use crate::model::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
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
}

#[derive(Debug, Default)]
pub struct Report {
    /// Sorted by file and place.
    pub findings: Vec<Finding>,
    /// For each item of the library, its claims; empty where the item was not checked.
    pub claims: Vec<Vec<Claim>>,
}
