//! A figure as JSON.

use serde_json::{Value, json};

use super::{Edge, EdgeKind, Figure, Node};

pub fn value(figure: &Figure) -> Value {
    let node = |node: &Node| json!({"id": node.id, "kind": node.kind, "title": node.title, "marks": node.marks});
    let edge = |edge: &Edge| {
        let mut ends = json!({"from": figure.nodes[edge.from].id, "to": figure.nodes[edge.to].id});
        if edge.kind == EdgeKind::Cycle {
            ends["cycle"] = true.into();
        }
        ends
    };
    let edges = |teaching: bool| -> Value {
        figure.edges.iter().filter(|edge| (edge.kind == EdgeKind::Teaching) == teaching).map(edge).collect()
    };
    json!({
        "title": figure.title,
        "nodes": figure.nodes.iter().map(node).collect::<Value>(),
        "edges": edges(false),
        "teaching_edges": edges(true),
        "notes": figure.notes,
    })
}
