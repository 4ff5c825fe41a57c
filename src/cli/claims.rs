//! `proofcheck claims`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rayon::prelude::*;

use super::{Outcome, output};
use crate::certificate::Problem;
use crate::claims::{self, Verdict};
use crate::render::claims::{ClaimRecord, problems, tally};
use crate::render::report::Folder;
use crate::target;

#[derive(clap::Args)]
pub struct Args {
    /// A library, files inside one, or a loose file [default: .]
    paths: Vec<PathBuf>,
    /// Treat ids that resolve to nothing as living elsewhere
    #[arg(long)]
    partial: bool,
    /// List only claims with these verdicts
    #[arg(long, value_delimiter = ',', value_parser = verdict)]
    verdict: Vec<Verdict>,
    /// How to print the results
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: output::Format,
}

fn verdict(name: &str) -> Result<Verdict, String> {
    let known = Verdict::ALL.into_iter().find(|verdict| verdict.name().eq_ignore_ascii_case(name));
    known.ok_or_else(|| format!("the verdicts are {}", Verdict::ALL.map(Verdict::name).join(", ")))
}

pub fn run(args: Args) -> Outcome {
    let target = target::open(&args.paths, args.partial)?;
    let library = &target.library;
    let of_item = |&item: &usize| {
        let claims = claims::of_item(library, item).claims;
        claims.into_iter().map(move |claim| ClaimRecord::in_file(&library.items[item].source, &claim))
    };
    let mut records: Vec<_> = target.selected.par_iter().flat_map_iter(of_item).collect();
    let (summary, is_clean) = (tally(&records), !records.iter().any(|record| record.is_error));
    records.retain(|record| args.verdict.is_empty() || args.verdict.contains(&record.verdict));
    match args.format {
        output::Format::Json => output::print_json(&BTreeMap::from([("claims", records)]))?,
        output::Format::Text => {
            let folder = Folder::from_here(library);
            output::print(&(records.iter().map(|record| record.to_text(&folder)).collect::<String>() + &summary))?
        }
    }
    let unread: Vec<_> = target.selected.iter().filter_map(|&item| Problem::of_unread(&library.items[item])).collect();
    output::print_aside(&problems(&unread));
    Ok(is_clean && unread.is_empty())
}
