//! Keeps grammar/item.ebnf and grammar/item.schema.json true to the reader.

use std::collections::BTreeSet;

use proofcheck::model::{KINDS, Library, Source};
use proofcheck::parse::read_item;
use proofcheck::rules::{self, Options};
use serde_json::{Value, json};

use crate::support::ebnf;
use crate::{NONE, file, found};

const EBNF: &str = include_str!("../../grammar/item.ebnf");

fn samples(what: &str) -> &'static [&'static str] {
    match what {
        "YAML front matter" => &["id: lem-a\nkind: lemma"],
        "a line break" => &["\n", "\r\n"],
        "a whole number from 1 to 999999" => &["1", "2", "10", "999999"],
        "TeX" => &["x", "[0,1] ", "\\text{step 1.1} \\$"],
        "a namespace" => &["math"],
        "an id or alias" => &["lem-a", "thm-Zorn-2"],
        "anything but a backtick" => &["$", "[[x]] step 1.1"],
        "words without markup" => &["so", "it holds", "déjà vu"],
        _ => panic!("no sample for {what}"),
    }
}

#[test]
fn the_reader_finds_in_each_sentence_what_the_grammar_put_there() {
    let (productions, mut exercised) = (ebnf::productions(EBNF), BTreeSet::from(["item"]));
    for seed in 0..600 {
        let (text, used) = ebnf::sentence(&productions, "item", seed, samples);
        let count = |name| used.get(name).copied().unwrap_or(0);
        let library = Library::from_files([file("items/lem-a.md", &text)]);
        let body = library.items[0].body();
        let tags = body.steps.iter().map(|step| step.tags.len()).sum();
        let phrases = body.step_phrases.iter().filter(|phrase| phrase.keyword.is_some()).count();
        let read = [
            body.steps.len(),
            body.facts.len(),
            tags,
            body.formulas.len(),
            body.links.len(),
            body.comments.len(),
            phrases,
            body.fact_mentions.len(),
        ];
        let written = [
            count("step") + count("last step"),
            count("fact"),
            count("tag"),
            count("formula"),
            count("link"),
            count("comment"),
            count("step phrase"),
            count("cited facts"),
        ];
        assert_eq!(read, written, "{text}");
        // Random labels do not fit together; every other rule must hold.
        let is_about_labels = |rule: &str| {
            rule != "step-untagged"
                && ["step-", "fact-", "range-", "link-", "technique-"].iter().any(|start| rule.starts_with(start))
        };
        let findings = rules::check(&library, &Options::default()).findings;
        assert!(findings.iter().all(|finding| is_about_labels(finding.rule)), "{text}\n{findings:?}");
        exercised.extend(used.into_keys());
    }
    assert_eq!(exercised, productions.keys().map(String::as_str).collect());
}

#[test]
fn the_grammar_lists_every_tag() {
    let literals: Vec<_> = ebnf::tokens(EBNF).into_iter().map(|token| token.trim_matches(['"', ' '])).collect();
    assert_eq!(rules::TAGS.into_iter().filter(|tag| !literals.contains(tag)).collect::<Vec<_>>(), NONE);
}

fn schema() -> Value {
    serde_json::from_str(include_str!("../../grammar/item.schema.json")).unwrap()
}

fn whole_item() -> Value {
    json!({
        "id": "lem-a", "kind": "lemma", "title": "T", "short": "S", "status": "draft", "landmark": true, "proved_here": true,
        "proof_strategy": "direct", "aliases": ["lem-b"], "deps": ["m:a"], "justified_by": ["m:b"], "forward_refs": ["m:c"],
        "external_refs": ["m:d"], "authorship": "ai-altered", "provenance": {"statement": "ai-altered", "proof": "ai-generated"},
        "verification": {"precheck": "pass", "judge": {"model": "m", "verdict": "pass"}, "audited": "2026-01-05"},
        "sources": {"references": ["A book"]}, "number_system": "real",
        "claims": [{"formula": "1 < 2", "definitions": [], "ranges": [], "step": "1.1"}], "lean": ["A.a"], "teaching_deps": ["m:e"],
        "statement": "Holds.", "given": "Nothing.", "facts": [{"label": "F1", "text": "Known."}],
        "steps": [{"label": "1.1", "text": "Done.", "cites": ["F1"]}], "remarks": "[[m:c]] and [[m:d]].",
        "intuition": "I.", "why_needed": "W.", "place_in_proof": "P.", "proof_idea": "P.", "reading_the_lean": "R.", "lean_declaration": "L.",
    })
}

#[test]
fn the_schema_lists_the_kinds_and_exactly_the_keys_that_are_read() {
    let (schema, whole) = (schema(), whole_item());
    assert_eq!(schema["properties"]["kind"]["examples"], json!(KINDS.map(|(kind, _)| kind)));
    let keys = |object: &Value| object.as_object().unwrap().keys().cloned().collect::<BTreeSet<_>>();
    assert_eq!(keys(&schema["properties"]), keys(&whole));
    let read = |text: &str| {
        let item = read_item(Source::new("items/lem-a.yaml", text));
        format!("{:?} {:?}", item.meta, item.body().sections)
    };
    let text = whole.to_string();
    for key in keys(&whole) {
        // Renaming a key moves no offset, so the model differs only if the key is read.
        assert_ne!(read(&text), read(&text.replace(&format!("\"{key}\":"), &format!("\"_{}\":", &key[1..]))), "{key}");
    }
    let meta = format!("{:#?}", read_item(Source::new("items/lem-a.yaml", text)).meta);
    let unset: Vec<_> = meta
        .lines()
        .filter(|line| !line.starts_with("     ") && (line.ends_with("None,") || line.ends_with("[],")))
        .collect();
    assert_eq!(unset, NONE, "the model has a key that the schema lacks");
}

#[test]
fn the_schema_and_the_checker_agree_on_each_value() {
    let validator = jsonschema::validator_for(&schema()).unwrap();
    let verdicts =
        |item: &Value| (validator.is_valid(item), found(&[file("items/lem-a.yaml", &item.to_string())]).is_empty());
    assert_eq!(verdicts(&whole_item()), (true, true));
    for (place, value, is_valid) in [
        ("/title", json!(null), true),
        ("/title", json!(12), true),
        ("/deps", json!("m:a"), true),
        ("/verification", json!({}), true),
        ("/sources", json!([]), true),
        ("/claims", json!(["1 < 2"]), true),
        ("/steps/0/label", json!(1.1), true),
        ("/steps/0/cites", json!("F1, given"), true),
        ("/id", json!(null), false),
        ("/kind", json!(null), false),
        ("/title", json!(["T"]), false),
        ("/landmark", json!("maybe"), false),
        ("/deps", json!([{"id": "m:a"}]), false),
        ("/authorship", json!("nobody"), false),
        ("/provenance", json!({"statement": "ai-altered"}), false),
        ("/provenance/statement", json!("not-supplied"), false),
        ("/claims/0", json!({"formula": "1 < 2", "range": []}), false),
        ("/claims/0", json!({"step": "1.1"}), false),
        ("/claims/0/step", json!("first"), false),
        ("/statement", json!({"text": "Holds."}), false),
        ("/facts/0/label", json!("G1"), false),
        ("/steps/0/label", json!("1"), false),
        ("/steps/0", json!({"label": "1.1", "cites": ["F1"]}), false),
        ("/steps/0", json!({"label": "1.1", "text": "By [F1]."}), false),
    ] {
        let mut item = whole_item();
        *item.pointer_mut(place).unwrap() = value.clone();
        assert_eq!(verdicts(&item), (is_valid, is_valid), "{place} = {value}");
    }
}
