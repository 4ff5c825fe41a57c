//! Makes figures of items and of pages.

use super::look::kind_name;
use super::math::Typesetter;
use super::reach::Reach;
use super::{Atlas, Figure, Node, States};
use crate::model::{ItemId, PageId};
use crate::render::report::counted;

pub struct Artist<'a> {
    pub atlas: &'a Atlas<'a>,
    pub states: States<'a>,
    pub math: Typesetter,
}

impl<'a> Artist<'a> {
    pub fn new(atlas: &'a Atlas, states: States<'a>) -> Self {
        Self { atlas, states, math: Typesetter::default() }
    }

    /// `items`, with an arrow wherever one rests on another through any part of the library.
    pub fn items(&self, title: &str, items: &[ItemId]) -> Figure {
        let node = |&id: &ItemId| {
            let item = &self.atlas.library.items[id];
            Node {
                id: item.id().to_owned(),
                kind: item.kind().to_owned(),
                caption: kind_name(item.kind()),
                label: self.math.plain(item.meta.short.as_ref().map_or(item.title(), |short| &short.value)),
                title: self.math.plain(item.title()),
                marks: self.states.marks(id),
                is_focus: false,
            }
        };
        let nodes = items.iter().map(node).collect();
        Figure { title: self.math.plain(title), nodes, edges: self.atlas.edges(items), notes: Vec::new() }
    }

    /// `pages`, with an arrow wherever one rests on another.
    pub fn pages(&self, pages: &[PageId]) -> Figure {
        let library = self.atlas.library;
        let reach = Reach::new(library.page_graph());
        let node = |&id: &PageId| {
            let (page, items) = (&library.pages[id], &library.contents[id]);
            let inherited = items.iter().fold(0, |all, &item| all | self.states.inherited[item]);
            let title = self.math.plain(page.title());
            Node {
                id: page.id.clone(),
                kind: "page".to_owned(),
                caption: counted(items.len(), "item"),
                label: title.clone(),
                title,
                marks: self.states.tally(items, Some(&page.source)).marks(reach.is_on_cycle(id), inherited),
                is_focus: false,
            }
        };
        let nodes = pages.iter().map(node).collect();
        Figure { title: "The pages of the library".to_owned(), nodes, edges: reach.reduce(pages), notes: Vec::new() }
    }
}
