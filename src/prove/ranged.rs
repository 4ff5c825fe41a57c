//! Statements with no hypotheses but the ranges of their variables, decided by evaluation and enclosures.

use super::{Effort, antiderivative, cover, for_each_side};
use crate::kernel::{self, Budget, Decision, Expr, MAX_PRECISION, MAX_WORK, Prop, Relation, Statement, Stop, Witness};

const MAX_PIECES: u32 = 1024;

pub fn decide(statement: &Statement, effort: Effort, budget: &Budget) -> Result<(Witness, Decision), Stop> {
    let mut witness = Witness::default();
    let mut has_integral = false;
    for_each_side(&statement.prop, &mut |side| {
        has_integral |= antiderivative::collect(side, &mut witness.antiderivatives)
    });
    let found = if statement.variables.is_empty() {
        refine(statement, &mut witness, has_integral, budget)
    } else {
        cover::search(statement, &mut witness, has_integral, effort, budget)
    };
    found.map(|decision| (witness, decision))
}

/// Raises the precision until the statement is decided at the witness's point. With no variables,
/// that is all that `kernel::verify` does.
pub fn refine(
    statement: &Statement,
    witness: &mut Witness,
    has_integral: bool,
    budget: &Budget,
) -> Result<Decision, Stop> {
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
