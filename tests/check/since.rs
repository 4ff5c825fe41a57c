//! `check --since`.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{NONE, check, file, folder, lemma, listed, page, proof};

fn git(folder: &Path, args: &[&str]) {
    let settings = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
    let mut command = Command::new("git");
    // Inside a Git hook these would point at the developer's own repository.
    command.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").env_remove("GIT_WORK_TREE");
    assert!(command.current_dir(folder).args(settings).args(args).output().unwrap().status.success(), "git {args:?}");
}

/// A repository whose library is in a subfolder, with an old fault in `lem-é user`.
fn repository() -> tempfile::TempDir {
    let files = [
        lemma("lem-base", "", &proof(&["1.1 A. [given]", "2.1 B. [step 1.1] ∎"])),
        lemma("lem-é user", "deps: [lem-base, lem-old-fault]", "## Statement\n\nSee step 2.1 of [[lem-base]]."),
        page("p", "lem-base, lem-é user"),
    ];
    let repository = folder(&files.map(|(path, text)| file(&format!("maths/{path}"), &text)));
    for args in [&["init", "-b", "main"][..], &["add", "."], &["commit", "-m", "Start"]] {
        git(repository.path(), args);
    }
    repository
}

fn save(root: &Path, (path, text): (String, String)) {
    fs::write(root.join("maths").join(path), text).unwrap();
}

fn since(root: &Path, revision: &str) -> Vec<String> {
    listed(&check(root, &["maths", "--since", revision]))
}

#[test]
fn a_change_is_blamed_for_what_it_breaks_elsewhere_and_no_more() {
    let repository = repository();
    let root = repository.path();
    assert_eq!(since(root, "HEAD"), NONE);
    save(root, lemma("lem-base", "", &proof(&["1.1 A. [given] ∎"])));
    save(root, lemma("lem-untracked", "deps: [lem-nothing]", ""));
    assert_eq!(since(root, "HEAD"), ["dep-unresolved items/lem-untracked.md", "step-missing items/lem-é user.md"]);
}

#[test]
fn deleting_an_item_breaks_its_users() {
    let repository = repository();
    git(repository.path(), &["rm", "maths/items/lem-base.md"]);
    git(repository.path(), &["commit", "-m", "Remove"]);
    assert_eq!(
        since(repository.path(), "HEAD~1"),
        ["dep-unresolved items/lem-é user.md", "page-item-missing library/algebra/p.md"]
    );
}

#[test]
fn a_changed_file_or_changed_configuration_shows_old_findings_too() {
    for change in [lemma("lem-é user", "deps: [lem-old-fault]", ""), file("proofcheck.toml", "version = 1")] {
        let repository = repository();
        save(repository.path(), change);
        assert_eq!(since(repository.path(), "main"), ["dep-unresolved items/lem-é user.md"]);
    }
}

#[test]
fn what_the_other_branch_did_since_the_fork_is_not_ours() {
    let repository = repository();
    let root = repository.path();
    git(root, &["branch", "topic"]);
    save(root, lemma("lem-é user", "", ""));
    git(root, &["commit", "-am", "Repair"]);
    git(root, &["checkout", "topic"]);
    assert_eq!(since(root, "main"), NONE);
}

#[test]
fn a_revision_is_never_an_option() {
    let repository = repository();
    for revision in ["--since=--output=written", "--since=no-such-branch", "--since="] {
        let run = check(repository.path(), &["maths", revision]);
        assert!(run.status == 2 && run.stderr.contains("Git revision"), "{}", run.stderr);
    }
    assert!(!repository.path().join("maths/written").exists());
}

#[test]
fn an_old_fault_in_the_baseline_hides_no_new_one_like_it() {
    let repository = repository();
    let root = repository.path();
    save(root, lemma("lem-short", "", &proof(&["1.1 A. [given] ∎"])));
    save(root, lemma("lem-é user", "", "See step 2.1 of [[lem-short]].\n\nSee step 2.1 of [[lem-base]]."));
    git(root, &["add", "."]);
    git(root, &["commit", "-m", "More"]);
    check(root, &["maths", "--write-baseline", "old.json"]);
    save(root, lemma("lem-base", "", &proof(&["1.1 A. [given] ∎"])));
    let run = check(root, &["maths", "--since", "HEAD", "--baseline", "old.json"]);
    assert_eq!(listed(&run), ["step-missing items/lem-é user.md"]);
}

#[cfg(unix)]
#[test]
fn a_change_behind_a_link_is_seen() {
    let repository = repository();
    let root = repository.path();
    fs::rename(root.join("maths/items"), root.join("store")).unwrap();
    std::os::unix::fs::symlink("../store", root.join("maths/items")).unwrap();
    git(root, &["add", "-A"]);
    git(root, &["commit", "-m", "Link"]);
    assert_eq!(since(root, "HEAD"), NONE);
    save(root, lemma("lem-base", "", &proof(&["1.1 A. [given] ∎"])));
    assert!(since(root, "HEAD").contains(&"step-missing items/lem-é user.md".to_owned()));
}

#[test]
fn a_change_in_a_submodule_is_seen() {
    let repository =
        folder(&[lemma("lem-a", "deps: [lem-b]", ""), file("items/part/lem-b.md", &lemma("lem-b", "", "").1)]);
    let (root, part) = (repository.path(), repository.path().join("items/part"));
    for place in [part.as_path(), root] {
        [&["init"][..], &["add", "."], &["commit", "-m", "Start"]].iter().for_each(|args| git(place, args));
    }
    git(&part, &["rm", "lem-b.md"]);
    git(&part, &["commit", "-m", "Remove"]);
    assert_eq!(listed(&check(root, &["--since", "HEAD"])), ["dep-unresolved items/lem-a.md"]);
}

#[test]
fn a_deletion_in_another_library_is_seen() {
    let repository = repository();
    let root = repository.path();
    fs::create_dir_all(root.join("other/items")).unwrap();
    ["lem-x", "lem-y"]
        .iter()
        .for_each(|id| fs::write(root.join(format!("other/items/{id}.md")), lemma(id, "", "").1).unwrap());
    save(root, file("proofcheck.toml", "[libraries]\nother = \"../other\"\n"));
    save(root, lemma("lem-c", "deps: [other:lem-x]", ""));
    git(root, &["add", "."]);
    git(root, &["commit", "-m", "Cite"]);
    fs::remove_file(root.join("other/items/lem-x.md")).unwrap();
    assert_eq!(since(root, "HEAD"), ["dep-unresolved items/lem-c.md"]);
}

#[test]
fn the_git_dir_of_a_hook_makes_no_old_finding_new() {
    let repository = repository();
    let mut command = crate::support::command(repository.path());
    command
        .env("GIT_DIR", repository.path().join(".git"))
        .args(["check", "maths", "--since", "HEAD", "--format", "json"]);
    assert_eq!(listed(&crate::support::finish(&mut command)), NONE);
}
