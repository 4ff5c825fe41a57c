//! `proofcheck site`.

mod folder;

use std::path::PathBuf;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::{Outcome, lean, output};
use crate::render::graph::look::kind_name;
use crate::render::graph::{Artist, Atlas, States};
use crate::render::report::counted;
use crate::render::site::Site;
use crate::rules;
use crate::target;
use folder::Folder;

#[derive(clap::Args)]
pub struct Args {
    /// The library
    #[arg(default_value = ".")]
    root: PathBuf,
    /// The folder to write. Files that this command did not write are never changed
    #[arg(long, short, value_name = "DIR")]
    out: PathBuf,
    /// Include the items and pages that are not published
    #[arg(long, alias = "include-drafts")]
    drafts: bool,
    /// The name of the site [default: that of the library's folder]
    #[arg(long)]
    title: Option<String>,
    /// Treat ids that resolve to nothing as living in another library
    #[arg(long)]
    partial: bool,
}

pub fn run(args: Args) -> Outcome {
    // It draws on a terminal only, and clears itself when dropped.
    let progress = ProgressBar::no_length().with_style(ProgressStyle::with_template("{msg}")?);
    progress.set_message("Checking the library");
    let target = target::open(std::slice::from_ref(&args.root), args.partial)?;
    let library = &target.library;
    let report = rules::check(library, &target.options);
    let atlas = Atlas::new(library);
    let artist = Artist::new(&atlas, States::new(&atlas, &report, lean::formalised(library)));
    let root = library.root.canonicalize().unwrap_or_default();
    let title =
        args.title.unwrap_or_else(|| kind_name(&root.file_name().unwrap_or("library".as_ref()).to_string_lossy()));
    let site = Site::new(title, &artist, args.drafts)?;

    let files = site.files();
    let folder = Folder::claim(&args.out, &files.iter().map(|(path, _)| path.as_str()).collect::<Vec<_>>())?;
    progress.set_length(files.len() as u64);
    progress.set_style(ProgressStyle::with_template("Writing {bar:40} {pos}/{len} files")?);
    files.par_iter().try_for_each(|(path, file)| -> Result<()> {
        folder.write(path, site.render(*file)?)?;
        progress.inc(1);
        Ok(())
    })?;
    progress.finish_and_clear();

    let (items, pages) = (site.items().len(), site.pages().len());
    let index = args.out.join("index.html");
    let mut summary =
        format!("Wrote {} and {}: open {}\n", counted(pages, "page"), counted(items, "item"), index.display());
    let drafts = [(library.pages.len() - pages, "draft page"), (library.items.len() - items, "draft item")];
    let drafts: Vec<_> =
        drafts.iter().filter(|(number, _)| *number > 0).map(|&(number, noun)| counted(number, noun)).collect();
    if !drafts.is_empty() {
        summary += &format!("Left out {}; --drafts includes them.\n", drafts.join(" and "));
    }
    if let (errors @ 1.., _) = site.fault_counts() {
        summary += &format!("The library has {}.\n", counted(errors, "error"));
    }
    output::print(&summary)?;
    Ok(true)
}
