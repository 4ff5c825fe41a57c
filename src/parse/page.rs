//! Pages, categories and pathways.

use super::blocks::read_markdown;
use super::meta::{Fields, front_matter};
use crate::model::{Guide, Page, Part, Source};

pub fn read_page(source: Source) -> Page {
    let mut flaws = Vec::new();
    let (header, span) = front_matter(&source.text, &mut flaws);
    let mut fields = Fields(&mut flaws);
    let mut has = |key, value: &str| fields.word(&header, key).is_some_and(|word| word.value == value);
    Page {
        published: has("status", "published"),
        statement_first: has("audit_layout", "statement-first-v1"),
        id: fields.text(&header, "page").map_or_else(|| source.stem().to_owned(), |id| id.value),
        title: fields.text(&header, "title"),
        items: fields.texts(&header, "items"),
        examples: fields.texts(&header, "examples"),
        requires: fields.texts(&header, "requires"),
        body: read_markdown(&source.text, span),
        flaws,
        source,
    }
}

pub fn read_guide(source: Source) -> Guide {
    let mut flaws = Vec::new();
    let (header, span) = front_matter(&source.text, &mut flaws);
    let mut fields = Fields(&mut flaws);
    let parts = header.list("parts").iter().filter_map(|part| {
        let name =
            fields.text(part, "part").or_else(|| fields.wrong_shape(part, "a part needs `part`, its name".into()))?;
        Some(Part { name, title: fields.text(part, "title"), pages: fields.texts(part, "pages") })
    });
    Guide {
        parts: parts.collect(),
        title: fields.text(&header, "title"),
        body: read_markdown(&source.text, span),
        flaws,
        source,
    }
}
