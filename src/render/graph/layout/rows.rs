//! Gives each node a row, below all that it rests on.

use std::cmp::Reverse;

use super::Size;
use super::place::NODE_GAP;
use crate::model::Digraph;
use crate::render::graph::{Edge, EdgeKind};

/// The width that a row's nodes may take, in a figure of up to about 50 nodes. Larger ones widen.
const ROW_WIDTH: f64 = 940.0;

pub fn assign(sizes: &[Size], edges: &[Edge]) -> Vec<usize> {
    let (order, down) = downward(sizes.len(), edges);
    let up = down.reversed();
    let wanted = unbounded_rows(&order, &up, &down);
    let mut height = vec![0; sizes.len()];
    for &node in order.iter().rev() {
        height[node] = down.successors(node).iter().map(|&next| height[next] + 1).max().unwrap_or(0);
    }
    let capacity = ROW_WIDTH.max(320.0 * (sizes.len() as f64).sqrt() - 1300.0);
    let room = |node: usize| sizes[node].width + NODE_GAP;
    let (loose, mut joined): (Vec<_>, Vec<_>) =
        (0..sizes.len()).partition(|&node| height[node] == 0 && up.successors(node).is_empty());
    // When a row is full, the nodes with least below them are the ones to move down.
    joined.sort_by_key(|&node| (wanted[node], Reverse(height[node])));
    let (mut row_of, mut used) = (vec![0; sizes.len()], Vec::<f64>::new());
    let put = |node: usize, from: usize, used: &mut Vec<f64>| {
        let row = (from..used.len()).find(|&row| used[row] + room(node) <= capacity).unwrap_or(used.len().max(from));
        used.resize(used.len().max(row + 1), 0.0);
        used[row] += room(node);
        row
    };
    for &node in &joined {
        let first = up.successors(node).iter().map(|&above| row_of[above] + 1).fold(wanted[node], usize::max);
        row_of[node] = put(node, first, &mut used);
    }
    // A node whose users moved down follows them.
    for &node in joined.iter().rev().filter(|&&node| down.successors(node).len() > up.successors(node).len()) {
        let limit = down.successors(node).iter().map(|&below| row_of[below]).min().unwrap_or(0);
        if let Some(row) = (row_of[node] + 1..limit).rev().find(|&row| used[row] + room(node) <= capacity) {
            used[row_of[node]] -= room(node);
            used[row] += room(node);
            row_of[node] = row;
        }
    }
    // Nodes with no arrow stand in rows of their own at the bottom.
    let mut from = used.len();
    for node in loose {
        from = put(node, from, &mut used);
        row_of[node] = from;
    }
    row_of
}

/// An order of the nodes, and the edges turned to follow it. Only an edge on a cycle is turned.
fn downward(count: usize, edges: &[Edge]) -> (Vec<usize>, Digraph) {
    let graph = |ends: &dyn Fn(&Edge) -> Option<(usize, usize)>| {
        let mut successors = vec![Vec::new(); count];
        edges.iter().filter_map(ends).for_each(|(from, to)| successors[from].push(to));
        Digraph::new(successors)
    };
    // A reading order may run against the dependencies, which then decide.
    let mut logical = vec![0; count];
    let tangles = graph(&|edge| (edge.kind != EdgeKind::Teaching).then_some((edge.to, edge.from))).components();
    for (at, tangle) in tangles.iter().enumerate() {
        tangle.iter().for_each(|&node| logical[node] = at);
    }
    let mut tangles = graph(&|edge| Some((edge.to, edge.from))).components();
    tangles.iter_mut().for_each(|tangle| tangle.sort_by_key(|&node| (logical[node], node)));
    let order = tangles.concat();
    let mut place = vec![0; count];
    order.iter().enumerate().for_each(|(at, &node)| place[node] = at);
    let turned = |&Edge { from, to, .. }: &Edge| Some(if place[from] < place[to] { (from, to) } else { (to, from) });
    (order, graph(&turned))
}

/// Each node as high as it can be, then lowered towards its users unless that lengthens more edges.
fn unbounded_rows(order: &[usize], up: &Digraph, down: &Digraph) -> Vec<usize> {
    let mut rows = vec![0; order.len()];
    for &node in order {
        rows[node] = up.successors(node).iter().map(|&above| rows[above] + 1).max().unwrap_or(0);
    }
    for &node in order.iter().rev().filter(|&&node| down.successors(node).len() >= up.successors(node).len()) {
        rows[node] = down.successors(node).iter().map(|&below| rows[below] - 1).min().unwrap_or(0);
    }
    rows
}
