//! Goes through the sentences of an item, opening and closing conditions as their clauses say.

use super::clauses::{Clause, Mood, Quoted, clauses};
use super::lexicon::Cue;
use super::passage::{Condition, ConditionId, ConditionKind, Force, Passage, Unit};
use super::scopes::{Scopes, are_rivals};
use super::symbols::{Origin, SymbolId};
use super::words::{Sentence, sentences};
use crate::model::{Block, BlockKind, Body, Delimiter, Formula, Item, Role, Span};

pub struct Reader<'a> {
    pub passage: Passage<'a>,
    pub scopes: Scopes,
    pub body: &'a Body,
    /// The symbols that the current sentence has introduced.
    pub introduced: Vec<SymbolId>,
    pub follows_change: bool,
    /// Local conditions that the next sentence keeps if it goes on with "then" or "hence".
    lingering: Vec<ConditionId>,
    /// What was defined after "for the first one", and ends at "for the other".
    of_one_alternative: Vec<SymbolId>,
}

/// What the formulas of one clause have in common.
pub struct Place<'s> {
    pub sentence: &'s Sentence,
    pub clause: &'s Clause,
    pub span: Span,
    pub part_of: Option<ConditionId>,
    pub doubt: Option<Span>,
    /// Nothing before the clause gives a reason that we cannot read.
    pub is_calculation: bool,
}

fn unit_of(item: &Item, block: &Block, at: usize, previous: Option<Unit>) -> Option<Unit> {
    let section = item.body().section_at(block.span.start);
    let continues = section
        .zip(item.body().blocks[..at].last())
        .is_some_and(|(section, last)| last.span.start >= section.heading.start);
    Some(match (block.kind, section.map_or(Role::Other, |section| section.role)) {
        (BlockKind::Step(step), _) => Unit::Step(step),
        (BlockKind::Fact(fact), _) => Unit::Fact(fact),
        (BlockKind::Given, _) => Unit::Given,
        (BlockKind::Technique, _) => return None,
        (_, Role::Statement | Role::Refuted) => Unit::Statement,
        (_, Role::Facts) if previous == Some(Unit::Given) => Unit::Given,
        (_, Role::Proof) if item.body().steps.is_empty() => Unit::Proof,
        // A display belongs to the paragraph before it, and running text is one argument.
        (_, role) => match previous {
            Some(aside @ Unit::Aside(_))
                if continues
                    && (role == Role::Other
                        || item.source.prose()[block.span.range()]
                            .starts_with(|c: char| c == '$' || c.is_lowercase())) =>
            {
                aside
            }
            _ => Unit::Aside(at),
        },
    })
}

pub fn read(item: &Item) -> Passage<'_> {
    let (text, body) = (item.source.prose(), item.body());
    let mut parts: Vec<(Unit, Span, bool)> = Vec::new();
    for (at, block) in body.blocks.iter().enumerate() {
        let Some(unit) = unit_of(item, block, at, parts.last().map(|part| part.0)) else { continue };
        let is_false = body.role_at(block.span.start) == Role::Refuted
            || item.kind() == "false-statement" && unit == Unit::Statement;
        // A sentence runs on through a display that stands as a paragraph of its own.
        match parts.last_mut().filter(|(last, span, _)| {
            *last == unit
                && item.source.is_markdown()
                && !text[span.range()].trim_end_matches(['*', '_', '$', ' ']).ends_with(['.', '?', '!', ']'])
                && (text[block.span.range()].starts_with(|c: char| "$\\>".contains(c) || c.is_lowercase()))
        }) {
            Some((_, span, _)) => span.end = block.span.end,
            None => {
                parts.push((unit, block.span, is_false && parts.last().is_none_or(|part| part.0 != Unit::Statement)))
            }
        }
    }
    // In a YAML item the keys may come in any order.
    parts.sort_by_key(|(unit, ..)| match unit {
        Unit::Statement => 0,
        Unit::Given => 1,
        Unit::Fact(_) => 2,
        Unit::Step(_) | Unit::Proof => 3,
        Unit::Aside(_) => 4,
    });
    let mut reader = Reader::new(text, body);
    for (unit, span, is_refuted) in parts {
        let skipped = match unit {
            Unit::Step(step) => {
                body.steps[step].brackets.iter().copied().chain([body.steps[step].label.span]).collect()
            }
            Unit::Fact(fact) => vec![body.facts[fact].label.span],
            _ => Vec::new(),
        };
        let sentences = sentences(text, body, span, &skipped);
        if unit != reader.scopes.unit {
            reader.leave_statement(item);
            let closes = sentences
                .iter()
                .flat_map(|sentence| &sentence.words)
                .any(|word| matches!(word.cue, Cue::Contradiction | Cue::False));
            reader.scopes.enter(&mut reader.passage, body, unit, closes);
            (reader.lingering, reader.of_one_alternative) = Default::default();
        }
        reader.follows_change &= matches!(unit, Unit::Proof | Unit::Aside(_));
        let mut are_options = false;
        for (at, sentence) in sentences.iter().enumerate() {
            let opening = match unit {
                Unit::Given if at == 0 => Mood::Let,
                _ => Mood::Assert,
            };
            reader.sentence(sentence, sentences.get(at + 1), opening, is_refuted || are_options);
            // Formulas that stand alone after a question are its options.
            let is_option = |next: &Sentence| {
                next.words.iter().all(|word| word.cue == Cue::Formula || word.span.range().len() == 1)
            };
            are_options = (are_options || sentence.words.last().is_some_and(|word| word.cue == Cue::Question))
                && sentences.get(at + 1).is_some_and(is_option);
        }
    }
    reader.passage.topics = super::Topics::of_item(item);
    super::sorts::infer(&mut reader.passage);
    reader.passage
}

/// Reads formulas that stand alone: the `goal` under the `assumed` ones and the `defined` ones.
pub fn read_hypotheses<'a>(text: &'a str, body: &'a mut Body, formulas: &[(Span, Force)]) -> Passage<'a> {
    body.formulas = formulas.iter().map(|&(tex, _)| Formula { tex, delimiter: Delimiter::Bare }).collect();
    body.formulas.sort_by_key(|formula| formula.tex);
    let mut reader = Reader::new(text, body);
    // They are all about the same letters.
    reader.scopes.unit = Unit::Given;
    for &(span, force) in formulas {
        let mood = match force {
            Force::Defined => Mood::Define,
            Force::Assumed => Mood::Let,
            _ => Mood::Assert,
        };
        for sentence in sentences(text, reader.body, span, &[]) {
            reader.introduced.clear();
            let clause = Clause {
                mood,
                words: 0..sentence.words.len(),
                is_continuation: force == Force::Assumed,
                is_postfix: false,
                cue: None,
            };
            reader.formulas(&Place {
                sentence: &sentence,
                clause: &clause,
                span,
                part_of: None,
                doubt: None,
                is_calculation: true,
            });
        }
    }
    reader.passage
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, body: &'a Body) -> Self {
        let (symbols, sides, conditions, facts, ancestors) = Default::default();
        let passage = Passage {
            text,
            topics: Default::default(),
            symbols,
            sides,
            conditions,
            facts,
            sequences: super::facts::sequences(text, body),
            ancestors,
        };
        Self {
            passage,
            scopes: Scopes::new(),
            body,
            introduced: Vec::new(),
            follows_change: false,
            lingering: Vec::new(),
            of_one_alternative: Vec::new(),
        }
    }

    /// "For" in a statement reaches the proof as "let" does, unless the statement has another for that letter.
    /// So does its "if", where it has just one.
    fn leave_statement(&mut self, item: &Item) {
        if self.scopes.unit != Unit::Statement
            || !item.is_provable()
            || matches!(item.kind(), "counterexample" | "false-statement")
        {
            return;
        }
        let passage = &self.passage;
        let is_contraposed =
            item.meta.proof_strategy.as_ref().is_some_and(|strategy| strategy.value == "contrapositive");
        let local = (0..passage.conditions.len()).filter(|&id| passage.conditions[id].kind == ConditionKind::Local);
        let is_if = |id: ConditionId| {
            passage.tex(passage.conditions[id].span).get(..3).is_some_and(|cue| cue.eq_ignore_ascii_case("if "))
        };
        let governs_conclusion = |id: ConditionId| {
            !passage.facts.iter().any(|fact| {
                fact.under.contains(&id)
                    && matches!(fact.force, Force::Assumed | Force::Quoted(_))
                    && fact.part_of.is_none()
            })
        };
        let reaches = |&id: &ConditionId| {
            let own = || passage.symbols.iter().filter(|symbol| symbol.bound_by == Some(id));
            let is_only = own().all(|symbol| {
                passage.symbols.iter().filter(|other| other.key == symbol.key && other.bound_by.is_some()).count() == 1
            });
            let is_only_if = is_if(id) && !is_contraposed && local.clone().filter(|&other| is_if(other)).count() == 1;
            is_only
                && governs_conclusion(id)
                && (own().next().is_some() && !is_if(id) || is_only_if && !passage.conditions[id].facts.is_empty())
        };
        if passage.conditions.len() < 40 {
            let reaching: Vec<_> = local.clone().filter(reaches).collect();
            self.scopes.active.extend(reaching);
        }
    }

    fn sentence(&mut self, sentence: &Sentence, next: Option<&Sentence>, opening: Mood, is_refuted: bool) {
        let (text, words) = (self.passage.text, &sentence.words);
        let span = words[0].span.through(words[words.len() - 1].span);
        let mut clauses = clauses(text, sentence, opening);
        clauses.retain(|clause| !clause.words.is_empty());
        for clause in clauses.iter_mut().filter(|clause| is_refuted && clause.mood == Mood::Assert) {
            (clause.mood, clause.cue) =
                (Mood::Quote(Quoted::Hypothetical), self.body.section_at(span.start).map(|section| section.heading));
        }
        let is_doubt = |cue: Cue| {
            matches!(
                cue,
                Cue::False
                    | Cue::Contradiction
                    | Cue::Not
                    | Cue::Would
                    | Cue::Otherwise
                    | Cue::Reported
                    | Cue::Or
                    | Cue::Iff
                    | Cue::Implies
            )
        };
        let answer = next.and_then(|next| answer_in(text, next));
        // "This is impossible" denies the last formula before it.
        if let Some(last) =
            clauses.iter_mut().rfind(|clause| words[clause.words.clone()].iter().any(|word| word.cue == Cue::Formula))
            && last.mood == Mood::Assert
            && !last.is_postfix
            && answer.is_some()
        {
            (last.mood, last.cue) = (Mood::Quote(Quoted::Denied), answer);
        }
        let doubt = words.iter().find(|word| is_doubt(word.cue)).map(|word| word.span).or(answer);
        let lingering = std::mem::take(&mut self.lingering);
        if words[0].cue == Cue::Hence {
            lingering.into_iter().for_each(|id| self.scopes.open(id));
        }
        if words.iter().take(4).any(|word| word.cue == Cue::Otherwise) {
            let unit = self.scopes.unit;
            self.scopes.close_supposition(&self.passage, |id| self.passage.conditions[id].unit == unit);
        }
        self.introduced.clear();
        let (mut is_calculation, mut last_head) = (true, None);
        for at in in_order_of_effect(&clauses, sentence) {
            let clause = &clauses[at];
            let own = &words[clause.words.clone()];
            // A pause ends the conditions before it, but not those that its own clause has after it.
            let head = clauses[..=at].iter().rposition(|clause| !clause.is_postfix).unwrap_or(0);
            let opening = &words[clauses[head].words.clone()];
            if last_head.replace(head) != Some(head)
                && clauses[head].mood == Mood::Assert
                && (matches!(opening[0].cue, Cue::Pause | Cue::But)
                    || opening[0].cue == Cue::And
                        && opening.get(1).is_some_and(|word| {
                            word.cue == Cue::Preposition && !text[word.span.range()].starts_with(['b', '(', 'f', 'i'])
                        }))
            {
                self.end_local_conditions(
                    &text[opening[0].span.range()] == ":" || opening.get(1).is_some_and(|word| word.cue == Cue::Hence),
                );
            }
            // Conditions that came after one assertion do not reach the next.
            if clause.mood.is_local() && clause.is_postfix && !clause.is_continuation
                || own[0].cue == Cue::And
                    && at > 0
                    && clauses[at - 1].is_postfix
                    && clauses[at - 1].mood.is_local()
                    && !clauses.get(at + 1).is_some_and(|next| next.is_postfix && next.mood.is_local())
            {
                let start = own[0].span.start;
                let is_earlier_postfix = |id: &ConditionId| {
                    clauses.iter().any(|other| {
                        other.is_postfix
                            && other.words.start < clause.words.start
                            && words[other.words.start].span.start == self.passage.conditions[*id].span.start
                            && self
                                .passage
                                .facts
                                .last()
                                .is_some_and(|fact| fact.part_of.is_none() && fact.span.start < start)
                    })
                };
                self.scopes.active.retain(|id| !is_earlier_postfix(id));
            }
            self.follows_change |= own.iter().any(|word| word.cue == Cue::Change);
            let part_of = self.condition_of(clause, sentence);
            let gives_reason = |clause: &Clause| {
                clause.mood == Mood::Assert
                    && words[clause.words.clone()]
                        .iter()
                        .any(|word| matches!(word.cue, Cue::Other | Cue::Citation | Cue::Vague))
            };
            is_calculation = is_calculation || matches!(own[0].cue, Cue::Hence | Cue::Pause);
            let is_argued_after = clauses[at + 1..].iter().take_while(|later| later.is_postfix).any(gives_reason);
            self.formulas(&Place {
                sentence,
                clause,
                span,
                part_of,
                doubt,
                is_calculation: is_calculation && !is_argued_after,
            });
            is_calculation &= !(clause.mood.is_local()
                && own.len() > 2
                && own[own.len() - 1].cue == Cue::Other
                && clauses.get(at + 1).is_some_and(|next| words[next.words.start].cue == Cue::Main));
            is_calculation &= !gives_reason(clause) || own.iter().any(|word| word.cue == Cue::Formula);
            part_of.into_iter().for_each(|id| self.replace_rival(id));
            let is_reductio = self
                .scopes
                .active
                .last()
                .is_some_and(|&id| self.passage.conditions[id].kind == ConditionKind::Reductio);
            let is_denial = is_reductio
                && own.last().is_some_and(|word| word.cue == Cue::False)
                && !own.iter().any(|word| word.cue == Cue::Formula)
                && at + 1 == clauses.len();
            if own.iter().any(|word| word.cue == Cue::Contradiction) && clause.mood == Mood::Assert || is_denial {
                self.end_reductio();
            }
        }
        if clauses.last().is_some_and(|last| {
            last.mood == Mood::Quote(Quoted::Denied)
                && last.cue.is_some_and(|cue| cue.start > words[last.words.start].span.start)
        }) && answer.is_none()
        {
            self.end_reductio();
        }
        let is_for = |id: &ConditionId| {
            self.passage.symbols.iter().rev().take(40).any(|symbol| symbol.bound_by == Some(*id))
                && !text[self.passage.conditions[*id].span.range()].to_lowercase().starts_with("if")
        };
        let local = self.scopes.active.iter().copied().filter(|&id| {
            self.passage.conditions[id].kind == ConditionKind::Local && !self.scopes.global.contains(&id)
        });
        self.lingering = local.filter(is_for).collect();
        self.end_local_conditions(false);
        if clauses.iter().any(|clause| {
            clause.mood == Mood::For && !words[clause.words.clone()].iter().any(|word| word.cue == Cue::Formula)
        }) {
            self.of_one_alternative = self
                .introduced
                .iter()
                .copied()
                .filter(|&id| !self.passage.symbols[id].definitions.is_empty())
                .collect();
        }
    }

    fn end_local_conditions(&mut self, goes_on: bool) {
        let (conditions, global) = (&self.passage.conditions, &self.scopes.global);
        self.scopes.active.retain(|id| goes_on || conditions[*id].kind != ConditionKind::Local || global.contains(id));
    }

    /// A contradiction ends the innermost condition, which was only supposed for its sake.
    fn end_reductio(&mut self) {
        let conditions = &self.passage.conditions;
        let is_if = |id: &ConditionId| {
            conditions[*id].kind == ConditionKind::Local
                && !self.passage.symbols.iter().rev().take(40).any(|symbol| symbol.bound_by == Some(*id))
                || self.passage.tex(conditions[*id].span).to_lowercase().starts_with("if")
        };
        let closed = match self.scopes.active.iter().rposition(is_if).filter(|&at| at >= self.scopes.global.len()) {
            Some(at) => self.scopes.active.drain(at..).next(),
            None => self.scopes.close_supposition(&self.passage, |_| true),
        };
        if let Some(closed) = closed {
            self.passage.conditions[closed].kind = ConditionKind::Reductio;
            self.passage.conditions[closed].can_be_met = false;
        }
    }

    /// "If x > 0 …, and if x < 0 …": the second condition ends the first.
    fn replace_rival(&mut self, id: ConditionId) {
        let (conditions, unit) = (&self.passage.conditions, self.scopes.unit);
        let is_local = |id: ConditionId| conditions[id].kind == ConditionKind::Local;
        let has_governed = |other: ConditionId| {
            self.passage.facts.iter().rev().take(60).any(|fact| fact.under.contains(&other) && fact.part_of.is_none())
        };
        let are_both_if = |other: ConditionId| {
            [id, other].iter().all(|&id| self.passage.tex(conditions[id].span).to_lowercase().starts_with("if"))
        };
        let is_rival = |other: &ConditionId| {
            *other != id
                && conditions[*other].unit == unit
                && is_local(*other) == is_local(id)
                && !matches!(unit, Unit::Statement | Unit::Given if !is_local(id))
                && (are_rivals(&self.passage, id, *other) || are_both_if(*other))
                && (has_governed(*other) || are_both_if(*other) || !is_local(id))
        };
        self.scopes.active.retain(|other| !is_rival(other));
        for fact in self.passage.conditions[id].facts.clone() {
            self.passage.facts[fact].under = self.scopes.active.as_slice().into();
        }
    }

    /// Opens the condition that a clause states, or returns the one that it continues.
    fn condition_of(&mut self, clause: &Clause, sentence: &Sentence) -> Option<ConditionId> {
        let (text, words) = (self.passage.text, &sentence.words[clause.words.clone()]);
        let is_alternative = clause.mood == Mood::Quote(Quoted::Alternative)
            && matches!(words[0].cue, Cue::If | Cue::For | Cue::Suppose | Cue::With | Cue::Every);
        if !clause.mood.is_local() && clause.mood != Mood::Suppose && !is_alternative {
            return None;
        }
        let has = |cue: Cue| words.iter().any(|word| word.cue == cue);
        if clause.mood == Mood::For && !has(Cue::Formula) {
            self.scopes.retired.append(&mut self.of_one_alternative);
            return None;
        }
        // "For such n" takes up the last condition on n.
        if clause.mood.is_local()
            && has(Cue::Such)
            && !has(Cue::That)
            && let Some(letter) = words.iter().find(|word| word.cue == Cue::Formula)
            && let Some(earlier) =
                self.scopes.latest(&text[letter.span.range()]).and_then(|symbol| self.passage.symbols[symbol].bound_by)
        {
            self.scopes.open(earlier);
            return None;
        }
        let span = words[0].span.through(words[words.len() - 1].span);
        let is_read = !is_alternative && super::facts::is_understood(text, sentence, clause);
        let is_vague = has(Cue::Vague) || has(Cue::Such) && !has(Cue::That) || has(Cue::Not);
        // "Every point x" leaves none out, as "every prime p" and "every open set U" do.
        let mut nouns = words
            .iter()
            .filter(|word| word.cue == Cue::Other)
            .map(|word| &text[word.span.range()])
            .filter(|word| !super::nouns::is_understood(word));
        let is_plain_noun = nouns.next().is_none_or(|noun| {
            matches!(noun, "index" | "indices")
                || super::lexicon::sort(noun).is_none_or(|sort| !sort.is_ordered())
                    && super::lexicon::is_general_noun(noun)
        }) && nouns.next().is_none();
        let can_be_met =
            (is_read || clause.mood == Mood::ForAll && !clause.is_continuation && is_plain_noun) && !is_vague;
        if let Some(&open) = self.scopes.active.last().filter(|_| clause.is_continuation) {
            let condition = &mut self.passage.conditions[open];
            (condition.is_complete, condition.can_be_met) =
                (condition.is_complete && is_read, condition.can_be_met && can_be_met);
            return Some(open);
        }
        let tagged = |tag| matches!(self.scopes.unit, Unit::Step(step) if self.body.steps[step].has_tag(tag));
        let kind = match () {
            _ if words[0].cue != Cue::Suppose || clause.mood.is_local() => ConditionKind::Local,
            _ if tagged("assume-contra") || sentence.words.iter().any(|word| word.cue == Cue::Contradiction) => {
                ConditionKind::Reductio
            }
            _ if tagged("assume-case") || text[words[0].span.range()].eq_ignore_ascii_case("case") => {
                ConditionKind::Case
            }
            _ => ConditionKind::Supposition,
        };
        let (unit, can_be_met) = (self.scopes.unit, can_be_met && kind != ConditionKind::Reductio);
        self.passage.conditions.push(Condition {
            kind,
            span,
            unit,
            facts: Vec::new(),
            is_complete: is_read && !is_vague,
            can_be_met,
        });
        self.scopes.open(self.passage.conditions.len() - 1);
        Some(self.passage.conditions.len() - 1)
    }

    pub fn origin(&self, place: &Place) -> Origin {
        let is_free = matches!(place.clause.mood, Mood::Let | Mood::For | Mood::ForAll | Mood::If | Mood::Suppose);
        let is_witness = place.clause.is_postfix
            && matches!(place.sentence.words[place.clause.words.start].cue, Cue::With | Cue::Such);
        if is_free && !is_witness && super::facts::is_understood(self.passage.text, place.sentence, place.clause) {
            Origin::Arbitrary
        } else {
            Origin::Described
        }
    }
}

/// The word with which a sentence denies the one before it: "This is absurd", "The system is inconsistent".
fn answer_in(text: &str, sentence: &Sentence) -> Option<Span> {
    let words = &sentence.words;
    let opening =
        words.iter().take(12).take_while(|word| !matches!(word.cue, Cue::Formula | Cue::Suppose | Cue::If | Cue::For));
    let is_brief = words.len() <= 6 && !words.iter().any(|word| word.cue == Cue::Formula);
    let refers_back = matches!(words[0].cue, Cue::Main | Cue::That | Cue::But | Cue::Contradiction | Cue::False)
        && !text[words[0].span.range()].eq_ignore_ascii_case("we");
    let denies = |word: &&super::words::Word| {
        word.cue == Cue::Contradiction || refers_back && (word.cue == Cue::False || is_brief && word.cue == Cue::Not)
    };
    opening.clone().find(denies).map(|word| word.span)
}

/// The indices of the clauses, with each condition, definition or reason before what it is for.
fn in_order_of_effect(clauses: &[Clause], sentence: &Sentence) -> Vec<usize> {
    let (mut order, mut head) = (Vec::<usize>::new(), 0);
    for (at, clause) in clauses.iter().enumerate() {
        if clause.is_postfix {
            // A reason lies within the conditions of its assertion, and a condition of a reason within nothing.
            let follows_reason = at > 0
                && clauses[at - 1].is_postfix
                && clauses[at - 1].mood == Mood::Assert
                && clause.mood != Mood::Assert;
            let is_within =
                clause.mood == Mood::Assert && order.get(head).is_some_and(|&opening| clauses[opening].mood.is_local());
            if is_within {
                head = order.len();
            }
            order.insert(head - usize::from(follows_reason && head > 0), at);
            head += 1;
        } else {
            let has_formula = sentence.words[clause.words.clone()].iter().any(|word| word.cue == Cue::Formula);
            head = if has_formula { order.len() } else { head };
            order.push(at);
        }
    }
    order
}
