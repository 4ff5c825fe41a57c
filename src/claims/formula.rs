//! A fact in the kernel's terms, with the names by which other facts are found to bear on it.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;
use smallvec::SmallVec;

use super::link::{Link, comparison};
use super::reason::Reason;
use super::setting::Setting;
use super::translate::{Notes, Translator, is_closed};
use crate::kernel::{Expr, Op, Prop, Relation};
use crate::parse::formula::Reading;
use crate::prove::for_each_side;
use crate::read::{FactId, Passage};

/// A hash of a variable's or function's name, or of a whole term.
pub type Key = u64;

pub struct Formula {
    pub link: Link,
    pub notes: Notes,
    pub is_closed: bool,
    /// Every variable and unknown function, and those that are no argument of an unknown function.
    pub names: SmallVec<[Key; 8]>,
    pub outer_names: SmallVec<[Key; 8]>,
    /// Each occurrence of a variable or an unknown function outside any such function.
    pub unknowns: SmallVec<[Unknown; 6]>,
}

#[derive(Clone, Copy)]
pub struct Unknown {
    pub head: Key,
    /// Terms that may be equal have the same.
    pub key: Key,
    pub is_call: bool,
    /// It is a term of a side, at most multiplied by a number.
    pub is_linear: bool,
}

pub fn key_of(name: &str) -> Key {
    let mut hasher = FxHasher::default();
    name.hash(&mut hasher);
    hasher.finish()
}

impl Formula {
    pub fn of(
        passage: &Passage,
        setting: &Setting,
        id: FactId,
        reading: Reading,
        rewritten: Option<(usize, &str)>,
    ) -> Result<Option<Self>, Reason> {
        let mut translator = Translator::new(passage, setting, id, reading);
        let link = comparison(&mut translator, &passage.facts[id], rewritten)?;
        Ok(link.map(|link| Self::new(link, translator.notes)))
    }

    pub fn new(link: Link, notes: Notes) -> Self {
        let (names, outer_names, unknowns) = Default::default();
        let mut formula = Self {
            link: Link::plain(Prop::All(Vec::new()), link.sort),
            notes,
            is_closed: true,
            names,
            outer_names,
            unknowns,
        };
        for_each_side(&link.prop, &mut |side| {
            formula.is_closed &= is_closed(side);
            formula.collect(side, true, !matches!(link.prop, Prop::Not(_) | Prop::Compare(Relation::Divides, ..)));
        });
        Self { link, ..formula }
    }

    /// Notes the names in `expr`, and returns a key that does not depend on their order.
    fn collect(&mut self, expr: &Expr, is_outer: bool, is_linear: bool) -> Key {
        let is_call = matches!(expr, Expr::Call(..));
        let keeps_linear = match expr {
            Expr::Apply(Op::Add, _) => true,
            Expr::Apply(Op::Mul, factors) => {
                factors.iter().filter(|factor| !matches!(factor, Expr::Number(_))).count() == 1
            }
            _ => false,
        };
        let inner = expr
            .children()
            .fold(0, |key, child| key | self.collect(child, is_outer && !is_call, is_linear && keeps_linear));
        let name = match expr {
            Expr::Variable(name) if self.notes.variables.iter().any(|variable| variable.name == *name) => name,
            Expr::Call(name, _) => name,
            _ => return inner,
        };
        let head = key_of(name);
        self.names.extend((!self.names.contains(&head)).then_some(head));
        if is_outer {
            self.outer_names.extend((!self.outer_names.contains(&head)).then_some(head));
            self.unknowns.push(Unknown { head, key: head ^ inner, is_call, is_linear });
        }
        inner | 1 << (head >> 58)
    }

    pub fn is_equation(&self) -> bool {
        matches!(self.link.prop, Prop::Compare(Relation::Eq, ..))
    }
}
