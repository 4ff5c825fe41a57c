//! An item's text as sentences of plain words with formulas among them.

use std::ops::Range;

use crate::model::{BlockKind, Body, Item, Role, Span};
use crate::parse::formula::{Chain, Cut, share_modulus, split};
use crate::parse::{MAX_FORMULA_BYTES, by_byte};

/// The word that stands for a chain, and the one for a link or code.
pub const FORMULA: &str = "$";
const OPAQUE: u8 = b'@';
/// How far, in bytes, a cue is looked for. Only a sentence that never ends is longer.
const REACH: u32 = 1500;

/// A chain in its place.
pub struct Piece {
    pub chain: Chain,
    pub span: Span,
    /// An index into `Body::formulas`.
    pub formula: usize,
    pub sentence: Span,
    pub unit: Unit,
}

/// A stretch of text that has its own letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// The statement and what is given.
    Preamble,
    Step(usize),
    /// A fact or a paragraph of remarks, by where it starts.
    Aside(u32),
}

pub struct Passage<'a> {
    pub item: &'a Item,
    pub body: &'a Body,
    pub text: &'a str,
    /// `text` in lower case, with each chain as a run of `$`, and links, code and tags taken out.
    plain: String,
    pub pieces: Vec<Piece>,
    sentence_starts: Vec<u32>,
}

impl<'a> Passage<'a> {
    pub fn new(item: &'a Item) -> Self {
        let (body, text) = (item.body(), item.source.prose());
        let mut plain = vec![b' '; text.len()];
        let restore = |plain: &mut [u8], span: Span| {
            plain[span.range()].copy_from_slice(&text.as_bytes()[span.range()]);
            plain[span.range()].make_ascii_lowercase();
        };
        body.blocks.iter().for_each(|block| restore(&mut plain, block.span));
        let opaque = body.links.iter().map(|link| link.span).chain(body.fences.iter().map(|fence| fence.span));
        opaque.for_each(|span| plain[span.range()].fill(OPAQUE));
        let labels = body.steps.iter().flat_map(|step| step.brackets.iter().copied().chain([step.label.span]));
        labels.chain(body.comments.iter().copied()).for_each(|span| plain[span.range()].fill(b' '));
        // A few sizes let the allocator use the same memory for item after item.
        let mut pieces: Vec<Piece> = Vec::with_capacity((body.formulas.len() * 5 / 4).next_power_of_two());
        for (index, formula) in body.formulas.iter().enumerate() {
            plain[formula.span().range()].fill(b' ');
            if formula.tex.range().len() > MAX_FORMULA_BYTES {
                continue;
            }
            let first = pieces.len();
            split(text, formula.tex, |cut| match cut {
                Cut::Words(span) => restore(&mut plain, span),
                Cut::Chain(chain) => {
                    let span = chain.span();
                    plain[span.range()].fill(b'$');
                    pieces.push(Piece { chain, span, formula: index, sentence: span, unit: Unit::Preamble });
                }
            });
            if pieces.len() > first + 1 {
                share_modulus(pieces[first..].iter_mut().map(|piece| &mut piece.chain));
            }
        }
        // Every span above covers whole characters.
        let plain = String::from_utf8(plain).unwrap_or_else(|_| " ".repeat(text.len()));
        let sentence_starts = sentence_starts(&plain, body);
        let mut passage = Self { item, body, text, plain, pieces: Vec::new(), sentence_starts };
        let mut current = (Span::default(), Unit::Preamble);
        for piece in &mut pieces {
            if piece.span.start >= current.0.end {
                current = (passage.sentence_at(piece.span.start), unit_at(body, piece.span.start));
            }
            (piece.sentence, piece.unit) = current;
        }
        passage.pieces = pieces;
        passage
    }

    pub fn sentence_at(&self, offset: u32) -> Span {
        let next = self.sentence_starts.partition_point(|&start| start <= offset);
        let start = self.sentence_starts[..next].last().copied().unwrap_or(0);
        Span { start, end: self.sentence_starts.get(next).copied().unwrap_or(self.text.len() as u32) }
    }

    pub fn tex(&self, span: Span) -> &'a str {
        &self.text[span.range()]
    }

    /// The places of the pieces in `span`.
    pub fn places_in(&self, span: Span) -> Range<usize> {
        let place = |offset| self.pieces.partition_point(|piece| piece.span.start < offset);
        place(span.start)..place(span.end)
    }

    /// The words, punctuation marks and formulas in `span`.
    pub fn words(&self, span: Span) -> Words<'_> {
        let (start, end) =
            (self.plain.ceil_char_boundary(span.start as usize), self.plain.floor_char_boundary(span.end as usize));
        Words { plain: &self.plain, start, end: end.max(start) }
    }

    /// The words in `span` that start with `prefix`.
    pub fn words_starting<'p>(&'p self, prefix: &'p str, span: Span) -> impl Iterator<Item = Word<'p>> {
        let starts = memchr::memmem::find_iter(self.plain.as_bytes().get(span.range()).unwrap_or_default(), prefix);
        let starts = starts.map(move |at| span.start as usize + at);
        let starts = starts.filter(|&at| at == 0 || class(self.plain.as_bytes()[at - 1]) != 1);
        starts.filter_map(|at| self.words(Span::new(at, self.plain.len())).next())
    }

    /// A piece's sentence, as far as cues are looked for.
    pub fn vicinity(&self, place: usize) -> Span {
        let Piece { span, sentence, .. } = &self.pieces[place];
        Span { start: sentence.start.max(span.start.saturating_sub(REACH)), end: sentence.end.min(span.end + REACH) }
    }

    /// The words of its sentence before a piece, nearest first.
    pub fn before(&self, place: usize) -> std::iter::Rev<Words<'_>> {
        self.words(Span { end: self.pieces[place].span.start, ..self.vicinity(place) }).rev()
    }

    pub fn after(&self, place: usize) -> Words<'_> {
        self.words(Span { start: self.pieces[place].span.end, ..self.vicinity(place) })
    }

    /// The other words of a piece's sentence.
    pub fn around(&self, place: usize) -> impl Iterator<Item = Word<'_>> {
        self.before(place).chain(self.after(place))
    }
}

fn unit_at(body: &Body, offset: u32) -> Unit {
    let Some(block) = body.block_at(offset) else { return Unit::Aside(offset) };
    let before_steps = body.steps.first().is_none_or(|step| offset < step.span.start);
    match (block.kind, body.role_at(offset)) {
        (BlockKind::Step(step), _) => Unit::Step(step),
        (BlockKind::Fact(fact), _) => Unit::Aside(body.facts[fact].text.start),
        (BlockKind::Given, _) | (_, Role::Statement | Role::Refuted) => Unit::Preamble,
        (_, Role::Facts | Role::Proof) if before_steps => Unit::Preamble,
        _ => Unit::Aside(block.span.start),
    }
}

fn sentence_starts(plain: &str, body: &Body) -> Vec<u32> {
    let bytes = plain.as_bytes();
    let mut starts = Vec::new();
    let mut previous: Option<(BlockKind, u8)> = None;
    for block in &body.blocks {
        let text = &plain[block.span.range()];
        // A sentence runs on through a formula that is displayed as a paragraph of its own.
        let is_display = text.trim_start().starts_with('$');
        if !previous.is_some_and(|(kind, last)| kind == block.kind && (is_display || matches!(last, b'$' | b','))) {
            starts.push(block.span.start);
        }
        previous = text.trim_end().bytes().last().map(|last| (block.kind, last));
        for at in memchr::memchr3_iter(b'.', b'?', b'\n', text.as_bytes()).map(|at| at + block.span.start as usize) {
            let ends = match bytes[at] {
                b'\n' => {
                    matches!(plain[at..].trim_start_matches(['\n', ' ']).as_bytes(), [b'-' | b'*' | b'|', b' ', ..])
                }
                _ => {
                    bytes.get(at + 1).is_none_or(|next| next.is_ascii_whitespace() || *next == b'*')
                        && !ends_in_abbreviation(&bytes[..at])
                }
            };
            starts.extend(ends.then_some(at as u32 + 1));
        }
    }
    starts.dedup();
    starts
}

/// Runs at every full stop, where a pattern is much quicker than a list of strings.
fn ends_in_abbreviation(text: &[u8]) -> bool {
    match text {
        [rest @ .., b'c', b'f']
        | [rest @ .., b'v', b's']
        | [rest @ .., b'v', b'i', b'z']
        | [rest @ .., b'r', b'e', b's', b'p']
        | [rest @ .., b'i', b'.', b'e']
        | [rest @ .., b'e', b'.', b'g'] => !rest.last().is_some_and(u8::is_ascii_alphabetic),
        _ => false,
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Word<'p> {
    pub text: &'p str,
    pub span: Span,
}

#[derive(Clone)]
pub struct Words<'p> {
    plain: &'p str,
    start: usize,
    end: usize,
}

/// Bytes of one class make one word. Class 0 is skipped, and a mark of class 4 stands alone.
fn class(byte: u8) -> u8 {
    by_byte!(byte; b'a'..=b'z' | b'0'..=b'9' => 1, b'$' => 2, OPAQUE => 3, b',' | b';' | b':' | b'(' | b')' | b'?' => 4)
}

impl<'p> Words<'p> {
    fn word(&self, start: usize, end: usize) -> Word<'p> {
        let text = &self.plain[start..end];
        Word { text: if class(text.as_bytes()[0]) == 1 { text } else { &text[..1] }, span: Span::new(start, end) }
    }
}

impl<'p> Iterator for Words<'p> {
    type Item = Word<'p>;

    fn next(&mut self) -> Option<Word<'p>> {
        let bytes = &self.plain.as_bytes()[..self.end];
        let start = self.start + bytes[self.start..].iter().position(|&byte| class(byte) != 0)?;
        let kind = class(bytes[start]);
        self.start =
            start + 1 + bytes[start + 1..].iter().take_while(|&&byte| kind != 4 && class(byte) == kind).count();
        Some(self.word(start, self.start))
    }
}

impl<'p> DoubleEndedIterator for Words<'p> {
    fn next_back(&mut self) -> Option<Word<'p>> {
        let bytes = &self.plain.as_bytes()[self.start..self.end];
        let last = bytes.iter().rposition(|&byte| class(byte) != 0)?;
        let kind = class(bytes[last]);
        self.end = self.start + last
            - bytes[..last].iter().rev().take_while(|&&byte| kind != 4 && class(byte) == kind).count();
        Some(self.word(self.end, self.start + last + 1))
    }
}
