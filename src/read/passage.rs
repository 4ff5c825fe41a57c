//! What a text says, once it is read: its symbols, its conditions and its facts.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use super::clauses::Quoted;
use super::symbols::{Symbol, SymbolId};
use crate::model::Span;
use crate::parse::formula::{Reading, Sign, Term};

pub type FactId = usize;
pub type SideId = usize;
pub type ConditionId = usize;

/// The part of an item that something stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Statement,
    Given,
    Fact(usize),
    Step(usize),
    /// A proof without numbered steps.
    Proof,
    /// A remark or other prose, by its first paragraph.
    Aside(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Force {
    Assumed,
    Defined,
    Asserted,
    Quoted(Quoted),
}

pub struct Side<'a> {
    pub span: Span,
    pub term: Term<'a>,
    pub ambiguities: Reading,
    /// The symbol for each key in it.
    pub symbols: Vec<(Cow<'a, str>, SymbolId)>,
}

/// One link of a chain.
#[derive(Clone)]
pub struct Fact {
    pub sides: [SideId; 2],
    pub sign: Sign,
    /// Where the sign starts.
    pub relation: u32,
    pub modulus: Option<Span>,
    pub span: Span,
    /// The links of its chain.
    pub chain: Range<FactId>,
    pub sentence: Span,
    pub unit: Unit,
    pub force: Force,
    /// The word that quotes it.
    pub cue: Option<Span>,
    /// The conditions in force where it stands.
    pub under: Rc<[ConditionId]>,
    /// The condition that it is part of.
    pub part_of: Option<ConditionId>,
    /// Words say it, as in "positive", or it is one value of a list.
    pub is_spoken: bool,
    /// Only the words of a calculation lead up to it.
    pub is_calculation: bool,
    /// A word in its sentence or the next that speaks of something false or unreal.
    pub doubt: Option<Span>,
    /// Words before it in its paragraph may have changed what its letters stand for.
    pub follows_change: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConditionKind {
    /// "If", "for" or "with": it holds for part of a sentence.
    Local,
    Supposition,
    Case,
    Reductio,
}

pub struct Condition {
    pub kind: ConditionKind,
    pub span: Span,
    pub unit: Unit,
    pub facts: Vec<FactId>,
    /// Its facts are all that it says.
    pub is_complete: bool,
    /// What holds under it holds wherever its facts do.
    pub can_be_met: bool,
}

pub struct Passage<'a> {
    pub text: &'a str,
    pub topics: super::Topics,
    pub symbols: Vec<Symbol>,
    pub sides: Vec<Side<'a>>,
    pub conditions: Vec<Condition>,
    /// In the order in which they take effect, so a condition comes before what it governs.
    pub facts: Vec<Fact>,
    /// The letters that have a letter as a subscript somewhere.
    pub sequences: Vec<Cow<'a, str>>,
    /// For each step, one bit for each of the 128 before it that it rests on.
    pub ancestors: Vec<u128>,
}

impl Passage<'_> {
    pub fn tex(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    pub fn symbols_of(&self, fact: &Fact) -> impl Iterator<Item = SymbolId> + use<'_> {
        fact.sides.into_iter().flat_map(|side| self.sides[side].symbols.iter().map(|(_, symbol)| *symbol))
    }

    /// Whether a fact says something that holds. One case of a definition does not if its condition was not read.
    pub fn is_usable(&self, id: FactId) -> bool {
        let fact = &self.facts[id];
        let cases =
            self.sides[fact.sides[0]].symbols.first().map_or(&[][..], |(_, symbol)| &self.symbols[*symbol].definitions);
        let has_condition = || {
            cases.iter().all(|&other| {
                other == id || fact.under.iter().any(|condition| !self.facts[other].under.contains(condition))
            })
        };
        !matches!(fact.force, Force::Quoted(_)) && (fact.force != Force::Defined || has_condition())
    }

    /// Whether `step` cites `earlier`, directly or not.
    pub fn rests_on(&self, step: usize, earlier: usize) -> bool {
        step.checked_sub(earlier + 1)
            .is_some_and(|distance| distance < 128 && self.ancestors[step] >> distance & 1 == 1)
    }
}
