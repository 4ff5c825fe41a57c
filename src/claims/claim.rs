//! A claim and its verdict.

use serde::Serialize;

use crate::model::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Proved,
    NotAsserted,
    OtherStructure,
    Undecided,
    Refuted,
}

impl Verdict {
    pub const ALL: [Verdict; 5] =
        [Self::Proved, Self::Refuted, Self::NotAsserted, Self::OtherStructure, Self::Undecided];

    pub fn name(self) -> &'static str {
        match self {
            Self::Proved => "proved",
            Self::NotAsserted => "not-asserted",
            Self::OtherStructure => "other-structure",
            Self::Undecided => "undecided",
            Self::Refuted => "refuted",
        }
    }
}

/// One link of a chain of relations.
#[derive(Clone, Debug)]
pub struct Claim {
    /// From the start of the left side to the end of the right, inside one formula.
    pub span: Span,
    /// Where the relation's symbol starts.
    pub relation: u32,
    pub verdict: Verdict,
    /// Why it is not proved.
    pub reason: Option<String>,
    /// The words or notation that excuse it.
    pub cue: Option<Span>,
    /// The definitions and hypotheses that the verdict rests on, as TeX.
    pub uses: Vec<String>,
    /// It is an entry of `claims:` in the front matter.
    pub declared: bool,
}

impl Claim {
    /// The values of the two sides as plain text: exact, or an enclosure.
    pub fn values(&self) -> Option<(String, String)> {
        None
    }
}

#[derive(Debug, Default)]
pub struct ItemClaims {
    /// In file order.
    pub claims: Vec<Claim>,
    /// Waiver comments that excuse nothing, each with what is wrong with it.
    pub stale_waivers: Vec<(Span, String)>,
}
