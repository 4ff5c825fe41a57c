//! Proved claims as theorems for Lean's kernel: a second opinion on our arithmetic.

mod code;
mod omission;
mod translate;

use std::collections::BTreeMap;

pub use omission::Omission;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::claims::{self, Claim, Verdict};
use crate::model::{Item, ItemId, Library};
use crate::render::claims::one_line;
use crate::render::report::printable;

const PRELUDE: &str = include_str!("Prelude.lean");

pub struct Export {
    pub text: String,
    pub theorems: usize,
    /// How many claims have no theorem, for each reason.
    pub left_out: BTreeMap<Omission, usize>,
}

struct Theorem {
    comment: String,
    /// Without the number that tells apart the claims of one step.
    name: String,
    statement: String,
}

pub fn export(library: &Library, items: &[ItemId]) -> Export {
    let of_item = |&id: &ItemId| {
        claims::of_item(library, id).claims.into_iter().map(move |claim| theorem(&library.items[id], &claim))
    };
    let mut export = Export { text: PRELUDE.replace("\r\n", "\n"), theorems: 0, left_out: BTreeMap::new() };
    let mut numbers = FxHashMap::<String, usize>::default();
    for outcome in items.par_iter().flat_map_iter(of_item).collect::<Vec<_>>() {
        match outcome {
            Ok(Theorem { comment, name, statement }) => {
                let number = numbers.entry(name.clone()).and_modify(|number| *number += 1).or_insert(1);
                export.text +=
                    &format!("\n-- {comment}\ntheorem {name}.claim_{number} :\n    {statement} := by decide +kernel\n");
                export.theorems += 1;
            }
            Err(omission) => *export.left_out.entry(omission).or_default() += 1,
        }
    }
    export.text += "\nend Proofcheck\n";
    export
}

fn theorem(item: &Item, claim: &Claim) -> Result<Theorem, Omission> {
    let evidence = claim.evidence.as_ref().filter(|_| claim.verdict == Verdict::Proved).ok_or(Omission::NotProved)?;
    let statement = translate::statement(&evidence.statement)?;
    let (source, line) = (&item.source, item.source.position(claim.span.start).line);
    let using = if claim.uses.is_empty() { String::new() } else { format!(", using {}", claim.uses.join("; ")) };
    // A line comment ends only with its line, whatever else it holds.
    let comment = printable(&one_line(&format!("{}:{line}: {}{using}", source.path, source.slice(claim.span))));
    Ok(Theorem {
        comment, name: format!("«{}».«{}»", name_part(item.id()), name_part(&place(item, claim))), statement
    })
}

/// The claim's step, or else its section.
fn place(item: &Item, claim: &Claim) -> String {
    let body = item.body();
    if claim.declared {
        let entry = item.meta.claims.iter().rfind(|entry| entry.formula.span.start <= claim.span.start);
        let step = entry.and_then(|entry| entry.step_label);
        return step.map_or("claims".into(), |label| format!("step {}", label.value));
    }
    let before = &body.steps[..body.steps.partition_point(|step| step.span.start <= claim.span.start)];
    match before.last().filter(|step| step.span.contains(claim.span)) {
        Some(step) => format!("step {}", step.label.value),
        None => {
            let section = body.section_at(claim.span.start).filter(|section| !section.title.is_empty());
            section.map_or("text".into(), |section| section.title.to_lowercase())
        }
    }
}

/// Text that cannot close the guillemets around it.
fn name_part(text: &str) -> String {
    text.chars().take(200).map(|c| if c.is_alphanumeric() || "-. ".contains(c) { c } else { '_' }).collect()
}
