//! Running text, with its formulas, links, references and faults in place.

use minijinja::{Value, context};

use super::markdown::{self, Insert};
use super::{Site, UP, claims, safe};
use crate::claims::Claim;
use crate::model::{Body, FactLabel, Formula, Link, Owner, Source, Span, StepLabel, Tag, TagKind};
use crate::render::graph::look::kind_name;
use crate::render::graph::text::{escape, shorten};
use crate::rules::{Finding, Names, Severity};

/// How many characters of a title stand for a link that has no text.
const CITED_TITLE: usize = 56;

/// A step or a fact.
#[derive(Clone, Copy)]
pub enum Place {
    Step(StepLabel),
    Fact(FactLabel),
}

impl Place {
    /// `prefix` tells apart the items of one page.
    pub fn anchor(self, prefix: &str) -> String {
        match self {
            Self::Step(label) => format!("{prefix}step-{label}"),
            Self::Fact(label) => format!("{prefix}fact-{label}"),
        }
    }

    fn is_in(self, body: &Body) -> bool {
        match self {
            Self::Step(label) => body.step_index.contains_key(&label),
            Self::Fact(label) => body.fact_index.contains_key(&label),
        }
    }
}

pub struct Prose<'a> {
    pub site: &'a Site<'a>,
    pub source: &'a Source,
    pub body: &'a Body,
    pub claims: &'a [Claim],
    pub findings: &'a [Finding],
    /// Goes before each anchor.
    pub prefix: String,
}

impl Prose<'_> {
    /// Renders `span`, without the `hidden` parts of it.
    pub fn html(&self, span: Span, hidden: &[Span]) -> Value {
        let body = self.body;
        let hidden = hidden.iter().chain(span.select(&body.comments, |&comment| comment));
        let mut inserts: Vec<_> = hidden.map(|&span| Insert::new(span, "")).collect();
        let links = span.select(&body.links, |link| link.span);
        inserts.extend(links.iter().map(|link| Insert::new(link.span, self.flagged(link.span, self.link(link)))));
        inserts.extend(span.select(&body.formulas, Formula::span).iter().map(|formula| self.formula(formula)));
        for phrase in span.select(&body.step_phrases, |phrase| phrase.span) {
            let ends = phrase.members.iter().flat_map(|range| range.ends());
            inserts.extend(ends.map(|end| self.reference(end.span, Place::Step(end.value), &phrase.owner)));
        }
        for mention in span.select(&body.fact_mentions, |mention| mention.range.span()) {
            let ends = mention.range.ends();
            inserts.extend(ends.map(|end| self.reference(end.span, Place::Fact(end.value), &mention.owner)));
        }
        safe(markdown::render(self.source, span, inserts))
    }

    /// One of the tags that close a step.
    pub fn tag(&self, tag: &Tag) -> Value {
        let ends: Vec<_> = match &tag.kind {
            TagKind::Steps(range) => range.ends().map(|end| (end.span, Place::Step(end.value))).collect(),
            TagKind::Facts(range) => range.ends().map(|end| (end.span, Place::Fact(end.value))).collect(),
            TagKind::Word { .. } => Vec::new(),
        };
        let links: Vec<_> = ends.iter().map(|&(span, place)| self.reference(span, place, &Owner::Here).html).collect();
        let html = match (&tag.kind, ends.as_slice()) {
            (TagKind::Word { .. }, _) => {
                self.flagged(tag.span, self.site.artist.math.html(&self.source.slice(tag.span)))
            }
            (TagKind::Steps(_), [_]) => format!("step {}", links[0]),
            (TagKind::Steps(_), _) => format!("steps {}", links.join("–")),
            (TagKind::Facts(_), _) => links.join("–"),
        };
        safe(html)
    }

    /// Underlines `html` if an error lies within `span`.
    fn flagged(&self, span: Span, html: String) -> String {
        let within = span.select(self.findings, |finding| finding.span);
        let is_faulty = within.iter().any(|finding| finding.severity == Severity::Error && span.contains(finding.span));
        if is_faulty { format!("<mark>{html}</mark>") } else { html }
    }

    fn formula(&self, formula: &Formula) -> Insert {
        let (html, details) = claims::in_formula(self, formula);
        let html = self.flagged(formula.span(), html);
        if formula.is_display() {
            return Insert::new(formula.span(), format!("<span class=\"display\">{html}</span>{details}"));
        }
        Insert { span: formula.span(), html, after: Some(details) }
    }

    fn link(&self, link: &Link) -> String {
        let Site { library, addresses, artist, .. } = self.site;
        let name = self.source.slice(link.target);
        let (path, kind, title, short) = match (library.resolve(&name), library.resolve_page(&name)) {
            (Some(id), _) => {
                let item = &library.items[id];
                (addresses.item(id), kind_name(item.kind()), item.title(), item.meta.short.as_ref())
            }
            (None, Some(page)) => (addresses.page(page), "Page".to_owned(), library.pages[page].title(), None),
            (None, None) => (None, String::new(), "", None),
        };
        let own_text = link.text.map(|text| artist.math.html(&self.source.slice(text)));
        let class = if own_text.is_some() { "" } else { "cite" };
        let Some(path) = path else {
            let text = own_text.unwrap_or_else(|| escape(&name));
            return format!("<span class=\"{class} absent\" title=\"Not on this site\">{text}</span>");
        };
        let title = artist.math.plain(title);
        let text = own_text.unwrap_or_else(|| {
            let short = short.map(|short| artist.math.plain(&short.value));
            escape(&shorten(short.as_deref().unwrap_or_else(|| name_in(&title)), CITED_TITLE))
        });
        format!("<a class=\"{class}\" href=\"{UP}{path}\" title=\"{}: {}\">{text}</a>", escape(&kind), escape(&title))
    }

    /// A label, linked to its step or fact if that is on the site.
    fn reference(&self, span: Span, place: Place, owner: &Owner) -> Insert {
        let Site { library, addresses, options, .. } = self.site;
        let here = || place.is_in(self.body).then(|| format!("#{}", place.anchor(&self.prefix)));
        let there = || {
            let (names, text) = (Names { library, options }, (self.source.prose(), &self.body.links[..]));
            let item = *names.referents(owner, text, None, |item| place.is_in(item.body())).items.first()?;
            let id = library.resolve(item.id()).filter(|&id| place.is_in(library.items[id].body()))?;
            Some(format!("{UP}{}#{}", addresses.item(id)?, place.anchor("")))
        };
        let address = if matches!(owner, Owner::Linked(_)) { there() } else { here().or_else(there) };
        let label = escape(&self.source.slice(span));
        let html = address.map_or(label.clone(), |to| format!("<a class=\"ref\" href=\"{to}\">{label}</a>"));
        Insert::new(span, self.flagged(span, html))
    }
}

pub fn finding_view(source: &Source, finding: &Finding) -> Value {
    context! {
        severity => finding.severity.name(),
        rule => finding.rule,
        message => with_code(&finding.message),
        notes => finding.notes.iter().map(|note| with_code(&note.message)).collect::<Value>(),
        help => finding.help.as_deref().map(with_code),
        place => format!("{}:{}", finding.file, source.position(finding.span.start).line),
    }
}

/// Messages quote with backticks.
fn with_code(message: &str) -> Value {
    let parts: Vec<_> = message.split('`').map(escape).collect();
    let pair = |pair: &[String]| match pair {
        [words, code] => format!("{words}<code>{code}</code>"),
        _ => pair.concat(),
    };
    safe(parts.chunks(2).map(pair).collect::<String>())
}

/// A long title is often a name, a colon and a statement.
fn name_in(title: &str) -> &str {
    let is_name = |name: &&str| title.chars().count() > CITED_TITLE && name.contains(' ') && !name.ends_with(' ');
    title.split_once(": ").map(|(name, _)| name).filter(is_name).unwrap_or(title)
}
