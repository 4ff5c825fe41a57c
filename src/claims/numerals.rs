//! Links whose digits say how exact they are: `\approx`, and decimals that end in dots.

use super::link::{Link, not};
use super::reason::Reason;
use super::translate::Translated;
use crate::kernel::{Expr, Op, Prop, Rational, Relation};
use crate::parse::formula::{Literal, literal};
use crate::read::Sort;

fn number(value: &Rational) -> Expr {
    Expr::Number(value.clone())
}

pub fn within(value: &Expr, centre: &Rational, radius: &Rational, relation: Relation) -> Prop {
    Prop::Compare(relation, Op::Abs.of([value.clone().minus(number(centre))]), number(radius))
}

/// Compares `other` with a decimal that ends in dots. `None` where the repeating value is what is meant.
pub fn against_dots(relation: Relation, other: &Expr, shown: &Literal, is_left: bool) -> Option<Link> {
    if shown.continued.is_some() && (relation != Relation::Eq || matches!(other, Expr::Number(_))) {
        return None;
    }
    let step = if shown.is_negative { -&shown.unit } else { shown.unit.clone() };
    let compare = |end: Rational| match is_left {
        true => Prop::Compare(relation, number(&end), other.clone()),
        false => Prop::Compare(relation, other.clone(), number(&end)),
    };
    let ends = [compare(shown.value.clone()), compare(&shown.value + &step)];
    let (strict, lenient) = match relation {
        Relation::Eq => {
            let middle = &shown.value + &(&step * &Rational::HALF);
            // Only 0.999… reaches the next digit.
            let reaches_next = shown.continued.as_ref() == Some(&(&shown.value + &step));
            let mut parts = vec![within(other, &middle, &(&shown.unit * &Rational::HALF), Relation::Le)];
            parts.extend(
                (!reaches_next).then(|| Prop::Compare(Relation::Ne, other.clone(), number(&(&shown.value + &step)))),
            );
            let rounded = within(other, &shown.value, &(&shown.unit * &Rational::HALF), Relation::Le);
            (Prop::All(parts), (rounded, "the last digit before the dots is rounded, not cut off"))
        }
        Relation::Lt | Relation::Le | Relation::Gt | Relation::Ge => (
            Prop::All(ends.to_vec()),
            (not(Prop::All(ends.map(not).into())), "it depends on the digits that are not shown"),
        ),
        _ => return None,
    };
    let sides = if is_left { (number(&shown.value), other.clone()) } else { (other.clone(), number(&shown.value)) };
    Some(Link { prop: strict, sort: Sort::Real, lenient: Some(lenient), sides: Some(sides) })
}

/// Proved if it is right to the digits shown, and false only if it is plainly off.
pub fn approximately(tex: [&str; 2], mut side: impl FnMut(usize) -> Translated) -> Result<Link, Reason> {
    const ROUGH: &str = "it is a rough approximation, not right to the digits shown";
    let mut read =
        |at| side(at).and_then(|value| value.sort.is_ordered().then_some(value.expr).ok_or(Reason::NotNumbers));
    let Some((shown, at)) = [1, 0].into_iter().find_map(|at| Some((literal(tex[at])?, at))) else {
        // With no digits shown, plainly off is more than a factor of 2, or of 10 against a power of ten.
        let (left, right) = (read(0)?, read(1)?);
        let factor = if tex.iter().any(|tex| tex.contains("10^")) { 10 } else { 2 };
        let size = |side: &Expr| Op::Abs.of([side.clone()]);
        let gap = size(&left.clone().minus(right.clone())).times(factor.into());
        let near = Relation::Le.of(gap, Op::Max.of([size(&left), size(&right)]).times((factor - 1).into()));
        return Ok(Link { lenient: Some((near, ROUGH)), ..Link::plain(Relation::Eq.of(left, right), Sort::Real) });
    };
    let value = read(1 - at)?;
    // The zeros of 1000 may or may not be digits, so they are trusted to 5%.
    let unit = shown.unit.clone().min((&shown.value.abs() * &Rational::fraction(1, 10)).max(shown.place.clone()));
    let prop = within(&value, &shown.value, &(&unit * &Rational::HALF), Relation::Le);
    let share = match () {
        _ if shown.is_decimal => 20,
        // In `168 \approx 1000/\ln 1000` it is the formula that is rough.
        _ if at == 0 => 4,
        _ => 10,
    };
    let tolerance = (&shown.unit * &Rational::from(2)).max(&shown.value.abs() * &Rational::fraction(1, share));
    let lenient = Some((within(&value, &shown.value, &tolerance, Relation::Le), ROUGH));
    let sides = if at == 1 { (value, number(&shown.value)) } else { (number(&shown.value), value) };
    Ok(Link { prop, sort: Sort::Real, lenient, sides: Some(sides) })
}
