//! Values as plain text.

use num_bigint::BigInt;
use num_traits::Signed;

use crate::kernel::{self, Binder, Budget, Expr, MAX_WORK, Op, Rational, Variable, Witness};

const MAX_EXACT_DIGITS: usize = 80;

/// The value of `expr` at the witness's point: exact, or its certain digits and dots, or an interval.
pub fn show_value(expr: &Expr, variables: &[Variable], witness: &Witness) -> String {
    let bounds = match kernel::bounds(expr, variables, witness, &Budget::new(MAX_WORK)) {
        Ok(bounds) => bounds,
        Err(kernel::Stop::Undefined(why)) => return format!("undefined ({why})"),
        Err(_) => return "not computed".into(),
    };
    let places = (witness.bits * 3 / 10).saturating_sub(7).clamp(6, 60);
    let entry = |[real, imaginary]: &[(Rational, Rational); 2]| match imaginary {
        (lo, hi) if lo.sign().is_eq() && hi.sign().is_eq() => show_real(real, places),
        (lo, hi) if hi.sign().is_lt() => format!("{} - {}i", show_real(real, places), show_real(&(-hi, -lo), places)),
        _ => format!("{} + {}i", show_real(real, places), show_real(imaginary, places)),
    };
    let rows: Vec<_> =
        bounds.entries.chunks(bounds.columns).map(|row| row.iter().map(entry).collect::<Vec<_>>().join(", ")).collect();
    if bounds.entries.len() == 1 { rows.concat() } else { format!("({})", rows.join("; ")) }
}

fn show_real((lo, hi): &(Rational, Rational), places: u32) -> String {
    if lo != hi {
        let (low, high) = (decimal(lo, places), decimal(hi, places));
        if low == high {
            return shortened(low + "…");
        }
        let unit = Rational::from(10).pow(places).recip().unwrap_or(Rational::ONE);
        return format!(
            "between {} and {}",
            shortened(decimal(&(lo - &unit), places)),
            shortened(decimal(&(hi + &unit), places))
        );
    }
    let exact = shortened(lo.to_string());
    let digits = decimal(lo, places);
    match (lo * &Rational::from(10).pow(places)).is_integer() {
        _ if lo.is_integer() => exact,
        true => format!("{exact} = {}", shortened(digits.trim_end_matches('0').to_owned())),
        false => format!("{exact} = {}…", shortened(digits)),
    }
}

/// Cut off, not rounded.
fn decimal(value: &Rational, places: u32) -> String {
    let (numer, denom) = value.parts();
    let digits = format!(
        "{:0>width$}",
        (numer.abs() * BigInt::from(10).pow(places) / denom).to_string(),
        width = places as usize + 1
    );
    let (whole, fraction) = digits.split_at(digits.len() - places as usize);
    format!("{}{whole}.{fraction}", if numer.is_negative() { "-" } else { "" })
}

fn shortened(text: String) -> String {
    match text.char_indices().nth(MAX_EXACT_DIGITS) {
        Some((at, _)) => format!("{}… ({} characters)", &text[..at], text.chars().count()),
        None => text,
    }
}

/// An expression as plain text.
pub fn show_expr(expr: &Expr) -> String {
    let list = |parts: &[Expr]| parts.iter().map(show_expr).collect::<Vec<_>>().join(", ");
    let tight = |part: &Expr| match part {
        Expr::Apply(Op::Add | Op::Mul | Op::Pow, parts) if parts.len() > 1 => format!("({})", show_expr(part)),
        Expr::Number(number) if !number.is_integer() || number.sign().is_lt() => format!("({number})"),
        _ => show_expr(part),
    };
    let stem = |name: &str| {
        name.split_once('#').filter(|(stem, _)| !stem.is_empty()).map_or(name, |(stem, _)| stem).to_owned()
    };
    match expr {
        Expr::Number(number) => shortened(number.to_string()),
        Expr::Variable(name) => stem(name),
        Expr::Call(name, parts) if name.matches('□').count() == parts.len() && !parts.is_empty() => {
            parts.iter().fold(name.clone(), |shown, part| shown.replacen('□', &show_expr(part), 1))
        }
        Expr::Call(name, parts) => format!("{}({})", stem(name), list(parts)),
        Expr::Apply(Op::Add, terms) if !terms.is_empty() => {
            terms.iter().map(show_expr).collect::<Vec<_>>().join(" + ").replace("+ -", "- ")
        }
        Expr::Apply(Op::Mul, factors) if let [first, rest @ ..] = &factors[..] => {
            let factor = |part: &Expr| {
                if matches!(part, Expr::Apply(Op::Mul | Op::Pow, _)) { show_expr(part) } else { tight(part) }
            };
            let rest: Vec<_> = rest.iter().map(factor).collect();
            match first {
                Expr::Number(number) if number.abs() == Rational::ONE && !rest.is_empty() => {
                    format!("{}{}", if number.sign().is_lt() { "-" } else { "" }, rest.join("·"))
                }
                Expr::Number(_) => [vec![show_expr(first)], rest].concat().join("·"),
                _ => [vec![factor(first)], rest].concat().join("·"),
            }
        }
        Expr::Apply(Op::Pow, parts) if let [base, exponent] = &parts[..] => {
            if *exponent == 1.into() {
                tight(base)
            } else {
                format!("{}^{}", tight(base), tight(exponent))
            }
        }
        Expr::Apply(Op::Abs, parts) => format!("|{}|", list(parts)),
        Expr::Apply(Op::Root, parts) if parts.last() == Some(&2.into()) => format!("sqrt({})", show_expr(&parts[0])),
        Expr::Apply(op, parts) if parts.is_empty() => format!("{op:?}").to_lowercase(),
        Expr::Apply(op, parts) => format!("{}({})", format!("{op:?}").to_lowercase(), list(parts)),
        Expr::Bind(binder, name, limits, body) => {
            let operator =
                if let Binder::Limit { .. } = binder { "limit".into() } else { format!("{binder:?}").to_lowercase() };
            format!("{operator}({}; {}: {})", show_expr(body), stem(name), list(limits))
        }
    }
}
