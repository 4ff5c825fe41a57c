//! The rules, one file to a family, each with its pages in the `.md` file beside it.
//! `table.rs` says how to add one.

mod arithmetic;
mod baseline;
mod cards;
mod context;
mod cycles;
mod deps;
mod finding;
mod forward;
mod identity;
mod markup;
mod names;
mod options;
mod pages;
mod pathways;
mod plan;
mod provenance;
mod references;
mod steps;
mod suggest;
mod table;
mod unproved;
mod usage;

use rayon::prelude::*;

pub use baseline::Baseline;
use context::{Context, Subject};
use finding::Findings;
pub use finding::{Checked, Finding, Note, Report, Severity};
pub use names::Names;
pub use options::{Options, Scope, level_named};
pub use steps::TAGS;
pub use suggest::did_you_mean;
pub use table::{Rule, all, rule, rule_named};

use crate::claims::Claim;
use crate::model::{ALLOWLIST_PATH, ItemId, Library, PLAN_PATH};

/// How many findings of one rule a file can have. The last says how many more there are.
const MAX_PER_RULE_AND_FILE: usize = 1000;

/// How many items a thread takes at once. Their cost varies a hundredfold, so long runs leave threads idle.
const BATCH: usize = 16;

/// Checks the whole library.
pub fn check(library: &Library, options: &Options) -> Report {
    check_scope(library, options, &Scope::Library)
}

/// Reports on the files in `scope`, and reads no other body unless they refer to it.
pub fn check_scope(library: &Library, options: &Options, scope: &Scope) -> Report {
    let cx = Context::new(library, options, scope);
    let in_scope = |&id: &ItemId| scope.has(&library.items[id].source.path);
    let each_item = |id| if in_scope(&id) { check_item(&cx, id) } else { Default::default() };
    let (mut findings, (of_items, claims)): (_, (Vec<_>, _)) = rayon::join(
        || check_library(&cx),
        || (0..library.items.len()).into_par_iter().with_max_len(BATCH).map(each_item).unzip(),
    );
    findings.extend(of_items.into_iter().flatten());
    let items = || (0..library.items.len()).filter(in_scope);
    let checked = Checked {
        items: items().count(),
        pages: library.pages.iter().filter(|page| scope.has(&page.source.path)).count(),
        steps: items().map(|id| library.items[id].body().steps.len()).sum(),
    };
    let graded = findings.into_iter().filter_map(|finding| options.grade(finding));
    Report { findings: in_order(graded.collect()), claims, checked, skipped: skipped(&cx) }
}

fn check_item(cx: &Context, id: ItemId) -> (Vec<Finding>, Vec<Claim>) {
    let item = &cx.library.items[id];
    let mut findings = Findings::default();
    let out = findings.enter(&item.source);
    let subject = &Subject { id, item, links: cx.links_of(item) };
    markup::check_file(&item.source, &item.flaws, [&item.meta.title, &item.meta.short], item.body(), out);
    if item.has_whole_body() {
        references::check_item(cx, item, out);
        steps::check_form(cx, item, out);
    }
    // These read meaning into what cites what, which any fault so far may have garbled.
    if item.has_whole_body()
        && !out.list.iter().any(|finding| usage::is_upset_by(finding.rule) && cx.options.is_on(finding.rule))
    {
        usage::check_citations(cx, item, out);
    }
    identity::check_item(cx, item, out);
    deps::check_names(cx, subject, out);
    cards::check_item(cx, item, out);
    // These find fault with the absence of a key.
    if item.has_whole_meta() {
        steps::check_strategy(cx, item, out);
        usage::check_deps(cx, subject, out);
        deps::check_links(cx, subject, out);
        forward::check_item(cx, subject, out);
        pages::check_item(cx, subject, out);
        provenance::check_item(cx, item, out);
        unproved::check_item(cx, subject, out);
    }
    let mut claims = if cx.options.skips_arithmetic { Vec::new() } else { arithmetic::check_item(cx, id, out) };
    if cx.options.drops_evidence {
        claims.iter_mut().for_each(Claim::drop_evidence);
    }
    (findings.list, claims)
}

fn check_library(cx: &Context) -> Vec<Finding> {
    let mut out = Findings::default();
    identity::check_library(cx, &mut out);
    cycles::check_library(cx, &mut out);
    forward::check_plan(cx, &mut out);
    pages::check_library(cx, &mut out);
    pathways::check_library(cx, &mut out);
    // A fault that several files share is a fault of each.
    out.list.retain(|finding| finding.files().any(|file| cx.scope.has(file)));
    out.list
}

fn in_order(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by(|a, b| (&a.file, a.rule, a.span).cmp(&(&b.file, b.rule, b.span)));
    let mut kept = Vec::new();
    for alike in findings.chunk_by(|a, b| a.file == b.file && a.rule == b.rule) {
        let (listed, rest) = alike.split_at(alike.len().min(MAX_PER_RULE_AND_FILE));
        kept.extend_from_slice(listed);
        if let Some(last) = kept.last_mut().filter(|_| !rest.is_empty()) {
            last.message += &format!(" (and {} more like it in this file)", rest.len());
        }
    }
    kept.sort_by(|a, b| (&a.file, a.span.start).cmp(&(&b.file, b.span.start)));
    kept
}

fn skipped(cx: &Context) -> Vec<(&'static str, Vec<&'static str>)> {
    let needs = [
        (PLAN_PATH, cx.order.has_plan, &forward::NEEDING_A_PLAN[..]),
        (ALLOWLIST_PATH, cx.library.allowlist.is_some(), &["b-leaf-allowlist", "b-leaf-legacy"]),
    ];
    let absent = needs.into_iter().filter(|&(_, is_present, _)| !is_present);
    let skipped = absent.map(|(file, _, rules)| (file, rules.iter().copied().filter(|rule| cx.options.is_on(rule))));
    skipped.map(|(file, rules)| (file, rules.collect::<Vec<_>>())).filter(|(_, rules)| !rules.is_empty()).collect()
}
