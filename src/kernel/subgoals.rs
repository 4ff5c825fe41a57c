//! The statements into which a derivation breaks its own.

use super::check::BAD_STEP;
use super::{Expr, Prop, Rational, Relation, Result, Rule, Statement, Variable};

impl Statement {
    /// With further hypotheses.
    pub fn supposing(&self, hypotheses: impl IntoIterator<Item = Rule>) -> Self {
        let mut statement = self.clone();
        statement.hypotheses.extend(hypotheses);
        statement
    }

    /// With an assignment in place of its hypotheses.
    pub fn at(&self, assignment: &[(Expr, Expr)]) -> Self {
        let hypotheses = assignment.iter().map(|(term, value)| Relation::Eq.of(term.clone(), value.clone()).into());
        Self { hypotheses: hypotheses.collect(), ..self.clone() }
    }

    /// The statement that `prop` is defined and true under the same hypotheses, for every value of a
    /// further variable that meets `conditions`. The name must be new, so that it captures nothing.
    pub fn for_every(&self, variable: Variable, conditions: Vec<Prop>, prop: Prop) -> Result<Self> {
        if self.variables.iter().any(|known| known.name == variable.name) {
            return Err(BAD_STEP);
        }
        let mut statement =
            Self { prop, where_defined: false, ..self.supposing(conditions.into_iter().map(Rule::from)) };
        statement.variables.push(variable);
        Ok(statement)
    }

    /// The base and the step of an induction on `name`, which must be at least `base`.
    ///
    /// Call the statement at n P(n): the hypotheses that mention n imply the goal. The base is P(base).
    /// The step derives P(n) from n = m + 1, m ≥ base and P(m), with all else fixed. P(m) must include
    /// that the goal is defined, so both are without `where_defined`.
    pub fn induction(&self, name: &str, base: &Rational) -> Result<[Self; 2]> {
        let variable =
            self.variables.iter().rfind(|variable| variable.name == name).filter(|variable| variable.integer);
        let (n, m) =
            (variable.filter(|_| base.is_integer()).ok_or(BAD_STEP)?.expr(), Variable::named(format!("{name}₋"), true));
        let mut given = vec![Relation::Eq.of(n.clone(), m.expr())];
        for hypothesis in self.hypotheses.iter().filter(|rule| rule.any(&|part| *part == n)) {
            given.push(hypothesis.is_plain().then(|| hypothesis.then.clone()).ok_or(BAD_STEP)?);
        }
        let base = Expr::Number(base.clone());
        let conditions =
            vec![Relation::Eq.of(n.clone(), m.expr().plus(1.into())), Relation::Ge.of(m.expr(), base.clone())];
        let mut step = self.for_every(m, conditions, self.prop.clone())?;
        step.hypotheses.push(Rule { for_all: vec![Variable::named(name, true)], given, then: self.prop.clone() });
        Ok([Self { where_defined: false, ..self.supposing([Relation::Eq.of(n, base).into()]) }, step])
    }

    /// Whether every variable that it mentions is declared or bound, so that a new one captures nothing.
    pub(super) fn is_closed(&self) -> bool {
        fn is_closed<'e>(expr: &'e Expr, names: &mut Vec<&'e str>) -> bool {
            match expr {
                Expr::Variable(name) => names.contains(&name.as_str()),
                Expr::Bind(_, name, limits, body) => {
                    let limits = limits.iter().all(|limit| is_closed(limit, names));
                    names.push(name);
                    (limits && is_closed(body, names), names.pop()).0
                }
                _ => expr.children().all(|child| is_closed(child, names)),
            }
        }
        fn holds_of<'e>(prop: &'e Prop, names: &mut Vec<&'e str>) -> bool {
            match prop {
                Prop::Compare(_, left, right) => is_closed(left, names) && is_closed(right, names),
                Prop::All(parts) => parts.iter().all(|part| holds_of(part, names)),
                Prop::Not(inner) => holds_of(inner, names),
            }
        }
        let mut names: Vec<_> = self.variables.iter().map(|variable| variable.name.as_str()).collect();
        holds_of(&self.prop, &mut names)
            && self.hypotheses.iter().all(|rule| {
                names.truncate(self.variables.len());
                names.extend(rule.for_all.iter().map(|variable| variable.name.as_str()));
                rule.given.iter().chain([&rule.then]).all(|prop| holds_of(prop, &mut names))
            })
    }
}
