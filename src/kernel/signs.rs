//! Sets of signs, and their arithmetic.

use std::cmp::Ordering;

use super::Relation;

/// A set that contains every sign which a value takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signs(u8);

impl Signs {
    pub const NONE: Self = Self(0);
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

    /// The signs of left minus right that satisfy a relation.
    pub fn satisfying(relation: Relation) -> Option<Self> {
        Some(match relation {
            Relation::Eq => Self::ZERO,
            Relation::Ne => Self::NOT_ZERO,
            Relation::Lt => Self::NEGATIVE,
            Relation::Le => Self::NOT_POSITIVE,
            Relation::Gt => Self::POSITIVE,
            Relation::Ge => Self::NOT_NEGATIVE,
            Relation::Divides => return None,
        })
    }

    pub fn when(negative: bool, zero: bool, positive: bool) -> Self {
        Self(u8::from(negative) | u8::from(zero) << 1 | u8::from(positive) << 2)
    }

    pub fn allows(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn within(self, other: Self) -> bool {
        self.and(other) == self
    }

    pub fn excludes(self, other: Self) -> bool {
        !self.allows(other)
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

    /// Whether one value can have the sign `first` and the other the sign `second`.
    fn meet(self, other: Self, first: Self, second: Self) -> bool {
        self.allows(first) && other.allows(second) || self.allows(second) && other.allows(first)
    }

    pub fn plus(self, other: Self) -> Self {
        let (either, can_cancel) = (self.or(other), self.meet(other, Self::NEGATIVE, Self::POSITIVE));
        let zero = can_cancel || self.meet(other, Self::ZERO, Self::ZERO);
        Self::when(either.allows(Self::NEGATIVE), zero, either.allows(Self::POSITIVE))
    }

    pub fn times(self, other: Self) -> Self {
        let can_agree = self.and(other).allows(Self::NOT_ZERO);
        Self::when(self.meet(other, Self::NEGATIVE, Self::POSITIVE), self.or(other).allows(Self::ZERO), can_agree)
    }

    pub fn squared(self) -> Self {
        self.times(self).and(Self::NOT_NEGATIVE)
    }
}
