//! Whose step or fact a phrase names: this item's, a linked item's, or a book's.

use smallvec::SmallVec;

use super::inline::LINK;
use super::labels::{Labels, blank, list_mark, step_keyword};
use crate::model::{BlockKind, Body, Owner, Span};

/// How many earlier links a pronoun can point to.
const CANDIDATES: usize = 12;
const RESULTS: [&str; 10] = [
    "theorem",
    "lemma",
    "proposition",
    "corollary",
    "example",
    "counterexample",
    "item",
    "result",
    "proof",
    "refutation",
];

/// Splits off the last word of `text`, which is empty if punctuation comes last.
pub fn last_word(text: &str) -> (&str, &str) {
    let text = text.trim_end();
    text.split_at(text.trim_end_matches(char::is_alphabetic).len())
}

/// `None` where the phrase points outside the library, as in "step 2.1 of Algorithm B".
pub fn owner_of(masked: &str, phrase: Span, paragraph: Span, body: &Body) -> Option<Owner> {
    let labels = Labels(masked);
    let before = &masked[paragraph.start as usize..phrase.start as usize];
    let after = past_further_steps(labels, &masked[phrase.end as usize..paragraph.end as usize]);
    let words: SmallVec<[&str; 5]> =
        after.split_whitespace().take(5).map(|word| word.trim_matches(['*', '_'])).collect();
    let is_link = |word: &str| word.starts_with(LINK as char);
    let link_at = |word: &str| body.links.partition_point(|link| link.span.start < labels.span(word).start);
    let earlier = body.links.partition_point(|link| link.span.start < phrase.start);
    let links_since = |start: u32| -> Vec<usize> {
        (0..earlier).rev().take(CANDIDATES).take_while(|&link| body.links[link].span.start >= start).collect()
    };
    let is_result = |word: &str| RESULTS.contains(&word.trim_end_matches(|c: char| !c.is_alphabetic()));
    let lead = last_word(before).1;
    let is_lead = |words: &[&str]| words.iter().any(|word| lead.eq_ignore_ascii_case(word));
    let is_possessive =
        is_lead(&["its", "whose", "their"]) || ["@'s", "@’s"].iter().any(|end| before.trim_end().ends_with(end));
    let points_back = match words.as_slice() {
        ["of", link, ..] | ["of" | "in", "the", "proof", "of", link] if is_link(link) => {
            return Some(Owner::Linked(vec![link_at(link)]));
        }
        ["of" | "in", "this", result, ..] if is_result(result) => return Some(Owner::Here),
        [word, ..] if !body.steps.is_empty() && points_here(word) && !is_possessive => return Some(Owner::Here),
        ["in" | "from", link, ..] if is_link(link) => return Some(Owner::Either(vec![link_at(link)])),
        ["of" | "in", "that" | "its", result, ..] | ["of" | "in", "the", "cited", result, ..] => is_result(result),
        ["of", name, ..] | ["of" | "in", "the", "proof", "of", name] if names_a_source(name) => return None,
        [there, ..] => there.strip_prefix("there").is_some_and(|rest| rest.starts_with(['.', ',', ';', ')'])),
        [] => false,
    };
    let in_step = matches!(body.block_at(phrase.start).map(|block| block.kind), Some(BlockKind::Step(_)));
    if points_back || is_possessive {
        let near = links_since(paragraph.start);
        // Inside a proof, "by step 2.1 there" may speak of a point or a set.
        let is_sure = !near.is_empty() && (is_possessive || !in_step || words.len() > 2 && is_result(words[2]));
        return Some(if is_sure { Owner::Linked(near) } else { Owner::Either(links_since(0)) });
    }
    let candidates = if body.steps.is_empty() {
        links_since(0)
    } else if is_lead(&["by"]) || in_step && !is_lead(&["at", "in", ""]) {
        Vec::new()
    } else {
        let reach = before.len().saturating_sub(400);
        let stop =
            before.as_bytes()[reach..].windows(2).rposition(|pair| pair[0] == b'.' && pair[1].is_ascii_whitespace());
        links_since(paragraph.start + (reach + stop.unwrap_or(0)) as u32)
    };
    Some(if candidates.is_empty() { Owner::Here } else { Owner::Either(candidates) })
}

fn points_here(word: &str) -> bool {
    matches!(word.trim_end_matches(|c: char| !c.is_alphabetic()), "above" | "below" | "here")
}

fn names_a_source(word: &str) -> bool {
    let own_parts = ["Proof", "Statement", "Claim", "Case", "Verification", "Refutation"];
    word.starts_with(|c: char| c.is_uppercase() || c == '[') && !own_parts.iter().any(|part| word.starts_with(part))
}

/// In "step 1.1 and step 1.2 of [[x]]" the last words cover both.
fn past_further_steps<'a>(labels: Labels<'a>, mut text: &'a str) -> &'a str {
    for _ in 0..CANDIDATES {
        let next = list_mark(text).and_then(|(rest, _)| step_keyword(rest)).and_then(|(rest, _)| blank(rest));
        let Ok((rest, _)) = next.and_then(|(rest, _)| labels.step_range(rest)) else { break };
        text = rest;
    }
    text
}
