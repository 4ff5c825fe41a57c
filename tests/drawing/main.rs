//! `graph` and `site`. What needs a browser is in `tests/browser`.

#[path = "../support/mod.rs"]
mod support;

mod fixtures;
mod folder;
mod formats;
mod graphs;
mod mathematics;
mod properties;
mod site;
