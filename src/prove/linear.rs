//! A goal as a sum of facts, of products of facts, and of squares. Each monomial counts as one unknown.

use std::collections::{BTreeMap, BTreeSet};

use super::search::{How, Id, Search, minus};
use super::simplex::{Column, cancel};
use crate::kernel::{Monomial, Poly, Rational, Signs};

const MAX_CANDIDATES: usize = 350;

/// Something whose sign is known, before it becomes a fact.
struct Candidate {
    poly: Poly,
    signs: Signs,
    facts: Vec<Id>,
    /// A further factor whose sign is evident, and one that is squared.
    factor: Monomial,
    root: Option<Poly>,
}

/// `whole / part`, if that has no exponent of a new sign, so that it is defined.
pub fn cofactor(whole: &Monomial, part: &Monomial) -> Option<Monomial> {
    let mut rest = whole.clone();
    for (atom, exponent) in part {
        let at = rest.iter().position(|(found, _)| found == atom)?;
        let left = &rest[at].1 - exponent;
        if left.sign().is_eq() {
            rest.remove(at);
        } else if left.sign() == rest[at].1.sign() && exponent.sign() == left.sign() {
            rest[at].1 = left;
        } else {
            return None;
        }
    }
    Some(rest)
}

impl Search<'_> {
    pub fn monomial_signs(&mut self, monomial: &Monomial) -> Signs {
        let factors =
            monomial.iter().map(|(atom, exponent)| self.cx.factor_signs(*atom, exponent).unwrap_or(Signs::ANY));
        factors.fold(Signs::POSITIVE, Signs::times)
    }

    fn plain_candidates(&self) -> Vec<Candidate> {
        let usable = self.facts.iter().filter(|&&id| self.signs(id) != Signs::NOT_ZERO);
        usable
            .map(|&id| Candidate {
                poly: self.poly(id).clone(),
                signs: self.signs(id),
                facts: vec![id],
                factor: Vec::new(),
                root: None,
            })
            .collect()
    }

    pub fn by_sum_of_facts(&mut self, goal: &Poly, strict: bool) -> Option<Id> {
        self.combine(goal, strict, self.plain_candidates())
    }

    /// Sets `absurd` if the facts add up to something false.
    pub fn check_consistency(&mut self) {
        if self.facts.len() > 1 {
            self.by_sum_of_facts(&Rational::from(-1).into(), false);
        }
    }

    /// Also with the multiples of facts that share a monomial with the goal, and so on for some `rounds`.
    pub fn by_sum_of_products(&mut self, goal: &Poly, strict: bool, rounds: usize) -> Option<Id> {
        let mut candidates = self.plain_candidates();
        let plain = candidates.len();
        let mut seen: BTreeSet<Monomial> = goal.0.iter().map(|(monomial, _)| monomial.clone()).collect();
        let (mut frontier, mut made): (Vec<_>, _) = (seen.iter().cloned().collect(), BTreeSet::new());
        for _ in 0..rounds {
            for monomial in std::mem::take(&mut frontier) {
                for at in 0..plain {
                    let parts = candidates[at].poly.0.iter().filter(|(part, _)| !part.is_empty());
                    for factor in parts.filter_map(|(part, _)| cofactor(&monomial, part)).collect::<Vec<_>>() {
                        if candidates.len() >= MAX_CANDIDATES || !made.insert((at, factor.clone())) {
                            continue;
                        }
                        let signs = candidates[at].signs.times(self.monomial_signs(&factor));
                        if signs.allows(Signs::NEGATIVE) && signs.allows(Signs::POSITIVE) {
                            continue;
                        }
                        let poly = self.times(&candidates[at].poly, &Poly::term(factor.clone(), Rational::ONE))?;
                        frontier.extend(
                            poly.0.iter().map(|(found, _)| found.clone()).filter(|found| seen.insert(found.clone())),
                        );
                        if !factor.is_empty() {
                            candidates.push(Candidate {
                                poly,
                                signs,
                                facts: candidates[at].facts.clone(),
                                factor,
                                root: None,
                            });
                        }
                    }
                }
            }
        }
        if self.is_ordered {
            seen.extend(
                candidates[..plain].iter().flat_map(|fact| fact.poly.0.iter().map(|(monomial, _)| monomial.clone())),
            );
            seen.insert(Vec::new());
            self.add_pairs(&mut candidates, plain, &seen);
            self.add_squares(&mut candidates, goal, &seen);
        }
        (candidates.len() > plain).then(|| self.combine(goal, strict, candidates))?
    }

    /// The products of two facts that bring in no new monomial.
    fn add_pairs(&mut self, candidates: &mut Vec<Candidate>, plain: usize, seen: &BTreeSet<Monomial>) -> Option<()> {
        let is_short =
            |at: &usize| (2..=4).contains(&candidates[*at].poly.0.len()) && candidates[*at].signs != Signs::ZERO;
        let short: Vec<_> = (0..plain).filter(is_short).take(16).collect();
        for (place, &first) in short.iter().enumerate() {
            for &second in &short[place..] {
                let (a, b) = (&candidates[first], &candidates[second]);
                let last = |poly: &Poly| Poly(poly.0[poly.0.len() - 1..].to_vec());
                let is_known = |poly: &Poly| poly.0.iter().all(|(monomial, _)| seen.contains(monomial));
                if !is_known(&self.times(&last(&a.poly), &last(&b.poly))?) {
                    continue;
                }
                let poly = self.times(&a.poly, &b.poly)?;
                if is_known(&poly) {
                    let (signs, facts) = (a.signs.times(b.signs), vec![a.facts[0], b.facts[0]]);
                    candidates.push(Candidate { poly, signs, facts, factor: Vec::new(), root: None });
                }
            }
        }
        Some(())
    }

    /// g (u ± c v)², wherever g u², g v² and g u v all occur.
    fn add_squares(&mut self, candidates: &mut Vec<Candidate>, goal: &Poly, seen: &BTreeSet<Monomial>) -> Option<()> {
        let weight =
            |monomial: &Monomial| goal.0.iter().find(|(found, _)| found == monomial).map(|(_, weight)| weight.abs());
        let (own, others): (Vec<_>, Vec<_>) = seen.iter().partition(|monomial| weight(monomial).is_some());
        let monomials: Vec<_> = own.into_iter().chain(others).take(28).collect();
        for (place, first) in monomials.iter().enumerate() {
            for second in &monomials[place + 1..] {
                let mut exponents: BTreeMap<_, [Rational; 2]> = BTreeMap::new();
                for (side, monomial) in [first, second].into_iter().enumerate() {
                    monomial.iter().for_each(|(atom, exponent)| {
                        exponents.entry(*atom).or_insert([Rational::ZERO, Rational::ZERO])[side] = exponent.clone()
                    });
                }
                let part = |pick: &dyn Fn(&Rational, &Rational) -> Rational| -> Monomial {
                    exponents
                        .iter()
                        .map(|(atom, [a, b])| (*atom, pick(a, b)))
                        .filter(|(_, exponent)| exponent.sign().is_ne())
                        .collect()
                };
                let middle = part(&|a, b| &(a + b) * &Rational::HALF);
                if !seen.contains(&middle) || candidates.len() >= 2 * MAX_CANDIDATES {
                    continue;
                }
                let factor = part(&|a, b| a.min(b).clone());
                let (u, v) =
                    (part(&|a, b| &(a - a.min(b)) * &Rational::HALF), part(&|a, b| &(b - a.min(b)) * &Rational::HALF));
                let signs = self.monomial_signs(&factor).times(Signs::NOT_NEGATIVE);
                if signs == Signs::ANY {
                    continue;
                }
                let mut ratios = vec![Rational::ONE];
                if let Some(mixed) = weight(&middle) {
                    ratios.extend(weight(first).and_then(|a| Some(&(&mixed * &Rational::HALF) * &a.recip()?)));
                    ratios.extend(weight(second).and_then(|b| Some(&(&b + &b) * &mixed.recip()?)));
                }
                ratios.sort();
                ratios.dedup();
                for ratio in ratios.iter().flat_map(|ratio| [-ratio, ratio.clone()]) {
                    let root = self.cx.add(Poly::term(u.clone(), Rational::ONE), Poly::term(v.clone(), ratio)).ok()?;
                    let poly = self.times(&self.times(&root, &root)?, &Poly::term(factor.clone(), Rational::ONE))?;
                    candidates.push(Candidate {
                        poly,
                        signs,
                        facts: Vec::new(),
                        factor: factor.clone(),
                        root: Some(root),
                    });
                }
            }
        }
        Some(())
    }

    fn combine(&mut self, goal: &Poly, strict: bool, mut candidates: Vec<Candidate>) -> Option<Id> {
        let mut rows: BTreeMap<Monomial, usize> = BTreeMap::from([(Vec::new(), 0)]);
        for (monomial, _) in candidates.iter().flat_map(|candidate| &candidate.poly.0).chain(&goal.0) {
            if !rows.contains_key(monomial) {
                rows.insert(monomial.clone(), rows.len());
            }
        }
        for factor in rows.keys().filter(|_| self.is_ordered).collect::<Vec<_>>() {
            let signs = self.monomial_signs(factor);
            if signs.excludes(Signs::NEGATIVE) || signs.excludes(Signs::POSITIVE) {
                let poly = Poly::term(factor.clone(), Rational::ONE);
                candidates.push(Candidate { poly, signs, facts: Vec::new(), factor: factor.clone(), root: None });
            }
        }
        let column = |poly: &Poly, is_strict| Column {
            entries: poly.0.iter().map(|(monomial, entry)| (rows[monomial], entry.clone())).collect(),
            is_strict,
        };
        // Column 0 is the negated goal. An equation can be used either way round.
        let (mut columns, mut origins) = (vec![column(&minus(goal), !strict)], vec![(0, false)]);
        for (at, candidate) in candidates.iter().enumerate() {
            let is_strict = candidate.signs.excludes(Signs::ZERO);
            for (is_negated, other) in [(false, Signs::NEGATIVE), (true, Signs::POSITIVE)] {
                if candidate.signs.excludes(other) && !candidate.poly.is_zero() {
                    let mut column = column(&candidate.poly, is_strict);
                    column.entries.iter_mut().filter(|_| is_negated).for_each(|(_, entry)| *entry = -&*entry);
                    columns.push(column);
                    origins.push((at, is_negated));
                }
            }
        }
        self.cx.spend(12 * columns.len() as u64).ok()?;
        let found = cancel(&columns, rows.len(), self.cx.grid.budget)?;
        let share = found.iter().find(|(at, _)| *at == 0).and_then(|(_, share)| share.recip());
        let mut terms = Vec::new();
        for (at, multiplier) in found.into_iter().filter(|(at, multiplier)| *at > 0 && multiplier.sign().is_ne()) {
            let (candidate, is_negated) = (&candidates[origins[at].0], origins[at].1);
            let mut factors = candidate.facts.clone();
            if !candidate.factor.is_empty() {
                let signs = self.monomial_signs(&candidate.factor);
                factors.push(self.add(Poly::term(candidate.factor.clone(), Rational::ONE), signs, How::Evident));
            }
            if let Some(root) = &candidate.root {
                factors.push(self.square(root)?);
            }
            let multiplier = &multiplier * share.as_ref().unwrap_or(&Rational::ONE);
            terms.push((if is_negated { -&multiplier } else { multiplier }, factors));
        }
        if share.is_none() || goal.as_rational().is_some_and(|constant| constant.sign().is_lt()) {
            let constant = if share.is_none() { Poly::default() } else { goal.clone() };
            self.absurd = Some(self.sum(constant, terms));
            return None;
        }
        Some(match terms.as_slice() {
            [(multiplier, factors)] if *multiplier == Rational::ONE && factors.len() == 1 => factors[0],
            _ => self.sum(goal.clone(), terms),
        })
    }

    pub fn square(&mut self, root: &Poly) -> Option<Id> {
        Some(self.add(self.cx.mul(root, root).ok()?, Signs::NOT_NEGATIVE, How::Square(root.clone())))
    }
}
