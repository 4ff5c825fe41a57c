//! Looks for points at which some conditions hold: it moves one unknown at a time to mend one that fails.

use super::floats::{Point, scramble, to_float, to_fraction};
use super::search::Search;
use crate::kernel::{self, Atom, AtomId, Binder, Decision, Expr, Poly, Signs, Statement, Witness};

const SIMPLE: [f64; 8] = [0.0, 1.0, 2.0, -1.0, 0.5, 3.0, -2.0, 0.25];
const POINTS: usize = 5;
const MAX_POINTS: usize = 24;

/// Conditions, each with the unknowns that it depends on.
pub struct Conditions {
    all: Vec<(Poly, Signs, Vec<AtomId>)>,
    unknowns: Vec<AtomId>,
}

impl Search<'_> {
    fn random(&mut self, count: usize) -> usize {
        self.seed = self.seed.wrapping_add(0x632b_e59b_d9b4_e019);
        scramble(self.seed) as usize % count.max(1)
    }

    /// Whether its value is chosen and not computed. A sum of unknown terms is, once something is known of them.
    fn is_unknown(&self, atom: AtomId) -> bool {
        match self.atom(atom) {
            Atom::Variable(_) | Atom::Call(..) | Atom::Bound(Binder::Integral, ..) => true,
            Atom::Bound(_, index, term) => {
                let has_call = |expr: &Expr| expr.any(&|part| matches!(part, Expr::Call(..)));
                let is_series = matches!(self.atom(*index), Atom::Index { ends: [_, None], .. });
                is_series
                    || self.statement.hypotheses.iter().any(|rule| rule.any(&has_call)) && has_call(&self.reify(term))
            }
            _ => false,
        }
    }

    /// The hypotheses, what they need to be defined, and `extra`, which comes last.
    pub fn conditions(&self, extra: impl IntoIterator<Item = (Poly, Signs)>) -> Conditions {
        let given = self.given.iter().map(|&id| (self.poly(id).clone(), self.signs(id)));
        let domain = self
            .cx
            .domain
            .iter()
            .chain(&self.cx.known)
            .filter(|(poly, _)| poly.factors().all(|(atom, _)| self.cx.atoms[*atom].indices == 0));
        let with_unknowns = |(poly, signs): (Poly, Signs)| {
            let unknowns = self.atoms_in([&poly]).into_iter().filter(|&atom| self.is_unknown(atom)).collect();
            (poly, signs, unknowns)
        };
        let all: Vec<(_, _, Vec<_>)> = domain.cloned().chain(given).chain(extra).map(with_unknowns).collect();
        let mut unknowns: Vec<_> = all.iter().flat_map(|(.., unknowns)| unknowns.iter().copied()).collect();
        unknowns.sort_unstable();
        unknowns.dedup();
        Conditions { all, unknowns }
    }

    fn is_whole(&self, atom: AtomId) -> bool {
        self.cx.is_integer(&Poly::power_of(atom, kernel::Rational::ONE))
    }

    fn failures(&self, conditions: &Conditions, point: &Point) -> Vec<usize> {
        let fails = |at: &usize| point.measure(&self.cx, &conditions.all[*at].0).sign().excludes(conditions.all[*at].1);
        (0..conditions.all.len()).filter(fails).collect()
    }

    fn any_value(&mut self, atom: AtomId, is_simple: bool) -> f64 {
        let value = match (is_simple, self.random(8)) {
            (true, pick) => SIMPLE[pick.min(self.random(9))],
            (false, 0) => -(1.0 + self.random(47) as f64) / 16.0,
            (false, 1) => (1 + self.random(30)) as f64 / 256.0,
            (false, 2) => (3 + self.random(20)) as f64,
            (false, _) => (1 + self.random(47)) as f64 / 16.0,
        };
        let signs = self.cx.atom_signs(atom).unwrap_or(Signs::ANY);
        let value = if signs.excludes(Signs::NEGATIVE) { value.abs() } else { value };
        if self.is_whole(atom) { (value * if is_simple { 1.0 } else { 2.0 }).ceil() } else { value }
    }

    /// Where `poly` is zero as `atom` varies, by the secant method, and whether it rises there.
    fn root(&self, poly: &Poly, atom: AtomId, point: &mut Point) -> Option<(f64, bool)> {
        let mut from = point.of_atom(&self.cx, atom);
        let mut at = |x: f64| {
            point.set(atom, x);
            point.measure(&self.cx, poly)
        };
        let (mut before, mut to) =
            (at(from).value, if self.is_whole(atom) { from + 1.0 } else { from * 1.125 + 0.0625 });
        let mut rises = None;
        for _ in 0..12 {
            let after = at(to);
            if !after.value.is_finite() {
                to = (from + to) / 2.0;
                continue;
            }
            let slope = (after.value - before) / (to - from);
            if !slope.is_finite() || slope == 0.0 {
                break;
            }
            rises = Some(slope > 0.0);
            if after.sign() == Signs::ZERO {
                break;
            }
            (from, before, to) = (to, after.value, to - after.value / slope);
        }
        rises.filter(|_| to.abs() < 1e12).map(|rises| (to, rises))
    }

    /// Moves `point` until all the conditions hold, in at most `moves` moves.
    fn mend(&mut self, conditions: &Conditions, point: &mut Point, moves: usize) -> bool {
        let mut failing = self.failures(conditions, point);
        for _ in 0..moves {
            let pick = self.random(failing.len());
            let Some(&at) = failing.get(pick) else { break };
            let (poly, signs, unknowns) = &conditions.all[at];
            let pick = self.random(unknowns.len());
            let Some(&atom) = unknowns.get(pick).filter(|_| self.cx.grid.budget.left() > 0) else { return false };
            let old = point.of_atom(&self.cx, atom);
            let root =
                (*signs != Signs::NOT_ZERO && self.random(8) > 0).then(|| self.root(poly, atom, point)).flatten();
            let values = match root {
                Some((root, rises)) => self.values_beyond(atom, root, rises == signs.allows(Signs::POSITIVE), *signs),
                None => [true, false].map(|is_simple| self.any_value(atom, is_simple)).to_vec(),
            };
            let mut best: Option<(f64, Vec<usize>)> = None;
            for value in values {
                point.set(atom, value);
                let failures = self.failures(conditions, point);
                let cost = |failures: &[usize]| 2 * failures.len() + usize::from(failures.contains(&at));
                if best.as_ref().is_none_or(|(_, known)| cost(&failures) < cost(known)) {
                    best = Some((value, failures));
                }
                if best.as_ref().is_some_and(|(_, failures)| failures.len() < failing.len()) {
                    break;
                }
            }
            match best.filter(|(_, failures)| failures.len() <= failing.len() || self.random(6) == 0) {
                Some((value, failures)) => (_, failing) = (point.set(atom, value), failures),
                None => point.set(atom, old),
            }
        }
        failing.is_empty()
    }

    /// Values on the right side of a root, from far to near.
    fn values_beyond(&mut self, atom: AtomId, root: f64, upwards: bool, signs: Signs) -> Vec<f64> {
        let direction = if upwards { 1.0 } else { -1.0 };
        let root = to_fraction(root, 1e-11).map_or(root, |fraction| to_float(&fraction));
        if self.is_whole(atom) {
            let nearest = direction * (direction * root - 1e-9).ceil();
            return vec![nearest + direction * self.random(3) as f64, nearest, nearest + direction];
        }
        let scale = if root == 0.0 { 1.0 } else { root.abs().min(4.0) };
        let steps =
            [(1 + self.random(16)) as f64 / 8.0, 1.0 / (4 << self.random(6)) as f64, [1e-4, 1e-8][self.random(2)]];
        let beyond = |step: f64| {
            let value = root + direction * step * scale;
            to_fraction(value, step * scale / 4.0 / value.abs().max(1e-300))
                .map_or(value, |fraction| to_float(&fraction))
        };
        let mut values = if signs == Signs::ZERO { Vec::new() } else { steps.map(beyond).to_vec() };
        if signs.allows(Signs::ZERO) {
            values.insert(self.random(values.len() + 1), root);
        }
        values
    }

    fn fresh_point(&mut self, conditions: &Conditions, is_simple: bool, moves: usize) -> Option<Point> {
        let mut point = Point::new(self.random(1 << 40) as u64);
        for &atom in &conditions.unknowns {
            point.set(atom, self.any_value(atom, is_simple));
        }
        self.mend(conditions, &mut point, moves).then_some(point)
    }

    /// Finds a few points at which the hypotheses hold and the goal has a value.
    pub fn sample(&mut self, goal: &Poly) {
        let conditions = self.conditions([(goal.clone(), Signs::ANY)]);
        let mut points = std::mem::take(&mut self.points);
        points.retain(|point| self.failures(&conditions, point).is_empty());
        for turn in 0..2 * POINTS {
            if points.len() >= POINTS || points.is_empty() && turn >= 4 {
                break;
            }
            points.extend(self.fresh_point(&conditions, false, 10 + 6 * conditions.all.len()));
        }
        self.points = points;
    }

    /// The signs that `poly` has at the points, or all if there are none.
    pub fn seen_signs(&self, poly: &Poly) -> Signs {
        let signs = self.points.iter().map(|point| point.measure(&self.cx, poly).sign());
        Some(signs.fold(Signs::NONE, Signs::or)).filter(|signs| *signs != Signs::NONE).unwrap_or(Signs::ANY)
    }

    pub fn is_plausible(&self, poly: &Poly, wanted: Signs) -> bool {
        self.points.iter().all(|point| point.measure(&self.cx, poly).sign().within(wanted))
    }

    /// Looks for a point at which `poly` has another sign than the `wanted` ones, and keeps it.
    pub fn find_failure(&mut self, poly: &Poly, wanted: Signs, starts: usize) -> Option<Point> {
        let others = Signs::when(
            wanted.excludes(Signs::NEGATIVE),
            wanted.excludes(Signs::ZERO),
            wanted.excludes(Signs::POSITIVE),
        );
        let conditions = self.conditions([(poly.clone(), others)]);
        let moves = 4 + 2 * conditions.all.len();
        for start in 0..starts {
            let found = match self.points.get(start / 2).cloned().filter(|_| start % 2 == 0) {
                Some(mut point) => self.mend(&conditions, &mut point, moves).then_some(point),
                None => self.fresh_point(&conditions, start % 4 == 1, 3 * moves),
            };
            if let Some(point) = found {
                self.points.extend((self.points.len() < MAX_POINTS).then(|| point.clone()));
                return Some(point);
            }
        }
        None
    }

    /// Gives each unknown in turn the simplest value with which `poly` still fails.
    pub fn simplify(&mut self, point: &mut Point, poly: &Poly) {
        let conditions = self.conditions([(poly.clone(), point.measure(&self.cx, poly).sign())]);
        for &atom in conditions.unknowns.iter().cycle().take(2 * conditions.unknowns.len().min(12)) {
            let old = point.of_atom(&self.cx, atom);
            let rounded =
                [0.3, 0.1, 0.01].into_iter().filter_map(|tolerance| Some(to_float(&to_fraction(old, tolerance)?)));
            let is_whole = self.is_whole(atom);
            let small = if is_whole { (0..12).map(f64::from).collect() } else { SIMPLE.to_vec() };
            for value in small.into_iter().chain(rounded).filter(|value| !is_whole || value.fract() == 0.0).chain([old])
            {
                point.set(atom, value);
                if value == old || self.failures(&conditions, point).is_empty() {
                    break;
                }
            }
        }
    }

    /// The point in exact terms.
    pub fn assignment(&mut self, point: &Point) -> Option<Vec<(Expr, Expr)>> {
        let number = |value: f64| to_fraction(value, 1e-14).map(Expr::Number);
        let statement = self.statement;
        let mut terms: Vec<Expr> = statement.variables.iter().map(kernel::Variable::expr).collect();
        let calls = (0..self.cx.atoms.len())
            .filter(|&atom| matches!(self.atom(atom), Atom::Call(..)) && self.cx.atoms[atom].indices == 0);
        terms.extend(calls.map(|atom| self.reify(&Poly::power_of(atom, kernel::Rational::ONE))));
        let mut found: Vec<(Expr, Expr, Vec<f64>)> = Vec::new();
        for term in terms {
            // A term that was substituted has the value of what replaced it.
            let exact = |search: &mut Self, expr: &Expr| {
                let poly = search.cx.assuming(true, |cx| cx.real_value(expr)).ok()?;
                let chosen = |atom| {
                    matches!(search.atom(atom), Atom::Variable(_) | Atom::Call(..))
                        .then(|| number(point.of_atom(&search.cx, atom)))?
                };
                Some((search.reify_with(&poly, &chosen), point.measure(&search.cx, &poly).value))
            };
            let (value, _) = exact(self, &term)?;
            let Expr::Call(name, arguments) = &term else {
                found.push((term, value, Vec::new()));
                continue;
            };
            let (arguments, place): (Vec<_>, Vec<_>) =
                arguments.iter().map(|argument| exact(self, argument)).collect::<Option<Vec<_>>>()?.into_iter().unzip();
            found.push((Expr::Call(name.clone(), arguments), value, place));
        }
        for (name, place, value) in point.inner_calls.borrow().iter() {
            found.push((
                Expr::Call(name.clone(), place.iter().map(|x| number(*x)).collect::<Option<_>>()?),
                number(*value)?,
                place.clone(),
            ));
        }
        let is_same_place = |a: &(Expr, Expr, Vec<f64>), b: &(Expr, Expr, Vec<f64>)| {
            matches!((&a.0, &b.0), (Expr::Call(f, _), Expr::Call(g, _)) if f == g)
                && a.2.len() == b.2.len()
                && a.2.iter().zip(&b.2).all(|(a, b)| (a - b).abs() <= 1e-12 * a.abs())
        };
        let first =
            (0..found.len()).filter(|&at| !found[..at].iter().any(|earlier| is_same_place(earlier, &found[at])));
        Some(first.map(|at| (found[at].0.clone(), found[at].1.clone())).collect())
    }

    /// The point as a witness against `statement`, if the kernel accepts it as one.
    pub fn counterexample(&mut self, statement: &Statement, point: &Point) -> Option<(Witness, Decision)> {
        let witness = Witness { assignment: self.assignment(point)?, ..Witness::default() };
        let decision = kernel::verify(statement, &witness, self.cx.grid.budget)
            .ok()
            .filter(|decision| *decision != Decision::True)?;
        Some((witness, decision))
    }
}
