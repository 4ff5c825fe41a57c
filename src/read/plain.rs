//! Arithmetic that is written without dollars, such as "194 = 11 × 17 + 7".

use crate::model::Span;

const MAX_LENGTH: usize = 2000;

fn is_operator(c: char) -> bool {
    "+-−*×·÷/^".contains(c)
}

/// The equation of numbers that starts at `start`, if nothing next to it can be part of it, and how far was looked.
pub fn arithmetic_at(text: &str, start: usize) -> (Option<Span>, usize) {
    let is_part = |c: char| c.is_ascii_digit() || is_operator(c) || " ().,=".contains(c);
    let run = &text[start..];
    let run = &run[..run.find(|c| !is_part(c)).unwrap_or(run.len())];
    // A comma or a point ends it, unless digits are on both sides.
    let stop = run.match_indices(['.', ',']).find(|(at, _)| !run[at + 1..].starts_with(|c: char| c.is_ascii_digit()));
    let run = &run[..stop.map_or(run.len(), |(at, _)| at)];
    let end = start + run.len().max(1);
    if !run.contains('=') || run.len() > MAX_LENGTH {
        return (None, end);
    }
    let (before, after) = (text[..start].trim_end_matches(' '), &text[start + run.len()..]);
    let mut sides: Vec<_> = run.split('=').map(str::trim).collect();
    // A letter, a unit or a sign beside the run may belong to its first or last side.
    let last_word = before.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let is_open_before = before.ends_with(|c: char| !c.is_alphabetic() && !"=:;,.\n>".contains(c))
        || matches!(
            last_word,
            "x" | "of"
                | "mod"
                | "times"
                | "plus"
                | "minus"
                | "by"
                | "over"
                | "sqrt"
                | "log"
                | "ln"
                | "sin"
                | "cos"
                | "tan"
                | "choose"
        )
        || last_word.len() == 1
        || before.len() == start && before.ends_with(|c: char| c != '\n' && c != '=');
    let next_word = after.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let is_open_after = !after.is_empty()
        && !after.starts_with(|c: char| c.is_alphabetic() || ".,;:\r\n[\"".contains(c))
        || !next_word.is_empty()
            && (!run.ends_with(' ') || next_word.len() == 1 || matches!(next_word, "mod" | "times" | "pi" | "sqrt"));
    sides.truncate(sides.len() - usize::from(is_open_after));
    let is_whole = |side: &&str| {
        side.matches('(').count() == side.matches(')').count()
            && side.ends_with(|c: char| c.is_ascii_digit() || c == ')')
            && !side.starts_with(['*', '/', '+'])
    };
    let whole: Vec<_> = sides
        .into_iter()
        .skip(usize::from(is_open_before))
        .skip_while(|side| !is_whole(side))
        .take_while(is_whole)
        .collect();
    let has_operation = whole.iter().any(|side| side.chars().skip(1).any(is_operator));
    let found = whole.first().zip(whole.last()).filter(|_| whole.len() > 1 && has_operation);
    (
        found.map(|(first, last)| {
            Span::new(nom::Offset::offset(text, *first), nom::Offset::offset(text, *last) + last.len())
        }),
        end,
    )
}
