//! Turns the hypotheses into facts: substitutes equals, and tells the normal form the signs that it can use.

use super::search::{Id, Search, minus};
use crate::kernel::{Atom, AtomId, Expr, Poly, Prop, Rational, Relation, Signs, Source, Step};

impl Search<'_> {
    fn hypothesis(&mut self, at: usize) -> Option<Id> {
        let is_usable = self.statement.hypotheses[at].is_plain() && self.left_out != Some(at);
        is_usable.then(|| self.apply(Source::Hypothesis(at), &[], |_, _, _| None))?
    }

    /// Replaces a term by its equal wherever an equation can be solved for one.
    pub fn substitute_equals(&mut self) {
        for (at, hypothesis) in self.statement.hypotheses.iter().enumerate() {
            if let Prop::Compare(Relation::Eq, left, right) = &hypothesis.then
                && let Some(id) = self.hypothesis(at)
            {
                self.substitute(id, [left, right]);
            }
        }
    }

    fn substitute(&mut self, id: Id, sides: [&Expr; 2]) -> Option<()> {
        let poly = self.poly(id).clone();
        // The term that is written alone on a side is the one that the equation defines.
        let alone = sides.into_iter().filter(|side| matches!(side, Expr::Variable(_) | Expr::Call(..)));
        let alone: Vec<_> = alone.filter_map(|side| Some((self.value(side)?.as_atom()?, side))).collect();
        let linear =
            poly.0.iter().rev().filter_map(|(monomial, _)| Poly::term(monomial.clone(), Rational::ONE).as_atom());
        for atom in alone.iter().map(|(atom, _)| *atom).chain(linear) {
            let term = Poly::power_of(atom, Rational::ONE);
            let Some(at) = poly.0.iter().position(|(monomial, _)| *monomial == term.0[0].0) else { continue };
            let mut rest = poly.clone();
            let multiple = rest.0.remove(at).1.recip()?;
            let value = self.cx.scale(&rest, &-&multiple).ok()?;
            let is_term = matches!(self.atom(atom), Atom::Variable(_) | Atom::Call(..));
            if !is_term
                || self.atoms_in([&rest]).contains(&atom)
                || self.cx.is_integer(&term) && !self.cx.is_integer(&value)
            {
                continue;
            }
            // The written side keeps its shape, so that signs learnt later simplify it.
            let written = alone
                .iter()
                .find(|(found, _)| *found == atom)
                .map(|(_, side)| if *side == sides[0] { sides[1] } else { sides[0] });
            let value = written
                .filter(|side| self.value(side).is_some_and(|found| found == value))
                .cloned()
                .unwrap_or_else(|| self.reify(&value));
            let fact = if multiple == Rational::ONE {
                id
            } else {
                self.sum(self.cx.scale(&poly, &multiple).ok()?, vec![(multiple, vec![id])])
            };
            self.add_setup(Poly::default(), Signs::ZERO, Step::Substitute(self.reify(&term), value.clone(), fact));
            self.cx.equals.push((atom, value));
            return Some(());
        }
        None
    }

    /// Evaluates the hypotheses anew, with all that is known by now.
    pub fn refresh(&mut self) {
        (self.facts, self.given, self.tried, self.enriched) = Default::default();
        for at in 0..self.statement.hypotheses.len() {
            if let Some(id) = self.hypothesis(at) {
                self.given.push(id);
                self.keep(id);
            }
        }
        if self.statement.where_defined {
            let conditions = self.cx.domain.len();
            self.cx.note_domain(&self.statement.prop);
            if self.cx.domain.len() > conditions
                || self.cx.atoms.iter().any(|entry| matches!(entry.atom, Atom::Power(_) | Atom::Bound(..)))
            {
                self.add_setup(Poly::default(), Signs::ZERO, Step::GoalIsDefined);
            }
        }
        for (poly, _) in self.cx.domain.clone().into_iter().chain(self.cx.known.clone()) {
            let is_current = |search: &mut Self| {
                poly.factors().all(|(atom, _)| search.cx.atoms[*atom].indices == 0)
                    && search.value(&search.reify(&poly)).as_ref() == Some(&poly)
            };
            let is_stated = self.facts.iter().any(|&id| *self.poly(id) == poly);
            if !is_stated
                && is_current(self)
                && let Some(id) = self.evident(&poly)
            {
                self.keep(id);
            }
        }
    }

    pub fn learn(&mut self, id: Id) {
        let (poly, signs) = (self.poly(id).clone(), self.signs(id));
        self.cx.learn(poly.clone(), signs);
        self.add_setup(poly, signs, Step::Learn(id));
    }

    /// The values whose signs matter to the normal form, or to a product, innermost first.
    fn signs_wanted(&mut self, goal: &Poly) -> Vec<Poly> {
        let polys: Vec<&Poly> = self
            .given
            .iter()
            .map(|&id| self.poly(id))
            .chain([goal])
            .chain(self.cx.domain.iter().map(|(poly, _)| poly))
            .collect();
        let atoms = self.atoms_in(polys.iter().copied());
        let inner = (0..self.cx.atoms.len()).filter(|&atom| self.cx.atoms[atom].indices != 0 || atoms.contains(&atom));
        let arguments = inner
            .filter(|&atom| !matches!(self.atom(atom), Atom::Call(..)))
            .flat_map(|atom| self.atom(atom).arguments());
        let is_product = |monomial: &&Vec<(AtomId, Rational)>| {
            monomial.len() > 1 || monomial.iter().any(|(_, exponent)| *exponent != Rational::ONE)
        };
        let products = polys.iter().flat_map(|poly| &poly.0).map(|(monomial, _)| monomial).filter(is_product).flatten();
        let in_products: Vec<_> = products.chain(arguments.flat_map(Poly::factors)).map(|(atom, _)| *atom).collect();
        let mut wanted = Vec::new();
        for atom in atoms {
            match self.atom(atom) {
                _ if let Some(inner) = self.inside_abs(atom) => wanted.push(inner),
                Atom::Base(inner) | Atom::Factorial(inner) => wanted.push(inner.clone()),
                Atom::Power(pair) => wanted.extend(pair.iter().cloned()),
                Atom::Binomial([top, bottom]) => {
                    wanted.extend([bottom.clone()].into_iter().chain(self.cx.sub(top, bottom)))
                }
                Atom::Bound(_, index, _) => {
                    if let Atom::Index { ends: [_, Some(count)], integer: true, .. } = self.atom(*index) {
                        wanted.push(count.clone());
                        wanted.extend(self.atoms_in([count]).into_iter().map(|atom| self.opened(atom)));
                    }
                }
                Atom::Log(inner) => {
                    wanted.extend([inner.clone()].into_iter().chain(self.cx.sub(inner, &Rational::ONE.into())))
                }
                Atom::Variable(_) | Atom::Call(..) | Atom::Floor(_) | Atom::Cos(_) if in_products.contains(&atom) => {
                    wanted.push(self.opened(atom))
                }
                _ => {}
            }
        }
        wanted
    }

    /// Learns the signs that facts state, or with a `depth` that they imply. Says whether it learnt any.
    pub fn learn_signs(&mut self, goal: &Poly, depth: Option<u32>) -> bool {
        let before = self.cx.known.len();
        for poly in self.signs_wanted(goal) {
            let known = self.cx.evident_signs(&poly).unwrap_or(Signs::ANY);
            if known.is_settled() {
                continue;
            }
            let stated: Vec<_> =
                self.facts.iter().copied().filter(|&id| self.stated_signs(id, &poly).and(known) != known).collect();
            stated.into_iter().for_each(|id| self.learn(id));
            let known = self.cx.evident_signs(&poly).unwrap_or(Signs::ANY);
            let Some(depth) = depth.filter(|_| !known.is_settled()) else { continue };
            let seen = self.seen_signs(&poly);
            for (side, other, sign) in
                [(poly.clone(), Signs::NEGATIVE, Signs::POSITIVE), (minus(&poly), Signs::POSITIVE, Signs::NEGATIVE)]
            {
                if seen.allows(other) && !self.points.is_empty() || known.excludes(sign) {
                    continue;
                }
                let found = self
                    .prove(&side, true, depth)
                    .or_else(|| known.allows(other).then(|| self.prove(&side, false, depth))?);
                if let Some(id) = found {
                    self.learn(id);
                    self.keep(id);
                    break;
                }
            }
        }
        self.cx.known.len() > before
    }

    /// What one fact says of the signs of `poly`, where they differ by a factor and a constant.
    pub fn stated_signs(&self, id: Id, poly: &Poly) -> Signs {
        crate::kernel::signs_from(self.poly(id), self.signs(id), poly)
    }
}
