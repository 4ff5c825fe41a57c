//! The lines that go with a step when it moves: its own, and the comments just above it.

use super::Remark;
use crate::model::{Item, Span};

/// One slot for each step but the last, which never moves. What lies between slots stays where it is.
pub fn of(item: &Item, places: &[usize]) -> Result<Vec<Span>, Remark> {
    let (text, steps) = (item.source.text.as_str(), &item.body().steps);
    let refuse = |at: usize, why: &str| {
        Err(Remark::new(&item.source, steps[at].label.span, format!("step {} {why}", steps[at].label.value)))
    };
    let mut slots = Vec::new();
    let (mut start, mut highest) = (first_line(item, 0), 0);
    for at in 0..steps.len() - 1 {
        let next = first_line(item, at + 1);
        let own_end = line_end(text, steps[at].span.trimmed(text).end as usize);
        if next < own_end {
            return refuse(at, "shares a line with the next step, and steps have to move");
        }
        let end = last_line_end(item, own_end, next);
        slots.push(Span::new(start, end));
        let gap = Span::new(end, next).trimmed(text);
        highest = highest.max(places[at]);
        start = match gap.range().is_empty() {
            false if is_comment(item, gap) => line_start(text, gap.start as usize),
            false if highest > at => {
                return refuse(at, "is followed by a heading or other text that a step would have to move past");
            }
            _ => next,
        };
    }
    Ok(slots)
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |before| before + 1)
}

/// Before the line break, which belongs to the gap.
fn line_end(text: &str, at: usize) -> usize {
    text[at..].find(['\r', '\n']).map_or(text.len(), |length| at + length)
}

fn first_line(item: &Item, step: usize) -> usize {
    let (text, start) = (&item.source.text, item.body().steps[step].span.start as usize);
    let dash = text[..start].trim_end().strip_suffix('-').filter(|_| !item.source.is_markdown());
    line_start(text, dash.map_or(start, str::len))
}

/// Carries a step's `end` past what still belongs to it: the rest of a comment, or YAML's closing brackets.
fn last_line_end(item: &Item, end: usize, next: usize) -> usize {
    let text = &item.source.text;
    if item.source.is_markdown() {
        let open = Span::new(0, end).select(&item.body().comments, |comment| *comment).last();
        return open.map_or(end, |comment| line_end(text, end.max(comment.end as usize)).min(next));
    }
    let mut own = text[end..next].trim_end();
    while let Some((before, _)) = own.rsplit_once('\n').filter(|(_, line)| line.trim_start().starts_with('#')) {
        own = before.trim_end();
    }
    line_end(text, end + own.len())
}

fn is_comment(item: &Item, gap: Span) -> bool {
    let comments = gap.select(&item.body().comments, |comment| *comment);
    let visible = |span: &Span| item.source.text[span.range()].split_whitespace().map(str::len).sum::<usize>();
    !item.source.is_markdown() || comments.iter().map(visible).sum::<usize>() == visible(&gap)
}
