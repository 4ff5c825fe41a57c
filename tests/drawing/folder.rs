//! The site never touches a file that it did not write.

use std::fs;
use std::path::Path;

use crate::fixtures::*;
use crate::support::{Run, folder_with, run};

fn build(root: &Path, out: &Path) -> Run {
    run(root, &["site", "--out", out.to_str().unwrap()])
}

#[test]
fn a_second_run_removes_its_own_stale_pages_and_nothing_else() {
    let root = library(&[lemma("lem-a", ""), lemma("lem-b", "")]);
    let out = folder_with(&[("CNAME", "mine"), ("items/mine.html", "mine")]);
    assert_eq!(build(root.path(), out.path()).status, 0);
    fs::copy(out.path().join("items/lem-b.html"), out.path().join("items/copy.html")).unwrap();
    fs::remove_file(root.path().join("items/lem-b.md")).unwrap();
    assert_eq!(build(root.path(), out.path()).status, 0);
    let files = files_under(out.path());
    let items: Vec<_> = files.keys().filter(|path| path.starts_with("items/")).collect();
    assert_eq!(items, ["items/copy.html", "items/lem-a.html", "items/mine.html"]);
    assert_eq!(files["CNAME"], "mine");
}

#[test]
fn a_file_in_the_way_stops_the_run_before_any_change() {
    let root = library(&[lemma("lem-a", "")]);
    let (foreign, edited) = (folder_with(&[("index.html", "mine")]), folder_with(&[]));
    build(root.path(), edited.path());
    let style = edited.path().join("assets/style.css");
    fs::write(&style, fs::read_to_string(&style).unwrap().replacen("1rem", "2rem", 1)).unwrap();
    for (out, name) in [(foreign, "index.html"), (edited, "style.css")] {
        let before = files_under(out.path());
        let done = build(root.path(), out.path());
        assert!(done.status == 2 && done.stderr.contains(name), "{}", done.stderr);
        assert!(files_under(out.path()) == before);
    }
}

#[test]
fn a_seal_of_version_1_is_still_known() {
    let out = folder_with(&[("items/old.html", "old\n<!-- proofcheck site 1 86562b9bb6fdec842edac482a637e360 -->\n")]);
    assert_eq!(build(library(&[lemma("lem-a", "")]).path(), out.path()).status, 0);
    assert!(!out.path().join("items/old.html").exists());
}

#[test]
fn no_id_leads_out_of_the_folder_or_onto_another_file() {
    let named = |file: &str, id: &str| (format!("library/{file}.md"), page(id, "lem-a", "").1);
    let root = library(&[lemma("lem-a", ""), named("a", "../../out"), named("b", "Same"), named("c", "same")]);
    let parent = folder_with(&[]);
    assert_eq!(build(root.path(), &parent.path().join("deep/my sité")).status, 0);
    let files = files_under(parent.path());
    let paths = files.keys().map(|path| path.strip_prefix("deep/my sité/").unwrap());
    let pages: Vec<_> = paths.filter(|path| path.starts_with("pages/")).collect();
    assert_eq!(pages, ["pages/Same.html", "pages/______out.html", "pages/same.2.html"]);
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_is_never_written_through() {
    let root = library(&[lemma("lem-a", "")]);
    for (link, target) in [("items", ""), ("index.html", "new.html")] {
        let (out, elsewhere) = (folder_with(&[]), folder_with(&[]));
        std::os::unix::fs::symlink(elsewhere.path().join(target), out.path().join(link)).unwrap();
        assert_eq!(build(root.path(), out.path()).status, 2);
        assert!(files_under(elsewhere.path()).is_empty());
    }
}
