//! The signs that a value can take, and its enclosure.

use num_bigint::BigInt;
use num_traits::Signed;

use super::context::{Atom, AtomId, Context};
use super::interval::Interval;
use super::poly::Poly;
use super::{Binder, Rational, Result, Signs, Stop};

fn signs_of(x: &Interval) -> Signs {
    Signs::when(x.lo.is_negative(), !x.lo.is_positive() && !x.hi.is_negative(), x.hi.is_positive())
}

/// The signs of `poly`, where it is a multiple of `known` plus a constant.
pub fn signs_from(known: &Poly, signs: Signs, poly: &Poly) -> Signs {
    let ((constant, terms), (known_constant, known_terms)) = (poly.split_constant(), known.split_constant());
    let pairs = || terms.iter().zip(known_terms);
    if terms.len() != known_terms.len() || terms.is_empty() || pairs().any(|(a, b)| a.0 != b.0) {
        return Signs::ANY;
    }
    let factor = known.leading().recip().map(|inverse| &poly.leading() * &inverse);
    factor.filter(|factor| pairs().all(|(a, b)| a.1 == &b.1 * factor)).map_or(Signs::ANY, |factor| {
        let rest = constant - &(known_constant * &factor);
        signs.times(Signs::of(factor.sign())).plus(Signs::of(rest.sign()))
    })
}

pub fn look_up(facts: &[(Poly, Signs)], poly: &Poly) -> Signs {
    facts.iter().fold(Signs::ANY, |signs, (known, known_signs)| signs.and(signs_from(known, *known_signs, poly)))
}

/// An enclosure that cannot be had only leaves a sign open.
pub fn if_enclosed(enclosure: Result<Interval>) -> Result<Option<Interval>> {
    match enclosure {
        Err(Stop::Imprecise | Stop::TooLarge) => Ok(None),
        other => other.map(Some),
    }
}

impl Context<'_> {
    /// The signs of a real value. Only an exact rewriting to nothing shows that it is zero.
    pub fn signs(&mut self, poly: &Poly) -> Result<Signs> {
        let mut signs = self.evident_signs(poly)?;
        if !signs.is_settled() {
            let (numerator, factor) = self.numerator(poly)?;
            if numerator != *poly {
                signs = signs.and(self.evident_signs(&numerator)?.times(factor));
            }
            if !signs.is_settled() && self.without_cosine_products(numerator)?.is_zero() {
                return Ok(Signs::ZERO);
            }
        }
        Ok(signs)
    }

    pub fn evident_signs(&mut self, poly: &Poly) -> Result<Signs> {
        let mut sum = Signs::ZERO;
        for (monomial, coefficient) in &poly.0 {
            let mut term = Signs::of(coefficient.sign());
            for (atom, exponent) in monomial {
                term = term.times(self.factor_signs(*atom, exponent)?);
            }
            sum = sum.plus(term);
        }
        if sum.is_settled() {
            return Ok(sum);
        }
        self.spend((self.known.len() * poly.0.len()) as u64 / 4)?;
        sum = sum.and(look_up(&self.known, poly));
        if sum.is_settled() {
            return Ok(sum);
        }
        Ok(if_enclosed(self.enclose(poly))?.map_or(sum, |enclosure| sum.and(signs_of(&enclosure))))
    }

    /// The signs of a power that occurs in a value, and so is defined.
    pub fn factor_signs(&mut self, atom: AtomId, exponent: &Rational) -> Result<Signs> {
        self.spend(4)?;
        let mut signs = self.atom_signs(atom)?;
        if !exponent.is_integer() {
            signs = signs.and(Signs::NOT_NEGATIVE);
        } else if exponent.is_even() {
            signs = signs.squared();
        }
        Ok(if exponent.sign().is_lt() { signs.and(Signs::NOT_ZERO) } else { signs })
    }

    pub fn atom_signs(&mut self, atom: AtomId) -> Result<Signs> {
        if let Some(signs) = self.atoms[atom].signs {
            return Ok(signs);
        }
        let signs = match self.atoms[atom].atom.clone() {
            Atom::Radicand(radicand) if radicand.sign().is_lt() => {
                return Err(Stop::Unsupported("a complex number has no sign"));
            }
            Atom::Pi | Atom::Exp(_) | Atom::Radicand(_) => Signs::POSITIVE,
            Atom::Base(inner) | Atom::Arctan(inner) => self.signs(&inner)?,
            Atom::Log(inner) => self.signs(&self.sub(&inner, &Rational::ONE.into())?)?,
            Atom::Cos(_) | Atom::Unknown => if_enclosed(self.enclose_atom(atom))?.map_or(Signs::ANY, |x| signs_of(&x)),
            Atom::Floor(inner) if self.signs(&inner)?.within(Signs::NOT_NEGATIVE) => Signs::NOT_NEGATIVE,
            Atom::Factorial(_) | Atom::Index { integer: true, .. } => Signs::POSITIVE,
            Atom::Parity(_) => Signs::NOT_ZERO,
            // 0⁰ is 1, and a negative base gives either sign.
            Atom::Power([base, _]) => self.signs(&base).map(|signs| signs.or(Signs::POSITIVE))?,
            Atom::Binomial([top, _]) if self.is_integer(&top) && self.signs(&top)?.within(Signs::NOT_NEGATIVE) => {
                Signs::NOT_NEGATIVE
            }
            // Any of these may be empty. An integral's ends are in order.
            Atom::Bound(binder, _, term) => match self.signs(&term)? {
                signs if binder == Binder::Product && signs.within(Signs::NOT_NEGATIVE) => signs.or(Signs::POSITIVE),
                signs if binder != Binder::Product => signs.plus(signs).or(Signs::ZERO),
                _ => Signs::ANY,
            },
            Atom::Index { ends: [Some(lower), _], .. } if self.signs(&lower)?.within(Signs::NOT_NEGATIVE) => {
                Signs::POSITIVE
            }
            _ => Signs::ANY,
        };
        let signs = signs.and(look_up(&self.known, &Poly::power_of(atom, Rational::ONE)));
        self.atoms[atom].signs = Some(signs);
        Ok(signs)
    }

    pub fn enclose(&mut self, poly: &Poly) -> Result<Interval> {
        let mut sum = Interval::point(BigInt::ZERO);
        // The constant comes last, since an unknown may have no enclosure at all.
        for (monomial, coefficient) in poly.0.iter().rev() {
            let mut product = None;
            for (atom, exponent) in monomial {
                let factor = self.enclose_power(*atom, exponent)?;
                product = Some(if let Some(earlier) = product { self.grid.mul(&earlier, &factor)? } else { factor });
            }
            sum = sum.add(&self.grid.scale(&product.unwrap_or_else(|| self.grid.one()), coefficient)?);
        }
        Ok(sum)
    }

    fn enclose_power(&mut self, atom: AtomId, exponent: &Rational) -> Result<Interval> {
        let grid = self.grid;
        if let Atom::Exp(inner) = &self.atoms[atom].atom {
            return grid.exp(&grid.scale(&self.enclose(&inner.clone())?, exponent)?);
        }
        let base = self.enclose_atom(atom)?;
        let (numer, denom) = exponent.parts();
        let root = match u32::try_from(denom) {
            Ok(1) => base,
            Ok(degree @ 2..=6) => grid.root(&base, degree)?,
            _ => return grid.exp(&grid.scale(&grid.log(&base)?, exponent)?),
        };
        grid.power(&if numer.is_negative() { grid.div(&grid.one(), &root)? } else { root }, &numer.abs())
    }

    fn enclose_atom(&mut self, atom: AtomId) -> Result<Interval> {
        if let Some(enclosure) = &self.atoms[atom].enclosure {
            return enclosure.clone();
        }
        let grid = self.grid;
        let around_zero = |radius: Interval| Interval { lo: -&radius.hi, hi: radius.hi };
        let enclosure = match self.atoms[atom].atom.clone() {
            Atom::Pi => grid.pi(),
            Atom::Radicand(radicand) if radicand.sign().is_gt() => grid.scale(&grid.one(), &radicand),
            Atom::Base(inner) => self.enclose(&inner),
            Atom::Exp(_) => self.enclose_power(atom, &Rational::ONE),
            Atom::Log(inner) => self.enclose(&inner).and_then(|x| grid.log(&x)),
            Atom::Cos(inner) => {
                if_enclosed(self.enclose(&inner))?.map_or(Ok(around_zero(grid.one())), |x| grid.cos(&x))
            }
            Atom::Arctan(inner) => match if_enclosed(self.enclose(&inner))? {
                Some(x) => grid.arctan(&x),
                None => Ok(around_zero(grid.pi()?.shr(1))),
            },
            _ => Err(Stop::Imprecise),
        };
        self.atoms[atom].enclosure.insert(enclosure).clone()
    }
}
