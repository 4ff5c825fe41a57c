//! Sums, products, integrals and `d/dx`.

use nom::Parser;
use nom::combinator::opt;
use nom::sequence::preceded;

use super::chain::{Cut, split};
use super::letters::{Meaning, name};
use super::reader::Reader;
use super::reading::Reading;
use super::sign::Sign;
use super::token::{Parsed, argument, fail, nesting, next, peek, token, tokens};
use crate::kernel::{Binder, Expr, Relation};
use crate::model::Span;

/// `dx` or `\mathrm{d}x`: the variable.
fn differential(input: &str) -> Parsed<'_, String> {
    let rest = match next(input) {
        (rest, "d") => rest,
        (rest, "\\mathrm" | "\\operatorname") if let Ok((rest, "d")) = argument(rest) => rest,
        _ => return fail(input),
    };
    name(rest)
}

fn lone_name(side: &str) -> Option<String> {
    name(side).ok().filter(|(rest, _)| peek(rest).is_empty()).map(|(_, name)| name)
}

/// The subscript and the superscript, in either order.
fn scripts(input: &str) -> Parsed<'_, (&str, Option<&str>)> {
    let above = || opt(preceded(token("^"), argument));
    (above(), preceded(token("_"), argument), above())
        .map(|(first, below, second)| (below, first.or(second)))
        .parse(input)
}

impl<'a> Reader<'a> {
    fn binding<T>(&self, name: &str, parse: impl FnOnce() -> Parsed<'a, T>) -> Parsed<'a, T> {
        self.bound.borrow_mut().push(name.to_owned());
        let parsed = parse();
        self.bound.borrow_mut().pop();
        parsed
    }

    /// The index and its limits, from `k=1`, `k\ge1`, `k<n` or `1\le k\le n` below and `n` above.
    fn index(&self, below: &'a str, above: Option<&'a str>) -> Option<(String, Vec<Expr>)> {
        let mut cuts = Vec::new();
        split(below, Span::new(0, below.len()), |cut| cuts.push(cut));
        let [Cut::Chain(chain)] = cuts.as_slice() else { return None };
        let side = |at: usize| &below[chain.sides[at].range()];
        let limit = |at: usize, sign: Relation, inwards: i64| {
            let (_, limit) = self.whole(side(at)).ok()?;
            Some(if matches!(sign, Relation::Lt | Relation::Gt) { limit.plus(inwards.into()) } else { limit })
        };
        let signs =
            chain.signs.iter().map(|(sign, _)| if let Sign::Is(relation) = sign { Some(*relation) } else { None });
        let is_infinite =
            |limit: &str| tokens(limit).map(|(token, _)| token).filter(|token| *token != "+").eq(["\\infty"]);
        match (signs.collect::<Option<Vec<_>>>()?.as_slice(), above) {
            ([Relation::Eq], Some(last)) if !is_infinite(last) => {
                Some((lone_name(side(0))?, vec![limit(1, Relation::Eq, 0)?, self.whole(last).ok()?.1]))
            }
            ([sign @ Relation::Eq], Some(_)) | ([sign @ (Relation::Ge | Relation::Gt)], None) => {
                Some((lone_name(side(0))?, vec![limit(1, *sign, 1)?]))
            }
            ([sign @ (Relation::Le | Relation::Lt)], None) => Some((
                lone_name(side(0))?,
                vec![i64::from(self.prefers(Reading::FROM_ONE)).into(), limit(1, *sign, -1)?],
            )),
            ([low @ (Relation::Le | Relation::Lt), high @ (Relation::Le | Relation::Lt)], None) => {
                Some((lone_name(side(1))?, vec![limit(0, *low, 1)?, limit(2, *high, -1)?]))
            }
            _ => None,
        }
    }

    pub fn sum_or_product(&self, symbol: &str, input: &'a str) -> Parsed<'a, Expr> {
        let (rest, (below, above)) = scripts(input)?;
        // By convention `p` runs over primes only.
        let Some((index, limits)) = self.index(below, above).filter(|(index, _)| index != "p") else {
            return fail(input);
        };
        let (rest, body) = self.binding(&index, || {
            let (rest, term) = self.term(rest)?;
            if !matches!(peek(rest), "+" | "-") || !self.prefers(Reading::WIDE_SUM) {
                return Ok((rest, term));
            }
            self.sum(rest).map(|(rest, tail)| (rest, term.plus(tail)))
        })?;
        // Where these bodies end is anyone's guess.
        let has_later_binder = matches!(&body, Expr::Apply(..))
            && body.any(&|part| matches!(part, Expr::Bind(Binder::Sum | Binder::Product, ..)));
        if matches!(peek(rest), "\\bmod" | "\\mod") || symbol == "\\prod" && has_later_binder {
            return fail(rest);
        }
        let binder = if symbol == "\\sum" { Binder::Sum } else { Binder::Product };
        Ok((rest, Expr::Bind(binder, index, limits, Box::new(body))))
    }

    pub fn integral(&self, input: &'a str) -> Parsed<'a, Expr> {
        let (start, (below, Some(above))) = scripts(input)? else { return fail(input) };
        let limits = vec![self.whole(below)?.1, self.whole(above)?.1];
        let bind = |x: String, limits, body| Expr::Bind(Binder::Integral, x, limits, Box::new(body));
        // `\frac{dx}{…}` and `dx/…`.
        let in_fraction =
            preceded(token("\\frac"), argument).parse(start).and_then(|(rest, numer)| Ok((rest, differential(numer)?)));
        if let Ok((rest, (tail, x))) = in_fraction
            && peek(tail).is_empty()
        {
            let (rest, denom) = self.binding(&x, || self.argument(rest))?;
            return Ok((rest, bind(x, limits, Expr::from(1).over(denom))));
        }
        let mut depth = 0;
        let mut outside = tokens(start).filter(|(token, _)| {
            depth += nesting(token);
            depth == 0
        });
        let Some((from, (rest, x))) = outside.find_map(|(_, from)| Some((from, differential(from).ok()?))) else {
            return fail(input);
        };
        let (rest, body) = self.binding(&x, || match (&start[..start.len() - from.len()], next(rest)) {
            (empty, (after, "/")) if peek(empty).is_empty() => {
                self.factor(after).map(|(rest, denom)| (rest, Expr::from(1).over(denom)))
            }
            (empty, _) if peek(empty).is_empty() => Ok((rest, 1.into())),
            (integrand, _) => Ok((rest, self.whole(integrand)?.1)),
        })?;
        Ok((rest, bind(x, limits, body)))
    }

    /// `\frac{d}{dx}` and what it applies to, given the input after `\frac`.
    pub fn leibniz(&self, input: &'a str) -> Option<Parsed<'a, Expr>> {
        let (rest, (numer, denom)) = (argument, argument).parse(input).ok()?;
        let (tail, x) = differential(denom).ok()?;
        let order = match next(tail) {
            (_, "") => "1",
            (raised, "^") => argument(raised).ok()?.1,
            _ => return None,
        };
        let spelt: String = numer.chars().filter(|c| !matches!(c, '{' | '}' | ' ')).collect();
        let above = spelt.trim_start_matches("\\mathrm").strip_prefix('d')?;
        let Some(order @ 1..=4) = order
            .parse()
            .ok()
            .filter(|_| above.strip_prefix('^').unwrap_or(if above.is_empty() { "1" } else { "" }) == order)
        else {
            return Some(fail(input));
        };
        let point = match self.scope.meaning(&x) {
            Meaning::Value(value) if !self.is_bound(&x) => value,
            _ => Expr::Variable(x.clone()),
        };
        let is_bracketed = matches!(peek(rest), "(" | "[");
        let body = self.binding(&x, || {
            if is_bracketed && self.prefers(Reading::NARROW_ARGUMENT) { self.factor(rest) } else { self.term(rest) }
        });
        // Letters from the end of the alphabet, and the usual names of functions, may depend on x.
        let may_vary = |part: &Expr| {
            let Expr::Variable(name) = part else { return false };
            *name != x
                && name.starts_with(['f', 'g', 'h', 'u', 'v', 'w', 'x', 'y', 'z'])
                && !matches!(self.scope.meaning(name), Meaning::Number)
        };
        Some(body.and_then(|(rest, body)| match body.any(&may_vary) {
            true => fail(input),
            false => Ok((rest, Expr::Bind(Binder::Derivative(order), x.clone(), vec![point], Box::new(body)))),
        }))
    }
}
