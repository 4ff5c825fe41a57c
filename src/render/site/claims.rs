//! Verdicts in place: each claim colours its own relation sign, and its formula opens to show why.

use minijinja::{Value, context};

use super::prose::Prose;
use super::safe;
use crate::claims::{Claim, Verdict};
use crate::model::{Formula, Item, Span};
use crate::render::graph::text::escape;

pub fn words(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Proved => "proved",
        Verdict::Follows => "follows from what stands before it",
        Verdict::Suspect => "suspect",
        Verdict::Refuted => "refuted",
        Verdict::NotAsserted => "quoted, not asserted",
        Verdict::OtherStructure => "not about numbers",
        Verdict::Undecided => "not decided",
    }
}

/// The formula's markup, and the details of its claims, which start hidden.
pub fn in_formula(prose: &Prose, formula: &Formula) -> (String, String) {
    let Prose { source, site, .. } = prose;
    let claims = formula.tex.select(prose.claims, |claim| claim.span);
    let offset = |claim: &Claim| source.slice(Span { end: claim.relation, ..formula.tex }).len();
    let relations = claims.iter().map(|claim| (offset(claim), claim.verdict.name())).collect();
    let typeset = site.artist.math.marked(&source.slice(formula.tex), formula.is_display(), relations);
    let html = typeset.html.clone();
    let Some(worst) = claims.iter().map(|claim| claim.verdict).max() else { return (html, String::new()) };
    // A tick after the formula would vouch for all of it, so one proved link among others earns none.
    let is_quiet = claims.iter().all(|claim| claim.verdict == Verdict::Undecided);
    let (class, summary) = match worst {
        Verdict::Undecided if !is_quiet => ("partly", "partly decided"),
        Verdict::Proved | Verdict::Follows if typeset.has_unmarked_relation => ("partly", "partly decided"),
        _ => (worst.name(), words(worst)),
    };
    let details = claims.iter().map(|claim| {
        let tex = source.slice(claim.span).replace("\\\\", " ").replace('&', " ");
        let link = (claims.len() > 1).then(|| site.artist.math.formula(&tex, false));
        detail(prose, claim, link.as_ref().map_or("", |link| &link.html))
    });
    // Relations among letters are most of any text: as tab stops they would bury the rest.
    let stop = if is_quiet { -1 } else { 0 };
    (
        format!(
            r#"<span class="claim {class}" role="button" tabindex="{stop}" aria-expanded="false" title="{summary}">{html}</span>"#
        ),
        format!(r#"<span class="verdicts" hidden>{}</span>"#, details.collect::<String>()),
    )
}

fn detail(prose: &Prose, claim: &Claim, link: &str) -> String {
    let row = |name: &str, html: &str| format!("<span><i>{name}</i><span>{html}</span></span>");
    let math = &prose.site.artist.math;
    let mut out = format!("<span class=\"verdict {}\"><span><b>{}</b>", claim.verdict.name(), words(claim.verdict));
    out += &format!("<span>{link}</span></span>");
    if let Some((left, right)) = claim.values() {
        out += &row("left side", &format!("<code>{}</code>", escape(&left)));
        out += &row("right side", &format!("<code>{}</code>", escape(&right)));
    }
    out.extend(claim.reason.as_ref().map(|reason| row("why", &escape(reason))));
    out.extend(claim.cue.map(|cue| row("cue", &format!("“{}”", math.html(&prose.source.slice(cue))))));
    let uses: Vec<_> = claim.uses.iter().map(|tex| math.formula(tex, false).html.clone()).collect();
    out.extend((!uses.is_empty()).then(|| row("using", &uses.join(", "))));
    out + "</span>"
}

/// The entries of `claims:`, each with its verdicts.
pub fn declared(prose: &Prose, item: &Item) -> Vec<Value> {
    let entries = item.meta.claims.iter().map(|entry| {
        let formula = prose.site.artist.math.formula(entry.formula.value.trim_matches('$'), false);
        let claims = entry.formula.span.select(prose.claims, |claim| claim.span);
        let verdicts: String = claims.iter().map(|claim| detail(prose, claim, "")).collect();
        context! {
            formula => safe(&formula.html),
            step => entry.step.as_ref().map(|step| step.value.as_str()),
            verdicts => safe(verdicts),
        }
    });
    entries.collect()
}

/// How many claims have each verdict, for the verdicts that occur.
pub fn counts<'a>(claims: impl Iterator<Item = &'a Claim> + Clone) -> Vec<Value> {
    let counted =
        Verdict::ALL.map(|verdict| (verdict, claims.clone().filter(|claim| claim.verdict == verdict).count()));
    let occurring = counted.into_iter().filter(|&(_, count)| count > 0);
    occurring.map(|(verdict, count)| context! { count, class => verdict.name(), words => words(verdict) }).collect()
}
