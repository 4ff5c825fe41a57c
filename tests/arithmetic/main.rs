//! Formulas, claims in prose, the kernel and certificates.

#[path = "../support/mod.rs"]
mod support;

mod certificates;
mod commands;
mod context;
mod derivations;
mod formulas;
mod grammar;
mod kernel;
mod limits;
mod links;
mod properties;
mod prose;
mod unseen;

use proofcheck::claims::{self, Claim, Question, Verdict};
use proofcheck::model::Library;

/// The worst verdict among the links of `formula`. Hypotheses with `=` are definitions.
fn verdict_given(formula: &str, hypotheses: &[&str]) -> Verdict {
    let (definitions, ranges): (Vec<_>, Vec<_>) =
        hypotheses.iter().map(|text| text.to_string()).partition(|text| text.contains('='));
    let claims = claims::answer(Question { formula, definitions: &definitions, ranges: &ranges });
    claims.iter().map(|claim| claim.verdict).max().unwrap()
}

fn verdict(formula: &str) -> Verdict {
    verdict_given(formula, &[])
}

/// Fails with all the rows whose verdict is not the `expected` one.
fn assert_rows(table: &str, expected: Verdict, verdict_of: impl Fn(&str) -> Option<Verdict>) {
    let rows = table.lines().map(str::trim).filter(|row| !row.is_empty());
    let wrong: Vec<_> = rows
        .map(|row| (verdict_of(row), row))
        .filter(|(found, _)| *found != Some(expected))
        .map(|(found, row)| format!("{found:?}: {row}"))
        .collect();
    assert!(wrong.is_empty(), "expected {expected:?}:\n{}", wrong.join("\n"));
}

fn item(keys: &str, body: &str) -> String {
    format!("---\nid: ex-a\nkind: example\ntitle: A\n{keys}---\n\n## Example\n\n{body}\n")
}

fn claims_of(text: &str) -> Vec<Claim> {
    claims::of_item(&Library::from_files([("items/ex-a.md".to_owned(), text.to_owned())]), 0).claims
}

/// The verdict on the link whose relation follows `»` in an item's body, where `¶` ends a paragraph.
fn marked_verdict(body: &str) -> Option<Verdict> {
    let text = item("", &body.replace('¶', "\n\n"));
    let relation = text.find('»').unwrap() as u32;
    claims_of(&text.replace('»', "")).iter().find(|claim| claim.relation == relation).map(|claim| claim.verdict)
}
