//! What words say about a letter: "a positive integer n", "let x be real".

use super::cue::is_filler;
use super::hypotheses::WINDOW;
use super::passage::{FORMULA, Passage};
use super::words::among;
use crate::claims::decide::binding::{Kind, Says};
use crate::model::Span;

/// What an adjective or noun says about the letter that it describes.
pub fn description(word: &str) -> Option<Says> {
    let zero = |upper, strict| Says::Bound { upper, strict, limit: None };
    Some(match word {
        "real" | "reals" | "rational" | "rationals" => Says::Kind(Kind::Real),
        "integer" | "integers" | "whole" => Says::Kind(Kind::Integer),
        "natural" | "naturals" => Says::Kind(Kind::Natural),
        "complex" => Says::Kind(Kind::Complex),
        "positive" => zero(false, true),
        "nonnegative" => zero(false, false),
        "negative" => zero(true, true),
        "nonzero" => Says::Nothing,
        "even" | "odd" | "prime" | "large" | "small" | "distinct" | "irrational" | "non" | "sufficiently"
        | "enough" => Says::Unread,
        _ => return None,
    })
}

/// Hands `add` what is said about the letter at `place`, with the word that says it.
pub fn descriptions(passage: &Passage, place: usize, mut add: impl FnMut(Says, Span)) {
    // Letters listed together share their description.
    let is_listed = |word: &str| matches!(word, FORMULA | "," | "and");
    let formula = passage.pieces[place].formula;
    let first = (0..=place)
        .rev()
        .take(WINDOW)
        .take_while(|&other| passage.pieces[other].formula == formula)
        .last()
        .unwrap_or(place);
    let before = passage
        .before(first)
        .take_while(|word| is_filler(word.text) && word.text != "be" || description(word.text).is_some());
    let mut found: Vec<_> = before.filter_map(|word| Some((description(word.text)?, word.span))).collect();
    let mut after = passage.after(place).peekable();
    let is_adjacent = after.peek().is_some_and(|word| description(word.text).is_some());
    while after.next_if(|word| is_listed(word.text)).is_some() {}
    if after.next_if(|word| word.text == "be").is_some() || is_adjacent {
        let ends = |word: &str| is_listed(word) || among! {word; ";" with such satisfying given};
        let described = after.take_while(|word| !ends(word.text)).filter(|word| !is_filler(word.text));
        found.extend(described.map(|word| (description(word.text).unwrap_or(Says::Unread), word.span)));
    }
    // "a real matrix", "non-negative": with a word that we do not know, the rest may not be about the letter.
    let is_clear = found.iter().all(|(says, span)| {
        !matches!(says, Says::Unread) || description(passage.tex(*span)).is_some() && passage.tex(*span) != "non"
    });
    found.into_iter().for_each(|(says, span)| add(if is_clear { says } else { Says::Unread }, span));
}
