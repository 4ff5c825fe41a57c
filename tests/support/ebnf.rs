//! Writes random sentences of a grammar in ISO EBNF.

use std::collections::BTreeMap;
use std::iter::Peekable;

/// Below this depth every group takes its first and shortest form, so that a sentence ends.
const MAX_DEPTH: usize = 8;

#[derive(Debug)]
pub enum Term {
    Literal(String),
    Special(String),
    Name(String),
    /// Alternatives, each a sequence, taken between `least` and `most` times.
    Group {
        choices: Vec<Vec<Term>>,
        least: u64,
        most: u64,
    },
}

pub fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.trim_start().chars().next() {
        text = text.trim_start();
        let length = match first {
            '(' if text.starts_with("(*") => text.find("*)").unwrap() + 2,
            '"' | '?' => text[1..].find(first).unwrap() + 2,
            'a'..='z' => text.find(|c: char| !c.is_ascii_lowercase() && c != ' ').unwrap(),
            _ => 1,
        };
        tokens.extend((!text.starts_with("(*")).then(|| text[..length].trim_end()));
        text = &text[length..];
    }
    tokens
}

fn group<'a>(tokens: &mut Peekable<impl Iterator<Item = &'a str>>, end: &str, least: u64, most: u64) -> Term {
    let mut choices = vec![Vec::new()];
    while let Some(token) = tokens.next().filter(|token| *token != end) {
        let term = match &token[..1] {
            "," => continue,
            "|" => {
                choices.push(Vec::new());
                continue;
            }
            "(" => group(tokens, ")", 1, 1),
            "[" => group(tokens, "]", 0, 1),
            "{" => group(tokens, "}", 0, 2),
            "\"" => Term::Literal(token.trim_matches('"').into()),
            "?" => Term::Special(token.trim_matches(['?', ' ']).into()),
            _ => Term::Name(token.into()),
        };
        choices.last_mut().unwrap().push(term);
    }
    Term::Group { choices, least, most }
}

pub fn productions(ebnf: &str) -> BTreeMap<String, Term> {
    let (mut tokens, mut productions) = (tokens(ebnf).into_iter().peekable(), BTreeMap::new());
    while let Some(name) = tokens.next() {
        assert_eq!(tokens.next(), Some("="), "after {name}");
        productions.insert(name.to_owned(), group(&mut tokens, ";", 1, 1));
    }
    productions
}

/// Writes a sentence of the grammar, and counts the productions that it uses.
struct Writer<'a> {
    productions: &'a BTreeMap<String, Term>,
    samples: fn(&str) -> &'static [&'static str],
    depth: usize,
    state: u64,
    text: String,
    used: BTreeMap<&'a str, usize>,
}

impl<'a> Writer<'a> {
    fn below(&mut self, bound: u64) -> u64 {
        self.state = self.state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        if self.depth > MAX_DEPTH { 0 } else { (self.state >> 33) % bound }
    }

    fn write(&mut self, term: &'a Term) {
        match term {
            Term::Literal(text) => self.text += text,
            Term::Special(what) => {
                let samples = (self.samples)(what);
                let choice = self.below(samples.len() as u64);
                self.text += samples[choice as usize];
            }
            Term::Name(name) => {
                *self.used.entry(name).or_default() += 1;
                self.depth += 1;
                self.write(&self.productions[name]);
                self.depth -= 1;
            }
            Term::Group { choices, least, most } => {
                for _ in 0..least + self.below(most - least + 1) {
                    let choice = self.below(choices.len() as u64);
                    choices[choice as usize].iter().for_each(|term| self.write(term));
                }
            }
        }
    }
}

/// A sentence of the production `start`, and how often it uses each production. `samples` gives the
/// texts that can stand for a `? special ?`.
pub fn sentence<'a>(
    productions: &'a BTreeMap<String, Term>,
    start: &str,
    seed: u64,
    samples: fn(&str) -> &'static [&'static str],
) -> (String, BTreeMap<&'a str, usize>) {
    let mut writer = Writer { productions, samples, depth: 0, state: seed, text: String::new(), used: BTreeMap::new() };
    writer.write(&productions[start]);
    (writer.text, writer.used)
}
