//! The writers.

use crate::fixtures::*;
use crate::support::{assert_current, command, finish, repository, run};

#[test]
fn the_extension_picks_the_format() {
    let root = library(&[lemma("lem-a", ""), page("p", "lem-a", "")]);
    for (name, opening) in
        [("a.mmd", "flowchart"), ("a.md", "```mermaid"), ("a.dot", "digraph"), ("a.json", "{"), ("A.SVG", "<svg")]
    {
        assert_eq!(run(root.path(), &["graph", "--page", "p", "--out", name]).stdout, "");
        assert!(std::fs::read_to_string(root.path().join(name)).unwrap().starts_with(opening), "{name}");
    }
}

#[test]
fn every_picture_has_a_legend_and_readable_titles() {
    let theorem = item("thm-b", "title: '$x^2 \\le y$ on $\\mathbb{R}$'\ndeps: [lem-a]", PROOF);
    let root = library(&[item("lem-a", "", BROKEN_PROOF), theorem]);
    for format in ["mermaid", "dot", "svg"] {
        let text = drawn(root.path(), &["--cone", "thm-b"], format);
        assert_in_order(&text, &["x² ≤ y on ℝ", "legend", "is used by", "has an error", "rests on an error"]);
    }
}

#[test]
fn hostile_titles_stay_text() {
    let draw = |format| drawn(&hostile(), &["--page", "../../escape \"me\""], format);
    let mermaid = draw("mermaid");
    for live in ["<script", "`", "%%{", "fa:fa", "direction TB", "$$", "__", "\u{1b}"] {
        assert!(!mermaid.contains(live), "{live} in {mermaid}");
    }
    assert!(mermaid.lines().all(|line| [0, 2].contains(&line.matches('"').count())));
    let svg = draw("svg");
    assert!(!svg.contains("<script") && !svg.contains(['\u{1b}', '\u{7}']) && svg.contains("&lt;script&gt;"));
    let unescaped = draw("dot").replace("\\\\", "").replace("\\\"", "");
    assert!(unescaped.lines().all(|line| line.matches('"').count() % 2 == 0) && !unescaped.contains("\\N"));
}

#[test]
fn output_is_the_same_on_any_number_of_threads() {
    let draw = |threads| {
        let args = ["graph", "certificates", "--page", "stochastic-bandits", "--all", "--format", "svg"];
        finish(command(&repository()).env("RAYON_NUM_THREADS", threads).args(args)).stdout
    };
    assert!(draw("1").starts_with("<svg") && draw("1") == draw("5"));
}

#[test]
fn the_picture_in_the_docs_is_current() {
    let svg = drawn(&repository(), &["certificates", "--page", "stochastic-bandits"], "svg");
    assert_current("docs/images/flowchart.svg", &svg);
}

#[test]
fn steps_with_one_label_stay_two_nodes() {
    let root = library(&[item("lem-a", "", "## Proof\n\n1.1 A. [given]\n\n1.1 B. [given] ∎\n")]);
    assert_in_order(&drawn(root.path(), &["--item", "lem-a"], "dot"), &["\"1.1\" [", "\"1.1/1\" ["]);
}
