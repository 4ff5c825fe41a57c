//! Proves that a value is positive, or not negative, by reducing it to simpler goals.

use super::linear::cofactor;
use super::search::{How, Id, Search, minus, wanted};
use crate::kernel::{Atom, AtomId, Lemma, Monomial, Poly, Rational, Signs, Source, exponent_of};

impl Search<'_> {
    /// A fact that `poly` has no signs but these.
    pub fn establish(&mut self, poly: &Poly, signs: Signs, depth: u32) -> Option<Id> {
        if !self.is_plausible(poly, signs) {
            return None;
        }
        let below = |search: &mut Self, strict| search.prove(&minus(poly), strict, depth).map(|id| search.negated(id));
        match signs {
            Signs::POSITIVE | Signs::NOT_NEGATIVE => self.prove(poly, signs == Signs::POSITIVE, depth),
            Signs::NEGATIVE | Signs::NOT_POSITIVE => below(self, signs == Signs::NEGATIVE),
            _ if let Some(id) = self.at_sight(poly, signs) => Some(id),
            Signs::ZERO if self.cx.is_same(poly, &Poly::default()).ok()? => Some(self.sum(poly.clone(), Vec::new())),
            Signs::ZERO => {
                let above = self.prove(poly, false, depth)?;
                if self.signs(above) == Signs::ZERO {
                    return Some(above);
                }
                let below = below(self, false)?;
                Some(self.both(above, below))
            }
            _ => self
                .prove(poly, true, depth)
                .or_else(|| below(self, true))
                .or_else(|| self.nonzero_factors(poly, depth)),
        }
    }

    fn nonzero_factors(&mut self, poly: &Poly, depth: u32) -> Option<Id> {
        let (monomial, coefficient) = poly.as_term().filter(|(monomial, _)| {
            monomial.len() > 1
                || poly.as_atom().is_none() && monomial.iter().any(|(_, exponent)| *exponent != Rational::ONE)
        })?;
        let mut factors = Vec::new();
        for (atom, exponent) in monomial {
            let count = exponent.small_parts().filter(|(count, denom)| *denom == 1 && (1..9).contains(count));
            match count {
                Some((count, _)) => {
                    factors.extend(vec![self.establish(&self.opened(*atom), Signs::NOT_ZERO, depth)?; count as usize])
                }
                None => factors.push(self.at_sight(&Poly::power_of(*atom, exponent.clone()), Signs::NOT_ZERO)?),
            }
        }
        Some(self.sum(poly.clone(), vec![(coefficient.clone(), factors)]))
    }

    /// By its shape, or as a multiple of one fact plus a constant.
    fn at_sight(&mut self, poly: &Poly, signs: Signs) -> Option<Id> {
        if let Some(&id) = self.facts.iter().find(|&&id| self.stated_signs(id, poly).within(signs)) {
            if self.poly(id) == poly {
                return Some(id);
            }
            let factor = &poly.leading() * &self.poly(id).leading().recip()?;
            let rest = poly.split_constant().0 - &(self.poly(id).split_constant().0 * &factor);
            let constant = rest.sign().is_ne().then(|| (rest, Vec::new()));
            return Some(self.sum(poly.clone(), [(factor, vec![id])].into_iter().chain(constant).collect()));
        }
        let is_comparable = self.is_ordered || poly.as_rational().is_some();
        is_comparable.then(|| self.evident(poly))?.filter(|&id| self.signs(id).within(signs))
    }

    pub fn prove(&mut self, goal: &Poly, strict: bool, depth: u32) -> Option<Id> {
        self.cx.spend(40).ok()?;
        if self.absurd.is_some() || !self.is_plausible(goal, wanted(strict)) {
            return None;
        }
        let key = (goal.clone(), strict);
        let failed_at = match self.tried.get(&key) {
            Some(Ok(id)) => return Some(*id),
            Some(Err(tried)) if *tried >= depth => return None,
            Some(Err(tried)) => Some(*tried),
            None => None,
        };
        self.tried.insert(key.clone(), Err(depth));
        let found = self.at_sight(goal, wanted(strict)).or_else(|| {
            let expanded = self.expand(goal);
            let mut found =
                failed_at.is_none_or(|depth| depth == 0).then(|| self.linearly(&expanded, strict)).flatten();
            if found.is_none() && depth > 0 {
                if failed_at.is_none_or(|depth| depth == 0)
                    && !self.points.is_empty()
                    && self.find_failure(goal, wanted(strict), 1).is_some()
                {
                    return None;
                }
                found = self.nonlinearly(goal, &expanded, strict, depth - 1);
            }
            found.map(|id| if self.poly(id) == goal { id } else { self.product(goal, vec![id]) })
        })?;
        self.tried.insert(key, Ok(found));
        Some(found)
    }

    fn linearly(&mut self, goal: &Poly, strict: bool) -> Option<Id> {
        if self.is_ordered {
            self.add_bounds(goal);
        }
        self.by_sum_of_facts(goal, strict)
            .or_else(|| self.by_rounding(goal, strict))
            .or_else(|| self.by_difference_from_zero(goal, strict))
    }

    /// An integer that is above -1 is not negative.
    fn by_rounding(&mut self, goal: &Poly, strict: bool) -> Option<Id> {
        let multiple = self.whole_multiple(goal).filter(|_| self.facts.len() > 1)?;
        let whole = self.cx.scale(goal, &multiple).ok()?;
        let constant = whole.split_constant().0.clone();
        let least = if strict { &(-&constant).floor() + &Rational::ONE } else { -&constant.floor() };
        let shift = &(&Rational::ONE - &least) - &constant;
        let above = self.by_sum_of_facts(&self.cx.add(whole, shift.into()).ok()?, true)?;
        let rounded = self.round(above)?;
        self.facts.push(rounded);
        self.at_sight(goal, wanted(strict))
    }

    /// Not negative and not zero.
    fn by_difference_from_zero(&mut self, goal: &Poly, strict: bool) -> Option<Id> {
        let nonzero = (strict && self.facts.iter().any(|&id| self.signs(id) == Signs::NOT_ZERO))
            .then(|| self.at_sight(goal, Signs::NOT_ZERO))??;
        let weak = self.prove(goal, false, 0)?;
        Some(self.both(weak, nonzero))
    }

    fn nonlinearly(&mut self, written: &Poly, goal: &Poly, strict: bool, depth: u32) -> Option<Id> {
        if !self.is_ordered {
            return self.by_sum_of_products(goal, strict, 2).or_else(|| self.by_division(goal, strict, depth));
        }
        if self.compare_functions(goal, depth)
            && let Some(id) = self.linearly(goal, strict)
        {
            return Some(id);
        }
        if let Some((rest, factor)) = self.common_factor(goal, strict) {
            let is_negative = self.signs(factor).allows(Signs::NEGATIVE);
            let signs = if is_negative { wanted(strict).times(Signs::NEGATIVE) } else { wanted(strict) };
            if let Some(id) = self.establish(&rest, signs, depth + 1) {
                return Some(self.product(goal, vec![id, factor]));
            }
        }
        self.by_sum_of_products(goal, strict, 1 + depth.min(2) as usize)
            .or_else(|| self.by_logarithms(written, strict, depth))
            .or_else(|| self.by_squaring(goal, strict, depth))
            .or_else(|| self.by_completing_the_square(goal, strict, depth))
            .or_else(|| self.by_division(goal, strict, depth))
            .or_else(|| self.by_combining_logarithms(goal, strict, depth))
    }

    /// `poly` without its denominators and the factor that its terms share, and the fact that gives the
    /// sign of what was taken out.
    pub fn common_factor(&mut self, poly: &Poly, is_nonzero: bool) -> Option<(Poly, Id)> {
        let mut atoms: Vec<_> = poly.factors().map(|(atom, _)| *atom).collect();
        atoms.sort_unstable();
        atoms.dedup();
        let mut factor = Monomial::new();
        for atom in atoms {
            let mut least = poly.0.iter().map(|(monomial, _)| exponent_of(atom, monomial)).min()?;
            let is_signed = |signs: Signs| {
                signs.is_settled() && signs != Signs::ZERO
                    || !is_nonzero && signs != Signs::ANY && signs != Signs::NOT_ZERO
            };
            if least.sign().is_ne() && !is_signed(self.cx.factor_signs(atom, &least).ok()?) {
                least = &least - &Rational::ONE;
            }
            let is_possible = least.sign().is_gt()
                || poly.factors().any(|(found, exponent)| *found == atom && exponent.sign().is_lt());
            if least.sign().is_ne() && is_possible && is_signed(self.cx.factor_signs(atom, &least).ok()?) {
                factor.push((atom, least));
            }
        }
        // The root of a number would only come back in the other terms.
        factor.retain(|(atom, _)| !matches!(self.atom(*atom), Atom::Radicand(_) | Atom::Parity(_)));
        if factor.is_empty() {
            return None;
        }
        let inverse = Poly::term(factor.iter().map(|(atom, exponent)| (*atom, -exponent)).collect(), Rational::ONE);
        let (rest, signs) = (self.times(poly, &inverse)?, self.monomial_signs(&factor));
        Some((rest, self.add(Poly::term(factor, Rational::ONE), signs, How::Evident)))
    }

    /// goal = quotient × fact + remainder, with a term of the fact divided out.
    fn by_division(&mut self, goal: &Poly, strict: bool, depth: u32) -> Option<Id> {
        let mut options = Vec::new();
        for id in
            self.facts.iter().copied().filter(|&id| self.signs(id) != Signs::NOT_ZERO && self.poly(id).0.len() > 1)
        {
            for lead in self.poly(id).0.iter().filter(|(monomial, _)| !monomial.is_empty()) {
                let Some((quotient, remainder)) = self.divide(goal, self.poly(id), lead) else { continue };
                if (self.signs(id) == Signs::ZERO || self.is_plausible(&quotient, Signs::NOT_NEGATIVE))
                    && self.is_plausible(&remainder, Signs::NOT_NEGATIVE)
                {
                    options.push((id, quotient, remainder));
                }
            }
        }
        options.sort_by_key(|(_, _, remainder)| remainder.factors().count());
        options.into_iter().take(5).find_map(|(id, quotient, remainder)| {
            let is_equation = self.signs(id) == Signs::ZERO;
            let strict_rest = strict.then(|| self.prove(&remainder, true, depth)).flatten();
            let needs_strict = strict && strict_rest.is_none();
            if needs_strict && self.signs(id) != Signs::POSITIVE {
                return None;
            }
            let rest = strict_rest.or_else(|| self.prove(&remainder, false, depth))?;
            let factor = if is_equation {
                self.add(quotient, Signs::ANY, How::Evident)
            } else {
                self.prove(&quotient, needs_strict, depth)?
            };
            Some(self.sum(goal.clone(), vec![(Rational::ONE, vec![factor, id]), (Rational::ONE, vec![rest])]))
        })
    }

    fn divide(
        &self,
        dividend: &Poly,
        divisor: &Poly,
        (lead, coefficient): &(Monomial, Rational),
    ) -> Option<(Poly, Poly)> {
        let (mut quotient, mut remainder, inverse) = (Poly::default(), dividend.clone(), coefficient.recip()?);
        for _ in 0..8 {
            let mut terms: Vec<_> = remainder
                .0
                .iter()
                .filter_map(|(monomial, weight)| Some((cofactor(monomial, lead)?, weight * &inverse)))
                .collect();
            if terms.is_empty() {
                return (!quotient.is_zero()).then_some((quotient, remainder));
            }
            if divisor.0.iter().filter(|(monomial, _)| cofactor(monomial, lead).is_some()).count() > 1 {
                return None;
            }
            terms.sort();
            let part = Poly(terms);
            remainder = self.cx.sub(&remainder, &self.times(&part, divisor)?).ok()?;
            quotient = self.cx.add(quotient, part).ok()?;
        }
        None
    }

    /// 4a (a x² + b x + c) = (2a x + b)² + (4ac - b²).
    fn by_completing_the_square(&mut self, goal: &Poly, strict: bool, depth: u32) -> Option<Id> {
        let mut atoms: Vec<_> = goal.factors().map(|(atom, _)| *atom).collect();
        atoms.sort_unstable();
        atoms.dedup();
        let mut options: Vec<_> = atoms.into_iter().filter_map(|atom| self.as_quadratic(goal, atom)).collect();
        options.sort_by_key(|(_, [_, _, a])| a.factors().count());
        options.into_iter().take(3).find_map(|(x, [c, b, a])| {
            let four_a = self.cx.scale(&a, &4.into()).ok()?;
            let rest = self.cx.sub(&self.times(&four_a, &c)?, &self.times(&b, &b)?).ok()?;
            if !self.is_plausible(&rest, wanted(strict)) {
                return None;
            }
            let divisor = self.prove(&four_a, true, depth)?;
            // A constant leading coefficient leaves one unknown fewer, so this cannot go on for ever.
            let rest = self.prove(&rest, strict, depth + u32::from(a.as_rational().is_some()))?;
            let root = self.cx.add(self.times(&self.cx.scale(&a, &2.into()).ok()?, &x)?, b).ok()?;
            let square = self.square(&root)?;
            let product =
                self.sum(self.times(goal, &four_a)?, vec![(Rational::ONE, vec![square]), (Rational::ONE, vec![rest])]);
            Some(self.quotient(goal.clone(), product, divisor))
        })
    }

    /// A power of the atom in which `poly` is quadratic, and the coefficients from the constant up.
    fn as_quadratic(&self, poly: &Poly, atom: AtomId) -> Option<(Poly, [Poly; 3])> {
        let top =
            poly.0.iter().map(|(monomial, _)| exponent_of(atom, monomial)).max().filter(|top| top.sign().is_gt())?;
        let powers = [Rational::ZERO, &top * &Rational::HALF, top];
        let mut coefficients: [Poly; 3] = Default::default();
        for (monomial, weight) in &poly.0 {
            let at = powers.iter().position(|power| *power == exponent_of(atom, monomial))?;
            coefficients[at]
                .0
                .push((monomial.iter().filter(|(found, _)| *found != atom).cloned().collect(), weight.clone()));
        }
        coefficients.iter_mut().for_each(|coefficient| coefficient.0.sort());
        (!coefficients[1].is_zero()).then(|| (Poly::power_of(atom, powers[1].clone()), coefficients))
    }

    /// Compares the powers of two sides, where that removes a root.
    fn by_squaring(&mut self, goal: &Poly, strict: bool, depth: u32) -> Option<Id> {
        let (root, exponent) = goal
            .factors()
            .filter(|(_, exponent)| !exponent.is_integer())
            .filter(|(atom, _)| !matches!(self.atom(*atom), Atom::Exp(_)))
            .max()?;
        let degree = exponent.small_parts().map(|(_, denom)| denom).filter(|denom| *denom <= 4)?;
        let split = |test: &dyn Fn(&(Monomial, Rational)) -> bool| {
            let (first, second): (Vec<_>, Vec<_>) = goal.0.iter().cloned().partition(test);
            (Poly(first), minus(&Poly(second)))
        };
        let has_root = |(monomial, _): &(Monomial, Rational)| !exponent_of(*root, monomial).is_integer();
        let mut splits = vec![split(&|term| term.1.sign().is_gt()), split(&has_root), split(&|term| !has_root(term))];
        splits.dedup();
        splits.into_iter().filter(|(larger, smaller)| !larger.is_zero() && !smaller.is_zero()).find_map(
            |(larger, smaller)| {
                let values = [smaller, larger, Rational::from(degree).into()];
                self.lemma(Lemma::RootIncreases(strict), &values, depth).map(|id| self.negated(id))
            },
        )
    }

    /// An instance of a lemma, if its conditions follow.
    pub fn lemma(&mut self, lemma: Lemma, values: &[Poly], depth: u32) -> Option<Id> {
        self.apply(Source::Lemma(lemma), values, |search, poly, signs| search.establish(poly, signs, depth))
    }
}
