//! Derivations: short lists of steps, each of which gives a fact. `check.rs` says when each holds.

use super::{Expr, Lemma, Prop, Rational, Relation, Statement, Witness};

/// The index of an earlier step.
pub type FactId = usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Derivation {
    pub steps: Vec<Step>,
    pub end: End,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// The conclusion of a rule, with values for its variables and a fact for each of its conditions.
    Apply(Source, Vec<Expr>, Vec<FactId>),
    /// The signs that are plain from the expression's normal form, or that it needs for earlier facts to be defined.
    Evident(Expr),
    /// Under `where_defined`, what the goal needs to be defined is evident from now on.
    GoalIsDefined,
    /// The square of the expression is not negative.
    Square(Expr),
    /// The expression is a sum of multiples of products of facts, and has the signs of that sum.
    Sum(Expr, Vec<(Rational, Vec<FactId>)>),
    /// The expression times the second fact, which is not zero, is the first.
    Quotient(Expr, FactId, FactId),
    /// Two facts about one value: it has only the signs that both allow.
    Both(FactId, FactId),
    /// An integer plus a constant is not negative, and stays so when the constant is rounded down.
    Round(FactId),
    /// The normal form may use this fact from now on.
    Learn(FactId),
    /// By this fact a variable, or a value of an unknown function, equals the second expression, which
    /// replaces it from now on.
    Substitute(Expr, Expr, FactId),
}

/// Where a rule comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Hypothesis(usize),
    Lemma(Lemma),
    /// A statement with a witness of its own.
    Proved(Box<(Statement, Witness)>),
    /// Two applications of one function are equal if their arguments are.
    Congruence(Expr, Expr),
    /// A sum or product is its part up to this index, and then the rest.
    Split(Expr, Expr),
    /// A sum compares with G(last + 1) - G(first) as its term at k does with G(k + 1) - G(k).
    Telescope {
        sum: Expr,
        relation: Relation,
        partial: Expr,
        each: Box<Derivation>,
    },
    /// An integral is the change in a function whose derivative is the integrand.
    Antiderivative {
        integral: Expr,
        function: Expr,
        each: Box<Derivation>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// The normal form settles the goal.
    Evident,
    /// This fact is the goal.
    Fact(FactId),
    /// This fact is false, so the case does not arise.
    Contradiction(FactId),
    /// The goal follows with this comparison as a further hypothesis, and with its negation.
    Cases(Prop, Box<[Derivation; 2]>),
    /// Each part of the goal follows.
    Parts(Vec<Derivation>),
    /// By the fact, the integer variable is at least the base. The derivations are for the base and the step.
    Induction { variable: String, base: Rational, at_least: FactId, cases: Box<[Derivation; 2]> },
}
