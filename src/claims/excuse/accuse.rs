//! When a claim that is false under the hypotheses that we read is false under all of the author's.

use std::cell::LazyCell;

use super::notation::is_fraction;
use super::slip::{Numerals, is_one_numeral_from_identity};
use crate::claims::claim::Evidence;
use crate::claims::decide::binding::{Binding, Kind, Says};
use crate::claims::decide::letters::is_opaque;
use crate::claims::decide::link::{Link, Proposition};
use crate::claims::text::cue::Cue;
use crate::claims::text::description::description;
use crate::claims::text::hypotheses::Hypotheses;
use crate::claims::text::passage::{Piece, Unit};
use crate::claims::text::words::among;
use crate::kernel::{Expr, Prop, Rational, Relation, Statement};
use crate::model::Span;
use crate::parse::formula::{Sign, head, literal, lone_letter};
use crate::prove::{Effort, Outcome, decide};

/// How many formulas before a claim are searched for a constraint on its letters.
const WINDOW: usize = 400;

/// The fewest nodes in an equation whose nearness to an identity is no accident.
const LEAST_REWRITING: u64 = 16;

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
    let is_listed = among! {word; some exists exist such satisfying close almost eventually only iff
    exactly precisely solve solves solving solution solutions equation equations equating condition root roots unless
    except equivalent means or not no need needs want require requires suffices becomes reads says hypothesis
    assumption must infinitely many meet meets intersect coincide agree equilibrium fixed critical stationary
    other apart besides excluding remain remains remaining range};
    is_listed || matches!(description(word), Some(Says::Unread))
}

fn announces_identity(word: &str) -> bool {
    among! {word; identity identically expanding expands expansion factoring factorising factorisation factorization
    differentiating derivative completing}
}

fn is_numeral(tex: &str) -> bool {
    literal(tex).is_some() || is_fraction(&tex.replace("tfrac", "frac"))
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
        if self.evidence.is_undefined()
            && self.proposition.variables.is_empty()
            && definitions.clone().any(|definition| definition.is_function())
        {
            return Some("the function may be extended to that point");
        }
        let tex = self.hypotheses.passage.tex(self.link.span());
        if (tex.contains('|') || tex.contains("vert"))
            && definitions.clone().any(|definition| is_opaque(&definition.name))
        {
            return Some("the bars may be the size of a set");
        }
        if tex.contains("\\iota") && !self.proposition.variables.is_empty() {
            return Some("ι may be some other map");
        }
        if self.is_under_supposition() {
            return Some("it stands under a supposition that may be contradictory");
        }
        if self.proposition.variables.is_empty() {
            return None;
        }
        if self.proposition.variables.iter().any(|variable| variable.name.contains('('))
            || !self.is_universal() && !self.is_never_true() && !self.is_mistyped_rewriting()
        {
            return Some("it may be a condition on its letters, or rest on a hypothesis that was not read");
        }
        None
    }

    fn is_number(&self, binding: &Binding) -> bool {
        matches!(binding.says, Says::Value { body, .. } if is_numeral(self.hypotheses.passage.tex(body)))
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
        let is_number = self.is_number(definition);
        // A number that is only named in passing may be named again, with no cue at all.
        let is_named_again = || {
            let is_other_value = |piece: &Piece| {
                let text =
                    |side: usize| piece.chain.sides.get(side).map_or("", |side| self.hypotheses.passage.tex(*side));
                piece.span != there.span
                    && piece.span != here.span
                    && text(0) == definition.name
                    && piece.chain.signs.first().is_some_and(|(sign, _)| *sign == Sign::Is(Relation::Eq))
                    && text(1) != self.hypotheses.passage.tex(*there.chain.sides.last().unwrap_or(&there.span))
            };
            let mut between = (definition.place.min(self.place)..self.place).rev().take(WINDOW);
            is_number && between.any(|place| !self.proved[place] && is_other_value(&pieces[place]))
        };
        // "For the hexagon, …" starts a case in which the letter may have another value.
        let is_new_case = || {
            let mut opening = self.hypotheses.passage.words(here.sentence).map(|word| word.text);
            let follows_case =
                self.hypotheses.passage.after(definition.place).next().is_some_and(|word| word.text == "for");
            is_number && here.sentence != there.sentence && follows_case && opening.next() == Some("for")
        };
        match () {
            _ if is_named_again() || is_new_case() => false,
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
            let Some(name) = lone_letter(passage.tex(side)) else {
                return false;
            };
            let is_plain = |binding: &&Binding| binding.name == name && self.is_number(binding);
            // "The chance of none is p = e^{-1}" names a new quantity.
            let is_named =
                || side == self.link.left && passage.before(self.place).next().is_some_and(|word| word.text == "is");
            (literal(passage.tex(other)).is_some() || is_named()) && self.proposition.used.iter().any(is_plain)
        };
        let here = &passage.pieces[self.place];
        let is_special_value = |binding: &&Binding| {
            let between = Span { start: binding.span.end.min(here.span.start), end: here.span.start };
            binding.is_function()
                && passage.pieces[binding.place].sentence == here.sentence
                && passage.words(between).all(|word| among! {word.text; "$" "," and "for" with all})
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
        let cites_assumed = |step: usize| self.hypotheses.cited_by(step).iter().any(|&cited| is_assumed(cited));
        matches!(here.unit, Unit::Step(step) if is_assumed(step) || cites_assumed(step))
            || self.scope().any(|place| {
                is_constraint(place)
                    && !self.is_read(place)
                    && names().any(|name| self.hypotheses.mentions(place, name))
            })
    }

    /// The text claims it for every value in the ranges that we read.
    fn is_universal(&self) -> bool {
        let passage = self.hypotheses.passage;
        let variables = &self.proposition.variables;
        let is_lone = |side: Span| {
            head(passage.tex(side)).is_some_and(|head| variables.iter().any(|variable| variable.name == head.name))
        };
        let is_lone = is_lone(self.link.left) || is_lone(self.link.right);
        let is_plausible = !self.proposition.is_partial
            && !(is_lone && (self.link.is_equation() || variables.len() > 1))
            && !self.evidence.is_undefined()
            && !self.is_hedged(self.place);
        let is_identity = LazyCell::new(|| {
            let is_announced = passage.before(self.place).take(6).any(|word| announces_identity(word.text));
            self.link.is_equation()
                && !self.is_solved()
                && (is_announced || is_one_numeral_from_identity(&self.evidence.statement, Numerals::All))
        });
        is_plausible
            && variables
                .iter()
                .zip(&self.evidence.witness.point)
                .all(|(variable, value)| self.is_arbitrary(&variable.name, value, &|| *is_identity))
    }

    /// A long expression set equal to what would be a mere rewriting of it, but for one numeral. As a
    /// condition it would say only that one of its terms vanishes, which nobody writes so.
    fn is_mistyped_rewriting(&self) -> bool {
        let statement = &self.evidence.statement;
        let Prop::Compare(Relation::Eq, left, right) = &statement.prop else { return false };
        left.size() + right.size() >= LEAST_REWRITING
            && statement
                .variables
                .iter()
                .all(|variable| left.mentions(&variable.name) && right.mentions(&variable.name))
            && !self.evidence.is_undefined()
            && !self.is_hedged(self.place)
            && !self.is_solved()
            && is_one_numeral_from_identity(statement, Numerals::Coefficients)
    }

    /// Whether a word that bears on the piece at `place` narrows what it is said of.
    fn is_hedged(&self, place: usize) -> bool {
        let passage = self.hypotheses.passage;
        let nexts = passage.after(place).skip(1).map(|word| word.text).chain([""]);
        let own = passage
            .after(place)
            .zip(nexts)
            .take_while(|(word, next)| word.text != "," || !among! {*next; and so we hence});
        // In "for $x > 0$ the density satisfies …", it is not the letter that is constrained.
        let has_own_subject =
            passage.after(place).take(3).any(|word| among! {word.text; the this its}) && !self.link.is_equation();
        let is_condition = |word: &str| {
            (self.link.is_equation() || place != self.place && !has_own_subject)
                && among! {word; satisfies satisfy obeys obey}
        };
        // "The density is small: …" is no condition.
        let is_predicate = passage.before(place).take(3).map(|word| word.text).step_by(2).eq([":", "is"]);
        passage
            .before(place)
            .skip(if is_predicate { 2 } else { 0 })
            .chain(own.map(|(word, _)| word))
            .any(|word| is_hedge(word.text) || is_condition(word.text))
    }

    /// "…, so x = 2" shows that an equation was a condition.
    fn is_solved(&self) -> bool {
        let passage = self.hypotheses.passage;
        let following = passage.pieces.iter().enumerate().skip(self.place + 1).take(3);
        following
            .filter(|(place, piece)| {
                piece.unit == passage.pieces[self.place].unit && !self.hypotheses.cues[*place].is_hypothesis()
            })
            .any(|(_, piece)| {
                let name = head(passage.tex(piece.chain.sides[0])).map(|head| head.name);
                !piece.chain.signs.is_empty()
                    && self.proposition.variables.iter().any(|variable| name.as_deref() == Some(&variable.name))
            })
    }

    /// Whether the text lets the letter take this `value`, and nothing unread constrains it.
    fn is_arbitrary(&self, name: &str, value: &Rational, is_identity: &dyn Fn() -> bool) -> bool {
        let (hypotheses, passage) = (self.hypotheses, self.hypotheses.passage);
        let sentence = passage.pieces[self.place].sentence;
        let bindings = hypotheses.visible(name, self.place);
        let cue = |binding: &Binding| hypotheses.cues[binding.place];
        let is_particular = |binding: &&Binding| {
            matches!(cue(binding), Cue::Chosen | Cue::Premise)
                || self.is_hedged(binding.place)
                || value.sign().is_eq() && passage.around(binding.place).any(|word| word.text == "nonzero")
        };
        // Unless the text says otherwise, a letter may be meant to be positive.
        let has_any_sign = |binding: &&Binding| {
            matches!(binding.says, Says::Kind(Kind::Real | Kind::Integer) | Says::Bound { upper: false, .. })
        };
        if bindings.iter().any(is_particular) || value.sign().is_le() && !bindings.iter().any(has_any_sign) {
            return false;
        }
        let is_quantified = bindings.iter().any(|binding| cue(binding) == Cue::Universal);
        let is_described = |binding: &&Binding| !matches!(binding.says, Says::Nothing);
        let is_own = bindings
            .iter()
            .copied()
            .filter(is_described)
            .any(|binding| passage.pieces[binding.place].sentence == sentence);
        let constrains = |place: usize| {
            let (piece, cue) = (&passage.pieces[place], hypotheses.cues[place]);
            let is_parameter = || {
                let defined = head(passage.tex(piece.chain.sides[0]))
                    .filter(|head| head.parameters.iter().any(|parameter| parameter == name));
                defined.is_some_and(|head| {
                    hypotheses
                        .all(&head.name)
                        .iter()
                        .take(WINDOW)
                        .any(|binding| binding.place == place && matches!(binding.says, Says::Value { .. }))
                })
            };
            let bears = match cue {
                // What the sentence goes on to conclude constrains nothing.
                Cue::Asserted => {
                    let is_premise = || {
                        piece.sentence == sentence
                            && piece.chain.sides.iter().any(|side| head(passage.tex(*side)).is_some())
                    };
                    place < self.place && !piece.chain.signs.is_empty() && (!is_own && !is_quantified || is_premise())
                }
                _ if piece.sentence == sentence => {
                    !piece.chain.signs.is_empty() && (place < self.place || hypotheses.trails(place, self.place))
                }
                _ => cue.outlasts_sentence() && !is_quantified,
            };
            bears
                && !self.is_read(place)
                && bindings.iter().all(|binding| binding.place != place)
                && hypotheses.mentions(place, name)
                && !is_parameter()
        };
        // An equation under a mere bound on its letter is often a condition.
        let is_claimed = is_quantified || bindings.iter().any(is_described) && (!self.link.is_equation() || is_own);
        !self.scope().any(constrains) && (is_claimed || is_identity())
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
        // `k = k + 1` is an assignment.
        let is_assignment = *relation == Relation::Eq && matches!(left, Expr::Variable(_));
        is_on_both_sides
            && !is_assignment
            && !self.is_hedged(self.place)
            && matches!(decide(&statement(), Effort { work: 20_000, splits: 0, ..Effort::FULL }), Outcome::Proved(_))
    }
}
