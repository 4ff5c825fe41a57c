//! Cuts a formula into chains such as `a < b = c`, without reading the sides.

use nom::Offset;
use smallvec::SmallVec;

use super::sign::{Sign, modulus_of, sign_of};
use super::token::{argument, group, nesting, next, peek, tokens};
use crate::model::Span;
use crate::parse::by_byte;

/// Sides joined by relations; a lone expression has one side.
#[derive(Clone, Debug, Default)]
pub struct Chain {
    pub sides: SmallVec<[Span; 3]>,
    /// Each relation, and where its symbol starts.
    pub signs: SmallVec<[(Sign, u32); 2]>,
    pub modulus: Option<Span>,
}

impl Chain {
    pub fn span(&self) -> Span {
        self.sides[0].through(self.sides[self.sides.len() - 1])
    }
}

/// A part of a formula.
pub enum Cut {
    Chain(Chain),
    /// Punctuation, a logical symbol or the content of a `\text`, which belong to the sentence.
    Words(Span),
}

fn is_row_environment(name: &str) -> bool {
    let name = name.trim_end_matches('*');
    matches!(
        name,
        "aligned"
            | "align"
            | "alignedat"
            | "alignat"
            | "split"
            | "gathered"
            | "gather"
            | "equation"
            | "eqnarray"
            | "multline"
    )
}

/// A `\text` that starts with one of these joins clauses. Any other is a unit or a name.
const CONNECTIVES: &str = "and or for if iff when whenever where with so hence thus then since because by as in on at but \
    while whence is which that such otherwise not from using i implies gives only provided over to remainder subject";

/// In `1,000` the comma is no separator.
fn groups_thousands(before: &str, after: &str) -> bool {
    let digits = |bytes: &mut dyn Iterator<Item = u8>| bytes.take(4).take_while(u8::is_ascii_digit).count();
    (1..=3).contains(&digits(&mut before.bytes().rev())) && digits(&mut after.bytes()) == 3
}

/// In `0.5`, `0.\overline{3}` and `0.33...` the point ends no sentence.
fn is_decimal_point(before: &str, after: &str) -> bool {
    after.starts_with(|c: char| c.is_ascii_digit() || c == '.')
        || before.ends_with('.')
        || matches!(peek(after), "\\overline" | "\\bar" | "\\dot")
}

fn is_connective(text: &str) -> bool {
    let word = text.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
    // Alone, "in" is the inch.
    word.is_none_or(|word| CONNECTIVES.split(' ').any(|connective| connective.eq_ignore_ascii_case(word)))
        && text != " in"
        || text.trim_start().starts_with('(')
}

struct Splitter<'a, F> {
    text: &'a str,
    chain: Chain,
    side: Option<Span>,
    cuts: F,
}

impl<'a, F: FnMut(Cut)> Splitter<'a, F> {
    fn span(&self, part: &str) -> Span {
        Span::new(self.text.offset(part), self.text.offset(part) + part.len())
    }

    fn end_side(&mut self, at: u32) {
        self.chain.sides.push(self.side.take().unwrap_or(Span { start: at, end: at }));
    }

    fn end_chain(&mut self) {
        if let Some(at) = self.side.map(|side| side.end).or(self.chain.signs.last().map(|(_, at)| *at)) {
            self.end_side(at);
            (self.cuts)(Cut::Chain(std::mem::take(&mut self.chain)));
        }
    }

    fn words(&mut self, words: &str) {
        self.end_chain();
        let span = self.span(words);
        (self.cuts)(Cut::Words(span));
    }

    /// Deals with a token outside all brackets, and returns where to go on unless it is part of a side.
    fn structure(&mut self, token: &str, from: &'a str, rest: &'a str) -> Option<&'a str> {
        let start = self.span(from).start;
        if let Some((sign, after)) = sign_of(token, rest) {
            // What follows a modulus is a new relation with no left side.
            if self.chain.modulus.is_some() {
                self.end_chain();
            }
            // A row may end in the sign that the next row starts with.
            if self.side.is_none() && self.chain.signs.last().is_some_and(|(last, _)| *last == sign) {
                self.chain.signs.pop();
            } else {
                self.end_side(start);
            }
            // A program's `!=` is no factorial.
            let is_bang = self.text[..start as usize].ends_with(" !");
            self.chain.signs.push((if is_bang { Sign::Other } else { sign }, start));
            return Some(after);
        }
        let is_congruence = matches!(self.chain.signs.last(), Some((Sign::Congruent | Sign::NotCongruent, _)));
        if let Some((after, modulus)) =
            modulus_of(token, from, rest, is_congruence).filter(|_| !self.chain.signs.is_empty())
        {
            self.chain.modulus = Some(self.span(modulus));
            return Some(after);
        }
        let before = &self.text[..start as usize];
        let argument = || argument(rest).unwrap_or((rest, &rest[..0]));
        match token {
            "\\begin" | "\\end" if is_row_environment(argument().1) => {
                let has_columns = token == "\\begin" && argument().1.contains("at") && argument().0.starts_with('{');
                Some(
                    group(argument().0)
                        .ok()
                        .filter(|_| has_columns && argument().1.starts_with("align"))
                        .map_or(argument().0, |(rest, _)| rest),
                )
            }
            "{" if rest.starts_with('}') => Some(&rest[1..]),
            "\\tag" | "\\label" => Some(argument().0),
            "\\boxed"
                if self.side.is_none()
                    && self.chain.signs.is_empty()
                    && matches!(peek(argument().0), "" | "." | ",") =>
            {
                Some(next(rest).0)
            }
            // In `a &= b & c &= d` the second mark starts another column.
            "&" if self.side.is_some() && !self.chain.signs.is_empty() && !matches!(peek(rest), "+" | "-") => {
                Some(self.gap(token, rest))
            }
            "&" | "}" => Some(rest),
            "\\\\" if rest.starts_with('[') => Some(self.gap(token, group(rest).map_or(rest, |(after, _)| after))),
            "\\\\" | "\\quad" => Some(self.gap(token, rest)),
            "," if groups_thousands(before, rest) => None,
            "." if is_decimal_point(before, rest) => None,
            "," | ";" | ":" | "." | "\\colon" | "\\implies" | "\\iff" | "\\forall" | "\\exists" | "\\land"
            | "\\lor" | "\\neg" | "\\lnot" | "?" => {
                self.words(&from[..from.len() - rest.len()]);
                Some(rest)
            }
            "\\text" if is_connective(argument().1) => {
                self.words(argument().1);
                Some(argument().0)
            }
            _ => None,
        }
    }

    /// A new row or a wide space ends the chain, unless what is on either side of it is unfinished.
    fn gap(&mut self, token: &str, mut rest: &'a str) -> &'a str {
        // A row that has a left side of its own is a new relation, even if it starts with a minus.
        let mut row = tokens(rest).map(|(token, _)| token).take_while(|token| *token != "\\\\").take(200);
        let has_left_side = !matches!(row.next(), Some("&" | "\\quad")) && row.any(|token| token == "&");
        while matches!(peek(rest), "&" | "\\quad") {
            rest = next(rest).0;
        }
        let (after, following) = next(rest);
        let is_dangling = self.side.is_none_or(|side| self.text[side.range()].ends_with(['+', '-']));
        let is_awaited = sign_of(following, after).is_some() || modulus_of(following, rest, after, false).is_some();
        let is_operator =
            token == "\\\\" && !has_left_side && (matches!(following, "+" | "-" | "\\cdot") || after.starts_with('}'));
        if !(is_dangling || is_awaited || is_operator) {
            self.end_chain();
        }
        rest
    }
}

/// Hands the parts of the formula at `tex` in `text` to `cuts`, in order.
pub fn split(text: &str, tex: Span, mut cuts: impl FnMut(Cut)) {
    if let [letter] = text.as_bytes()[tex.range()]
        && letter.is_ascii_alphanumeric()
    {
        return cuts(Cut::Chain(Chain { sides: std::iter::once(tex).collect(), ..Chain::default() }));
    }
    let mut splitter = Splitter { text, chain: Chain::default(), side: None, cuts };
    let mut input = tokens(&text[tex.range()]);
    let mut depth = 0;
    loop {
        let before = input.rest;
        let Some((token, from)) = input.next() else { break };
        if depth == 0
            && !is_inert(token.as_bytes()[0])
            && let Some(rest) = splitter.structure(token, from, input.rest)
        {
            input.rest = rest;
            continue;
        }
        depth = (depth + nesting(token)).max(0);
        input.rest = &input.rest[input.rest.bytes().take_while(|&byte| is_inert(byte)).count()..];
        let end = splitter.span(input.rest).start;
        let start = splitter.side.map_or_else(|| splitter.span(with_sizing(before, from)).start, |side| side.start);
        splitter.side = Some(Span { start, end });
    }
    splitter.end_chain();
}

/// Whether it is a whole token that can only be part of a side.
fn is_inert(byte: u8) -> bool {
    by_byte!(byte; b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'^' | b'+' | b'-' | b'|' | b'/' | b'\'' => 1) == 1
}

/// A side that opens with `\left(` starts at the `\left`.
fn with_sizing<'a>(before: &'a str, from: &'a str) -> &'a str {
    if before.len() < from.len() + "\\big".len() {
        return from;
    }
    let mut skipped = before[..before.len() - from.len()].match_indices('\\').map(|(at, _)| &before[at..]);
    skipped.find(|rest| ["\\left", "\\big", "\\Big"].iter().any(|sizing| rest.starts_with(sizing))).unwrap_or(from)
}

/// The ends of an interval such as `(0, 1]`, each with whether it is left out.
pub fn interval(text: &str, set: Span) -> Option<[(Span, bool); 2]> {
    let tex = &text[set.range()];
    let (rest, inside) = group(tex).ok().filter(|(rest, _)| peek(rest).is_empty())?;
    let (open, close) = (peek(tex), peek(&tex[tex.offset(inside) + inside.len()..tex.len() - rest.len()]));
    let mut depth = 0;
    let mut commas = tokens(inside).filter(|(token, _)| {
        depth += nesting(token);
        depth == 0 && *token == ","
    });
    let (_, comma) =
        commas.next().filter(|_| commas.next().is_none() && matches!(open, "(" | "[") && matches!(close, ")" | "]"))?;
    let (start, middle) = (text.offset(inside), text.offset(comma));
    Some([(Span::new(start, middle), open == "("), (Span::new(middle + 1, start + inside.len()), close == ")")])
}

/// The chains of one formula.
pub fn chains_of(text: &str, tex: Span) -> Vec<Chain> {
    let mut chains = Vec::new();
    split(text, tex, |cut| {
        if let Cut::Chain(chain) = cut {
            chains.push(chain);
        }
    });
    share_modulus(chains.iter_mut());
    chains
}

/// One `\pmod` serves the congruences before it in its formula.
pub fn share_modulus<'c>(chains: impl DoubleEndedIterator<Item = &'c mut Chain>) {
    let mut later = None;
    for chain in chains.rev() {
        later = chain.modulus.or(later);
        if chain.signs.iter().any(|(sign, _)| matches!(sign, Sign::Congruent | Sign::NotCongruent)) {
            chain.modulus = later;
        }
    }
}
