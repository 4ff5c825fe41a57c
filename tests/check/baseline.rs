//! Adopting the checker on a library that already has findings.

use std::fs;

use crate::support::run;
use crate::{NONE, check, file, folder, lemma, listed, proof};

const VERSION_ONE: &str = include_str!("fixtures/baseline-v1.json");

fn faulty(deps: &str, preamble: &str) -> (String, String) {
    lemma("lem-a", &format!("deps: [{deps}]"), &(preamble.to_owned() + &proof(&["1.1 By step 1.7. [given] ∎"])))
}

#[test]
fn a_library_goes_from_failing_to_a_baseline_to_failing_on_a_new_fault() {
    let library = folder(&[faulty("lem-gone", "")]);
    let root = library.path();
    let after = |(path, text): (String, String)| {
        fs::write(root.join(path), text).unwrap();
        check(root, &["--baseline", "known.json"])
    };
    assert_eq!(check(root, &[]).status, 1);
    assert_eq!(run(root, &["check", "--write-baseline", "known.json"]).status, 0);
    assert_eq!(fs::read_to_string(root.join("known.json")).unwrap(), VERSION_ONE.replace("\r\n", "\n"));

    let moved = after(faulty("lem-gone", "## Statement\n\nNew\nlines.\n\n"));
    assert_eq!((moved.status, listed(&moved).len(), moved.json()["summary"]["baselined"].as_u64()), (0, 0, Some(2)));
    for deps in ["lem-gone, lem-new", "lem-gone, lem-gone", "lem-new"] {
        let run = after(faulty(deps, ""));
        assert_eq!((run.status, listed(&run)), (1, vec!["dep-unresolved items/lem-a.md".to_owned()]), "{deps}");
    }
    assert_eq!(after(faulty("", "")).json()["summary"]["fixed_since_baseline"], 1);
}

#[test]
fn version_one_opens_however_it_was_saved() {
    let saved = format!("\u{feff}{}", VERSION_ONE.replace('\n', "\r\n"));
    let library = folder(&[faulty("lem-gone", ""), file("known.json", &saved)]);
    assert_eq!(listed(&check(library.path(), &["--baseline", "known.json"])), NONE);
}

#[test]
fn a_baseline_that_cannot_be_used_is_never_a_pass() {
    let library = folder(&[lemma("lem-a", "", ""), file("later.json", r#"{"version": 2}"#), file("cut.json", "{")]);
    for (name, message) in [("later.json", "upgrade"), ("cut.json", "not a baseline"), ("absent.json", "absent.json")] {
        let run = check(library.path(), &["--baseline", name]);
        assert!(run.status == 2 && run.stderr.contains(message), "{}", run.stderr);
    }
    assert_eq!(check(library.path(), &["items/lem-a.md", "--write-baseline", "part.json"]).status, 2);
}

#[test]
fn writing_a_baseline_replaces_no_other_kind_of_file() {
    let (path, text) = lemma("lem-a", "", "");
    let library = folder(&[file(&path, &text)]);
    assert_eq!(check(library.path(), &["--write-baseline", &path]).status, 2);
    assert_eq!(fs::read_to_string(library.path().join(path)).unwrap(), text);
}
