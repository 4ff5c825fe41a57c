//! What the steps of a proof cite, and the phases that follow from it. Steps are indices into `Body::steps`.

use super::{BlockKind, Body, Owner, StepRange, TagKind};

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
    pub fn tagged_steps(&self, step: usize) -> impl Iterator<Item = usize> {
        self.steps[step].tags.iter().flat_map(|tag| match &tag.kind {
            TagKind::Steps(range) => self.steps_in(range),
            _ => 0..0,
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
    pub fn cited_steps(&self, step: usize) -> impl Iterator<Item = usize> {
        let named = self
            .steps_named_in(step)
            .map(|range| self.steps_in(range))
            .filter(move |named| named.end <= step)
            .flatten();
        self.tagged_steps(step).chain(named).filter(move |&cited| cited < step)
    }

    /// The phase that `step` should have, given the `phases` of the steps before it.
    pub fn phase_after(&self, step: usize, phases: &[u32]) -> u32 {
        let highest = match step + 1 == self.steps.len() {
            true => phases[..step].iter().copied().max(),
            false => self.cited_steps(step).map(|cited| phases[cited]).max(),
        };
        highest.unwrap_or(0) + 1
    }

    /// The phase that each step should have.
    pub fn right_phases(&self) -> Vec<u32> {
        let mut phases = Vec::with_capacity(self.steps.len());
        for step in 0..self.steps.len() {
            phases.push(self.phase_after(step, &phases));
        }
        phases
    }
}
