//! What is in force where a link stands, and which of it bears on the link.

use super::formula::{Formula, Key, Unknown, key_of};
use super::judge::Judge;
use crate::kernel::{Prop, Relation, Rule, Statement, Variable};
use crate::read::{Fact, FactId, Force, Origin, Sort, SymbolId, Topic, Unit};

/// How far back premises are looked for, besides the statement and the facts.
const REACH: usize = 300;
const MAX_PLAIN: usize = 14;
const MAX_GENERAL: usize = 5;

/// A fact, the facts that are its conditions, and the symbols for all values of which it holds.
#[derive(Clone)]
pub struct Premise {
    pub fact: FactId,
    pub given: Vec<FactId>,
    pub general: Vec<SymbolId>,
}

impl Premise {
    pub fn is_plain(&self) -> bool {
        self.given.is_empty() && self.general.is_empty()
    }
}

fn parts(prop: &Prop) -> &[Prop] {
    if let Prop::All(parts) = prop { parts } else { std::slice::from_ref(prop) }
}

impl Judge<'_> {
    /// Whether `earlier` reaches the part of the item that `here` is in.
    fn reaches(&self, earlier: &Fact, here: &Fact) -> bool {
        let is_asserted = earlier.force == Force::Asserted;
        match (earlier.unit, here.unit) {
            _ if matches!(earlier.force, Force::Quoted(_)) => false,
            _ if earlier.part_of.is_some_and(|condition| !here.under.contains(&condition))
                && earlier.force != Force::Defined =>
            {
                false
            }
            (a, b) if a == b => true,
            (Unit::Statement | Unit::Given, Unit::Aside(_)) => earlier.force == Force::Defined,
            (Unit::Statement, _) => !is_asserted,
            (Unit::Given, _) | (Unit::Fact(_), Unit::Step(_) | Unit::Proof) => true,
            // What a step assumes of an older letter holds only in the steps that cite it.
            (Unit::Step(a), Unit::Step(b)) => {
                is_asserted
                    || self.passage.rests_on(b, a)
                    || self.passage.symbols_of(earlier).any(|id| self.passage.symbols[id].unit == earlier.unit)
            }
            _ => false,
        }
    }

    /// `id` as a premise at `here`. Under conditions that are not in force there, it is a rule.
    pub fn premise(&self, id: FactId, here: &Fact) -> Option<Premise> {
        let (passage, fact, formula) =
            (self.passage, &self.passage.facts[id], self.formula(id).filter(|_| self.passage.is_usable(id))?);
        let mut premise = Premise { fact: id, given: Vec::new(), general: Vec::new() };
        // "For every t" stays general for a link that does not speak of t.
        let is_general = |&condition: &usize| {
            let is_own = |symbol: SymbolId| passage.symbols[symbol].bound_by == Some(condition);
            passage.conditions[condition].can_be_met
                && fact.part_of.is_none()
                && formula.unknowns.iter().any(|unknown| unknown.is_call)
                && passage.symbols_of(fact).any(is_own)
                && !passage.symbols_of(here).any(is_own)
        };
        for &left in fact.under.iter().filter(|condition| !here.under.contains(condition) || is_general(condition)) {
            let condition = &passage.conditions[left];
            let is_read =
                |&given: &FactId| self.formulas[given].is_ok() || passage.facts[given].force == Force::Defined;
            // A value that a condition gives a letter ends with it.
            let is_its_value = fact.part_of == Some(left)
                && passage.symbols_of(fact).next().is_some_and(|id| passage.symbols[id].bound_by == Some(left));
            if is_its_value || !condition.can_be_met || !condition.facts.iter().all(is_read) {
                return None;
            }
            premise
                .given
                .extend(condition.facts.iter().copied().filter(|&given| given != id && self.formula(given).is_some()));
            let symbols = condition
                .facts
                .iter()
                .filter_map(|&given| self.formula(given))
                .chain([formula])
                .flat_map(|formula| &formula.notes.symbols);
            premise.general.extend(symbols.filter(|&&symbol| passage.symbols[symbol].bound_by == Some(left)));
        }
        // A fact that has a letter on both sides, and never introduces it, is a law.
        let is_law = |&&symbol: &&SymbolId| {
            let is_on = |side: usize| passage.sides[side].symbols.iter().any(|(_, found)| *found == symbol);
            let symbol = &passage.symbols[symbol];
            symbol.origin == Origin::Implicit && symbol.unit == fact.unit && fact.sides.into_iter().all(is_on)
        };
        if matches!(fact.unit, Unit::Fact(_)) && fact.unit != here.unit {
            premise.general.extend(formula.notes.symbols.iter().filter(is_law));
        }
        let is_variable = |symbol: &SymbolId| {
            let formulas = premise.given.iter().filter_map(|&given| self.formula(given)).chain([formula]);
            !passage.symbols[*symbol].is_function
                && formulas
                    .flat_map(|formula| &formula.notes.variables)
                    .any(|variable| variable.name == passage.symbols[*symbol].name)
        };
        let mut general: Vec<_> = premise.general.iter().copied().filter(is_variable).collect();
        general.sort_unstable();
        general.dedup();
        Some(Premise { general, ..premise })
    }

    /// Whether the laws that the goal is proved by apply to this premise too.
    fn suits(&self, premise: &Formula, goal: &Formula) -> bool {
        let is_equation = matches!(premise.link.prop, Prop::Compare(Relation::Eq, ..));
        match premise.link.sort {
            sort if sort.is_ordered() => true,
            // Where sums may wrap around, `2x = 0` does not give `x = 0`.
            _ if self.passage.topics.has(Topic::Modular)
                && !premise.unknowns.iter().any(|unknown| unknown.is_linear) =>
            {
                false
            }
            _ if goal.link.sort.is_ordered() => is_equation && premise.unknowns.iter().all(|unknown| unknown.is_linear),
            _ => is_equation,
        }
    }

    /// The premises nearest to `goal`, among the facts before `before` that `allows` lets through.
    pub fn select(&self, goal: &Formula, before: FactId, allows: impl Fn(&Fact) -> bool, here: &Fact) -> Vec<Premise> {
        let facts = &self.passage.facts;
        let recent = before.saturating_sub(REACH);
        let ids = (0..self.preamble.min(recent).min(REACH)).chain(recent..before).rev();
        let usable = ids.filter_map(|id| {
            Some((id, self.formula(id).filter(|formula| !formula.is_closed && !self.is_rejected[id])?))
        });
        let mut open: Vec<_> =
            usable.filter(|&(id, _)| allows(&facts[id]) && !std::ptr::eq(&facts[id], here)).collect();
        let (mut wanted, mut chosen): (Vec<Key>, Vec<Premise>) = (goal.names.to_vec(), Vec::new());
        let stems: Vec<_> = goal.notes.symbols.iter().map(|&id| self.passage.symbols[id].key.as_str()).collect();
        let mut ranked: Vec<(usize, Premise)> = Vec::new();
        for round in 0..3 {
            open.retain(|&(id, formula)| {
                let is_namesake = || {
                    round == 0
                        && formula.unknowns.iter().all(|unknown| !unknown.is_call)
                        && formula
                            .notes
                            .symbols
                            .iter()
                            .all(|&id| stems.contains(&self.passage.symbols[id].key.as_str()))
                };
                let is_met = formula.outer_names.iter().any(|name| wanted.contains(name));
                if !is_met && !is_namesake() {
                    return true;
                }
                if (self.reaches(&facts[id], here) || here.unit == Unit::Statement && before > self.preamble)
                    && self.suits(formula, goal)
                    && let Some(premise) =
                        self.premise(id, here).filter(|premise| is_met || !premise.general.is_empty())
                {
                    let general: Vec<_> =
                        premise.general.iter().map(|&id| key_of(&self.passage.symbols[id].name)).collect();
                    ranked.push((
                        formula.names.iter().filter(|name| !wanted.contains(name) && !general.contains(name)).count(),
                        premise,
                    ));
                }
                false
            });
            ranked.sort_by_key(|(strangers, _)| *strangers);
            let mut taken = 0;
            ranked.retain(|(strangers, premise)| {
                let same_kind = chosen.iter().filter(|other| other.is_plain() == premise.is_plain()).count();
                let Some(formula) = self.formula(premise.fact).filter(|_| {
                    same_kind < if premise.is_plain() { MAX_PLAIN } else { MAX_GENERAL }
                        && (*strangers == 0 || taken < 5)
                }) else {
                    return true;
                };
                let is_repeated = chosen.iter().any(|other| {
                    other.is_plain()
                        && self.formula(other.fact).is_some_and(|other| other.link.prop == formula.link.prop)
                });
                if !is_repeated {
                    taken += usize::from(*strangers > 0);
                    wanted.extend(&formula.names);
                    chosen.push(premise.clone());
                }
                false
            });
            for (strangers, premise) in &mut ranked {
                *strangers = self
                    .formula(premise.fact)
                    .map_or(0, |formula| formula.names.iter().filter(|name| !wanted.contains(name)).count())
                    .min(*strangers);
            }
        }
        // A premise with a term of its own can always be met, and so says nothing.
        while let Some(at) = (0..chosen.len()).find(|&at| {
            chosen[at].is_plain()
                && self.formula(chosen[at].fact).is_some_and(|formula| self.has_free_term(formula, Some(goal), &chosen))
        }) {
            chosen.remove(at);
        }
        chosen.sort_by_key(|premise| premise.fact);
        chosen
    }

    /// Whether `formula` has a linear term that nothing else constrains.
    pub fn has_free_term(&self, formula: &Formula, goal: Option<&Formula>, premises: &[Premise]) -> bool {
        let all = || {
            premises
                .iter()
                .filter_map(|premise| Some((self.formula(premise.fact)?, premise.is_plain())))
                .chain(goal.map(|goal| (goal, true)))
        };
        let is_free = |unknown: &Unknown| {
            let has_it = |(other, is_plain): (&Formula, bool)| match unknown.is_call && is_plain {
                _ if std::ptr::eq(other, formula) => false,
                true => other.unknowns.iter().any(|found| {
                    found.key == unknown.key
                        || found.head == unknown.head && all().any(|(equation, _)| equation.is_equation())
                }),
                false => other.names.contains(&unknown.head) || !is_plain && !unknown.is_call,
            };
            let is_bounded = || {
                formula.notes.inherent.iter().any(|rule| rule.any(&|part| matches!(part, crate::kernel::Expr::Call(name, _) | crate::kernel::Expr::Variable(name) if key_of(name) == unknown.head)))
            };
            let is_whole = || {
                !unknown.is_call
                    && formula
                        .notes
                        .variables
                        .iter()
                        .any(|variable| variable.integer && key_of(&variable.name) == unknown.head)
            };
            let is_single = formula.unknowns.iter().filter(|other| other.key == unknown.key).count() == 1;
            unknown.is_linear && is_single && !all().any(has_it) && !is_bounded() && !(is_whole() && goal.is_some())
        };
        formula.unknowns.iter().any(is_free)
    }

    /// The statement that `prop` follows from the premises, and for each hypothesis its premise, if it has one.
    pub fn statement(&self, goal: &Formula, prop: Prop, premises: &[Premise]) -> (Statement, Vec<Option<usize>>) {
        let (mut statement, mut sources) = (Statement::from(prop), Vec::new());
        let mut formulas = vec![goal];
        for (at, premise) in premises.iter().enumerate() {
            let Some(formula) = self.formula(premise.fact) else { continue };
            let conditions: Vec<_> = premise.given.iter().filter_map(|&given| self.formula(given)).collect();
            let variable = |&id: &SymbolId| {
                Variable::named(&self.passage.symbols[id].name, self.passage.symbols[id].sort <= Sort::Integer)
            };
            let naturals = premise
                .general
                .iter()
                .filter(|&&id| self.passage.symbols[id].sort == Sort::Natural)
                .map(|id| Relation::Ge.of(variable(id).expr(), 0.into()));
            let given = conditions
                .iter()
                .flat_map(|condition| parts(&condition.link.prop))
                .chain(&formula.notes.guards)
                .cloned()
                .chain(naturals);
            let (for_all, given): (Vec<_>, Vec<_>) = (premise.general.iter().map(variable).collect(), given.collect());
            for then in parts(&formula.link.prop) {
                statement.hypotheses.push(Rule { for_all: for_all.clone(), given: given.clone(), then: then.clone() });
                sources.push(Some(at));
            }
            formulas.extend(conditions.into_iter().chain([formula]));
        }
        fn add<T: Clone + PartialEq>(all: &mut Vec<T>, more: &[T]) {
            more.iter().for_each(|one| all.extend((!all.contains(one)).then(|| one.clone())));
        }
        for notes in formulas.iter().map(|formula| &formula.notes) {
            add(&mut statement.variables, &notes.variables);
            add(&mut statement.integer_functions, &notes.integer_functions);
            add(&mut statement.hypotheses, &notes.inherent);
        }
        sources.resize(statement.hypotheses.len(), None);
        (statement, sources)
    }
}
