//! The ways in which notation can be ambiguous.

/// A set of departures from the usual reading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reading(u32);

impl Reading {
    pub const USUAL: Self = Self(0);
    /// `3\frac12` is three and a half.
    pub const MIXED_NUMBER: Self = Self(1);
    /// `1/2\pi` is `1/(2\pi)`.
    pub const WIDE_SLASH: Self = Self(1 << 1);
    /// `\sin\pi/4` is `\sin(\pi/4)`.
    pub const WIDE_ARGUMENT: Self = Self(1 << 2);
    /// `\log 2\,x` is `(\log 2)x`.
    pub const NARROW_ARGUMENT: Self = Self(1 << 3);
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
    /// `\log` is to base 2, or to base 10, in an item that speaks of such logarithms.
    pub const LOG_TWO: Self = Self(1 << 10);
    pub const LOG_TEN: Self = Self(1 << 11);
    /// `\%` or a degree sign only names the unit of a number that is already scaled.
    pub const BARE_UNIT: Self = Self(1 << 12);
    /// `\lg` is to base 10, not 2.
    pub const LG_TEN: Self = Self(1 << 14);
    /// `1,000` is a list that starts with 1.
    pub const LIST: Self = Self(1 << 13);

    /// `\cos(2n+1)\pi` and `\sin 2(x+1)` have one argument.
    pub const LONG_ARGUMENT: Self = Self(1 << 15);
    /// `0.1(6)` is a period or an uncertainty, and `\pi(10)` counts primes. We cannot compute these readings.
    pub const DIGITS_IN_BRACKETS: Self = Self(1 << 16);
    pub const PI_AS_FUNCTION: Self = Self(1 << 17);

    /// `\sqrt{-5}` is `i\sqrt5`.
    pub const IMAGINARY_ROOT: Self = Self(1 << 18);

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
