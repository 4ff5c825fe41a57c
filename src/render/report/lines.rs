//! The formats with one line to a finding.

use super::{Files, message_and_help, printable};
use crate::rules::Finding;

pub fn short(files: &Files, finding: &Finding) -> String {
    let (at, _) = files.ends(&finding.file, finding.span);
    let (path, text) = (printable(&files.path(&finding.file)), message_and_help(finding, "; "));
    format!("{path}:{}:{}: {}[{}]: {text}\n", at.line, at.column, finding.severity.name(), finding.rule)
}

/// A workflow command of GitHub Actions.
pub fn annotation(files: &Files, finding: &Finding) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let (start, end) = files.ends(&finding.file, finding.span);
    let path = data(&printable(&files.path(&finding.file))).replace(':', "%3A").replace(',', "%2C");
    // GitHub takes columns only within one line, and counts the last one in.
    let extent = match start.line == end.line {
        true => format!("col={},endColumn={}", start.column, start.column.max(end.column - 1)),
        false => format!("endLine={}", end.line),
    };
    let (level, message) = (finding.severity.name(), data(&message_and_help(finding, "\n")));
    // GitHub shows ten annotations, and the log shows only the message of the others.
    let message =
        format!("{}:{}:{}: {message}", data(&printable(&files.path(&finding.file))), start.line, start.column);
    format!("::{level} file={path},line={},{extent},title={}::{message}\n", start.line, finding.rule)
}
