//! `proofcheck verify`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::{Outcome, output};
use crate::certificate::{Certificate, MAX_BYTES};
use crate::render::claims::problems;
use crate::render::report::counted;
use crate::target;

#[derive(clap::Args)]
pub struct Args {
    /// A certificate written by `certify`
    file: PathBuf,
    /// Also confirm that it matches this library and covers all the claims that are shown
    #[arg(long, value_name = "ROOT")]
    library: Option<PathBuf>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: output::Format,
}

fn read(file: &Path) -> Result<Certificate> {
    ensure!(std::fs::metadata(file)?.len() <= MAX_BYTES, "it is larger than the limit of {} MiB", MAX_BYTES >> 20);
    Ok(Certificate::from_json(&std::fs::read_to_string(file)?)?)
}

pub fn run(args: Args) -> Outcome {
    let certificate =
        read(&args.file).with_context(|| format!("cannot read the certificate {}", args.file.display()))?;
    let mut found = certificate.replay();
    if let Some(root) = &args.library {
        found.extend(certificate.differences_from(&target::open_root(root)?.library));
    }
    let (claims, items) = (certificate.claim_count(), certificate.items.len());
    let conclusion = match (found.is_empty(), &args.library) {
        (false, _) => "The certificate is rejected. To write a current one, run `proofcheck certify`.".to_owned(),
        (true, None) => format!("Verified {} of {}.", counted(claims, "claim"), counted(items, "item")),
        (true, Some(_)) => {
            format!("Verified {}, which match the library's {}.", counted(claims, "claim"), counted(items, "item"))
        }
    };
    match args.format {
        output::Format::Json => output::print_json(
            &json!({ "verified": found.is_empty(), "items": items, "claims": claims, "problems": found }),
        )?,
        output::Format::Text => output::print(&format!("{}{conclusion}\n", problems(&found)))?,
    }
    Ok(found.is_empty())
}
