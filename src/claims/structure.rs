//! Whether the symbols of a formula mean something other than real numbers and their operations.
//!
//! A topic of the item excuses a false formula only if the formula has the shape that the topic would
//! give it: `3 \cdot 5 = 1` may be modular arithmetic, and `3 \cdot 5 = 16` is a slip.

use super::binding::number_set;
use super::claim::{Claim, Evidence, Verdict};
use super::link::Link;
use super::passage::{FORMULA, Passage};
use super::standalone::{Question, answer_with};
use super::topics::Topic;
use super::vocabulary::Vocabulary;
use super::words::among;
use crate::kernel::{self, Budget, Expr, Op, Prop, Rational, Relation, Statement};
use crate::model::Span;
use crate::parse::formula::{Sign, literal, tokens};
use crate::prove::{Effort, Outcome, decide};

/// Why a false formula is no error, and what shows it.
pub struct Excuse {
    verdict: Verdict,
    reason: &'static str,
    cue: Option<Span>,
}

impl Excuse {
    pub fn not_asserted(reason: &'static str, cue: Span) -> Self {
        Self { verdict: Verdict::NotAsserted, reason, cue: Some(cue) }
    }

    pub fn other_structure(reason: &'static str, cue: Span) -> Self {
        Self { verdict: Verdict::OtherStructure, reason, cue: Some(cue) }
    }

    pub fn undecided(reason: &'static str) -> Self {
        Self { verdict: Verdict::Undecided, reason, cue: None }
    }

    pub fn is_undecided(&self) -> bool {
        self.verdict == Verdict::Undecided
    }

    pub fn apply(self, claim: &mut Claim) {
        let reason = match &claim.reason {
            Some(found) if self.verdict == Verdict::Undecided => format!("{found}, but {}", self.reason),
            _ => self.reason.to_owned(),
        };
        (claim.verdict, claim.reason, claim.cue) = (self.verdict, Some(reason), self.cue);
    }
}

/// A link that the kernel has decided, in its place.
pub struct Suspect<'a> {
    pub passage: &'a Passage<'a>,
    pub place: usize,
    pub link: &'a Link,
    pub evidence: &'a Evidence,
}

pub const UNEXPLAINED: &str = "nothing in the item says that its numerals are ordinary numbers";
const WRAPS: &str = "it can be arithmetic in a ring where numbers wrap around";
const WORK: u64 = 1_000_000;

impl Suspect<'_> {
    fn tex(&self) -> &str {
        self.passage.tex(self.link.span())
    }

    fn any_part(&self, test: impl Fn(&Expr) -> bool) -> bool {
        self.evidence.sides().is_some_and(|(left, right)| left.any(&test) || right.any(&test))
    }

    /// It has only sums, products and powers, which every ring has.
    pub fn is_ring_like(&self) -> bool {
        !self.tex().contains('.') && !self.tex().contains("\\iota") && !self.any_part(|part| matches!(part, Expr::Apply(op, _) if !matches!(op, Op::Add | Op::Mul | Op::Pow | Op::Matrix(_) | Op::Transpose | Op::Det | Op::Factorial | Op::Binomial)))
    }

    fn has_tuple(&self) -> bool {
        self.any_part(|part| matches!(part, Expr::Apply(Op::Matrix(_), _)))
    }

    /// The entries of both sides, where they are all rational.
    fn exact_values(&self) -> Option<Vec<(Rational, Rational)>> {
        let Evidence { statement, witness, .. } = self.evidence;
        let entries = |side| {
            let bounds = kernel::bounds(side, &statement.variables, witness, &Budget::new(WORK)).ok()?;
            bounds.entries.into_iter().map(|[(lo, hi), _]| (lo == hi).then_some(lo)).collect::<Option<Vec<_>>>()
        };
        let (left, right) = self.evidence.sides()?;
        Some(entries(left)?.into_iter().zip(entries(right)?).collect())
    }

    fn numerals(&self) -> impl Iterator<Item = &str> {
        self.tex().split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty())
    }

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
    pub fn doubt<'v>(&self, item: impl Fn() -> &'v Vocabulary) -> Option<Excuse> {
        if let Some(excuse) = self.bit_strings() {
            return Some(excuse);
        }
        // An equation of integers holds in every ring, but `2 \ne 0` does not.
        let is_distinction = self.link.sign == Sign::Is(Relation::Ne) && self.link.modulus.is_none();
        let collapses = || {
            let values =
                self.exact_values().filter(|values| values.iter().any(|(a, b)| (a - b).abs() > Rational::ONE))?;
            item()
                .moduli
                .iter()
                .find(|(modulus, _)| *modulus > 1 && are_congruent(&values, *modulus))
                .map(|(_, cue)| *cue)
        };
        let structure =
            (is_distinction && self.is_ring_like()).then(|| self.named_structure().or_else(collapses)).flatten();
        let operations =
            || Vocabulary::of_span(self.passage.text, self.passage.vicinity(self.place)).find(Topic::OtherOperations);
        let cue = structure.or_else(operations)?;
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
            .or_else(|| topic(Topic::Adic, has_series, "it can be p-adic arithmetic"))
            .or_else(|| {
                topic(
                    Topic::OtherBase,
                    item.has(Topic::OtherBase) && (is_truth_table || self.holds_in_base_of(item)),
                    "its numerals can be in another base",
                )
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

    fn bit_strings(&self) -> Option<Excuse> {
        let tex = self.tex();
        let is_padded = |digits: &&str| {
            digits.len() > 1 && digits.starts_with('0') && {
                let before = tex[..nom::Offset::offset(tex, *digits)].trim_end_matches(['}', '\\']);
                !before.ends_with(['.', ',', '_', '^']) && !before.ends_with(char::is_alphabetic)
            }
        };
        self.numerals()
            .find(is_padded)
            .map(|_| Excuse::other_structure("a numeral with a leading zero is a string of digits", self.link.span()))
    }

    fn notation(&self, item: &Vocabulary, is_undefined: bool) -> Option<Excuse> {
        let link = self.link;
        let spelling = |side: Span| {
            tokens(self.passage.tex(side)).map(|(token, _)| token).collect::<String>().replace("\\iota(", "\\iota{")
        };
        let (left, right) = (spelling(link.left), spelling(link.right));
        let either = |test: &dyn Fn(&str) -> bool| test(&left) || test(&right);
        let bracketed = |side: &'_ str, open: char, close: char| -> Vec<String> {
            side.split(open).skip(1).filter_map(|rest| Some(rest.split_once(close)?.0.to_owned())).collect()
        };
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let is_fraction = |text: &str| {
            (text.contains('/') || text.starts_with("\\frac"))
                && text.replace("\\frac", "").bytes().all(|byte| byte.is_ascii_digit() || b"-/{}".contains(&byte))
        };
        // Brackets that arithmetic has no use for: the whole side is `(…)`, or a product of such.
        let only = |side: &str, test: &dyn Fn(&str) -> bool| {
            side.trim_start_matches('-')
                .strip_prefix('(')
                .and_then(|side| side.strip_suffix(')'))
                .is_some_and(|inner| inner.split(")(").all(test))
        };
        let is_sign = |side: &str| {
            matches!(side, "1" | "-1" | "+1" | "0")
                || side.starts_with("(-1)")
                || only(side.trim_start_matches('-'), &is_fraction)
        };
        let has_bracketed =
            |test: &dyn Fn(&str) -> bool| either(&|side| bracketed(side, '(', ')').iter().any(|inner| test(inner)));
        let is_plain_tuple = |side: &str| {
            only(side, &|inner| inner.contains(',') && inner.split(',').all(|entry| literal(entry).is_some()))
        };
        let reason = if matches!(link.sign, Sign::Defines | Sign::DefinedAs) {
            "it is a convention, not a claim"
        } else if is_undefined
            && either(&|side| ["0\\log", "0\\ln", "0\\cdot\\log", "0\\cdot\\ln"].iter().any(|zero| side.contains(zero)))
        {
            "0 log 0 is 0 by convention"
        } else if only(&left, &is_fraction) && is_sign(&right)
            || only(&right, &is_fraction) && is_sign(&left)
            || item.has(Topic::QuadraticSymbols) && has_bracketed(&is_fraction)
        {
            "a fraction in brackets is a Legendre or Jacobi symbol"
        } else if only(&left, &is_digits) && only(&right, &is_digits)
            || item.has(Topic::Permutations) && has_bracketed(&is_digits)
        {
            "digits in brackets are a cycle or an ideal"
        } else if either(&|side| {
            bracketed(side, '[', ']').iter().any(|inner| literal(inner).is_some() || is_fraction(inner))
        }) {
            "a number in square brackets is a class or an integer part"
        } else if is_plain_tuple(&left) && is_plain_tuple(&right) && link.is_equation() && link.chain == link.span()
            || self.has_tuple() && item.has(Topic::Permutations)
        {
            "the tuples can stand for cycles, ratios or classes"
        } else if either(&|side| side.contains("\\pi("))
            || either(&|side| side == "\\pi")
                && item.has(Topic::OtherPi)
                && !self.tex().contains("22")
                && !self.tex().contains("3.")
        {
            "π is not the constant here"
        } else if is_undefined
            && item.has(Topic::Complex)
            && self.any_part(|part| matches!(part, Expr::Apply(Op::Root | Op::Log, _)))
        {
            "it can be a complex root or logarithm"
        } else {
            return self.bit_strings();
        };
        Some(Excuse::other_structure(reason, link.span()))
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
                let has_variables = !self.evidence.statement.variables.is_empty();
                item.find(Topic::Modular)
                    .filter(|_| is_bare || is_word || has_variables || item.moduli.is_empty() && self.looks_reduced())?
            }
        };
        Some(Excuse::other_structure(WRAPS, cue))
    }

    fn holds_in_base_of(&self, item: &Vocabulary) -> bool {
        let reread = |base: u32| {
            let is_numeral = |c: char| c.is_ascii_digit() || c == '.';
            let parts = self.tex().split_inclusive(|c| !is_numeral(c)).map(|part| {
                let (numeral, rest) = part.split_at(part.trim_end_matches(|c| !is_numeral(c)).len());
                let places = numeral.split_once('.').map_or(0, |(_, places)| places.len());
                let value = || u128::from_str_radix(&numeral.replace('.', ""), base).ok();
                Some(if numeral.is_empty() {
                    rest.to_owned()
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
        self.tex().contains("\\overline")
            || self.tex().len() < 200
                && (2..=36).filter(|base| item.bases >> base & 1 == 1).filter_map(reread).any(holds)
    }

    /// "$60 \cdot 60 = 1$ hour": a unit after the formula, and sides that differ by a conversion.
    fn unit(&self) -> Option<Excuse> {
        const UNITS: [&str; 52] = [
            "percent", "per", "degree", "degrees", "radian", "radians", "thousand", "million", "billion", "dozen",
            "second", "seconds", "minute", "minutes", "hour", "hours", "day", "days", "week", "weeks", "year", "years",
            "byte", "bytes", "foot", "feet", "mile", "miles", "metre", "metres", "meter", "meters", "litre", "litres",
            "dollar", "dollars", "km", "cm", "mm", "m", "kg", "ms", "kj", "kw", "kwh", "kb", "mb", "gb", "kib", "mib",
            "gib", "db",
        ];
        let word = self.passage.after(self.place).next().filter(|_| self.link.right.end == self.link.chain.end)?;
        let is_unit = UNITS.contains(&word.text)
            || ["kilo", "mega", "giga", "milli", "centi", "micro"].iter().any(|prefix| word.text.starts_with(prefix));
        let is_scaled =
            |(a, b): &(Rational, Rational)| &a.abs().min(b.abs()) * &Rational::from(2) <= a.abs().max(b.abs());
        (is_unit && self.exact_values().is_none_or(|values| values.iter().all(is_scaled)))
            .then(|| Excuse::other_structure("the unit belongs to one side only", word.span))
    }

    /// `1/3 = 0.333` is loosely written, but no miscalculation.
    fn rounded(&self) -> Option<Excuse> {
        let (left, right) = self.evidence.sides().filter(|_| self.link.is_equation())?;
        let (shown, other) = [(self.link.right, left), (self.link.left, right)]
            .into_iter()
            .find_map(|(side, other)| Some((literal(self.passage.tex(side))?, other)))?;
        let has_two_digits =
            shown.is_decimal && !shown.is_truncated && shown.value.abs() >= &shown.unit * &Rational::from(10);
        let gap = Op::Abs.of([other.clone().minus(Expr::Number(shown.value))]);
        let statement = Statement {
            variables: Vec::new(),
            prop: Prop::Compare(Relation::Lt, gap, Expr::Number(shown.unit)),
            where_defined: false,
        };
        let is_near = || matches!(decide(&statement, Effort { work: WORK, ..Effort::FULL }), Outcome::Proved(_));
        (has_two_digits && !matches!(other, Expr::Number(_)) && is_near())
            .then(|| Excuse::undecided("it is right to the digits shown; write \\approx"))
    }
}

fn are_congruent(values: &[(Rational, Rational)], modulus: u64) -> bool {
    values.iter().all(|(a, b)| ((a - b).parts().0 % modulus).bits() == 0)
}
