//! Symbols: what each letter stands for, and the evidence for that.

use std::borrow::Cow;

use super::passage::{ConditionId, FactId, Unit};
use crate::model::Span;
use crate::parse::formula::{Kind, Name, Term, letters_in, spelling};

pub type SymbolId = usize;

/// From the most special to the most general, so that the sort of a sum is the greatest of its terms'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    Natural,
    Integer,
    Real,
    Complex,
    /// In a commutative ring or a field.
    Ring,
    /// A vector, a matrix or a function: it can be added and scaled.
    Linear,
    /// Nothing says what it is.
    Unknown,
    Other,
}

/// The laws that each sort has.
impl Sort {
    pub fn is_ordered(self) -> bool {
        self <= Self::Real
    }

    pub fn commutes(self) -> bool {
        self <= Self::Ring
    }

    pub fn can_be_added(self) -> bool {
        self <= Self::Unknown
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Natural => "a natural number",
            Self::Integer => "an integer",
            Self::Real => "real",
            Self::Complex => "complex",
            Self::Ring => "in a commutative ring",
            Self::Linear | Self::Unknown => "in a ring or vector space",
            Self::Other => "no number",
        }
    }
}

/// How sure a sort is. Stronger evidence replaces weaker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    None,
    /// A noun or a set that we do not know.
    Hint,
    /// How it is used or defined.
    Use,
    Declared,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// It is used without being introduced.
    Implicit,
    /// It has any value that meets its conditions, and we have read them all.
    Arbitrary,
    /// It was chosen, or words that we do not read describe it.
    Described,
}

#[derive(Clone, Debug)]
pub struct Symbol {
    /// `x`, `x_0`, or `x_` for a whole sequence. A later symbol with the same key has `#` and a number in its `name`.
    pub key: String,
    pub name: String,
    /// For a function or a sequence, the sort of its values.
    pub sort: Sort,
    pub strength: Strength,
    pub evidence: Option<Span>,
    /// For a set, the sort of its members.
    pub members: Option<Sort>,
    pub is_function: bool,
    pub origin: Origin,
    pub unit: Unit,
    /// The condition that it lives within, if any.
    pub bound_by: Option<ConditionId>,
    /// The facts that define it. There are several if it is defined by cases.
    pub definitions: Vec<FactId>,
    /// The facts that mention it, in order.
    pub facts: Vec<FactId>,
}

impl Symbol {
    pub fn note(&mut self, sort: Sort, strength: Strength, evidence: Span) {
        // "A real number" and "an integer" agree, and "a real matrix" is a matrix.
        let refines = if sort.is_ordered() && self.sort.is_ordered() { sort < self.sort } else { sort > self.sort };
        if strength > self.strength && !(sort.is_ordered() && self.sort.is_ordered() && !refines)
            || strength == self.strength && refines
        {
            (self.sort, self.evidence) = (sort, Some(evidence));
        }
        self.strength = self.strength.max(strength);
    }
}

pub fn is_indexed(name: &Name) -> bool {
    name.subscripts.iter().any(|subscript| letters_in(subscript.tex).next().is_some())
}

/// What a name's symbol is looked up by. `sequences` are the letters that have a letter as a subscript somewhere.
pub fn key<'a>(name: &Name<'a>, sequences: &[Cow<str>]) -> Cow<'a, str> {
    // `a'` is another letter, but `f'(x)` is the derivative of f.
    let letter = if name.primes > 0 && name.arguments.is_empty() {
        format!("{}{}", name.letter, "'".repeat(name.primes.into())).into()
    } else {
        name.letter.clone()
    };
    if name.subscripts.is_empty() {
        return letter;
    }
    let mut key = format!("{letter}_");
    if !is_indexed(name) && !sequences.contains(&name.letter) {
        let parts: Vec<String> = name.subscripts.iter().map(|subscript| spelling(subscript.tex).collect()).collect();
        let subscript = parts.join(",");
        key += &if subscript.len() == 1 { subscript } else { format!("{{{subscript}}}") };
    }
    key.into()
}

/// The sort of the members of a set that is known by its notation.
pub fn sort_of_members(tex: &str) -> Option<Sort> {
    let spelt: String = spelling(tex).take(40).collect();
    let set = ["\\mathbb", "\\mathbf", "\\Bbb"].iter().find_map(|font| spelt.strip_prefix(font));
    let Some(set) = set.or_else(|| ["\\R", "\\Z", "\\N", "\\Q", "\\C"].contains(&spelt.as_str()).then(|| &spelt[1..]))
    else {
        let is_bracketed = spelt.starts_with(['(', '[']) && spelt.ends_with([')', ']']) && !spelt.contains("\\cdot");
        return match () {
            _ if is_bracketed && (spelt.ends_with("\\infty]") || spelt.starts_with("[-\\infty")) => Some(Sort::Other),
            _ if is_bracketed && spelt.contains(',') => Some(Sort::Real),
            _ if is_bracketed && spelt.starts_with('[') => Some(Sort::Natural),
            _ if let Some((_, set)) = spelt
                .strip_prefix("\\{")
                .and_then(|inner| inner.split_once("\\in"))
                .filter(|(letter, _)| letter.len() == 1) =>
            {
                sort_of_members(set.split([':', '|']).next()?.split("\\mid").next()?)
            }
            _ if spelt.starts_with("\\overline\\mathbbR") => Some(Sort::Other),
            _ if spelt.starts_with("\\{")
                && spelt[2..].starts_with(|c: char| c.is_ascii_digit() || c == '-')
                && !spelt.contains([':', '|']) =>
            {
                Some(if spelt.contains(['/', '.']) || spelt.contains("\\frac") { Sort::Real } else { Sort::Integer })
            }
            _ => None,
        };
    };
    let (letter, rest) = set.split_at_checked(1)?;
    let is_part = rest.is_empty()
        || ["\\setminus", "_>", "_\\ge", "_+", "^+", "^*", "^\\cdot", "\\cap"]
            .iter()
            .any(|mark| rest.starts_with(mark))
        || letter == "N" && rest.starts_with('_');
    Some(match letter {
        _ if !is_part && rest.starts_with('^') => Sort::Linear,
        "N" if is_part => Sort::Natural,
        "Z" if is_part => Sort::Integer,
        "Q" | "R" if is_part => Sort::Real,
        "C" if is_part => Sort::Complex,
        "Z" | "Q" | "R" | "F" | "C" if !rest.contains("\\cdot") && !rest.contains("\\cup") => Sort::Ring,
        _ => return None,
    })
}

/// Whether it is a letter, with or without subscripts, and applied to nothing.
pub fn is_lone(term: &Term) -> bool {
    matches!(&term.kind, Kind::Name(name) if name.arguments.is_empty())
}
