//! Fractions, roots, matrices and the functions that we know by name.

use super::expression::{Parser, split_at, starts_digit};
use super::reading::Reading;
use super::term::{Function, Join, Kind, Term};
use super::token::{argument, next, peek, skip_spacing};

#[rustfmt::skip]
fn is_known(name: &str) -> bool {
    matches!(
        name,
        "exp" | "log" | "ln" | "lg" | "cos" | "sin" | "tan" | "cot" | "sec" | "csc" | "arctan" | "arcsin" | "arccos"
            | "cosh" | "sinh" | "tanh" | "coth" | "sech" | "csch" | "arsinh" | "arcsinh" | "arcosh" | "arccosh"
            | "artanh" | "arctanh" | "det" | "iota" | "gcd" | "lcm" | "max" | "min" | "sup" | "inf" | "diag" | "tr"
    )
}

/// The name of the function that `input` starts with, and what follows it. The backslash may be missing.
fn function_at(input: &str) -> Option<(&str, &str)> {
    let (rest, name) = match next(input) {
        (rest, "\\operatorname" | "\\mathrm" | "\\text") => argument(rest).ok()?,
        (rest, command) if command.starts_with('\\') => (rest, &command[1..]),
        _ => {
            let input = skip_spacing(input);
            let (word, rest) = input.split_at(input.bytes().take_while(u8::is_ascii_lowercase).count());
            (rest, if word.len() > 2 || word == "ln" { word } else { "" })
        }
    };
    is_known(name).then_some((rest, name))
}

impl<'a> Parser<'a> {
    pub fn starts_function(&self) -> bool {
        function_at(self.rest).is_some()
    }

    pub fn command(&mut self) -> Option<Term<'a>> {
        let start = self.rest;
        if let Some((rest, name)) = function_at(start) {
            self.rest = rest;
            return match name {
                "max" | "min" | "sup" | "inf" if !matches!(self.peek(), "(" | "\\{") => self.big(start, name),
                "gcd" | "lcm" | "max" | "min" | "sup" | "inf" | "diag" => {
                    let inside = self.group(if self.peek() == "(" { ")" } else { "\\}" })?;
                    let entries = self.list_in(inside);
                    Some(self.applied(start, Function::Known(name), entries))
                }
                _ => self.function(start, name),
            };
        }
        if let (rest, "\\text") = next(start)
            && let Ok((after, text)) = argument(rest)
            && (text.starts_with(' ') || start.len() > skip_spacing(start).len())
        {
            self.rest = after;
            return Some(self.term(start, Kind::Unit));
        }
        if self.starts_name() {
            return self.name();
        }
        let kind = match self.take() {
            "\\frac" if let Some(derivative) = self.leibniz(start) => return derivative,
            "\\frac" => Kind::Product(vec![(Join::Beside, self.next_argument()?), (Join::Over, self.next_argument()?)]),
            "\\binom" => {
                let (top, below) = (self.next_argument()?, self.argument()?);
                Kind::Apply(Function::Binomial, [top].into_iter().chain(self.list_in(below)).collect())
            }
            "\\sqrt" if skip_spacing(start).starts_with('√') && self.peek() != "{" => {
                Kind::Apply(Function::Root, vec![self.factor()?])
            }
            "\\sqrt" => {
                let degree =
                    if self.peek() == "[" { Some(self.group("]").map(|tex| self.term_in(tex))?) } else { None };
                Kind::Apply(Function::Root, [self.next_argument()?].into_iter().chain(degree).collect())
            }
            "\\boxed" => Kind::Apply(Function::Brackets, vec![self.next_argument()?]),
            "\\begin" => self.environment(start)?,
            "\\infty" => Kind::Infinity,
            "\\dots" => Kind::Dots,
            "." => (self.rest = self.rest.strip_prefix("..")?, Kind::Dots).1,
            "\\$" | "\\pounds" | "\\euro" | "£" | "€" => Kind::Unit,
            "\\partial" => return self.partial(start),
            "\\int" => return self.integral(start),
            operator @ ("\\sum" | "\\prod" | "\\lim" | "\\limsup" | "\\liminf") => {
                return self.big(start, &operator[1..]);
            }
            _ => return None,
        };
        Some(self.term(start, kind))
    }

    fn function(&mut self, start: &'a str, mut name: &'a str) -> Option<Term<'a>> {
        let base = if self.eat("_") { Some(self.next_argument().filter(|_| name == "log")?) } else { None };
        let mut exponent = if self.eat("^") { Some(self.next_argument()?) } else { None };
        match exponent.as_ref().map(|exponent| exponent.tex.trim()) {
            Some("-1") => {
                name = ["arcsin", "arccos", "arctan", "arcsinh", "arccosh", "arctanh"]
                    .into_iter()
                    .find(|inverse| inverse[3..] == *name)?;
                exponent = None;
            }
            // `\cos^{(2)}` is a derivative or an iterate.
            Some(raised) if raised.starts_with('(') => return None,
            _ => {}
        }
        let operand = self.operand(name)?;
        let value = self.applied(start, Function::Known(name), [operand].into_iter().chain(base).collect());
        Some(match exponent {
            Some(exponent) => self.applied(start, Function::Power, vec![value, exponent]),
            None => value,
        })
    }

    /// A function's argument: a bracket, or else the letters and numbers that follow closely, as in `\cos 3\pi`.
    fn operand(&mut self, name: &str) -> Option<Term<'a>> {
        let (start, is_angle) = (self.rest, matches!(name, "sin" | "cos" | "tan" | "cot" | "sec" | "csc"));
        let is_letter = |parser: &Self| {
            !parser.starts_function()
                && parser.starts_name()
                && parser.peek() != "\\text"
                && !parser.starts_differential()
        };
        let is_bracketed = matches!(self.peek(), "(" | "[" | "\\{");
        let mut factors = Vec::new();
        if is_bracketed {
            let inside = self.group(match self.peek() {
                "(" => ")",
                "[" => "]",
                _ => "\\}",
            })?;
            let inner = self.term_in(inside);
            if self.peek() == "^" && name != "iota" && self.prefers(Reading::POWER_INSIDE) {
                return self.postfix(start, inner);
            }
            // `\cos(2n+1)\pi` has one argument, and `\cos(x)y` does not.
            if !is_angle || !is_letter(self) || (self.peek() == "\\pi") == self.prefers(Reading::OTHER_ARGUMENT) {
                return Some(inner);
            }
            factors.push((Join::Beside, inner));
        } else {
            let mut first = self.factor()?;
            // In `\cos v(1-\tan u)` the bracket is a factor of its own.
            if let Kind::Name(letter) = &first.kind
                && letter.subscripts.is_empty()
                && let [Term { kind: Kind::Sum(_), tex }] = &letter.arguments[..]
                && let Some(bracket) = start.find('(')
                && (is_angle && tex.contains('\\') && !tex.contains("\\pi")) != self.prefers(Reading::OTHER_ARGUMENT)
            {
                first = self.term_in(&start[..bracket]);
                self.rest = &start[bracket..];
                return Some(first);
            }
            factors.push((Join::Beside, first));
        }
        while !matches!(name, "iota" | "det" | "tr")
            && (is_letter(self) || matches!(self.peek(), "(" | "\\sqrt" | "\\frac"))
        {
            let follows_number = matches!(factors[..], [(_, Term { kind: Kind::Number(_), .. })]);
            let goes_on = !self.is_spaced() && (is_letter(self) || follows_number && (is_angle || self.peek() != "("));
            if !(is_bracketed && factors.len() == 1) && goes_on == self.prefers(Reading::OTHER_ARGUMENT) {
                break;
            }
            factors.push((Join::Beside, self.factor()?));
        }
        if let (after, "/") = next(self.rest)
            && !matches!(name, "iota" | "det" | "tr")
            && (starts_digit(peek(after)) || super::is_letter(peek(after)))
        {
            let is_part_of_a_turn = is_angle && factors.iter().any(|(_, factor)| factor.tex.trim() == "\\pi");
            if is_part_of_a_turn != self.prefers(Reading::OTHER_QUOTIENT) {
                self.rest = after;
                factors.push((Join::Over, self.factor()?));
            }
        }
        Some(if factors.len() == 1 { factors.remove(0).1 } else { self.term(start, Kind::Product(factors)) })
    }

    fn environment(&mut self, start: &'a str) -> Option<Kind<'a>> {
        self.rest = start;
        let (inside, _) = (self.group("\\end")?, self.argument()?);
        let (rows, name) = argument(inside).ok()?;
        let rows = split_at(rows, "\\\\").into_iter().filter(|row| !peek(row).is_empty());
        let rows: Vec<_> = rows.map(|row| split_at(row, "&")).collect();
        let columns = rows.first().map(Vec::len).filter(|columns| rows.iter().all(|row| row.len() == *columns))?;
        match name {
            "cases" | "dcases" if columns == 2 => {
                let value = |tex: &'a str| tex.trim_end().trim_end_matches([',', ';']);
                Some(Kind::Cases(rows.iter().map(|row| (self.term_in(value(row[0])), row[1])).collect()))
            }
            "pmatrix" | "bmatrix" | "vmatrix" | "matrix" | "smallmatrix" => {
                let matrix = Kind::Apply(
                    Function::Matrix(columns),
                    rows.concat().into_iter().map(|entry| self.term_in(entry)).collect(),
                );
                Some(if name == "vmatrix" {
                    Kind::Apply(Function::Known("det"), vec![self.term(start, matrix)])
                } else {
                    matrix
                })
            }
            _ => None,
        }
    }
}
