//! Finds multipliers, none negative, with which some columns add up to zero. Floats choose the columns,
//! and exact elimination gives the multipliers.

use super::floats::to_float;
use crate::kernel::{Budget, Rational};

const TINY: f64 = 1e-11;

pub struct Column {
    /// Row and entry.
    pub entries: Vec<(usize, Rational)>,
    /// The multipliers of the strict columns must add up to 1.
    pub is_strict: bool,
}

/// Each column that is used, with its multiplier.
pub fn cancel(columns: &[Column], rows: usize, budget: &Budget) -> Option<Vec<(usize, Rational)>> {
    let (kept, rows) = able_to_cancel(columns, rows);
    let support = basis(columns, &kept, &rows, budget)?;
    solve(columns, &support, &rows, budget)
}

/// A column with an entry that no other can cancel is of no use. Returns the others, and new numbers for their rows.
fn able_to_cancel(columns: &[Column], rows: usize) -> (Vec<usize>, Vec<Option<usize>>) {
    let mut kept: Vec<_> = (0..columns.len()).collect();
    loop {
        let mut signs = vec![0u8; rows];
        for (row, entry) in kept.iter().flat_map(|&at| &columns[at].entries) {
            signs[*row] |= if entry.sign().is_gt() { 1 } else { 2 };
        }
        let count = kept.len();
        kept.retain(|&at| columns[at].entries.iter().all(|(row, _)| signs[*row] == 3));
        if kept.len() == count {
            let mut numbers = 1..;
            return (kept, signs.into_iter().map(|signs| (signs == 3).then(|| numbers.next()).flatten()).collect());
        }
    }
}

/// The first phase of the simplex method. Row 0 is the sum of the strict multipliers.
fn basis(columns: &[Column], kept: &[usize], rows: &[Option<usize>], budget: &Budget) -> Option<Vec<usize>> {
    kept.iter().find(|&&at| columns[at].is_strict)?;
    let (height, width) = (rows.iter().flatten().count() + 1, kept.len() + 1);
    budget.spend((height * width / 4) as u64).ok()?;
    let mut table = vec![0.0; height * width];
    for (place, &at) in kept.iter().enumerate() {
        let size = columns[at].entries.iter().fold(0.0, |size: f64, (_, entry)| size.max(to_float(entry).abs()));
        for (row, entry) in &columns[at].entries {
            table[rows[*row]? * width + place] = to_float(entry) / size;
        }
        table[place] = f64::from(u8::from(columns[at].is_strict));
    }
    table[width - 1] = 1.0;
    let mut basic: Vec<Option<usize>> = vec![None; height];
    let pivot = |table: &mut [f64], row: usize, column: usize| {
        let divisor = table[row * width + column];
        let line: Vec<_> = table[row * width..][..width].iter().map(|entry| entry / divisor).collect();
        for (other, entries) in table.chunks_exact_mut(width).enumerate() {
            let factor = entries[column];
            if other == row {
                entries.copy_from_slice(&line);
            } else if factor.abs() > 1e-15 {
                entries.iter_mut().zip(&line).for_each(|(entry, step)| *entry -= factor * step);
            }
        }
        budget.spend((height * width / 24) as u64 + 4).ok()
    };
    // The other rows ask for zero, so any pivot in them keeps the table feasible.
    for row in 1..height {
        let entries = &table[row * width..][..width - 1];
        let largest = entries.iter().fold(0.0, |size: f64, entry| size.max(entry.abs()));
        if let Some(column) = entries.iter().position(|entry| largest > TINY && entry.abs() >= largest / 8.0) {
            pivot(&mut table, row, column)?;
            basic[row] = Some(column);
        }
    }
    // Bland's rule, which cannot cycle, until row 0 can take a column.
    for _ in 0..40 * height {
        let column = (0..width - 1).find(|&column| table[column] > 1e-9)?;
        let blocking = (1..height).filter(|&row| basic[row].is_some() && table[row * width + column] > 1e-9);
        let row = blocking.min_by_key(|&row| basic[row]).unwrap_or(0);
        pivot(&mut table, row, column)?;
        basic[row] = Some(column);
        if row == 0 {
            let used = (0..height).filter(|row| table[row * width + width - 1] > 1e-13);
            return Some(used.filter_map(|row| Some(kept[basic[row]?])).collect());
        }
    }
    None
}

fn solve(
    columns: &[Column],
    support: &[usize],
    rows: &[Option<usize>],
    budget: &Budget,
) -> Option<Vec<(usize, Rational)>> {
    let mut table = vec![vec![Rational::ZERO; support.len() + 1]; rows.iter().flatten().count() + 1];
    for (place, &at) in support.iter().enumerate() {
        table[0][place] = i64::from(columns[at].is_strict).into();
        for (row, entry) in &columns[at].entries {
            table[rows[*row]?][place] = entry.clone();
        }
    }
    table[0][support.len()] = Rational::ONE;
    let solution = eliminate(table, budget)?;
    solution.iter().all(|value| value.sign().is_ge()).then(|| support.iter().copied().zip(solution).collect())
}

/// A solution of the equations whose last column is the right side. Free unknowns are zero.
pub fn eliminate(mut table: Vec<Vec<Rational>>, budget: &Budget) -> Option<Vec<Rational>> {
    let unknowns = table.first()?.len() - 1;
    let mut pivots = Vec::new();
    for column in 0..unknowns {
        let done = pivots.len();
        let Some(row) = (done..table.len()).find(|&row| table[row][column].sign().is_ne()) else { continue };
        table.swap(done, row);
        let inverse = table[done][column].recip()?;
        let line: Vec<_> = table[done].iter().map(|entry| entry * &inverse).collect();
        for entries in table.iter_mut().filter(|entries| entries[column].sign().is_ne()) {
            let factor = entries[column].clone();
            budget.multiply(unknowns as u64, factor.bits(), inverse.bits()).ok()?;
            for (entry, step) in entries.iter_mut().zip(&line).filter(|(_, step)| step.sign().is_ne()) {
                *entry = &*entry - &(&factor * step);
            }
        }
        table[done] = line;
        pivots.push(column);
    }
    let mut solution = vec![Rational::ZERO; unknowns];
    pivots.iter().zip(&table).for_each(|(&column, entries)| solution[column] = entries[unknowns].clone());
    table[pivots.len()..].iter().all(|entries| entries[unknowns].sign().is_eq()).then_some(solution)
}
