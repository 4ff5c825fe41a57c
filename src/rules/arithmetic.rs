//! Findings from the verdicts on an item's claims.

use super::{Context, Findings};
use crate::claims::{self, Claim, Verdict};
use crate::model::ItemId;

const WAIVER_HELP: &str = "correct it. If the text only quotes it, put `<!-- proofcheck: not-asserted: REASON -->` \
right after the formula.\nIf these are not real numbers, put `<!-- proofcheck: other-structure: REASON -->` there, \
or set `number_system` in the front matter.";

const SUSPECT_HELP: &str = "correct it, or write the missing premise as a formula. If it is right as it stands, put \
`<!-- proofcheck: not-asserted: REASON -->` right after the formula.";

pub fn check_item(cx: &Context, id: ItemId, out: &mut Findings) -> Vec<Claim> {
    let found = claims::of_item(cx.library, id);
    let lists_undecided = cx.options.is_on("claim-undecided");
    for claim in &found.claims {
        let (rule, verdict, help) = match claim.verdict {
            Verdict::Proved => continue,
            Verdict::Refuted if claim.declared => {
                ("claim-refuted", "is false", "correct the formula, its definitions or its ranges")
            }
            Verdict::Refuted => ("claim-refuted", "is false", WAIVER_HELP),
            Verdict::Suspect => ("claim-suspect", "does not follow from what stands before it", SUSPECT_HELP),
            _ if claim.declared => (
                "claim-unproved",
                "is declared, but could not be proved",
                "give each variable a definition or a range, narrow the ranges, or remove the entry from `claims`",
            ),
            Verdict::Undecided if lists_undecided => ("claim-undecided", "could not be decided", "check it by hand"),
            _ => continue,
        };
        let mut message = format!("`{}` {verdict}", cx.library.items[id].source.slice(claim.span));
        if let Some((left, right)) = claim.values() {
            message += &format!(": the left side is {left} and the right side is {right}");
        }
        let point = claim
            .evidence
            .iter()
            .filter(|_| claim.verdict == Verdict::Suspect)
            .flat_map(|evidence| evidence.counterexample());
        let point: Vec<_> = point.map(|(term, value)| format!("{term} = {value}")).collect();
        if !point.is_empty() {
            message += &format!(" at {}", point.join(", "));
        }
        if let Some(reason) = claim.reason.as_ref().filter(|reason| !reason.ends_with(verdict)) {
            message += &format!(" ({reason})");
        }
        if !claim.uses.is_empty() {
            message += &format!(", using `{}`", claim.uses.join("`, `"));
        }
        out.raise(rule, claim.span, message).help(help);
    }
    for (span, why) in found.stale_waivers {
        out.raise("waiver-unused", span, why)
            .help("remove the comment, or put it right after the formula that it excuses");
    }
    found.claims
}
