//! The files that arrange items: pages, pathways, the plan and the allowlist.

use serde::Deserialize;

use super::{Body, Flaw, Source, Text};

#[derive(Debug, Default)]
pub struct Page {
    pub source: Source,
    /// The `page` key, or else the file's stem.
    pub id: String,
    pub title: Option<Text>,
    pub published: bool,
    pub items: Vec<Text>,
    pub examples: Vec<Text>,
    pub requires: Vec<Text>,
    /// The flowchart shows every item, landmark or not.
    pub statement_first: bool,
    pub body: Body,
    pub flaws: Vec<Flaw>,
}

impl Page {
    /// Whether the front matter was read in full, so that a key's absence means something.
    pub fn has_whole_meta(&self) -> bool {
        !self.flaws.iter().any(Flaw::hides_keys)
    }

    pub fn title(&self) -> &str {
        self.title.as_ref().map_or(&self.id, |title| &title.value)
    }

    /// `items`, then `examples`.
    pub fn listed(&self) -> impl Iterator<Item = &Text> {
        self.items.iter().chain(&self.examples)
    }

    /// The folder under `library/`, such as `analysis/measure`.
    pub fn category(&self) -> &str {
        category_of(&self.source)
    }
}

/// A `_category.md` or a `_pathway.md`.
#[derive(Debug, Default)]
pub struct Guide {
    pub source: Source,
    pub title: Option<Text>,
    pub parts: Vec<Part>,
    pub body: Body,
    pub flaws: Vec<Flaw>,
}

impl Guide {
    pub fn has_whole_meta(&self) -> bool {
        !self.flaws.iter().any(Flaw::hides_keys)
    }

    pub fn category(&self) -> &str {
        category_of(&self.source)
    }
}

fn category_of(source: &Source) -> &str {
    let inside = source.path.split_once('/').map_or("", |(_, inside)| inside);
    inside.rsplit_once('/').map_or("", |(folder, _)| folder)
}

#[derive(Debug)]
pub struct Part {
    pub name: Text,
    pub title: Option<Text>,
    pub pages: Vec<Text>,
}

pub const PLAN_PATH: &str = "research/plan-spec.json";
pub const ALLOWLIST_PATH: &str = "research/b-leaf-legacy-allowlist.json";

/// An optional JSON file under `research/`, or why it could not be read.
#[derive(Debug)]
pub struct Research<T> {
    pub source: Source,
    pub content: Result<T, Flaw>,
}

/// The reading order, including pages not yet written.
#[derive(Debug, Deserialize)]
pub struct Plan {
    pub pages: Vec<PlannedPage>,
}

#[derive(Debug, Deserialize)]
pub struct PlannedPage {
    /// Pages are slotted in between others with fractions.
    pub order: f64,
    pub id: String,
    #[serde(default)]
    pub kind: String,
    #[serde(default)]
    pub requires: Vec<String>,
    #[serde(default)]
    pub items: Vec<PlannedItem>,
}

#[derive(Debug, Deserialize)]
pub struct PlannedItem {
    pub id: String,
}

/// Dependencies on examples pages that are tolerated.
#[derive(Debug, Deserialize)]
pub struct Allowlist {
    pub edges: Vec<AllowedEdge>,
}

#[derive(Debug, Deserialize)]
pub struct AllowedEdge {
    pub source: String,
    pub target: String,
    #[serde(default)]
    pub reason: String,
}
