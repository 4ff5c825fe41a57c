//! The edits to one file. Every byte outside a label, a split range or a moved step stays as it is.

use super::Orders;
use super::mentions::{Form, Mention};
use super::order::Order;
use crate::model::{Body, Item, Source, Span};

type Edit = (Span, String);

pub fn apply(source: &Source, item: Option<&Item>, mentions: &[Mention], orders: &Orders) -> String {
    let order_of = |item: &Item| orders.get(item.source.path.as_str());
    let mut edits = Vec::new();
    for mention in mentions {
        if let Some((target, order)) = mention.target().and_then(|target| Some((target, order_of(target)?))) {
            edits.extend(edits_of(&source.text, mention, target.body(), order));
        }
    }
    let own = item.and_then(|item| Some((item.body(), order_of(item)?)));
    if let Some((body, order)) = own {
        let changed = body.steps.iter().zip(&order.labels).filter(|(step, label)| step.label.value != **label);
        edits.extend(changed.map(|(step, label)| (step.label.span, label.to_string())));
    }
    // A YAML alias, or two ranges under one keyword, repeats an edit.
    edits.sort();
    edits.dedup_by_key(|(span, _)| *span);
    let edited = |span: Span| splice(&source.text, span, span.select(&edits, |(span, _)| *span));
    let whole = Span::new(0, source.text.len());
    let Some((_, order)) = own.filter(|(_, order)| !order.slots.is_empty()) else { return edited(whole) };
    let mut occupants = order.slots.clone();
    for (&slot, &place) in order.slots.iter().zip(&order.places) {
        occupants[place] = slot;
    }
    let (mut text, mut at) = (String::new(), 0);
    for (slot, occupant) in order.slots.iter().zip(occupants) {
        text.extend([edited(Span { start: at, end: slot.start }), edited(occupant)]);
        at = slot.end;
    }
    text + &edited(Span { start: at, ..whole })
}

fn splice(text: &str, within: Span, edits: &[Edit]) -> String {
    let (mut result, mut at) = (String::new(), within.start as usize);
    for (span, new) in edits {
        result.extend([&text[at..span.start as usize], new]);
        at = span.end as usize;
    }
    result + &text[at..within.end as usize]
}

fn edits_of(text: &str, mention: &Mention, body: &Body, order: &Order) -> Vec<Edit> {
    let steps = body.steps_in(&mention.range);
    if let Some([first, last]) = order.ends_of(steps.clone()) {
        let ends = mention.range.ends().zip([order.labels[first], order.labels[last]]);
        return ends.filter(|(old, new)| old.value != *new).map(|(old, new)| (old.span, new.to_string())).collect();
    }
    let mut steps: Vec<_> = steps.collect();
    steps.sort_by_key(|&step| order.places[step]);
    let labels: Vec<_> = steps.iter().map(|&step| order.labels[step].to_string()).collect();
    match mention.form {
        Form::Tag(span) => vec![(span, format!("step {}", labels.join(", step ")))],
        Form::Prose { keyword, is_alone } => {
            let joint = if is_alone { " and " } else { ", " };
            let list = format!("{}{joint}{}", labels[..labels.len() - 1].join(", "), labels[labels.len() - 1]);
            let singular = keyword.filter(|keyword| text[keyword.range()].eq_ignore_ascii_case("step"));
            let plural = singular.map(|keyword| (keyword, format!("{}s", &text[keyword.range()])));
            plural.into_iter().chain([(mention.range.span(), list)]).collect()
        }
    }
}
