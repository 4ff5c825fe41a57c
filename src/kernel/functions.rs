//! Powers and the elementary functions on normal forms. Each checks its domain before it simplifies.

use super::context::{Atom, AtomId, Context};
use super::poly::Poly;
use super::sign::{if_enclosed, look_up};
use super::{Rational, Result, Signs, Stop};

impl Context<'_> {
    pub fn i(&mut self) -> Poly {
        Poly::power_of(self.intern(Atom::Radicand(Rational::from(-1))), Rational::HALF)
    }

    fn is_i(&self, atom: AtomId) -> bool {
        matches!(&self.atoms[atom].atom, Atom::Radicand(radicand) if radicand.sign().is_lt())
    }

    /// The real and the imaginary part.
    pub fn parts(&self, poly: &Poly) -> (Poly, Poly) {
        if self.real(poly).is_ok() {
            return (poly.clone(), Poly::default());
        }
        let (mut imaginary, real): (Vec<_>, _) =
            poly.0.iter().cloned().partition(|(monomial, _)| monomial.iter().any(|(atom, _)| self.is_i(*atom)));
        imaginary.iter_mut().for_each(|(monomial, _)| monomial.retain(|(atom, _)| !self.is_i(*atom)));
        imaginary.sort();
        (Poly(real), Poly(imaginary))
    }

    pub fn real<'p>(&self, poly: &'p Poly) -> Result<&'p Poly> {
        let is_real = !poly.factors().any(|(atom, _)| self.is_i(*atom));
        is_real.then_some(poly).ok_or(Stop::Unsupported("this needs a real number, not a complex one"))
    }

    /// Goes on only if the signs of `value` are all `allowed`, and returns them.
    pub(super) fn require(&mut self, value: &Poly, allowed: Signs, otherwise: Stop) -> Result<Signs> {
        let signs = self.signs(value)?;
        match () {
            _ if signs.within(allowed) => Ok(signs),
            _ if signs.excludes(allowed) => Err(otherwise),
            _ if signs.and(self.domain_signs(value)).within(allowed) => Ok(allowed),
            _ if self.where_defined && matches!(otherwise, Stop::Undefined(_)) => {
                self.domain.push((value.clone(), allowed));
                Ok(allowed)
            }
            _ => Err(Stop::Imprecise),
        }
    }

    /// The signs that `value` must have for what we have seen to be defined.
    pub fn domain_signs(&self, value: &Poly) -> Signs {
        let is_nonzero = |(atom, _): &(AtomId, Rational)| {
            let mut products =
                self.domain.iter().filter(|(known, signs)| known.0.len() == 1 && signs.within(Signs::NOT_ZERO));
            products.any(|(known, _)| known.factors().any(|(factor, _)| factor == atom))
        };
        let has_no_zero_factor = value.0.len() == 1 && value.factors().all(is_nonzero);
        look_up(&self.domain, value).and(if has_no_zero_factor { Signs::NOT_ZERO } else { Signs::ANY })
    }

    pub fn div(&mut self, numer: &Poly, denom: &Poly) -> Result<Poly> {
        let inverse = self.power(denom, &Rational::from(-1))?;
        self.mul(numer, &inverse)
    }

    pub fn power(&mut self, base: &Poly, exponent: &Rational) -> Result<Poly> {
        if exponent.is_integer() && self.real(base).is_err() {
            if exponent.sign().is_ge() {
                return self.expand_power(base, exponent);
            }
            let conjugate = self.sub(&self.scale(&self.parts(base).0, &Rational::from(2))?, base)?;
            let inverse = self.div(&conjugate, self.real(&self.mul(base, &conjugate)?)?)?;
            return self.expand_power(&inverse, &-exponent);
        }
        self.real(base)?;
        if exponent.sign().is_lt() {
            self.require(base, Signs::NOT_ZERO, Stop::Undefined("division by zero"))?;
        }
        if !exponent.is_integer() {
            let negative = match exponent.parts().1.bit(0) {
                true => Stop::Unsupported("a fractional power of a negative number has no agreed value"),
                false => Stop::Undefined("an even root of a negative number"),
            };
            if self.require(base, Signs::NOT_NEGATIVE, negative)? == Signs::ZERO {
                return Ok(Poly::default());
            }
        }
        match exponent.sign() {
            sign if sign.is_eq() => Ok(Rational::ONE.into()),
            _ if base.is_zero() || *exponent == Rational::ONE => Ok(base.clone()),
            _ if let Some(number) = base.as_rational().filter(|_| exponent.is_integer()) => {
                self.rational_power(&number, exponent).map(Poly::from)
            }
            _ => self.defined_power(base, exponent),
        }
    }

    fn defined_power(&mut self, base: &Poly, exponent: &Rational) -> Result<Poly> {
        let scale = if exponent.is_integer() { base.leading() } else { base.leading().abs() };
        let rest = self.scale(base, &scale.recip().ok_or(Stop::Imprecise)?)?;
        let mut factors = Vec::new();
        let mut distributes = rest.as_term().is_some_and(|(_, coefficient)| *coefficient == Rational::ONE);
        for (atom, inner) in rest.factors().take(if distributes { usize::MAX } else { 0 }) {
            self.pay(inner, exponent)?;
            if exponent.is_integer() || !inner.is_integer() || self.atom_signs(*atom)?.within(Signs::NOT_NEGATIVE) {
                factors.push((*atom, inner * exponent));
            } else if inner.is_even() {
                let square = self.intern(Atom::Base(Poly::power_of(*atom, Rational::from(2))));
                factors.push((square, &(inner * exponent) * &Rational::HALF));
            } else {
                distributes = false;
            }
        }
        if !distributes {
            factors = vec![(self.intern(Atom::Base(rest)), exponent.clone())];
        }
        if exponent.is_integer() {
            return self.product_of(factors, self.rational_power(&scale, exponent)?);
        }
        for (factor, count) in self.factorise(&scale)? {
            factors.push((self.intern(Atom::Radicand(factor)), &count * exponent));
        }
        self.product_of(factors, Rational::ONE)
    }

    pub fn pow(&mut self, base: &Poly, exponent: &Poly) -> Result<Poly> {
        if let Some(exponent) = exponent.as_rational() {
            return self.power(base, &exponent);
        }
        if self.signs(self.real(base)?)? == Signs::POSITIVE {
            let log = self.log(base)?;
            return self.exp(&self.mul(exponent, &log)?);
        }
        if self.statement.is_some() {
            return self.open_power(base, self.real(exponent)?);
        }
        let exponent = self.integer(exponent)?;
        self.power(base, &exponent)
    }

    /// A power whose exponent is not constant and whose base may not be positive.
    fn open_power(&mut self, base: &Poly, exponent: &Poly) -> Result<Poly> {
        let (signs, exponent_signs) = (self.signs(base)?, self.signs(exponent)?);
        let is_whole = self.is_integer(exponent);
        if signs == Signs::ZERO && exponent_signs == Signs::POSITIVE {
            return Ok(Poly::default());
        }
        if is_whole && base.leading().sign().is_lt() && (base.0.len() == 1 || signs == Signs::NEGATIVE) {
            // (-b)ⁿ = (-1)ⁿ bⁿ, and (-1)ⁿ is the product over the terms of n.
            let mut power = self.pow(&self.scale(base, &Rational::from(-1))?, exponent)?;
            for (monomial, _) in exponent.0.iter().filter(|(_, coefficient)| !coefficient.is_even()) {
                let term = Poly::term(monomial.clone(), Rational::ONE);
                let sign = if monomial.is_empty() { Rational::from(-1).into() } else { self.atom(Atom::Parity(term)) };
                power = self.mul(&power, &sign)?;
            }
            return Ok(power);
        }
        let atom = Atom::Power([base.clone(), exponent.clone()]);
        let is_defined = exponent_signs.within(Signs::NOT_NEGATIVE) && (is_whole || signs.within(Signs::NOT_NEGATIVE))
            || is_whole && signs.within(Signs::NOT_ZERO);
        if is_defined { Ok(self.atom(atom)) } else { self.atom_if_defined(atom) }
    }

    pub fn root(&mut self, radicand: &Poly, degree: &Rational) -> Result<Poly> {
        let exponent = degree.recip().filter(|exponent| exponent.sign().is_gt());
        let exponent = exponent.ok_or(Stop::Unsupported("the degree of a root is a positive integer"))?;
        let is_negative = !degree.is_even() && self.signs(self.real(radicand)?)?.within(Signs::NOT_POSITIVE);
        let sign = Rational::from(if is_negative { -1 } else { 1 });
        let root = self.power(&self.scale(radicand, &sign)?, &exponent)?;
        self.scale(&root, &sign)
    }

    pub fn abs(&mut self, value: &Poly) -> Result<Poly> {
        let (real, imaginary) = self.parts(value);
        match if imaginary.is_zero() { self.signs(&real)? } else { Signs::ANY } {
            signs if signs.within(Signs::NOT_NEGATIVE) => Ok(real),
            signs if signs.within(Signs::NOT_POSITIVE) => self.scale(&real, &Rational::from(-1)),
            _ => {
                let squares = (self.power(&real, &Rational::from(2))?, self.power(&imaginary, &Rational::from(2))?);
                self.power(&self.add(squares.0, squares.1)?, &Rational::HALF)
            }
        }
    }

    pub fn exp(&mut self, value: &Poly) -> Result<Poly> {
        let (real, angle) = self.parts(value);
        let mut product = Poly::from(Rational::ONE);
        if !angle.is_zero() {
            let (cos, sin, i) = (self.cos(&angle)?, self.sin(&angle)?, self.i());
            product = self.add(cos, self.mul(&sin, &i)?)?;
        }
        for (monomial, coefficient) in real.0 {
            let factor = match monomial.as_slice() {
                [(atom, exponent)]
                    if *exponent == Rational::ONE
                        && let Atom::Log(inner) = self.atoms[*atom].atom.clone() =>
                {
                    self.defined_power(&inner, &coefficient)?
                }
                _ => Poly::power_of(self.intern(Atom::Exp(Poly::term(monomial, Rational::ONE))), coefficient),
            };
            product = self.mul(&product, &factor)?;
        }
        Ok(product)
    }

    pub fn log(&mut self, value: &Poly) -> Result<Poly> {
        self.require(
            self.real(value)?,
            Signs::POSITIVE,
            Stop::Undefined("the logarithm of a number that is not positive"),
        )?;
        let scale = value.leading().abs();
        let rest = self.scale(value, &scale.recip().ok_or(Stop::Imprecise)?)?;
        let mut sum = Poly::default();
        for (factor, count) in self.factorise(&scale)? {
            let log = self.atom(Atom::Log(factor.into()));
            sum = self.add(sum, self.scale(&log, &count)?)?;
        }
        let mut distributes = rest.as_term().is_some_and(|(_, coefficient)| *coefficient == Rational::ONE);
        for (atom, _) in rest.factors() {
            distributes = distributes && self.atom_signs(*atom)? == Signs::POSITIVE;
        }
        if !distributes {
            let log = self.atom(Atom::Log(rest));
            return self.add(sum, log);
        }
        for (atom, exponent) in rest.factors() {
            let log = match self.atoms[*atom].atom.clone() {
                Atom::Exp(inner) => inner,
                Atom::Base(inner) => self.log(&inner)?,
                Atom::Radicand(radicand) => self.atom(Atom::Log(radicand.into())),
                _ => self.atom(Atom::Log(Poly::power_of(*atom, Rational::ONE))),
            };
            sum = self.add(sum, self.scale(&log, exponent)?)?;
        }
        Ok(sum)
    }

    fn pi_times(&mut self, factor: Rational) -> Poly {
        Poly::term(vec![(self.intern(Atom::Pi), Rational::ONE)], factor)
    }

    fn sin(&mut self, angle: &Poly) -> Result<Poly> {
        let quarter_turn = self.pi_times(Rational::HALF);
        self.cos(&self.sub(angle, &quarter_turn)?)
    }

    /// Writes the angle as u + qπ with u's leading coefficient positive and 0 ≤ q < 1.
    pub fn cos(&mut self, angle: &Poly) -> Result<Poly> {
        let (mut rest, pi) = (self.real(angle)?.clone(), [(self.intern(Atom::Pi), Rational::ONE)]);
        let mut turns =
            rest.0.extract_if(.., |(monomial, _)| *monomial == pi).next().map_or(Rational::ZERO, |(_, turns)| turns);
        if rest.leading().sign().is_lt() {
            (rest, turns) = (self.scale(&rest, &Rational::from(-1))?, -&turns);
        }
        let whole = turns.floor();
        let (mut turns, mut sign) = (&turns - &whole, Rational::from(if whole.is_even() { 1 } else { -1 }));
        if rest.is_zero() && turns > Rational::HALF {
            (turns, sign) = (&Rational::ONE - &turns, -&sign);
        }
        // Each standard cosine is a sum of terms (a/b)√c.
        let terms: &[(i32, i32, i64)] = match turns.small_parts().filter(|_| rest.is_zero()) {
            Some((0, 1)) => &[(1, 1, 1)],
            Some((1, 2)) => &[],
            Some((1, 3)) => &[(1, 2, 1)],
            Some((1, 4)) => &[(1, 2, 2)],
            Some((1, 5)) => &[(1, 4, 5), (1, 4, 1)],
            Some((2, 5)) => &[(1, 4, 5), (-1, 4, 1)],
            Some((1, 6)) => &[(1, 2, 3)],
            Some((1, 12)) => &[(1, 4, 6), (1, 4, 2)],
            Some((5, 12)) => &[(1, 4, 6), (-1, 4, 2)],
            Some((_, 8 | 10 | 16)) => {
                // cos x = √((1 + cos 2x)/2) for 0 ≤ x ≤ π/2.
                let double = self.pi_times(&turns + &turns);
                let double = self.cos(&double)?;
                let root = self
                    .power(&self.scale(&self.add(double, Rational::ONE.into())?, &Rational::HALF)?, &Rational::HALF)?;
                return self.scale(&root, &sign);
            }
            _ => {
                let shift = self.pi_times(turns);
                let cos = self.atom(Atom::Cos(self.add(rest, shift)?));
                return self.scale(&cos, &sign);
            }
        };
        terms.iter().try_fold(Poly::default(), |sum, &(numer, denom, radicand)| {
            let root = self.power(&Rational::from(radicand).into(), &Rational::HALF)?;
            self.add(sum, self.scale(&root, &(&Rational::fraction(numer, denom) * &sign))?)
        })
    }

    pub fn arctan(&mut self, value: &Poly) -> Result<Poly> {
        const PARTS_OF_PI: i32 = 120;
        let sign = Rational::from(if self.real(value)?.leading().sign().is_lt() { -1 } else { 1 });
        let positive = self.atom(Atom::Arctan(self.scale(value, &sign)?));
        let angle = self.scale(&positive, &sign)?;
        // If the enclosure sits on a standard angle θ in (-π/2, π/2), test (1 - x²) sin 2θ = 2x cos 2θ
        // exactly. Its roots are tan θ and -1/tan θ, which differ in sign.
        let Some(enclosure) = if_enclosed(self.enclose(&angle))? else { return Ok(angle) };
        let parts =
            self.grid.div(&self.grid.scale(&enclosure, &Rational::from(i64::from(PARTS_OF_PI)))?, &self.grid.pi()?)?;
        let whole = &parts.hi >> self.grid.bits;
        match i32::try_from(&whole) {
            Ok(count) if 2 * count.abs() < PARTS_OF_PI && parts.lo <= whole << self.grid.bits => {
                let standard = self.pi_times(Rational::fraction(count, PARTS_OF_PI));
                let double = self.scale(&standard, &Rational::from(2))?;
                let (cos, sin) = (self.cos(&double)?, self.sin(&double)?);
                let left = self.mul(&self.sub(&Rational::ONE.into(), &self.mul(value, value)?)?, &sin)?;
                let gap = self.sub(&left, &self.mul(&self.scale(value, &Rational::from(2))?, &cos)?)?;
                let is_standard = self.signs(value)? == Signs::of(count.cmp(&0)) && self.signs(&gap)? == Signs::ZERO;
                Ok(if is_standard { standard } else { angle })
            }
            _ => Ok(angle),
        }
    }
}
