//! Reports, flowcharts and the site.

pub mod claims;
pub mod graph;
pub mod report;
pub mod site;
