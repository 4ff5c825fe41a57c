//! Sums, products and integrals that cannot be worked out, as atoms.
//!
//! The bound variable is itself an atom, `Index`, that names its range. So whatever is known of it holds
//! all through that range, and says nothing of any value that is free of it.

use super::context::{Atom, AtomId, Context};
use super::poly::{Monomial, Poly};
use super::{Binder, Expr, Rational, Result, Signs, Stop};

/// One bit of `Entry::indices` for each.
const MAX_BINDERS: u32 = 16;

impl Context<'_> {
    /// A sum or product from `first` to `last`, which is empty if `last` is the smaller.
    pub fn finite(&mut self, binder: Binder, name: &str, [first, last]: [&Expr; 2], body: &Expr) -> Result<Poly> {
        let (first, last) = (self.scalar(first)?, self.scalar(last)?);
        self.require_integer(&first)?;
        self.require_integer(&last)?;
        let count = self.add(self.sub(&last, &first)?, Rational::ONE.into())?;
        let count = match self.integer(&count) {
            Err(Stop::Imprecise) if self.statement.is_some() => count,
            count => {
                let empty = Rational::from(i64::from(binder == Binder::Product));
                return self.count(&Rational::ZERO, &(&count? - &Rational::ONE))?.try_fold(
                    empty.into(),
                    |total, offset| {
                        let term = self.at(name, self.add(offset, first.clone())?, body)?;
                        if binder == Binder::Sum { self.add(total, term) } else { self.mul(&total, &term) }
                    },
                );
            }
        };
        // An empty sum says nothing about its term.
        let has_term = self.where_defined && self.signs(&count)? == Signs::POSITIVE;
        let (index, term) =
            self.assuming(has_term, |context| context.counted_term(name, &first, Some(count.clone()), body))?;
        if binder == Binder::Product {
            return Ok(self.atom(Atom::Bound(binder, index, term)));
        }
        let is_count = self.signs(&count)?.within(Signs::NOT_NEGATIVE);
        let mut sum = Poly::default();
        for (monomial, coefficient) in term.0 {
            let (inside, outside) = self.split_at_index(monomial);
            let part = match inside.is_empty() && is_count {
                true => count.clone(),
                false => self.atom(Atom::Bound(binder, index, Poly::term(inside, Rational::ONE))),
            };
            sum = self.add(sum, self.mul(&part, &Poly::term(outside, coefficient))?)?;
        }
        Ok(sum)
    }

    /// The factors that depend on the index of the binder being evaluated, and the others.
    fn split_at_index(&self, monomial: Monomial) -> (Monomial, Monomial) {
        monomial.into_iter().partition(|(atom, _)| self.atoms[*atom].indices >> self.binders & 1 == 1)
    }

    /// The index that counts from 1, and the term in it. So shifted sums have one normal form.
    fn counted_term(&mut self, name: &str, first: &Poly, count: Option<Poly>, body: &Expr) -> Result<(AtomId, Poly)> {
        let one = Poly::from(Rational::ONE);
        let offset = self.sub(first, &one)?;
        self.term_over(name, true, [Some(one), count], offset, body)
    }

    fn term_over(
        &mut self,
        name: &str,
        integer: bool,
        ends: [Option<Poly>; 2],
        offset: Poly,
        body: &Expr,
    ) -> Result<(AtomId, Poly)> {
        if self.binders >= MAX_BINDERS {
            return Err(Stop::TooLarge);
        }
        let index = self.intern(Atom::Index { depth: self.binders, integer, ends: ends.clone() });
        let (value, known) = (Poly::power_of(index, Rational::ONE), self.known.len());
        let inside = if integer { Signs::NOT_NEGATIVE } else { Signs::POSITIVE };
        for (end, inwards) in ends.iter().zip([1, -1]) {
            let Some(end) = end else { continue };
            self.known.push((self.scale(&self.sub(&value, end)?, &inwards.into())?, inside));
        }
        let value = self.add(value, offset)?;
        self.binders += 1;
        let term = self.with(name, value, |context| context.real_value(body));
        self.binders -= 1;
        self.known.truncate(known);
        Ok((index, term?))
    }

    /// Parts may diverge where the whole does not, so only a constant factor is taken out.
    fn convergent(&mut self, binder: Binder, index: AtomId, term: &Poly) -> Result<Poly> {
        let Some((monomial, coefficient)) = term.0.last().cloned() else { return Ok(Poly::default()) };
        let mut outside = self.split_at_index(monomial).1;
        // Where a factor is zero, the rest need not converge.
        outside.retain(|(atom, exponent)| {
            term.0.len() == 1 && self.factor_signs(*atom, exponent).is_ok_and(|signs| signs.within(Signs::NOT_ZERO))
        });
        let factor = Poly::term(outside, coefficient);
        let rest = self.div(term, &factor)?;
        let whole = self.atom_if_defined(Atom::Bound(binder, index, rest))?;
        self.mul(&whole, &factor)
    }

    pub fn open_series(&mut self, name: &str, first: &Expr, body: &Expr) -> Result<Poly> {
        let first = self.scalar(first)?;
        self.require_integer(&first)?;
        let (index, term) = self.counted_term(name, &first, None, body)?;
        self.convergent(Binder::Sum, index, &term)
    }

    pub fn open_integral(&mut self, name: &str, limits: [&Expr; 2], body: &Expr) -> Result<Poly> {
        let mut ends = [None, None];
        for ((end, limit), is_upper) in ends.iter_mut().zip(limits).zip([false, true]) {
            *end = (limit.infinity() != Some(is_upper)).then(|| self.real_value(limit)).transpose()?;
        }
        if let [Some(lower), Some(upper)] = &ends
            && self.signs(&self.sub(upper, lower)?)? != Signs::POSITIVE
        {
            return Err(Stop::Imprecise);
        }
        let (index, term) = self.term_over(name, false, ends, Poly::default(), body)?;
        self.convergent(Binder::Integral, index, &term)
    }
}
