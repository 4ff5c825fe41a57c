//! What a library is, once read. Everything later works from these types, and nothing here does I/O.

mod body;
mod citations;
mod graph;
mod hash;
mod item;
mod label;
mod library;
mod page;
mod ranges;
mod source;

pub use body::*;
pub use graph::Digraph;
pub use hash::{fingerprint, sha256};
pub use item::*;
pub use label::{FactLabel, StepLabel};
pub use library::{ItemId, Library, PageId, Sources};
pub use page::*;
pub use ranges::{Maxima, merged};
pub use source::{Flaw, FlawKind, PAD, Position, Source, Span, Spanned, Text, unpadded, without_bom};
