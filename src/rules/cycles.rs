//! Circular reasoning, among items and among pages. Each tangle is reported once, by a shortest cycle.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Context, Findings, forward};
use crate::model::{Digraph, ItemId, Text};

/// An entry in the front matter of `item` that makes one node come after another.
#[derive(Clone, Copy)]
struct Edge<'a> {
    item: ItemId,
    entry: &'a Text,
    key: &'static str,
}

/// A graph of named nodes that remembers why each edge is there.
#[derive(Clone)]
struct Web<'a> {
    names: Vec<&'a str>,
    edges: FxHashMap<(usize, usize), Edge<'a>>,
}

pub fn check_library<'a>(cx: &Context<'a>, out: &mut Findings<'a>) {
    let library = cx.library;
    let dep = |item: ItemId, target| {
        Some(Edge { item, entry: library.entry_for(&library.items[item].meta.deps, target)?, key: "deps" })
    };
    let item_names: Vec<_> = library.items.iter().map(|item| item.id()).collect();
    let tangled: Vec<_> = cx.components.iter().filter(|component| component.len() > 1).flatten().copied().collect();
    if !tangled.is_empty() {
        for cycle in library.deps.cycles() {
            report(cx, "item-cycle", &item_names, &cycle, dep, out);
        }
    }

    let forward_refs: Vec<_> = (0..library.items.len()).flat_map(|item| forward::uses(cx, item)).collect();
    let forward_edge = |used: &forward::Use<'a>| Edge { item: used.item, entry: used.entry, key: "forward_refs" };
    let relied_on = forward_refs.iter().filter(|used| used.is_outside_remarks);
    let relied_on: FxHashMap<_, _> = relied_on
        .filter_map(|used| Some(((used.item, library.resolve(&used.entry.value)?), forward_edge(used))))
        .collect();
    if !relied_on.is_empty() {
        let graph = graph_of(item_names.len(), library.deps.edges().chain(relied_on.keys().copied()));
        for cycle in cycles_apart_from(&graph, &tangled) {
            let edge = |from, to| relied_on.get(&(from, to)).copied().or_else(|| dep(from, to));
            report(cx, "forward-cycle", &item_names, &cycle, edge, out);
        }
    }

    let mut pages =
        Web { names: library.pages.iter().map(|page| page.id.as_str()).collect(), edges: FxHashMap::default() };
    let home = |item: ItemId| library.homes[item].first().copied();
    for (item, target) in library.deps.edges() {
        if let Some(pair) = home(item).zip(home(target)).filter(|pair| !pages.edges.contains_key(pair)) {
            pages.edges.extend(dep(item, target).map(|edge| (pair, edge)));
        }
    }
    // A cycle of items that crosses pages is a cycle of pages too.
    let crossing =
        cx.components.iter().filter(|component| component.iter().any(|&item| home(item) != home(component[0])));
    let explained: Vec<_> = crossing.flatten().filter_map(|&item| home(item)).collect();
    pages.report(cx, "page-cycle", &explained, out);
    let tangled_pages =
        pages.graph().components().into_iter().filter(|component| component.len() > 1).flatten().collect::<Vec<_>>();
    for used in forward_refs.iter().filter(|used| !used.is_outside_remarks) {
        // A page that is not yet written depends on nothing, so it closes no cycle.
        let target = cx.order.home(&used.entry.value).and_then(|page| library.resolve_page(page));
        if let Some(pair @ (later, own)) = target.zip(home(used.item))
            && cx.order.is_later(pages.names[later], pages.names[own]) != Some(false)
        {
            pages.edges.entry(pair).or_insert(forward_edge(used));
        }
    }
    pages.report(cx, "stack-cycle", &tangled_pages, out);

    let mut teaching = Web { names: item_names, edges: FxHashMap::default() };
    for (item, meta) in library.items.iter().map(|item| &item.meta).enumerate() {
        for entry in &meta.teaching_deps {
            let target = library.resolve_teaching(&entry.value);
            teaching.edges.extend(target.map(|target| ((item, target), Edge { item, entry, key: "teaching_deps" })));
        }
    }
    teaching.report(cx, "teaching-cycle", &[], out);
}

impl<'a> Web<'a> {
    fn graph(&self) -> Digraph {
        graph_of(self.names.len(), self.edges.keys().copied())
    }

    fn report(&self, cx: &Context<'a>, rule: &'static str, explained: &[usize], out: &mut Findings<'a>) {
        if self.edges.is_empty() {
            return;
        }
        for cycle in cycles_apart_from(&self.graph(), explained) {
            report(cx, rule, &self.names, &cycle, |from, to| self.edges.get(&(from, to)).copied(), out);
        }
    }
}

fn graph_of(nodes: usize, edges: impl Iterator<Item = (usize, usize)>) -> Digraph {
    let mut successors = vec![Vec::new(); nodes];
    for (from, to) in edges.filter(|(from, to)| from != to) {
        successors[from].push(to);
    }
    successors.iter_mut().for_each(|targets| targets.sort_unstable());
    Digraph::new(successors)
}

/// The cycles of the tangles that hold none of the nodes that another finding has `explained`.
fn cycles_apart_from(graph: &Digraph, explained: &[usize]) -> Vec<Vec<usize>> {
    let mut cycles = graph.cycles();
    if !cycles.is_empty() && !explained.is_empty() {
        let explained: FxHashSet<_> = explained.iter().collect();
        let tangles =
            graph.components().into_iter().filter(|tangle| tangle.iter().any(|node| explained.contains(node)));
        let silent: FxHashSet<_> = tangles.flatten().collect();
        cycles.retain(|cycle| !silent.contains(&cycle[0]));
    }
    cycles
}

fn report<'a>(
    cx: &Context<'a>,
    rule: &'static str,
    names: &[&str],
    cycle: &[usize],
    edge: impl Fn(usize, usize) -> Option<Edge<'a>>,
    out: &mut Findings<'a>,
) {
    const NAMED: usize = 20;
    let mut edges: Vec<_> =
        cycle.windows(2).filter_map(|pair| Some((pair[0], pair[1], edge(pair[0], pair[1])?))).collect();
    let unusual = edges.iter().position(|(.., edge)| edge.key == "forward_refs");
    edges.rotate_left(unusual.unwrap_or(0));
    let Some(&(start, _, first)) = edges.first() else { return };
    let mut path: Vec<_> = edges.iter().take(NAMED).map(|&(from, ..)| names[from].to_owned()).collect();
    if edges.len() > NAMED {
        path.push(format!("… {} more", edges.len() - NAMED));
    }
    let (what, help) = match rule {
        "item-cycle" => (
            "these items depend on each other",
            "remove one of these entries; a result that only justifies a definition goes in its `justified_by`",
        ),
        "forward-cycle" => (
            "a forward reference closes a cycle",
            "move the forward link to Remarks, or remove one of the dependencies",
        ),
        "page-cycle" => (
            "these pages depend on each other",
            "move one of these items to another page, or remove one of these entries",
        ),
        "stack-cycle" => (
            "these pages each have to come after the next",
            "the forward reference points at a page that comes earlier: remove it from `forward_refs`",
        ),
        _ => ("these cards are each to be read after the next", "remove one of these entries from `teaching_deps`"),
    };
    let source = |edge: Edge| &cx.library.items[edge.item].source;
    let message = format!("{what}: {} → {}", path.join(" → "), names[start]);
    let finding = out.enter(source(first)).raise(rule, first.entry.span, message).help(help);
    for &(from, to, edge) in &edges {
        finding.note_in(source(edge), edge.entry.span, format!("{} → {}, by `{}`", names[from], names[to], edge.key));
    }
}
