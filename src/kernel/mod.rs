//! The trusted core. `proved` and `refuted` come only from [`verify`] accepting a [`Witness`].
//!
//! An expression is evaluated, with every domain checked on the way, to a polynomial over atoms such
//! as π, log 2 or √3. A value is zero only if that polynomial rewrites to nothing, and has a sign only
//! if its terms agree on one or a rigorous enclosure shows it. Nothing here searches, uses floating
//! point or does I/O, and the only imports are the number crates.

mod binders;
mod budget;
mod calculus;
mod check;
mod context;
mod derivation;
mod elementary;
mod eval;
mod functions;
mod integers;
mod interval;
mod lemmas;
mod limits;
mod matrix;
mod poly;
mod rational;
mod sign;
mod signs;
mod sources;
mod statement;
mod subgoals;
mod verify;

pub use budget::{Budget, MAX_NUMBER_BITS, MAX_PRECISION, MAX_WORK, Stop};
pub use derivation::{Derivation, End, FactId, Source, Step};
pub use lemmas::Lemma;
pub use matrix::SHAPES_DIFFER;
pub use rational::Rational;
pub use statement::*;
pub use verify::{Bounds, Decision, bounds, check_cover, check_point, verify};
// The search works in the kernel's normal form.
pub(crate) use {
    context::{Atom, AtomId, Context, Entry},
    poly::{Monomial, Poly, exponent_of},
    sign::signs_from,
    signs::Signs,
};

type Result<T> = std::result::Result<T, Stop>;
