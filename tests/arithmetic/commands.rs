//! `claims` and `prove` on the command line.

use std::io::Write;
use std::process::Stdio;

use serde_json::json;

use crate::item;
use crate::support::{command, folder_with, repository, run};

#[test]
fn claims_gives_byte_offsets_and_reasons() {
    let text = item("", "Voilà: $1 < 2 = 3$.").replace('\n', "\r\n");
    let folder = folder_with(&[("items/ex-a.md", &text)]);
    let listed = run(folder.path(), &["claims", "--format", "json"]);
    let at = text.find("2 = 3").unwrap();
    let expected = json!({
        "file": "items/ex-a.md", "line": 9, "column": 13, "start": at, "relation": at + 2, "end": at + 5,
        "text": "2 = 3", "verdict": "refuted", "reason": "it is false", "values": ["2", "3"],
    });
    assert_eq!((listed.status, &listed.json()["claims"][1]), (1, &expected));
    assert_eq!(
        run(folder.path(), &["claims", "--verdict", "proved"]).stdout.lines().next(),
        Some("items/ex-a.md:9:9: proved: 1 < 2")
    );
}

#[test]
fn prove_shows_both_sides_of_a_false_formula() {
    let answered = run(&repository(), &["prove", r"\pi < 22/7", r"1 < \sqrt2 < 1.4"]);
    let expected = "proved: \\pi < 22/7\nrefuted: 1 < \\sqrt2 < 1.4\n    in \\sqrt2 < 1.4\n    it is false\n    left: 1.414213562373…\n    right: 7/5 = 1.4\n";
    assert_eq!((answered.status, answered.stdout.as_str()), (1, expected));
}

#[test]
fn prove_takes_definitions_ranges_and_a_leading_minus() {
    let answered = run(
        &repository(),
        &["prove", "-f(x) < 1", "--define", "f(x) = x^2", "--range", r"-1 \le x \le 1", "-1<0", "--format", "json"],
    );
    assert_eq!((answered.status, &answered.json()["results"][0]["uses"]), (0, &json!(["f(x) = x^2"])));
    assert_eq!(run(&repository(), &["prove", "1<2", "--rnage", "x>0"]).status, 2);
}

#[test]
fn prove_reads_lines_as_people_save_them() {
    let mut child =
        command(&repository()).args(["prove", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all("\u{feff}1<2\r\n\r\n $2<3$ \r3<4".as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), output.stdout.as_slice()),
        (Some(0), b"proved: 1<2\nproved: $2<3$\nproved: 3<4\n".as_slice())
    );
}

#[test]
fn output_is_the_same_at_any_thread_count() {
    let with = |threads| {
        command(&repository())
            .env("RAYON_NUM_THREADS", threads)
            .args(["claims", "certificates"])
            .output()
            .unwrap()
            .stdout
    };
    assert_eq!(with("1"), with("5"));
}
