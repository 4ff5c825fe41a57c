//! One item: a definition, a theorem with its proof, an example.

use std::sync::OnceLock;

use super::{Body, Flaw, FlawKind, Source, Span, Spanned, StepLabel, Text};

/// The built-in kinds and the prefix that each gives its ids.
pub const KINDS: [(&str, &str); 15] = [
    ("definition", "def"),
    ("algorithm", "alg"),
    ("theorem", "thm"),
    ("lemma", "lem"),
    ("proposition", "prop"),
    ("corollary", "cor"),
    ("example", "ex"),
    ("counterexample", "cex"),
    ("false-statement", "fs"),
    ("remark", "rem"),
    ("open-problem", "op"),
    ("postulate", "post"),
    ("physical-theorem", "pthm"),
    ("thought-experiment", "texp"),
    ("experiment", "exp"),
];

#[derive(Debug)]
pub struct Item {
    pub source: Source,
    /// After a YAML error, the keys that came before it.
    pub meta: Meta,
    /// Flaws of the file and its YAML. The body lists its own.
    pub flaws: Vec<Flaw>,
    pub content: Content,
}

#[derive(Debug)]
pub enum Content {
    /// Read on first use, since most commands need few bodies.
    Markdown {
        span: Span,
        read: fn(&str, Span) -> Body,
        body: OnceLock<Body>,
    },
    Yaml(Body),
}

impl Item {
    /// The file's stem, which is the item's name even where `id:` disagrees.
    pub fn id(&self) -> &str {
        self.source.stem()
    }

    pub fn body(&self) -> &Body {
        match &self.content {
            Content::Markdown { span, read, body } => body.get_or_init(|| read(self.source.prose(), *span)),
            Content::Yaml(body) => body,
        }
    }

    /// Whether the front matter was read in full, so that a key's absence means something.
    pub fn has_whole_meta(&self) -> bool {
        !self.flaws.iter().any(Flaw::hides_keys)
    }

    /// Whether every step and fact was read. In a YAML item, a fault in the YAML cuts them short.
    pub fn has_whole_body(&self) -> bool {
        let is_readable = self.flaws.iter().all(|flaw| flaw.kind != FlawKind::Unreadable);
        is_readable && (self.source.is_markdown() || self.has_whole_meta())
    }

    /// Whether it is of a built-in kind that makes a claim for a proof to establish.
    pub fn is_provable(&self) -> bool {
        let kind = self.kind();
        let stands_unproved =
            matches!(kind, "definition" | "algorithm" | "remark" | "open-problem" | "postulate" | "experiment");
        !stands_unproved && KINDS.iter().any(|&(name, _)| name == kind)
    }

    pub fn is_open_problem(&self) -> bool {
        self.kind() == "open-problem"
    }

    pub fn kind(&self) -> &str {
        self.meta.kind.as_ref().map_or("", |kind| &kind.value)
    }

    pub fn title(&self) -> &str {
        self.meta.title.as_ref().map_or(self.id(), |title| &title.value)
    }

    pub fn is_published(&self) -> bool {
        self.meta.status.as_ref().is_some_and(|status| status.value == "published")
    }

    pub fn is_proved_here(&self) -> bool {
        self.meta.proved_here.is_none_or(|flag| flag.value)
    }
}

/// The front-matter keys that we read. Words from a fixed list, such as `kind`, are in lower case.
#[derive(Debug, Default)]
pub struct Meta {
    pub id: Option<Text>,
    pub kind: Option<Text>,
    pub title: Option<Text>,
    pub short: Option<Text>,
    pub status: Option<Text>,
    pub authorship: Option<Text>,
    pub proof_strategy: Option<Text>,
    pub landmark: bool,
    pub proved_here: Option<Spanned<bool>>,
    pub aliases: Vec<Text>,
    pub deps: Vec<Text>,
    pub justified_by: Vec<Text>,
    pub forward_refs: Vec<Text>,
    pub external_refs: Vec<Text>,
    pub provenance: Option<Provenance>,
    pub verification: Verification,
    pub references: Vec<Reference>,
    /// What the item's numerals stand for.
    pub number_system: Option<Text>,
    pub claims: Vec<DeclaredClaim>,
    pub lean: Vec<Text>,
    pub teaching_deps: Vec<Text>,
}

#[derive(Debug)]
pub struct Provenance {
    pub key: Span,
    pub statement: Option<Text>,
    pub proof: Option<Text>,
}

/// Stamps. The spans are those of their keys.
#[derive(Debug, Default)]
pub struct Verification {
    pub precheck: Option<Text>,
    pub judge: Option<Judge>,
    pub audited: Option<Span>,
    pub verified: Option<Span>,
    pub repair: Option<Span>,
    pub sources_checked: Option<Span>,
}

#[derive(Debug)]
pub struct Judge {
    pub key: Span,
    pub model: Option<Text>,
    pub verdict: Option<Text>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reference {
    pub title: Option<String>,
    pub url: Option<String>,
    pub locator: Option<String>,
}

/// An entry of `claims:`, which must be proved.
#[derive(Debug)]
pub struct DeclaredClaim {
    pub formula: Text,
    pub definitions: Vec<Text>,
    pub ranges: Vec<Text>,
    pub step: Option<Text>,
    /// The label that `step` holds, if it holds one.
    pub step_label: Option<Spanned<StepLabel>>,
}

/// Whether a judge's verdict or a precheck, in lower case, turns the item down.
pub fn is_rejection(word: &str) -> bool {
    matches!(word, "reject" | "rejected" | "fail" | "failed")
}
