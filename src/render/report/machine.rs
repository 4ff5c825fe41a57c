//! JSON and SARIF.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Files, Summary, message_and_help};
use crate::model::Span;
use crate::rules::{self, Finding};

pub fn json(files: &Files, findings: &[Finding], summary: Option<&Summary>) -> Value {
    let place = |file: &str, span: Span, message: &str| {
        let (at, _) = files.ends(file, span);
        json!({"file": file, "line": at.line, "column": at.column, "start": span.start, "end": span.end, "message": message})
    };
    let entry = |finding: &Finding| {
        let mut entry = place(&finding.file, finding.span, &finding.message);
        entry["rule"] = finding.rule.into();
        entry["severity"] = finding.severity.name().into();
        entry["help"] = finding.help.clone().into();
        entry["related"] = finding.notes.iter().map(|note| place(&note.file, note.span, &note.message)).collect();
        entry
    };
    let mut report = json!({"findings": findings.iter().map(entry).collect::<Value>()});
    if let Some(summary) = summary {
        report["summary"] = json!(summary);
    }
    report
}

/// GitHub rejects a file with more.
const MAX_SARIF_RESULTS: usize = 25_000;

pub fn sarif(files: &Files, all: &[Finding]) -> Value {
    let mut findings: Vec<_> = all.iter().collect();
    let mut notifications = Vec::new();
    if findings.len() > MAX_SARIF_RESULTS {
        findings.sort_by_key(|finding| finding.severity);
        findings.truncate(MAX_SARIF_RESULTS);
        let text = format!("{} more findings are left out; --format json has them all", all.len() - findings.len());
        notifications.push(json!({"level": "warning", "message": message(&text)}));
    }
    let names: Vec<_> = findings.iter().map(|finding| finding.rule).collect::<BTreeSet<_>>().into_iter().collect();
    let descriptor = |name: &&str| match rules::rule(name) {
        Some(rule) => json!({
            "id": name,
            "shortDescription": {"text": rule.summary()},
            "fullDescription": {"text": rule.summary()},
            "help": {"text": rule.page, "markdown": rule.page},
        }),
        None => json!({"id": name}),
    };
    let location = |file: &str, span: Span| {
        let (start, end) = files.ends(file, span);
        json!({"physicalLocation": {
            "artifactLocation": {"uri": uri(&files.path(file))},
            "region": {"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column},
        }})
    };
    let result = |finding: &&Finding| {
        let related = finding.notes.iter().enumerate().map(|(id, note)| {
            let mut related = location(&note.file, note.span);
            (related["id"], related["message"]) = (id.into(), message(&note.message));
            related
        });
        json!({
            "ruleId": finding.rule,
            "ruleIndex": names.partition_point(|name| *name < finding.rule),
            "level": finding.severity.name(),
            "message": message(&message_and_help(finding, "\n")),
            "locations": [location(&finding.file, finding.span)],
            "relatedLocations": related.collect::<Value>(),
        })
    };
    let driver = json!({
        "name": env!("CARGO_PKG_NAME"),
        "version": env!("CARGO_PKG_VERSION"),
        "rules": names.iter().map(descriptor).collect::<Value>(),
    });
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": driver},
            "invocations": [{"executionSuccessful": true, "toolExecutionNotifications": notifications}],
            "columnKind": "unicodeCodePoints",
            "results": findings.iter().map(result).collect::<Value>(),
        }],
    })
}

/// In SARIF, `{0}` is a placeholder and `[text](target)` a link.
fn message(text: &str) -> Value {
    json!({"text": text.replace('{', "{{").replace('}', "}}").replace("](", "] (")})
}

fn uri(path: &str) -> String {
    let encode = |byte: u8| match byte.is_ascii_alphanumeric() || b"/-_.~".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    path.bytes().map(encode).collect()
}
