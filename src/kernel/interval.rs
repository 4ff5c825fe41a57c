//! Interval arithmetic on multiples of 2^-bits. Every operation rounds outwards.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed};

use super::{Budget, Rational, Result, Stop};

/// From `lo` to `hi` units of its grid.
#[derive(Clone, Debug)]
pub struct Interval {
    pub lo: BigInt,
    pub hi: BigInt,
}

impl Interval {
    pub fn point(value: BigInt) -> Self {
        Self { lo: value.clone(), hi: value }
    }

    pub fn add(&self, other: &Self) -> Self {
        Self { lo: &self.lo + &other.lo, hi: &self.hi + &other.hi }
    }

    pub fn neg(&self) -> Self {
        Self { lo: -&self.hi, hi: -&self.lo }
    }

    pub fn abs(&self) -> Self {
        let lo = self.lo.clone().max(-&self.hi).max(BigInt::ZERO);
        Self { lo, hi: self.lo.abs().max(self.hi.abs()) }
    }

    pub fn width(&self) -> BigInt {
        &self.hi - &self.lo
    }

    /// The absolute value is below 2 to this power, in units.
    pub fn magnitude(&self) -> u64 {
        self.lo.bits().max(self.hi.bits())
    }

    pub fn shl(&self, places: u64) -> Self {
        Self { lo: &self.lo << places, hi: &self.hi << places }
    }

    /// `>>` on a `BigInt` rounds down.
    pub fn shr(self, places: u64) -> Self {
        Self { lo: self.lo >> places, hi: -(-self.hi >> places) }
    }
}

#[derive(Clone, Copy)]
pub struct Grid<'a> {
    pub bits: u64,
    pub budget: &'a Budget,
}

impl Grid<'_> {
    pub fn finer(self, places: u64) -> Self {
        Self { bits: self.bits + places, ..self }
    }

    pub fn one(self) -> Interval {
        Interval::point(BigInt::one() << self.bits)
    }

    pub fn scale(self, x: &Interval, factor: &Rational) -> Result<Interval> {
        self.budget.multiply(4, x.magnitude(), factor.bits())?;
        let (numer, denom) = factor.parts();
        let (lo, hi) = if numer.is_negative() { (&x.hi, &x.lo) } else { (&x.lo, &x.hi) };
        Ok(Interval { lo: (lo * &numer).div_floor(&denom), hi: Integer::div_ceil(&(hi * numer), &denom) })
    }

    pub fn mul(self, x: &Interval, y: &Interval) -> Result<Interval> {
        self.budget.multiply(3, x.magnitude(), y.magnitude())?;
        if !x.lo.is_negative() && !y.lo.is_negative() {
            return Ok(Interval { lo: &x.lo * &y.lo, hi: &x.hi * &y.hi }.shr(self.bits));
        }
        let mut corners = [&x.lo * &y.lo, &x.lo * &y.hi, &x.hi * &y.lo, &x.hi * &y.hi];
        corners.sort();
        let [lo, _, _, hi] = corners;
        Ok(Interval { lo, hi }.shr(self.bits))
    }

    pub fn square(self, x: &Interval) -> Result<Interval> {
        let size = x.abs();
        self.mul(&size, &size)
    }

    pub fn div(self, x: &Interval, y: &Interval) -> Result<Interval> {
        if y.hi.is_negative() {
            return self.div(&x.neg(), &y.neg());
        }
        if !y.lo.is_positive() {
            return Err(Stop::Imprecise);
        }
        self.budget.multiply(6, x.magnitude() + self.bits, y.magnitude())?;
        let lo = (&x.lo << self.bits).div_floor(if x.lo.is_negative() { &y.lo } else { &y.hi });
        let hi = Integer::div_ceil(&(&x.hi << self.bits), if x.hi.is_negative() { &y.hi } else { &y.lo });
        Ok(Interval { lo, hi })
    }

    /// `x` to a positive integer power.
    pub fn power(self, x: &Interval, exponent: &BigInt) -> Result<Interval> {
        let mut result = x.clone();
        for place in (0..exponent.bits().saturating_sub(1)).rev() {
            result = self.square(&result)?;
            if exponent.bit(place) {
                result = self.mul(&result, x)?;
            }
        }
        Ok(result)
    }

    /// The root of a value that is known not to be negative.
    pub fn root(self, x: &Interval, degree: u32) -> Result<Interval> {
        let places = self.bits * u64::from(degree - 1);
        self.budget.multiply(24, x.magnitude() + places, x.magnitude().max(self.bits))?;
        let floor = |end: &BigInt| (end.max(&BigInt::ZERO) << places).nth_root(degree);
        Ok(Interval { lo: floor(&x.lo), hi: floor(&x.hi) + 1 })
    }
}
