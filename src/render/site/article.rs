//! One item as the templates see it: its heading, chips and sections, or a link to it.

use minijinja::{Value, context};

use super::prose::Prose;
use super::sections::{self, Form};
use super::{Site, claims, safe};
use crate::model::is_rejection;
use crate::model::{Content, Item, ItemId, PageId, Text};
use crate::render::graph::Mark;
use crate::render::graph::look::{self, kind_name};

impl Site<'_> {
    /// `prefix` goes before each of the item's anchors.
    pub(super) fn article(&self, id: ItemId, prefix: String) -> Value {
        let item = &self.library.items[id];
        let states = &self.artist.states;
        let (source, claims) = (&item.source, states.claims(id));
        let prose = Prose { site: self, source, body: item.body(), claims, findings: states.findings(source), prefix };
        let form = Form { is_yaml: matches!(item.content, Content::Yaml(_)), is_card: !item.meta.lean.is_empty() };
        let body = sections::of_body(&prose, form);
        context! {
            link => self.item_link(id),
            provenance => provenance(item),
            stamps => stamps(item),
            draft => !item.is_published(),
            sections => body.sections,
            findings => body.findings,
            claims => claims::counts(claims.iter()),
            declared => claims::declared(&prose, item),
            lean => item.meta.lean.iter().map(|name| name.value.as_str()).collect::<Value>(),
            read_before => self.item_links(self.artist.atlas.read_before(id)),
        }
    }

    /// A draft that is left out shows only its id.
    pub(super) fn item_link(&self, id: ItemId) -> Value {
        let item = &self.library.items[id];
        let Some(path) = self.addresses.item(id) else { return context! { id => item.id() } };
        context! {
            id => item.id(),
            path => safe(path),
            anchor => self.addresses.anchor(id),
            kind => kind_name(item.kind()),
            colour => look::of_kind(item.kind()).stroke,
            title => self.title(item.title()),
            marks => self.artist.states.marks(id).into_iter().map(mark).collect::<Value>(),
        }
    }

    pub(super) fn item_links(&self, items: &[ItemId]) -> Value {
        items.iter().map(|&item| self.item_link(item)).collect()
    }

    /// Links to those of `pages` that the site shows.
    pub(super) fn page_links(&self, pages: &[PageId]) -> Value {
        pages.iter().filter_map(|&page| self.page_link(page)).collect()
    }

    pub(super) fn page_link(&self, page: PageId) -> Option<Value> {
        let path = safe(self.addresses.page(page)?);
        Some(context! { path, title => self.title(self.library.pages[page].title()) })
    }
}

fn mark(mark: Mark) -> Value {
    let (name, _) = mark.meaning().split_once(':').unwrap_or((mark.meaning(), ""));
    context! { name, symbol => mark.symbol(), meaning => mark.meaning(), tone => mark.tone() }
}

fn chip(name: &str, value: &str, tone: &str) -> Value {
    context! { name, value, tone }
}

fn provenance(item: &Item) -> Vec<Value> {
    let origin = |name: &str, value: &Option<Text>| {
        let words = match value.as_ref()?.value.as_str() {
            "literature-derived" => "Literature-sourced",
            "ai-altered" => "AI-adapted",
            "ai-generated" => "AI-generated",
            "not-supplied" => "Not supplied",
            "not-applicable" => "Not applicable",
            other => other,
        };
        Some(chip(name, words, ""))
    };
    let chips = match &item.meta.provenance {
        Some(provenance) => [origin("Statement", &provenance.statement), origin("Proof", &provenance.proof)],
        None => {
            [origin("Authorship", &item.meta.authorship).or_else(|| Some(chip("Origin", "Not recorded", ""))), None]
        }
    };
    chips.into_iter().flatten().collect()
}

fn stamps(item: &Item) -> Vec<Value> {
    let stamps = &item.meta.verification;
    let judge = stamps.judge.as_ref().map(|judge| {
        let verdict = judge.verdict.as_ref().map_or("no verdict", |verdict| &verdict.value);
        let model = judge.model.as_ref().map_or(String::new(), |model| format!(" ({})", model.value));
        chip("Judge", &format!("{verdict}{model}"), if is_rejection(verdict) { "bad" } else { "" })
    });
    let named = [
        ("Audited", stamps.audited),
        ("Verified", stamps.verified),
        ("Repaired", stamps.repair),
        ("Sources checked", stamps.sources_checked),
    ];
    judge
        .into_iter()
        .chain(named.iter().filter(|(_, stamp)| stamp.is_some()).map(|(name, _)| chip("", name, "")))
        .collect()
}
