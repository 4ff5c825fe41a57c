//! What the template of a page, and that of an item's own page, is given.

use minijinja::{Value, context};
use rustc_hash::{FxHashMap, FxHashSet};

use super::markdown::is_web_address;
use super::prose::{Place, Prose};
use super::sections::{self, Form};
use super::{Site, UP, claims, flowchart};
use crate::model::{ItemId, PageId, Reference};
use crate::render::graph::look::{self, kind_name};
use crate::render::graph::text::shorten;

const EXAMPLE_KINDS: [&str; 3] = ["example", "counterexample", "false-statement"];

impl Site<'_> {
    pub(super) fn page_view(&self, id: PageId) -> Value {
        let (library, states) = (self.library, &self.artist.states);
        let (page, items) = (&library.pages[id], self.contents(id));
        let findings = states.findings(&page.source);
        let prose =
            Prose { site: self, source: &page.source, body: &page.body, claims: &[], findings, prefix: String::new() };
        let summary = sections::of_body(&prose, Form::default());

        let drawn = self.artist.atlas.flowchart_items(id, &items);
        let links: Vec<_> =
            drawn.iter().filter_map(|&item| self.addresses.item(item)).map(|path| format!("{UP}{path}")).collect();

        let listed: FxHashSet<_> = page.examples.iter().filter_map(|name| library.resolve(&name.value)).collect();
        let (examples, theory): (Vec<_>, Vec<_>) = items
            .iter()
            .partition(|&&item| listed.contains(&item) || EXAMPLE_KINDS.contains(&library.items[item].kind()));
        let articles = |items: &[ItemId]| -> Value {
            items.iter().map(|&item| self.article(item, format!("{}--", self.addresses.anchor(item)))).collect()
        };
        let is_absent = |name: &&str| library.resolve_page(name).and_then(|page| self.addresses.page(page)).is_none();
        let direct: FxHashSet<_> = self.page_graph.successors(id).iter().collect();
        let mut prerequisites = self.prerequisites[id].clone();
        self.sort_for_reading(&mut prerequisites);
        let (near, far): (Vec<_>, Vec<_>) = prerequisites.iter().partition(|page| direct.contains(page));
        context! {
            title => self.title(page.title()),
            plain_title => self.artist.math.plain(page.title()),
            category => self.category_title(page.category()),
            draft => !page.published,
            health => self.health(&items, Some(&page.source)),
            claims => claims::counts(items.iter().flat_map(|&item| states.claims(item))),
            left_out => library.contents[id].len() - items.len(),
            summary => summary.sections,
            findings => summary.findings,
            near => self.page_links(&near),
            elsewhere => page.requires.iter().map(|name| name.value.as_str()).filter(is_absent).collect::<Value>(),
            far => self.page_links(&far),
            flowchart => flowchart(&self.artist.items(page.title(), &drawn), &links),
            landmarks_only => drawn.len() < items.len(),
            contents => theory.iter().chain(&examples).map(|&item| self.contents_entry(item)).collect::<Value>(),
            theory => articles(&theory),
            examples => articles(&examples),
            sources => self.sources(&items, false),
        }
    }

    fn contents_entry(&self, id: ItemId) -> Value {
        let item = &self.library.items[id];
        let title = self.artist.math.plain(item.meta.short.as_ref().map_or(item.title(), |short| &short.value));
        let (kind, colour) = (kind_name(item.kind()), look::of_kind(item.kind()).stroke);
        context! { anchor => self.addresses.anchor(id), kind, colour, title => shorten(&title, 64) }
    }

    pub(super) fn item_view(&self, id: ItemId) -> Value {
        let library = self.library;
        let (item, body) = (&library.items[id], library.items[id].body());
        let facts = body.facts.iter().map(|fact| Place::Fact(fact.label.value));
        let places = facts.chain(body.steps.iter().map(|step| Place::Step(step.label.value)));
        let links: Vec<_> = places.map(|place| format!("#{}", place.anchor(""))).collect();
        let elsewhere =
            item.meta.deps.iter().map(|dep| dep.value.as_str()).filter(|dep| library.resolve(dep).is_none());
        let homes = library.homes[id].iter().filter(|&&page| self.addresses.page(page).is_some());
        let siblings = homes.clone().next().map(|&page| &library.contents[page][..]).unwrap_or_default();
        let (before, after) = siblings.split_at(siblings.iter().position(|&sibling| sibling == id).unwrap_or(0));
        let is_shown = |item: &&ItemId| self.addresses.item(**item).is_some();
        let users: Vec<_> = self.dependants.successors(id).iter().filter(is_shown).copied().collect();
        context! {
            plain_title => self.artist.math.plain(item.title()),
            article => self.article(id, String::new()),
            homes => self.page_links(&library.homes[id]),
            flowchart => if body.steps.is_empty() { None } else { flowchart(&self.artist.proof(id), &links) },
            deps => self.item_links(library.deps.successors(id)),
            elsewhere => elsewhere.collect::<Value>(),
            users => self.item_links(&users),
            sources => self.sources(&[id], true),
            previous => before.iter().rfind(is_shown).map(|&item| self.item_link(item)),
            next => after.iter().skip(1).find(is_shown).map(|&item| self.item_link(item)),
        }
    }

    /// Each work once. Works are told apart by address, or else by title.
    fn sources(&self, items: &[ItemId], with_locators: bool) -> Value {
        let mut works: Vec<Vec<&Reference>> = Vec::new();
        let mut known = FxHashMap::default();
        for reference in items.iter().flat_map(|&item| &self.library.items[item].meta.references) {
            let address = reference.url.as_deref().map(|url| {
                let url = url.split_once("://").map_or(url, |(_, rest)| rest);
                url.split('#').next().unwrap_or(url).trim_end_matches('/').to_owned()
            });
            let Some(key) = address.or_else(|| reference.title.as_deref().map(str::to_lowercase)) else { continue };
            let at = *known.entry(key).or_insert(works.len());
            works.resize_with(works.len().max(at + 1), Vec::new);
            works[at].push(reference);
        }
        let work = |mentions: &Vec<&Reference>| {
            // Titles often go on to name a chapter, so the shortest is the likeliest to name the work.
            let title = mentions.iter().filter_map(|mention| mention.title.as_deref()).min_by_key(|title| title.len());
            let url = mentions[0].url.as_deref();
            let locators = mentions.iter().filter_map(|mention| mention.locator.as_deref()).filter(|_| with_locators);
            context! {
                title => self.title(title.or(url).unwrap_or_default()),
                url => url.filter(|url| is_web_address(url)),
                locators => locators.map(|locator| self.title(locator)).collect::<Value>(),
            }
        };
        works.iter().map(work).collect()
    }
}
