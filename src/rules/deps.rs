//! `deps`, `justified_by`, and the links that they should cover.

use rustc_hash::FxHashSet;

use super::context::Cited;
use super::{Context, Findings, Subject};
use crate::model::{BlockKind, Item, ItemId, Library, Role};

/// `id` is what `name` resolves to in this library.
fn is_open_problem(cx: &Context, name: &str, id: Option<ItemId>) -> bool {
    id.map_or_else(|| cx.names.item(name).is_some_and(Item::is_open_problem), |id| cx.is_open_problem[id])
}

pub fn check_names<'a>(cx: &Context<'a>, subject: &Subject<'a>, out: &mut Findings) {
    let (library, meta) = (cx.library, &subject.item.meta);
    for (key, entries) in [("deps", &meta.deps), ("justified_by", &meta.justified_by)] {
        for entry in entries {
            let (name, id) = (&entry.value, library.resolve(&entry.value));
            if id.is_none() && cx.names.is_nothing(name) {
                let otherwise = match name.contains([',', ' ']) {
                    true => "write a list as `[first-id, second-id]`",
                    false => "write that item, or pass --partial if it lives elsewhere",
                };
                out.raise("dep-unresolved", entry.span, format!("`{name}` in `{key}` is no item or alias"))
                    .help(cx.suggest_item(name, otherwise));
            } else if id == Some(subject.id) {
                out.raise("self-dep", entry.span, format!("the item names itself in `{key}`")).help("remove the entry");
            } else if is_open_problem(cx, name, id) {
                out.raise("open-problem-dependency", entry.span, format!("`{name}` is an open problem"))
                    .help("nothing can rest on it: state it as a hypothesis, and link it under Remarks");
            }
        }
    }
    for entry in &meta.justified_by {
        let Some(target) = library.resolve(&entry.value).filter(|&target| target != subject.id) else { continue };
        if library.deps.successors(subject.id).contains(&target) {
            out.raise("justification-duplicated", entry.span, format!("`{}` is in `deps` as well", entry.value))
                .help("keep it in `deps` if this item uses it, and in `justified_by` if it uses this item");
        } else if cx.backward_justifications.contains(&(target, subject.id)) {
            out.raise("justification-backward", entry.span, format!("`{}` does not depend on this item", entry.value))
                .help("`justified_by` names later results that rest on this item; a prerequisite goes in `deps`");
        }
    }
}

/// The entries of `justified_by` that surely do not depend on their item, as pairs of entry and item.
pub fn backward_justifications(library: &Library, components: &[Vec<ItemId>]) -> FxHashSet<(ItemId, ItemId)> {
    let entries = library.items.iter().enumerate().flat_map(|(id, item)| {
        item.meta.justified_by.iter().filter_map(move |entry| Some((library.resolve(&entry.value)?, id)))
    });
    let mut pairs: Vec<_> = entries.collect();
    let mut is_connected = library.deps.connects(&pairs, components).into_iter();
    pairs.retain(|_| is_connected.next() == Some(false));
    if !pairs.is_empty() {
        // A broken file, or a name that does not resolve here, may hide the path.
        let hides_deps = |&id: &ItemId| {
            let item = &library.items[id];
            let mut deps = item.meta.deps.iter().map(|dep| &dep.value);
            !item.has_whole_meta() || deps.any(|dep| !dep.contains(':') && library.resolve(dep).is_none())
        };
        let to_hidden = library.deps.reversed().distances((0..library.items.len()).filter(hides_deps));
        pairs.retain(|&(entry, _)| to_hidden[entry].is_none());
    }
    pairs.into_iter().collect()
}

pub fn check_links<'a>(cx: &Context<'a>, subject: &Subject<'a>, out: &mut Findings) {
    let (meta, body) = (&subject.item.meta, subject.item.body());
    let lists = [&meta.deps, &meta.justified_by, &meta.external_refs, &meta.forward_refs].map(|list| cx.set_of(list));
    let is_declared = |cited: &Cited| lists.iter().any(|list| list.contains(cited.name));
    let mut unresolved: Vec<_> =
        subject.links.iter().filter(|cited| cited.id.is_none() && cx.names.is_nothing(cited.name)).collect();
    unresolved.sort_by_key(|cited| cited.name);
    for links in unresolved.chunk_by(|a, b| a.name == b.name) {
        let name = links[0].name;
        // A name in one of the lists is judged there.
        if is_declared(links[0]) || super::forward::explains_unwritten(cx, subject, name) {
            continue;
        }
        let otherwise = match cx.library.resolve_page(name) {
            Some(_) => "that is a page, and an item links only items",
            None => "write that item, or declare it in `forward_refs` if it is planned",
        };
        out.raise("link-unresolved", links[0].link.target, format!("`{name}` is no item or alias"))
            .help(cx.suggest_item(name, otherwise))
            .notes(links[1..].iter().map(|cited| cited.link.target), "also linked here");
    }
    let in_fact = |cited: &Cited| {
        matches!(body.block_at(cited.link.span.start).map(|block| block.kind), Some(BlockKind::Fact(_)))
    };
    let is_other = |cited: &Cited| cited.id != Some(subject.id);
    for cited in
        subject.first_links(|cited| is_open_problem(cx, cited.name, cited.id) && in_fact(cited) && is_other(cited))
    {
        if !lists[..2].iter().any(|list| list.contains(cited.name)) {
            out.raise(
                "open-problem-cited",
                cited.link.target,
                format!("a fact cites the open problem `{}`", cited.name),
            )
            .help("it is not known to hold: state it as a hypothesis, and link it under Remarks");
        }
    }
    let bears_weight = |cited: &Cited| match cited.role {
        Role::Refuted | Role::Facts | Role::Proof => true,
        // A definition or an example links its neighbours in passing.
        Role::Statement => {
            body.section_at(cited.link.span.start).is_some_and(|it| it.title.eq_ignore_ascii_case("statement"))
        }
        _ => false,
    };
    for cited in
        subject.first_links(|cited| cited.id.is_some() && is_other(cited) && bears_weight(cited) && !is_declared(cited))
    {
        if !is_open_problem(cx, cited.name, cited.id) {
            out.raise(
                "cited-not-in-deps",
                cited.link.target,
                format!("`{}` is cited, but is not in `deps`", cited.name),
            )
            .help("add it to `deps`, or move the link to Remarks if nothing here rests on it");
        }
    }
}
