//! Notation that changes what a formula says: brackets, leading zeros, units and rounded decimals.

use super::Excuse;
use super::suspect::{Suspect, WORK};
use crate::claims::text::topics::Topic;
use crate::claims::text::vocabulary::Vocabulary;
use crate::claims::text::words::among;
use crate::kernel::{Expr, Op, Prop, Rational, Relation, Statement};
use crate::model::Span;
use crate::parse::formula::{Sign, literal, tokens};
use crate::prove::{Effort, Outcome, decide};

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A side that is one number, shown without decimals.
pub fn is_whole_literal(side: &str) -> bool {
    literal(side).is_some_and(|shown| !shown.is_decimal)
}

pub fn is_fraction(text: &str) -> bool {
    (text.contains('/') || text.starts_with("\\frac"))
        && text.replace("\\frac", "").bytes().all(|byte| byte.is_ascii_digit() || b"-/{}".contains(&byte))
}

/// Brackets that arithmetic has no use for: the whole side is `(…)`, or a product of such.
pub fn is_only_brackets(side: &str, test: fn(&str) -> bool) -> bool {
    let inner = side.trim_start_matches('-').strip_prefix('(').and_then(|side| side.strip_suffix(')'));
    inner.is_some_and(|inner| inner.split(")(").all(test))
}

fn differ_by_turns(left: &str, right: &str) -> bool {
    let degrees = |side: &str| side.replace(['{', '}'], "").strip_suffix("^\\circ")?.parse::<i32>().ok();
    degrees(left).zip(degrees(right)).is_some_and(|(left, right)| left.rem_euclid(360) == right.rem_euclid(360))
}

impl Suspect<'_> {
    /// A side without spacing, and without the brackets of `\iota` and `\sqrt`.
    pub fn spelling(&self, side: Span) -> String {
        let spelt: String = tokens(self.passage.tex(side)).map(|(token, _)| token).collect();
        spelt.replace("\\iota(", "\\iota{").replace("\\sqrt[", "\\sqrt{")
    }

    pub fn bit_strings(&self) -> Option<Excuse> {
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

    pub fn notation(&self, item: &Vocabulary, is_undefined: bool) -> Option<Excuse> {
        let link = self.link;
        let (left, right) = (self.spelling(link.left), self.spelling(link.right));
        let either = |test: &dyn Fn(&str) -> bool| test(&left) || test(&right);
        let bracketed = |side: &'_ str, open: char, close: char| -> Vec<String> {
            side.split(open).skip(1).filter_map(|rest| Some(rest.split_once(close)?.0.to_owned())).collect()
        };
        let is_sign = |side: &str| {
            matches!(side, "1" | "-1" | "+1" | "0")
                || side.starts_with("(-1)")
                || is_only_brackets(side.trim_start_matches('-'), is_fraction)
        };
        let has_bracketed =
            |test: &dyn Fn(&str) -> bool| either(&|side| bracketed(side, '(', ')').iter().any(|inner| test(inner)));
        let is_plain_tuple = |side: &str| {
            is_only_brackets(side, |inner| {
                inner.contains(',') && inner.split(',').all(|entry| literal(entry).is_some())
            })
        };
        let reason = if matches!(link.sign, Sign::Defines | Sign::DefinedAs) {
            "it is a convention, not a claim"
        } else if is_undefined
            && either(&|side| ["0\\log", "0\\ln", "0\\cdot\\log", "0\\cdot\\ln"].iter().any(|zero| side.contains(zero)))
        {
            "0 log 0 is 0 by convention"
        } else if is_only_brackets(&left, is_fraction) && is_sign(&right)
            || is_only_brackets(&right, is_fraction) && is_sign(&left)
            || item.has(Topic::QuadraticSymbols) && has_bracketed(&is_fraction)
        {
            "a fraction in brackets is a Legendre or Jacobi symbol"
        } else if is_only_brackets(&left, is_digits) && is_only_brackets(&right, is_digits)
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
        } else if right == "0" && ["0\\log0", "0\\ln0"].contains(&&*left.replace("\\cdot", "")) {
            "0 log 0 is 0 by convention"
        } else if link.is_equation() && differ_by_turns(&left, &right) {
            "angles that differ by full turns are the same"
        } else {
            return self.bit_strings();
        };
        Some(Excuse::other_structure(reason, link.span()))
    }

    /// "$60 \cdot 60 = 1$ hour": a unit after the formula, and sides that differ by a conversion.
    pub fn unit(&self) -> Option<Excuse> {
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
    pub fn rounded(&self) -> Option<Excuse> {
        let (left, right) = self.evidence.sides().filter(|_| self.link.is_equation())?;
        let (shown, other) = [(self.link.right, left), (self.link.left, right)]
            .into_iter()
            .find_map(|(side, other)| Some((literal(self.passage.tex(side))?, other)))?;
        let has_two_digits =
            shown.is_decimal && !shown.is_truncated && shown.value.abs() >= &shown.unit * &Rational::from(10);
        let says_so = || {
            let is_rounding = |word: &str| among! {word; round rounds rounded rounding nearest remainder};
            shown.value.is_integer() && self.passage.around(self.place).any(|word| is_rounding(word.text))
        };
        let unit = match () {
            _ if has_two_digits => shown.unit.clone(),
            _ if says_so() => Rational::ONE,
            _ => return None,
        };
        let gap = Op::Abs.of([other.clone().minus(Expr::Number(shown.value))]);
        let statement = Statement {
            variables: Vec::new(),
            prop: Prop::Compare(Relation::Lt, gap, Expr::Number(unit)),
            where_defined: false,
        };
        let is_near = || matches!(decide(&statement, Effort { work: WORK, ..Effort::FULL }), Outcome::Proved(_));
        (!matches!(other, Expr::Number(_)) && is_near())
            .then(|| Excuse::undecided("it is right to the digits shown; write \\approx"))
    }
}
