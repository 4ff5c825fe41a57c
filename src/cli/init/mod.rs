//! `proofcheck init`.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, bail};

use super::{Outcome, output};
use crate::target::CONFIG_FILE;

const FILES: [(&str, &str); 5] = [
    (CONFIG_FILE, include_str!("proofcheck.toml")),
    ("items/def-even.md", include_str!("def-even.md")),
    ("items/thm-even-square.md", include_str!("thm-even-square.md")),
    ("items/ex-square-of-fourteen.yaml", include_str!("ex-square-of-fourteen.yaml")),
    ("library/number-theory/parity.md", include_str!("parity.md")),
];

#[derive(clap::Args)]
pub struct Args {
    /// The folder for the library; it is created if need be, and nothing in it is overwritten
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
}

pub fn run(args: Args) -> Outcome {
    let mut paths = ["items"].into_iter().chain(FILES.map(|(path, _)| path)).map(|path| args.folder.join(path));
    if let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok()) {
        bail!("{} already exists; `init` starts a new library and overwrites nothing", taken.display());
    }
    let mut account = String::new();
    for (path, text) in FILES {
        let path = args.folder.join(path);
        let create = || {
            fs::create_dir_all(path.parent().unwrap_or(&args.folder))?;
            File::create_new(&path)?.write_all(text.as_bytes())
        };
        create().with_context(|| format!("cannot write {}", path.display()))?;
        account += &format!("Created {}\n", path.display());
    }
    output::print(&(account + "In that folder, try `proofcheck check` and `proofcheck graph --page parity`.\n"))?;
    Ok(true)
}
