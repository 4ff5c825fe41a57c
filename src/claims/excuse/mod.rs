//! Everything that can keep a false formula from being an error, in the order in which it is tried.

mod accuse;
mod assertion;
mod change;
mod notation;
mod repurposed;
mod slip;
pub mod structure;
mod suspect;
pub mod waiver;

use crate::claims::claim::{Claim, Verdict};
use crate::claims::decide::link::{Link, Proposition};
use crate::claims::text::reader::Reader;
use crate::kernel::Relation;
use crate::model::Span;
use crate::parse::formula::{Sign, literal};
use accuse::Accusation;
use suspect::Suspect;

/// Why a false formula is no error, and what shows it.
pub struct Excuse {
    verdict: Verdict,
    reason: &'static str,
    cue: Option<Span>,
}

impl Excuse {
    pub fn not_asserted(reason: &'static str, cue: Span) -> Self {
        Self { verdict: Verdict::NotAsserted, reason, cue: Some(cue) }
    }

    pub fn other_structure(reason: &'static str, cue: Span) -> Self {
        Self { verdict: Verdict::OtherStructure, reason, cue: Some(cue) }
    }

    pub fn undecided(reason: &'static str) -> Self {
        Self { verdict: Verdict::Undecided, reason, cue: None }
    }

    pub fn is_undecided(&self) -> bool {
        self.verdict == Verdict::Undecided
    }

    pub fn apply(self, claim: &mut Claim) {
        let reason = match &claim.reason {
            Some(found) if self.verdict == Verdict::Undecided => format!("{found}, but {}", self.reason),
            _ => self.reason.to_owned(),
        };
        (claim.verdict, claim.reason, claim.cue) = (self.verdict, Some(reason), self.cue);
    }
}

/// What is known of the pieces before the current one.
#[derive(Default)]
pub struct Progress {
    pub claims: Vec<Claim>,
    pub proved: Vec<bool>,
    pub has_proved_claim: bool,
    pub last_quoted: Option<usize>,
    /// A sum or product that looks like one in some structure that the item does not name.
    pub other_structure: Option<Span>,
}

/// Why a decided link is not simply proved or refuted, if it is not.
pub fn excuse(
    reader: &Reader,
    place: usize,
    link: &Link,
    proposition: &Proposition,
    claim: &Claim,
    progress: &Progress,
) -> Option<Excuse> {
    let evidence = claim.evidence.as_deref()?;
    let passage = reader.passage;
    let suspect = Suspect { passage, place, link, evidence };
    let is_open = !proposition.variables.is_empty();
    let misread = || {
        let repurposed = (!reader.is_ordinary).then(|| suspect.repurposed(reader)).flatten();
        repurposed.or_else(|| change::excuse(reader.hypotheses, place, proposition))
    };
    if evidence.holds() {
        // Where the item refutes what holds of numbers, its letters are something else.
        let is_disputed = is_open && assertion::refuted_statement(passage, place).is_some();
        let disputed =
            || is_disputed.then(|| Excuse::undecided("it holds of numbers, but the item refutes its statement"));
        return suspect.doubt(reader).filter(|_| !reader.is_ordinary).or_else(misread).or_else(disputed);
    }
    let has_letters = is_open || !proposition.used.is_empty();
    if has_letters {
        let accusation = Accusation {
            hypotheses: reader.hypotheses,
            place,
            link,
            proposition,
            evidence,
            proved: &progress.proved[..place],
        };
        if let Some(doubt) = accusation.doubt() {
            return Some(Excuse::undecided(doubt));
        }
    }
    let is_integer = |side: Span| notation::is_whole_literal(passage.tex(side));
    let is_comparison = !matches!(link.sign, Sign::Is(Relation::Divides) | Sign::NotDivides);
    let is_bare = is_open && assertion::precedes_contradiction(passage, place)
        || is_comparison && is_integer(link.left) && is_integer(link.right);
    let has_other_arithmetic = || has_letters || progress.has_proved_claim;
    let quoted = || assertion::excuse(passage, place, link, is_bare, progress.last_quoted);
    let other = || (!reader.is_ordinary).then(|| suspect.excuse(reader.vocabulary(), has_other_arithmetic))?;
    // In a list such as "2 + 2 = 4, 5" we may have cut a side short.
    let is_listed = || {
        passage.pieces.get(place + 1).is_some_and(|next| {
            next.formula == passage.pieces[place].formula
                && next.chain.signs.is_empty()
                && next.span.start == link.right.end + 1
                && literal(passage.tex(next.span)).is_some()
        })
    };
    // An item that has once computed in another structure may do so again.
    let as_before = || {
        progress
            .other_structure
            .filter(|_| suspect.is_ring_like() && link.is_equation())
            .map(|earlier| Excuse::other_structure("the item may already have computed in another structure", earlier))
    };
    match other() {
        Some(structure) if !structure.is_undecided() => Some(structure),
        doubt => quoted()
            .or_else(misread)
            .or(doubt)
            .or_else(as_before)
            .or_else(|| is_listed().then(|| Excuse::undecided("its comma may be a decimal comma"))),
    }
}
