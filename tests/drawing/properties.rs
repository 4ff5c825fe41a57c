//! Reduction, prerequisites and layout on random libraries, against slow and obvious answers.

use proofcheck::model::{Library, Source};
use proofcheck::parse::{read_item, read_page};
use proofcheck::render::graph::{Artist, Atlas, EdgeKind, Figure, States, svg};
use proofcheck::rules::Report;
use proptest::prelude::*;

use crate::fixtures::{lemma, page};
use crate::support::seeded;

/// Item `n` is `lem-n`, padded so that names sort as numbers, and is alone on page `n`.
fn library_of(count: usize, edges: &[(usize, usize)]) -> Library {
    let mut deps = vec![String::new(); count];
    edges.iter().for_each(|&(user, used)| deps[user] += &format!("lem-{used:05},"));
    let source = |(path, text): (String, String)| Source::new(path, text);
    let items = (0..count).map(|at| read_item(source(lemma(&format!("lem-{at:05}"), &deps[at]))));
    let pages = (0..count).map(|at| read_page(source(page(&format!("p{at}"), &format!("lem-{at:05}"), ""))));
    Library::new(items.collect(), pages.collect())
}

fn figure_of(library: &Library, chosen: &[usize]) -> Figure {
    let (atlas, report) = (Atlas::new(library), Report::default());
    Artist::new(&atlas, States::new(&atlas, &report, vec![false; library.items.len()])).items("Title", chosen)
}

fn closure(count: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Vec<Vec<bool>> {
    let mut reaches = vec![vec![false; count]; count];
    edges.into_iter().for_each(|(from, to)| reaches[from][to] = true);
    for via in 0..count {
        let onward = reaches[via].clone();
        for row in reaches.iter_mut().filter(|row| row[via]) {
            row.iter_mut().zip(&onward).for_each(|(cell, onward)| *cell |= onward);
        }
    }
    reaches
}

/// More than 64 nodes, so that a sweep takes several batches, and sometimes a few cycles.
fn graphs() -> impl Strategy<Value = (usize, Vec<(usize, usize)>, Vec<usize>)> {
    (2..150_usize, 0..3_usize).prop_flat_map(|(count, wild)| {
        let pairs = prop::collection::vec((0..count, 0..count), 0..3 * count);
        let directed =
            move |(at, (a, b)): (usize, (usize, usize))| if at < wild { (a, b) } else { (a.max(b), a.min(b)) };
        let edges = pairs.prop_map(move |pairs| pairs.into_iter().enumerate().map(directed).collect());
        (Just(count), edges, prop::sample::subsequence((0..count).collect::<Vec<_>>(), 1..=count).prop_shuffle())
    })
}

/// The number that follows `before`.
fn number_after(text: &str, before: &str, skip: usize) -> f64 {
    text.split_once(before).unwrap().1.split([' ', ')', '"']).nth(skip).unwrap().parse().unwrap()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn arrows_keep_every_path_and_none_is_implied((count, edges, chosen) in graphs()) {
        let rests_on = closure(count, edges.iter().copied());
        let figure = figure_of(&library_of(count, &edges), &chosen);
        let drawn = closure(count, figure.edges.iter().map(|edge| (chosen[edge.to], chosen[edge.from])));
        for &a in &chosen {
            prop_assert!(chosen.iter().all(|&b| a == b || drawn[a][b] == rests_on[a][b]));
        }
        for edge in &figure.edges {
            let (user, used) = (chosen[edge.to], chosen[edge.from]);
            prop_assert_eq!(edge.kind == EdgeKind::Cycle, rests_on[used][user]);
            let is_above = |a: usize, b: usize| rests_on[a][b] && !rests_on[b][a];
            prop_assert!(!chosen.iter().any(|&via| is_above(user, via) && is_above(via, used)));
        }
    }

    #[test]
    fn prerequisites_are_the_homes_of_the_closure((count, edges, _) in graphs()) {
        let rests_on = closure(count, edges.iter().copied());
        for (page, found) in Atlas::new(&library_of(count, &edges)).page_prerequisites().into_iter().enumerate() {
            prop_assert_eq!(found, (0..count).filter(|&other| other != page && rests_on[page][other]).collect::<Vec<_>>());
        }
    }

    #[test]
    fn boxes_never_overlap_and_arrows_point_down((count, edges, chosen) in graphs()) {
        let figure = figure_of(&library_of(count, &edges), &chosen);
        let svg = svg::write(&figure).unwrap();
        let place = |line| [("translate(", 0), ("translate(", 1), (" width=\"", 0), (" height=\"", 0)].map(|(before, skip)| number_after(line, before, skip));
        let boxes: Vec<_> = svg.lines().filter(|line| line.contains("data-node")).map(place).collect();
        prop_assert_eq!(boxes.len(), chosen.len());
        for (at, [x, y, width, height]) in boxes.iter().enumerate() {
            prop_assert!(x - width / 2.0 >= -1.0 && x + width / 2.0 <= number_after(&svg, " width=\"", 0));
            let is_clear = |other: &[f64; 4]| 2.0 * (x - other[0]).abs() > width + other[2] || 2.0 * (y - other[1]).abs() > height + other[3];
            prop_assert!(boxes[..at].iter().all(is_clear));
        }
        prop_assert!(figure.edges.iter().all(|edge| edge.kind == EdgeKind::Cycle || boxes[edge.from][1] < boxes[edge.to][1]));
    }
}

#[test]
fn a_chain_of_fifty_thousand_is_reduced() {
    let edges: Vec<_> = (1..50_000).flat_map(|at| [(at, at - 1), (at, 0)]).collect();
    let library = library_of(50_000, &edges);
    assert_eq!(figure_of(&library, &[0, 25_000, 49_999]).edges.len(), 2);
    assert_eq!(figure_of(&library, &(0..50_000).collect::<Vec<_>>()).edges.len(), 49_999);
}
