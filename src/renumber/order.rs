//! The right label and place of each step of one proof.

use std::cmp::Reverse;
use std::ops::Range;

use super::{Remark, slots};
use crate::model::{Digraph, Item, Maxima, Span, StepLabel};

/// Each list is indexed by a step's old place.
pub struct Order {
    pub labels: Vec<StepLabel>,
    pub places: Vec<usize>,
    /// The lines that move with each step; empty if none moves.
    pub slots: Vec<Span>,
    last_places: Maxima<(usize, usize)>,
    first_places: Maxima<Reverse<(usize, usize)>>,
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
        let slots = if moves { slots::of(item, &places)? } else { Vec::new() };
        let last_places = Maxima::of(places.iter().copied().zip(0..places.len()));
        let first_places = Maxima::of(places.iter().copied().zip(0..places.len()).map(Reverse));
        Ok(Some(Self { labels, places, slots, last_places, first_places }))
    }

    /// Which of `steps` will come first and last, if no other step will stand between them.
    pub fn ends_of(&self, steps: Range<usize>) -> Option<[usize; 2]> {
        let (Reverse(first), last) = self.first_places.over(steps.clone()).zip(self.last_places.over(steps.clone()))?;
        (last.0 - first.0 + 1 == steps.len()).then_some([first.1, last.1])
    }

    /// The new places of `steps`.
    pub fn places_of(&self, steps: Range<usize>) -> Vec<Range<usize>> {
        let from_to = |[first, last]: [usize; 2]| self.places[first]..self.places[last] + 1;
        match self.ends_of(steps.clone()) {
            Some(ends) => vec![from_to(ends)],
            None => steps.map(|step| from_to([step; 2])).collect(),
        }
    }
}

/// As `Body::right_phases`, but a tag may cite a later step, which will then move up.
fn phases(item: &Item) -> Result<Vec<u32>, Remark> {
    let body = item.body();
    let count = body.steps.len();
    let cited = |step: usize| match step + 1 == count {
        true => body.tagged_steps(step).chain(std::iter::once(0..step)).collect(),
        false => body.tagged_steps(step).chain(body.cited_steps(step)).collect(),
    };
    let graph = Digraph::of_ranges(count, cited);
    let mut phases = vec![0; graph.node_count()];
    for component in graph.components() {
        let node = component.iter().copied().min().unwrap_or_default();
        if component.len() > 1 || graph.successors(node).contains(&node) {
            let first = body.steps[node].label;
            let why = format!("step {} rests on itself, or on the last step, so no order is right", first.value);
            return Err(Remark::new(&item.source, first.span, why));
        }
        let highest = graph.successors(node).iter().map(|&cited| phases[cited]).max().unwrap_or(0);
        phases[node] = highest + u32::from(node < count);
    }
    phases.truncate(count);
    Ok(phases)
}
