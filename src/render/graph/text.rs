//! Plain text, cut to fit and made safe for markup.

use unicode_width::UnicodeWidthChar;

/// The room for a line of a node's label, in ems.
const LABEL_EMS: f64 = 11.5;
const LABEL_LINES: usize = 4;

/// `text` as the content or a quoted attribute of HTML or XML.
pub fn escape(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => out += "&amp;",
            '<' => out += "&lt;",
            '>' => out += "&gt;",
            '"' => out += "&quot;",
            _ if is_unprintable(c) && c != '\n' && c != '\t' => out.push(' '),
            _ => out.push(c),
        }
    }
    out
}

fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}')
}

/// `text` with single spaces and no control characters.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || is_unprintable(c));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// `text` on one line, cut after a word if it has more than `limit` characters.
pub fn shorten(text: &str, limit: usize) -> String {
    let text = one_line(text);
    let Some((cut, _)) = text.char_indices().nth(limit) else { return text };
    let cut = text[..cut].rfind(' ').filter(|&space| space > cut / 2).unwrap_or(cut);
    trailing_off(&text[..cut])
}

fn trailing_off(text: &str) -> String {
    format!("{}…", text.trim_end_matches([',', ';', ':', '.', '…']))
}

/// About how many ems `text` takes in Helvetica. No font is at hand, so this errs on the wide side.
pub fn width(text: &str) -> f64 {
    let of_char = |c: char| match c {
        'i' | 'j' | 'l' | '\'' | '|' => 0.25,
        ' ' | 'f' | 't' | 'I' | '.' | ',' | ':' | ';' | '/' | '!' | '[' | ']' => 0.3,
        'r' | '(' | ')' | '-' | '{' | '}' => 0.35,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '…' | '→' | '↦' => 0.92,
        'A'..='Z' => 0.71,
        '²' | '³' | '¹' | 'ʰ'..='ˣ' | 'ᴬ'..='ᶿ' | '⁰'..='ₜ' => 0.42,
        ' '..='Ͽ' => 0.57,
        _ => [0.0, 0.78, 1.05][c.width().unwrap_or(0).min(2)],
    };
    text.chars().map(of_char).sum()
}

/// `text` in lines of at most `ems`. A word that is too long for a line is broken.
pub fn wrap(text: &str, ems: f64) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    for c in one_line(text).chars() {
        line.push(c);
        if c != ' ' && width(&line) > ems {
            let last = line.len() - c.len_utf8();
            let rest = line.split_off(line[..last].rfind([' ', '-']).map_or(last, |at| at + 1));
            lines.push(std::mem::replace(&mut line, rest).trim_end().to_owned());
        }
    }
    lines.extend((!line.is_empty()).then_some(line));
    lines
}

/// The lines of a node's label.
pub fn label_lines(label: &str) -> Vec<String> {
    let mut lines = wrap(label, LABEL_EMS);
    if lines.len() > LABEL_LINES {
        lines.truncate(LABEL_LINES);
        lines[LABEL_LINES - 1] = trailing_off(&lines[LABEL_LINES - 1]);
    }
    lines
}
