//! Polynomials and rational functions in one variable, for finding antiderivatives.

use crate::kernel::{Expr, Op, Rational};

const MAX_DEGREE: usize = 64;
const MAX_COEFFICIENT_BITS: u64 = 2048;

/// The coefficients from the constant up, with no zero at the end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Polynomial(pub Vec<Rational>);

impl Polynomial {
    pub fn new(mut coefficients: Vec<Rational>) -> Self {
        while coefficients.pop_if(|last| last.sign().is_eq()).is_some() {}
        Self(coefficients)
    }

    pub fn coefficient(&self, degree: usize) -> &Rational {
        self.0.get(degree).unwrap_or(&Rational::ZERO)
    }

    pub fn scale(&self, factor: &Rational) -> Self {
        Self::new(self.0.iter().map(|coefficient| coefficient * factor).collect())
    }

    pub fn add(&self, other: &Self) -> Self {
        Self::new((0..self.0.len().max(other.0.len())).map(|at| self.coefficient(at) + other.coefficient(at)).collect())
    }

    pub fn mul(&self, other: &Self) -> Option<Self> {
        let is_small = |poly: &Self| poly.0.iter().all(|coefficient| coefficient.bits() <= MAX_COEFFICIENT_BITS);
        if self.0.len() + other.0.len() > MAX_DEGREE || !is_small(self) || !is_small(other) {
            return None;
        }
        let coefficient = |degree| {
            (0..=degree).fold(Rational::ZERO, |sum, at| &sum + &(self.coefficient(at) * other.coefficient(degree - at)))
        };
        Some(Self::new((0..self.0.len() + other.0.len()).map(coefficient).collect()))
    }

    /// The quotient and the remainder.
    pub fn divide(&self, divisor: &Self) -> Option<(Self, Self)> {
        let inverse = divisor.0.last()?.recip()?;
        let mut remainder = self.0.clone();
        let mut quotient = vec![Rational::ZERO; (self.0.len() + 1).saturating_sub(divisor.0.len())];
        for shift in (0..quotient.len()).rev() {
            quotient[shift] = &remainder[shift + divisor.0.len() - 1] * &inverse;
            for (at, coefficient) in divisor.0.iter().enumerate() {
                remainder[shift + at] = &remainder[shift + at] - &(coefficient * &quotient[shift]);
            }
        }
        Some((Self::new(quotient), Self::new(remainder)))
    }

    pub fn at(&self, x: &Rational) -> Rational {
        self.0.iter().rev().fold(Rational::ZERO, |value, coefficient| &(&value * x) + coefficient)
    }

    /// A rational root, if it is linear or has a simple one.
    pub fn root(&self) -> Option<Rational> {
        if let [constant, slope] = self.0.as_slice() {
            return Some(&-constant * &slope.recip()?);
        }
        let fractions = (1..=6).flat_map(|denom| (-24..=24).map(move |numer| Rational::fraction(numer, denom)));
        fractions.filter(|_| self.0.len() > 2).find(|candidate| self.at(candidate).sign().is_eq())
    }

    pub fn to_expr(&self, x: &Expr) -> Expr {
        let term = |(degree, coefficient): (usize, &Rational)| {
            Expr::Number(coefficient.clone()).times(Op::Pow.of([x.clone(), (degree as i64).into()]))
        };
        Expr::Apply(
            Op::Add,
            std::iter::once(0.into())
                .chain(self.0.iter().enumerate().filter(|(_, c)| c.sign().is_ne()).map(term))
                .collect(),
        )
    }
}

/// The numerator and denominator of `expr`, if it is a rational function of `x` alone.
pub fn rational_function(expr: &Expr, x: &str) -> Option<(Polynomial, Polynomial)> {
    let one = || Polynomial(vec![Rational::ONE]);
    let times = |(a, b): (Polynomial, Polynomial), (c, d): &(Polynomial, Polynomial)| a.mul(c).zip(b.mul(d));
    match expr {
        Expr::Number(number) => Some((Polynomial::new(vec![number.clone()]), one())),
        Expr::Variable(name) if name == x => Some((Polynomial(vec![Rational::ZERO, Rational::ONE]), one())),
        Expr::Apply(Op::Mul, args) => {
            args.iter().try_fold((one(), one()), |product, arg| times(product, &rational_function(arg, x)?))
        }
        Expr::Apply(Op::Add, args) => args.iter().try_fold((Polynomial(Vec::new()), one()), |(a, b), arg| {
            let (c, d) = rational_function(arg, x)?;
            Some((a.mul(&d)?.add(&c.mul(&b)?), b.mul(&d)?))
        }),
        Expr::Apply(Op::Pow, args) => {
            let [base, Expr::Number(exponent)] = args.as_slice() else { return None };
            let (count @ -64..=64, 1) = exponent.small_parts()? else { return None };
            let (numer, denom) = rational_function(base, x)?;
            let base = if count < 0 { (denom, numer) } else { (numer, denom) };
            (0..count.abs()).try_fold((one(), one()), |product, _| times(product, &base))
        }
        _ => None,
    }
}
