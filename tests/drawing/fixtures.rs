//! Small libraries, and ways to read what is drawn from them.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{folder_with, repository, run};

pub const PROOF: &str = "## Statement\n\nIt holds.\n\n## Proof\n\n1.1 It is clear. [given] ∎\n";
pub const BROKEN_PROOF: &str = "## Statement\n\nIt holds.\n\n## Proof\n\n1.1 It is clear. [step 4.1] ∎\n";

/// `keys` are further lines of front matter.
pub fn item(id: &str, keys: &str, body: &str) -> (String, String) {
    let kind = proofcheck::model::KINDS.iter().find(|(_, prefix)| id.starts_with(&format!("{prefix}-"))).unwrap().0;
    let title = if keys.lines().any(|line| line.starts_with("title:")) {
        String::new()
    } else {
        format!("title: Title of {id}\n")
    };
    let status = if keys.contains("status:") { "" } else { "status: published\n" };
    (format!("items/{id}.md"), format!("---\nid: {id}\nkind: {kind}\n{title}{status}{keys}\n---\n\n{body}"))
}

pub fn lemma(id: &str, deps: &str) -> (String, String) {
    item(id, &format!("deps: [{deps}]"), PROOF)
}

pub fn page(id: &str, items: &str, keys: &str) -> (String, String) {
    let text = format!("---\npage: {id}\ntitle: Page {id}\nstatus: published\nitems: [{items}]\n{keys}\n---\n");
    (format!("library/topic/{id}.md"), text)
}

pub fn library(files: &[(String, String)]) -> TempDir {
    folder_with(&files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect::<Vec<_>>())
}

pub fn hostile() -> std::path::PathBuf {
    repository().join("tests/drawing/hostile")
}

/// The output of a `graph` command that must succeed.
pub fn drawn(root: &Path, args: &[&str], format: &str) -> String {
    let done = run(root, &[&["graph", "--format", format], args].concat());
    assert_eq!(done.status, 0, "{}", done.stderr);
    done.stdout
}

pub fn graph(root: &Path, args: &[&str]) -> Value {
    serde_json::from_str(&drawn(root, args, "json")).unwrap()
}

pub fn ids(graph: &Value) -> Vec<&str> {
    graph["nodes"].as_array().unwrap().iter().map(|node| node["id"].as_str().unwrap()).collect()
}

/// Sorted, each as `from>to`.
pub fn arrows(edges: &Value) -> Vec<String> {
    let arrow = |edge: &Value| format!("{}>{}", edge["from"].as_str().unwrap(), edge["to"].as_str().unwrap());
    let mut arrows: Vec<_> = edges.as_array().unwrap().iter().map(arrow).collect();
    arrows.sort();
    arrows
}

pub fn marks<'a>(graph: &'a Value, id: &str) -> Vec<&'a str> {
    let node = graph["nodes"].as_array().unwrap().iter().find(|node| node["id"] == id).unwrap();
    node["marks"].as_array().unwrap().iter().map(|mark| mark.as_str().unwrap()).collect()
}

/// Every file under `root`, by its path.
pub fn files_under(root: &Path) -> BTreeMap<String, String> {
    let files = walkdir::WalkDir::new(root).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    let read = |path: &Path| {
        let name = path.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
        (name, String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned())
    };
    files.map(|entry| read(entry.path())).collect()
}

/// What `site` prints, and the files that it writes.
pub fn site(root: &Path, args: &[&str]) -> (String, BTreeMap<String, String>) {
    let out = TempDir::new().unwrap();
    let done = run(root, &[&["site", "--out", out.path().to_str().unwrap()], args].concat());
    assert_eq!((done.status, done.stderr.as_str()), (0, ""));
    (done.stdout, files_under(out.path()))
}

#[track_caller]
pub fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no `{part}` in its place in:\n{text}")).1;
    }
}
