//! `proofcheck why`.

use std::path::PathBuf;

use serde_json::json;

use super::{Outcome, output};
use crate::render::report::printable;
use crate::target;

#[derive(clap::Args)]
pub struct Args {
    /// An item's id, alias or file
    a: String,
    /// Another; either may be the one that depends on the other
    b: String,
    /// The library
    #[arg(default_value = ".")]
    root: PathBuf,
    /// How to print the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: output::Format,
}

pub fn run(args: Args) -> Outcome {
    let target = target::open_root(&args.root)?;
    let (library, a, b) = (&target.library, target.item_named(&args.a)?, target.item_named(&args.b)?);
    let search = |from, to| library.deps.shortest_path(from, to, |_| true);
    let path = search(a, b).or_else(|| search(b, a)).unwrap_or_default();
    let id = |item: usize| library.items[item].id();
    let (from, to) = (id(*path.first().unwrap_or(&a)), id(*path.last().unwrap_or(&b)));
    if args.format == output::Format::Json {
        output::print_json(
            &json!({"from": from, "to": to, "path": path.iter().map(|&item| id(item)).collect::<Vec<_>>()}),
        )?;
    } else {
        let edge = |pair: &[usize]| {
            let user = &library.items[pair[0]];
            let line =
                library.entry_for(&user.meta.deps, pair[1]).map_or(1, |dep| user.source.position(dep.span.start).line);
            format!("  depends on {}  ({}:{line})", id(pair[1]), user.source.path)
        };
        let heading =
            if path.is_empty() { format!("Neither of {from} and {to} depends on the other.") } else { from.to_owned() };
        let lines = std::iter::once(heading).chain(path.windows(2).map(edge));
        output::print(&lines.map(|line| printable(&line) + "\n").collect::<String>())?;
    }
    Ok(!path.is_empty())
}
