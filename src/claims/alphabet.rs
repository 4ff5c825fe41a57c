//! Which letters may have a value or a range at each formula: a quick, generous guess at what `scope` finds.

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

pub fn bit(letter: &[u8]) -> u64 {
    match letter {
        [latin] if latin.is_ascii_alphabetic() => 1 << (latin - b'A'),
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

    /// The alphabet of each piece.
    pub fn of_pieces(hypotheses: &Hypotheses) -> Vec<Self> {
        let pieces = &hypotheses.passage.pieces;
        let mut alphabets = vec![Self::default(); pieces.len()];
        let mut anywhere = Self { defined: bit(b"e") | bit(b"i"), ..Self::default() };
        for binding in hypotheses.bindings() {
            let own = Self::of(binding, hypotheses.passage.text);
            alphabets[binding.place] = alphabets[binding.place].with(own);
            anywhere.ranged |= own.ranged & bit(b"\\epsilon");
        }
        let (mut in_proof, mut in_aside, mut unit, mut start) = (anywhere, anywhere, Unit::Preamble, 0);
        for sentence in pieces.chunk_by(|a, b| a.sentence == b.sentence) {
            if std::mem::replace(&mut unit, sentence[0].unit) != unit {
                in_aside = anywhere;
            }
            let lasting = if matches!(unit, Unit::Aside(_)) { &mut in_aside } else { &mut in_proof };
            let (places, mut here) = (start..start + sentence.len(), *lasting);
            for place in places.clone() {
                here = here.with(alphabets[place]);
                if hypotheses.cues[place].outlasts_sentence() {
                    *lasting = lasting.with(alphabets[place]);
                }
            }
            start = places.end;
            alphabets[places].fill(here);
        }
        alphabets
    }
}
