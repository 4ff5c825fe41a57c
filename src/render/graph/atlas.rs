//! The library's graphs, and which items each scope takes from them.

use rayon::prelude::*;

use super::reach::{Reach, ones};
use super::{Edge, EdgeKind};
use crate::model::{Digraph, ItemId, Library, PageId};

/// The most items in a cone whose depth is not given.
const READABLE: usize = 25;

pub struct Atlas<'a> {
    pub library: &'a Library,
    pub(super) deps: Reach,
    teaching: Reach,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Towards {
    Prerequisites,
    Dependants,
}

#[derive(Clone, Copy, Debug)]
pub enum Extent {
    Readable,
    Depth(usize),
}

pub struct Cone {
    /// Nearest first, so the apex leads.
    pub items: Vec<ItemId>,
    pub left_out: usize,
    /// The depth that would leave nothing out.
    pub full_depth: usize,
}

impl<'a> Atlas<'a> {
    pub fn new(library: &'a Library) -> Self {
        Self { library, deps: Reach::new(library.deps.clone()), teaching: Reach::new(library.teaching_graph()) }
    }

    /// The items that `item` names in `teaching_deps`.
    pub fn read_before(&self, item: ItemId) -> &[ItemId] {
        self.teaching.graph.successors(item)
    }

    /// Those of a page's `listed` items that its flowchart shows.
    pub fn flowchart_items(&self, page: PageId, listed: &[ItemId]) -> Vec<ItemId> {
        let is_landmark = |item: &ItemId| self.library.items[*item].meta.landmark;
        let shows_all = self.library.pages[page].statement_first || !listed.iter().any(is_landmark);
        listed.iter().copied().filter(|item| shows_all || is_landmark(item)).collect()
    }

    /// The reduced dependencies among `items`, then their reading order, reduced on its own.
    pub(super) fn edges(&self, items: &[ItemId]) -> Vec<Edge> {
        let teaching = self.teaching.reduce(items).into_iter().map(|edge| Edge { kind: EdgeKind::Teaching, ..edge });
        self.deps.reduce(items).into_iter().chain(teaching).collect()
    }

    pub fn cone(&self, apex: ItemId, towards: Towards, extent: Extent) -> Cone {
        let both = |item| [self.library.deps.successors(item), self.read_before(item)].concat();
        let graph = Digraph::new((0..self.library.items.len()).map(both).collect());
        let graph = if towards == Towards::Dependants { graph.reversed() } else { graph };
        let mut found = by_distance(&graph, &[apex]);
        found.sort_by_key(|&(distance, item)| (distance, !self.library.items[item].meta.landmark));
        let within = |depth| found.partition_point(|&(distance, _)| distance <= depth);
        let count = match (extent, found.get(READABLE)) {
            (Extent::Depth(depth), _) => within(depth),
            (Extent::Readable, None) => found.len(),
            (Extent::Readable, Some((1, _))) => READABLE,
            (Extent::Readable, Some((too_deep, _))) => within(too_deep - 1),
        };
        Cone {
            items: found[..count].iter().map(|&(_, item)| item).collect(),
            left_out: found.len() - count,
            full_depth: found.last().map_or(0, |&(distance, _)| distance),
        }
    }

    /// `items` and all that they rest on, nearest first.
    pub fn closure(&self, items: &[ItemId]) -> Vec<ItemId> {
        by_distance(&self.library.deps, items).into_iter().map(|(_, item)| item).collect()
    }

    /// For each page, the other pages that are the first home of something that its items rest on.
    pub fn page_prerequisites(&self) -> Vec<Vec<PageId>> {
        let Library { contents, homes, .. } = self.library;
        let of_batch = |batch: usize| -> Vec<u64> {
            let home = |item: ItemId| homes[item].first().filter(|&&home| home / 64 == batch);
            let inherited = self.deps.inherited(|item| home(item).map_or(0, |home| 1 << (home % 64)));
            contents.iter().map(|items| items.iter().fold(0, |all, &item| all | inherited[item])).collect()
        };
        let batches: Vec<_> = (0..contents.len().div_ceil(64)).into_par_iter().map(of_batch).collect();
        let of_page = |page: PageId| {
            let masks = batches.iter().map(|masks| masks[page]).enumerate();
            let found = masks.flat_map(|(batch, mask)| ones(mask).map(move |bit| batch * 64 + bit));
            found.filter(|&other| other != page).collect()
        };
        (0..contents.len()).map(of_page).collect()
    }
}

fn by_distance(graph: &Digraph, starts: &[ItemId]) -> Vec<(usize, ItemId)> {
    let distances = graph.distances(starts.iter().copied()).into_iter().enumerate();
    let mut found: Vec<_> = distances.filter_map(|(item, distance)| Some((distance?, item))).collect();
    found.sort_unstable();
    found
}
