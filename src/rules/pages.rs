//! Pages, and where items live.

use rustc_hash::FxHashMap;

use super::{Context, Findings, Subject, markup, references};
use crate::model::{Body, Page, PageId, Source};

pub fn check_library<'a>(cx: &Context<'a>, out: &mut Findings<'a>) {
    for (id, page) in cx.library.pages.iter().enumerate().filter(|(_, page)| cx.scope.has(&page.source.path)) {
        out.enter(&page.source);
        markup::check_file(&page.source, &page.flaws, [&page.title], &page.body, out);
        references::check_text(cx, &page.source, &page.body, out);
        check_listing(cx, id, page, out);
        check_links(cx, &page.source, &page.body, out);
    }
    if let Some(file) = &cx.library.allowlist
        && let Err(flaw) = &file.content
    {
        out.enter(&file.source)
            .raise("b-leaf-allowlist", flaw.span, format!("cannot read the allowlist: {}", flaw.detail))
            .help(r#"its form is {"version": 1, "edges": [{"source": ID, "target": ID, "reason": TEXT}]}"#);
    }
}

fn check_listing(cx: &Context, id: PageId, page: &Page, out: &mut Findings) {
    let library = cx.library;
    let mut listed = FxHashMap::default();
    let positions: FxHashMap<_, _> = library.contents[id].iter().enumerate().map(|(at, &item)| (item, at)).collect();
    for entry in page.listed() {
        let name = cx.names.canonical(&entry.value);
        if let Some(&first) = listed.get(name) {
            out.raise("page-item-dup", entry.span, format!("the page lists `{name}` twice"))
                .note(first, "first listed here")
                .help("remove one of the two");
            continue;
        }
        listed.insert(name, entry.span);
        let Some(item) = library.resolve(name) else {
            if cx.names.is_nothing(name) {
                out.raise("page-item-missing", entry.span, format!("`{name}` is no item or alias"))
                    .help(cx.suggest_item(name, "write that item, or take it off the page"));
            }
            continue;
        };
        if page.published && !library.items[item].is_published() && library.items[item].has_whole_meta() {
            out.raise("draft-on-published-page", entry.span, format!("the page is published, but `{name}` is not"))
                .help("publish the item, take it off the page, or make the page a draft");
        }
        let home = library.homes[item][0];
        if home != id {
            out.raise("multi-home", entry.span, format!("`{name}` is already listed on {}", library.pages[home].id))
                .help("list it on one page, and link it from the other");
        }
        // No order suits the members of a cycle.
        let is_later = |dep: &&usize| positions.get(*dep) > positions.get(&item) && cx.rank[**dep] != cx.rank[item];
        if let Some(&dep) = library.deps.successors(item).iter().filter(is_later).max_by_key(|dep| positions[*dep]) {
            let dep = library.items[dep].id();
            out.raise("page-order", entry.span, format!("`{name}` is listed before `{dep}`, which it depends on"))
                .help(format!("move it after `{dep}`"));
        }
    }
}

/// The links in the prose of a page, a category or a pathway.
pub fn check_links(cx: &Context, source: &Source, body: &Body, out: &mut Findings) {
    for link in &body.links {
        let name = source.slice(link.target);
        if cx.names.is_nothing(&name) && cx.library.resolve_page(&name).is_none() && !cx.order.is_planned_page(&name) {
            out.raise("page-link-unresolved", link.target, format!("`{name}` is no item, page or planned page"))
                .help(cx.suggest_item(&name, "correct the link, or add the page to the plan"));
        }
    }
}

pub fn check_item(cx: &Context, subject: &Subject, out: &mut Findings) {
    let (library, item) = (cx.library, subject.item);
    let homes = &library.homes[subject.id];
    if !cx.has_all_pages && homes.is_empty() {
        return;
    }
    // Of two files with one id, pages can list only the first.
    let is_nameable = library.resolve(item.id()) == Some(subject.id);
    if let Some(status) = item.meta.status.as_ref().filter(|_| item.is_published() && homes.is_empty() && is_nameable) {
        out.raise("orphan", status.span, "the item is published, but no page lists it")
            .help("add it to the `items` or `examples` of a page under library/");
    }
    if library.allowlist.as_ref().is_some_and(|file| file.content.is_err()) {
        return;
    }
    for entry in &item.meta.deps {
        let Some(dep) = library.resolve(&entry.value) else { continue };
        let is_out_of_reach = |page: &PageId| !homes.contains(page) && cx.order.holds_examples[*page];
        let Some(&page) = library.homes[dep].first().filter(|_| library.homes[dep].iter().all(is_out_of_reach)) else {
            continue;
        };
        let message = format!("`{}` lives only on the examples page {}", entry.value, library.pages[page].id);
        match cx.tolerated.get(&(item.id(), library.items[dep].id())) {
            Some(reason) => out
                .raise("b-leaf-legacy", entry.span, message)
                .help(format!("the allowlist tolerates this. {reason}").trim_end()),
            None => out
                .raise("b-leaf-content", entry.span, message)
                .help("move it to a main page, or prove here what is needed"),
        };
    }
}
