//! Facts about the sums, series and integrals in a goal, and induction.

use super::search::{Id, Search, minus};
use super::solve::{Found, Goal, TOO_HARD, solve_within};
use super::{Effort, antiderivative};
use crate::kernel::{
    Atom, AtomId, Binder, Derivation, End, Expr, Lemma, Op, Poly, Prop, Rational, Relation, Signs, Source,
};

/// For the statement about each term.
const EACH: Effort = Effort { depth: 2, cases: 1, splits: 0, refutes: false, ..Effort::FULL };
const MAX_DEGREE: i64 = 8;

fn unproved() -> Box<Derivation> {
    Box::new(Derivation { steps: Vec::new(), end: End::Evident })
}

impl Search<'_> {
    fn bound_atoms<'p>(&self, polys: impl IntoIterator<Item = &'p Poly>) -> Vec<AtomId> {
        self.atoms_in(polys).into_iter().filter(|&atom| matches!(self.atom(atom), Atom::Bound(..))).collect()
    }

    fn count_of(&self, atom: AtomId) -> Option<Poly> {
        let Atom::Bound(_, index, _) = self.atom(atom) else { return None };
        let Atom::Index { ends: [_, count], integer: true, .. } = self.atom(*index) else { return None };
        count.clone()
    }

    /// Applies a rule, after deriving the statement that it needs about each term.
    fn with_each(&mut self, mut source: Source) -> Option<Id> {
        let (_, defined, statement) = source.rule(self.statement).ok()?;
        if let (Source::Telescope { each, .. } | Source::Antiderivative { each, .. }, Some(statement)) =
            (&mut source, statement)
        {
            **each = solve_within(&statement, EACH, self.cx.grid.budget).ok()?;
        }
        defined.iter().try_for_each(|expr| self.value(expr).map(drop))?;
        let id = self.apply(source, &[], |search, poly, signs| search.establish(poly, signs, 1))?;
        self.add_fact(id);
        Some(id)
    }

    fn add_fact(&mut self, id: Id) {
        // The goal may be defined only because of it.
        self.setup.push(id);
        self.given.push(id);
        self.keep(id);
        self.tried.retain(|_, result| result.is_ok());
    }

    /// Adds a closed form for each sum and integral that has one, and relates those that differ by a term.
    pub fn evaluate_binders(&mut self, goal: &Poly) {
        let all = self.bound_atoms(self.given.iter().map(|&id| self.poly(id)).chain([goal]));
        let wanted = self.bound_atoms([goal]);
        for &atom in all.iter().take(8) {
            let whole = self.reify(&self.opened(atom));
            let Expr::Bind(binder, name, limits, term) = &whole else { continue };
            let is_shorter = |other: &AtomId| {
                self.count_of(atom).zip(self.count_of(*other)).is_some_and(|(own, other)| {
                    self.cx.sub(&own, &other).is_ok_and(|gap| gap.as_rational() == Some(Rational::ONE))
                })
            };
            if all.iter().any(is_shorter)
                && let [_, last] = &limits[..]
            {
                self.with_each(Source::Split(whole.clone(), last.clone().minus(1.into())));
            }
            if !wanted.contains(&atom) || term.any(&|part| matches!(part, Expr::Call(..)) && part.mentions(name)) {
                continue;
            }
            let is_found = match binder {
                Binder::Integral => antiderivative::integrate(term, name).and_then(|function| {
                    self.with_each(Source::Antiderivative { integral: whole.clone(), function, each: unproved() })
                }),
                Binder::Sum => [self.power_times_geometric(atom, name), self.multiple_of_term(term, name)]
                    .into_iter()
                    .flatten()
                    .find_map(|partial| {
                        self.with_each(Source::Telescope {
                            sum: whole.clone(),
                            relation: Relation::Eq,
                            partial,
                            each: unproved(),
                        })
                    }),
                _ => None,
            };
            if is_found.is_none() {
                self.by_table(atom, *binder, term, name);
            }
        }
    }

    /// Joins two arctangents of numbers into one, as in Machin's formula.
    pub fn add_arctangents(&mut self, goal: &Poly) {
        let tangent = |&atom: &AtomId| if let Atom::Arctan(x) = self.atom(atom) { x.as_rational() } else { None };
        let mut tangents: Vec<_> = self.atoms_in([goal]).iter().filter_map(tangent).take(3).collect();
        for at in 0..6 {
            let Some(first) = tangents.get(at).cloned() else { break };
            for second in tangents.clone().into_iter().take(at + 1).flat_map(|second| [-&second, second]) {
                let Some(id) = self.lemma(Lemma::ArctanSum, &[first.clone().into(), second.clone().into()], 0) else {
                    continue;
                };
                self.keep(id);
                let doubled = (&Rational::ONE - &(&first * &second))
                    .recip()
                    .filter(|_| first == second)
                    .map(|inverse| &(&first + &second) * &inverse);
                tangents.extend(doubled.filter(|doubled| !tangents.contains(doubled)));
            }
        }
        self.tried.retain(|_, result| result.is_ok());
    }

    /// For a term kʲ·g(k) with g geometric, the G = P(k)·g(k) whose differences it is.
    fn power_times_geometric(&mut self, atom: AtomId, name: &str) -> Option<Expr> {
        let Atom::Bound(_, index, term) = self.atom(atom).clone() else { return None };
        let (factors, coefficient) = term.as_term()?;
        let power =
            factors.iter().find(|factor| factor.0 == index).map_or(Some((0, 1)), |factor| factor.1.small_parts());
        let (degree @ 0..=MAX_DEGREE, 1) = power? else { return None };
        let rest = self.reify(&Poly::term(
            factors.iter().filter(|factor| factor.0 != index).cloned().collect(),
            coefficient.clone(),
        ));
        let ratio = self.value(&rest.clone().at(name, 2.into()).over(rest.clone().at(name, 1.into())))?;
        let (is_one, ratio) = (ratio.as_rational() == Some(Rational::ONE), self.reify(&ratio));
        let choose = |top: i64, bottom: i64| Op::Binomial.of([top.into(), bottom.into()]);
        // r·P(k + 1) - P(k) = kʲ is solved from the highest power down.
        let mut known: Vec<(i64, Expr)> = Vec::new();
        for power in (0..=degree).rev() {
            let higher = Expr::Apply(
                Op::Add,
                known.iter().map(|(m, p)| choose(*m, power).times(p.clone())).chain([0.into()]).collect(),
            );
            let left = Expr::from(i64::from(power == degree)).minus(ratio.clone().times(higher));
            let (m, p) = if is_one {
                (power + 1, left.over((power + 1).into()))
            } else {
                (power, left.over(ratio.clone().minus(1.into())))
            };
            let p = self.value(&p)?;
            known.push((m, self.reify(&p)));
        }
        Some(
            Expr::Apply(
                Op::Add,
                known.into_iter().map(|(m, p)| p.times(Op::Pow.of([Expr::Variable(name.into()), m.into()]))).collect(),
            )
            .times(rest),
        )
    }

    /// The G = (ak² + bk + c)·term(k) whose differences are the first terms, if they are rational.
    fn multiple_of_term(&mut self, term: &Expr, name: &str) -> Option<Expr> {
        let values =
            (1..=5).map(|k| self.value(&term.clone().at(name, k.into()))?.as_rational()).collect::<Option<Vec<_>>>()?;
        let row = |k: usize| {
            let change = |power: u32| {
                &(&values[k] * &Rational::from(k as i64 + 1).pow(power))
                    - &(&values[k - 1] * &Rational::from(k as i64).pow(power))
            };
            [change(2), change(1), change(0), values[k - 1].clone()]
        };
        let (mut rows, mut solution) = ((1..=4).map(row).collect::<Vec<_>>(), Vec::new());
        let mut pivots: Vec<(usize, [Rational; 4])> = Vec::new();
        for column in 0..3 {
            let Some(at) = rows.iter().position(|row| row[column].sign().is_ne()) else { continue };
            let pivot = rows.remove(at);
            let inverse = pivot[column].recip()?;
            let pivot = pivot.map(|entry| &entry * &inverse);
            for row in rows.iter_mut().chain(pivots.iter_mut().map(|(_, row)| row)) {
                *row = std::array::from_fn(|at| &row[at] - &(&row[column] * &pivot[at]));
            }
            pivots.push((column, pivot));
        }
        solution.extend(pivots.into_iter().map(|(column, row)| {
            Expr::Number(row[3].clone()).times(Op::Pow.of([Expr::Variable(name.into()), (2 - column as i64).into()]))
        }));
        rows.iter().all(|row| row[3].sign().is_eq()).then(|| Expr::Apply(Op::Add, solution).times(term.clone()))
    }

    /// The classical series and integrals, at the argument that the first terms suggest.
    fn by_table(&mut self, atom: AtomId, binder: Binder, term: &Expr, name: &str) {
        let at = |k: i64| term.clone().at(name, k.into());
        let ratio = at(2).over(at(1));
        let width = Op::Log.of([at(0).over(at(1))]);
        let count = self.count_of(atom).map(|count| self.reify(&count).minus(1.into()));
        let candidates = match (binder, count) {
            (Binder::Integral, _) => vec![(Lemma::Gaussian, vec![width.clone()]), (Lemma::GaussianHalf, vec![width])],
            (_, Some(n)) => vec![
                (Lemma::BinomialTheorem, vec![1.into(), 1.into(), n.clone()]),
                (Lemma::Vandermonde, vec![n.clone(), n.clone(), n]),
            ],
            _ => vec![
                (Lemma::ZetaTwo, vec![]),
                (Lemma::ZetaFour, vec![]),
                (Lemma::ArctanSeries, vec![1.into()]),
                (Lemma::ExpSeries, vec![ratio.clone()]),
                (Lemma::LogSeries, vec![ratio.times(2.into())]),
            ],
        };
        for (lemma, values) in candidates {
            let values = values.iter().map(|value| self.value(value)).collect::<Option<Vec<_>>>();
            let id = values.and_then(|values| self.lemma(lemma, &values, 1));
            if let Some(id) = id.filter(|&id| self.poly(id).factors().any(|(found, _)| *found == atom)) {
                return self.add_fact(id);
            }
        }
    }

    /// Compares the sums of a goal that have one range, term by term.
    pub fn termwise(&mut self, goal: &Goal) -> Option<Id> {
        let sums = self.bound_atoms([&goal.poly]);
        let &Atom::Bound(Binder::Sum, index, _) = self.atom(*sums.first()?) else { return None };
        let (count, Expr::Bind(_, name, limits, _)) = (self.count_of(sums[0])?, self.reify(&self.opened(sums[0])))
        else {
            return None;
        };
        let term_of = |atom: AtomId| {
            if let Atom::Bound(Binder::Sum, own, term) = self.atom(atom) {
                (*own == index).then_some(term)
            } else {
                None
            }
        };
        let poly = if goal.signs.allows(Signs::NEGATIVE) { minus(&goal.poly) } else { goal.poly.clone() };
        let (inside, outside): (Vec<_>, Vec<_>) = poly.0.into_iter().partition(|(monomial, _)| {
            monomial.iter().any(|(atom, exponent)| term_of(*atom).is_some() && *exponent == Rational::ONE)
        });
        let term = self.reify_with(&Poly(inside), &|atom| term_of(atom).map(|term| self.reify(term)));
        // The rest of the goal may be the sum of a constant.
        let share = (!outside.is_empty()).then(|| self.reify(&Poly(outside)).over(self.reify(&count)));
        let relation = if goal.signs == Signs::ZERO { Relation::Eq } else { Relation::Ge };
        [Some(term.clone()), share.map(|share| term.plus(share))].into_iter().flatten().find_map(|term| {
            self.with_each(Source::Telescope {
                sum: Expr::bind(Binder::Sum, &name, limits.clone(), term),
                relation,
                partial: 0.into(),
                each: unproved(),
            })
        })
    }

    /// Whether a sum that may have no term has none.
    pub fn split_on_empty(&mut self, goal: &Goal) -> Option<Prop> {
        let counts: Vec<_> =
            self.bound_atoms([&goal.poly]).into_iter().filter_map(|atom| self.count_of(atom)).collect();
        let count = counts
            .into_iter()
            .find(|count| self.prove(count, true, 0).is_none() && self.prove(count, false, 0).is_some())?;
        Some(Relation::Eq.of(self.reify(&count), 0.into()))
    }

    /// On an integer that has a least value, and stands in the limit of a sum, an exponent or a factorial.
    pub fn by_induction(&mut self, effort: Effort) -> Found {
        let statement = self.statement;
        let is_nested = statement.variables.iter().any(|variable| variable.name.ends_with('₋'));
        for variable in statement.variables.iter().filter(|variable| variable.integer && !is_nested) {
            let is_counted = |part: &Expr| match part {
                Expr::Bind(_, _, limits, _) => limits.iter().any(|limit| limit.mentions(&variable.name)),
                Expr::Apply(Op::Pow | Op::Factorial, parts) => {
                    parts.last().is_some_and(|last| last.mentions(&variable.name))
                }
                _ => false,
            };
            let Some(n) =
                self.value(&variable.expr()).filter(|n| n.as_atom().is_some() && statement.prop.any(&is_counted))
            else {
                continue;
            };
            let bound = |&id: &Id| {
                Some((self.cx.sub(&n, self.poly(id)).ok()?.as_rational()?, id))
                    .filter(|_| self.signs(id) == Signs::NOT_NEGATIVE)
            };
            let Some((base, at_least)) = self.facts.iter().filter_map(bound).max() else { continue };
            let Ok([first, next]) = statement.induction(&variable.name, &base) else { continue };
            let (inner, budget) =
                (Effort { cases: effort.cases.min(2), refutes: false, ..effort }, self.cx.grid.budget);
            if let Ok(first) = solve_within(&first, inner, budget)
                && let Ok(next) = solve_within(&next, inner, budget)
            {
                return Ok(self.derivation(End::Induction {
                    variable: variable.name.clone(),
                    base,
                    at_least,
                    cases: Box::new([first, next]),
                }));
            }
        }
        Err(TOO_HARD)
    }
}
