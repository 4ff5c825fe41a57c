use std::fs;

use crate::support::{self, folder_with, run};
use crate::{CARD, RESULT, SOURCE, edit, tie_rule};

/// The exit status, and each finding as "rule:line".
fn findings(folder: &tempfile::TempDir) -> (i32, Vec<String>) {
    let run = run(folder.path(), &["lean", "check", "--format", "json"]);
    let brief = |finding: &serde_json::Value| format!("{}:{}", finding["rule"].as_str().unwrap(), finding["line"]);
    (run.status, run.json()["findings"].as_array().unwrap().iter().map(brief).collect())
}

#[test]
fn it_never_passes_silently_or_overwrites_another_file() {
    let folder = tie_rule();
    let refuses = |args: &[&str], why: &str| {
        let run = support::finish(support::command(folder.path()).env("PATH", "").args(["lean", "check"]).args(args));
        assert!(run.status == 2 && run.stderr.contains(why), "{}", run.stderr);
    };
    refuses(&[], "Install Lean 4");
    refuses(&["--project", "items"], "no lakefile");
    refuses(&["--out", SOURCE], "is not a result");
    edit(&folder, CARD, "lean: [Bandits.commit_is_least_maximiser]", "lean: []");
    refuses(&[], "nothing to check");
    edit(&folder, CARD, "lean: []", "lean: [");
    refuses(&[], "cannot be read");
}

#[test]
#[ignore = "needs Lean"]
fn our_project_passes_and_its_result_is_current() {
    let folder = tie_rule();
    fs::remove_file(folder.path().join(RESULT)).unwrap();
    assert_eq!(findings(&folder), (0, vec![]));
    support::assert_current("certificates/lean-check.json", &fs::read_to_string(folder.path().join(RESULT)).unwrap());
}

#[test]
#[ignore = "needs Lean"]
fn a_renamed_declaration_an_indirect_sorry_and_a_broken_build_are_caught() {
    let folder = tie_rule();
    edit(&folder, SOURCE, "commit_is_least_maximiser", "commit_is_least_maximizer");
    assert_eq!(findings(&folder), (1, vec!["lean-missing:7".into()]));
    edit(&folder, SOURCE, "maximizer", "maximiser");
    edit(&folder, SOURCE, "split <;> grind", "sorry");
    assert_eq!(findings(&folder), (1, vec!["lean-sorry:7".into()]));
    assert!(fs::read_to_string(folder.path().join(RESULT)).unwrap().contains("\"formalised\": false"));
    edit(&folder, SOURCE, "sorry", "rfl");
    let broken = run(folder.path(), &["lean", "check"]);
    assert!(broken.status == 2 && broken.stderr.contains("does not build"), "{}", broken.stderr);
}

#[test]
#[ignore = "needs Lean"]
fn libraries_globs_odd_names_axioms_and_old_blocks() {
    let lakefile = "import Lake\nopen Lake DSL\npackage demo\nlean_lib A where\n  srcDir := \"src\"\n  \
                    globs := #[.submodules `A]\nlean_lib B\n";
    let card = "---\nid: lem-a\nkind: lemma\nlean:\n  - A.«two words»\n  - hidden\n  - assumed\n  - 'x\" #eval 1 -/'\n---\n\n\
                ```lean\ntheorem A.«two words» : 1 ≤ 2\n```\n";
    let folder = folder_with(&[
        ("items/lem-a.md", card),
        ("lakefile.lean", lakefile),
        ("src/A/X.lean", "def clash := 1\ntheorem A.«two words» : 1 ≤ 2 + 1 := by decide\n"),
        (
            "B.lean",
            "def clash := 2\nprivate theorem hidden : True := trivial\naxiom no : False\ntheorem assumed : False := no\n",
        ),
    ]);
    let expected = ["lean-block-outdated:12", "lean-axiom:7", "lean-missing:8"];
    assert_eq!(findings(&folder), (1, expected.map(String::from).into()));
}
