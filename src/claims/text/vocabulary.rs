//! What an item speaks of, judged by its words: those of its title, text, links and dependencies.

use std::ops::Range;

use super::topics::{TOPIC_COUNT, Topic, find_mentions};
use crate::model::{Item, Span};

#[derive(Default)]
pub struct Vocabulary {
    /// Where each topic is first named.
    first: [Option<Span>; TOPIC_COUNT],
    /// The moduli that the item names, as in `\mathbb F_2`, `\mathbb Z/4` or "modulo 12".
    pub moduli: Vec<(u64, Span)>,
    /// Bit b is set if numerals may be in base b.
    pub bases: u64,
}

impl Vocabulary {
    pub fn of(item: &Item) -> Self {
        let mut vocabulary = Self::default();
        let (text, body) = (item.source.prose(), item.body());
        let spans = body.blocks.iter().map(|block| block.span);
        let spans = spans.chain(item.meta.title.iter().chain(&item.meta.deps).map(|text| text.span));
        spans.for_each(|span| vocabulary.scan(text, span));
        vocabulary
    }

    pub fn of_span(text: &str, span: Span) -> Self {
        let mut vocabulary = Self::default();
        vocabulary.scan(text, span);
        vocabulary
    }

    pub fn find(&self, topic: Topic) -> Option<Span> {
        self.first[topic as usize]
    }

    pub fn has(&self, topic: Topic) -> bool {
        self.find(topic).is_some()
    }

    fn scan(&mut self, text: &str, span: Span) {
        let lower = text.get(span.range()).unwrap_or_default().to_ascii_lowercase();
        find_mentions(&lower, |mention| {
            let Range { start, end } = mention.range;
            let place = Span::new(span.start as usize + start, span.start as usize + end);
            let mut name = |topic: Topic| _ = self.first[topic as usize].get_or_insert(place);
            mention.topics().for_each(&mut name);
            let (word, rest) = (&lower[start..end], &lower[end..]);
            if let bases @ 1.. = bases(word, || mention.next()) {
                self.bases |= bases;
                name(Topic::OtherBase);
            }
            if let Some(modulus) = modulus_after(word, rest).filter(|_| self.moduli.len() < 64) {
                self.moduli.push((modulus, place));
                name(Topic::Modular);
            }
            if word == "mathbb" && is_adic_field(rest) {
                name(Topic::Adic);
            }
        });
    }
}

/// What follows the `\mathbb` of `\mathbb Q_p` or `\mathbb{Q}_2`.
fn is_adic_field(rest: &str) -> bool {
    rest.trim_start_matches([' ', '{']).strip_prefix('q').is_some_and(|rest| {
        rest.trim_start_matches('}').starts_with('_')
            && rest.trim_start_matches(['}', '_', '{']).starts_with(|c: char| c.is_ascii_digit() || c == 'p')
    })
}

/// The modulus in "modulo 12", "characteristic two", `\mathbb{F}_4`, `\mathbb Z/6` or `GF(2)`.
fn modulus_after(word: &str, rest: &str) -> Option<u64> {
    let (rest, is_field) = match word {
        "mod" | "pmod" | "bmod" | "modulo" | "characteristic" => (rest, false),
        "gf" => (rest, true),
        "mathbb" | "mathbf" if is_circle_group(rest) => return Some(1),
        "mathbb" | "mathbf" => {
            let set = rest.trim_start_matches([' ', '{']);
            (
                set.strip_prefix(['f', 'z'])?.trim_start_matches(['}', ' ']).strip_prefix(['_', '/'])?,
                set.starts_with('f'),
            )
        }
        "two" if rest.starts_with("-element field") => return Some(2),
        _ => return None,
    };
    let name = rest
        .trim_start_matches([' ', '$', '{', '}', '(', '\\', ',', '\n'])
        .split(|c: char| !c.is_ascii_alphanumeric())
        .next()?;
    let size = number(name).filter(|size| *size > 0)?;
    // The integers of a field of order pᵏ wrap around at p.
    Some(if is_field { (2..size.min(1000)).find(|prime| size % prime == 0).unwrap_or(size) } else { size })
}

/// What follows the first `\mathbb` of `\mathbb R/\mathbb Z` or `\mathbb Q/\mathbb Z`.
fn is_circle_group(rest: &str) -> bool {
    let marks = || rest.bytes().take(40).filter(|byte| !matches!(byte, b' ' | b'{' | b'}'));
    marks().nth(1) == Some(b'/')
        && marks().next().is_some_and(|set| b"rq".contains(&set))
        && marks().nth(9) == Some(b'z')
}

fn number(word: &str) -> Option<u64> {
    const SPELT: [&str; 17] = [
        "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
        "thirteen", "fourteen", "fifteen", "sixteen",
    ];
    word.parse().ok().or(SPELT.iter().position(|spelt| *spelt == word).map(|value| value as u64))
}

/// The bases other than ten that a word names, one bit each.
fn bases<'t>(word: &str, next: impl Fn() -> &'t str) -> u64 {
    let base = match word {
        "binary" | "bit" | "bits" => 2,
        "ternary" => 3,
        "quaternary" => 4,
        "octal" => 8,
        "duodecimal" | "dozenal" => 12,
        "hexadecimal" | "hex" => 16,
        "base" | "radix" if let Some(base @ 2..=36) = number(next()) => base,
        "radix" | "positional" => return ((1 << 17) - 4) & !(1 << 10),
        _ => 10,
    };
    if base == 10 { 0 } else { 1 << base }
}
