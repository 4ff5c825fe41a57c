//! The library as a whole: the index with its health by page, the map of pages, and the search index.

use std::collections::BTreeMap;

use minijinja::{Value, context};
use serde_json::json;

use super::prose::finding_view;
use super::{Site, claims, flowchart};
use crate::model::{ItemId, PageId, Source};
use crate::render::graph::look::kind_name;

impl Site<'_> {
    pub(super) fn index_view(&self) -> Value {
        let (library, states) = (self.library, &self.artist.states);
        let (items, pages) = (self.items(), self.pages());
        let mut categories: BTreeMap<&str, Vec<PageId>> = BTreeMap::new();
        for &page in &pages {
            categories.entry(library.pages[page].category()).or_default().push(page);
        }
        let category = |(name, mut pages): (&str, Vec<PageId>)| {
            self.sort_for_reading(&mut pages);
            let row = |&page: &PageId| {
                let health = self.health(&self.contents(page), Some(&library.pages[page].source));
                context! { link => self.page_link(page), health }
            };
            context! { title => self.category_title(name), pages => pages.iter().map(row).collect::<Value>() }
        };
        let is_homeless = |item: &ItemId| library.homes[*item].iter().all(|&page| self.addresses.page(page).is_none());
        let homeless: Vec<_> = items.iter().copied().filter(is_homeless).collect();
        let of_source = |source| states.findings(source).iter().map(move |finding| finding_view(source, finding));
        let unreadable = self.left_out().filter(|(_, is_draft)| !is_draft).map(|(source, _)| source);
        let (errors, warnings) = self.fault_counts();
        context! {
            items => items.len(),
            pages => pages.len(),
            errors,
            warnings,
            left_out => library.items.len() - items.len(),
            claims => claims::counts(items.iter().flat_map(|&item| states.claims(item))),
            categories => categories.into_iter().map(category).collect::<Value>(),
            homeless => self.item_links(&homeless),
            faulty => self.item_links(&items.iter().copied().filter(|&item| states.tally(&[item], None).errors > 0).collect::<Vec<_>>()),
            errors_left_out => self.left_out().filter(|(_, is_draft)| *is_draft).map(|(source, _)| states.tally(&[], Some(source)).errors).sum::<usize>(),
            findings => self.other_sources().chain(unreadable).flat_map(of_source).collect::<Value>(),
        }
    }

    /// A page has more prerequisites than any of them, and an examples page follows its companion.
    pub(super) fn sort_for_reading(&self, pages: &mut [PageId]) {
        pages.sort_by_cached_key(|&page| {
            let companion = self.library.pages[page].id.strip_suffix("-examples");
            let lead = companion.and_then(|id| self.library.resolve_page(id)).unwrap_or(page);
            (self.prerequisites[lead].len(), lead, lead != page)
        });
    }

    /// The files that are neither items nor pages.
    fn other_sources(&self) -> impl Iterator<Item = &Source> {
        self.library.sources().skip(self.library.items.len() + self.library.pages.len())
    }

    /// The items and pages that the site leaves out, each with whether it is known to be a draft.
    fn left_out(&self) -> impl Iterator<Item = (&Source, bool)> {
        let items = self.library.items.iter().enumerate().filter(|(id, _)| self.addresses.item(*id).is_none());
        let pages = self.library.pages.iter().enumerate().filter(|(id, _)| self.addresses.page(*id).is_none());
        let items = items.map(|(_, item)| (&item.source, item.has_whole_meta() || item.meta.status.is_some()));
        items.chain(pages.map(|(_, page)| (&page.source, page.has_whole_meta())))
    }

    /// The errors and the warnings of the whole library.
    pub fn fault_counts(&self) -> (usize, usize) {
        let tallies = self.library.sources().map(|source| self.artist.states.tally(&[], Some(source)));
        tallies.fold((0, 0), |(errors, warnings), tally| (errors + tally.errors, warnings + tally.warnings))
    }

    pub(super) fn health(&self, items: &[ItemId], page: Option<&Source>) -> Value {
        let tally = self.artist.states.tally(items, page);
        context! {
            items => items.len(),
            steps => items.iter().map(|&item| self.library.items[item].body().steps.len()).sum::<usize>(),
            shown => tally.shown,
            links => tally.links,
            errors => tally.errors,
            warnings => tally.warnings,
        }
    }

    pub(super) fn category_title(&self, category: &str) -> Value {
        let guide = self.library.categories.iter().find(|guide| guide.category() == category);
        match guide.and_then(|guide| guide.title.as_ref()) {
            Some(title) => self.title(&title.value),
            None if category.is_empty() => "Pages".into(),
            None => category.split('/').map(kind_name).collect::<Vec<_>>().join(" / ").into(),
        }
    }

    pub(super) fn map_view(&self) -> Value {
        let pages = self.pages();
        let links: Vec<_> = pages.iter().filter_map(|&page| self.addresses.page(page)).map(str::to_owned).collect();
        context! { flowchart => flowchart(&self.artist.pages(&pages), &links) }
    }

    /// A script, since a page on `file://` may not fetch data.
    pub(super) fn search_index(&self) -> String {
        let (library, math) = (self.library, &self.artist.math);
        let pages = self.pages().into_iter().map(|id| {
            let page = &library.pages[id];
            json!([self.addresses.page(id), "Page", math.plain(page.title()), page.id, ""])
        });
        let items = self.items().into_iter().map(|id| {
            let item = &library.items[id];
            let others = item.meta.aliases.iter().chain(&item.meta.short).chain(&item.meta.lean);
            let others: Vec<_> = others.map(|name| math.plain(&name.value)).collect();
            json!([
                self.addresses.item(id),
                kind_name(item.kind()),
                math.plain(item.title()),
                item.id(),
                others.join(" ")
            ])
        });
        let rows: Vec<_> = pages.chain(items).map(|row| row.to_string()).collect();
        format!("window.searchIndex = [\n{}\n];\n", rows.join(",\n"))
    }
}
