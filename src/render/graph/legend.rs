//! What a figure's legend explains: only what the figure uses.

use std::collections::BTreeSet;

use super::{EdgeKind, Figure, Mark};

pub struct Legend<'a> {
    pub kinds: BTreeSet<&'a str>,
    pub arrows: BTreeSet<EdgeKind>,
    pub marks: BTreeSet<Mark>,
    notes: &'a [String],
}

impl<'a> Legend<'a> {
    pub fn of(figure: &'a Figure) -> Self {
        Self {
            kinds: figure.nodes.iter().map(|node| node.kind.as_str()).collect(),
            arrows: figure.edges.iter().map(|edge| edge.kind).collect(),
            marks: figure.nodes.iter().flat_map(|node| node.marks.iter().copied()).collect(),
            notes: &figure.notes,
        }
    }

    /// The arrows, marks and notes in words, for formats that cannot draw samples of them.
    pub fn lines(&self) -> Vec<String> {
        let arrows = self.arrows.iter().map(|&arrow| {
            let name = match arrow {
                EdgeKind::Dependency => "arrow",
                EdgeKind::Cycle => "thick arrow",
                EdgeKind::Teaching => "dashed arrow",
            };
            format!("{name}: {}", arrow_meaning(arrow))
        });
        let marks = self.marks.iter().map(|mark| format!("{} {}", mark.symbol(), mark.meaning()));
        arrows.chain(marks).chain(self.notes.iter().cloned()).collect()
    }
}

pub fn arrow_meaning(kind: EdgeKind) -> &'static str {
    match kind {
        EdgeKind::Dependency => "is used by",
        EdgeKind::Cycle => "part of a cycle",
        EdgeKind::Teaching => "is read before",
    }
}
