//! The grammar of one side of a relation. `grammar/formula.ebnf` writes it down.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::multi::separated_list1;
use nom::sequence::{delimited, preceded, terminated};
use smallvec::SmallVec;

use super::letters::{head, power, starts_letter};
use super::number::{numeral, scientific_suffix};
use super::reader::Reader;
use super::reading::Reading;
use super::terms::has_matrix;
use super::token::{Parsed, argument, fail, group, next, peek, skip_spacing, token};
use crate::kernel::{Expr, Op, Rational};

/// The terms of a sum or the factors of a product, of which there is mostly one.
type Operands = SmallVec<[Expr; 1]>;

fn combined(op: Op, mut args: Operands) -> Expr {
    if args.len() == 1 { args.swap_remove(0) } else { Expr::Apply(op, args.into_vec()) }
}

pub fn negated(expr: Expr) -> Expr {
    match expr {
        Expr::Number(number) => Expr::Number(-&number),
        _ => Expr::from(-1).times(expr),
    }
}

fn reciprocal(expr: Expr) -> Expr {
    match &expr {
        Expr::Number(number) if let Some(reciprocal) = number.recip() => Expr::Number(reciprocal),
        _ => Op::Pow.of([expr, Expr::from(-1)]),
    }
}

pub fn fraction(numer: Expr, denom: Expr) -> Expr {
    numer.times(reciprocal(denom))
}

pub fn starts_digit(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_digit())
}

const SUPERSCRIPTS: [char; 11] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹', '⁻'];

impl<'a> Reader<'a> {
    /// Reads a part that was already cut out, such as an argument.
    pub fn whole(&self, part: &'a str) -> Parsed<'a, Expr> {
        self.nested("}", part, || terminated(|input| self.sum(input), token("")).parse(part))
    }

    pub fn argument(&self, input: &'a str) -> Parsed<'a, Expr> {
        let (rest, part) = argument(input)?;
        Ok((rest, self.whole(part)?.1))
    }

    pub fn list(&self, open: &'static str, close: &'static str, input: &'a str) -> Parsed<'a, Vec<Expr>> {
        let entries = separated_list1(token(","), |input| self.sum(input));
        self.nested(close, input, || delimited(token(open), entries, token(close)).parse(input))
    }

    pub fn enclosed(&self, open: &'static str, close: &'static str, input: &'a str) -> Parsed<'a, Expr> {
        match self.list(open, close, input)? {
            (rest, mut entries) if entries.len() == 1 => Ok((rest, entries.remove(0))),
            _ => fail(input),
        }
    }

    /// `input` past row breaks and alignment marks, which mean nothing outside a matrix, and its `next`.
    fn past_layout(&self, mut input: &'a str) -> (&'a str, (&'a str, &'a str)) {
        loop {
            input = match next(input) {
                found if self.nesting.get() > 0 => return (input, found),
                (rest, "&" | "\\\\" | "\\quad") => rest,
                (rest, "{") if rest.starts_with('}') => &rest[1..],
                found => return (input, found),
            };
        }
    }

    pub fn sum(&self, input: &'a str) -> Parsed<'a, Expr> {
        let mut terms = Operands::new();
        let mut rest = input;
        loop {
            let (after, term) = self.term(rest)?;
            terms.push(term);
            let mut following;
            (rest, following) = self.past_layout(after);
            if let (after, "\\bmod" | "\\mod") = following {
                let (after, modulus) = self.factor(after)?;
                let from = if terms.len() > 1 && self.prefers(Reading::NARROW_MOD) { terms.len() - 1 } else { 0 };
                let value = combined(Op::Add, terms.drain(from..).collect());
                self.grow(8 * (value.size() + modulus.size()), rest)?;
                terms.push(value.clone().minus(modulus.clone().times(Op::Floor.of([value.over(modulus)]))));
                (rest, following) = (after, next(after));
            }
            if !matches!(following.1, "+" | "-") {
                return Ok((rest, combined(Op::Add, terms)));
            }
        }
    }

    pub fn term(&self, mut input: &'a str) -> Parsed<'a, Expr> {
        let mut is_negative = false;
        loop {
            match self.past_layout(input) {
                (_, (rest, sign @ ("+" | "-"))) => (input, is_negative) = (rest, is_negative != (sign == "-")),
                (start, _) if is_negative => return self.product(start).map(|(rest, value)| (rest, negated(value))),
                (start, _) => return self.product(start),
            }
        }
    }

    fn product(&self, input: &'a str) -> Parsed<'a, Expr> {
        let (mut rest, mut factors) = self.juxtaposed(input)?;
        while let (after, operator @ ("\\cdot" | "/" | "\\div" | "*")) = self.past_layout(rest).1 {
            let is_dot = operator == "\\cdot" && skip_spacing(rest).starts_with("\\cdot");
            let is_negative = peek(after) == "-";
            let (after, mut run) = self.juxtaposed(if is_negative { next(after).0 } else { after })?;
            if matches!(operator, "/" | "\\div") {
                let count = if run.len() > 1 && self.prefers(Reading::WIDE_SLASH) { run.len() } else { 1 };
                factors.push(reciprocal(combined(Op::Mul, run.drain(..count).collect())));
            }
            if is_dot && factors.last().is_some_and(is_tuple) && is_tuple(&run[0]) {
                run[0] = Op::Transpose.of([run[0].clone()]);
            }
            factors.extend(run.into_iter().chain(is_negative.then(|| Expr::from(-1))));
            rest = after;
        }
        Ok((rest, combined(Op::Mul, factors)))
    }

    /// Factors with no operator between them.
    fn juxtaposed(&self, input: &'a str) -> Parsed<'a, Operands> {
        let (mut rest, first) = self.factor(input)?;
        let mut factors = Operands::from_buf([first]);
        while self.starts_factor(peek(rest)) {
            let written = input[..input.len() - rest.len()].trim_end();
            // `2^10` and `x2` are typing slips, and `1\,2` is no product.
            let follows_operand = written.ends_with([')', '}', ']', '!', '|'])
                || written.contains(['^', '\\']) && !starts_digit(rest)
                || skip_spacing(rest).starts_with("10^") && !starts_digit(rest);
            if starts_digit(peek(rest)) && !follows_operand {
                return fail(rest);
            }
            let (after, factor) = self.factor(rest)?;
            let is_last = !self.starts_factor(peek(after));
            if is_last
                && peek(rest) == "\\frac"
                && is_mixed_number(&factors, &factor)
                && self.prefers(Reading::MIXED_NUMBER)
            {
                return Ok((after, Operands::from_buf([factors.remove(0).plus(factor)])));
            }
            factors.push(factor);
            rest = after;
        }
        Ok((rest, factors))
    }

    fn starts_factor(&self, token: &str) -> bool {
        match token {
            "|" => self.closer.get() != "|",
            "" | "+" | "-" | "/" | "*" | "\\cdot" | "\\div" | "\\bmod" | "\\mod" | "," | "&" | "\\\\" | "\\quad" => {
                false
            }
            ")" | "]" | "}" | "\\}" | "\\rfloor" | "\\rceil" | "\\end" | "\\choose" | "\\over" => false,
            _ => true,
        }
    }

    pub fn factor(&self, input: &'a str) -> Parsed<'a, Expr> {
        let (rest, atom) = self.atom(input)?;
        self.postfix(atom, rest)
    }

    /// A factorial, then an exponent, then a percent or degree sign.
    pub fn postfix(&self, mut value: Expr, input: &'a str) -> Parsed<'a, Expr> {
        let mark = peek(input);
        if mark.len() <= 1 && !matches!(mark, "!" | "^") {
            return Ok((input, value));
        }
        let (mut rest, factorial) = opt(token("!")).parse(input)?;
        if factorial.is_some() {
            value = Op::Factorial.of([value]);
        }
        let raised = rest.trim_start_matches(SUPERSCRIPTS);
        if raised.len() < rest.len() {
            let digit =
                |c| SUPERSCRIPTS.iter().position(|&raised| raised == c).map(|at| char::from(b"0123456789-"[at]));
            let Ok(exponent) = rest.chars().map_while(digit).collect::<String>().parse::<i64>() else {
                return fail(rest);
            };
            return Ok((raised, power(value, exponent.into())));
        }
        let unit = |value: Expr, scale: Expr| if self.prefers(Reading::BARE_UNIT) { value } else { value.times(scale) };
        let degree = || fraction(Op::Pi.of([]), 180.into());
        if let (after, "^") = next(rest) {
            let (after, exponent) = argument(after)?;
            rest = after;
            value = match next(exponent) {
                (tail, "\\circ") if peek(tail).is_empty() => unit(value, degree()),
                (tail, "\\underline") => {
                    Op::Falling.of([value, terminated(|input| self.argument(input), token("")).parse(tail)?.1])
                }
                _ if is_transpose(exponent, &value) => Op::Transpose.of([value]),
                // `f^{(2)}` is a derivative or an index.
                (_, "(") if matches!(value, Expr::Variable(_)) && exponent.trim_end().ends_with(')') => {
                    return fail(exponent);
                }
                _ => power(value, self.whole(exponent)?.1),
            };
        }
        Ok(match next(rest) {
            (after, "\\%") => (after, unit(value, Expr::Number(Rational::fraction(1, 100)))),
            (after, "\\degree") => (after, unit(value, degree())),
            _ => (rest, value),
        })
    }

    fn atom(&self, input: &'a str) -> Parsed<'a, Expr> {
        match peek(input) {
            digit if starts_digit(digit) || digit == "." => self.number(skip_spacing(input)),
            "(" => {
                let (rest, mut entries) = self.list("(", ")", input)?;
                let columns = if entries.len() > 1 && self.prefers(Reading::COLUMN) { 1 } else { entries.len() };
                Ok((
                    rest,
                    if entries.len() == 1 { entries.remove(0) } else { Expr::Apply(Op::Matrix(columns), entries) },
                ))
            }
            // Around a letter or a pair, square brackets make a class or a set.
            "[" => match self.enclosed("[", "]", input)? {
                (_, Expr::Apply(Op::Matrix(_), _)) => fail(input),
                _ if group(input).is_ok_and(|(_, inside)| head(inside).is_some()) => fail(input),
                grouped => Ok(grouped),
            },
            "{" => {
                let sum = |input| self.sum(input);
                let parts =
                    delimited(token("{"), (sum, opt((alt((token("\\choose"), token("\\over"))), sum))), token("}"));
                let join = |(first, second)| match second {
                    None => first,
                    Some(("\\over", second)) => fraction(first, second),
                    Some((_, second)) => Op::Binomial.of([first, second]),
                };
                self.nested("}", input, || parts.map(join).parse(input))
            }
            "|" => self.enclosed("|", "|", input).map(|(rest, value)| (rest, Op::Abs.of([value]))),
            "\\lfloor" => {
                self.enclosed("\\lfloor", "\\rfloor", input).map(|(rest, value)| (rest, Op::Floor.of([value])))
            }
            "\\lceil" => self
                .enclosed("\\lceil", "\\rceil", input)
                .map(|(rest, value)| (rest, negated(Op::Floor.of([negated(value)])))),
            "\\boxed" => preceded(token("\\boxed"), |input| self.argument(input)).parse(input),
            letter if starts_letter(letter) && (letter != "\\mathrm" || super::functions::name(input).is_none()) => {
                self.letter(input)
            }
            _ => self.nested(self.closer.get(), input, || self.command(input)),
        }
    }

    fn number(&self, input: &'a str) -> Parsed<'a, Expr> {
        let (mut rest, mut literal) = numeral(input, false)?;
        if self.nesting.get() == 0 && rest.starts_with(',') && !self.prefers(Reading::LIST) {
            (rest, literal) = numeral(input, true)?;
        }
        let Some(value) = (if literal.is_truncated { literal.continued } else { Some(literal.value) }) else {
            return fail(rest);
        };
        if literal.is_decimal
            && rest
                .strip_prefix('(')
                .is_some_and(|inner| inner.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(')'))
        {
            self.prefers(Reading::DIGITS_IN_BRACKETS);
        }
        // Nobody writes 1e or 2.5e for a multiple of e, but 2e-1 may be either.
        let is_plain = literal.is_decimal
            || value == Rational::ONE
            || !rest.get(1..).is_some_and(|rest| rest.starts_with(['+', '-']));
        match scientific_suffix(rest) {
            Ok((after, scale)) if is_plain || self.prefers(Reading::SCIENTIFIC) => {
                Ok((after, Expr::Number(&value * &scale)))
            }
            _ => Ok((rest, Expr::Number(value))),
        }
    }
}

/// A whole number and then a proper fraction of whole numbers.
fn is_mixed_number(before: &[Expr], fraction: &Expr) -> bool {
    let ([Expr::Number(whole)], Expr::Apply(Op::Mul, parts)) = (before, fraction) else { return false };
    let [Expr::Number(numer), Expr::Number(unit)] = parts.as_slice() else { return false };
    whole.is_integer() && numer.is_integer() && unit.recip().is_some_and(|denom| denom.is_integer() && *numer < denom)
}

fn is_transpose(exponent: &str, base: &Expr) -> bool {
    let is_mark = exponent.len() < 16 && {
        let mark: String = exponent.chars().filter(|c| !matches!(c, '{' | '}' | ' ')).collect();
        matches!(mark.as_str(), "T" | "t" | "\\top" | "\\intercal" | "\\mathsfT" | "\\mathrmT")
    };
    is_mark && has_matrix(base)
}

fn is_tuple(expr: &Expr) -> bool {
    matches!(expr, Expr::Apply(Op::Matrix(columns), entries) if *columns == entries.len())
}
