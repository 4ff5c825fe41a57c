//! The paths that `check` takes, and `impact`, `why`, `init` and `completions`.

use proofcheck::model::{Content, Library};
use proofcheck::rules::{self, Options, Scope};
use serde_json::json;

use crate::support::{repository, run};
use crate::{NONE, check, file, folder, lemma, listed, page, proof};

fn chain() -> Vec<(String, String)> {
    vec![
        lemma("lem-a", "aliases: [lem-first]", ""),
        lemma("lem-b", "deps: [lem-first, lem-x]", ""),
        lemma("lem-c", "deps: [lem-b, lem-y]", ""),
        lemma("lem-d", "", ""),
        page("p", "lem-a, lem-b, lem-c, lem-z"),
    ]
}

#[test]
fn files_and_folders_of_a_library_are_checked_against_all_of_it() {
    let library = folder(&chain());
    let (b, c, p) =
        ("dep-unresolved items/lem-b.md", "dep-unresolved items/lem-c.md", "page-item-missing library/algebra/p.md");
    assert_eq!(listed(&check(library.path(), &["items/lem-b.md"])), [b]);
    assert_eq!(listed(&check(library.path(), &["items/lem-c.md", "library"])), [c, p]);
    assert_eq!(listed(&check(&library.path().join("library/algebra"), &["../../items"])), [b, c]);
    assert_eq!(check(library.path(), &["items/lem-a.md"]).json()["summary"]["items"], 1);
}

#[test]
fn a_cycle_is_a_fault_of_each_file_on_it() {
    let library = folder(&[
        lemma("lem-a", "deps: [lem-b]", ""),
        lemma("lem-b", "deps: [lem-a]", ""),
        lemma("lem-c", "deps: [lem-a]", ""),
    ]);
    assert_eq!(["a", "b", "c"].map(|name| check(library.path(), &[&format!("items/lem-{name}.md")]).status), [1, 1, 0]);
}

#[test]
fn checking_one_file_reads_no_other_body() {
    let library = Library::from_files(chain());
    rules::check_scope(&library, &Options::default(), &Scope::Files(["items/lem-b.md".to_owned()].into()));
    let is_read = |content: &Content| matches!(content, Content::Markdown { body, .. } if body.get().is_some());
    assert_eq!(
        library.items.iter().map(|item| is_read(&item.content)).collect::<Vec<_>>(),
        [false, true, false, false]
    );
}

#[test]
fn loose_files_are_checked_as_far_as_they_can_be() {
    let text = |id| {
        lemma(id, "deps: [lem-elsewhere]\nstatus: published\nverification: {audited: yes}", &proof(&["1.1 A. [F1] ∎"]))
            .1
    };
    let loose = folder(&[file("one/lem-a.md", &text("lem-a")), file("two/lem-b.md", &text("lem-b"))]);
    assert_eq!(listed(&check(loose.path(), &["one/lem-a.md"])), ["fact-missing lem-a.md"]);
    assert_eq!(
        listed(&check(loose.path(), &["two/lem-b.md", "one/lem-a.md"])),
        ["fact-missing one/lem-a.md", "fact-missing two/lem-b.md"]
    );
}

#[test]
fn a_path_with_no_items_is_never_a_pass() {
    let item = lemma("lem-a", "", "").1;
    let files = [
        file("empty/items/notes.txt", ""),
        file("a/items/lem-a.md", &item),
        file("a/items/README.md", ""),
        file("b/items/lem-a.md", &item),
    ];
    let place = folder(&files);
    for args in [
        &["."][..],
        &["empty"],
        &["absent"],
        &["a/items/absent.md"],
        &["a/items/README.md"],
        &["empty/items/notes.txt"],
        &["a", "b"],
    ] {
        let run = check(place.path(), args);
        assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{args:?}");
    }
}

#[test]
fn impact_lists_dependents_by_distance() {
    let library = folder(&chain());
    let impact = run(library.path(), &["impact", "lem-first", "--format", "json"]).json();
    let dependents = json!([
        {"id": "lem-b", "file": "items/lem-b.md", "distance": 1, "via": "lem-a", "published": false},
        {"id": "lem-c", "file": "items/lem-c.md", "distance": 2, "via": "lem-b", "published": false},
    ]);
    assert_eq!(impact, json!({"item": "lem-a", "dependents": dependents, "pages": ["p"]}));
    let near = run(library.path(), &["impact", "items/lem-a.md", "--depth", "1"]).stdout;
    assert_eq!(near, "   1  lem-b\nResting on lem-a: 1 item on 1 page, 1 directly.\n");
    let unknown = run(library.path(), &["impact", "lme-a"]);
    assert_eq!((unknown.status, unknown.stderr.contains("did you mean `lem-a`?")), (2, true));
}

#[test]
fn why_finds_a_path_in_either_direction() {
    let library = folder(&chain());
    for pair in [["lem-c", "lem-a"], ["lem-a", "lem-c"]] {
        let answer = run(library.path(), &["why", pair[0], pair[1], "--format", "json"]).json();
        assert_eq!(answer, json!({"from": "lem-c", "to": "lem-a", "path": ["lem-c", "lem-b", "lem-a"]}));
    }
    assert_eq!(
        run(library.path(), &["why", "lem-b", "lem-a"]).stdout,
        "lem-b\n  depends on lem-a  (items/lem-b.md:4)\n"
    );
    assert_eq!(run(library.path(), &["why", "lem-a", "lem-d"]).status, 1);
}

#[test]
fn init_starts_a_clean_library_and_overwrites_nothing() {
    let place = folder(&[file("taken/proofcheck.toml", "# mine")]);
    assert_eq!(run(place.path(), &["init", "new maths"]).status, 0);
    assert_eq!(
        listed(&check(place.path(), &["new maths", "--warn", "step-unused,citation-untagged,dep-unused"])),
        NONE
    );
    assert_eq!(run(place.path(), &["renumber", "--check", "new maths"]).status, 0);
    assert_eq!(["new maths", "taken"].map(|name| run(place.path(), &["init", name]).status), [2, 2]);
    assert_eq!(std::fs::read_to_string(place.path().join("taken/proofcheck.toml")).unwrap(), "# mine");
    assert!(!place.path().join("taken/items").exists());
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = run(&repository(), &["completions", shell]).stdout;
        assert!(script.contains("renumber") && script.contains("write-baseline"), "{shell}");
    }
}

#[test]
fn our_own_library_is_well_formed_and_rightly_numbered() {
    assert_eq!(listed(&check(&repository(), &["certificates"])), NONE);
    assert_eq!(run(&repository(), &["renumber", "--check", "certificates"]).stdout, "Nothing to renumber.\n");
}
