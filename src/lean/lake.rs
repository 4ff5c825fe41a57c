//! A Lean project, as Lake sees it. Lake reads the lakefile, so both of its languages and all globs work.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use crate::render::report::printable;

const LAKEFILES: [&str; 2] = ["lakefile.toml", "lakefile.lean"];
/// These fix the versions of Lean and of the packages that it fetches.
const PINS: [&str; 2] = ["lean-toolchain", "lake-manifest.json"];
const NO_LEAN: &str = "Lean is not installed: there is no `lake` on PATH. Install Lean 4 with elan, or with \
                       `conda install -c conda-forge lean4`. No other command needs it";

pub struct Project {
    pub folder: PathBuf,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Lakefile {
    lean_lib: Vec<Target>,
    lean_exe: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    root: Option<String>,
}

impl Project {
    /// The project in the `given` folder, or else in the library's `lean/` or its root.
    pub fn find(root: &Path, given: Option<&Path>) -> Result<Self> {
        let places = given.map_or(vec![root.join("lean"), root.to_owned()], |folder| vec![folder.to_owned()]);
        let found = places.iter().find(|folder| LAKEFILES.iter().any(|name| folder.join(name).is_file()));
        let folder = found.with_context(|| {
            let (names, place) = (LAKEFILES.join(" or "), places[0].display());
            format!("there is no {names} in {place}; give the Lean project's folder with --project")
        })?;
        Ok(Self { folder: folder.canonicalize()? })
    }

    /// The files that say how the project is built.
    pub(super) fn configuration(&self) -> impl Iterator<Item = PathBuf> {
        LAKEFILES.iter().chain(&PINS).map(|name| self.folder.join(name)).filter(|file| file.is_file())
    }

    /// Builds every library and the root module of every program, and returns their modules.
    pub(super) fn build(&self, scratch: &Path) -> Result<Vec<String>> {
        let translation = scratch.join("lakefile.toml");
        let translate = ["translate-config".as_ref(), "toml".as_ref(), translation.as_os_str()];
        self.lake(translate, "Lake cannot load the project")?;
        let lakefile: Lakefile = toml::from_str(&std::fs::read_to_string(translation)?)?;
        let libraries: Vec<_> = lakefile.lean_lib.iter().map(|library| format!("/{}", library.name)).collect();
        let mut modules: BTreeSet<_> = lakefile.lean_exe.into_iter().map(|exe| exe.root.unwrap_or(exe.name)).collect();
        let targets: Vec<_> = libraries.iter().cloned().chain(modules.iter().map(|root| format!("+{root}"))).collect();
        ensure!(!targets.is_empty(), "the lakefile in {} has no `lean_lib`; add one", self.folder.display());
        self.lake(["build".to_owned()].into_iter().chain(targets), "the Lean project does not build")?;
        for library in libraries {
            let listed =
                self.lake(["query", "--json", &format!("{library}:modules")], "Lake cannot list the modules")?;
            let listed = listed.lines().last().unwrap_or_default();
            modules.extend(serde_json::from_str::<Vec<String>>(listed).context("cannot read Lake's list of modules")?);
        }
        Ok(modules.into_iter().collect())
    }

    /// Runs `lake` and returns its standard output.
    pub(super) fn lake(&self, args: impl IntoIterator<Item: AsRef<OsStr>>, failure: &str) -> Result<String> {
        let output = match Command::new("lake").args(args).current_dir(&self.folder).stdin(Stdio::null()).output() {
            Err(error) if error.kind() == ErrorKind::NotFound => bail!(NO_LEAN),
            output => output.context("cannot run `lake`")?,
        };
        let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        if !output.status.success() {
            let log = stdout.lines().chain(stderr.lines()).filter(|line| !line.starts_with("trace:"));
            let log: String = log.map(|line| format!("  {}\n", printable(line))).collect();
            bail!("{failure}:\n{log}Make `lake build` pass in {}, then run this again.", self.folder.display());
        }
        Ok(stdout.into_owned())
    }
}
