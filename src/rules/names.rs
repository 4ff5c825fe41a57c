//! What a name in a list or a link stands for, and whose steps a reference names.

use super::Options;
use crate::model::{Item, ItemId, Library, Link, Owner};

#[derive(Clone, Copy)]
pub enum Named<'a> {
    Item(ItemId),
    /// An item of a configured library.
    Foreign(&'a Item),
    /// Taken on trust: in an excluded file, in a library we were not given, or under `--partial`.
    Elsewhere,
    Nothing,
}

/// The items whose steps or facts a reference may name, likeliest first.
pub struct Referents<'a> {
    pub items: Vec<&'a Item>,
    /// It may also name an item that we cannot read.
    pub is_open: bool,
}

#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub library: &'a Library,
    pub options: &'a Options,
}

impl<'a> Names<'a> {
    pub fn lookup(self, name: &str) -> Named<'a> {
        if let Some(item) = self.library.resolve(name) {
            return Named::Item(item);
        }
        let parts = name.split_once(':');
        if let Some((other, id)) = parts.and_then(|(namespace, id)| Some((self.options.libraries.get(namespace)?, id)))
        {
            return other.resolve(id).map_or(Named::Nothing, |id| Named::Foreign(&other.items[id]));
        }
        // `thm:zorn` is a LaTeX label written from habit, and names no library.
        let is_word = |part: &str| !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
        let is_prefix = |word| self.options.all_kinds().any(|(_, prefix)| prefix == word);
        let is_foreign =
            parts.is_some_and(|(namespace, id)| is_word(namespace) && is_word(id) && !is_prefix(namespace));
        if is_foreign || self.may_be_elsewhere(name) { Named::Elsewhere } else { Named::Nothing }
    }

    pub fn is_nothing(self, name: &str) -> bool {
        matches!(self.lookup(name), Named::Nothing)
    }

    pub fn may_be_elsewhere(self, name: &str) -> bool {
        self.options.partial || self.library.excluded.contains(name)
    }

    pub fn item(self, name: &str) -> Option<&'a Item> {
        match self.lookup(name) {
            Named::Item(id) => Some(&self.library.items[id]),
            Named::Foreign(item) => Some(item),
            Named::Elsewhere | Named::Nothing => None,
        }
    }

    /// The id behind an alias, and any other name as it is.
    pub fn canonical<'n>(self, name: &'n str) -> &'n str
    where
        'a: 'n,
    {
        self.library.identify(name).map_or(name, |(_, id)| id)
    }

    /// Resolves `owner` in `prose`, the text of `here` or of a page. `qualifies` says whether an item
    /// has any steps, or any facts.
    pub fn referents(
        self,
        owner: &Owner,
        (prose, links): (&str, &[Link]),
        here: Option<&'a Item>,
        qualifies: impl Fn(&Item) -> bool,
    ) -> Referents<'a> {
        let linked = |&link: &usize| self.item(&prose[links[link].target.range()]).filter(|item| item.has_whole_body());
        match owner {
            Owner::Here => Referents { items: here.into_iter().collect(), is_open: here.is_none() },
            Owner::Linked(candidates) => {
                let only = || (candidates.len() == 1).then(|| linked(&candidates[0]));
                let likeliest = candidates.iter().map(linked).find(|item| item.is_none_or(&qualifies));
                let item = likeliest.or_else(only).flatten();
                Referents { items: item.into_iter().collect(), is_open: item.is_none() }
            }
            Owner::Either(candidates) => {
                let others = candidates.iter().filter_map(linked).filter(|item| qualifies(item));
                let items: Vec<_> = here.into_iter().chain(others).collect();
                Referents { is_open: items.is_empty() || candidates.iter().any(|link| linked(link).is_none()), items }
            }
        }
    }
}
