//! Judges each card by what Lean says of its names.

use super::Inspection;
use super::excerpt::first_difference;
use super::probe::Declaration;
use crate::model::{Item, Library, Span, Text};
use crate::rules::{Finding, Options, did_you_mean};

const STANDARD_AXIOMS: [&str; 3] = ["propext", "Classical.choice", "Quot.sound"];
const SORRY: &str = "sorryAx";

/// The items that name Lean declarations.
pub fn cards(library: &Library) -> impl Iterator<Item = &Item> {
    library.items.iter().filter(|item| !item.meta.lean.is_empty())
}

/// The code in the card's fenced `lean` blocks.
pub(super) fn blocks(card: &Item) -> impl Iterator<Item = Span> {
    let fences = card.body().fences.iter();
    let language = |span| card.source.slice(span).to_ascii_lowercase();
    fences.filter(move |fence| matches!(language(fence.language).trim(), "lean" | "lean4")).map(|fence| fence.code)
}

/// The card's findings at their levels, and whether it counts as formalised.
pub fn judge(card: &Item, inspection: &Inspection, options: &Options) -> (Vec<Finding>, bool) {
    let mut findings = Vec::new();
    let mut is_proved = true;
    for name in &card.meta.lean {
        let found = inspection.found.get(&name.value);
        is_proved &= found.is_some_and(|declaration| !declaration.axioms.contains(SORRY));
        match found {
            None => findings.push(missing(card, name, inspection)),
            Some(declaration) => {
                findings.extend(unproved(card, name, declaration));
                findings.extend(assumed(card, name, declaration));
                findings.extend(outdated(card, name, declaration));
            }
        }
    }
    let findings: Vec<_> = findings.into_iter().filter_map(|finding| options.grade(finding)).collect();
    let is_formalised = is_proved && findings.is_empty();
    (findings, is_formalised)
}

fn finding(rule: &'static str, card: &Item, span: Span, message: String, help: &str) -> Finding {
    let mut finding = Finding::new(rule, &card.source.path, span, message);
    finding.help(help);
    finding
}

fn missing(card: &Item, name: &Text, inspection: &Inspection) -> Finding {
    let declared = || inspection.declared.iter().map(String::as_str);
    let last_part = |name: &'_ str| name.rsplit('.').next().map(str::to_owned);
    let moved = declared().find(|other| last_part(other) == last_part(&name.value));
    let hint = moved.map(|other| format!("did you mean `{other}`?")).or_else(|| did_you_mean(&name.value, declared()));
    let help =
        hint.as_deref().unwrap_or("give the full name, and make sure that a library in the lakefile imports its file");
    finding("lean-missing", card, name.span, format!("the Lean project has no declaration `{}`", name.value), help)
}

fn unproved(card: &Item, name: &Text, declaration: &Declaration) -> Option<Finding> {
    declaration.axioms.contains(SORRY).then(|| {
        let help = "finish the proof, here or in a declaration that it uses; `lake build` lists each `sorry`";
        finding("lean-sorry", card, name.span, format!("`{}` rests on a `sorry`", name.value), help)
    })
}

fn assumed(card: &Item, name: &Text, declaration: &Declaration) -> Option<Finding> {
    let others =
        declaration.axioms.iter().filter(|axiom| *axiom != SORRY && !STANDARD_AXIOMS.contains(&axiom.as_str()));
    let others: Vec<_> = others.map(|axiom| format!("`{axiom}`")).collect();
    (!others.is_empty()).then(|| {
        let message = format!("`{}` rests on more than Lean's standard axioms: {}", name.value, others.join(", "));
        let help = "prove what is assumed; in place of `native_decide`, use `decide +kernel`";
        finding("lean-axiom", card, name.span, message, help)
    })
}

fn outdated(card: &Item, name: &Text, declaration: &Declaration) -> Option<Finding> {
    let text = card.source.prose();
    let at = blocks(card).find_map(|block| {
        let differences =
            declaration.sources.iter().map(|real| first_difference(&text[block.range()], &name.value, real));
        Some(block.start as usize + differences.collect::<Option<Vec<_>>>()?.into_iter().max()?)
    })?;
    let span = Span::new(at, at + text[at..].lines().next().unwrap_or_default().trim_end().len());
    let message = format!("from here on, the card shows `{}` otherwise than the Lean source does", name.value);
    let help = "copy the declaration from the source again, and see that the card's words still describe it";
    Some(finding("lean-block-outdated", card, span, message, help))
}
