//! Numerals: integers, decimals, digit groups, repeating and truncated decimals.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, digit0, digit1};
use nom::combinator::{not, opt, verify};
use nom::multi::many0;
use nom::sequence::{delimited, preceded};
use num_bigint::BigInt;

use super::token::{Parsed, argument, fail, next, peek, skip_spacing, token};
use crate::kernel::Rational;

const MAX_DIGITS: usize = 20_000;
const MAX_EXPONENT: u32 = 10_000;

#[derive(Clone, Debug)]
pub struct Literal {
    /// What the digits say, and for a decimal with a bar, what repeating them gives.
    pub value: Rational,
    /// One unit in the last digit. Zeros that end an integer are not taken as digits.
    pub unit: Rational,
    /// One unit in the last place that is written.
    pub place: Rational,
    pub is_negative: bool,
    pub is_decimal: bool,
    /// It ends in dots.
    pub is_truncated: bool,
    /// Its value if the pattern before the dots goes on for ever.
    pub continued: Option<Rational>,
}

pub fn power_of_ten(exponent: i64) -> Option<Rational> {
    let power = Rational::from(10)
        .pow(u32::try_from(exponent.unsigned_abs()).ok().filter(|size| *size as usize <= MAX_DIGITS)?);
    if exponent < 0 { power.recip() } else { Some(power) }
}

fn integer(digits: &str) -> Option<Rational> {
    match digits.parse::<i64>() {
        Ok(small) => Some(small.into()),
        Err(_) if digits.len() > MAX_DIGITS => None,
        Err(_) => digits.parse::<BigInt>().ok().map(Rational::from),
    }
}

/// What `period` adds when it repeats after a digit worth `unit`.
fn repeated(period: &str, unit: &Rational) -> Option<Rational> {
    let nines = &power_of_ten(period.len() as i64)? - &Rational::ONE;
    Some(&(&integer(period)? * &nines.recip()?) * unit)
}

/// The digits that end `places` three times over, or twice if there are many.
fn period_of(places: &str) -> Option<&str> {
    let ends = (1..=places.len().min(24) / 2).map(|length| &places[places.len() - length..]);
    ends.into_iter().find(|period| places.ends_with(&period.repeat(if period.len() < 6 { 3 } else { 2 })))
}

/// `plain_commas` allows `1,000`, where no list is open.
pub fn numeral(input: &str, plain_commas: bool) -> Parsed<'_, Literal> {
    let (mut rest, first) = digit0(input)?;
    let mut digits = std::borrow::Cow::from(first);
    if rest.starts_with(['{', '\\', ',']) && (1..=3).contains(&first.len()) && !first.starts_with('0') {
        let separator = alt((tag("{,}"), tag("\\,"), tag(",\\!"), verify(tag(","), |_: &str| plain_commas)));
        let (after, groups) = many0(preceded(separator, verify(digit1, |group: &str| group.len() == 3))).parse(rest)?;
        rest = after;
        digits.to_mut().extend(groups);
    }
    let (rest, point) = opt(alt((tag("."), tag("{,}"), tag("{.}")))).parse(rest)?;
    if point.is_none() {
        let zeros = digits.len() - digits.trim_end_matches('0').len();
        let unit = if zeros == 0 || zeros == digits.len() { Some(Rational::ONE) } else { power_of_ten(zeros as i64) };
        let Some((value, unit)) = integer(&digits).zip(unit) else { return fail(input) };
        return Ok((
            rest,
            Literal {
                value,
                unit,
                place: Rational::ONE,
                is_negative: false,
                is_decimal: false,
                is_truncated: false,
                continued: None,
            },
        ));
    }
    let (rest, (first, groups)) = (digit0, many0(delimited(tag("\\,"), digit1, not(char('^'))))).parse(rest)?;
    let places = first.to_owned() + &groups.concat();
    let bar = preceded(alt((token("\\overline"), token("\\bar"), token("\\dot"))), argument);
    let (rest, (period, dots)) = (opt(bar), opt(alt((token("\\dots"), tag("..."))))).parse(rest)?;
    let decimal = || {
        let unit = power_of_ten(-(places.len() as i64)).filter(|_| !places.is_empty() || period.is_some())?;
        let shown = &integer(&format!("0{digits}{places}"))? * &unit;
        let extend = |period: &str| {
            Some(&shown + &repeated(period, &unit).filter(|_| period.bytes().all(|byte| byte.is_ascii_digit()))?)
        };
        let value = period.map_or(Some(shown.clone()), extend)?;
        let continued = period_of(&places).filter(|_| dots.is_some()).and_then(extend);
        let unit = &unit * &power_of_ten(-3 * period.map_or(0, str::len) as i64)?;
        Some(Literal {
            value,
            place: unit.clone(),
            is_negative: false,
            unit,
            is_decimal: period.is_none(),
            is_truncated: dots.is_some() && period.is_none(),
            continued,
        })
    };
    decimal().map_or_else(|| fail(input), |literal| Ok((rest, literal)))
}

/// The power of ten in `e-3`.
pub fn scientific_suffix(input: &str) -> Parsed<'_, Rational> {
    let (rest, exponent) = preceded(alt((char('e'), char('E'))), nom::character::complete::i64).parse(input)?;
    power_of_ten(exponent)
        .filter(|_| exponent.unsigned_abs() <= MAX_EXPONENT.into())
        .map_or_else(|| fail(input), |power| Ok((rest, power)))
}

/// A side that is one number as people display it: `-2.50`, `3.14\dots`, `6.02\times10^{23}`, `12.5\%`.
pub fn literal(side: &str) -> Option<Literal> {
    if let (rest, "\\boxed") = next(side) {
        return argument(rest)
            .ok()
            .filter(|(rest, inner)| peek(rest).is_empty() && !inner.contains("\\boxed"))
            .and_then(|(_, inner)| literal(inner));
    }
    let (rest, minus) = opt(token("-")).parse(side).ok()?;
    let (mut rest, mut literal) = numeral(skip_spacing(rest), true).ok()?;
    let mut scale = Rational::ONE;
    if let Ok((after, (.., exponent))) = (token("\\cdot"), token("1"), char('0'), token("^"), argument).parse(rest) {
        let exponent: i64 = exponent.replace('−', "-").trim().parse().ok()?;
        (rest, scale) = (after, power_of_ten(exponent)?);
    } else if peek(rest) == "\\%" {
        (rest, scale) = (next(rest).0, Rational::fraction(1, 100));
    }
    (literal.unit, literal.place, literal.is_negative) =
        (&literal.unit * &scale, &literal.place * &scale, minus.is_some());
    scale = if minus.is_some() { -&scale } else { scale };
    (literal.value, literal.continued) = (&literal.value * &scale, literal.continued.map(|value| &value * &scale));
    peek(rest).is_empty().then_some(literal)
}
