//! What the search knows of abs, floor, exp, log and the like: which lemmas to bring in, and when.

use super::floats::{Point, to_fraction};
use super::search::{Id, Search, minus, wanted};
use super::{Effort, ranged};
use crate::kernel::{
    Atom, AtomId, Bound, Decision, Expr, Lemma, Monomial, Op, Poly, Rational, Relation, Signs, Source, Statement,
    Variable,
};

const MAX_COMPARED: usize = 6;

impl Search<'_> {
    fn add_lemma(&mut self, lemma: Lemma, values: &[Poly], depth: u32) -> bool {
        self.lemma(lemma, values, depth).map(|id| self.keep(id)).is_some()
    }

    /// Whether this is the first time that lemmas are wanted for the term.
    fn is_new(&mut self, term: Poly) -> bool {
        let is_new = !self.enriched.contains(&term);
        self.enriched.extend(is_new.then_some(term));
        is_new
    }

    fn is_constant(&self, atom: AtomId) -> bool {
        let is_unknown =
            matches!(self.atom(atom), Atom::Variable(_) | Atom::Call(..) | Atom::Index { .. } | Atom::Bound(..));
        !is_unknown
            && self.atom(atom).arguments().iter().flat_map(Poly::factors).all(|(inner, _)| self.is_constant(*inner))
    }

    /// u, for the factor exp u of a monomial.
    fn exponent(&self, monomial: &Monomial) -> Option<Poly> {
        let mut sum = Poly::default();
        for (atom, exponent) in monomial {
            if let Atom::Exp(inner) = self.atom(*atom) {
                sum = self.cx.add(sum, self.cx.scale(inner, exponent).ok()?).ok()?;
            }
        }
        (!sum.is_zero()).then_some(sum)
    }

    /// The monomials of the goal and of the hypotheses that are more than an unknown.
    fn compound_monomials(&self, goal: &Poly) -> Vec<Monomial> {
        let terms = goal.0.iter().chain(self.given.iter().flat_map(|&id| &self.poly(id).0));
        let is_compound =
            |(atom, _): &(AtomId, Rational)| !matches!(self.atom(*atom), Atom::Variable(_) | Atom::Call(..));
        terms.map(|(monomial, _)| monomial).filter(|monomial| monomial.iter().any(is_compound)).cloned().collect()
    }

    /// Adds the bounds that hold of each function in `goal` and the hypotheses, whatever its argument.
    pub fn add_bounds(&mut self, goal: &Poly) {
        let mut monomials = self.compound_monomials(goal);
        while let Some(monomial) = monomials.pop() {
            let constant: Monomial = monomial.iter().filter(|(atom, _)| self.is_constant(*atom)).cloned().collect();
            if !constant.is_empty() && self.is_new(Poly::term(constant.clone(), 2.into())) {
                self.enclose_constant(Poly::term(constant, Rational::ONE));
            }
            if let Some(exponent) = self.exponent(&monomial).filter(|exponent| exponent.as_rational().is_none())
                && self.is_new(self.cx.scale(&exponent, &Rational::fraction(1, 97)).unwrap_or_default())
            {
                self.add_lemma(Lemma::ExpTangent(false), &[exponent, Poly::default()], 0);
            }
            for (atom, _) in monomial {
                if matches!(self.atom(atom), Atom::Variable(_) | Atom::Call(..))
                    || self.is_constant(atom)
                    || !self.is_new(Poly::power_of(atom, Rational::ONE))
                {
                    continue;
                }
                let before = self.facts.len();
                self.add_bounds_of(atom);
                monomials.extend(
                    self.facts[before..].iter().flat_map(|&id| &self.poly(id).0).map(|(monomial, _)| monomial.clone()),
                );
            }
        }
    }

    fn add_bounds_of(&mut self, atom: AtomId) -> Option<()> {
        let one = || Poly::from(Rational::ONE);
        let inner = self.inside_abs(atom).or_else(|| self.atom(atom).arguments().first().cloned())?;
        let instances = match self.atom(atom) {
            _ if self.inside_abs(atom).is_some() => {
                vec![(Lemma::AbsAtLeast, vec![minus(&inner)]), (Lemma::AbsAtLeast, vec![inner])]
            }
            Atom::Floor(_) => vec![(Lemma::FloorBelow, vec![inner.clone()]), (Lemma::FloorAbove, vec![inner])],
            Atom::Log(_) => vec![
                (Lemma::LogTangent(false), vec![inner.clone(), one()]),
                (Lemma::LogTangent(false), vec![one(), inner]),
            ],
            Atom::Cos(_) => {
                let pi = self.value(&Op::Pi.of([]))?;
                vec![
                    (Lemma::CosAtMostOne, vec![self.cx.add(pi, inner.clone()).ok()?]),
                    (Lemma::CosAtMostOne, vec![inner]),
                ]
            }
            Atom::Parity(_) => vec![
                (Lemma::ParityAtMostOne, vec![self.cx.add(one(), inner.clone()).ok()?]),
                (Lemma::ParityAtMostOne, vec![inner]),
            ],
            Atom::Factorial(_) => vec![(Lemma::FactorialAtLeastOne, vec![inner])],
            _ => Vec::new(),
        };
        instances.into_iter().for_each(|(lemma, values)| _ = self.add_lemma(lemma, &values, 0));
        Some(())
    }

    fn enclose_constant(&mut self, constant: Poly) -> Option<()> {
        let value = Point::default().measure(&self.cx, &constant).value;
        for side in [1.0, -1.0] {
            let bound = to_fraction(value - side * value.abs() * 2e-6, 1e-6)?;
            let id = self.evident(&self.cx.sub(&constant, &bound.into()).ok()?)?;
            self.keep(id);
        }
        Some(())
    }

    /// Adds what monotonicity says of two values of one function, where their arguments are in order.
    /// Says whether it added anything.
    pub fn compare_functions(&mut self, goal: &Poly, depth: u32) -> bool {
        let before = self.facts.len();
        let monomials = self.compound_monomials(goal);
        let mut exponents: Vec<_> = monomials.iter().filter_map(|monomial| self.exponent(monomial)).collect();
        exponents.extend((!exponents.is_empty()).then(Poly::default));
        self.compare_all(Lemma::ExpIncreases, exponents, &[], depth);
        let direct = goal.factors().chain(self.given.iter().flat_map(|&id| self.poly(id).factors()));
        let mut factors: Vec<_> = direct.cloned().collect();
        factors.sort();
        factors.dedup();
        let arguments = |search: &Self, test: fn(&Atom) -> bool| -> Vec<Poly> {
            factors
                .iter()
                .filter(|(atom, _)| test(search.atom(*atom)))
                .map(|(atom, _)| search.atom(*atom).arguments()[0].clone())
                .collect()
        };
        let mut logs = arguments(self, |atom| matches!(atom, Atom::Log(_)));
        logs.extend((!logs.is_empty()).then(|| Rational::ONE.into()));
        self.compare_all(Lemma::LogIncreases, logs, &[], depth);
        let mut angles = arguments(self, |atom| matches!(atom, Atom::Arctan(_)));
        angles.extend((!angles.is_empty()).then(Poly::default));
        self.compare_all(Lemma::ArctanIncreases, angles, &[], depth);
        let mut roots: Vec<_> =
            factors.iter().map(|(_, exponent)| exponent.abs()).filter(|exponent| !exponent.is_integer()).collect();
        roots.sort();
        roots.dedup();
        for root in roots {
            let is_rooted = |(atom, exponent): &&(AtomId, Rational)| {
                exponent.abs() == root && self.inside_abs(*atom).is_none() && !matches!(self.atom(*atom), Atom::Exp(_))
            };
            let bases = factors
                .iter()
                .filter(is_rooted)
                .map(|(atom, _)| self.opened(*atom))
                .chain([Rational::ONE.into()])
                .collect();
            self.compare_all(Lemma::PowerIncreases, bases, &[root.into()], depth);
        }
        let mut atoms: Vec<_> = factors.into_iter().map(|(atom, _)| atom).collect();
        atoms.dedup();
        for (place, &first) in atoms.iter().enumerate() {
            atoms[place..].iter().for_each(|&second| _ = self.compare_pair(first, second, depth));
        }
        self.facts.len() > before
    }

    fn compare_all(&mut self, lemma: fn(bool) -> Lemma, mut arguments: Vec<Poly>, further: &[Poly], depth: u32) {
        arguments.sort();
        arguments.dedup();
        arguments.truncate(MAX_COMPARED);
        for (low, high) in arguments.iter().flat_map(|low| arguments.iter().map(move |high| (low, high))) {
            let Ok(gap) = self.cx.sub(high, low) else { return };
            let is_constant = |side: &Poly| side.factors().all(|(atom, _)| self.is_constant(*atom));
            if gap.is_zero() || is_constant(low) && is_constant(high) || !self.is_plausible(&gap, Signs::NOT_NEGATIVE) {
                continue;
            }
            let values = [&[low.clone(), high.clone()], further].concat();
            let _ = self.add_lemma(lemma(true), &values, depth.min(1))
                || self.add_lemma(lemma(false), &values, depth.min(1));
        }
    }

    fn compare_pair(&mut self, first: AtomId, second: AtomId, depth: u32) -> Option<()> {
        let (depth, one) = (depth.min(1), Poly::from(Rational::ONE));
        match (self.atom(first).clone(), self.atom(second).clone()) {
            (Atom::Power([base, exponent]), _) if first == second => {
                self.compare_all(Lemma::PowerIncreases, vec![base, one], &[exponent], depth);
            }
            _ if first == second => {}
            (Atom::Power([a, m]), Atom::Power([b, n])) if a == b => {
                let (gap, lower) = self
                    .cx
                    .sub(&m, &n)
                    .ok()?
                    .as_rational()
                    .map(|gap| (gap.abs(), if gap.sign().is_gt() { n } else { m }))?;
                for step in 0..gap.small_parts().filter(|(count, denom)| *denom == 1 && *count <= 4)?.0 {
                    let values = [a.clone(), self.cx.add(Rational::from(step).into(), lower.clone()).ok()?];
                    let _ = self.add_lemma(Lemma::NextPower, &values, 0)
                        || self.add_lemma(Lemma::NextPowerOfNonzero, &values, 0);
                }
            }
            (Atom::Power([a, m]), Atom::Power([b, n])) if m == n => {
                self.compare_all(Lemma::PowerIncreases, vec![a, b], &[m], depth)
            }
            (Atom::Log(a), Atom::Log(b))
                if a.as_rational().is_none()
                    && b.as_rational().is_none()
                    && self.is_new(Poly::term(vec![(first, Rational::ONE), (second, Rational::ONE)], 3.into())) =>
            {
                self.add_lemma(Lemma::LogTangent(false), &[a.clone(), b.clone()], 0);
                self.add_lemma(Lemma::LogTangent(false), &[b, a], 0);
            }
            (Atom::Cos(a), Atom::Cos(b))
                if self.is_new(Poly::term(vec![(first, Rational::ONE), (second, Rational::ONE)], 3.into())) =>
            {
                self.add_lemma(Lemma::CosSlope, &[a.clone(), b.clone()], 0);
                self.add_lemma(Lemma::CosSlope, &[b, a], 0);
            }
            (Atom::Binomial([a, j]), Atom::Binomial([b, k])) => {
                let lowest = |x: Poly, y: Poly| {
                    Some(if self.cx.sub(&x, &y).ok()?.as_rational()?.sign().is_lt() { x } else { y })
                };
                let values = [lowest(a, b)?, lowest(j, k)?];
                self.add_lemma(Lemma::Pascal, &values, 0);
            }
            (Atom::Call(f, a), Atom::Call(g, b)) if f == g && a.len() == b.len() && !self.points.is_empty() => {
                let is_equal =
                    |(a, b): (&Poly, &Poly)| self.cx.sub(a, b).is_ok_and(|gap| self.is_plausible(&gap, Signs::ZERO));
                a.iter().zip(&b).all(is_equal).then_some(())?;
                let source = Source::Congruence(self.reify(&self.opened(first)), self.reify(&self.opened(second)));
                let id = self.apply(source, &[], |search, poly, signs| search.establish(poly, signs, depth))?;
                self.keep(id);
            }
            _ => {}
        }
        Some(())
    }

    /// The two sides, if `poly` is one positive term less another.
    fn as_ratio(&mut self, poly: &Poly) -> Option<[Poly; 2]> {
        let [first, second] = poly.0.as_slice() else { return None };
        let (above, below) = if first.1.sign().is_gt() { (first, second) } else { (second, first) };
        let is_positive = |(atom, _): &(AtomId, Rational)| self.cx.atom_signs(*atom) == Ok(Signs::POSITIVE);
        (above.1.sign().is_gt() && below.1.sign().is_lt() && poly.factors().all(is_positive))
            .then(|| [Poly::term(below.0.clone(), -&below.1), Poly(vec![above.clone()])])
    }

    /// Products of positive factors are compared by their logarithms, which are sums.
    pub fn by_logarithms(&mut self, goal: &Poly, strict: bool, depth: u32) -> Option<Id> {
        let [smaller, larger] = self.as_ratio(goal).filter(|_| {
            goal.as_atom().is_none()
                && goal
                    .factors()
                    .any(|(atom, exponent)| *exponent != Rational::ONE || matches!(self.atom(*atom), Atom::Exp(_)))
                || goal.factors().count() > 2
        })?;
        let logs = [self.cx.log(&smaller).ok()?, self.cx.log(&larger).ok()?];
        self.add_logarithms_of_facts();
        let id = self.lemma(Lemma::ExpIncreases(strict), &logs, depth)?;
        Some(self.negated(id))
    }

    fn add_logarithms_of_facts(&mut self) {
        for mut id in self.given.clone() {
            if self.signs(id).excludes(Signs::POSITIVE) {
                id = self.negated(id);
            }
            let poly = self.poly(id).clone();
            if let Some(sides) = self.as_ratio(&poly).filter(|_| self.signs(id).excludes(Signs::NEGATIVE)) {
                self.add_lemma(Lemma::LogIncreases(self.signs(id) == Signs::POSITIVE), &sides, 0);
            }
        }
    }

    /// Σ c log a + rest, with constant c, is the logarithm of a product.
    pub fn by_combining_logarithms(&mut self, goal: &Poly, strict: bool, depth: u32) -> Option<Id> {
        let is_log = |(monomial, _): &(Monomial, Rational)| matches!(monomial.as_slice(), [(atom, exponent)] if *exponent == Rational::ONE && matches!(self.atom(*atom), Atom::Log(_)));
        let (logs, rest): (Vec<_>, Vec<_>) = goal.0.iter().cloned().partition(is_log);
        let scale = logs.iter().map(|(_, weight)| weight.abs()).min()?.recip()?;
        let scaled = self.cx.scale(goal, &scale).ok()?;
        let side = |search: &mut Self, terms: Vec<(Monomial, Rational)>| search.cx.exp(&Poly(terms)).ok();
        let (above, below): (Vec<_>, Vec<_>) = scaled.0.iter().cloned().partition(|(_, weight)| weight.sign().is_gt());
        let sides = [side(self, minus(&Poly(below)).0)?, side(self, above)?];
        if let Some(id) = self.lemma(Lemma::LogIncreases(strict), &sides, depth) {
            return Some(self.sum(goal.clone(), vec![(-&scale.recip()?, vec![id])]));
        }
        // log x ≥ 1 - 1/x, at the product.
        let product = self.cx.exp(&self.cx.scale(&Poly(logs), &scale).ok()?).ok().filter(|_| !rest.is_empty())?;
        let values = [Rational::ONE.into(), product];
        let bound = self
            .lemma(Lemma::LogTangent(strict), &values, 0)
            .or_else(|| self.lemma(Lemma::LogTangent(false), &values, 0))?;
        let remainder = self.cx.add(scaled, self.poly(bound).clone()).ok()?;
        let remainder = self.prove(&remainder, strict && self.signs(bound).allows(Signs::ZERO), depth)?;
        Some(self.sum(goal.clone(), vec![(scale.recip()?, vec![remainder]), (-&scale.recip()?, vec![bound])]))
    }

    /// A goal in one unknown, by enclosures over the range that the facts give it.
    pub fn by_enclosures(&mut self, goal: &Poly, strict: bool, effort: Effort) -> Option<Id> {
        let atoms = self.atoms_in([goal]);
        let mut unknowns = atoms.iter().filter(|&&atom| matches!(self.atom(atom), Atom::Variable(_) | Atom::Call(..)));
        let unknown = *unknowns.next().filter(|_| {
            unknowns.next().is_none() && !atoms.iter().any(|&atom| matches!(self.atom(atom), Atom::Bound(..)))
        })?;
        let value = self.opened(unknown);
        let mut variable = Variable::named("x", self.cx.is_integer(&value));
        let mut tightest = [f64::NEG_INFINITY; 2];
        for id in self.facts.clone().into_iter().filter(|&id| self.signs(id) != Signs::NOT_ZERO) {
            let (own, rest): (Vec<_>, Vec<_>) =
                self.poly(id).0.iter().cloned().partition(|(monomial, _)| *monomial == value.0[0].0);
            let rest = Poly(rest);
            let Some((_, slope)) = own.first().filter(|_| rest.factors().all(|(atom, _)| self.is_constant(*atom)))
            else {
                continue;
            };
            let (end, is_upper) = (self.cx.scale(&rest, &-&slope.recip()?).ok()?, slope.sign().is_lt());
            let inwards = Point::default().measure(&self.cx, &end).value * if is_upper { -1.0 } else { 1.0 };
            let is_strict = self.signs(id) == Signs::POSITIVE;
            if inwards > tightest[usize::from(is_upper)] || inwards == tightest[usize::from(is_upper)] && is_strict {
                tightest[usize::from(is_upper)] = inwards;
                *if is_upper { &mut variable.upper } else { &mut variable.lower } =
                    Some(Bound { value: self.reify(&end), strict: is_strict });
            }
        }
        let expr: Expr = self.reify_with(goal, &|atom| (atom == unknown).then(|| variable.expr()));
        let prop = if strict { Relation::Gt } else { Relation::Ge }.of(expr, 0.into());
        let statement = Statement { variables: vec![variable], ..prop.into() };
        let (witness, decision) = ranged::decide(&statement, effort, self.cx.grid.budget).ok()?;
        let source = (decision == Decision::True).then(|| Source::Proved(Box::new((statement, witness))))?;
        let id = self.apply(source, &[value], |search, poly, signs| search.establish(poly, signs, 0))?;
        self.signs(id).within(wanted(strict)).then_some(id)
    }
}
