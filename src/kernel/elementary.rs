//! Enclosures of exp, log, cos, arctan and π. Each shrinks its argument with an exact identity and
//! then sums the same kind of power series.

use std::sync::OnceLock;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::interval::{Grid, Interval};
use super::{Budget, MAX_NUMBER_BITS, Result, Stop};

/// Extra places that absorb rounding. They affect only tightness.
const GUARD: u64 = 20;

impl Grid<'_> {
    /// Σ cₙxⁿ with c₀ = 1 and cₙ/cₙ₋₁ = `ratio(n)`, a fraction in (0, 1], for |x| ≤ 1/2.
    ///
    /// Remainder bound, in units: the sum is taken at `x.lo`. A term is at most half the one before and
    /// is rounded twice, so its error e obeys e' ≤ e/2 + 2 and stays below 4. The first term to round
    /// to zero is thus below 4, and so is all that follows it. The slope is at most Σ n/2ⁿ⁻¹ = 4, which
    /// covers the rest of `x`. In all: 4 (terms + 1 + width).
    fn series(self, x: &Interval, ratio: fn(u64) -> (u64, u64)) -> Result<Interval> {
        if x.magnitude() >= self.bits {
            return Err(Stop::Imprecise);
        }
        let (mut sum, mut terms) = (self.one().lo, 0);
        let mut term = sum.magnitude().clone();
        while !term.is_zero() {
            self.budget.multiply(2, term.bits(), x.lo.bits())?;
            terms += 1;
            let (numer, denom) = ratio(terms);
            term = ((term * x.lo.magnitude()) >> self.bits) * numer / denom;
            let size = BigInt::from(term.clone());
            sum = if x.lo.is_negative() && terms % 2 == 1 { sum - size } else { sum + size };
        }
        let error = (x.width() + terms + 1) * 4;
        Ok(Interval { lo: &sum - &error, hi: sum + error })
    }

    /// Arguments are brought below 2 to the minus this.
    fn smallness(self) -> u64 {
        (1 + self.bits.isqrt() / 8).max(2)
    }

    /// An increasing function is tighter on a wide interval when taken at the two ends.
    fn increasing(self, x: &Interval, function: impl Fn(&Interval) -> Result<Interval>) -> Result<Interval> {
        if x.width().bits() < self.bits / 2 {
            return function(x);
        }
        let at = |end: &BigInt| function(&Interval::point(end.clone()));
        Ok(Interval { lo: at(&x.lo)?.lo, hi: at(&x.hi)?.hi })
    }

    /// exp x = (exp(x/2ᵏ))^(2ᵏ).
    pub fn exp(self, x: &Interval) -> Result<Interval> {
        self.increasing(x, |x| {
            // exp x ≤ 2ˣ for x ≤ 0.
            if x.hi < -(BigInt::from(self.bits) << self.bits) {
                return Ok(Interval { lo: BigInt::ZERO, hi: 1.into() });
            }
            if x.hi > BigInt::from(MAX_NUMBER_BITS / 2) << self.bits {
                return Err(Stop::TooLarge);
            }
            let halvings = (x.magnitude() + 3 * self.smallness()).saturating_sub(self.bits);
            let fine = self.finer(halvings + GUARD);
            let small = fine.series(&x.shl(GUARD), |n| (1, n))?;
            Ok((0..halvings).try_fold(small, |y, _| fine.mul(&y, &y))?.shr(halvings + GUARD))
        })
    }

    /// log x = 2ᵏ⁺¹ artanh z, where m is the 2ᵏ-th root of x and z = (m-1)/(m+1).
    pub fn log(self, x: &Interval) -> Result<Interval> {
        if !x.lo.is_positive() {
            return Err(Stop::Imprecise);
        }
        self.increasing(x, |x| {
            let places = self.smallness() + 2 * GUARD;
            let fine = self.finer(places);
            let (mut root, mut roots, minus_one) = (x.shl(places), 0, fine.one().neg());
            while root.add(&minus_one).magnitude() + self.smallness() > fine.bits + 1 {
                (root, roots) = (fine.root(&root, 2)?, roots + 1);
            }
            let z = fine.div(&root.add(&minus_one), &root.add(&fine.one()))?;
            Ok(fine.odd_series(&z, &fine.square(&z)?)?.shl(roots + 1).shr(places))
        })
    }

    /// x Σ yⁿ/(2n+1): artanh x for y = x², and arctan x for y = -x².
    fn odd_series(self, x: &Interval, y: &Interval) -> Result<Interval> {
        self.mul(x, &self.series(y, |n| (2 * n - 1, 2 * n + 1))?)
    }

    /// arctan x = 2 arctan(x/(1 + √(1+x²))).
    pub fn arctan(self, x: &Interval) -> Result<Interval> {
        self.increasing(x, |x| {
            let places = self.smallness() + GUARD;
            let fine = self.finer(places);
            let (mut x, mut halvings) = (x.shl(places), 0);
            while x.magnitude() + self.smallness() > fine.bits {
                let secant = fine.root(&fine.square(&x)?.add(&fine.one()), 2)?;
                (x, halvings) = (fine.div(&x, &secant.add(&fine.one()))?, halvings + 1);
            }
            Ok(fine.odd_series(&x, &fine.square(&x)?.neg())?.shl(halvings).shr(places))
        })
    }

    /// cos 2x = 2 cos² x - 1 at the midpoint; the slope is at most 1, which covers the rest.
    pub fn cos(self, x: &Interval) -> Result<Interval> {
        let middle = Interval::point((&x.lo + &x.hi) >> 1);
        let radius = &x.hi - &middle.lo;
        let halvings = (middle.magnitude() + self.smallness()).saturating_sub(self.bits);
        let places = 2 * halvings + GUARD;
        let fine = self.finer(places);
        let square = fine.square(&middle.shl(places - halvings))?;
        let small = fine.series(&square.neg(), |n| (1, (2 * n - 1) * 2 * n))?;
        let double = |c: Interval, _| Ok(fine.square(&c)?.shl(1).add(&fine.one().neg()));
        let value = (0..halvings).try_fold(small, double)?.shr(places);
        Ok(Interval { lo: (value.lo - &radius).max(-self.one().lo), hi: (value.hi + radius).min(self.one().lo) })
    }

    /// π = 4 arctan 1.
    pub fn pi(self) -> Result<Interval> {
        const STORED_BITS: u64 = 320;
        static STORED: OnceLock<Result<Interval>> = OnceLock::new();
        // A quarter of π on a grid four times as fine has the same units.
        let compute = |grid: Grid| grid.finer(2).arctan(&grid.finer(2).one());
        if self.bits > STORED_BITS {
            return compute(self);
        }
        let stored = STORED.get_or_init(|| compute(Grid { bits: STORED_BITS, budget: &Budget::new(u64::MAX) }));
        Ok(stored.clone()?.shr(STORED_BITS - self.bits))
    }
}
