//! A whole library, with its names resolved.

use std::path::PathBuf;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Allowlist, Digraph, Guide, Item, Page, Plan, Research, Source, Text};

/// An index into `Library::items`.
pub type ItemId = usize;
/// An index into `Library::pages`.
pub type PageId = usize;

#[derive(Debug, Default)]
pub struct Library {
    pub root: PathBuf,
    /// Items and pages are sorted by path.
    pub items: Vec<Item>,
    pub pages: Vec<Page>,
    pub categories: Vec<Guide>,
    pub pathways: Vec<Guide>,
    pub plan: Option<Research<Plan>>,
    pub allowlist: Option<Research<Allowlist>>,
    /// From each item to the items in its `deps`, without itself.
    pub deps: Digraph,
    /// The items that each page lists, once each and in order.
    pub contents: Vec<Vec<ItemId>>,
    /// The pages that list each item. The first is its home.
    pub homes: Vec<Vec<PageId>>,
    /// The stems of the files that configuration leaves out.
    pub excluded: FxHashSet<String>,
    /// With whether the name is the item's id.
    item_names: FxHashMap<String, (ItemId, bool)>,
    lean_names: FxHashMap<String, ItemId>,
    page_names: FxHashMap<String, PageId>,
}

impl Library {
    pub fn new(items: Vec<Item>, pages: Vec<Page>) -> Self {
        let mut library = Self { items, pages, ..Self::default() };
        library.index_names();
        let deps = library.items.par_iter().enumerate().map(|(id, item)| {
            let targets = item.meta.deps.iter().filter_map(|dep| library.resolve(&dep.value));
            distinct(targets.filter(|&target| target != id))
        });
        library.deps = Digraph::new(deps.collect());
        let listed = |page: &Page| distinct(page.listed().filter_map(|name| library.resolve(&name.value)));
        library.contents = library.pages.iter().map(listed).collect();
        library.homes = vec![Vec::new(); library.items.len()];
        for (page, items) in library.contents.iter().enumerate() {
            for &item in items {
                library.homes[item].push(page);
            }
        }
        library
    }

    /// Stems win over aliases. A mismatched `id:` resolves too, so that it stays one fault.
    fn index_names(&mut self) {
        let items = || self.items.iter().enumerate();
        let stems = items().map(|(id, item)| (item.id(), id));
        let others = items().flat_map(|(id, item)| {
            item.meta.aliases.iter().chain(&item.meta.id).map(move |name| (name.value.as_str(), id))
        });
        for (name, id) in stems.chain(others) {
            if !self.item_names.contains_key(name) {
                self.item_names.insert(name.to_owned(), (id, name == self.items[id].id()));
            }
        }
        for (id, item) in self.items.iter().enumerate().rev() {
            self.lean_names.extend(item.meta.lean.iter().map(|name| (name.value.clone(), id)));
        }
        for (id, page) in self.pages.iter().enumerate() {
            self.page_names.entry(page.id.clone()).or_insert(id);
        }
    }

    /// The item with this id or alias.
    pub fn resolve(&self, name: &str) -> Option<ItemId> {
        self.item_names.get(name).map(|&(id, _)| id)
    }

    /// The item with this id or alias, and its id.
    pub fn identify<'a>(&'a self, name: &'a str) -> Option<(ItemId, &'a str)> {
        self.item_names.get(name).map(|&(id, is_id)| (id, if is_id { name } else { self.items[id].id() }))
    }

    /// The entry of `list` that names `target`.
    pub fn entry_for<'a>(&self, list: &'a [Text], target: ItemId) -> Option<&'a Text> {
        list.iter().find(|entry| self.resolve(&entry.value) == Some(target))
    }

    /// The item with this id or alias, or else the first that lists the name under `lean`.
    pub fn resolve_teaching(&self, name: &str) -> Option<ItemId> {
        self.resolve(name).or_else(|| self.lean_names.get(name).copied())
    }

    /// From each item to those in its `teaching_deps`, without itself.
    pub fn teaching_graph(&self) -> Digraph {
        let targets = |(id, item): (ItemId, &Item)| {
            let targets = item.meta.teaching_deps.iter().filter_map(|name| self.resolve_teaching(&name.value));
            distinct(targets.filter(|&target| target != id))
        };
        Digraph::new(self.items.iter().enumerate().map(targets).collect())
    }

    pub fn resolve_page(&self, name: &str) -> Option<PageId> {
        self.page_names.get(name).copied()
    }

    /// Every file that was read.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        let guides = self.categories.iter().chain(&self.pathways).map(|guide| &guide.source);
        let research = self.plan.iter().map(|plan| &plan.source).chain(self.allowlist.iter().map(|list| &list.source));
        let pages = self.pages.iter().map(|page| &page.source);
        self.items.iter().map(|item| &item.source).chain(pages).chain(guides).chain(research)
    }

    /// From each page to the homes of what its own items depend on.
    pub fn page_graph(&self) -> Digraph {
        let edges = self.contents.iter().enumerate().map(|(page, items)| {
            let own = items.iter().filter(|&&item| self.homes[item][0] == page);
            let deps = own.flat_map(|&item| self.deps.successors(item));
            distinct(deps.filter_map(|&dep| self.homes[dep].first().copied()).filter(|&home| home != page))
        });
        Digraph::new(edges.collect())
    }
}

/// A library's files by path.
pub struct Sources<'a> {
    by_path: FxHashMap<&'a str, &'a Source>,
    empty: Source,
}

impl<'a> Sources<'a> {
    pub fn of(library: &'a Library) -> Self {
        Self {
            by_path: library.sources().map(|source| (source.path.as_str(), source)).collect(),
            empty: Source::default(),
        }
    }

    /// A path that is not in the library reads as an empty file.
    pub fn get(&self, path: &str) -> &Source {
        self.by_path.get(path).copied().unwrap_or(&self.empty)
    }
}

fn distinct(ids: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut seen = FxHashSet::default();
    ids.filter(|&id| seen.insert(id)).collect()
}
