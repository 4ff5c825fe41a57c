//! Results that are recorded without proof, open problems, and what rests on them.

use super::{Context, Findings, Subject};
use crate::model::{Item, Role, Span};

pub fn check_item<'a>(cx: &Context<'a>, subject: &Subject<'a>, out: &mut Findings) {
    let item = subject.item;
    if item.is_open_problem() {
        if let Some(proof) = proof_of(item) {
            out.raise("open-problem-has-proof", proof, "an open problem has no proof").help(
                "if it is settled, make it a theorem or a counterexample; partial results are items of their own",
            );
        }
    } else if let Some(flag) = item.meta.proved_here.filter(|flag| !flag.value) {
        check_recorded(item, flag.span, out);
    } else if item.is_published() {
        check_basis(cx, subject, out);
    }
    if !item.meta.external_refs.is_empty() {
        check_external_refs(cx, subject, out);
    }
}

fn proof_of(item: &Item) -> Option<Span> {
    let body = item.body();
    // A remark may well have a section called Counterexample that proves nothing.
    let is_proof = |title: &str| {
        !body.steps.is_empty() || ["proof", "refutation"].iter().any(|name| title.to_lowercase().starts_with(name))
    };
    body.sections
        .iter()
        .find(|section| section.role == Role::Proof && is_proof(&section.title))
        .map(|section| section.heading)
}

fn check_recorded(item: &Item, flag: Span, out: &mut Findings) {
    let stamps = &item.meta.verification;
    if item.kind() != "remark" {
        out.raise("unproved-kind", flag, "only a remark can be recorded without proof")
            .help("make it `kind: remark` with a `rem-` id, or prove it");
    }
    if let Some(proof) = proof_of(item) {
        out.raise("unproved-has-proof", proof, "the item has a proof, but says `proved_here: false`")
            .help("remove one of the two");
    }
    if stamps.precheck.as_ref().is_none_or(|precheck| precheck.value != "n/a") {
        let span = stamps.precheck.as_ref().map_or(flag, |precheck| precheck.span);
        out.raise("unproved-precheck", span, "an item with no proof has none to precheck")
            .help("set `verification.precheck: n/a`");
    }
    if item.meta.references.iter().all(|reference| reference.title.is_none()) {
        out.raise("unproved-uncited", flag, "the item is not proved here, and cites no source")
            .help("add an entry with a `title` to `sources.references`");
    }
    if let Some(judge) = &stamps.judge {
        out.raise("unproved-judged", judge.key, "an item with no proof has none to judge")
            .help("remove `verification.judge`");
    }
}

fn check_basis(cx: &Context, subject: &Subject, out: &mut Findings) {
    let library = cx.library;
    let inherits = library.deps.successors(subject.id).iter().any(|&dep| cx.unproved_basis[dep].is_some());
    let inherited = subject.item.meta.deps.iter().take_while(|_| inherits).find_map(|entry| {
        let dep = library.resolve(&entry.value).filter(|&dep| dep != subject.id)?;
        let basis = cx.unproved_basis[dep]?;
        let route = if basis == dep { String::new() } else { format!(", through `{}`,", entry.value) };
        Some((entry.span, format!("rests{route} on"), basis))
    });
    let mentioned = || {
        let mut outside = subject.links.iter().filter(|cited| cited.role != Role::Remarks);
        outside.find_map(|cited| {
            Some((cited.link.target, "mentions".into(), cited.id.filter(|&id| cx.unproved_basis[id] == Some(id))?))
        })
    };
    if let Some((span, how, basis)) = inherited.or_else(mentioned) {
        let message = format!("this published item {how} `{}`, which is not proved here", library.items[basis].id());
        out.raise("unproved-on-published", span, message).help("make sure that the text tells its readers so");
    }
}

fn check_external_refs<'a>(cx: &Context<'a>, subject: &Subject<'a>, out: &mut Findings) {
    let (deps, linked) = (cx.set_of(&subject.item.meta.deps), subject.linked_names());
    let is_proved = |item: &Item| item.has_whole_meta() && item.is_proved_here() && !item.is_open_problem();
    for entry in &subject.item.meta.external_refs {
        let name = cx.names.canonical(&entry.value);
        if cx.names.is_nothing(name) {
            out.raise("external-dangling", entry.span, format!("`{name}` is no item or alias"))
                .help(cx.suggest_item(name, "record the result in a remark with `proved_here: false`"));
            continue;
        }
        let (rule, message) = if cx.library.resolve(name).is_some_and(|id| is_proved(&cx.library.items[id])) {
            ("external-not-unproved", format!("the library proves `{name}`"))
        } else if deps.contains(name) {
            ("external-in-deps", format!("`{name}` is in `deps` as well"))
        } else if !linked.contains(name) {
            ("external-unused", format!("the text never links `{name}`"))
        } else {
            continue;
        };
        out.raise(rule, entry.span, message)
            .help("remove it from `external_refs`, which lists unproved results that the text mentions without resting on them");
    }
}
