//! From files to the model. Reading never fails on content: what cannot be read becomes a `Flaw`.

mod blocks;
mod bytes;
mod files;
pub mod formula;
mod inline;
mod item;
mod katex;
mod labels;
mod meta;
mod owner;
mod page;
mod references;
mod routine_tex;
mod scalar;
mod structure;
mod tags;
mod yaml;
mod yaml_item;

pub(crate) use bytes::{by_byte, is_same_token};
pub use files::{LoadError, MAX_FILE_BYTES, load, load_loose, root_of};
pub use inline::formulas_in;
pub(crate) use inline::unescaped_dollars;
pub use item::read_item;
pub use katex::{MAX_FORMULA_BYTES, TexError, mathml, tex_error};
pub use labels::parse_step_label;
pub use page::{read_guide, read_page};
