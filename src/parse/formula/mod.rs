//! TeX to the kernel's expressions: first cut into chains of relations, then read side by side.

mod binders;
mod chain;
mod expression;
mod functions;
mod letters;
mod number;
mod reading;
mod terms;
mod token;

pub use chain::{Chain, Cut, Sign, interval, split};
pub use expression::{MAX_NESTING, Unreadable, read};
pub use functions::elementary;
pub use letters::{Head, Meaning, Scope, head, letters_in};
pub use number::{Literal, literal};
pub use reading::Reading;
pub use terms::{free_variables, substitute};
pub use token::{Tokens, tokens};
