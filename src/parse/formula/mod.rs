//! TeX to syntax trees: a formula is first cut into chains of relations, and each side is then a `Term`.

mod binders;
mod chain;
mod commands;
mod expression;
mod names;
mod number;
mod reading;
mod sign;
mod term;
mod token;

pub use chain::{Chain, Cut, chains_of, interval, share_modulus, split};
pub use expression::parse;
pub use names::{is_letter, letters_in};
pub use number::{Literal, literal};
pub use reading::Reading;
pub use sign::Sign;
pub use term::{Big, Function, Join, Kind, Name, Range, Term};
pub use token::{spelling, tokens};
