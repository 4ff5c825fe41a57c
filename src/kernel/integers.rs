//! Floors, factors and the functions of integers.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::context::{Atom, AtomId, Context};
use super::poly::Poly;
use super::rational::gcd;
use super::{Binder, Rational, Result, Signs, Stop};

impl Context<'_> {
    pub fn floor(&mut self, value: &Poly) -> Result<Rational> {
        if let Some(value) = value.as_rational() {
            self.grid.budget.multiply(2, value.bits(), value.bits())?;
            return Ok(value.floor());
        }
        let enclosure = self.enclose(self.real(value)?)?;
        let (lo, hi) = (enclosure.lo >> self.grid.bits, enclosure.hi >> self.grid.bits);
        let top = Rational::from(hi.clone());
        match if lo == hi { Signs::POSITIVE } else { self.signs(&self.sub(value, &top.clone().into())?)? } {
            signs if signs.within(Signs::NOT_NEGATIVE) => Ok(top),
            Signs::NEGATIVE if &lo + 1 == hi => Ok(lo.into()),
            _ => Err(Stop::Imprecise),
        }
    }

    /// Whether it is an integer by its shape.
    pub fn is_integer(&self, value: &Poly) -> bool {
        let is_whole_factor = |(atom, exponent): &(AtomId, Rational)| {
            // |a| is the root of a².
            let is_size = || {
                let square = self.atoms[*atom].atom.arguments().first().and_then(Poly::as_term);
                matches!(self.atoms[*atom].atom, Atom::Base(_))
                    && (exponent + exponent).is_integer()
                    && square
                        .is_some_and(|(factors, c)| *c == Rational::ONE && factors.iter().all(|(_, n)| n.is_even()))
            };
            exponent.sign().is_gt() && (exponent.is_integer() || is_size()) && self.is_integer_atom(*atom)
        };
        value.0.iter().all(|(_, coefficient)| coefficient.is_integer()) && value.factors().all(is_whole_factor)
    }

    fn is_integer_atom(&self, atom: AtomId) -> bool {
        let Some(statement) = self.statement.filter(|_| self.spend(4).is_ok()) else { return false };
        match &self.atoms[atom].atom {
            Atom::Variable(at) => statement.variables[*at].integer,
            Atom::Call(name, _) => statement.integer_functions.contains(name),
            Atom::Floor(_) | Atom::Factorial(_) | Atom::Parity(_) | Atom::Index { integer: true, .. } => true,
            Atom::Base(inner) | Atom::Binomial([inner, _]) | Atom::Bound(Binder::Sum | Binder::Product, _, inner) => {
                self.is_integer(inner)
            }
            _ => false,
        }
    }

    /// ⌊n + x⌋ = n + ⌊x⌋ for an integer n.
    pub fn open_floor(&mut self, value: &Poly) -> Result<Poly> {
        match self.floor(value) {
            Err(Stop::Imprecise) if self.statement.is_some() => {}
            floor => return floor.map(Poly::from),
        }
        let (whole, rest) = value.0.iter().cloned().partition(|term| self.is_integer(&Poly(vec![term.clone()])));
        let rest = Poly(rest);
        let floor = match rest.as_rational() {
            Some(constant) => constant.floor().into(),
            None => self.atom(Atom::Floor(rest)),
        };
        self.add(Poly(whole), floor)
    }

    /// Goes on only if `value` is an integer.
    pub fn require_integer(&mut self, value: &Poly) -> Result<()> {
        if self.is_integer(self.real(value)?) { Ok(()) } else { self.integer(value).map(drop) }
    }

    /// (n + c)! is n! times or over the factors between the two.
    pub fn factorial(&mut self, value: &Poly) -> Result<Poly> {
        self.require_integer(value)?;
        self.require(value, Signs::NOT_NEGATIVE, Stop::Undefined("the factorial of a negative number"))?;
        let (shift, terms) = value.split_constant();
        let n = Poly(terms.to_vec());
        if let Ok(constant) = self.integer(value) {
            self.falling(&constant.clone().into(), &constant)
        } else if shift.sign().is_lt() {
            let (whole, between) = (self.atom(Atom::Factorial(n.clone())), self.falling(&n, &-shift)?);
            // Each of the factors is above `value`, which is not negative.
            self.assuming(true, |context| context.div(&whole, &between))
        } else if self.signs(&n)?.within(Signs::NOT_NEGATIVE) {
            let (whole, between) = (self.atom(Atom::Factorial(n)), self.falling(value, shift)?);
            self.mul(&whole, &between)
        } else {
            Ok(self.atom(Atom::Factorial(value.clone())))
        }
    }

    /// For integers with 0 ≤ k ≤ n it is n!/(k! (n - k)!).
    pub fn open_binomial(&mut self, top: &Poly, bottom: &Poly) -> Result<Poly> {
        self.require_integer(bottom)?;
        if let Ok(bottom) = self.integer(bottom) {
            return self.binomial(top, &bottom);
        }
        let rest = self.sub(self.real(top)?, bottom)?;
        if !self.is_integer(top)
            || !self.signs(top)?.or(self.signs(bottom)?).or(self.signs(&rest)?).within(Signs::NOT_NEGATIVE)
        {
            return Ok(self.atom(Atom::Binomial([top.clone(), bottom.clone()])));
        }
        self.assuming(true, |context| {
            let (above, first, second) =
                (context.factorial(top)?, context.factorial(bottom)?, context.factorial(&rest)?);
            context.div(&above, &first).and_then(|part| context.div(&part, &second))
        })
    }

    pub fn integer(&mut self, value: &Poly) -> Result<Rational> {
        let floor = self.floor(value)?;
        match self.signs(&self.sub(value, &floor.clone().into())?)? {
            Signs::ZERO => Ok(floor),
            Signs::POSITIVE => Err(Stop::Unsupported("this needs an integer")),
            _ => Err(Stop::Imprecise),
        }
    }

    /// The integers from `first` to `last`, paid for in advance.
    pub fn count(&self, first: &Rational, last: &Rational) -> Result<impl Iterator<Item = Poly> + use<>> {
        let (count, _) = (&(last - first) + &Rational::ONE).max(Rational::ZERO).small_parts().ok_or(Stop::TooLarge)?;
        self.grid.budget.multiply(2 * count.unsigned_abs(), first.bits(), 1)?;
        let first = first.clone();
        Ok((0..count).map(move |offset| (&first + &Rational::from(offset)).into()))
    }

    pub fn falling(&mut self, top: &Poly, count: &Rational) -> Result<Poly> {
        if count.sign().is_lt() {
            return Err(Stop::Unsupported("a falling power needs an exponent that is not negative"));
        }
        let mut offsets = self.count(&Rational::ZERO, &(count - &Rational::ONE))?;
        offsets.try_fold(Rational::ONE.into(), |product, offset| self.mul(&product, &self.sub(top, &offset)?))
    }

    pub fn binomial(&mut self, top: &Poly, bottom: &Rational) -> Result<Poly> {
        let natural = top.as_rational().filter(|top| top.is_integer() && top.sign().is_ge());
        let bottom = natural.map_or(bottom.clone(), |top| (&top - bottom).min(bottom.clone()));
        if bottom.sign().is_lt() {
            return Ok(Poly::default());
        }
        let (numer, denom) = (self.falling(top, &bottom)?, self.falling(&bottom.clone().into(), &bottom)?);
        self.div(&numer, &denom)
    }

    /// The greatest common divisor and the least common multiple, neither of them negative.
    pub fn gcd_and_lcm(&self, a: &Rational, b: &Rational) -> Result<(Rational, Rational)> {
        self.grid.budget.multiply(128, a.bits(), b.bits())?;
        let (a, b) = (a.parts().0, b.parts().0);
        let divisor = gcd(&a, &b);
        let multiple = Rational::from(if divisor.is_zero() { BigInt::ZERO } else { a / &divisor * b }).abs();
        Ok((divisor.into(), multiple))
    }

    /// A positive rational as a product of powers of integers above 1. They need not be prime for
    /// soundness; the more that are, the more equalities share a normal form.
    pub fn factorise(&self, value: &Rational) -> Result<Vec<(Rational, Rational)>> {
        let (numer, denom) = value.parts();
        let mut factors = Vec::new();
        for (mut rest, side) in [(numer, 1), (denom, -1)] {
            let mut divisor = 2u64;
            while divisor < if rest.bits() <= 48 { 1 << 14 } else { 1 << 8 } && rest >= BigInt::from(divisor * divisor)
            {
                self.grid.budget.multiply(1, rest.bits(), 1)?;
                if (&rest % divisor).is_zero() {
                    rest /= divisor;
                    factors.push((Rational::from(divisor as i64), Rational::from(side)));
                } else {
                    divisor += 1 + divisor % 2;
                }
            }
            let mut count = side;
            for degree in [2, 2, 2, 3, 3, 5, 7].into_iter().take(if rest.bits() > 16 { usize::MAX } else { 0 }) {
                self.grid.budget.multiply(24, rest.bits(), rest.bits())?;
                let root = rest.nth_root(degree);
                if root.pow(degree) == rest {
                    (rest, count) = (root, count * i64::from(degree));
                }
            }
            factors.extend((!rest.is_one()).then(|| (rest.into(), Rational::from(count))));
        }
        Ok(factors)
    }

    pub fn divides(&mut self, divisor: &Poly, multiple: &Poly) -> Result<bool> {
        if divisor.as_rational().zip(multiple.as_rational()).is_none()
            && let Some(inverse) = divisor.as_term().and_then(|(_, coefficient)| coefficient.recip())
        {
            // The quotient is only a guess, so it needs no domain: it is checked to be whole and to fit.
            let inverse = Poly::term(divisor.factors().map(|(atom, exponent)| (*atom, -exponent)).collect(), inverse);
            let quotient = self.mul(multiple, &inverse)?;
            if self.is_integer(divisor) && self.is_integer(&quotient) && self.mul(&quotient, divisor)? == *multiple {
                return Ok(true);
            }
        }
        let (divisor, multiple) = (self.integer(divisor)?, self.integer(multiple)?);
        self.grid.budget.multiply(2, divisor.bits(), multiple.bits())?;
        Ok(multiple.parts().0.is_multiple_of(&divisor.parts().0))
    }
}
