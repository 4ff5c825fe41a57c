//! From a normal form back to an expression that evaluates to it.

use super::search::Search;
use crate::kernel::{Atom, AtomId, Binder, Expr, Op, Poly, Rational};

fn joined(op: Op, mut parts: Vec<Expr>, empty: i64) -> Expr {
    match parts.len() {
        0 => empty.into(),
        1 => parts.remove(0),
        _ => Expr::Apply(op, parts),
    }
}

/// The name of a bound variable. No formula can spell it.
pub fn index_name(depth: u32) -> String {
    format!("k{}", "′".repeat(depth as usize + 1))
}

impl Search<'_> {
    pub fn reify(&self, poly: &Poly) -> Expr {
        self.reify_with(poly, &|_| None)
    }

    /// With `replaced` standing for some atoms.
    pub fn reify_with(&self, poly: &Poly, replaced: &dyn Fn(AtomId) -> Option<Expr>) -> Expr {
        let term = |(monomial, coefficient): &(Vec<(AtomId, Rational)>, Rational)| {
            let number = (*coefficient != Rational::ONE).then(|| Expr::Number(coefficient.clone()));
            let factors = monomial.iter().map(|(atom, exponent)| self.reify_power(*atom, exponent, replaced));
            joined(Op::Mul, number.into_iter().chain(factors).collect(), 1)
        };
        joined(Op::Add, poly.0.iter().rev().map(term).collect(), 0)
    }

    fn reify_power(&self, atom: AtomId, exponent: &Rational, replaced: &dyn Fn(AtomId) -> Option<Expr>) -> Expr {
        let of = |poly: &Poly| self.reify_with(poly, replaced);
        let raised = |base: Expr, exponent: &Rational| match *exponent == Rational::ONE {
            true => base,
            false => Op::Pow.of([base, Expr::Number(exponent.clone())]),
        };
        let base = match self.atom(atom) {
            _ if let Some(value) = replaced(atom) => value,
            _ if let Some(inner) = self.inside_abs(atom) => {
                return raised(Op::Abs.of([of(&inner)]), &(exponent + exponent));
            }
            Atom::Exp(inner) if *exponent == Rational::ONE => Op::Exp.of([of(inner)]),
            Atom::Exp(inner) => return Op::Exp.of([Expr::Number(exponent.clone()).times(of(inner))]),
            Atom::Pi => Op::Pi.of([]),
            Atom::Radicand(number) => Expr::Number(number.clone()),
            Atom::Base(inner) => of(inner),
            Atom::Log(inner) => Op::Log.of([of(inner)]),
            Atom::Cos(inner) => Op::Cos.of([of(inner)]),
            Atom::Arctan(inner) => Op::Arctan.of([of(inner)]),
            Atom::Floor(inner) => Op::Floor.of([of(inner)]),
            Atom::Factorial(inner) => Op::Factorial.of([of(inner)]),
            Atom::Parity(inner) => Op::Pow.of([(-1).into(), of(inner)]),
            Atom::Power(pair) => Op::Pow.of(pair.each_ref().map(of)),
            Atom::Binomial(pair) => Op::Binomial.of(pair.each_ref().map(of)),
            Atom::Variable(at) => self.statement.variables[*at].expr(),
            Atom::Call(name, arguments) => Expr::Call(name.clone(), arguments.iter().map(of).collect()),
            Atom::Index { depth, .. } => Expr::Variable(index_name(*depth)),
            Atom::Bound(binder, index, term) => {
                let Atom::Index { depth, ends, .. } = self.atom(*index) else { return 0.into() };
                let infinite = [Expr::from(-1).times(Op::Infinity.of([])), Op::Infinity.of([])];
                let limits = ends.iter().zip(infinite).filter_map(|(end, infinite)| {
                    end.as_ref().map(of).or((*binder == Binder::Integral).then_some(infinite))
                });
                Expr::bind(*binder, &index_name(*depth), limits.collect::<Vec<_>>(), of(term))
            }
            Atom::Unknown => Op::Infinity.of([]),
        };
        raised(base, exponent)
    }
}
