//! KaTeX's MathML as a tree. Its output is regular: quoted attributes, and text only in leaves.

use crate::render::graph::text::escape;

/// Deeper formulas are shown as TeX, so that walking a tree cannot overflow the stack.
const MAX_DEPTH: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct Element {
    pub name: String,
    /// The values are as written in markup.
    attributes: Vec<(String, String)>,
    pub text: String,
    pub children: Vec<Element>,
}

impl Element {
    pub fn new(name: &str, children: Vec<Element>) -> Self {
        Self { name: name.to_owned(), children, ..Self::default() }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn take(&mut self, name: &str) -> Option<String> {
        let at = self.attributes.iter().position(|(key, _)| key == name)?;
        Some(self.attributes.remove(at).1)
    }

    pub fn set(&mut self, name: &str, value: &str) {
        self.take(name);
        self.attributes.push((name.to_owned(), value.to_owned()));
    }

    /// Whether this is an operator made of one of `symbols`.
    pub fn is_one_of(&self, symbols: &str) -> bool {
        self.name == "mo" && self.text.chars().next().is_some_and(|first| symbols.contains(first))
    }

    pub fn write(&self, out: &mut String) {
        out.extend(["<", &self.name]);
        self.attributes.iter().for_each(|(name, value)| out.extend([" ", name, "=\"", value, "\""]));
        out.extend([">", &escape(&self.text)]);
        self.children.iter().for_each(|child| child.write(out));
        out.extend(["</", &self.name, ">"]);
    }
}

/// The formula as one `mrow`, without its annotation.
pub fn read(mathml: &str) -> Option<Element> {
    let inside = mathml.split_once("<semantics>")?.1.rsplit_once("<annotation")?.0;
    let mut open = vec![Element::new("mrow", Vec::new())];
    for piece in inside.split('<').skip(1) {
        let (tag, text) = piece.split_once('>')?;
        if !tag.starts_with('/') {
            let (name, rest) = tag.split_once(' ').unwrap_or((tag.trim_end_matches('/'), ""));
            let parts: Vec<_> = rest.split('"').collect();
            let pair = |pair: &[&str]| (pair[0].trim_matches([' ', '=']).to_owned(), pair[1].to_owned());
            let attributes = parts.chunks_exact(2).map(pair).collect();
            open.push(Element { attributes, text: unescape(text), ..Element::new(name, Vec::new()) });
        }
        if tag.starts_with('/') || tag.ends_with('/') {
            let closed = open.pop()?;
            open.last_mut()?.children.push(closed);
        }
        if open.len() > MAX_DEPTH {
            return None;
        }
    }
    let mut root = open.pop()?;
    Some(if matches!(root.children.as_slice(), [only] if only.name == "mrow") { root.children.pop()? } else { root })
}

fn unescape(text: &str) -> String {
    if !text.contains('&') {
        return text.to_owned();
    }
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#x27;", "'"), ("&amp;", "&")];
    entities.iter().fold(text.to_owned(), |text, (entity, meaning)| text.replace(entity, meaning))
}
