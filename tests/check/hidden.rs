//! Ways in which an error could go unseen.

use crate::support::run;
use crate::{NONE, file, folder, found, lemma};

const SLIP: &str = "So $6+7=14$.";

#[test]
fn code_blocks_end_where_markdown_ends_them() {
    for code in [
        "- ```\n  a\n\n  b\n  ```",
        "1. ~~~ text\n   $\n\n   ~~~",
        "```a``` is a span.",
        "> ```\n> $ ls",
        "Run\n\n    echo $HOME",
        "See https://example.org/a$b and <https://example.org/$>.",
    ] {
        assert_eq!(found(&[lemma("lem-a", "", &format!("{code}\n\n{SLIP}"))]), ["claim-refuted 6+7=14"], "{code}");
    }
}

#[test]
fn an_indented_display_is_still_checked() {
    assert_eq!(found(&[lemma("lem-a", "", "So\n\n    $$6+7=14$$")]), ["claim-refuted 6+7=14"]);
}

#[test]
fn a_quote_marker_is_no_part_of_a_formula() {
    assert_eq!(found(&[lemma("lem-a", "", "> So $6\\cdot7 = 40\n> + 2\n> > 41$.")]), NONE);
    assert_eq!(found(&[lemma("lem-a", "", "So $6\\cdot7\n> 43$.")]), ["claim-refuted 6\\cdot7\n> 43"]);
    let yaml = "id: rem-a\nkind: remark\nstatement: |\n  > So $6\\cdot7 = 40\n  > + 2$.\n";
    assert_eq!(found(&[file("items/rem-a.yaml", yaml)]), NONE);
}

#[test]
fn a_lone_backslash_is_reported_in_every_field() {
    let rules = |fields: &str| found(&[file("items/rem-a.yaml", &format!("id: rem-a\nkind: remark\n{fields}\n"))]);
    assert!(rules(r#"statement: "$2\times 3$""#).contains(&r"yaml-escape \t".to_owned()));
    assert!(rules(r#"facts: [{label: F1, text: "$2\ne 3$"}]"#).contains(&r"yaml-escape \n".to_owned()));
    assert_eq!(rules(r#"statement: "One $x$.\nAnother $2\\ne 3$.""#), NONE);
}

#[test]
fn the_site_accounts_for_errors_in_what_it_leaves_out() {
    let library =
        folder(&[lemma("lem-typo", "title: a: b\nstatus: published", ""), lemma("lem-secret", "status: draft", SLIP)]);
    assert!(run(library.path(), &["site", "--out", "site"]).stdout.contains("has 2 errors"));
    let index = std::fs::read_to_string(library.path().join("site/index.html")).unwrap();
    assert!(index.contains("lem-typo") && index.contains("left out: 1 error") && !index.contains("lem-secret"));
}

#[test]
fn sarif_stays_within_what_github_takes_and_says_so() {
    let deps: Vec<_> = (0..1000).map(|at| format!("x{at}")).collect();
    let files: Vec<_> =
        (0..26).map(|at| lemma(&format!("lem-{at}"), &format!("deps: [{}]", deps.join(", ")), "")).collect();
    let sarif = run(folder(&files).path(), &["check", "--format", "sarif"]).json();
    assert_eq!(sarif["runs"][0]["results"].as_array().unwrap().len(), 25_000);
    assert!(sarif["runs"][0]["invocations"].to_string().contains("1000 more findings"));
}
