//! Limits, by expansion in powers of a small positive t.
//!
//! The variable becomes a ± t or ±1/t. A value is then written as a sum of terms c tᵖ (log t)ⁿ and an
//! error that is o(t^q) for every q below the expansion's `order`. Logarithms never change such a bound.

use super::context::{Atom, AtomId, Context};
use super::poly::{Monomial, Poly, exponent_of};
use super::{Expr, Op, Rational, Result, Signs, Stop};

const NO_LIMIT: Stop = Stop::Unsupported("no expansion shows that the limit exists");
/// How many terms of each Taylor series are kept.
const TERMS: i64 = 6;
/// The order of an expansion that has no error.
const EXACT: i64 = 1000;

struct Expansion {
    terms: Poly,
    order: Rational,
}

/// The atoms t and log t.
#[derive(Clone, Copy)]
struct Scale {
    t: AtomId,
    log: AtomId,
}

impl Expansion {
    fn exact(terms: Poly) -> Self {
        Self { terms, order: EXACT.into() }
    }

    /// The value is o(t^q) for every q below this.
    fn size(&self, scale: Scale) -> Rational {
        self.terms.0.iter().map(|(monomial, _)| exponent_of(scale.t, monomial)).fold(self.order.clone(), Rational::min)
    }
}

impl Context<'_> {
    pub fn limit(&mut self, name: &str, target: &Expr, from_above: bool, body: &Expr) -> Result<Poly> {
        let t = self.unknown(Signs::POSITIVE, Err(Stop::Imprecise));
        let scale = Scale { t: self.atoms.len() - 1, log: self.intern(Atom::Log(t.clone())) };
        let near = match target.infinity() {
            Some(is_positive) => Poly::term(vec![(scale.t, (-1).into())], (if is_positive { 1 } else { -1 }).into()),
            None => {
                let target = self.real_value(target)?;
                if from_above { self.add(target, t)? } else { self.sub(&target, &t)? }
            }
        };
        if body
            .any(&|part| matches!(part, Expr::Bind(..)) || matches!(part, Expr::Apply(Op::Factorial | Op::Binomial, _)))
        {
            return Err(NO_LIMIT);
        }
        // The conditions under which the body is defined are collected, and must hold for small t.
        // Without a statement, no atom is made that is defined only by assumption.
        let (before, statement, atoms) = (self.domain.len(), self.statement, self.atoms.len());
        let value = self.assuming(true, |context| context.at(name, near, body));
        let conditions = self.domain.split_off(before);
        if statement.is_some() && self.atoms[atoms..].iter().any(|entry| matches!(entry.atom, Atom::Power(_))) {
            // No caller may go on: the atom would count as defined on a second try.
            return Err(Stop::TooLarge);
        }
        for (condition, allowed) in conditions {
            let expansion = self.expand(scale, &condition)?;
            let (monomial, coefficient) = self.dominant(scale, &expansion)?;
            if !self.signs_near_zero(scale, &monomial, &coefficient)?.within(allowed) {
                return Err(NO_LIMIT);
            }
        }
        let expansion = self.expand(scale, self.real(&value?)?)?;
        let [large, constant, _] = self.by_size(scale, expansion.terms)?;
        if large.is_zero() && expansion.order.sign().is_gt() { Ok(constant) } else { Err(NO_LIMIT) }
    }

    /// The terms that grow, those that are constant, and those that tend to zero.
    fn by_size(&mut self, scale: Scale, terms: Poly) -> Result<[Poly; 3]> {
        let mut parts: [Poly; 3] = Default::default();
        for term in terms.0 {
            let (power, logs) = (exponent_of(scale.t, &term.0), exponent_of(scale.log, &term.0));
            match power.sign() {
                sign if sign.is_gt() => parts[2].0.push(term),
                sign if sign.is_lt() || logs.sign().is_gt() => parts[0].0.push(term),
                _ if logs.sign().is_eq() => parts[1].0.push(term),
                _ => parts[2].0.push(term),
            }
        }
        Ok(parts)
    }

    /// The largest tᵖ (log t)ⁿ of the expansion, and its coefficient, which is not zero.
    fn dominant(&mut self, scale: Scale, expansion: &Expansion) -> Result<(Monomial, Poly)> {
        let rank = |monomial: &Monomial| (exponent_of(scale.t, monomial), -&exponent_of(scale.log, monomial));
        let best = expansion.terms.0.iter().map(|(monomial, _)| rank(monomial)).min().ok_or(NO_LIMIT)?;
        let terms = Poly(expansion.terms.0.iter().filter(|(monomial, _)| rank(monomial) == best).cloned().collect());
        let inverse = self.product_of(vec![(scale.t, -&best.0), (scale.log, best.1.clone())], Rational::ONE)?;
        let coefficient = self.mul(&terms, &inverse)?;
        let is_sure = best.0 < expansion.order && self.signs(&coefficient)?.within(Signs::NOT_ZERO);
        is_sure
            .then(|| (inverse.factors().map(|(atom, exponent)| (*atom, -exponent)).collect(), coefficient))
            .ok_or(NO_LIMIT)
    }

    fn signs_near_zero(&mut self, scale: Scale, monomial: &Monomial, coefficient: &Poly) -> Result<Signs> {
        let of_logs = if exponent_of(scale.log, monomial).is_even() { Signs::POSITIVE } else { Signs::NEGATIVE };
        Ok(self.signs(coefficient)?.times(of_logs))
    }

    fn depends_on(&self, t: AtomId, atom: AtomId) -> Result<bool> {
        self.spend(4)?;
        for (inner, _) in self.atoms[atom].atom.arguments().iter().flat_map(Poly::factors).filter(|_| atom > t) {
            if self.depends_on(t, *inner)? {
                return Ok(true);
            }
        }
        Ok(atom == t)
    }

    fn expand(&mut self, scale: Scale, poly: &Poly) -> Result<Expansion> {
        let mut sum = Expansion::exact(Poly::default());
        for (monomial, coefficient) in &poly.0 {
            let (mut product, mut exponent) = (Expansion::exact(coefficient.clone().into()), Poly::default());
            for (atom, power) in monomial {
                // Exponentials are taken together, since one may grow as another falls.
                if let Atom::Exp(inner) = &self.atoms[*atom].atom {
                    exponent = self.add(exponent, self.scale(inner, power)?)?;
                } else {
                    let factor = self.expand_factor(scale, *atom, power)?;
                    product = self.expanded_product(scale, &product, &factor)?;
                }
            }
            let factor = self.expand_exp(scale, &exponent)?;
            let product = self.expanded_product(scale, &product, &factor)?;
            sum = Expansion { terms: self.add(sum.terms, product.terms)?, order: sum.order.min(product.order) };
        }
        Ok(sum)
    }

    fn expanded_product(&mut self, scale: Scale, a: &Expansion, b: &Expansion) -> Result<Expansion> {
        let order = (&a.order + &b.size(scale)).min(&b.order + &a.size(scale));
        let mut terms = self.mul(&a.terms, &b.terms)?;
        terms.0.retain(|(monomial, _)| exponent_of(scale.t, monomial) < order);
        Ok(Expansion { terms, order })
    }

    /// f(centre + small) by Taylor's theorem, where f is smooth at `centre` and `small` is a power of t.
    fn taylor(&mut self, scale: Scale, f: Expr, centre: &Poly, small: &Expansion) -> Result<Expansion> {
        let size = Some(small.size(scale)).filter(|size| size.sign().is_gt()).ok_or(NO_LIMIT)?;
        let mut sum = Expansion { terms: Poly::default(), order: &size * &TERMS.into() };
        let (mut derivative, mut power) = (f, Expansion::exact(Rational::ONE.into()));
        for n in 1..=TERMS {
            let coefficient = self.assuming(false, |context| context.at("u", centre.clone(), &derivative))?;
            sum.terms = self.add(sum.terms, self.mul(&coefficient, &power.terms)?)?;
            sum.order = sum.order.min(power.order.clone());
            derivative = self.derivative(&derivative, "u")?.over(n.into());
            power = self.expanded_product(scale, &power, small)?;
        }
        Ok(sum)
    }

    fn expand_exp(&mut self, scale: Scale, exponent: &Poly) -> Result<Expansion> {
        if exponent.is_zero() {
            return Ok(Expansion::exact(Rational::ONE.into()));
        }
        let inner = self.expand(scale, exponent)?;
        let [large, constant, small] = self.by_size(scale, inner.terms.clone())?;
        if large.is_zero() {
            let small = Expansion { terms: small, order: inner.order };
            return self.taylor(scale, Op::Exp.of([Expr::Variable("u".into())]), &constant, &small);
        }
        // exp(-c/tᵖ) is smaller than every power of t.
        let (monomial, coefficient) = self.dominant(scale, &inner)?;
        let vanishes = exponent_of(scale.t, &monomial).sign().is_lt()
            && self.signs_near_zero(scale, &monomial, &coefficient)? == Signs::NEGATIVE;
        vanishes.then(|| Expansion::exact(Poly::default())).ok_or(NO_LIMIT)
    }

    fn expand_factor(&mut self, scale: Scale, atom: AtomId, power: &Rational) -> Result<Expansion> {
        if atom == scale.t || atom == scale.log && power.is_integer() || !self.depends_on(scale.t, atom)? {
            return Ok(Expansion::exact(Poly::power_of(atom, power.clone())));
        }
        let u = || Expr::Variable("u".into());
        let kind = self.atoms[atom].atom.clone();
        let inner = self.expand(scale, kind.arguments().first().ok_or(NO_LIMIT)?)?;
        let [large, constant, small] = self.by_size(scale, inner.terms.clone())?;
        let (is_finite, small) = (large.is_zero(), Expansion { terms: small, order: inner.order.clone() });
        let base = match kind {
            Atom::Base(_) => inner,
            Atom::Cos(_) if is_finite => self.taylor(scale, Op::Cos.of([u()]), &constant, &small)?,
            Atom::Cos(_) => Expansion { terms: Poly::default(), order: Rational::ZERO },
            Atom::Arctan(_) if is_finite => self.taylor(scale, Op::Arctan.of([u()]), &constant, &small)?,
            // arctan x = ±π/2 - arctan(1/x).
            Atom::Arctan(_) => {
                let (monomial, coefficient) = self.dominant(scale, &inner)?;
                let half = match self.signs_near_zero(scale, &monomial, &coefficient)? {
                    Signs::POSITIVE => 2,
                    Signs::NEGATIVE => -2,
                    _ => return Err(NO_LIMIT),
                };
                let inverse = self.raised(scale, &inner, &(-1).into())?;
                self.taylor(
                    scale,
                    Op::Pi.of([]).over(half.into()).minus(Op::Arctan.of([u()])),
                    &Poly::default(),
                    &inverse,
                )?
            }
            // log(c tᵖ (1 + r)) = log c + p log t + log(1 + r).
            Atom::Log(_) => {
                let (leading, rest) = self.factored(scale, &inner)?;
                let tail = self.taylor(scale, Op::Log.of([u()]), &Rational::ONE.into(), &rest)?;
                if leading.factors().any(|(atom, _)| *atom == scale.log) {
                    return Err(NO_LIMIT);
                }
                let log = self.assuming(false, |context| context.log(&leading))?;
                let is_split =
                    log.factors().all(|(atom, _)| *atom == scale.log || self.depends_on(scale.t, *atom) == Ok(false));
                Expansion { terms: self.add(tail.terms, is_split.then_some(log).ok_or(NO_LIMIT)?)?, order: tail.order }
            }
            _ => return Err(NO_LIMIT),
        };
        self.raised(scale, &base, power)
    }

    /// The value as its dominant term times 1 + r, and r.
    fn factored(&mut self, scale: Scale, value: &Expansion) -> Result<(Poly, Expansion)> {
        let (monomial, coefficient) = self.dominant(scale, value)?;
        let inverse = Poly::term(monomial.iter().map(|(atom, exponent)| (*atom, -exponent)).collect(), Rational::ONE);
        let inverse = Expansion::exact(self.div(&inverse, &coefficient)?);
        let leading = self.mul(&coefficient, &Poly::term(monomial, Rational::ONE))?;
        let rest = Expansion { terms: self.sub(&value.terms, &leading)?, order: value.order.clone() };
        Ok((leading, self.expanded_product(scale, &rest, &inverse)?))
    }

    fn raised(&mut self, scale: Scale, base: &Expansion, power: &Rational) -> Result<Expansion> {
        if let Some((count @ 1..=16, 1)) = power.small_parts() {
            let one = Expansion::exact(Rational::ONE.into());
            return (0..count).try_fold(one, |product, _| self.expanded_product(scale, &product, base));
        }
        let (_, rest) = self.factored(scale, base)?;
        let (monomial, coefficient) = self.dominant(scale, base)?;
        if !power.is_integer() && exponent_of(scale.log, &monomial).sign().is_ne() {
            return Err(NO_LIMIT);
        }
        let coefficient = self.assuming(false, |context| context.power(&coefficient, power))?;
        let monomial = monomial.into_iter().map(|(atom, exponent)| (atom, &exponent * power)).collect();
        let leading = Expansion::exact(self.mul(&coefficient, &Poly::term(monomial, Rational::ONE))?);
        let f = Op::Pow.of([Expr::Variable("u".into()), Expr::Number(power.clone())]);
        let tail = self.taylor(scale, f, &Rational::ONE.into(), &rest)?;
        self.expanded_product(scale, &leading, &tail)
    }
}
