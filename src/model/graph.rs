//! Directed graphs over indices. Nothing recurses, so a chain may be as long as the library.

use std::collections::VecDeque;

use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Debug, Default)]
pub struct Digraph {
    successors: Vec<Vec<usize>>,
}

impl Digraph {
    pub fn new(successors: Vec<Vec<usize>>) -> Self {
        Self { successors }
    }

    pub fn node_count(&self) -> usize {
        self.successors.len()
    }

    pub fn successors(&self, node: usize) -> &[usize] {
        &self.successors[node]
    }

    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        self.successors.iter().enumerate().flat_map(|(from, targets)| targets.iter().map(move |&to| (from, to)))
    }

    pub fn reversed(&self) -> Self {
        let mut successors = vec![Vec::new(); self.node_count()];
        for (from, to) in self.edges() {
            successors[to].push(from);
        }
        Self { successors }
    }

    /// For each node, the fewest edges from one of `starts`.
    pub fn distances(&self, starts: impl IntoIterator<Item = usize>) -> Vec<Option<usize>> {
        let mut distances = vec![None; self.node_count()];
        let mut queue: VecDeque<_> = starts.into_iter().map(|start| (start, 0)).collect();
        while let Some((node, distance)) = queue.pop_front() {
            if distances[node].is_none() {
                distances[node] = Some(distance);
                queue.extend(self.successors(node).iter().map(|&next| (next, distance + 1)));
            }
        }
        distances
    }

    /// A shortest path of at least one edge through `allowed` nodes, with both of its ends.
    pub fn shortest_path(&self, from: usize, to: usize, allowed: impl Fn(usize) -> bool) -> Option<Vec<usize>> {
        let mut came_from = FxHashMap::default();
        let mut queue = VecDeque::from([from]);
        while let Some(node) = queue.pop_front() {
            for &next in self.successors(node) {
                if next == to {
                    let back = std::iter::successors(Some(node), |at| came_from.get(at).copied());
                    let mut path: Vec<_> = std::iter::once(to).chain(back).collect();
                    path.reverse();
                    return Some(path);
                }
                if next != from && allowed(next) && !came_from.contains_key(&next) {
                    came_from.insert(next, node);
                    queue.push_back(next);
                }
            }
        }
        None
    }

    /// For each pair, whether a path leads from the first to the second. One sweep answers for 64 pairs.
    pub fn connects(&self, pairs: &[(usize, usize)], components: &[Vec<usize>]) -> Vec<bool> {
        let answer = |batch: &[(usize, usize)]| {
            let mut reached = vec![0u64; self.node_count()];
            batch.iter().enumerate().for_each(|(bit, &(_, to))| reached[to] |= 1 << bit);
            for component in components {
                let near = component.iter().flat_map(|node| self.successors(*node).iter().chain([node]));
                let all = near.fold(0, |all, &node| all | reached[node]);
                component.iter().for_each(|&node| reached[node] = all);
            }
            batch.iter().enumerate().map(|(bit, &(from, _))| reached[from] >> bit & 1 == 1).collect::<Vec<_>>()
        };
        pairs.chunks(64).flat_map(answer).collect()
    }

    /// The strongly connected components, each after all that it reaches.
    pub fn components(&self) -> Vec<Vec<usize>> {
        let mut graph = DiGraph::<(), ()>::with_capacity(self.node_count(), 0);
        for _ in 0..self.node_count() {
            graph.add_node(());
        }
        graph.extend_with_edges(self.edges().map(|(from, to)| (from as u32, to as u32)));
        let indices = |component: Vec<NodeIndex>| component.into_iter().map(NodeIndex::index).collect();
        petgraph::algo::kosaraju_scc(&graph).into_iter().map(indices).collect()
    }

    /// A shortest cycle of each tangle, with its first node repeated at the end.
    pub fn cycles(&self) -> Vec<Vec<usize>> {
        // Trying every start is quadratic, so a huge tangle gets the best of its first few.
        const SEARCH_BUDGET: usize = 4_000_000;
        let tangles = self.components().into_iter().filter(|component| component.len() > 1);
        let shortest = |mut component: Vec<usize>| {
            component.sort_unstable();
            let inside: FxHashSet<usize> = component.iter().copied().collect();
            let starts = component.iter().take(1 + SEARCH_BUDGET / component.len());
            starts
                .filter_map(|&start| self.shortest_path(start, start, |node| inside.contains(&node)))
                .min_by_key(Vec::len)
        };
        let mut cycles: Vec<_> = tangles.filter_map(shortest).collect();
        cycles.sort();
        cycles
    }
}
