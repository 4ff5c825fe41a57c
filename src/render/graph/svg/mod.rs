//! A figure as SVG. It has its own light ground and needs no style sheet, so it reads on any
//! background and in any viewer; its classes let the site recolour it.

mod key;
mod shapes;

use super::layout::{Point, Size, layout};
use super::look::{self, FAULT, INK, LINE};
use super::text::{self, escape, label_lines};
use super::{Figure, Mark, Node};

const MARGIN: f64 = 20.0;
const MIN_WIDTH: f64 = 320.0;
const FONT: f64 = 13.0;
const LEADING: f64 = 16.0;
const CAPTION_FONT: f64 = 10.5;
const TITLE_FONT: f64 = 16.0;

#[derive(Debug, thiserror::Error)]
#[error("the graph is too large to lay out; draw less of it, or use another format")]
pub struct TooLarge;

/// A file of its own, headed by its title.
pub fn write(figure: &Figure) -> Result<String, TooLarge> {
    draw(figure, &figure.title, &[])
}

/// For a web page: no heading, and each node is a link to its entry of `links`.
pub fn linked(figure: &Figure, links: &[String]) -> Result<String, TooLarge> {
    draw(figure, "", links)
}

fn draw(figure: &Figure, heading: &str, links: &[String]) -> Result<String, TooLarge> {
    let labels: Vec<_> = figure.nodes.iter().map(|node| label_lines(&node.label)).collect();
    let sizes: Vec<_> = figure.nodes.iter().zip(&labels).map(|(node, lines)| size_of(node, lines)).collect();
    let placed = layout(&sizes, &figure.edges).ok_or(TooLarge)?;
    let inner = placed.size.width.max(MIN_WIDTH).ceil();
    let (mut head, mut top) = (String::new(), MARGIN);
    let heading = text::wrap(heading, inner / TITLE_FONT / 1.1);
    for line in &heading {
        let style = format!(r#" font-size="{TITLE_FONT}" font-weight="bold""#);
        head += &text_at(Point { x: MARGIN, y: top + 13.0 }, &style, &escape(line));
        top += 20.0;
    }
    top += if heading.is_empty() { 0.0 } else { 14.0 };
    let left = (MARGIN + (inner - placed.size.width) / 2.0).round();
    let mut body = format!("<g transform=\"translate({left} {top})\" text-anchor=\"middle\">\n");
    for (edge, route) in figure.edges.iter().zip(&placed.routes) {
        let arrow = shapes::arrow(route, edge.kind);
        body += &format!("<g class=\"edge\" data-from=\"{}\" data-to=\"{}\">{arrow}</g>\n", edge.from, edge.to);
    }
    for (at, node) in figure.nodes.iter().enumerate() {
        let drawn = draw_node(node, &labels[at], sizes[at]);
        let (element, link) =
            links.get(at).map_or(("g", String::new()), |to| ("a", format!(" href=\"{}\"", escape(to))));
        let Point { x, y } = placed.centres[at];
        body += &format!(
            "<{element}{link} class=\"node\" data-node=\"{at}\" transform=\"translate({x} {y})\" color=\"{}\">{drawn}</{element}>\n",
            if node.is_faulty() { FAULT } else { look::of_kind(&node.kind).stroke }
        );
    }
    let key_top = top + placed.size.height + MARGIN;
    let (key, key_height) = key::draw(figure, inner);
    let (width, height) = (inner + 2.0 * MARGIN, (key_top + key_height + MARGIN / 2.0).ceil());
    Ok(format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" aria-label="{}" font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" font-size="{FONT}" fill="{INK}" color="{LINE}">
<rect class="ground" width="{width}" height="{height}" rx="8" fill="#fff"/>
{head}{body}</g>
<g class="legend" transform="translate({MARGIN} {key_top})">{key}</g>
</svg>
"##,
        escape(&figure.title)
    ))
}

fn size_of(node: &Node, lines: &[String]) -> Size {
    let heading = text::width(&caption(node)) * CAPTION_FONT * 1.1 + node.marks.len() as f64 * FONT;
    let widest = lines.iter().map(|line| text::width(line) * FONT).fold(heading, f64::max);
    let height = if lines.is_empty() { 24.0 } else { 30.0 + LEADING * lines.len() as f64 };
    let padding = if lines.is_empty() { 9.0 } else { shapes::padding(look::of_kind(&node.kind).shape) };
    Size { width: 2.0 * (widest / 2.0 + padding).ceil(), height }
}

fn caption(node: &Node) -> String {
    text::shorten(&node.caption, 24)
}

fn draw_node(node: &Node, lines: &[String], size: Size) -> String {
    let pen = if node.is_faulty() || node.is_focus { 2.5 } else { 1.0 };
    let mut out = format!("<title>{}</title>", escape(&node.tooltip()));
    out += &shapes::outline(look::of_kind(&node.kind), size, pen);
    let top = if lines.is_empty() { 4.0 } else { 17.0 - size.height / 2.0 };
    let marks: String = node.marks.iter().map(|&mark| format!(" {}", symbol(mark))).collect();
    let style = format!(r#" class="caption" font-size="{CAPTION_FONT}" font-weight="bold" fill="currentColor""#);
    out += &text_at(Point { x: 0.0, y: top }, &style, &(escape(&caption(node)) + &marks));
    for (at, line) in lines.iter().enumerate() {
        out += &text_at(Point { x: 0.0, y: top + 1.0 + LEADING * (at + 1) as f64 }, "", &escape(line));
    }
    out
}

fn symbol(mark: Mark) -> String {
    let colour = match mark.tone() {
        "bad" => FAULT,
        "good" => "#1a7f45",
        _ => "#9a5b00",
    };
    format!(
        r#"<tspan class="{}" font-size="12" font-weight="bold" fill="{colour}">{}</tspan>"#,
        mark.tone(),
        mark.symbol()
    )
}

fn text_at(Point { x, y }: Point, attributes: &str, markup: &str) -> String {
    format!(r#"<text x="{x}" y="{y}"{attributes}>{markup}</text>"#)
}
