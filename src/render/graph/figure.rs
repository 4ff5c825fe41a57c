//! A flowchart, before any format is chosen. All of its text is plain: no TeX and no markup.

use serde::Serialize;

#[derive(Debug, Default)]
pub struct Figure {
    pub title: String,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// What the figure leaves out.
    pub notes: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Node {
    pub id: String,
    /// An item's kind, or `fact`, `step` or `page`.
    pub kind: String,
    /// The small first line: the kind, or a step's label.
    pub caption: String,
    /// What the box says. A fact's box has its caption alone.
    pub label: String,
    pub title: String,
    pub marks: Vec<Mark>,
    /// The item whose cone this is, or the last step of a proof.
    pub is_focus: bool,
}

impl Node {
    /// The caption, then the symbol of each mark.
    pub fn heading(&self) -> String {
        let symbols = self.marks.iter().map(|mark| mark.symbol());
        std::iter::once(self.caption.as_str()).chain(symbols).collect::<Vec<_>>().join(" ")
    }

    pub fn is_faulty(&self) -> bool {
        self.marks.iter().any(|mark| matches!(mark, Mark::Error | Mark::Cycle))
    }

    pub fn tooltip(&self) -> String {
        let marks = self.marks.iter().map(|mark| format!("; {}", mark.meaning()));
        format!("{} ({}{})", self.title, self.id, marks.collect::<String>())
    }
}

/// From a prerequisite to what uses it, as indices into `Figure::nodes`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub kind: EdgeKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum EdgeKind {
    Dependency,
    /// A dependency on a cycle.
    Cycle,
    /// A reading order from `teaching_deps`.
    Teaching,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mark {
    Error,
    Cycle,
    RestsOnError,
    NotProvedHere,
    RestsOnUnproved,
    Verified,
    Formalised,
}

impl Mark {
    /// The marks whose condition holds.
    pub fn those(conditions: impl IntoIterator<Item = (Mark, bool)>) -> Vec<Mark> {
        conditions.into_iter().filter_map(|(mark, holds)| holds.then_some(mark)).collect()
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Error => "✗",
            Self::Cycle => "↻",
            Self::RestsOnError => "△",
            Self::NotProvedHere => "‡",
            Self::RestsOnUnproved => "†",
            Self::Verified => "✓",
            Self::Formalised => "∀",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Error => "has an error",
            Self::Cycle => "on a cycle",
            Self::RestsOnError => "rests on an error",
            Self::NotProvedHere => "not proved here",
            Self::RestsOnUnproved => "rests on something not proved here",
            Self::Verified => "every asserted link is checked",
            Self::Formalised => "formalised in Lean",
        }
    }

    /// How the mark should strike a reader; also its class in SVG and HTML.
    pub fn tone(self) -> &'static str {
        match self {
            Self::Error | Self::Cycle => "bad",
            Self::RestsOnError | Self::NotProvedHere | Self::RestsOnUnproved => "wary",
            Self::Verified | Self::Formalised => "good",
        }
    }
}
