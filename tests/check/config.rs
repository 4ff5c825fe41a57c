//! `proofcheck.toml`, and the flags that override it.

use crate::{NONE, check, file, folder, lemma, listed, proof};

#[test]
fn every_key_of_version_one_takes_effect() {
    let inside = |(path, text): (String, String)| (format!("own/{path}"), text);
    let body =
        "## Statement\n\nBy step 2.1 of [[math:lem-m]], [[physics:post-any]], [[lem-draft]] and [[math:lem-n]].\n\n"
            .to_owned()
            + &proof(&["1.1 Untagged.", "2.1 Done. [step 1.1, Symmetry] ∎"]);
    let files = [
        file("own/proofcheck.toml", include_str!("fixtures/config-v1.toml")),
        file(
            "own/known.json",
            r#"{"version": 1, "findings": [{"file": "items/conj-c.md", "rule": "self-dep", "text": "conj-c", "count": 1}]}"#,
        ),
        inside(lemma("lem-a", "deps: [lem-gone, math:lem-m, lem-draft]", &body)),
        file("own/items/conj-c.md", "---\nid: conj-c\nkind: conjecture\ndeps: [lem-a]\njustified_by: [conj-c]\n---\n"),
        file("own/items/drafts/lem-draft.md", "broken"),
        file("own/items/lem-a.old.md", "broken"),
        file("math/items/lem-m.md", &lemma("lem-m", "", &proof(&["1.1 A. [given] ∎"])).1),
    ];
    let run = check(folder(&files).path(), &["own"]);
    let line = |finding: &serde_json::Value| {
        format!("{} {}", finding["severity"].as_str().unwrap(), finding["message"].as_str().unwrap())
    };
    let lines: Vec<_> = run.json()["findings"].as_array().unwrap().iter().map(line).collect();
    let expected = [
        "error the text never links `lem-a`",
        "warning `lem-gone` in `deps` is no item or alias",
        "error there is no step 2.1 in lem-m",
        "error `math:lem-n` is no item or alias",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn a_fault_in_the_configuration_is_exit_two_with_its_place() {
    for (config, message) in [
        ("exclud = []", "proofcheck.toml:1:1: unknown key `exclud`; did you mean `exclude`?"),
        (
            "[rules]\nstep-mising = 'off'",
            "proofcheck.toml:2:1: there is no rule `step-mising`; did you mean `step-missing`?",
        ),
        ("[rules]\norphan = 'loud'", "proofcheck.toml:2:10: `loud` is not a level"),
        ("orphan = 'off'", "a rule's level goes under `[rules]`"),
        ("[rules]\nexclude = ['a']", "move it above the first table"),
        ("version = 2\nnovel = 1", "upgrade proofcheck"),
        ("tags = [1]", "proofcheck.toml:1:9: expected text"),
        ("exclude = ['[']", "proofcheck.toml:1:12"),
        ("[libraries]\nmath = 'nowhere'", "library `math`: cannot read"),
        ("[rules", "proofcheck.toml:1:"),
        ("exclude = ['items']", "no items"),
    ] {
        let run = check(folder(&[lemma("lem-a", "", ""), file("proofcheck.toml", config)]).path(), &[]);
        assert!(run.status == 2 && run.stderr.contains(message), "{config}: {}", run.stderr);
    }
}

#[test]
fn flags_override_the_configuration() {
    let config = file("proofcheck.toml", "\u{feff}[rules]\r\ndep-unresolved = \"Warn\"\r\n");
    let library = folder(&[lemma("lem-a", "deps: [lem-gone]", ""), config]);
    let status = |args| check(library.path(), args).status;
    assert_eq!([status(&[]), status(&["--deny", "dep-unresolved"]), status(&["--deny-warnings"])], [0, 1, 1]);
    assert_eq!(status(&["--deny-warnings", "--warn", "dep-unresolved"]), 0);
    assert_eq!([status(&["--deny", "dep-unresolvd"]), status(&["-D", "orphan", "-A", "orphan"])], [2, 2]);
    for args in [&["--allow", "dep-unresolved"][..], &["--partial"]] {
        assert_eq!(listed(&check(library.path(), args)), NONE);
    }
}
