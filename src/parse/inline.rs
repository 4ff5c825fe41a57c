//! Finds formulas, code, comments and links, and masks them so that later passes see only prose.
//! A formula ends at the next unescaped dollar, even after a space, which no Markdown parser allows.

use memchr::{memchr, memmem};

use super::by_byte;
use super::structure::Structure;
use crate::model::{Body, Delimiter, Flaw, FlawKind, Formula, Link, Span};

/// What each byte of a masked formula, code span, fence or link becomes. Comments become spaces.
pub const FORMULA: u8 = b'$';
pub const CODE: u8 = b'`';
pub const LINK: u8 = b'@';

/// Each width of unclosed backticks costs a search to the end of the paragraph.
const WIDEST_CODE_MARK: usize = 16;

/// The formulas of a short text, such as a title.
pub fn formulas_in(text: &str) -> Vec<Formula> {
    Body::of_line(text).formulas
}

impl Body {
    /// The formulas, links and flaws of a short text, such as a title.
    pub fn of_line(text: &str) -> Self {
        let mut body = Self::default();
        mask(text, &[Span::new(0, text.len())], &mut body);
        body
    }
}

/// Scans the `regions` of `text` into `body`, and returns `text` masked, at the same offsets.
pub fn mask(text: &str, regions: &[Span], body: &mut Body) -> String {
    let mut masked = text.as_bytes().to_vec();
    for region in regions {
        let mut start = region.start;
        let end = (Span { start: region.end, ..*region }, None);
        for (code, fence) in Structure::of(text, *region).code.into_iter().chain([end]) {
            // An indented line in the middle of a display or a comment is no code.
            let before = &text[start as usize..code.start as usize];
            let is_open = || before.matches("$$").count() % 2 == 1 || before.rfind("<!--") > before.rfind("-->");
            if fence.is_none() && !code.range().is_empty() && before.len() < 1 << 14 && is_open() {
                continue;
            }
            let text = &text[..code.start as usize];
            Scanner { text, start: start as usize, masked: &mut masked, body, paragraph: (0, 0), unclosed: [0; 5] }
                .run();
            masked[code.range()].fill(CODE);
            body.code.extend(Some(code).filter(|code| code.start < code.end));
            body.fences.extend(fence);
            start = code.end;
        }
    }
    // Masks cover whole characters with ASCII.
    String::from_utf8(masked).unwrap_or_default()
}

pub fn unescaped_dollars(text: &[u8]) -> impl Iterator<Item = usize> {
    let is_unescaped = |&at: &usize| text[..at].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 0;
    memchr::memchr_iter(b'$', text).filter(is_unescaped)
}

struct Scanner<'a> {
    text: &'a str,
    start: usize,
    masked: &'a mut [u8],
    body: &'a mut Body,
    /// Where the first construct of the current paragraph starts, and where the paragraph ends.
    paragraph: (usize, usize),
    /// For each closer, how far it is known to be absent. This keeps the scan linear.
    unclosed: [usize; 5],
}

#[derive(Clone, Copy)]
enum Closer {
    Display,
    Paren,
    Bracket,
    Link,
    Comment,
}

impl Scanner<'_> {
    fn run(&mut self) {
        let bytes = self.text.as_bytes();
        let mut at = self.start;
        let special = |byte: &u8| by_byte!(*byte; b'$' | b'\\' | b'`' | b'[' | b'<' => 1) == 1;
        while let Some(skipped) = bytes.get(at..).and_then(|rest| rest.iter().position(special)) {
            at += skipped;
            if at >= self.paragraph.1 {
                self.paragraph = (at, self.paragraph_end(at));
            }
            at = match &bytes[at..] {
                [b'$', ..] if self.is_in_address(at) => at + 1,
                [b'$', b'$', ..] => self.display(at),
                [b'$', ..] => self.inline(at),
                [b'\\', b'(', ..] => self.tex_delimited(at, Closer::Paren, Delimiter::Paren),
                [b'\\', b'[', ..] => self.tex_delimited(at, Closer::Bracket, Delimiter::Bracket),
                [b'\\', ..] => at + 2,
                [b'`', ..] => self.code(at),
                [b'[', b'[', ..] => self.link(at),
                [b'<', b'!', b'-', b'-', ..] => self.comment(at),
                _ => at + 1,
            };
        }
    }

    fn is_in_address(&self, at: usize) -> bool {
        let before = &self.text.as_bytes()[self.start.max(at.saturating_sub(400))..at];
        let word = before.iter().rev().take_while(|byte| !byte.is_ascii_whitespace() && !b")>".contains(byte)).count();
        before[before.len() - word..].windows(3).any(|mark| mark == b"://")
    }

    /// The start of the next blank line.
    fn paragraph_end(&self, from: usize) -> usize {
        let bytes = self.text.as_bytes();
        let mut starts = memchr::memchr_iter(b'\n', &bytes[from..]).map(|at| from + at + 1);
        let is_blank =
            |&start: &usize| self.text[start..].chars().find(|&c| c == '\n' || !c.is_whitespace()) == Some('\n');
        starts.find(is_blank).unwrap_or(bytes.len())
    }

    fn find(&mut self, closer: Closer, from: usize, limit: usize) -> Option<usize> {
        if limit <= self.unclosed[closer as usize] {
            return None;
        }
        let needle = ["$$", "\\)", "\\]", "]]", "-->"][closer as usize];
        let rest = self.text.as_bytes().get(from..limit)?;
        let found = match closer {
            // In `\$$$` the first dollar is part of the formula.
            Closer::Display => unescaped_dollars(rest).find(|&at| rest[at..].starts_with(b"$$")),
            _ => memmem::find(rest, needle.as_bytes()),
        };
        if found.is_none() {
            self.unclosed[closer as usize] = limit;
        }
        found.map(|at| from + at)
    }

    fn cover(&mut self, span: Span, with: u8) -> usize {
        self.masked[span.range()].fill(with);
        span.end as usize
    }

    fn formula(&mut self, start: usize, end: usize, delimiter: Delimiter) -> usize {
        let formula = Formula { tex: Span::new(start, end), delimiter };
        self.body.formulas.push(formula);
        self.cover(formula.span(), FORMULA)
    }

    fn flaw(&mut self, kind: FlawKind, start: usize, end: usize) -> usize {
        self.body.flaws.push(Flaw::new(kind, Span::new(start, end), ""));
        end
    }

    fn next_dollar(&self, from: usize, limit: usize) -> Option<usize> {
        unescaped_dollars(self.text.as_bytes().get(from..limit)?).next().map(|at| from + at)
    }

    fn inline(&mut self, at: usize) -> usize {
        let (first, end) = self.paragraph;
        if let Some(close) = self.next_dollar(at + 1, end) {
            return self.formula(at + 1, close, Delimiter::Dollar);
        }
        // Any dollar of the paragraph may be the stray one, so none of its formulas can be trusted.
        let kept = self.body.formulas.partition_point(|formula| (formula.tex.start as usize) < first);
        self.body.formulas.truncate(kept);
        let following = self.text.len() - self.text[end..].trim_start().len();
        let limit = self.paragraph_end(following);
        let dollars: Vec<_> =
            std::iter::successors(self.next_dollar(following, limit), |at| self.next_dollar(at + 1, limit)).collect();
        if dollars.len() % 2 == 1 {
            self.cover(Span::new(at, end - 1), FORMULA);
            return self.flaw(FlawKind::BlankLineInFormula, at, dollars[0] + 1);
        }
        self.flaw(FlawKind::UnbalancedDollar, at, at + 1)
    }

    fn display(&mut self, at: usize) -> usize {
        // Past a blank line, the next `$$` closes this formula only if that pairs up all the rest.
        let close = self.find(Closer::Display, at + 2, self.paragraph.1).or_else(|| {
            let flawed = self.body.flaws.iter().any(|flaw| flaw.kind == FlawKind::UnclosedDisplay);
            let close = self.find(Closer::Display, at + 2, self.text.len()).filter(|_| !flawed)?;
            let after = &self.text[close..self.paragraph_end(close)];
            (after.matches("$$").count() % 2 == 1).then_some(close)
        });
        match close {
            Some(close) => self.formula(at + 2, close, Delimiter::DoubleDollar),
            None => {
                self.flaw(FlawKind::UnclosedDisplay, at, at + 2);
                self.paragraph.1.max(at + 2)
            }
        }
    }

    fn tex_delimited(&mut self, at: usize, closer: Closer, delimiter: Delimiter) -> usize {
        match self.find(closer, at + 2, self.paragraph.1) {
            Some(close) => self.formula(at + 2, close, delimiter),
            None => self.flaw(FlawKind::UnclosedTexDelimiter, at, at + 2),
        }
    }

    fn code(&mut self, at: usize) -> usize {
        let bytes = self.text.as_bytes();
        let run = |from: usize| bytes[from..].iter().take_while(|&&byte| byte == CODE).count();
        let width = run(at);
        let mut from = at + width;
        while width <= WIDEST_CODE_MARK
            && let Some(skipped) = bytes.get(from..self.paragraph.1).and_then(|rest| memchr(CODE, rest))
        {
            let closing = run(from + skipped);
            from += skipped + closing;
            if closing == width {
                self.body.code.push(Span::new(at, from));
                return self.cover(Span::new(at, from), CODE);
            }
        }
        at + width
    }

    fn link(&mut self, at: usize) -> usize {
        let text = self.text;
        let ends_name = |byte: u8| by_byte!(byte; b'[' | b']' | b'|' | b'$' | b'\n' => 1) == 1;
        let name = text[at + 2..].bytes().position(ends_name).map_or(text.len(), |end| at + 2 + end);
        let close = match &text.as_bytes()[name..] {
            [b']', b']', ..] => Some(name),
            [b'|', ..] => self.find(Closer::Link, name, self.paragraph.1),
            _ => None,
        };
        // A table writes `[[id\|text]]`, and `[[id#part]]` names a place in the item.
        let end = memchr::memchr2(b'#', b'\\', &text.as_bytes()[at + 2..name]).map_or(name, |end| at + 2 + end);
        let target = Span::new(at + 2, end).trimmed(text);
        let Some(close) = close.filter(|_| target.start < target.end) else { return at + 1 };
        let label = (name < close).then(|| Span::new(name + 1, close));
        self.body.links.push(Link { span: Span::new(at, close + 2), target, text: label });
        self.cover(Span::new(at, close + 2), LINK);
        // The link's text may hold formulas.
        label.map_or(close + 2, |label| label.start as usize)
    }

    fn comment(&mut self, at: usize) -> usize {
        let Some(close) = self.find(Closer::Comment, at + 4, self.text.len()) else { return at + 4 };
        let span = Span::new(at, close + 3);
        self.body.comments.push(span);
        self.cover(span, b' ')
    }
}
