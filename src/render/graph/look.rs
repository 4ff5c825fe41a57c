//! The shape and colour of each kind, shared by every format.

pub const INK: &str = "#1f2430";
pub const LINE: &str = "#6b7280";
pub const FAULT: &str = "#c0262d";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Box,
    Framed,
    Rounded,
    Pill,
    Slanted,
    Trapezium,
    Basin,
    Hexagon,
    Note,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub shape: Shape,
    pub stroke: &'static str,
    pub fill: &'static str,
}

pub fn of_kind(kind: &str) -> Look {
    let (shape, stroke, fill) = match kind {
        "definition" | "postulate" | "fact" => (Shape::Pill, "#2563a8", "#e9f1fb"),
        "algorithm" => (Shape::Slanted, "#0e7490", "#e3f4f8"),
        "theorem" | "physical-theorem" => (Shape::Framed, "#6d3fb5", "#f0eafb"),
        "lemma" | "step" | "page" => (Shape::Box, "#4b5a73", "#f1f4f8"),
        "proposition" => (Shape::Rounded, "#4f4fc0", "#ececfc"),
        "corollary" => (Shape::Trapezium, "#a0368a", "#faebf6"),
        "example" | "experiment" | "thought-experiment" => (Shape::Basin, "#2b7547", "#e9f6ed"),
        "counterexample" | "false-statement" => (Shape::Hexagon, "#a8530f", "#fdf0e2"),
        _ => (Shape::Note, "#75663a", "#faf6e8"),
    };
    Look { shape, stroke, fill }
}

/// `false-statement` as "False statement".
pub fn kind_name(kind: &str) -> String {
    let words = if kind.is_empty() { "item".to_owned() } else { kind.replace('-', " ") };
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
