//! Reports, flowcharts and the site.

pub mod claims;
mod derivation;
pub mod graph;
pub mod report;
pub mod site;
