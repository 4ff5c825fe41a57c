//! Titles, and other short texts that mix words with formulas and a little emphasis.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag};

use super::alphabet::translate;
use crate::parse;

pub enum Piece<'a> {
    Words(String),
    Tex(&'a str),
    /// The HTML tag that an emphasis mark stands for.
    Emphasis(&'static str),
}

pub fn pieces(text: &str) -> Vec<Piece<'_>> {
    let formulas = parse::formulas_in(text).into_iter();
    let mut found: Vec<_> = formulas.map(|each| (each.span().range(), Piece::Tex(&text[each.tex.range()]))).collect();
    if text.contains('*') {
        let mut masked = text.to_owned();
        found.iter().for_each(|(range, _)| masked.replace_range(range.clone(), &"x".repeat(range.len())));
        found.extend(emphasis(&masked));
        found.sort_by_key(|(range, _)| range.start);
    }
    let (mut pieces, mut at) = (Vec::new(), 0);
    for (range, piece) in found {
        pieces.extend([words(&text[at..range.start]), piece]);
        at = range.end;
    }
    pieces.push(words(&text[at..]));
    pieces
}

/// The asterisks that Markdown reads as emphasis.
fn emphasis(text: &str) -> Vec<(Range<usize>, Piece<'static>)> {
    let marks = Parser::new(text).into_offset_iter().filter_map(|(event, Range { start, end })| {
        let (width, open, close) = match event {
            Event::Start(Tag::Emphasis) => (1, "<em>", "</em>"),
            Event::Start(Tag::Strong) => (2, "<strong>", "</strong>"),
            _ => return None,
        };
        let pair = [(start..start + width, Piece::Emphasis(open)), (end - width..end, Piece::Emphasis(close))];
        text[start..].starts_with('*').then_some(pair)
    });
    marks.flatten().collect()
}

/// Reads `\$`, and the accents that TeX users put in names, such as `H\"older`.
fn words(text: &str) -> Piece<'static> {
    let (mut out, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('\\') {
        out += before;
        let mut letters = after.chars();
        let accent = letters.next().and_then(|c| translate(c, "\"'`^~", "\u{308}\u{301}\u{300}\u{302}\u{303}"));
        rest = after;
        if let Some((accent, letter)) = accent.zip(letters.next().filter(char::is_ascii_alphabetic)) {
            out.extend([letter, accent]);
            rest = letters.as_str();
        } else if !after.starts_with('$') {
            out.push('\\');
        }
    }
    Piece::Words(out + rest)
}
