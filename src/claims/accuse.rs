//! When a claim that is false under the hypotheses that we read is false under all of the author's.

use super::binding::{Binding, Kind, Says};
use super::claim::Evidence;
use super::cue::{Cue, description};
use super::letters::is_opaque;
use super::link::{Link, Proposition};
use super::passage::Unit;
use super::scope::Hypotheses;
use crate::kernel::{Prop, Relation, Statement};
use crate::model::Span;
use crate::parse::formula::{head, literal};
use crate::prove::{Effort, Outcome, decide};

/// How many formulas before a claim are searched for a constraint on its letters.
const WINDOW: usize = 400;

pub struct Accusation<'a> {
    pub hypotheses: &'a Hypotheses<'a>,
    pub place: usize,
    pub link: &'a Link,
    pub proposition: &'a Proposition<'a>,
    pub evidence: &'a Evidence,
    /// For each earlier piece, whether all of its links were proved.
    pub proved: &'a [bool],
}

/// With one of these in its sentence, a claim need not be about all values.
fn is_hedge(word: &str) -> bool {
    matches!(
        word,
        "some"
            | "exists"
            | "exist"
            | "there"
            | "such"
            | "satisfying"
            | "satisfies"
            | "satisfy"
            | "near"
            | "close"
            | "almost"
            | "eventually"
            | "only"
            | "iff"
            | "exactly"
            | "precisely"
    ) || matches!(
        word,
        "solve"
            | "solves"
            | "solving"
            | "solution"
            | "solutions"
            | "equation"
            | "condition"
            | "root"
            | "roots"
            | "unless"
            | "except"
            | "equivalent"
            | "means"
            | "or"
            | "not"
            | "no"
    ) || matches!(
        word,
        "need"
            | "needs"
            | "want"
            | "require"
            | "requires"
            | "suffices"
            | "becomes"
            | "reads"
            | "says"
            | "hypothesis"
            | "assumption"
            | "must"
            | "infinitely"
            | "many"
    ) || matches!(description(word), Some(Says::Unread))
}

fn announces_identity(word: &str) -> bool {
    matches!(
        word,
        "identity"
            | "identically"
            | "expanding"
            | "expands"
            | "expansion"
            | "factoring"
            | "factorising"
            | "factorisation"
            | "factorization"
            | "differentiating"
            | "derivative"
            | "polynomial"
    )
}

impl Accusation<'_> {
    /// Why the claim may be true after all, if there is any such reason.
    pub fn doubt(&self) -> Option<&'static str> {
        let definitions = self.proposition.used.iter().filter(|binding| matches!(binding.says, Says::Value { .. }));
        if !definitions.clone().all(|definition| self.is_unique(definition)) {
            return Some("a letter in it has more than one definition");
        }
        if self.may_redefine() {
            return Some("it may give the letter a new value");
        }
        let tex = self.hypotheses.passage.tex(self.link.span());
        if (tex.contains('|') || tex.contains("vert"))
            && definitions.clone().any(|definition| is_opaque(&definition.name))
        {
            return Some("the bars may be the size of a set");
        }
        if self.is_under_supposition() {
            return Some("it stands under a supposition that may be contradictory");
        }
        if self.proposition.variables.is_empty() {
            return None;
        }
        if self.proposition.variables.iter().any(|variable| variable.name.contains('('))
            || !self.is_universal() && !self.is_never_true()
        {
            return Some("it may be a condition on its letters, or rest on a hypothesis that was not read");
        }
        None
    }

    fn is_unique(&self, definition: &Binding) -> bool {
        let pieces = &self.hypotheses.passage.pieces;
        let (here, there) = (&pieces[self.place], &pieces[definition.place]);
        let is_rival = |other: &&Binding| match other.says {
            Says::Value { .. } => !self.hypotheses.say_the_same(definition, other),
            _ => {
                matches!(other.says, Says::Unread)
                    && pieces[other.place]
                        .chain
                        .signs
                        .iter()
                        .any(|(_, at)| self.hypotheses.passage.text[*at as usize..].starts_with(['=', ':']))
            }
        };
        let mut rivals = self
            .hypotheses
            .all(&definition.name)
            .iter()
            .take(WINDOW)
            .filter(is_rival)
            .map(|rival| &pieces[rival.place]);
        match () {
            _ if here.sentence == there.sentence => rivals.all(|rival| rival.sentence != here.sentence),
            _ if here.unit == there.unit => rivals.all(|rival| rival.unit != here.unit),
            _ => rivals.all(|rival| matches!(rival.unit, Unit::Aside(_))),
        }
    }

    /// `a = 3` after "let a = 2", or `f(0) = 1` beside the formula for f.
    fn may_redefine(&self) -> bool {
        let passage = self.hypotheses.passage;
        let sides = [(self.link.left, self.link.right), (self.link.right, self.link.left)];
        let is_reused = |(side, other): (Span, Span)| {
            let Some(name) = head(passage.tex(side)).filter(|head| head.parameters.is_empty()).map(|head| head.name)
            else {
                return false;
            };
            let is_plain = |binding: &&Binding| {
                binding.name == name
                    && matches!(binding.says, Says::Value { body, .. } if literal(passage.tex(body)).is_some())
            };
            literal(passage.tex(other)).is_some() && self.proposition.used.iter().any(is_plain)
        };
        let here = &passage.pieces[self.place];
        let is_special_value = |binding: &&Binding| {
            let is_function = matches!(&binding.says, Says::Value { parameters, .. } if !parameters.is_empty());
            let between = Span { start: binding.span.end.min(here.span.start), end: here.span.start };
            is_function
                && passage.pieces[binding.place].sentence == here.sentence
                && passage.words(between).all(|word| matches!(word.text, "$" | "," | "and" | "for" | "with" | "all"))
        };
        sides.into_iter().any(is_reused) || self.proposition.used.iter().any(is_special_value)
    }

    /// The places whose hypotheses can bear on the claim, nearest first.
    fn scope(&self) -> impl Iterator<Item = usize> {
        let pieces = &self.hypotheses.passage.pieces;
        let here = &pieces[self.place];
        let end = self.hypotheses.passage.places_in(here.sentence).end;
        let is_visible = move |&place: &usize| match (here.unit, pieces[place].unit) {
            (own, other) if own == other => true,
            (Unit::Step(step), Unit::Step(other)) => self.hypotheses.cited_by(step).contains(&other),
            (_, other) => other == Unit::Preamble,
        };
        (0..end).rev().take(WINDOW).filter(move |&place| place != self.place).filter(is_visible)
    }

    fn is_read(&self, place: usize) -> bool {
        self.proposition.used.iter().any(|binding| binding.place == place) || self.proved.get(place) == Some(&true)
    }

    fn is_under_supposition(&self) -> bool {
        let passage = self.hypotheses.passage;
        let here = &passage.pieces[self.place];
        let names = || {
            self.proposition
                .used
                .iter()
                .map(|binding| &binding.name)
                .chain(self.proposition.variables.iter().map(|variable| &variable.name))
        };
        let is_constraint = |place: usize| match self.hypotheses.cues[place] {
            Cue::Supposed => passage.pieces[place].unit != Unit::Preamble,
            Cue::Conditional => passage.pieces[place].sentence == here.sentence,
            _ => false,
        };
        let is_assumed = |step: usize| passage.body.steps[step].has_tag("assume-contra");
        matches!(here.unit, Unit::Step(step) if is_assumed(step) || self.hypotheses.cited_by(step).iter().any(|&cited| is_assumed(cited)))
            || self.scope().any(|place| {
                is_constraint(place)
                    && !self.is_read(place)
                    && names().any(|name| self.hypotheses.mentions(place, name))
            })
    }

    /// The text claims it for every value in the ranges that we read.
    fn is_universal(&self) -> bool {
        let (hypotheses, passage) = (self.hypotheses, self.hypotheses.passage);
        let sentence = passage.pieces[self.place].sentence;
        let is_identity =
            self.link.is_equation() && passage.before(self.place).take(4).any(|word| announces_identity(word.text));
        let is_free = |(variable, value): (&crate::kernel::Variable, &crate::kernel::Rational)| {
            let bindings = hypotheses.visible(&variable.name, self.place);
            let is_quantified = |binding: &&Binding| hypotheses.cues[binding.place] == Cue::Universal;
            let is_arbitrary = |binding: &&Binding| {
                let is_hedged = passage.around(binding.place).any(|word| is_hedge(word.text));
                !matches!(hypotheses.cues[binding.place], Cue::Chosen | Cue::Premise) && !is_hedged
            };
            // Unless the text says otherwise, a letter may be meant to be positive.
            let has_any_sign = |binding: &&Binding| {
                matches!(binding.says, Says::Kind(Kind::Real | Kind::Integer) | Says::Bound { upper: false, .. })
            };
            let is_meant = value.sign().is_gt() || bindings.iter().any(has_any_sign);
            let is_local = bindings.iter().any(is_quantified);
            let is_described = is_local || bindings.iter().any(|binding| !matches!(binding.says, Says::Nothing));
            let mut others = self.scope().filter(|&place| !is_local || passage.pieces[place].sentence == sentence);
            // What the sentence goes on to conclude constrains nothing.
            let constrains = |place: usize| {
                let is_assumed = hypotheses.cues[place] != Cue::Asserted
                    || place < self.place && !passage.pieces[place].chain.signs.is_empty();
                is_assumed
                    && !self.is_read(place)
                    && bindings.iter().all(|binding| binding.place != place)
                    && hypotheses.mentions(place, &variable.name)
            };
            (is_identity || is_described) && bindings.iter().all(is_arbitrary) && is_meant && !others.any(constrains)
        };
        let is_lone = [self.link.left, self.link.right].iter().any(|side| {
            head(passage.tex(*side))
                .is_some_and(|head| self.proposition.variables.iter().any(|variable| variable.name == head.name))
        });
        !self.proposition.is_partial
            && !(is_lone && (self.link.is_equation() || self.proposition.variables.len() > 1))
            && !self.evidence.is_undefined()
            && !passage.around(self.place).any(|word| is_hedge(word.text))
            && self.proposition.variables.iter().zip(&self.evidence.witness.point).all(is_free)
    }

    /// No further hypothesis can make it true, since it is false on the whole of its range.
    fn is_never_true(&self) -> bool {
        let Prop::Compare(relation, left, right) = &self.evidence.statement.prop else { return false };
        let opposite = match relation {
            Relation::Eq => Relation::Ne,
            Relation::Ne => Relation::Eq,
            Relation::Lt => Relation::Ge,
            Relation::Le => Relation::Gt,
            Relation::Gt => Relation::Le,
            Relation::Ge => Relation::Lt,
            Relation::Divides => return false,
        };
        let variables = &self.evidence.statement.variables;
        // Otherwise `x^2 = -1` and `x < 0` would count, which are conditions or a letter used again.
        let is_on_both_sides = variables.iter().all(|variable| {
            left.mentions(&variable.name) && right.mentions(&variable.name) && !is_opaque(&variable.name)
        });
        let statement = || Statement {
            prop: Prop::Compare(opposite, left.clone(), right.clone()),
            ..self.evidence.statement.clone()
        };
        let is_hedged = || self.hypotheses.passage.around(self.place).any(|word| is_hedge(word.text));
        is_on_both_sides
            && !is_hedged()
            && matches!(decide(&statement(), Effort { work: 20_000, splits: 0, ..Effort::FULL }), Outcome::Proved(_))
    }
}
