//! What the words around a letter say that it is: "a positive integer $n$", "let $A$ be a matrix".

use super::lexicon::{self, Cue};
use super::symbols::{Sort, Strength};
use super::words::{Word, lowered};
use crate::kernel::Relation;
use crate::model::Span;

pub struct Description {
    pub sort: Option<(Sort, Strength)>,
    /// For a field, a ring or a set of numbers.
    pub members: Option<Sort>,
    pub is_function: bool,
    /// How it compares with zero.
    pub sign: Option<Relation>,
    pub span: Span,
}

fn is_noun_word(word: &Word) -> bool {
    matches!(word.cue, Cue::Other | Cue::Define | Cue::Plain | Cue::Vague)
}

/// The noun phrase that ends just before the word `at`, after an article or a cue.
pub fn before(text: &str, words: &[Word], at: usize) -> Option<Description> {
    let length = words[..at].iter().rev().take(5).take_while(|word| is_noun_word(word)).count();
    let has_determiner = words[..at - length].last().is_none_or(|word| {
        matches!(
            word.cue,
            Cue::Article
                | Cue::Every
                | Cue::Exists
                | Cue::For
                | Cue::Let
                | Cue::Choose
                | Cue::And
                | Cue::Comma
                | Cue::Is
                | Cue::Pause
        )
    });
    let is_verb = words[..at].last().is_some_and(|word| matches!(word.cue, Cue::Plain | Cue::Define))
        && !words[..at - length].last().is_some_and(|word| word.cue == Cue::Article);
    describe(text, &words[at - length..at], None).filter(|_| has_determiner && !is_verb)
}

/// The description that follows the word `at`, after "be" or "is".
pub fn after(text: &str, words: &[Word], at: usize) -> Option<Description> {
    let mut rest = words[at + 1..]
        .split_first()
        .filter(|(verb, _)| {
            verb.cue == Cue::Is
                || verb.cue == Cue::Define
                || verb.cue == Cue::Article && &text[verb.span.range()] != "the"
        })?
        .1;
    rest = &rest[rest.iter().take_while(|word| matches!(word.cue, Cue::Article | Cue::Every)).count()..];
    let length = rest.iter().take(6).take_while(|word| is_noun_word(word)).count();
    // "Elements of a field" is told by the second noun.
    let whole = rest[length..].split_first().filter(|(of, _)| of.cue == Cue::Preposition).map(|(_, whole)| {
        let whole = &whole[whole.iter().take_while(|word| word.cue == Cue::Article).count()..];
        &whole[..whole.iter().take(4).take_while(|word| is_noun_word(word)).count()]
    });
    describe(text, &rest[..length], whole)
}

fn members_of(words: &[String]) -> Option<Sort> {
    let has = |wanted: &str| words.iter().any(|word| word == wanted);
    Some(match words.last()?.trim_end_matches('s') {
        "field" | "domain" | "ring" if has("ordered") => Sort::Real,
        "field" | "domain" if !has("vector") && !has("skew") => Sort::Ring,
        "ring" if has("commutative") => Sort::Ring,
        "ring" | "algebra" | "module" => Sort::Linear,
        "space" if has("vector") || has("normed") || has("hilbert") || has("banach") => Sort::Linear,
        "interval" => Sort::Real,
        "group" | "monoid" | "poset" | "lattice" => Sort::Other,
        _ => return None,
    })
}

fn describe(text: &str, phrase: &[Word], whole: Option<&[Word]>) -> Option<Description> {
    let span = phrase.first()?.span.through(phrase.last()?.span);
    let spelt = |words: &[Word]| {
        words
            .iter()
            .map(|word| {
                lowered(&text[word.span.range()], |word| {
                    word.replace("non-", "non").replace("-valued", "").rsplit('-').next().unwrap_or_default().to_owned()
                })
            })
            .collect::<Vec<_>>()
    };
    let words = spelt(phrase);
    let (head, has) = (words.last()?, |wanted: &str| words.iter().any(|word| word == wanted));
    let is_function = matches!(head.trim_end_matches('s'), "function" | "map" | "sequence");
    let adjectives = words[..words.len() - 1].iter().filter_map(|word| lexicon::sort(word));
    let of_numbers = adjectives
        .clone()
        .filter(|sort| *sort <= Sort::Complex)
        .min_by_key(|sort| if *sort == Sort::Complex { None } else { Some(*sort) });
    let sort = match lexicon::sort(head) {
        _ if has("extended") || has("ordinal") || has("cardinal") => Some((Sort::Other, Strength::Declared)),
        Some(sort) if sort.is_ordered() => Some((
            of_numbers.filter(|found| *found == Sort::Complex || *found < sort).unwrap_or(sort),
            Strength::Declared,
        )),
        _ if is_function || lexicon::is_neutral(head) => of_numbers
            .map(|sort| (sort, Strength::Declared))
            .or(head.starts_with("point").then_some((Sort::Other, Strength::Hint))),
        Some(sort) => Some((sort, Strength::Declared)),
        None if has("real") && head.ends_with('s') => Some((Sort::Real, Strength::Use)),
        None if of_numbers == Some(Sort::Complex) => Some((Sort::Complex, Strength::Declared)),
        None => Some(
            whole
                .and_then(|whole| members_of(&spelt(whole)))
                .map_or((Sort::Other, Strength::Hint), |sort| (sort, Strength::Declared)),
        ),
    };
    let signs = [
        ("positive", Relation::Gt),
        ("nonnegative", Relation::Ge),
        ("negative", Relation::Lt),
        ("nonpositive", Relation::Le),
        ("nonzero", Relation::Ne),
    ];
    let sign = signs
        .into_iter()
        .find(|(word, _)| has(word))
        .map(|(_, sign)| sign)
        .filter(|_| !is_function && sort.is_none_or(|(sort, _)| sort.commutes()));
    Some(Description { sort, members: members_of(&words), is_function, sign, span })
}

/// Whether a word says no more of a number than its sort and its sign do.
pub fn is_understood(word: &str) -> bool {
    lowered(word, |word| {
        matches!(
            word.trim_end_matches('s'),
            "real"
                | "integer"
                | "natural"
                | "number"
                | "fixed"
                | "complex"
                | "constant"
                | "positive"
                | "negative"
                | "nonnegative"
                | "non-negative"
                | "nonpositive"
                | "nonzero"
        )
    })
}
