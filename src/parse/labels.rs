//! The grammar of step and fact labels, and of their ranges and lists.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while, take_while_m_n};
use nom::character::complete::{char, one_of, satisfy};
use nom::combinator::{consumed, map_res, not, opt, recognize};
use nom::sequence::{delimited, preceded, separated_pair, terminated};
use nom::{IResult, Offset, Parser};

use crate::model::{FactLabel, FactRange, LabelRange, Span, Spanned, StepLabel, StepRange};

type Parsed<'a, T> = IResult<&'a str, T, ()>;

pub fn parse_step_label(text: &str) -> Option<StepLabel> {
    step_label(text.trim()).ok().filter(|(rest, _)| rest.is_empty()).map(|(_, label)| label)
}

fn number(input: &str) -> Parsed<'_, u32> {
    map_res(take_while_m_n(1, 6, |c: char| c.is_ascii_digit()), str::parse).parse(input)
}

fn word_end(input: &str) -> Parsed<'_, ()> {
    not(satisfy(|c| c.is_alphanumeric() || c == '%' || c == '_')).parse(input)
}

pub fn blank(input: &str) -> Parsed<'_, &str> {
    take_while(char::is_whitespace).parse(input)
}

fn step_label(input: &str) -> Parsed<'_, StepLabel> {
    let label = separated_pair(number, char('.'), number).map(|(phase, index)| StepLabel { phase, index });
    terminated(label, (word_end, not((char('.'), number)))).parse(input)
}

fn fact_label(input: &str) -> Parsed<'_, FactLabel> {
    let label =
        (one_of("FALCfalc"), number).map(|(letter, number)| FactLabel { letter: letter.to_ascii_uppercase(), number });
    terminated(label, word_end).parse(input)
}

pub fn step_keyword(input: &str) -> Parsed<'_, &str> {
    let keyword = |word: &str| input.split_at_checked(word.len()).filter(|(start, _)| start.eq_ignore_ascii_case(word));
    keyword("steps").or_else(|| keyword("step")).map(|(word, rest)| (rest, word)).ok_or(nom::Err::Error(()))
}

fn range_mark(input: &str) -> Parsed<'_, &str> {
    delimited(blank, alt((tag("through"), tag("to"), tag("--"), tag("–"), tag("-"))), blank).parse(input)
}

/// What joins the members of a list: a comma, a conjunction or both.
pub fn list_mark(input: &str) -> Parsed<'_, &str> {
    let conjunction = || alt((tag("and"), tag("or"), tag("&"), tag("/")));
    let mark = alt((recognize((char(','), opt((blank, conjunction())))), conjunction()));
    delimited(blank, mark, blank).parse(input)
}

/// Parsers that give spans. Their input is a slice of the text held here.
#[derive(Clone, Copy)]
pub struct Labels<'a>(pub &'a str);

impl<'a> Labels<'a> {
    pub fn span(self, part: &str) -> Span {
        let start = self.0.offset(part);
        Span::new(start, start + part.len())
    }

    pub fn step(self, input: &'a str) -> Parsed<'a, Spanned<StepLabel>> {
        consumed(step_label).map(|(text, value)| Spanned { value, span: self.span(text) }).parse(input)
    }

    pub fn fact(self, input: &'a str) -> Parsed<'a, Spanned<FactLabel>> {
        consumed(fact_label).map(|(text, value)| Spanned { value, span: self.span(text) }).parse(input)
    }

    /// `[F1]`, perhaps in bold.
    pub fn fact_opener(self, input: &'a str) -> Parsed<'a, Spanned<FactLabel>> {
        let (open, close) = ((opt(tag("**")), char('[')), (char(']'), not(char('(')), opt(tag("**"))));
        delimited(open, |input| self.fact(input), close).parse(input)
    }

    pub fn step_range(self, input: &'a str) -> Parsed<'a, StepRange> {
        let label = |input| self.step(input);
        (label, opt(preceded(range_mark, label))).map(|(first, last)| LabelRange { first, last }).parse(input)
    }

    /// `F1`, `F1–F3`, or `F1]–[F3`.
    pub fn fact_range(self, input: &'a str) -> Parsed<'a, FactRange> {
        let label = |input| self.fact(input);
        let mark = alt((range_mark, delimited(char(']'), range_mark, char('['))));
        (label, opt(preceded(mark, label))).map(|(first, last)| LabelRange { first, last }).parse(input)
    }
}
