//! The paths that commands take, print and write, and `impact`, `why`, `init` and `completions`.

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

#[test]
fn no_command_replaces_a_file_of_another_kind() {
    let notes = "On \"findings\" and \"proofcheck-certificate\".\n";
    let library = folder(&[lemma("lem-a", "", "$1<2$."), file("notes.md", notes)]);
    let writers: [&[&str]; 8] = [
        &["check", "--write-baseline"],
        &["certify", "--out"],
        &["lean", "export", "--out"],
        &["graph", "--cone", "lem-a", "--format", "MERMAID", "--out"],
        &["graph", "--cone", "lem-a", "--format", "dot", "--out"],
        &["graph", "--cone", "lem-a", "--format", "json", "--out"],
        &["graph", "--cone", "lem-a", "--format", "svg", "--out"],
        &["graph", "--cone", "lem-a", "--format", "markdown", "--out"],
    ];
    let status = |writer: &[&str], file| run(library.path(), &[writer, &[file]].concat()).status;
    let own = library.path().join("own");
    for writer in writers {
        std::fs::write(&own, "").unwrap();
        let statuses = ["notes.md", "items/lem-a.md", "own", "own"].map(|file| status(writer, file));
        assert_eq!(statuses, [2, 2, 0, 0], "{writer:?}");
    }
    std::fs::write(&own, std::fs::read_to_string(&own).unwrap() + "\nOur notes on the chart.\n").unwrap();
    assert_eq!(status(writers[7], "own"), 2);
    assert_eq!(std::fs::read_to_string(library.path().join("notes.md")).unwrap(), notes);
}

#[test]
fn claims_behind_a_broken_header_fail_every_command_that_would_miss_them() {
    let library = folder(&[lemma("lem-a", "title: a: b\nclaims: ['2+2=5']", "")]);
    for args in [&["claims"][..], &["certify", "--out", "c.json"]] {
        let run = run(library.path(), args);
        assert!(run.status == 1 && (run.stdout + &run.stderr).contains("cannot be read"), "{args:?}");
    }
}

#[test]
fn turning_a_rule_off_silences_no_other() {
    let body = proof(&["1.1 A. [symmetry] ∎"]);
    let library = folder(&[lemma("lem-a", "proof_strategy: induction", &body)]);
    let found = listed(&check(library.path(), &["-A", "tag-unknown"]));
    assert_eq!(found, ["strategy-incomplete items/lem-a.md"]);
}

#[test]
fn printed_paths_open_from_the_working_folder() {
    let (path, text) = lemma("lem-a", "", "Of real numbers, $2+2=5$.");
    let top = folder(&[file(&format!("maths/{path}"), &text)]);
    for (folder, target, expected) in
        [("", "maths", "maths/items/lem-a.md:"), ("maths/items", ".", "../items/lem-a.md:")]
    {
        for args in [&["claims", target][..], &["check", target, "--format", "short"]] {
            let printed = run(&top.path().join(folder), args).stdout;
            assert!(printed.starts_with(expected), "{printed}");
        }
    }
}

#[test]
fn notes_on_a_title_lie_in_the_title() {
    let (path, text) = lemma("lem-a", r"title: 'Maps \(f\) and \(g\)'", "");
    let library = proofcheck::Library::from_files([(path, text.clone())]);
    let findings = proofcheck::check(&library, &Default::default()).findings;
    assert_eq!(&text[findings[0].notes[0].span.range()], r"\(g\)");
}
