//! What cites what: phases, and steps, facts and dependencies that nothing uses.

use super::{Context, Findings, Subject};
use crate::model::{Body, Item, Maxima, Owner, TagKind, merged};

/// Whether a finding of `rule` leaves the proof's citations in doubt.
pub fn is_upset_by(rule: &str) -> bool {
    ["step-", "fact-", "qed-not-", "range-", "tag-", "unbalanced-", "unclosed-", "blank-line-"]
        .iter()
        .any(|kind| rule.starts_with(kind))
}

pub fn check_citations(cx: &Context, item: &Item, out: &mut Findings) {
    let body = item.body();
    if body.steps.is_empty() {
        return;
    }
    check_phases(body, out);
    check_facts_used(body, out);
    if cx.options.is_on("step-unused") {
        check_steps_used(body, out);
    }
    if cx.options.is_on("citation-untagged") {
        check_prose_is_tagged(body, out);
    }
}

fn check_phases(body: &Body, out: &mut Findings) {
    let written: Vec<_> = body.steps.iter().map(|step| step.label.value.phase).collect();
    let highest = Maxima::of(written.iter().copied());
    let right = body.right_phases();
    for (at, step) in body.steps.iter().enumerate() {
        // A step that merely follows a misplaced one is not a second fault.
        if written[at] != right[at] && written[at] != body.phase_after(at, &highest) {
            let reason = match at + 1 == body.steps.len() {
                true => "the last step stands alone in the top phase",
                false => "a step's phase is one more than the highest phase it cites",
            };
            out.raise(
                "step-phase",
                step.label.span,
                format!("step {} belongs in phase {}", step.label.value, right[at]),
            )
            .help(format!("{reason}; `proofcheck renumber` puts this right"));
        }
    }
}

fn check_facts_used(body: &Body, out: &mut Findings) {
    let tagged = body.steps.iter().flat_map(|step| &step.tags).filter_map(|tag| match &tag.kind {
        TagKind::Facts(range) => Some(range),
        _ => None,
    });
    let mentioned = body.fact_mentions.iter().filter(|mention| !matches!(mention.owner, Owner::Linked(_)));
    let mut is_used = vec![false; body.facts.len()];
    for fact in tagged.chain(mentioned.map(|mention| &mention.range)).flat_map(|range| body.facts_in(range)) {
        is_used[fact] = true;
    }
    for (fact, _) in body.facts.iter().zip(is_used).filter(|(_, is_used)| !is_used) {
        out.raise("fact-unused", fact.label.span, format!("nothing cites fact {}", fact.label.value))
            .help("cite it in the step that needs it, or remove it");
    }
}

fn check_steps_used(body: &Body, out: &mut Findings) {
    let mut is_used = vec![false; body.steps.len()];
    for cited in merged((0..body.steps.len()).flat_map(|at| body.cited_steps(at))).into_iter().flatten() {
        is_used[cited] = true;
    }
    is_used.pop();
    for (step, _) in body.steps.iter().zip(is_used).filter(|(_, is_used)| !is_used) {
        out.raise("step-unused", step.label.span, format!("no later step cites step {}", step.label.value))
            .help("cite it in the step that needs it, or remove it");
    }
}

fn check_prose_is_tagged(body: &Body, out: &mut Findings) {
    for (at, step) in body.steps.iter().enumerate() {
        let (mut steps, mut facts) = (merged(body.tagged_steps(at)), body.tagged_facts(at).collect::<Vec<_>>());
        let mut report = |name: String, span| {
            out.raise("citation-untagged", span, format!("step {} cites {name} in its prose only", step.label.value))
                .help(format!("add `{name}` to its tags"));
        };
        for range in body.steps_named_in(at) {
            let named = body.steps_in(range);
            let cited = steps.iter().find(|known| known.contains(&named.start)).map_or(named.start, |known| known.end);
            if cited < named.end.min(at) {
                steps = merged(steps.into_iter().chain([named]));
                report(format!("step {}", body.steps[cited].label.value), range.span());
            }
        }
        let mentions = step.span.select(&body.fact_mentions, |mention| mention.range.span());
        for mention in mentions.iter().filter(|mention| !matches!(mention.owner, Owner::Linked(_))) {
            if let Some(cited) = body.facts_in(&mention.range).into_iter().find(|cited| !facts.contains(cited)) {
                facts.extend(body.facts_in(&mention.range));
                report(body.facts[cited].label.value.to_string(), mention.range.span());
            }
        }
    }
}

pub fn check_deps(cx: &Context, subject: &Subject, out: &mut Findings) {
    if !cx.options.is_on("dep-unused") {
        return;
    }
    let linked = subject.linked_names();
    for dep in &subject.item.meta.deps {
        if !linked.contains(cx.names.canonical(&dep.value)) && !cx.names.is_nothing(&dep.value) {
            out.raise("dep-unused", dep.span, format!("the text never links `{}`", dep.value))
                .help("link it where it is used, or remove it from `deps`");
        }
    }
}
