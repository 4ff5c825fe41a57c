use std::path::Path;

use crate::support::{self, run};
use crate::{CARD, RESULT, SOURCE, edit, tie_rule};

/// Whether `graph` marks the card, and its warnings.
fn marked(root: &Path) -> (bool, String) {
    let run = run(root, &["graph", "--cone", "lem-etc-tie-rule", "--partial", "--format", "json"]);
    assert_eq!(run.status, 0, "{}", run.stderr);
    (run.stdout.contains("formalised"), run.stderr)
}

#[test]
fn our_own_card_is_marked() {
    assert_eq!(marked(&support::repository().join("certificates")), (true, String::new()));
}

#[test]
fn line_ends_and_prose_leave_a_result_current() {
    let folder = tie_rule();
    edit(&folder, CARD, "keeps the title", "stays");
    for path in [CARD, SOURCE, RESULT] {
        edit(&folder, path, "\n", "\r\n");
    }
    assert!(marked(folder.path()).0);
}

#[test]
fn a_stale_or_unreadable_result_marks_nothing() {
    for (path, from, to, why) in [
        (SOURCE, "split <;> grind", "sorry", "stale (lean/Bandits.lean"),
        (CARD, "[Bandits.commit_is_least_maximiser]", "[Bandits.other]", "stale (items/"),
        (CARD, "(hk : 0 < k) ", "", "stale (items/"),
        (RESULT, "\"version\": 1", "\"version\": 2", "version 2"),
    ] {
        let folder = tie_rule();
        edit(&folder, path, from, to);
        let (is_marked, warning) = marked(folder.path());
        assert!(!is_marked && warning.contains(why), "{warning}");
    }
}

#[test]
fn version_one_stays_readable() {
    let folder = support::folder_with(&[
        (CARD, "---\nid: lem-etc-tie-rule\nkind: lemma\nlean: [abc]\n---\n"),
        ("A.lean", "abc"),
        (RESULT, include_str!("result-v1.json")),
    ]);
    assert!(marked(folder.path()).0);
}
