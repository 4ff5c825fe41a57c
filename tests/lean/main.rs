//! `proofcheck lean`. The ignored tests need `lake` and `lean` on PATH:
//! `cargo test --test lean -- --include-ignored`.

mod check;
mod export;
mod result;
#[path = "../support/mod.rs"]
mod support;

use std::fs;

/// A scratch copy of the card in `certificates/`, its Lean project and its result.
fn tie_rule() -> tempfile::TempDir {
    let paths = [CARD, SOURCE, "lean/lakefile.toml", "lean/lake-manifest.json", RESULT];
    let texts = paths.map(|path| fs::read_to_string(support::repository().join("certificates").join(path)).unwrap());
    support::folder_with(&paths.into_iter().zip(texts.iter().map(String::as_str)).collect::<Vec<_>>())
}

const CARD: &str = "items/lem-etc-tie-rule.md";
const SOURCE: &str = "lean/Bandits.lean";
const RESULT: &str = "lean-check.json";

fn edit(folder: &tempfile::TempDir, path: &str, from: &str, to: &str) {
    let file = folder.path().join(path);
    let text = fs::read_to_string(&file).unwrap();
    assert!(text.contains(from), "{path} lacks {from}");
    fs::write(file, text.replace(from, to)).unwrap();
}
