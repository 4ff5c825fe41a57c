//! Words next to a formula that name its unit or the structure that it is computed in.

use super::lexicon::{Cue, cue, sort};
use super::passage::Fact;
use super::symbols::{Sort, sort_of_members};
use crate::model::Span;

const UNITS: &str = "percent per degree radian thousand million billion dozen second minute hour day week month year byte foot feet \
    inche mile metre meter litre liter dollar cent km cm mm m kg ms kj kw kwh kb mb gb kib mib gib db";
const STRUCTURES: &str =
    "it field ring group algebra quotient monoid semiring lattice characteristic arithmetic format structure system";
const ORDINARY: &str = "real rational ordered exact ordinary integer usual";

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| {
        known.eq_ignore_ascii_case(word) || word.strip_suffix('s').is_some_and(|word| known.eq_ignore_ascii_case(word))
    })
}

/// Whether `text` starts with a unit.
pub fn names_unit(text: &str) -> bool {
    let word = text.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    is_among(word, UNITS)
        || ["kilo", "mega", "giga", "milli", "centi", "micro"].iter().any(|prefix| word.starts_with(prefix))
}

/// "In $R$", "over $\mathbb F_2$" or "in the quotient ring", right after the formula or opening its sentence.
pub fn names_structure(text: &str, fact: &Fact) -> Option<Span> {
    let after = text.get(fact.span.end as usize..fact.sentence.end.max(fact.span.end) as usize)?;
    [after.split_once('$').map_or("", |(_, after)| after), &text[fact.sentence.range()]].into_iter().find_map(|words| {
        let mut words = words.split_whitespace().skip_while(|word| {
            is_among(word.trim_matches(['(', ',', '$']), "holds working computing then so thus now ")
        });
        let preposition =
            words.next().filter(|word| is_among(word.trim_start_matches('('), "in over inside within modulo mod"))?;
        let start = nom::Offset::offset(text, preposition);
        let rest = text[start + preposition.len()..].trim_start();
        let phrase = match rest.strip_prefix('$') {
            Some(tex) => tex.split('$').next()?,
            None => rest[..rest.floor_char_boundary(50)].split([',', ';', ':', '.', '$']).next()?,
        };
        let is_named = match rest.starts_with('$') {
            _ if preposition.to_lowercase().contains("mod") => true,
            true => {
                phrase.starts_with(|c: char| c.is_uppercase() || c == '\\')
                    && sort_of_members(phrase).is_none_or(|sort| sort == Sort::Ring)
            }
            false => {
                phrase.split(' ').any(|word| is_among(word, STRUCTURES))
                    && !phrase.split(' ').any(|word| is_among(word, ORDINARY))
            }
        };
        is_named.then(|| Span::new(start, nom::Offset::offset(text, phrase) + phrase.len()))
    })
}

/// Whether the fact's sentence speaks of what would be, or ends in a contradiction after it.
pub fn is_unreal(text: &str, fact: &Fact) -> bool {
    let has = |span: Span, wanted: Cue| {
        text[span.range()].split(|c: char| !c.is_ascii_alphabetic()).any(|word| cue(word) == wanted)
    };
    has(fact.sentence, Cue::Would)
        || has(Span { start: fact.span.end.min(fact.sentence.end), ..fact.sentence }, Cue::Contradiction)
}

fn words_in(text: &str, span: Span) -> impl Iterator<Item = (String, Span)> {
    let words = text[span.range()].split(|c: char| !c.is_ascii_alphabetic()).filter(|word| word.len() > 1);
    words.map(|word| {
        let start = nom::Offset::offset(text, word);
        (word.to_ascii_lowercase(), Span::new(start, start + word.len()))
    })
}

/// A word of the sentence that tells of a mistake, or of what someone holds to be true.
pub fn speaks_of_error(text: &str, fact: &Fact) -> Option<Span> {
    let tells = |(word, span): &(String, Span)| match &**word {
        // A sound proof says these of other things than its own arithmetic.
        "false" | "fails" | "fail" | "undefined" | "impossible" | "forbids" | "excludes" | "excluded" | "refuted"
        | "claims" | "claimed" | "says" | "asserts" | "asserted" => false,
        "error" | "errors" => {
            text[span.end as usize..].starts_with(" $") || text[span.end as usize..].starts_with(" in ")
        }
        "inconsistent" | "impossibility" | "contrary" => span.start < fact.span.start,
        _ => {
            matches!(cue(word), Cue::False | Cue::Reported)
                || word.strip_suffix('s').is_some_and(|stem| cue(stem) == Cue::False)
        }
    };
    words_in(text, fact.sentence).find(tells).map(|(_, span)| span)
}

/// The words with which the next sentence, in this step or the next, corrects a formula or draws an absurdity from it.
pub fn is_denied_next(text: &str, fact: &Fact, may_be_absurd: bool) -> Option<Span> {
    let start = (fact.sentence.end as usize).min(text.len());
    let mut rest = text[start..].trim_start_matches(['.', '$', ' ', '\r', '\n']);
    if rest.starts_with('[') {
        rest =
            rest.split_once(']')?.1.trim_start_matches(|c: char| c.is_whitespace() || c.is_ascii_digit() || c == '.');
    }
    let next = rest.lines().next()?;
    let opens = |phrases: &[&str]| phrases.iter().any(|phrase| next.starts_with(phrase));
    let is_absurd = may_be_absurd
        && fact.span.end + 3 >= fact.sentence.end
        && (opens(&["So no ", "Hence no ", "Thus no "])
            || next.contains("discharge-contradiction") && !next.contains('$'));
    let at = nom::Offset::offset(text, next);
    (is_absurd || opens(&["In fact", "Actually", "That is false", "This is false"]))
        .then(|| Span::new(at, at + next.floor_char_boundary(24)))
}

/// "For matrices, …" or "The subspaces satisfy …".
pub fn opens_with_other_sort(text: &str, fact: &Fact) -> bool {
    let mut words = text[fact.sentence.range()].split([' ', ',']).map(str::to_lowercase);
    let (first, noun) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    matches!(&*first, "for" | "the")
        && noun.ends_with('s')
        && sort(&noun).is_some_and(|sort| !sort.commutes())
        && !noun.starts_with("function")
}
