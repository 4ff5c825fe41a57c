//! A claim and its verdict.

use serde::Serialize;

use crate::kernel::{Decision, Expr, Prop, Statement, Witness};
use crate::model::Span;
use crate::prove::show_value;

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
    /// What the kernel found, for a claim that is not undecided.
    pub evidence: Option<Box<Evidence>>,
}

/// What the kernel verified.
#[derive(Clone, Debug)]
pub struct Evidence {
    pub statement: Statement,
    pub witness: Witness,
    /// Unless it is true, the witness's point is a counterexample.
    pub decision: Decision,
    /// The sides as written, where the statement compares something derived from them.
    pub sides: Option<(Expr, Expr)>,
}

impl Evidence {
    pub fn holds(&self) -> bool {
        self.decision == Decision::True
    }

    pub fn is_undefined(&self) -> bool {
        matches!(self.decision, Decision::Undefined(_))
    }

    pub fn sides(&self) -> Option<(&Expr, &Expr)> {
        match (&self.sides, &self.statement.prop) {
            (Some((left, right)), _) | (_, Prop::Compare(_, left, right)) => Some((left, right)),
            _ => None,
        }
    }
}

impl Claim {
    pub(super) fn undecided(span: Span, relation: u32, reason: impl Into<String>) -> Self {
        let (verdict, reason) = (Verdict::Undecided, Some(reason.into()));
        Self { span, relation, verdict, reason, cue: None, uses: Vec::new(), declared: false, evidence: None }
    }

    pub(crate) fn drop_evidence(&mut self) {
        (self.evidence, self.uses, self.reason) = Default::default();
    }

    /// Whether it fails a check: it is refuted, or declared and not proved.
    pub fn is_error(&self) -> bool {
        self.verdict == Verdict::Refuted || self.declared && self.verdict != Verdict::Proved
    }

    /// The values of the two sides as plain text: exact, or an enclosure. With variables, those at the
    /// counterexample, if there is one.
    pub fn values(&self) -> Option<(String, String)> {
        let evidence = self.evidence.as_ref().filter(|found| !found.holds() || found.statement.variables.is_empty())?;
        let show = |side| show_value(side, &evidence.statement.variables, &evidence.witness);
        evidence.sides().map(|(left, right)| (show(left), show(right)))
    }
}

#[derive(Debug, Default)]
pub struct ItemClaims {
    /// In file order.
    pub claims: Vec<Claim>,
    /// Waiver comments that excuse nothing, each with what is wrong with it.
    pub stale_waivers: Vec<(Span, String)>,
}
