//! Tells a mistyped identity from a condition: the first becomes an identity when one numeral changes.

use crate::kernel::{Expr, Op, Prop, Rational, Relation, Statement};
use crate::prove::{Effort, Outcome, decide};

const MAX_SIZE: u64 = 160;
const WORK: u64 = 50_000;

/// The numerals that may be the mistyped one.
#[derive(Clone, Copy, PartialEq)]
pub enum Numerals {
    All,
    /// Not the exponents of letters, which a relation such as `p^2 = p` rightly changes.
    Coefficients,
}

pub fn is_one_numeral_from_identity(statement: &Statement, numerals: Numerals) -> bool {
    let Prop::Compare(Relation::Eq, left, right) = &statement.prop else { return false };
    let is_identity = |left: Expr, right: Expr| {
        // `2x = 3x` is a condition, although `2x = 2x` is an identity.
        let is_computation = without_numbers(&left) != without_numbers(&right);
        let statement = Statement { prop: Prop::Compare(Relation::Eq, left, right), ..statement.clone() };
        is_computation
            && matches!(decide(&statement, Effort { work: WORK, splits: 0, ..Effort::FULL }), Outcome::Proved(_))
    };
    left.size() + right.size() <= MAX_SIZE
        && (variants(right, numerals).into_iter().any(|right| is_identity(left.clone(), right))
            || variants(left, numerals).into_iter().any(|left| is_identity(left, right.clone())))
}

/// The shape of `expr`, whatever its coefficients.
fn without_numbers(expr: &Expr) -> Expr {
    match expr {
        Expr::Number(_) => 0.into(),
        Expr::Apply(op, args) => {
            let mut args: Vec<_> =
                args.iter().map(without_numbers).filter(|arg| *op != Op::Mul || *arg != 0.into()).collect();
            if *op == Op::Mul && args.len() <= 1 { args.pop().unwrap_or(0.into()) } else { Expr::Apply(*op, args) }
        }
        _ => expr.clone(),
    }
}

/// `expr` with one of its numbers changed.
fn variants(expr: &Expr, numerals: Numerals) -> Vec<Expr> {
    match expr {
        Expr::Number(number) => neighbours(number).into_iter().map(Expr::Number).collect(),
        Expr::Apply(op, args) => {
            let with = |at: usize, arg: Expr| Expr::Apply(*op, [&args[..at], &[arg], &args[at + 1..]].concat());
            let is_fixed =
                numerals == Numerals::Coefficients && *op == Op::Pow && !matches!(args.first(), Some(Expr::Number(_)));
            args.iter()
                .take(if is_fixed { 1 } else { args.len() })
                .enumerate()
                .flat_map(|(at, arg)| variants(arg, numerals).into_iter().map(move |arg| with(at, arg)))
                .collect()
        }
        _ => Vec::new(),
    }
}

/// The nonzero numbers with the other sign or with one other digit. A denominator arrives as `1/d`.
fn neighbours(number: &Rational) -> Vec<Rational> {
    let Some((numer, denom)) = number.small_parts() else { return Vec::new() };
    let other_digits = |value: i64| {
        let places = [1, 10, 100, 1000].into_iter().filter(move |place| *place <= value.abs());
        places.flat_map(move |place| {
            (0..10).map(move |digit| value + value.signum() * place * (digit - value.abs() / place % 10))
        })
    };
    let fraction = |numer: i64, denom: i64| Rational::new(numer.into(), denom.into());
    let changed: Vec<_> = match denom {
        1 => other_digits(numer).filter_map(|numer| fraction(numer, 1)).collect(),
        _ => other_digits(denom).filter_map(|denom| fraction(numer, denom)).collect(),
    };
    changed.into_iter().chain([-number]).filter(|other| other != number && other.sign().is_ne()).collect()
}
