//! Gives each cell its place across the figure: near its neighbours, and clear of the rest of its row.

use super::Cell;

pub const NODE_GAP: f64 = 18.0;
const BEND_GAP: f64 = 11.0;
/// The width that a figure may spread over to straighten its edges, unless a row needs more.
const SPREAD: f64 = 940.0;
const ROUNDS: usize = 30;

/// The middle of each cell. The figure's left edge is 0.
pub fn across(cells: &[Cell], rows: &[Vec<usize>]) -> Vec<f64> {
    // With these offsets taken off, "clear of each other" means "in increasing order".
    let (mut offsets, mut widths) = (vec![0.0; cells.len()], Vec::new());
    for row in rows {
        let mut right = 0.0;
        for (at, &cell) in row.iter().enumerate() {
            offsets[cell] = right + cells[cell].width / 2.0;
            right += cells[cell].width + row.get(at + 1).map_or(0.0, |&next| gap(&cells[cell], &cells[next]));
        }
        widths.push(right);
    }
    let limit = widths.iter().copied().fold(SPREAD, f64::max);
    let mut xs: Vec<f64> = cells.iter().zip(&offsets).map(|(cell, x)| x + (limit - widths[cell.row]) / 2.0).collect();
    for round in 0..ROUNDS {
        for step in 0..rows.len() {
            let at = if round % 2 == 0 { step } else { rows.len() - 1 - step };
            let wishes = rows[at].iter().map(|&cell| {
                let (x, weight) = wish(cells, &xs, cell, round >= ROUNDS / 3);
                (x - offsets[cell], weight)
            });
            for (&cell, shift) in rows[at].iter().zip(nearest_increasing(wishes)) {
                xs[cell] = offsets[cell] + shift.clamp(0.0, limit - widths[at]);
            }
        }
    }
    straighten(cells, rows, limit, &mut xs);
    let left = cells.iter().zip(&xs).map(|(cell, x)| x - cell.width / 2.0).fold(f64::INFINITY, f64::min);
    xs.iter().map(|x| (x - left).round()).collect()
}

fn gap(left: &Cell, right: &Cell) -> f64 {
    if left.is_bend && right.is_bend { BEND_GAP } else { NODE_GAP }
}

/// Puts the bends of each trunk in line, for as many rows at a time as leave a way clear.
fn straighten(cells: &[Cell], rows: &[Vec<usize>], limit: f64, xs: &mut [f64]) {
    let mut beside = vec![(None, None); cells.len()];
    for pair in rows.iter().flat_map(|row| row.windows(2)) {
        (beside[pair[0]].1, beside[pair[1]].0) = (Some(pair[1]), Some(pair[0]));
    }
    let next_bend = |&cell: &usize| cells[cell].below.iter().copied().find(|&next| cells[next].is_bend);
    let is_first = |cell: &usize| cells[*cell].is_bend && !cells[cells[*cell].above[0]].is_bend;
    for first in (0..cells.len()).filter(is_first) {
        let mut bends = std::iter::successors(Some(first), next_bend).peekable();
        while let Some(bend) = bends.next() {
            let clear = |bend: usize| {
                let reach = |other: usize| cells[other].width / 2.0 + gap(&cells[other], &cells[bend]);
                let (left, right) = beside[bend];
                (left.map_or(0.0, |left| xs[left] + reach(left)), right.map_or(limit, |right| xs[right] - reach(right)))
            };
            let (mut run, (mut low, mut high)) = (vec![bend], clear(bend));
            while let Some(next) = bends.next_if(|&next| clear(next).0.max(low) <= clear(next).1.min(high)) {
                (low, high) = (clear(next).0.max(low), clear(next).1.min(high));
                run.push(next);
            }
            let x = xs[run[run.len() / 2]].max(low).min(high);
            run.into_iter().for_each(|bend| xs[bend] = x);
        }
    }
}

/// Where a cell would stand, and how much that matters. Late rounds favour the neighbours that are
/// already nearly in line, which turns slight slants into straight edges.
fn wish(cells: &[Cell], xs: &[f64], cell: usize, is_late: bool) -> (f64, f64) {
    let (mut sum, mut total) = (xs[cell] * 1e-6, 1e-6);
    for &next in cells[cell].above.iter().chain(&cells[cell].below) {
        let stiffness = [1.0, 1.5, 6.0][usize::from(cells[cell].is_bend) + usize::from(cells[next].is_bend)];
        let weight = if is_late { stiffness / ((xs[next] - xs[cell]).abs() + 4.0) } else { stiffness };
        sum += weight * xs[next];
        total += weight;
    }
    (sum / total, total)
}

/// The increasing sequence nearest to the weighted values, by pooling adjacent violators.
fn nearest_increasing(values: impl Iterator<Item = (f64, f64)>) -> Vec<f64> {
    let mut pools: Vec<(f64, f64, usize)> = Vec::new();
    for (mut mean, mut weight) in values {
        let mut size = 1;
        while let Some((before, its_weight, its_size)) = pools.pop_if(|pool| pool.0 > mean) {
            mean = (mean * weight + before * its_weight) / (weight + its_weight);
            (weight, size) = (weight + its_weight, size + its_size);
        }
        pools.push((mean, weight, size));
    }
    pools.into_iter().flat_map(|(mean, _, size)| std::iter::repeat_n(mean, size)).collect()
}
