//! What the steps of a proof cite, and the phases that follow from it. Steps are indices into `Body::steps`.

use std::ops::Range;

use super::{BlockKind, Body, Maxima, Owner, StepRange, TagKind};

impl Body {
    /// The step whose text or tags hold `offset`.
    pub fn step_at(&self, offset: u32) -> Option<usize> {
        if let Some(BlockKind::Step(step)) = self.block_at(offset).map(|block| block.kind) {
            return Some(step);
        }
        let last = self.steps.partition_point(|step| step.span.start <= offset).checked_sub(1)?;
        (offset < self.steps[last].span.end).then_some(last)
    }

    /// The existing steps in the tags of `step`.
    pub fn tagged_steps(&self, step: usize) -> impl Iterator<Item = Range<usize>> {
        self.steps[step].tags.iter().filter_map(|tag| match &tag.kind {
            TagKind::Steps(range) => Some(self.steps_in(range)),
            _ => None,
        })
    }

    /// The existing facts in the tags of `step`, as indices into `facts`.
    pub fn tagged_facts(&self, step: usize) -> impl Iterator<Item = usize> {
        self.steps[step].tags.iter().flat_map(|tag| match &tag.kind {
            TagKind::Facts(range) => self.facts_in(range),
            _ => Vec::new(),
        })
    }

    /// The references in the prose of `step` that may be to this proof's own steps.
    pub fn steps_named_in(&self, step: usize) -> impl Iterator<Item = &StepRange> {
        let phrases = self.steps[step].span.select(&self.step_phrases, |phrase| phrase.span);
        phrases.iter().filter(|phrase| !matches!(phrase.owner, Owner::Linked(_))).flat_map(|phrase| &phrase.members)
    }

    /// The earlier steps that `step` cites in its tags or its prose, perhaps with repeats.
    /// Prose that names a later step, or a range that reaches this one, is a road map and no citation.
    pub fn cited_steps(&self, step: usize) -> impl Iterator<Item = Range<usize>> {
        let named = self.steps_named_in(step).map(|range| self.steps_in(range)).filter(move |named| named.end <= step);
        let tagged = self.tagged_steps(step).map(move |tagged| tagged.start..tagged.end.min(step));
        tagged.chain(named).filter(|cited| !cited.is_empty())
    }

    /// The phase that `step` should have, given the `phases` of the steps before it.
    pub fn phase_after(&self, step: usize, phases: &Maxima<u32>) -> u32 {
        let highest = match step + 1 == self.steps.len() {
            true => phases.over(0..step),
            false => self.cited_steps(step).filter_map(|cited| phases.over(cited)).max(),
        };
        highest.unwrap_or(0) + 1
    }

    /// The phase that each step should have.
    pub fn right_phases(&self) -> Vec<u32> {
        let mut phases = Maxima::unset(self.steps.len());
        let phase = |step| {
            let phase = self.phase_after(step, &phases);
            phases.set(step, phase);
            phase
        };
        (0..self.steps.len()).map(phase).collect()
    }
}
