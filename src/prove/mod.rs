//! The search for a witness. It is not trusted: an answer counts only once the kernel has verified it.

mod antiderivative;
mod cover;
mod display;
mod points;
mod univariate;

pub use display::{show_point, show_value};

use crate::kernel::{
    self, Binder, Budget, Decision, Expr, MAX_PRECISION, MAX_WORK, Prop, Relation, Statement, Stop, Witness,
};

#[derive(Clone, Debug)]
pub enum Outcome {
    Proved(Witness),
    /// The witness's point is a counterexample. Where the statement is undefined there, this says why.
    Refuted(Witness, Option<&'static str>),
    Undecided(Stop),
}

/// How hard to try.
#[derive(Clone, Copy, Debug)]
pub struct Effort<'a> {
    pub work: u64,
    /// Work shared with other claims, which this one draws on.
    pub pool: Option<&'a Budget>,
    /// How often a range may be split in two. With 0, only the plainest witness is tried.
    pub splits: u32,
    /// Whether a counterexample must have integer coordinates.
    pub integer_points: bool,
}

impl Effort<'_> {
    /// For a formula that someone asked us to prove.
    pub const FULL: Self = Self { work: MAX_WORK, pool: None, splits: 36, integer_points: false };
}

/// What a claim gets from an empty pool: enough for everyday arithmetic.
const LEAST_WORK: u64 = 10_000;
const MAX_PIECES: u32 = 1024;

pub fn decide(statement: &Statement, effort: Effort) -> Outcome {
    let allowed = effort.work.min(effort.pool.map_or(MAX_WORK, |pool| pool.left().max(LEAST_WORK)));
    let budget = Budget::new(allowed);
    let mut witness = Witness::default();
    let mut has_integral = false;
    for_each_side(&statement.prop, &mut |side| {
        has_integral |= antiderivative::collect(side, &mut witness.antiderivatives)
    });
    let found = if statement.variables.is_empty() {
        refine(statement, &mut witness, has_integral, &budget)
    } else {
        cover::search(statement, &mut witness, has_integral, effort, &budget)
    };
    // An empty pool only makes later claims try less.
    let _ = effort.pool.map(|pool| pool.spend(allowed - budget.left()));
    match found {
        Ok(Decision::True) => Outcome::Proved(witness),
        Ok(Decision::False) => Outcome::Refuted(witness, None),
        Ok(Decision::Undefined(why)) => Outcome::Refuted(witness, Some(why)),
        Err(stop) => Outcome::Undecided(stop),
    }
}

/// Raises the precision until the statement is decided at the witness's point. With no variables,
/// that is all that `kernel::verify` does.
fn refine(statement: &Statement, witness: &mut Witness, has_integral: bool, budget: &Budget) -> Result<Decision, Stop> {
    let check = if statement.variables.is_empty() { kernel::verify } else { kernel::check_point };
    let mut result = check(statement, witness, budget);
    if result != Err(Stop::Imprecise) {
        return result;
    }
    // Sides that agree this far beyond the digits written are probably equal, which no precision shows.
    let mut written = 0;
    for_each_side(&statement.prop, &mut |side| written = written.max(longest_number(side)));
    let is_strict = matches!(statement.prop, Prop::Compare(Relation::Lt | Relation::Gt, ..));
    let slack = match budget.left() > MAX_WORK / 2 {
        true => 4096,
        false if statement.variables.is_empty() => 256,
        false => 128,
    };
    let limit = if is_strict {
        MAX_PRECISION
    } else {
        (slack + 4 * written.saturating_sub(32)).min(MAX_PRECISION.into()) as u32
    };
    while result == Err(Stop::Imprecise) {
        if has_integral && witness.pieces < MAX_PIECES {
            witness.pieces *= 4;
        } else if !has_integral && witness.bits < limit {
            witness.bits = (2 * witness.bits).max(written as u32 + 32).min(MAX_PRECISION);
        } else {
            break;
        }
        result = check(statement, witness, budget);
    }
    result
}

fn longest_number(expr: &Expr) -> u64 {
    match expr {
        Expr::Number(number) => number.bits(),
        _ => expr.children().map(longest_number).max().unwrap_or(0),
    }
}

pub fn for_each_side<'p>(prop: &'p Prop, visit: &mut impl FnMut(&'p Expr)) {
    match prop {
        Prop::Compare(_, left, right) => [left, right].into_iter().for_each(visit),
        Prop::All(parts) => parts.iter().for_each(|part| for_each_side(part, visit)),
        Prop::Not(inner) => for_each_side(inner, visit),
    }
}

pub fn any_part(prop: &Prop, test: impl Fn(&Expr) -> bool) -> bool {
    let mut found = false;
    for_each_side(prop, &mut |side| found = found || side.any(&test));
    found
}

fn is_integral(expr: &Expr) -> bool {
    matches!(expr, Expr::Bind(Binder::Integral, ..))
}
