//! A body as sections of units: runs of prose, facts and steps, each followed by its findings.

use minijinja::{Value, context};

use super::prose::{Place, Prose, finding_view};
use crate::model::{Block, BlockKind, Role, Section, Span};

/// The sections of a teaching card, in the order that they are shown.
const CARD: [&str; 7] = [
    "statement",
    "intuition",
    "why it is needed",
    "place in the proof",
    "proof idea",
    "reading the lean",
    "lean declaration",
];

#[derive(Clone, Copy, Default)]
pub struct Form {
    /// Keys come in any order, and no two texts are adjacent.
    pub is_yaml: bool,
    pub is_card: bool,
}

pub struct Sections {
    pub sections: Vec<Value>,
    /// The findings outside every unit, such as those in the front matter.
    pub findings: Vec<Value>,
}

pub fn of_body(prose: &Prose, form: Form) -> Sections {
    let body = prose.body;
    let ends = body.sections.iter().skip(1).map(|next| next.heading.start).chain([u32::MAX]);
    let reach = |section: &Section, end| Span { start: section.heading.start, end };
    let mut sections: Vec<(&Section, Vec<Block>)> = (body.sections.iter().zip(ends))
        .map(|(section, end)| {
            (section, units(prose, reach(section, end).select(&body.blocks, |block| block.span), form))
        })
        .collect();
    if form.is_yaml {
        let order = [Role::Statement, Role::Refuted, Role::Facts, Role::Proof];
        let place = |role| order.iter().position(|&next| next == role).unwrap_or(order.len());
        let has_facts = |units: &[Block]| units.iter().any(|unit| matches!(unit.kind, BlockKind::Fact(_)));
        sections.sort_by_key(|(section, units)| (place(section.role), has_facts(units)));
    }
    let card_part = |section: &Section| CARD.iter().position(|part| section.title.eq_ignore_ascii_case(part));
    if form.is_card {
        let is_opening = |section: &Section| section.title.is_empty() || section.role == Role::Statement;
        sections
            .sort_by_key(|(section, _)| if is_opening(section) { 0 } else { card_part(section).unwrap_or(CARD.len()) });
    }
    let mut is_placed = vec![false; prose.findings.len()];
    let mut view = |run: &[(&Section, Vec<Block>)]| {
        let units = run.iter().flat_map(|(_, units)| units).map(|unit| unit_view(prose, unit, &mut is_placed));
        let section = run[0].0;
        context! {
            title => prose.site.title(&section.title),
            role => format!("{:?}", section.role).to_lowercase(),
            part => card_part(section).filter(|_| form.is_card).map(|at| CARD[at].replace(' ', "-")),
            units => units.collect::<Vec<_>>(),
        }
    };
    sections.retain(|(_, units)| !units.is_empty());
    let sections = sections.chunk_by(|a, b| a.0.title == b.0.title).map(&mut view).collect();
    let unplaced = prose.findings.iter().zip(is_placed).filter(|(_, is_placed)| !is_placed);
    Sections { sections, findings: unplaced.map(|(finding, _)| finding_view(prose.source, finding)).collect() }
}

/// Joins the blocks of one fact or step, and those of prose, where a list may span several.
fn units(prose: &Prose, blocks: &[Block], form: Form) -> Vec<Block> {
    let has_finding = |block: &Block| !block.span.select(prose.findings, |finding| finding.span).is_empty();
    let runs =
        blocks.chunk_by(|a, b| !form.is_yaml && a.kind == b.kind && !(a.kind == BlockKind::Prose && has_finding(a)));
    runs.map(|run| Block { span: run[0].span.through(run[run.len() - 1].span), kind: run[0].kind }).collect()
}

fn unit_view(prose: &Prose, unit: &Block, is_placed: &mut [bool]) -> Value {
    let body = prose.body;
    let mut findings = |span: Span| -> Vec<Value> {
        let first = prose.findings.partition_point(|finding| finding.span.start < span.start);
        let within = prose.findings[first..].iter().take_while(|finding| finding.span.start <= span.end);
        let fresh = within
            .zip(&mut is_placed[first..])
            .filter_map(|(finding, was)| (!std::mem::replace(was, true)).then_some(finding));
        fresh.map(|finding| finding_view(prose.source, finding)).collect()
    };
    match unit.kind {
        BlockKind::Fact(at) => {
            let fact = &body.facts[at];
            let is_first = body.fact_index.get(&fact.label.value) == Some(&at);
            context! {
                kind => "fact",
                label => fact.label.value.to_string(),
                anchor => is_first.then(|| Place::Fact(fact.label.value).anchor(&prose.prefix)),
                html => prose.html(fact.text, &[]),
                findings => findings(Span { start: unit.span.start.min(fact.label.span.start), ..unit.span }),
            }
        }
        BlockKind::Step(at) => {
            let step = &body.steps[at];
            let is_first = body.step_index.get(&step.label.value) == Some(&at);
            let closers: Vec<_> = step.brackets.iter().chain(&step.qed).copied().collect();
            context! {
                kind => "step",
                label => step.label.value.to_string(),
                anchor => is_first.then(|| Place::Step(step.label.value).anchor(&prose.prefix)),
                html => prose.html(step.text, &closers),
                tags => step.tags.iter().map(|tag| prose.tag(tag)).collect::<Vec<_>>(),
                qed => step.qed.is_some(),
                findings => findings(step.span),
            }
        }
        BlockKind::Prose | BlockKind::Given | BlockKind::Technique => context! {
            kind => if unit.kind == BlockKind::Given && !prose.source.slice(unit.span).starts_with("**") { "given" } else { "prose" },
            html => prose.html(unit.span, &[]),
            findings => findings(unit.span),
        },
    }
}
