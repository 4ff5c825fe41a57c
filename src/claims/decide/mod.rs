//! A link and its hypotheses to a verdict, on the assumption that it is asserted.

pub mod binding;
pub mod judge;
pub mod letters;
pub mod link;
pub mod numeric;
pub mod standalone;
