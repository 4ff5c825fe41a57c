//! References to steps and facts in prose.

use super::labels::{Labels, blank, list_mark, step_keyword};
use super::owner::{last_word, owner_of};
use crate::model::{Block, BlockKind, Body, FactMention, Owner, Role, Span, StepPhrase, StepRange, TagKind};

/// Before "step", these make it a step size.
const SIZE_WORDS: [&str; 5] = ["time", "grid", "mesh", "sampling", "constant"];
/// After these, a bare number that is one of the proof's labels names that step.
const CITING_WORDS: [&str; 13] = [
    "by",
    "from",
    "in",
    "of",
    "with",
    "and",
    "uses",
    "using",
    "applying",
    "contradicting",
    "contradicts",
    "case",
    "cases",
];

pub fn find(masked: &str, body: &mut Body) {
    for block in body.blocks.clone() {
        if body.role_at(block.span.start) == Role::References {
            continue;
        }
        let mut from = block.span.start;
        for skipped in labels_and_tags(body, block).into_iter().filter(|span| block.span.contains(*span)) {
            scan(masked, Span { start: from, end: skipped.start.max(from) }, block.span, body);
            from = skipped.end.max(from);
        }
        scan(masked, Span { start: from, ..block.span }, block.span, body);
    }
}

/// The parts of a fact or step that are not prose. A tag's note is prose.
fn labels_and_tags(body: &Body, block: Block) -> Vec<Span> {
    match block.kind {
        BlockKind::Fact(fact) => vec![body.facts[fact].label.span],
        BlockKind::Step(step) => {
            let step = &body.steps[step];
            let tags = block.span.select(&step.tags, |tag| tag.span).iter().map(|tag| match tag.kind {
                TagKind::Word { note: Some(note), .. } => Span { end: note.start, ..tag.span },
                _ => tag.span,
            });
            std::iter::once(step.label.span).chain(tags).collect()
        }
        _ => Vec::new(),
    }
}

/// Every label has a digit, so the scan jumps from one number to the next.
fn scan(masked: &str, span: Span, paragraph: Span, body: &mut Body) {
    let (mut at, end) = (span.start as usize, span.end as usize);
    let text = &masked[..end];
    while let Some(skipped) = first_digit(&text.as_bytes()[at..]) {
        at += skipped;
        let before = &text[paragraph.start as usize..at];
        let found = match before.as_bytes() {
            [.., b'F' | b'A' | b'L' | b'C'] => fact_mention(masked, &text[at - 1..], paragraph, body),
            _ => step_phrase(masked, before, &text[at..], paragraph, body),
        };
        at = found
            .unwrap_or_else(|| end - text[at..].trim_start_matches(|c: char| c.is_ascii_digit() || c == '.').len());
    }
}

/// Digits are rare in prose, and a whole chunk is tested in a few instructions.
fn first_digit(bytes: &[u8]) -> Option<usize> {
    const CHUNK: usize = 32;
    let has_no_digit = |chunk: &&[u8; CHUNK]| !chunk.iter().fold(false, |found, byte| found | byte.is_ascii_digit());
    let skipped = CHUNK * bytes.as_chunks().0.iter().take_while(has_no_digit).count();
    bytes[skipped..].iter().position(u8::is_ascii_digit).map(|at| skipped + at)
}

/// Reads the phrase whose first label starts `text`, and returns where it ends.
fn step_phrase<'a>(masked: &'a str, before: &'a str, text: &'a str, paragraph: Span, body: &mut Body) -> Option<usize> {
    let labels = Labels(masked);
    let (mut rest, first) = labels.step_range(text).ok()?;
    let (earlier, word) = last_word(before.trim_end_matches('~'));
    let is_keyword =
        step_keyword(word).is_ok_and(|(rest, _)| rest.is_empty()) && !SIZE_WORDS.contains(&last_word(earlier).1);
    let exists = |range: &StepRange| range.ends().all(|end| body.step_index.contains_key(&end.value));
    let is_bare = CITING_WORDS.iter().any(|citing| word.eq_ignore_ascii_case(citing)) && exists(&first);
    if !(is_keyword && first.first.value.phase > 0 || is_bare) {
        return None;
    }
    let mut members = vec![first];
    while let Ok((after, mark)) = list_mark(rest)
        && let Ok((after, member)) = blank(after).and_then(|(after, _)| labels.step_range(after))
    {
        // In "by step 1.1, 2.5 is a bound" the list has ended.
        let is_announced = is_keyword && (word.len() > "step".len() || mark != ",") && member.first.value.phase > 0;
        if !is_announced && !exists(&member) {
            break;
        }
        members.push(member);
        rest = after;
    }
    let keyword = is_keyword.then(|| labels.span(word));
    let span = keyword.unwrap_or(first.first.span).through(members.last()?.span());
    let owner = if is_keyword { owner_of(masked, span, paragraph, body) } else { Some(Owner::Here) };
    body.step_phrases.extend(owner.map(|owner| StepPhrase { span, keyword, members, owner }));
    Some(span.end as usize)
}

fn fact_mention<'a>(masked: &'a str, text: &'a str, paragraph: Span, body: &mut Body) -> Option<usize> {
    let labels = Labels(masked);
    let (rest, range) = labels.fact_range(text).ok()?;
    let span = range.span();
    let before = &masked[paragraph.start as usize..span.start as usize];
    let after = &masked[span.end as usize..paragraph.end as usize];
    let exists = body.fact_index.contains_key(&range.first.value);
    let end = Some(labels.span(rest).start as usize);
    let Some(bracket) = citation_around(before, after)
        .map(|(left, right)| Span::new(span.start as usize - left, span.end as usize + right))
    else {
        // `(F1)` names an axiom.
        if exists && before.ends_with(char::is_whitespace) {
            body.fact_mentions.push(FactMention { range, owner: Owner::Here });
        }
        return end;
    };
    let in_fact = matches!(body.block_at(span.start).map(|block| block.kind), Some(BlockKind::Fact(_)));
    let opens_sentence = masked[..bracket.start as usize].trim_end().ends_with('.');
    let next = masked[bracket.end as usize..].trim_start();
    if !exists && in_fact && opens_sentence && !next.starts_with(char::is_lowercase) {
        body.buried_facts.push(range.first);
    } else if let Some(owner) = owner_of(masked, bracket, paragraph, body) {
        body.fact_mentions.push(FactMention { range, owner });
    }
    end
}

/// How far the brackets of a citation such as `[F4, F10]` reach on each side of one of its entries.
fn citation_around(before: &str, after: &str) -> Option<(usize, usize)> {
    const REACH: usize = 200;
    let is_bracket = |byte: u8| matches!(byte, b'[' | b']');
    let left = before.bytes().rev().take(REACH).position(is_bracket)? + 1;
    let right = after.bytes().take(REACH).position(is_bracket)? + 1;
    let is_entry = before.trim_end().ends_with(['[', ',', ';']) || last_word(before).1 == "and";
    let is_enclosed = before[before.len() - left..].starts_with('[') && after[..right].ends_with(']');
    let is_markdown_link = after[right..].starts_with("(http");
    (is_entry && is_enclosed && !is_markdown_link).then_some((left, right))
}
