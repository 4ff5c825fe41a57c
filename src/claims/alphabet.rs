//! Which letters may have a value or a range at each formula: a quick, generous guess at what `scope` finds.

use std::cmp::Reverse;

use super::decide::binding::{Binding, Kind, Says};
use super::text::hypotheses::Hypotheses;
use super::text::passage::Unit;
use crate::parse::formula::letters_in;

/// Sets of letters, one bit each. Greek ones share bits, which lets more through.
#[derive(Clone, Copy, Default)]
pub struct Alphabet {
    pub defined: u64,
    pub functions: u64,
    pub ranged: u64,
    /// Those that a definition may bring into a formula.
    pub substituted: u64,
}

#[inline(always)]
pub fn bit(letter: &[u8]) -> u64 {
    match letter {
        [latin] => u64::from(latin.is_ascii_alphabetic()) << (latin.wrapping_sub(b'A') % 64),
        _ => greek_bit(letter),
    }
}

fn greek_bit(letter: &[u8]) -> u64 {
    match letter {
        b"\\varepsilon" | b"\\epsilon" | b"\\eta" => 1 << 58,
        b"\\delta" | b"\\lambda" => 1 << 59,
        b"\\alpha" | b"\\varphi" => 1 << 60,
        b"\\beta" | b"\\sigma" => 1 << 61,
        b"\\gamma" | b"\\omega" | b"\\kappa" => 1 << 62,
        b"\\mu" | b"\\tau" => 1 << 63,
        _ => 0,
    }
}

/// The bit of the letter that a name starts with.
pub fn bit_of_name(name: &str) -> u64 {
    letters_in(name).next().map_or(0, |letter| bit(letter.as_bytes()))
}

impl Alphabet {
    fn of(binding: &Binding, text: &str) -> Self {
        let (letter, none) = (bit_of_name(&binding.name), Self::default());
        match &binding.says {
            Says::Value { parameters, body, .. } => Self {
                defined: letter,
                functions: if parameters.is_empty() { 0 } else { letter },
                substituted: letters_in(&text[body.range()]).fold(0, |all, letter| all | bit(letter.as_bytes())),
                ..none
            },
            Says::Bound { .. } | Says::Kind(Kind::Natural) => Self { ranged: letter, ..none },
            _ => none,
        }
    }

    fn with(self, other: Self) -> Self {
        Self {
            defined: self.defined | other.defined,
            functions: self.functions | other.functions,
            ranged: self.ranged | other.ranged,
            substituted: self.substituted | other.substituted,
        }
    }
}

/// Gives the alphabet of each sentence of an item, in order.
pub struct Alphabets<'h> {
    hypotheses: &'h Hypotheses<'h>,
    /// Those not yet reached, with the next one last.
    bindings: Vec<&'h Binding>,
    anywhere: Alphabet,
    in_proof: Alphabet,
    in_aside: (Unit, Alphabet),
}

impl<'h> Alphabets<'h> {
    pub fn new(hypotheses: &'h Hypotheses<'h>) -> Self {
        let mut bindings: Vec<_> =
            hypotheses.bindings().filter(|binding| !matches!(binding.says, Says::Nothing | Says::Unread)).collect();
        bindings.sort_unstable_by_key(|binding| Reverse(binding.place));
        let has_epsilon = bindings.iter().any(|binding| binding.name.ends_with("epsilon"));
        let ranged = if has_epsilon { bit(b"\\epsilon") } else { 0 };
        let anywhere = Alphabet { defined: bit(b"e") | bit(b"i"), ranged, ..Alphabet::default() };
        Self { hypotheses, bindings, anywhere, in_proof: anywhere, in_aside: (Unit::Preamble, anywhere) }
    }

    /// The alphabet of the next sentence, whose pieces end before `end`.
    pub fn next(&mut self, unit: Unit, end: usize) -> Alphabet {
        if self.in_aside.0 != unit {
            self.in_aside = (unit, self.anywhere);
        }
        let lasting = if matches!(unit, Unit::Aside(_)) { &mut self.in_aside.1 } else { &mut self.in_proof };
        let mut here = *lasting;
        while let Some(binding) = self.bindings.pop_if(|binding| binding.place < end) {
            let own = Alphabet::of(binding, self.hypotheses.passage.text);
            here = here.with(own);
            if self.hypotheses.cues[binding.place].outlasts_sentence() {
                *lasting = lasting.with(own);
            }
        }
        here
    }
}
