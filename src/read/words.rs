//! Cuts a paragraph into sentences of words and formulas.

use smallvec::SmallVec;

use super::lexicon::{Cue, cue};
use super::plain::arithmetic_at;
use crate::model::{Body, Span};
use crate::parse::formula::{Chain, Cut, Sign, share_modulus, split};

/// A longer sentence is cut, which keeps the work on each one bounded.
const MAX_WORDS: usize = 400;

#[derive(Clone, Copy, Debug)]
pub struct Word {
    pub cue: Cue,
    pub span: Span,
    /// For `Cue::Formula`, an index into the sentence's chains.
    pub chain: u32,
}

#[derive(Debug, Default)]
pub struct Sentence {
    pub words: Vec<Word>,
    pub chains: Vec<Chain>,
}

/// A word in lower case, if it is short enough to be one that we know.
pub fn lowered<T>(word: &str, with: impl FnOnce(&str) -> T) -> T {
    if !word.bytes().any(|byte| byte.is_ascii_uppercase()) {
        return with(word);
    }
    let lower: SmallVec<[u8; 24]> = word.bytes().map(|byte| byte.to_ascii_lowercase()).collect();
    with(std::str::from_utf8(&lower).unwrap_or_default())
}

struct Cutter<'a> {
    text: &'a str,
    sentences: Vec<Sentence>,
    current: Sentence,
}

/// The sentences in `span`, leaving out what is `skipped`.
pub fn sentences(text: &str, body: &Body, span: Span, skipped: &[Span]) -> Vec<Sentence> {
    let mut marked: Vec<(Span, Option<Span>, Cue)> = Vec::new();
    marked.extend(
        span.select(&body.formulas, |formula| formula.tex)
            .iter()
            .map(|formula| (formula.span(), Some(formula.tex), Cue::Formula)),
    );
    marked.extend(span.select(&body.links, |link| link.span).iter().map(|link| (link.span, None, Cue::Citation)));
    marked.extend(
        span.select(&body.fact_mentions, |mention| mention.range.span())
            .iter()
            .map(|mention| (mention.range.span(), None, Cue::Citation)),
    );
    let silent = span
        .select(&body.comments, |comment| *comment)
        .iter()
        .chain(span.select(&body.code, |code| *code))
        .chain(skipped);
    marked.extend(silent.filter(|silent| span.contains(**silent)).map(|&silent| (silent, None, Cue::Other)));
    marked.sort_by_key(|(span, ..)| span.start);
    let (mut cutter, mut at) = (Cutter { text, sentences: Vec::new(), current: Sentence::default() }, span.start);
    for (place, tex, cue) in marked {
        if place.start < at {
            continue;
        }
        cutter.prose(Span { start: at, end: place.start });
        match tex {
            Some(tex) => cutter.formula(tex),
            None if cue == Cue::Citation => cutter.push(cue, place),
            None => {}
        }
        at = place.end;
    }
    cutter.prose(Span { start: at.min(span.end), end: span.end });
    cutter.end_sentence();
    cutter.sentences
}

impl Cutter<'_> {
    fn push(&mut self, cue: Cue, span: Span) {
        self.current.words.push(Word { cue, span, chain: self.current.chains.len() as u32 });
    }

    fn end_sentence(&mut self) {
        if !self.current.words.is_empty() {
            let next = Sentence { words: Vec::with_capacity(32), chains: Vec::new() };
            self.sentences.push(std::mem::replace(&mut self.current, next));
        }
    }

    fn formula(&mut self, tex: Span) {
        let (mut first, text) = (self.current.chains.len(), self.text);
        split(text, tex, |cut| match cut {
            Cut::Chain(chain) => self.chain(chain),
            Cut::Words(words) if text[words.range()].starts_with('\\') || !text[words.range()].is_ascii() => {
                let token = crate::parse::formula::spelling(&text[words.range()]).next().unwrap_or_default();
                self.push(cue(token), words);
            }
            Cut::Words(words) => {
                self.prose(words);
                first = first.min(self.current.chains.len());
            }
        });
        share_modulus(self.current.chains.iter_mut().skip(first));
    }

    fn chain(&mut self, mut chain: Chain) {
        if self.current.words.len() >= MAX_WORDS {
            self.end_sentence();
        }
        // A formula that starts with its sign goes on from the one just before it.
        let follows = self.current.words.last().is_some_and(|word| word.cue == Cue::Formula);
        if let Some(last) = self
            .current
            .chains
            .last_mut()
            .filter(|_| follows && !chain.signs.is_empty() && chain.sides[0].range().is_empty())
        {
            if last.sides.last().is_some_and(|side| side.range().is_empty()) {
                last.sides.pop();
                last.signs.pop();
            }
            last.sides.extend(chain.sides.drain(1..));
            last.signs.extend(chain.signs);
            return;
        }
        // `f\colon A\to B` is one formula, although it has a colon.
        if let [.., name, colon] = self.current.words[..]
            && name.cue == Cue::Formula
            && matches!(&self.text[colon.span.range()], ":" | "\\colon")
            && matches!(chain.signs.first(), Some((Sign::Other, _)))
            && let Some(name) = self.current.chains.last_mut().filter(|name| name.signs.is_empty())
        {
            name.signs.push((Sign::Maps, colon.span.start));
            name.sides.extend(chain.sides.pop());
            self.current.words.pop();
            return;
        }
        self.push(Cue::Formula, chain.span());
        self.current.chains.push(chain);
    }

    fn prose(&mut self, span: Span) {
        let (text, bytes, end) = (self.text, self.text.as_bytes(), span.end as usize);
        let (mut at, mut tried) = (span.start as usize, 0);
        while at < end {
            let start = at;
            at += 1;
            match bytes[start] {
                b' ' => {}
                b'0'..=b'9' | b'(' | b'-'
                    if start >= tried
                        && let (found, stop) = arithmetic_at(&text[..end], start)
                        && (tried = stop, found.is_some()).1 =>
                {
                    at = found.map_or(at, |found| found.end as usize);
                    found.into_iter().for_each(|found| self.formula(found));
                }
                byte if byte.is_ascii_alphanumeric() => {
                    let is_inside = |at: usize| {
                        bytes[at].is_ascii_alphanumeric()
                            || matches!(bytes[at], b'-' | b'\'')
                            || bytes[at] == b'.' && bytes.get(at + 1).is_some_and(u8::is_ascii_digit)
                    };
                    while at < end && is_inside(at) {
                        at += 1;
                    }
                    let word = &text[start..at];
                    self.push(if word.ends_with("n't") { Cue::Not } else { lowered(word, cue) }, Span::new(start, at));
                }
                mark @ (b'.' | b'?' | b'!') => {
                    let is_abbreviation = self.current.words.last().is_some_and(|word| {
                        word.span.end as usize == start
                            && word.cue != Cue::Formula
                            && matches!(&text[word.span.range()], "i" | "e" | "g" | "cf" | "resp" | "vs" | "Eq" | "eq")
                    });
                    if mark == b'?' {
                        self.push(Cue::Question, Span::new(start, at));
                    }
                    if !is_abbreviation && bytes.get(at) != Some(&b'.') {
                        self.end_sentence();
                    }
                }
                b',' | b';' | b':' | b'(' | b')' => self.push(cue(&text[start..at]), Span::new(start, at)),
                b'"' => self.push(Cue::Quote, Span::new(start, at)),
                0xe2 if text[start..].starts_with(['“', '”']) => self.push(Cue::Quote, Span::new(start, start + 3)),
                // An entry of a list or a row of a table stands alone.
                b'\n' if text[at..end].trim_start_matches(' ').starts_with("- ") || text[at..end].starts_with('|') => {
                    self.end_sentence()
                }
                b'|' | b'&' => self.push(Cue::Pause, Span::new(start, at)),
                _ => {}
            }
        }
    }
}
