//! Orders each row so that few edges cross: sweeps by barycentre, then swaps of neighbours.

use super::Cell;

const SWEEPS: usize = 12;

type Rows = Vec<Vec<usize>>;

pub fn arrange(cells: &[Cell]) -> Rows {
    let mut best: Option<(usize, Rows)> = None;
    for from_top in [true, false] {
        let mut order = Order::by_search(cells, from_top);
        for sweep in 0..SWEEPS {
            let crossings = order.crossings();
            if best.as_ref().is_none_or(|(fewest, _)| crossings < *fewest) {
                best = Some((crossings, order.rows.clone()));
            }
            if crossings == 0 {
                return order.rows;
            }
            order.sweep((sweep % 2 == 0) != from_top);
            (0..3).for_each(|_| order.swap_neighbours(sweep % 4 >= 2));
        }
    }
    best.map(|(_, rows)| rows).unwrap_or_default()
}

struct Order<'a> {
    cells: &'a [Cell],
    rows: Rows,
    /// Each cell's place in its row.
    places: Vec<usize>,
}

impl<'a> Order<'a> {
    /// The order in which a depth-first search meets the cells, which draws a tree with no crossing.
    fn by_search(cells: &'a [Cell], from_top: bool) -> Self {
        let mut rows = vec![Vec::new(); cells.iter().map(|cell| cell.row + 1).max().unwrap_or(0)];
        let (mut places, mut seen) = (vec![0; cells.len()], vec![false; cells.len()]);
        let sides = |cell: usize| match &cells[cell] {
            Cell { above, below, .. } if from_top => (above, below),
            Cell { above, below, .. } => (below, above),
        };
        let mut stack: Vec<_> = (0..cells.len()).rev().filter(|&cell| sides(cell).0.is_empty()).collect();
        while let Some(cell) = stack.pop() {
            if !std::mem::replace(&mut seen[cell], true) {
                places[cell] = rows[cells[cell].row].len();
                rows[cells[cell].row].push(cell);
                stack.extend(sides(cell).1.iter().rev());
            }
        }
        Self { cells, rows, places }
    }

    fn sweep(&mut self, downward: bool) {
        for step in 0..self.rows.len() {
            let at = if downward { step } else { self.rows.len() - 1 - step };
            let barycentre = |cell: usize| {
                let next = if downward { &self.cells[cell].above } else { &self.cells[cell].below };
                let sum: usize = next.iter().map(|&next| self.places[next]).sum();
                (!next.is_empty()).then(|| (sum as f64 / next.len() as f64, cell))
            };
            // A cell with no neighbour on that side keeps its place.
            let mut moving: Vec<_> = self.rows[at].iter().filter_map(|&cell| barycentre(cell)).collect();
            let slots: Vec<_> = moving.iter().map(|&(_, cell)| self.places[cell]).collect();
            moving.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (slot, (_, cell)) in slots.into_iter().zip(moving) {
                (self.rows[at][slot], self.places[cell]) = (cell, slot);
            }
        }
    }

    /// Swapping on a tie as well lets the search leave a plateau.
    fn swap_neighbours(&mut self, on_tie: bool) {
        for at in 0..self.rows.len() {
            for slot in 1..self.rows[at].len() {
                let (left, right) = (self.rows[at][slot - 1], self.rows[at][slot]);
                let (now, swapped) = (self.crossings_of(left, right), self.crossings_of(right, left));
                if swapped < now || on_tie && swapped == now && now > 0 {
                    self.rows[at].swap(slot - 1, slot);
                    self.places.swap(left, right);
                }
            }
        }
    }

    fn crossings_of(&self, left: usize, right: usize) -> usize {
        let inverted = |lefts: &[usize], rights: &[usize]| -> usize {
            lefts.iter().map(|&a| rights.iter().filter(|&&b| self.places[a] > self.places[b]).count()).sum()
        };
        let (left, right) = (&self.cells[left], &self.cells[right]);
        inverted(&left.above, &right.above) + inverted(&left.below, &right.below)
    }

    fn crossings(&self) -> usize {
        let mut total = 0;
        for row in &self.rows {
            // The lower ends of the edges met so far, sorted.
            let mut ends: Vec<usize> = Vec::new();
            for &cell in row {
                let own = || self.cells[cell].below.iter().map(|&next| self.places[next]);
                total += own().map(|end| ends.len() - ends.partition_point(|&met| met <= end)).sum::<usize>();
                own().for_each(|end| ends.insert(ends.partition_point(|&met| met <= end), end));
            }
        }
        total
    }
}
