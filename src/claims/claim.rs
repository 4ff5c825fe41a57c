//! A claim and its verdict.

use serde::Serialize;

use super::reason::{Gap, Reason};
use crate::kernel::{Decision, Expr, Prop, Statement, Witness};
use crate::model::Span;
use crate::prove::{for_each_side, show_expr, show_value};
use crate::read::Fact;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Proved,
    Follows,
    NotAsserted,
    OtherStructure,
    Undecided,
    Suspect,
    Refuted,
}

impl Verdict {
    pub const ALL: [Verdict; 7] = [
        Self::Proved,
        Self::Follows,
        Self::Refuted,
        Self::Suspect,
        Self::NotAsserted,
        Self::OtherStructure,
        Self::Undecided,
    ];

    pub fn is_shown(self) -> bool {
        self <= Self::Follows
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Proved => "proved",
            Self::Follows => "follows",
            Self::Suspect => "suspect",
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
    /// What is left to a referee, if it is undecided.
    pub gap: Option<Gap>,
    /// The words or notation that excuse it.
    pub cue: Option<Span>,
    /// The definitions, hypotheses and earlier links that the verdict rests on, as TeX.
    pub uses: Vec<String>,
    /// The place of each of those.
    pub premises: Vec<Ground>,
    /// What was assumed of each letter, such as "x is real".
    pub sorts: Vec<String>,
    /// It is an entry of `claims:` in the front matter.
    pub declared: bool,
    /// What the kernel found, for a claim that is not undecided.
    pub evidence: Option<Box<Evidence>>,
}

/// A premise of a verdict.
#[derive(Clone, Debug)]
pub struct Ground {
    pub span: Span,
    pub tex: String,
    /// It is a fact or an earlier link that is taken on trust, not a hypothesis or a definition.
    pub is_trusted: bool,
}

/// How many of the asserted links are shown, and how many there are.
pub fn checked<'c>(claims: impl IntoIterator<Item = &'c Claim>) -> (usize, usize) {
    let asserted = claims.into_iter().filter(|claim| claim.verdict != Verdict::NotAsserted);
    asserted.fold((0, 0), |(shown, all), claim| (shown + usize::from(claim.verdict.is_shown()), all + 1))
}

/// The unknowns as the text writes them, and for one inside a sum each value that is assigned.
fn outer_unknowns<'e>(expr: &'e Expr, assignment: &'e [(Expr, Expr)], found: &mut Vec<&'e Expr>) {
    let assigned = assignment.iter().map(|(term, _)| term);
    let terms: Vec<_> = match expr {
        Expr::Variable(_) => assigned.filter(|term| *term == expr).collect(),
        Expr::Call(..) => vec![expr],
        Expr::Bind(..) => {
            let is_used = |term: &&Expr| {
                expr.any(&|part| {
                    part == *term || matches!((part, term), (Expr::Call(f, _), Expr::Call(g, _)) if f == g)
                })
            };
            assigned.filter(is_used).collect()
        }
        _ => return expr.children().for_each(|child| outer_unknowns(child, assignment, found)),
    };
    for term in terms {
        found.extend((!found.contains(&term)).then_some(term));
    }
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

    /// Each unknown with its value, where the statement is false.
    pub fn counterexample(&self) -> Vec<(String, String)> {
        let (statement, mut terms) = (&self.statement, Vec::new());
        for prop in [&statement.prop].into_iter().chain(statement.hypotheses.iter().map(|rule| &rule.then)) {
            for_each_side(prop, &mut |side| outer_unknowns(side, &self.witness.assignment, &mut terms));
        }
        let value = |term: &Expr| match self.witness.assignment.iter().find(|(known, _)| known == term) {
            Some((_, value @ Expr::Number(_))) => show_expr(value),
            _ => {
                show_value(term, &statement.variables, &self.witness).split(" = ").next().unwrap_or_default().to_owned()
            }
        };
        terms.into_iter().filter(|_| !self.holds()).map(|term| (show_expr(term), value(term))).collect()
    }

    pub(super) fn reason(&self) -> Reason {
        let point: Vec<_> =
            self.counterexample().into_iter().map(|(term, value)| format!("{term} = {value}")).collect();
        match self.decision {
            Decision::Undefined(why) if point.is_empty() => Reason::Undefined(why),
            Decision::Undefined(why) => {
                Reason::FalseAt(format!("{}, where a side is undefined: {why}", point.join(", ")))
            }
            _ if point.is_empty() => Reason::False,
            _ => Reason::FalseAt(point.join(", ")),
        }
    }

    pub fn sides(&self) -> Option<(&Expr, &Expr)> {
        match (&self.sides, &self.statement.prop) {
            (Some((left, right)), _) | (_, Prop::Compare(_, left, right)) => Some((left, right)),
            _ => None,
        }
    }
}

impl Claim {
    pub(super) fn at(span: Span, relation: u32, verdict: Verdict) -> Self {
        let (reason, gap, cue, uses, premises, sorts, evidence) = Default::default();
        Self { span, relation, verdict, reason, gap, cue, uses, premises, sorts, declared: false, evidence }
    }

    pub(super) fn new(fact: &Fact, verdict: Verdict) -> Self {
        Self::at(fact.span, fact.relation, verdict)
    }

    pub(super) fn undecided(fact: &Fact, reason: Reason) -> Self {
        Self::new(fact, Verdict::Undecided).because(reason)
    }

    pub(super) fn because(self, reason: Reason) -> Self {
        Self {
            gap: (self.verdict == Verdict::Undecided).then(|| reason.gap()),
            reason: Some(reason.to_string()),
            ..self
        }
    }

    pub(super) fn resting_on(self, premises: Vec<Ground>) -> Self {
        Self { uses: premises.iter().map(|ground| ground.tex.clone()).collect(), premises, ..self }
    }

    pub(super) fn with(self, premises: Vec<Ground>, evidence: Evidence) -> Self {
        Self { evidence: Some(Box::new(evidence)), ..self.resting_on(premises) }
    }

    pub(super) fn excuse(&mut self, verdict: Verdict, why: &str, cue: Span) {
        (self.verdict, self.reason, self.gap, self.cue) = (verdict, Some(why.to_owned()), None, Some(cue));
    }

    pub(crate) fn drop_evidence(&mut self) {
        (self.evidence, self.uses, self.premises, self.sorts, self.reason) = Default::default();
    }

    /// Whether it fails a check: it is refuted, or declared and not proved.
    pub fn is_error(&self) -> bool {
        self.verdict == Verdict::Refuted || self.declared && self.verdict != Verdict::Proved
    }

    /// The values of the two sides as plain text: exact, or an enclosure. With variables, those at the
    /// counterexample, if there is one.
    pub fn values(&self) -> Option<(String, String)> {
        let evidence = self.evidence.as_ref().filter(|found| {
            !found.holds() || found.witness.derivation.is_none() && found.statement.variables.is_empty()
        })?;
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
