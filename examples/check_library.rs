//! Checks a library and decides a formula through the library API: `cargo run --example check_library [ROOT]`.

use proofcheck::{Question, Severity, Verdict};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let root = std::env::args().nth(1).unwrap_or("certificates".into());
    let (library, options) = proofcheck::open(root)?;
    let report = proofcheck::check(&library, &options);
    for finding in &report.findings {
        println!("{}: {}: {}", finding.file, finding.rule, finding.message);
    }
    let proved = report.claims.iter().flatten().filter(|claim| claim.verdict == Verdict::Proved).count();
    println!("{} errors; {proved} claims proved", report.count(Severity::Error));

    let question = Question { formula: r"\log x \le x - 1", ranges: &["x > 0".into()], ..Question::default() };
    println!("{} is {}", question.formula, proofcheck::prove(question)[0].verdict.name());
    Ok(())
}
