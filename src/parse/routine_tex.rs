//! A shortcut past KaTeX for formulas made of symbols, groups, scripts and commands with plain arguments,
//! which nearly all are. It knows no command: it asks KaTeX once how each behaves. It only ever accepts,
//! and anything it is unsure of goes to KaTeX.

use std::cell::RefCell;
use std::sync::{LazyLock, Mutex};

use rustc_hash::FxHashMap;

use super::{by_byte, katex};

/// Well below KaTeX's limits on nesting and on expansions.
const MAX_DEPTH: u32 = 12;
const MAX_COMMANDS: u32 = 120;
const MAX_REMEMBERED: usize = 10_000;

#[derive(Clone, Copy, PartialEq)]
enum Behaviour {
    /// Stands anywhere that a letter can.
    Symbol,
    /// Stands alone and takes scripts, but is no script or argument itself.
    Operator,
    Takes(u8),
    TakesText,
    /// `\big` and its kin.
    Sizing,
    /// Can follow `\left` or `\big`.
    Delimiter,
    Other,
}

/// What any thread has asked. Each keeps a copy, which it reads without a lock.
static ASKED: LazyLock<Mutex<FxHashMap<String, Behaviour>>> = LazyLock::new(Mutex::default);

thread_local! {
    static KNOWN: RefCell<FxHashMap<String, Behaviour>> = RefCell::default();
}

pub fn is_valid(tex: &str) -> bool {
    matches!(*tex.as_bytes(), [only] if is_plain(only))
        || KNOWN.with_borrow_mut(|known| {
            let mut scanner = Scanner { rest: tex, commands: 0, known };
            scanner.list(0).is_some() && scanner.rest.is_empty()
        })
}

fn behaviour(command: &str) -> Behaviour {
    let all = |probes: &[&str]| probes.iter().all(|probe| katex::accepts(&probe.replace('T', &format!("{command} "))));
    match () {
        _ if katex::is_symbol(command) => Behaviour::Symbol,
        _ if all(&[
            "T",
            "T^x_y TT",
            "x^2T^2",
            "{T}^x",
            "x^{T}",
            r"\left(T\right)",
            r"T\alpha T[",
            "T*T'",
            r"\frac{T}{T}",
        ]) =>
        {
            if all(&["x^T_T", r"\frac TT", r"\bar T", r"\sqrt T", "x^Ty^2"]) {
                Behaviour::Symbol
            } else {
                Behaviour::Operator
            }
        }
        _ if all(&["T"]) => Behaviour::Other,
        _ if all(&[r"T{\alpha^2}^x_y", "x^2Tx^2", "T{}T{T2}", r"T\alpha", r"\left(T{x}\right)"]) => Behaviour::Takes(1),
        _ if all(&[r"T{\alpha^2}{\alpha^2}^x_y", "x^2Txx^2", "T{}{}T{T12}{T12}", r"T\alpha\alpha"])
            && !all(&["T{x}"]) =>
        {
            Behaviour::Takes(2)
        }
        _ if all(&["T{a, (b)-1.}^x_y", "x^2T{}^2"]) && !all(&["T{x^2}"]) => Behaviour::TakesText,
        _ if all(&["T(^x_y", r"x^2T\langle^2"]) && !all(&["Tx"]) => Behaviour::Sizing,
        _ => Behaviour::Other,
    }
}

fn is_plain(byte: u8) -> bool {
    by_byte!(byte; b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'('..=b'/' | b':'..=b'?' | b'[' | b']' | b'|' | b'!' => 1)
        == 1
}

struct Scanner<'a> {
    rest: &'a str,
    commands: u32,
    known: &'a mut FxHashMap<String, Behaviour>,
}

impl<'a> Scanner<'a> {
    fn peek(&mut self) -> Option<u8> {
        self.rest = &self.rest[self.rest.bytes().take_while(|byte| matches!(byte, b' ' | b'\n')).count()..];
        self.rest.bytes().next()
    }

    fn token(&mut self) -> Option<&'a str> {
        let length = match (self.peek()?, self.rest.as_bytes()) {
            (b'\\', [_, name @ ..]) => {
                1 + name.iter().take_while(|byte| byte.is_ascii_alphabetic() || **byte == b'@').count().max(1)
            }
            _ => 1,
        };
        let token;
        (token, self.rest) = self.rest.split_at_checked(length)?;
        Some(token)
    }

    fn remembered(&mut self, key: &str, find: impl FnOnce() -> Behaviour) -> Option<Behaviour> {
        self.commands += 1;
        if let Some(known) = self.known.get(key) {
            return (self.commands <= MAX_COMMANDS).then_some(*known);
        }
        let asked = ASKED.lock().ok().filter(|_| self.known.len() < MAX_REMEMBERED)?.get(key).copied();
        // No thread waits for another's answer.
        let found = asked.unwrap_or_else(find);
        ASKED.lock().ok()?.insert(key.to_owned(), found);
        self.known.insert(key.to_owned(), found);
        Some(found)
    }

    fn command(&mut self, name: &str) -> Option<Behaviour> {
        name.starts_with('\\').then(|| self.remembered(name, || behaviour(name)))?
    }

    fn delimiter(&mut self) -> Option<()> {
        let token = self.token()?;
        if matches!(token, "(" | ")" | "[" | "]" | "|") {
            return Some(());
        }
        let probe = ["\\big", token].concat();
        let found = self.remembered(&[" ", token].concat(), || {
            if katex::accepts(&probe) { Behaviour::Delimiter } else { Behaviour::Other }
        });
        (found? == Behaviour::Delimiter && !token.starts_with(['{', '%']) && !token.starts_with(char::is_alphabetic))
            .then_some(())
    }

    fn group(&mut self, depth: u32) -> Option<()> {
        self.list(depth + 1)?;
        (self.token()? == "}").then_some(())
    }

    fn argument(&mut self, depth: u32) -> Option<()> {
        match self.token()? {
            "{" => self.group(depth),
            // `[` and `*` can start an option.
            single if single.len() == 1 => {
                (is_plain(single.as_bytes()[0]) && !matches!(single, "[" | "*")).then_some(())
            }
            command => (self.command(command)? == Behaviour::Symbol).then_some(()),
        }
    }

    /// Reads up to a `}`, a `\right` or the end.
    fn list(&mut self, depth: u32) -> Option<()> {
        let (mut has_base, mut has_superscript, mut has_subscript) = (false, false, false);
        while let Some(byte) = self.peek().filter(|&byte| byte != b'}') {
            if let plain @ 1.. = self.rest.bytes().take_while(|&byte| is_plain(byte) || byte == b' ').count() {
                self.rest = &self.rest[plain..];
                (has_base, has_superscript, has_subscript) = (true, false, false);
                continue;
            }
            let before = self.rest;
            let token = self.token().filter(|_| depth < MAX_DEPTH)?;
            match byte {
                b'^' | b'_' | b'\'' => {
                    let taken = if byte == b'_' { &mut has_subscript } else { &mut has_superscript };
                    if !has_base || std::mem::replace(taken, true) {
                        return None;
                    }
                    if byte == b'\'' {
                        self.rest = before.trim_start_matches('\'')
                    } else {
                        self.argument(depth)?
                    }
                    continue;
                }
                b'{' => self.group(depth)?,
                b'\\' if token == "\\right" => {
                    self.rest = before;
                    break;
                }
                b'\\' if token == "\\left" => {
                    self.delimiter()?;
                    self.list(depth + 1)?;
                    (self.token()? == "\\right").then(|| self.delimiter())??;
                }
                b'\\' => match self.command(token)? {
                    Behaviour::Symbol | Behaviour::Operator => {}
                    Behaviour::Takes(count) => (0..count).try_for_each(|_| self.argument(depth + 1))?,
                    Behaviour::Sizing => self.delimiter()?,
                    Behaviour::TakesText => {
                        let text = self.rest.strip_prefix('{')?;
                        self.rest = text
                            .trim_start_matches(|c: char| c == ' ' || c.is_ascii() && is_plain(c as u8))
                            .strip_prefix('}')?;
                    }
                    Behaviour::Delimiter | Behaviour::Other => return None,
                },
                _ => return None,
            }
            (has_base, has_superscript, has_subscript) = (true, false, false);
        }
        Some(())
    }
}
