//! Every place that names a step, and whose step it names.

use super::Orders;
use super::doubts::is_sure;
use crate::model::{Body, Flaw, FlawKind, Item, ItemId, Library, Owner, Source, Span, StepRange, TagKind};
use crate::rules::Names;

/// How many steps a range may be spelt out into.
const MAX_LISTED: usize = 100;

/// An item, a page or a guide.
pub struct Text<'a> {
    pub source: &'a Source,
    pub body: &'a Body,
    pub item: Option<&'a Item>,
    flaws: &'a [Flaw],
}

pub struct Mention<'a> {
    pub range: StepRange,
    pub form: Form,
    /// The items that it may mean and that have these steps.
    holders: Vec<&'a Item>,
    /// It may also mean an item that we cannot read.
    is_open: bool,
    /// The item that it means, if that lacks these steps.
    dangles_in: Option<&'a Item>,
}

pub enum Form {
    Tag(Span),
    Prose { keyword: Option<Span>, is_alone: bool },
}

impl<'a> Text<'a> {
    /// The items come first, in order.
    pub fn all_of(library: &'a Library) -> Vec<Self> {
        let items = library.items.iter().map(|item| (&item.source, item.body(), Some(item), &item.flaws));
        let pages = library.pages.iter().map(|page| (&page.source, &page.body, None, &page.flaws));
        let guides = library
            .categories
            .iter()
            .chain(&library.pathways)
            .map(|guide| (&guide.source, &guide.body, None, &guide.flaws));
        items.chain(pages).chain(guides).map(|(source, body, item, flaws)| Self { source, body, item, flaws }).collect()
    }

    /// The fault that may keep references from being seen in it.
    pub fn blind_spot(&self) -> Option<&'a Flaw> {
        let cuts_body =
            |flaw: &&Flaw| flaw.kind == FlawKind::Unreadable || flaw.hides_keys() && !self.source.is_markdown();
        self.flaws.iter().find(cuts_body).or(self.body.flaws.first())
    }

    /// The items to whose steps it could refer, judging by its bare text.
    pub fn possible_targets(&self, library: &Library) -> Vec<ItemId> {
        let text = &self.source.text;
        let linked = |rest: &str| library.resolve(rest.split([']', '|', '#', '\\']).next()?.trim());
        match text.to_lowercase().contains("step") {
            true => text.split("[[").skip(1).filter_map(linked).collect(),
            false if text.is_empty() => (0..library.items.len()).collect(),
            false => Vec::new(),
        }
    }

    pub fn mentions(&self, names: Names<'a>) -> Vec<Mention<'a>> {
        let body = self.body;
        let mention = |range: StepRange, form, owner: &Owner| {
            let referents = names
                .referents(owner, (self.source.prose(), &body.links), self.item, |item| !item.body().steps.is_empty());
            let mut holders: Vec<_> =
                referents.items.iter().copied().filter(|item| !item.body().steps_in(&range).is_empty()).collect();
            holders.sort_by_key(|item| std::ptr::from_ref(*item));
            holders.dedup_by_key(|item| std::ptr::from_ref(*item));
            let likeliest = referents.items.iter().copied().find(|item| !item.body().steps.is_empty());
            let dangles_in = likeliest.filter(|_| holders.is_empty() && !referents.is_open);
            // An item of another library is not ours to renumber, whatever its path.
            let is_ours = |item: &&Item| names.library.items.as_ptr_range().contains(&std::ptr::from_ref(*item));
            let is_open = referents.is_open || !holders.iter().all(is_ours);
            holders.retain(is_ours);
            Mention { range, form, holders, is_open, dangles_in: dangles_in.filter(is_ours) }
        };
        let mut mentions = Vec::new();
        for tag in body.steps.iter().flat_map(|step| &step.tags) {
            if let TagKind::Steps(range) = tag.kind {
                mentions.push(mention(range, Form::Tag(tag.span), &Owner::Here));
            }
        }
        for phrase in body.step_phrases.iter().filter(|phrase| is_sure(self.source.prose(), phrase)) {
            // A step whose tags cite what its prose names means its own proof's steps.
            let is_tagged = |range: &StepRange| {
                let (step, named) = (body.step_at(phrase.span.start), body.steps_in(range));
                step.is_some_and(|step| {
                    body.tagged_steps(step).any(|cited| cited.start < named.end && named.start < cited.end)
                })
            };
            let is_own = matches!(phrase.owner, Owner::Either(_)) && phrase.members.iter().any(is_tagged);
            for &range in &phrase.members {
                let form = Form::Prose { keyword: phrase.keyword, is_alone: phrase.members.len() == 1 };
                mentions.push(mention(range, form, if is_own { &Owner::Here } else { &phrase.owner }));
            }
        }
        let claims = self.item.iter().flat_map(|item| &item.meta.claims);
        let declared = claims.filter_map(|claim| claim.step_label);
        mentions.extend(
            declared.map(|first| mention(StepRange { first, last: None }, Form::Tag(first.span), &Owner::Here)),
        );
        mentions
    }
}

impl<'a> Mention<'a> {
    /// The one item whose steps it names.
    pub fn target(&self) -> Option<&'a Item> {
        self.holders.first().copied().filter(|_| self.holders.len() == 1 && !self.is_open)
    }

    /// The proofs that it keeps from being renumbered, each with the reason.
    pub fn obstacles(&self, orders: &Orders) -> Vec<(&'a Item, String)> {
        let name = || self.range.ends().map(|end| end.value.to_string()).collect::<Vec<_>>().join(" to ");
        if let Some(item) = self.dangles_in {
            return vec![(
                item,
                format!("the reference to {} is dangling; only its author knows what it means", name()),
            )];
        }
        let is_scattered = |item: &&Item| {
            let (steps, order) = (item.body().steps_in(&self.range), orders.get(item.source.path.as_str()));
            steps.len() > MAX_LISTED && order.is_some_and(|order| order.ends_of(steps).is_none())
        };
        if let Some(item) = self.target().filter(is_scattered) {
            return vec![(item, format!("the range {} would become a list of more than {MAX_LISTED} steps", name()))];
        }
        let would_change = |item: &&Item| {
            let (body, order) = (item.body(), orders.get(item.source.path.as_str()));
            order.is_some_and(|order| {
                body.steps_in(&self.range).any(|step| order.labels[step] != body.steps[step].label.value)
            })
        };
        let why = || format!("the reference to {} is ambiguous; follow it with `of [[id]]` or `of this proof`", name());
        self.holders
            .iter()
            .copied()
            .filter(|_| self.target().is_none())
            .filter(would_change)
            .map(|item| (item, why()))
            .collect()
    }
}
