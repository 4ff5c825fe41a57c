//! `proofcheck certify`.

use std::path::PathBuf;

use super::{Outcome, output};
use crate::certificate::Certificate;
use crate::render::claims::problems;
use crate::render::report::counted;
use crate::target;

#[derive(clap::Args)]
pub struct Args {
    /// The library
    #[arg(default_value = ".")]
    root: PathBuf,
    /// The certificate to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(args: Args) -> Outcome {
    output::require_replaceable(&args.out, "a certificate", &[r#"{"format": "proofcheck-certificate""#])?;
    let (certificate, errors) = Certificate::of(&target::open_root(&args.root)?.library);
    output::write_file(&args.out, certificate.to_json())?;
    let (claims, items) = (counted(certificate.claim_count(), "claim"), counted(certificate.items.len(), "item"));
    output::print(&format!("{}Certified {claims} of {items} in {}.\n", problems(&errors), args.out.display()))?;
    Ok(errors.is_empty())
}
