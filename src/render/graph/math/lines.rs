//! Browsers never break a `<math>` element, so a long formula is written as several, cut where TeX would cut.

use super::browser::{CLOSING, OPENING};
use super::tree::Element;

pub const RELATIONS: &str = "=<>≤≥≠≈≡∼≃≅⊂⊃⊆⊇⊊∈∉∋→↦⇒⇔⟹⟺⟶⟼↔≺≼⪯⪰⩽⩾∣∤:⊴";
pub const OPERATIONS: &str = "+−±∓∪∩×⊕⊗∖∧∨";

/// In symbols: the least that is cut off after a relation, and after anything else that allows it.
const SHORT_PIECE: usize = 3;
const LONG_PIECE: usize = 12;

pub fn html(row: Element, display: bool) -> String {
    let (mut pieces, mut piece) = (Vec::new(), Vec::new());
    let mut left: usize = row.children.iter().map(length).sum();
    let (mut depth, mut taken) = (0_usize, 0);
    let mut elements = row.children.into_iter().peekable();
    while let Some(element) = elements.next() {
        depth = (depth + usize::from(element.is_one_of(OPENING))).saturating_sub(element.is_one_of(CLOSING).into());
        let is_relation = element.is_one_of(RELATIONS);
        let is_infix = element.is_one_of(OPERATIONS) && element.get("form") != Some("prefix");
        let is_gap = element.get("width").is_some_and(|width| width == "1em" || width == "2em");
        let may_break = is_relation || is_infix || element.is_one_of(",;⋅") || element.name == "mtext";
        let least = if depth == 0 && (is_relation || is_gap) { SHORT_PIECE } else { LONG_PIECE };
        (taken, left) = (taken + length(&element), left - length(&element));
        let is_closed_next = elements.peek().is_some_and(|next| next.is_one_of(CLOSING) || next.is_one_of(",."));
        let is_cut = (may_break || is_gap) && !is_closed_next && taken >= least && left >= SHORT_PIECE;
        piece.push(element);
        if is_cut {
            pieces.push(std::mem::take(&mut piece));
            taken = 0;
        }
    }
    pieces.push(piece);
    let write = |piece: &Vec<Element>| {
        let mut out = if display { "<math displaystyle=\"true\">" } else { "<math>" }.to_owned();
        piece.iter().for_each(|element| element.write(&mut out));
        out + "</math>"
    };
    pieces.iter().map(write).collect::<Vec<_>>().join("<wbr>")
}

fn length(element: &Element) -> usize {
    element.text.chars().count() + element.children.iter().map(length).sum::<usize>()
}
