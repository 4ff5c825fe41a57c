//! Chooses simple rational points inside ranges.

use crate::kernel::{self, Budget, Rational, Variable, Witness};

/// Rationals at or just inside the ends of a range.
pub struct Ends {
    pub lower: Option<Rational>,
    pub upper: Option<Rational>,
}

/// The ends of `variable`, with the `earlier` variables at `point`.
pub fn ends(variable: &Variable, earlier: &[Variable], point: &[Rational], budget: &Budget) -> Ends {
    let end = |bound: &Option<kernel::Bound>| match &bound.as_ref()?.value {
        kernel::Expr::Number(number) => Some((number.clone(), number.clone())),
        value => {
            let witness = Witness { point: point.to_vec(), ..Witness::default() };
            let [real, _] = kernel::bounds(value, earlier, &witness, budget).ok()?.entries.pop()?;
            Some(real)
        }
    };
    Ends { lower: end(&variable.lower).map(|(_, inner)| inner), upper: end(&variable.upper).map(|(inner, _)| inner) }
}

/// The fraction with the least denominator strictly between `low` and `high`.
fn simplest_between(low: &Rational, high: &Rational, depth: u32) -> Rational {
    let above = &low.floor() + &Rational::ONE;
    if low.sign().is_lt() && high.sign().is_gt() {
        return Rational::ZERO;
    }
    if above < *high {
        return above;
    }
    let (low_part, high_part) = (low - &low.floor(), high - &low.floor());
    let inner = high_part.recip().filter(|_| depth > 0 && low < high).map(|near| match low_part.recip() {
        Some(far) => simplest_between(&near, &far, depth - 1),
        None => &near.floor() + &Rational::ONE,
    });
    inner.and_then(|inner| inner.recip()).map_or_else(|| &(low + high) * &Rational::HALF, |part| &low.floor() + &part)
}

impl Ends {
    /// Where to split. Tight points tend to be simple, so those come first, and then ones near the middle.
    pub fn split_point(&self, depth: u32) -> Rational {
        let beyond = |end: &Rational| {
            if end.sign().is_lt() {
                Rational::ZERO
            } else {
                (&(end + end).floor() + &Rational::ONE).min(&(end * end).floor() + &Rational::from(4))
            }
        };
        match (&self.lower, &self.upper) {
            (Some(lower), Some(upper)) => {
                let margin = &(upper - lower) * &Rational::fraction(i32::from(depth >= 3), 4);
                simplest_between(&(lower + &margin), &(upper - &margin), 40)
            }
            (Some(lower), None) => beyond(lower),
            (None, Some(upper)) => -&beyond(&-upper),
            (None, None) => Rational::ZERO,
        }
    }

    /// A point inside, different for each `turn`.
    pub fn sample(&self, turn: usize, integer: bool) -> Rational {
        const STEPS: [i32; 8] = [2, 3, 5, 1, 7, 11, 4, 13];
        let step = STEPS[turn % STEPS.len()];
        match (&self.lower, &self.upper) {
            (Some(lower), Some(upper)) => {
                let inside = lower + &(&(upper - lower) * &Rational::fraction(step, 14));
                let nearest = (&inside + &Rational::HALF).floor();
                if integer {
                    nearest
                } else {
                    simplest_between(&inside, &(&(&inside + upper) * &Rational::HALF), 40).min(upper.clone())
                }
            }
            (Some(lower), None) => &lower.floor() + &i64::from(step).into(),
            (None, Some(upper)) => &upper.floor() - &i64::from(step).into(),
            (None, None) => i64::from(step).into(),
        }
    }
}
