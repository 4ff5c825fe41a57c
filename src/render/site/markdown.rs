//! Markdown to HTML in which the author's text stays text.
//!
//! Formulas and references are already known by their spans. Each is swapped for a token that
//! Markdown leaves alone, and its markup goes in afterwards.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd, TextMergeStream, html};

use crate::model::{Source, Span};
use crate::render::graph::text::escape;

/// Unicode reserves these for a program's own use.
const OPEN: char = '\u{fdd0}';
const CLOSE: char = '\u{fdd1}';

/// Markup that stands for a span of the source.
pub struct Insert {
    pub span: Span,
    pub html: String,
    /// For a formula in a line: what to put after it and the punctuation that clings to it.
    pub after: Option<String>,
}

impl Insert {
    pub fn new(span: Span, html: impl Into<String>) -> Self {
        Self { span, html: html.into(), after: None }
    }
}

pub fn is_web_address(address: &str) -> bool {
    let scheme = address.split_once(':').map(|(scheme, _)| scheme.to_ascii_lowercase());
    matches!(scheme.as_deref(), Some("http" | "https" | "mailto"))
}

/// Renders `span`. Of two inserts that overlap, the one that starts first is used.
pub fn render(source: &Source, span: Span, mut inserts: Vec<Insert>) -> String {
    inserts.sort_by_key(|insert| insert.span.start);
    let prose = |start, end| source.slice(Span { start, end }).replace([OPEN, CLOSE], "\u{fffd}");
    let (mut text, mut at) = (String::new(), span.start);
    for (index, insert) in inserts.iter().enumerate() {
        if insert.span.start >= at && span.contains(insert.span) {
            text += &prose(at, insert.span.start);
            if !insert.html.is_empty() {
                text += &format!("{OPEN}{index}{CLOSE}");
            }
            at = insert.span.end;
        }
    }
    text += &prose(at, span.end);
    let options = Options::ENABLE_TABLES | Options::ENABLE_SMART_PUNCTUATION;
    let mut filter = Filter { source, inserts: &inserts, closers: Vec::new() };
    let mut out = String::new();
    html::push_html(&mut out, TextMergeStream::new(Parser::new_ext(&text, options)).map(|event| filter.apply(event)));
    out
}

struct Filter<'a> {
    source: &'a Source,
    inserts: &'a [Insert],
    /// What ends each open link, image or code block.
    closers: Vec<String>,
}

impl Filter<'_> {
    fn apply<'e>(&mut self, event: Event<'e>) -> Event<'e> {
        let markup = match event {
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => self.expand(&text),
            Event::Code(code) => return Event::Code(self.restore(&code).into()),
            // An image would be fetched, so it becomes a link.
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                let address = self.restore(&dest_url);
                if is_web_address(&address) {
                    self.open(format!("<a href=\"{}\" rel=\"noreferrer\">", escape(&address)), "</a>".to_owned())
                } else {
                    self.open("[".to_owned(), format!("]({})", self.expand(&dest_url)))
                }
            }
            // Authors indent formulas and continuations; only a fence means code.
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented) | Tag::HtmlBlock) => {
                self.open("<p>".to_owned(), "</p>".to_owned())
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language)))
                if language.to_lowercase().starts_with("tikz") =>
            {
                let summary = "<details class=\"diagram\"><summary>Diagram, as TikZ source</summary><pre><code>";
                self.open(summary.to_owned(), "</code></pre></details>".to_owned())
            }
            Event::Start(Tag::CodeBlock(_)) => self.open("<pre><code>".to_owned(), "</code></pre>".to_owned()),
            Event::End(TagEnd::Link | TagEnd::Image | TagEnd::CodeBlock | TagEnd::HtmlBlock) => {
                self.closers.pop().unwrap_or_default()
            }
            Event::Start(Tag::Heading { .. }) => "<h5>".to_owned(),
            Event::End(TagEnd::Heading(_)) => "</h5>".to_owned(),
            other => return other,
        };
        Event::InlineHtml(markup.into())
    }

    fn open(&mut self, opener: String, closer: String) -> String {
        self.closers.push(closer);
        opener
    }

    /// The text before the first token, then each token's insert with the text that follows it.
    fn split<'t>(&self, text: &'t str) -> (&'t str, Vec<(&Insert, &'t str)>) {
        let mut pieces = text.split(OPEN);
        let token = |piece: &'t str| {
            let (index, rest) = piece.split_once(CLOSE)?;
            Some((self.inserts.get(index.parse::<usize>().ok()?)?, rest))
        };
        (pieces.next().unwrap_or_default(), pieces.filter_map(token).collect())
    }

    fn expand(&self, text: &str) -> String {
        let (first, tokens) = self.split(text);
        let mut out = escape(first);
        for (insert, rest) in tokens {
            let Some(after) = &insert.after else {
                out.extend([insert.html.as_str(), &escape(rest)]);
                continue;
            };
            let bracket = if out.ends_with('(') { out.split_off(out.len() - 1) } else { String::new() };
            let words = rest.trim_start_matches(['.', ',', ';', ':', ')', '?', '!', '-']);
            let clinging = &rest[..rest.len() - words.len()];
            out +=
                &format!("<span class=\"formula\">{bracket}{}{clinging}</span>{after}{}", insert.html, escape(words));
        }
        out
    }

    /// `text` as the author wrote it.
    fn restore(&self, text: &str) -> String {
        let (first, tokens) = self.split(text);
        tokens.iter().fold(first.to_owned(), |out, (insert, rest)| out + &self.source.slice(insert.span) + rest)
    }
}
