//! Whether the symbols of a formula mean something other than real numbers and their operations.
//!
//! A topic of the item excuses a false formula only if the formula has the shape that the topic would
//! give it: `3 \cdot 5 = 1` may be modular arithmetic, and `3 \cdot 5 = 16` is a slip.

use super::Excuse;
use super::suspect::{Suspect, WORK, is_fractional_power};
use crate::claims::claim::Verdict;
use crate::claims::decide::binding::number_set;
use crate::claims::decide::standalone::{Question, answer_with};
use crate::claims::text::passage::FORMULA;
use crate::claims::text::reader::Reader;
use crate::claims::text::topics::Topic;
use crate::claims::text::vocabulary::Vocabulary;
use crate::claims::text::words::among;
use crate::kernel::{Expr, Op, Rational, Relation};
use crate::model::Span;
use crate::parse::formula::{Sign, literal};
use crate::prove::Effort;

pub const UNEXPLAINED: &str = "nothing in the item says that its numerals are ordinary numbers";
const WRAPS: &str = "it can be arithmetic in a ring where numbers wrap around";
impl Suspect<'_> {
    /// "in $R$", "over $\mathbb F_2$" or "in the quotient ring", right after the formula or opening its sentence.
    fn named_structure(&self) -> Option<Span> {
        let passage = self.passage;
        let opening = passage.words(passage.pieces[self.place].sentence);
        [passage.after(self.place), opening].into_iter().find_map(|mut words| {
            let preposition = words.find(|word| !among! {word.text; holds working computing "(" then so thus now})?;
            if !among! {preposition.text; "in" over inside within modulo "mod"} {
                return None;
            }
            let mut phrase = words.take_while(|word| !among! {word.text; "," ";" ":" and we by}).take(5).peekable();
            let first = *phrase.peek()?;
            let noun = if first.text == FORMULA {
                let tex = passage.tex(first.span);
                let is_name = tex.starts_with(char::is_uppercase)
                    || ["\\mathbb", "\\mathrm", "\\mathbf", "\\mathcal", "\\operatorname"]
                        .iter()
                        .any(|font| tex.starts_with(font));
                let is_standard = number_set(tex.split('^').next().unwrap_or(tex)).is_some();
                (is_name && !is_standard || preposition.text.starts_with("mod")).then_some(first)
            } else {
                let is_structure = |word: &str| {
                    among! {word; it field ring group algebra quotient monoid semiring lattice
                    characteristic arithmetic format structure system}
                };
                let is_ordinary = |word: &str| {
                    among! {word; real reals rational rationals ordered exact ordinary integer integers
                    usual}
                };
                let is_plain = phrase.clone().any(|word| is_ordinary(word.text));
                phrase
                    .take_while(|word| !is_plain && word.text != FORMULA)
                    .find(|word| is_structure(word.text))
                    .or(preposition.text.starts_with("mod").then_some(first))
            };
            noun.map(|noun| preposition.span.through(noun.span))
        })
    }

    /// For a link that is true of real numbers: why that may not be what it says.
    pub fn doubt(&self, reader: &Reader) -> Option<Excuse> {
        if let Some(excuse) = self.bit_strings() {
            return Some(excuse);
        }
        // An equation of integers holds in every ring, but `2 \ne 0` does not.
        let is_distinction = self.link.sign == Sign::Is(Relation::Ne) && self.link.modulus.is_none();
        let collapses = || {
            let values =
                self.exact_values().filter(|values| values.iter().any(|(a, b)| (a - b).abs() > Rational::ONE))?;
            reader
                .vocabulary()
                .moduli
                .iter()
                .find(|(modulus, _)| *modulus > 1 && are_congruent(&values, *modulus))
                .map(|(_, cue)| *cue)
        };
        let structure =
            (is_distinction && self.is_ring_like()).then(|| self.named_structure().or_else(collapses)).flatten();
        let topics: &[_] = match self.is_open() {
            true if self.tex().contains('-') => &[Topic::OtherOperations, Topic::Extended, Topic::Monus],
            true => &[Topic::OtherOperations, Topic::Extended],
            false => &[Topic::OtherOperations],
        };
        let cue = structure.or_else(|| reader.find_near(topics, self.place))?;
        Some(Excuse::other_structure("it is stated in another structure than the real numbers", cue))
    }

    /// For a link that is false of real numbers: why it may be right all the same.
    pub fn excuse(&self, item: &Vocabulary, has_other_arithmetic: impl Fn() -> bool) -> Option<Excuse> {
        let sentence = Vocabulary::of_span(self.passage.text, self.passage.vicinity(self.place));
        let topic = |topic, fits: bool, reason| {
            Some(Excuse::other_structure(reason, sentence.find(topic).or(item.find(topic)).filter(|_| fits)?))
        };
        let is_undefined = self.evidence.is_undefined();
        let is_exponent =
            |digits: &&str| self.tex()[..nom::Offset::offset(self.tex(), *digits)].trim_end_matches('{').ends_with('^');
        let is_binary = self
            .numerals()
            .filter(|digits| !is_exponent(digits))
            .all(|digits| digits.bytes().all(|digit| digit <= b'1'));
        let is_truth_table = is_binary && self.link.is_equation() && self.is_ring_like() && !self.tex().contains('-');
        let has_trigonometry = self.any_part(|part| matches!(part, Expr::Apply(Op::Cos | Op::Arctan, _)));
        let is_angle =
            has_trigonometry != self.tex().contains("\\pi") && (has_trigonometry || sentence.has(Topic::Degrees));
        let is_rounded = sentence.has(Topic::FloatingPoint)
            || self.tex().contains(['^', '.'])
            || self.numerals().any(|digits| digits.len() > 3);
        let has_series = self.any_part(|part| matches!(part, Expr::Bind(..) | Expr::Apply(Op::Abs, _)));
        let is_algebraic =
            !self.any_part(|part| matches!(part, Expr::Apply(Op::Exp | Op::Log | Op::Cos | Op::Arctan | Op::Pi, _)));
        self.notation(item, is_undefined)
            .or_else(|| {
                topic(Topic::Conventions, is_undefined, "the item has a convention for what is otherwise undefined")
            })
            .or_else(|| topic(Topic::OtherOperations, is_algebraic, "the item gives the operations another meaning"))
            .or_else(|| {
                topic(
                    Topic::Monus,
                    self.tex().contains('-') && self.numerals().last() == Some("0"),
                    "a difference can be cut off at zero",
                )
            })
            .or_else(|| {
                topic(Topic::NonCommutative, is_truth_table, "0 and 1 can be elements of an abstract structure")
            })
            .or_else(|| {
                topic(
                    Topic::Boolean,
                    is_truth_table || is_binary && self.is_ring_like() && sentence.has(Topic::Boolean),
                    "it can be Boolean arithmetic",
                )
            })
            .or_else(|| topic(Topic::FloatingPoint, is_rounded, "it can be floating-point arithmetic"))
            .or_else(|| topic(Topic::Degrees, is_angle && !self.tex().contains("circ"), "its angles can be in degrees"))
            .or_else(|| {
                topic(
                    Topic::IntegerDivision,
                    self.tex().contains('/') || self.tex().contains("\\div") || self.tex().contains("\\bmod"),
                    "it can be a program's integer arithmetic",
                )
            })
            .or_else(|| {
                let is_many_valued =
                    |part: &Expr| matches!(part, Expr::Apply(Op::Root | Op::Log, _)) || is_fractional_power(part);
                let cue = sentence.find(Topic::Branches).filter(|_| self.any_part(is_many_valued))?;
                Some(Excuse::other_structure("it can be on another branch", cue))
            })
            .or_else(|| topic(Topic::Adic, has_series, "it can be p-adic arithmetic"))
            .or_else(|| {
                topic(
                    Topic::OtherBase,
                    item.has(Topic::OtherBase) && (is_truth_table || self.holds_in_base_of(item)),
                    "its numerals can be in another base",
                )
            })
            .or_else(|| {
                let is_inverse = self.tex().contains("mod")
                    && (self.tex().contains("^{-") || self.tex().contains('/') || self.tex().contains("frac"));
                is_inverse.then(|| Excuse::other_structure("it can be an inverse modulo a number", self.link.span()))
            })
            .or_else(|| self.modular(item, &sentence, is_binary))
            .or_else(|| self.unit())
            .or_else(|| self.rounded())
            .or_else(|| {
                let is_plain = item.has(Topic::Numbers) || !sentence.moduli.is_empty() || has_other_arithmetic();
                (!is_plain && self.link.is_equation() && self.is_ring_like() && self.looks_reduced())
                    .then(|| Excuse::undecided(UNEXPLAINED))
            })
    }

    /// A computation whose stated result is what wrapping around, or an idempotent operation, would leave.
    fn looks_reduced(&self) -> bool {
        let is_operand = |side: Span| self.numerals().filter(|digits| *digits == self.passage.tex(side)).count() > 1;
        let wraps = |(a, b): &(Rational, Rational)| {
            let (small, large) =
                if literal(self.passage.tex(self.link.right)).is_some() || self.has_tuple() { (b, a) } else { (a, b) };
            a == b
                || (small.abs() < (large - small).abs() && small.abs() <= large.abs()
                    || large.sign().is_lt() && small.sign().is_ge())
                    && small.is_integer()
        };
        is_operand(self.link.left)
            || is_operand(self.link.right)
            || self.exact_values().is_some_and(|values| values.iter().all(wraps))
    }

    fn modular(&self, item: &Vocabulary, sentence: &Vocabulary, is_binary: bool) -> Option<Excuse> {
        if !self.link.is_equation() || !self.is_ring_like() || self.link.modulus.is_some() {
            return None;
        }
        let values = self.exact_values().unwrap_or_default();
        let is_congruent = |modulus| are_congruent(&values, modulus);
        let is_bare = [self.link.left, self.link.right].iter().all(|side| literal(self.passage.tex(*side)).is_some());
        let is_residue = |modulus: u64| {
            values.iter().all(|(a, b)| a.abs().min(b.abs()) < Rational::from(modulus.min(1 << 62) as i64))
        };
        let cue = match (self.named_structure(), sentence.moduli.iter().find(|(modulus, _)| is_congruent(*modulus))) {
            (_, Some((_, cue))) => *cue,
            (Some(structure), _) if Vocabulary::of_span(self.passage.text, structure).moduli.is_empty() => structure,
            _ if let Some((_, cue)) =
                item.moduli.iter().find(|(modulus, _)| is_congruent(*modulus) && is_residue(*modulus)) =>
            {
                *cue
            }
            _ => {
                let is_word = is_binary && self.numerals().any(|digits| digits.len() > 1);
                item.find(Topic::Modular).filter(|_| {
                    is_bare || is_word || self.is_open() || item.moduli.is_empty() && self.looks_reduced()
                })?
            }
        };
        Some(Excuse::other_structure(WRAPS, cue))
    }

    fn holds_in_base_of(&self, item: &Vocabulary) -> bool {
        // Beside an expansion, the numerals of a fraction are mostly in base ten.
        let reread = |(base, only_expansions): (u32, bool)| {
            let is_numeral = |c: char| c.is_ascii_digit() || c == '.';
            let parts = self.tex().split_inclusive(|c| !is_numeral(c)).map(|part| {
                let (numeral, rest) = part.split_at(part.trim_end_matches(|c| !is_numeral(c)).len());
                let places = numeral.split_once('.').map_or(0, |(_, places)| places.len());
                let value = || u128::from_str_radix(&numeral.replace('.', ""), base).ok();
                Some(if numeral.is_empty() || only_expansions && places == 0 {
                    part.to_owned()
                } else {
                    format!("{{{}/{base}^{{{places}}}}}{rest}", value()?)
                })
            });
            parts.collect::<Option<String>>()
        };
        let holds = |formula: String| {
            let claims = answer_with(
                Question { formula: &formula, ..Question::default() },
                Effort { work: WORK, ..Effort::FULL },
            );
            claims.iter().all(|claim| claim.verdict == Verdict::Proved)
        };
        // A repeating expansion is not read in other bases, so it gets the benefit of the doubt.
        let is_expansion = |base: u64| {
            let places = self.tex().split_once('.').map_or("", |(_, places)| places);
            places.contains("dots")
                && places.chars().map_while(|digit| digit.to_digit(10)).all(|digit| u64::from(digit) < base)
        };
        self.tex().contains("\\overline")
            || item.bases.checked_ilog2().is_some_and(|base| base < 10 && is_expansion(base.into()))
            || self.tex().len() < 200
                && (2..=36)
                    .filter(|base| item.bases >> base & 1 == 1)
                    .flat_map(|base| [(base, false), (base, true)])
                    .filter_map(reread)
                    .any(holds)
    }
}

fn are_congruent(values: &[(Rational, Rational)], modulus: u64) -> bool {
    values
        .iter()
        .map(|(a, b)| a - b)
        .all(|gap| if modulus == 1 { gap.is_integer() } else { (gap.parts().0 % modulus).bits() == 0 })
}
