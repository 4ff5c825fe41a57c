//! Findings that a library has agreed to live with for now.
//!
//! An entry is a rule, a file and the underlined text. It holds no position and no message, so it
//! survives moved lines and later releases; it holds a count, so one more of the same fault is new.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Finding;
use crate::model::{Library, Sources, without_bom};

const VERSION: u64 = 1;

#[derive(Debug, thiserror::Error)]
pub enum BaselineError {
    #[error("it is not a baseline: {0}")]
    Malformed(serde_json::Error),
    #[error("it has version {0}, and this release reads version {VERSION}; upgrade proofcheck")]
    Version(u64),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Key {
    file: String,
    rule: String,
    text: String,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    #[serde(flatten)]
    key: Key,
    count: usize,
}

#[derive(Debug, Default)]
pub struct Baseline(BTreeMap<Key, usize>);

impl Key {
    fn of(sources: &Sources, finding: &Finding) -> Self {
        // Where a fault has no text of its own, it is the other file that tells two apart.
        let text = match finding.rule {
            "page-unplaced" => finding.files().last().unwrap_or_default().into(),
            _ => sources.get(&finding.file).slice(finding.span),
        };
        Self::new(&finding.file, finding.rule, &text)
    }

    fn new(file: &str, rule: &str, text: &str) -> Self {
        const LONGEST: usize = 300;
        let words = text.split_whitespace().flat_map(|word| " ".chars().chain(word.chars()));
        let text: String = words.take(LONGEST).collect();
        Self { file: file.trim().to_owned(), rule: rule.trim().to_owned(), text: text.trim().to_owned() }
    }
}

impl Baseline {
    pub fn of(library: &Library, findings: &[Finding]) -> Self {
        let sources = Sources::of(library);
        Self::counting(findings.iter().map(|finding| (Key::of(&sources, finding), 1)))
    }

    fn counting(entries: impl Iterator<Item = (Key, usize)>) -> Self {
        let mut counts = BTreeMap::<Key, usize>::new();
        for (key, count) in entries {
            let total = counts.entry(key).or_default();
            *total = total.saturating_add(count);
        }
        Self(counts)
    }

    pub fn from_json(text: &str) -> Result<Self, BaselineError> {
        #[derive(Deserialize)]
        struct Header {
            version: u64,
        }
        #[derive(Deserialize)]
        struct File {
            findings: Vec<Entry>,
        }
        let text = without_bom(text);
        match serde_json::from_str::<Header>(text).map_err(BaselineError::Malformed)?.version {
            VERSION => {
                let entries =
                    serde_json::from_str::<File>(text).map_err(BaselineError::Malformed)?.findings.into_iter();
                Ok(Self::counting(
                    entries.map(|entry| (Key::new(&entry.key.file, &entry.key.rule, &entry.key.text), entry.count)),
                ))
            }
            other => Err(BaselineError::Version(other)),
        }
    }

    /// Sorted, with one entry to a line, so that it merges well.
    pub fn to_json(&self) -> serde_json::Result<String> {
        let line = |(key, &count): (&Key, _)| {
            Ok(format!("\n    {}", serde_json::to_string(&Entry { key: key.clone(), count })?))
        };
        let lines = self.0.iter().map(line).collect::<serde_json::Result<Vec<_>>>()?;
        Ok(format!("{{\n  \"version\": {VERSION},\n  \"findings\": [{}\n  ]\n}}\n", lines.join(",")))
    }

    /// Takes the findings that it holds out of both itself and `findings`, and returns them.
    pub fn cancel(&mut self, library: &Library, findings: &mut Vec<Finding>) -> Vec<Finding> {
        let sources = Sources::of(library);
        let is_held = |finding: &mut Finding| {
            let count = self.0.get_mut(&Key::of(&sources, finding)).filter(|count| **count > 0);
            count.map(|count| *count -= 1).is_some()
        };
        findings.extract_if(.., is_held).collect()
    }

    /// How many findings it still holds for which `wanted(file, rule)` is true.
    pub fn remaining(&self, wanted: impl Fn(&str, &str) -> bool) -> usize {
        let counts = self.0.iter().filter(|(key, _)| wanted(&key.file, &key.rule)).map(|(_, &count)| count);
        counts.fold(0, usize::saturating_add)
    }
}
