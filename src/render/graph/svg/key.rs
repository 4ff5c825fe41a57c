//! The legend under an SVG figure.

use super::{shapes, symbol, text_at};
use crate::render::graph::Figure;
use crate::render::graph::layout::{Point, Size};
use crate::render::graph::legend::{Legend, arrow_meaning};
use crate::render::graph::look::{self, kind_name};
use crate::render::graph::text::{self, escape};

const FONT: f64 = 11.0;
const LEADING: f64 = 20.0;

/// The legend, flowed into `width`, and its height.
pub fn draw(figure: &Figure, width: f64) -> (String, f64) {
    let legend = Legend::of(figure);
    let kinds = legend.kinds.iter().map(|kind| {
        let look = look::of_kind(kind);
        let outline = shapes::outline(look, Size { width: 24.0, height: 13.0 }, 1.0);
        let sample = format!(r#"<g class="node" transform="translate(12 0)" color="{}">{outline}</g>"#, look.stroke);
        (sample, 30.0, text::shorten(&kind_name(kind), 24))
    });
    let arrows = legend
        .arrows
        .iter()
        .map(|&kind| (shapes::stroke("M0 0H18", "M24 0l-7 -3.5v7z", kind), 30.0, arrow_meaning(kind).to_owned()));
    let marks = legend
        .marks
        .iter()
        .map(|&mark| (text_at(Point { x: 0.0, y: 4.0 }, "", &symbol(mark)), 14.0, mark.meaning().to_owned()));

    let mut out = format!(r#"<path d="M0 0H{width}" stroke="currentColor" opacity="0.25"/>"#);
    let words = |at: Point, words: &str| text_at(at, &format!(r#" font-size="{FONT}" opacity="0.8""#), &escape(words));
    let (mut x, mut y) = (0.0, LEADING - 2.0);
    for (sample, indent, name) in kinds.chain(arrows).chain(marks) {
        let room = indent + (text::width(&name) * FONT).ceil();
        if x > 0.0 && x + room > width {
            (x, y) = (0.0, y + LEADING);
        }
        let name = words(Point { x: indent, y: 4.0 }, &name);
        out += &format!("\n<g transform=\"translate({x} {y})\">{sample}{name}</g>");
        x += room + 14.0;
    }
    for line in figure.notes.iter().flat_map(|note| text::wrap(note, width / FONT)) {
        y += LEADING - 3.0;
        out += &words(Point { x: 0.0, y: y + 4.0 }, &line);
    }
    (out, y + LEADING / 2.0)
}
