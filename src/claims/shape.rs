//! What a link looks like, for telling which structure it may be computed in.

use super::claim::Evidence;
use super::formula::Formula;
use crate::kernel::{self, Budget, Expr, MAX_WORK, Op, Rational, Relation};
use crate::parse::formula::{Function, Kind, Sign, Term, literal};
use crate::read::Fact;

/// A link's notation, for asking what shape it has.
pub struct Shape<'a> {
    pub fact: &'a Fact,
    pub tex: &'a str,
    pub sides: [&'a Term<'a>; 2],
    pub goal: &'a Formula,
}

impl Shape<'_> {
    pub fn has(&self, test: impl Fn(&Term) -> bool) -> bool {
        self.sides.iter().any(|side| side.any(&test))
    }

    pub fn applies(&self, test: impl Fn(&Op) -> bool) -> bool {
        self.goal.link.prop.any(&|part| matches!(part, Expr::Apply(op, _) if test(op)))
    }

    pub fn is_ring_like(&self) -> bool {
        !self.applies(|op| {
            !matches!(
                op,
                Op::Add | Op::Mul | Op::Pow | Op::Matrix(_) | Op::Det | Op::Transpose | Op::Binomial | Op::Factorial
            )
        }) && !self.tex.contains('.')
            && !self.has(|part| matches!(&part.kind, Kind::Apply(Function::Power, parts) if is_fraction(&parts[1])))
    }

    pub fn is_bare(&self) -> bool {
        self.sides.iter().all(|side| literal(side.tex).is_some_and(|shown| !shown.is_decimal))
            && !matches!(self.fact.sign, Sign::Is(Relation::Divides) | Sign::NotDivides)
            && self.fact.modulus.is_none()
    }

    /// Brackets that arithmetic has no use for, as in `(12)(23)` or `(\frac27)`.
    pub fn is_bracketed(&self, inner: fn(&Term) -> bool) -> [bool; 2] {
        let is_one = |term: &Term| matches!(&term.kind, Kind::Apply(Function::Brackets, parts) if inner(&parts[0]) && term.tex.contains('('));
        self.sides.map(|side| {
            is_one(side)
                || matches!(&side.kind, Kind::Product(factors) if factors.iter().all(|(_, factor)| is_one(factor)))
                || matches!(&side.kind, Kind::Sum(terms) if terms.len() == 1 && is_one(&terms[0].1))
        })
    }

    pub fn numerals(&self) -> impl Iterator<Item = &str> {
        self.tex
            .split(|c: char| !c.is_ascii_digit() && c != '.')
            .filter(|digits| digits.contains(|c: char| c.is_ascii_digit()))
    }
}

pub fn is_number(term: &Term) -> bool {
    matches!(term.kind, Kind::Number(_))
}

pub fn is_fraction(term: &Term) -> bool {
    matches!(&term.kind, Kind::Product(parts) if parts.len() == 2 && parts[1].0 == crate::parse::formula::Join::Over && !term.any(|part| matches!(part.kind, Kind::Apply(..))))
}

/// The entries of the two sides in pairs, if they are rational.
pub fn exact_values(evidence: &Evidence) -> Option<Vec<(Rational, Rational)>> {
    let entries = |side| {
        let bounds =
            kernel::bounds(side, &evidence.statement.variables, &evidence.witness, &Budget::new(MAX_WORK / 100))
                .ok()?;
        bounds.entries.into_iter().map(|[(low, high), _]| (low == high).then_some(low)).collect::<Option<Vec<_>>>()
    };
    let (left, right) = evidence.sides()?;
    Some(entries(left)?.into_iter().zip(entries(right)?).collect())
}

pub fn are_congruent(values: &[(Rational, Rational)], modulus: u64) -> bool {
    values
        .iter()
        .map(|(a, b)| a - b)
        .all(|gap| if modulus == 1 { gap.is_integer() } else { (gap.parts().0 % modulus).bits() == 0 })
}

/// Whether one side is what wrapping around would leave of the other.
pub fn looks_reduced(values: &[(Rational, Rational)]) -> bool {
    values.iter().all(|(a, b)| a.is_integer() && b.is_integer())
        && values.iter().all(|(large, small)| {
            large == small
                || small.abs() < (large - small).abs() && small.abs() <= large.abs()
                || large.sign().is_lt() && small.sign().is_ge()
        })
}
