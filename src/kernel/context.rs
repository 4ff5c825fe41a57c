//! The state of one evaluation: its atoms, the values of its variables, and what is known of signs.

use std::collections::BTreeMap;

use super::interval::{Grid, Interval};
use super::poly::Poly;
use super::{Binder, Budget, Expr, MAX_PRECISION, Rational, Result, Signs, Statement, Stop, Witness};

/// An index into `Context::atoms`. An atom's arguments hold only earlier atoms, and never `i`.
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
    Floor(Poly),
    Factorial(Poly),
    /// -1 to an integer power. Its own exponent is always 1.
    Parity(Poly),
    /// A base that is not known to be positive, and an exponent that is not constant.
    Power([Poly; 2]),
    Binomial([Poly; 2]),
    /// The statement's variable with this index.
    Variable(usize),
    Call(String, Vec<Poly>),
    /// The variable of a binder at some depth of nesting. In a sum it counts from 1, up to the count if
    /// one is given. In an integral it lies strictly between the ends, and an infinite end is `None`.
    Index {
        depth: u32,
        integer: bool,
        ends: [Option<Poly>; 2],
    },
    /// A sum, product or integral, with its `Index` and its term.
    Bound(Binder, AtomId, Poly),
    /// A real number of which only the signs and the enclosure are known.
    Unknown,
}

impl Atom {
    pub fn arguments(&self) -> &[Poly] {
        use Atom::*;
        match self {
            Base(x) | Exp(x) | Log(x) | Cos(x) | Arctan(x) | Floor(x) | Factorial(x) | Parity(x) | Bound(_, _, x) => {
                std::slice::from_ref(x)
            }
            Power(pair) | Binomial(pair) => pair,
            Call(_, arguments) => arguments,
            Pi | Radicand(_) | Variable(_) | Index { .. } | Unknown => &[],
        }
    }
}

pub struct Entry {
    pub atom: Atom,
    depth: usize,
    /// One bit for the depth of each `Index` that is free in it.
    pub indices: u32,
    /// Wherever it is defined.
    pub signs: Option<Signs>,
    pub enclosure: Option<Result<Interval>>,
}

pub struct Context<'a> {
    pub grid: Grid<'a>,
    pub witness: &'a Witness,
    /// In a derivation, the statement whose variables are atoms.
    pub statement: Option<&'a Statement>,
    /// Whether what is being evaluated is known to be defined, so that its conditions hold.
    pub where_defined: bool,
    /// The conditions that were found to hold in that way. They show only that things are defined.
    pub domain: Vec<(Poly, Signs)>,
    pub atoms: Vec<Entry>,
    index: BTreeMap<Atom, AtomId>,
    /// Signs that the normal form may use.
    pub known: Vec<(Poly, Signs)>,
    /// Variables and values of unknown functions, each with a defined expression that it equals.
    pub equals: Vec<(AtomId, Expr)>,
    /// At a counterexample, the values of the unknown functions.
    pub table: Option<Vec<(String, Vec<Poly>, Poly)>>,
    /// The innermost binding comes last.
    pub bindings: Vec<(String, Poly)>,
    /// How many binders are open.
    pub binders: u32,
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
        let (statement, where_defined, domain, atoms, index, known) = Default::default();
        let (equals, table, bindings, binders, depth, deepest_atom) = Default::default();
        Ok(Self {
            grid,
            witness,
            statement,
            where_defined,
            domain,
            atoms,
            index,
            known,
            equals,
            table,
            bindings,
            binders,
            depth,
            deepest_atom,
        })
    }

    pub fn spend(&self, work: u64) -> Result<()> {
        self.grid.budget.spend(work)
    }

    pub fn intern(&mut self, atom: Atom) -> AtomId {
        *self.index.entry(atom).or_insert_with_key(|atom| {
            let (ends, index): (&[_], _) = match atom {
                Atom::Index { ends, .. } => (ends, None),
                Atom::Bound(_, index, _) => (&[], Some(*index)),
                _ => (&[], None),
            };
            let inner = atom.arguments().iter().chain(ends.iter().flatten()).flat_map(Poly::factors);
            let inner = inner.map(|(atom, _)| *atom).chain(index).map(|atom| &self.atoms[atom]);
            let (depth, mut indices) =
                inner.fold((0, 0), |all, entry| (all.0.max(entry.depth + 1), all.1 | entry.indices));
            match (atom, index.map(|index| &self.atoms[index].atom)) {
                (Atom::Index { depth, .. }, _) => indices |= 1 << depth,
                (_, Some(Atom::Index { depth, .. })) => indices &= !(1 << depth),
                _ => {}
            }
            self.deepest_atom = self.deepest_atom.max(depth);
            self.atoms.push(Entry { atom: atom.clone(), depth, indices, signs: None, enclosure: None });
            self.atoms.len() - 1
        })
    }

    pub fn atom(&mut self, atom: Atom) -> Poly {
        Poly::power_of(self.intern(atom), Rational::ONE)
    }

    /// An atom whose signs do not show it to be defined. It is if it has occurred before, since only
    /// what is defined becomes an atom.
    pub fn atom_if_defined(&mut self, atom: Atom) -> Result<Poly> {
        if self.where_defined || self.index.contains_key(&atom) { Ok(self.atom(atom)) } else { Err(Stop::Imprecise) }
    }

    /// A new atom, equal to no other.
    pub fn unknown(&mut self, signs: Signs, enclosure: Result<Interval>) -> Poly {
        let (signs, enclosure) = (Some(signs), Some(enclosure));
        self.atoms.push(Entry { atom: Atom::Unknown, depth: 0, indices: 0, signs, enclosure });
        Poly::power_of(self.atoms.len() - 1, Rational::ONE)
    }

    /// Lets the normal form use a sign from now on.
    pub fn learn(&mut self, poly: Poly, signs: Signs) {
        self.known.push((poly, signs));
        self.atoms.iter_mut().filter(|entry| entry.atom != Atom::Unknown).for_each(|entry| entry.signs = None);
    }

    pub fn with<T>(&mut self, name: &str, value: Poly, action: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.bindings.push((name.to_owned(), value));
        let result = action(self);
        self.bindings.pop();
        result
    }

    /// Runs `action` with `where_defined` set as given.
    pub fn assuming<T>(&mut self, defined: bool, action: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let before = std::mem::replace(&mut self.where_defined, defined);
        let result = action(self);
        self.where_defined = before;
        result
    }
}
