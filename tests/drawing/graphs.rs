//! What each scope draws.

use crate::fixtures::*;
use crate::support::run;

fn landmark(id: &str, deps: &str) -> (String, String) {
    item(id, &format!("landmark: true\ndeps: [{deps}]"), PROOF)
}

#[test]
fn a_page_shows_its_landmarks_joined_through_the_whole_library() {
    let items =
        [landmark("lem-a", ""), lemma("lem-away", "lem-a"), landmark("lem-b", "lem-away"), lemma("lem-c", "lem-b")];
    let pages = [page("p", "lem-a, lem-b, lem-c, thm-d", ""), page("plain", "lem-away, lem-c", "")];
    let whole = page("whole", "lem-a, lem-c", "audit_layout: statement-first-v1");
    let root = library(&[&items[..], &pages, &[whole, landmark("thm-d", "lem-c, lem-a")]].concat());
    let edges = |args: &[&str]| arrows(&graph(root.path(), args)["edges"]);
    assert_eq!(edges(&["--page", "p"]), ["lem-a>lem-b", "lem-b>thm-d"]);
    assert_eq!(edges(&["--page", "p", "--all"]), ["lem-a>lem-b", "lem-b>lem-c", "lem-c>thm-d"]);
    assert_eq!(edges(&["--page", "plain"]), ["lem-away>lem-c"]);
    assert_eq!(edges(&["--page", "whole"]), ["lem-a>lem-c"]);
}

#[test]
fn a_proof_is_drawn_alike_from_both_item_forms() {
    let body = "## Facts & Assumptions\n\n[F1] One.\n\n[F2] Two.\n\n## Proof\n\n1.1 Let $x^2 \\le y$. [F1]\n\n\
                1.2 B. [F2]\n\n2.1 C. [step 1.1, step 1.2, F1] ∎\n";
    let yaml = "id: lem-y\nkind: lemma\nfacts:\n- {label: F1, text: One.}\n- {label: F2, text: Two.}\nsteps:\n\
                - {label: '1.1', text: 'Let $x^2 \\le y$.', cites: [F1]}\n- {label: '1.2', text: B., cites: [F2]}\n\
                - {label: '2.1', text: C., cites: [step 1.1, step 1.2, F1]}\n";
    let root = library(&[item("lem-m", "", body), ("items/lem-y.yaml".into(), yaml.into())]);
    for id in ["lem-m", "lem-y"] {
        let proof = graph(root.path(), &["--item", id]);
        assert_eq!(ids(&proof), ["F1", "F2", "1.1", "1.2", "2.1"]);
        assert_eq!(arrows(&proof["edges"]), ["1.1>2.1", "1.2>2.1", "F1>1.1", "F2>1.2"]);
        assert_eq!(proof["nodes"][2]["title"], "Let x² ≤ y.");
    }
}

fn chain(length: usize) -> Vec<(String, String)> {
    (1..length).map(|at| lemma(&format!("lem-{at}"), &format!("lem-{}", at - 1))).collect()
}

#[test]
fn a_cone_stays_readable_and_says_what_it_left_out() {
    let root = library(&[chain(40), vec![lemma("lem-0", "")]].concat());
    let cone = graph(root.path(), &["--cone", "lem-39"]);
    assert_eq!(ids(&cone).len(), 25);
    assert_in_order(cone["notes"][0].as_str().unwrap(), &["15 more prerequisites", "depth 39"]);
    let whole = graph(root.path(), &["--cone", "lem-39", "--all"]);
    assert_eq!((ids(&whole).len(), whole["notes"].to_string()), (40, "[]".into()));
    let up = graph(root.path(), &["--cone", "lem-7", "--towards", "dependants", "--depth", "2"]);
    assert_eq!(arrows(&up["edges"]), ["lem-7>lem-8", "lem-8>lem-9"]);
}

#[test]
fn pages_are_reduced_too() {
    let items = [lemma("lem-a", ""), lemma("lem-b", "lem-a"), lemma("lem-c", "lem-a, lem-b")];
    let root = library(&[items, [page("a", "lem-a", ""), page("b", "lem-b", ""), page("c", "lem-c", "")]].concat());
    assert_eq!(arrows(&graph(root.path(), &["--pages"])["edges"]), ["a>b", "b>c"]);
}

#[test]
fn nodes_are_marked_by_state() {
    let cited = "proved_here: false\nstatus: draft";
    let root = library(&[
        item("lem-broken", "", BROKEN_PROOF),
        lemma("lem-above", "lem-broken"),
        item("rem-cited", cited, "## Statement\n\nKnown.\n"),
        lemma("lem-trusting", "rem-cited"),
        item("lem-sum", "", &PROOF.replace("It is clear.", "We have $\\frac12 + \\frac13 = \\frac56$.")),
        item("lem-wrong", "", &PROOF.replace("It is clear.", "We have $1 < 2$ and $\\frac12 + \\frac13 = \\frac57$.")),
        lemma("lem-plain", ""),
        lemma("thm-top", "lem-above, lem-trusting, lem-sum, lem-wrong, lem-plain"),
    ]);
    let cone = graph(root.path(), &["--cone", "thm-top"]);
    assert_eq!(marks(&cone, "lem-broken"), ["error"]);
    assert_eq!(marks(&cone, "lem-above"), ["rests-on-error"]);
    assert!(marks(&cone, "rem-cited").contains(&"not-proved-here"));
    assert!(marks(&cone, "lem-trusting").contains(&"rests-on-unproved"));
    assert_eq!(marks(&cone, "lem-sum"), ["verified"]);
    assert_eq!(marks(&cone, "lem-wrong"), ["error"]);
    assert!(marks(&cone, "lem-plain").is_empty());
    assert_eq!(marks(&graph(root.path(), &["--item", "lem-broken"]), "1.1"), ["error"]);
}

#[test]
fn a_distant_error_needs_the_full_check_and_the_figure_says_so() {
    let root = library(&[chain(120), vec![item("lem-0", "", BROKEN_PROOF), page("p", "lem-119", "")]].concat());
    let quick = graph(root.path(), &["--page", "p"]);
    assert!(marks(&quick, "lem-119").is_empty());
    assert_in_order(&quick["notes"].to_string(), &["20 distant prerequisites", "--full-check"]);
    assert_eq!(marks(&graph(root.path(), &["--page", "p", "--full-check"]), "lem-119"), ["rests-on-error"]);
}

#[test]
fn a_cycle_is_drawn_and_marked() {
    let ring = [lemma("lem-a", "lem-c"), lemma("lem-b", "lem-a"), lemma("lem-c", "lem-b"), lemma("lem-d", "lem-c")];
    let root = library(&[&ring[..], &[page("p", "lem-a, lem-c, lem-d", "")]].concat());
    let figure = graph(root.path(), &["--page", "p"]);
    assert_eq!(arrows(&figure["edges"]), ["lem-a>lem-c", "lem-c>lem-a", "lem-c>lem-d"]);
    assert_eq!(figure["edges"].as_array().unwrap().iter().filter(|edge| edge["cycle"] == true).count(), 2);
    assert!(marks(&figure, "lem-a").contains(&"cycle") && !marks(&figure, "lem-d").contains(&"cycle"));
    for format in ["mermaid", "dot", "svg"] {
        assert!(drawn(root.path(), &["--page", "p"], format).contains("part of a cycle"), "{format}");
    }
}

#[test]
fn a_reading_order_is_dashed_and_kept_apart() {
    let root = library(&[
        item("lem-a", "lean: [Demo.first]", PROOF),
        item("lem-b", "lean: [Demo.second]\nteaching_deps: [Demo.first]", PROOF),
        item("lem-c", "deps: [lem-a]\nteaching_deps: [lem-b]", PROOF),
    ]);
    let cone = graph(root.path(), &["--cone", "lem-c"]);
    assert_eq!(arrows(&cone["edges"]), ["lem-a>lem-c"]);
    assert_eq!(arrows(&cone["teaching_edges"]), ["lem-a>lem-b", "lem-b>lem-c"]);
    for (format, dashes) in [("mermaid", "-.->"), ("dot", "style=dashed"), ("svg", "stroke-dasharray")] {
        assert!(drawn(root.path(), &["--cone", "lem-c"], format).contains(dashes), "{format}");
    }
}

#[test]
fn a_request_that_cannot_be_met_names_the_cause() {
    let root = library(&[item("def-a", "", "## Definition\n\nA word.\n"), page("basics", "def-a", "")]);
    for (args, cause) in [
        (&["--page", "basic"][..], "did you mean `basics`"),
        (&["--cone", "def-b"], "did you mean `def-a`"),
        (&["--item", "def-a"], "no numbered steps"),
        (&["--pages", "--out", "x.png"], ".svg"),
        (&["--page", "basics", "--depth", "2"], "--depth"),
        (&[], "--page"),
    ] {
        let done = run(root.path(), &[&["graph"], args].concat());
        assert!(done.status == 2 && done.stderr.contains(cause), "{args:?}: {}", done.stderr);
    }
}

#[test]
fn a_proof_of_five_thousand_steps_is_laid_out() {
    let steps: String = (2..=5000).map(|at| format!("{at}.1 Next. [step {}.1, step 1.1]\n\n", at - 1)).collect();
    let root = library(&[item("lem-long", "", &format!("## Proof\n\n1.1 First. [given]\n\n{steps}"))]);
    assert_eq!(drawn(root.path(), &["--item", "lem-long"], "svg").matches("class=\"edge\"").count(), 4999);
}
