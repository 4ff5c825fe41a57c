//! `proofcheck prove`.

use std::ffi::OsString;

use anyhow::{Context, ensure};
use rayon::prelude::*;
use serde_json::json;

use super::{Outcome, output};
use crate::claims::{Question, Verdict, answer};
use crate::model::without_bom;
use crate::render::claims::Answer;

#[derive(clap::Args)]
pub struct Args {
    /// Formulas in TeX, or `-` to read one a line from standard input
    #[arg(required = true, value_name = "TEX")]
    formulas: Vec<String>,
    /// A definition, such as 'g(x) = 4\log x - x + 2'
    #[arg(long = "define", value_name = "TEX")]
    definitions: Vec<String>,
    /// A hypothesis, such as 'ab = 1', '5 \le n \le 11' or 'n \in \mathbb{Z}'
    #[arg(long = "assume", visible_alias = "range", value_name = "TEX")]
    ranges: Vec<String>,
    /// Print the derivation of what is proved
    #[arg(long)]
    explain: bool,
    /// How to print the results
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: output::Format,
}

pub fn run(args: Args) -> Outcome {
    let mut formulas = Vec::new();
    for formula in args.formulas {
        if formula == "-" {
            let input = std::io::read_to_string(std::io::stdin()).context("cannot read standard input")?;
            formulas.extend(
                without_bom(&input)
                    .split(['\n', '\r'])
                    .map(str::trim)
                    .filter(|line| !line.is_empty())
                    .map(str::to_owned),
            );
        } else {
            formulas.push(formula.trim().to_owned());
        }
    }
    ensure!(!formulas.is_empty(), "standard input has no formula");
    let decide = |formula| {
        let claims = answer(Question { formula, definitions: &args.definitions, ranges: &args.ranges });
        Answer::new(formula, &claims, args.explain)
    };
    let answers: Vec<_> = formulas.par_iter().map(String::as_str).map(decide).collect();
    match args.format {
        output::Format::Json => output::print_json(&json!({ "results": answers }))?,
        output::Format::Text => output::print(&answers.iter().map(Answer::to_text).collect::<String>())?,
    }
    Ok(answers.iter().all(|answer| answer.verdict == Verdict::Proved))
}

/// Puts a space before a formula of `prove` that starts with a minus sign, so that it is not taken for options.
pub fn with_formulas_marked(args: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut args: Vec<_> = args.collect();
    if let [_, command, rest @ ..] = args.as_mut_slice()
        && command == "prove"
    {
        for arg in rest {
            if let Some(formula) =
                arg.to_str().filter(|arg| arg.starts_with('-') && arg.len() > 2 && !arg.starts_with("--"))
            {
                *arg = format!(" {formula}").into();
            }
        }
    }
    args
}
