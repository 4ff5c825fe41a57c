//! One file to one `Item`, whichever form it is written in.

use std::sync::OnceLock;

use super::meta::{Fields, front_matter};
use super::{blocks, structure, yaml, yaml_item};
use crate::model::{Content, Flaw, Item, Meta, Source, Span, without_bom};

/// Reads `source` as Markdown if its path ends in `.md`, and otherwise as YAML.
pub fn read_item(source: Source) -> Item {
    let mut flaws = Vec::new();
    let text = &source.text;
    if source.is_markdown() {
        let (header, span) = front_matter(text, &mut flaws);
        let mut meta = Fields(&mut flaws).meta(&header);
        rescue_aliases(&text[..span.start as usize], &flaws, &mut meta);
        let content = Content::Markdown { span, read: blocks::read_markdown, body: OnceLock::new() };
        let unquoted = || structure::without_quote_markers(text, &[span], &blocks::read_markdown(text, span));
        let source = match structure::has_quote(&text[span.range()]).then(unquoted).flatten() {
            Some(prose) => source.with_decoded(prose),
            None => source,
        };
        return Item { source, meta, flaws, content };
    }
    let start = text.len() - without_bom(text).len();
    let root = yaml::read(text, Span::new(start, text.len()), &mut flaws);
    yaml::find_lone_backslashes(text, &root, &mut flaws);
    let mut fields = Fields(&mut flaws);
    let mut meta = fields.meta(&root);
    rescue_aliases(text, fields.0, &mut meta);
    let kind = meta.kind.as_ref().map_or("", |kind| &kind.value);
    let (body, decoded) = yaml_item::read_body(text, &root, kind, &mut fields);
    Item { source: source.with_decoded(decoded), meta, flaws, content: Content::Yaml(body) }
}

/// Reads `aliases` on its own where a YAML error came before it, so that the item's users still find it.
fn rescue_aliases(header: &str, flaws: &[Flaw], meta: &mut Meta) {
    if meta.aliases.is_empty()
        && flaws.iter().any(Flaw::hides_keys)
        && let Some(start) = header.find("\naliases:")
    {
        let entry = yaml::read(header, Span::new(start, header.len()), &mut Vec::new());
        meta.aliases = Fields(&mut Vec::new()).texts(&entry, "aliases");
    }
}
