//! `renumber`, by example.

use std::fs;

use proofcheck::model::Library;
use proofcheck::renumber::{Renumbering, renumber};
use proofcheck::rules::{Options, Scope};

use crate::support::run;
use crate::{file, folder, lemma, proof};

fn renumbered(files: &[(String, String)]) -> Renumbering {
    renumber(&Library::from_files(files.to_vec()), &Options::default(), &Scope::Library)
}

fn assert_becomes(before: &[&str], after: &[&str]) {
    let change = renumbered(&[lemma("lem-a", "", &proof(before))]);
    assert_eq!(change.files, [lemma("lem-a", "", &proof(after))].into(), "{:?}", change.refused);
}

const BEFORE: [&str; 4] = ["1.1 A. [given]", "1.2 B. [step 1.1]", "1.3 C. [given]", "2.1 D. [step 1.2, 1.3] ∎"];
const AFTER: [&str; 4] = ["1.1 A. [given]", "1.2 C. [given]", "2.1 B. [step 1.1]", "3.1 D. [step 2.1, 1.2] ∎"];

#[test]
fn a_range_stays_a_range_only_while_it_is_contiguous() {
    let last = "2.1 Steps 1.1–1.3, steps 1.2 to 1.3, step 1.1--1.2, and steps 1.1-1.2 and 1.3. [steps 1.1 to 1.2] ∎";
    let new =
        "3.1 Steps 1.1–2.1, steps 1.2 to 2.1, steps 1.1 and 2.1, and steps 1.1, 2.1 and 1.2. [step 1.1, step 2.1] ∎";
    assert_becomes(&[&BEFORE[..3], &[last]].concat(), &[&AFTER[..3], &[new]].concat());
}

#[test]
fn only_what_is_surely_a_reference_is_rewritten() {
    let text = "D: Lemma 1.2 and $1.2$. By 1.2, and together with step 1.2, it holds, contradicting 1.2 too.";
    let change = renumbered(&[lemma("lem-a", "", &proof(&BEFORE).replace("D.", text))]);
    let new = "D: Lemma 1.2 and $1.2$. By 2.1, and together with step 2.1, it holds, contradicting 2.1 too.";
    assert_eq!(change.files, [lemma("lem-a", "", &proof(&AFTER).replace("D.", new))].into());
}

#[test]
fn every_number_that_could_be_either_is_reported_in_one_run() {
    let own = "Scale the width by 1.2. Integrate with step 1.2, or on a mesh of step 1.3. See step $1.2$.";
    let other = "See [[lem-a|step 1.2]].\n\nBy step **1.2** of [[lem-a]].\n\nUse 1.3 of [[lem-a]], not 1.1.";
    let change = renumbered(&[lemma("lem-a", "", &proof(&BEFORE).replace("D.", own)), lemma("lem-b", "", other)]);
    let files: Vec<_> = change.refused["items/lem-a.md"].iter().map(|remark| &remark.file[6..]).collect();
    assert_eq!(files, [["lem-a.md"; 4].as_slice(), &["lem-b.md"; 3]].concat());
    assert!(change.files.is_empty());
}

/// A library in which a run wrote its journal and one of two files.
fn cut_off() -> tempfile::TempDir {
    let user = |label: &str| lemma("lem-b", "", &format!("Step {label} of [[lem-a]]."));
    let [old, new] = [BEFORE, AFTER].map(|steps| lemma("lem-a", "", &proof(&steps)));
    let journal = serde_json::json!([
        {"path": old.0, "old": old.1, "new": new.1},
        {"path": "items/lem-b.md", "old": user("1.2").1, "new": user("2.1").1},
    ]);
    folder(&[new, user("1.2"), file(".proofcheck-change.json", &journal.to_string())])
}

#[test]
fn a_change_that_was_cut_off_is_refused_by_readers_and_finished_by_the_next_run() {
    let library = cut_off();
    let checked = run(library.path(), &["check"]);
    assert!(checked.status == 2 && checked.stderr.contains("cut off"), "{}", checked.stderr);
    assert!(run(library.path(), &["renumber"]).stdout.starts_with("Finished a change"));
    assert!(fs::read_to_string(library.path().join("items/lem-b.md")).unwrap().contains("Step 2.1 of"));
    assert_eq!(fs::read_dir(library.path()).unwrap().count(), 1);
}

#[test]
fn finishing_a_change_never_overwrites_a_later_edit() {
    let library = cut_off();
    let edited = library.path().join("items/lem-b.md");
    fs::write(&edited, "new work").unwrap();
    let refused = run(library.path(), &["renumber"]);
    assert!(refused.status == 2 && refused.stderr.contains("lem-b.md was edited since"), "{}", refused.stderr);
    assert_eq!(fs::read_to_string(edited).unwrap(), "new work");
}

#[test]
fn runs_at_once_renumber_once() {
    let users = |label: &'static str| {
        (0..40).map(move |at| lemma(&format!("lem-{at}"), "", &format!("Step {label} of [[lem-a]].")))
    };
    let library = folder(&users("1.3").chain([lemma("lem-a", "", &proof(&BEFORE))]).collect::<Vec<_>>());
    std::thread::scope(|scope| {
        (0..6).for_each(|_| _ = scope.spawn(|| assert_eq!(run(library.path(), &["renumber"]).status, 0)))
    });
    assert!(users("1.2").all(|(path, text)| fs::read_to_string(library.path().join(path)).unwrap() == text));
}

#[test]
fn thousands_of_long_ranges_are_never_spelt_out() {
    let steps = (3..5000).map(|at| format!("1.{at} By steps 1.1 to 1.{0}. [steps 1.1 to 1.{0}]", at - 1));
    let steps: Vec<_> = ["1.1 A. [given]".into(), "1.2 B. [given]".into()].into_iter().chain(steps).collect();
    let library = folder(&[lemma("lem-a", "", &(proof(&steps.iter().map(String::as_str).collect::<Vec<_>>()) + " ∎"))]);
    let graph = run(library.path(), &["graph", "--item", "lem-a", "--format", "json"]).json();
    assert_eq!(graph["edges"].as_array().unwrap().len(), 4998);
    assert!(run(library.path(), &["graph", "--item", "lem-a"]).stderr.contains("Mermaid will not draw"));
    assert!(run(library.path(), &["renumber"]).stdout.contains("Renumbered 1 proof"));
}

#[test]
fn a_step_moves_with_its_paragraphs_and_comments() {
    let (b, c) = ("<!-- on B -->\n1.2 B\n\n$$x$$\n\nmore. [step 1.1] <!-- after\nB -->", "1.3 C. [given]  ");
    assert_becomes(
        &[BEFORE[0], b, c, BEFORE[3]],
        &[AFTER[0], &c.replace("1.3", "1.2"), &b.replace("1.2", "2.1"), AFTER[3]],
    );
}

#[test]
fn a_step_that_an_earlier_one_cites_moves_up() {
    assert_becomes(
        &["1.1 A. [step 1.2]", "1.2 B. [given]", "2.1 C. [step 1.1] ∎"],
        &["1.1 B. [given]", "2.1 A. [step 1.1]", "3.1 C. [step 2.1] ∎"],
    );
}

#[test]
fn a_yaml_item_keeps_its_quotes_comments_and_declared_steps() {
    let head = "id: lem-y\nkind: lemma\nclaims: [{formula: '1 < 2', step: \"OLD\"}]\nsteps:\n  - {label: 1.1, text: A., cites: [given]}\n";
    let b = "  # on B\n  - label: 'OLD'\n    cites: [\n      step 1.1\n    ]\n";
    let c = "  - cites: given\n    label: \"THIRD\"\n    text: |\n      C\n      # not a comment\n";
    let b = b.replace("    cites", "    text: B.\n    cites");
    let d = "  - label: LAST\n    text: \"By \\\"step\n      OLD\\\".\"\n    cites: [step OLD]\n";
    let text = |parts: [&str; 4], [old, third, last]: [&str; 3]| {
        parts.concat().replace("OLD", old).replace("THIRD", third).replace("LAST", last)
    };
    let change = renumbered(&[file("items/lem-y.yaml", &text([head, &b, c, d], ["1.2", "1.3", "2.1"]))]);
    assert_eq!(
        change.files,
        [file("items/lem-y.yaml", &text([head, c, &b, d], ["2.1", "1.2", "3.1"]))].into(),
        "{:?}",
        change.refused
    );
}

#[test]
fn a_proof_is_left_alone_where_a_change_would_be_a_guess() {
    let other = |text: &str| {
        lemma(
            "lem-b",
            "",
            &format!("{}\n\n## Remarks\n\n{text}", proof(&["1.1 A. [given]", "1.2 B. [given]", "2.1 C. [1.1] ∎"])),
        )
    };
    for (from, to, remark, why) in [
        ("D.", "By step 1.9.", "", "dangling"),
        ("D.", "By steps 1.3 to 1.1.", "", "dangling"),
        ("", "", "See step 4.4 of [[lem-a]].", "dangling"),
        ("", "", "Inside [[lem-a]] at step 1.2 it fails.", "ambiguous"),
        ("1.3", "1.2", "", "two steps are labelled"),
        ("A. [given]", "A. [step 1.2]", "", "rests on itself"),
        ("1.3 C", "### Second half\n\n1.3 C", "", "move past"),
        ("D.", "It grows by 3.1 a year.", "", "read differently"),
        ("D.", "Pay $5.", "", "cannot be read"),
    ] {
        let change = renumbered(&[lemma("lem-a", "", &proof(&BEFORE).replace(from, to)), other(remark)]);
        assert!(
            change.files.is_empty() && change.refused["items/lem-a.md"][0].message.contains(why),
            "{why}: {change:?}"
        );
    }
}

#[test]
fn the_command_follows_references_into_other_files_and_does_nothing_the_second_time() {
    let files = |steps: &[&str], label: &str| {
        let (path, text) = lemma("lem-a", "aliases: [lem-old]", &proof(steps));
        [
            (path, format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"))),
            lemma("lem-b", "", &format!("## Remarks\n\nSee [[lem-old]], whose step {label} is short.")),
            lemma("lem-unselected", "", &proof(&BEFORE)),
            file("library/p.md", &format!("---\nitems: [lem-a]\n---\nStep {label} of [[lem-a]].")),
        ]
    };
    let library = folder(&files(&BEFORE, "1.2"));
    let root = library.path();
    let holds = |files: [(String, String); 4]| {
        files.iter().all(|(path, text)| fs::read_to_string(root.join(path)).unwrap() == *text)
    };
    let diff = run(root, &["renumber", "--diff", "items/lem-a.md"]);
    assert!(
        diff.status == 0 && diff.stdout.starts_with("--- a/items/lem-a.md\n") && diff.stdout.contains("+Step 2.1 of"),
        "{}",
        diff.stdout
    );
    assert_eq!(run(root, &["renumber", "--check"]).status, 1);
    assert!(holds(files(&BEFORE, "1.2")));
    assert!(run(root, &["renumber", "items/lem-a.md"]).stdout.ends_with("Renumbered 1 proof, changing 3 files.\n"));
    assert!(holds(files(&AFTER, "2.1")));
    assert_eq!(run(root, &["renumber", "items/lem-a.md"]).stdout, "Nothing to renumber.\n");
}

#[test]
fn a_reference_that_cannot_be_rewritten_stops_the_proof() {
    let sound = || lemma("lem-a", "", &proof(&BEFORE));
    for files in [
        vec![sound(), lemma("lem-b", "", "It costs $5, by step 1.2 of [[lem-a]] for $x$.")],
        vec![sound(), file("items/lem-b.yaml", "title: a: b\nstatement: See step 1.2 of [[lem-a]].\n")],
        vec![lemma("lem-a", "", &proof(&BEFORE).replace("D.", r"$x\overset{\text{step 1.2}}{=}y$."))],
    ] {
        let change = renumbered(&files);
        assert!(change.files.is_empty() && change.refused.contains_key("items/lem-a.md"), "{files:?}");
    }
    assert_eq!(renumbered(&[sound(), lemma("lem-b", "", "It costs $5, by step 1.2 of [[lem-c]].")]).files.len(), 1);
}
