//! What keeps a false closed formula from being an error: it is quoted, loosely written, or about other things.

use super::claim::{Claim, Evidence, Verdict};
use super::formula::Formula;
use super::judge::{Judge, truth_of_closed};
use super::numerals::within;
use super::reason::Reason;
use super::shape::{Shape, exact_values, looks_reduced};
use crate::kernel::{Expr, Rational, Relation};
use crate::model::Span;
use crate::parse::formula::{Kind, Sign, Term, literal};
use crate::read::{
    ConditionKind, FactId, Force, Quoted, Topic, Unit, is_denied_next, is_unreal, names_unit, parameters,
    speaks_of_error,
};

type Excuse = (Verdict, &'static str, Option<Span>);

impl Judge<'_> {
    pub fn shape<'a>(&'a self, id: FactId, goal: &'a Formula) -> Shape<'a> {
        let fact = &self.passage.facts[id];
        Shape {
            fact,
            tex: self.passage.tex(fact.span),
            sides: fact.sides.map(|side| &self.passage.sides[side].term),
            goal,
        }
    }

    pub fn accuse_closed(&self, id: FactId, goal: &Formula, evidence: Evidence) -> Claim {
        let (shape, reason) = (self.shape(id, goal), evidence.reason());
        let structure = self
            .repurposed(&shape)
            .or_else(|| (!self.setting.is_ordinary).then(|| self.other_structure(&shape, &evidence))?);
        let excuse = structure
            .map(|(why, cue)| (Verdict::OtherStructure, why, Some(cue)))
            .or_else(|| self.quoted(&shape))
            .or_else(|| self.loosely_written(&shape, &evidence).map(|why| (Verdict::Undecided, why, None)));
        let claim = Claim::new(shape.fact, Verdict::Refuted).with(self.grounds(goal, &[]), evidence);
        match excuse {
            Some((Verdict::Undecided, why, _)) => {
                Claim { verdict: Verdict::Undecided, ..claim }.because(Reason::But(Box::new(reason), why))
            }
            Some((verdict, why, cue)) => Claim { verdict, cue, ..claim }.because(Reason::Excused(why)),
            None => claim.because(reason),
        }
    }

    fn quoted(&self, shape: &Shape) -> Option<Excuse> {
        let (fact, passage) = (shape.fact, self.passage);
        let condition = fact.under.last().map(|&id| passage.conditions[id].span);
        let has_definitions = !shape.goal.notes.definitions.is_empty();
        let is_conjunct = fact.part_of.is_some_and(|id| {
            ["with", "where", "at", "for", "case", "once"]
                .iter()
                .any(|cue| passage.tex(passage.conditions[id].span).to_lowercase().split(' ').next() == Some(cue))
        }) || fact.part_of.is_none() && fact.force == Force::Assumed;
        let is_evaluated = || {
            fact.doubt.is_some()
                && fact.chain.len() > 1
                && fact.chain.clone().any(|link| self.formula(link).is_none_or(|formula| !formula.is_closed))
        };
        let is_reason = || {
            ["since", "because"].iter().any(|cue| {
                passage.text[..passage.facts[fact.chain.start].span.start as usize]
                    .trim_end_matches(['$', ' '])
                    .rsplit(' ')
                    .next()
                    .is_some_and(|word| word.rsplit('\n').next().is_some_and(|word| word.eq_ignore_ascii_case(cue)))
            })
        };
        let has_letters = || {
            fact.chain.clone().any(|link| {
                self.formula(link).is_none_or(|formula| !formula.is_closed || !formula.notes.definitions.is_empty())
            })
        };
        let (why, cue) = match fact.force {
            // Whatever the mood of a chain with letters, it works its numbers out in earnest.
            _ if shape.goal.is_equation()
                && literal(shape.sides[0].tex).is_none()
                && !has_definitions
                && has_letters()
                && fact.force != Force::Quoted(Quoted::Denied)
                && passage.facts[fact.chain.start].relation < fact.relation =>
            {
                return None;
            }
            Force::Quoted(Quoted::Denied) => ("the text denies it", fact.cue),
            Force::Quoted(Quoted::Alternative) => ("it is one of several alternatives", fact.cue),
            Force::Quoted(Quoted::Hypothetical) => ("the text only entertains it", fact.cue),
            Force::Quoted(Quoted::Goal) => ("it is a goal or a question", fact.cue),
            // "With $2^{10} = 1024$" supposes nothing.
            Force::Assumed
                if is_conjunct
                    && !shape.is_bare()
                    && !has_definitions
                    && matches!(fact.sign, Sign::Is(_))
                    && !is_unreal(passage.text, fact)
                    && fact.doubt.is_none_or(|cue| cue.start < fact.span.end || cue.start > fact.span.end + 16) =>
            {
                return None;
            }
            Force::Assumed | Force::Defined => ("it is a supposition", fact.cue.or(condition)),
            _ if (shape.is_bare() || has_definitions || is_evaluated() && !shape.goal.is_equation())
                && self.is_supposed(fact) =>
            {
                ("it is derived from a supposition, which it may refute", condition)
            }
            _ if let Some(cue) = speaks_of_error(passage.text, fact) => {
                ("the text speaks of it as an error", Some(cue))
            }
            _ if let Some(cue) = is_denied_next(passage.text, fact, !shape.goal.is_equation() || shape.is_bare()) => {
                ("what follows denies it", Some(cue))
            }
            _ if fact.under.iter().map(|&id| &passage.conditions[id]).any(|condition| {
                shape.is_bare() && condition.kind != ConditionKind::Local
                    || !shape.goal.is_equation()
                        && condition.facts.is_empty()
                        && passage.tex(condition.span).to_lowercase().starts_with("if ")
            }) =>
            {
                ("it is derived from a supposition, which it may refute", condition)
            }
            _ if (shape.is_bare() || has_definitions) && fact.doubt.is_some() => {
                ("the text draws it as an absurdity", fact.doubt)
            }
            _ if shape.sides.iter().any(|side| literal(side.tex).is_some_and(|shown| !shown.is_decimal))
                && fact.span.end == passage.facts[fact.chain.end - 1].span.end
                && fact.doubt.is_some()
                && is_unreal(passage.text, fact)
                && !is_reason() =>
            {
                ("the text draws it as an absurdity", fact.doubt)
            }
            _ => return None,
        };
        Some((Verdict::NotAsserted, why, cue.or(Some(fact.sentence))))
    }

    /// It is not right as it stands, but is no miscalculation.
    fn loosely_written(&self, shape: &Shape, evidence: &Evidence) -> Option<&'static str> {
        let (fact, passage) = (shape.fact, self.passage);
        let after = passage.text[fact.span.end as usize..].trim_start_matches(['$', ' ']);
        let is_scaled = || {
            exact_values(evidence).is_none_or(|values| {
                values.iter().all(|(a, b)| &a.abs().min(b.abs()) * &Rational::from(2) <= a.abs().max(b.abs()))
            })
        };
        let is_rounded = || {
            let (left, right) = evidence.sides().filter(|_| shape.goal.is_equation())?;
            let (shown, other) = [(1, left), (0, right)]
                .into_iter()
                .find_map(|(at, other)| Some((literal(shape.sides[at].tex)?, other)))?;
            let has_two_digits =
                shown.is_decimal && !shown.is_truncated && shown.value.abs() >= &shown.unit * &Rational::from(10);
            let says_so =
                ["round", "nearest", "remainder"].iter().any(|word| passage.tex(fact.sentence).contains(word));
            let is_computed =
                !matches!(other, Expr::Number(_)) || shape.sides.iter().any(|side| literal(side.tex).is_none());
            truth_of_closed(&within(other, &shown.value, &shown.place, Relation::Lt))
                .filter(|_| is_computed && (has_two_digits || says_so))
        };
        let is_constant = |side: &&Term| {
            side.as_letter().is_some_and(|letter| {
                matches!(&**letter, "e" | "i") || letter == "\\pi" && !shape.tex.contains(['3', '7'])
            })
        };
        let definitions = || shape.goal.notes.definitions.iter().map(|&id| &passage.facts[id]);
        let is_redefined = || {
            definitions().all(|definition| {
                parameters(&passage.sides[definition.sides[0]].term).is_none_or(|own| own.is_empty())
                    || definition.unit != fact.unit
            }) && shape.sides.iter().any(|side| side.as_name().is_some_and(|name| name.arguments.is_empty()))
                && shape.sides.iter().any(|side| {
                    !side.any(|part| part.as_name().is_some()) && (literal(side.tex).is_some() || fact.chain.len() > 1)
                })
        };
        let is_unexplained = || {
            !self.setting.is_ordinary
                && !self.passage.topics.has(Topic::Numbers)
                && !self.is_proved.contains(&true)
                && self.passage.topics.moduli.is_empty()
                && shape.goal.is_equation()
                && shape.is_ring_like()
                && exact_values(evidence).is_some_and(|values| looks_reduced(&values))
        };
        Some(match () {
            _ if is_rounded() == Some(true) => "it is right to the digits shown; write \\approx",
            _ if (shape.sides.iter().filter(|side| side.any(|part| matches!(part.kind, Kind::Unit))).count() == 1 || names_unit(after)) && is_scaled() => "a unit may belong to one side only",
            _ if shape.sides.iter().any(is_constant) && shape.goal.is_equation() && shape.sides.iter().all(|side| side.tex.len() < 8) => "the letter may not be the constant here",
            _ if fact.chain.clone().any(|link| passage.facts[link].sign == Sign::Other && ["\\ll", "\\gg"].iter().any(|shift| passage.text[passage.facts[link].relation as usize..].starts_with(shift))) => "its chain may shift bits",
            _ if after.starts_with(',') && after[1..].starts_with(|c: char| c.is_ascii_digit()) => "its comma may be a decimal comma",
            _ if definitions().next().is_none() => return is_unexplained().then_some("nothing in the item says that its numerals are ordinary numbers"),
            _ if definitions().any(|definition| passage.symbols_of(definition).take(1).any(|id| passage.symbols[id].facts.iter().any(|&other| self.is_rejected[other]))) => "its letters may have been given other values",
            _ if !shape.goal.notes.symbols.is_empty() => "the definition may hold in one case only",
            _ if shape.has(|part| matches!(&part.kind, Kind::Product(factors) if factors[0].1.tex.trim() == "d" && factors[1].0 == crate::parse::formula::Join::Beside)) => "d may mark a differential",
            _ if fact.follows_change || is_redefined() && definitions().any(|definition| definition.sentence != fact.sentence) && !fact.is_calculation => "its letters may have been given other values",
            _ if matches!(fact.unit, Unit::Fact(_) | Unit::Aside(_)) && definitions().any(|definition| definition.unit != fact.unit) => "its letters may not be those of the statement",
            _ if evidence.is_undefined() => "the definition may leave out a special case",
            _ => return None,
        })
    }
}
