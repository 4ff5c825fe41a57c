//! Gives each step its right label and place, and rewrites every reference to it.
//!
//! A pass decides each proof's new order, drops the proofs that cannot be changed safely, and edits
//! the text. Moving a step can turn a road map into a citation, so passes repeat until none changes
//! anything; citations only ever grow, so that ends.

mod doubts;
mod mentions;
mod order;
mod rewrite;
mod slots;

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::model::{Item, Library, Position, Source, Span, StepLabel, merged};
use crate::parse::{read_guide, read_item, read_page};
use crate::rules::{Names, Options, Scope};
use mentions::{Mention, Text};
use order::Order;

#[derive(Debug, Default)]
pub struct Renumbering {
    /// For each file that changes, its new text.
    pub files: BTreeMap<String, String>,
    /// For each proof that changes, its steps' old and new labels where they differ.
    pub labels: BTreeMap<String, Vec<(StepLabel, StepLabel)>>,
    /// All that keeps each of these proofs from being renumbered.
    pub refused: BTreeMap<String, Vec<Remark>>,
}

#[derive(Debug)]
pub struct Remark {
    pub file: String,
    pub position: Position,
    pub message: String,
}

impl Remark {
    fn new(source: &Source, span: Span, message: impl Into<String>) -> Self {
        Self { file: source.path.clone(), position: source.position(span.start), message: message.into() }
    }
}

/// The new orders, by the path of the proof.
type Orders<'a> = FxHashMap<&'a str, Order>;

/// Renumbers the proofs in `scope`. References to them change wherever they are.
pub fn renumber(library: &Library, options: &Options, scope: &Scope) -> Renumbering {
    let mut all = pass(library, options, scope);
    let mut is_settled = all.files.is_empty();
    while !is_settled {
        let text = |source: &Source| all.files.get(&source.path).unwrap_or(&source.text).clone();
        let reread = |source: &Source| Source::new(source.path.as_str(), text(source));
        let items = library.items.par_iter().map(|item| read_item(reread(&item.source))).collect();
        let mut changed =
            Library::new(items, library.pages.iter().map(|page| read_page(reread(&page.source))).collect());
        changed.pathways =
            library.categories.iter().chain(&library.pathways).map(|guide| read_guide(reread(&guide.source))).collect();
        changed.excluded = library.excluded.clone();
        let next = pass(&changed, options, &Scope::Files(all.labels.keys().cloned().collect()));
        is_settled = next.files.is_empty();
        all.files.extend(next.files);
        for (path, later) in next.labels {
            compose(all.labels.entry(path).or_default(), later);
        }
    }
    all.labels.values_mut().for_each(|labels| labels.retain(|(old, new)| old != new));
    all
}

/// Both lists cover every step.
fn compose(first: &mut [(StepLabel, StepLabel)], second: Vec<(StepLabel, StepLabel)>) {
    let second: FxHashMap<_, _> = second.into_iter().collect();
    first.iter_mut().for_each(|(_, label)| *label = second[label]);
}

fn pass(library: &Library, options: &Options, scope: &Scope) -> Renumbering {
    let names = Names { library, options };
    let texts = Text::all_of(library);
    let mentions: Vec<Vec<Mention>> = texts.par_iter().map(|text| text.mentions(names)).collect();
    let mut result = Renumbering::default();
    let (mut orders, mut blockers) = (Orders::default(), Vec::new());
    for item in library.items.iter().filter(|item| scope.has(&item.source.path)) {
        match Order::of(item) {
            Ok(order) => orders.extend(order.map(|order| (item.source.path.as_str(), order))),
            Err(why) => blockers.push((item, why)),
        }
    }
    for (text, mentions) in texts.iter().zip(&mentions) {
        for mention in mentions {
            let placed = |(item, why)| (item, Remark::new(text.source, mention.range.span(), why));
            blockers.extend(mention.obstacles(&orders).into_iter().map(placed));
        }
        blockers.extend(doubts::doubts(text, mentions, library, &orders));
        if let Some(flaw) = text.blind_spot().filter(|_| !orders.is_empty()) {
            let why = "this file may refer to its steps, and part of it cannot be read; `proofcheck check` says why";
            let targets = text.possible_targets(library).into_iter().map(|item| &library.items[item]);
            let changed = targets.filter(|item| orders.contains_key(item.source.path.as_str()));
            blockers.extend(changed.map(|item| (item, Remark::new(text.source, flaw.span, why))));
        }
    }
    for (item, why) in blockers.into_iter().filter(|(item, _)| scope.has(&item.source.path)) {
        orders.remove(item.source.path.as_str());
        result.refused.entry(item.source.path.clone()).or_default().push(why);
    }
    for (item, mentions) in library.items.iter().zip(&mentions) {
        let path = item.source.path.as_str();
        if orders
            .get(path)
            .is_some_and(|order| !survives(item, order, &rewrite::apply(&item.source, Some(item), mentions, &orders)))
        {
            orders.remove(path);
            let why = "with new labels its text would read differently: a number in its prose may be taken for a step";
            result
                .refused
                .insert(path.to_owned(), vec![Remark::new(&item.source, item.body().steps[0].label.span, why)]);
        }
    }
    for (text, mentions) in texts.iter().zip(&mentions) {
        let is_touched =
            |mention: &Mention| mention.target().is_some_and(|item| orders.contains_key(item.source.path.as_str()));
        let own = text.item.zip(orders.get(text.source.path.as_str()));
        if let Some((item, order)) = own {
            let old = item.body().steps.iter().map(|step| step.label.value);
            result.labels.insert(text.source.path.clone(), old.zip(order.labels.iter().copied()).collect());
        }
        if own.is_some() || mentions.iter().any(is_touched) {
            let new = rewrite::apply(text.source, text.item, mentions, &orders);
            result.files.extend((new != text.source.text).then(|| (text.source.path.clone(), new)));
        }
    }
    result
}

/// Whether `new` reads back as the same proof: the same steps, each naming the same steps as before.
fn survives(item: &Item, order: &Order, new: &str) -> bool {
    let after = read_item(Source::new(item.source.path.as_str(), new));
    let (before, body) = (item.body(), after.body());
    let cited = |body: &crate::model::Body, step| {
        merged(body.tagged_steps(step).chain(body.steps_named_in(step).map(|range| body.steps_in(range))))
    };
    let cites_the_same = |step: usize| {
        merged(cited(before, step).into_iter().flat_map(|steps| order.places_of(steps)))
            == cited(body, order.places[step])
    };
    let labels_fit =
        || order.places.iter().zip(&order.labels).all(|(&place, label)| body.steps[place].label.value == *label);
    after.flaws.len() == item.flaws.len()
        && body.steps.len() == before.steps.len()
        && body.step_phrases.iter().filter(|phrase| phrase.keyword.is_none()).count()
            == before.step_phrases.iter().filter(|phrase| phrase.keyword.is_none()).count()
        && labels_fit()
        && (0..body.steps.len()).all(cites_the_same)
}
