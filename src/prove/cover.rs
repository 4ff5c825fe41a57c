//! For a statement with variables, finds a counterexample or a cover of the first variable's range.

use std::borrow::Cow;

use super::Effort;
use super::points::{Ends, ends};
use super::ranged::refine;
use crate::kernel::{self, Budget, Cover, Decision, MAX_WORK, Prop, Rational, Relation, Statement, Stop, Witness};

const MAX_ORDER: u8 = 6;
const DERIVATIVE_SHARE: u64 = 80;
const LAST_POINTS_SHARE: u64 = 16;
const MAX_ENUMERATED: i64 = 20_000;

/// Fills in `witness`, and returns what the kernel makes of it.
pub fn search(
    statement: &Statement,
    witness: &mut Witness,
    has_integral: bool,
    effort: Effort,
    budget: &Budget,
) -> Result<Decision, Stop> {
    let mut search = Search {
        whole: statement,
        part: Cow::Borrowed(statement),
        witness,
        has_integral,
        effort,
        budget,
        max_order: MAX_ORDER,
        has_bad_point: false,
    };
    // The plainest witness settles most statements.
    search.witness.point = search.sample(0, None);
    match kernel::verify(statement, search.witness, budget) {
        Ok(decision) => return Ok(decision),
        Err(stop) if effort.splits == 0 => return Err(stop),
        _ => {}
    }
    // A point where the statement is defined and true shows that it is not vacuous.
    let mut last = Stop::Imprecise;
    let mut turns = 0..4;
    let sample = loop {
        let point = search.sample(turns.next().ok_or(last)?, None);
        match search.try_point(point.clone()) {
            Ok(Decision::True) => break point,
            Err(stop) => last = stop,
            refuted => return refuted,
        }
    };
    match search.cover(0) {
        Ok(cover) => (search.witness.point, search.witness.cover) = (sample, cover),
        Err(Failure::Counterexample) => {}
        Err(Failure::Stopped(stop)) => {
            // A sum up to 2^n is costly at the larger points, and the statement is probably true by now.
            let share = Budget::new(budget.left().min(effort.work / LAST_POINTS_SHARE));
            let mut search = Search { budget: &share, witness: &mut *search.witness, ..search };
            let before = share.left();
            let is_found = (1..8).any(|turn| search.is_counterexample(search.sample(turn, None)));
            if budget.spend(before - share.left()).is_err() || !is_found {
                return Err(stop);
            }
        }
    }
    kernel::verify(statement, witness, &Budget::new(MAX_WORK))
}

enum Failure {
    /// The witness's point is one.
    Counterexample,
    Stopped(Stop),
}

struct Search<'a> {
    whole: &'a Statement,
    /// The statement on the part of the range being covered.
    part: Cow<'a, Statement>,
    witness: &'a mut Witness,
    has_integral: bool,
    effort: Effort,
    budget: &'a Budget,
    max_order: u8,
    /// No cover will pass a point that is too close to call.
    has_bad_point: bool,
}

impl Search<'_> {
    fn sample(&self, turn: usize, first: Option<Rational>) -> Vec<Rational> {
        let mut point: Vec<Rational> = first.into_iter().collect();
        for (at, variable) in self.whole.variables.iter().enumerate().skip(point.len()) {
            let ends = ends(variable, &self.whole.variables[..at], &point, self.budget);
            point.push(ends.sample(turn + at * (1 + turn), variable.integer));
        }
        point
    }

    fn try_point(&mut self, point: Vec<Rational>) -> Result<Decision, Stop> {
        self.witness.point = point;
        let before = (self.witness.bits, self.witness.pieces);
        // Only a counterexample can help by now, and the first precision shows those.
        let result = match self.has_bad_point && !self.has_integral && self.effort.work < MAX_WORK {
            true => kernel::check_point(self.whole, self.witness, self.budget),
            false => refine(self.whole, self.witness, self.has_integral, self.budget),
        };
        if result.is_err() {
            (self.witness.bits, self.witness.pieces) = before;
        }
        self.has_bad_point |= matches!(result, Ok(Decision::False | Decision::Undefined(_)) | Err(Stop::Imprecise));
        result
    }

    fn is_counterexample(&mut self, point: Vec<Rational>) -> bool {
        self.try_point(point).is_ok_and(|decision| decision != Decision::True)
    }

    /// The arguments to try on an unsplit range, cheapest first.
    fn leaves(&self, ends: &Ends) -> Vec<Cover> {
        let sides = [(false, ends.lower.is_some()), (true, ends.upper.is_some())];
        let from =
            |order| sides.into_iter().filter(|(_, exists)| *exists).map(move |(upper, _)| Cover::From { upper, order });
        let mut leaves: Vec<_> = from(0).collect();
        if leaves.is_empty() {
            leaves.push(Cover::From { upper: false, order: 0 });
        }
        let width = ends.lower.as_ref().zip(ends.upper.as_ref()).map(|(lower, upper)| upper - lower);
        if self.part.variables[0].integer && width.as_ref().is_some_and(|width| *width <= MAX_ENUMERATED.into()) {
            leaves.push(Cover::Each);
        } else if self.is_inequality() && self.part.variables.len() == 1 {
            // An order shows all that the lower ones do, so 3 is only for where a higher one costs too much.
            leaves.extend([1, if width.is_some() { 4 } else { MAX_ORDER }, 3].into_iter().flat_map(from));
        }
        leaves
    }

    fn is_inequality(&self) -> bool {
        !matches!(self.part.prop, Prop::Compare(Relation::Eq | Relation::Divides, ..))
    }

    /// The first of `leaves` that the kernel accepts, or else why it refused the first.
    fn first_that_covers(&mut self, leaves: &[Cover]) -> Result<Cover, Stop> {
        let (mut first, mut highest) = (None, 0);
        for leaf in leaves {
            self.witness.cover = leaf.clone();
            // Derivatives can grow fast, so they get a small share, and an order that overruns it is given up.
            let order = if let Cover::From { order, .. } = *leaf { order } else { 0 };
            let share = self.budget.left().min(if order == 0 { u64::MAX } else { self.effort.work / DERIVATIVE_SHARE });
            let budget = Budget::new(share);
            if order > self.max_order || (order + 1..=self.max_order).contains(&highest) {
                continue;
            }
            highest = highest.max(order);
            let checked = kernel::check_cover(&self.part, self.witness, &budget);
            self.budget.spend(share - budget.left())?;
            match checked {
                Ok(()) => return Ok(leaf.clone()),
                Err(Stop::OutOfWork | Stop::TooLarge) if order > 0 => self.max_order = order - 1,
                Err(Stop::OutOfWork) => return Err(Stop::OutOfWork),
                Err(stop) => first = first.or(Some(stop)),
            }
        }
        Err(first.unwrap_or(Stop::Imprecise))
    }

    fn cover(&mut self, depth: u32) -> Result<Cover, Failure> {
        if self.has_bad_point {
            return Err(Failure::Stopped(Stop::Imprecise));
        }
        let variable = self.part.variables[0].clone();
        let ends = ends(&variable, &[], &[], self.budget);
        let leaves = self.leaves(&ends);
        let (direct, by_slope) =
            leaves.split_at(leaves.partition_point(|leaf| !matches!(leaf, Cover::From { order: 1.., .. })));
        let stop = match self.first_that_covers(direct) {
            Ok(leaf) => return Ok(leaf),
            Err(Stop::OutOfWork) => return Err(Failure::Stopped(Stop::OutOfWork)),
            Err(stop) => stop,
        };
        let at = ends.split_point(depth);
        let is_enumerated = leaves.contains(&Cover::Each);
        let suspects: Vec<Rational> = match &ends.lower {
            Some(lower) if is_enumerated => {
                let integers = (0..).map(|offset| &lower.floor() + &Rational::from(offset));
                integers.take_while(|value| Some(value) <= ends.upper.as_ref()).collect()
            }
            _ => {
                [Some(at.clone()), ends.lower.clone().filter(|_| depth == 0), ends.upper.clone().filter(|_| depth == 0)]
                    .into_iter()
                    .flatten()
                    .collect()
            }
        };
        if suspects.into_iter().any(|value| self.is_counterexample(self.sample(0, Some(value)))) {
            return Err(Failure::Counterexample);
        }
        if self.has_bad_point {
            return Err(Failure::Stopped(stop));
        }
        if let Ok(leaf) = self.first_that_covers(by_slope) {
            return Ok(leaf);
        }
        // Splitting helps an identity, or several variables, only to settle a sign.
        let limit = if self.is_inequality() && self.part.variables.len() == 1 { self.effort.splits } else { 2 };
        let limit = if ends.lower.is_some() && ends.upper.is_some() { limit } else { limit.div_ceil(3) };
        let is_hopeless = matches!(stop, Stop::Unsupported(_) | Stop::TooLarge);
        if is_enumerated || is_hopeless || depth >= limit {
            return Err(Failure::Stopped(stop));
        }
        let mut half = |part| {
            self.part.to_mut().variables[0] = part;
            self.cover(depth + 1)
        };
        let [below, above] = variable.split(&at);
        let covers = [half(below)?, half(above)?];
        Ok(Cover::Split(at, Box::new(covers)))
    }
}
