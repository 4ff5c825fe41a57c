//! Relation symbols, and the modulus that can follow a congruence.

use super::token::{argument, group, next, peek};
use crate::kernel::Relation;

/// A relation symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Is(Relation),
    NotDivides,
    /// `:=`.
    Defines,
    /// `=:`.
    DefinedAs,
    Approx,
    Congruent,
    NotCongruent,
    In,
    NotIn,
    /// The colon of `f\colon A\to B`, between the function and its codomain.
    Maps,
    /// One that is not arithmetic, such as `\to` or `\subseteq`.
    Other,
}

pub fn sign_of<'a>(token: &str, rest: &'a str) -> Option<(Sign, &'a str)> {
    let sign = match token {
        "=" if rest.starts_with(':') => return Some((Sign::DefinedAs, &rest[1..])),
        ":" if rest.starts_with('=') => return Some((Sign::Defines, &rest[1..])),
        "=" if rest.starts_with(['=', '>']) => return Some((Sign::Other, &rest[1..])),
        "<" if rest.starts_with('=') => return Some((Sign::Is(Relation::Le), &rest[1..])),
        ">" if rest.starts_with('=') => return Some((Sign::Is(Relation::Ge), &rest[1..])),
        "=" => Sign::Is(Relation::Eq),
        "<" => Sign::Is(Relation::Lt),
        ">" => Sign::Is(Relation::Gt),
        _ if token.len() == 1 => return None,
        "\\ne" => Sign::Is(Relation::Ne),
        "\\le" | "\\ngtr" => Sign::Is(Relation::Le),
        "\\ge" | "\\nless" => Sign::Is(Relation::Ge),
        "\\nleq" => Sign::Is(Relation::Gt),
        "\\ngeq" => Sign::Is(Relation::Lt),
        "\\mid" => Sign::Is(Relation::Divides),
        "\\nmid" => Sign::NotDivides,
        "\\coloneqq" | "\\triangleq" => Sign::Defines,
        "\\approx" => Sign::Approx,
        "\\equiv" => Sign::Congruent,
        "\\in" => Sign::In,
        "\\notin" => Sign::NotIn,
        "\\not" => {
            let (rest, negated) = next(rest);
            let sign = match negated {
                "=" => Sign::Is(Relation::Ne),
                "<" => Sign::Is(Relation::Ge),
                ">" => Sign::Is(Relation::Le),
                "\\le" => Sign::Is(Relation::Gt),
                "\\ge" => Sign::Is(Relation::Lt),
                "\\mid" => Sign::NotDivides,
                "\\equiv" => Sign::NotCongruent,
                "\\in" => Sign::NotIn,
                _ => Sign::Other,
            };
            return Some((sign, rest));
        }
        "\\to" | "\\mapsto" | "\\rightarrow" | "\\longrightarrow" | "\\longmapsto" | "\\leftarrow" | "\\gets"
        | "\\subseteq" | "\\subset" | "\\subsetneq" | "\\supseteq" | "\\supset" | "\\sim" | "\\simeq" | "\\cong"
        | "\\ll" | "\\gg" | "\\prec" | "\\preceq" | "\\succ" | "\\succeq" | "\\ni" | "\\asymp" | "\\lesssim"
        | "\\propto" | "\\gtrsim" | "\\supsetneq" | "\\perp" | "\\parallel" | "\\trianglelefteq" | "\\lhd"
        | "\\uparrow" | "\\downarrow" | "→" => Sign::Other,
        _ => return None,
    };
    // A decorated symbol, as in `<_P` or `=^*`, is some other relation.
    if rest.starts_with(['_', '^']) {
        return Some((Sign::Other, argument(&rest[1..]).map_or(rest, |(rest, _)| rest)));
    }
    Some((sign, rest))
}

/// `\pmod m`, `\mod m` or `(\mathrm{mod}\ m)`: the modulus and what follows.
pub fn modulus_of<'a>(token: &str, from: &'a str, rest: &'a str, is_congruence: bool) -> Option<(&'a str, &'a str)> {
    let whole_number = |input: &'a str| {
        let input = input.trim_start();
        let digits = input.len() - input.trim_start_matches(|c: char| c.is_ascii_digit()).len();
        let found = if digits > 1 { Some((&input[digits..], &input[..digits])) } else { argument(input).ok() };
        match next(found?.0) {
            (raised, "^") => argument(raised).ok().map(|(rest, _)| (rest, &input[..input.len() - rest.len()])),
            (_, "_") => None,
            _ => found,
        }
    };
    match token {
        "\\pmod" | "\\mod" => whole_number(rest),
        "\\bmod" if is_congruence => whole_number(rest),
        "(" if peek(rest).starts_with(['\\', 'm']) => {
            let names =
                ["\\mathrm{mod}", "\\text{mod}", "\\text{mod }", "\\operatorname{mod}", "\\bmod", "\\mod", "mod"];
            let name = names.iter().find(|name| rest.trim_start().starts_with(**name))?;
            let (after, inside) = group(from).ok()?;
            Some((after, &inside.trim_start()[name.len()..]))
        }
        _ => None,
    }
}
