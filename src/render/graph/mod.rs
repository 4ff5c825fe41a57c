//! Flowcharts. A scope picks what to draw, an `Artist` makes a `Figure` of it, and a writer prints that.

mod artist;
mod atlas;
pub mod dot;
mod figure;
pub mod json;
mod layout;
mod legend;
pub mod look;
pub mod math;
pub mod mermaid;
mod proof;
mod reach;
mod state;
pub mod svg;
pub mod text;

pub use artist::Artist;
pub use atlas::{Atlas, Cone, Extent, Towards};
pub use figure::{Edge, EdgeKind, Figure, Mark, Node};
pub use state::{States, Tally};
