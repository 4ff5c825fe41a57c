//! Where an item came from, and the stamps that publishing it takes.

use super::{Context, Findings, did_you_mean};
use crate::model::is_rejection;
use crate::model::{Item, Span, Text};

const ORIGINS: [&str; 5] = ["literature-derived", "ai-altered", "ai-generated", "not-supplied", "not-applicable"];
/// The first of `ORIGINS` are those that a statement can have.
const STATEMENT_ORIGINS: usize = 3;

pub fn check_item(cx: &Context, item: &Item, out: &mut Findings) {
    let meta = &item.meta;
    if let Some(authorship) = &meta.authorship {
        let key = ("authorship", authorship.span);
        check_word("authorship-invalid", key, Some(authorship), &ORIGINS[..STATEMENT_ORIGINS], out);
        if cx.options.prefix_of(item.kind()).is_none() {
            out.raise("authorship-kind", authorship.span, "`authorship` is set on an item of unknown kind")
                .help("give the item a known `kind`");
        }
    }
    if let Some(block) = &meta.provenance {
        let (statement, proof) = (("provenance.statement", block.key), ("provenance.proof", block.key));
        check_word(
            "provenance-statement-invalid",
            statement,
            block.statement.as_ref(),
            &ORIGINS[..STATEMENT_ORIGINS],
            out,
        );
        check_word("provenance-proof-invalid", proof, block.proof.as_ref(), &ORIGINS, out);
        if let Some(proof) = block.proof.as_ref().filter(|proof| proof.value == "not-applicable" && item.is_provable())
        {
            out.raise(
                "provenance-proof-applicability",
                proof.span,
                format!("a proof does apply to this {}", item.kind()),
            )
            .help("say where its proof came from, or write `not-supplied`");
        }
    }
    check_stamps(item, out);
}

fn check_word(
    rule: &'static str,
    (key, place): (&str, Span),
    word: Option<&Text>,
    allowed: &[&str],
    out: &mut Findings,
) {
    let choices = || format!("use one of {}", allowed.join(", "));
    match word {
        None => _ = out.raise(rule, place, format!("`{key}` is missing")).help(choices()),
        Some(word) if !allowed.contains(&word.value.as_str()) => {
            out.raise(rule, word.span, format!("`{}` is not a value of `{key}`", word.value))
                .help(did_you_mean(&word.value, allowed.iter().copied()).unwrap_or_else(choices));
        }
        Some(_) => {}
    }
}

fn check_stamps(item: &Item, out: &mut Findings) {
    let stamps = &item.meta.verification;
    let rests_on_sources = !item.is_proved_here() || item.is_open_problem();
    if let Some(span) = stamps.sources_checked.filter(|_| !rests_on_sources) {
        out.raise("sources-checked-on-proved", span, "`sources_checked` is for items that are not proved here")
            .help("use `audited` or `verified`, or set `proved_here: false`");
    }
    let Some(status) = item.meta.status.as_ref().filter(|_| item.is_published()) else { return };
    if rests_on_sources && stamps.sources_checked.is_none() {
        out.raise(
            "published-unchecked",
            status.span,
            "the item is published unproved, and its sources are not checked",
        )
        .help("check them and set `verification.sources_checked`, or make it a draft");
    } else if !rests_on_sources && [stamps.audited, stamps.verified, stamps.repair].iter().all(Option::is_none) {
        out.raise("published-unaudited", status.span, "the item is published with no record of a review")
            .help("review it and set `verification.audited` or `verification.verified`");
    }
    let verdict = stamps.judge.as_ref().and_then(|judge| judge.verdict.as_ref());
    for (key, word) in [("judge.verdict", verdict), ("precheck", stamps.precheck.as_ref())] {
        if let Some(word) = word.filter(|word| is_rejection(&word.value)) {
            out.raise(
                "published-rejected",
                word.span,
                format!("the item is published, but its `{key}` is `{}`", word.value),
            )
            .help("repair it and review it again, or make it a draft");
        }
    }
}
