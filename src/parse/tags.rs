//! The tags that close a step, and the end mark.

use super::inline::FORMULA;
use super::labels::{Labels, blank, list_mark, step_keyword};
use crate::model::{Span, Tag, TagKind};

const END_MARKS: [&str; 5] = ["∎", "□", "■", "QED", "Q.E.D"];
const END_FORMULAS: [&str; 4] = ["$\\square$", "$\\blacksquare$", "$\\Box$", "$\\qed$"];

/// The `[…]` that ends a paragraph.
pub fn closing_bracket(masked: &str, paragraph: Span) -> Option<Span> {
    let text = &masked[paragraph.range()];
    let close = memchr::memrchr(b']', text.as_bytes())?;
    let trailing = text[close + 1..].trim_matches(|c: char| c.is_whitespace() || c == '.' || c == FORMULA as char);
    let has_formula = || text[close..].contains(FORMULA as char);
    let open = memchr::memrchr(b'[', &text.as_bytes()[..close])?;
    // "… by [F1]." is a sentence with a citation, not a sentence with tags.
    let ends_sentence =
        text[close + 1..].trim_start().starts_with('.') && text[..open].trim_end().ends_with(char::is_alphabetic);
    let only_end_mark = END_MARKS.contains(&trailing) || trailing.is_empty() && !(text.ends_with('.') && has_formula());
    let start = paragraph.start as usize;
    (only_end_mark && !ends_sentence).then(|| Span::new(start + open, start + close + 1))
}

/// The end mark of a paragraph, just before or after its tags.
pub fn end_mark(prose: &str, paragraph: Span, bracket: Option<Span>) -> Option<Span> {
    let ending = |end: u32| {
        let text = prose[paragraph.start as usize..end as usize].trim_end().trim_end_matches('.');
        let mark = END_MARKS.iter().chain(&END_FORMULAS).find(|mark| text.ends_with(**mark))?;
        let end = paragraph.start as usize + text.len();
        Some(Span::new(end - mark.len(), end))
    };
    ending(paragraph.end).or_else(|| ending(bracket?.start))
}

/// Reads the comma-separated tags in `list`.
pub fn read_tags(masked: &str, list: Span) -> Vec<Tag> {
    let labels = Labels(masked);
    let mut tags: Vec<Tag> = Vec::new();
    for entry in masked[list.range()].split([',', ';']).map(str::trim).filter(|entry| !entry.is_empty()) {
        let known = tags.len();
        if add_references(labels, entry, &mut tags).is_some() {
            continue;
        }
        tags.truncate(known);
        let span = labels.span(entry);
        let (head, note) =
            entry.split_once(':').map_or((entry, None), |(head, note)| (head.trim_end(), Some(note.trim())));
        let (name, argument) =
            head.split_once(char::is_whitespace).map_or((head, None), |(name, rest)| (name, Some(rest.trim())));
        // A note is free text, so several words after its comma still belong to it.
        if let Some(Tag { span: whole, kind: TagKind::Word { note: Some(earlier), .. } }) = tags.last_mut()
            && argument.is_some()
            && !name.contains(['-', '.'])
        {
            (whole.end, earlier.end) = (span.end, span.end);
            continue;
        }
        let (argument, note) = (argument.map(|text| labels.span(text)), note.map(|text| labels.span(text)));
        tags.push(Tag { span, kind: TagKind::Word { name: name.to_ascii_lowercase(), argument, note } });
    }
    tags
}

/// Succeeds for an entry made only of references, such as `F1` or `steps 1.1 and 2.1`.
fn add_references<'a>(labels: Labels<'a>, entry: &'a str, tags: &mut Vec<Tag>) -> Option<()> {
    let mut rest = entry.strip_prefix("and ").unwrap_or(entry);
    loop {
        let label = step_keyword(rest).and_then(|(after, _)| blank(after)).map_or(rest, |(after, _)| after);
        let steps = labels.step_range(label).map(|(after, range)| (after, TagKind::Steps(range)));
        let (after, kind) =
            steps.or_else(|_| labels.fact_range(rest).map(|(after, range)| (after, TagKind::Facts(range)))).ok()?;
        tags.push(Tag { span: labels.span(&rest[..rest.len() - after.len()]), kind });
        if after.is_empty() {
            return Some(());
        }
        rest = list_mark(after).ok()?.0;
    }
}
