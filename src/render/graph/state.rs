//! What a check says about each item, and about what rests on it.

use rustc_hash::FxHashMap;

use super::{Atlas, Mark};
use crate::claims::{Claim, checked};
use crate::model::{ItemId, Source};
use crate::rules::{Finding, Report, Severity};

pub(super) const ERROR: u64 = 1;
pub(super) const UNPROVED: u64 = 2;

/// Counts of findings and claims.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub errors: usize,
    pub warnings: usize,
    /// The asserted links that are shown, and all of them.
    pub shown: usize,
    pub links: usize,
}

impl Tally {
    pub fn of<'a>(
        findings: impl IntoIterator<Item = &'a Finding>,
        claims: impl IntoIterator<Item = &'a Claim>,
    ) -> Self {
        let mut tally = Self::default();
        for finding in findings {
            *if finding.severity == Severity::Error { &mut tally.errors } else { &mut tally.warnings } += 1;
        }
        for claim in claims {
            let (shown, links) = checked([claim]);
            (tally.shown, tally.links) = (tally.shown + shown, tally.links + links);
        }
        tally
    }

    /// The marks of something with this tally. `inherited` says what it rests on.
    pub(super) fn marks(self, is_on_cycle: bool, inherited: u64) -> Vec<Mark> {
        Mark::those([
            (Mark::Error, self.errors > 0),
            (Mark::Cycle, is_on_cycle),
            (Mark::RestsOnError, self.errors == 0 && inherited & ERROR != 0),
            (Mark::RestsOnUnproved, inherited & UNPROVED != 0),
            (Mark::Verified, self.links > 0 && self.shown == self.links),
        ])
    }
}

pub struct States<'a> {
    atlas: &'a Atlas<'a>,
    report: &'a Report,
    by_file: FxHashMap<&'a str, &'a [Finding]>,
    formalised: Vec<bool>,
    /// `ERROR` and `UNPROVED`, of each item and of what it rests on.
    own: Vec<u64>,
    pub(super) inherited: Vec<u64>,
}

impl<'a> States<'a> {
    pub fn new(atlas: &'a Atlas, report: &'a Report, formalised: Vec<bool>) -> Self {
        let files = report.findings.chunk_by(|a, b| a.file == b.file);
        let by_file = files.map(|findings| (findings[0].file.as_str(), findings)).collect();
        let mut states = Self { atlas, report, by_file, formalised, own: Vec::new(), inherited: Vec::new() };
        let own = atlas.library.items.iter().map(|item| {
            let has_error = Tally::of(states.findings(&item.source), []).errors > 0;
            (u64::from(has_error) * ERROR) | (u64::from(!item.is_proved_here()) * UNPROVED)
        });
        states.own = own.collect();
        states.inherited = atlas.deps.inherited(|item| states.own[item]);
        states
    }

    /// In file order.
    pub fn findings(&self, source: &Source) -> &'a [Finding] {
        self.by_file.get(source.path.as_str()).copied().unwrap_or_default()
    }

    pub fn claims(&self, item: ItemId) -> &'a [Claim] {
        self.report.claims.get(item).map_or(&[], Vec::as_slice)
    }

    /// The tally of `items`, and of the page that lists them.
    pub fn tally(&self, items: &[ItemId], page: Option<&Source>) -> Tally {
        let sources = items.iter().map(|&item| &self.atlas.library.items[item].source).chain(page);
        Tally::of(sources.flat_map(|source| self.findings(source)), items.iter().flat_map(|&item| self.claims(item)))
    }

    /// What citing `item` passes on.
    pub(super) fn passed_on(&self, item: ItemId) -> u64 {
        self.own[item] | self.inherited[item]
    }

    pub fn marks(&self, item: ItemId) -> Vec<Mark> {
        let is_unproved = self.own[item] & UNPROVED != 0;
        let inherited = self.inherited[item] & !self.own[item];
        let mut marks = self.tally(&[item], None).marks(self.atlas.deps.is_on_cycle(item), inherited);
        marks.extend(Mark::those([(Mark::NotProvedHere, is_unproved), (Mark::Formalised, self.formalised[item])]));
        marks.sort_unstable();
        marks
    }
}
