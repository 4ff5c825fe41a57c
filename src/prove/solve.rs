//! The search for one statement: its stages from cheap to dear, and its division into cases.

use super::floats::Point;
use super::search::{Search, minus};
use super::{Effort, Outcome, tidy};
use crate::kernel::{
    Atom, Budget, Context, Decision, Derivation, End, Expr, Op, Poly, Prop, Rational, Relation, Signs, Source,
    Statement, Stop, Witness,
};

/// The most that a search may take before any enclosure is tried, so that giving up is quick.
const SEARCH_WORK: u64 = 6_000_000;

pub enum Failure {
    /// With the kernel's verdict on a counterexample, if one was wanted and found.
    False(Option<Box<(Statement, Witness, Decision)>>),
    Contradictory(Box<Derivation>),
    Stopped(Stop),
}

pub type Found = Result<Derivation, Failure>;
pub const TOO_HARD: Failure = Failure::Stopped(Stop::Imprecise);

pub fn decide(statement: &Statement, effort: Effort, budget: &Budget) -> Outcome {
    let share = Budget::new(budget.left().min(SEARCH_WORK));
    let allowed = share.left();
    let found = solve(statement, effort, &share);
    let _ = budget.spend(allowed - share.left());
    match found {
        Ok(derivation) => tidy::proof(statement, derivation, &Budget::new(8 * SEARCH_WORK))
            .map_or(Outcome::Undecided(Stop::Imprecise), |proof| Outcome::Proved(Box::new(proof))),
        Err(Failure::False(Some(refuted))) => Outcome::Refuted(Box::new((refuted.0, refuted.1)), refuted.2),
        Err(Failure::False(None)) => Outcome::ProbablyFalse,
        Err(Failure::Contradictory(_)) => Outcome::Contradictory,
        Err(Failure::Stopped(_)) if share.left() == 0 => Outcome::Undecided(Stop::OutOfWork),
        Err(Failure::Stopped(stop)) => Outcome::Undecided(stop),
    }
}

/// For a case or a part, where hypotheses that contradict each other only rule it out.
pub fn solve_within(statement: &Statement, effort: Effort, budget: &Budget) -> Found {
    match solve(statement, effort, budget) {
        Err(Failure::Contradictory(derivation)) => Ok(*derivation),
        found => found,
    }
}

fn solve(statement: &Statement, effort: Effort, budget: &Budget) -> Found {
    if let Prop::All(parts) = &statement.prop {
        let part = |prop: &Prop| solve(&Statement { prop: prop.clone(), ..statement.clone() }, effort, budget);
        return Ok(Derivation {
            steps: Vec::new(),
            end: End::Parts(parts.iter().map(part).collect::<Result<_, _>>()?),
        });
    }
    let witness = Witness::default();
    Search::new(Context::new(&witness, budget).map_err(Failure::Stopped)?, statement, effort.is_ordered).run(effort)
}

/// The goal as a value and the signs that it should have, with what it needs to be defined.
pub struct Goal {
    pub poly: Poly,
    pub signs: Signs,
    conditions: Vec<(Poly, Signs)>,
}

impl Search<'_> {
    fn goal(&mut self) -> Result<Goal, Stop> {
        let before = self.cx.domain.len();
        let prop = match self.left_out {
            Some(at) => &self.statement.hypotheses[at].then.negated(),
            None => &self.statement.prop,
        };
        let fact = self.cx.assuming(true, |cx| cx.fact_of(prop));
        let is_assumed = self.statement.where_defined || self.left_out.is_some();
        let conditions = if is_assumed { Vec::new() } else { self.cx.domain.split_off(before) };
        // A condition on the index of a sum is left to the kernel.
        let conditions = conditions
            .into_iter()
            .filter(|(poly, _)| poly.factors().all(|(atom, _)| self.cx.atoms[*atom].indices == 0))
            .collect();
        fact.map(|(poly, signs)| Goal { poly, signs, conditions })
    }

    /// Evaluates everything anew. A goal that is no comparison of real numbers stands as 0 here.
    fn prepare(&mut self) -> Result<(Goal, Option<Stop>), Failure> {
        self.refresh();
        let (goal, stop) = match self.goal() {
            Ok(goal) => (goal, None),
            Err(stop) => (Goal { poly: Poly::default(), signs: Signs::ANY, conditions: Vec::new() }, Some(stop)),
        };
        self.instantiate(&goal.poly);
        self.require_consistent().map(|()| (goal, stop))
    }

    fn require_consistent(&self) -> Result<(), Failure> {
        self.absurd.map_or(Ok(()), |id| Err(Failure::Contradictory(Box::new(self.derivation(End::Contradiction(id))))))
    }

    /// Whether new signs can change a normal form.
    fn depends_on_signs(&self) -> bool {
        let is_plain = |atom: &Atom| {
            matches!(
                atom,
                Atom::Variable(_) | Atom::Call(..) | Atom::Pi | Atom::Radicand(_) | Atom::Exp(_) | Atom::Cos(_)
            )
        };
        !self.cx.atoms.iter().all(|entry| is_plain(&entry.atom))
            || self.statement.hypotheses.iter().any(|rule| !rule.is_plain())
    }

    /// Learns signs until no normal form changes, and shows that the goal is defined.
    fn settle(&mut self, goal: &mut Goal, stop: &mut Option<Stop>, depth: Option<u32>) -> Result<(), Failure> {
        for _ in 0..4 {
            let (known, atoms) = (self.cx.known.len(), self.cx.atoms.len());
            self.learn_signs(&goal.poly, depth);
            for (poly, signs) in std::mem::take(&mut goal.conditions) {
                let is_known = self.cx.signs(&poly).is_ok_and(|known| known.within(signs));
                match if is_known || !goal.conditions.is_empty() {
                    None
                } else {
                    self.establish(&poly, signs, depth.unwrap_or(0))
                } {
                    Some(id) => self.learn(id),
                    None => goal.conditions.extend((!is_known).then_some((poly, signs))),
                }
            }
            if self.cx.known.len() == known || !self.depends_on_signs() && stop.is_none() {
                self.tried.retain(|_, result| result.is_ok());
                break;
            }
            (*goal, *stop) = self.prepare()?;
            if self.cx.atoms.len() == atoms && goal.conditions.is_empty() {
                break;
            }
        }
        Ok(())
    }

    fn attempt(&mut self, goal: &Goal, stop: Option<Stop>, depth: u32) -> Option<End> {
        if stop.is_some() {
            let statement = self.statement;
            return (self.cx.assuming(statement.where_defined, |cx| cx.truth(&statement.prop)) == Ok(true))
                .then_some(End::Evident);
        }
        let id = goal.conditions.is_empty().then(|| self.establish(&goal.poly, goal.signs, depth))??;
        Some(End::Fact(id))
    }

    fn run(&mut self, effort: Effort) -> Found {
        self.substitute_equals();
        let (mut goal, mut stop) = self.prepare()?;
        if stop.is_some() {
            self.learn_bounds();
            (goal, stop) = self.prepare()?;
        }
        self.settle(&mut goal, &mut stop, None)?;
        self.check_consistency();
        self.require_consistent()?;
        let has_binder =
            self.cx.atoms.iter().any(|entry| matches!(entry.atom, Atom::Bound(..))) && !goal.poly.0.is_empty();
        if has_binder && stop.is_none() && effort.depth > 0 {
            self.evaluate_binders(&goal.poly);
        }
        if self.statement.variables.is_empty() && goal.signs == Signs::ZERO {
            self.add_arctangents(&goal.poly);
        }
        let with_binders = self.given.len();
        if let Some(end) = self.attempt(&goal, stop, 0) {
            return Ok(self.derivation(end));
        }
        self.require_consistent()?;
        if let Some(stop) = stop {
            return Err(self.refute_by_trial(effort).unwrap_or(Failure::Stopped(stop)));
        }
        if !self.is_ordered {
            let end = self.attempt(&goal, stop, effort.depth.min(2));
            return end
                .map(|end| self.derivation(end))
                .ok_or_else(|| self.refute(&goal, effort, 2).unwrap_or(TOO_HARD));
        }
        self.sample(&goal.poly);
        if let Some(failure) = self.refute(&goal, effort, 1) {
            return Err(failure);
        }
        self.settle(&mut goal, &mut stop, Some(effort.depth.min(1)))?;
        if !goal.conditions.is_empty() {
            self.settle(&mut goal, &mut stop, Some(effort.depth.min(3)))?;
        }
        // The facts may have been evaluated anew.
        if has_binder && stop.is_none() && effort.depth > 0 && self.given.len() < with_binders {
            self.evaluate_binders(&goal.poly);
        }
        self.sample(&goal.poly);
        let found =
            if goal.conditions.is_empty() && stop.is_none() { self.search(&goal, effort) } else { Err(TOO_HARD) };
        self.require_consistent()?;
        match found {
            Err(Failure::Stopped(_) | Failure::False(None)) if effort.refutes => {
                self.refute(&goal, effort, 60).map_or(found, Err)
            }
            found => found,
        }
    }

    fn search(&mut self, goal: &Goal, effort: Effort) -> Found {
        let split = self.split_on_abs(goal, true).filter(|_| effort.cases > 0);
        for depth in 0..=if split.is_some() { effort.depth.min(1) } else { effort.depth } {
            if let Some(end) = self.attempt(goal, None, depth) {
                return Ok(self.derivation(end));
            }
            if depth == 1
                && self.termwise(goal).is_some()
                && let Some(end) = self.attempt(goal, None, depth)
            {
                return Ok(self.derivation(end));
            }
            if depth == 1
                && effort.cases > 0
                && let Ok(derivation) = self.by_induction(effort)
            {
                return Ok(derivation);
            }
            if depth == 1
                && let Some(failure) = self.refute(goal, effort, 4)
            {
                return Err(failure);
            }
        }
        if effort.splits > 0 && goal.signs != Signs::ZERO && goal.signs != Signs::NOT_ZERO {
            let is_negated = goal.signs.allows(Signs::NEGATIVE);
            let poly = if is_negated { minus(&goal.poly) } else { goal.poly.clone() };
            if let Some(id) = self.by_enclosures(&poly, goal.signs.excludes(Signs::ZERO), effort) {
                let id = if is_negated { self.negated(id) } else { id };
                return Ok(self.derivation(End::Fact(id)));
            }
        }
        if effort.cases == 0 || self.absurd.is_some() {
            return Err(TOO_HARD);
        }
        let inner = Effort { cases: effort.cases - 1, ..effort };
        match split
            .or_else(|| self.split_on_abs(goal, false))
            .or_else(|| self.split_on_empty(goal))
            .or_else(|| self.split_on_zero(goal))
        {
            Some(condition) => self.by_cases(condition, inner),
            None => self.by_contraposition(goal, effort).or_else(|_| {
                self.by_cases(
                    self.split_on_order(goal).filter(|_| effort.depth > 2).ok_or(TOO_HARD)?,
                    Effort { cases: inner.cases.min(2), ..inner },
                )
            }),
        }
    }

    fn by_cases(&mut self, condition: Prop, effort: Effort) -> Found {
        let case =
            |condition: Prop| solve_within(&self.statement.supposing([condition.into()]), effort, self.cx.grid.budget);
        let cases = Box::new([case(condition.clone())?, case(condition.negated())?]);
        Ok(self.derivation(End::Cases(condition, cases)))
    }

    /// Whether the inside of an absolute value is negative. With `in_the_way`, only for one that the
    /// goal bounds from above, since its lower bounds say nothing there.
    fn split_on_abs(&self, goal: &Goal, in_the_way: bool) -> Option<Prop> {
        let is_bounded = |weight: &Rational| goal.signs.excludes(Signs::of(weight.sign()));
        let terms = goal.poly.0.iter().filter(|(_, weight)| is_bounded(weight)).cloned().collect();
        let places = match in_the_way {
            true => vec![Poly(terms)],
            false => {
                [goal.poly.clone()].into_iter().chain(self.given.iter().map(|&id| self.poly(id).clone())).collect()
            }
        };
        let inner = places
            .iter()
            .flat_map(|poly| self.atoms_in([poly]))
            .find_map(|atom| self.inside_abs(atom).filter(|_| self.is_rooted(atom, &places)))?;
        Some(Relation::Ge.of(self.reify(&inner), 0.into()))
    }

    fn is_rooted(&self, atom: usize, places: &[Poly]) -> bool {
        let inner = self.cx.atoms.iter().flat_map(|entry| entry.atom.arguments());
        places
            .iter()
            .chain(inner)
            .flat_map(Poly::factors)
            .any(|(found, exponent)| *found == atom && !exponent.is_integer())
    }

    /// Whether the base of a power, or a factor under a root, is positive, where it is known not to be negative.
    fn split_on_zero(&mut self, goal: &Goal) -> Option<Prop> {
        let atoms = self.atoms_in([&goal.poly]);
        let bases: Vec<_> = atoms
            .into_iter()
            .filter_map(|atom| match self.atom(atom) {
                Atom::Power([base, _]) => Some(base.clone()),
                Atom::Base(inner) if inner.0.len() == 1 => inner
                    .factors()
                    .find(|(atom, _)| matches!(self.atom(*atom), Atom::Variable(_) | Atom::Call(..)))
                    .map(|(atom, _)| self.opened(*atom)),
                _ => None,
            })
            .collect();
        let base = bases.into_iter().find(|base| self.cx.signs(base) == Ok(Signs::NOT_NEGATIVE))?;
        Some(Relation::Eq.of(self.reify(&base), 0.into()))
    }

    /// Which of two letters of a polynomial is the greater.
    fn split_on_order(&self, goal: &Goal) -> Option<Prop> {
        let atoms = self.atoms_in([&goal.poly]);
        if atoms.len() > 3
            || !atoms.iter().all(|&atom| matches!(self.atom(atom), Atom::Variable(_)))
            || goal.signs == Signs::ZERO
        {
            return None;
        }
        let pairs = atoms.iter().flat_map(|&a| atoms.iter().map(move |&b| (a, b))).filter(|(a, b)| a < b);
        let mut gaps = pairs.filter_map(|(a, b)| self.cx.sub(&self.opened(a), &self.opened(b)).ok());
        let gap = gaps.find(|gap| Signs::NOT_ZERO.within(self.seen_signs(gap)))?;
        Some(Relation::Ge.of(self.reify(&gap), 0.into()))
    }

    /// If the goal fails, so does a hypothesis that is not linear.
    fn by_contraposition(&mut self, goal: &Goal, effort: Effort) -> Found {
        let (statement, budget, witness) = (self.statement, self.cx.grid.budget, self.cx.witness);
        if statement.where_defined && !self.cx.domain.is_empty() || goal.signs == Signs::ZERO {
            return Err(TOO_HARD);
        }
        let contrary = statement.supposing([statement.prop.negated().into()]);
        let is_nonlinear = |part: &Expr| matches!(part, Expr::Apply(op, parts) if *op != Op::Add && parts.iter().filter(|part| !matches!(part, Expr::Number(_))).count() > usize::from(*op == Op::Mul));
        let candidates = statement.hypotheses.iter().enumerate().rev().filter(|(_, rule)| {
            rule.is_plain() && !matches!(rule.then, Prop::Compare(Relation::Eq, ..)) && rule.any(&is_nonlinear)
        });
        for (at, _) in candidates.take(2) {
            let mut search = Search::new(Context::new(witness, budget).map_err(Failure::Stopped)?, &contrary, true);
            search.left_out = Some(at);
            if let Some(refutation) = search.contradict(at, effort) {
                let direct = statement.supposing([statement.prop.clone().into()]);
                let direct = solve_within(&direct, Effort { cases: 0, ..effort }, budget)?;
                return Ok(self.derivation(End::Cases(statement.prop.clone(), Box::new([direct, refutation]))));
            }
        }
        Err(TOO_HARD)
    }

    fn contradict(&mut self, at: usize, effort: Effort) -> Option<Derivation> {
        // It comes first for what it needs to be defined.
        let hypothesis = |search: &mut Self| search.apply(Source::Hypothesis(at), &[], |_, _, _| None);
        hypothesis(self)?;
        self.substitute_equals();
        let (mut goal, mut stop) = self.prepare().ok()?;
        self.sample(&goal.poly);
        self.settle(&mut goal, &mut stop, Some(1)).ok()?;
        let negation = (0..=effort.depth.min(3))
            .find_map(|depth| self.establish(&goal.poly, goal.signs, depth))
            .filter(|_| stop.is_none())?;
        let hypothesis = hypothesis(self)?;
        let absurd = self.both(negation, hypothesis);
        Some(self.derivation(End::Contradiction(absurd)))
    }

    /// Looks for a point at which the goal is false or undefined.
    fn refute(&mut self, goal: &Goal, effort: Effort, starts: usize) -> Option<Failure> {
        let mut is_false = false;
        for (poly, signs) in [(goal.poly.clone(), goal.signs)].iter().chain(&goal.conditions) {
            for turn in 0..if effort.refutes { 4 } else { 1 } {
                let known = self.points.iter().find(|point| !point.measure(&self.cx, poly).sign().within(*signs));
                let Some(point) =
                    known.filter(|_| turn == 0).cloned().or_else(|| self.find_failure(poly, *signs, starts + turn))
                else {
                    break;
                };
                is_false = true;
                if let Some(refuted) = effort.refutes.then(|| self.exactly(point, poly)).flatten() {
                    return Some(Failure::False(Some(refuted)));
                }
            }
        }
        // Floats may be misled, so a caller that wants a verdict goes on searching.
        (is_false && (!effort.refutes || starts > 4)).then_some(Failure::False(None))
    }

    fn exactly(&mut self, point: Point, poly: &Poly) -> Option<Box<(Statement, Witness, Decision)>> {
        let statement = self.ground_statement();
        let mut simple = point.clone();
        self.simplify(&mut simple, poly);
        let (witness, decision) =
            self.counterexample(&statement, &simple).or_else(|| self.counterexample(&statement, &point))?;
        Some(Box::new((statement, witness, decision)))
    }

    /// The statement with the instances that were found in place of its general hypotheses.
    fn ground_statement(&self) -> Statement {
        let mut statement = self.statement.clone();
        if !statement.hypotheses.iter().all(|rule| rule.is_plain()) {
            statement.hypotheses.retain(|rule| rule.is_plain());
            let relations = [Relation::Eq, Relation::Ne, Relation::Lt, Relation::Le, Relation::Gt, Relation::Ge];
            for &id in &self.given {
                let relation =
                    relations.into_iter().find(|relation| Signs::satisfying(*relation) == Some(self.signs(id)));
                statement
                    .hypotheses
                    .extend(relation.map(|relation| relation.of(self.reify(self.poly(id)), 0.into()).into()));
            }
        }
        statement
    }

    /// For a goal that has no normal form, such as an equation of matrices, the kernel tries some points.
    fn refute_by_trial(&mut self, effort: Effort) -> Option<Failure> {
        let all = (0..self.cx.atoms.len())
            .filter(|&atom| matches!(self.atom(atom), Atom::Variable(_)))
            .map(|atom| (vec![(atom, Rational::ONE)], Rational::ONE));
        self.sample(&Poly(all.collect()));
        let statement = self.ground_statement();
        let (witness, decision) = self
            .points
            .clone()
            .iter()
            .take(if effort.refutes { 5 } else { 1 })
            .find_map(|point| self.counterexample(&statement, point))?;
        Some(Failure::False(Some(Box::new((statement, witness, decision)))))
    }

    /// Learns every short fact, since the goal cannot be evaluated to show which it needs.
    fn learn_bounds(&mut self) {
        for id in self.facts.clone() {
            if self.poly(id).0.len() <= 3 && self.signs(id) != Signs::ZERO {
                self.learn(id);
            }
        }
    }
}
