//! Who reaches whom. Each question is a sweep over the graph's tangles (its strongly connected
//! components) that answers for 64 targets at once, so memory stays linear and nothing recurses.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Edge, EdgeKind};
use crate::model::Digraph;

/// Of a graph whose edges run from a node to its prerequisites.
pub struct Reach {
    pub graph: Digraph,
    tangle_of: Vec<usize>,
    /// Each tangle's prerequisites, which all have lower numbers.
    below: Vec<Vec<usize>>,
    sizes: Vec<usize>,
}

impl Reach {
    pub fn new(graph: Digraph) -> Self {
        let tangles = graph.components();
        let mut tangle_of = vec![0; graph.node_count()];
        for (tangle, members) in tangles.iter().enumerate() {
            members.iter().for_each(|&node| tangle_of[node] = tangle);
        }
        let mut below = vec![Vec::new(); tangles.len()];
        for (from, to) in graph.edges().filter(|&(from, to)| tangle_of[from] != tangle_of[to]) {
            below[tangle_of[from]].push(tangle_of[to]);
        }
        Self { graph, tangle_of, below, sizes: tangles.iter().map(Vec::len).collect() }
    }

    pub fn is_on_cycle(&self, node: usize) -> bool {
        self.sizes[self.tangle_of[node]] > 1
    }

    /// For each node, the union of the `bits` of everything that it rests on.
    pub fn inherited(&self, bits: impl Fn(usize) -> u64) -> Vec<u64> {
        let mut held = vec![0; self.below.len()];
        for (node, &tangle) in self.tangle_of.iter().enumerate() {
            held[tangle] |= bits(node);
        }
        for (tangle, below) in self.below.iter().enumerate() {
            held[tangle] = below.iter().fold(held[tangle], |all, &lower| all | held[lower]);
        }
        let of_node = |node| self.graph.successors(node).iter().fold(0, |all, &next| all | held[self.tangle_of[next]]);
        (0..self.tangle_of.len()).map(of_node).collect()
    }

    /// The transitive reduction of "rests on, by any path" among `chosen`, as indices into it.
    /// A cycle has no reduction, so its edges are all kept and marked.
    pub fn reduce(&self, chosen: &[usize]) -> Vec<Edge> {
        let index: FxHashMap<usize, usize> = chosen.iter().enumerate().map(|(at, &node)| (node, at)).collect();
        let mut members: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
        for (at, &node) in chosen.iter().enumerate() {
            members.entry(self.tangle_of[node]).or_default().push(at);
        }
        // Between two tangles any pair of members would be true; a pair that is written down is clearest.
        let mut written = FxHashMap::default();
        for (to, &node) in chosen.iter().enumerate() {
            for (next, &from) in self.graph.successors(node).iter().filter_map(|next| index.get_key_value(next)) {
                written.entry((self.tangle_of[*next], self.tangle_of[node])).or_insert((from, to));
            }
        }
        let between = self.covering_pairs(members.keys().copied().collect()).into_iter().map(|pair| {
            let (from, to) = written.get(&pair).copied().unwrap_or((members[&pair.0][0], members[&pair.1][0]));
            Edge { from, to, kind: EdgeKind::Dependency }
        });
        let tangled = chosen.iter().enumerate().filter(|&(_, &node)| members[&self.tangle_of[node]].len() > 1);
        let within = tangled.flat_map(|(to, &node)| {
            self.nearest_in_tangle(node, &index).into_iter().map(move |from| Edge { from, to, kind: EdgeKind::Cycle })
        });
        let mut edges: Vec<_> = between.chain(within).collect();
        edges.sort_unstable();
        edges
    }

    /// The pairs (lower, upper) of `tangles` with a path between them and none through a third.
    fn covering_pairs(&self, mut tangles: Vec<usize>) -> Vec<(usize, usize)> {
        tangles.sort_unstable();
        let Some(&top) = tangles.last() else { return Vec::new() };
        let mut pairs = Vec::new();
        for (batch, targets) in tangles.chunks(64).enumerate() {
            let floor = targets[0];
            let mut rest = tangles[batch * 64..].iter().enumerate().peekable();
            // For each tangle from `floor` up: the targets at or below it, and those that a chosen tangle hides.
            let mut masks: Vec<(u64, u64)> = Vec::with_capacity(top - floor + 1);
            for tangle in floor..=top {
                let lower = self.below[tangle].iter().filter_map(|lower| lower.checked_sub(floor));
                let (reached, hidden) = lower.fold((0, 0), |all, at| (all.0 | masks[at].0, all.1 | masks[at].1));
                let Some((place, _)) = rest.next_if(|&(_, &next)| next == tangle) else {
                    masks.push((reached, hidden));
                    continue;
                };
                pairs.extend(ones(reached & !hidden).map(|bit| (targets[bit], tangle)));
                masks.push((reached | if place < 64 { 1 << place } else { 0 }, reached));
            }
        }
        pairs
    }

    /// The chosen nodes of its own tangle that `start` reaches through none that is chosen.
    fn nearest_in_tangle(&self, start: usize, chosen: &FxHashMap<usize, usize>) -> Vec<usize> {
        let (mut found, mut stack, mut seen) = (Vec::new(), vec![start], FxHashSet::from_iter([start]));
        while let Some(node) = stack.pop() {
            for &next in self.graph.successors(node) {
                if self.tangle_of[next] == self.tangle_of[start] && seen.insert(next) {
                    match chosen.get(&next) {
                        Some(&at) => found.push(at),
                        None => stack.push(next),
                    }
                }
            }
        }
        found
    }
}

/// The places of the set bits.
pub fn ones(mask: u64) -> impl Iterator<Item = usize> {
    let without_lowest = |&rest: &u64| Some(rest & rest.wrapping_sub(1));
    let rests = std::iter::successors(Some(mask), without_lowest).take_while(|&rest| rest != 0);
    rests.map(|rest| rest.trailing_zeros() as usize)
}
