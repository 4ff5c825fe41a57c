//! Where Markdown has code blocks and quotes. pulldown-cmark knows how they nest in lists and in each other.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use super::bytes::lines;
use super::labels::Labels;
use crate::model::{Body, Fence, PAD, Span, unpadded};

#[derive(Default)]
pub struct Structure {
    /// In order, with the fence if it has one.
    pub code: Vec<(Span, Option<Fence>)>,
    quotes: Vec<Span>,
}

/// Whether a line can open a block that matters here. Most texts have none, and are not parsed.
fn may_open_block(line: &str) -> bool {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit() || " \t\x0c-+*.)".contains(c));
    let indented = line.trim_start_matches(PAD);
    rest.starts_with(['>', '`', '~']) || indented.starts_with("    ") || indented.starts_with('\t')
}

impl Structure {
    pub fn of(text: &str, region: Span) -> Self {
        let mut found = Self::default();
        if !lines(text, region).any(|line| may_open_block(&text[line.range()])) {
            return found;
        }
        let written = &text[region.range()];
        // For each pad, the offset at which the parser would have seen it.
        let pads: Vec<_> = written.match_indices(PAD).enumerate().map(|(earlier, (at, _))| at - earlier).collect();
        let start = |at: usize| region.start as usize + at + pads.partition_point(|&pad| pad <= at);
        let end = |at: usize| region.start as usize + at + pads.partition_point(|&pad| pad < at);
        for (event, range) in Parser::new(&unpadded(written)).into_offset_iter() {
            let span = Span::new(start(range.start).min(end(range.end)), end(range.end));
            match event {
                Event::Start(Tag::BlockQuote(_)) => found.quotes.push(span),
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => {
                    found.code.push((span.trimmed(text), Some(fence(text, span.trimmed(text)))));
                }
                Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) if !is_indented_prose(text, span) => {
                    found.code.push((span.trimmed(text), None));
                }
                _ => {}
            }
        }
        found
    }
}

/// Authors indent displays and steps for looks, and mean no code by it.
fn is_indented_prose(text: &str, block: Span) -> bool {
    let block = text[block.range()].trim_start();
    let has_formulas = block.contains('\\') && super::unescaped_dollars(block.as_bytes()).count().is_multiple_of(2);
    has_formulas || block.starts_with("$$") || block.starts_with('[') || Labels(text).step(block).is_ok()
}

fn fence(text: &str, span: Span) -> Fence {
    let first = lines(text, span).next().unwrap_or(span);
    let last = lines(text, span).skip(1).last().filter(|line| text[line.range()].trim_end().ends_with(['`', '~']));
    let info = text[first.range()].trim_start_matches(['`', '~']);
    let language = Span { start: first.end - info.len() as u32, ..first }.trimmed(text);
    Fence { span, language, code: Span { start: first.end, end: last.map_or(span.end, |line| line.start) } }
}

/// `text` with `PAD` for the quote markers inside formulas, if there are any.
pub fn without_quote_markers(text: &str, regions: &[Span], body: &Body) -> Option<String> {
    let mut quotes: Vec<_> = regions.iter().flat_map(|&region| Structure::of(text, region).quotes).collect();
    quotes.sort();
    let mut bytes = None;
    // Each quote that holds a formula takes one more marker off its lines.
    for formula in quotes.iter().flat_map(|quote| quote.select(&body.formulas, |formula| formula.tex)) {
        for line in lines(text, formula.tex).skip(1) {
            let line = &mut bytes.get_or_insert_with(|| text.as_bytes().to_vec())[line.range()];
            if let Some(marker @ b'>') = line.iter_mut().find(|byte| !byte.is_ascii_whitespace()) {
                *marker = PAD as u8;
            }
        }
    }
    String::from_utf8(bytes?).ok()
}

/// Whether a line of `text` is quoted.
pub fn has_quote(text: &str) -> bool {
    let is_first =
        |at: usize| text[..at].bytes().rev().find(|byte| !b" \t\x0c".contains(byte)).is_none_or(|byte| byte == b'\n');
    memchr::memchr_iter(b'>', text.as_bytes()).any(is_first)
}
