//! The signs that a value can take, and its enclosure.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::Signed;

use super::context::{Atom, AtomId, Context};
use super::interval::Interval;
use super::poly::Poly;
use super::{Rational, Result, Stop};

/// A set that contains every sign which the value takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signs(u8);

impl Signs {
    pub const NEGATIVE: Self = Self(1);
    pub const ZERO: Self = Self(2);
    pub const POSITIVE: Self = Self(4);
    pub const NOT_POSITIVE: Self = Self(3);
    pub const NOT_ZERO: Self = Self(5);
    pub const NOT_NEGATIVE: Self = Self(6);
    pub const ANY: Self = Self(7);

    pub fn of(sign: Ordering) -> Self {
        Self(1 << (sign as i8 + 1))
    }

    fn of_interval(x: &Interval) -> Self {
        Self::when([x.lo.is_negative(), !x.lo.is_positive() && !x.hi.is_negative(), x.hi.is_positive()])
    }

    fn when([negative, zero, positive]: [bool; 3]) -> Self {
        Self(u8::from(negative) | u8::from(zero) << 1 | u8::from(positive) << 2)
    }

    fn flags(self) -> [bool; 3] {
        [1, 2, 4].map(|bit| self.0 & bit != 0)
    }

    pub fn within(self, other: Self) -> bool {
        self.and(other) == self
    }

    pub fn excludes(self, other: Self) -> bool {
        self.0 & other.0 == 0
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn is_settled(self) -> bool {
        self.0.count_ones() <= 1
    }

    pub fn plus(self, other: Self) -> Self {
        let ([n, z, p], [m, y, q]) = (self.flags(), other.flags());
        Self::when([n || m, z && y || n && q || p && m, p || q])
    }

    pub fn times(self, other: Self) -> Self {
        let ([n, z, p], [m, y, q]) = (self.flags(), other.flags());
        Self::when([n && q || p && m, z || y, p && q || n && m])
    }
}

/// An enclosure that cannot be had only leaves a sign open.
pub fn if_enclosed(enclosure: Result<Interval>) -> Result<Option<Interval>> {
    match enclosure {
        Err(Stop::Imprecise | Stop::TooLarge) => Ok(None),
        other => other.map(Some),
    }
}

impl Context<'_> {
    /// The signs of a real value. Only an exact rewriting to nothing shows that it is zero.
    pub fn signs(&mut self, poly: &Poly) -> Result<Signs> {
        let mut signs = self.evident_signs(poly)?;
        if !signs.is_settled() {
            let (numerator, factor) = self.numerator(poly)?;
            if numerator != *poly {
                signs = signs.and(self.evident_signs(&numerator)?.times(factor));
            }
            if !signs.is_settled() && self.without_cosine_products(numerator)?.is_zero() {
                return Ok(Signs::ZERO);
            }
        }
        Ok(signs)
    }

    fn evident_signs(&mut self, poly: &Poly) -> Result<Signs> {
        let mut sum = Signs::ZERO;
        for (monomial, coefficient) in &poly.0 {
            let mut term = Signs::of(coefficient.sign());
            for (atom, exponent) in monomial {
                term = term.times(self.factor_signs(*atom, exponent)?);
            }
            sum = sum.plus(term);
        }
        if sum.is_settled() {
            return Ok(sum);
        }
        for known in &self.positive {
            if self.scale(known, &poly.leading())? == self.scale(poly, &known.leading())? {
                return Ok(Signs::of(poly.leading().sign()).times(Signs::of(known.leading().sign())));
            }
        }
        Ok(if_enclosed(self.enclose(poly))?.map_or(sum, |enclosure| sum.and(Signs::of_interval(&enclosure))))
    }

    /// The signs of a power that occurs in a value, and so is defined.
    pub fn factor_signs(&mut self, atom: AtomId, exponent: &Rational) -> Result<Signs> {
        self.spend(4)?;
        let mut signs = self.atom_signs(atom)?;
        if !exponent.is_integer() {
            signs = signs.and(Signs::NOT_NEGATIVE);
        } else if exponent.is_even() {
            signs = signs.times(signs).and(Signs::NOT_NEGATIVE);
        }
        Ok(if exponent.sign().is_lt() { signs.and(Signs::NOT_ZERO) } else { signs })
    }

    pub fn atom_signs(&mut self, atom: AtomId) -> Result<Signs> {
        if let Some(signs) = self.atoms[atom].signs {
            return Ok(signs);
        }
        let signs = match self.atoms[atom].atom.clone() {
            Atom::Radicand(radicand) if radicand.sign().is_lt() => {
                return Err(Stop::Unsupported("a complex number has no sign"));
            }
            Atom::Pi | Atom::Exp(_) | Atom::Radicand(_) => Signs::POSITIVE,
            Atom::Base(inner) | Atom::Arctan(inner) => self.signs(&inner)?,
            Atom::Log(inner) => self.signs(&self.sub(&inner, &Rational::ONE.into())?)?,
            Atom::Cos(_) | Atom::Unknown => {
                if_enclosed(self.enclose_atom(atom))?.map_or(Signs::ANY, |x| Signs::of_interval(&x))
            }
        };
        self.atoms[atom].signs = Some(signs);
        Ok(signs)
    }

    pub fn enclose(&mut self, poly: &Poly) -> Result<Interval> {
        let mut sum = Interval::point(BigInt::ZERO);
        // The constant comes last, since an unknown may have no enclosure at all.
        for (monomial, coefficient) in poly.0.iter().rev() {
            let mut product = None;
            for (atom, exponent) in monomial {
                let factor = self.enclose_power(*atom, exponent)?;
                product = Some(if let Some(earlier) = product { self.grid.mul(&earlier, &factor)? } else { factor });
            }
            sum = sum.add(&self.grid.scale(&product.unwrap_or_else(|| self.grid.one()), coefficient)?);
        }
        Ok(sum)
    }

    fn enclose_power(&mut self, atom: AtomId, exponent: &Rational) -> Result<Interval> {
        let grid = self.grid;
        if let Atom::Exp(inner) = &self.atoms[atom].atom {
            return grid.exp(&grid.scale(&self.enclose(&inner.clone())?, exponent)?);
        }
        let base = self.enclose_atom(atom)?;
        let (numer, denom) = exponent.parts();
        let root = match u32::try_from(denom) {
            Ok(1) => base,
            Ok(degree @ 2..=6) => grid.root(&base, degree)?,
            _ => return grid.exp(&grid.scale(&grid.log(&base)?, exponent)?),
        };
        grid.power(&if numer.is_negative() { grid.div(&grid.one(), &root)? } else { root }, &numer.abs())
    }

    fn enclose_atom(&mut self, atom: AtomId) -> Result<Interval> {
        if let Some(enclosure) = &self.atoms[atom].enclosure {
            return enclosure.clone();
        }
        let grid = self.grid;
        let around_zero = |radius: Interval| Interval { lo: -&radius.hi, hi: radius.hi };
        let enclosure = match self.atoms[atom].atom.clone() {
            Atom::Pi => grid.pi(),
            Atom::Radicand(radicand) if radicand.sign().is_gt() => grid.scale(&grid.one(), &radicand),
            Atom::Base(inner) => self.enclose(&inner),
            Atom::Exp(_) => self.enclose_power(atom, &Rational::ONE),
            Atom::Log(inner) => self.enclose(&inner).and_then(|x| grid.log(&x)),
            Atom::Cos(inner) => {
                if_enclosed(self.enclose(&inner))?.map_or(Ok(around_zero(grid.one())), |x| grid.cos(&x))
            }
            Atom::Arctan(inner) => match if_enclosed(self.enclose(&inner))? {
                Some(x) => grid.arctan(&x),
                None => Ok(around_zero(grid.pi()?.shr(1))),
            },
            Atom::Radicand(_) | Atom::Unknown => Err(Stop::Imprecise),
        };
        self.atoms[atom].enclosure.insert(enclosure).clone()
    }
}
