//! The forms that findings are printed in.

use std::process::Stdio;

use serde_json::json;

use crate::support::{command, finish, repository, run};
use crate::{check, file, folder, lemma, listed, proof};

fn library() -> tempfile::TempDir {
    let (_, text) = lemma("lem-é 1,2", "", &proof(&["1.1 Déjà vu, by step 1.9. [given] ∎"]));
    folder(&[file("maths/items/lem-é 1,2.md", &text)])
}

#[test]
fn json_counts_bytes_for_offsets_and_characters_for_columns() {
    let run = check(library().path(), &["maths"]);
    let expected = json!([{
        "rule": "step-missing", "severity": "error", "file": "items/lem-é 1,2.md", "line": 9, "column": 22, "start": 70, "end": 73,
        "message": "there is no step 1.9", "help": "this proof has only 1.1", "related": [],
    }]);
    assert_eq!((run.status, &run.json()["findings"]), (1, &expected));
    let summary = &run.json()["summary"];
    assert_eq!(
        ["items", "pages", "steps", "errors", "warnings"].map(|key| summary[key].as_u64().unwrap()),
        [1, 0, 1, 1, 0]
    );
    assert!(summary["skipped"]["research/plan-spec.json"].as_array().unwrap().contains(&json!("forward-not-later")));
}

#[test]
fn short_and_github_give_paths_from_the_working_folder() {
    let library = library();
    let output = |format| {
        finish(command(library.path()).env_remove("GITHUB_WORKSPACE").args(["check", "maths", "--format", format]))
            .stdout
    };
    assert_eq!(
        output("short"),
        "maths/items/lem-é 1,2.md:9:22: error[step-missing]: there is no step 1.9; this proof has only 1.1\n"
    );
    assert_eq!(
        output("github"),
        "::error file=maths/items/lem-é 1%2C2.md,line=9,col=22,endColumn=24,title=step-missing::maths/items/lem-é 1,2.md:9:22: there is no step 1.9%0Athis proof has only 1.1\n"
    );
}

#[test]
fn sarif_locates_each_result_and_describes_its_rule() {
    let log = run(library().path(), &["check", "maths", "--format", "sarif"]).json();
    let (result, rules) = (&log["runs"][0]["results"][0], &log["runs"][0]["tool"]["driver"]["rules"]);
    assert_eq!((&log["version"], &result["level"]), (&json!("2.1.0"), &json!("error")));
    assert_eq!(rules[result["ruleIndex"].as_u64().unwrap() as usize]["id"], result["ruleId"]);
    let location = json!({
        "artifactLocation": {"uri": "maths/items/lem-%C3%A9%201%2C2.md"},
        "region": {"startLine": 9, "startColumn": 22, "endLine": 9, "endColumn": 25},
    });
    assert_eq!(result["locations"][0]["physicalLocation"], location);
}

#[test]
fn text_from_a_file_stays_text() {
    let library =
        folder(&[lemma("lem-a", r#"deps: ["x\n::error::y\e[2J%0A"]"#, "## Statement\n\n\u{1b}[2J [[lem-gone]]")]);
    for format in ["text", "short", "github"] {
        let output = run(library.path(), &["check", "--format", format]).stdout;
        assert!(
            output.contains("dep-unresolved") && !output.contains('\u{1b}') && !output.contains("\n::error::"),
            "{output}"
        );
    }
    assert!(run(library.path(), &["check", "--format", "github"]).stdout.contains("%250A"));
}

#[test]
fn colour_follows_the_terminal_and_no_color() {
    let library = library();
    let is_coloured = |no_color, force| {
        let mut command = command(library.path());
        finish(command.args(["check", "maths"]).env("NO_COLOR", no_color).env("CLICOLOR_FORCE", force))
            .stdout
            .contains('\u{1b}')
    };
    assert_eq!([is_coloured("", ""), is_coloured("", "1"), is_coloured("1", "1")], [false, true, false]);
}

#[test]
fn a_long_line_is_cut_around_the_fault() {
    let step = format!("1.1 {0}by step 1.9 {0}end. [given] ∎", "word ".repeat(400));
    let output = run(folder(&[lemma("lem-a", "", &proof(&[&step]))]).path(), &["check"]).stdout;
    let lines: Vec<_> = output.lines().collect();
    let at = lines.iter().position(|line| line.contains("by step 1.9")).unwrap();
    let column = |line: &str, text| line[..line.find(text).unwrap()].chars().count();
    assert!(lines[at].chars().count() < 110 && lines[at - 1].contains("items/lem-a.md:9:2013"), "{output}");
    assert_eq!(column(lines[at], "1.9"), column(lines[at + 1], "───"));
}

#[test]
fn many_warnings_are_folded_until_asked_for() {
    let mut files: Vec<_> =
        (0..12).map(|n| lemma(&format!("lem-{n}"), "", "## Statement\n\nBy [[lem-base]].")).collect();
    files.push(lemma("lem-base", "", ""));
    let library = folder(&files);
    let folded = run(library.path(), &["check"]);
    assert!(
        folded.status == 0
            && folded.stdout.starts_with("12 warnings, by rule")
            && folded.stdout.ends_with("0 errors, 12 warnings.\n")
    );
    for name in ["all", "cited-not-in-deps"] {
        assert_eq!(
            run(library.path(), &["check", "--show", name]).stdout.matches("warning[cited-not-in-deps]").count(),
            12
        );
    }
}

#[test]
fn output_is_the_same_at_any_thread_count_and_a_closed_pipe_is_no_crash() {
    let files: Vec<_> =
        (0..400).map(|n| lemma(&format!("lem-{n}"), &format!("deps: [lem-{}, lem-x{n}]", (n + 1) % 400), "")).collect();
    let library = folder(&files);
    let output = |threads| finish(command(library.path()).arg("check").env("RAYON_NUM_THREADS", threads)).stdout;
    assert_eq!(output("1"), output("7"));
    let mut child = command(library.path()).arg("check").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr.as_slice()), (Some(1), &b""[..]));
}

#[test]
fn the_broken_library_has_its_three_faults() {
    let example = "items/ex-fourth-harmonic-number.md";
    let expected = [
        format!("claim-refuted {example}"),
        format!("step-missing {example}"),
        "dep-unresolved items/lem-harmonic-numbers-increase.yaml".into(),
    ];
    assert_eq!(listed(&check(&repository(), &["tests/broken"])), expected);
}
