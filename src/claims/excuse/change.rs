//! Words that take a letter's value away without a formula: "now double the mass", "let m denote the new mass".

use super::Excuse;
use crate::claims::decide::binding::{Binding, Says};
use crate::claims::decide::link::Proposition;
use crate::claims::text::cue::Cue;
use crate::claims::text::hypotheses::Hypotheses;
use crate::claims::text::passage::{Passage, Unit, Word};
use crate::claims::text::words::among;
use crate::model::Span;
use crate::parse::formula::letters_in;

/// How far back, in bytes, such words are looked for.
const REACH: u32 = 1000;

fn is_change(verb: &str, object: &str) -> bool {
    let is_verb = among! {verb; double doubles doubling halve halves halving triple triples tripling swap swaps swapping
    interchange interchanging exchange exchanging increase decrease raise lower rescale rescaling};
    is_verb && among! {object; the its it them both each their two rows columns}
        || among! {verb; is are was were} && among! {object; doubled halved tripled swapped interchanged}
}

pub fn excuse(hypotheses: &Hypotheses, place: usize, proposition: &Proposition) -> Option<Excuse> {
    let is_stale = |binding: &&Binding| is_introduced_again(hypotheses, place, binding);
    (proposition.used.iter().any(is_stale)
        || is_replaced(hypotheses, place, proposition)
        || follows_change(hypotheses.passage, place, proposition))
    .then(|| Excuse::undecided("the text may have changed a value that it uses"))
}

/// Whether a step between a definition and the claim at `place` says "let x be" or "let x denote" of its letter.
fn is_introduced_again(hypotheses: &Hypotheses, place: usize, definition: &Binding) -> bool {
    let passage = hypotheses.passage;
    let introduces = |other: &Binding| {
        (definition.place + 1..place).contains(&other.place)
            && matches!(passage.pieces[other.place].unit, Unit::Step(_))
            && passage.pieces[other.place].chain.signs.is_empty()
            && hypotheses.cues[other.place] == Cue::Lasting
            && passage.after(other.place).next().is_some_and(|word| among! {word.text; be denote now})
    };
    matches!(definition.says, Says::Value { .. }) && hypotheses.near(&definition.name, place).iter().any(introduces)
}

/// "Replacing ε by ε/2", "with δ/2 in place of δ" or "after relabelling", between a definition and the claim at `place`.
fn is_replaced(hypotheses: &Hypotheses, place: usize, proposition: &Proposition) -> bool {
    let passage = hypotheses.passage;
    let definitions = || proposition.used.iter().filter(|binding| matches!(binding.says, Says::Value { .. }));
    let Some(since) = text_since(passage, definitions().copied(), place) else { return false };
    let names_defined = |verb: Word| {
        let mut object = passage.places_in(Span { start: verb.span.end, end: since.end.min(verb.span.end + 8) });
        object.any(|object| {
            definitions().any(|binding| binding.place < object && hypotheses.mentions(object, &binding.name))
        })
    };
    ["replac", "place", "halving", "doubling"]
        .iter()
        .flat_map(|verb| passage.words_starting(verb, since))
        .any(names_defined)
        || passage.words_starting("relabel", since).next().is_some()
}

/// Whether the text changes something between the claim at `place` and a given number or matrix that it uses.
fn follows_change(passage: &Passage, place: usize, proposition: &Proposition) -> bool {
    let is_data = |binding: &&Binding| match binding.says {
        Says::Value { body, .. } => {
            passage.tex(body).starts_with("\\begin") || letters_in(passage.tex(body)).next().is_none()
        }
        _ => false,
    };
    let Some(since) = text_since(passage, proposition.used.iter().copied().filter(is_data), place) else {
        return false;
    };
    let mut verb = "";
    passage.words(since).any(|word| is_change(std::mem::replace(&mut verb, word.text), word.text))
}

/// From the first of the `definitions` to the claim at `place`, within reach.
fn text_since<'b>(passage: &Passage, definitions: impl Iterator<Item = &'b Binding>, place: usize) -> Option<Span> {
    let given = definitions.map(|binding| binding.span.end).min()?;
    let end = passage.pieces[place].span.start;
    Some(Span { start: given.max(end.saturating_sub(REACH)), end })
}
