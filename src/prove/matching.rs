//! Instances of general hypotheses, found by matching their unknown functions with those that occur.

use super::search::Search;
use crate::kernel::{Atom, AtomId, Expr, Op, Poly, Prop, Rule, Source};

const MAX_INSTANCES: usize = 12;
const MAX_PARTIAL: usize = 64;

/// A value, if it has one yet, for each variable of a rule.
type Values = Vec<Option<Poly>>;

/// The outermost applications of unknown functions to the rule's variables.
fn patterns<'r>(rule: &Rule, expr: &'r Expr, found: &mut Vec<&'r Expr>) {
    match expr {
        Expr::Call(..) if rule.for_all.iter().any(|variable| expr.mentions(&variable.name)) => {
            found.extend((!found.contains(&expr)).then_some(expr));
        }
        Expr::Bind(_, _, limits, _) => limits.iter().for_each(|limit| patterns(rule, limit, found)),
        _ => expr.children().for_each(|child| patterns(rule, child, found)),
    }
}

impl Search<'_> {
    /// Adds the instances that speak of the terms in `goal` and the facts, and whose conditions follow.
    pub fn instantiate(&mut self, goal: &Poly) {
        let statement = self.statement;
        let mut done = Vec::new();
        for round in 0..2 {
            let (atoms, before) =
                (self.atoms_in(self.given.iter().map(|&id| self.poly(id)).chain([goal])), self.given.len());
            for (at, rule) in statement.hypotheses.iter().enumerate().filter(|(_, rule)| !rule.is_plain()) {
                for values in self.instances(rule, &atoms).into_iter().take(MAX_INSTANCES >> round) {
                    if done.contains(&(at, values.clone())) {
                        continue;
                    }
                    if let Some(id) = self
                        .apply(Source::Hypothesis(at), &values, |search, poly, signs| search.establish(poly, signs, 0))
                    {
                        self.given.push(id);
                        self.keep(id);
                        self.tried.retain(|_, result| result.is_ok());
                        done.push((at, values));
                    }
                }
            }
            if self.given.len() == before {
                break;
            }
        }
    }

    /// Those in which more of the patterns occur come first.
    fn instances(&mut self, rule: &Rule, atoms: &[AtomId]) -> Vec<Vec<Poly>> {
        let mut found = Vec::new();
        if let Prop::Compare(_, left, right) = &rule.then {
            [left, right].into_iter().for_each(|side| patterns(rule, side, &mut found));
        }
        let mut partial: Vec<(Values, usize)> = vec![(vec![None; rule.for_all.len()], 0)];
        for pattern in &found {
            let mut extended = Vec::new();
            for (values, count) in &partial {
                for &atom in atoms {
                    let mut values = values.clone();
                    if matches!((pattern, self.atom(atom)), (Expr::Call(f, _), Atom::Call(g, _)) if f == g)
                        && self.fit(rule, pattern, &self.opened(atom), &mut values).is_some()
                    {
                        extended.push((values, count + 1));
                    }
                }
            }
            partial.extend(extended);
            partial.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
            partial.truncate(MAX_PARTIAL);
        }
        let mut instances = Vec::new();
        for (values, _) in partial {
            // A letter that no pattern gives stands for the letter of that name.
            let or_namesake = |(value, variable): (Option<Poly>, &crate::kernel::Variable)| {
                value.or_else(|| {
                    let stem = |name: &str| name.split('#').next().map(str::to_owned);
                    let variables = &self.statement.variables;
                    // An induction hypothesis is about the predecessor.
                    let predecessor =
                        variables.iter().find(|other| other.name.strip_suffix('₋') == Some(&variable.name));
                    self.value(
                        &predecessor
                            .or_else(|| variables.iter().find(|other| stem(&other.name) == stem(&variable.name)))?
                            .expr(),
                    )
                })
            };
            let values = values.into_iter().zip(&rule.for_all).map(or_namesake).collect::<Option<Vec<_>>>();
            instances.extend(values.filter(|values| !instances.contains(values)));
        }
        instances
    }

    fn fit(&mut self, rule: &Rule, pattern: &Expr, target: &Poly, values: &mut Values) -> Option<()> {
        let is_open = |expr: &Expr, values: &Values| {
            rule.for_all.iter().zip(values).any(|(variable, value)| value.is_none() && expr.mentions(&variable.name))
        };
        let evaluate = |search: &mut Self, expr: &Expr, values: &Values| {
            let known = rule
                .for_all
                .iter()
                .zip(values)
                .filter_map(|(variable, value)| Some((variable.name.clone(), value.clone()?)));
            search.cx.bindings = known.collect();
            (search.value(expr), search.cx.bindings.clear()).0
        };
        match pattern {
            _ if !is_open(pattern, values) => (evaluate(self, pattern, values)? == *target).then_some(()),
            Expr::Variable(name) => {
                values[rule.for_all.iter().position(|variable| variable.name == *name)?] = Some(target.clone());
                Some(())
            }
            Expr::Call(name, patterns) => {
                let Atom::Call(found, arguments) = self.atom(target.as_atom()?).clone() else { return None };
                (found == *name && arguments.len() == patterns.len()).then_some(())?;
                patterns
                    .iter()
                    .zip(&arguments)
                    .try_for_each(|(pattern, argument)| self.fit(rule, pattern, argument, values))
            }
            // k + 1 and 2k are solved for k.
            Expr::Apply(op @ (Op::Add | Op::Mul), parts) => {
                let (open, closed): (Vec<_>, Vec<_>) = parts.iter().partition(|part| is_open(part, values));
                let [open] = open.as_slice() else { return None };
                let closed = evaluate(self, &Expr::Apply(*op, closed.into_iter().cloned().collect()), values)?;
                let rest = if *op == Op::Add {
                    self.cx.sub(target, &closed)
                } else {
                    self.cx.scale(target, &closed.as_rational()?.recip()?)
                };
                self.fit(rule, open, &rest.ok()?, values)
            }
            _ => None,
        }
    }
}
