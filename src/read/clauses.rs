//! The grammar of clauses. It gives each formula of a sentence its mood, and says which conditions govern it.
//!
//! A cue sets the mood of the formulas after it, until another cue does. Conditions that come before
//! their assertion hold to the end of the sentence, and those that come after it reach back to the
//! start of its clause. Of two conditions about one letter, the later replaces the earlier.

use super::lexicon::Cue;
use super::words::{Sentence, Word};
use crate::kernel::Relation;
use crate::model::Span;
use crate::parse::formula::{Sign, letters_in, spelling};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Assert,
    Let,
    Choose,
    Define,
    Suppose,
    /// These three hold for part of the sentence only.
    If,
    For,
    ForAll,
    /// An alternative, a question, something denied or something still to be shown.
    Quote(Quoted),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quoted {
    Denied,
    Alternative,
    Hypothetical,
    Goal,
}

impl Mood {
    pub fn is_local(self) -> bool {
        matches!(self, Self::If | Self::For | Self::ForAll)
    }

    fn introduces(self) -> bool {
        matches!(self, Self::Let | Self::Choose | Self::Define)
    }
}

/// A stretch of a sentence in one mood.
#[derive(Clone, Debug)]
pub struct Clause {
    pub mood: Mood,
    /// Indices into the sentence's words. The first is the cue, if there is one.
    pub words: std::ops::Range<usize>,
    /// It qualifies letters that are there already, as after "with".
    pub is_continuation: bool,
    /// It is a condition, a definition or a reason that comes after what it is for.
    pub is_postfix: bool,
    /// The word that set a quoting mood.
    pub cue: Option<Span>,
}

struct Grammar<'s> {
    text: &'s str,
    sentence: &'s Sentence,
    clauses: Vec<Clause>,
    /// The mood that a clause returns to, and its cue: after "would" it is no longer `Assert`.
    base: (Mood, Option<Span>),
    /// The word after an opening such as "In the first game".
    setting_end: Option<usize>,
}

/// The clauses of a sentence that starts in the mood `opening`.
pub fn clauses(text: &str, sentence: &Sentence, opening: Mood) -> Vec<Clause> {
    let first = Clause { mood: opening, words: 0..0, is_continuation: false, is_postfix: false, cue: None };
    let base = if matches!(opening, Mood::Quote(_)) { opening } else { Mood::Assert };
    let mut grammar = Grammar { text, sentence, clauses: vec![first], base: (base, None), setting_end: None };
    let mut is_in_quotes = false;
    for at in 0..sentence.words.len() {
        is_in_quotes ^= sentence.words[at].cue == Cue::Quote;
        match sentence.words[at].cue {
            Cue::Quote if is_in_quotes => grammar.quote(at, Quoted::Hypothetical),
            Cue::Quote => grammar.assert(at),
            _ if !is_in_quotes => grammar.word(at),
            _ => {}
        }
        grammar.current().words.end = at + 1;
    }
    grammar.clauses
}

impl Grammar<'_> {
    fn current(&mut self) -> &mut Clause {
        let last = self.clauses.len() - 1;
        &mut self.clauses[last]
    }

    fn cue(&self, at: usize) -> Option<Cue> {
        self.sentence.words.get(at).map(|word| word.cue)
    }

    fn is(&self, at: usize, words: &str) -> bool {
        let word = self.sentence.words.get(at).map_or("", |word| &self.text[word.span.range()]);
        words.split(' ').any(|wanted| wanted.eq_ignore_ascii_case(word))
    }

    fn is_relation(&self, word: &Word) -> bool {
        word.cue == Cue::Formula && !self.sentence.chains[word.chain as usize].signs.is_empty()
    }

    fn has_relation(&self, clause: &Clause) -> bool {
        self.sentence.words[clause.words.clone()].iter().any(|word| self.is_relation(word))
    }

    /// Whether the word is a relation with a lone letter on a side, as conditions mostly are.
    fn is_simple(&self, at: usize) -> bool {
        let Some(word) = self.sentence.words.get(at).filter(|word| word.cue == Cue::Formula) else { return false };
        let chain = &self.sentence.chains[word.chain as usize];
        let is_short = |side: &Span| {
            spelling(&self.text[side.range()]).nth(3).is_none()
                && !self.text[side.range()].contains(['^', '+', '(', '/'])
        };
        chain.signs.is_empty()
            || is_short(&chain.sides[0])
                && chain
                    .sides
                    .iter()
                    .take(2)
                    .any(|side| is_short(side) && letters_in(&self.text[side.range()]).next().is_some())
    }

    fn is_equation(&self, at: usize) -> bool {
        self.is_simple(at)
            && matches!(
                self.sentence.chains[self.sentence.words[at].chain as usize].signs.first(),
                Some((Sign::Is(Relation::Eq) | Sign::Defines, _))
            )
    }

    fn start(&mut self, at: usize, mood: Mood) -> &mut Clause {
        let (mood, cue) = if mood == Mood::Assert { self.base } else { (mood, None) };
        self.clauses.push(Clause { mood, words: at..at, is_continuation: false, is_postfix: false, cue });
        self.current()
    }

    fn assert(&mut self, at: usize) {
        self.start(at, Mood::Assert);
    }

    /// Ends what a word of this sentence began to quote.
    fn return_to_fact(&mut self) {
        if self.base.1.is_some() {
            self.base = (Mood::Assert, None);
        }
    }

    fn quote(&mut self, at: usize, why: Quoted) {
        let cue = self.sentence.words[at].span;
        self.start(at, Mood::Quote(why)).cue = Some(cue);
    }

    /// Quotes the rest of the sentence, up to a word that returns to fact.
    fn quote_onwards(&mut self, at: usize, why: Quoted) {
        self.base = (Mood::Quote(why), Some(self.sentence.words[at].span));
        self.assert(at);
    }

    /// Quotes the last relation before `at`, if no more than `gap` words lie between. Says whether there was one.
    fn quote_last(&mut self, at: usize, why: Quoted, gap: usize) -> bool {
        let words = &self.sentence.words;
        let Some(last) = (at.saturating_sub(gap + 1)..at)
            .rev()
            .find(|&at| words[at].cue == Cue::Formula && (self.is_relation(&words[at]) || gap < 4))
        else {
            return false;
        };
        let Some(place) = self
            .clauses
            .iter()
            .rposition(|clause| clause.words.contains(&last))
            .filter(|_| self.is_relation(&words[last]))
        else {
            return false;
        };
        let clause = &mut self.clauses[place];
        let is_true_reason = clause.is_postfix
            && clause.mood == Mood::Assert
            && words[last..at].iter().any(|word| word.cue == Cue::Comma)
            || why == Quoted::Denied
                && (last..at).any(|at| {
                    self.sentence.words[at].cue == Cue::Hence
                        && !self.text[self.sentence.words[at].span.range()].eq_ignore_ascii_case("which")
                });
        if (clause.mood == Mood::Assert || why == Quoted::Alternative) && !is_true_reason {
            (clause.mood, clause.cue) = (Mood::Quote(why), Some(words[at].span));
        }
        true
    }

    /// Whether a verb in the imperative can stand here.
    fn opens_clause(&self, at: usize) -> bool {
        at == 0
            || matches!(
                self.cue(at - 1),
                Some(
                    Cue::Comma
                        | Cue::Pause
                        | Cue::And
                        | Cue::Hence
                        | Cue::Formula
                        | Cue::Citation
                        | Cue::Otherwise
                        | Cue::Plain
                        | Cue::But
                )
            )
            || self.is(at - 1, "we to ( ) first")
    }

    fn condition(&mut self, at: usize, mood: Mood) {
        let last = &self.clauses[self.clauses.len() - 1];
        let follows_claim = self.has_relation(last) && (!last.mood.is_local() || last.is_postfix)
            || last.is_postfix && last.mood.is_local();
        let is_joined = at > 0
            && matches!(
                self.cue(at - 1),
                Some(Cue::And | Cue::Hence | Cue::But | Cue::Pause | Cue::Because | Cue::That)
            );
        let is_second_postfix =
            last.is_postfix && last.mood.is_local() && self.cue(at.wrapping_sub(1)) == Some(Cue::And);
        let is_postfix = follows_claim
            && (!is_joined || is_second_postfix && !self.has_main_clause_after(at))
            && !(self.cue(at - 1) == Some(Cue::Comma) && self.has_main_clause_after(at));
        self.start(at, mood).is_postfix = is_postfix;
    }

    /// Whether the conditions from `at` lead into an assertion of their own.
    fn has_main_clause_after(&self, at: usize) -> bool {
        let rest = self.sentence.words[at + 1..]
            .iter()
            .take_while(|word| !matches!(word.cue, Cue::Pause | Cue::Because | Cue::But));
        rest.zip(at + 1..).take_while(|(word, at)| word.cue != Cue::Hence || self.is(*at, "then")).any(|(word, at)| {
            matches!(word.cue, Cue::Main | Cue::Hence | Cue::Define | Cue::Let)
                || word.cue == Cue::Comma && self.cue(at + 1) == Some(Cue::Formula) && !self.is_simple(at + 1)
        })
    }

    /// In "for A, B", whether B is a further condition.
    fn continues_conditions(&self, comma: usize) -> bool {
        let words = &self.sentence.words;
        if self.cue(comma + 1) == Some(Cue::And) {
            return self.cue(comma + 2) == Some(Cue::Formula);
        }
        if self.cue(comma + 1) != Some(Cue::Formula) {
            return matches!(self.cue(comma + 1), Some(Cue::Every | Cue::With | Cue::Where));
        }
        // A list of letters or of values goes on, as in `a, b > 0` and `k = 1, 2`.
        let is_listed = |at: usize| words[at].cue == Cue::Formula && !self.is_relation(&words[at]);
        if is_listed(comma + 1) && !matches!(self.cue(comma + 2), Some(Cue::Is))
            || comma > 0
                && is_listed(comma - 1)
                && words[comma - 1].span.end + 2 >= words[comma].span.start
                && !self.text[words[comma - 1].span.end as usize..words[comma + 1].span.start as usize].contains('$')
        {
            return true;
        }
        let end = (comma..words.len())
            .find(|&at| !matches!(words[at].cue, Cue::Formula | Cue::Comma | Cue::And))
            .unwrap_or(words.len());
        let has_later_comma =
            (comma + 2..end).any(|at| words[at].cue == Cue::Comma && self.cue(at + 1) == Some(Cue::Formula));
        let leads_to_verb = self.is(end, "then")
            || matches!(self.cue(end), Some(Cue::Main | Cue::Define | Cue::Let | Cue::Exists | Cue::Article))
                && self.cue(end - 1) != Some(Cue::And)
                && !self.is(end, "holds hold");
        leads_to_verb || has_later_comma && self.is_simple(comma + 1)
    }

    fn word(&mut self, at: usize) {
        let clause = self.current().clone();
        let (mood, words) = (clause.mood, &self.sentence.words);
        let is_condition = mood.is_local();
        let is_open = is_condition || mood.introduces() || mood == Mood::Suppose;
        let is_hypothetical = matches!(self.base.0, Mood::Quote(_));
        let has_formula = words[clause.words.clone()].iter().any(|word| word.cue == Cue::Formula);
        let is_relation_next = words.get(at + 1).is_some_and(|word| self.is_relation(word));
        match words[at].cue {
            Cue::But => {
                self.return_to_fact();
                self.assert(at);
            }
            Cue::Pause
                if !has_formula && (self.is(at, ":") || mood != Mood::Assert && !is_hypothetical) && !is_condition => {}
            Cue::Pause if mood == Mood::Let && self.clauses[0].mood == Mood::Let && self.is(at, ";") => {
                _ = self.start(at, Mood::Let)
            }
            Cue::Pause => {
                if self.is(at, ";") {
                    self.return_to_fact();
                }
                self.assert(at);
            }
            // A conclusion after an equivalence is asserted again, but one after "would" is not.
            Cue::Hence
                if self.is(at, "so hence")
                    && self.base.1.is_some_and(|cue| {
                        words.iter().any(|word| word.span == cue && matches!(word.cue, Cue::Iff | Cue::If | Cue::Main))
                    }) =>
            {
                self.return_to_fact();
                self.assert(at);
            }
            Cue::Because if self.is(at, "as") && self.is(at + 1, "soon long") => self.condition(at, Mood::If),
            Cue::Because
                if self.is(at, "as") && (!is_relation_next || self.is(at.wrapping_sub(1), "soon long such")) => {}
            Cue::Because => {
                let is_postfix = self.clauses.iter().any(|clause| self.has_relation(clause))
                    && !matches!(self.cue(at - 1), Some(Cue::And | Cue::Pause | Cue::But | Cue::Hence));
                let base = self.base;
                self.return_to_fact();
                self.start(at, Mood::Assert).is_postfix = is_postfix;
                self.base = base;
            }
            Cue::Contradiction
                if mood == Mood::Suppose
                    || self.is(at.wrapping_sub(1), "for by towards toward")
                    || self.is(at.wrapping_sub(2), "for towards toward") => {}
            Cue::Contradiction => {
                // "We reach the contradiction A" quotes A, and "B, contradicting A" quotes B.
                if !self.quote_last(at, Quoted::Hypothetical, 12) && self.is(at, "contradiction absurdity") {
                    self.quote(at, Quoted::Hypothetical);
                } else {
                    self.return_to_fact();
                    self.assert(at);
                }
            }
            Cue::False if !self.quote_last(at, Quoted::Denied, 6) && !is_open => {
                self.quote(at, Quoted::Denied);
            }
            Cue::Not => self.negation(at),
            Cue::Question => {
                let cue = words[at].span;
                self.clauses
                    .iter_mut()
                    .filter(|clause| clause.mood == Mood::Assert)
                    .for_each(|clause| (clause.mood, clause.cue) = (Mood::Quote(Quoted::Goal), Some(cue)));
            }

            Cue::Or if self.is(at + 1, "equivalently about roughly approximately , in") => {}
            Cue::Or
                if self.is(at, "or")
                    && self.cue(at.wrapping_sub(1)) == Some(Cue::Comma)
                    && mood == Mood::Assert
                    && self.is_restatement(at) =>
            {
                self.assert(at)
            }
            Cue::Or
                if self.is(at, "either") || is_relation_next || self.cue(at.wrapping_sub(1)) == Some(Cue::Formula) =>
            {
                if !self.is(at, "either") {
                    self.quote_last(at, Quoted::Alternative, 1);
                }
                self.quote(at, Quoted::Alternative);
            }
            Cue::Iff
                if self.is(at, "\\iff")
                    && self.clauses.iter().all(|clause| clause.mood == Mood::Assert)
                    && self.is_rearranged(at) =>
            {
                self.implication(at)
            }
            Cue::Iff => {
                if !self.is(at, "means meaning") || self.cue(at.wrapping_sub(1)) == Some(Cue::Formula) {
                    self.quote_last(at, Quoted::Hypothetical, 3);
                }
                if !self.is(at.wrapping_sub(1), "this which that") {
                    self.quote_onwards(at, Quoted::Hypothetical);
                }
            }
            Cue::If
                if self.is(at.wrapping_sub(1), "only exactly precisely")
                    || self.is(at + 1, "and") && self.is(at + 2, "only") =>
            {
                self.quote_last(at, Quoted::Hypothetical, 3);
                self.quote_onwards(at, Quoted::Hypothetical);
            }
            Cue::Would => {
                self.quote_last(at, Quoted::Hypothetical, 0);
                self.quote_onwards(at, Quoted::Hypothetical);
            }
            Cue::Otherwise if self.is(at, "otherwise else") && self.cue(at.wrapping_sub(1)) == Some(Cue::Formula) => {
                _ = self.quote_last(at, Quoted::Alternative, 0)
            }
            Cue::Otherwise if self.is(at, "otherwise else") => {
                self.start(at, Mood::If);
                self.current().words.end = at + 1;
                self.assert(at + 1);
            }
            _ if is_hypothetical => {}
            Cue::Goal if self.is_goal(at) && !is_open => self.quote(at, Quoted::Goal),
            Cue::Main
                if self.is(at, "one")
                    && self.is(at + 1, "of")
                    && words.get(at + 2).is_some_and(|word| self.is_relation(word)) =>
            {
                self.quote_onwards(at, Quoted::Alternative)
            }
            Cue::Other if self.is(at, "negation failure") && self.is(at + 1, "of") => {
                self.quote_onwards(at, Quoted::Hypothetical)
            }
            Cue::Reported
                if (!is_open || is_condition && !has_formula)
                    && !matches!(self.cue(at.wrapping_sub(1)), Some(Cue::Citation))
                    && !(self.is(at, "claimed asserted") && self.cue(at + 2) == Some(Cue::Is)) =>
            {
                self.quote_onwards(at, Quoted::Hypothetical)
            }
            // What is wanted includes its quantifiers.
            Cue::For | Cue::If | Cue::Every | Cue::Exists | Cue::With | Cue::Where | Cue::Such
                if matches!(mood, Mood::Quote(Quoted::Goal | Quoted::Denied))
                    && self.cue(at - 1) != Some(Cue::Comma) => {}
            Cue::Let if self.opens_clause(at) && !(self.is(at, "given") && self.is(at + 1, "by in")) => {
                _ = self.start(at, Mood::Let)
            }
            Cue::Choose if self.opens_clause(at) => _ = self.start(at, Mood::Choose),
            Cue::Define if self.opens_clause(at) || self.is_equation(at + 1) && !self.is(at, "write") => {
                _ = self.start(at, Mood::Define)
            }
            Cue::Define if self.is(at, "write") && !is_open => self.quote(at, Quoted::Hypothetical),
            Cue::Suppose if self.cue(at.wrapping_sub(1)) == Some(Cue::Not) => self.quote_onwards(at, Quoted::Denied),
            Cue::Suppose if !self.is(at, "case") => _ = self.start(at, Mood::Suppose),
            Cue::Suppose if at == 0 => _ = self.start(at, Mood::Suppose),
            Cue::Suppose if !is_open && !self.is(at.wrapping_sub(1), "any either each every this that which") => {
                self.condition(at, Mood::If)
            }
            Cue::Setting if (1..=2).any(|ahead| self.is_equation(at + ahead)) => self.condition(at, Mood::If),
            Cue::Preposition if self.is(at, "on") && is_relation_next && self.is_simple(at + 1) => {
                self.condition(at, Mood::If)
            }
            // "In the first game" confines the sentence to a setting that we cannot state.
            Cue::Preposition
                if at == 0 && self.is(0, "in") && self.cue(1) == Some(Cue::Article) && mood == Mood::Assert =>
            {
                let end = (2..words.len()).find(|&later| {
                    matches!(
                        words[later].cue,
                        Cue::Comma | Cue::Article | Cue::Main | Cue::Is | Cue::Formula | Cue::Suppose
                    )
                });
                self.setting_end = end.filter(|&end| {
                    !matches!(words[end].cue, Cue::Formula | Cue::Suppose)
                        || self.is_relation(&words[end]) && end > 2 && !self.is(end - 1, "case")
                });
                if self.setting_end.is_some() {
                    self.start(at, Mood::If);
                }
            }
            _ if self.setting_end == Some(at) => self.assert(at),
            Cue::If => self.condition(at, Mood::If),
            Cue::For if self.is(at + 1, "which") && is_open => self.continuation(at),
            Cue::For if self.is(at + 1, "some") => self.existence(at, true),
            Cue::For if self.is(at + 1, "instance example") || mood == Mood::Suppose && !has_formula => {}
            Cue::For => self.condition(
                at,
                if self.cue(at + 1) == Some(Cue::Every) || self.is(at, "\\forall") { Mood::ForAll } else { Mood::For },
            ),
            Cue::Every if mood != Mood::ForAll && !mood.introduces() && self.leads_to_letter(at) => {
                self.condition(at, Mood::ForAll)
            }
            Cue::Exists
                if self.is(at, "there") && self.cue(at + 1) != Some(Cue::Is) && !self.is(at + 1, "exist exists") => {}
            Cue::Exists
                if !self.is(at.wrapping_sub(1), "for")
                    && self.leads_to_letter(at + usize::from(self.is(at, "there"))) =>
            {
                self.existence(at, false)
            }
            Cue::Article
                if self.is(at, "a an")
                    && mood == Mood::Assert
                    && self.cue(at.wrapping_sub(1)) != Some(Cue::Is)
                    && self.leads_to_letter(at) =>
            {
                self.existence(at, false)
            }
            Cue::With | Cue::Where | Cue::Such if is_open && has_formula => self.continuation(at),
            Cue::With if self.is(at.wrapping_sub(1), "together combined combining which along compare comparing") => {}
            Cue::With if is_relation_next || self.is(at, "satisfying") => self.condition(at, Mood::If),
            Cue::Such if self.cue(at + 1) == Some(Cue::That) => self.condition(at, Mood::If),
            Cue::Where if self.is_equation(at + 1) || !is_relation_next && self.leads_to_letter(at) => {
                self.start(at, Mood::Define).is_postfix = true
            }
            Cue::Where => self.start(at, Mood::Assert).is_postfix = true,
            Cue::Hence
                if self.is(at, "so")
                    && mood == Mood::Choose
                    && (1..=2).any(|ahead| self.cue(at + ahead) == Some(Cue::That))
                    && self.cue(at - 1) != Some(Cue::Comma) =>
            {
                self.continuation(at)
            }
            Cue::Hence if self.is(at, "which") && self.cue(at.wrapping_sub(1)) != Some(Cue::Comma) && is_open => {}
            Cue::Hence => self.assert(at),
            Cue::Implies
                if self.cue(at.wrapping_sub(1)) == Some(Cue::Formula)
                    && (mood == Mood::Assert || self.is(at, "\\implies")) =>
            {
                self.implication(at)
            }
            Cue::Implies => self.assert(at),
            Cue::Main
                if is_condition
                    && (self.is(at, "we one it") || mood != Mood::If || self.has_relation(&clause))
                    && !self.is(at, "this")
                    && (has_formula || !self.is(at, "one")) =>
            {
                self.assert(at)
            }
            Cue::Main if mood.introduces() && has_formula && self.is(at, "we gives yields get obtain") => {
                self.assert(at)
            }
            Cue::Comma if is_condition && !self.continues_conditions(at) => self.assert(at),
            Cue::Comma
                if matches!(mood, Mood::Quote(_))
                    && (has_formula
                        || mood != Mood::Quote(Quoted::Goal)
                        || self.is(clause.words.start, "prove show check verify"))
                    && !self.is(at + 1, "or nor that i namely")
                    && !words.get(at + 1).is_some_and(|word| word.cue == Cue::Formula && has_formula) =>
            {
                self.assert(at)
            }
            Cue::Comma if clause.is_postfix && mood == Mood::Assert => self.assert(at),
            Cue::Comma if mood == Mood::Assert && self.is(clause.words.start, "since because as") && has_formula => {
                self.assert(at)
            }
            Cue::And
                if is_condition
                    && clause.is_postfix
                    && is_relation_next
                    && (!self.is_simple(at + 1) || matches!(self.cue(at + 2), Some(Cue::For | Cue::If))) =>
            {
                // A definition by cases goes on after each condition.
                match self.clauses.iter().rfind(|clause| !clause.is_postfix).map(|head| head.mood) {
                    Some(head @ (Mood::Define | Mood::Let | Mood::Suppose)) => _ = self.start(at, head),
                    _ => self.assert(at),
                }
            }
            Cue::And
                if mood == Mood::Choose
                    && clause.is_continuation
                    && self.cue(at - 1) == Some(Cue::Comma)
                    && matches!(self.cue(at + 2), Some(Cue::Hence | Cue::Because)) =>
            {
                self.assert(at)
            }
            Cue::And
                if mood == Mood::Assert
                    && (self.has_relation(&clause) || self.cue(at + 1) == Some(Cue::Preposition))
                    && at > 0
                    && self.cue(at - 1) == Some(Cue::Comma) =>
            {
                self.assert(at)
            }
            Cue::And if matches!(mood, Mood::Quote(Quoted::Denied)) && !is_relation_next => self.assert(at),
            Cue::Formula
                if is_condition
                    && !clause.is_postfix
                    && is_relation_next
                    && self.cue(at + 1) == Some(Cue::Formula)
                    && !self.is_simple(at + 1) =>
            {
                self.current().words.end = at + 1;
                self.assert(at + 1);
            }
            // "For the rest $A$" has no comma.
            Cue::Formula
                if mood == Mood::For
                    && !has_formula
                    && at > clause.words.start + 2
                    && self.is_relation(&words[at])
                    && !self.is_simple(at) =>
            {
                self.assert(at)
            }
            _ => {}
        }
    }

    fn continuation(&mut self, at: usize) {
        let Clause { mood, is_postfix, .. } = *self.current();
        let clause = self.start(at, mood);
        (clause.is_continuation, clause.is_postfix) = (true, is_postfix);
    }

    fn existence(&mut self, at: usize, is_postfix: bool) {
        let mood = self.current().mood;
        match mood {
            // Inside a condition, it belongs to the condition.
            Mood::If | Mood::Suppose if !is_postfix && self.cue(at.wrapping_sub(1)) != Some(Cue::Formula) => {}
            _ => self.start(at, Mood::Choose).is_postfix = is_postfix,
        }
    }

    /// Whether a noun phrase from here ends in a letter, or in a condition on one.
    fn leads_to_letter(&self, at: usize) -> bool {
        let noun_end = (at + 1..).find(|&at| {
            !matches!(self.cue(at), Some(Cue::Other | Cue::Article | Cue::Plain | Cue::Vague | Cue::Define))
                && !self.is(at, "one")
        });
        noun_end.is_some_and(|end| {
            end <= at + 5
                && self.is_simple(end)
                && !self.is_equation(end)
                && !self.text[self.sentence.words[end].span.end as usize..].trim_start_matches('$').starts_with('-')
        })
    }

    /// What stands before "implies" is its condition.
    fn implication(&mut self, at: usize) {
        let clause = self.current();
        if clause.mood == Mood::Assert {
            clause.cue = None;
            let is_consequence = self.is(self.clauses[self.clauses.len() - 1].words.start, "\\implies \\iff implies")
                || (1..=2).any(|back| self.is(at.wrapping_sub(back + 1), "identity"));
            self.current().mood = if is_consequence { Mood::Assert } else { Mood::If };
        }
        self.assert(at);
    }

    /// Two equations, as when one is being solved.
    fn is_rearranged(&self, at: usize) -> bool {
        let is_equation = |at: usize| {
            self.sentence.words.get(at).is_some_and(|word| {
                word.cue == Cue::Formula
                    && matches!(self.sentence.chains[word.chain as usize].signs[..], [(Sign::Is(Relation::Eq), _)])
                    && self.text[word.span.range()].bytes().filter(u8::is_ascii_digit).count() > 1
            })
        };
        at > 0 && is_equation(at - 1) && is_equation(at + 1)
    }

    /// "A, or B" says A again in another form, unless both give a value to one letter.
    fn is_restatement(&self, at: usize) -> bool {
        at > 1
            && self.is_relation(&self.sentence.words[at - 2])
            && !self.is_simple(at - 2)
            && self.is_equation(at + 1)
            && !self.sentence.words[..at].iter().any(|word| word.cue == Cue::Or)
    }

    /// "We show", "to prove", "the equation"; but "we find" and "this shows" assert.
    fn is_goal(&self, at: usize) -> bool {
        let before = at.wrapping_sub(1);
        match () {
            _ if self.is(at, "equation condition constraint statement assertion conjecture goal") => {
                matches!(self.cue(at + 1), Some(Cue::Formula | Cue::That | Cue::Is))
                    && !self.sentence.words[..at].iter().any(|word| matches!(word.cue, Cue::Main | Cue::Hence))
            }
            _ if self.is(at, "solution solutions") => self.is(at + 1, "of to"),
            _ if self.is(at, "claim") => {
                self.is(before, "we") || matches!(self.cue(at + 1), Some(Cue::That | Cue::Is | Cue::Formula)) || at == 0
            }
            _ if self.is(at, "find check verify") => at == 0 || self.is(before, "to must"),
            _ if self.is(at, "enough") => self.is(at + 1, "to that"),
            _ if self.is(at, "show prove") => at == 0 || self.is(before, "we to will shall must now first us"),
            _ => true,
        }
    }

    fn negation(&mut self, at: usize) {
        let rest = &self.sentence.words[at + 1..];
        // "A does not hold", "A is not true".
        if self.is(at + 1, "hold holds true possible valid satisfied correct right happen occur follow be")
            || rest.first().is_none_or(|word| matches!(word.cue, Cue::Pause | Cue::Comma))
        {
            self.quote_last(at, Quoted::Denied, 5);
        }
        // "It is not true that A", "there is no x with A", "neither A nor B".
        let phrase = rest.iter().take_while(|word| {
            !matches!(word.cue, Cue::Comma | Cue::Pause | Cue::Because | Cue::Hence | Cue::But | Cue::And)
        });
        let mut before_formula = phrase.clone().take_while(|word| !self.is_relation(word));
        let is_idiom = self.is(at + 1, "hard difficult surprising only less more loss");
        let governs = self.is(at, "neither nor no \\neg \\lnot none cannot never")
            || before_formula.clone().count() <= 1
            || before_formula.any(|word| matches!(word.cue, Cue::That | Cue::With | Cue::Main));
        if governs && !is_idiom && phrase.clone().any(|word| self.is_relation(word)) {
            self.quote(at, Quoted::Denied);
        }
    }
}
