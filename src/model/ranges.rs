//! Questions about ranges of steps that cost a logarithm, so that a range is never spelt out.

use std::ops::Range;

use super::Digraph;

/// The nodes of a binary tree over `count` leaves that together hold just the leaves in `range`.
/// Node `n` has the children `2n` and `2n + 1`, and leaf `i` is node `count + i`.
fn blocks(count: usize, range: Range<usize>) -> Vec<usize> {
    let (mut low, mut high, mut found) = (count + range.start, count + range.end, Vec::new());
    while low < high {
        found.extend((low % 2 == 1).then_some(low));
        found.extend((high % 2 == 1).then_some(high - 1));
        (low, high) = (low.div_ceil(2), high / 2);
    }
    found
}

/// A list that knows the greatest entry of any range.
pub struct Maxima<T>(Vec<Option<T>>);

impl<T: Copy + Ord> Maxima<T> {
    pub fn unset(count: usize) -> Self {
        Self(vec![None; 2 * count])
    }

    pub fn of(entries: impl ExactSizeIterator<Item = T>) -> Self {
        let mut maxima = Self::unset(entries.len());
        entries.enumerate().for_each(|(at, entry)| maxima.set(at, entry));
        maxima
    }

    /// Each entry is set once.
    pub fn set(&mut self, at: usize, entry: T) {
        let mut node = self.0.len() / 2 + at;
        while node > 0 {
            self.0[node] = self.0[node].max(Some(entry));
            node /= 2;
        }
    }

    pub fn over(&self, range: Range<usize>) -> Option<T> {
        match range.len() {
            1 => self.0[self.0.len() / 2 + range.start],
            _ => blocks(self.0.len() / 2, range).into_iter().filter_map(|node| self.0[node]).max(),
        }
    }
}

impl Digraph {
    /// A graph in which each of `count` nodes reaches those in its `ranges`. Long ranges go through
    /// further nodes, which are numbered from `count`.
    pub fn of_ranges(count: usize, ranges: impl Fn(usize) -> Vec<Range<usize>>) -> Self {
        const SHORT: usize = 16;
        let number = |node: usize| if node >= count { node - count } else { count + node };
        let targets = |range: Range<usize>| match range.len() {
            ..=SHORT => range.collect::<Vec<_>>(),
            _ => blocks(count, range).into_iter().map(number).collect(),
        };
        let own = (0..count).map(|node| ranges(node).into_iter().flat_map(targets).collect());
        let inner =
            (0..count).map(|node| if node == 0 { vec![] } else { vec![number(2 * node), number(2 * node + 1)] });
        Self::new(own.chain(inner).collect())
    }
}

/// The fewest ranges with the same members, in order.
pub fn merged(ranges: impl IntoIterator<Item = Range<usize>>) -> Vec<Range<usize>> {
    let mut ranges: Vec<_> = ranges.into_iter().filter(|range| !range.is_empty()).collect();
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|later, earlier| {
        let touches = later.start <= earlier.end;
        if touches {
            earlier.end = earlier.end.max(later.end);
        }
        touches
    });
    ranges
}
