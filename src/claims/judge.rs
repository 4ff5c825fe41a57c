//! Gives each link of a text its verdict, in the order in which the text makes them.

use super::claim::{Claim, Evidence, Ground, Verdict};
use super::formula::{Formula, key_of};
use super::link::is_arithmetic_set;
use super::premises::Premise;
use super::reason::Reason;
use super::setting::Setting;
use super::translate::is_closed;
use crate::kernel::{Budget, Decision, Expr, MAX_WORK, Op, Prop, Relation, SHAPES_DIFFER, Statement, Witness};
use crate::parse::formula::{Function, Kind, Reading, Sign, Term};
use crate::prove::{Effort, Outcome, Proof, decide};
use crate::read::{Fact, FactId, Force, Passage, Sort, Strength, Unit};

const MAX_READINGS: usize = 15;
/// For a link in running text. Most of those that are not easy rest on words.
pub const IN_PROSE: Effort = Effort { work: 400_000, splits: 4, depth: 2, cases: 2, refutes: false, is_ordered: true };

pub const CLOSED: Effort = Effort { work: MAX_WORK / 10, ..Effort::FULL };

pub struct Judge<'p> {
    pub passage: &'p Passage<'p>,
    pub setting: &'p Setting,
    pub budget: &'p Budget,
    pub formulas: Vec<Result<Option<Formula>, Reason>>,
    /// Accused links are no premises.
    pub is_rejected: Vec<bool>,
    pub is_proved: Vec<bool>,
    /// How many facts stand before the first step.
    pub preamble: usize,
}

/// What came of trying a link.
pub enum Finding {
    Shown(Box<Proof>, Vec<Premise>),
    False(Box<Evidence>),
    /// The premises do not imply it.
    Independent,
    Open(Reason),
}

impl<'p> Judge<'p> {
    pub fn new(passage: &'p Passage<'p>, setting: &'p Setting, budget: &'p Budget) -> Self {
        let count = passage.facts.len();
        let formula = |id: FactId| Formula::of(passage, setting, id, Reading::USUAL, None);
        let preamble = passage
            .facts
            .iter()
            .take_while(|fact| matches!(fact.unit, Unit::Statement | Unit::Given | Unit::Fact(_)))
            .count();
        Self {
            passage,
            setting,
            budget,
            formulas: (0..count).map(formula).collect(),
            is_rejected: vec![false; count],
            is_proved: vec![false; count],
            preamble,
        }
    }

    pub fn formula(&self, id: FactId) -> Option<&Formula> {
        self.formulas[id].as_ref().ok()?.as_ref()
    }

    fn is_claim(&self, id: FactId) -> bool {
        let fact = &self.passage.facts[id];
        let is_arithmetic = match fact.sign {
            Sign::In | Sign::NotIn => is_arithmetic_set(self.passage.text, &self.passage.sides[fact.sides[1]]),
            Sign::Maps | Sign::Other => false,
            Sign::Defines | Sign::DefinedAs => {
                self.formula(id).is_some_and(|formula| formula.is_closed && formula.notes.definitions.is_empty())
            }
            _ => true,
        };
        let has_sides = fact.sides.iter().all(|&side| !self.passage.sides[side].span.range().is_empty());
        is_arithmetic
            && has_sides
            && !fact.is_spoken
            && match fact.force {
                Force::Asserted => true,
                Force::Defined => false,
                _ => self.formula(id).is_some_and(|formula| {
                    formula.is_closed
                        || !self.is_bare(fact) && (formula.link.sort.is_ordered() || fact.force == Force::Assumed)
                }),
            }
    }

    /// Whether it has no arithmetic, as `n \ge 2` and `|x| < r` have none.
    pub fn is_bare(&self, fact: &Fact) -> bool {
        let is_arithmetic = |part: &Term| {
            matches!(&part.kind, Kind::Product(_) | Kind::Apply(Function::Power | Function::Root, _))
                || matches!(&part.kind, Kind::Sum(terms) if terms.len() > 1)
        };
        !fact.sides.iter().any(|&side| self.passage.sides[side].term.any(is_arithmetic))
    }

    pub fn claims(&mut self) -> Vec<Claim> {
        let mut claims = Vec::new();
        for id in (0..self.passage.facts.len()).filter(|&id| self.is_claim(id)).collect::<Vec<_>>() {
            let claim = self.claim(id);
            self.is_proved[id] = claim.verdict == Verdict::Proved;
            self.is_rejected[id] = (self.passage.facts[id].force == Force::Asserted || claim.evidence.is_some())
                && !claim.verdict.is_shown()
                && (claim.verdict != Verdict::Undecided || claim.evidence.is_some());
            // A condition that does not hold is a case that does not arise.
            let is_condition = self.passage.facts[id].force != Force::Asserted
                && claim.verdict != Verdict::Proved
                && !self.formula(id).is_some_and(|formula| {
                    formula.is_closed
                        && formula.notes.definitions.is_empty()
                        && !matches!(self.passage.facts[id].sign, Sign::Defines)
                });
            claims.extend((!is_condition).then_some(claim));
        }
        claims
    }

    fn claim(&self, id: FactId) -> Claim {
        let fact = &self.passage.facts[id];
        let goal = match &self.formulas[id] {
            Ok(Some(goal)) => goal,
            Ok(None) => return Claim::undecided(fact, Reason::Words),
            Err(reason) => return Claim::undecided(fact, reason.clone()),
        };
        let premises = if goal.is_closed && goal.notes.guards.is_empty() {
            Vec::new()
        } else {
            self.select(goal, id, |other| fact.force == Force::Asserted || other.force != Force::Asserted, fact)
        };
        let effort = if goal.is_closed { CLOSED } else { IN_PROSE };
        match self.attempt(goal, &premises, effort) {
            Finding::Shown(proof, used) => {
                let (proof, used) = self.without_trust(id, goal, &used).unwrap_or((proof, used));
                self.doubted(id, goal, self.shown(id, goal, *proof, &used))
            }
            Finding::False(evidence) => self
                .false_in_every_reading(id, &premises, effort)
                .map_or_else(|reason| Claim::undecided(fact, reason), |()| self.accuse_closed(id, goal, *evidence)),
            Finding::Independent => self
                .accuse(id, goal, &premises)
                .or_else(|| self.by_the_proof(id, goal))
                .unwrap_or_else(|| Claim::undecided(fact, Reason::Words)),
            Finding::Open(reason) => self
                .with_more_effort(id, goal, &reason)
                .or_else(|| self.by_the_proof(id, goal))
                .unwrap_or_else(|| Claim::undecided(fact, reason)),
        }
    }

    /// The premises of a link that take nothing on trust.
    pub fn hypotheses(&self, id: FactId, goal: &Formula) -> Vec<Premise> {
        self.select(goal, id, |other| other.force != Force::Asserted, &self.passage.facts[id])
    }

    /// A link in few letters that was too hard among all its premises may not be among its hypotheses.
    fn with_more_effort(&self, id: FactId, goal: &Formula, reason: &Reason) -> Option<Claim> {
        let fact = &self.passage.facts[id];
        (matches!(reason, Reason::Stopped(_))
            && !goal.is_closed
            && goal.outer_names.len() <= 3
            && !goal.notes.is_loose
            && fact.force == Force::Asserted)
            .then_some(())?;
        let mut hypotheses = self.hypotheses(id, goal);
        let names: Vec<_> = self
            .definitions_among(goal, &hypotheses)
            .iter()
            .filter_map(|premise| self.formula(premise.fact))
            .chain([goal])
            .flat_map(|formula| formula.names.clone())
            .collect();
        hypotheses.retain(|premise| {
            self.formula(premise.fact).is_some_and(|formula| formula.names.iter().all(|name| names.contains(name)))
        });
        let Finding::Shown(proof, used) =
            self.attempt(goal, &hypotheses, Effort { work: 10 * IN_PROSE.work, splits: 16, depth: 3, ..IN_PROSE })
        else {
            return None;
        };
        Some(self.doubted(id, goal, self.shown(id, goal, *proof, &used)))
    }

    /// A derivation from hypotheses and definitions alone, where one that takes something on trust was found.
    fn without_trust(&self, id: FactId, goal: &Formula, used: &[Premise]) -> Option<(Box<Proof>, Vec<Premise>)> {
        used.iter().any(|premise| self.is_trusted(premise)).then_some(())?;
        let hypotheses = self.hypotheses(id, goal);
        let Finding::Shown(proof, used) = self.attempt(goal, &hypotheses, IN_PROSE) else { return None };
        Some((proof, used))
    }

    /// The premises that the proof gives a link of the statement, if it has a proof.
    pub fn conclusions(&self, id: FactId, goal: &Formula) -> Option<Vec<Premise>> {
        let facts = &self.passage.facts;
        let is_of_proof = |fact: &Fact| matches!(fact.unit, Unit::Step(_) | Unit::Proof);
        let end = facts
            .iter()
            .rposition(is_of_proof)
            .filter(|_| facts[id].unit == Unit::Statement && facts[id].force == Force::Asserted && !goal.is_closed)?;
        // The statement's letters and hypotheses are the proof's only if its conditions reach the proof.
        let reaches = facts[id].under.iter().all(|condition| facts[end].under.contains(condition));
        let allows = |fact: &Fact| match fact.unit {
            Unit::Statement => {
                fact.force != Force::Asserted
                    && fact.part_of.is_none_or(|condition| facts[id].under.contains(&condition))
            }
            _ => fact.force == Force::Asserted || fact.force == Force::Defined,
        };
        reaches.then(|| self.select(goal, end + 1, allows, &facts[id]))
    }

    fn by_the_proof(&self, id: FactId, goal: &Formula) -> Option<Claim> {
        let premises = self.conclusions(id, goal)?;
        match self.attempt(goal, &premises, IN_PROSE) {
            Finding::Shown(proof, used) => Some(self.doubted(id, goal, self.shown(id, goal, *proof, &used))),
            Finding::Independent => self.overclaimed(id, goal, &premises),
            _ => None,
        }
    }

    pub fn is_trusted(&self, premise: &Premise) -> bool {
        self.passage.facts[premise.fact].force == Force::Asserted
    }

    pub fn attempt(&self, goal: &Formula, premises: &[Premise], effort: Effort) -> Finding {
        let is_distinction = matches!(goal.link.prop, Prop::Compare(Relation::Ne, ..));
        if is_distinction && goal.link.sort > Sort::Complex && !goal.is_closed {
            return Finding::Open(Reason::Words);
        }
        let has_norms = !goal.notes.inherent.is_empty();
        if !effort.refutes && self.has_free_term(goal, None, premises) && !has_norms {
            return Finding::Independent;
        }
        let effort = Effort { is_ordered: goal.link.sort <= Sort::Complex, ..effort };
        if !goal.notes.guards.is_empty() {
            let (guards, _) = self.statement(goal, Prop::All(goal.notes.guards.clone()), premises);
            if !matches!(
                decide(&guards, Effort { refutes: false, is_ordered: true, ..effort }, self.budget),
                Outcome::Proved(_)
            ) {
                return Finding::Open(Reason::OutsideDomain);
            }
        }
        let run = |premises: &[Premise], effort: Effort| {
            let (mut statement, sources) = self.statement(goal, goal.link.prop.clone(), premises);
            // An identity leaves out the points where a side is undefined, unless a question gives its range.
            statement.where_defined = goal.is_equation()
                && !goal.is_closed
                && may_be_undefined(&goal.link.prop)
                && !(self.setting.is_question
                    && premises
                        .iter()
                        .any(|premise| self.formula(premise.fact).is_some_and(|formula| !formula.is_equation())));
            if goal.is_closed {
                statement = statement.prop.into();
            }
            (decide(&statement, effort, self.budget), sources)
        };
        let used = |proof: &Proof, premises: &[Premise], sources: &[Option<usize>]| {
            let mut places: Vec<_> = proof.used.iter().filter_map(|&at| sources[at]).collect();
            places.dedup();
            places.into_iter().map(|at| premises[at].clone()).collect::<Vec<_>>()
        };
        let own = || premises.iter().filter(|premise| !self.is_trusted(premise)).cloned().collect::<Vec<_>>();
        let shown_from = |premises: &[Premise], effort| match run(premises, Effort { refutes: false, ..effort }) {
            (Outcome::Proved(proof), sources) => {
                let proof = proof.shortest();
                let used = used(&proof, premises, &sources);
                Some(Finding::Shown(Box::new(proof), used))
            }
            _ => None,
        };
        // An identity needs no premise, and is quickest without.
        let has_repeats = goal
            .unknowns
            .iter()
            .all(|unknown| goal.unknowns.iter().filter(|other| other.head == unknown.head).count() > 1);
        if !premises.is_empty()
            && goal.is_equation()
            && has_repeats
            && !self.setting.is_question
            && let Some(shown) = shown_from(&[], Effort { depth: 0, cases: 0, splits: 0, ..effort })
        {
            return shown;
        }
        match run(premises, effort) {
            (Outcome::Proved(proof), sources) => {
                let proof = if proof.used.len() > 1 { proof.shortest() } else { *proof };
                let used = used(&proof, premises, &sources);
                Finding::Shown(Box::new(proof), used)
            }
            (Outcome::Refuted(refuted, decision), _) if goal.is_closed || effort.refutes => {
                Finding::False(Box::new(Evidence {
                    statement: refuted.0,
                    witness: refuted.1,
                    decision,
                    sides: goal.link.sides.clone(),
                }))
            }
            (Outcome::Refuted(..) | Outcome::ProbablyFalse, _) => Finding::Independent,
            (Outcome::Contradictory, _) => {
                let fact = |premise: &Premise| &self.passage.facts[premise.fact];
                let nearest = || {
                    premises
                        .iter()
                        .filter(|premise| {
                            premises.last().is_some_and(|last| fact(last).sentence == fact(premise).sentence)
                                && !self.is_trusted(premise)
                        })
                        .cloned()
                        .collect()
                };
                let fewer = [own(), nearest(), Vec::new()]
                    .into_iter()
                    .filter(|fewer| fewer.len() < premises.len() && !self.setting.is_question);
                fewer
                    .into_iter()
                    .find_map(|fewer| shown_from(&fewer, effort))
                    .unwrap_or(Finding::Open(Reason::Contradictory))
            }
            (Outcome::Undecided(_), _) if !effort.is_ordered && !goal.is_closed => Finding::Open(Reason::Words),
            (Outcome::Undecided(stop), _) => Finding::Open(Reason::Stopped(stop)),
        }
    }

    pub fn grounds(&self, goal: &Formula, premises: &[Premise]) -> Vec<Ground> {
        let formulas = premises.iter().filter_map(|premise| self.formula(premise.fact)).chain([goal]);
        let mut ids: Vec<_> = formulas
            .flat_map(|formula| formula.notes.definitions.iter().copied())
            .chain(premises.iter().map(|premise| premise.fact))
            .collect();
        ids.sort_unstable();
        ids.dedup();
        let ground = |id: FactId| {
            let fact = &self.passage.facts[id];
            let tex = match fact.sign {
                Sign::Is(relation) if fact.is_spoken => {
                    let [left, right] = fact.sides.map(|side| self.passage.sides[side].term.tex.trim());
                    format!("{left} {} {right}", ["=", "\\ne", "<", "\\le", ">", "\\ge", "\\mid"][relation as usize])
                }
                _ => self.passage.tex(fact.span).to_owned(),
            };
            Ground { span: fact.span, tex, is_trusted: fact.force == Force::Asserted }
        };
        ids.into_iter().map(ground).collect()
    }

    pub fn shown(&self, id: FactId, goal: &Formula, proof: Proof, used: &[Premise]) -> Claim {
        let verdict =
            if used.iter().any(|premise| self.is_trusted(premise)) { Verdict::Follows } else { Verdict::Proved };
        let evidence = Evidence {
            statement: proof.statement,
            witness: proof.witness,
            decision: Decision::True,
            sides: goal.link.sides.clone(),
        };
        let symbols = goal.notes.symbols.iter().map(|&id| &self.passage.symbols[id]).filter(|symbol| {
            (symbol.sort != Sort::Other || symbol.strength == Strength::Hint)
                && (symbol.sort.commutes() || !goal.link.sort.is_ordered() || self.setting.is_question)
                && goal.outer_names.contains(&key_of(&symbol.name))
        });
        let noun = |sort: Sort| {
            if self.setting.is_question && sort == Sort::Unknown { Sort::Real } else { sort.min(Sort::Unknown) }.noun()
        };
        let sorts = symbols
            .map(|symbol| {
                format!(
                    "{}{} is {}",
                    symbol.key,
                    if symbol.key.ends_with('_') {
                        "…"
                    } else if symbol.is_function {
                        "(…)"
                    } else {
                        ""
                    },
                    noun(symbol.sort)
                )
            })
            .collect();
        Claim { sorts, ..Claim::new(&self.passage.facts[id], verdict).with(self.grounds(goal, used), evidence) }
    }

    /// A link is accused only if no reading of its notation makes it true.
    pub fn false_in_every_reading(&self, id: FactId, premises: &[Premise], effort: Effort) -> Result<(), Reason> {
        let Some(goal) = self.formula(id) else { return Ok(()) };
        let ambiguities = if self.setting.is_question {
            goal.notes.ambiguities.without(Reading::BARE_UNIT)
        } else {
            goal.notes.ambiguities
        };
        let (fact, facts) = (&self.passage.facts[id], &self.passage.facts);
        let has_two_moduli = fact.modulus.is_some()
            && self.passage.tex(facts[fact.chain.start].span.through(facts[fact.chain.end - 1].span)).contains("mod");
        if has_two_moduli
            || ambiguities.has(Reading::UNKNOWN) && !self.passage.tex(self.passage.facts[id].span).contains(',')
            || ambiguities.alternatives().nth(MAX_READINGS).is_some()
        {
            return Err(Reason::Ambiguous);
        }
        for reading in [Reading::USUAL].into_iter().chain(ambiguities.without(Reading::UNKNOWN).alternatives()) {
            let Ok(Some(other)) = Formula::of(self.passage, self.setting, id, reading, None) else { continue };
            if let Some((prop, how)) = other.link.lenient.clone() {
                let (lenient, _) = self.statement(&other, prop, premises);
                if !matches!(decide(&lenient, effort, self.budget), Outcome::Refuted(..) | Outcome::ProbablyFalse) {
                    return Err(Reason::Excused(how));
                }
            } else if reading != Reading::USUAL
                && !matches!(
                    self.attempt(&other, premises, effort),
                    Finding::False(_) | Finding::Independent | Finding::Open(Reason::Stopped(SHAPES_DIFFER))
                )
            {
                return Err(Reason::Ambiguous);
            }
        }
        Ok(())
    }
}

fn may_be_undefined(prop: &Prop) -> bool {
    prop.any(&|part| {
        let Expr::Apply(op @ (Op::Pow | Op::Root | Op::Log | Op::Factorial), args) = part else { return false };
        let is_whole_power =
            *op == Op::Pow && matches!(args.last(), Some(Expr::Number(n)) if n.is_integer() && n.sign().is_ge());
        !is_whole_power && !is_closed(part)
    })
}

/// Whether a proposition with no unknowns is true, if the kernel can soon tell.
pub fn truth_of_closed(prop: &Prop) -> Option<bool> {
    let mut has_unknown = false;
    crate::prove::for_each_side(prop, &mut |side| has_unknown |= !is_closed(side));
    let decision = (!has_unknown).then(|| {
        crate::kernel::verify(&Statement::from(prop.clone()), &Witness::default(), &Budget::new(IN_PROSE.work))
    })?;
    decision.ok().map(|decision| decision == Decision::True)
}

/// Whether two expressions are equal by their normal forms.
pub fn is_identity(notes: &super::translate::Notes, left: Expr, right: Expr) -> bool {
    let (variables, integer_functions) = (notes.variables.clone(), notes.integer_functions.clone());
    let statement = Statement {
        where_defined: !variables.is_empty(),
        variables,
        integer_functions,
        hypotheses: notes.inherent.clone(),
        prop: Relation::Eq.of(left, right),
    };
    matches!(
        decide(&statement, Effort { depth: 0, cases: 0, splits: 0, ..IN_PROSE }, &Budget::new(IN_PROSE.work)),
        Outcome::Proved(_)
    )
}
