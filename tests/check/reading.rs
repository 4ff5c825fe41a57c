//! What is a reference and what only looks like one, in both item forms and however the file was saved.

use crate::{NONE, file, found, lemma, page, proof};

const FACTS: &str = "## Facts & Assumptions\n\n[F1] One.\n\n[F2] Two.\n\n";

/// The findings on a sound proof with `sentence` in its last step, beside an item with steps 1.1 and 2.1 to 4.1.
fn with_sentence(sentence: &str) -> Vec<String> {
    let last = format!("2.1 {sentence} [step 1.1, step 1.2, F1, F2] ∎");
    let own = FACTS.to_owned() + &proof(&["1.1 Start. [given]", "1.2 Also. [given]", &last]);
    let other = proof(&["1.1 A. [given]", "2.1 B. [step 1.1]", "3.1 C. [step 2.1]", "4.1 D. [step 3.1] ∎"]);
    found(&[lemma("lem-a", "deps: [lem-b]", &own), lemma("lem-b", "", &other)])
}

#[test]
fn look_alikes_raise_nothing() {
    for sentence in [
        "See Lemma 4.3 and Section 9.9 of the book.",
        "The axiom (F7) holds on $[0,1]$.",
        "Use a time step 7.5 and the value 3.25.",
        "Write $\\text{step 9.9}$ or `step 9.9`, `[F9]` and `[[lem-gone]]`.",
        "By step 1.1, 7.5 is a bound.",
        "This is step 9.2 of Algorithm B.",
        "This is step 4.1 of [[lem-b]].",
        "Recall [[lem-b]], whose steps 2.1 to 4.1 apply.",
        "Inside [[lem-b]] at step 3.1 the same happens.",
        "Compare step 8.1 of [[physics:lem-far]].",
        "It costs \\$5. <!-- step 9.9 -->",
        "It costs $$5\\$$$ in all.",
        "Put $T_j := $ the time.",
    ] {
        assert_eq!(with_sentence(sentence), NONE, "{sentence}");
    }
}

#[test]
fn stale_references_are_underlined_exactly() {
    for (sentence, finding) in [
        ("By step 1.3 we are done.", "step-missing 1.3"),
        ("Steps 1.1, 1.2 and 1.4 suffice.", "step-missing 1.4"),
        ("Steps 1.1–1.9 suffice.", "step-missing 1.9"),
        ("Steps 1.0 through 1.2 suffice.", "step-missing 1.0"),
        ("As [step 7.1] shows, it holds.", "step-missing 7.1"),
        ("This is step 1.2 of [[lem-b]].", "step-missing 1.2"),
        ("Recall [[lem-b]], whose step 5.1 applies.", "step-missing 5.1"),
        ("Like [[lem-b]], in step 3.1 above we chose.", "step-missing 3.1"),
        ("Steps 1.2--1.1 suffice.", "range-backwards 1.2--1.1"),
        ("By [[lem:b]] it holds.", "link-unresolved lem:b"),
        ("By [F1, F3] it holds.", "fact-missing F3"),
        ("By [F1]–[F4] it holds.", "fact-missing F4"),
        ("By [F2] of [[lem-b]] it holds.", "fact-missing F2"),
    ] {
        assert_eq!(with_sentence(sentence), [finding], "{sentence}");
    }
}

#[test]
fn a_page_may_name_a_step_of_an_item() {
    let item = lemma("lem-a", "", &proof(&["1.1 A. [given] ∎"]));
    let page = |label| {
        file("library/p.md", &format!("---\nitems: [lem-a]\n---\nSee step {label} of [[lem-a]], then step 5.5."))
    };
    assert_eq!(found(&[item.clone(), page("2.1")]), ["step-missing 2.1", "step-missing 5.5"]);
    assert_eq!(found(&[item, page("1.1")]), ["step-missing 5.5"]);
}

const YAML: &str = r#"id: lem-y
kind: lemma
title: 'About $\fract{1}{2}$'
deps:
- lem-gone
claims:
  - {formula: '1 < 2', step: "3.1"}
statement: "With \"quotes\", $\\alpha$ and [[lem-lost]]."
facts:
  - label: F1
    text: One.
steps:
  - label: 1.10
    text: >
      Folded over
      lines, by step
      1.4.
    cites: [F1, F2]
  - {label: "2.1", text: "Done.", cites: "step 1.10"}
"#;

#[test]
fn a_backslash_that_a_script_turned_into_a_form_feed_is_found() {
    let findings = with_sentence("So $\x0crac{1}{2}$ is small.");
    assert!(matches!(&findings[..], [only] if only.starts_with("katex-parse-error")), "{findings:?}");
}

#[test]
fn a_yaml_item_has_the_same_rules_and_exact_spans() {
    let findings = found(&[file("items/lem-y.yaml", YAML)]);
    assert!(findings[0].starts_with("katex-parse-error") && findings[0].contains("\\fract"), "{findings:?}");
    let rest = [
        "dep-unresolved lem-gone",
        "step-missing 3.1",
        "link-unresolved lem-lost",
        "step-missing 1.4",
        "fact-missing F2",
    ];
    assert_eq!(findings[1..], rest);
}

#[test]
fn how_a_file_was_saved_changes_no_finding() {
    let body = FACTS.to_owned() + &proof(&["1.1 By [F1] and [F3], $$x$$ holds. [F2]", "2.1 By step 1.5. [step 1.1] ∎"]);
    let files = [
        lemma("lem-é b", "deps:\n  - lem-y # ok\n  - lem-none", &body),
        file("items/lem-y.yaml", YAML),
        page("p", "lem-y, lem-é b, lem-x"),
    ];
    let clean = found(&files);
    assert_eq!(clean.len(), 10, "{clean:?}");
    let forms: [fn(&str) -> String; 5] = [
        |text| text.replace('\n', "\r\n"),
        |text| format!("\u{feff}{text}"),
        |text| text.replace('\n', "  \n"),
        |text| text.trim_end().to_owned(),
        |text| format!("\n{text}\n\n\n"),
    ];
    for form in forms {
        assert_eq!(found(&files.clone().map(|(path, text)| (path, form(&text)))), clean, "{:?}", form("a\nb\n"));
    }
}

#[test]
fn unknown_keys_sections_and_stray_files_are_no_fault() {
    let item = lemma(
        "lem-a",
        "status: draft # not yet\nmood: {nested: [1, 2]}\nsources: []\nverification: {}",
        "## Folklore\n\n2.5 is a number.",
    );
    assert_eq!(found(&[item, file("items/README.md", "Notes"), file("items/_template.md", "id: ?")]), NONE);
}

#[test]
fn a_card_needs_no_numbered_proof_and_may_name_lean_declarations() {
    let card = |id, meta| lemma(id, meta, "## Proof\n\nBy the declaration.");
    assert_eq!(found(&[card("lem-a", "lean: [A.a]"), card("lem-b", "lean: [A.b]\nteaching_deps: [A.a, lem-a]")]), NONE);
    assert_eq!(found(&[card("lem-a", "lean: [A.a]\nteaching_deps: [A.a]")]), ["teaching-cycle A.a"]);
}
