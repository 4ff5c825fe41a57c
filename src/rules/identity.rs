//! Ids, kinds and aliases.

use super::{Context, Findings, did_you_mean};
use crate::model::Item;

pub fn check_item(cx: &Context, item: &Item, out: &mut Findings) {
    let (stem, start) = (item.id(), item.source.first_line());
    match &item.meta.id {
        Some(id) if id.value != stem => {
            out.raise("id-filename", id.span, format!("the id `{}` differs from the file's name, `{stem}`", id.value))
                .help("rename the file or change the id; `aliases` keeps an old id working");
        }
        None if item.has_whole_meta() => {
            out.raise("id-filename", start, "the front matter has no `id`").help(format!("add `id: {stem}`"));
        }
        _ => {}
    }
    let has_prefix = |prefix: &str| {
        let mut names = [stem].into_iter().chain(item.meta.id.iter().map(|id| id.value.as_str()));
        names.any(|name| name.strip_prefix(prefix).is_some_and(|rest| rest.starts_with('-')))
    };
    let fitting = || cx.options.all_kinds().find(|(_, prefix)| has_prefix(prefix)).map(|(kind, _)| kind);
    let Some(kind) = &item.meta.kind else {
        if item.has_whole_meta() {
            out.raise("kind-prefix", start, "the front matter has no `kind`")
                .help(format!("add one, such as `kind: {}`", fitting().unwrap_or("lemma")));
        }
        return;
    };
    match cx.options.prefix_of(&kind.value) {
        None => {
            let nearest = did_you_mean(&kind.value, cx.options.all_kinds().map(|(kind, _)| kind));
            out.raise("kind-prefix", kind.span, format!("`{}` is not a kind", kind.value))
                .help(nearest.unwrap_or("`[kinds]` in proofcheck.toml adds a kind and its prefix".into()));
        }
        Some(prefix) if !has_prefix(prefix) => {
            let other = fitting().map(|kind| format!(", or write `kind: {kind}`")).unwrap_or_default();
            out.raise("kind-prefix", kind.span, format!("the id of this {} must start with `{prefix}-`", kind.value))
                .help(format!("rename `{stem}`{other}"));
        }
        Some(_) => {}
    }
}

pub fn check_library<'a>(cx: &Context<'a>, out: &mut Findings<'a>) {
    let library = cx.library;
    let id_span = |item: &Item| item.meta.id.as_ref().map_or(item.source.first_line(), |id| id.span);
    for (id, item) in library.items.iter().enumerate() {
        let aliases = item.meta.aliases.iter().map(|alias| (alias.value.as_str(), Some(alias.span)));
        let written = item.meta.id.iter().filter(|written| written.value != item.id());
        for (name, span) in aliases.chain([(item.id(), None)]).chain(written.map(|id| (id.value.as_str(), None))) {
            let Some(owner) = library.resolve(name).filter(|&owner| owner != id) else { continue };
            let owner = &library.items[owner];
            let alias = owner.meta.aliases.iter().find(|alias| alias.value == name && owner.id() != name);
            let (role, place) = alias.map_or(("the id", id_span(owner)), |alias| ("an alias", alias.span));
            let message = format!("`{name}` is already {role} of {}", owner.source.path);
            out.enter(&item.source)
                .raise("id-duplicate", span.unwrap_or(id_span(item)), message)
                .note_in(&owner.source, place, "every use of the name goes here")
                .help(if span.is_some() { "remove one of the two" } else { "rename or remove one of the two files" });
        }
    }
    for (id, page) in library.pages.iter().enumerate() {
        let Some(first) = library.resolve_page(&page.id).filter(|&first| first != id) else { continue };
        let first = &library.pages[first].source;
        out.enter(&page.source)
            .raise(
                "id-duplicate",
                page.source.first_line(),
                format!("`{}` is already the id of {}", page.id, first.path),
            )
            .note_in(first, first.first_line(), "the other page")
            .help("give one of the two pages another `page` id");
    }
}
