//! Which hypotheses hold at a formula: those of its sentence, its step, the steps that it cites and
//! the statement. A supposition never leaves its step, and a conflict leaves the letter unknown.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::cue::Cue;
use super::hypotheses::{Hypotheses, WINDOW};
use super::passage::Unit;
use super::words::among;
use crate::claims::decide::binding::{Binding, Bindings, Says};
use crate::claims::decide::letters::is_opaque;
use crate::model::{Span, TagKind};
use crate::parse::formula::{letters_in, spelling};

/// How many steps back citations are followed.
const MAX_CITED: usize = 256;
/// How far, in bytes, a supposition reaches.
const REACH: u32 = 4000;

impl<'p> Hypotheses<'p> {
    /// What holds of `name` at the piece at `place`, with the innermost first.
    pub fn visible(&self, name: &str, place: usize) -> Bindings<'_> {
        let near = self.near(name, place);
        if near.is_empty() {
            return Bindings::new();
        }
        let piece = |binding: &Binding| &self.passage.pieces[binding.place];
        let here = &self.passage.pieces[place];
        let (earlier, later) = near.split_at(near.partition_point(|binding| binding.place < place));
        let mut found: Bindings = later.iter().filter(|binding| self.trails(binding.place, place)).collect();
        let own = earlier.iter().rev().take_while(|binding| piece(binding).unit == here.unit);
        let mut is_closed = found.iter().any(|binding| !self.cues[binding.place].refines());
        let mut last = None;
        for binding in own {
            let cue = self.cues[binding.place];
            if is_closed && last.is_none_or(|last| !self.are_one_clause(binding.place, last)) {
                return found;
            }
            if here.span.start < self.end_of(binding.place) {
                // A later supposition starts a new case.
                if cue.refines()
                    && last.is_some_and(|last| self.cues[last] == cue && !self.are_one_clause(binding.place, last))
                {
                    continue;
                }
                is_closed |= !cue.refines() || matches!(binding.says, Says::Value { .. });
                last = Some(binding.place);
                found.push(binding);
            } else if matches!(binding.says, Says::Value { .. }) && cue != Cue::Lasting {
                // The text may still be speaking of that value.
                return found;
            }
        }
        if !is_closed && let Unit::Step(step) = here.unit {
            found.extend(self.inherited(name, step));
        }
        found
    }

    /// What the steps that `step` cites, or else the statement, say about `name`, if they agree.
    fn inherited(&self, name: &str, step: usize) -> Bindings<'_> {
        let all = self.all(name);
        let piece = |binding: &Binding| &self.passage.pieces[binding.place];
        let candidates = all.iter().take(4 * WINDOW).filter(|binding| self.is_exported(binding.place));
        let is_cited = |binding: &&Binding| match piece(binding).unit {
            Unit::Step(other) => other < step && self.cited_by(step).contains(&other),
            _ => false,
        };
        let mut found: Bindings =
            candidates.filter(|binding| piece(binding).unit == Unit::Preamble || is_cited(binding)).collect();
        if found.is_empty()
            && let [only @ Binding { says: Says::Value { .. }, .. }] = all
        {
            // A name that the item defines just once keeps its meaning, cited or not.
            let is_earlier = matches!(piece(only).unit, Unit::Step(other) if other < step);
            found.extend((is_earlier && self.is_exported(only.place) && is_distinctive(only)).then_some(only));
        }
        let informative = |binding: &&Binding| !matches!(binding.says, Says::Nothing);
        // A step that introduces the letter again hides the statement's range for it.
        let in_step = |binding: &Binding| piece(binding).unit != Unit::Preamble;
        if found.iter().copied().any(in_step) && !found.iter().any(|binding| matches!(binding.says, Says::Value { .. }))
        {
            found.retain(|binding| in_step(binding));
        }
        let stated: Bindings = found.iter().copied().filter(informative).collect();
        let conflict = |a: &Binding, b: &Binding| match (&a.says, &b.says) {
            _ if a.place == b.place => false,
            (Says::Value { .. }, Says::Value { .. }) => !self.say_the_same(a, b),
            (Says::Value { .. }, _) | (_, Says::Value { .. }) => piece(a).unit != piece(b).unit,
            (Says::Bound { .. }, Says::Bound { .. }) => {
                piece(a).sentence != piece(b).sentence && !self.say_the_same(a, b)
            }
            _ => false,
        };
        if stated.iter().enumerate().any(|(at, a)| stated[..at].iter().any(|b| conflict(a, b))) {
            return Bindings::new();
        }
        found.sort_by_key(|binding| !matches!(binding.says, Says::Value { .. }));
        found
    }

    pub fn say_the_same(&self, a: &Binding, b: &Binding) -> bool {
        let said = |binding: &Binding| {
            let span = if let Says::Value { body, .. } = binding.says {
                body
            } else {
                self.passage.pieces[binding.place].span
            };
            spelling(self.passage.tex(span))
        };
        said(a).eq(said(b))
    }

    /// Whether a hypothesis also holds in later steps.
    fn is_exported(&self, place: usize) -> bool {
        let piece = &self.passage.pieces[place];
        let is_case =
            |step: usize| ["assume-case", "base", "ih"].iter().any(|tag| self.passage.body.steps[step].has_tag(tag));
        let lasts = match (self.cues[place], piece.unit) {
            (Cue::Lasting | Cue::Chosen, Unit::Step(step)) => !is_case(step),
            (cue, Unit::Preamble) => cue.outlasts_sentence(),
            _ => false,
        };
        // "If x > 0, put y = 1" defines nothing outside that case.
        let is_within = |earlier: usize| {
            matches!(self.cues[earlier], Cue::Conditional)
                || self.cues[earlier] == Cue::Supposed && piece.unit != Unit::Preamble
        };
        lasts
            && !(0..place)
                .rev()
                .take(WINDOW)
                .take_while(|&earlier| self.passage.pieces[earlier].sentence == piece.sentence)
                .any(is_within)
    }

    /// The earlier steps that `step` rests on.
    pub fn cited_by(&self, step: usize) -> Rc<FxHashSet<usize>> {
        let body = self.passage.body;
        let search = || {
            let (mut found, mut queue) = (FxHashSet::default(), std::collections::VecDeque::from([step]));
            while let Some(citing) = queue.pop_front().map(|at| &body.steps[at]).filter(|_| found.len() < MAX_CITED) {
                let tagged = citing
                    .tags
                    .iter()
                    .filter_map(|tag| if let TagKind::Steps(range) = &tag.kind { Some(range) } else { None });
                let named = citing
                    .span
                    .select(&body.step_phrases, |phrase| phrase.span)
                    .iter()
                    .flat_map(|phrase| &phrase.members);
                let cited = tagged.chain(named).flat_map(|range| body.steps_in(range).take(MAX_CITED));
                queue.extend(cited.filter(|&cited| cited < step && found.insert(cited)));
            }
            Rc::new(found)
        };
        self.cited.borrow_mut().entry(step).or_insert_with(search).clone()
    }

    /// Whether only hypotheses stand from one piece to the other, in one sentence.
    fn are_one_clause(&self, first: usize, last: usize) -> bool {
        let pieces = &self.passage.pieces;
        pieces[first].sentence == pieces[last].sentence && (first..=last).all(|place| self.cues[place] != Cue::Asserted)
    }

    /// Whether the hypothesis follows the claim and belongs to it, as in "A for all x > 0".
    pub fn trails(&self, hypothesis: usize, claim: usize) -> bool {
        let pieces = &self.passage.pieces;
        let is_attached = || {
            let between = Span { start: pieces[claim].span.end, end: pieces[claim + 1].span.start };
            let mut words = self.passage.words(between).map(|word| word.text);
            !words.any(|word| {
                among! {word; ";" ":" and so but "while" whereas hence thus then which or}
            })
        };
        hypothesis > claim
            && !self.cues[hypothesis].outlasts_sentence()
            && pieces[claim].sentence == pieces[hypothesis].sentence
            && self.are_one_clause(claim + 1, hypothesis)
            && is_attached()
    }

    /// Where a hypothesis stops holding within its own unit.
    fn end_of(&self, place: usize) -> u32 {
        *self.ends[place].get_or_init(|| {
            let (passage, cue) = (self.passage, self.cues[place]);
            let piece = &passage.pieces[place];
            let ends_case = |word: &str| {
                among! {word; otherwise "else" conversely general case contradiction contradicting
                contradicts}
            };
            if cue.outlasts_sentence() {
                if cue != Cue::Supposed
                    && (self.is_exported(place) || !matches!(piece.unit, Unit::Step(_) | Unit::Preamble))
                {
                    return u32::MAX;
                }
                let rest = Span { start: piece.span.end, end: piece.span.end + REACH };
                return passage.words(rest).find(|word| ends_case(word.text)).map_or(rest.end, |word| word.span.start);
            }
            let first = (0..place)
                .rev()
                .take(WINDOW)
                .take_while(|&earlier| self.are_one_clause(earlier, place))
                .last()
                .unwrap_or(place);
            // In "A for x > 0, and B", that x is A's own.
            let is_trailing = first > 0 && self.trails(first, first - 1);
            let ends_clause = |word: &str, next: &str| match word {
                "and" => {
                    is_trailing
                        || among! {next; on at "for" "if" when "in" along}
                            && self.cues[place + 1..].first() != Some(&cue)
                }
                _ => ends_case(word) || matches!(word, ";" | "while" | "whereas" | "but"),
            };
            let mut words = passage.after(place).peekable();
            while let Some(word) = words.next() {
                if ends_clause(word.text, words.peek().map_or("", |next| next.text)) {
                    return word.span.start;
                }
            }
            piece.sentence.end
        })
    }

    /// Whether the piece at `place` may have this letter anywhere in it.
    pub fn mentions(&self, place: usize, name: &str) -> bool {
        let base = letters_in(name).next().unwrap_or(name);
        let tex = self.passage.tex(self.passage.pieces[place].span);
        tex.len() > REACH as usize || letters_in(tex).any(|letter| letter == base)
    }
}

/// A function, a capital or a letter with an index, which unlike `x` is not casually used again.
fn is_distinctive(binding: &Binding) -> bool {
    binding.is_function() || binding.name.len() > 1 || is_opaque(&binding.name)
}
