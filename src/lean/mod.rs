//! Ties a library to Lean 4: checks cards against a Lean project, and exports proved arithmetic.
//!
//! Only [`inspect`] runs Lean, and with it the project's own code.

mod cards;
mod excerpt;
pub mod export;
mod lake;
mod probe;
mod record;

pub use cards::{cards, judge};
pub use lake::Project;
pub use probe::{Inspection, inspect};
pub use record::{FILE_NAME as RESULT_FILE, Record, Standing};
