//! Numbers that may or may not name a step. Rewriting one could change the mathematics, and leaving
//! it could make a reference stale, so each keeps its proof from being renumbered.

use super::mentions::{Mention, Text};
use super::{Orders, Remark};
use crate::model::{Item, Library, Role, Span, StepPhrase};
use crate::parse::parse_step_label;

/// How far from a link, in bytes, a number may still be a step of the linked item.
const REACH: u32 = 80;

/// A number after one of these is that of a result in a book.
const NUMBERED: &str =
    "lemma theorem proposition corollary definition example exercise remark section chapter equation";

/// After these, "with step 1.5" cites a step. After any other word it may give a step size.
const BEFORE_WITH: &str = "together along combined combine combining compare compared comparing comparison agrees \
    consistent and so which this it that as";

/// Before "step", these rule out a step size.
const BEFORE_STEP: &str = "by in from see and or to since as because so then that whose its contradicts contradicting";

fn is_listed(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

/// The words of the clause before `at`, nearest first.
fn words_before(prose: &str, at: u32) -> impl Iterator<Item = &str> {
    let words = prose[..at as usize].split_whitespace().rev();
    words.take_while(|word| word.ends_with(char::is_alphabetic))
}

/// Whether the phrase can only be a reference to steps.
pub fn is_sure(prose: &str, phrase: &StepPhrase) -> bool {
    let before: Vec<_> = words_before(prose, phrase.span.start).take(3).collect();
    let after = prose[phrase.span.end as usize..].trim_start();
    let Some(keyword) = phrase.keyword else {
        let opens_clause = matches!(before[..], [by] if is_listed(by, "by")) && after.starts_with(',');
        return opens_clause || before.first().is_some_and(|word| is_listed(word, "contradicts contradicting"));
    };
    match before[..] {
        _ if keyword.range().len() > "step".len() || after.starts_with("of [[") => true,
        [word, ..] if is_listed(word, BEFORE_STEP) => true,
        [with, word, ..] if is_listed(with, "with") => is_listed(word, BEFORE_WITH),
        _ => !before.iter().any(|word| is_listed(word, "a an")),
    }
}

/// The numbers in `text` that may name a step whose label changes, each with that step's proof.
pub fn doubts<'a>(
    text: &Text<'a>,
    mentions: &[Mention],
    library: &'a Library,
    orders: &Orders,
) -> Vec<(&'a Item, Remark)> {
    let (prose, body) = (text.source.prose(), text.body);
    let is_changed = |item: &&Item| orders.contains_key(item.source.path.as_str());
    let linked = |link: &crate::model::Link| library.resolve(&prose[link.target.range()]).map(|id| &library.items[id]);
    if !text.item.into_iter().chain(body.links.iter().filter_map(linked)).any(|item| is_changed(&item)) {
        return Vec::new();
    }
    let mut is_settled = vec![false; prose.len()];
    let labels =
        mentions.iter().map(|mention| mention.range.span()).chain(body.steps.iter().map(|step| step.label.span));
    labels.chain(body.fences.iter().map(|fence| fence.span)).for_each(|span| is_settled[span.range()].fill(true));
    let mut found = Vec::new();
    for block in body.blocks.iter().filter(|block| body.role_at(block.span.start) != Role::References) {
        let words = prose[block.span.range()].split(|c: char| !c.is_ascii_alphanumeric() && c != '.');
        for word in words.map(|word| word.trim_matches('.')) {
            let start = nom::Offset::offset(prose, word);
            let Some(label) = parse_step_label(word).filter(|_| !is_settled[start]) else { continue };
            let at = Span::new(start, start + word.len());
            let lead = prose[..start].trim_end_matches(|c: char| !c.is_alphanumeric());
            let lead = &lead[lead.trim_end_matches(char::is_alphabetic).len()..];
            let formula =
                body.formulas[..body.formulas.partition_point(|formula| formula.tex.start <= at.start)].last();
            let is_quantity = formula.is_some_and(|formula| formula.tex.contains(at)) && !is_listed(lead, "step steps");
            if is_quantity || is_listed(lead, NUMBERED) || prose[..start].trim_end().ends_with('§') {
                continue;
            }
            let before = body.links.partition_point(|link| link.span.end + REACH < at.start);
            let near = body.links[before..].iter().take_while(|link| link.span.start <= at.end + REACH);
            let mut holders: Vec<_> = text.item.into_iter().chain(near.filter_map(linked)).filter(is_changed).collect();
            holders.dedup_by_key(|item| std::ptr::from_ref(*item));
            for item in holders {
                let order = &orders[item.source.path.as_str()];
                let new =
                    item.body().step_index.get(&label).map(|&step| order.labels[step]).filter(|new| *new != label);
                let why = |new| {
                    format!(
                        "`{word}` may or may not name the step that would become {new}; write `by step {word}` in plain prose for the step, or `${word}$` for the number"
                    )
                };
                found.extend(new.map(|new| (item, Remark::new(text.source, at, why(new)))));
            }
        }
    }
    found
}
