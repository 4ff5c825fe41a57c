//! `proofcheck lean`.

use super::Outcome;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> Outcome {
    anyhow::bail!("`lean` is not built yet")
}

/// For each item, whether a current result of `lean check` shows it formalised.
pub fn formalised(library: &crate::model::Library) -> Vec<bool> {
    vec![false; library.items.len()]
}
