//! A formula that comes with its own definitions and ranges: `prove`, and declared claims.

use super::binding::{Binding, Bindings, Kind, Says, read_list};
use super::judge::judge;
use super::letters::Surroundings;
use super::link::{Link, TOO_LARGE, Unread, read_link};
use super::numeric::{Setting, why_not_numbers};
use crate::claims::claim::Claim;
use crate::kernel::Budget;
use crate::model::{DeclaredClaim, Source, Span, Text};
use crate::parse::MAX_FORMULA_BYTES;
use crate::parse::formula::{Cut, Reading, chains_of, split};
use crate::prove::Effort;

/// A formula to decide. `e`, `i` and `\pi` are the constants, and other letters are real numbers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Question<'a> {
    pub formula: &'a str,
    /// Such as `g(x) = 4\log x - x`.
    pub definitions: &'a [String],
    /// Such as `5 \le n \le 11` or `n \in \mathbb{Z}`.
    pub ranges: &'a [String],
}

struct Given {
    text: String,
    bindings: Vec<Binding>,
}

impl Surroundings for Given {
    fn text(&self) -> &str {
        &self.text
    }

    fn bindings(&self, name: &str, _place: Option<usize>) -> Bindings<'_> {
        self.bindings.iter().filter(|binding| binding.name == name).collect()
    }

    fn is_constant(&self, _name: &str) -> bool {
        true
    }

    fn possible(&self, ambiguities: Reading) -> Reading {
        ambiguities.without(
            Reading::LOG_TWO
                .with(Reading::LOG_TEN)
                .with(Reading::BARE_UNIT)
                .with(Reading::LIST)
                .with(Reading::IMAGINARY_ROOT),
        )
    }
}

impl Given {
    /// Adds a hypothesis, or says what is wrong with it.
    fn add(&mut self, hypothesis: &str, is_definition: bool) -> Result<(), String> {
        let start = self.text.len() + 1;
        self.text.extend(["\n", hypothesis]);
        let chains = chains_of(&self.text, without_dollars(&self.text, Span::new(start, self.text.len())));
        let mut found = Vec::new();
        read_list(&self.text, chains.iter().enumerate(), &mut found);
        // In `0 < x < \pi` the constant is a bound, and has none itself.
        let is_constant = |binding: &Binding| {
            matches!(binding.name.as_str(), "e" | "\\pi") && matches!(binding.says, Says::Bound { .. })
        };
        if !found.iter().all(is_constant) {
            found.retain(|binding| !is_constant(binding));
        }
        let is_wanted = |binding: &Binding| match binding.says {
            Says::Value { .. } => is_definition,
            Says::Bound { .. } | Says::Kind(_) => !is_definition,
            _ => false,
        };
        if found.is_empty() || !found.iter().all(is_wanted) {
            let example = if is_definition {
                "definition, such as `f(x) = x^2`"
            } else {
                "range, such as `0 < x \\le 1` or `n \\in \\mathbb{Z}`"
            };
            return Err(format!("cannot read `{hypothesis}` as a {example}"));
        }
        for binding in found {
            if is_definition && self.bindings.iter().any(|known| known.name == binding.name) {
                return Err(format!("`{}` is defined twice", binding.name));
            }
            self.bindings.push(binding);
        }
        Ok(())
    }
}

fn without_dollars(text: &str, span: Span) -> Span {
    let span = span.trimmed(text);
    let inner = text[span.range()].trim_start_matches('$');
    let start = span.end as usize - inner.len();
    Span::new(start, start + inner.trim_end_matches('$').len())
}

/// One claim for each link of the formula, with spans into it; a single undecided one if it has none.
pub fn answer(question: Question) -> Vec<Claim> {
    answer_with(question, Effort::FULL)
}

pub fn answer_with(question: Question, effort: Effort) -> Vec<Claim> {
    let mut given = Given { text: question.formula.to_owned(), bindings: Vec::new() };
    let whole = without_dollars(question.formula, Span::new(0, question.formula.len()));
    let refuse = |reason: String| vec![Claim::undecided(whole, whole.start, reason)];
    let mut texts = question.definitions.iter().chain(question.ranges).map(String::as_str).chain([question.formula]);
    if texts.any(|text| text.len() > MAX_FORMULA_BYTES) {
        return refuse(format!("it is longer than {} KiB", MAX_FORMULA_BYTES >> 10));
    }
    let definitions = question.definitions.iter().map(|definition| (definition, true));
    let mut hypotheses = definitions.chain(question.ranges.iter().map(|range| (range, false)));
    if let Err(reason) = hypotheses.try_for_each(|(hypothesis, is_definition)| given.add(hypothesis, is_definition)) {
        return refuse(reason);
    }
    let chains = chains_of(&given.text, whole);
    if chains.is_empty() || chains.iter().any(|chain| chain.signs.is_empty()) {
        return refuse("it is not a relation, such as `2 + 2 = 4`".into());
    }
    let mut has_logic = false;
    split(&given.text, whole, |cut| {
        let only_joins = |words: &str| matches!(words.trim(), "," | ";" | "." | "" | "and" | "so" | "\\land");
        has_logic |= matches!(cut, Cut::Words(words) if !only_joins(&given.text[words.range()]));
    });
    if has_logic {
        return refuse("it has words or logical symbols; give hypotheses as definitions and ranges".into());
    }
    chains.iter().flat_map(Link::all_of).map(|link| decide(&link, &given, effort)).collect()
}

fn decide(link: &Link, given: &Given, effort: Effort) -> Claim {
    let undecided = |reason: &str| Claim::undecided(link.span(), link.relation, reason);
    let proposition = match read_link(link, given, Reading::USUAL, &|_, _| true) {
        Ok(proposition) => proposition,
        Err(Unread::Because(reason)) => return undecided(&reason),
        Err(Unread::TooLarge) => return undecided(TOO_LARGE),
        Err(Unread::Skipped) => return undecided("it is not arithmetic"),
    };
    let claim = judge(link, given, &proposition, effort);
    let is_false = claim.evidence.as_ref().is_some_and(|evidence| !evidence.holds());
    let unranged = proposition.variables.iter().find(|variable| given.bindings(&variable.name, None).is_empty());
    let is_at_natural_zero = || {
        let point = claim.evidence.iter().flat_map(|evidence| &evidence.witness.point);
        let is_natural = |name: &str| {
            given.bindings(name, None).iter().all(|binding| matches!(binding.says, Says::Kind(Kind::Natural)))
        };
        proposition
            .variables
            .iter()
            .zip(point)
            .any(|(variable, value)| value.sign().is_eq() && unranged.is_none() && is_natural(&variable.name))
    };
    let reason = claim.reason.as_deref().unwrap_or_default();
    match unranged {
        _ if is_false && proposition.is_partial => {
            undecided(&format!("{reason}, but not every definition and range could be used"))
        }
        _ if is_false && is_at_natural_zero() => undecided(&format!("{reason}, but natural numbers may start at 1")),
        // With no range given, `x + 1 = 2` is a condition on x.
        Some(variable) if is_false => {
            undecided(&format!("{reason}, but `{}` has no definition or range", variable.name))
        }
        _ if let Some(why) = why_not_numbers(&proposition, || Setting::REAL, |_| false) => undecided(why),
        _ => claim,
    }
}

/// The claims of an entry of `claims:`, placed in the item's file.
pub fn declared(source: &Source, entry: &DeclaredClaim, work: &Budget) -> Vec<Claim> {
    let values = |texts: &[Text]| texts.iter().map(|text| text.value.clone()).collect::<Vec<_>>();
    let (definitions, ranges, formula) = (values(&entry.definitions), values(&entry.ranges), &entry.formula);
    let mut claims = answer_with(
        Question { formula: &formula.value, definitions: &definitions, ranges: &ranges },
        Effort { pool: Some(work), ..Effort::FULL },
    );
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
        claim.declared = true;
    }
    claims
}
