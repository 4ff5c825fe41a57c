//! Cuts a Markdown body into sections and paragraphs, and finds the facts and steps among them.

use rustc_hash::FxHashSet;

use super::bytes::lines;
use super::labels::Labels;
use super::{inline, references, tags};
use crate::model::{Block, BlockKind, Body, Fact, Role, Section, Span, Step, TagKind};

pub fn read_markdown(prose: &str, span: Span) -> Body {
    let mut body = Body::default();
    let masked = inline::mask(prose, &[span], &mut body);
    split(prose, &masked, span, &mut body);
    find_steps(prose, &masked, &mut body);
    find_facts(&masked, &mut body);
    references::find(&masked, &mut body);
    body
}

fn role_of(title: &str) -> Role {
    let title = title.to_lowercase();
    let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    match words.as_slice() {
        [.., "references"] | ["sources" | "bibliography"] => Role::References,
        ["statement", "refuted"] | ["false", "statement"] => Role::Refuted,
        ["statement" | "definition" | "example" | "algorithm"] | ["open", "problem"] => Role::Statement,
        ["facts"] | ["facts", .., "assumptions"] | ["assumptions"] => Role::Facts,
        ["proof" | "refutation" | "counterexample" | "verification"] | ["proof", "of", ..] => Role::Proof,
        ["remark" | "remarks"] => Role::Remarks,
        _ => Role::Other,
    }
}

fn split(prose: &str, masked: &str, whole: Span, body: &mut Body) {
    let labels = Labels(masked);
    let start = Span { end: whole.start, ..whole };
    body.sections.push(Section { title: String::new(), role: Role::Other, heading: start, content: whole });
    let mut previous: Option<&str> = None;
    for line in lines(masked, whole).map(|line| masked[line.range()].trim()) {
        let span = labels.span(line);
        let hashes = line.len() - line.trim_start_matches('#').len();
        let is_heading = hashes > 0 && line[hashes..].starts_with(char::is_whitespace);
        if line.is_empty() {
            previous = None;
        } else if is_heading && hashes <= 2 {
            let title = prose[span.range()].trim_matches(|c: char| c == '#' || c.is_whitespace()).to_owned();
            if let Some(before) = body.sections.last_mut() {
                before.content.end = span.start;
            }
            let content = Span { start: span.end, end: whole.end };
            body.sections.push(Section { role: role_of(&title), title, heading: span, content });
            previous = None;
        } else {
            let continues = previous.is_some_and(|previous| !is_heading && !opens_entry(labels, previous, line));
            match body.blocks.last_mut() {
                Some(block) if continues => block.span.end = span.end,
                _ => body.blocks.push(Block { span, kind: lead_in(line) }),
            }
            previous = Some(line).filter(|_| !is_heading);
        }
    }
    body.sections.retain(|section| !section.title.is_empty() || !prose[section.content.range()].trim().is_empty());
}

/// Whether `line` starts a step or a fact although no blank line comes before it.
fn opens_entry<'a>(labels: Labels<'a>, previous: &str, line: &'a str) -> bool {
    let after_tags = previous.ends_with([']', '∎']) || lead_in(previous) == BlockKind::Technique;
    let is_new_fact = |rest: &str| !rest.trim_start().starts_with(|c: char| c.is_lowercase() || c == ',' || c == '.');
    after_tags && labels.step(line).is_ok_and(|(rest, _)| rest.starts_with(char::is_whitespace))
        || labels.fact_opener(line).is_ok_and(|(rest, label)| {
            !rest.is_empty()
                && previous.ends_with(['.', ')', '$', '@'])
                && (label.value.letter == 'C' || is_new_fact(rest))
        })
}

fn lead_in(line: &str) -> BlockKind {
    let Some((lead, _)) = line.strip_prefix("**").and_then(|rest| rest.split_once("**")) else {
        return BlockKind::Prose;
    };
    match lead.trim_end_matches([':', '.', ' ']).to_ascii_lowercase().as_str() {
        "given" => BlockKind::Given,
        "proof technique" | "verification technique" => BlockKind::Technique,
        _ => BlockKind::Prose,
    }
}

fn find_steps(prose: &str, masked: &str, body: &mut Body) {
    let labels = Labels(masked);
    // The section of the last step, and whether that step can still take paragraphs.
    let (mut proof_section, mut is_open) = (None, false);
    for at in 0..body.blocks.len() {
        let span = body.blocks[at].span;
        let text = &masked[span.range()];
        let Some(section) = body.section_at(span.start) else { continue };
        let in_proof = proof_section == Some(section.heading);
        if !is_open && !text.starts_with(|c: char| c.is_ascii_digit()) {
            continue;
        }
        let bracket = tags::closing_bracket(masked, span);
        let label = labels.step(text).ok().filter(|(rest, label)| {
            let is_first_of_proof = bracket.is_some() && label.value.phase == 1 && label.value.index == 1;
            let stands_alone = rest.chars().next().is_none_or(char::is_whitespace) && label.value.phase > 0;
            stands_alone && (in_proof || section.role == Role::Proof || is_first_of_proof)
        });
        if let Some((rest, label)) = label {
            (proof_section, is_open) = (Some(section.heading), true);
            let text = labels.span(rest.trim_start());
            body.step_index.entry(label.value).or_insert(body.steps.len());
            body.steps.push(Step { label, span, text, tags: Vec::new(), brackets: Vec::new(), qed: None });
        } else if !in_proof || text.starts_with('#') {
            is_open = false;
        }
        let index = body.steps.len().wrapping_sub(1);
        let Some(step) = body.steps.last_mut().filter(|_| is_open) else { continue };
        body.blocks[at].kind = BlockKind::Step(index);
        (step.span.end, step.text.end) = (span.end, span.end);
        if let Some(bracket) = bracket {
            let found = tags::read_tags(masked, Span { start: bracket.start + 1, end: bracket.end - 1 });
            // Once a step has tags, a later paragraph's bracket is more of them only if it cites.
            if step.tags.is_empty() || found.iter().any(|tag| !matches!(tag.kind, TagKind::Word { .. })) {
                if step.tags.is_empty() {
                    step.tags = found
                } else {
                    step.tags.extend(found)
                }
                step.brackets.push(bracket);
            }
        }
        step.qed = step.qed.or(tags::end_mark(prose, span, bracket));
        is_open = step.qed.is_none() || step.tags.is_empty();
    }
}

fn find_facts(masked: &str, body: &mut Body) {
    let labels = Labels(masked);
    let first_step = body.steps.first().map_or(u32::MAX, |step| step.span.start);
    let opener =
        |block: &Block| labels.fact_opener(&masked[block.span.range()]).ok().filter(|_| block.kind == BlockKind::Prose);
    let listed = body.blocks.iter().filter(|block| body.role_at(block.span.start) == Role::Facts);
    let listed: FxHashSet<_> = listed.filter_map(opener).map(|(_, label)| label.value).collect();
    let mut open_section = None;
    for at in 0..body.blocks.len() {
        let block = body.blocks[at];
        let Some((heading, role)) = body.section_at(block.span.start).map(|section| (section.heading, section.role))
        else {
            continue;
        };
        // Outside the facts' own section, a paragraph may just as well open with a citation.
        let may_define = |label| {
            role == Role::Facts
                || !listed.contains(&label)
                    && !body.steps.is_empty()
                    && block.span.start < first_step
                    && role != Role::References
        };
        if let Some((rest, label)) = opener(&block).filter(|(_, label)| may_define(label.value)) {
            body.fact_index.entry(label.value).or_insert(body.facts.len());
            body.facts.push(Fact { label, text: labels.span(rest.trim_start()) });
            open_section = Some(heading);
        } else if block.kind != BlockKind::Prose
            || role != Role::Facts
            || masked[block.span.range()].starts_with(['#', '*'])
        {
            open_section = None;
        }
        let index = body.facts.len().wrapping_sub(1);
        if let Some(fact) = body.facts.last_mut().filter(|_| open_section == Some(heading)) {
            fact.text.end = block.span.end;
            body.blocks[at].kind = BlockKind::Fact(index);
        }
    }
}
