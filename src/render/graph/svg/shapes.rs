//! The outlines of nodes, and arrows.

use crate::render::graph::EdgeKind;
use crate::render::graph::layout::{Point, Size};
use crate::render::graph::look::{FAULT, Look, Shape};

const HEAD_LENGTH: f64 = 7.0;

/// The room that a shape needs on each side of its text.
pub fn padding(shape: Shape) -> f64 {
    match shape {
        Shape::Box | Shape::Rounded | Shape::Note => 9.0,
        Shape::Framed | Shape::Pill => 13.0,
        Shape::Slanted | Shape::Trapezium | Shape::Basin | Shape::Hexagon => 16.0,
    }
}

/// Centred on the origin, and stroked in the current colour.
pub fn outline(look: Look, size: Size, pen: f64) -> String {
    let (x, y) = (size.width / 2.0, size.height / 2.0);
    let cut = (size.height / 3.0).min(11.0).round();
    let (inner, shoulder) = (x - cut, y - cut);
    let paint = format!(r#"class="shape" fill="{}" stroke="currentColor" stroke-width="{pen}""#, look.fill);
    let rect = |radius: f64| {
        format!(r#"<rect x="-{x}" y="-{y}" width="{}" height="{}" rx="{radius}" {paint}/>"#, size.width, size.height)
    };
    let path = match look.shape {
        Shape::Box => return rect(1.0),
        Shape::Rounded => return rect(cut - 2.0),
        Shape::Pill => return rect(y.min(24.0)),
        Shape::Framed => format!("M-{x} -{y}H{x}V{y}H-{x}ZM-{0} -{y}V{y}M{0} -{y}V{y}", x - 4.0),
        Shape::Slanted => format!("M-{inner} -{y}H{x}L{inner} {y}H-{x}Z"),
        Shape::Trapezium => format!("M-{inner} -{y}H{inner}L{x} {y}H-{x}Z"),
        Shape::Basin => format!("M-{x} -{y}H{x}L{inner} {y}H-{inner}Z"),
        Shape::Hexagon => format!("M-{inner} -{y}H{inner}L{x} 0L{inner} {y}H-{inner}L-{x} 0Z"),
        Shape::Note => format!("M-{x} -{y}H{inner}L{x} -{shoulder}V{y}H-{x}ZM{inner} -{y}V-{shoulder}H{x}"),
    };
    format!(r#"<path d="{path}" {paint}/>"#)
}

/// Along a route of the layout, which ends upright.
pub fn arrow(route: &[Point], kind: EdgeKind) -> String {
    let (first, tip) = (route[0], route[route.len() - 1]);
    let back = if tip.y > first.y { -HEAD_LENGTH } else { HEAD_LENGTH };
    let mut path = format!("M{:.1} {}", first.x, first.y);
    for (at, gap) in route[1..].chunks_exact(2).enumerate() {
        let (from, mut to) = (gap[0], gap[1]);
        if 2 * at + 4 == route.len() {
            to.y += back;
        }
        let middle = (from.y + to.y) / 2.0;
        path += &format!("V{}C{:.1} {middle} {2:.1} {middle} {2:.1} {3}", from.y, from.x, to.x, to.y);
    }
    path += &format!("V{}", tip.y + back);
    stroke(&path, &format!("M{:.1} {}l-3.5 {back}h7z", tip.x, tip.y), kind)
}

/// A line and its arrowhead.
pub fn stroke(line: &str, head: &str, kind: EdgeKind) -> String {
    let (colour, pen) = match kind {
        EdgeKind::Dependency => (String::new(), r#"stroke-width="1.1""#),
        EdgeKind::Cycle => (format!(r#" class="bad" color="{FAULT}""#), r#"stroke-width="2.5""#),
        EdgeKind::Teaching => (String::new(), r#"stroke-width="1.3" stroke-dasharray="5 4""#),
    };
    format!(
        r#"<path d="{line}"{colour} fill="none" stroke="currentColor" {pen}/><path d="{head}"{colour} fill="currentColor"/>"#
    )
}
