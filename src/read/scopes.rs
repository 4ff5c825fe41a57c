//! Which symbol a letter is, and which suppositions hold, as the reading moves from one part of an item to the next.
//!
//! The statement and **Given** reach the whole proof. What a step introduces or supposes reaches the steps
//! that cite it. A fact or a remark keeps its own letters to itself.

use rustc_hash::FxHashMap;

use super::passage::{ConditionId, ConditionKind, Passage, Unit};
use super::symbols::{Origin, Sort, Strength, Symbol, SymbolId};
use crate::model::Body;
use crate::parse::formula::spelling;

/// How many suppositions can be open at once. Past that the oldest are taken as closed.
const MAX_OPEN: usize = 24;

pub struct Scopes {
    pub unit: Unit,
    /// For each key, its symbols in order of introduction.
    by_key: FxHashMap<String, Vec<SymbolId>>,
    /// The conditions in force, outermost first.
    pub active: Vec<ConditionId>,
    /// Those that the statement hands to the proof.
    pub global: Vec<ConditionId>,
    /// For each step, the suppositions that are still open at its end.
    open_after: Vec<Vec<ConditionId>>,
    /// Symbols that the text has left behind.
    pub retired: Vec<SymbolId>,
}

impl Scopes {
    pub fn new() -> Self {
        let (by_key, active, global, open_after, retired) = Default::default();
        Self { unit: Unit::Statement, by_key, active, global, open_after, retired }
    }

    pub fn introduce(
        &mut self,
        passage: &mut Passage,
        key: &str,
        origin: Origin,
        bound_by: Option<ConditionId>,
    ) -> SymbolId {
        let (id, namesakes) = (passage.symbols.len(), self.by_key.entry(key.to_owned()).or_default());
        let name = if namesakes.is_empty() { key.to_owned() } else { format!("{key}#{}", namesakes.len() + 1) };
        namesakes.push(id);
        passage.symbols.push(Symbol {
            key: key.to_owned(),
            name,
            sort: Sort::Unknown,
            strength: Strength::None,
            evidence: None,
            members: None,
            is_function: false,
            origin,
            unit: self.unit,
            bound_by,
            definitions: Vec::new(),
            facts: Vec::new(),
        });
        id
    }

    /// The symbol that `key` means here, if it has one.
    pub fn find(&self, passage: &Passage, key: &str) -> Option<SymbolId> {
        let is_alive = |id: &SymbolId| {
            passage.symbols[*id].bound_by.is_none_or(|condition| self.active.contains(&condition))
                && !self.retired.contains(id)
        };
        let alive = self.by_key.get(key)?.iter().rev().take(200).copied().filter(is_alive);
        let unit_of = |id: SymbolId| passage.symbols[id].unit;
        let is_implicit = |id: SymbolId| passage.symbols[id].origin == Origin::Implicit;
        if let Some(own) = alive.clone().find(|&id| unit_of(id) == self.unit) {
            return Some(own);
        }
        let mut global = alive.clone().filter(|&id| matches!(unit_of(id), Unit::Statement | Unit::Given));
        let step = match self.unit {
            Unit::Step(step) => step,
            Unit::Aside(_) => return global.find(|&id| !passage.symbols[id].definitions.is_empty()),
            Unit::Fact(_) => return global.find(|&id| !is_implicit(id)),
            _ => return global.next(),
        };
        let step_of = |id: SymbolId| if let Unit::Step(step) = unit_of(id) { Some(step) } else { None };
        let of_steps = alive.filter_map(|id| Some((id, step_of(id)?)));
        let mut cited = of_steps.clone().filter(|&(id, earlier)| passage.rests_on(step, earlier) && !is_implicit(id));
        if let Some((latest, its_step)) = cited.next() {
            // Two steps that know nothing of each other may mean different things by it.
            return cited.all(|(_, other)| other == its_step || passage.rests_on(its_step, other)).then_some(latest);
        }
        let mut uncited = of_steps.clone().filter(|&(id, _)| !is_implicit(id));
        let only = uncited.next().filter(|_| uncited.next().is_none()).map(|(id, _)| id);
        let of_cited = of_steps.clone().find(|&(_, earlier)| passage.rests_on(step, earlier)).map(|(id, _)| id);
        global
            .clone()
            .find(|&id| !is_implicit(id))
            .or(of_cited)
            .or(only)
            .or_else(|| global.next())
            .or_else(|| of_steps.map(|(id, _)| id).find(|&id| is_implicit(id)))
    }

    /// The latest symbol with this key, wherever it was introduced.
    pub fn latest(&self, key: &str) -> Option<SymbolId> {
        self.by_key.get(key)?.last().copied()
    }

    pub fn open(&mut self, condition: ConditionId) {
        if self.active.len() >= self.global.len() + MAX_OPEN {
            self.active.remove(self.global.len());
        }
        self.active.push(condition);
    }

    /// Ends the innermost supposition and all within it, and returns it.
    pub fn close_supposition(&mut self, passage: &Passage, test: impl Fn(ConditionId) -> bool) -> Option<ConditionId> {
        let is_open = |id: &ConditionId| {
            passage.conditions[*id].kind != ConditionKind::Local && !self.global.contains(id) && test(*id)
        };
        let at = self.active.iter().rposition(is_open)?;
        self.active.drain(at..).next()
    }

    pub fn enter(&mut self, passage: &mut Passage, body: &Body, unit: Unit, closes_reductio: bool) {
        let lasting = self
            .active
            .iter()
            .copied()
            .filter(|&id| passage.conditions[id].kind != ConditionKind::Local || self.unit == Unit::Statement);
        match self.unit {
            Unit::Step(step) => {
                self.open_after.resize(step + 1, Vec::new());
                self.open_after[step] = lasting.filter(|id| !self.global.contains(id)).collect();
            }
            Unit::Statement | Unit::Given => {
                let lasting: Vec<_> = lasting.filter(|id| !self.global.contains(id)).collect();
                self.global.extend(lasting);
                self.global.truncate(MAX_OPEN);
            }
            _ => {}
        }
        (self.unit, self.retired) = (unit, Vec::new());
        self.active = if matches!(unit, Unit::Aside(_)) { Vec::new() } else { self.global.clone() };
        let Unit::Step(step) = unit else { return };
        let cited: Vec<_> =
            body.cited_steps(step).flat_map(|cited| cited.start.max(step.saturating_sub(128))..cited.end).collect();
        passage.ancestors.resize(step + 1, 0);
        passage.ancestors[step] =
            cited.iter().fold(0, |all, &cited| all | (passage.ancestors[cited] << 1 | 1) << (step - cited - 1));
        let mut inherited: Vec<_> =
            cited.iter().flat_map(|&cited| self.open_after.get(cited)).flatten().copied().collect();
        inherited.sort_unstable();
        inherited.dedup();
        let tagged = |tag| body.steps[step].has_tag(tag);
        let is_discharged = |id: ConditionId| match passage.conditions[id].kind {
            ConditionKind::Case if tagged("cases") || tagged("cases-exhaustive") || step + 1 == body.steps.len() => {
                true
            }
            ConditionKind::Reductio if tagged("discharge-contradiction") || tagged("contradiction") => !closes_reductio,
            _ => {
                tagged("discharge-induction")
                    || tagged("discharge-contrapositive")
                    || inherited.iter().any(|&other| are_rivals(passage, id, other))
            }
        };
        let kept: Vec<_> = inherited.iter().copied().filter(|&id| !is_discharged(id)).collect();
        kept.into_iter().for_each(|id| self.open(id));
    }
}

/// Whether two conditions are alternatives: separate cases, or separate conditions on one term.
pub fn are_rivals(passage: &Passage, first: ConditionId, second: ConditionId) -> bool {
    let (a, b) = (&passage.conditions[first], &passage.conditions[second]);
    let are_apart = match (a.unit, b.unit) {
        (Unit::Step(a), Unit::Step(b)) => !passage.rests_on(a.max(b), a.min(b)),
        _ => true,
    };
    let subjects = |facts: &[usize]| {
        let sides =
            facts.first().into_iter().flat_map(|&fact| passage.facts[fact].sides).map(|side| &passage.sides[side]);
        sides.filter(|side| !side.symbols.is_empty()).map(|side| side.term.tex).collect::<Vec<_>>()
    };
    let share_a_term =
        || subjects(&a.facts).iter().any(|a| subjects(&b.facts).iter().any(|b| spelling(a).eq(spelling(b))));
    first != second && are_apart && (a.kind == ConditionKind::Case && b.kind == ConditionKind::Case || share_a_term())
}
