//! Which items and pages the site shows, and the file of each.

use rustc_hash::FxHashMap;

use crate::model::{ItemId, Library, PageId};

const MAX_NAME: usize = 150;

pub struct Addresses {
    items: Vec<Option<String>>,
    pages: Vec<Option<String>>,
}

impl Addresses {
    pub fn new(library: &Library, with_drafts: bool) -> Self {
        let items = library.items.iter().map(|item| (with_drafts || item.is_published()).then_some(item.id()));
        let pages = library.pages.iter().map(|page| (with_drafts || page.published).then_some(page.id.as_str()));
        Self { items: paths("items", items), pages: paths("pages", pages) }
    }

    /// The path from the site's root, unless the item is left out. It needs no escaping anywhere.
    pub fn item(&self, item: ItemId) -> Option<&str> {
        self.items[item].as_deref()
    }

    pub fn page(&self, page: PageId) -> Option<&str> {
        self.pages[page].as_deref()
    }

    /// A name for the item among others on a page.
    pub fn anchor(&self, item: ItemId) -> &str {
        self.item(item).map_or("", |path| &path["items/".len()..path.len() - ".html".len()])
    }
}

/// Whatever an id holds, its file is a plain name inside `folder`, distinct even where case is ignored.
fn paths<'a>(folder: &str, ids: impl Iterator<Item = Option<&'a str>>) -> Vec<Option<String>> {
    let mut uses: FxHashMap<String, usize> = FxHashMap::default();
    let mut path = |id: &str| {
        let plain = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
        let name: String = if id.is_empty() { "_".to_owned() } else { id.chars().take(MAX_NAME).map(plain).collect() };
        match *uses.entry(name.to_ascii_lowercase()).and_modify(|count| *count += 1).or_insert(1) {
            1 => format!("{folder}/{name}.html"),
            count => format!("{folder}/{name}.{count}.html"),
        }
    };
    ids.map(|id| id.map(&mut path)).collect()
}
