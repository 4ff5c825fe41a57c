//! Input past a limit is undecided, and nothing hangs or overflows the stack.

use proofcheck::claims::Verdict;
use proofcheck::parse::{mathml, tex_error};

use crate::support::{folder_with, run};
use crate::{assert_rows, item, verdict, verdict_given};

#[test]
fn huge_numbers_are_undecided() {
    let rows = r"
        9^{9^{9^9}} > 1
        (10^9)! > 1
        \sum_{k=1}^{10^{18}} k > 1
        \binom{10^{12}}{10^{11}} > 1
        \begin{pmatrix}2&1\\1&1\end{pmatrix}^{10^9} = \begin{pmatrix}2&1\\1&1\end{pmatrix}
    ";
    assert_rows(rows, Verdict::Undecided, |row| Some(verdict(row)));
    assert_eq!(verdict(&format!("{} > 1", "7".repeat(30_000))), Verdict::Undecided);
    assert_eq!(verdict(r"1000! > 10^{2567}"), Verdict::Proved);
}

#[test]
fn deep_nesting_is_undecided() {
    for (open, close) in [
        ("(", ")"),
        ("{", "}"),
        ("|", "|"),
        (r"\sqrt{", "}"),
        (r"\log ", ""),
        ("2^{", "}"),
        (r"\tanh(", ")"),
        ("√", ""),
    ] {
        assert_eq!(verdict(&format!("{}1{} > 0", open.repeat(5000), close.repeat(5000))), Verdict::Undecided, "{open}");
    }
    assert_eq!(verdict(&format!("{}1{} > 0", r"\tanh(".repeat(15), ")".repeat(15))), Verdict::Undecided);
    assert_eq!(verdict(&format!("{}1{} > 0", "(".repeat(30), ")".repeat(30))), Verdict::Proved);
}

#[test]
fn definitions_cannot_blow_up() {
    let doubling: Vec<_> =
        (1..60).map(|at| format!("a_{{{at}}} = a_{{{0}}} a_{{{0}}}", at - 1)).chain(["a_0 = 2".into()]).collect();
    assert_eq!(
        verdict_given("a_{59} = 1", &doubling.iter().map(String::as_str).collect::<Vec<_>>()),
        Verdict::Undecided
    );
}

#[test]
fn macros_cannot_run_away() {
    for tex in [
        r"\def\a{\a}\a",
        r"\def\a#1{\a{#1#1}}\a x",
        r"\newcommand\a[1]{\a{#1#1#1}}\a x",
        &"{".repeat(100_000),
        &r"\sqrt".repeat(5000),
    ] {
        assert!(tex_error(tex, false).is_some() && mathml(tex, false).is_none());
    }
    assert!(tex_error(r"\def\sq#1{#1\cdot#1}\sq a \ne \sq b", false).is_none());
}

#[test]
fn a_formula_cannot_write_to_the_output() {
    let folder = folder_with(&[("items/ex-a.md", &item("", r"So $\message{hello}\errmessage{hello}\show\alpha x$."))]);
    let checked = run(folder.path(), &["check", "--format", "json"]);
    assert_eq!((checked.json()["summary"]["items"].as_u64(), checked.stderr.as_str()), (Some(1), ""));
}

#[test]
fn one_item_has_a_bounded_share_of_work() {
    let claims = crate::claims_of(&item("", &r"So $\sum_{k=1}^{10^5} 1/k > 1$. ".repeat(3000)));
    assert_eq!(claims.len(), 3000);
    assert!(claims[2999].reason.as_ref().unwrap().contains("item"));
}

#[test]
fn a_formula_past_the_size_limit_is_a_finding() {
    let nested = format!("So ${}1{}=1$.", "(".repeat(100_000), ")".repeat(100_000));
    let checked = run(folder_with(&[("items/ex-a.md", &item("", &nested))]).path(), &["check", "--format", "short"]);
    assert!(checked.status == 1 && checked.stdout.contains("longer than 64 KiB"), "{}", checked.stdout);
}

#[test]
fn a_dollar_that_opens_no_formula_is_no_hypothesis() {
    for lead in [r"It costs \$,", r"Let \$ be real and", r"For \$ and", r"If \$ with \$,", "`$`, `$`,"] {
        let claims = crate::claims_of(&item("", &format!("{lead} $1+1=2$.")));
        assert!(claims.iter().map(|claim| claim.verdict).eq([Verdict::Proved]), "{lead}");
    }
}

#[test]
fn a_sentence_without_end_is_still_read() {
    let claims = crate::claims_of(&item("", &"then $2+2=5$, ".repeat(5000)));
    assert_eq!(claims.iter().filter(|claim| claim.verdict == Verdict::Refuted).count(), 5000);
}

#[test]
fn copies_are_paid_for() {
    let ones = vec!["1"; 1900].join(",");
    for formula in [
        format!("({ones})^T({ones}) = 0"),
        format!(r"\frac{{d}}{{dx}}({}) = 1", "x".repeat(2900)),
        format!(
            r"\sum_{{j=1}}^{{100000}}\int_0^1 (e^{{x^2}}\cdot0+\sum_{{k=1}}^{{0}}({}))\,dx = 0",
            vec!["1"; 20_000].join("+")
        ),
    ] {
        assert_eq!(verdict(&formula), Verdict::Undecided);
    }
}
