//! A figure as a Mermaid flowchart.

use super::legend::Legend;
use super::look::{self, FAULT, INK, Shape, kind_name};
use super::text::{one_line, shorten};
use super::{EdgeKind, Figure};

/// In characters. Mermaid wraps a label itself.
const LABEL_LENGTH: usize = 90;

/// Whether it is past Mermaid's default `maxEdges` or `maxTextSize`.
pub fn is_too_large(figure: &Figure, text: &str) -> bool {
    figure.edges.len() > 500 || text.encode_utf16().count() > 50_000
}

pub fn write(figure: &Figure) -> String {
    let legend = Legend::of(figure);
    let mut lines = vec!["flowchart TD".to_owned(), format!("accTitle: Flowchart of {}", escape(&figure.title))];
    let kinds: Vec<&str> = legend.kinds.iter().copied().collect();
    let shaped = |name: String, kind: &str, text: &[String]| {
        let (open, close) = brackets(look::of_kind(kind).shape);
        format!("{name}{open}{}{close}:::kind{}", label(text), kinds.binary_search(&kind).unwrap_or_default())
    };
    for (at, node) in figure.nodes.iter().enumerate() {
        lines.push(format!("%% {}", escape(&node.id)));
        lines.push(shaped(format!("n{at}"), &node.kind, &[node.heading(), shorten(&node.label, LABEL_LENGTH)]));
        if node.is_faulty() {
            lines.push(format!("style n{at} stroke:{FAULT},stroke-width:3px"));
        } else if node.is_focus {
            lines.push(format!("style n{at} stroke-width:3px"));
        }
    }
    for (at, edge) in figure.edges.iter().enumerate() {
        let arrow = match edge.kind {
            EdgeKind::Dependency => "-->",
            EdgeKind::Cycle => "==>",
            EdgeKind::Teaching => "-.->",
        };
        lines.push(format!("n{} {arrow} n{}", edge.from, edge.to));
        lines.extend((edge.kind == EdgeKind::Cycle).then(|| format!("linkStyle {at} stroke:{FAULT}")));
    }
    lines.push("subgraph legend [Legend]".to_owned());
    lines.push("  direction LR".to_owned());
    lines.extend(kinds.iter().enumerate().map(|(at, kind)| shaped(format!("  key{at}"), kind, &[kind_name(kind)])));
    let key = legend.lines();
    lines.extend((!key.is_empty()).then(|| format!("  key[{}]:::plain", label(&key))));
    lines.push("end".to_owned());
    lines.push("style legend fill:none,stroke:#9ca3af".to_owned());
    lines.push("classDef plain fill:none,stroke:none".to_owned());
    for (at, look) in kinds.iter().map(|kind| look::of_kind(kind)).enumerate() {
        lines.push(format!("classDef kind{at} fill:{},stroke:{},color:{INK}", look.fill, look.stroke));
    }
    lines.join("\n  ") + "\n"
}

fn brackets(shape: Shape) -> (&'static str, &'static str) {
    match shape {
        Shape::Box => ("[", "]"),
        Shape::Framed => ("[[", "]]"),
        Shape::Rounded => ("(", ")"),
        Shape::Pill => ("([", "])"),
        Shape::Slanted => ("[/", "/]"),
        Shape::Trapezium => ("[/", "\\]"),
        Shape::Basin => ("[\\", "/]"),
        Shape::Hexagon => ("{{", "}}"),
        Shape::Note => (">", "]"),
    }
}

fn label(lines: &[String]) -> String {
    format!(
        "\"{}\"",
        lines.iter().filter(|line| !line.is_empty()).map(|line| escape(line)).collect::<Vec<_>>().join("<br/>")
    )
}

/// Mermaid reads HTML, Markdown, TeX, icons and directives inside quotes, so all but harmless
/// punctuation becomes a character code. It even finds `direction TB` there.
fn escape(text: &str) -> String {
    let coded = |c: char| match c {
        ' ' | ',' | '-' | '(' | ')' | '+' | '=' | '/' | '\'' | '.' => c.to_string(),
        // Mermaid itself stands these in for the marks of a character code.
        _ if c.is_ascii_punctuation() || matches!(c, 'ﬂ' | '¶') => format!("#{};", u32::from(c)),
        _ => c.to_string(),
    };
    let text: String = one_line(text).chars().map(coded).collect();
    text.replace("direction ", "direction#32;").replace("www.", "www#46;")
}
