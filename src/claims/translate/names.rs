//! Letters: indices, constants, unknown numbers and unknown functions.

use super::{Translated, Translator, Value};
use crate::claims::reason::Reason;
use crate::kernel::{Expr, Op, Relation, Rule, Variable};
use crate::parse::formula::{Join, Kind, Name, Reading, Sign, Term, letters_in, spelling};
use crate::read::{Force, Origin, Sort, Strength, SymbolId, Topic};

impl Translator<'_> {
    fn local(&self, letter: &str) -> Option<&Value> {
        self.bound[self.visible..].iter().rev().find(|(name, _)| name == letter).map(|(_, value)| value)
    }

    pub(super) fn symbol(&self, name: &Name) -> Option<SymbolId> {
        self.passage.symbol_for(self.side, name).map(|id| self.setting.meaning[id])
    }

    /// The value of a letter inside unknown notation, with no definition put in.
    pub(super) fn plain_letter(&mut self, letter: &str) -> Option<Value> {
        if let Some(value) = self.local(letter) {
            return Some(value.clone());
        }
        let &(_, id) = self.side.symbols.iter().find(|(key, _)| key == letter)?;
        Some(self.variable(self.setting.meaning[id]))
    }

    fn sort_of(&self, id: SymbolId) -> Sort {
        let symbol = &self.passage.symbols[id];
        // A small letter in a set that we do not know is no set itself, and is added as the text adds it.
        let is_member = symbol.strength == Strength::Hint
            && !symbol.is_function
            && symbol.key.trim_start_matches('\\').starts_with(char::is_lowercase)
            && !symbol.key.starts_with("\\math");
        match if is_member { Sort::Unknown } else { symbol.sort } {
            Sort::Unknown
                if self.setting.is_question && !self.may_be_matrix(id)
                    || self.reading.has(Reading::AS_NUMBERS)
                        && !self.passage.symbols[id].key.starts_with(char::is_uppercase) =>
            {
                Sort::Real
            }
            // The powers of one letter commute with each other.
            Sort::Unknown
                if self.passage.symbols[id].key.starts_with(|c: char| c.is_lowercase() && c != 'd')
                    && !self.passage.symbols[id].is_function
                    && self.passage.symbols_of(self.fact).all(|other| {
                        other == id
                            || self.passage.symbols[other].is_function
                                && !self.passage.symbols[other].definitions.is_empty()
                    }) =>
            {
                Sort::Ring
            }
            // A complex letter has the laws of a ring; `Complex` is for what is built from real letters and i.
            Sort::Complex => Sort::Ring,
            sort => sort,
        }
    }

    /// In a question, a capital of which nothing is assumed.
    fn may_be_matrix(&self, id: SymbolId) -> bool {
        let symbol = &self.passage.symbols[id];
        let is_ordered = |&fact: &usize| {
            self.passage.facts[fact].force != Force::Asserted
                || !matches!(self.passage.facts[fact].sign, Sign::Is(Relation::Eq | Relation::Ne))
        };
        symbol.key.starts_with(|c: char| c.is_ascii_uppercase())
            && !symbol.is_function
            && !symbol.facts.iter().any(is_ordered)
    }

    fn use_symbol(&mut self, id: SymbolId) {
        self.notes.symbols.extend((!self.notes.symbols.contains(&id)).then_some(id));
    }

    fn variable(&mut self, id: SymbolId) -> Value {
        let (symbol, sort) = (&self.passage.symbols[id], self.sort_of(id));
        let sort = if symbol.is_function && !self.setting.is_question { sort.max(Sort::Linear) } else { sort };
        let variable = Variable::named(&symbol.name, sort <= Sort::Integer);
        let value = Value::new(variable.expr(), sort);
        self.use_symbol(id);
        if !self.notes.variables.contains(&variable) {
            self.notes.variables.push(variable);
            if sort == Sort::Natural {
                self.bounded(&value.expr, Relation::Ge, 0);
            }
        }
        value
    }

    /// Notes that `term` compares so with `bound`, for all arguments if an index is among them.
    pub(super) fn bounded(&mut self, term: &Expr, relation: Relation, bound: i64) {
        let rule = match term {
            Expr::Call(name, arguments) if !self.bound.is_empty() => {
                let for_all: Vec<_> =
                    (0..arguments.len()).map(|at| Variable::named(format!("x#0{at}"), false)).collect();
                let term = Expr::Call(name.clone(), for_all.iter().map(Variable::expr).collect());
                Rule { for_all, given: Vec::new(), then: relation.of(term, bound.into()) }
            }
            _ => relation.of(term.clone(), bound.into()).into(),
        };
        self.notes.inherent.extend((!self.notes.inherent.contains(&rule)).then_some(rule));
    }

    /// `e`, `i` and `\pi` are the constants unless the text gives them another use.
    fn constant(&self, name: &Name) -> Option<Value> {
        if !matches!(&*name.letter, "e" | "i" | "\\pi") || !name.subscripts.is_empty() || name.primes > 0 {
            return None;
        }
        let symbol = self.symbol(name).map(|id| &self.passage.symbols[id]);
        let is_free = symbol.is_none_or(|symbol| {
            symbol.definitions.first().map_or(symbol.origin == Origin::Implicit, |&first| first > self.id)
                && (symbol.strength != Strength::Declared
                    || symbol.sort <= Sort::Complex && symbol.sort > Sort::Integer)
        });
        let has = |topic| self.setting.is_question || self.passage.topics.has(topic);
        let is_numeric = || {
            has(Topic::Exponential)
                || has(Topic::Complex)
                || !self.passage.topics.has(Topic::Abstract)
                    && self.passage.tex(self.fact.span).contains(['^', '.', '/', '<', '>'])
        };
        match &*name.letter {
            _ if !is_free || self.in_subscript || self.setting.valued.iter().any(|letter| *letter == name.letter) => {
                None
            }
            "e" if is_numeric() => Some(Value::new(Op::Exp.of([1.into()]), Sort::Real)),
            "i" if has(Topic::Complex) && symbol.is_none_or(|symbol| symbol.sort > Sort::Integer) => {
                Some(Value::new(Op::I.of([]), Sort::Complex))
            }
            "\\pi" if has(Topic::Numbers) || !has(Topic::Permutations) => Some(Value::new(Op::Pi.of([]), Sort::Real)),
            _ => None,
        }
    }

    /// In `n(n+1)`, the letter alone and the factor after it. A letter is a factor only if it is known to be a number.
    pub(super) fn as_product<'t, 'a>(&self, name: &'t Name<'a>) -> Option<(Name<'a>, &'t Term<'a>)> {
        let [factor] = name.arguments.as_slice() else { return None };
        let is_plain = name.subscripts.is_empty() && name.primes == 0;
        let is_number = match self.symbol(name) {
            _ if name.is_numeric_operator() => false,
            _ if is_plain && let Some(value) = self.local(&name.letter) => value.sort.commutes(),
            _ if self.constant(name).is_some() => {
                !matches!(factor.kind, Kind::Name(_) | Kind::Number(_)) || name.letter == "i"
            }
            Some(id) => {
                !self.passage.symbols[id].is_function && self.sort_of(id).commutes() && self.setting.stands_alone[id]
                    || self.is_matrix(id)
            }
            None => false,
        };
        is_number.then(|| (Name { arguments: Vec::new(), ..name.clone() }, factor))
    }

    pub(super) fn name(&mut self, name: &Name) -> Translated {
        if let Some((letter, factor)) = self.as_product(name) {
            let factors = vec![(Join::Beside, self.name(&letter)?), (Join::Beside, self.term(factor)?)];
            return Ok(self.product(factors));
        }
        let is_lone = name.subscripts.is_empty() && name.primes == 0 && name.arguments.is_empty();
        if is_lone && let Some(value) = self.local(&name.letter).cloned().or_else(|| self.constant(name)) {
            self.grow(value.expr.size())?;
            return Ok(value);
        }
        let is_growth = matches!(&*name.letter, "O" | "o" | "\\Theta" | "\\mathcal O" | "\\tilde O" | "\\Omega")
            && !name.arguments.is_empty();
        let id = self.symbol(name).filter(|_| !is_growth).ok_or_else(|| Reason::Notation(name.letter.to_string()))?;
        let symbol = &self.passage.symbols[id];
        let outer = std::mem::replace(&mut self.in_subscript, true);
        let subscripts = if symbol.key.ends_with('_') { self.terms(&name.subscripts) } else { Ok(Vec::new()) };
        self.in_subscript = outer;
        let mut arguments = subscripts?;
        let count = arguments.len();
        arguments.extend(self.terms(&name.arguments)?);
        if let Some(value) = self.defined(id, name, &arguments)? {
            return Ok(value);
        }
        if arguments.is_empty() {
            return Ok(self.variable(id));
        }
        self.call(id, name, count, arguments)
    }

    fn call(&mut self, id: SymbolId, name: &Name, subscripts: usize, mut arguments: Vec<Value>) -> Translated {
        let symbol = &self.passage.symbols[id];
        // A parameter or an index may itself be applied.
        arguments.extend(self.local(&name.letter).filter(|_| name.subscripts.is_empty()).cloned());
        let sort = match self.sort_of(id) {
            _ if name.is_numeric_operator() => {
                if matches!(&*name.letter, "\\dim" | "\\deg" | "\\#") {
                    Sort::Integer
                } else {
                    Sort::Real
                }
            }
            sort if name.arguments.is_empty() && symbol.is_function && !self.setting.is_question => {
                sort.max(Sort::Linear)
            }
            sort if name.primes > 0 => sort.max(Sort::Real),
            sort => sort,
        };
        let head = format!(
            "{}{}{}",
            symbol.name,
            "'".repeat(if name.arguments.is_empty() { 0 } else { name.primes.into() }),
            if subscripts > 0 && !name.arguments.is_empty() { subscripts.to_string() } else { String::new() }
        );
        let head = if name.is_numeric_operator() {
            head.split('#').next().filter(|stem| stem.len() > 1).unwrap_or(&head).to_owned()
        } else {
            head
        };
        if sort <= Sort::Integer && !self.notes.integer_functions.contains(&head) {
            self.notes.integer_functions.push(head.clone());
        }
        self.use_symbol(id);
        self.notes.is_loose |= name.primes > 0 || name.is_numeric_operator() || name.letter == "\\pi";
        let call = Expr::Call(head, arguments.into_iter().map(|argument| self.as_argument(argument)).collect());
        let is_probability = matches!(&*name.letter, "\\mathbb P" | "\\Pr") && name.is_numeric_operator();
        if sort == Sort::Natural || is_probability || matches!(&*name.letter, "\\dim" | "\\#") {
            self.bounded(&call, Relation::Ge, 0);
        }
        if is_probability {
            self.bounded(&call, Relation::Le, 1);
        }
        Ok(Value::new(call, sort))
    }

    /// The one letter of `tex` that has no other meaning, as the variable of `[x^2]_0^1`.
    pub(super) fn only_letter(&self, tex: &str) -> Option<String> {
        let mut letters: Vec<_> = letters_in(tex).filter(|letter| !matches!(*letter, "e" | "\\pi")).collect();
        letters.dedup();
        letters
            .iter()
            .all(|letter| spelling(letter).eq(spelling(letters[0])))
            .then(|| letters.first().map(|letter| (*letter).to_owned()))?
    }
}
