//! One fault gives one finding.

use proofcheck::model::Library;
use proofcheck::rules::{self, Options};

use crate::{NONE, file, found, lemma, page, proof};

#[test]
fn a_missing_label_is_reported_at_its_first_use_in_a_step() {
    let body =
        "## Statement\n\nSee step 1.2.\n\n".to_owned() + &proof(&["1.1 A. [given]", "2.1 By step 1.2. [step 1.2] ∎"]);
    let files = [lemma("lem-a", "", &body)];
    let findings = rules::check(&Library::from_files(files.clone()), &Options::default()).findings;
    assert_eq!((findings.len(), findings[0].notes.len()), (1, 2));
    assert!(files[0].1[..findings[0].span.start as usize].ends_with("2.1 By step "));
}

#[test]
fn a_repeated_label_hides_only_the_label_that_it_displaced() {
    let steps = proof(&["1.1 A. [given]", "1.1 B. [given]", "2.1 C. [step 1.1, step 1.2, step 7.7] ∎"]);
    assert_eq!(found(&[lemma("lem-a", "", &steps)]), ["step-duplicate 1.1", "step-missing 7.7"]);
    let facts = "## Facts & Assumptions\n\n[F1] A.\n\n[F1] B.\n\n".to_owned() + &proof(&["1.1 C. [F1, F2, L9] ∎"]);
    assert_eq!(found(&[lemma("lem-a", "", &facts)]), ["fact-duplicate F1", "fact-missing L9"]);
}

#[test]
fn broken_front_matter_does_not_spread() {
    let broken = lemma(
        "lem-a",
        "title: a: b\naliases: [lem-old]\ndeps: [lem-c]\nstatus: published",
        "## Statement\n\nBy [[lem-c]].",
    );
    let published = file("library/p.md", "---\nstatus: published\nitems: [lem-a]\n---\n");
    let files =
        [broken, lemma("lem-b", "deps: [lem-a, lem-old]", ""), lemma("lem-c", "justified_by: [lem-a]", ""), published];
    assert_eq!(found(&files), ["frontmatter-unparsable : b"]);
}

#[test]
fn a_broken_page_orphans_nothing() {
    let item = lemma("lem-a", "status: published\nlean: [A]\nverification: {audited: yes}", "");
    assert_eq!(
        found(&[item, file("library/p.md", "---\ntitle: a: b\nitems: [lem-a]\n---\n")]),
        ["frontmatter-unparsable : b"]
    );
}

#[test]
fn a_name_that_is_listed_and_linked_is_reported_in_the_list() {
    let item = lemma("lem-a", "deps: [lem-gone]", "## Statement\n\nBy [[lem-gone]], [[lem-lost]] and [[lem-lost]].");
    assert_eq!(found(&[item]), ["dep-unresolved lem-gone", "link-unresolved lem-lost"]);
}

#[test]
fn a_wrong_id_still_resolves() {
    let item = file("items/lem-a.md", "---\nid: lem-typo\nkind: lemma\n---\n");
    assert_eq!(found(&[item, lemma("lem-b", "deps: [lem-a, lem-typo]", "")]), ["id-filename lem-typo"]);
}

#[test]
fn two_files_with_one_id_are_one_finding() {
    assert_eq!(
        found(&[lemma("lem-a", "", ""), file("items/lem-a.yaml", "id: lem-a\nkind: lemma")]),
        ["id-duplicate lem-a"]
    );
}

#[test]
fn a_tangle_is_reported_by_its_shortest_cycle_and_not_again_for_its_pages() {
    let deps = [("lem-a", "lem-b"), ("lem-b", "lem-c"), ("lem-c", "lem-d"), ("lem-d", "lem-a, lem-c")];
    let mut files = deps.map(|(id, deps)| lemma(id, &format!("deps: [{deps}]"), "")).to_vec();
    files.extend([page("p", "lem-a, lem-c"), page("q", "lem-b, lem-d")]);
    let findings = rules::check(&Library::from_files(files), &Options::default()).findings;
    let messages: Vec<_> = findings.iter().map(|finding| finding.message.as_str()).collect();
    assert_eq!(messages, ["these items depend on each other: lem-c → lem-d → lem-c"]);
}

#[test]
fn a_misspelt_tag_does_not_also_fail_the_strategy() {
    let steps = proof(&["1.1 Suppose not. [assume-contr]", "2.1 Absurd. [step 1.1, discharge-contradiction] ∎"]);
    assert_eq!(found(&[lemma("lem-a", "proof_strategy: contradiction", &steps)]), ["tag-unknown assume-contr"]);
}

#[test]
fn each_strategy_needs_each_of_its_tags() {
    for (strategy, first, last) in [
        ("contradiction", vec!["assume-contra"], "discharge-contradiction"),
        ("contrapositive", vec!["assume-hyp", "contrapositive-reduce"], "discharge-contrapositive"),
        ("induction", vec!["base", "ih"], "discharge-induction"),
        ("constructive", vec!["construct"], "discharge-construct"),
        ("cases", vec!["assume-case low", "assume-case high"], "cases: low or high"),
    ] {
        let steps = proof(&[&format!("1.1 A. [given, {}]", first.join(", ")), &format!("2.1 B. [step 1.1, {last}] ∎")]);
        let with = |steps: &str| found(&[lemma("lem-a", &format!("proof_strategy: {strategy}"), steps)]);
        assert_eq!(with(&steps), NONE);
        for tag in first.into_iter().chain([last]) {
            assert_eq!(with(&steps.replace(&format!(", {tag}"), "")), [format!("strategy-incomplete {strategy}")]);
        }
    }
}

#[test]
fn steps_that_follow_a_misplaced_one_are_not_out_of_phase() {
    let steps = proof(&["1.1 A. [given]", "3.1 B. [step 1.1]", "4.1 C. [step 3.1]", "5.1 D. [step 4.1] ∎"]);
    assert_eq!(found(&[lemma("lem-a", "", &steps)]), ["step-phase 3.1"]);
}

#[test]
fn broken_markup_is_one_finding() {
    for (text, finding) in [
        ("Let $x be real, and $y$ too.", "unbalanced-inline-dollar $"),
        ("Let $$x be real.", "unclosed-display $$"),
        ("Let \\(x\\) and \\(y\\) be real.", "unsupported-tex-delimiter \\(x\\)"),
        ("Take $x \\tag{$*$}$ now.", "dollar-in-tag $"),
    ] {
        let steps = proof(&[&format!("1.1 {text} [given]"), "2.1 So $z$ is. [step 1.1] ∎"]);
        assert_eq!(found(&[lemma("lem-a", "", &steps)]), [finding]);
    }
}

#[test]
fn text_after_the_end_mark_is_one_finding() {
    let steps = proof(&["1.1 A. [given]", "2.1 B. [step 1.1] ∎ (See below.)"]);
    assert_eq!(found(&[lemma("lem-a", "", &steps)]), ["qed-not-final ∎"]);
}

#[test]
fn a_yaml_item_that_is_cut_short_has_no_missing_steps() {
    let start =
        "id: lem-a\nkind: lemma\nstatement: See step 2.1.\nsteps:\n  - label: 1.1\n    text: A\n    cites: given\n";
    let user = lemma("lem-b", "", "See step 2.1 of [[lem-a]].");
    let with = |rest: &str| found(&[file("items/lem-a.yaml", &format!("{start}{rest}")), user.clone()]);
    assert_eq!(with("    note: a: b\n  - {label: 2.1, text: B, cites: 1.1}"), ["frontmatter-unparsable : b"]);
    assert_eq!(with("    label: 2.1\n"), ["frontmatter-duplicate-key label"]);
}

#[test]
fn lone_carriage_returns_are_named() {
    let (path, text) = lemma("lem-a", "", &proof(&["1.1 A. [given] ∎"]));
    let findings = rules::check(&Library::from_files([(path, text.replace('\n', "\r"))]), &Options::default()).findings;
    assert!(findings.len() == 1 && findings[0].message.contains("CR alone"), "{findings:?}");
}
