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
fn look_alikes_stay_and_doubtful_ones_are_pointed_out() {
    let text = "D: Lemma 1.2, $1.2$, `step 1.2`, step 1.2 of Algorithm B, and by 1.2 too, see 1.3.";
    let change = renumbered(&[lemma("lem-a", "", &proof(&BEFORE).replace("D.", text))]);
    assert_eq!(
        change.files,
        [lemma("lem-a", "", &proof(&AFTER).replace("D.", &text.replace("by 1.2", "by 2.1")))].into()
    );
    assert!(change.doubts.last().unwrap().message.starts_with("`1.3` does not read as a reference"));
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
        assert!(change.files.is_empty() && change.refused["items/lem-a.md"].message.contains(why), "{why}: {change:?}");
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
