//! Hypotheses that make a letter something other than a number: a word, a set, a vector, a map.

use super::cue::is_filler;
use super::description::description;
use super::passage::Passage;
use super::words::among;
use crate::claims::decide::binding::{Binding, Says};
use crate::parse::formula::{Sign, spelling};

pub fn names_object(passage: &Passage, bindings: &[&Binding]) -> bool {
    bindings.iter().any(|binding| is_set(passage, binding) || is_member_of_space(passage, binding))
        || has_unknown_description(passage, bindings)
}

/// `A \subseteq X`, or "a set A".
fn is_set(passage: &Passage, binding: &Binding) -> bool {
    match binding.says {
        Says::Unread => {
            let relation = passage.tex(binding.span).strip_prefix(&binding.name).unwrap_or_default();
            relation.trim_start().starts_with("\\subset")
        }
        Says::Nothing => {
            let mut before = passage.before(binding.place).map(|word| word.text);
            before.next().is_some_and(|noun| {
                noun == "set" && before.next().is_some_and(is_filler) || among! {noun; sets subset subsets}
            })
        }
        _ => false,
    }
}

/// `x \in \mathbb R^n`, `f \in \operatorname{End}(V)` or `g \in G`. A plain `A` or `I` is mostly a set of numbers.
fn is_member_of_space(passage: &Passage, binding: &Binding) -> bool {
    if !matches!(binding.says, Says::Unread) {
        return false;
    }
    let pieces = &passage.pieces[binding.place..];
    let mut listed = pieces.iter().take_while(|piece| piece.span.start < binding.span.end).map(|piece| &piece.chain);
    let Some(chain) = listed.find(|chain| matches!(chain.signs[..], [(Sign::In, _)])) else { return false };
    let set = passage.tex(chain.sides[1]);
    let parts: Vec<_> = spelling(set).take(8).collect();
    match parts.as_slice() {
        ["\\{", ..] => set.contains("\\}^"),
        ["(" | "[", ..] => set.contains("\\infty"),
        ["\\mathbb", _, "^", "\\cdot" | "*" | "+" | "-", ..] => false,
        ["\\mathbb", "Q" | "Z", "_", "p", ..] => true,
        ["\\mathbb", "N" | "Z" | "Q" | "R" | "C", rest @ ..] => rest.first() == Some(&"^"),
        ["\\mathbb", ..] => true,
        ["\\operatorname", "d" | "r", ..] => false,
        [
            "\\operatorname" | "\\mathrm" | "\\mathfrak" | "\\mathcal" | "\\ell" | "\\Sigma" | "\\Omega" | "\\sigma",
            _,
            ..,
        ] => true,
        ["G" | "H"] | ["G" | "S", "L" | "O" | "U", ..] | ["S" | "M", "_", "n", ..] | [_, "^", ..] => true,
        ["C" | "U", "(" | "[", ..] => true,
        _ => false,
    }
}

/// It is described in words that we do not know, none of which speaks of numbers.
fn has_unknown_description(passage: &Passage, bindings: &[&Binding]) -> bool {
    let unread = bindings.iter().filter(|binding| matches!(binding.says, Says::Unread));
    let words = unread
        .map(|binding| passage.tex(binding.span))
        .filter(|word| word.bytes().all(|byte| byte.is_ascii_alphabetic()) && word.len() > 1);
    let is_numeric = |word: &str| {
        matches!(description(word), Some(Says::Kind(_) | Says::Unread))
            || among! {word; field commutative root roots bound bounds constant constants parameter parameters scalar
            scalars radius length angle probability supremum infimum maximum minimum least greatest largest smallest
            divisor divisors primes index indices degree dimension order size count limit value values sum mean}
    };
    words.clone().any(|word| description(word).is_none()) && !words.clone().any(is_numeric)
}
