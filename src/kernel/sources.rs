//! The rules that a derivation may apply besides its hypotheses and the table of lemmas.

use super::check::BAD_STEP;
use super::{Binder, Expr, Prop, Relation, Result, Rule, Source, Statement, Variable};

/// A rule, the expressions that must be defined for it, and the statement that it needs about each value
/// of a bound variable.
type Terms = (Rule, Vec<Expr>, Option<Statement>);

impl Source {
    pub fn rule(&self, statement: &Statement) -> Result<Terms> {
        let rule = |given, then| Rule { for_all: Vec::new(), given, then };
        Ok(match self {
            Self::Hypothesis(at) => (statement.hypotheses.get(*at).ok_or(BAD_STEP)?.clone(), Vec::new(), None),
            Self::Lemma(lemma) => (lemma.rule(), Vec::new(), None),
            Self::Proved(proved) => {
                let Statement { variables, prop, where_defined: false, .. } = &proved.0 else { return Err(BAD_STEP) };
                // A bound may use only earlier variables, and here a later one would capture the name.
                let [variable] = variables.as_slice() else { return Err(BAD_STEP) };
                let for_all = vec![Variable::named(&variable.name, variable.integer)];
                (Rule { for_all, given: variable.conditions().collect(), then: prop.clone() }, Vec::new(), None)
            }
            Self::Congruence(left, right) => {
                let (a, b) = match (left, right) {
                    (Expr::Call(f, a), Expr::Call(g, b)) if f == g && a.len() == b.len() => (a, b),
                    (Expr::Apply(f, a), Expr::Apply(g, b)) if f == g && a.len() == b.len() => (a, b),
                    _ => return Err(BAD_STEP),
                };
                let given = a.iter().zip(b).map(|(a, b)| Relation::Eq.of(a.clone(), b.clone())).collect();
                (rule(given, Relation::Eq.of(left.clone(), right.clone())), vec![left.clone(), right.clone()], None)
            }
            // With first - 1 ≤ middle < last, the terms of the parts are those of the whole.
            Self::Split(whole @ Expr::Bind(binder @ (Binder::Sum | Binder::Product), k, limits, term), middle) => {
                let (first, last) = limits.split_first().ok_or(BAD_STEP)?;
                let head = Expr::bind(*binder, k, [first.clone(), middle.clone()], (**term).clone());
                let rest = Expr::bind(*binder, k, [&[middle.clone().plus(1.into())], last].concat(), (**term).clone());
                let mut given = vec![Relation::Ge.of(middle.clone().plus(1.into()), first.clone())];
                given.extend(last.iter().map(|last| Relation::Gt.of(last.clone(), middle.clone())));
                let parts = if *binder == Binder::Sum { head.plus(rest.clone()) } else { head.times(rest.clone()) };
                // A series converges if a tail of it does and its first terms are defined.
                let defined = match last {
                    [] => vec![Expr::bind(*binder, k, [first.clone(), middle.clone()], (**term).clone()), rest],
                    _ => vec![whole.clone(), Expr::from(0).at(k, middle.clone())],
                };
                (rule(given, Relation::Eq.of(whole.clone(), parts)), defined, None)
            }
            Self::Telescope { sum, relation, partial, .. } => telescope(statement, sum, *relation, partial)?,
            Self::Antiderivative { integral, function, .. } => antiderivative(statement, integral, function)?,
            Self::Split(..) => return Err(BAD_STEP),
        })
    }
}

/// Adding up `term(k) ≤ G(k + 1) - G(k)` over the range gives `sum ≤ G(last + 1) - G(first)`, and so for
/// = and ≥. A product of quotients `G(k + 1)/G(k)` collapses in the same way.
///
/// The range must have a term, unless G is 0. A series is the limit of its partial sums. With = it
/// converges because G does; with ≤ its terms must not be negative, so that its partial sums rise and
/// are bounded; with ≥ it must be known to converge.
fn telescope(statement: &Statement, whole: &Expr, relation: Relation, partial: &Expr) -> Result<Terms> {
    let Expr::Bind(binder, name, limits, term) = whole else { return Err(BAD_STEP) };
    let k = Variable::named(name, true);
    if limits.iter().any(|limit| limit.mentions(name)) {
        return Err(BAD_STEP);
    }
    let at = |index: Expr| partial.clone().at(name, index);
    let change: fn(Expr, Expr) -> Expr = match (binder, relation) {
        (Binder::Sum, Relation::Eq | Relation::Le | Relation::Ge) => Expr::minus,
        (Binder::Product, Relation::Eq) if limits.len() == 2 => Expr::over,
        _ => return Err(BAD_STEP),
    };
    let mut each = relation.of((**term).clone(), change(at(k.expr().plus(1.into())), partial.clone()));
    let (first, last) = limits.split_first().ok_or(BAD_STEP)?;
    let mut range = vec![Relation::Ge.of(k.expr(), first.clone())];
    let mut defined = vec![Expr::from(0).at(name, first.clone())];
    let (given, end) = match last {
        [last] => {
            range.push(Relation::Le.of(k.expr(), last.clone()));
            let has_term = (*partial != 0.into()).then(|| Relation::Ge.of(last.clone(), first.clone()));
            defined.push(if has_term.is_some() { Expr::from(0).at(name, last.clone()) } else { whole.clone() });
            (has_term.into_iter().collect(), at(last.clone().plus(1.into())))
        }
        [] => {
            let end =
                Expr::bind(Binder::Limit { from_above: false }, name, [super::Op::Infinity.of([])], partial.clone());
            defined.extend([end.clone()].into_iter().chain((relation == Relation::Ge).then(|| whole.clone())));
            if relation == Relation::Le {
                each = Prop::All(vec![Relation::Ge.of((**term).clone(), 0.into()), each]);
            }
            (Vec::new(), end)
        }
        _ => return Err(BAD_STEP),
    };
    let then = relation.of(whole.clone(), change(end, at(first.clone())));
    Ok((Rule { for_all: Vec::new(), given, then }, defined, Some(statement.for_every(k, range, each)?)))
}

/// If F' is defined and equals the integrand strictly between the ends, it is continuous there, as every
/// formula for a derivative is. The integral, proper or not, is then the difference of F's limits.
fn antiderivative(statement: &Statement, integral: &Expr, function: &Expr) -> Result<Terms> {
    let Expr::Bind(Binder::Integral, name, limits, integrand) = integral else { return Err(BAD_STEP) };
    let ([from, to], x) =
        (<&[Expr; 2]>::try_from(limits.as_slice()).map_err(|_| BAD_STEP)?, Variable::named(name, false));
    if from.mentions(name) || to.mentions(name) || from.infinity() == Some(true) || to.infinity() == Some(false) {
        return Err(BAD_STEP);
    }
    let finite = [(from, Relation::Gt), (to, Relation::Lt)].into_iter().filter(|(end, _)| end.infinity().is_none());
    let range: Vec<_> = finite.map(|(end, inside)| inside.of(x.expr(), end.clone())).collect();
    let given = (range.len() == 2).then(|| Relation::Lt.of(from.clone(), to.clone())).into_iter().collect();
    let slope = Expr::bind(Binder::Derivative(1), name, [x.expr()], function.clone());
    let limit =
        |end: &Expr, from_above| Expr::bind(Binder::Limit { from_above }, name, [end.clone()], function.clone());
    let change = limit(to, false).minus(limit(from, true));
    let rule = Rule { for_all: Vec::new(), given, then: Relation::Eq.of(integral.clone(), change.clone()) };
    Ok((rule, vec![change], Some(statement.for_every(x, range, Relation::Eq.of(slope, (**integrand).clone()))?)))
}
