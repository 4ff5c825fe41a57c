//! Letters and other names, with their decorations, subscripts and arguments.

use std::borrow::Cow;

use super::expression::Parser;
use super::term::{Kind, Name, Term};
use super::token::{argument, next, peek, skip_spacing, spelling, tokens};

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

#[rustfmt::skip]
fn takes_a_name(command: &str) -> bool {
    matches!(
        command,
        "\\bar" | "\\hat" | "\\tilde" | "\\widehat" | "\\widetilde" | "\\overline" | "\\vec" | "\\dot" | "\\ddot"
            | "\\mathbf" | "\\boldsymbol" | "\\mathrm" | "\\mathbb" | "\\mathcal" | "\\mathsf" | "\\mathscr"
            | "\\mathfrak" | "\\mathit" | "\\operatorname" | "\\text" | "\\underline"
    )
}

/// These apply to what follows, with or without brackets.
fn is_operator(name: &str) -> bool {
    matches!(name, "\\Pr" | "\\dim" | "\\deg" | "\\nabla" | "\\#" | "\\Re" | "\\Im" | "\\arg" | "\\ker" | "\\angle")
        || name.starts_with("\\operatorname")
        || matches!(name, "\\mathbb E" | "\\mathbb P")
}

pub fn is_letter(token: &str) -> bool {
    match token.strip_prefix('\\') {
        Some(command) => is_greek(command),
        None => token.starts_with(|c: char| c.is_ascii_alphabetic() || ('Α'..='ω').contains(&c)),
    }
}

/// The undecorated letters of some TeX, without those of words and of names in special fonts.
pub fn letters_in(tex: &str) -> impl Iterator<Item = &str> {
    let mut input = tokens(tex);
    std::iter::from_fn(move || {
        loop {
            let (token, _) = input.next()?;
            if matches!(token, "\\text" | "\\operatorname" | "\\mathrm" | "\\mathbb" | "\\begin" | "\\end") {
                input.rest = argument(input.rest).map_or(input.rest, |(rest, _)| rest);
            } else if is_letter(token) {
                return Some(token);
            }
        }
    })
}

impl<'a> Parser<'a> {
    pub fn starts_name(&self) -> bool {
        let token = self.peek();
        is_letter(token) || token.len() > 1 && (takes_a_name(token) || is_operator(token))
    }

    /// A letter with its decoration.
    pub fn letter(&mut self) -> Option<Cow<'a, str>> {
        let token = self.take();
        if !takes_a_name(token) {
            return (is_letter(token) || is_operator(token) || matches!(token, "0" | "1")).then_some(token.into());
        }
        let inner = self.argument()?.trim();
        if token == "\\mathrm" && matches!(inner, "e" | "i") {
            return Some(inner.into());
        }
        let is_word = token == "\\text" || tokens(inner).all(|(part, _)| is_letter(part) || part == "1");
        let name: String = if token == "\\text" { inner.into() } else { spelling(inner).collect() };
        let token = if token == "\\mathrm" && name.len() > 1 { "\\operatorname" } else { token };
        is_word.then(|| if name.len() == 1 { format!("{token} {name}") } else { format!("{token}{{{name}}}") }.into())
    }

    pub fn name(&mut self) -> Option<Term<'a>> {
        let start = self.rest;
        let mut name = Name { letter: self.letter()?, subscripts: Vec::new(), primes: 0, arguments: Vec::new() };
        let mut exponent = None;
        loop {
            match next(self.rest) {
                (rest, "'") if name.primes < 8 => (self.rest, name.primes) = (rest, name.primes + 1),
                (rest, "_") if name.subscripts.is_empty() => {
                    self.rest = rest;
                    let mut tex = self.argument()?;
                    // In `a_\mathrm{max}` the subscript is more than its first token.
                    if takes_a_name(tex) {
                        self.argument()?;
                        tex = &rest[..rest.len() - self.rest.len()];
                    }
                    name.subscripts = self.list_in(tex);
                }
                (rest, "^") if let Ok((after, raised)) = argument(rest) => {
                    match raised.trim() {
                        mark @ ("*" | "\\ast" | "\\star" | "+" | "-" | "\\dagger") => {
                            name.letter = format!("{}^{mark}", name.letter).into()
                        }
                        "\\prime" => name.primes += 1,
                        // `f^{(2)}` is a derivative or an index.
                        index if index.starts_with('(') && next(super::token::group(index).ok()?.0).1.is_empty() => {
                            name.letter = format!("{}^()", name.letter).into();
                            name.subscripts.push(self.term_in(raised));
                        }
                        // The subscript of `x^2_i` belongs to the letter.
                        _ if peek(after) == "_" && exponent.is_none() => exponent = Some(self.term_in(raised)),
                        _ => break,
                    }
                    self.rest = after;
                }
                _ => break,
            }
        }
        let is_expectation = name.letter.len() > 1 && !is_letter(&name.letter) || matches!(&*name.letter, "E" | "P");
        let is_tight = !self.is_spaced() && exponent.is_none();
        if self.peek() == "(" && is_tight || self.peek() == "[" && is_expectation {
            let inside = self.group(if self.peek() == "(" { ")" } else { "]" })?;
            name.arguments = self.list_in(inside);
        } else if is_operator(&name.letter) && self.starts_factor() && !skip_spacing(self.rest).starts_with(['^', '_'])
        {
            name.arguments = vec![self.nested(Self::factor)?];
        }
        let term = self.term(start, Kind::Name(Box::new(name)));
        Some(match exponent {
            Some(exponent) => self.applied(start, super::Function::Power, vec![term, exponent]),
            None => term,
        })
    }
}
