//! Puts definitions in for letters, and gives the letters that remain their ranges.

use std::cell::{Cell, RefCell};

use super::binding::{Binding, Bindings, Kind, Says};
use crate::kernel::{Bound, Expr, Op, Prop, Relation, Variable};
use crate::model::Span;
use crate::parse::formula::{Meaning, Reading, Scope, Unreadable, free_variables, letters_in, read};

/// How many definitions and bounds one claim may read, nested ones included.
const MAX_READS: u32 = 200;
const MAX_DEFINITION_DEPTH: usize = 12;
const MAX_VARIABLES: usize = 12;

/// The text around a claim.
pub trait Surroundings {
    fn text(&self) -> &str;

    /// What holds of the letter at the claim, or else at `place`, with the innermost first.
    fn bindings(&self, name: &str, place: Option<usize>) -> Bindings<'_>;

    /// Whether `e`, `i` or `\pi` is the constant where nothing binds it.
    fn is_constant(&self, name: &str) -> bool;

    /// Those of the `ambiguities` that could be meant here.
    fn possible(&self, ambiguities: Reading) -> Reading;

    /// The reading of `\log` that the text says it uses.
    fn stated_logarithm(&self) -> Option<Reading> {
        None
    }
}

pub struct Letters<'s> {
    pub surroundings: &'s dyn Surroundings,
    reading: Reading,
    pub ambiguities: Cell<Reading>,
    pub used: RefCell<Vec<&'s Binding>>,
    /// What must hold for each defined function to be applied inside its domain.
    pub guards: RefCell<Vec<Prop>>,
    /// Whether something said about the letters was left out.
    pub is_partial: Cell<bool>,
    /// The definitions being read.
    active: RefCell<Vec<&'s Binding>>,
    reads: Cell<u32>,
}

impl<'s> Letters<'s> {
    pub fn new(surroundings: &'s dyn Surroundings, reading: Reading) -> Self {
        let (ambiguities, used, guards, is_partial, active, reads) = Default::default();
        Self { surroundings, reading, ambiguities, used, guards, is_partial, active, reads }
    }

    pub fn read(&self, side: Span, formula: Span, parameters: &[String]) -> Result<Expr, Unreadable<'_>> {
        if self.reads.replace(self.reads.get() + 1) >= MAX_READS {
            return Err(Unreadable::TooLarge);
        }
        let text = self.surroundings.text();
        read(&text[side.range()], &text[formula.range()], parameters, self, self.reading, &self.ambiguities)
    }

    /// Inside a definition a letter keeps the value that it had there, if it had one.
    fn bindings(&self, name: &str) -> Bindings<'s> {
        let there =
            self.active.borrow().last().map(|definition| self.surroundings.bindings(name, Some(definition.place)));
        let has_value = |found: &Bindings| matches!(found.first(), Some(Binding { says: Says::Value { .. }, .. }));
        there.filter(has_value).unwrap_or_else(|| self.surroundings.bindings(name, None))
    }

    fn definition(&self, binding: &'s Binding, parameters: &[String], body: Span) -> Option<Expr> {
        let known = self.used.borrow().len();
        self.active.borrow_mut().push(binding);
        let value = self.read(body, binding.span, parameters).ok();
        self.active.borrow_mut().pop();
        // `n = |A|` and `M = f(c)` say less about a number than its own name and bounds do.
        let is_opaque =
            |part: &Expr| matches!(part, Expr::Variable(name) if !parameters.contains(name) && is_opaque(name));
        // `(12)` is a cycle or an ideal.
        let is_cycle =
            |value: &Expr| matches!(value, Expr::Number(_)) && self.surroundings.text()[body.range()].starts_with('(');
        let value = value.filter(|value| !value.any(&is_opaque) && !is_cycle(value));
        match value {
            Some(_) => self.used.borrow_mut().push(binding),
            None => self.used.borrow_mut().truncate(known),
        }
        value
    }

    fn bound(&self, binding: &Binding, strict: bool, limit: Option<Span>) -> Option<Bound> {
        let value = limit.map_or(Some(0.into()), |limit| self.read(limit, binding.span, &[]).ok())?;
        Some(Bound { value, strict })
    }

    /// The variables for these names, each after those that its bounds mention.
    pub fn variables(&self, names: &[&str]) -> Option<Vec<Variable>> {
        let mut variables = Vec::new();
        for name in names {
            self.add_variable(name, names, &mut variables, &mut Vec::new())?;
        }
        Some(variables)
    }

    fn add_variable(
        &self,
        name: &str,
        claimed: &[&str],
        variables: &mut Vec<Variable>,
        waiting: &mut Vec<String>,
    ) -> Option<()> {
        if variables.iter().any(|known| known.name == name) {
            return Some(());
        }
        if variables.len() + waiting.len() >= MAX_VARIABLES {
            return None;
        }
        let mut variable = Variable { name: name.to_owned(), ..Variable::default() };
        let mut bindings = self.bindings(name);
        // Each side takes one bound: by the claim's other letters, or else by a number, or else any.
        bindings.sort_by_cached_key(|binding| {
            let Says::Bound { upper, limit, .. } = binding.says else { return (false, 0) };
            let mut letters = letters_in(limit.map_or("", |limit| &self.surroundings.text()[limit.range()]))
                .filter(|letter| *letter != "\\pi")
                .peekable();
            let is_claimed = |letter: &str| claimed.iter().any(|name| name.starts_with(letter));
            (
                upper,
                if letters.peek().is_none() {
                    1
                } else if letters.all(is_claimed) {
                    0
                } else {
                    2
                },
            )
        });
        let mut is_natural = false;
        waiting.push(name.to_owned());
        for binding in bindings {
            let is_used = match binding.says {
                Says::Kind(kind) => {
                    is_natural |= kind == Kind::Natural;
                    variable.integer |= matches!(kind, Kind::Integer | Kind::Natural);
                    true
                }
                Says::Bound { upper, strict, limit } if let Some(bound) = self.bound(binding, strict, limit) => {
                    let mut free = Vec::new();
                    free_variables(&bound.value, &mut free);
                    let is_circular = free.iter().any(|other| waiting.iter().any(|name| name == other));
                    let is_free = if upper {
                        variable.upper.is_none() && (free.is_empty() || variable.lower.is_none())
                    } else {
                        variable.lower.is_none()
                    };
                    if is_free && !is_circular {
                        free.iter().try_for_each(|other| self.add_variable(other, claimed, variables, waiting))?;
                        *(if upper { &mut variable.upper } else { &mut variable.lower }) = Some(bound);
                    }
                    is_free && !is_circular
                }
                Says::Nothing => continue,
                _ => false,
            };
            if is_used { self.used.borrow_mut().push(binding) } else { self.is_partial.set(true) }
        }
        waiting.pop();
        if is_natural
            && variable
                .lower
                .as_ref()
                .is_none_or(|lower| matches!(&lower.value, Expr::Number(limit) if limit.sign().is_lt()))
        {
            variable.lower = Some(Bound { value: 0.into(), strict: false });
        }
        variables.push(variable);
        Some(())
    }
}

/// A capital or the value of an unknown function, which may well be a set, a matrix or a map.
pub fn is_opaque(name: &str) -> bool {
    name.contains('(')
        || name.trim_start_matches('\\').starts_with(char::is_uppercase)
        || name.starts_with("\\mathbf")
        || name.starts_with("\\vec")
}

impl Scope for Letters<'_> {
    fn meaning(&self, name: &str) -> Meaning {
        let active = self.active.borrow().iter().any(|definition| definition.name == name);
        if active || self.active.borrow().len() == MAX_DEFINITION_DEPTH {
            return Meaning::Unusable;
        }
        let bindings = self.bindings(name);
        if let Some(binding @ Binding { says: Says::Value { parameters, body, .. }, .. }) = bindings.first() {
            match self.definition(binding, parameters, *body) {
                Some(value) if parameters.is_empty() => return Meaning::Value(value),
                Some(body) => return Meaning::Function(parameters.clone(), body),
                None => self.is_partial.set(true),
            }
        }
        match name {
            _ if bindings.iter().any(|binding| matches!(binding.says, Says::Bound { .. } | Says::Kind(_))) => {
                Meaning::Number
            }
            "e" if self.surroundings.is_constant(name) => Meaning::Value(Op::Exp.of([1.into()])),
            "i" if self.surroundings.is_constant(name) => Meaning::Value(Op::I.of([])),
            "\\pi" if self.surroundings.is_constant(name) => Meaning::Value(Op::Pi.of([])),
            _ => Meaning::Unknown,
        }
    }

    fn applied(&self, name: &str, args: &[Expr]) {
        let bindings = self.bindings(name);
        let Some(Binding { says: Says::Value { parameters, domain, .. }, .. }) = bindings.first() else { return };
        for (parameter, arg) in parameters.iter().zip(args) {
            for binding in domain.iter().filter(|binding| binding.name == *parameter) {
                let guard = match binding.says {
                    Says::Bound { upper, strict, limit } if let Some(bound) = self.bound(binding, strict, limit) => {
                        let relations = if upper { [Relation::Le, Relation::Lt] } else { [Relation::Ge, Relation::Gt] };
                        Prop::Compare(relations[usize::from(strict)], arg.clone(), bound.value)
                    }
                    _ => continue,
                };
                self.guards.borrow_mut().push(guard);
            }
        }
    }
}
