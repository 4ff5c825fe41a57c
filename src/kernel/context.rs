//! The state of one evaluation: its atoms and the values of its variables.

use std::collections::BTreeMap;

use super::interval::{Grid, Interval};
use super::poly::Poly;
use super::sign::Signs;
use super::{Budget, MAX_PRECISION, Rational, Result, Stop, Witness};

/// An index into `Context::atoms`. An atom's argument holds only earlier atoms, and never `i`.
pub type AtomId = usize;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Atom {
    Pi,
    /// An integer under a root: its exponent lies strictly between 0 and 1. `i` is `Radicand(-1)^(1/2)`.
    Radicand(Rational),
    /// A polynomial that is raised to a power and not yet multiplied out.
    Base(Poly),
    Exp(Poly),
    Log(Poly),
    Cos(Poly),
    Arctan(Poly),
    /// A real number of which only the signs and the enclosure are known.
    Unknown,
}

pub struct Entry {
    pub atom: Atom,
    depth: usize,
    pub signs: Option<Signs>,
    pub enclosure: Option<Result<Interval>>,
}

pub struct Context<'a> {
    pub grid: Grid<'a>,
    pub witness: &'a Witness,
    /// Whether an argument that may be outside its domain is taken to be inside.
    pub where_defined: bool,
    pub atoms: Vec<Entry>,
    index: BTreeMap<Atom, AtomId>,
    /// The distances from variables to the ends that their ranges leave out.
    pub positive: Vec<Poly>,
    /// The innermost binding comes last.
    pub bindings: Vec<(String, Poly)>,
    /// How deep the evaluation is, and how deep atoms are nested. Both bound recursion.
    pub depth: usize,
    pub deepest_atom: usize,
}

impl<'a> Context<'a> {
    pub fn new(witness: &'a Witness, budget: &'a Budget) -> Result<Self> {
        if !(16..=MAX_PRECISION).contains(&witness.bits) || witness.pieces == 0 {
            return Err(Stop::Unsupported("the witness's precision or number of pieces is out of range"));
        }
        let grid = Grid { bits: witness.bits.into(), budget };
        let (atoms, index, positive, bindings) = Default::default();
        Ok(Self { grid, witness, where_defined: false, atoms, index, positive, bindings, depth: 0, deepest_atom: 0 })
    }

    pub fn spend(&self, work: u64) -> Result<()> {
        self.grid.budget.spend(work)
    }

    pub fn intern(&mut self, atom: Atom) -> AtomId {
        *self.index.entry(atom).or_insert_with_key(|atom| {
            let depth = match atom {
                Atom::Base(inner) | Atom::Exp(inner) | Atom::Log(inner) | Atom::Cos(inner) | Atom::Arctan(inner) => {
                    inner.factors().map(|(atom, _)| 1 + self.atoms[*atom].depth).max().unwrap_or(0)
                }
                _ => 0,
            };
            self.deepest_atom = self.deepest_atom.max(depth);
            self.atoms.push(Entry { atom: atom.clone(), depth, signs: None, enclosure: None });
            self.atoms.len() - 1
        })
    }

    pub fn atom(&mut self, atom: Atom) -> Poly {
        Poly::power_of(self.intern(atom), Rational::ONE)
    }

    /// A new atom, equal to no other.
    pub fn unknown(&mut self, signs: Signs, enclosure: Result<Interval>) -> Poly {
        self.atoms.push(Entry { atom: Atom::Unknown, depth: 0, signs: Some(signs), enclosure: Some(enclosure) });
        Poly::power_of(self.atoms.len() - 1, Rational::ONE)
    }

    pub fn with<T>(&mut self, name: &str, value: Poly, action: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.bindings.push((name.to_owned(), value));
        let result = action(self);
        self.bindings.pop();
        result
    }
}
