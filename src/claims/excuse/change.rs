//! Words that change a quantity without a formula: after "now double the mass", `m` is no longer what was given.

use super::Excuse;
use crate::claims::decide::binding::{Binding, Says};
use crate::claims::decide::link::Proposition;
use crate::claims::text::passage::Passage;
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

/// Whether the text changes something between the claim at `place` and a given number or matrix that it uses.
pub fn excuse(passage: &Passage, place: usize, proposition: &Proposition) -> Option<Excuse> {
    let is_data = |binding: &&&Binding| match binding.says {
        Says::Value { body, .. } => {
            passage.tex(body).starts_with("\\begin") || letters_in(passage.tex(body)).next().is_none()
        }
        _ => false,
    };
    let given = proposition.used.iter().filter(is_data).map(|binding| binding.span.end).min()?;
    let end = passage.pieces[place].span.start;
    let mut words = passage.words(Span { start: given.max(end.saturating_sub(REACH)), end }).peekable();
    while let Some(word) = words.next() {
        if is_change(word.text, words.peek()?.text) {
            return Some(Excuse::undecided("the text may have changed a value that it uses"));
        }
    }
    None
}
