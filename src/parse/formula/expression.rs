//! The grammar of sums, products and powers. `grammar/formula.ebnf` writes it down.
//!
//! Parsing never fails: the smallest bracket or side that holds unknown notation becomes an opaque term.

use super::number::{numeral, scientific_suffix};
use super::reading::Reading;
use super::term::{Function, Join, Kind, Term};
use super::token::{argument, group, nesting, next, peek, skip_spacing, tokens};
use crate::kernel::Rational;

/// How deep brackets and functions may nest.
const MAX_NESTING: usize = 40;
const SUPERSCRIPTS: [char; 11] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹', '⁻'];

pub struct Parser<'a> {
    pub rest: &'a str,
    reading: Reading,
    ambiguities: Reading,
    pub nesting: usize,
    /// The bar that would close the innermost absolute value or norm.
    closer: &'static str,
}

/// The tree of one side, and the ways in which it could be read otherwise.
pub fn parse(side: &str, reading: Reading) -> (Term<'_>, Reading) {
    let mut parser = Parser { rest: side, reading, ambiguities: Reading::USUAL, nesting: 0, closer: "" };
    (parser.term_in(side), parser.ambiguities)
}

pub fn starts_digit(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_digit())
}

/// The parts of `tex` between the tokens `mark` that stand outside all brackets.
pub fn split_at<'a>(tex: &'a str, mark: &str) -> Vec<&'a str> {
    let (mut parts, mut start, mut depth, mut input) = (Vec::new(), tex, 0, tokens(tex));
    while let Some((token, from)) = input.next() {
        depth += nesting(token);
        if depth == 0 && token == mark {
            parts.push(&start[..start.len() - from.len()]);
            start = input.rest;
        }
    }
    parts.push(start);
    parts
}

impl<'a> Parser<'a> {
    pub fn peek(&self) -> &'a str {
        peek(self.rest)
    }

    pub fn take(&mut self) -> &'a str {
        let token;
        (self.rest, token) = next(self.rest);
        token
    }

    pub fn eat(&mut self, wanted: &str) -> bool {
        let (rest, token) = next(self.rest);
        if token == wanted {
            self.rest = rest;
        }
        token == wanted
    }

    /// The TeX of a command's argument.
    pub fn argument(&mut self) -> Option<&'a str> {
        let inside;
        (self.rest, inside) = argument(self.rest).ok()?;
        Some(inside)
    }

    /// The TeX in the brackets that open here and end with `closer`.
    pub fn group(&mut self, closer: &str) -> Option<&'a str> {
        let (rest, inside) = group(self.rest).ok()?;
        let end = nom::Offset::offset(self.rest, inside) + inside.len();
        (peek(&self.rest[end..]) == closer).then(|| (self.rest = rest, inside).1)
    }

    /// Whether the author put space before the next token.
    pub fn is_spaced(&self) -> bool {
        let skipped = &self.rest[..self.rest.len() - skip_spacing(self.rest).len()];
        ["\\,", "\\;", "\\ ", "\\:"].iter().any(|space| skipped.contains(space))
    }

    /// Notes an ambiguity, and says whether to take its unusual reading.
    pub fn prefers(&mut self, choice: Reading) -> bool {
        self.ambiguities = self.ambiguities.with(choice);
        self.reading.has(choice)
    }

    /// The term that started at `start` and ends here.
    pub fn term(&self, start: &'a str, kind: Kind<'a>) -> Term<'a> {
        Term { tex: &start[..start.len() - self.rest.len()], kind }
    }

    pub fn applied(&self, start: &'a str, function: Function<'a>, parts: Vec<Term<'a>>) -> Term<'a> {
        self.term(start, Kind::Apply(function, parts))
    }

    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.nesting += 1;
        let parsed = (self.nesting <= MAX_NESTING).then(|| parse(self)).flatten();
        self.nesting -= 1;
        parsed
    }

    /// All of a part that was already cut out.
    pub fn term_in(&mut self, tex: &'a str) -> Term<'a> {
        let outer = (std::mem::replace(&mut self.rest, tex), std::mem::take(&mut self.closer));
        let term = self
            .nested(Self::sum)
            .map(|term| self.evaluation_bar(tex, &term, true).unwrap_or(term))
            .filter(|_| self.skip_layout().is_empty());
        (self.rest, self.closer) = outer;
        Term { tex, kind: term.map_or(Kind::Opaque, |term| term.kind) }
    }

    pub fn list_in(&mut self, tex: &'a str) -> Vec<Term<'a>> {
        match tex.contains(',') {
            true => split_at(tex, ",").into_iter().map(|part| self.term_in(part)).collect(),
            false => vec![self.term_in(tex)],
        }
    }

    pub fn next_argument(&mut self) -> Option<Term<'a>> {
        self.argument().map(|tex| self.term_in(tex))
    }

    /// Passes row breaks and alignment marks, and returns the next token.
    fn skip_layout(&mut self) -> &'a str {
        loop {
            self.rest = match next(self.rest) {
                (rest, "&" | "\\\\" | "\\quad") => rest,
                (rest, "{") if rest.starts_with('}') => &rest[1..],
                (_, token) => return token,
            };
        }
    }

    pub fn sum(&mut self) -> Option<Term<'a>> {
        let (start, mut terms) = (self.rest, Vec::new());
        loop {
            let (from, mut is_negative) = (self.rest, false);
            while let sign @ ("+" | "-") = self.skip_layout() {
                is_negative ^= sign == "-";
                self.take();
            }
            let product = self.product()?;
            let before = self.rest;
            let mut following = self.skip_layout();
            if terms.is_empty() && !is_negative && !matches!(following, "+" | "-" | "\\bmod" | "\\mod") {
                self.rest = before;
                return Some(product);
            }
            terms.push((is_negative, product));
            if matches!(following, "\\bmod" | "\\mod") {
                let is_narrow = terms.len() > 1 && self.prefers(Reading::NARROW_MOD);
                let (sign, value) = match terms.pop_if(|_| is_narrow) {
                    Some(last) => last,
                    None => (false, self.term(start, Kind::Sum(std::mem::take(&mut terms)))),
                };
                self.take();
                let modulus = self.factor()?;
                terms.push((
                    sign,
                    self.applied(if is_narrow { from } else { start }, Function::Remainder, vec![value, modulus]),
                ));
                following = self.peek();
            }
            if !matches!(following, "+" | "-") {
                return Some(self.term(start, Kind::Sum(terms)));
            }
        }
    }

    pub fn product(&mut self) -> Option<Term<'a>> {
        let start = self.rest;
        let first = self.factor()?;
        if !self.starts_factor() && !matches!(self.peek(), "\\cdot" | "/" | "\\div" | "*" | "&" | "\\\\") {
            return Some(first);
        }
        let mut factors = vec![(Join::Beside, first)];
        self.juxtaposed(&mut factors, false)?;
        loop {
            let before = self.rest;
            let join = match self.skip_layout() {
                "/" | "\\div" => Join::Over,
                "\\cdot"
                    if skip_spacing(self.rest).starts_with("\\times") || skip_spacing(self.rest).starts_with('×') =>
                {
                    Join::Cross
                }
                "\\cdot" | "*" => Join::Dot,
                _ => {
                    self.rest = before;
                    break;
                }
            };
            self.take();
            let from = self.rest;
            let is_negative = self.eat("-");
            let mut run = vec![(Join::Beside, self.factor()?)];
            if join == Join::Over && self.starts_factor() {
                // `1/2\pi` divides by both, but `1/2\,x`, `1/2(a+b)` and `x/2\log n` by 2 alone.
                let is_number = matches!(run[0].1.kind, Kind::Number(_));
                let stops = self.is_spaced()
                    || is_number && (self.peek() == "(" || self.rest.starts_with(' ') || self.starts_function());
                if stops == self.prefers(Reading::OTHER_SLASH) {
                    self.juxtaposed(&mut run, true)?;
                }
            }
            let mut operand = if run.len() == 1 { run.remove(0).1 } else { self.term(from, Kind::Product(run)) };
            if is_negative {
                operand = self.term(from, Kind::Sum(vec![(true, operand)]));
            }
            factors.push((join, operand));
            self.juxtaposed(&mut factors, false)?;
        }
        Some(if factors.len() == 1 { factors.remove(0).1 } else { self.term(start, Kind::Product(factors)) })
    }

    /// Adds the factors that follow with no operator; if `is_tight`, only up to a space.
    fn juxtaposed(&mut self, factors: &mut Vec<(Join, Term<'a>)>, is_tight: bool) -> Option<()> {
        let count = factors.len();
        while self.starts_factor() && !(is_tight && factors.len() > count && self.is_spaced()) {
            let last = &factors.last()?.1;
            // `2^10` and `x2` are typing slips, and `1\,2` is no product.
            let follows_operand = last.tex.ends_with([')', '}', ']', '!', '|'])
                || matches!(last.kind, Kind::Unit)
                || last.tex.contains(['^', '\\']) && !starts_digit(self.rest) && !matches!(last.kind, Kind::Number(_))
                || skip_spacing(self.rest).starts_with("10^") && !starts_digit(self.rest);
            if starts_digit(self.peek()) && !follows_operand {
                return None;
            }
            let is_fraction = self.peek() == "\\frac";
            let factor = self.factor()?;
            let is_alone = factors.len() == 1 || factors.last()?.0 != Join::Beside;
            let is_last = !self.starts_factor() || self.peek() == "\\text";
            if is_fraction
                && is_alone
                && is_last
                && is_mixed_number(&factors.last()?.1, &factor)
                && !self.prefers(Reading::NO_MIXED_NUMBER)
            {
                let (join, whole) = factors.pop()?;
                factors.push((join, Term { tex: factor.tex, kind: Kind::Sum(vec![(false, whole), (false, factor)]) }));
            } else {
                factors.push((Join::Beside, factor));
            }
        }
        Some(())
    }

    pub fn starts_factor(&self) -> bool {
        match self.peek() {
            bar @ ("|" | "\\|") => {
                let written = &self.rest[..self.rest.len() - next(self.rest).0.len()];
                let is_subscripted = next(self.rest).0.trim_start().starts_with('_');
                ["\\left", "\\lv", "\\lV", "igl", "iggl"].iter().any(|mark| written.contains(mark))
                    || self.closer != bar && !is_subscripted
            }
            "" | "+" | "-" | "/" | "*" | "\\cdot" | "\\div" | "\\bmod" | "\\mod" | "," | "&" | "\\\\" | "\\quad" => {
                false
            }
            ")" | "]" | "}" | "\\}" | "\\rfloor" | "\\rceil" | "\\end" | "\\choose" | "\\over" => false,
            _ => true,
        }
    }

    pub fn factor(&mut self) -> Option<Term<'a>> {
        let start = self.rest;
        let atom = self.atom()?;
        self.postfix(start, atom)
    }

    /// A factorial, then an exponent, then a percent or degree sign.
    pub fn postfix(&mut self, start: &'a str, mut value: Term<'a>) -> Option<Term<'a>> {
        let mark = self.peek();
        if mark.len() <= 1 && !matches!(mark, "!" | "^" | "_") {
            return Some(value);
        }
        if let Some(evaluated) = self.evaluation_bar(start, &value, false) {
            return Some(evaluated);
        }
        // `(x)_+` is the positive part.
        if let (rest, "_") = next(self.rest)
            && let Ok((rest, "+")) = argument(rest)
        {
            self.rest = rest;
            let zero = Term { tex: &rest[..0], kind: Kind::Number(Rational::ZERO) };
            value = self.applied(start, Function::Known("max"), vec![value, zero]);
        }
        if self.eat("!") {
            value = self.applied(start, Function::Factorial, vec![value]);
        }
        let raised = self.rest.trim_start_matches(SUPERSCRIPTS);
        if raised.len() < self.rest.len() {
            let digit =
                |c| SUPERSCRIPTS.iter().position(|&raised| raised == c).map(|at| char::from(b"0123456789-"[at]));
            let (from, exponent) =
                (self.rest, self.rest.chars().map_while(digit).collect::<String>().parse::<i64>().ok()?);
            self.rest = raised;
            return Some(self.applied(
                start,
                Function::Power,
                vec![value, self.term(from, Kind::Number(exponent.into()))],
            ));
        }
        if self.eat("^") {
            let exponent = self.argument()?;
            value = match next(exponent) {
                (tail, "\\circ") if peek(tail).is_empty() => self.applied(start, Function::Degrees, vec![value]),
                (tail, "\\underline") => {
                    let count = self.term_in(tail);
                    self.applied(start, Function::Falling, vec![value, count])
                }
                _ if is_transpose(exponent) => self.applied(start, Function::Transpose, vec![value]),
                _ => {
                    let exponent = self.term_in(exponent);
                    self.applied(start, Function::Power, vec![value, exponent])
                }
            };
        }
        Some(match self.peek() {
            unit @ ("\\%" | "\\degree") => {
                self.take();
                self.applied(start, if unit == "\\%" { Function::Percent } else { Function::Degrees }, vec![value])
            }
            _ => value,
        })
    }

    fn atom(&mut self) -> Option<Term<'a>> {
        let start = self.rest;
        let (function, closer) = match self.peek() {
            "0" | "1" if next(next(start).0).1 == "_" => return self.nested(Self::name),
            digit if starts_digit(digit) || digit == "." && !skip_spacing(start).starts_with("..") => {
                return self.number();
            }
            "(" => (Function::Brackets, ")"),
            "[" => (Function::Brackets, "]"),
            "\\{" => (Function::Set, "\\}"),
            "\\lfloor" => (Function::Floor, "\\rfloor"),
            "\\lceil" => (Function::Ceiling, "\\rceil"),
            "\\langle" => (Function::InnerProduct, "\\rangle"),
            "{" => return self.braces(),
            "|" => return self.bars("|"),
            "\\|" => return self.bars("\\|"),
            _ => return self.nested(Self::command),
        };
        let inside = self.group(closer)?;
        let entries = self.list_in(inside);
        Some(match (function, entries.len()) {
            // Around a lone letter or number, square brackets make a class or a set.
            (Function::Brackets, 1)
                if closer == "]"
                    && matches!(entries[0].kind, Kind::Name(_) | Kind::Number(_) | Kind::Apply(Function::Tuple, _))
                    && self.peek() != "_" =>
            {
                self.term(start, Kind::Opaque)
            }
            (Function::Brackets, 2..) => self.applied(start, Function::Tuple, entries),
            (Function::Floor | Function::Ceiling, 2..) => return None,
            _ => self.applied(start, function, entries),
        })
    }

    fn braces(&mut self) -> Option<Term<'a>> {
        let (start, inside) = (self.rest, self.group("}")?);
        for (mark, is_fraction) in
            [("\\over", true), ("\\choose", false)].into_iter().filter(|(mark, _)| inside.contains(mark))
        {
            if let [above, below] = split_at(inside, mark)[..] {
                let (above, below) = (self.term_in(above), self.term_in(below));
                let kind = if is_fraction {
                    Kind::Product(vec![(Join::Beside, above), (Join::Over, below)])
                } else {
                    Kind::Apply(Function::Binomial, vec![above, below])
                };
                return Some(self.term(start, kind));
            }
        }
        let inner = self.term_in(inside);
        Some(self.term(start, inner.kind))
    }

    fn bars(&mut self, bar: &'static str) -> Option<Term<'a>> {
        let start = self.rest;
        self.take();
        let outer = std::mem::replace(&mut self.closer, bar);
        let inside = self.nested(Self::sum).filter(|_| self.eat(bar));
        self.closer = outer;
        let mut parts = vec![inside?];
        if self.eat("_") {
            parts.push(self.next_argument()?);
        }
        Some(self.applied(start, if bar == "|" && parts.len() == 1 { Function::Abs } else { Function::Norm }, parts))
    }

    fn number(&mut self) -> Option<Term<'a>> {
        let start = skip_spacing(self.rest);
        let (mut rest, mut literal) = numeral(start, false).ok()?;
        if self.nesting <= 1 && rest.starts_with(',') {
            self.prefers(Reading::UNKNOWN);
            (rest, literal) = numeral(start, true).ok()?;
        }
        let mut value = if literal.is_truncated { literal.continued? } else { literal.value };
        let has_digits_in_brackets = rest
            .strip_prefix('(')
            .is_some_and(|inner| inner.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(')'));
        if literal.is_decimal && has_digits_in_brackets {
            self.prefers(Reading::UNKNOWN);
        }
        // Nobody writes 1e or 2.5e for a multiple of e, but 2e-1 may be either.
        let is_plain = literal.is_decimal
            || value == Rational::ONE
            || !rest.get(1..).is_some_and(|rest| rest.starts_with(['+', '-']));
        if let Ok((after, scale)) = scientific_suffix(rest)
            && (is_plain || self.prefers(Reading::SCIENTIFIC))
        {
            (rest, value) = (after, &value * &scale);
        }
        self.rest = rest;
        Some(self.term(start, Kind::Number(value)))
    }
}

/// A whole number and then a proper fraction of whole numbers.
fn is_mixed_number(whole: &Term, fraction: &Term) -> bool {
    let integer = |term: &Term| {
        if let Kind::Number(number) = &term.kind { number.is_integer().then(|| number.clone()) } else { None }
    };
    let Kind::Product(parts) = &fraction.kind else { return false };
    integer(whole).is_some()
        && integer(&parts[0].1).zip(integer(&parts[1].1)).is_some_and(|(numer, denom)| numer < denom)
}

/// A bare `T` or `t` may be an exponent, which only its base can tell.
fn is_transpose(exponent: &str) -> bool {
    exponent.len() < 16 && exponent.contains('\\') && {
        let mark: String = exponent.chars().filter(|c| !matches!(c, '{' | '}' | ' ')).collect();
        matches!(mark.as_str(), "\\top" | "\\intercal" | "\\mathsfT" | "\\mathrmT")
    }
}
