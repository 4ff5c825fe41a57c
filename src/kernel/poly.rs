//! The normal form: a sum of rational multiples of products of atoms with rational exponents.
//!
//! An atom has a negative exponent only where it is nonzero, and a fractional one only where it is
//! not negative (`i` aside). That makes it sound to add exponents.

use super::context::{Atom, AtomId, Context};
use super::{MAX_NUMBER_BITS, Rational, Result, Signs, Stop};

/// Sorted by atom, with no zero exponent.
pub type Monomial = Vec<(AtomId, Rational)>;

pub fn exponent_of(atom: AtomId, monomial: &Monomial) -> Rational {
    monomial.iter().find(|(found, _)| *found == atom).map_or(Rational::ZERO, |(_, exponent)| exponent.clone())
}

/// Sorted by monomial, with no zero coefficient.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Poly(pub Vec<(Monomial, Rational)>);

impl From<Rational> for Poly {
    fn from(value: Rational) -> Self {
        Self::term(Vec::new(), value)
    }
}

impl Poly {
    pub fn term(monomial: Monomial, coefficient: Rational) -> Self {
        Self(if coefficient.sign().is_eq() { Vec::new() } else { vec![(monomial, coefficient)] })
    }

    pub fn power_of(atom: AtomId, exponent: Rational) -> Self {
        Self::term(vec![(atom, exponent)], Rational::ONE)
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn as_term(&self) -> Option<(&Monomial, &Rational)> {
        if let [(monomial, coefficient)] = self.0.as_slice() { Some((monomial, coefficient)) } else { None }
    }

    pub fn as_rational(&self) -> Option<Rational> {
        match self.as_term() {
            Some((monomial, coefficient)) => monomial.is_empty().then(|| coefficient.clone()),
            None => self.is_zero().then_some(Rational::ZERO),
        }
    }

    /// The coefficient of the last monomial, or 1 for zero.
    pub fn leading(&self) -> Rational {
        self.0.last().map_or(Rational::ONE, |(_, coefficient)| coefficient.clone())
    }

    /// The constant term and the others.
    pub fn split_constant(&self) -> (&Rational, &[(Monomial, Rational)]) {
        match self.0.split_first() {
            Some(((monomial, constant), rest)) if monomial.is_empty() => (constant, rest),
            _ => (&Rational::ZERO, &self.0),
        }
    }

    pub fn as_atom(&self) -> Option<AtomId> {
        let (monomial, _) = self.as_term().filter(|(_, coefficient)| **coefficient == Rational::ONE)?;
        if let [(atom, exponent)] = monomial.as_slice() { (*exponent == Rational::ONE).then_some(*atom) } else { None }
    }

    pub fn factors(&self) -> impl Iterator<Item = &(AtomId, Rational)> {
        self.0.iter().flat_map(|(monomial, _)| monomial)
    }
}

impl Context<'_> {
    /// Pays for a sum or product. Fractions need a gcd, which costs about one product for each bit.
    pub fn pay(&self, a: &Rational, b: &Rational) -> Result<()> {
        if a.small_parts().is_some() && b.small_parts().is_some() {
            return self.spend(8);
        }
        let steps = if a.is_integer() && b.is_integer() { 0 } else { a.bits().min(b.bits()) };
        self.grid.budget.multiply(4 + steps.min(256) / 2, a.bits(), b.bits())?;
        self.spend(6 * steps)
    }

    fn add_term(&self, sum: &mut Poly, (monomial, coefficient): (Monomial, Rational)) -> Result<()> {
        self.spend(8 + (1 + u64::from(sum.0.len().max(1).ilog2())) * monomial.len() as u64 + sum.0.len() as u64 / 4)?;
        match sum.0.binary_search_by(|(known, _)| known.cmp(&monomial)) {
            Err(at) => sum.0.insert(at, (monomial, coefficient)),
            Ok(at) => {
                self.pay(&sum.0[at].1, &coefficient)?;
                sum.0[at].1 = &sum.0[at].1 + &coefficient;
                if sum.0[at].1.sign().is_eq() {
                    sum.0.remove(at);
                }
            }
        }
        Ok(())
    }

    pub fn add(&self, mut sum: Poly, other: Poly) -> Result<Poly> {
        other.0.into_iter().try_for_each(|term| self.add_term(&mut sum, term))?;
        Ok(sum)
    }

    pub fn scale(&self, poly: &Poly, factor: &Rational) -> Result<Poly> {
        let mut scaled = if factor.sign().is_eq() { Poly::default() } else { poly.clone() };
        for (monomial, coefficient) in &mut scaled.0 {
            self.spend(4 * monomial.len() as u64)?;
            self.pay(coefficient, factor)?;
            *coefficient = &*coefficient * factor;
        }
        Ok(scaled)
    }

    pub fn sub(&self, left: &Poly, right: &Poly) -> Result<Poly> {
        self.add(self.scale(right, &Rational::from(-1))?, left.clone())
    }

    pub fn mul(&self, left: &Poly, right: &Poly) -> Result<Poly> {
        if let Some((factor, poly)) =
            left.as_rational().zip(Some(right)).or_else(|| right.as_rational().zip(Some(left)))
        {
            return self.scale(poly, &factor);
        }
        let mut product = Poly::default();
        for (a, x) in &left.0 {
            for (b, y) in &right.0 {
                self.pay(x, y)?;
                self.add_term(&mut product, self.normal_term([a.as_slice(), b].concat(), x * y)?)?;
            }
        }
        Ok(product)
    }

    pub fn product_of(&self, factors: Monomial, coefficient: Rational) -> Result<Poly> {
        self.normal_term(factors, coefficient).map(|(monomial, coefficient)| Poly::term(monomial, coefficient))
    }

    /// A term from factors in any order. Whole powers of a radicand move into the coefficient.
    fn normal_term(&self, mut factors: Monomial, mut coefficient: Rational) -> Result<(Monomial, Rational)> {
        factors.iter().try_for_each(|(_, exponent)| self.pay(exponent, exponent))?;
        factors.sort_by_key(|(atom, _)| *atom);
        factors.dedup_by(|later, earlier| (later.0 == earlier.0).then(|| earlier.1 = &earlier.1 + &later.1).is_some());
        for (atom, exponent) in &mut factors {
            if let Atom::Radicand(radicand) = &self.atoms[*atom].atom {
                let whole = exponent.floor();
                let power = self.rational_power(radicand, &whole)?;
                self.pay(&coefficient, &power)?;
                (coefficient, *exponent) = (&coefficient * &power, &*exponent - &whole);
            } else if matches!(self.atoms[*atom].atom, Atom::Parity(_)) && exponent.is_integer() {
                *exponent = i64::from(!exponent.is_even()).into();
            }
        }
        factors.retain(|(_, exponent)| exponent.sign().is_ne());
        Ok((factors, coefficient))
    }

    /// A nonzero rational to an integer power.
    pub fn rational_power(&self, base: &Rational, exponent: &Rational) -> Result<Rational> {
        if base.abs() == Rational::ONE || exponent.sign().is_eq() {
            return Ok(if exponent.is_even() { Rational::ONE } else { base.clone() });
        }
        let (count, _) = exponent.small_parts().ok_or(Stop::TooLarge)?;
        let bits = base.bits() * count.unsigned_abs();
        if bits > MAX_NUMBER_BITS {
            return Err(Stop::TooLarge);
        }
        self.grid.budget.multiply(1, bits / 2, bits / 2)?;
        let power = base.pow(count.unsigned_abs() as u32);
        if count < 0 { power.recip().ok_or(Stop::Undefined("division by zero")) } else { Ok(power) }
    }

    /// Multiplies out a power whose exponent is an integer and not negative.
    pub fn expand_power(&self, base: &Poly, exponent: &Rational) -> Result<Poly> {
        let (count, _) = exponent.parts();
        (0..count.bits()).rev().try_fold(Poly::from(Rational::ONE), |power, place| {
            let square = self.mul(&power, &power)?;
            if count.bit(place) { self.mul(&square, base) } else { Ok(square) }
        })
    }

    /// Takes out common factors and denominators and multiplies out powers, from the outermost atom
    /// inwards. Returns what is left, and the signs of the factor that was taken out.
    pub fn numerator(&mut self, poly: &Poly) -> Result<(Poly, Signs)> {
        let (mut poly, mut factor, mut below) = (poly.clone(), Signs::POSITIVE, AtomId::MAX);
        while let Some(atom) = poly.factors().map(|(atom, _)| *atom).filter(|&atom| atom < below).max() {
            below = atom;
            self.spend(poly.0.len() as u64)?;
            let whole_power = |monomial: &Monomial| exponent_of(atom, monomial).floor();
            if let Some(least) =
                poly.0.iter().map(|(monomial, _)| whole_power(monomial)).min().filter(|least| least.sign().is_ne())
            {
                factor = factor.times(self.factor_signs(atom, &least)?);
                poly = self.mul(&poly, &Poly::power_of(atom, -&least))?;
            }
            let Atom::Base(base) = self.atoms[atom].atom.clone() else { continue };
            let mut expanded = Poly::default();
            for (mut monomial, coefficient) in poly.0 {
                let whole = whole_power(&monomial);
                monomial.push((atom, -&whole));
                let term = self.mul(&self.product_of(monomial, coefficient)?, &self.expand_power(&base, &whole)?)?;
                expanded = self.add(expanded, term)?;
            }
            poly = expanded;
        }
        Ok((poly, factor))
    }

    /// Whether the two are the same by normal form.
    pub fn is_same(&mut self, left: &Poly, right: &Poly) -> Result<bool> {
        if left == right {
            return Ok(true);
        }
        let (numerator, _) = self.numerator(&self.sub(left, right)?)?;
        Ok(self.without_cosine_products(numerator)?.is_zero())
    }

    /// Rewrites cos a cos b as (cos(a+b) + cos(a-b))/2 until no term has two cosines.
    pub fn without_cosine_products(&mut self, mut poly: Poly) -> Result<Poly> {
        let mut done = Poly::default();
        while let Some((mut monomial, coefficient)) = poly.0.pop() {
            let mut cosines = Vec::new();
            for (atom, exponent) in &monomial {
                if let (Atom::Cos(angle), Some((count @ 1.., 1))) = (&self.atoms[*atom].atom, exponent.small_parts()) {
                    cosines.extend((0..count.min(2)).map(|_| (*atom, angle.clone())));
                }
            }
            let [(first, a), (second, b), ..] = cosines.as_slice() else {
                done = self.add(done, Poly::term(monomial, coefficient))?;
                continue;
            };
            monomial.extend([(*first, Rational::from(-1)), (*second, Rational::from(-1))]);
            let (sum, difference) = (self.cos(&self.add(a.clone(), b.clone())?)?, self.cos(&self.sub(a, b)?)?);
            let rest = self.product_of(monomial, &coefficient * &Rational::HALF)?;
            poly = self.add(poly, self.mul(&rest, &self.add(sum, difference)?)?)?;
        }
        Ok(done)
    }
}
