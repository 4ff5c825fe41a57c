//! The source that miette shows for a finding. Authors write a paragraph on one line, so each label
//! gets a window of its line, and the windows are laid end to end as one virtual file.

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::{Files, printable};
use crate::model::{Position, Span};

/// The characters of a line that are shown.
const WIDTH: usize = 96;
/// Of those, how many can be underlined, and how many come after the underline if the line has them.
const LONGEST_UNDERLINE: usize = 72;
const AFTER: usize = 24;

struct Window {
    path: String,
    position: Position,
    offset: usize,
    text: String,
}

#[derive(Default)]
pub struct Excerpts {
    windows: Vec<Window>,
    pub labels: Vec<LabeledSpan>,
}

impl Excerpts {
    pub fn add(&mut self, files: &Files, file: &str, span: Span, label: Option<&str>) {
        let source = files.sources.get(file);
        let Some((before, rest)) = source.text.split_at_checked(span.start as usize) else { return };
        let in_line = |c: &char| !matches!(c, '\n' | '\r' | '\u{feff}');
        let marked = rest.get(..span.range().len()).unwrap_or_default();
        let marked: String = marked.chars().take_while(in_line).take(LONGEST_UNDERLINE).collect();
        let after: Vec<_> = rest[marked.len()..].chars().take_while(in_line).take(WIDTH + 1).collect();
        let before: Vec<_> = before.chars().rev().take_while(in_line).take(WIDTH + 1).collect();
        let room = WIDTH - marked.chars().count();
        let left = before.len().min(room - after.len().min(AFTER));
        let right = after.len().min(room - left);
        let cut = |side: &[char], kept: usize| [&side[..kept], if kept < side.len() { &['…'] } else { &[] }].concat();
        let before = printable(&cut(&before, left).iter().rev().collect::<String>());
        let (marked, after) = (printable(&marked), printable(&cut(&after, right).iter().collect::<String>()));
        let offset = self.windows.last().map_or(0, |last| last.offset + last.text.len() + 1);
        self.labels.push(LabeledSpan::new(label.map(printable), offset + before.len(), marked.len()));
        // Without a character, miette would show no line.
        let text = Some(before + &marked + &after).filter(|text| !text.is_empty()).unwrap_or(" ".into());
        self.windows.push(Window {
            path: printable(&files.path(file)),
            position: source.position(span.start),
            offset,
            text,
        });
    }
}

impl SourceCode for Excerpts {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let holds = |window: &&Window| {
            window.offset <= span.offset() && span.offset() + span.len() <= window.offset + window.text.len()
        };
        let Window { path, position, offset, text } =
            self.windows.iter().find(holds).ok_or(MietteError::OutOfBounds)?;
        let (extent, line, column) = ((*offset, text.len()).into(), position.line - 1, position.column - 1);
        Ok(Box::new(MietteSpanContents::new_named(path.clone(), text.as_bytes(), extent, line, column, 1)))
    }
}
