//! Reads a text once, into typed symbols and scoped facts. All knowledge of English is here.
//!
//! `words` cuts sentences, `clauses` gives each formula its mood, `reader` turns moods into symbols,
//! conditions and facts, and `sorts` weighs the evidence for what each symbol is. Nothing is evaluated.

mod clauses;
mod facts;
mod lexicon;
mod nouns;
mod passage;
mod plain;
mod reader;
mod scopes;
mod sorts;
mod surroundings;
mod symbols;
mod topics;
mod words;

pub use clauses::Quoted;
pub use facts::parameters;
pub use passage::{ConditionKind, Fact, FactId, Force, Passage, Side, Unit};
pub use reader::{read, read_hypotheses};
pub use surroundings::{
    is_denied_next, is_unreal, names_structure, names_unit, opens_with_other_sort, speaks_of_error,
};
pub use symbols::{Origin, Sort, Strength, SymbolId, sort_of_members};
pub use topics::{Topic, Topics};
