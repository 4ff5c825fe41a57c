//! `check` and the commands around it.

#[path = "../support/mod.rs"]
mod support;

mod baseline;
mod commands;
mod config;
mod formats;
mod grammar;
mod hidden;
mod limits;
mod one_fault;
mod reading;
mod renumber;
mod renumber_properties;
mod rule_pages;
mod since;

use proofcheck::model::Library;
use proofcheck::rules::{self, Options};
use support::Run;

/// A lemma's file: its path and text.
fn lemma(id: &str, meta: &str, body: &str) -> (String, String) {
    (format!("items/{id}.md"), format!("---\nid: {id}\nkind: lemma\n{meta}\n---\n\n{body}\n"))
}

/// A body with these paragraphs under Proof.
fn proof(steps: &[&str]) -> String {
    format!("## Proof\n\n{}", steps.join("\n\n"))
}

fn file(path: &str, text: &str) -> (String, String) {
    (path.into(), text.into())
}

fn page(id: &str, items: &str) -> (String, String) {
    (format!("library/algebra/{id}.md"), format!("---\npage: {id}\nitems: [{items}]\n---\n"))
}

fn folder(files: &[(String, String)]) -> tempfile::TempDir {
    support::folder_with(&files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect::<Vec<_>>())
}

/// Each finding as its rule and the text that it underlines.
fn found(files: &[(String, String)]) -> Vec<String> {
    let library = Library::from_files(files.to_vec());
    let text = |path: &str| &files.iter().find(|(name, _)| name == path).unwrap().1;
    let findings = rules::check(&library, &Options::default()).findings;
    findings.iter().map(|finding| format!("{} {}", finding.rule, &text(&finding.file)[finding.span.range()])).collect()
}

/// Each finding of a run with `--format json`, as its rule and file.
fn listed(run: &Run) -> Vec<String> {
    let entry = |finding: &serde_json::Value| {
        format!("{} {}", finding["rule"].as_str().unwrap(), finding["file"].as_str().unwrap())
    };
    run.json()["findings"].as_array().unwrap().iter().map(entry).collect()
}

fn check(folder: &std::path::Path, args: &[&str]) -> Run {
    support::run(folder, &[&["check", "--format", "json"], args].concat())
}

const NONE: [&str; 0] = [];
