//! Commands and named functions. Those that the kernel lacks are written with those that it has.

use nom::Parser;
use nom::combinator::{not, opt};
use nom::multi::separated_list1;
use nom::sequence::{preceded, terminated};

use super::expression::{fraction, negated, starts_digit};
use super::letters::{power, starts_letter};
use super::reader::Reader;
use super::reading::Reading;
use super::terms::has_matrix;
use super::token::{Parsed, argument, fail, next, peek, token};
use crate::kernel::{Expr, Op};

fn sqrt(x: Expr) -> Expr {
    Op::Root.of([x, 2.into()])
}

fn square(x: &Expr) -> Expr {
    Op::Pow.of([x.clone(), 2.into()])
}

fn quarter_turn() -> Expr {
    fraction(Op::Pi.of([]), 2.into())
}

fn one() -> Expr {
    1.into()
}

/// The function of one argument with this name, applied to `x`. Each formula has the function's own domain.
pub fn elementary(name: &str, x: Expr) -> Option<Expr> {
    let of = |name| elementary(name, x.clone());
    Some(match name {
        "exp" => Op::Exp.of([x]),
        "log" | "ln" | "lg" => Op::Log.of([x]),
        "cos" => Op::Cos.of([x]),
        "sin" => Op::Cos.of([x.minus(quarter_turn())]),
        "tan" => of("sin")?.over(of("cos")?),
        "cot" => of("cos")?.over(of("sin")?),
        "sec" => one().over(of("cos")?),
        "csc" => one().over(of("sin")?),
        "arctan" => Op::Arctan.of([x]),
        "arcsin" => Expr::from(2).times(Op::Arctan.of([x.clone().over(one().plus(sqrt(one().minus(square(&x)))))])),
        "arccos" => quarter_turn().minus(of("arcsin")?),
        "cosh" => fraction(of("exp")?.plus(Op::Exp.of([negated(x)])), 2.into()),
        "sinh" => fraction(of("exp")?.minus(Op::Exp.of([negated(x)])), 2.into()),
        "tanh" => of("sinh")?.over(of("cosh")?),
        "coth" => of("cosh")?.over(of("sinh")?),
        "sech" => one().over(of("cosh")?),
        "csch" => one().over(of("sinh")?),
        "arsinh" | "arcsinh" => Op::Log.of([sqrt(square(&x).plus(one())).plus(x)]),
        "arcosh" | "arccosh" => Op::Log.of([sqrt(square(&x).minus(one())).plus(x)]),
        "artanh" | "arctanh" => fraction(Op::Log.of([one().plus(x.clone()).over(one().minus(x))]), 2.into()),
        // A bare letter would pass for a number, which is its own determinant.
        "det" if has_matrix(&x) => Op::Det.of([x]),
        // The number that a natural stands for in a field.
        "iota" => x,
        _ => return None,
    })
}

const NAMES: [&str; 33] = [
    "exp", "log", "ln", "lg", "cos", "sin", "tan", "cot", "sec", "csc", "arctan", "arcsin", "arccos", "cosh", "sinh",
    "tanh", "coth", "sech", "csch", "arsinh", "arcsinh", "arcosh", "arccosh", "artanh", "arctanh", "det", "iota",
    "gcd", "lcm", "max", "min", "sup", "inf",
];

/// The name of the function that `input` starts with, and what follows it.
pub fn name(input: &str) -> Option<(&str, &str)> {
    let (rest, name) = match next(input) {
        (rest, "\\operatorname" | "\\mathrm" | "\\text") => argument(rest).ok()?,
        (rest, command) => (rest, command.strip_prefix('\\')?),
    };
    NAMES.contains(&name).then_some((rest, name))
}

impl<'a> Reader<'a> {
    pub fn command(&self, input: &'a str) -> Parsed<'a, Expr> {
        let argument = |input| self.argument(input);
        match next(input) {
            (rest, "\\frac") if let Some(derivative) = self.leibniz(rest) => derivative,
            (rest, "\\frac") => (argument, argument).map(|(numer, denom)| fraction(numer, denom)).parse(rest),
            (rest, "\\binom") => self.binomial(rest),
            (rest, "\\sqrt") if input.trim_start().starts_with('√') && peek(rest) != "{" => {
                self.factor(rest).map(|(rest, x)| (rest, sqrt(x)))
            }
            (rest, "\\sqrt") => {
                let root = |(degree, x): (Option<Expr>, Expr)| match (degree, x) {
                    (None, Expr::Number(x)) if x.sign().is_lt() && self.prefers(Reading::IMAGINARY_ROOT) => {
                        Op::I.of([]).times(sqrt(Expr::Number(-&x)))
                    }
                    (degree, x) => Op::Root.of([x, degree.unwrap_or(2.into())]),
                };
                (opt(|input| self.enclosed("[", "]", input)), argument).map(root).parse(rest)
            }
            (rest, "\\begin") => self.matrix(rest),
            (rest, binder @ ("\\sum" | "\\prod")) => self.sum_or_product(binder, rest),
            (rest, "\\int") => self.integral(rest),
            _ => match name(input) {
                Some((rest, name @ ("gcd" | "lcm" | "max" | "min" | "sup" | "inf"))) => self.of_several(name, rest),
                Some((rest, name)) => self.of_one(name, rest),
                None => fail(input),
            },
        }
    }

    /// With several lower entries, a product of binomials that is zero unless they add up to the top.
    fn binomial(&self, input: &'a str) -> Parsed<'a, Expr> {
        let (rest, mut top) = self.argument(input)?;
        let (rest, parts) = if peek(rest) == "{" {
            self.list("{", "}", rest)?
        } else {
            self.argument(rest).map(|(rest, k)| (rest, vec![k]))?
        };
        if let [bottom] = parts.as_slice() {
            return Ok((rest, Op::Binomial.of([top, bottom.clone()])));
        }
        let mut factors = Vec::new();
        for part in parts {
            self.grow(100 + top.size(), rest)?;
            factors.push(Op::Binomial.of([top.clone(), part.clone()]));
            top = top.minus(part);
        }
        factors.push(Op::Binomial.of([0.into(), top]));
        Ok((rest, Expr::Apply(Op::Mul, factors)))
    }

    fn of_several(&self, name: &str, input: &'a str) -> Parsed<'a, Expr> {
        let (rest, args) = if peek(input) == "(" && !matches!(name, "sup" | "inf") {
            self.list("(", ")", input)?
        } else {
            self.list("\\{", "\\}", input)?
        };
        let value = match name {
            "gcd" => Expr::Apply(Op::Gcd, args),
            "lcm" => Expr::Apply(Op::Lcm, args),
            "max" | "sup" => Expr::Apply(Op::Max, args),
            _ => negated(Expr::Apply(Op::Max, args.into_iter().map(negated).collect())),
        };
        Ok((rest, value))
    }

    fn of_one(&self, name: &str, input: &'a str) -> Parsed<'a, Expr> {
        // `\cos^{(2)}` is a derivative or an iterate.
        let script = |mark| opt(preceded((token(mark), not((token("{"), token("(")))), |input| self.argument(input)));
        let (rest, (base, mut exponent)) = (script("_"), script("^")).parse(input)?;
        let base = match (name, base) {
            ("log", None) if self.prefers(Reading::LOG_TWO) => Some(2.into()),
            ("log", None) if self.prefers(Reading::LOG_TEN) => Some(10.into()),
            ("lg", None) => Some(if self.prefers(Reading::LG_TEN) { 10.into() } else { 2.into() }),
            ("log", base) | (_, base @ None) => base,
            _ => return fail(input),
        };
        let inverse = format!("arc{name}");
        let name = if exponent.take_if(|exponent| *exponent == Expr::from(-1)).is_some() { &inverse } else { name };
        let (rest, x) = self.operand(name, rest)?;
        self.grow(4 * x.size(), rest)?;
        let Some(mut value) = elementary(name, x) else { return fail(input) };
        if let Some(base) = base {
            value = value.over(Op::Log.of([base]));
        }
        Ok((rest, if let Some(exponent) = exponent { power(value, exponent) } else { value }))
    }

    /// A function's argument: a bracket, or else the plain factors that follow, as in `\cos 3\pi`.
    fn operand(&self, name: &str, input: &'a str) -> Parsed<'a, Expr> {
        let is_plain = |input| {
            self::name(input).is_none() && (starts_letter(peek(input)) || matches!(peek(input), "\\sqrt" | "\\frac"))
        };
        let takes_one_factor = matches!(name, "iota" | "det");
        let (mut rest, mut x) = match peek(input) {
            open @ ("(" | "[") => {
                let (rest, x) =
                    if open == "(" { self.enclosed("(", ")", input)? } else { self.enclosed("[", "]", input)? };
                if peek(rest) == "^" && name != "iota" && self.prefers(Reading::POWER_INSIDE) {
                    return self.postfix(x, rest);
                }
                let may_go_on = matches!(name, "sin" | "cos" | "tan" | "cot") && is_plain(rest);
                if !(may_go_on && self.prefers(Reading::LONG_ARGUMENT)) {
                    return Ok((rest, x));
                }
                (rest, x)
            }
            _ => self.factor(input)?,
        };
        let mut factors = Vec::new();
        while !takes_one_factor
            && (is_plain(rest) && !self.prefers(Reading::NARROW_ARGUMENT)
                || peek(rest) == "(" && self.prefers(Reading::LONG_ARGUMENT))
        {
            let (after, factor) = self.factor(rest)?;
            factors.push(factor);
            rest = after;
        }
        if !factors.is_empty() {
            x = Expr::Apply(Op::Mul, [vec![x], factors].concat());
        }
        match next(rest) {
            (after, "/") if (starts_digit(peek(after)) || is_plain(after)) && self.prefers(Reading::WIDE_ARGUMENT) => {
                self.factor(after).map(|(rest, denom)| (rest, fraction(x, denom)))
            }
            _ => Ok((rest, x)),
        }
    }

    fn matrix(&self, input: &'a str) -> Parsed<'a, Expr> {
        let (rest, kind) = argument(input)?;
        if !matches!(kind, "pmatrix" | "bmatrix" | "vmatrix" | "matrix" | "smallmatrix") {
            return fail(input);
        }
        let rows = separated_list1(token("\\\\"), separated_list1(token("&"), |input| self.sum(input)));
        let (rest, rows) = self
            .nested("\\end", rest, || terminated(rows, (opt(token("\\\\")), token("\\end"), argument)).parse(rest))?;
        let columns = rows[0].len();
        if rows.iter().any(|row| row.len() != columns) {
            return fail(input);
        }
        let matrix = Expr::Apply(Op::Matrix(columns), rows.into_iter().flatten().collect());
        Ok((rest, if kind == "vmatrix" { Op::Det.of([matrix]) } else { matrix }))
    }
}
