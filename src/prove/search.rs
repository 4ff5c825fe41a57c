//! The state of a search for a derivation: the facts found so far, and how each was found.

use std::collections::BTreeMap;

use super::floats::Point;
use crate::kernel::{Atom, AtomId, Context, Derivation, End, Expr, Poly, Rational, Signs, Source, Statement, Step};

/// An index into `Search::nodes`.
pub type Id = usize;

const MAX_TERMS: usize = 400;

/// A fact. Its step's claim is written out only if the derivation needs it.
pub struct Node {
    pub poly: Poly,
    pub signs: Signs,
    how: How,
}

pub enum How {
    Evident,
    Square(Poly),
    Sum(Vec<(Rational, Vec<Id>)>),
    Quotient(Id, Id),
    Step(Step),
}

pub struct Search<'a> {
    pub cx: Context<'a>,
    pub statement: &'a Statement,
    pub nodes: Vec<Node>,
    /// The steps that change what the kernel knows, which no other step refers to.
    pub setup: Vec<Id>,
    /// The facts to build on, multiplied out. None is an upper bound: those are negated.
    pub facts: Vec<Id>,
    /// The hypotheses as they were written, with their powers not multiplied out.
    pub given: Vec<Id>,
    /// Places at which all the hypotheses hold. What is false at one is not worth trying.
    pub points: Vec<Point>,
    /// Each goal that was tried, with its fact, or else the depth at which it failed.
    pub tried: BTreeMap<(Poly, bool), Result<Id, u32>>,
    /// The terms for which lemmas have been added.
    pub enriched: Vec<Poly>,
    /// The hypothesis that is left out, because its negation is the goal.
    pub left_out: Option<usize>,
    /// Whether the letters are real numbers. If not, only equations are combined.
    pub is_ordered: bool,
    /// A fact that is false, if the hypotheses contradict each other.
    pub absurd: Option<Id>,
    pub seed: u64,
}

pub fn wanted(strict: bool) -> Signs {
    if strict { Signs::POSITIVE } else { Signs::NOT_NEGATIVE }
}

pub fn minus(poly: &Poly) -> Poly {
    Poly(poly.0.iter().map(|(monomial, coefficient)| (monomial.clone(), -coefficient)).collect())
}

impl<'a> Search<'a> {
    pub fn new(mut cx: Context<'a>, statement: &'a Statement, is_ordered: bool) -> Self {
        cx.statement = Some(statement);
        let (nodes, setup, facts, given, points, tried, enriched, left_out, absurd) = Default::default();
        Self {
            cx,
            statement,
            nodes,
            setup,
            facts,
            given,
            points,
            tried,
            enriched,
            left_out,
            is_ordered,
            absurd,
            seed: 1,
        }
    }

    pub fn atom(&self, atom: AtomId) -> &Atom {
        &self.cx.atoms[atom].atom
    }

    pub fn poly(&self, id: Id) -> &Poly {
        &self.nodes[id].poly
    }

    pub fn signs(&self, id: Id) -> Signs {
        self.nodes[id].signs
    }

    pub fn add(&mut self, poly: Poly, signs: Signs, how: How) -> Id {
        self.nodes.push(Node { poly, signs, how });
        self.nodes.len() - 1
    }

    pub fn add_setup(&mut self, poly: Poly, signs: Signs, step: Step) {
        let id = self.add(poly, signs, How::Step(step));
        self.setup.push(id);
    }

    pub fn evident(&mut self, poly: &Poly) -> Option<Id> {
        let signs = self.cx.evident_signs(poly).ok()?.and(self.cx.domain_signs(poly));
        (signs != Signs::ANY).then(|| self.add(poly.clone(), signs, How::Evident))
    }

    /// `poly` as this sum of multiples of products of facts.
    pub fn sum(&mut self, poly: Poly, terms: Vec<(Rational, Vec<Id>)>) -> Id {
        let of_term = |(multiplier, factors): &(Rational, Vec<Id>)| {
            factors.iter().fold(Signs::of(multiplier.sign()), |signs, &factor| signs.times(self.signs(factor)))
        };
        let signs = terms.iter().map(of_term).fold(Signs::ZERO, Signs::plus);
        self.add(poly, signs, How::Sum(terms))
    }

    pub fn product(&mut self, poly: &Poly, factors: Vec<Id>) -> Id {
        self.sum(poly.clone(), vec![(Rational::ONE, factors)])
    }

    pub fn negated(&mut self, id: Id) -> Id {
        self.sum(minus(self.poly(id)), vec![((-1).into(), vec![id])])
    }

    pub fn quotient(&mut self, poly: Poly, product: Id, divisor: Id) -> Id {
        self.add(poly, self.signs(product).times(self.signs(divisor)), How::Quotient(product, divisor))
    }

    pub fn both(&mut self, first: Id, second: Id) -> Id {
        self.add(
            self.poly(first).clone(),
            self.signs(first).and(self.signs(second)),
            How::Step(Step::Both(first, second)),
        )
    }

    /// Multiplies out whole powers of sums, unless that gives too many terms.
    pub fn expand(&self, poly: &Poly) -> Poly {
        let mut current = poly.clone();
        let is_whole_power = |(atom, exponent): &&(AtomId, Rational)| {
            *exponent >= Rational::ONE && matches!(self.atom(*atom), Atom::Base(_))
        };
        while let Some(atom) = current.factors().filter(is_whole_power).map(|(atom, _)| *atom).max() {
            let base = &self.atom(atom).arguments()[0];
            let expanded = current.0.iter().try_fold(Poly::default(), |sum, (monomial, coefficient)| {
                let power = monomial
                    .iter()
                    .find(|factor| factor.0 == atom)
                    .map_or(Rational::ZERO, |factor| factor.1.floor().max(Rational::ZERO));
                let (count @ ..=12, _) = power.small_parts()? else { return None };
                if sum.0.len() > MAX_TERMS || (base.0.len() as f64).powi(count as i32) > 20_000.0 {
                    return None;
                }
                let rest =
                    self.cx.product_of([monomial.as_slice(), &[(atom, -&power)]].concat(), coefficient.clone()).ok()?;
                self.cx.add(sum, self.cx.mul(&rest, &self.cx.expand_power(base, &power).ok()?).ok()?).ok()
            });
            let Some(expanded) = expanded else { break };
            current = expanded;
        }
        current
    }

    pub fn times(&self, left: &Poly, right: &Poly) -> Option<Poly> {
        (left.0.len() * right.0.len() <= 4 * MAX_TERMS)
            .then(|| self.cx.mul(left, right).ok())
            .flatten()
            .map(|product| self.expand(&product))
    }

    /// The conclusion of a rule, where `prove` finds a fact for each of its conditions.
    pub fn apply(
        &mut self,
        source: Source,
        values: &[Poly],
        mut prove: impl FnMut(&mut Self, &Poly, Signs) -> Option<Id>,
    ) -> Option<Id> {
        let made;
        let rule = match &source {
            Source::Hypothesis(at) => &self.statement.hypotheses[*at],
            _ => {
                made = source.rule(self.statement).ok()?.0;
                &made
            }
        };
        if rule.for_all.iter().zip(values).any(|(variable, value)| variable.integer && !self.cx.is_integer(value)) {
            return None;
        }
        let evaluate = |search: &mut Self, prop, is_defined| {
            search.cx.bindings =
                rule.for_all.iter().map(|variable| variable.name.clone()).zip(values.iter().cloned()).collect();
            let fact = search.cx.assuming(is_defined, |cx| cx.fact_of(prop));
            search.cx.bindings.clear();
            fact.ok()
        };
        let mut premises = Vec::new();
        for condition in &rule.given {
            let (poly, signs) = evaluate(self, condition, false)?;
            premises.push(prove(self, &poly, signs)?);
        }
        let (conditions, atoms) = (self.cx.domain.len(), self.cx.atoms.len());
        let (poly, signs) = evaluate(self, &rule.then, true)?;
        let values = values.iter().map(|value| self.reify(value)).collect();
        let id = self.add(poly, signs, How::Step(Step::Apply(source, values, premises)));
        // Later steps may be defined only because this one is.
        let is_assumed = |entry: &crate::kernel::Entry| matches!(entry.atom, Atom::Power(_) | Atom::Bound(..));
        if self.cx.domain.len() > conditions || self.cx.atoms[atoms..].iter().any(is_assumed) {
            self.setup.push(id);
        }
        Some(id)
    }

    /// Makes a fact one to build on, together with the forms of it that the linear search needs.
    pub fn keep(&mut self, mut id: Id) {
        if matches!(self.signs(id), Signs::NEGATIVE | Signs::NOT_POSITIVE) {
            id = self.negated(id);
        }
        let expanded = self.expand(self.poly(id));
        if expanded != *self.poly(id) {
            id = self.product(&expanded, vec![id]);
        }
        let signs = self.signs(id);
        if let Some(constant) = expanded.as_rational() {
            self.absurd = self.absurd.or(signs.excludes(Signs::of(constant.sign())).then_some(id));
            return;
        }
        if self.facts.iter().any(|&known| self.signs(known).within(signs) && *self.poly(known) == expanded) {
            return;
        }
        let rounded = self.round(id);
        self.facts.push(rounded.unwrap_or(id));
        if expanded.0.len() > 1
            && expanded.factors().any(|(_, exponent)| exponent.sign().is_lt())
            && let Some((rest, factor)) = self.common_factor(&expanded, true)
        {
            let cleared = self.quotient(rest, id, factor);
            self.keep(cleared);
        }
    }

    /// The multiple of `poly` whose terms, but for the constant, are an integer with no common factor.
    pub fn whole_multiple(&self, poly: &Poly) -> Option<Rational> {
        let (_, terms) = poly.split_constant();
        let (mut above, mut below) = (0i64, 1i64);
        for (monomial, coefficient) in terms {
            let (numer, denom) = coefficient.small_parts().filter(|_| below < 1 << 30)?;
            (above, below) = (num_integer::gcd(above, numer), num_integer::lcm(below, denom));
            self.cx.is_integer(&Poly::term(monomial.clone(), Rational::ONE)).then_some(())?;
        }
        Some(&Rational::from(below) * &Rational::from(above).recip()?)
    }

    /// A stronger bound on an integer, if rounding gives one.
    pub fn round(&mut self, id: Id) -> Option<Id> {
        let signs = Some(self.signs(id)).filter(|signs| matches!(*signs, Signs::POSITIVE | Signs::NOT_NEGATIVE))?;
        let multiple = self.whole_multiple(self.poly(id))?;
        let whole = self.cx.scale(self.poly(id), &multiple).ok()?;
        if signs == Signs::NOT_NEGATIVE && whole.split_constant().0.is_integer() {
            return None;
        }
        let (poly, signs) = self.cx.rounded(&(whole.clone(), signs))?;
        let id = if multiple == Rational::ONE { id } else { self.sum(whole, vec![(multiple, vec![id])]) };
        Some(self.add(poly, signs, How::Step(Step::Round(id))))
    }

    /// The derivation with the steps that `end` rests on, and the set-up.
    pub fn derivation(&self, mut end: End) -> Derivation {
        let mut is_needed = vec![false; self.nodes.len()];
        self.setup.iter().for_each(|&id| is_needed[id] = true);
        super::tidy::facts_of_end(&mut end, |id| is_needed[*id] = true);
        let mut steps = Vec::new();
        for (id, node) in self.nodes.iter().enumerate().rev() {
            if !is_needed[id] {
                continue;
            }
            let mut step = match &node.how {
                How::Evident => Step::Evident(self.reify(&node.poly)),
                How::Square(root) => Step::Square(self.reify(root)),
                How::Sum(terms) => Step::Sum(self.reify(&node.poly), terms.clone()),
                How::Quotient(product, divisor) => Step::Quotient(self.reify(&node.poly), *product, *divisor),
                How::Step(step) => step.clone(),
            };
            super::tidy::facts_of_step(&mut step, |id| is_needed[*id] = true);
            steps.push(step);
        }
        steps.reverse();
        let mut derivation = Derivation { steps, end };
        super::tidy::renumber(&mut derivation, &is_needed);
        derivation
    }

    /// Evaluates as the kernel will, so that what may be undefined fails here.
    pub fn value(&mut self, expr: &Expr) -> Option<Poly> {
        self.cx.real_value(expr).ok()
    }

    /// The atoms of `poly` and of their arguments, outside binders, innermost first.
    pub fn atoms_in<'p>(&self, polys: impl IntoIterator<Item = &'p Poly>) -> Vec<AtomId> {
        let mut is_found = vec![false; self.cx.atoms.len()];
        polys.into_iter().flat_map(Poly::factors).for_each(|(atom, _)| is_found[*atom] = true);
        for atom in (0..is_found.len()).rev() {
            if is_found[atom] {
                let count = match self.atom(atom) {
                    Atom::Index { ends, .. } => ends.as_slice(),
                    Atom::Bound(_, index, _) => {
                        is_found[*index] = true;
                        &[]
                    }
                    _ => &[],
                };
                let inner = self.atom(atom).arguments().iter().chain(count.iter().flatten());
                inner.flat_map(Poly::factors).for_each(|(inner, _)| is_found[*inner] = true);
            }
        }
        (0..is_found.len()).filter(|&atom| is_found[atom] && self.cx.atoms[atom].indices == 0).collect()
    }

    /// u, if the atom is the u² of |u|.
    pub fn inside_abs(&self, atom: AtomId) -> Option<Poly> {
        let Atom::Base(square) = self.atom(atom) else { return None };
        let (factors, coefficient) = square.as_term()?;
        let [(inner, exponent)] = factors.as_slice() else { return None };
        (*coefficient == Rational::ONE && *exponent == 2.into()).then(|| self.opened(*inner))
    }

    /// The value of an atom: for a power's base, the sum itself.
    pub fn opened(&self, atom: AtomId) -> Poly {
        match self.atom(atom) {
            Atom::Base(inner) => inner.clone(),
            Atom::Radicand(number) => number.clone().into(),
            _ => Poly::power_of(atom, Rational::ONE),
        }
    }
}
