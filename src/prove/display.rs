//! Values as plain text.

use num_bigint::BigInt;
use num_traits::Signed;

use crate::kernel::{self, Budget, Expr, MAX_WORK, Rational, Variable, Witness};

const MAX_EXACT_DIGITS: usize = 80;

/// "x = 3, y = 1/2".
pub fn show_point(variables: &[Variable], witness: &Witness) -> String {
    let coordinates =
        variables.iter().zip(&witness.point).map(|(variable, value)| format!("{} = {value}", variable.name));
    coordinates.collect::<Vec<_>>().join(", ")
}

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
