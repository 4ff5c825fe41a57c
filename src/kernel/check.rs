//! Checks a derivation.
//!
//! A fact is a value with the signs that it can have. Fix any values of the variables and functions that
//! satisfy the hypotheses. The invariant is that every fact is defined and true there. An expression
//! that a witness supplies is evaluated with all its domains checked, so a witness cannot break this.

use super::context::{Atom, Context};
use super::poly::Poly;
use super::{Budget, Decision, Derivation, End, Expr, FactId, Prop, Relation, Result, Rule, Signs, Source};
use super::{Statement, Step, Stop, Witness, verify};

pub const BAD_STEP: Stop = Stop::Unsupported("a step of the derivation does not hold");
const MAX_NESTING: u32 = 40;

pub type Fact = (Poly, Signs);

/// Whether `derivation` shows `statement`.
pub fn check(statement: &Statement, derivation: &Derivation, witness: &Witness, budget: &Budget) -> Result<()> {
    // Bounds would be ignored, and the hypothesis of an induction would then say too much.
    let has_bounds = statement.variables.iter().any(|variable| variable.conditions().next().is_some());
    if has_bounds || !statement.is_closed() {
        return Err(BAD_STEP);
    }
    Checker::run(statement, derivation, witness, budget, 0)
}

struct Checker<'a> {
    context: Context<'a>,
    statement: &'a Statement,
    facts: Vec<Fact>,
    nesting: u32,
}

impl<'a> Checker<'a> {
    fn run(
        statement: &'a Statement,
        derivation: &Derivation,
        witness: &'a Witness,
        budget: &'a Budget,
        nesting: u32,
    ) -> Result<()> {
        budget.spend(64 * (1 + statement.hypotheses.len() as u64))?;
        let mut context = Context::new(witness, budget)?;
        context.statement = Some(statement);
        let mut checker = Checker { context, statement, facts: Vec::new(), nesting };
        for step in &derivation.steps {
            let fact = checker.step(step)?;
            checker.facts.push(fact);
        }
        checker.end(&derivation.end)
    }

    fn shows(&self, statement: &Statement, derivation: &Derivation) -> Result<()> {
        if self.nesting >= MAX_NESTING {
            return Err(Stop::TooLarge);
        }
        Checker::run(statement, derivation, self.context.witness, self.context.grid.budget, self.nesting + 1)
    }

    fn fact(&self, id: FactId) -> Result<Fact> {
        let fact = self.facts.get(id).ok_or(BAD_STEP)?;
        self.context.spend(4 * fact.0.0.len() as u64).map(|()| fact.clone())
    }

    fn require(is_true: bool) -> Result<()> {
        is_true.then_some(()).ok_or(BAD_STEP)
    }

    /// Goes on only if the fact `id` says that `value` has no signs but the `wanted` ones.
    fn require_fact(&mut self, id: FactId, (value, wanted): &Fact) -> Result<()> {
        let (known, signs) = self.fact(id)?;
        Self::require(signs.within(*wanted) && self.context.is_same(&known, value)?)
    }

    fn step(&mut self, step: &Step) -> Result<Fact> {
        match step {
            Step::Apply(source, values, premises) => self.apply(source, values, premises),
            Step::Evident(expr) => {
                let value = self.context.real_value(expr)?;
                let signs = self.context.signs(&value)?.and(self.context.domain_signs(&value));
                Ok((value, signs))
            }
            Step::GoalIsDefined => {
                Self::require(self.statement.where_defined)?;
                self.context.note_domain(&self.statement.prop);
                Ok((Poly::default(), Signs::ZERO))
            }
            Step::Square(expr) => {
                let value = self.context.real_value(expr)?;
                Ok((self.context.mul(&value, &value)?, Signs::NOT_NEGATIVE))
            }
            Step::Sum(expr, terms) => {
                let (mut sum, mut signs) = (Poly::default(), Signs::ZERO);
                for (multiplier, factors) in terms {
                    let mut term = (Poly::from(multiplier.clone()), Signs::of(multiplier.sign()));
                    for &factor in factors {
                        let (value, signs) = self.fact(factor)?;
                        term = (self.context.mul(&term.0, &value)?, term.1.times(signs));
                    }
                    (sum, signs) = (self.context.add(sum, term.0)?, signs.plus(term.1));
                }
                let value = self.context.real_value(expr)?;
                Self::require(self.context.is_same(&value, &sum)?).map(|()| (value, signs))
            }
            Step::Quotient(expr, product, divisor) => {
                let (value, product, divisor) =
                    (self.context.real_value(expr)?, self.fact(*product)?, self.fact(*divisor)?);
                let back = self.context.mul(&value, &divisor.0)?;
                Self::require(divisor.1.within(Signs::NOT_ZERO) && self.context.is_same(&back, &product.0)?)?;
                Ok((value, product.1.times(divisor.1)))
            }
            Step::Both(first, second) => {
                let (first, second) = (self.fact(*first)?, self.fact(*second)?);
                Self::require(self.context.is_same(&first.0, &second.0)?).map(|()| (first.0, first.1.and(second.1)))
            }
            Step::Round(id) => self.context.rounded(&self.fact(*id)?).ok_or(BAD_STEP),
            Step::Learn(id) => {
                let (value, signs) = self.fact(*id)?;
                self.context.spend(self.context.atoms.len() as u64)?;
                self.context.learn(value.clone(), signs);
                Ok((value, signs))
            }
            Step::Substitute(term, value, id) => {
                let (old, new) = (self.context.real_value(term)?, self.context.real_value(value)?);
                let fact = (self.context.sub(&old, &new)?, Signs::ZERO);
                self.require_fact(*id, &fact)?;
                let atom = old
                    .as_atom()
                    .filter(|&atom| matches!(self.context.atoms[atom].atom, Atom::Variable(_) | Atom::Call(..)));
                self.context.equals.push((atom.ok_or(BAD_STEP)?, value.clone()));
                Ok(fact)
            }
        }
    }

    /// 1. The values are defined, and integers where the rule is about integers.
    /// 2. Each condition is defined and is one of the facts.
    /// 3. So the conclusion is defined and true.
    fn apply(&mut self, source: &Source, values: &[Expr], premises: &[FactId]) -> Result<Fact> {
        let made;
        let rule = match source {
            Source::Hypothesis(at) => self.statement.hypotheses.get(*at).ok_or(BAD_STEP)?,
            _ => {
                made = self.rule(source)?;
                &made
            }
        };
        let has_bounds = rule.for_all.iter().any(|variable| variable.conditions().next().is_some());
        Self::require(!has_bounds && rule.for_all.len() == values.len() && rule.given.len() == premises.len())?;
        let mut bindings = Vec::new();
        for (variable, value) in rule.for_all.iter().zip(values) {
            let value = self.context.real_value(value)?;
            Self::require(!variable.integer || self.context.is_integer(&value))?;
            bindings.push((variable.name.clone(), value));
        }
        self.context.bindings = bindings;
        for (condition, &premise) in rule.given.iter().zip(premises) {
            let wanted = self.context.fact_of(condition)?;
            self.require_fact(premise, &wanted)?;
        }
        let fact = self.context.assuming(true, |context| context.fact_of(&rule.then));
        self.context.bindings.clear();
        fact
    }

    /// The rule that a source gives, once its own conditions are checked.
    fn rule(&mut self, source: &Source) -> Result<Rule> {
        let (rule, defined, each) = source.rule(self.statement)?;
        // What the conclusion takes for granted must be shown to be defined.
        defined.iter().try_for_each(|expr| self.context.real_value(expr).map(drop))?;
        match (source, each) {
            (Source::Proved(proved), _) => {
                let (statement, witness) = &**proved;
                Self::require(witness.derivation.is_none() && witness.assignment.is_empty())?;
                Self::require(verify(statement, witness, self.context.grid.budget)? == Decision::True)?;
            }
            (
                Source::Telescope { each: derivation, .. } | Source::Antiderivative { each: derivation, .. },
                Some(each),
            ) => {
                self.shows(&each, derivation)?;
            }
            _ => {}
        }
        Ok(rule)
    }

    fn end(&mut self, end: &End) -> Result<()> {
        let statement = self.statement;
        match end {
            End::Evident => {
                Self::require(self.context.assuming(statement.where_defined, |context| context.truth(&statement.prop))?)
            }
            End::Fact(id) => {
                let goal =
                    self.context.assuming(statement.where_defined, |context| context.fact_of(&statement.prop))?;
                self.require_fact(*id, &goal)
            }
            End::Contradiction(id) => {
                let (value, signs) = self.fact(*id)?;
                Self::require(self.context.signs(&value)?.excludes(signs))
            }
            End::Cases(condition, cases) => {
                // It is defined and compares real numbers, so it is either true or false.
                self.context.fact_of(condition)?;
                self.shows(&statement.supposing([condition.clone().into()]), &cases[0])?;
                self.shows(&statement.supposing([condition.negated().into()]), &cases[1])
            }
            End::Parts(derivations) => {
                let Prop::All(parts) = &statement.prop else { return Err(BAD_STEP) };
                Self::require(parts.len() == derivations.len())?;
                let part = |prop: &Prop| Statement { prop: prop.clone(), ..statement.clone() };
                parts.iter().zip(derivations).try_for_each(|(prop, derivation)| self.shows(&part(prop), derivation))
            }
            End::Induction { variable, base, at_least, cases } => {
                let wanted = self
                    .context
                    .fact_of(&Relation::Ge.of(Expr::Variable(variable.clone()), Expr::Number(base.clone())))?;
                self.require_fact(*at_least, &wanted)?;
                statement
                    .induction(variable, base)?
                    .iter()
                    .zip(&**cases)
                    .try_for_each(|(case, derivation)| self.shows(case, derivation))
            }
        }
    }
}

impl Context<'_> {
    /// A comparison of real numbers as the signs of left minus right.
    pub fn fact_of(&mut self, prop: &Prop) -> Result<Fact> {
        let Prop::Compare(relation, left, right) = prop else { return Err(BAD_STEP) };
        let (left, right) = (self.real_value(left)?, self.real_value(right)?);
        Ok((self.sub(&left, &right)?, Signs::satisfying(*relation).ok_or(BAD_STEP)?))
    }

    /// Records the conditions under which the sides of `prop` are defined. One that is recorded is needed,
    /// even if the rest cannot be evaluated.
    pub fn note_domain(&mut self, prop: &Prop) {
        if let Prop::Compare(_, left, right) = prop {
            [left, right].into_iter().for_each(|side| _ = self.assuming(true, |context| context.value(side)));
        }
    }

    /// For an integer n: n + c ≥ 0 gives n + ⌊c⌋ ≥ 0, and n + c > 0 gives n + ⌈c⌉ - 1 ≥ 0.
    pub fn rounded(&self, (value, signs): &Fact) -> Option<Fact> {
        let (constant, terms) = value.split_constant();
        let whole =
            Some(Poly(terms.to_vec())).filter(|whole| self.is_integer(whole) && signs.within(Signs::NOT_NEGATIVE))?;
        let excluded = i64::from(*signs == Signs::POSITIVE && constant.is_integer());
        Some((self.add(whole, (&constant.floor() - &excluded.into()).into()).ok()?, Signs::NOT_NEGATIVE))
    }
}
