//! Front matter to typed fields. Unknown keys are ignored; a known key of the wrong shape is a flaw.

use super::bytes::lines;
use super::labels::{parse_step_label, step_keyword};
use super::yaml::{self, Node, Value};
use crate::model::{
    DeclaredClaim, Flaw, FlawKind, Judge, Meta, Provenance, Reference, Span, Spanned, StepLabel, Text, Verification,
    without_bom,
};

/// Splits a Markdown file at its `---` lines, and returns the header's tree and the body's span.
pub fn front_matter<'a>(text: &'a str, flaws: &mut Vec<Flaw>) -> (Node<'a>, Span) {
    let start = text.len() - without_bom(text).trim_start().len();
    let mut lines =
        lines(text, Span::new(start, text.len())).map(|line| (line, text[line.range()].trim_end() == "---"));
    let (first, opens) = lines.next().unwrap_or_default();
    if opens && let Some((last, _)) = lines.find(|&(_, closes)| closes) {
        let header = yaml::read(text, Span { start: first.end, end: last.start }, flaws);
        yaml::find_lone_backslashes(text, &header, flaws);
        return (header, Span::new(last.end as usize, text.len()));
    }
    let why = match opens {
        true => "no `---` line closes the front matter",
        false if text[start..].starts_with("---\r") => "its lines end in CR alone; save it with LF or CRLF",
        false => "the file does not start with a `---` line",
    };
    flaws.push(Flaw::new(FlawKind::Yaml, first.trimmed(text), why));
    (Node { span: first, value: Value::Null }, Span::new(start, text.len()))
}

/// Typed access to a mapping.
pub struct Fields<'f>(pub &'f mut Vec<Flaw>);

impl Fields<'_> {
    pub fn wrong_shape<T>(&mut self, node: &Node, why: String) -> Option<T> {
        self.0.push(Flaw::new(FlawKind::Yaml, node.span, why));
        None
    }

    fn scalar(&mut self, node: &Node, key: &str) -> Option<Text> {
        match &node.value {
            Value::Null => None,
            Value::Scalar(text, _) => Some(Text { value: text.trim().to_owned(), span: node.span }),
            _ => self.wrong_shape(node, format!("`{key}` takes text here; quote it if it holds `: ` or brackets")),
        }
    }

    pub fn text(&mut self, map: &Node, key: &str) -> Option<Text> {
        self.scalar(map.get(key)?, key)
    }

    /// A word from a fixed list, in lower case.
    pub fn word(&mut self, map: &Node, key: &str) -> Option<Text> {
        let mut word = self.text(map, key)?;
        word.value.make_ascii_lowercase();
        Some(word)
    }

    pub fn texts(&mut self, map: &Node, key: &str) -> Vec<Text> {
        let texts = map.list(key).iter().filter_map(|node| self.scalar(node, key));
        texts.filter(|text| !text.value.is_empty()).collect()
    }

    fn flag(&mut self, map: &Node, key: &str) -> Option<Spanned<bool>> {
        let word = self.word(map, key)?;
        match word.value.as_str() {
            "true" | "yes" => Some(Spanned { value: true, span: word.span }),
            "false" | "no" => Some(Spanned { value: false, span: word.span }),
            _ => self.wrong_shape(map.get(key)?, format!("`{key}` is `true` or `false`")),
        }
    }

    pub fn meta(&mut self, map: &Node) -> Meta {
        Meta {
            id: self.text(map, "id"),
            kind: self.word(map, "kind"),
            title: self.text(map, "title"),
            short: self.text(map, "short"),
            status: self.word(map, "status"),
            authorship: self.word(map, "authorship"),
            proof_strategy: self.word(map, "proof_strategy"),
            landmark: self.flag(map, "landmark").is_some_and(|flag| flag.value),
            proved_here: self.flag(map, "proved_here"),
            aliases: self.texts(map, "aliases"),
            deps: self.texts(map, "deps"),
            justified_by: self.texts(map, "justified_by"),
            forward_refs: self.texts(map, "forward_refs"),
            external_refs: self.texts(map, "external_refs"),
            provenance: map.entry("provenance").map(|(key, block)| Provenance {
                key: key.span,
                statement: self.word(block, "statement"),
                proof: self.word(block, "proof"),
            }),
            verification: map.get("verification").map(|block| self.verification(block)).unwrap_or_default(),
            references: map.get("sources").map(references).unwrap_or_default(),
            number_system: self.text(map, "number_system"),
            claims: map.list("claims").iter().filter_map(|claim| self.claim(claim)).collect(),
            lean: self.texts(map, "lean"),
            teaching_deps: self.texts(map, "teaching_deps"),
        }
    }

    fn verification(&mut self, block: &Node) -> Verification {
        let stamp =
            |name| block.entry(name).filter(|(_, value)| value.as_str() != Some("false")).map(|(key, _)| key.span);
        Verification {
            precheck: self.word(block, "precheck"),
            judge: block.entry("judge").map(|(key, judge)| Judge {
                key: key.span,
                model: self.text(judge, "model"),
                verdict: self.word(judge, "verdict"),
            }),
            audited: stamp("audited"),
            verified: stamp("verified"),
            repair: stamp("repair"),
            sources_checked: stamp("sources_checked"),
        }
    }

    fn claim(&mut self, entry: &Node) -> Option<DeclaredClaim> {
        const KEYS: [&str; 5] = ["formula", "definitions", "assumes", "ranges", "step"];
        // A misspelt key here would silently change what is claimed.
        let known = |key: &Node| KEYS.iter().any(|name| key.as_str().is_some_and(|key| key.eq_ignore_ascii_case(name)));
        if let Some((key, _)) = entry.entries().find(|(key, _)| !known(key)) {
            return self.wrong_shape(key, format!("a claim's keys are {}", KEYS.join(", ")));
        }
        let step = self.text(entry, "step");
        Some(DeclaredClaim {
            formula: self.scalar(entry.get("formula").unwrap_or(entry), "formula")?,
            definitions: self.texts(entry, "definitions"),
            ranges: ["assumes", "ranges"].into_iter().flat_map(|key| self.texts(entry, key)).collect(),
            step_label: step.as_ref().and_then(step_label),
            step,
        })
    }
}

/// Reads `2.1` or `step 2.1`.
fn step_label(text: &Text) -> Option<Spanned<StepLabel>> {
    let label = step_keyword(&text.value).map_or(text.value.as_str(), |(rest, _)| rest.trim_start());
    let start = text.span.start as usize + text.value.len() - label.len();
    Some(Spanned { value: parse_step_label(label)?, span: Span::new(start, start + label.len()) })
}

fn references(sources: &Node) -> Vec<Reference> {
    let entries = match &sources.value {
        Value::List(entries) => entries,
        _ => sources.list("references"),
    };
    let owned = |node: Option<&Node>| node?.as_str().filter(|text| !text.is_empty()).map(str::to_owned);
    let reference = |entry: &Node| Reference {
        title: owned(entry.get("title").or(Some(entry))),
        url: owned(entry.get("url")),
        locator: owned(entry.get("locator")),
    };
    entries.iter().map(reference).collect()
}
