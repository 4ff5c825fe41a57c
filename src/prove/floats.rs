//! Normal forms at a point, in floating point. This only guides the search.

use std::cell::RefCell;

use num_traits::ToPrimitive;

use crate::kernel::{Atom, AtomId, Binder, Context, Poly, Rational, Signs};

/// Longer sums have no value here.
const MAX_COUNT: f64 = 64.0;

pub fn to_float(value: &Rational) -> f64 {
    if let Some((numer, denom)) = value.small_parts() {
        return numer as f64 / denom as f64;
    }
    let (numer, denom) = value.parts();
    num_rational::BigRational::new_raw(numer, denom).to_f64().unwrap_or(f64::NAN)
}

/// The simplest fraction within `tolerance` of `value`, relative to its size.
pub fn to_fraction(value: f64, tolerance: f64) -> Option<Rational> {
    let (mut rest, mut last, mut current) = (value, (0.0, 1.0), (1.0, 0.0));
    for _ in 0..40 {
        let whole = rest.floor();
        (last, current) = (current, (whole * current.0 + last.0, whole * current.1 + last.1));
        if !current.0.is_finite() || current.0.abs().max(current.1) > 9e15 {
            return None;
        }
        if (current.0 / current.1 - value).abs() <= tolerance * value.abs() + 1e-15 {
            return Some(&Rational::from(current.0 as i64) * &Rational::from(current.1 as i64).recip()?);
        }
        rest = 1.0 / (rest - whole);
    }
    None
}

pub fn scramble(seed: u64) -> u64 {
    let mixed = (seed ^ seed >> 30).wrapping_add(0x9e37_79b9_7f4a_7c15).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb) >> 11
}

/// A value, and the size of the terms that it was added up from, which bounds its rounding error.
#[derive(Clone, Copy)]
pub struct Measured {
    pub value: f64,
    pub size: f64,
}

impl Measured {
    /// No sign at all where it is undefined.
    pub fn sign(self) -> Signs {
        match self.value {
            value if !value.is_finite() => Signs::NONE,
            value if value.abs() <= 1e-12 * self.size => Signs::ZERO,
            value if value > 0.0 => Signs::POSITIVE,
            _ => Signs::NEGATIVE,
        }
    }
}

/// A value for each variable and each value of an unknown function.
#[derive(Clone, Default)]
pub struct Point {
    /// By atom. An atom that has none gets a value from `seed`.
    chosen: Vec<Option<f64>>,
    pub seed: u64,
    known: RefCell<Vec<Option<f64>>>,
    /// The values that unknown functions took inside sums.
    pub inner_calls: RefCell<Vec<(String, Vec<f64>, f64)>>,
}

impl Point {
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    pub fn set(&mut self, atom: AtomId, value: f64) {
        self.chosen.resize(self.chosen.len().max(atom + 1), None);
        self.chosen[atom] = Some(value);
        // An atom's arguments come before it.
        self.known.get_mut().truncate(atom);
        self.inner_calls.get_mut().clear();
    }

    pub fn measure(&self, cx: &Context, poly: &Poly) -> Measured {
        self.measure_in(cx, poly, &mut [0.0; 16])
    }

    pub fn of_atom(&self, cx: &Context, atom: AtomId) -> f64 {
        self.atom_in(cx, atom, &mut [0.0; 16])
    }

    fn measure_in(&self, cx: &Context, poly: &Poly, indices: &mut [f64; 16]) -> Measured {
        let mut sum = Measured { value: 0.0, size: 0.0 };
        for (monomial, coefficient) in &poly.0 {
            let mut term = to_float(coefficient);
            for (atom, exponent) in monomial {
                let base = self.atom_in(cx, *atom, indices);
                term *= match exponent.small_parts() {
                    Some((1, 1)) => base,
                    Some((whole, 1)) => base.powi(whole as i32),
                    Some((1, 2)) => base.sqrt(),
                    _ => base.powf(to_float(exponent)),
                };
            }
            sum = Measured { value: sum.value + term, size: sum.size + term.abs() };
        }
        if cx.spend(1 + poly.0.len() as u64 / 2).is_ok() { sum } else { Measured { value: f64::NAN, ..sum } }
    }

    fn atom_in(&self, cx: &Context, atom: AtomId, indices: &mut [f64; 16]) -> f64 {
        if let Some(Some(value)) = self.known.borrow().get(atom) {
            return *value;
        }
        let value = self.compute(cx, atom, indices);
        if cx.atoms[atom].indices == 0 {
            let mut known = self.known.borrow_mut();
            let length = known.len().max(atom + 1);
            known.resize(length, None);
            known[atom] = Some(value);
        }
        value
    }

    fn compute(&self, cx: &Context, atom: AtomId, indices: &mut [f64; 16]) -> f64 {
        let chosen = self.chosen.get(atom).copied().flatten();
        let mut of = |poly: &Poly| {
            let measured = self.measure_in(cx, poly, indices);
            if measured.sign() == Signs::ZERO { 0.0 } else { measured.value }
        };
        let falling = |top: f64, count: f64| {
            if (0.0..170.0).contains(&count) {
                (0..count as i32).map(|at| top - f64::from(at)).product()
            } else {
                f64::NAN
            }
        };
        match &cx.atoms[atom].atom {
            Atom::Pi => std::f64::consts::PI,
            Atom::Radicand(number) => to_float(number),
            Atom::Base(inner) => of(inner),
            Atom::Exp(inner) => of(inner).exp(),
            Atom::Log(inner) => Some(of(inner)).filter(|x| *x > 0.0).map_or(f64::NAN, f64::ln),
            Atom::Cos(inner) => Some(of(inner).cos()).filter(|cos| cos.is_nan() || cos.abs() > 1e-15).unwrap_or(0.0),
            Atom::Arctan(inner) => of(inner).atan(),
            Atom::Floor(inner) => (of(inner) + 1e-11).floor(),
            Atom::Factorial(inner) => Some(of(inner)).map_or(0.0, |n| falling(n, n)),
            Atom::Parity(inner) => (-1f64).powf(of(inner).round()),
            Atom::Power([base, exponent]) => of(base).powf(of(exponent)),
            Atom::Binomial([top, bottom]) => match of(bottom) {
                k if k < 0.0 => 0.0,
                k => falling(of(top), k) / falling(k, k),
            },
            Atom::Index { depth, .. } => indices[*depth as usize],
            Atom::Call(name, arguments) => {
                let arguments: Vec<_> = arguments.iter().map(of).collect();
                self.call(cx, atom, name, arguments, chosen)
            }
            Atom::Bound(binder, index, term) if chosen.is_none() => self.bound(cx, *binder, *index, term, indices),
            _ => chosen.unwrap_or_else(|| (1 + scramble(self.seed ^ atom as u64) % 5) as f64),
        }
    }

    /// A function has one value at one place, whichever atoms name it.
    fn call(&self, cx: &Context, atom: AtomId, name: &str, arguments: Vec<f64>, chosen: Option<f64>) -> f64 {
        let is_inner = cx.atoms[atom].indices != 0;
        let is_here =
            |other: &Poly, argument: &f64| (self.measure(cx, other).value - argument).abs() <= 1e-12 * argument.abs();
        for (other, entry) in cx.atoms[..atom].iter().enumerate() {
            if let Atom::Call(found, others) = &entry.atom
                && found == name
                && entry.indices == 0
                && others.len() == arguments.len()
                && others.iter().zip(&arguments).all(|(other, argument)| is_here(other, argument))
            {
                return self.of_atom(cx, other);
            }
        }
        let place = arguments.iter().map(|argument| argument.to_bits()).chain(name.bytes().map(u64::from));
        let value = (place.fold(self.seed, |seed, part| scramble(seed ^ part)) % 7) as f64 - 2.0;
        let mut inner = self.inner_calls.borrow_mut();
        let listed = inner.iter().any(|(found, place, _)| found == name && *place == arguments);
        if is_inner && !listed {
            inner.push((name.to_owned(), arguments, value));
        }
        if listed { value } else { chosen.unwrap_or(value) }
    }

    fn bound(&self, cx: &Context, binder: Binder, index: AtomId, term: &Poly, indices: &mut [f64; 16]) -> f64 {
        let Atom::Index { depth, ends, .. } = &cx.atoms[index].atom else { return f64::NAN };
        let [from, to] = ends.each_ref().map(|end| end.as_ref().map(|end| self.measure_in(cx, end, indices).value));
        let outer = indices[*depth as usize];
        let terms = |count: f64, indices: &mut [f64; 16]| -> Vec<f64> {
            let at = |k: i32| {
                indices[*depth as usize] = f64::from(k);
                self.measure_in(cx, term, indices).value
            };
            (1..=count as i32).map(at).collect()
        };
        let value = match (binder, from, to) {
            (Binder::Sum, _, Some(count)) if count <= MAX_COUNT => terms(count.round(), indices).iter().sum(),
            (Binder::Product, _, Some(count)) if count <= MAX_COUNT => terms(count.round(), indices).iter().product(),
            _ => f64::NAN,
        };
        indices[*depth as usize] = outer;
        value
    }
}
