//! Every step and fact that a tag or prose names must exist.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::{Context, Findings};
use crate::model::{Body, FactLabel, Item, LabelRange, Owner, Source, Span, Spanned, StepLabel, TagKind};

/// What differs between steps and facts.
trait Label: Copy + Ord + Display {
    const NOUN: &'static str;
    const MISSING: &'static str;
    fn count(body: &Body) -> usize;
    fn nth(body: &Body, at: usize) -> Spanned<Self>;
    fn find(self, body: &Body) -> Option<usize>;
    /// Whether the entry at `at`, whose label is used twice, may have been meant to have this one.
    fn fits(self, body: &Body, at: usize) -> bool;
    fn runs_backwards(self, last: Self, body: &Body) -> bool;
    fn help(self, body: &Body, owner: &str) -> String;
}

impl Label for StepLabel {
    const NOUN: &'static str = "step";
    const MISSING: &'static str = "step-missing";

    fn count(body: &Body) -> usize {
        body.steps.len()
    }

    fn nth(body: &Body, at: usize) -> Spanned<Self> {
        body.steps[at].label
    }

    fn find(self, body: &Body) -> Option<usize> {
        body.step_index.get(&self).copied()
    }

    fn fits(self, body: &Body, at: usize) -> bool {
        let follows = |before: Self| {
            self == Self { index: before.index + 1, ..before } || self == Self { phase: before.phase + 1, index: 1 }
        };
        follows(at.checked_sub(1).map_or(Self { phase: 1, index: 0 }, |before| body.steps[before].label.value))
    }

    fn runs_backwards(self, last: Self, body: &Body) -> bool {
        self.find(body) > last.find(body)
    }

    fn help(self, body: &Body, owner: &str) -> String {
        let labels = || body.steps.iter().map(|step| step.label.value);
        let Some(all) = extent(labels()) else { return format!("{owner} has no numbered steps") };
        match extent(labels().filter(|label| label.phase == self.phase)).filter(|phase| *phase != all) {
            Some(phase) => format!("{owner} has {all}, and its phase {} has {phase}", self.phase),
            None => format!("{owner} has {all}"),
        }
    }
}

impl Label for FactLabel {
    const NOUN: &'static str = "fact";
    const MISSING: &'static str = "fact-missing";

    fn count(body: &Body) -> usize {
        body.facts.len()
    }

    fn nth(body: &Body, at: usize) -> Spanned<Self> {
        body.facts[at].label
    }

    fn find(self, body: &Body) -> Option<usize> {
        body.fact_index.get(&self).copied()
    }

    fn fits(self, body: &Body, at: usize) -> bool {
        let previous = at.checked_sub(1).map(|before| body.facts[before].label.value);
        self.number == previous.filter(|label| label.letter == self.letter).map_or(1, |label| label.number + 1)
    }

    fn runs_backwards(self, last: Self, _: &Body) -> bool {
        self.letter == last.letter && self > last
    }

    fn help(self, body: &Body, owner: &str) -> String {
        const SHOWN: usize = 16;
        if body.buried_facts.iter().any(|buried| buried.value == self) {
            return format!("[{self}] stands inside another fact's paragraph; put a blank line before it");
        }
        let labels: Vec<_> = body.facts.iter().take(SHOWN).map(|fact| fact.label.value.to_string()).collect();
        match body.facts.len() {
            0 => format!("{owner} has no facts; a fact opens a paragraph with its label, as in `[{self}] …`"),
            1..=SHOWN => format!("{owner} has {}", labels.join(", ")),
            count => format!("{owner} has {} and {} more", labels.join(", "), count - SHOWN),
        }
    }
}

fn extent(labels: impl Iterator<Item = StepLabel> + Clone) -> Option<String> {
    let (first, last) = labels.clone().min().zip(labels.max())?;
    Some(if first == last { format!("only {first}") } else { format!("{first} to {last}") })
}

pub fn check_item<'a>(cx: &Context<'a>, item: &'a Item, out: &mut Findings) {
    let body = item.body();
    let mut steps = Uses::new(cx, &item.source, body, Some(item));
    let mut facts = Uses::new(cx, &item.source, body, Some(item));
    for (at, step) in body.steps.iter().enumerate() {
        for tag in &step.tags {
            match &tag.kind {
                TagKind::Steps(range) => {
                    steps.add(range, &Owner::Here, out);
                    check_earlier(body, at, range, out);
                }
                TagKind::Facts(range) => facts.add(range, &Owner::Here, out),
                TagKind::Word { .. } => {}
            }
        }
    }
    for mention in &body.fact_mentions {
        facts.add(&mention.range, &mention.owner, out);
    }
    for claim in &item.meta.claims {
        if let Some(first) = claim.step_label {
            steps.add(&LabelRange { first, last: None }, &Owner::Here, out);
        } else if let Some(step) = &claim.step {
            out.raise("step-missing", step.span, format!("`{}` is not a step's label", step.value))
                .help("a label is phase.index, such as 1.1");
        }
    }
    steps.add_phrases(out);
    steps.report(out);
    facts.report(out);
    check_duplicates::<StepLabel>("step-duplicate", body, out);
    check_duplicates::<FactLabel>("fact-duplicate", body, out);
}

/// A page's summary may name steps of the items that it links.
/// For a page or a guide.
pub fn check_text<'a>(cx: &Context<'a>, source: &'a Source, body: &'a Body, out: &mut Findings) {
    let mut steps = Uses::new(cx, source, body, None);
    steps.add_phrases(out);
    steps.report(out);
}

fn check_earlier(body: &Body, at: usize, range: &LabelRange<StepLabel>, out: &mut Findings) {
    let own = body.steps[at].label.value;
    let Some((end, cited)) = range.ends().find_map(|end| Some((end, end.value.find(body).filter(|&to| to >= at)?)))
    else {
        return;
    };
    let whom = if cited == at { "itself".to_owned() } else { format!("step {}, which comes later", end.value) };
    out.raise("step-not-earlier", end.span, format!("step {own} cites {whom}"))
        .help("a step may rest only on steps above it: cite one of those, or move the step");
}

/// Each later use of a label, with the index of its first.
fn duplicates<L: Label>(body: &Body) -> impl Iterator<Item = (usize, usize)> {
    (0..L::count(body)).filter_map(|at| Some((L::nth(body, at).value.find(body).filter(|&first| first != at)?, at)))
}

fn check_duplicates<L: Label>(rule: &'static str, body: &Body, out: &mut Findings) {
    for (first, again) in duplicates::<L>(body) {
        let label = L::nth(body, again);
        out.raise(rule, label.span, format!("two {}s are labelled {}", L::NOUN, label.value))
            .note(L::nth(body, first).span, "first used here")
            .help("give one of them a new label, and check which one each citation means");
    }
}

/// The uses of labels that do not exist, gathered so that each label is one finding.
struct Uses<'c, 'a, L> {
    cx: &'c Context<'a>,
    source: &'a Source,
    body: &'a Body,
    here: Option<&'a Item>,
    missing: BTreeMap<(&'a str, L), (&'a Item, Vec<Span>)>,
}

impl<'c, 'a, L: Label> Uses<'c, 'a, L> {
    fn new(cx: &'c Context<'a>, source: &'a Source, body: &'a Body, here: Option<&'a Item>) -> Self {
        Self { cx, source, body, here, missing: BTreeMap::new() }
    }

    fn add(&mut self, range: &LabelRange<L>, owner: &Owner, out: &mut Findings) {
        let exists = |body: &Body| range.ends().all(|end| end.value.find(body).is_some());
        let is_backwards =
            |body: &Body| range.last.is_some_and(|last| range.first.value.runs_backwards(last.value, body));
        let is_sound = |body: &Body| exists(body) && !is_backwards(body);
        if !matches!(owner, Owner::Linked(_)) && is_sound(self.body) {
            return;
        }
        let has_any = |item: &Item| L::count(item.body()) > 0;
        let referents = self.cx.names.referents(owner, (self.source.prose(), &self.body.links), self.here, has_any);
        if referents.is_open || referents.items.iter().any(|item| is_sound(item.body())) {
            return;
        }
        let Some(&item) = referents.items.iter().find(|item| has_any(item)).or(referents.items.first()) else { return };
        if let Some(last) = range.last.filter(|_| exists(item.body())) {
            let (first, last) = (range.first.value, last.value);
            out.raise("range-backwards", range.span(), format!("the range {first} to {last} runs backwards"))
                .help(format!("{} {last} comes before {first}; name the {}s that are meant", L::NOUN, L::NOUN));
        }
        for end in range.ends().filter(|end| end.value.find(item.body()).is_none()) {
            self.missing.entry((&item.source.path, end.value)).or_insert((item, Vec::new())).1.push(end.span);
        }
    }

    fn report(self, out: &mut Findings) {
        for (nth, ((path, label), (item, mut spans))) in self.missing.into_iter().enumerate() {
            let body = item.body();
            // These scan the whole proof, which past the cap on findings nobody would read.
            let is_listed = nth < super::MAX_PER_RULE_AND_FILE;
            if is_listed
                && duplicates::<L>(body).any(|(first, again)| label.fits(body, first) || label.fits(body, again))
            {
                continue;
            }
            // A use in a step comes first: it is the one that the proof rests on.
            let in_step = |span: &Span| self.body.step_at(span.start).is_some();
            spans.sort_by_key(|span| (!in_step(span), *span));
            let (place, owner) = match path == self.source.path {
                true => (String::new(), "this proof".to_owned()),
                false => (format!(" in {}", item.id()), item.id().to_owned()),
            };
            let finding = out.raise(L::MISSING, spans[0], format!("there is no {} {label}{place}", L::NOUN));
            finding.help = is_listed.then(|| label.help(body, &owner));
            finding.notes(spans.into_iter().skip(1), "also named here");
        }
    }
}

impl Uses<'_, '_, StepLabel> {
    fn add_phrases(&mut self, out: &mut Findings) {
        for phrase in &self.body.step_phrases {
            for member in &phrase.members {
                self.add(member, &phrase.owner, out);
            }
        }
    }
}
