//! TeX to the kernel's expressions: first cut into chains of relations, then read side by side.

mod binders;
mod chain;
mod expression;
mod functions;
mod letters;
mod number;
mod reader;
mod reading;
mod sign;
mod terms;
mod token;

pub use chain::{Chain, Cut, chains_of, interval, share_modulus, split};
pub use functions::elementary;
pub use letters::{Head, Meaning, Scope, head, letters_in, lone_letter};
pub use number::{Literal, literal};
pub use reader::{Unreadable, read};
pub use reading::Reading;
pub use sign::Sign;
pub use terms::{free_variables, has_matrix, substitute};
pub use token::{Tokens, spelling, tokens};
