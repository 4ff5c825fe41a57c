//! Sums and products with dots, such as `1 + 3 + \dots + (2n-1)`.
//!
//! The terms on either side of the dots give a pattern. It is used only if every written term fits it.

use super::{Translated, Translator, Value, negated, substituted};
use crate::claims::is_identity;
use crate::claims::reason::Reason;
use crate::kernel::{Binder, Expr, Op, Rational};
use crate::parse::formula::{Join, Kind, Term};
use crate::read::Sort;

const INDEX: &str = "k#dots";

/// What `before` and `last` have in common. Where they differ, `before` has a number, and `fill` gives the entry.
fn common(before: &Expr, last: &Expr, fill: &mut impl FnMut(&Rational, &Expr) -> Expr) -> Option<Expr> {
    let mut each = |a: &[Expr], b: &[Expr]| {
        a.iter().zip(b).map(|(a, b)| common(a, b, fill)).collect::<Option<Vec<_>>>().filter(|_| a.len() == b.len())
    };
    match (before, last) {
        _ if before == last => Some(before.clone()),
        (Expr::Apply(f, a), Expr::Apply(g, b)) if f == g => Some(Expr::Apply(*f, each(a, b)?)),
        (Expr::Call(f, a), Expr::Call(g, b)) if f == g => Some(Expr::Call(f.clone(), each(a, b)?)),
        // Fractions of numbers were worked out.
        (Expr::Number(a), _) if !a.is_integer() => {
            common(&as_quotient(a), &if let Expr::Number(b) = last { as_quotient(b) } else { last.clone() }, fill)
        }
        (Expr::Number(a), _) => Some(fill(a, last)),
        _ => None,
    }
}

fn as_quotient(number: &Rational) -> Expr {
    let (numer, denom) = number.parts();
    Expr::Number(numer.clone().into()).over(Expr::Number(denom.clone().into()))
}

impl Translator<'_> {
    fn fits(&self, a: Expr, b: &Expr) -> bool {
        is_identity(&self.notes, a, b.clone())
    }

    /// The term at `INDEX`, counted from 0, and the last index.
    fn pattern(&self, opening: &[(bool, Expr)], (is_negative, last): &(bool, Expr)) -> Option<(Expr, Expr)> {
        let signed =
            |(is_negative, term): &(bool, Expr)| if *is_negative { negated(term.clone()) } else { term.clone() };
        let (place, index) = (opening.len() as i64 - 1, || Expr::Variable(INDEX.into()));
        let alternates = opening.len() > 1 && opening[0].0 != opening[1].0;
        let steps = [1, 2, -1, 3, 4, 5, 10, -2];
        steps.into_iter().take(if opening.len() > 1 { steps.len() } else { 1 }).find_map(|step: i64| {
            let mut count = None;
            let term = common(&opening.last()?.1, last, &mut |from, to| {
                count.get_or_insert_with(|| {
                    to.clone().minus(Expr::Number(from.clone())).over(step.into()).plus(place.into())
                });
                Expr::Number(from.clone()).plus(index().minus(place.into()).times(step.into()))
            })?;
            let term =
                signed(&(opening[0].0, if alternates { Op::Pow.of([(-1).into(), index()]).times(term) } else { term }));
            let (count, at) = (count?, |value: &Expr| substituted(&term, INDEX, value));
            let is_fit = opening.iter().zip(0..).all(|(written, place)| self.fits(at(&place.into()), &signed(written)));
            (is_fit && self.fits(at(&count), &signed(&(*is_negative, last.clone())))).then(|| (term.clone(), count))
        })
    }

    fn dotted(&mut self, binder: Binder, terms: Vec<(bool, &Term)>) -> Translated {
        let dots = terms
            .iter()
            .position(|(_, term)| matches!(term.kind, Kind::Dots))
            .filter(|at| (1..12).contains(at) && terms.len() < 16)
            .ok_or(Reason::Dots)?;
        let (mut written, mut sort) = (Vec::new(), Sort::Integer);
        for (is_negative, term) in terms[..dots].iter().chain(&terms[dots + 1..]) {
            let value = self.term(term)?;
            sort = sort.max(value.sort);
            written.push((*is_negative, value.expr));
        }
        if !(sort.commutes() || binder == Binder::Sum && sort.can_be_added()) {
            return Err(Reason::Dots);
        }
        let (opening, closing) = written.split_at(dots);
        let signed =
            |(is_negative, term): &(bool, Expr)| if *is_negative { negated(term.clone()) } else { term.clone() };
        let Some(last) = closing.last() else {
            // With no last term, only a geometric series is plain.
            let [first, second, _, ..] = opening else { return Err(Reason::Dots) };
            let term =
                signed(first).times(Op::Pow.of([signed(second).over(signed(first)), Expr::Variable(INDEX.into())]));
            let is_fit = binder == Binder::Sum
                && sort.commutes()
                && opening
                    .iter()
                    .zip(0..)
                    .all(|(written, place)| self.fits(substituted(&term, INDEX, &place.into()), &signed(written)));
            return is_fit
                .then(|| Value::new(Expr::bind(binder, INDEX, [0.into()], term), sort.max(Sort::Real)))
                .ok_or(Reason::Dots);
        };
        let (term, count) = self.pattern(opening, last).ok_or(Reason::Dots)?;
        let is_fit = closing.iter().rev().zip(0..).skip(1).all(|(written, back)| {
            self.fits(substituted(&term, INDEX, &count.clone().minus(back.into())), &signed(written))
        });
        is_fit.then(|| Value::new(Expr::bind(binder, INDEX, [0.into(), count], term), sort)).ok_or(Reason::Dots)
    }

    pub(super) fn dotted_sum(&mut self, terms: &[(bool, Term)]) -> Translated {
        self.dotted(Binder::Sum, terms.iter().map(|(is_negative, term)| (*is_negative, term)).collect())
    }

    pub(super) fn dotted_product(&mut self, factors: &[(Join, Term)]) -> Translated {
        if factors.iter().any(|(join, _)| *join == Join::Over) || factors.len() == 2 {
            return Err(Reason::Dots);
        }
        self.dotted(Binder::Product, factors.iter().map(|(_, factor)| (false, factor)).collect())
    }
}
