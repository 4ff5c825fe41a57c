//! The ways in which notation can be ambiguous.

/// A set of departures from the reading that a mathematician would take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reading(u32);

impl Reading {
    pub const USUAL: Self = Self(0);
    /// `3\frac12` is a product.
    pub const NO_MIXED_NUMBER: Self = Self(1);
    /// A slash divides by less than usual in `1/2\pi`, or by more in `1/2\,x`.
    pub const OTHER_SLASH: Self = Self(1 << 1);
    /// A function's argument ends before the slash in `\sin\pi/4`, or after it in `\log n/2`.
    pub const OTHER_QUOTIENT: Self = Self(1 << 2);
    /// A function's argument has fewer factors than usual in `\log 2x`, or more in `\log 2\,x`.
    pub const OTHER_ARGUMENT: Self = Self(1 << 3);
    /// `\log(2)^2` is `\log(2^2)`.
    pub const POWER_INSIDE: Self = Self(1 << 4);
    /// `\sum_k k + 1` sums `k + 1`.
    pub const WIDE_SUM: Self = Self(1 << 5);
    /// `\sum_{k<5}` starts at 1.
    pub const FROM_ONE: Self = Self(1 << 6);
    /// `a + b \bmod m` reduces only `b`.
    pub const NARROW_MOD: Self = Self(1 << 7);
    /// `2e-3` is 0.002.
    pub const SCIENTIFIC: Self = Self(1 << 8);
    /// `(1, 2)` is a column.
    pub const COLUMN: Self = Self(1 << 9);
    /// `\log` and `\lg` have another base than the text's.
    pub const LOG_TWO: Self = Self(1 << 10);
    pub const LOG_TEN: Self = Self(1 << 11);
    /// `\%` or a degree sign only names the unit of a number that is already scaled.
    pub const BARE_UNIT: Self = Self(1 << 12);
    /// An angle with no unit is in degrees.
    pub const DEGREES: Self = Self(1 << 13);
    /// `0.1(6)` is a period, `\pi(10)` counts primes, and `1,000` is a list. We cannot compute such readings.
    pub const UNKNOWN: Self = Self(1 << 14);

    /// Letters of no known sort are numbers. What is false even so is no law of any ring.
    pub const AS_NUMBERS: Self = Self(1 << 15);

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Every subset but the empty one.
    pub fn alternatives(self) -> impl Iterator<Item = Self> {
        let next = move |subset: &u32| Some(subset.wrapping_sub(self.0) & self.0).filter(|&next| next != 0);
        std::iter::successors(next(&0), next).map(Self)
    }
}
