//! Bad input is a finding, and large input simply works.

use proofcheck::model::Library;
use proofcheck::render::report::{self, Format, Style};
use proofcheck::renumber::renumber;
use proofcheck::rules::{self, Options, Scope};
use proptest::prelude::*;

use crate::support::{self, run};
use crate::{NONE, check, file, folder, found, lemma, listed, proof};

#[test]
fn an_unreadable_file_is_a_finding_and_the_rest_is_still_checked() {
    let library = folder(&[lemma(
        "lem-user",
        "deps: [lem-bytes, lem-huge, lem-gone]",
        "## Statement\n\nSee step 1.1 of [[lem-huge]].",
    )]);
    std::fs::write(library.path().join("items/lem-bytes.md"), b"---\nid: \xff\xfe\n---\n").unwrap();
    std::fs::File::create(library.path().join("items/lem-huge.md")).unwrap().set_len(100 << 20).unwrap();
    let expected =
        ["unreadable items/lem-bytes.md", "unreadable items/lem-huge.md", "dep-unresolved items/lem-user.md"];
    assert_eq!(listed(&check(library.path(), &[])), expected);
    let text = run(library.path(), &["check"]).stdout;
    assert!(
        text.contains("items/lem-bytes.md: the file is not UTF-8") && text.contains("the limit is 8 MiB"),
        "{text}"
    );
}

#[cfg(unix)]
#[test]
fn a_symlink_loop_is_a_finding() {
    let library = folder(&[lemma("lem-a", "", "")]);
    for (target, link) in [(".", "items/again"), ("lem-loop.md", "items/lem-loop.md")] {
        std::os::unix::fs::symlink(target, library.path().join(link)).unwrap();
    }
    assert_eq!(listed(&check(library.path(), &[])), ["unreadable items/again", "unreadable items/lem-loop.md"]);
}

#[test]
fn an_alias_bomb_and_deep_nesting_are_refused() {
    let levels = (1..30).map(|n| format!("a{n}: &a{n} [{}]\n", vec![format!("*a{}", n - 1); 9].join(", ")));
    let bomb = "a0: &a0 [x]\n".to_owned() + &levels.collect::<String>();
    for meta in [bomb, format!("a: {}", "[".repeat(100_000)), format!("a:\n{}x", "- ".repeat(100_000))] {
        let findings = found(&[lemma("lem-a", &meta, "")]);
        assert!(findings.len() == 1 && findings[0].starts_with("frontmatter-unparsable"), "{}", &meta[..20]);
    }
}

#[test]
fn brackets_without_end_in_prose_are_only_prose() {
    for mark in ["[", "(", "[[", "<!--", "`", "*", "[F", "1.1."] {
        let step = format!("1.1 Many {} marks. [given] ∎", mark.repeat(100_000));
        assert_eq!(found(&[lemma("lem-a", "", &proof(&[&step]))]), NONE, "{mark}");
    }
}

#[test]
fn a_step_of_very_many_paragraphs_works() {
    let body = format!("## Facts\n\n[F1] A.\n\n## Proof\n\n1.1 B.{} ∎", "\n\nMore. [F1]".repeat(100_000));
    assert_eq!(found(&[lemma("lem-a", "", &body)]), NONE);
}

#[test]
fn a_chain_of_fifty_thousand_dependencies_works_and_so_does_a_ring() {
    let mut files: Vec<_> =
        (1..50_000).map(|n| lemma(&format!("lem-{n}"), &format!("deps: [lem-{}]", n - 1), "")).collect();
    files.push(lemma("lem-0", "justified_by: [lem-49999]", ""));
    assert_eq!(found(&files), NONE);
    *files.last_mut().unwrap() = lemma("lem-0", "deps: [lem-49999]", "");
    assert_eq!(found(&files), ["item-cycle lem-49999"]);
}

#[test]
fn a_proof_of_five_thousand_steps_is_checked_and_renumbered() {
    let item = |label: fn(usize) -> String| {
        let later = (2..=5000).map(|n| format!("\n\n{} By step {1}. [step {1}]", label(n), label(n - 1)));
        lemma("lem-a", "", &format!("## Proof\n\n1.1 Start. [given]{} ∎", later.collect::<String>()))
    };
    let (right, flat) = (item(|n| format!("{n}.1")), item(|n| format!("1.{n}")));
    assert_eq!(found(std::slice::from_ref(&right)), NONE);
    assert!(renumber(&Library::from_files([flat]), &Options::default(), &Scope::Library).files == [right].into());
}

#[test]
fn a_flood_of_one_fault_is_capped_and_says_so() {
    let links: String = (0..1500).map(|n| format!("[[lem-{n}]] ")).collect();
    let findings = rules::check(&Library::from_files([lemma("lem-a", "", &links)]), &Options::default()).findings;
    assert!(findings.len() == 1000 && findings[999].message.ends_with("(and 500 more like it in this file)"));
}

const PIECES: [&str; 44] = [
    "\n",
    "\n\n",
    "\r\n",
    " ",
    "  ",
    "$",
    "$$",
    "\\",
    "\\(",
    "[",
    "]",
    "[[lem-a]]",
    "[[",
    "`",
    "```",
    "<!--",
    "-->",
    "é",
    "∎",
    "\u{feff}",
    "\"",
    "'",
    "\n\n1.1 ",
    "\n\n2.1 ",
    "\n\n1.2 ",
    "step 1.1",
    "steps 1.1 to 2.1",
    " of ",
    "its ",
    " [given]",
    " [step 1.2]",
    "[F1] ",
    "[F1]–[F2]",
    "\n## Proof\n",
    "\n## Facts\n",
    "\ntitle: ",
    "\n  - label: 1.2\n    text: ",
    "\n    cites: ",
    "&a ",
    "*a",
    ": ",
    "|\n      ",
    "x",
    ".",
];

proptest! {
    #![proptest_config(support::seeded(1500))]

    #[test]
    fn no_text_causes_a_panic(pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..30)) {
        let text = pieces.concat();
        let library = Library::from_files([
            lemma("lem-a", "", &format!("## Proof\n\n1.3 {text}")),
            lemma("lem-b", &format!("title: {text}"), ""),
            file("items/lem-c.yaml", &format!("steps:\n  - label: 1.1\n    text: {text}")),
            file("library/p.md", &text),
        ]);
        let findings = rules::check(&library, &Options::default()).findings;
        let sources = proofcheck::model::Sources::of(&library);
        for finding in &findings {
            prop_assert!(sources.get(&finding.file).text.get(finding.span.range()).is_some(), "{finding:?}");
        }
        for format in [Format::Text, Format::Github] {
            let text = report::render(&library, &findings, None, &Style { format, ..Style::default() });
 prop_assert!(!text.contains("Failed to read"), "{text}");
        }
        renumber(&library, &Options::default(), &Scope::Library);
    }
}
