//! Decodes a YAML scalar without moving it: bytes that quoting and indentation took become `PAD`.
//! The prose scanners then read a YAML item as they read Markdown, and their spans fit the file.

use granit_parser::ScalarKind;

use crate::model::PAD;

/// The value of the scalar written as `raw`, padded to the length of `raw`.
pub fn decode_in_place(raw: &str, style: ScalarKind, column: usize) -> String {
    let mut out = String::with_capacity(raw.len());
    let mut rest = raw;
    while let Some(next) = rest.chars().next() {
        let (taken, value) = match (next, style) {
            ('\n', ScalarKind::Literal) => (1 + indentation(&rest[1..]).min(column), Some('\n')),
            ('\n', _) => {
                // A lone break folds to a space, and the first of several is dropped.
                let taken = 1 + indentation(&rest[1..]);
                let after_blank_line = raw[..raw.len() - rest.len()].trim_end_matches([' ', '\r']).ends_with('\n');
                (taken, Some(if after_blank_line { '\n' } else { ' ' }))
            }
            ('\'', ScalarKind::SingleQuoted) => (2, Some('\'')),
            ('\\', ScalarKind::DoubleQuoted) => escape(rest),
            _ => (next.len_utf8(), Some(next)),
        };
        let Some(after) = rest.get(taken..) else { break };
        let value = value.filter(|value| value.len_utf8() <= taken);
        let padding = PAD.to_string().repeat(taken - value.map_or(0, char::len_utf8));
        match value {
            Some(space) if space.is_whitespace() => out.extend([space].into_iter().chain(padding.chars())),
            Some(_) if padding.is_empty() => out.push(next),
            // Padding must not split a token, such as `\\` or a command wrapped over two lines.
            _ => {
                let joined = |c: char| if value.is_some() { Some(c) == value } else { !c.is_whitespace() };
                let token: usize = out.chars().rev().take(64).take_while(|&c| joined(c)).map(char::len_utf8).sum();
                out.insert_str(out.len() - token, &padding);
                out.extend(value);
            }
        }
        rest = after;
    }
    out + rest
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

/// The length and the value of the escape that starts `text`.
fn escape(text: &str) -> (usize, Option<char>) {
    let code = |digits: usize| {
        let number = text.get(2..2 + digits).and_then(|hex| u32::from_str_radix(hex, 16).ok());
        (2 + digits, number.and_then(char::from_u32))
    };
    match text[1..].chars().next() {
        Some('x') => code(2),
        Some('u') => code(4),
        Some('U') => code(8),
        Some('n') => (2, Some('\n')),
        Some('\r' | '\n') => {
            let line = text.find('\n').map_or(text.len(), |at| at + 1);
            (line + indentation(&text[line..]), None)
        }
        Some(quoted @ ('\\' | '"' | '/')) => (2, Some(quoted)),
        _ => (2, Some(' ')),
    }
}
