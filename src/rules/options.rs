//! What configuration and flags can change about a check.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Finding, Severity};
use crate::model::{KINDS, Library};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Ids that resolve to nothing live in another library.
    pub partial: bool,
    /// The report keeps only the place and verdict of each claim, which saves memory.
    pub drops_evidence: bool,
    /// Only the structure is checked.
    pub skips_arithmetic: bool,
    /// Levels that replace the rules' defaults. `None` is off.
    pub levels: BTreeMap<&'static str, Option<Severity>>,
    /// Further kinds, each with its prefix.
    pub kinds: BTreeMap<String, String>,
    /// Further tags, in lower case.
    pub tags: Vec<String>,
    /// Other libraries by namespace. Names in any other namespace are taken on trust.
    pub libraries: BTreeMap<String, Arc<Library>>,
}

impl Options {
    pub fn level(&self, rule: &str) -> Option<Severity> {
        let default = || super::rule(rule).map_or(Some(Severity::Error), |rule| rule.default);
        self.levels.get(rule).copied().unwrap_or_else(default)
    }

    pub fn is_on(&self, rule: &str) -> bool {
        self.level(rule).is_some()
    }

    /// The finding at its rule's level, unless that rule is off.
    pub fn grade(&self, finding: Finding) -> Option<Finding> {
        Some(Finding { severity: self.level(finding.rule)?, ..finding })
    }

    /// Every kind with its prefix, the configured ones first.
    pub fn all_kinds(&self) -> impl Iterator<Item = (&str, &str)> {
        self.kinds.iter().map(|(kind, prefix)| (kind.as_str(), prefix.as_str())).chain(KINDS)
    }

    pub fn prefix_of(&self, kind: &str) -> Option<&str> {
        self.all_kinds().find(|&(name, _)| name == kind).map(|(_, prefix)| prefix)
    }
}

pub fn level_named(name: &str) -> Result<Option<Severity>, String> {
    match name.trim().to_ascii_lowercase().as_str() {
        "error" => Ok(Some(Severity::Error)),
        "warning" | "warn" => Ok(Some(Severity::Warning)),
        "off" => Ok(None),
        _ => Err(format!("`{name}` is not a level; use \"error\", \"warning\" or \"off\"")),
    }
}

/// The files to report on.
#[derive(Clone, Debug, Default)]
pub enum Scope {
    #[default]
    Library,
    /// By `Source::path`.
    Files(BTreeSet<String>),
}

impl Scope {
    pub fn has(&self, path: &str) -> bool {
        match self {
            Self::Library => true,
            Self::Files(paths) => paths.contains(path),
        }
    }
}
