//! One file to one `Item`, whichever form it is written in.

use std::sync::OnceLock;

use super::meta::{Fields, front_matter};
use super::{blocks, yaml, yaml_item};
use crate::model::{Content, Item, Source, Span};

/// Reads `source` as Markdown if its path ends in `.md`, and otherwise as YAML.
pub fn read_item(source: Source) -> Item {
    let mut flaws = Vec::new();
    let text = &source.text;
    if source.path.to_ascii_lowercase().ends_with(".md") {
        let (header, span) = front_matter(text, &mut flaws);
        let meta = Fields(&mut flaws).meta(&header);
        let content = Content::Markdown { span, read: blocks::read_markdown, body: OnceLock::new() };
        return Item { source, meta, flaws, content };
    }
    let start = text.len() - text.trim_start_matches('\u{feff}').len();
    let root = yaml::read(text, Span::new(start, text.len()), &mut flaws);
    // In prose, unlike a title, `\n` is meant as a line break.
    flaws.extend(["title", "short"].iter().filter_map(|key| yaml::lone_backslash(text, root.get(key)?)));
    let mut fields = Fields(&mut flaws);
    let meta = fields.meta(&root);
    let kind = meta.kind.as_ref().map_or("", |kind| &kind.value);
    let (body, decoded) = yaml_item::read_body(text, &root, kind, &mut fields);
    Item { source: source.with_decoded(decoded), meta, flaws, content: Content::Yaml(body) }
}
