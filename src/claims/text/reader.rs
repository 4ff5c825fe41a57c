//! What a whole item says about its numbers: which system they are in, and whether e, i and π are constants.

use super::cue::Cue;
use super::hypotheses::Hypotheses;
use super::passage::{FORMULA, Passage, Piece, Word};
use super::topics::Topic;
use super::vocabulary::Vocabulary;
use crate::claims::decide::binding::{Binding, Says};
use crate::claims::decide::numeric::Setting;
use crate::kernel::Relation;
use crate::model::Span;
use crate::parse::formula::{Reading, Sign, tokens};
use std::cell::OnceCell;

const ORDINARY_SYSTEMS: [&str; 10] =
    ["real", "reals", "rational", "rationals", "integer", "integers", "natural", "naturals", "complex", "ordinary"];

pub struct Reader<'a> {
    pub hypotheses: &'a Hypotheses<'a>,
    pub passage: &'a Passage<'a>,
    vocabulary: OnceCell<Vocabulary>,
    constants: [OnceCell<bool>; 3],
    logarithm: OnceCell<Option<Reading>>,
    /// `number_system` says that the numerals are ordinary numbers.
    pub is_ordinary: bool,
}

impl<'a> Reader<'a> {
    pub fn new(hypotheses: &'a Hypotheses<'a>) -> Self {
        let passage = hypotheses.passage;
        let system = passage.item.meta.number_system.as_ref().map(|system| system.value.to_lowercase());
        let is_ordinary = system.is_some_and(|system| ORDINARY_SYSTEMS.contains(&system.trim_end_matches(" numbers")));
        Self {
            hypotheses,
            passage,
            vocabulary: OnceCell::new(),
            constants: Default::default(),
            logarithm: OnceCell::new(),
            is_ordinary,
        }
    }

    /// Whether `e`, `i` or `\pi` is the constant in this item.
    pub fn is_constant(&self, name: &str) -> bool {
        let has = |topic| self.vocabulary().has(topic);
        let is_free = || !self.uses_as_name(name);
        match name {
            "e" => *self.constants[0].get_or_init(|| {
                let is_raised = || {
                    self.passage.pieces.iter().any(|piece| {
                        tokens(self.passage.tex(piece.span)).any(|(token, from)| token == "e" && from.starts_with("e^"))
                    })
                };
                is_free()
                    && (self.is_ordinary
                        || has(Topic::Exponential)
                        || !has(Topic::NonCommutative) && !has(Topic::Modular) && is_raised())
            }),
            "i" => *self.constants[1].get_or_init(|| {
                is_free()
                    && (has(Topic::Complex)
                        || ["i^2=-1", "i^2 = -1", "e^{i", "e^{-i", "e^{2\\pi i"]
                            .iter()
                            .any(|form| self.passage.text.contains(form)))
            }),
            _ => *self.constants[2].get_or_init(is_free),
        }
    }

    pub fn vocabulary(&self) -> &Vocabulary {
        self.vocabulary.get_or_init(|| Vocabulary::of(self.passage.item))
    }

    /// Where the sentence of the piece at `place` names one of the topics.
    pub fn find_near(&self, topics: &[Topic], place: usize) -> Option<Span> {
        let is_possible = self.vocabulary.get().is_none_or(|item| topics.iter().any(|topic| item.has(*topic)));
        let sentence = is_possible.then(|| Vocabulary::of_span(self.passage.text, self.passage.vicinity(place)))?;
        topics.iter().find_map(|topic| sentence.find(*topic))
    }

    /// "All logarithms are to base 2", or "we use natural logarithms", if the item names just one base.
    pub fn stated_logarithm(&self) -> Option<Reading> {
        let passage = self.passage;
        let base_in = |word: Word| {
            let sentence = passage.words(passage.sentence_at(word.span.start)).take(40);
            let words: Vec<_> =
                sentence.map(|word| if word.text == FORMULA { passage.tex(word.span) } else { word.text }).collect();
            words.windows(2).find_map(|pair| match *pair {
                ["base", "2" | "two"] => Some(Reading::LOG_TWO),
                ["base", "10" | "ten"] => Some(Reading::LOG_TEN),
                ["base", "e"] | ["are", "natural"] | ["natural", "logarithms" | "logs"] => Some(Reading::USUAL),
                _ => None,
            })
        };
        *self.logarithm.get_or_init(|| {
            let words = passage.words_starting("log", Span::new(0, passage.text.len()));
            let mut stated =
                words.filter(|word| matches!(word.text, "logarithms" | "logs")).take(100).filter_map(base_in);
            stated.next().filter(|first| stated.all(|other| other == *first))
        })
    }

    pub fn setting(&self) -> Setting {
        let has = |topic| !self.is_ordinary && self.vocabulary().has(topic);
        let has_arithmetic = ![Topic::Transfinite, Topic::OtherOperations, Topic::FloatingPoint].into_iter().any(has);
        let is_any_field = has(Topic::Fields) && !has(Topic::Ordered) && !has(Topic::Numbers);
        Setting {
            has_arithmetic,
            commutes: !has(Topic::NonCommutative),
            is_real: !has(Topic::Complex) && !has(Topic::NotReal) && !has(Topic::Modular) && !is_any_field,
            introduces_i: !self.hypotheses.all("i").is_empty(),
            adds_sets: has(Topic::SetSums),
            has_differentials: has(Topic::Differentials),
        }
    }

    /// Whether the item gives the letter a value, takes it from a set, or uses it as an index or a map.
    fn uses_as_name(&self, name: &str) -> bool {
        let is_constant = |body: Span| {
            ["\\exp", "\\sum", "\\lim", "\\sqrt{-1}", "\\arctan", "2\\"]
                .iter()
                .any(|form| self.passage.tex(body).starts_with(form))
        };
        let is_variable = |binding: &Binding| match binding.says {
            Says::Value { body, .. } => !is_constant(body),
            Says::Unread | Says::Kind(_) => {
                self.passage.tex(binding.span).contains("\\in") || !self.passage.tex(binding.span).contains(name)
            }
            // "Let e > 0" introduces a letter, but "let x > e" does not.
            Says::Bound { .. } if name != "i" => {
                self.hypotheses.cues[binding.place].outlasts_sentence()
                    && self.passage.tex(binding.span).starts_with(name)
            }
            _ => name == "i" && self.hypotheses.cues[binding.place] != Cue::Premise,
        };
        // Nobody miscalculates e or π as 1/2.
        let near: &[&str] = if name == "e" {
            &["2.", "e^"]
        } else {
            &["3", "4", "22", "\\frac{22}", "\\frac{355}", "180", "\\pi", "\\int", "6\\"]
        };
        let is_given_value = |piece: &Piece| match (piece.chain.sides.as_slice(), piece.chain.signs.first()) {
            ([letter, value, ..], Some((Sign::Is(Relation::Eq), _)))
                if name != "i" && self.passage.tex(*letter) == name =>
            {
                !is_constant(*value) && !near.iter().any(|start| self.passage.tex(*value).starts_with(start))
            }
            _ => false,
        };
        self.hypotheses.all(name).iter().any(is_variable) || self.passage.pieces.iter().any(is_given_value)
    }
}
