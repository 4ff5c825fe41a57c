//! Files and places in them.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

/// A range of byte offsets into a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The limit on file size keeps every offset within 32 bits.
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn contains(self, other: Span) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// From the start of this span to the end of `last`.
    pub fn through(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    /// This span without the white space at its ends.
    pub fn trimmed(self, text: &str) -> Span {
        let rest = text[self.range()].trim_start();
        let start = self.end as usize - rest.len();
        Span::new(start, start + rest.trim_end().len())
    }

    /// The entries of `sorted` that start inside this span.
    pub fn select<T>(self, sorted: &[T], span_of: impl Fn(&T) -> Span) -> &[T] {
        let from = sorted.partition_point(|entry| span_of(entry).start < self.start);
        let count = sorted[from..].partition_point(|entry| span_of(entry).start < self.end);
        &sorted[from..from + count]
    }
}

/// A value and where it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

/// A YAML scalar, decoded and trimmed. Its span leaves out the quotes.
pub type Text = Spanned<String>;

/// Fills the bytes that decoding a YAML scalar frees, so that prose keeps the file's offsets.
/// It is white space to every scanner.
pub const PAD: char = '\x0c';

/// `prose` as its author meant it.
pub fn unpadded(prose: &str) -> Cow<'_, str> {
    if memchr::memchr(PAD as u8, prose.as_bytes()).is_some() { prose.replace(PAD, "").into() } else { prose.into() }
}

/// `text` without the byte order mark that some editors put first.
pub fn without_bom(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// A line and a column, both from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// One file of a library.
#[derive(Debug, Default)]
pub struct Source {
    /// Relative to the library's root, with `/`.
    pub path: String,
    /// The file as saved; empty if it could not be read.
    pub text: String,
    decoded: Option<String>,
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self { path: path.into(), text: text.into(), ..Self::default() }
    }

    /// Sets the prose of a YAML item: the file with its scalars decoded in place.
    pub fn with_decoded(self, decoded: String) -> Self {
        Self { decoded: Some(decoded), ..self }
    }

    /// The text that a body's spans index. It has the offsets of the file.
    pub fn prose(&self) -> &str {
        self.decoded.as_deref().unwrap_or(&self.text)
    }

    /// Whether `prose` may hold `PAD`.
    pub fn is_padded(&self) -> bool {
        self.decoded.is_some()
    }

    /// The prose in `span`, fit to show or to hand to KaTeX.
    pub fn slice(&self, span: Span) -> Cow<'_, str> {
        unpadded(self.prose().get(span.range()).unwrap_or_default())
    }

    /// The file's name without folder or extension.
    pub fn stem(&self) -> &str {
        let name = &self.path[memchr::memrchr(b'/', self.path.as_bytes()).map_or(0, |slash| slash + 1)..];
        &name[..memchr::memrchr(b'.', name.as_bytes()).unwrap_or(name.len())]
    }

    pub fn is_markdown(&self) -> bool {
        self.path.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("md"))
    }

    /// The first line that is not blank: the place for a fault of the file as a whole.
    pub fn first_line(&self) -> Span {
        let rest = without_bom(&self.text).trim_start();
        let start = self.text.len() - rest.len();
        Span::new(start, start + rest.lines().next().unwrap_or_default().trim_end().len())
    }

    pub fn position(&self, offset: u32) -> Position {
        let starts = self.line_starts.get_or_init(|| {
            let first = self.text.len() - without_bom(&self.text).len();
            let later = memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|at| at + 1);
            std::iter::once(first).chain(later).map(|start| start as u32).collect()
        });
        let line = starts.partition_point(|&start| start <= offset).max(1);
        let before = self.text.get(starts[line - 1] as usize..offset as usize);
        Position { line, column: before.unwrap_or_default().chars().count() + 1 }
    }
}

/// Something that kept part of a file from being read. Rules turn these into findings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub kind: FlawKind,
    pub span: Span,
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlawKind {
    /// An I/O error, bytes that are not UTF-8, or a file past the size limit.
    Unreadable,
    /// Missing or invalid YAML, or a known key with a value of the wrong shape.
    Yaml,
    DuplicateKey,
    /// A lone backslash in a top-level double-quoted value.
    YamlEscape,
    UnbalancedDollar,
    BlankLineInFormula,
    UnclosedDisplay,
    /// `\(` or `\[` with no closing delimiter.
    UnclosedTexDelimiter,
}

impl Flaw {
    /// Whether keys of the front matter may have gone unread.
    pub fn hides_keys(&self) -> bool {
        matches!(self.kind, FlawKind::Unreadable | FlawKind::Yaml | FlawKind::DuplicateKey)
    }

    pub fn new(kind: FlawKind, span: Span, detail: impl Into<String>) -> Self {
        Self { kind, span, detail: detail.into() }
    }
}
