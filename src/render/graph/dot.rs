//! A figure in Graphviz's language.

use rustc_hash::FxHashMap;

use super::legend::Legend;
use super::look::{self, FAULT, INK, LINE, Shape, kind_name};
use super::text::{label_lines, one_line};
use super::{EdgeKind, Figure};

pub fn write(figure: &Figure) -> String {
    let legend = Legend::of(figure);
    let key: String = legend.lines().iter().map(|line| escape(line) + "\\l").collect();
    let mut lines = vec![
        "digraph {".to_owned(),
        format!("graph [label=\"{}\", labelloc=t, fontname=Helvetica];", escape(&figure.title)),
        format!("node [fontname=Helvetica, fontsize=11, fontcolor=\"{INK}\", height=0.3];"),
        format!("edge [color=\"{LINE}\", arrowsize=0.7];"),
    ];
    // Two steps can have one label, and Graphviz would merge them.
    let firsts: FxHashMap<_, _> = figure.nodes.iter().enumerate().rev().map(|(at, node)| (&node.id, at)).collect();
    let name = |at: usize| match &figure.nodes[at].id {
        id if firsts[id] == at => format!("\"{}\"", escape(id)),
        id => format!("\"{}/{at}\"", escape(id)),
    };
    for (at, node) in figure.nodes.iter().enumerate() {
        let text = std::iter::once(node.heading()).chain(label_lines(&node.label));
        let label = text.map(|line| escape(&line)).collect::<Vec<_>>().join("\\n");
        let (look, tooltip) = (attributes(&node.kind, node.is_faulty()), escape(&node.tooltip()));
        let pen = if node.is_faulty() || node.is_focus { ", penwidth=2.5" } else { "" };
        lines.push(format!("{} [label=\"{label}\", tooltip=\"{tooltip}\", {look}{pen}];", name(at)));
    }
    for edge in &figure.edges {
        let style = match edge.kind {
            EdgeKind::Dependency => String::new(),
            EdgeKind::Cycle => format!(" [color=\"{FAULT}\", penwidth=2.5]"),
            EdgeKind::Teaching => " [style=dashed]".to_owned(),
        };
        lines.push(format!("{} -> {}{style};", name(edge.from), name(edge.to)));
    }
    lines.push("subgraph cluster_legend {".to_owned());
    lines.push(format!("  graph [label=\"Legend\\l{key}\", labeljust=l, fontsize=10, color=\"{LINE}\"];"));
    for (at, kind) in legend.kinds.iter().enumerate() {
        let (label, look) = (escape(&kind_name(kind)), attributes(kind, false));
        lines.push(format!("  \"legend/{at}\" [label=\"{label}\", fontsize=9, {look}];"));
        lines.extend((at >= 2).then(|| format!("  \"legend/{}\" -> \"legend/{at}\" [style=invis];", at - 2)));
    }
    lines.push("}".to_owned());
    lines.join("\n  ") + "\n}\n"
}

fn attributes(kind: &str, is_faulty: bool) -> String {
    let look = look::of_kind(kind);
    let shape = match look.shape {
        Shape::Box => "box, style=filled",
        Shape::Framed => "box, peripheries=2, style=filled",
        Shape::Rounded => "box, style=\"filled,rounded\"",
        Shape::Pill => "ellipse, margin=0.02, style=filled",
        Shape::Slanted => "polygon, skew=0.15, margin=0, style=filled",
        Shape::Trapezium => "polygon, distortion=-0.15, margin=0, style=filled",
        Shape::Basin => "polygon, distortion=0.15, margin=0, style=filled",
        Shape::Hexagon => "hexagon, margin=0, style=filled",
        Shape::Note => "note, style=filled",
    };
    format!("shape={shape}, color=\"{}\", fillcolor=\"{}\"", if is_faulty { FAULT } else { look.stroke }, look.fill)
}

/// Inside quotes, Graphviz reads backslash escapes and HTML entities.
fn escape(text: &str) -> String {
    one_line(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
