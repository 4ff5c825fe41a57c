//! YAML to a tree with spans. It is built from the parser's events, so that the keys before an
//! error survive, `1.10` stays text, and an alias is shared instead of expanded.

use std::borrow::Cow;
use std::rc::Rc;

use granit_parser::{Event, Marker, Parser, ScalarKind};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{Flaw, FlawKind, Span};

const MAX_DEPTH: usize = 64;
/// How many nodes all the aliases of a file may stand for.
const MAX_ALIASED_NODES: usize = 100_000;

#[derive(Clone, Debug)]
pub struct Node<'a> {
    /// A quoted scalar's span leaves out the quotes.
    pub span: Span,
    pub value: Value<'a>,
}

#[derive(Clone, Debug)]
pub enum Value<'a> {
    Null,
    Scalar(Cow<'a, str>, ScalarKind),
    List(Rc<[Node<'a>]>),
    /// Keys and values in turn.
    Map(Rc<[Node<'a>]>),
}

impl<'a> Node<'a> {
    pub fn as_str(&self) -> Option<&str> {
        match &self.value {
            Value::Scalar(text, _) => Some(text.trim()),
            _ => None,
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = (&Node<'a>, &Node<'a>)> {
        let nodes = match &self.value {
            Value::Map(nodes) => &nodes[..],
            _ => &[],
        };
        nodes.chunks_exact(2).map(|pair| (&pair[0], &pair[1]))
    }

    /// The key and value of an entry that is not null.
    pub fn entry(&self, name: &str) -> Option<(&Node<'a>, &Node<'a>)> {
        let named = |key: &Node| match &key.value {
            Value::Scalar(key, ScalarKind::Plain) => key.eq_ignore_ascii_case(name),
            _ => key.as_str().is_some_and(|key| key.eq_ignore_ascii_case(name)),
        };
        self.entries().find(|(key, value)| named(key) && !matches!(value.value, Value::Null))
    }

    pub fn get(&self, name: &str) -> Option<&Node<'a>> {
        self.entry(name).map(|(_, value)| value)
    }

    /// The entries of a list; a lone value counts as a list of one.
    pub fn list(&self, name: &str) -> &[Node<'a>] {
        match self.get(name) {
            Some(Node { value: Value::List(nodes), .. }) => nodes,
            Some(node) => std::slice::from_ref(node),
            None => &[],
        }
    }
}

struct Open {
    start: u32,
    is_map: bool,
    anchor: usize,
    nodes_before: usize,
    /// Where its children start in `Builder::children`.
    first_child: usize,
}

#[derive(Default)]
struct Builder<'a> {
    open: Vec<Open>,
    children: Vec<Node<'a>>,
    root: Option<Node<'a>>,
    /// Each anchored node and its size with aliases expanded.
    anchors: FxHashMap<usize, (Node<'a>, usize)>,
    nodes: usize,
    aliased_nodes: usize,
    repeated_keys: Vec<Flaw>,
}

/// Reads the mapping in `span` of `text`, as far as it is valid.
pub fn read<'a>(text: &'a str, span: Span, flaws: &mut Vec<Flaw>) -> Node<'a> {
    let offset = |marker: &Marker| span.start as usize + marker.byte_offset().unwrap_or(0);
    let mut builder = Builder { children: Vec::with_capacity(64), ..Builder::default() };
    let outcome = Parser::new_from_str(&text[span.range()]).try_for_each(|next| {
        let (event, at) = next.map_err(|error| syntax_flaw(text, offset(error.marker()), error.info()))?;
        let at = Span::new(offset(&at.start), offset(&at.end));
        builder.accept(event, at).map_err(|why| Flaw::new(FlawKind::Yaml, at, why))
    });
    while !builder.open.is_empty() {
        builder.close();
    }
    let root = builder.root.unwrap_or(Node { span, value: Value::Null });
    match outcome {
        Err(flaw) => flaws.push(flaw),
        Ok(()) if !matches!(root.value, Value::Map(_)) => {
            let start = Span { end: span.start, ..span };
            flaws.push(Flaw::new(FlawKind::Yaml, start, "expected `key: value` lines"));
        }
        Ok(()) => {}
    }
    flaws.append(&mut builder.repeated_keys);
    root
}

fn syntax_flaw(text: &str, at: usize, why: String) -> Flaw {
    let rest = text.get(at..).unwrap_or_default();
    let line = rest.lines().next().unwrap_or_default();
    Flaw::new(FlawKind::Yaml, Span::new(at, at + line.len()), why)
}

impl<'a> Builder<'a> {
    fn accept(&mut self, event: Event<'a>, span: Span) -> Result<(), String> {
        match event {
            Event::Scalar { value, style, anchor_id, .. } => {
                self.nodes += 1;
                self.add(scalar(value, style.kind(), span), anchor_id, 1);
            }
            Event::SequenceStart { anchor_id, .. } => self.begin(span, false, anchor_id)?,
            Event::MappingStart { anchor_id, .. } => self.begin(span, true, anchor_id)?,
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => self.close(),
            Event::Alias { anchor_id, .. } => {
                let (node, size) = self.anchors.get(&anchor_id).cloned().ok_or("an alias contains itself")?;
                self.nodes += size;
                self.aliased_nodes += size + node.as_str().map_or(0, |text| text.len() / 16);
                if self.aliased_nodes > MAX_ALIASED_NODES {
                    return Err(format!("aliases expand to more than {MAX_ALIASED_NODES} values"));
                }
                self.add(node, 0, size);
            }
            _ => {}
        }
        Ok(())
    }

    fn begin(&mut self, span: Span, is_map: bool, anchor: usize) -> Result<(), String> {
        if self.open.len() == MAX_DEPTH {
            return Err(format!("values are nested more than {MAX_DEPTH} deep"));
        }
        if self.open.is_empty() && self.root.is_some() {
            return Err("a second YAML document starts here; a file holds one".into());
        }
        self.open.push(Open {
            start: span.start,
            is_map,
            anchor,
            nodes_before: self.nodes,
            first_child: self.children.len(),
        });
        self.nodes += 1;
        Ok(())
    }

    fn close(&mut self) {
        let Some(open) = self.open.pop() else { return };
        let children: Rc<[_]> = self.children.drain(open.first_child..).collect();
        let end = children.last().map_or(open.start, |last| last.span.end.max(open.start));
        if open.is_map {
            find_repeated_keys(&children, &mut self.repeated_keys);
        }
        let value = if open.is_map { Value::Map(children) } else { Value::List(children) };
        self.add(Node { span: Span { start: open.start, end }, value }, open.anchor, self.nodes - open.nodes_before);
    }

    fn add(&mut self, node: Node<'a>, anchor: usize, size: usize) {
        if anchor != 0 {
            self.anchors.insert(anchor, (node.clone(), size));
        }
        if self.open.is_empty() {
            self.root.get_or_insert(node);
        } else {
            self.children.push(node);
        }
    }
}

fn scalar(text: Cow<'_, str>, style: ScalarKind, span: Span) -> Node<'_> {
    match style {
        ScalarKind::Plain if matches!(&*text, "" | "~" | "null" | "Null" | "NULL") => Node { span, value: Value::Null },
        ScalarKind::SingleQuoted | ScalarKind::DoubleQuoted => {
            Node { span: Span { start: span.start + 1, end: span.end - 1 }, value: Value::Scalar(text, style) }
        }
        _ => Node { span, value: Value::Scalar(text, style) },
    }
}

/// In a list of steps, a forgotten dash repeats the keys, and would otherwise lose a step.
fn find_repeated_keys(entries: &[Node], flaws: &mut Vec<Flaw>) {
    let mut seen = FxHashSet::with_capacity_and_hasher(entries.len() / 2, Default::default());
    for key in entries.iter().step_by(2) {
        if let Some(name) = key.as_str().filter(|name| !seen.insert(*name)) {
            flaws.push(Flaw::new(FlawKind::DuplicateKey, key.span, name));
        }
    }
}

/// In double quotes YAML reads the `\t` of `\to` as a tab, without complaint.
pub fn find_lone_backslashes(text: &str, root: &Node, flaws: &mut Vec<Flaw>) {
    let (mut nodes, mut found) = (vec![root], Vec::new());
    while let Some(node) = nodes.pop() {
        match &node.value {
            Value::List(inner) | Value::Map(inner) => nodes.extend(inner.iter()),
            Value::Scalar(_, ScalarKind::DoubleQuoted) => found.extend(lone_backslash(text, node.span)),
            _ => {}
        }
    }
    // An alias repeats a node.
    found.sort_by_key(|flaw| flaw.span);
    found.dedup();
    flaws.extend(found);
}

fn lone_backslash(text: &str, scalar: Span) -> Option<Flaw> {
    let written = text.get(scalar.range())?;
    let (mut chars, mut is_in_formula) = (written.char_indices(), false);
    while let Some((at, mark)) = chars.find(|(_, c)| matches!(c, '\\' | '$')) {
        if mark == '$' {
            is_in_formula ^= !written[..at].ends_with(['$', '\\']);
            continue;
        }
        let (_, next) = chars.next()?;
        // `\n` is a line break, unless it starts a command in a formula.
        let is_break = next == 'n' && !(is_in_formula && written[at + 2..].starts_with(char::is_alphabetic));
        if next.is_ascii_alphabetic() && !matches!(next, 'u' | 'U' | 'x') && !is_break {
            let start = scalar.start as usize + at;
            return Some(Flaw::new(FlawKind::YamlEscape, Span::new(start, start + 2), format!("\\{next}")));
        }
    }
    None
}
