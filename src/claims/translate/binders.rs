//! Sums, products, integrals, limits and derivatives.

use super::{Translated, Translator, Value, negated};
use crate::claims::reason::Reason;
use crate::kernel::{Binder, Expr, Op, Prop, Relation};
use crate::parse::formula::{Big, Kind, Range, Term};
use crate::read::{Sort, Strength};

/// `expr` with `value` for the variable `name`. No binder in `expr` may bind a variable of `value`.
pub fn substituted(expr: &Expr, name: &str, value: &Expr) -> Expr {
    let each = |parts: &[Expr]| parts.iter().map(|part| substituted(part, name, value)).collect();
    match expr {
        Expr::Variable(found) if found == name => value.clone(),
        Expr::Number(_) | Expr::Variable(_) => expr.clone(),
        Expr::Apply(op, parts) => Expr::Apply(*op, each(parts)),
        Expr::Call(function, parts) => Expr::Call(function.clone(), each(parts)),
        Expr::Bind(binder, index, limits, body) => {
            let body = if index == name { (**body).clone() } else { substituted(body, name, value) };
            Expr::Bind(*binder, index.clone(), each(limits), Box::new(body))
        }
    }
}

fn substituted_in(prop: &Prop, name: &str, value: &Expr) -> Prop {
    match prop {
        Prop::Compare(relation, left, right) => {
            relation.of(substituted(left, name, value), substituted(right, name, value))
        }
        Prop::All(parts) => Prop::All(parts.iter().map(|part| substituted_in(part, name, value)).collect()),
        Prop::Not(inner) => Prop::Not(Box::new(substituted_in(inner, name, value))),
    }
}

impl Translator<'_> {
    /// A name for a bound variable that no other variable has.
    pub(super) fn fresh(&self, letter: &str) -> String {
        let is_taken = self.bound.iter().any(|(_, value)| value.expr.mentions(letter))
            || self.setting.by_name.contains_key(letter);
        if is_taken { format!("{letter}#0{}", self.bound.len()) } else { letter.to_owned() }
    }

    /// A guard on a bound variable is needed at each end of its range.
    pub(super) fn substitute_in_guards(&mut self, from: usize, name: &str, ends: &[Expr]) {
        for guard in self.notes.guards.split_off(from) {
            match guard.any(&|part| matches!(part, Expr::Variable(found) if found == name)) {
                true if matches!(guard, Prop::Compare(Relation::Ne | Relation::Eq | Relation::Divides, ..))
                    && ends.len() > 1 =>
                {
                    self.notes.guards.push(Relation::Lt.of(0.into(), 0.into()))
                }
                true => self.notes.guards.extend(ends.iter().map(|end| substituted_in(&guard, name, end))),
                false => self.notes.guards.push(guard),
            }
        }
    }

    /// The body with `letter` bound, and the name that it is bound by.
    fn body(&mut self, letter: &str, sort: Sort, body: &Term, ends: &[Expr]) -> Result<(String, Value), Reason> {
        let (name, guards) = (self.fresh(letter), self.notes.guards.len());
        self.bound.push((letter.to_owned(), Value::new(Expr::Variable(name.clone()), sort)));
        let value = self.term(body);
        self.bound.pop();
        let finite: Vec<_> = ends.iter().filter(|end| end.infinity().is_none()).cloned().collect();
        self.substitute_in_guards(guards, &name, &finite);
        Ok((name, value?))
    }

    fn limit(&mut self, term: &Term, offset: i64) -> Translated {
        let infinity = || Op::Infinity.of([]);
        let value = match &term.kind {
            Kind::Infinity => return Ok(Value::new(infinity(), Sort::Natural)),
            Kind::Sum(terms) if let [(is_negative, Term { kind: Kind::Infinity, .. })] = terms[..] => {
                return Ok(Value::new(if is_negative { negated(infinity()) } else { infinity() }, Sort::Integer));
            }
            _ => self.term(term)?,
        };
        Ok(if offset == 0 { value } else { Value::new(value.expr.plus(offset.into()), value.sort.max(Sort::Integer)) })
    }

    pub(super) fn big(&mut self, big: &Big) -> Translated {
        let letter = big
            .letter
            .as_deref()
            .map(str::to_owned)
            .or_else(|| self.only_letter(big.body.tex).filter(|_| big.operator == "|"));
        match (big.operator, &big.range, letter) {
            ("sum" | "prod" | "int" | "|", Range::Between([(first, a), (last, b)]), Some(letter)) => {
                let ends = [self.limit(first, *a)?, self.limit(last, *b)?];
                self.between(big, &letter, ends)
            }
            ("lim", Range::Towards(target, from_above), Some(letter)) => {
                let target = self.limit(target, 0)?;
                let (name, body) = self.body(&letter, Sort::Real, &big.body, &[])?;
                let is_known = body.sort.is_ordered()
                    && target.sort.is_ordered()
                    && !body.expr.any(&|part| matches!(part, Expr::Call(..)) && part.mentions(&name));
                let side = |from_above| {
                    Expr::bind(Binder::Limit { from_above }, &name, [target.expr.clone()], body.expr.clone())
                };
                Ok(match from_above.or(target.expr.infinity().map(|is_positive| !is_positive)) {
                    _ if !is_known => self.unknown_binder(big)?,
                    Some(from_above) => Value::new(side(from_above), Sort::Real),
                    // The root is defined only if the two one-sided limits agree.
                    None => Value::new(
                        side(true).plus(Op::Root.of([negated(Op::Abs.of([side(true).minus(side(false))])), 2.into()])),
                        Sort::Real,
                    ),
                })
            }
            ("d" | "partial", Range::Order(order), Some(letter)) => {
                let point = self.tex(self.side, &letter)?;
                let point = if point.sort == Sort::Unknown { Value::new(point.expr, Sort::Real) } else { point };
                let (name, body) = self.body(&letter, Sort::Real, &big.body, std::slice::from_ref(&point.expr))?;
                // Another letter may depend on this one, unless the derivative is partial.
                let has_unknown = body.expr.any(&|part| matches!(part, Expr::Call(..))) || !body.expr.mentions(&name);
                let may_vary = |&id: &usize| {
                    self.passage.symbols[id].key != letter
                        && self.passage.symbols[id].strength < Strength::Declared
                        && body.expr.mentions(&self.passage.symbols[id].name)
                };
                let has_unknown = has_unknown
                    || big.operator == "d" && !self.setting.is_question && self.notes.symbols.iter().any(may_vary);
                if has_unknown || !body.sort.can_be_added() || body.sort == Sort::Linear {
                    return self.unknown_binder(big);
                }
                self.notes.is_loose |= !self.setting.is_question && self.notes.variables.len() > 1;
                Ok(Value::new(
                    Expr::bind(Binder::Derivative(*order), &name, [point.expr], body.expr),
                    body.sort.clamp(Sort::Real, Sort::Unknown),
                ))
            }
            ("sum", Range::Other(range), Some(letter)) => {
                // A sum over a set that we do not know is one over an unknown list of its members.
                let (set, letters) = self.template(range.split_once(letter.as_str()).map_or("", |(_, set)| set));
                let count = self.unknown(&format!("#{set}"), letters.clone(), Sort::Natural).expr;
                self.notes.integer_functions.push(format!("#{set}"));
                self.bounded(&count, Relation::Ge, 0);
                let name = self.fresh(&letter);
                let index = Value::new(Expr::Variable(name.clone()), Sort::Natural);
                let member = self.unknown(
                    &format!("∈{set}"),
                    [index].into_iter().chain(letters),
                    if set.is_empty() { Sort::Integer } else { Sort::Unknown },
                );
                let guards = self.notes.guards.len();
                self.bound.push((letter, member));
                let body = (self.term(&big.body), self.bound.pop()).0?;
                if self.notes.guards.len() > guards || !body.sort.can_be_added() || body.is_matrix() {
                    self.notes.guards.truncate(guards);
                    return self.unknown_binder(big);
                }
                Ok(Value::new(Expr::bind(Binder::Sum, &name, [1.into(), count], body.expr), body.sort))
            }
            ("int", Range::Other(range), _) if range.trim().is_empty() && big.letter.is_some() => {
                Err(Reason::Notation("\\int".into()))
            }
            _ => self.unknown_binder(big),
        }
    }

    fn between(&mut self, big: &Big, letter: &str, [first, last]: [Value; 2]) -> Translated {
        let is_discrete = matches!(big.operator, "sum" | "prod");
        let sort = if is_discrete { first.sort.min(Sort::Integer) } else { Sort::Real };
        let (is_infinite, are_numbers) =
            (last.expr.infinity() == Some(true), first.sort.is_ordered() && last.sort.is_ordered());
        let (first, last) = (first.expr, last.expr);
        let top = if is_discrete && !is_infinite { Op::Max.of([first.clone(), last.clone()]) } else { last.clone() };
        let (name, body) = self.body(letter, sort, &big.body, &[first.clone(), top])?;
        let has_unknown = body.expr.any(&|part| matches!(part, Expr::Call(..)) && part.mentions(&name));
        let expr = match big.operator {
            _ if !are_numbers || is_discrete && first.infinity().is_some() => return self.unknown_binder(big),
            "sum" if is_infinite && body.sort.commutes() && !has_unknown => {
                Expr::bind(Binder::Sum, &name, [first], body.expr)
            }
            "sum" if !is_infinite && body.sort.can_be_added() => {
                Expr::bind(Binder::Sum, &name, [first, last], body.expr)
            }
            "prod" if !is_infinite && body.sort.commutes() => {
                Expr::bind(Binder::Product, &name, [first, last], body.expr)
            }
            "int" if body.sort <= Sort::Complex && !has_unknown => {
                Expr::bind(Binder::Integral, &name, [first, last], body.expr)
            }
            "|" if body.sort.commutes() && !is_infinite && first.infinity().is_none() => {
                substituted(&body.expr, &name, &last).minus(substituted(&body.expr, &name, &first))
            }
            _ => return self.unknown_binder(big),
        };
        Ok(Value::new(expr, if is_discrete && !is_infinite { body.sort } else { body.sort.max(Sort::Real) }))
    }

    /// It is an unknown function of the letters in it, with the sort of its body.
    fn unknown_binder(&mut self, big: &Big) -> Translated {
        let notes = self.notes.clone();
        let sort = self
            .body(big.letter.as_deref().unwrap_or_default(), Sort::Real, &big.body, &[])
            .map_or(Sort::Unknown, |(_, body)| body.sort.max(Sort::Real));
        let symbols = std::mem::replace(&mut self.notes, notes).symbols;
        let range = match &big.range {
            Range::Between([(first, a), (last, b)]) => format!("{} ;{a} {} ;{b}", first.tex, last.tex),
            Range::Towards(target, from_above) => format!("{} ;{}", target.tex, from_above.map_or(2, i32::from)),
            Range::Order(order) => order.to_string(),
            Range::Other(range) => (*range).to_owned(),
        };
        let own = big.letter.as_deref().filter(|_| !matches!(big.range, Range::Order(_)));
        self.bound.extend(own.map(|letter| (letter.to_owned(), Value::new(0.into(), Sort::Real))));
        let (name, letters) =
            self.template(&format!(":{} {range} ; {}", big.letter.as_deref().unwrap_or_default(), big.body.tex));
        self.bound.truncate(self.bound.len() - usize::from(own.is_some()));
        // Sequences and decorated letters are no arguments, so their symbols are told apart by name.
        let inner = symbols.iter().map(|&id| &self.passage.symbols[id]).filter(|symbol| {
            symbol.name != symbol.key
                && symbol.key.len() > 1
                && self.side.symbols.iter().any(|(key, _)| *key == symbol.key)
                && symbol.key.contains('_')
        });
        let mut inner: Vec<_> = inner
            .filter(|symbol| big.body.tex.contains(symbol.key.as_str()))
            .map(|symbol| symbol.name.as_str())
            .collect();
        inner.sort_unstable();
        Ok(self.unknown(&format!("{}{name}{}", big.operator, inner.concat()), letters, sort))
    }
}
