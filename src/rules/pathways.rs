//! Categories, and the pathways that put a category's pages in parts.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Context, Findings, did_you_mean, markup, pages, references};
use crate::model::{Guide, Page, PageId, Span};

pub fn check_library<'a>(cx: &Context<'a>, out: &mut Findings<'a>) {
    let in_scope = |guide: &&Guide| cx.scope.has(&guide.source.path);
    for guide in cx.library.categories.iter().chain(&cx.library.pathways).filter(in_scope) {
        out.enter(&guide.source);
        markup::check_file(&guide.source, &guide.flaws, [&guide.title], &guide.body, out);
        references::check_text(cx, &guide.source, &guide.body, out);
        pages::check_links(cx, &guide.source, &guide.body, out);
    }
    for pathway in cx.library.pathways.iter().filter(|pathway| pathway.has_whole_meta()) {
        out.enter(&pathway.source);
        check_briefs(pathway, out);
        let placed = check_parts(cx, pathway, out);
        if in_scope(&pathway) {
            check_order(cx, &placed, out);
        }
        check_all_placed(cx, pathway, &placed, out);
    }
}

fn covers(pathway: &Guide, page: &Page) -> bool {
    let folder = pathway.category();
    page.category()
        .strip_prefix(folder)
        .is_some_and(|rest| folder.is_empty() || rest.is_empty() || rest.starts_with('/'))
}

fn check_briefs(pathway: &Guide, out: &mut Findings) {
    let is_brief = |heading: Span| pathway.source.slice(heading).starts_with("##");
    let briefs = || pathway.body.sections.iter().filter(|section| is_brief(section.heading));
    let written = briefs().filter(|section| !pathway.source.slice(section.content).trim().is_empty());
    let written: FxHashSet<_> = written.map(|section| section.title.to_lowercase()).collect();
    let parts: FxHashSet<_> = pathway.parts.iter().map(|part| part.name.value.to_lowercase()).collect();
    for name in pathway.parts.iter().map(|part| &part.name).filter(|name| !written.contains(&name.value.to_lowercase()))
    {
        out.raise("part-brief-missing", name.span, format!("the part `{}` has no brief", name.value))
            .help(format!("add a section `## {}` that says what it covers", name.value));
    }
    for section in briefs().filter(|section| !parts.contains(&section.title.to_lowercase())) {
        out.raise("brief-orphan", section.heading, format!("`{}` is not a part of this pathway", section.title))
            .help("name the section after a part, or remove it");
    }
}

/// Returns the pages that are properly placed, in order.
fn check_parts(cx: &Context, pathway: &Guide, out: &mut Findings) -> Vec<(PageId, Span)> {
    let library = cx.library;
    let (mut placed, mut seen) = (Vec::new(), FxHashMap::default());
    for part in pathway.parts.iter().filter(|part| part.pages.is_empty()) {
        out.raise("part-empty", part.name.span, format!("the part `{}` has no pages", part.name.value))
            .help("list its `pages`, or remove it");
    }
    for entry in pathway.parts.iter().flat_map(|part| &part.pages) {
        let name = &entry.value;
        let Some(id) = library.resolve_page(name) else {
            if !cx.names.may_be_elsewhere(name) {
                let own = library.pages.iter().filter(|page| covers(pathway, page)).map(|page| page.id.as_str());
                out.raise("part-page-missing", entry.span, format!("there is no page `{name}`"))
                    .help(did_you_mean(name, own).unwrap_or("write that page, or take it out of the part".into()));
            }
            continue;
        };
        if !covers(pathway, &library.pages[id]) {
            let message = format!("`{name}` belongs to another category, {}", library.pages[id].category());
            out.raise("part-page-foreign", entry.span, message).help("link it from the brief instead");
        } else if cx.order.is_examples_page(name) {
            out.raise("part-page-companion", entry.span, format!("`{name}` is an examples page"))
                .help("list only the main page; its examples go with it");
        } else if let Some(&first) = seen.get(&id) {
            out.raise("part-page-dup", entry.span, format!("the pathway lists `{name}` twice"))
                .note(first, "first listed here")
                .help("remove one of the two");
        } else {
            seen.insert(id, entry.span);
            placed.push((id, entry.span));
        }
    }
    placed
}

fn check_order(cx: &Context, placed: &[(PageId, Span)], out: &mut Findings) {
    let library = cx.library;
    let positions: FxHashMap<_, _> = placed.iter().enumerate().map(|(at, &(page, _))| (page, at)).collect();
    // For each item, the last place in the pathway that is home to something in its closure.
    let mut latest: Vec<Option<usize>> = vec![None; library.items.len()];
    for &item in cx.components.iter().flatten() {
        let home = |dep: usize| library.homes[dep].first().and_then(|page| positions.get(page)).copied();
        latest[item] = library.deps.successors(item).iter().filter_map(|&dep| latest[dep].max(home(dep))).max();
    }
    for (at, &(id, span)) in placed.iter().enumerate() {
        let page = &library.pages[id];
        let required =
            page.requires.iter().filter_map(|name| positions.get(&library.resolve_page(&name.value)?).copied());
        let needed = library.contents[id].iter().filter_map(|&item| latest[item]).chain(required).max();
        if let Some(later) = needed.filter(|&needed| needed > at) {
            let prerequisite = &library.pages[placed[later].0].id;
            out.raise("part-order", span, format!("`{}` comes before its prerequisite `{prerequisite}`", page.id))
                .note(placed[later].1, "the prerequisite")
                .help(format!("move it after `{prerequisite}`"));
        }
    }
}

fn check_all_placed<'a>(cx: &Context<'a>, pathway: &'a Guide, placed: &[(PageId, Span)], out: &mut Findings<'a>) {
    let library = cx.library;
    let placed: FxHashSet<_> = placed.iter().map(|&(page, _)| library.pages[page].id.as_str()).collect();
    let is_nearer =
        |other: &Guide, page: &Page| covers(other, page) && other.category().len() > pathway.category().len();
    for page in library.pages.iter().filter(|page| covers(pathway, page) && !placed.contains(page.id.as_str())) {
        if !cx.order.is_examples_page(&page.id) && !library.pathways.iter().any(|other| is_nearer(other, page)) {
            out.enter(&pathway.source)
                .raise("page-unplaced", pathway.source.first_line(), format!("the page `{}` is in no part", page.id))
                .note_in(&page.source, page.source.first_line(), "this page")
                .help("add it to the `pages` of a part");
        }
    }
}
