//! Checks the structure and arithmetic of libraries of written mathematical proofs.
//!
//! [`open`] reads a library, [`check`] gives its findings and claims, [`prove()`] decides one formula,
//! and [`Certificate`] records what was proved for the [`kernel`] to replay. What these pages list is
//! the API; the hidden modules serve the binary and may change in any release.
//!
//! ```
//! use proofcheck::{Library, Options, Question, Verdict};
//!
//! let item = "---\nid: ex-sum\nkind: example\n---\n\n## Example\n\nWe have $2 + 2 = 5$.\n";
//! let library = Library::from_files([("items/ex-sum.md".to_owned(), item.to_owned())]);
//! let report = proofcheck::check(&library, &Options::default());
//! assert_eq!(report.findings[0].rule, "claim-refuted");
//!
//! let claims = proofcheck::prove(Question { formula: r"\pi < 22/7", ..Question::default() });
//! assert_eq!(claims[0].verdict, Verdict::Proved);
//! ```

#![forbid(unsafe_code)]

pub mod kernel;

#[doc(hidden)]
pub mod certificate;
#[doc(hidden)]
pub mod claims;
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod lean;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod parse;
mod prove;
mod read;
#[doc(hidden)]
pub mod render;
#[doc(hidden)]
pub mod renumber;
#[doc(hidden)]
pub mod rules;
mod target;

#[doc(inline)]
pub use {
    certificate::{Certificate, Problem},
    claims::{Claim, Evidence, Gap, Ground, Question, Verdict, answer as prove},
    model::{Item, Library, Source, Span},
    rules::{Finding, Options, Report, Severity, check},
};

/// Reads the library at `root`, and the options in its `proofcheck.toml`.
///
/// A broken file is no error here; [`check`] reports it.
pub fn open(root: impl AsRef<std::path::Path>) -> anyhow::Result<(Library, Options)> {
    target::open_root(root.as_ref()).map(|target| (target.library, target.options))
}
