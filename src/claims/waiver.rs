//! Comments with which an author settles a formula: `<!-- proofcheck: not-asserted: REASON -->`.

use super::claim::{Claim, Verdict};
use crate::model::{Item, Span};

/// Applies each waiver to the formula before it, and returns those that excuse nothing.
pub fn apply(item: &Item, claims: &mut [Claim]) -> Vec<(Span, String)> {
    let body = item.body();
    let stale = body.comments.iter().filter_map(|&comment| {
        let text = item.source.slice(comment);
        let (marker, order) = text.trim_start_matches("<!--").trim_end_matches("-->").split_once(':')?;
        marker
            .trim()
            .eq_ignore_ascii_case("proofcheck")
            .then(|| waive(item, comment, order, claims).err())?
            .map(|why| (comment, why.to_owned()))
    });
    stale.collect()
}

fn waive(item: &Item, comment: Span, order: &str, claims: &mut [Claim]) -> Result<(), &'static str> {
    let (name, reason) = order.split_once(':').unwrap_or((order, ""));
    let named = [Verdict::NotAsserted, Verdict::OtherStructure]
        .into_iter()
        .find(|verdict| name.trim().eq_ignore_ascii_case(verdict.name()));
    let verdict = named.ok_or("a waiver names `not-asserted` or `other-structure`, then a colon and the reason")?;
    if reason.trim().is_empty() {
        return Err("a waiver needs a reason after its verdict and a colon");
    }
    let body = item.body();
    let before = &body.formulas[..body.formulas.partition_point(|formula| formula.tex.start < comment.start)];
    let block = body.blocks[..body.blocks.partition_point(|block| block.span.start < comment.start)].last();
    let formula = before.last().filter(|formula| block.is_some_and(|block| block.span.contains(formula.tex)));
    let tex = formula.ok_or("no formula comes before this waiver in its paragraph")?.tex;
    let first = claims.partition_point(|claim| claim.relation < tex.start);
    let inside = claims[first..].iter_mut().take_while(|claim| claim.relation < tex.end);
    let mut applies = false;
    for claim in inside.filter(|claim| claim.verdict != Verdict::Proved) {
        claim.excuse(verdict, &reason.split_whitespace().collect::<Vec<_>>().join(" "), comment);
        applies = true;
    }
    if applies { Ok(()) } else { Err("the formula before this waiver has no claim that needs one") }
}
