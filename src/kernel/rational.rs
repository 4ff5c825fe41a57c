//! Exact rationals. Nearly all are small, and those stay off the heap.

use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::{BigRational, Rational64};
use num_traits::{One, Signed, ToPrimitive, Zero};

/// In lowest terms, and `Small` exactly when both parts are below `SMALL`.
#[derive(Clone, Debug)]
pub struct Rational(Form);

#[derive(Clone, Debug)]
enum Form {
    Small(Rational64),
    Big(Box<BigRational>),
}

/// Sums and products of fractions below this cannot overflow 64 bits.
const SMALL: u64 = 1 << 31;

/// Euclid's algorithm, which unlike the binary one is quick when one number is small.
pub fn gcd(a: &BigInt, b: &BigInt) -> BigInt {
    let (mut a, mut b) = (a.abs(), b.abs());
    while !b.is_zero() {
        (a, b) = (b.clone(), a % b);
    }
    a
}

impl Rational {
    pub const ZERO: Self = Self(Form::Small(Rational64::new_raw(0, 1)));
    pub const ONE: Self = Self(Form::Small(Rational64::new_raw(1, 1)));
    pub const HALF: Self = Self(Form::Small(Rational64::new_raw(1, 2)));

    /// `None` if the denominator is zero.
    pub fn new(numer: BigInt, denom: BigInt) -> Option<Self> {
        (!denom.is_zero()).then(|| Self::reduced(numer, denom))
    }

    /// The denominator must not be zero.
    pub fn fraction(numer: i32, denom: i32) -> Self {
        Self::small(Rational64::new(numer.into(), denom.into()))
    }

    fn reduced(numer: BigInt, denom: BigInt) -> Self {
        let common = gcd(&numer, &denom) * denom.signum();
        Self::lowest(numer / &common, denom / common)
    }

    fn lowest(numer: BigInt, denom: BigInt) -> Self {
        match numer.to_i64().zip(denom.to_i64()) {
            Some((numer, denom)) => Self::small(Rational64::new_raw(numer, denom)),
            None => Self(Form::Big(Box::new(BigRational::new_raw(numer, denom)))),
        }
    }

    fn small(value: Rational64) -> Self {
        let (numer, denom) = value.into_raw();
        if numer.unsigned_abs() < SMALL && denom.unsigned_abs() < SMALL {
            return Self(Form::Small(value));
        }
        Self(Form::Big(Box::new(BigRational::new_raw(numer.into(), denom.into()))))
    }

    /// The numerator and the positive denominator.
    pub fn parts(&self) -> (BigInt, BigInt) {
        match &self.0 {
            Form::Small(value) => ((*value.numer()).into(), (*value.denom()).into()),
            Form::Big(value) => (value.numer().clone(), value.denom().clone()),
        }
    }

    pub fn small_parts(&self) -> Option<(i64, i64)> {
        if let Form::Small(value) = self.0 { Some(value.into_raw()) } else { None }
    }

    pub fn bits(&self) -> u64 {
        match &self.0 {
            Form::Small(value) => u64::from((value.numer().abs() | value.denom()).ilog2()) + 1,
            Form::Big(value) => value.numer().bits().max(value.denom().bits()),
        }
    }

    pub fn is_integer(&self) -> bool {
        match &self.0 {
            Form::Small(value) => *value.denom() == 1,
            Form::Big(value) => value.denom().is_one(),
        }
    }

    pub fn sign(&self) -> Ordering {
        match &self.0 {
            Form::Small(value) => value.numer().cmp(&0),
            Form::Big(value) => value.numer().cmp(&BigInt::ZERO),
        }
    }

    pub fn is_even(&self) -> bool {
        self.is_integer() && self.small_parts().map_or_else(|| self.parts().0.is_even(), |(numer, _)| numer % 2 == 0)
    }

    pub fn abs(&self) -> Self {
        if self.sign().is_lt() { -self } else { self.clone() }
    }

    pub fn floor(&self) -> Self {
        match &self.0 {
            Form::Small(value) => Self::small(value.floor()),
            Form::Big(value) => value.numer().div_floor(value.denom()).into(),
        }
    }

    /// `None` for zero.
    pub fn recip(&self) -> Option<Self> {
        match &self.0 {
            Form::Small(value) => (!value.is_zero()).then(|| Self::small(value.recip())),
            Form::Big(value) => Some(Self::lowest(value.denom() * value.numer().signum(), value.numer().abs())),
        }
    }

    pub fn pow(&self, exponent: u32) -> Self {
        if let Some((numer, denom)) =
            self.small_parts().and_then(|(a, b)| a.checked_pow(exponent).zip(b.checked_pow(exponent)))
        {
            return Self::small(Rational64::new_raw(numer, denom));
        }
        let (numer, denom) = self.parts();
        Self::lowest(numer.pow(exponent), denom.pow(exponent))
    }
}

impl From<BigInt> for Rational {
    fn from(value: BigInt) -> Self {
        Self::lowest(value, BigInt::one())
    }
}

impl From<i64> for Rational {
    fn from(value: i64) -> Self {
        Self::small(Rational64::from_integer(value))
    }
}

impl Add for &Rational {
    type Output = Rational;

    fn add(self, other: Self) -> Rational {
        if let (Form::Small(a), Form::Small(b)) = (&self.0, &other.0) {
            return Rational::small(if a.denom() * b.denom() == 1 { (a.numer() + b.numer()).into() } else { a + b });
        }
        // Only a factor that the denominators share can cancel.
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        let shared = gcd(&b, &d);
        let numer = a * (&d / &shared) + c * (&b / &shared);
        let common = gcd(&numer, &shared);
        if numer.is_zero() { Rational::ZERO } else { Rational::lowest(numer / &common, b / shared * (d / common)) }
    }
}

impl Mul for &Rational {
    type Output = Rational;

    fn mul(self, other: Self) -> Rational {
        if let (Form::Small(a), Form::Small(b)) = (&self.0, &other.0) {
            return Rational::small(if a.denom() * b.denom() == 1 { (a.numer() * b.numer()).into() } else { a * b });
        }
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        let (left, right) = (gcd(&a, &d), gcd(&c, &b));
        Rational::lowest(a / &left * (c / &right), b / right * (d / left))
    }
}

impl Neg for &Rational {
    type Output = Rational;

    fn neg(self) -> Rational {
        match &self.0 {
            Form::Small(value) => Rational(Form::Small(-value)),
            Form::Big(value) => Rational(Form::Big(Box::new(-&**value))),
        }
    }
}

impl Sub for &Rational {
    type Output = Rational;

    fn sub(self, other: Self) -> Rational {
        self + &-other
    }
}

impl Ord for Rational {
    /// Cross-multiplies, because `BigRational` compares by a recursion as deep as the numbers are long.
    fn cmp(&self, other: &Self) -> Ordering {
        if let Some(((a, b), (c, d))) = self.small_parts().zip(other.small_parts()) {
            return (a * d).cmp(&(c * b));
        }
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        (a * d).cmp(&(c * b))
    }
}

impl PartialOrd for Rational {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Rational {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Rational {}

impl std::fmt::Display for Rational {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.0 {
            Form::Small(value) => value.fmt(f),
            Form::Big(value) => value.fmt(f),
        }
    }
}
