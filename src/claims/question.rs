//! A formula that comes with its own hypotheses: `prove`, and declared claims.

use super::claim::{Claim, Verdict};
use super::formula::Formula;
use super::judge::{Finding, Judge};
use super::reason::Reason;
use super::setting::Setting;
use crate::kernel::{Budget, Expr, MAX_WORK};
use crate::model::{Body, DeclaredClaim, Source, Span, Text};
use crate::parse::MAX_FORMULA_BYTES;
use crate::parse::formula::{Cut, Sign, chains_of, split};
use crate::prove::Effort;
use crate::read::{FactId, Force, Sort, read_hypotheses};

/// A formula to decide. `e`, `i` and `\pi` are the constants, and other letters are real numbers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Question<'a> {
    pub formula: &'a str,
    /// Such as `g(x) = 4\log x - x`.
    pub definitions: &'a [String],
    /// Hypotheses: any relation, such as `5 \le n \le 11` or `ab = 1`, or a letter's kind, such as `n \in \mathbb{Z}`.
    pub ranges: &'a [String],
}

fn without_dollars(text: &str, span: Span) -> Span {
    let span = span.trimmed(text);
    let inner = text[span.range()].trim_start_matches('$');
    let start = span.end as usize - inner.len();
    Span::new(start, start + inner.trim_end_matches('$').len())
}

/// What keeps the text at `span` from being a list of relations.
fn flaw(text: &str, span: Span) -> Option<String> {
    if span.range().len() > MAX_FORMULA_BYTES {
        return Some(format!("it is longer than {} KiB", MAX_FORMULA_BYTES >> 10));
    }
    let (mut has_logic, tex) = (false, &text[span.range()]);
    split(text, span, |cut| {
        let only_joins =
            |words: &str| matches!(words.trim(), "," | ";" | "." | "" | "and" | "so" | "\\land" | "\\wedge");
        has_logic |= matches!(cut, Cut::Words(words) if !only_joins(&text[words.range()]));
    });
    match chains_of(text, span).iter().any(|chain| !chain.signs.is_empty()) {
        _ if has_logic => {
            Some(format!("`{tex}` has words or logical symbols; give each hypothesis as a relation of its own"))
        }
        false => Some(format!("`{tex}` is not a relation, such as `2 + 2 = 4`")),
        true => None,
    }
}

/// One claim for each link of the formula, with spans into it; a single undecided one if it has none.
pub fn answer(question: Question) -> Vec<Claim> {
    answer_within(question, &Budget::new(2 * MAX_WORK))
}

fn answer_within(question: Question, budget: &Budget) -> Vec<Claim> {
    let mut text = question.formula.to_owned();
    let whole = without_dollars(&text, Span::new(0, text.len()));
    let refuse = |why: String| vec![Claim::at(whole, whole.start, Verdict::Undecided).because(Reason::Refused(why))];
    let mut formulas = Vec::new();
    for (hypothesis, force) in question
        .ranges
        .iter()
        .map(|range| (range, Force::Assumed))
        .chain(question.definitions.iter().map(|definition| (definition, Force::Defined)))
    {
        text.extend(["\n", hypothesis]);
        formulas.push((without_dollars(&text, Span::new(text.len() - hypothesis.len(), text.len())), force));
    }
    // A range may use a definition.
    formulas.sort_by_key(|(_, force)| *force != Force::Defined);
    formulas.push((whole, Force::Asserted));
    if let Some(why) = formulas.iter().find_map(|(span, _)| flaw(&text, *span)) {
        return refuse(why);
    }
    if chains_of(&text, whole).iter().any(|chain| chain.signs.is_empty()) {
        return refuse("it is not a relation, such as `2 + 2 = 4`".into());
    }
    let mut body = Body::default();
    let passage = read_hypotheses(&text, &mut body, &formulas);
    let setting = Setting::new(&passage, None);
    let judge = Judge::new(&passage, &setting, budget);
    let is_goal = |id: &FactId| passage.facts[*id].span.start < whole.end.max(1) && !passage.facts[*id].is_spoken;
    for (id, fact) in passage.facts.iter().enumerate().filter(|(id, _)| !is_goal(id)) {
        let is_definition =
            formulas.iter().any(|(span, force)| *force == Force::Defined && span.start == fact.span.start);
        if is_definition && fact.force != Force::Defined {
            return refuse(format!("cannot read `{}` as a definition, such as `f(x) = x^2`", passage.tex(fact.span)));
        }
        if fact.force != Force::Defined
            && (judge.formulas[id].is_err()
                || judge.formula(id).is_some_and(|formula| formula.notes.is_loose && fact.sign != Sign::In))
        {
            return refuse(format!("cannot read the hypothesis `{}`", passage.tex(fact.span)));
        }
    }
    if let Some(twice) = passage
        .symbols
        .iter()
        .find(|symbol| symbol.definitions.len() > 1 || symbol.name != symbol.key && !symbol.definitions.is_empty())
    {
        return refuse(format!("`{}` is defined twice", twice.key));
    }
    let claims: Vec<_> = (0..passage.facts.len()).filter(is_goal).map(|id| judge.answer(id, whole.end)).collect();
    if claims.is_empty() { refuse("it is not a relation, such as `2 + 2 = 4`".into()) } else { claims }
}

impl Judge<'_> {
    /// Decides a link from the facts that stand after `end` in the text, which are all the hypotheses.
    fn answer(&self, id: FactId, end: u32) -> Claim {
        let (passage, fact) = (self.passage, &self.passage.facts[id]);
        let goal: &Formula = match &self.formulas[id] {
            Ok(Some(goal)) => goal,
            Ok(None) => return Claim::undecided(fact, Reason::NotNumbers),
            Err(reason) => return Claim::undecided(fact, reason.clone()),
        };
        let hypotheses = (0..id)
            .filter(|&other| passage.facts[other].span.start >= end && passage.facts[other].force != Force::Defined);
        let premises: Vec<_> = hypotheses.filter_map(|other| self.premise(other, fact)).collect();
        let evidence = match self.attempt(goal, &premises, Effort::FULL) {
            Finding::Shown(proof, used) => return self.shown(id, goal, *proof, &used),
            Finding::False(evidence) => *evidence,
            Finding::Independent => {
                return Claim::undecided(
                    fact,
                    Reason::Excused("it seems to be false, but no exact counterexample was found"),
                );
            }
            Finding::Open(reason) => return Claim::undecided(fact, reason),
        };
        let symbols = || goal.notes.symbols.iter().map(|&id| &passage.symbols[id]);
        let is_natural_zero = |(term, value): &(Expr, Expr)| {
            *value == 0.into()
                && symbols().any(|symbol| {
                    symbol.sort == Sort::Natural && symbol.facts.len() <= 2 && term.mentions(&symbol.name)
                })
        };
        let doubt = match self.false_in_every_reading(id, &premises, Effort::FULL) {
            Err(reason) => return Claim::undecided(fact, reason),
            _ if goal.notes.is_loose
                || premises
                    .iter()
                    .any(|premise| self.formula(premise.fact).is_some_and(|formula| formula.notes.is_loose)) =>
            {
                Some("part of it is notation that we do not know")
            }
            _ if evidence.is_undefined() && goal.link.sort == Sort::Complex => {
                Some("roots and logarithms of negative numbers have no agreed value")
            }
            _ if evidence.witness.assignment.iter().any(is_natural_zero) => Some("natural numbers may start at 1"),
            // With nothing said of x, `x + 1 = 2` is a condition on it.
            _ if goal.is_equation()
                && !goal.is_closed
                && symbols().all(|symbol| symbol.facts.iter().all(|&other| passage.facts[other].span.start < end))
                && goal.unknowns.len() == goal.outer_names.len() =>
            {
                Some("its letter has no definition or range")
            }
            _ => None,
        };
        let reason = evidence.reason();
        let claim = Claim::new(fact, if doubt.is_some() { Verdict::Undecided } else { Verdict::Refuted })
            .with(self.grounds(goal, &premises), evidence);
        claim.because(doubt.into_iter().fold(reason, |reason, doubt| Reason::But(Box::new(reason), doubt)))
    }
}

/// The claims of an entry of `claims:`, placed in the item's file.
pub fn declared(source: &Source, entry: &DeclaredClaim, work: &Budget) -> Vec<Claim> {
    let values = |texts: &[Text]| texts.iter().map(|text| text.value.clone()).collect::<Vec<_>>();
    let (definitions, ranges, formula) = (values(&entry.definitions), values(&entry.ranges), &entry.formula);
    let mut claims =
        answer_within(Question { formula: &formula.value, definitions: &definitions, ranges: &ranges }, work);
    // Escapes and folding move the offsets, and then a claim stands at the whole formula.
    let start = source
        .text
        .get(formula.span.range())
        .and_then(|written| written.find(&formula.value))
        .map(|at| formula.span.start + at as u32);
    for claim in &mut claims {
        (claim.span, claim.relation) = match start {
            Some(start) => {
                (Span { start: start + claim.span.start, end: start + claim.span.end }, start + claim.relation)
            }
            None => (formula.span, formula.span.start),
        };
        claim.premises.iter_mut().for_each(|ground| ground.span = formula.span);
        claim.declared = true;
    }
    claims
}
