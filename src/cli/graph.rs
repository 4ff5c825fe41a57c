//! `proofcheck graph`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::ValueEnum;

use super::{Outcome, lean, output};
use crate::model::{ItemId, Library, PageId};
use crate::render::graph::{Artist, Atlas, Cone, Extent, Figure, States, Towards, dot, json, mermaid, svg};
use crate::render::report::counted;
use crate::rules;
use crate::target::{self, Target};

/// How many items are checked for the marks, unless more are drawn.
const CHECKED: usize = 100;

/// How each format starts.
const OPENINGS: [&str; 5] = [
    "flowchart TD accTitle: Flowchart of",
    "```mermaid flowchart TD accTitle: Flowchart of",
    "digraph { graph [label=",
    r#"{"edges": ["#,
    r#"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1" viewBox="0 0 1 1" aria-label="#,
];

#[derive(clap::Args)]
pub struct Args {
    /// The library
    #[arg(default_value = ".")]
    root: PathBuf,
    #[command(flatten)]
    scope: ScopeArgs,
    /// Draw every item of the page or cone, not a readable selection
    #[arg(long, conflicts_with_all = ["item", "pages", "depth"])]
    all: bool,
    /// Which way the cone opens
    #[arg(long, value_enum, ignore_case = true, default_value = "prerequisites", conflicts_with_all = ["page", "item", "pages"])]
    towards: Direction,
    /// Draw the cone up to N dependencies away
    #[arg(long, value_name = "N", conflicts_with_all = ["page", "item", "pages"])]
    depth: Option<usize>,
    /// The format [default: by the extension of --out, or else mermaid]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Write to this file: .mmd, .md, .dot, .gv, .json or .svg
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// For the marks, check everything that the drawn items rest on, not only the nearest items
    #[arg(long)]
    full_check: bool,
    /// Treat ids that resolve to nothing as living in another library
    #[arg(long)]
    partial: bool,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct ScopeArgs {
    /// Draw a page's flowchart
    #[arg(long, value_name = "ID")]
    page: Option<String>,
    /// Draw one proof's facts and steps
    #[arg(long, value_name = "ID")]
    item: Option<String>,
    /// Draw what an item rests on, or what rests on it
    #[arg(long, value_name = "ID")]
    cone: Option<String>,
    /// Draw the pages of the library
    #[arg(long)]
    pages: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Direction {
    Prerequisites,
    #[value(alias = "dependents")]
    Dependants,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Mermaid,
    /// Mermaid in a fenced block
    Markdown,
    Dot,
    Json,
    Svg,
}

enum Scope {
    Page(PageId, Vec<ItemId>),
    Proof(ItemId),
    Cone(Towards, Cone),
    Pages,
}

pub fn run(args: Args) -> Outcome {
    let format = match (args.format, &args.out) {
        (Some(format), _) => format,
        (None, Some(path)) => format_of(path)?,
        (None, None) => Format::Mermaid,
    };
    let target = target::open(std::slice::from_ref(&args.root), args.partial)?;
    let library = &target.library;
    let atlas = Atlas::new(library);
    let scope = Scope::new(&args, &target, &atlas)?;

    let drawn = scope.items(library);
    let mut checked = atlas.closure(&drawn);
    let unchecked = if args.full_check { 0 } else { checked.len().saturating_sub(CHECKED.max(drawn.len())) };
    checked.truncate(checked.len() - unchecked);
    let paths = checked.iter().map(|&item| library.items[item].source.path.clone());
    let files = if args.scope.pages { rules::Scope::Library } else { rules::Scope::Files(paths.collect()) };
    let report = rules::check_scope(library, &target.options, &files);

    let mut figure = scope.draw(&Artist::new(&atlas, States::new(&atlas, &report, lean::formalised(library))));
    if unchecked > 0 {
        let distant = counted(unchecked, "distant prerequisite");
        figure.notes.push(format!("Not checked for errors: {distant} (see --full-check)."));
    }
    let text = match format {
        Format::Mermaid => mermaid::write(&figure),
        Format::Markdown => format!("```mermaid\n{}```\n", mermaid::write(&figure)),
        Format::Dot => dot::write(&figure),
        Format::Json => format!("{:#}\n", json::value(&figure)),
        Format::Svg => svg::write(&figure)?,
    };
    if matches!(format, Format::Mermaid | Format::Markdown) && mermaid::is_too_large(&figure, &text) {
        output::print_aside("Mermaid will not draw a graph this large by default; use --format svg or dot.\n");
    }
    match &args.out {
        Some(path) => output::require_replaceable(path, "a flowchart of ours", &OPENINGS)
            .and_then(|()| output::write_file(path, &text))?,
        None => output::print(&text)?,
    }
    Ok(true)
}

fn format_of(path: &Path) -> Result<Format> {
    Ok(match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "mmd" | "mermaid" => Format::Mermaid,
        "md" => Format::Markdown,
        "dot" | "gv" => Format::Dot,
        "json" => Format::Json,
        "svg" => Format::Svg,
        _ => bail!(
            "no format goes by the name {}: end it in .mmd, .md, .dot, .json or .svg, or give --format",
            path.display()
        ),
    })
}

impl Scope {
    fn new(args: &Args, target: &Target, atlas: &Atlas) -> Result<Self> {
        let library = atlas.library;
        if let Some(name) = &args.scope.page {
            let page = library.resolve_page(name).with_context(|| {
                let hint = rules::did_you_mean(name, library.pages.iter().map(|page| page.id.as_str()));
                format!("there is no page `{name}`; {}", hint.as_deref().unwrap_or("--pages draws them all"))
            })?;
            let listed = &library.contents[page];
            Ok(Self::Page(page, if args.all { listed.clone() } else { atlas.flowchart_items(page, listed) }))
        } else if let Some(name) = &args.scope.item {
            let id = target.item_named(name)?;
            let first = library.items[id].body().steps.first();
            first.with_context(|| format!("`{name}` has no numbered steps; --cone draws what it rests on"))?;
            Ok(Self::Proof(id))
        } else if let Some(name) = &args.scope.cone {
            let towards = match args.towards {
                Direction::Prerequisites => Towards::Prerequisites,
                Direction::Dependants => Towards::Dependants,
            };
            let extent = args.depth.or(args.all.then_some(usize::MAX)).map_or(Extent::Readable, Extent::Depth);
            Ok(Self::Cone(towards, atlas.cone(target.item_named(name)?, towards, extent)))
        } else if library.pages.is_empty() {
            bail!("this library has no pages")
        } else {
            Ok(Self::Pages)
        }
    }

    fn items(&self, library: &Library) -> Vec<ItemId> {
        match self {
            Self::Page(_, items) | Self::Cone(_, Cone { items, .. }) => items.clone(),
            Self::Proof(item) => vec![*item],
            Self::Pages => (0..library.items.len()).collect(),
        }
    }

    fn draw(&self, artist: &Artist) -> Figure {
        let library = artist.atlas.library;
        match self {
            Self::Page(page, items) => artist.items(library.pages[*page].title(), items),
            Self::Proof(item) => artist.proof(*item),
            Self::Pages => artist.pages(&(0..library.pages.len()).collect::<Vec<_>>()),
            Self::Cone(towards, cone) => {
                let (heading, noun) = match towards {
                    Towards::Prerequisites => ("Prerequisites", "more prerequisite"),
                    Towards::Dependants => ("Dependants", "more dependant"),
                };
                let title = format!("{heading}: {}", library.items[cone.items[0]].title());
                let mut figure = artist.items(&title, &cone.items);
                figure.nodes[0].is_focus = true;
                if cone.left_out > 0 {
                    let (more, depth) = (counted(cone.left_out, noun), cone.full_depth);
                    figure.notes.push(format!("Left out: {more}, to depth {depth} (see --depth and --all)."));
                }
                figure
            }
        }
    }
}
