//! The reading order: where the plan puts pages, and items that are not yet written.

use rustc_hash::FxHashMap;

use crate::model::{ItemId, Library, PageId, PlannedPage};

pub struct ReadingOrder<'a> {
    library: &'a Library,
    pub has_plan: bool,
    /// For each written page, whether it is an examples page.
    pub holds_examples: Vec<bool>,
    pages: FxHashMap<&'a str, &'a PlannedPage>,
    planned_homes: FxHashMap<&'a str, &'a str>,
    /// For each item, the `order` of the first page that lists it.
    positions: Vec<Option<f64>>,
}

impl<'a> ReadingOrder<'a> {
    pub fn new(library: &'a Library) -> Self {
        let plan = library.plan.as_ref().and_then(|file| file.content.as_ref().ok());
        // In reverse, so that the first of two entries wins.
        let pages = || plan.iter().flat_map(|plan| plan.pages.iter().rev());
        let homes = pages().flat_map(|page| page.items.iter().map(|item| (item.id.as_str(), page.id.as_str())));
        let planned_homes = homes.collect();
        let pages: FxHashMap<_, _> = pages().map(|page| (page.id.as_str(), page)).collect();
        let position = |homes: &Vec<PageId>| Some(pages.get(library.pages[*homes.first()?].id.as_str())?.order);
        let positions = library.homes.iter().map(position).collect();
        let mut order =
            Self { library, has_plan: plan.is_some(), holds_examples: Vec::new(), pages, planned_homes, positions };
        order.holds_examples = library.pages.iter().map(|page| order.is_examples_page(&page.id)).collect();
        order
    }

    pub fn is_planned_page(&self, page: &str) -> bool {
        self.pages.contains_key(page)
    }

    /// The first page that lists the item, or else the page it is planned for.
    pub fn home(&self, item: &str) -> Option<&'a str> {
        let listed = self.library.resolve(item).and_then(|id| self.library.homes[id].first());
        listed.map(|&page| self.library.pages[page].id.as_str()).or_else(|| self.planned_homes.get(item).copied())
    }

    /// `None` unless the plan has both pages.
    pub fn is_later(&self, page: &str, than: &str) -> Option<bool> {
        Some(self.pages.get(page)?.order > self.pages.get(than)?.order)
    }

    /// Whether both items are on planned pages, and readers meet the first no later than the second.
    pub fn is_known_by(&self, item: ItemId, user: ItemId) -> bool {
        self.positions[item].zip(self.positions[user]).is_some_and(|(item, user)| item <= user)
    }

    pub fn is_examples_page(&self, page: &str) -> bool {
        let kind = self.pages.get(page).map(|planned| &planned.kind).filter(|kind| !kind.is_empty());
        kind.map_or_else(|| page.ends_with("-examples"), |kind| kind.eq_ignore_ascii_case("B"))
    }
}
