//! The state of reading one side, and its limits.

use super::letters::Scope;
use super::reading::Reading;
use super::terms::depth;
use super::token::{Parsed, peek};
use crate::kernel::Expr;
use nom::error::{Error, ErrorKind};
use std::cell::{Cell, RefCell};

/// How deep brackets and function calls may nest.
const MAX_NESTING: usize = 40;

/// How deep the resulting expression may be, so that a certificate can hold it.
const MAX_DEPTH: usize = 90;

/// How much an expression may grow through definitions and repeated arguments.
const MAX_GROWTH: u64 = 50_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unreadable<'a> {
    /// The token at which reading stopped, which is empty at the end.
    At(&'a str),
    TooLarge,
}

pub struct Reader<'a> {
    pub scope: &'a dyn Scope,
    /// The whole formula that the side is part of.
    pub formula: &'a str,
    reading: Reading,
    ambiguities: &'a Cell<Reading>,
    pub bound: RefCell<Vec<String>>,
    pub nesting: Cell<usize>,
    growth: Cell<u64>,
    /// The token that closes the innermost group.
    pub closer: Cell<&'static str>,
}

/// Reads `side` with `parameters` bound, and adds to `ambiguities` what could be read otherwise.
pub fn read<'a>(
    side: &'a str,
    formula: &'a str,
    parameters: &[String],
    scope: &'a dyn Scope,
    reading: Reading,
    ambiguities: &'a Cell<Reading>,
) -> Result<Expr, Unreadable<'a>> {
    let (nesting, growth, closer) = Default::default();
    let reader =
        Reader { scope, formula, reading, ambiguities, bound: parameters.to_vec().into(), nesting, growth, closer };
    match reader.sum(side) {
        Ok((_, expr)) if depth(&expr) > MAX_DEPTH => Err(Unreadable::TooLarge),
        Ok((rest, expr)) if peek(rest).is_empty() || reading.has(Reading::LIST) && peek(rest) == "," => Ok(expr),
        Ok((rest, _)) | Err(nom::Err::Error(Error { input: rest, .. })) => Err(Unreadable::At(peek(rest))),
        Err(_) => Err(Unreadable::TooLarge),
    }
}

fn too_large<T>(input: &str) -> Parsed<'_, T> {
    Err(nom::Err::Failure(Error::new(input, ErrorKind::TooLarge)))
}

impl<'a> Reader<'a> {
    /// Notes an ambiguity, and says whether to take its unusual reading.
    pub fn prefers(&self, choice: Reading) -> bool {
        self.ambiguities.set(self.ambiguities.get().with(choice));
        self.reading.has(choice)
    }

    pub fn is_bound(&self, name: &str) -> bool {
        self.bound.borrow().iter().any(|bound| bound == name)
    }

    pub fn grow(&self, size: u64, at: &'a str) -> Parsed<'a, ()> {
        self.growth.set(self.growth.get().saturating_add(size));
        if self.growth.get() > MAX_GROWTH { too_large(at) } else { Ok((at, ())) }
    }

    pub fn nested<T>(
        &self,
        closer: &'static str,
        input: &'a str,
        parse: impl FnOnce() -> Parsed<'a, T>,
    ) -> Parsed<'a, T> {
        if self.nesting.get() == MAX_NESTING {
            return too_large(input);
        }
        let outer = (self.nesting.replace(self.nesting.get() + 1), self.closer.replace(closer));
        let parsed = parse();
        self.nesting.set(outer.0);
        self.closer.set(outer.1);
        parsed
    }
}
