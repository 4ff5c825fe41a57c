//! Turns the formulas of one clause into facts, and introduces the letters that the clause brings in.

use std::borrow::Cow;
use std::rc::Rc;

use super::clauses::{Clause, Mood};
use super::lexicon::Cue;
use super::nouns::{self, Description};
use super::passage::{Fact, Force, Side, SideId, Unit};
use super::reader::{Place, Reader};
use super::symbols::{Origin, Sort, Strength, SymbolId, is_indexed, is_lone, key, sort_of_members};
use super::words::{Sentence, Word};
use crate::kernel::{Rational, Relation};
use crate::model::{Body, Span};
use crate::parse::formula::{
    Chain, Function, Kind, Range, Reading, Sign, Term, is_letter, letters_in, parse, spelling, tokens,
};

/// The letters that have a letter as a subscript somewhere.
pub fn sequences<'a>(text: &'a str, body: &Body) -> Vec<Cow<'a, str>> {
    let mut found: Vec<Cow<str>> = Vec::new();
    for tex in body.formulas.iter().map(|formula| &text[formula.tex.range()]) {
        for at in memchr::memchr_iter(b'_', tex.as_bytes()) {
            let (before, after) = (&tex[..at], tex[at + 1..].trim_start_matches('{'));
            let start = before
                .trim_end_matches(|c: char| c.is_ascii_alphabetic())
                .strip_suffix('\\')
                .map_or(before.floor_char_boundary(at.saturating_sub(1)), str::len);
            let letter = if is_letter(&before[start..]) {
                &before[start..]
            } else {
                &before[before.floor_char_boundary(at.saturating_sub(1))..]
            };
            if tokens(after).next().is_some_and(|(token, _)| is_letter(token))
                && found.len() < 200
                && !found.iter().any(|known| known == letter)
            {
                found.push(letter.into());
            }
        }
    }
    found
}

/// Whether the formulas of a clause, and the kinds of number that it names, are all that it says.
pub fn is_understood(text: &str, sentence: &Sentence, clause: &Clause) -> bool {
    let words = &sentence.words[clause.words.clone()];
    let is_known = |word: &Word| match word.cue {
        Cue::Other => nouns::is_understood(&text[word.span.range()]),
        Cue::Preposition => matches!(&text[word.span.range()], "(" | ")") || word.span == words[0].span,
        Cue::Vague | Cue::Not | Cue::Or | Cue::Citation | Cue::Otherwise | Cue::Change | Cue::False | Cue::Goal => {
            false
        }
        Cue::Formula => sentence.chains[word.chain as usize].signs.iter().all(|(sign, _)| *sign != Sign::Other),
        _ => true,
    };
    words.iter().all(is_known) && words.iter().any(|word| word.cue == Cue::Formula)
}

/// The arguments of `f(x, y)` or the subscripts of `a_n`, if they are all letters.
pub fn parameters<'t, 'a>(head: &'t Term<'a>) -> Option<Vec<&'t Cow<'a, str>>> {
    let name = head.as_name().filter(|name| name.primes == 0 || name.arguments.is_empty())?;
    let subscripts = name.subscripts.iter().filter(|_| is_indexed(name));
    subscripts.chain(&name.arguments).map(Term::as_letter).collect()
}

impl<'a> Reader<'a> {
    pub fn formulas(&mut self, place: &Place) {
        let words = &place.sentence.words;
        let mut at = place.clause.words.start;
        while at < place.clause.words.end {
            if words[at].cue != Cue::Formula {
                at += 1;
                continue;
            }
            let chain = |at: usize| {
                words
                    .get(at)
                    .filter(|word| word.cue == Cue::Formula && at < place.clause.words.end)
                    .map(|word| &place.sentence.chains[word.chain as usize])
            };
            let next = |at: usize| {
                (at + 1..at + 4)
                    .take_while(|&later| {
                        later == at + 1
                            || matches!(words.get(later - 1).map(|word| word.cue), Some(Cue::Comma | Cue::And))
                    })
                    .find(|&later| later > at + 1 && chain(later).is_some())
            };
            // `a, b > 0` is a list of letters that ends in a relation, and `k = 1, 2, 3` a relation that ends in a list.
            let mut last = at;
            while chain(last).is_some_and(|chain| chain.signs.is_empty())
                && let Some(later) = next(last)
                && self.is_list(place, last, later)
            {
                last = later;
            }
            let mut end = last;
            while chain(last).is_some_and(|chain| !chain.signs.is_empty())
                && let Some(later) = next(end)
                && chain(later).is_some_and(|value| {
                    value.signs.is_empty()
                        && (self.is_value(value) || end > last && self.passage.tex(words[end].span).contains("dots"))
                })
                && self.is_list(place, end, later)
            {
                end = later;
            }
            let listed =
                |range: std::ops::Range<usize>| range.filter_map(chain).map(|chain| chain.sides[0]).collect::<Vec<_>>();
            let descriptions =
                [nouns::before(self.passage.text, words, at), nouns::after(self.passage.text, words, end)];
            if let Some(main) = chain(last) {
                self.formula(place, at, main, &listed(at..last), &listed(last + 1..end + 1), descriptions);
            }
            at = end + 1;
        }
    }

    fn is_value(&self, chain: &Chain) -> bool {
        letters_in(self.passage.tex(chain.sides[0])).next().is_none()
    }

    /// Whether two neighbouring formulas are entries of one list: in one pair of dollars, or in a condition.
    fn is_list(&self, place: &Place, first: usize, second: usize) -> bool {
        let (words, text) = (&place.sentence.words, self.passage.text);
        let is_one_formula =
            !text[words[first].span.end as usize..words[second].span.start as usize].contains(['$', '(', ')']);
        let is_letters = |at: usize| place.sentence.chains[words[at].chain as usize].signs.is_empty();
        is_one_formula || place.clause.mood != Mood::Assert && is_letters(second)
    }

    fn side(&mut self, span: Span) -> SideId {
        let (term, ambiguities) = parse(&self.passage.text[span.range()], Reading::USUAL);
        self.passage.sides.push(Side { span, term, ambiguities, symbols: Vec::new() });
        self.passage.sides.len() - 1
    }

    fn key_of(&self, side: SideId) -> Option<Cow<'a, str>> {
        self.passage.sides[side].term.as_name().map(|name| key(name, &self.passage.sequences))
    }

    fn find(&self, key: &str) -> Option<SymbolId> {
        self.scopes.find(&self.passage, key).filter(|&id| self.passage.symbols[id].origin != Origin::Implicit)
    }

    fn introduce(&mut self, place: &Place, key: &str) -> SymbolId {
        let (origin, bound_by) = (self.origin(place), place.part_of.filter(|_| place.clause.mood.is_local()));
        let id = self.scopes.introduce(&mut self.passage, key, origin, bound_by);
        self.introduced.push(id);
        id
    }

    /// Finds the symbol for each letter of a side. In a hypothesis, a letter that has none is introduced by it.
    fn resolve(&mut self, place: &Place, side: SideId, local: &[Cow<str>]) {
        let mut keys: Vec<(Cow<'a, str>, bool)> = Vec::new();
        let mut bound: Vec<Cow<str>> = local.to_vec();
        self.passage.sides[side].term.walk(&mut |part| {
            match &part.kind {
                Kind::Name(name) => {
                    let is_function = name.primes > 0 && !name.arguments.is_empty()
                        || name.arguments.len() > 1
                        || name
                            .arguments
                            .first()
                            .is_some_and(|only| is_lone(only) || matches!(only.kind, Kind::Number(_)));
                    keys.push((key(name, &self.passage.sequences), is_function));
                }
                Kind::Opaque => keys.extend(letters_in(part.tex).map(|letter| (letter.into(), false))),
                Kind::Cases(cases) => keys.extend(
                    cases.iter().flat_map(|(_, condition)| letters_in(condition)).map(|letter| (letter.into(), false)),
                ),
                Kind::Big(big) => {
                    bound.extend(big.letter.clone().filter(|_| !matches!(big.range, Range::Order(_))));
                    keys.extend(
                        big.letter
                            .clone()
                            .filter(|_| matches!(big.range, Range::Order(_)))
                            .map(|letter| (letter, false)),
                    );
                    if let Range::Other(range) = big.range {
                        keys.extend(letters_in(range).map(|letter| (letter.into(), false)));
                    }
                }
                _ => {}
            }
            true
        });
        for (key, is_function) in keys {
            let known = self.passage.sides[side].symbols.iter().find(|(known, _)| *known == key).map(|(_, id)| *id);
            let id = match known.or_else(|| self.scopes.find(&self.passage, &key)) {
                _ if local.contains(&key) => continue,
                Some(id) => id,
                None if bound.contains(&key) => continue,
                None if place.clause.mood == Mood::Assert
                    || matches!(place.clause.mood, Mood::Quote(_))
                    || is_function
                    || key.ends_with('_')
                    || matches!(&*key, "e" | "i" | "\\pi") =>
                {
                    self.scopes.introduce(&mut self.passage, &key, Origin::Implicit, None)
                }
                None => {
                    let id = self.introduce(place, &key);
                    self.passage.symbols[id].origin = if self.scopes.unit == Unit::Given {
                        self.passage.symbols[id].origin
                    } else {
                        Origin::Described
                    };
                    id
                }
            };
            self.passage.symbols[id].is_function |= is_function && !matches!(&*key, "\\pi");
            self.passage.sides[side].symbols.extend(known.is_none().then_some((key, id)));
        }
    }

    /// Whether the fact with these sides and sign has been assumed of the same symbols before.
    fn is_restated(&self, symbol: SymbolId, chain: &Chain) -> bool {
        let spelt = |span: Span| spelling(self.passage.tex(span));
        let facts = self.passage.symbols[symbol].facts.iter().take(20).map(|&fact| &self.passage.facts[fact]);
        facts.filter(|fact| matches!(fact.force, Force::Assumed | Force::Defined)).any(|fact| {
            chain.sides.len() > 1
                && fact
                    .sides
                    .iter()
                    .zip(&chain.sides)
                    .all(|(side, span)| spelt(self.passage.sides[*side].span).eq(spelt(*span)))
                && (fact.sign == chain.signs[0].0
                    || fact.force == Force::Defined
                        && matches!(chain.signs[0].0, Sign::Is(Relation::Eq) | Sign::Defines))
        })
    }

    /// Whether a letter that a clause speaks of is a new symbol there.
    fn is_new(&self, place: &Place, key: &str, chain: &Chain, is_described: bool) -> bool {
        let Some(old) = self.find(key) else { return true };
        let symbol = &self.passage.symbols[old];
        let is_parameter = matches!(symbol.unit, Unit::Statement | Unit::Given);
        let is_equation = matches!(chain.signs.first(), Some((Sign::Is(Relation::Eq), _)));
        let is_built_on = || symbol.facts.iter().any(|&fact| self.passage.facts[fact].force == Force::Defined);
        match place.clause.mood {
            // "For $x < 0$ …, and for $x > 0$ …".
            Mood::For
                if !place.clause.is_continuation
                    && symbol.bound_by.is_some()
                    && symbol.bound_by != place.part_of
                    && symbol.facts.iter().any(|&fact| self.passage.facts[fact].force == Force::Asserted)
                    && !self.scopes.global.contains(&symbol.bound_by.unwrap_or_default()) =>
            {
                true
            }
            _ if self.introduced.contains(&old) || place.clause.is_continuation => false,
            _ if self.scopes.unit == Unit::Given && place.clause.mood != Mood::ForAll
                || self.is_restated(old, chain) && (is_parameter || place.clause.mood == Mood::Define) =>
            {
                false
            }
            // A value for a letter that had none is a special case of it.
            Mood::Choose | Mood::For | Mood::If | Mood::Suppose if is_equation => {
                !symbol.definitions.is_empty() && place.clause.mood != Mood::Suppose
            }
            Mood::Let | Mood::Choose if chain.signs.is_empty() && is_parameter => {
                is_described
                    && self.passage.tex(place.sentence.words[place.clause.words.start].span).to_lowercase() != "fix"
            }
            Mood::For => {
                !symbol.definitions.is_empty()
                    || !is_parameter && !is_built_on() && !chain.signs.is_empty()
                    || symbol.bound_by.is_some_and(|id| !self.scopes.global.contains(&id))
            }
            Mood::If | Mood::Suppose => false,
            _ => true,
        }
    }

    /// Whether the formula at `at` defines what stands on its left.
    fn is_definition(&self, place: &Place, at: usize, sides: &[SideId], sign: Sign) -> bool {
        let (words, head) = (&place.sentence.words, &self.passage.sides[sides[0]].term);
        let Some(key) = self.key_of(sides[0]).filter(|_| {
            parameters(head).is_some()
                || head.as_name().is_some_and(|name| name.primes == 0 && name.arguments.is_empty() && !is_indexed(name))
        }) else {
            return false;
        };
        let value = &self.passage.sides[sides[1]].term;
        let is_recursive = value
            .any(|part| part.as_name().is_some_and(|name| super::symbols::key(name, &self.passage.sequences) == key));
        let is_entry = key.ends_with('_') && !head.as_name().is_some_and(is_indexed);
        // In "let $x > 0$ satisfy $g(x) = 0$", x is no parameter.
        let is_fixed = |letter: &&Cow<str>| {
            self.find(letter)
                .is_some_and(|id| self.introduced.contains(&id) && self.passage.symbols[id].bound_by.is_none())
        };
        let is_condition = sign != Sign::Defines
            && at > 0
            && words[at - 1].cue == Cue::Main
            && parameters(head).is_some_and(|own| own.iter().any(is_fixed));
        if is_condition
            || is_recursive
            || is_entry
            || key.len() > 1 && (key.starts_with("\\mathbb") || key.starts_with("\\operatorname") || key == "\\Pr")
        {
            return false;
        }
        let is_first = self.scopes.find(&self.passage, &key).is_none_or(|old| {
            self.passage.symbols[old].facts.is_empty()
                || self.introduced.contains(&old)
                    && self.passage.symbols[old].definitions.len() == self.passage.symbols[old].facts.len()
        });
        let is_object = !is_lone(head)
            || value.any(|part| matches!(part.kind, Kind::Apply(Function::Matrix(_) | Function::Tuple, _)));
        let is_named = at == 0 && is_object
            || nouns::before(self.passage.text, words, at).is_some()
                && words[..at].iter().any(|word| word.cue == Cue::Article)
            || is_object && at > 0 && words[at - 1].cue == Cue::Is;
        let is_value_given = || self.find(&key).is_none_or(|old| !self.passage.symbols[old].definitions.is_empty());
        match (sign, place.clause.mood) {
            (Sign::Defines, _) => true,
            (Sign::Is(Relation::Eq), Mood::Define) => true,
            (Sign::Is(Relation::Eq), Mood::Let) => !place.clause.is_continuation || is_first && is_object,
            (Sign::Is(Relation::Eq), Mood::Choose) => {
                is_value_given() && (!place.clause.is_continuation || is_first && is_object)
            }
            (_, Mood::For | Mood::If)
                if place.clause.is_postfix && !is_object && words[place.clause.words.start].cue != Cue::With =>
            {
                false
            }
            (Sign::Is(Relation::Eq), Mood::For | Mood::If) => {
                is_object && is_value_given()
                    || is_first
                        && is_lone(head)
                        && !key.ends_with('_')
                        && self.find(&key).is_none()
                        && !self.passage.tex(words[place.clause.words.start].span).eq_ignore_ascii_case("if")
            }
            (Sign::Is(Relation::Eq), Mood::Assert) => is_first && is_named,
            _ => false,
        }
    }

    fn formula(
        &mut self,
        place: &Place,
        at: usize,
        chain: &Chain,
        letters: &[Span],
        values: &[Span],
        descriptions: [Option<Description>; 2],
    ) {
        let (mood, is_described) = (place.clause.mood, descriptions.iter().any(Option::is_some));
        let is_hypothesis = mood != Mood::Assert && !matches!(mood, Mood::Quote(_));
        if chain.signs.is_empty() && !is_described && !is_hypothesis
            || chain.span().range().len() > crate::parse::MAX_FORMULA_BYTES
        {
            return;
        }
        let sides: Vec<_> = chain.sides.iter().map(|&span| self.side(span)).collect();
        let mut others: Vec<_> = letters.iter().map(|&span| self.side(span)).collect();
        others.retain(|&side| self.passage.sides[side].term.as_name().is_some());
        let first_sign = chain.signs.first().map(|(sign, _)| *sign);
        let is_definition = values.is_empty()
            && others.is_empty()
            && first_sign.is_some_and(|sign| self.is_definition(place, at, &sides, sign));
        let subjects = self.subjects(&sides, &others, first_sign, is_definition);
        let is_hyphenated = self.passage.text[chain.span().end as usize..].trim_start_matches('$').starts_with('-');
        let is_mention = at > 0
            && chain.signs.is_empty()
            && (is_hyphenated
                || place.sentence.words[at - 1].cue == Cue::Preposition
                || !is_described
                    && at > place.clause.words.start + 2
                    && !matches!(place.sentence.words[at - 1].cue, Cue::And | Cue::Comma | Cue::Every));
        for &subject in subjects.iter().filter(|_| (is_hypothesis || is_definition) && !is_mention) {
            let Some(key) = self.key_of(subject).filter(|key| {
                is_definition
                    || !key.ends_with('_')
                        && (mood != Mood::If
                            || self.scopes.find(&self.passage, key).is_none()
                            || first_sign == Some(Sign::Is(Relation::Eq)))
            }) else {
                continue;
            };
            let old = self.scopes.find(&self.passage, &key);
            if is_definition && old.is_some_and(|old| self.is_restated(old, chain)) {
                continue;
            }
            let is_further_case = old.is_some_and(|old| {
                self.introduced.contains(&old)
                    || self.passage.symbols[old].facts.is_empty()
                        && self.passage.symbols[old].origin != Origin::Implicit
            });
            let keeps = is_further_case
                || self.scopes.unit == Unit::Given
                    && old.is_some_and(|old| self.passage.symbols[old].definitions.is_empty());
            if is_definition && !keeps
                || !is_definition
                    && self.is_new(place, &key, chain, is_described)
                    && !(old.is_some() && matches!(mood, Mood::If | Mood::Suppose) && self.find(&key).is_none())
            {
                let id = self.introduce(place, &key);
                // "For $g(x) = …$" defines g for good.
                if is_definition && mood == Mood::For && !is_lone(&self.passage.sides[subject].term) {
                    self.passage.symbols[id].bound_by = None;
                }
            } else if let Some(old) = old.filter(|_| is_definition) {
                self.introduced.push(old);
            }
        }
        let own: Vec<Cow<str>> = parameters(&self.passage.sides[sides[0]].term)
            .filter(|_| is_definition)
            .unwrap_or_default()
            .into_iter()
            .cloned()
            .collect();
        // A parameter that has conditions is a symbol, so that they can be found.
        let local: Vec<_> = own
            .into_iter()
            .filter(|letter| self.find(letter).is_none_or(|id| self.passage.symbols[id].bound_by.is_none()))
            .collect();
        for (place_in_chain, &side) in sides.iter().enumerate().chain(others.iter().map(|side| (2, side))) {
            self.resolve(place, side, if place_in_chain < 2 { &local } else { &[] });
        }
        if is_mention && is_hypothesis
            || is_hypothesis
                && self.origin(place) == Origin::Described
                && mood != Mood::Define
                && place.clause.is_continuation
        {
            for (_, id) in sides.iter().flat_map(|&side| &self.passage.sides[side].symbols) {
                let origin = &mut self.passage.symbols[*id].origin;
                *origin = if *origin == Origin::Arbitrary { Origin::Described } else { *origin };
            }
        }
        for description in
            descriptions.into_iter().flatten().filter(|_| !matches!(mood, Mood::Quote(_)) && !is_hyphenated)
        {
            self.describe(place, &subjects, description, is_hypothesis || is_definition);
        }
        self.links(place, at, chain, &sides, is_definition, !values.is_empty());
        for &other in others.iter().filter(|_| !matches!(first_sign, None | Some(Sign::Is(Relation::Eq)))) {
            self.spoken(place, [other, sides[1]], chain.signs[0].0, chain.span());
        }
        if let Some(&last) =
            values.last().filter(|_| sides.len() == 2 && first_sign == Some(Sign::Is(Relation::Eq)) && is_hypothesis)
        {
            // The values are read as a set, which the braces only stand for.
            let span = chain.sides[1].through(last);
            let entries = [chain.sides[1]]
                .iter()
                .chain(values)
                .map(|span| parse(&self.passage.text[span.range()], Reading::USUAL).0)
                .collect();
            let term = Term { tex: &self.passage.text[span.range()], kind: Kind::Apply(Function::Set, entries) };
            self.passage.sides.push(Side { span, term, ambiguities: Reading::USUAL, symbols: Vec::new() });
            self.resolve(place, self.passage.sides.len() - 1, &[]);
            self.spoken(place, [sides[0], self.passage.sides.len() - 1], Sign::In, chain.span().through(last));
        }
    }

    /// The sides that the formula is about.
    fn subjects(&self, sides: &[SideId], others: &[SideId], sign: Option<Sign>, is_definition: bool) -> Vec<SideId> {
        let is_lone = |side: &SideId| {
            is_lone(&self.passage.sides[*side].term)
                && self.key_of(*side).is_some_and(|key| key != "\\pi" && key != "e" || *side == sides[0])
        };
        let is_unknown =
            |side: &SideId| self.key_of(*side).is_some_and(|key| self.scopes.find(&self.passage, &key).is_none());
        let main: Vec<_> = match (sign, sides) {
            _ if is_definition => vec![sides[0]],
            (Some(Sign::Is(Relation::Lt | Relation::Le | Relation::Gt | Relation::Ge)), [first, inner @ .., last]) => {
                let has_first = inner.is_empty()
                    || matches!(sign, Some(Sign::Is(Relation::Gt | Relation::Ge)))
                    || is_unknown(first);
                let has_last = inner.is_empty() && letters_in(self.passage.sides[*first].term.tex).next().is_none()
                    || is_unknown(last);
                has_first
                    .then_some(first)
                    .into_iter()
                    .chain(inner)
                    .chain(has_last.then_some(last))
                    .copied()
                    .filter(is_lone)
                    .collect()
            }
            _ => sides.iter().take(1).copied().filter(is_lone).collect(),
        };
        others.iter().copied().filter(is_lone).chain(main).collect()
    }

    fn describe(&mut self, place: &Place, subjects: &[SideId], description: Description, is_introduction: bool) {
        for &subject in subjects {
            let Some(&(_, id)) = self.passage.sides[subject].symbols.first() else { continue };
            let symbol = &mut self.passage.symbols[id];
            symbol.is_function |= description.is_function && !symbol.key.ends_with('_');
            symbol.members = symbol.members.or(description.members);
            if let Some((sort, strength)) =
                description.sort.filter(|(_, strength)| is_introduction || *strength == Strength::Declared)
            {
                // Outside an introduction, a noun before a letter may belong to something else.
                symbol.note(
                    sort,
                    if is_introduction || sort > Sort::Real { strength } else { Strength::Use },
                    description.span,
                );
            }
            if let Some(relation) = description.sign {
                let term = Term { tex: "0", kind: Kind::Number(Rational::ZERO) };
                self.passage.sides.push(Side {
                    span: Span::default(),
                    term,
                    ambiguities: Reading::USUAL,
                    symbols: Vec::new(),
                });
                self.spoken(place, [subject, self.passage.sides.len() - 1], Sign::Is(relation), description.span);
            }
        }
    }

    fn spoken(&mut self, place: &Place, sides: [SideId; 2], sign: Sign, span: Span) {
        let id = self.passage.facts.len();
        self.add(place, Fact { is_spoken: true, chain: id..id + 1, ..self.fact(place, sides, sign, span) });
    }

    fn fact(&self, place: &Place, sides: [SideId; 2], sign: Sign, span: Span) -> Fact {
        let force = match place.clause.mood {
            Mood::Assert => Force::Asserted,
            Mood::Quote(why) => Force::Quoted(why),
            _ => Force::Assumed,
        };
        let under = match self.passage.facts.last().filter(|last| *last.under == *self.scopes.active) {
            Some(last) => last.under.clone(),
            None => Rc::from(self.scopes.active.as_slice()),
        };
        Fact {
            sides,
            sign,
            relation: span.start,
            modulus: None,
            span,
            chain: 0..0,
            sentence: place.span,
            unit: self.scopes.unit,
            force,
            cue: place.clause.cue,
            under,
            part_of: place.part_of,
            is_spoken: false,
            is_calculation: false,
            doubt: place.doubt,
            follows_change: self.follows_change,
        }
    }

    fn links(&mut self, place: &Place, at: usize, chain: &Chain, sides: &[SideId], is_definition: bool, is_list: bool) {
        let words = &place.sentence.words[place.clause.words.clone()];
        let (before, after) = words.split_at(at - place.clause.words.start);
        let is_reason = |word: &Word| matches!(word.cue, Cue::Other | Cue::Citation | Cue::Vague | Cue::Goal);
        let has_reason = before.iter().rev().take_while(|word| word.cue != Cue::Hence).any(is_reason)
            || after.iter().skip(1).take_while(|word| !matches!(word.cue, Cue::Comma | Cue::And)).any(is_reason);
        let first = self.passage.facts.len();
        for (link, &(sign, relation)) in chain.signs.iter().enumerate() {
            let mut fact = self.fact(
                place,
                [sides[link], sides[link + 1]],
                sign,
                chain.sides[link].through(chain.sides[link + 1]),
            );
            (fact.relation, fact.modulus, fact.chain) = (relation, chain.modulus, first..first + chain.signs.len());
            fact.is_calculation = place.is_calculation && !has_reason;
            let follows_definition =
                link > 0 && (is_definition || chain.signs[..link].iter().any(|(sign, _)| *sign == Sign::Defines));
            if is_list
                && link + 1 == chain.signs.len()
                && sign == Sign::Is(Relation::Eq)
                && self.passage.sides[sides[0]].term.as_name().is_some()
            {
                fact.force = Force::Quoted(super::Quoted::Alternative);
            } else if link == 0 && is_definition {
                // A value that holds "otherwise" has a condition that we cannot state.
                fact.force = if matches!(fact.force, Force::Quoted(super::Quoted::Alternative)) {
                    fact.force
                } else {
                    Force::Defined
                };
                let id = self.passage.sides[sides[0]].symbols.first().map(|(_, id)| *id);
                if let Some(id) =
                    id.filter(|&id| !self.is_restated(id, chain) || self.passage.symbols[id].definitions.is_empty())
                {
                    let fact = self.passage.facts.len();
                    self.passage.symbols[id].definitions.push(fact);
                }
            } else if matches!(sign, Sign::Defines | Sign::DefinedAs) && fact.force == Force::Asserted {
                fact.force = Force::Assumed;
            } else if follows_definition && fact.force == Force::Assumed && place.part_of.is_none() {
                (fact.force, fact.is_calculation) = (Force::Asserted, true);
            }
            self.add(place, fact);
        }
    }

    fn add(&mut self, place: &Place, fact: Fact) {
        let id = self.passage.facts.len();
        for symbol in self.passage.symbols_of(&fact).collect::<Vec<_>>() {
            let facts = &mut self.passage.symbols[symbol].facts;
            facts.extend((facts.last() != Some(&id)).then_some(id));
        }
        if let Some(condition) = place.part_of {
            self.passage.conditions[condition].facts.push(id);
        }
        if !matches!(fact.force, Force::Quoted(_)) {
            self.note_membership(&fact);
        }
        self.passage.facts.push(fact);
    }

    /// `x \in S`, `A \subseteq S` and `f \colon A \to S` give their left side the sort of the members of S.
    fn note_membership(&mut self, fact: &Fact) {
        let [left, right] = fact.sides.map(|side| &self.passage.sides[side]);
        let is_subset = fact.sign == Sign::Other && self.passage.text[fact.relation as usize..].starts_with("\\subset");
        let is_set = fact.force == Force::Defined
            && right.term.tex.trim_start().starts_with(['[', '(', '\\'])
            && !right.term.tex.contains("^");
        let Some(&(_, id)) = left.symbols.first().filter(|_| {
            left.term.as_name().is_some() && (is_subset || is_set || matches!(fact.sign, Sign::In | Sign::Maps))
        }) else {
            return;
        };
        let of_named_set = || {
            let first = right.symbols.first().filter(|(key, _)| {
                right.term.as_letter().is_some()
                    || right.term.tex.strip_prefix(&**key).is_some_and(|rest| {
                        ["\\cap", "\\setminus"].iter().any(|mark| rest.trim_start().starts_with(mark))
                    })
            });
            let is_listed = matches!(&right.term.kind, Kind::Apply(Function::Set, entries) if matches!(entries[0].kind, Kind::Number(_)) && !right.term.tex.contains(['/', '.']));
            first.and_then(|(_, set)| self.passage.symbols[*set].members).or(is_listed.then_some(Sort::Integer))
        };
        let members = sort_of_members(right.term.tex).or_else(of_named_set);
        let is_applied = left.term.as_name().is_some_and(|name| !name.arguments.is_empty());
        let symbol = &mut self.passage.symbols[id];
        if is_subset || is_set {
            symbol.members = symbol.members.or(members);
            if is_subset {
                symbol.note(Sort::Other, Strength::Declared, fact.span);
            }
            return;
        }
        symbol.is_function |= fact.sign == Sign::Maps;
        // An asserted `x \in \mathbb Z` may hold in one case only.
        let is_general = fact.force != Force::Asserted
            && !is_applied
            && fact.under.last().is_none_or(|&last| {
                symbol.bound_by == Some(last) || self.introduced.contains(&id) || self.scopes.global.contains(&last)
            });
        match members {
            Some(sort) if is_general => symbol.note(sort, Strength::Declared, fact.span),
            Some(sort) => symbol.note(sort.max(Sort::Real), Strength::Use, fact.span),
            None => symbol.note(Sort::Other, Strength::Hint, fact.span),
        }
    }
}
