//! TeX's tokens, with spacing dropped and synonyms (Unicode among them) given one spelling.

use nom::IResult;
use nom::error::{Error, ErrorKind};

use crate::parse::{by_byte, is_same_token};

pub type Parsed<'a, T> = IResult<&'a str, T>;

pub fn fail<T>(input: &str) -> Parsed<'_, T> {
    Err(nom::Err::Error(Error::new(input, ErrorKind::Fail)))
}

/// The first command or character of `input`, as written.
fn raw(input: &str) -> &str {
    let length = match input.as_bytes() {
        [] => 0,
        [b'\\', rest @ ..] => match rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count() {
            0 => input.ceil_char_boundary(2),
            letters => 1 + letters,
        },
        _ => input.ceil_char_boundary(1),
    };
    &input[..length]
}

/// The usual spelling of a token, which is empty for spacing and sizing.
fn canonical(token: &str) -> &str {
    match token.as_bytes() {
        b"\\," | b"\\;" | b"\\:" | b"\\!" | b"\\ " | b"\\\n" | b"\\\r" | b"\\thinspace" | b"\\enspace" => "",
        b"\\left" | b"\\right" | b"\\big" | b"\\Big" | b"\\bigg" | b"\\Bigg" | b"\\bigl" | b"\\bigr" | b"\\Bigl"
        | b"\\Bigr" => "",
        b"\\biggl" | b"\\biggr" | b"\\Biggl" | b"\\Biggr" | b"\\displaystyle" | b"\\textstyle" | b"\\limits"
        | b"\\nolimits" => "",
        b"\\nonumber" | b"\\notag" => "",
        b"\\leq" | b"\\leqslant" => "\\le",
        b"\\geq" | b"\\geqslant" => "\\ge",
        b"\\neq" => "\\ne",
        b"\\lt" => "<",
        b"\\gt" => ">",
        b"\\times" => "\\cdot",
        b"\\dfrac" | b"\\tfrac" | b"\\cfrac" => "\\frac",
        b"\\dbinom" | b"\\tbinom" => "\\binom",
        b"\\lvert" | b"\\rvert" | b"\\vert" => "|",
        b"\\lVert" | b"\\rVert" | b"\\Vert" => "\\|",
        b"\\dotsb" | b"\\dotsc" | b"\\dotsm" => "\\dots",
        b"\\coloneq" => "\\coloneqq",
        b"\\lbrack" => "[",
        b"\\rbrack" => "]",
        b"\\lbrace" => "\\{",
        b"\\rbrace" => "\\}",
        b"\\ldots" | b"\\cdots" => "\\dots",
        b"\\qquad" => "\\quad",
        b"\\textrm" | b"\\hbox" | b"\\textnormal" | b"\\mbox" | b"\\textit" | b"\\textbf" => "\\text",
        b"\\Rightarrow" | b"\\Longrightarrow" | b"\\therefore" => "\\implies",
        b"\\Leftarrow" | b"\\impliedby" | b"\\Leftrightarrow" | b"\\Longleftrightarrow" => "\\iff",
        [b'\\', ..] => token,
        _ => from_unicode(token),
    }
}

fn from_unicode(token: &str) -> &str {
    match token {
        "\u{a0}" | "\u{2009}" => "",
        "≤" => "\\le",
        "≥" => "\\ge",
        "≠" => "\\ne",
        "≈" => "\\approx",
        "≡" => "\\equiv",
        "∈" => "\\in",
        "∉" => "\\notin",
        "∣" => "\\mid",
        "∤" => "\\nmid",
        "−" => "-",
        "×" | "·" | "⋅" => "\\cdot",
        "÷" => "\\div",
        "π" => "\\pi",
        "ε" => "\\varepsilon",
        "√" => "\\sqrt",
        "∞" => "\\infty",
        "°" => "\\degree",
        "⌊" => "\\lfloor",
        "⌋" => "\\rfloor",
        "⌈" => "\\lceil",
        "⌉" => "\\rceil",
        "…" => "\\dots",
        "⇒" | "⟹" => "\\implies",
        "⇔" | "⟺" => "\\iff",
        _ => token,
    }
}

/// The tokens of a text, each with the input from its start.
#[derive(Clone)]
pub struct Tokens<'a> {
    pub rest: &'a str,
}

pub fn tokens(rest: &str) -> Tokens<'_> {
    Tokens { rest }
}

/// The tokens without braces, so that `x^{2}` and `x^2` are spelt alike.
pub fn spelling(tex: &str) -> impl Iterator<Item = &str> {
    tokens(tex).map(|(token, _)| token).filter(|token| !matches!(*token, "{" | "}"))
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (&'a str, &'a str);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let from = self.rest;
            let token = match from.as_bytes().first()? {
                b'\t'..=b'\r' | b' ' | b'~' => {
                    self.rest = &from[1..];
                    continue;
                }
                b'\\' | 0x80.. => self.long_token(),
                _ => {
                    self.rest = &from[1..];
                    &from[..1]
                }
            };
            if !token.is_empty() {
                return Some((token, from));
            }
        }
    }
}

impl<'a> Tokens<'a> {
    fn long_token(&mut self) -> &'a str {
        let written = raw(self.rest);
        self.rest = &self.rest[written.len()..];
        // A point after these is an empty bracket.
        if matches!(written, "\\left" | "\\right") {
            self.rest = self.rest.strip_prefix('.').unwrap_or(self.rest);
        }
        canonical(written)
    }
}

/// The next token, which is empty at the end, and what follows it.
#[inline]
pub fn next(input: &str) -> (&str, &str) {
    let mut tokens = tokens(input);
    let token = tokens.next().map_or("", |(token, _)| token);
    (tokens.rest, token)
}

#[inline]
pub fn peek(input: &str) -> &str {
    next(input).1
}

/// `input` from its first token.
pub fn skip_spacing(input: &str) -> &str {
    tokens(input).next().map_or(&input[input.len()..], |(_, from)| from)
}

#[inline(always)]
pub fn token<'a>(wanted: &'static str) -> impl Fn(&'a str) -> Parsed<'a, &'a str> {
    #[inline(always)]
    move |input| match next(input) {
        (rest, found) if is_same_token(found.as_bytes(), wanted.as_bytes()) => Ok((rest, found)),
        _ => fail(input),
    }
}

/// 1 for a token that opens a group, -1 for one that closes it. Kinds mix, as in `(0, 1]`.
#[inline]
pub fn nesting(token: &str) -> isize {
    match *token.as_bytes() {
        [mark] => by_byte!(mark; b'(' | b'[' | b'{' => 1, b')' | b']' | b'}' => u8::MAX) as i8 as isize,
        _ => match token {
            "\\{" | "\\langle" | "\\lfloor" | "\\lceil" | "\\begin" => 1,
            "\\}" | "\\rangle" | "\\rfloor" | "\\rceil" | "\\end" => -1,
            _ => 0,
        },
    }
}

/// What stands between an opening token and its match.
pub fn group(input: &str) -> Parsed<'_, &str> {
    let mut tokens = tokens(input);
    let mut depth = tokens.next().map_or(0, |(token, _)| nesting(token));
    let inside = tokens.rest;
    while depth > 0
        && let Some((token, from)) = tokens.next()
    {
        depth += nesting(token);
        if depth == 0 {
            return Ok((tokens.rest, &inside[..inside.len() - from.len()]));
        }
    }
    fail(input)
}

/// A command's argument: a braced group, or else one token.
pub fn argument(input: &str) -> Parsed<'_, &str> {
    let input = skip_spacing(input);
    match raw(input) {
        "{" => group(input),
        "" => fail(input),
        single => Ok((&input[single.len()..], single)),
    }
}
