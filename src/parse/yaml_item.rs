//! The body of an item that is written entirely in YAML.

use super::labels::Labels;
use super::meta::Fields;
use super::scalar::decode_in_place;
use super::yaml::{Node, Value};
use super::{inline, references, structure, tags};
use crate::model::{Block, BlockKind, Body, Fact, Role, Section, Span, Step};

/// The keys that hold one text each, with the heading and role that they stand for.
const SECTIONS: [(&str, &str, Role); 9] = [
    ("statement", "Statement", Role::Statement),
    ("given", "Facts & Assumptions", Role::Facts),
    ("remarks", "Remarks", Role::Remarks),
    ("intuition", "Intuition", Role::Other),
    ("why_needed", "Why it is needed", Role::Other),
    ("place_in_proof", "Place in the proof", Role::Other),
    ("proof_idea", "Proof idea", Role::Other),
    ("reading_the_lean", "Reading the Lean", Role::Other),
    ("lean_declaration", "Lean declaration", Role::Other),
];

/// The body, and the file with its prose decoded in place.
pub fn read_body(text: &str, root: &Node, kind: &str, fields: &mut Fields) -> (Body, String) {
    let mut reader = Reader { text, prose: text.as_bytes().to_vec(), body: Body::default(), fields };
    for (name, title, role) in SECTIONS {
        let Some((key, node)) = root.entry(name) else { continue };
        let (title, role) = match (role, kind) {
            (Role::Statement, "counterexample" | "false-statement") => ("Statement refuted", Role::Refuted),
            (Role::Statement, "definition" | "algorithm") => ("Definition", role),
            (Role::Statement, "example") => ("Example", role),
            _ => (title, role),
        };
        reader.section(title, role, key, node);
        reader.block(node, if name == "given" { BlockKind::Given } else { BlockKind::Prose });
    }
    for (name, title, role) in [("facts", "Facts & Assumptions", Role::Facts), ("steps", "Proof", Role::Proof)] {
        let Some((key, node)) = root.entry(name) else { continue };
        reader.section(title, role, key, node);
        for entry in root.list(name) {
            if role == Role::Facts {
                reader.fact(entry)
            } else {
                reader.step(entry)
            };
        }
    }
    let Reader { prose, mut body, .. } = reader;
    let prose = String::from_utf8(prose).unwrap_or_else(|_| text.to_owned());
    body.sections.sort_by_key(|section| section.heading);
    body.blocks.sort_by_key(|block| block.span);
    // An alias repeats a span.
    body.blocks.dedup_by_key(|block| block.span);
    if let Some(last) = body.steps.last_mut() {
        last.qed = Some(Span { start: last.text.end, ..last.text });
    }
    let regions: Vec<Span> = body.blocks.iter().map(|block| block.span).collect();
    let masked = inline::mask(&prose, &regions, &mut body);
    references::find(&masked, &mut body);
    let unquoted = structure::has_quote(&prose).then(|| structure::without_quote_markers(&prose, &regions, &body));
    (body, unquoted.flatten().unwrap_or(prose))
}

struct Reader<'a, 'f> {
    text: &'a str,
    prose: Vec<u8>,
    body: Body,
    fields: &'a mut Fields<'f>,
}

impl Reader<'_, '_> {
    fn section(&mut self, title: &str, role: Role, key: &Node, node: &Node) {
        self.body.sections.push(Section { title: title.to_owned(), role, heading: key.span, content: node.span });
    }

    fn block(&mut self, node: &Node, kind: BlockKind) -> Option<Span> {
        let Value::Scalar(_, style) = node.value else {
            return self.fields.wrong_shape(node, "expected text; quote it, or start it with `|`".into());
        };
        let span = node.span.trimmed(self.text);
        let column = self.text[..span.start as usize].bytes().rev().take_while(|&byte| byte == b' ').count();
        self.prose[span.range()].copy_from_slice(decode_in_place(&self.text[span.range()], style, column).as_bytes());
        self.body.blocks.push(Block { span, kind });
        Some(span)
    }

    fn label_and_text<'n>(&mut self, entry: &'n Node) -> Option<(&'n Node<'n>, &'n Node<'n>)> {
        let both = entry.get("label").zip(entry.get("text"));
        both.or_else(|| self.fields.wrong_shape(entry, "a fact or step needs `label` and `text`".into()))
    }

    fn fact(&mut self, entry: &Node) -> Option<()> {
        let (label, text) = self.label_and_text(entry)?;
        let Ok(("", label)) = Labels(self.text).fact(self.text[label.span.range()].trim()) else {
            return self.fields.wrong_shape(label, "a fact's label is F, A, L or C and a number, such as F1".into());
        };
        let index = self.body.facts.len();
        let text = self.block(text, BlockKind::Fact(index))?;
        self.body.fact_index.entry(label.value).or_insert(index);
        self.body.facts.push(Fact { label, text });
        Some(())
    }

    fn step(&mut self, entry: &Node) -> Option<()> {
        let (label, text) = self.label_and_text(entry)?;
        let Ok(("", label)) = Labels(self.text).step(self.text[label.span.range()].trim()) else {
            return self.fields.wrong_shape(label, "a step's label is phase.index, such as 1.1".into());
        };
        let index = self.body.steps.len();
        let text = self.block(text, BlockKind::Step(index))?;
        // Unquoted, `cases: low or high` is a mapping of one entry; its source reads as the tag.
        let tags = entry.list("cites").iter().flat_map(|cited| tags::read_tags(self.text, cited.span)).collect();
        self.body.step_index.entry(label.value).or_insert(index);
        self.body.steps.push(Step { label, span: entry.span, text, tags, brackets: Vec::new(), qed: None });
        Some(())
    }
}
