//! Puts in the definitions of functions, matrices and constants. Other definitions are hypotheses.

use super::{Translated, Translator, Value, is_closed};
use crate::claims::link::comparison;
use crate::claims::reason::Reason;
use crate::claims::truth_of_closed;
use crate::kernel::{Binder, Expr, Prop, Relation};
use crate::model::Span;
use crate::parse::formula::{Function, Kind, Name, Sign, Term, chains_of};
use crate::read::{FactId, Origin, Sort, SymbolId, parameters};

/// How many definitions may lie within each other.
const MAX_DEPTH: usize = 24;

impl Translator<'_> {
    fn definitions(&self, id: SymbolId) -> impl Iterator<Item = FactId> + use<'_> {
        self.passage.symbols[id].definitions.iter().copied().filter(|&fact| fact < self.id)
    }

    pub(super) fn is_matrix(&self, id: SymbolId) -> bool {
        let has_rows = |part: &Term| matches!(part.kind, Kind::Apply(Function::Matrix(_), _));
        self.definitions(id).any(|fact| {
            let [head, value] = self.passage.facts[fact].sides.map(|side| &self.passage.sides[side].term);
            head.as_name().is_some_and(|name| name.arguments.is_empty()) && value.any(has_rows)
        })
    }

    /// The value of `name` at `arguments`, if a definition gives it.
    pub(super) fn defined(&mut self, id: SymbolId, name: &Name, arguments: &[Value]) -> Result<Option<Value>, Reason> {
        let definitions: Vec<_> = self.definitions(id).collect();
        if self.depth >= MAX_DEPTH && !definitions.is_empty() {
            return Err(Reason::TooLarge);
        }
        for &definition in &definitions {
            let notes = self.notes.clone();
            let found = match self.instance(definition, name, arguments) {
                Err(Reason::TooLarge) => return Err(Reason::TooLarge),
                found => found.ok().flatten(),
            };
            let guards = self.notes.guards.split_off(notes.guards.len());
            let truths: Vec<_> = guards.iter().map(truth_of_closed).collect();
            let applies = truths.iter().all(|truth| truth.unwrap_or(definitions.len() == 1));
            let is_wanted = |value: &Value| {
                !arguments.is_empty()
                    || is_closed(&value.expr)
                    || value.is_matrix()
                    || value.sort == Sort::Complex
                    || self.setting.is_question
            };
            if let Some(mut value) = found.filter(|value| applies && is_wanted(value)) {
                self.notes.guards.extend(
                    guards.into_iter().zip(truths).filter(|(_, truth)| truth.is_none()).map(|(guard, _)| guard),
                );
                self.notes.definitions.extend((!self.notes.definitions.contains(&definition)).then_some(definition));
                let symbol = &self.passage.symbols[id];
                // "Let $a=3$ in $\mathbb Z/5$" makes 3 no integer.
                value.sort = if symbol.sort == Sort::Ring && value.sort.is_ordered() { Sort::Ring } else { value.sort };
                return Ok(Some(value));
            }
            self.notes = notes;
        }
        Ok(None)
    }

    fn instance(&mut self, definition: FactId, name: &Name, arguments: &[Value]) -> Result<Option<Value>, Reason> {
        let passage = self.passage;
        let fact = &passage.facts[definition];
        let [head, body] = fact.sides.map(|side| &passage.sides[side]);
        let Some(own) = parameters(&head.term) else { return Ok(None) };
        let mut arguments = arguments.to_vec();
        let order = if name.arguments.is_empty() { 0 } else { name.primes };
        if own.len() != arguments.len() || order > 0 && own.len() != 1 || order > 4 || !passage.is_usable(definition) {
            return Ok(None);
        }
        let point = (order > 0).then(|| {
            let variable = self.fresh(own[0]);
            (std::mem::replace(&mut arguments[0], Value::new(Expr::Variable(variable.clone()), Sort::Real)), variable)
        });
        let (outer, start) = (self.visible, self.bound.len());
        let is_implicit = |argument: &Value| {
            let Expr::Variable(name) = &argument.expr else { return false };
            let symbol = self.setting.by_name.get(name).map(|&id| &passage.symbols[id]);
            symbol.is_some_and(|symbol| {
                symbol.origin == Origin::Implicit && own.iter().any(|letter| **letter == symbol.key)
            })
        };
        // An identity in a letter that was never introduced is meant on the function's domain.
        let is_on_domain =
            point.as_ref().map_or(&arguments[..], |(point, _)| std::slice::from_ref(point)).iter().all(is_implicit)
                && !arguments.is_empty();
        self.bound.extend(own.iter().map(|letter| letter.to_string()).zip(arguments));
        (self.visible, self.depth) = (start, self.depth + 1);
        let first_guard = self.notes.guards.len();
        let value = self
            .conditions_of(
                definition,
                is_on_domain && head.symbols.first().is_some_and(|(_, id)| passage.symbols[*id].definitions.len() == 1),
            )
            .and_then(|applies| applies.then(|| self.side(body)).transpose());
        (self.visible, self.depth) = (outer, self.depth - 1);
        self.bound.truncate(start);
        Ok(value?.and_then(|value| match point {
            Some((point, variable)) => {
                self.substitute_in_guards(first_guard, &variable, std::slice::from_ref(&point.expr));
                let is_known = !value.expr.any(&|part| matches!(part, Expr::Call(..))) && point.sort.commutes();
                is_known.then(|| {
                    Value::new(
                        Expr::bind(Binder::Derivative(order), &variable, [point.expr], value.expr),
                        value.sort.max(point.sort).max(Sort::Real),
                    )
                })
            }
            None => Some(value),
        }))
    }

    /// Adds a guard for each condition of the definition that is not in force here. Says whether all could be read.
    fn conditions_of(&mut self, definition: FactId, is_on_domain: bool) -> Result<bool, Reason> {
        let (passage, here) = (self.passage, self.fact);
        let own: Vec<_> = self.bound[self.visible..].iter().map(|(name, _)| name.clone()).collect();
        let setting = self.setting;
        let bound_by = |id: usize| setting.bound[id].iter().map(|&symbol| &passage.symbols[symbol]);
        let binds_parameter = |id: &usize| bound_by(*id).any(|symbol| own.contains(&symbol.key));
        for &id in passage.facts[definition].under.iter().filter(|id| !here.under.contains(id) || binds_parameter(id)) {
            let condition = &passage.conditions[id];
            let is_parameter = |key: &str| {
                self.bound[self.visible..].iter().find(|(name, _)| name == key).map(|(_, value)| value.sort)
            };
            let is_sequence = passage.sides[passage.facts[definition].sides[0]]
                .term
                .as_name()
                .is_some_and(|name| name.arguments.is_empty());
            let mut own = bound_by(id).filter(|symbol| symbol.definitions.is_empty());
            let fits = own.all(|symbol| {
                is_parameter(&symbol.key)
                    .is_some_and(|sort| sort <= symbol.sort.max(Sort::Integer) || is_on_domain || is_sequence)
            });
            if !condition.can_be_met || !fits {
                return Ok(false);
            }
            for &fact in condition.facts.iter().filter(|&&fact| fact != definition) {
                let guard = comparison(self, &passage.facts[fact], None)?.map(|guard| guard.prop);
                let is_case = |guard: &Prop| matches!(guard, Prop::Compare(Relation::Eq | Relation::Ne, ..));
                self.notes.guards.extend(guard.filter(|guard| !is_on_domain || is_case(guard)));
            }
        }
        Ok(true)
    }

    /// The first case whose condition is true, if those before it are false.
    pub(super) fn case_that_applies(&mut self, cases: &[(Term, &str)]) -> Option<Translated> {
        for (value, condition) in cases {
            let is_rest = ["otherwise", "else"].iter().any(|word| condition.contains(word));
            let chains = chains_of(condition, Span::new(0, condition.len()));
            let [chain] = chains.as_slice() else { return is_rest.then(|| self.term(value)) };
            let mut parts = Vec::new();
            for (&(sign, _), sides) in chain.signs.iter().zip(chain.sides.windows(2)) {
                let Sign::Is(relation) = sign else { return None };
                let mut side = |span: Span| self.tex(self.side, &condition[span.range()]).ok().map(|value| value.expr);
                parts.push(relation.of(side(sides[0])?, side(sides[1])?));
            }
            if is_rest || !parts.is_empty() && chain.modulus.is_none() && truth_of_closed(&Prop::All(parts))? {
                return Some(self.term(value));
            }
            if chain.signs.is_empty() || chain.modulus.is_some() {
                return None;
            }
        }
        None
    }
}
