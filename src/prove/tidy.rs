//! Cuts a derivation and its statement down to what is needed.

use crate::kernel::{self, Budget, Decision, Derivation, End, Expr, FactId, Prop, Source, Statement, Step, Witness};

/// How many steps are tried for removal, one by one.
const MAX_TRIALS: usize = 40;

pub fn facts_of_step(step: &mut Step, mut visit: impl FnMut(&mut FactId)) {
    match step {
        Step::Apply(_, _, facts) => facts.iter_mut().for_each(visit),
        Step::Sum(_, terms) => terms.iter_mut().flat_map(|(_, facts)| facts).for_each(visit),
        Step::Quotient(_, first, second) | Step::Both(first, second) => [first, second].into_iter().for_each(visit),
        Step::Round(fact) | Step::Learn(fact) | Step::Substitute(_, _, fact) => visit(fact),
        Step::Evident(_) | Step::Square(_) | Step::GoalIsDefined => {}
    }
}

pub fn facts_of_end(end: &mut End, mut visit: impl FnMut(&mut FactId)) {
    if let End::Fact(fact) | End::Contradiction(fact) | End::Induction { at_least: fact, .. } = end {
        visit(fact);
    }
}

/// Brings references up to date, once only the steps that are `kept` remain.
pub fn renumber(derivation: &mut Derivation, kept: &[bool]) {
    let numbers: Vec<_> =
        kept.iter().scan(0, |next, &is_kept| Some(std::mem::replace(next, *next + usize::from(is_kept)))).collect();
    derivation.steps.iter_mut().for_each(|step| facts_of_step(step, |id| *id = numbers[*id]));
    facts_of_end(&mut derivation.end, |id| *id = numbers[*id]);
}

/// Visits the derivation and all within it.
fn each(derivation: &mut Derivation, visit: &mut impl FnMut(&mut Derivation)) {
    visit(derivation);
    for step in &mut derivation.steps {
        if let Step::Apply(Source::Telescope { each: inner, .. } | Source::Antiderivative { each: inner, .. }, ..) =
            step
        {
            each(inner, visit);
        }
    }
    match &mut derivation.end {
        End::Cases(_, cases) | End::Induction { cases, .. } => cases.iter_mut().for_each(|case| each(case, visit)),
        End::Parts(parts) => parts.iter_mut().for_each(|part| each(part, visit)),
        _ => {}
    }
}

/// Keeps the steps that the end rests on, and those that no step refers to if `keeps` says so.
fn prune(derivation: &mut Derivation, keeps: &mut impl FnMut() -> bool) {
    each(derivation, &mut |derivation| {
        let mut is_cited = vec![false; derivation.steps.len()];
        facts_of_end(&mut derivation.end, |id| is_cited[*id] = true);
        let mut is_needed = is_cited.clone();
        for (at, step) in derivation.steps.iter_mut().enumerate().rev() {
            let is_kept = is_needed[at] || !is_cited[at] && keeps();
            is_needed[at] = is_kept;
            facts_of_step(step, |id| (is_cited[*id], is_needed[*id]) = (true, is_needed[*id] || is_kept));
        }
        let mut kept = is_needed.iter();
        derivation.steps.retain(|_| kept.next() == Some(&true));
        renumber(derivation, &is_needed);
    });
}

/// A statement with a witness that the kernel has accepted.
#[derive(Clone, Debug)]
pub struct Proof {
    pub statement: Statement,
    pub witness: Witness,
    /// For each of its hypotheses, the index that it had in the statement that was asked.
    pub used: Vec<usize>,
}

/// The proof without the hypotheses and variables that `derivation` does not need, if the kernel accepts it.
fn checked(statement: &Statement, mut derivation: Derivation, bits: u32, budget: &Budget) -> Option<Proof> {
    let mut is_used = vec![false; statement.hypotheses.len()];
    let mut names: Vec<String> = Vec::new();
    let mut note = |expr: &Expr| {
        let found = statement.variables.iter().filter(|variable| expr.mentions(&variable.name));
        names.extend(found.map(|variable| variable.name.clone()));
    };
    each(&mut derivation, &mut |derivation| {
        for step in &derivation.steps {
            match step {
                Step::Apply(source, values, _) => {
                    if let Source::Hypothesis(at) = source
                        && *at < is_used.len()
                    {
                        is_used[*at] = true;
                    }
                    values.iter().for_each(&mut note);
                }
                Step::Evident(expr) | Step::Square(expr) | Step::Sum(expr, _) => note(expr),
                _ => {}
            }
        }
        match &derivation.end {
            End::Induction { variable, .. } => {
                let mentions = statement
                    .hypotheses
                    .iter()
                    .map(|rule| rule.any(&|part| matches!(part, Expr::Variable(name) if name == variable)));
                is_used.iter_mut().zip(mentions).for_each(|(is_used, mentions)| *is_used |= mentions);
            }
            End::Cases(Prop::Compare(_, left, right), _) => [left, right].into_iter().for_each(&mut note),
            _ => {}
        }
    });
    let used: Vec<_> = (0..is_used.len()).filter(|&at| is_used[at]).collect();
    each(&mut derivation, &mut |derivation| {
        for step in &mut derivation.steps {
            if let Step::Apply(Source::Hypothesis(at), ..) = step {
                *at = used.binary_search(at).unwrap_or_else(|_| *at + used.len() - is_used.len());
            }
        }
    });
    let hypotheses: Vec<_> = used.iter().map(|&at| statement.hypotheses[at].clone()).collect();
    let occurs =
        |test: &dyn Fn(&Expr) -> bool| statement.prop.any(&test) || hypotheses.iter().any(|rule| rule.any(&test));
    let is_needed =
        |name: &String| names.contains(name) || occurs(&|part| matches!(part, Expr::Variable(found) if found == name));
    let is_called = |name: &&String| occurs(&|part| matches!(part, Expr::Call(found, _) if found == *name));
    let statement = Statement {
        variables: statement.variables.iter().filter(|variable| is_needed(&variable.name)).cloned().collect(),
        integer_functions: statement.integer_functions.iter().filter(is_called).cloned().collect(),
        prop: statement.prop.clone(),
        where_defined: statement.where_defined,
        hypotheses,
    };
    let witness = Witness { derivation: Some(derivation), bits, ..Witness::default() };
    (kernel::verify(&statement, &witness, budget) == Ok(Decision::True)).then_some(Proof { statement, witness, used })
}

/// Most derivations need none of their set-up.
pub fn proof(statement: &Statement, derivation: Derivation, budget: &Budget) -> Option<Proof> {
    let (mut bare, mut has_setup, bits) = (derivation.clone(), false, Witness::default().bits);
    prune(&mut bare, &mut || {
        has_setup = true;
        false
    });
    checked(statement, bare, bits, budget)
        .or_else(|| has_setup.then(|| checked(statement, derivation, bits, budget))?)
}

impl Proof {
    /// Without each step of its set-up that the kernel can do without, and so without their hypotheses.
    pub fn shortest(mut self) -> Self {
        let (budget, mut needed) = (Budget::new(kernel::MAX_WORK / 8), 0);
        for _ in 0..MAX_TRIALS {
            let Some(mut shorter) = self.witness.derivation.clone() else { break };
            let mut count = 0;
            prune(&mut shorter, &mut || {
                count += 1;
                count != needed + 1
            });
            if count <= needed {
                break;
            }
            match checked(&self.statement, shorter, self.witness.bits, &budget) {
                Some(proof) => self = Self { used: proof.used.iter().map(|&at| self.used[at]).collect(), ..proof },
                None => needed += 1,
            }
        }
        if self.statement.where_defined && self.witness.derivation.is_some() {
            self.statement.where_defined = false;
            self.statement.where_defined =
                kernel::verify(&self.statement, &self.witness, &budget) != Ok(Decision::True);
        }
        self
    }
}

/// Renumbers a derivation for a statement that has one more hypothesis in front.
pub fn make_room_for_hypothesis(derivation: &mut Derivation) {
    each(derivation, &mut |derivation| {
        for step in &mut derivation.steps {
            if let Step::Apply(Source::Hypothesis(at), ..) = step {
                *at += 1;
            }
        }
    });
}
