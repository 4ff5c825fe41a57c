//! Which hypotheses hold at a formula: those of its sentence, its step, the steps that it cites and
//! the statement. A supposition never leaves its step, and a conflict leaves the letter unknown.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::binding::{Binding, Says, membership, read_list};
use super::cue::{Cue, cues, description, is_filler};
use super::letters::is_opaque;
use super::passage::{FORMULA, Passage, Unit};
use super::words::among;
use crate::model::{Span, TagKind};
use crate::parse::formula::{letters_in, tokens};

/// How many of a letter's hypotheses are looked at, on each side of a claim.
const WINDOW: usize = 48;
/// How many steps back citations are followed.
const MAX_CITED: usize = 256;
/// How far, in bytes, a supposition reaches.
const REACH: u32 = 4000;

pub struct Hypotheses<'p> {
    pub passage: &'p Passage<'p>,
    pub cues: Vec<Cue>,
    /// In the order of the text.
    by_name: FxHashMap<String, Vec<Binding>>,
    /// For each piece, where it stops holding.
    ends: Vec<OnceCell<u32>>,
    cited: RefCell<FxHashMap<usize, Rc<FxHashSet<usize>>>>,
}

impl<'p> Hypotheses<'p> {
    pub fn new(passage: &'p Passage<'p>) -> Self {
        let ends = passage.pieces.iter().map(|_| OnceCell::new()).collect();
        let mut hypotheses =
            Self { passage, cues: cues(passage), by_name: FxHashMap::default(), ends, cited: RefCell::default() };
        let mut first = 0;
        for formula in passage.pieces.chunk_by(|a, b| a.formula == b.formula) {
            let places = first..first + formula.len();
            first = places.end;
            let mut supposed = places.filter(|&place| hypotheses.cues[place] != Cue::Asserted).peekable();
            if supposed.peek().is_some() {
                read_list(passage.text, supposed.map(|place| (place, &passage.pieces[place].chain)))
                    .into_iter()
                    .for_each(|binding| hypotheses.add(binding));
            }
        }
        hypotheses.add_unnamed_ranges();
        hypotheses.restrict_functions();
        hypotheses
    }

    fn add(&mut self, mut binding: Binding) {
        let (passage, place) = (self.passage, binding.place);
        if self.cues[place] == Cue::Premise && !matches!(binding.says, Says::Bound { .. }) {
            return;
        }
        let mut after = passage.after(place).map(|word| word.text).filter(|word| *word != ",");
        let before = passage.before(place).next().map(|word| word.text);
        if matches!(before, Some("or" | "lor"))
            || matches!(after.next(), Some("or" | "lor" | "fails" | "is" | "does" | "respectively"))
        {
            binding.says = Says::Unread;
        }
        let list = self.by_name.entry(binding.name.clone()).or_default();
        let is_first = list.last().is_none_or(|last| last.place != place);
        let is_described = is_first && !matches!(binding.says, Says::Value { .. } | Says::Unread);
        list.push(binding.clone());
        // "For t ≥ 0 in (-1, 1)".
        if is_described && passage.after(place).map(|word| word.text).take(2).eq(["in", FORMULA]) {
            list.push(Binding { says: Says::Unread, ..binding.clone() });
        }
        if is_described {
            descriptions(passage, place, |says, span| list.push(Binding { says, span, ..binding.clone() }));
        }
    }

    /// "On [0, 1], x² ≤ x" ranges the sentence's one variable.
    fn add_unnamed_ranges(&mut self) {
        let passage = self.passage;
        for (place, piece) in passage.pieces.iter().enumerate() {
            let is_interval = self.cues[place] == Cue::Local
                && piece.chain.signs.is_empty()
                && passage.tex(piece.span).starts_with(['[', '(']);
            if !is_interval || !passage.before(place).take(4).any(|word| word.text == "on") {
                continue;
            }
            let relations = passage.pieces[passage.places_in(passage.vicinity(place))]
                .iter()
                .filter(|other| !other.chain.signs.is_empty());
            let is_defined = |letter: &str| {
                self.all(letter).iter().take(WINDOW).any(|binding| matches!(binding.says, Says::Value { .. }))
            };
            let mut letters = relations
                .flat_map(|other| letters_in(passage.tex(other.span)))
                .filter(|letter| among! {*letter; x y s t u "\\theta"} && !is_defined(letter));
            let Some(name) = letters.next().filter(|first| letters.all(|other| other == *first)) else { continue };
            let bindings = self.by_name.entry(name.to_owned()).or_default();
            let at = bindings.partition_point(|binding| binding.place < place);
            let added = membership(passage.text, piece.span).into_iter().map(|says| Binding {
                name: name.to_owned(),
                says,
                span: piece.span,
                place,
            });
            bindings.splice(at..at, added);
        }
    }

    /// Gives each function the domain that its sentence states, and drops those defined in pieces.
    fn restrict_functions(&mut self) {
        let mut changes = Vec::new();
        for (name, bindings) in &self.by_name {
            for (at, binding) in bindings.iter().enumerate() {
                let Says::Value { parameters, body, .. } = &binding.says else { continue };
                if parameters.is_empty()
                    && !self.passage.after(binding.place).next().is_some_and(|word| matches!(word.text, "if" | "when"))
                {
                    continue;
                }
                let is_case = |word: &str| {
                    among! {word; "if" when otherwise elsewhere except extend extended periodic
                    periodically respectively rational rationals irrational even odd}
                };
                let mut after = self
                    .passage
                    .after(binding.place)
                    .map(|word| word.text)
                    .take_while(|word| !matches!(*word, ";" | "then" | "so"));
                let sentence = self.passage.pieces[binding.place].sentence;
                let stated = parameters.iter().flat_map(|parameter| self.near(parameter, binding.place));
                let domain: Vec<_> = stated
                    .filter(|stated| {
                        sentence.contains(stated.span) && stated.place.abs_diff(binding.place) <= 2 + parameters.len()
                    })
                    .cloned()
                    .collect();
                let is_unread = |stated: &Binding| {
                    matches!(stated.says, Says::Unread | Says::Value { .. }) && self.cues[stated.place] != Cue::Lasting
                };
                // `f(k) = 0` gives some values of f, not a formula for it.
                let is_formula = || {
                    letters_in(self.passage.tex(*body))
                        .any(|letter| parameters.iter().any(|parameter| parameter.starts_with(letter)))
                };
                let is_piecewise = parameters.is_empty()
                    || after.any(is_case)
                    || domain.iter().any(is_unread)
                    || !is_formula()
                    || self.cues[binding.place] != Cue::Lasting;
                if is_piecewise || !domain.is_empty() {
                    let says = if is_piecewise {
                        Says::Unread
                    } else {
                        Says::Value { parameters: parameters.clone(), body: *body, domain }
                    };
                    changes.push((name.clone(), at, says));
                }
            }
        }
        for (name, at, says) in changes {
            self.by_name.entry(name).and_modify(|bindings| bindings[at].says = says);
        }
    }

    pub fn bindings(&self) -> impl Iterator<Item = &Binding> {
        self.by_name.values().flatten()
    }

    /// Everything that the item supposes about a letter.
    pub fn all(&self, name: &str) -> &[Binding] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    fn near(&self, name: &str, place: usize) -> &[Binding] {
        let all = self.all(name);
        let middle = all.partition_point(|binding| binding.place < place);
        &all[middle.saturating_sub(WINDOW)..all.len().min(middle + WINDOW)]
    }

    /// What holds of `name` at the piece at `place`, with the innermost first.
    pub fn visible(&self, name: &str, place: usize) -> Vec<&Binding> {
        let near = self.near(name, place);
        if near.is_empty() {
            return Vec::new();
        }
        let piece = |binding: &Binding| &self.passage.pieces[binding.place];
        let here = &self.passage.pieces[place];
        let (earlier, later) = near.split_at(near.partition_point(|binding| binding.place < place));
        let mut found: Vec<&Binding> = later.iter().filter(|binding| self.trails(binding.place, place)).collect();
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
    fn inherited(&self, name: &str, step: usize) -> Vec<&Binding> {
        let all = self.all(name);
        let piece = |binding: &Binding| &self.passage.pieces[binding.place];
        let candidates = all.iter().take(4 * WINDOW).filter(|binding| self.is_exported(binding.place));
        let is_cited = |binding: &&Binding| matches!(piece(binding).unit, Unit::Step(other) if other < step && self.cited_by(step).contains(&other));
        let mut found: Vec<&Binding> =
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
        let in_step = |binding: &&Binding| piece(binding).unit != Unit::Preamble;
        if found.iter().any(in_step) && !found.iter().any(|binding| matches!(binding.says, Says::Value { .. })) {
            found.retain(in_step);
        }
        let stated: Vec<_> = found.iter().copied().filter(informative).collect();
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
            return Vec::new();
        }
        found.sort_by_key(|binding| !matches!(binding.says, Says::Value { .. }));
        found
    }

    pub fn say_the_same(&self, a: &Binding, b: &Binding) -> bool {
        let spelling = |binding: &Binding| {
            let span = if let Says::Value { body, .. } = binding.says {
                body
            } else {
                self.passage.pieces[binding.place].span
            };
            tokens(self.passage.tex(span)).map(|(token, _)| token).filter(|token| !matches!(*token, "{" | "}"))
        };
        spelling(a).eq(spelling(b))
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
            let nexts = passage.after(place).skip(1).map(|word| word.text).chain([""]);
            let end = passage.after(place).zip(nexts).find(|(word, next)| ends_clause(word.text, next));
            end.map_or(piece.sentence.end, |(word, _)| word.span.start)
        })
    }

    /// Whether the piece at `place` may have this letter anywhere in it.
    pub fn mentions(&self, place: usize, name: &str) -> bool {
        let base = letters_in(name).next().unwrap_or(name);
        let tex = self.passage.tex(self.passage.pieces[place].span);
        tex.len() > REACH as usize || letters_in(tex).any(|letter| letter == base)
    }
}

/// What the words say about the letter at `place`: "a positive integer n", "let x be real".
fn descriptions(passage: &Passage, place: usize, mut add: impl FnMut(Says, Span)) {
    // Letters listed together share their description.
    let is_listed = |word: &str| matches!(word, FORMULA | "," | "and");
    let formula = passage.pieces[place].formula;
    let first = (0..=place)
        .rev()
        .take(WINDOW)
        .take_while(|&other| passage.pieces[other].formula == formula)
        .last()
        .unwrap_or(place);
    let before = passage
        .before(first)
        .take_while(|word| is_filler(word.text) && word.text != "be" || description(word.text).is_some());
    let mut found: Vec<_> = before.filter_map(|word| Some((description(word.text)?, word.span))).collect();
    let mut after = passage.after(place).skip_while(|word| is_listed(word.text)).peekable();
    let is_adjacent = passage.after(place).next().is_some_and(|word| description(word.text).is_some());
    if after.next_if(|word| word.text == "be").is_some() || is_adjacent {
        let ends = |word: &str| is_listed(word) || among! {word; ";" with such satisfying given};
        let described = after.take_while(|word| !ends(word.text)).filter(|word| !is_filler(word.text));
        found.extend(described.map(|word| (description(word.text).unwrap_or(Says::Unread), word.span)));
    }
    // "a real matrix", "non-negative": with a word that we do not know, the rest may not be about the letter.
    let is_clear = found.iter().all(|(says, span)| {
        !matches!(says, Says::Unread) || description(passage.tex(*span)).is_some() && passage.tex(*span) != "non"
    });
    found.into_iter().for_each(|(says, span)| add(if is_clear { says } else { Says::Unread }, span));
}

/// A function, a capital or a letter with an index, which unlike `x` is not casually used again.
fn is_distinctive(binding: &Binding) -> bool {
    matches!(&binding.says, Says::Value { parameters, .. } if !parameters.is_empty())
        || binding.name.len() > 1
        || is_opaque(&binding.name)
}
