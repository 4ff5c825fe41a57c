//! `proofcheck explain`.

use super::{Outcome, output};
use crate::rules::{self, Rule};

#[derive(clap::Args)]
pub struct Args {
    /// The rule to describe; with none, lists them all
    rule: Option<String>,
}

pub fn run(args: Args) -> Outcome {
    let text = match args.rule {
        Some(name) => {
            let rule = rules::rule_named(&name).map_err(anyhow::Error::msg)?;
            format!("{} (default: {})\n\n{}\n", rule.name, rule.default_name(), page(rule))
        }
        None => rules::all().chunk_by(|a, b| a.family == b.family).map(family).collect::<Vec<_>>().join("\n"),
    };
    output::print(&text)?;
    Ok(true)
}

fn family(rules: &[Rule]) -> String {
    let row = |rule: &Rule| format!("  {:31} {:8} {}\n", rule.name, rule.default_name(), rule.summary());
    format!("{}\n{}", rules[0].family, rules.iter().map(row).collect::<String>())
}

fn page(rule: &Rule) -> String {
    let (prose, files) = (rule.prose(), rule.example());
    let file = |(path, text): &(&str, &str)| {
        format!(
            "\n\n  {path}:{}",
            text.lines().map(|line| format!("\n      {line}").trim_end_matches(' ').to_owned()).collect::<String>()
        )
    };
    format!(
        "{prose}{}{}",
        if files.is_empty() { "" } else { "\n\nExample" },
        files.iter().map(file).collect::<String>()
    )
}
