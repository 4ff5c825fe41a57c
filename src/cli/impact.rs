//! `proofcheck impact`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::Serialize;

use super::{Outcome, output};
use crate::render::report::{counted, printable};
use crate::target;

#[derive(clap::Args)]
pub struct Args {
    /// An item's id, alias or file
    id: String,
    /// The library
    #[arg(default_value = ".")]
    root: PathBuf,
    /// List only items at most this many dependencies away
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: output::Format,
}

#[derive(Serialize)]
struct Impact<'a> {
    item: &'a str,
    dependents: Vec<Dependent<'a>>,
    pages: BTreeSet<&'a str>,
}

#[derive(Serialize)]
struct Dependent<'a> {
    id: &'a str,
    file: &'a str,
    distance: usize,
    /// Its own dependency on a shortest path to the item.
    via: &'a str,
    published: bool,
}

pub fn run(args: Args) -> Outcome {
    let target = target::open_root(&args.root)?;
    let (library, start) = (&target.library, target.item_named(&args.id)?);
    let distances = library.deps.reversed().distances([start]);
    let mut impact = Impact { item: library.items[start].id(), dependents: Vec::new(), pages: BTreeSet::new() };
    for (id, item) in library.items.iter().enumerate() {
        let Some(distance) = distances[id].filter(|distance| (1..=args.depth.unwrap_or(usize::MAX)).contains(distance))
        else {
            continue;
        };
        let via = library.deps.successors(id).iter().find(|&&dep| distances[dep] == Some(distance - 1));
        let (via, published) = (library.items[*via.unwrap_or(&start)].id(), item.is_published());
        impact.dependents.push(Dependent { id: item.id(), file: &item.source.path, distance, via, published });
        impact.pages.extend(library.homes[id].iter().map(|&page| library.pages[page].id.as_str()));
    }
    impact.dependents.sort_by_key(|dependent| dependent.distance);
    match args.format {
        output::Format::Json => output::print_json(&impact)?,
        output::Format::Text => output::print(&text(&impact))?,
    }
    Ok(true)
}

fn text(impact: &Impact) -> String {
    let row = |dependent: &Dependent| match dependent.distance {
        1 => format!("   1  {}", dependent.id),
        distance => format!("{distance:>4}  {}  (through {})", dependent.id, dependent.via),
    };
    let direct = impact.dependents.iter().filter(|dependent| dependent.distance == 1).count();
    let (items, pages) = (counted(impact.dependents.len(), "item"), counted(impact.pages.len(), "page"));
    let total = match direct {
        0 => format!("Nothing rests on {}.", impact.item),
        _ => format!("Resting on {}: {items} on {pages}, {direct} directly.", impact.item),
    };
    impact.dependents.iter().map(row).chain([total]).map(|line| printable(&line) + "\n").collect()
}
