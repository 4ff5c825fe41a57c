//! Collects what an item supposes about each letter. `scope` says where each hypothesis holds.

use super::cue::{Cue, cues};
use super::description::descriptions;
use super::passage::{FORMULA, Passage};
use super::words::among;
use crate::claims::decide::binding::{Binding, Says, membership, read_list};
use crate::parse::formula::{letters_in, lone_letter};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

/// How many of a letter's hypotheses are looked at, on each side of a claim.
pub const WINDOW: usize = 48;

pub struct Hypotheses<'p> {
    pub passage: &'p Passage<'p>,
    pub cues: Vec<Cue>,
    /// In the order of the text.
    by_name: FxHashMap<String, Vec<Binding>>,
    /// For each piece, where it stops holding.
    pub ends: Vec<OnceCell<u32>>,
    pub cited: RefCell<FxHashMap<usize, Rc<FxHashSet<usize>>>>,
}

impl<'p> Hypotheses<'p> {
    pub fn new(passage: &'p Passage<'p>) -> Self {
        let ends = passage.pieces.iter().map(|_| OnceCell::new()).collect();
        let mut hypotheses = Self {
            passage,
            cues: cues(passage),
            by_name: FxHashMap::with_capacity_and_hasher(24, FxBuildHasher),
            ends,
            cited: RefCell::default(),
        };
        let (mut first, mut found) = (0, Vec::new());
        for formula in passage.pieces.chunk_by(|a, b| a.formula == b.formula) {
            let places = first..first + formula.len();
            first = places.end;
            let mut supposed = places.filter(|&place| hypotheses.cues[place] != Cue::Asserted).peekable();
            if supposed.peek().is_some() {
                read_list(passage.text, supposed.map(|place| (place, &passage.pieces[place].chain)), &mut found);
                found.drain(..).for_each(|binding| hypotheses.add(binding));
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
        if self.is_only_a_limit(&binding) {
            return;
        }
        let next = passage.after(place).map(|word| word.text).find(|word| *word != ",");
        let before = passage.before(place).next().map(|word| word.text);
        if matches!(before, Some("or" | "lor"))
            || matches!(next, Some("or" | "lor" | "fails" | "is" | "does" | "respectively"))
        {
            binding.says = Says::Unread;
        }
        let list = self.by_name.entry(binding.name.clone()).or_insert_with(|| Vec::with_capacity(8));
        let is_first = list.last().is_none_or(|last| last.place != place);
        let is_described = is_first && !matches!(binding.says, Says::Value { .. } | Says::Unread);
        let (at, written) = (list.len(), binding.span);
        list.push(binding);
        if is_described {
            let mut add = |says, span| list.push(Binding { name: list[at].name.clone(), says, span, place });
            // "For t ≥ 0 in (-1, 1)".
            if next == Some("in") && passage.after(place).map(|word| word.text).take(2).eq(["in", FORMULA]) {
                add(Says::Unread, written);
            }
            descriptions(passage, place, add);
        }
    }

    /// After "put c = 2", the `x > c` of "for x > c" bounds x, and c keeps its value.
    fn is_only_a_limit(&self, binding: &Binding) -> bool {
        let Says::Bound { limit: Some(other), .. } = binding.says else { return false };
        let is_defined = |name: &str| {
            let gives_value = |known: &Binding| matches!(known.says, Says::Value { .. });
            self.all(name).last().is_some_and(|last| gives_value(last) && self.cues[last.place] == Cue::Lasting)
        };
        let sides = &self.passage.pieces[binding.place].chain.sides;
        let is_subject = sides.len() == 2 && other == sides[1] || sides.len() == 3 && other != sides[1];
        !is_subject
            && is_defined(&binding.name)
            && lone_letter(self.passage.tex(other)).is_some_and(|name| !is_defined(&name))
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

    pub fn near(&self, name: &str, place: usize) -> &[Binding] {
        let all = self.all(name);
        let middle = all.partition_point(|binding| binding.place < place);
        &all[middle.saturating_sub(WINDOW)..all.len().min(middle + WINDOW)]
    }
}
