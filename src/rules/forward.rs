//! Links to later material, and the plan that says what is later.

use rustc_hash::FxHashMap;

use super::context::Cited;
use super::{Context, Findings, Subject};
use crate::model::{ItemId, Role, Span, Text};

pub const NEEDING_A_PLAN: [&str; 5] =
    ["plan-order-broken", "forward-not-later", "forward-undeclared", "link-unplanned", "open-on-published"];

/// An entry of `forward_refs` that the body links and that is not also a dependency.
pub struct Use<'a> {
    pub item: ItemId,
    pub entry: &'a Text,
    pub is_outside_remarks: bool,
}

pub fn uses<'a>(cx: &Context<'a>, id: ItemId) -> Vec<Use<'a>> {
    let item = &cx.library.items[id];
    if item.meta.forward_refs.is_empty() {
        return Vec::new();
    }
    let mut is_outside = FxHashMap::default();
    for cited in cx.links_of(item) {
        *is_outside.entry(cited.name).or_insert(false) |= cited.role != Role::Remarks;
    }
    for dep in item.meta.deps.iter().chain(&item.meta.justified_by) {
        is_outside.remove(cx.names.canonical(&dep.value));
    }
    let used = |entry: &'a Text| {
        Some(Use { item: id, entry, is_outside_remarks: *is_outside.get(cx.names.canonical(&entry.value))? })
    };
    item.meta.forward_refs.iter().filter_map(used).collect()
}

pub fn check_item<'a>(cx: &Context<'a>, subject: &Subject<'a>, out: &mut Findings) {
    let meta = &subject.item.meta;
    let (forward, justified) = (cx.set_of(&meta.forward_refs), cx.set_of(&meta.justified_by));
    if !forward.is_empty() {
        check_declared(cx, subject, out);
    }
    let Some(own) = cx.order.home(subject.item.id()).filter(|_| cx.order.has_plan) else { return };
    let is_known = |cited: &Cited| cited.id.is_some_and(|id| cx.order.is_known_by(id, subject.id));
    let is_declared = |cited: &Cited| forward.contains(cited.name) || justified.contains(cited.name);
    for cited in subject.first_links(|cited| !is_known(cited) && !is_declared(cited)) {
        let Some(page) = cx.order.home(cited.name).filter(|&page| page != own) else { continue };
        match cx.order.is_later(page, own) {
            Some(true) => {
                out.raise(
                    "forward-undeclared",
                    cited.link.target,
                    format!("`{}` is on a later page, {page}", cited.name),
                )
                .help("add it to `forward_refs`, so that readers are told that it lies ahead");
            }
            Some(false) if cx.names.is_nothing(cited.name) => {
                let message = format!("`{}` is not written, and is planned for an earlier page, {page}", cited.name);
                out.raise("link-unplanned", cited.link.target, message)
                    .help("write it first, or plan it for a later page");
            }
            _ => {}
        }
    }
}

/// Whether a link to this unwritten item is `forward-undeclared` or `link-unplanned`.
pub fn explains_unwritten(cx: &Context, subject: &Subject, name: &str) -> bool {
    let pages = cx.order.home(name).zip(cx.order.home(subject.item.id()));
    pages.is_some_and(|(page, own)| {
        page != own
            && cx.order.is_later(page, own).is_some_and(|is_later| {
                cx.options.is_on(if is_later { "forward-undeclared" } else { "link-unplanned" })
            })
    })
}

fn check_declared<'a>(cx: &Context<'a>, subject: &Subject<'a>, out: &mut Findings) {
    let (item, meta) = (subject.item, &subject.item.meta);
    let (deps, justified, linked) = (cx.set_of(&meta.deps), cx.set_of(&meta.justified_by), subject.linked_names());
    let outside: FxHashMap<_, _> =
        subject.first_links(|cited| cited.role != Role::Remarks).map(|cited| (cited.name, cited.link.target)).collect();
    let is_spine = matches!(item.kind(), "definition" | "algorithm" | "lemma" | "proposition" | "theorem");
    for entry in &meta.forward_refs {
        let name = cx.names.canonical(&entry.value);
        if deps.contains(name) || justified.contains(name) {
            let key = if deps.contains(name) { "deps" } else { "justified_by" };
            out.raise("forward-in-deps", entry.span, format!("`{name}` is in `{key}` as well"))
                .help("keep it in one list");
            continue;
        }
        if !linked.contains(name) {
            out.raise("forward-unused", entry.span, format!("the text never links `{name}`"))
                .help("remove it from `forward_refs`");
        } else if let Some(&span) = outside.get(name).filter(|_| is_spine) {
            out.raise(
                "forward-on-spine",
                span,
                format!("this {} links later material, `{name}`, outside Remarks", item.kind()),
            )
            .help("move the link to Remarks; what others build on may rest only on earlier material");
        }
        check_target(cx, subject, entry, out);
    }
}

fn check_target(cx: &Context, subject: &Subject, entry: &Text, out: &mut Findings) {
    let name = &entry.value;
    let is_written = cx.library.resolve(name).is_some();
    let is_unwritten = cx.names.is_nothing(name);
    match (cx.order.home(name), cx.order.home(subject.item.id())) {
        (None, _) if cx.has_all_pages && (is_written || is_unwritten && cx.order.has_plan) => {
            let help = "list it on a page, or in the plan";
            out.raise("forward-dangling", entry.span, format!("`{name}` is on no page, written or planned"))
                .help(if is_written { help.to_owned() } else { cx.suggest_item(name, help) });
        }
        (Some(page), Some(own)) if page == own => {
            out.raise("forward-same-page", entry.span, format!("`{name}` is on this item's own page, {page}"))
                .help("remove it from `forward_refs`, which is for later pages");
        }
        (Some(page), Some(own)) if cx.order.is_later(page, own) == Some(false) => {
            out.raise(
                "forward-not-later",
                entry.span,
                format!("`{name}` is on {page}, which does not come after {own}"),
            )
            .help("remove it from `forward_refs`, and add it to `deps` if this item rests on it");
        }
        (Some(page), _) if is_unwritten && subject.item.is_published() => {
            out.raise("open-on-published", entry.span, format!("`{name}` is planned for {page}, but not yet written"))
                .help("readers meet a link that leads nowhere until it is");
        }
        _ => {}
    }
}

pub fn check_plan<'a>(cx: &Context<'a>, out: &mut Findings<'a>) {
    let Some(file) = &cx.library.plan else { return };
    out.enter(&file.source);
    let plan = match &file.content {
        Ok(plan) => plan,
        Err(flaw) => return super::markup::report_flaw(&file.source, flaw, out),
    };
    for page in &plan.pages {
        for required in page.requires.iter().filter(|required| cx.order.is_later(&page.id, required) == Some(false)) {
            let message = format!("{} requires {required}, which does not come before it", page.id);
            out.raise("plan-order-broken", place_in_plan(&file.source.text, &page.id, required), message)
                .help("change the `order` of one of the two pages, or drop the requirement");
        }
    }
}

/// Where the entry of `page` names `required`. The JSON reader keeps no positions.
fn place_in_plan(text: &str, page: &str, required: &str) -> Span {
    let is_id =
        |&at: &usize| text[..at].trim_end().strip_suffix(':').is_some_and(|key| key.trim_end().ends_with("\"id\""));
    let Some(id) = text.match_indices(&format!("\"{page}\"")).map(|(at, _)| at).find(is_id) else {
        return Span::default();
    };
    let entry = &text[id..];
    match entry[..entry.find('}').unwrap_or(0)].find(&format!("\"{required}\"")) {
        Some(at) => Span::new(id + at + 1, id + at + 1 + required.len()),
        None => Span::new(id + 1, id + 1 + page.len()),
    }
}
