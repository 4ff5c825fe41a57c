//! Whether the symbols of a link mean something other than real numbers and their operations.
//!
//! A topic excuses a formula only if it has the shape that the topic would give it: `3 \cdot 5 = 1` may be
//! modular arithmetic, and `3 \cdot 5 = 16` is a slip.

use super::claim::{Claim, Evidence, Verdict};
use super::formula::Formula;
use super::judge::Judge;
use super::question::{Question, answer};
use super::reason::Reason;
use super::shape::{Shape, are_congruent, exact_values, is_fraction, is_number, looks_reduced};
use crate::kernel::{Op, Rational, Relation};
use crate::model::Span;
use crate::parse::formula::{Function, Kind, Sign, Term, literal};
use crate::read::{FactId, Sort, Strength, Topic, Topics, names_structure, opens_with_other_sort};

/// Whether the formula is true with its numerals in this base.
fn holds_in_base(tex: &str, base: u32) -> bool {
    let is_numeral = |c: char| c.is_ascii_digit() || c == '.';
    // Beside an expansion, the numerals of a fraction are mostly in base ten.
    [false, true].into_iter().any(|only_expansions| {
        let parts = tex.split_inclusive(|c| !is_numeral(c)).map(|part| {
            let (numeral, rest) = part.split_at(part.trim_end_matches(|c| !is_numeral(c)).len());
            let places = numeral.split_once('.').map_or(0, |(_, places)| places.len());
            let value = || u128::from_str_radix(&numeral.replace('.', ""), base).ok();
            Some(if numeral.is_empty() || only_expansions && places == 0 {
                part.to_owned()
            } else {
                format!("{{{}/{base}^{{{places}}}}}{rest}", value()?)
            })
        });
        parts.collect::<Option<String>>().is_some_and(|formula| {
            answer(Question { formula: &formula, ..Question::default() })
                .iter()
                .all(|claim| claim.verdict == Verdict::Proved)
        })
    })
}

impl Judge<'_> {
    /// Notation that the text uses for something else, so that real arithmetic neither proves nor refutes it.
    pub fn repurposed(&self, shape: &Shape) -> Option<(&'static str, Span)> {
        let topics = &self.passage.topics;
        let topic = |topic, fits: &dyn Fn() -> bool, why| Some((why, topics.find(topic).filter(|_| fits())?));
        let is_padded = |term: &Term| {
            is_number(term)
                && term.tex.trim().len() > 1
                && term.tex.trim().starts_with('0')
                && term.tex.trim().bytes().all(|byte| byte.is_ascii_digit())
        };
        let is_pair = |term: &Term| matches!(&term.kind, Kind::Apply(Function::Tuple, entries) if entries.len() == 2);
        let is_near = |topic| topics.has(topic) && Topics::of(self.passage.text, [shape.fact.sentence]).has(topic);
        if self.setting.is_ordinary {
            return None;
        }
        (shape.has(is_padded).then_some(("a numeral with a leading zero is a string of digits", shape.fact.span)))
            .or_else(|| topic(Topic::Permutations, &|| shape.is_bracketed(is_number).contains(&true), "digits in brackets are a cycle or an ideal"))
            .or_else(|| topic(Topic::QuadraticSymbols, &|| shape.has(|part| matches!(&part.kind, Kind::Apply(Function::Brackets, inner) if is_fraction(&inner[0]))), "a fraction in brackets is a Legendre or Jacobi symbol"))
            .or_else(|| topic(Topic::Adic, &|| self.passage.facts.first().zip(topics.find(Topic::Adic)).is_some_and(|(first, cue)| cue.start >= first.sentence.start || is_near(Topic::Adic)) && shape.has(|part| matches!(&part.kind, Kind::Apply(Function::Abs, inner) if is_number(&inner[0]))), "the bars can be a p-adic absolute value"))
            .or_else(|| topic(Topic::OtherGeometry, &|| (shape.has(is_pair) || shape.applies(|op| *op == Op::Matrix(2))) && (shape.tex.contains("cdot") || topics.has(Topic::Modular) || self.passage.text.contains("curve")), "the pairs can be points that add by another law"))
            .or_else(|| topic(Topic::IntegerDivision, &|| shape.tex.contains('/') || shape.tex.contains("\\div"), "its slash can be a division that drops the remainder"))
            .or_else(|| topic(Topic::OtherOrder, &|| shape.is_bare() && !shape.goal.is_equation() && is_near(Topic::OtherOrder), "the item orders its numbers in another way"))
            .or_else(|| topic(Topic::OtherOperations, &|| shape.is_ring_like() && !shape.has(is_fraction) && (is_near(Topic::OtherOperations) || !shape.goal.is_closed), "the item gives the operations another meaning"))
    }

    pub fn is_misread(&self, id: FactId, goal: &Formula) -> bool {
        let has = |topic| !self.setting.is_ordinary && self.passage.topics.has(topic);
        self.repurposed(&self.shape(id, goal)).is_some()
            || has(Topic::Transfinite)
            || has(Topic::Monus)
            || has(Topic::Machine)
    }

    /// A link that holds of real numbers, unless that may not be what it says.
    pub fn doubted(&self, id: FactId, goal: &Formula, claim: Claim) -> Claim {
        let (shape, topics) = (self.shape(id, goal), &self.passage.topics);
        // An equation of integers holds in every ring, but `2 \ne 0` does not.
        let collapses = || {
            let values = claim
                .evidence
                .as_deref()
                .filter(|_| {
                    shape.fact.sign == Sign::Is(Relation::Ne)
                        && goal.is_closed
                        && shape.is_ring_like()
                        && shape.fact.modulus.is_none()
                })
                .and_then(exact_values)?;
            let is_far = values.iter().any(|(a, b)| (a - b).abs() > Rational::ONE);
            let modulus = topics
                .moduli
                .iter()
                .find(|(modulus, _)| is_far && *modulus > 1 && are_congruent(&values, *modulus))
                .map(|(_, cue)| *cue);
            modulus.or_else(|| names_structure(self.passage.text, shape.fact))
        };
        let is_untyped = || {
            goal.notes.symbols.iter().any(|&id| self.passage.symbols[id].strength <= Strength::Hint)
                && shape.has(|part| matches!(part.kind, Kind::Sum(_) | Kind::Product(_)))
        };
        let transfinite = || {
            topics.find(Topic::Transfinite).filter(|_| {
                is_untyped() && claim.uses.is_empty()
                    || !topics.has(Topic::Numbers)
                        && !goal.is_equation()
                        && goal.notes.symbols.iter().any(|&id| self.passage.symbols[id].strength < Strength::Declared)
                        && shape.applies(|op| *op == Op::Add)
            })
        };
        let monus = || {
            topics.find(Topic::Monus).filter(|_| {
                !goal.is_closed
                    && shape.tex.contains('-')
                    && claim.uses.is_empty()
                    && !shape.applies(|op| *op == Op::Binomial)
            })
        };
        let machine = || {
            topics.find(Topic::Machine).filter(|_| {
                !goal.is_closed
                    && (!topics.has(Topic::Numbers)
                        || Topics::of(self.passage.text, [shape.fact.sentence]).has(Topic::Machine)
                        || goal.notes.symbols.iter().all(|&id| self.passage.symbols[id].strength < Strength::Declared))
            })
        };
        let other = || {
            collapses()
                .or_else(transfinite)
                .or_else(monus)
                .or_else(machine)
                .filter(|_| !self.setting.is_ordinary)
                .map(|cue| ("it is stated in another structure than the real numbers", cue))
        };
        let is_changed = shape.fact.follows_change
            && goal
                .notes
                .definitions
                .iter()
                .map(|&id| &self.passage.facts[id])
                .any(|definition| definition.unit == shape.fact.unit && !definition.follows_change);
        let is_other = goal.notes.symbols.iter().any(|&id| self.passage.symbols[id].strength < Strength::Declared)
            && opens_with_other_sort(self.passage.text, shape.fact)
            && !self.is_bare(shape.fact);
        if is_changed || is_other {
            return Claim::undecided(shape.fact, if is_changed { Reason::Words } else { Reason::NotNumbers });
        }
        match self.repurposed(&shape).or_else(other) {
            Some((why, cue)) => {
                Claim { verdict: Verdict::OtherStructure, cue: Some(cue), ..claim.because(Reason::Excused(why)) }
            }
            None => claim,
        }
    }

    pub fn other_structure(&self, shape: &Shape, evidence: &Evidence) -> Option<(&'static str, Span)> {
        let (item, sentence) = (&self.passage.topics, Topics::of(self.passage.text, [shape.fact.sentence]));
        let topic = |topic, fits: bool, why| Some((why, sentence.find(topic).or(item.find(topic)).filter(|_| fits)?));
        let notation = |fits: bool, why| fits.then_some((why, shape.fact.span));
        let (is_undefined, is_equation) = (evidence.is_undefined(), shape.goal.is_equation());
        let is_binary = !shape.has(|part| {
            matches!(&part.kind, Kind::Number(_))
                && part.tex.contains(|c: char| ('2'..='9').contains(&c))
                && !shape.tex.contains(&format!("^{}", part.tex))
        });
        let is_truth_table = is_binary
            && is_equation
            && shape.is_ring_like()
            && !shape.tex.contains('-')
            && !shape.tex.contains("\\iota");
        let is_sign =
            |side: &Term| matches!(side.tex.trim(), "1" | "-1" | "+1" | "0") || side.tex.trim().starts_with("(-1)");
        let [left, right] = shape.is_bracketed(is_fraction);
        let is_tuple = |side: &&Term| matches!(&side.kind, Kind::Apply(Function::Tuple, entries) if entries.iter().all(|entry| literal(entry.tex).is_some()));
        let has_trigonometry = shape.applies(|op| matches!(op, Op::Cos | Op::Arctan));
        let is_many_valued = shape.applies(|op| matches!(op, Op::Root | Op::Log))
            || shape.has(|part| matches!(&part.kind, Kind::Apply(Function::Power, parts) if !is_number(&parts[1])));
        let in_base = || {
            shape.tex.len() < 200
                && (item.bases != 0
                    && (is_truth_table || shape.tex.contains("dots") || shape.tex.contains("\\overline"))
                    || (2..=36).any(|base| item.bases >> base & 1 == 1 && holds_in_base(shape.tex, base)))
        };
        let degrees = |side: &Term| {
            if let Kind::Apply(Function::Degrees, _) | Kind::Sum(_) = side.kind {
                side.tex.replace(['{', '}', ' '], "").strip_suffix("^\\circ")?.parse::<i32>().ok()
            } else {
                None
            }
        };
        notation(
            left && (right || is_sign(shape.sides[1])) || right && is_sign(shape.sides[0]),
            "a fraction in brackets is a Legendre or Jacobi symbol",
        )
        .or_else(|| {
            notation(
                shape.is_bracketed(is_number) == [true; 2]
                    || shape.is_bracketed(is_number)[1] && shape.applies(|op| *op == Op::Root),
                "digits in brackets are a cycle or an ideal",
            )
        })
        .or_else(|| {
            notation(
                is_equation && shape.sides.iter().all(is_tuple) && shape.fact.chain.len() == 1,
                "the tuples can stand for cycles, ratios or classes",
            )
        })
        .or_else(|| {
            topic(
                Topic::Permutations,
                shape.has(|part| {
                    matches!(&part.kind, Kind::Apply(Function::Tuple, _))
                        || matches!(&part.kind, Kind::Apply(Function::Brackets, inner) if is_number(&inner[0]))
                }),
                "the brackets can hold cycles",
            )
        })
        .or_else(|| {
            notation(
                is_undefined
                    && ["0\\log", "0\\ln", "0\\cdot\\l"].iter().any(|zero| shape.tex.replace(' ', "").contains(zero)),
                "0 log 0 is 0 by convention",
            )
        })
        .or_else(|| {
            notation(
                is_equation
                    && degrees(shape.sides[0])
                        .zip(degrees(shape.sides[1]))
                        .is_some_and(|(a, b)| a.rem_euclid(360) == b.rem_euclid(360)),
                "angles that differ by full turns are the same",
            )
        })
        .or_else(|| {
            notation(shape.tex.contains("mod") || shape.fact.modulus.is_some(), "it can be an inverse modulo a number")
                .filter(|_| ["^{-", "/", "frac"].iter().any(|mark| shape.tex.contains(mark)))
        })
        .or_else(|| topic(Topic::Complex, is_undefined && is_many_valued, "it can be a complex root or logarithm"))
        .or_else(|| {
            topic(
                Topic::Conventions,
                is_undefined || shape.has(|part| matches!(part.kind, Kind::Dots | Kind::Infinity)),
                "the item has a convention for what is otherwise undefined",
            )
        })
        .or_else(|| {
            topic(Topic::OtherOperations, shape.is_ring_like(), "the item gives the operations another meaning")
        })
        .or_else(|| {
            topic(Topic::OtherOrder, shape.is_bare() && !is_equation, "the item orders its numbers in another way")
        })
        .or_else(|| {
            topic(
                Topic::Monus,
                shape.tex.contains('-') && shape.numerals().last() == Some("0"),
                "a difference can be cut off at zero",
            )
        })
        .or_else(|| {
            topic(
                Topic::Abstract,
                is_truth_table && (!item.has(Topic::Numbers) || sentence.has(Topic::Abstract)),
                "0 and 1 can be elements of an abstract structure",
            )
        })
        .or_else(|| {
            topic(
                Topic::Boolean,
                is_truth_table && !item.has(Topic::Numbers) || is_binary && sentence.has(Topic::Boolean),
                "it can be Boolean arithmetic",
            )
        })
        .or_else(|| {
            topic(
                Topic::Machine,
                sentence.has(Topic::Machine)
                    || shape.tex.contains(['^', '.', '/'])
                    || shape.numerals().any(|digits| digits.len() > 3),
                "it can be a machine's arithmetic",
            )
        })
        .or_else(|| {
            topic(
                Topic::Degrees,
                has_trigonometry != shape.tex.contains("\\pi")
                    && (has_trigonometry || sentence.has(Topic::Degrees))
                    && !shape.tex.contains("circ"),
                "its angles can be in degrees",
            )
        })
        .or_else(|| {
            topic(Topic::Branches, is_many_valued && sentence.has(Topic::Branches), "it can be on another branch")
        })
        .or_else(|| {
            topic(
                Topic::Adic,
                shape.has(|part| matches!(part.kind, Kind::Big(_) | Kind::Dots | Kind::Apply(Function::Abs, _))),
                "it can be p-adic arithmetic",
            )
        })
        .or_else(|| {
            let named = [Topic::MixedUnits, Topic::Adic, Topic::Machine, Topic::Boolean, Topic::BaseTen]
                .into_iter()
                .find_map(|topic| sentence.find(topic));
            Some((
                "its sentence names arithmetic of another kind",
                named.filter(|_| is_equation && !sentence.has(Topic::Numbers) || sentence.has(Topic::Adic))?,
            ))
        })
        .or_else(|| notation(in_base(), "its numerals can be in another base"))
        .or_else(|| {
            self.wraps_around(shape, evidence, &sentence)
                .map(|cue| ("it can be arithmetic in a ring where numbers wrap around", cue))
        })
    }

    fn wraps_around(&self, shape: &Shape, evidence: &Evidence, sentence: &Topics) -> Option<Span> {
        let (item, values) = (
            &self.passage.topics,
            exact_values(evidence).filter(|_| shape.is_ring_like() && shape.goal.is_equation())?,
        );
        let is_congruent = |(modulus, _): &&(u64, Span)| are_congruent(&values, *modulus);
        let is_residue = |(modulus, _): &&(u64, Span)| {
            values.iter().all(|(a, b)| a.abs().min(b.abs()) < Rational::from((*modulus).min(1 << 62) as i64))
        };
        let named = || {
            names_structure(self.passage.text, shape.fact).filter(|cue| {
                Topics::of(self.passage.text, [*cue]).moduli.is_empty() && (shape.is_bare() || looks_reduced(&values))
            })
        };
        let modulus = sentence
            .moduli
            .iter()
            .find(is_congruent)
            .or_else(|| item.moduli.iter().filter(is_residue).find(is_congruent));
        let is_in_ring = shape.goal.link.sort == Sort::Ring && !shape.goal.notes.definitions.is_empty();
        modulus.map(|(_, cue)| *cue).or_else(named).or_else(|| {
            item.find(Topic::Modular)
                .filter(|_| shape.is_bare() || is_in_ring || item.moduli.is_empty() && looks_reduced(&values))
        })
    }
}
