//! The right label and place of each step of one proof.

use super::{Remark, slots};
use crate::model::{Digraph, Formula, Item, Span, StepLabel};
use crate::parse::parse_step_label;

/// Each list is indexed by a step's old place.
pub struct Order {
    pub labels: Vec<StepLabel>,
    pub places: Vec<usize>,
    /// The lines that move with each step; empty if none moves.
    pub slots: Vec<Span>,
}

impl Order {
    /// `None` if the proof is right as it stands.
    pub fn of(item: &Item) -> Result<Option<Self>, Remark> {
        let body = item.body();
        let refuse = |span, why: String| Err(Remark::new(&item.source, span, why));
        if let Some((_, step)) =
            body.steps.iter().enumerate().find(|(at, step)| body.step_index[&step.label.value] != *at)
        {
            return refuse(
                step.label.span,
                format!("two steps are labelled {}, so references are ambiguous", step.label.value),
            );
        }
        let phases = phases(item)?;
        let mut sorted: Vec<_> = (0..phases.len()).collect();
        sorted.sort_by_key(|&step| phases[step]);
        let (mut labels, mut places) = (vec![StepLabel { phase: 0, index: 0 }; phases.len()], vec![0; phases.len()]);
        let numbered = sorted.chunk_by(|&a, &b| phases[a] == phases[b]).flat_map(|phase| phase.iter().zip(1..));
        for (place, (&step, index)) in numbered.enumerate() {
            (labels[step], places[step]) = (StepLabel { phase: phases[step], index }, place);
        }
        let moves = !places.is_sorted();
        if !moves && body.steps.iter().zip(&labels).all(|(step, label)| step.label.value == *label) {
            return Ok(None);
        }
        // A broken header hides the `step` of a claim, and a stray dollar hides references.
        if let Some(flaw) = item.flaws.iter().chain(&body.flaws).next() {
            return refuse(flaw.span, "part of it cannot be read; `proofcheck check` says why".into());
        }
        let changes = |label| body.step_index.get(&label).is_some_and(|&step| labels[step] != label);
        let names_changed_step = |formula: &&Formula| {
            let tex = item.source.slice(formula.tex).to_lowercase();
            let mut words =
                tex.split_once("step").map_or("", |(_, rest)| rest).split(|c: char| !c.is_ascii_digit() && c != '.');
            words.any(|word| parse_step_label(word.trim_matches('.')).is_some_and(changes))
        };
        if let Some(formula) = body.formulas.iter().find(names_changed_step) {
            return refuse(formula.tex, "a formula names a step whose label would change; name it in the prose".into());
        }
        let slots = if moves { slots::of(item, &places)? } else { Vec::new() };
        Ok(Some(Self { labels, places, slots }))
    }
}

/// As `Body::right_phases`, but a tag may cite a later step, which will then move up.
fn phases(item: &Item) -> Result<Vec<u32>, Remark> {
    let body = item.body();
    let count = body.steps.len();
    let cited = |step: usize| match step + 1 == count {
        true => (0..step).chain(body.tagged_steps(step)).collect(),
        false => body.tagged_steps(step).chain(body.cited_steps(step)).collect(),
    };
    let graph = Digraph::new((0..count).map(cited).collect());
    let mut phases = vec![0; count];
    for component in graph.components() {
        let step = component[0];
        if component.len() > 1 || graph.successors(step).contains(&step) {
            let first = body.steps[component.into_iter().min().unwrap_or(step)].label;
            let why = format!("step {} rests on itself, or on the last step, so no order is right", first.value);
            return Err(Remark::new(&item.source, first.span, why));
        }
        phases[step] = 1 + graph.successors(step).iter().map(|&cited| phases[cited]).max().unwrap_or(0);
    }
    Ok(phases)
}
