//! Lean terms, with the brackets that they need.

use crate::kernel::Rational;

/// How tightly a term holds together, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Sum,
    Product,
    Power,
    Call,
    Atom,
}

#[derive(Clone)]
pub struct Code {
    pub text: String,
    pub level: Level,
}

impl Code {
    pub fn number(number: &Rational) -> Self {
        let (numer, denom) = number.parts();
        let level = if number.sign().is_lt() { Level::Sum } else { Level::Atom };
        match number.is_integer() {
            true => Self { text: numer.to_string(), level },
            false => Self { text: format!("{numer} / {denom}"), level: level.min(Level::Product) },
        }
    }

    pub fn call(function: &str, args: &[Code]) -> Self {
        let args: String = args.iter().map(|arg| format!(" {}", arg.at(Level::Atom))).collect();
        Self { text: format!("{function}{args}"), level: Level::Call }
    }

    /// For operators that group to the left.
    pub fn infix(&self, symbol: char, right: &Code) -> Self {
        let (level, tighter) =
            if matches!(symbol, '+' | '-') { (Level::Sum, Level::Product) } else { (Level::Product, Level::Power) };
        Self { text: format!("{} {symbol} {}", self.at(level), right.at(tighter)), level }
    }

    /// The text, for a place that needs this level.
    pub fn at(&self, level: Level) -> String {
        if self.level < level { format!("({})", self.text) } else { self.text.clone() }
    }

    /// Without the type, Lean would read numerals as natural numbers.
    pub fn compared(&self, symbol: &str, right: &str) -> String {
        format!("({} : Rat) {symbol} {right}", self.text)
    }
}
