//! The rules, one file to a family.

mod finding;

pub use finding::{Finding, Report, Severity};

use crate::model::Library;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Ids that resolve to nothing live in another library.
    pub partial: bool,
}

pub fn check(library: &Library, _options: &Options) -> Report {
    let claims = (0..library.items.len()).map(|item| crate::claims::of_item(library, item).claims).collect();
    Report { findings: Vec::new(), claims }
}
