//! Asks Lean about declarations, by running `Probe.lean` over the built project.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::json;

use super::Project;

/// What Lean says of a name. Where modules declare it independently, this covers them all.
#[derive(Debug, Default)]
pub struct Declaration {
    pub axioms: BTreeSet<String>,
    pub sources: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Inspection {
    /// The names asked about that exist.
    pub found: BTreeMap<String, Declaration>,
    /// Every name that the project declares.
    pub declared: BTreeSet<String>,
    /// The files that the answers depend on.
    pub files: BTreeSet<PathBuf>,
}

#[derive(Deserialize)]
struct Answer {
    found: Vec<Found>,
    declared: Vec<String>,
    files: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Found {
    name: String,
    axioms: Vec<String>,
    source: Option<String>,
}

/// Builds the project and looks up each name in it.
pub fn inspect(project: &Project, names: &BTreeSet<&str>) -> Result<Inspection> {
    let (scratch, start) = (tempfile::tempdir().context("cannot make a temporary folder")?, SystemTime::now());
    let modules = project.build(scratch.path())?;
    let mut inspection = Inspection::default();
    let mut groups = vec![modules.as_slice()];
    while let Some(group) = groups.pop() {
        match ask(project, scratch.path(), group, names) {
            // Two modules that declare one name, such as `main`, cannot be imported together.
            Err(error) if group.len() > 1 && error.to_string().contains("already contains") => {
                groups.extend(group.chunks(group.len().div_ceil(2)));
            }
            answer => inspection.add(project, answer?),
        }
    }
    for file in &inspection.files {
        let is_edited = (start..SystemTime::now()).contains(&fs::metadata(file)?.modified()?);
        ensure!(!is_edited, "{} changed while Lean was checking it; run this again", file.display());
    }
    inspection.files.extend(project.configuration());
    Ok(inspection)
}

fn ask(project: &Project, scratch: &Path, modules: &[String], names: &BTreeSet<&str>) -> Result<Answer> {
    let files = ["Probe.lean", "request.json", "answer.json"].map(|name| scratch.join(name));
    let [probe, request, answer] = &files;
    fs::write(probe, include_str!("Probe.lean"))?;
    fs::write(request, json!({ "modules": modules, "names": names }).to_string())?;
    let args = ["env", "lean", "--run"].map(PathBuf::from).into_iter().chain(files.clone());
    project.lake(args, "Lean cannot inspect the project (this is tested with Lean 4.33)")?;
    serde_json::from_str(&fs::read_to_string(answer)?).context("cannot read Lean's answer")
}

impl Inspection {
    fn add(&mut self, project: &Project, answer: Answer) {
        for Found { name, axioms, source } in answer.found {
            let declaration = self.found.entry(name).or_default();
            declaration.axioms.extend(axioms);
            declaration.sources.extend(source);
        }
        self.declared.extend(answer.declared);
        // Fetched packages are pinned by the manifest, and are absent from a fresh checkout.
        let packages = project.folder.join(".lake");
        let files = answer.files.into_iter().map(|file| project.folder.join(file));
        self.files.extend(files.filter(|file| !file.starts_with(&packages)));
    }
}
