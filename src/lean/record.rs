//! The result file: what `lean check` found, and enough to tell later whether that still holds.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Inspection, cards::blocks};
use crate::model::{Item, Library, fingerprint, without_bom};

/// Its place in the library's root.
pub const FILE_NAME: &str = "lean-check.json";
const FORMAT: &str = "proofcheck-lean-check";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Record {
    #[serde(flatten)]
    header: Header,
    /// The hash of each file of the Lean project, by its path from the library's root.
    sources: BTreeMap<String, String>,
    /// By item id.
    items: BTreeMap<String, Card>,
}

#[derive(Serialize, Deserialize)]
struct Card {
    formalised: bool,
    /// The axioms that each name rests on; `null` if it is missing.
    names: BTreeMap<String, Option<Vec<String>>>,
    /// The hash of the names and the `lean` blocks.
    hash: String,
}

/// What a result says of a library as it is now.
pub struct Standing {
    /// For each item. Nothing stale is set.
    pub formalised: Vec<bool>,
    /// The files that changed since the check.
    pub changed: Vec<String>,
}

impl Record {
    /// `cards` gives each card, and whether it is formalised.
    pub fn new<'a>(
        root: &Path,
        inspection: &Inspection,
        cards: impl IntoIterator<Item = (&'a Item, bool)>,
    ) -> Result<Self> {
        let root = root.canonicalize()?;
        let source = |file: &PathBuf| {
            let entry = || anyhow::Ok((relative(&file.canonicalize()?, &root), hash_file(file)?));
            entry().with_context(|| format!("cannot read {}", file.display()))
        };
        let axioms = |name| inspection.found.get(name).map(|found| found.axioms.iter().cloned().collect());
        let entry = |(card, formalised): (&'a Item, bool)| {
            let names = card.meta.lean.iter().map(|name| (name.value.clone(), axioms(&name.value))).collect();
            (card.id().to_owned(), Card { formalised, names, hash: hash_card(card) })
        };
        Ok(Self {
            header: Header { format: FORMAT.into(), version: VERSION },
            sources: inspection.files.iter().map(source).collect::<Result<_>>()?,
            items: cards.into_iter().map(entry).collect(),
        })
    }

    pub fn read(file: &Path) -> Result<Self> {
        let text = read_text(file)?;
        let Header { format, version } = serde_json::from_str(&text)?;
        ensure!(format == FORMAT, "it is not a result of `proofcheck lean check`");
        ensure!(version == VERSION, "it has version {version}, and this release reads version {VERSION}");
        Ok(serde_json::from_str(&text)?)
    }

    pub fn to_json(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }

    pub fn standing(&self, library: &Library) -> Standing {
        let is_same = |path: &str, hash: &str| hash_file(&library.root.join(path)).is_ok_and(|found| found == hash);
        let edited = self.sources.iter().filter(|(path, hash)| !is_same(path, hash));
        let mut changed: Vec<_> = edited.map(|(path, _)| path.clone()).collect();
        let sources_hold = changed.is_empty();
        let mut formalised = vec![false; library.items.len()];
        for (item, mark) in library.items.iter().zip(&mut formalised).filter(|(item, _)| !item.meta.lean.is_empty()) {
            match self.items.get(item.id()).filter(|card| card.hash == hash_card(item)) {
                Some(card) => *mark = sources_hold && card.formalised,
                None => changed.push(item.source.path.clone()),
            }
        }
        Standing { formalised, changed }
    }
}

fn read_text(file: &Path) -> Result<String> {
    ensure!(fs::metadata(file)?.is_file(), "it is not a file");
    Ok(without_bom(&fs::read_to_string(file)?).to_owned())
}

fn hash_file(file: &Path) -> Result<String> {
    Ok(fingerprint(&read_text(file)?))
}

fn hash_card(card: &Item) -> String {
    let names = card.meta.lean.iter().map(|name| name.value.as_str().into());
    let code = blocks(card).map(|block| card.source.slice(block));
    fingerprint(&names.chain(code).map(|text| text.trim().to_owned()).collect::<Vec<_>>().join("\0"))
}

/// The way from the folder `base` to `file`, both canonical, with `/`.
fn relative(file: &Path, base: &Path) -> String {
    let shared = file.components().zip(base.components()).take_while(|(a, b)| a == b).count();
    let way = base.components().skip(shared).map(|_| Component::ParentDir).chain(file.components().skip(shared));
    way.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}
