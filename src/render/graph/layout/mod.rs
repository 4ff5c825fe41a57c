//! A layered layout, from top to bottom: rows, then the order in each row, then places.
//!
//! It differs from the textbook's in two ways that keep a flowchart as narrow as a page of text.
//! A row holds only so much, and the rest moves down. The long edges that leave one node share a
//! trunk until they branch off.

mod order;
mod place;
mod rows;

use rustc_hash::FxHashMap;

use super::Edge;

/// The most nodes and bends that are laid out.
const MAX_CELLS: usize = 100_000;
const ROW_GAP: f64 = 34.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Size {
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub struct Layout {
    pub size: Size,
    pub centres: Vec<Point>,
    /// Each edge, from its tail to its head, as pairs of points: straight within a pair, which
    /// crosses a row, and curved from one pair to the next.
    pub routes: Vec<Vec<Point>>,
}

/// The nodes, then the bends where an edge crosses a row.
#[derive(Default)]
struct Cell {
    row: usize,
    width: f64,
    is_bend: bool,
    above: Vec<usize>,
    below: Vec<usize>,
}

/// `None` if the figure is too large.
pub fn layout(sizes: &[Size], edges: &[Edge]) -> Option<Layout> {
    let row_of = rows::assign(sizes, edges);
    let cell = |(size, &row): (&Size, &usize)| Cell { row, width: size.width, ..Cell::default() };
    let mut cells: Vec<Cell> = sizes.iter().zip(&row_of).map(cell).collect();
    let chains = thread_edges(&mut cells, edges)?;
    let rows = order::arrange(&cells);
    let xs = place::across(&cells, &rows);
    let bands = bands(&cells, &rows, sizes, &xs);
    let middle = |node: usize| (bands[row_of[node]].0 + bands[row_of[node]].1) / 2.0;
    let centres: Vec<_> = (0..sizes.len()).map(|node| Point { x: xs[node], y: middle(node) }).collect();
    let ports = Ports::new(&chains, edges, &xs, sizes);
    let route = |(at, chain): (usize, &Vec<usize>)| {
        let mut points = Vec::new();
        for (step, &cell) in chain.iter().enumerate() {
            let (top, bottom) = bands[cells[cell].row];
            let (x, top, bottom) = match step {
                0 => (xs[cell] + ports.leaving[at], middle(cell) + sizes[cell].height / 2.0, bottom),
                _ if cells[cell].is_bend => (xs[cell], top, bottom),
                _ => (xs[cell] + ports.arriving[at], top, middle(cell) - sizes[cell].height / 2.0),
            };
            points.extend([Point { x, y: top }, Point { x, y: bottom }]);
        }
        if chain[0] != edges[at].from {
            points.reverse();
        }
        points
    };
    let routes = chains.iter().enumerate().map(route).collect();
    let width = cells.iter().zip(&xs).map(|(cell, x)| x + cell.width / 2.0).fold(0.0, f64::max);
    Some(Layout { size: Size { width, height: bands.last().map_or(0.0, |band| band.1) }, centres, routes })
}

/// Adds the bends, and returns the cells that each edge passes, from the top down.
fn thread_edges(cells: &mut Vec<Cell>, edges: &[Edge]) -> Option<Vec<Vec<usize>>> {
    let mut trunks = FxHashMap::default();
    let mut chains = Vec::new();
    let mut room = MAX_CELLS.checked_sub(cells.len())?;
    for edge in edges {
        let is_upward = cells[edge.from].row > cells[edge.to].row;
        let (top, bottom) = if is_upward { (edge.to, edge.from) } else { (edge.from, edge.to) };
        room = room.checked_sub(cells[bottom].row - cells[top].row - 1)?;
        let (mut chain, mut last) = (vec![top], top);
        for row in cells[top].row + 1..cells[bottom].row {
            last = *trunks.entry((last, edge.kind, is_upward)).or_insert_with(|| {
                let bend = cells.len();
                cells.push(Cell { row, is_bend: true, above: vec![last], ..Cell::default() });
                cells[last].below.push(bend);
                bend
            });
            chain.push(last);
        }
        cells[last].below.push(bottom);
        cells[bottom].above.push(last);
        chain.push(bottom);
        chains.push(chain);
    }
    Some(chains)
}

/// The top and bottom of each row. Edges that run far sideways get more room to do it in.
fn bands(cells: &[Cell], rows: &[Vec<usize>], sizes: &[Size], xs: &[f64]) -> Vec<(f64, f64)> {
    let mut top = 0.0;
    let band = |row: &Vec<usize>| {
        let height = row.iter().filter_map(|&cell| sizes.get(cell)).map(|size| size.height).fold(0.0, f64::max);
        let runs = row.iter().flat_map(|&cell| cells[cell].below.iter().map(move |&next| (xs[cell] - xs[next]).abs()));
        let band = (top, top + height);
        top += height + ROW_GAP + (runs.fold(0.0, f64::max) / 14.0).min(60.0).round();
        band
    };
    rows.iter().map(band).collect()
}

/// How far from a node's middle each edge meets it, so that arrowheads stay apart.
struct Ports {
    leaving: Vec<f64>,
    arriving: Vec<f64>,
}

impl Ports {
    fn new(chains: &[Vec<usize>], edges: &[Edge], xs: &[f64], sizes: &[Size]) -> Self {
        let spread = |ends: &dyn Fn(&[usize]) -> (usize, usize)| {
            let mut sorted: Vec<_> = chains.iter().map(|chain| ends(chain)).zip(0..).collect();
            sorted.sort_by(|((a, left), _), ((b, right), _)| a.cmp(b).then(xs[*left].total_cmp(&xs[*right])));
            let mut offsets = vec![0.0; edges.len()];
            for group in sorted.chunk_by(|a, b| a.0.0 == b.0.0) {
                // Edges that share a trunk share a port.
                let ports: Vec<_> = group.chunk_by(|a, b| a.0 == b.0 && a.0.1 >= sizes.len()).collect();
                let pitch = (sizes[group[0].0.0].width * 0.6 / ports.len() as f64).min(16.0);
                for (place, port) in ports.iter().enumerate() {
                    let offset = pitch * (place as f64 - (ports.len() - 1) as f64 / 2.0);
                    port.iter().for_each(|&(_, edge): &(_, usize)| offsets[edge] = offset);
                }
            }
            offsets
        };
        Self {
            leaving: spread(&|chain| (chain[0], chain[1])),
            arriving: spread(&|chain| (chain[chain.len() - 1], chain[chain.len() - 2])),
        }
    }
}
