//! Letters: their names, and what the surrounding text says that they stand for.

use std::borrow::Cow;

use nom::Parser;
use nom::combinator::opt;
use nom::multi::{many0_count, separated_list1};
use nom::sequence::{delimited, preceded};

use super::reader::Reader;
use super::reading::Reading;
use super::terms::{free_variables, substitute};
use super::token::{Parsed, argument, fail, group, next, peek, skip_spacing, token, tokens};
use crate::kernel::{Binder, Expr, Op};

pub enum Meaning {
    Unknown,
    /// A variable, so that `a(b+c)` is a product.
    Number,
    Value(Expr),
    /// The parameters and the body. A sequence `a_n` is the function named `a_`.
    Function(Vec<String>, Expr),
    /// Defined in a way that cannot be used.
    Unusable,
}

pub trait Scope {
    fn meaning(&self, name: &str) -> Meaning;

    /// Is told what a defined function is applied to.
    fn applied(&self, _name: &str, _args: &[Expr]) {}
}

#[rustfmt::skip]
fn is_greek(command: &str) -> bool {
    matches!(
        command,
        "alpha" | "beta" | "gamma" | "delta" | "epsilon" | "varepsilon" | "zeta" | "eta" | "theta"
            | "vartheta" | "kappa" | "lambda" | "mu" | "nu" | "xi" | "pi" | "rho" | "varrho"
            | "sigma" | "tau" | "upsilon" | "phi" | "varphi" | "chi" | "psi" | "omega" | "ell"
            | "hbar" | "Gamma" | "Delta" | "Theta" | "Lambda" | "Xi" | "Pi" | "Sigma" | "Upsilon"
            | "Phi" | "Psi" | "Omega"
    )
}

const DECORATIONS: [&str; 9] =
    ["\\bar", "\\hat", "\\tilde", "\\widehat", "\\widetilde", "\\vec", "\\mathbf", "\\boldsymbol", "\\mathrm"];

fn is_plain_letter(token: &str) -> bool {
    match token.strip_prefix('\\') {
        Some(command) => is_greek(command),
        None => token.starts_with(char::is_alphabetic),
    }
}

pub fn starts_letter(token: &str) -> bool {
    is_plain_letter(token) || token.len() > 1 && DECORATIONS.contains(&token)
}

/// The undecorated letters of some TeX.
pub fn letters_in(tex: &str) -> impl Iterator<Item = &str> {
    tokens(tex).map(|(token, _)| token).filter(|token| is_plain_letter(token))
}

/// TeX with one spelling of everything and no spacing, to serve as a name.
fn spelling(tex: &str) -> Cow<'_, str> {
    if tex.bytes().all(|byte| byte.is_ascii_graphic() && !matches!(byte, b'\\' | b'~')) {
        return tex.into();
    }
    let mut name = String::new();
    let mut after_command = false;
    for (token, _) in tokens(tex) {
        name.extend((after_command && token.starts_with(char::is_alphabetic)).then_some(' '));
        name.push_str(token);
        after_command = token.starts_with('\\');
    }
    name.into()
}

/// A letter with its decoration, and its subscript if it has one.
fn letter(input: &str) -> Parsed<'_, (Cow<'_, str>, Option<&str>)> {
    let (rest, base) = match next(input) {
        (rest, token) if is_plain_letter(token) => (rest, token.into()),
        (rest, decoration) if DECORATIONS.contains(&decoration) => match argument(rest)? {
            (rest, upright @ ("e" | "i")) if decoration == "\\mathrm" => (rest, upright.into()),
            (rest, inner) if tokens(inner).all(|(token, _)| is_plain_letter(token)) => {
                (rest, format!("{decoration}{{{}}}", spelling(inner)).into())
            }
            _ => return fail(input),
        },
        _ => return fail(input),
    };
    let (rest, subscript) = opt(preceded(token("_"), argument)).parse(rest)?;
    // In `a_\mathrm{max}` the subscript is more than its first token.
    if subscript.is_some_and(|single| single.starts_with('\\')) && rest.starts_with('{') {
        return fail(input);
    }
    Ok((rest, (base, subscript)))
}

fn with_subscript<'a>(base: Cow<'a, str>, subscript: Option<&str>) -> Cow<'a, str> {
    match subscript.map(spelling) {
        None => base,
        Some(index) if index.len() == 1 => [&base, "_", &index].concat().into(),
        Some(index) => [&base, "_{", &index, "}"].concat().into(),
    }
}

pub fn name(input: &str) -> Parsed<'_, String> {
    letter.map(|(base, subscript)| with_subscript(base, subscript).into_owned()).parse(input)
}

/// What a definition can have on its left: `x`, `L_0` or `f(x, y)`.
pub struct Head<'a> {
    pub name: Cow<'a, str>,
    pub parameters: Vec<String>,
    /// The `n` of `a_n`, which may define the sequence `a_`.
    pub index: Option<&'a str>,
}

pub fn head(side: &str) -> Option<Head<'_>> {
    if let [only] = side.as_bytes() {
        return only.is_ascii_alphabetic().then(|| Head { name: side.into(), parameters: Vec::new(), index: None });
    }
    let (rest, (base, subscript)) = letter(side).ok()?;
    let (rest, parameters) =
        opt(delimited(token("("), separated_list1(token(","), name), token(")"))).parse(rest).ok()?;
    if !peek(rest).is_empty() {
        return None;
    }
    let index =
        subscript.map(str::trim).filter(|index| is_plain_letter(index) && index.len() == 1 && parameters.is_none());
    Some(Head { name: with_subscript(base, subscript), parameters: parameters.unwrap_or_default(), index })
}

impl<'a> Reader<'a> {
    pub fn letter(&self, input: &'a str) -> Parsed<'a, Expr> {
        let (rest, (base, subscript)) = letter(input)?;
        if let Some(index) = subscript
            && let sequence = [&base, "_"].concat()
            && let Meaning::Function(parameters, body) = self.scope.meaning(&sequence)
        {
            return self.call(&sequence, &parameters, &body, vec![self.whole(index)?.1], 0, rest);
        }
        let name = with_subscript(base, subscript);
        let (rest, primes) = many0_count(token("'")).parse(rest)?;
        let is_applied = peek(rest) == "(";
        let meaning = if self.is_bound(&name) { Meaning::Number } else { self.scope.meaning(&name) };
        // `p(0)` and `u(t)` are values of a function, whatever else the letter means.
        let has_lone_argument = is_applied
            && group(rest).is_ok_and(|(_, inside)| {
                self::name(inside).is_ok_and(|(rest, _)| peek(rest).is_empty())
                    || inside.trim().bytes().all(|byte| byte.is_ascii_digit())
            });
        match meaning {
            Meaning::Function(parameters, body) if is_applied => {
                let (rest, args) = self.list("(", ")", rest)?;
                self.call(&name, &parameters, &body, args, primes, rest)
            }
            Meaning::Value(value) if is_applied && is_evaluated(&name, &value, rest) => fail(input),
            Meaning::Value(value) if primes == 0 && !has_lone_argument => self.inlined(value, &[], rest),
            Meaning::Function(..) | Meaning::Unusable => fail(input),
            Meaning::Value(_) if is_applied && !matches!(&*name, "\\pi" | "e" | "i") => fail(input),
            Meaning::Value(value) if primes == 0 => {
                if name == "\\pi" {
                    self.prefers(Reading::PI_AS_FUNCTION);
                }
                Ok((rest, value))
            }
            _ => {
                let is_product = || matches!(meaning, Meaning::Number) || self.stands_alone(&name);
                let is_call = is_applied && (primes > 0 || has_lone_argument || !is_product());
                let (after, arguments) = if is_call { group(rest)? } else { (rest, "") };
                // An unknown function or sequence is a variable only while its argument is fixed.
                if letters_in(subscript.unwrap_or_default())
                    .chain(letters_in(arguments))
                    .any(|letter| self.is_bound(letter))
                {
                    return fail(input);
                }
                let mut name = name.into_owned();
                name.extend(std::iter::repeat_n('\'', primes));
                if is_call {
                    name.extend(["(", &spelling(arguments), ")"]);
                }
                Ok((after, Expr::Variable(name)))
            }
        }
    }

    /// Whether the formula also has this letter with no bracket after it, as in `x(1-x)`.
    fn stands_alone(&self, name: &str) -> bool {
        let mut rest = tokens(self.formula);
        let is_function_like = matches!(name, "f" | "g" | "h") || name.starts_with(char::is_uppercase);
        !is_function_like
            && std::iter::from_fn(|| Some((rest.next()?.0, rest.rest)))
                .take(400)
                .any(|(token, after)| token == name && !matches!(peek(after), "(" | "_" | "'"))
    }

    /// Accepts the body of a definition, unless a binder around it would capture one of its letters.
    fn inlined(&self, body: Expr, parameters: &[String], rest: &'a str) -> Parsed<'a, Expr> {
        let mut free = Vec::new();
        free_variables(&body, &mut free);
        if free.iter().any(|name| self.is_bound(name) && !parameters.iter().any(|parameter| parameter == name)) {
            return fail(rest);
        }
        self.grow(body.size(), rest)?;
        Ok((rest, body))
    }

    fn call(
        &self,
        name: &str,
        parameters: &[String],
        body: &Expr,
        args: Vec<Expr>,
        primes: usize,
        rest: &'a str,
    ) -> Parsed<'a, Expr> {
        let (_, body) = self.inlined(body.clone(), parameters, rest)?;
        self.grow(body.size() * args.iter().map(Expr::size).max().unwrap_or(0) / 2, rest)?;
        self.scope.applied(name, &args);
        let value = match (primes, parameters) {
            _ if parameters.len() != args.len() => None,
            (0, _) => substitute(&body, &parameters.iter().map(String::as_str).zip(&args).collect::<Vec<_>>()),
            (1..=4, [x]) => Some(Expr::Bind(Binder::Derivative(primes as u8), x.clone(), args, Box::new(body))),
            _ => None,
        };
        value.map_or_else(|| fail(skip_spacing(rest)), |value| Ok((rest, value)))
    }
}

/// After `f = x^2 + 1`, `f(-1)` and `f(1/2)` are values of the polynomial, not multiples of it.
fn is_evaluated(name: &str, value: &Expr, bracket: &str) -> bool {
    (name.starts_with(['f', 'g', 'h', 'p', 'q', 'F', 'P', 'Q'])
        || name.starts_with("\\chi")
        || name.starts_with("\\Phi"))
        && group(bracket).is_ok_and(|(_, inside)| letters_in(inside).next().is_none())
        && value.any(&|part| matches!(part, Expr::Variable(_)))
}

/// `e^x` is `\exp x`.
pub fn power(base: Expr, exponent: Expr) -> Expr {
    match &base {
        Expr::Apply(Op::Exp, args) if args[..] == [Expr::from(1)] => Op::Exp.of([exponent]),
        _ => Op::Pow.of([base, exponent]),
    }
}

/// The name in a side that is one letter, with any subscript and no parameters.
pub fn lone_letter(side: &str) -> Option<Cow<'_, str>> {
    head(side).filter(|head| head.parameters.is_empty()).map(|head| head.name)
}
