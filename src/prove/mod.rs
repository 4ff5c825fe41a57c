//! The search for a witness. It is not trusted: an answer counts only once the kernel has verified it.
//!
//! `ranged` evaluates and encloses. `solve` looks for a derivation or a counterexample: it works from the
//! goal backwards, and drops each subgoal that is false at one of a few sample points.

mod algebra;
mod analysis;
mod antiderivative;
mod cover;
mod display;
mod floats;
mod linear;
mod matching;
mod points;
mod ranged;
mod reify;
mod sample;
mod search;
mod setup;
mod simplex;
mod solve;
mod sums;
mod tidy;
mod univariate;

pub use display::{show_expr, show_value};
pub use tidy::Proof;

use crate::kernel::{Binder, Budget, Decision, Expr, MAX_WORK, Prop, Statement, Stop, Variable, Witness, verify};

#[derive(Clone, Debug)]
pub enum Outcome {
    Proved(Box<Proof>),
    /// The statement with the hypotheses that the witness satisfies, and whether it is false or undefined there.
    Refuted(Box<(Statement, Witness)>, Decision),
    /// It fails at a point that satisfies the hypotheses, as far as floating point shows.
    ProbablyFalse,
    /// The hypotheses contradict each other, so nothing is concluded from them.
    Contradictory,
    Undecided(Stop),
}

/// How hard to try.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub work: u64,
    /// How often a range may be split in two. With 0, only the plainest witness is tried.
    pub splits: u32,
    /// How deeply goals may be reduced to other goals.
    pub depth: u32,
    /// How many cases may lie within each other.
    pub cases: u32,
    /// Whether an exact counterexample is wanted.
    pub refutes: bool,
    /// Whether the unknowns are real numbers. If not, only the laws of a commutative ring are used.
    pub is_ordered: bool,
}

impl Effort {
    /// For a formula that someone asked us to prove.
    pub const FULL: Self = Self { work: MAX_WORK, splits: 36, depth: 4, cases: 6, refutes: true, is_ordered: true };
}

/// Decides `statement`, and draws on `budget` for it.
pub fn decide(statement: &Statement, effort: Effort, budget: &Budget) -> Outcome {
    let allowed = effort.work.min(budget.left());
    let own = Budget::new(allowed);
    let outcome = decide_within(statement, effort, &own);
    // An empty budget only makes later claims try less.
    let _ = budget.spend(allowed - own.left());
    outcome
}

fn decide_within(statement: &Statement, effort: Effort, budget: &Budget) -> Outcome {
    let has_call = statement.prop.any(&|part| matches!(part, Expr::Call(..)));
    let is_closed = statement.variables.is_empty() && statement.hypotheses.is_empty() && !has_call;
    let has_ranges = statement.variables.iter().any(|variable| variable.conditions().next().is_some());
    if !is_closed && !has_ranges {
        // Only `ranged` integrates between limits whose order is not known.
        match solve::decide(statement, effort, budget) {
            Outcome::Undecided(_)
                if statement.hypotheses.is_empty() && !has_call && statement.prop.any(&is_integral) => {}
            outcome => return outcome,
        }
    }
    match ranged::decide(statement, effort, budget) {
        Ok((witness, Decision::True)) => {
            Outcome::Proved(Box::new(Proof { statement: statement.clone(), witness, used: Vec::new() }))
        }
        Ok((witness, decision)) => Outcome::Refuted(Box::new((statement.clone(), witness)), decision),
        Err(stop @ (Stop::Imprecise | Stop::Unsupported(_))) if is_closed => {
            match solve::decide(statement, effort, budget) {
                Outcome::Undecided(_) | Outcome::ProbablyFalse => {
                    by_negation(statement, effort, budget).unwrap_or(Outcome::Undecided(stop))
                }
                outcome => outcome,
            }
        }
        Err(stop) => Outcome::Undecided(stop),
    }
}

/// Refutes a closed statement about a series or an integral, whose value only a derivation gives.
fn by_negation(statement: &Statement, effort: Effort, budget: &Budget) -> Option<Outcome> {
    let negation = Statement::from(statement.prop.negated());
    let has_binder = statement.prop.any(&|part| matches!(part, Expr::Bind(..)));
    let Outcome::Proved(proof) = (has_binder && effort.refutes)
        .then(|| solve::decide(&negation, Effort { refutes: false, ..effort }, budget))?
    else {
        return None;
    };
    // A witness refutes only if it assigns something, so the statement gets a variable that it does not use.
    let unused = Variable::named("#unused", false);
    let mut witness = Witness { assignment: vec![(unused.expr(), 0.into())], ..proof.witness };
    witness.derivation.iter_mut().for_each(tidy::make_room_for_hypothesis);
    let statement = Statement { variables: vec![unused], ..statement.clone() };
    (verify(&statement, &witness, budget) == Ok(Decision::False))
        .then(|| Outcome::Refuted(Box::new((statement, witness)), Decision::False))
}

pub fn for_each_side<'p>(prop: &'p Prop, visit: &mut impl FnMut(&'p Expr)) {
    match prop {
        Prop::Compare(_, left, right) => [left, right].into_iter().for_each(visit),
        Prop::All(parts) => parts.iter().for_each(|part| for_each_side(part, visit)),
        Prop::Not(inner) => for_each_side(inner, visit),
    }
}

fn is_integral(expr: &Expr) -> bool {
    matches!(expr, Expr::Bind(Binder::Integral, ..))
}
