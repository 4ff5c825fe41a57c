//! What the site shows.

use std::collections::BTreeMap;

use crate::fixtures::*;
use crate::support::repository;

fn links(html: &str) -> impl Iterator<Item = &str> {
    [" href=\"", " src=\""]
        .into_iter()
        .flat_map(|key| html.split(key).skip(1))
        .map(|rest| rest.split('"').next().unwrap())
}

/// Follows every internal link to its file and anchor, and returns how many there are.
fn follow_links(files: &BTreeMap<String, String>) -> usize {
    let mut count = 0;
    for (path, html) in files.iter().filter(|(path, _)| path.ends_with(".html")) {
        for link in links(html).filter(|link| !link.starts_with("http") && *link != "data:,") {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let from_root = if path.contains('/') { file.strip_prefix("../").unwrap_or("?") } else { file };
            let target = files.get(if file.is_empty() { path.as_str() } else { from_root });
            let has_anchor =
                |html: &String| anchor.is_empty() || html.matches(&format!(" id=\"{anchor}\"")).count() == 1;
            assert!(target.is_some_and(has_anchor), "{path} links to {link}");
            count += 1;
        }
    }
    count
}

/// The page of one item with this front matter and body.
fn item_page(keys: &str, body: &str) -> String {
    let (_, mut files) = site(library(&[item("lem-a", keys, body)]).path(), &[]);
    follow_links(&files);
    files.remove("items/lem-a.html").unwrap()
}

#[test]
fn our_library_is_shown_in_full_with_no_broken_link() {
    let (said, files) = site(&repository(), &["certificates", "--drafts"]);
    let items = std::fs::read_dir(repository().join("certificates/items")).unwrap().count();
    assert_eq!(files.keys().filter(|path| path.starts_with("items/")).count(), items);
    assert!(!said.contains("Left out") && follow_links(&files) > 1000);
    assert!(files.values().all(|text| !text.contains("class=\"tex\"")));
    assert!(files == site(&repository(), &["certificates", "--drafts"]).1);
}

#[test]
fn a_page_has_its_parts_in_order_and_each_source_once() {
    let source = |url: &str| format!("sources:\n  references:\n  - title: A book\n    url: {url}\n");
    let root = library(&[
        lemma("lem-far", ""),
        lemma("lem-near", "lem-far"),
        item("fs-wrong", &source("http://example.org/book/"), PROOF),
        item("thm-main", &(source("https://example.org/book#two") + "deps: [lem-near]"), PROOF),
        page("far", "lem-far", ""),
        page("near", "lem-near", ""),
        page("main", "fs-wrong, thm-main", ""),
    ]);
    let (_, files) = site(root.path(), &[]);
    let html = &files["pages/main.html"];
    let top = ["Prerequisites", "Page near", "1 further page", "Page far", "Logical flowchart", "items/thm-main.html"];
    let rest =
        ["Definitions, theorems", "id=\"thm-main\"", "Examples, counter", "id=\"fs-wrong\"", "Sources", "A book"];
    assert_in_order(html, &[top, rest].concat());
    assert_eq!(html.matches("A book").count(), 1);
    assert_in_order(&files["items/lem-near.html"], &["Step graph", "Depends on", "lem-far", "Used by", "thm-main"]);
    assert_in_order(&files["index.html"], &["Page far", "Page near", "Page main"]);
    assert_in_order(&files["assets/search-index.js"], &["items/thm-main.html", "Title of thm-main"]);
    follow_links(&files);
}

#[test]
fn provenance_and_stamps_are_separate_chips() {
    let keys = "provenance: {statement: literature-derived, proof: ai-altered}\n\
                verification: {audited: 2026-01-01, judge: {model: m1, verdict: pass}}";
    let chips = ["Statement</span> Literature-sourced", "Proof</span> AI-adapted", "Judge</span> pass (m1)", "Audited"];
    assert_in_order(&item_page(keys, PROOF), &[&chips[..], &["origin, not correctness"]].concat());
}

#[test]
fn tags_and_references_link_to_what_they_cite() {
    let body = "## Facts & Assumptions\n\n[F1] See step 1.1 of [[lem-b]].\n\n## Proof\n\n1.1 By [F1]. [F1]\n\n\
                2.1 **So** $x$. [step 1.1, algebra] ∎\n";
    let (_, files) = site(library(&[item("lem-a", "deps: [lem-b]", body), lemma("lem-b", "")]).path(), &[]);
    let fact = ["id=\"fact-F1\"", "../items/lem-b.html#step-1.1", "Title of lem-b"];
    let step = ["id=\"step-2.1\"", "<strong>So</strong>", "<math>", "class=\"tags\"", "href=\"#step-1.1\"", "algebra"];
    assert_in_order(
        &files["items/lem-a.html"],
        &[&fact[..], &["By [<a class=\"ref\" href=\"#fact-F1\""], &step].concat(),
    );
    follow_links(&files);
}

#[test]
fn a_finding_stands_where_it_occurs() {
    let html = item_page("deps: [lem-gone]", "## Proof\n\n1.1 A. [step 4.1]\n\n2.1 B. [step 1.1] ∎\n");
    assert_in_order(
        &html,
        &["dep-unresolved", "id=\"step-1.1\"", "<mark>4.1</mark>", "step-missing", "id=\"step-2.1\""],
    );
}

#[test]
fn claims_show_their_verdicts_and_values() {
    let html =
        item_page("", &PROOF.replace("It is clear.", r"So $\frac12+\frac13 = \frac56 < \frac45$ and $\pi < 4$."));
    let chain =
        ["claim refuted", "relation proved", "relation refuted", "verdict proved", "verdict refuted", "5/6", "4/5"];
    assert_in_order(
        &html,
        &[&chain[..], &["claim proved", "3.14159", "claim-refuted", "2 proved", "1 refuted"]].concat(),
    );
}

#[test]
fn a_declared_claim_is_shown_with_its_verdict() {
    let html = item_page("claims:\n- formula: '2^{10} > 1000'", PROOF);
    assert_in_order(&html, &["Declared claims", "<mn>1000</mn>", "verdict proved", "1024"]);
}

#[test]
fn a_card_shows_its_sections_in_reading_order() {
    let body =
        "## Lean declaration\n\n```lean\ntheorem a : 1 < 2\n```\n\n## Intuition\n\nSmall.\n\n## Statement\n\nSo.\n";
    let card = item("lem-card", "lean: [Demo.a]\nteaching_deps: [lem-b]", body);
    let (_, files) = site(library(&[card, lemma("lem-b", "")]).path(), &[]);
    let parts =
        ["item card", "Demo.a", "So.", "Intuition", "Lean declaration", "1 &lt; 2", "Read first", "Title of lem-b"];
    assert_in_order(&files["items/lem-card.html"], &parts);
}

#[test]
fn drafts_are_left_out_and_counted() {
    let root = library(&[
        item("lem-draft", "status: draft\ntitle: Secret", PROOF),
        item("lem-a", "deps: [lem-draft]", &PROOF.replace("It is clear.", "By step 1.1 of [[lem-draft]].")),
        page("p", "lem-draft, lem-a", ""),
    ]);
    let (said, files) = site(root.path(), &[]);
    assert_in_order(&said, &["1 page and 1 item", "Left out 1 draft item", "--drafts"]);
    assert!(files.values().all(|text| !text.contains("Secret")));
    follow_links(&files);
    assert!(site(root.path(), &["--drafts"]).1["items/lem-draft.html"].contains("Secret"));
}

#[test]
fn hostile_text_stays_text() {
    let (_, files) = site(&hostile(), &[]);
    follow_links(&files);
    for (path, html) in files.iter().filter(|(path, _)| path.ends_with(".html")) {
        assert_eq!(html.matches("<script").count(), 1, "{path}");
        for live in ["<img", "<iframe", "<style", "<b onclick", "<svg onload", "\"onmouseover"] {
            assert!(!html.contains(live), "{live} in {path}");
        }
    }
    assert!(files["items/lem-markup.html"].contains("&lt;script&gt;window.ran = 1&lt;/script&gt;"));
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let (path, text) =
        item("lem-a", "", "## Statement\n\n- one $x$\n  more\n- two\n\n## Proof\n\n1.1 So $1 < 2$. [given] ∎");
    let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let build = |text| site(library(&[(path.clone(), text)]).path(), &["--title", "Same"]).1;
    assert!(build(text) == build(saved));
}

#[test]
fn a_tick_never_vouches_for_a_link_that_was_not_decided() {
    let html = item_page("", &PROOF.replace("It is clear.", r"So $\mu(A) \le \pi < 4$."));
    assert!(html.contains("claim partly") && html.contains("relation proved") && !html.contains("claim proved"));
}

#[test]
fn a_formalised_item_is_marked_in_its_chips_and_its_flowchart() {
    use proofcheck::render::graph::{Artist, Atlas, States};
    use proofcheck::render::site::{File, Site};

    let root = library(&[item("lem-a", "lean: [Demo.a]", PROOF), page("p", "lem-a", "")]);
    let library = proofcheck::parse::load(root.path(), &|_| false).unwrap();
    let (atlas, report) = (Atlas::new(&library), Default::default());
    for is_formalised in [true, false] {
        let artist = Artist::new(&atlas, States::new(&atlas, &report, vec![is_formalised]));
        let html = Site::new("Demo".into(), &artist, false).unwrap().render(File::Page(0)).unwrap();
        assert_eq!([html.contains("∀</tspan>"), html.contains("∀ Formalised in Lean")], [is_formalised; 2]);
    }
}

#[test]
fn the_index_counts_every_error_that_it_lists() {
    let guide = ("library/algebra/_category.md".to_owned(), "---\ntitle: A\n---\n\nSee $\\fract$.\n".to_owned());
    let (_, files) = site(library(&[lemma("lem-a", ""), guide]).path(), &[]);
    assert!(files["index.html"].contains("<dt>Errors</dt><dd class=\"bad\">1<"));
}
