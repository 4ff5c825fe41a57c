//! Sums, products, integrals, limits and derivatives.

use std::borrow::Cow;

use super::chain::{Cut, split};
use super::expression::Parser;
use super::reading::Reading;
use super::sign::Sign;
use super::term::{Big, Function, Join, Kind, Range, Term};
use super::token::{argument, nesting, next, peek, spelling, tokens};
use super::{is_letter, letters_in};
use crate::kernel::Relation::{Eq, Ge, Gt, Le, Lt};
use crate::model::Span;

/// `dx`, `\mathrm{d}x` or `\partial x`: what follows, and the letter.
fn differential(input: &str) -> Option<(&str, &str)> {
    let rest = match next(input) {
        (rest, "d" | "\\partial") => rest,
        (rest, "\\mathrm" | "\\operatorname" | "\\text") if let Ok((rest, "d")) = argument(rest) => rest,
        _ => return None,
    };
    Some(next(rest)).filter(|(rest, letter)| is_letter(letter) && !matches!(peek(rest), "_" | "("))
}

fn number(tex: &str, value: i64) -> Term<'_> {
    Term { tex: &tex[..0], kind: Kind::Number(value.into()) }
}

impl<'a> Parser<'a> {
    pub fn starts_differential(&self) -> bool {
        differential(self.rest).is_some_and(|(rest, _)| peek(rest).is_empty())
    }

    /// The subscript and the superscript, in either order.
    fn scripts(&mut self) -> Option<[Option<&'a str>; 2]> {
        let mut scripts = [None, None];
        while let Some(at) = ["_", "^"].iter().position(|mark| self.eat(mark)) {
            scripts[at] = Some(self.argument()?);
        }
        Some(scripts)
    }

    fn bound(
        &self,
        start: &'a str,
        operator: &'a str,
        letter: Option<Cow<'a, str>>,
        range: Range<'a>,
        body: Term<'a>,
    ) -> Term<'a> {
        self.term(start, Kind::Big(Box::new(Big { operator, letter, range, body })))
    }

    /// The index and its range, from `k=1`, `k\ge1`, `k<n`, `1\le k\le n` or `x\to0` below and `n` above.
    fn range(&mut self, below: &'a str, above: Option<&'a str>) -> Option<(Cow<'a, str>, Range<'a>)> {
        let mut cuts = Vec::new();
        split(below, Span::new(0, below.len()), |cut| cuts.push(cut));
        let [Cut::Chain(chain)] = cuts.as_slice() else { return None };
        let side = |at: usize| &below[chain.sides[at].range()];
        let signs: Vec<_> = chain.signs.iter().map(|(sign, _)| *sign).collect();
        let strict = |sign| i64::from(matches!(sign, Lt | Gt));
        let infinite = (Term { tex: &below[..0], kind: Kind::Infinity }, 0);
        let (index, range) = match (signs.as_slice(), above) {
            ([Sign::Is(Eq)], Some(last)) => (0, Range::Between([(self.term_in(side(1)), 0), (self.term_in(last), 0)])),
            ([Sign::Is(sign @ (Ge | Gt))], None) => {
                (0, Range::Between([(self.term_in(side(1)), strict(*sign)), infinite]))
            }
            ([Sign::Is(sign @ (Le | Lt))], None) => {
                let first = number(below, i64::from(self.prefers(Reading::FROM_ONE) != (*sign == Le)));
                (0, Range::Between([(first, 0), (self.term_in(side(1)), -strict(*sign))]))
            }
            ([Sign::Is(low @ (Le | Lt)), Sign::Is(high @ (Le | Lt))], None) => {
                (1, Range::Between([(self.term_in(side(0)), strict(*low)), (self.term_in(side(2)), -strict(*high))]))
            }
            ([Sign::Other], None)
                if matches!(peek(&below[chain.signs[0].1 as usize..]), "\\to" | "\\rightarrow" | "→") =>
            {
                let marked = [("^+", true), ("^{+}", true), ("+", true), ("^-", false), ("^{-}", false), ("-", false)];
                let marked = marked
                    .into_iter()
                    .find_map(|(mark, from_above)| Some((side(1).strip_suffix(mark)?, Some(from_above))));
                let (target, from_above) = marked.unwrap_or((side(1), None));
                (0, Range::Towards(self.term_in(target), from_above))
            }
            _ => return None,
        };
        Some((self.term_in(side(index)).as_letter()?.clone(), range))
    }

    /// `\sum`, `\prod`, `\lim`, `\sup` and the like, given what follows the command.
    pub fn big(&mut self, start: &'a str, operator: &'a str) -> Option<Term<'a>> {
        let from = self.rest;
        let [below, above] = self.scripts()?;
        let written = &from[..from.len() - self.rest.len()];
        // By convention `p` runs over primes only.
        let read =
            below.and_then(|below| self.range(below, above)).filter(|(index, _)| index != "p" || operator == "lim");
        let (letter, range) = match read {
            Some((index, range)) => (Some(index), range),
            None => {
                // Only a lone letter, or one before `\in` or a colon, is surely the index.
                let index = below
                    .map(next)
                    .filter(|(rest, letter)| is_letter(letter) && matches!(peek(rest), "" | "\\in" | ":"));
                (index.map(|(_, letter)| letter.into()), Range::Other(written))
            }
        };
        let body_start = self.rest;
        let is_negative = self.eat("-");
        let mut body = self.product()?;
        if is_negative {
            body = self.term(body_start, Kind::Sum(vec![(true, body)]));
        }
        if matches!(self.peek(), "+" | "-") {
            // A later term that has the index is part of the sum.
            let tail = self.rest.split("\\sum").next().and_then(|tail| tail.split("\\lim").next()).unwrap_or_default();
            let has_index = letter
                .as_ref()
                .is_some_and(|index| !tail.contains("\\prod") && letters_in(tail).any(|found| found == index));
            if has_index != self.prefers(Reading::WIDE_SUM) {
                let tail = self.sum()?;
                body = self.term(body_start, Kind::Sum(vec![(false, body), (false, tail)]));
            }
        }
        // Where these bodies end is anyone's guess.
        let has_later_binder = matches!(&body.kind, Kind::Product(factors) if factors[1..].iter().any(|(_, factor)| matches!(factor.kind, Kind::Big(_))));
        let is_clear = !matches!(self.peek(), "\\bmod" | "\\mod") && (operator == "sum" || !has_later_binder);
        is_clear.then(|| self.bound(start, operator, letter, range, body))
    }

    pub fn integral(&mut self, start: &'a str) -> Option<Term<'a>> {
        let from = self.rest;
        let range = match self.scripts()? {
            [Some(below), Some(above)] => Range::Between([(self.term_in(below), 0), (self.term_in(above), 0)]),
            _ => Range::Other(&from[..from.len() - self.rest.len()]),
        };
        let inside = self.rest;
        let over = |parser: &Self, denom| {
            parser.term(inside, Kind::Product(vec![(Join::Beside, number(inside, 1)), (Join::Over, denom)]))
        };
        // `\frac{dx}{…}`.
        if let (rest, "\\frac") = next(inside)
            && let Ok((rest, numer)) = argument(rest)
            && let Some((tail, x)) = differential(numer)
            && peek(tail).is_empty()
        {
            self.rest = rest;
            let denom = self.next_argument()?;
            return Some(self.bound(start, "int", Some(x.into()), range, over(self, denom)));
        }
        // Each inner integral takes a differential of its own.
        let (mut depth, mut inner) = (0, 0);
        let found = tokens(inside).take(600).find_map(|(token, from)| {
            depth += nesting(token);
            inner += usize::from(depth == 0 && token == "\\int");
            let found = differential(from).filter(|_| depth == 0)?;
            inner.checked_sub(1).map(|fewer| inner = fewer).is_none().then_some((from, found))
        });
        let Some((end, (rest, x))) = found else {
            let body = self.product()?;
            return Some(self.bound(start, "int", None, range, body));
        };
        let integrand = &inside[..inside.len() - end.len()];
        self.rest = rest;
        let body = match peek(integrand).is_empty() {
            true if self.eat("/") => self.factor().map(|denom| over(self, denom))?,
            true => number(inside, 1),
            false => self.term_in(integrand),
        };
        Some(self.bound(start, "int", Some(x.into()), range, body))
    }

    /// `F(x)\big|_a^b` and `[F(x)]_a^b`, after the value. The bar applies to a whole side.
    pub fn evaluation_bar(&mut self, start: &'a str, value: &Term<'a>, is_whole: bool) -> Option<Term<'a>> {
        let before = self.rest;
        let is_bracketed = matches!(value.kind, Kind::Apply(Function::Brackets, _)) && value.tex.ends_with(']');
        let has_bar = is_whole && self.eat("|");
        let Some([Some(below), Some(above)]) = (is_bracketed || has_bar).then(|| self.scripts()).flatten() else {
            self.rest = before;
            return None;
        };
        let (letter, below) =
            below.split_once('=').map_or((None, below), |(letter, below)| (Some(letter.trim().into()), below));
        let range = Range::Between([below, above.rsplit('=').next()?].map(|end| (self.term_in(end), 0)));
        Some(self.bound(start, "|", letter, range, value.clone()))
    }

    /// `\frac{d}{dx}` and what it applies to, or `\frac{dy}{dx}`, given what follows `\frac`.
    pub fn leibniz(&mut self, start: &'a str) -> Option<Option<Term<'a>>> {
        let (rest, numer) = argument(self.rest).ok()?;
        let (rest, denom) = argument(rest).ok()?;
        let (tail, x) = differential(denom)?;
        let mut top = match next(numer) {
            (top, "d" | "\\partial") => top,
            (top, "\\mathrm" | "\\text" | "\\operatorname") if let Ok((top, "d")) = argument(top) => top,
            _ => return None,
        };
        let mut order = "1";
        if let (raised, "^") = next(top) {
            (top, order) = argument(raised).ok()?;
        }
        self.rest = rest;
        let fits = if order == "1" { peek(tail).is_empty() } else { spelling(tail).eq(["^", order]) };
        let Some(order @ 1..=4) = order.parse().ok().filter(|_| fits) else { return Some(None) };
        let is_bracketed = matches!(self.peek(), "(" | "[");
        let body = match peek(top).is_empty() {
            false => Some(self.term_in(top)),
            true if is_bracketed && !self.prefers(Reading::OTHER_ARGUMENT) => self.factor(),
            true => self.product(),
        };
        Some(body.map(|body| {
            self.bound(
                start,
                if peek(denom) == "\\partial" { "partial" } else { "d" },
                Some(x.into()),
                Range::Order(order),
                body,
            )
        }))
    }

    /// `\partial_x f`, given what follows `\partial`.
    pub fn partial(&mut self, start: &'a str) -> Option<Term<'a>> {
        let x = self.eat("_").then(|| self.argument())?.filter(|x| is_letter(x) && x.len() == peek(x).len())?;
        let body = self.factor()?;
        Some(self.bound(start, "partial", Some(x.into()), Range::Order(1), body))
    }
}
