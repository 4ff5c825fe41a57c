//! What the rules share: the library, and tables that are worked out once.

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::names::Names;
use super::plan::ReadingOrder;
use super::suggest::Speller;
use super::{Options, Scope};
use crate::model::{Item, ItemId, Library, Link, Role, Text};

pub struct Context<'a> {
    pub library: &'a Library,
    pub options: &'a Options,
    pub scope: &'a Scope,
    pub names: Names<'a>,
    pub order: ReadingOrder<'a>,
    /// The items, each after all that it depends on, with the members of a cycle together.
    pub components: Vec<Vec<ItemId>>,
    /// For each item, its index in `components`.
    pub rank: Vec<usize>,
    /// Each entry of `justified_by` that does not depend on its item, with that item.
    pub backward_justifications: FxHashSet<(ItemId, ItemId)>,
    /// For each item, one that is not proved here and that it is or rests on.
    pub unproved_basis: Vec<Option<ItemId>>,
    /// For each item, whether it is an open problem.
    pub is_open_problem: Vec<bool>,
    /// The allowlist's edges, with their reasons.
    pub tolerated: FxHashMap<(&'a str, &'a str), &'a str>,
    /// Whether every listing was read, so that an item on no page really is on none.
    pub has_all_pages: bool,
    spellers: FxHashMap<Option<&'a str>, (&'a Library, OnceLock<Speller<'a>>)>,
}

impl<'a> Context<'a> {
    pub fn new(library: &'a Library, options: &'a Options, scope: &'a Scope) -> Self {
        let names = Names { library, options };
        let (components, order) = rayon::join(|| library.deps.components(), || ReadingOrder::new(library));
        let mut rank = vec![0; library.items.len()];
        let mut unproved_basis = vec![None; library.items.len()];
        for (at, component) in components.iter().enumerate() {
            for &id in component {
                rank[id] = at;
                let inherited = || library.deps.successors(id).iter().find_map(|&dep| unproved_basis[dep]);
                unproved_basis[id] = if library.items[id].is_proved_here() { inherited() } else { Some(id) };
            }
        }
        let allowlist = library.allowlist.iter().flat_map(|file| &file.content).flat_map(|list| &list.edges);
        let others = options.libraries.iter().map(|(namespace, other)| (Some(namespace.as_str()), &**other));
        Self {
            library,
            options,
            scope,
            names,
            order,
            backward_justifications: super::deps::backward_justifications(library, &components),
            components,
            rank,
            unproved_basis,
            is_open_problem: library.items.iter().map(Item::is_open_problem).collect(),
            tolerated: allowlist
                .map(|edge| ((names.canonical(&edge.source), names.canonical(&edge.target)), edge.reason.as_str()))
                .collect(),
            has_all_pages: !options.partial && library.pages.iter().all(|page| page.has_whole_meta()),
            spellers: others.chain([(None, library)]).map(|(key, library)| (key, (library, OnceLock::new()))).collect(),
        }
    }

    /// Help for a name that is no item: the nearest id, or else `otherwise`.
    pub fn suggest_item(&self, name: &str, otherwise: &str) -> String {
        let foreign = name.split_once(':').filter(|(namespace, _)| self.options.libraries.contains_key(*namespace));
        let (namespace, id) = foreign.map_or((None, name), |(namespace, id)| (Some(namespace), id));
        let found = self.spellers.iter().find(|(key, _)| **key == namespace);
        let suggestion = found.and_then(|(_, (library, speller))| {
            speller.get_or_init(|| Speller::new(library.items.iter().map(Item::id))).did_you_mean(id)
        });
        suggestion.unwrap_or_else(|| otherwise.to_owned())
    }

    /// The entries of a list of ids, with aliases resolved.
    pub fn set_of(&self, list: &'a [Text]) -> FxHashSet<&'a str> {
        list.iter().map(|entry| self.names.canonical(&entry.value)).collect()
    }

    /// The links of an item, with aliases resolved.
    pub fn links_of(&self, item: &'a Item) -> Vec<Cited<'a>> {
        let body = item.body();
        let cited = |link: &'a Link| {
            let written = &item.source.prose()[link.target.range()];
            let (id, name) = self.library.identify(written).unzip();
            Cited { link, name: name.unwrap_or(written), id, role: body.role_at(link.span.start) }
        };
        body.links.iter().map(cited).collect()
    }
}

pub struct Cited<'a> {
    pub link: &'a Link,
    pub name: &'a str,
    pub id: Option<ItemId>,
    pub role: Role,
}

/// The item under check.
pub struct Subject<'a> {
    pub id: ItemId,
    pub item: &'a Item,
    pub links: Vec<Cited<'a>>,
}

impl<'a> Subject<'a> {
    pub fn linked_names(&self) -> FxHashSet<&'a str> {
        self.links.iter().map(|cited| cited.name).collect()
    }

    /// The first link to each target, among the links that are `wanted`.
    pub fn first_links(&self, wanted: impl Fn(&Cited) -> bool) -> impl Iterator<Item = &Cited<'a>> {
        let mut seen = FxHashSet::default();
        self.links.iter().filter(move |cited| wanted(cited) && seen.insert(cited.name))
    }
}
