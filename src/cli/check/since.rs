//! `check --since REV`. To learn what a change breaks elsewhere, the library is rebuilt in memory as it
//! was at REV and checked again: a finding in an unchanged file is new unless it occurs there too.

use std::collections::BTreeSet;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::cli::output::print_aside;
use crate::model::Library;
use crate::render::report::printable;
use crate::rules::{self, Baseline, Finding, Options, Scope};
use crate::target::{CONFIG_FILE, Config, Target};

const CONTENT: [&str; 5] = ["--", "items", "library", "research", CONFIG_FILE];

/// Takes out the findings that are old and in unchanged files, and returns them.
pub fn take_old(revision: &str, target: &Target, findings: &mut Vec<Finding>) -> Result<Vec<Finding>> {
    let (library, git) = (&target.library, Git(&target.library.root));
    ensure!(library.root.join("items").is_dir(), "--since needs a library, not a loose file");
    let commit = git.fork_point(revision)?;
    let changed = git.changed_since(&commit)?;
    // New configuration can change any finding.
    if changed.contains(CONFIG_FILE) {
        return Ok(Vec::new());
    }
    if let Some(path) = git.changed_elsewhere(&commit, library, &changed)? {
        let path = printable(&path);
        print_aside(&format!("Reporting everything: {path} is a link or a submodule, and may have changed.\n"));
        return Ok(Vec::new());
    }
    let (mut kept, mut elsewhere): (Vec<_>, Vec<_>) =
        findings.drain(..).partition(|finding| changed.contains(&finding.file));
    let mut dropped = Vec::new();
    if !elsewhere.is_empty() {
        let config = Config::read(&library.root)?;
        let unchanged = library.sources().filter(|source| !changed.contains(&source.path));
        let earlier = git.files_at(&commit, changed.iter().filter(|path| !config.excludes(path)))?;
        let mut before =
            Library::from_files(unchanged.map(|source| (source.path.clone(), source.text.clone())).chain(earlier));
        before.excluded = library.excluded.clone();
        let scope = Scope::Files(elsewhere.iter().map(|finding| finding.file.clone()).collect());
        // Other libraries may have changed too, so no finding that needs one counts as old.
        let options = Options { libraries: Default::default(), ..target.options.clone() };
        let old = rules::check_scope(&before, &options, &scope).findings;
        // A file that cannot be read now could not be read then, although it stands as empty above.
        dropped.extend(elsewhere.extract_if(.., |finding| finding.rule == "unreadable"));
        dropped.extend(Baseline::of(&before, &old).cancel(library, &mut elsewhere));
    }
    kept.append(&mut elsewhere);
    kept.sort_by(|a, b| a.file.cmp(&b.file));
    *findings = kept;
    Ok(dropped)
}

/// Git, run in the library's root, from which its paths then count.
struct Git<'a>(&'a Path);

impl Git<'_> {
    fn run(&self, args: &[&str], input: Stdio) -> Result<Vec<u8>> {
        let mut git = Command::new("git");
        // A hook inherits these, and with `GIT_DIR` alone the library would pass for the whole work tree.
        for inherited in ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX"] {
            git.env_remove(inherited);
        }
        let output = git.current_dir(self.0).args(args).stdin(input).output();
        let output = output.context("--since needs git, which could not be started")?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
        Ok(output.stdout)
    }

    fn text(&self, args: &[&str]) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.run(args, Stdio::null())?).trim_end().to_owned())
    }

    /// Where this branch left `revision`, so that what happened there since is not blamed on it.
    fn fork_point(&self, revision: &str) -> Result<String> {
        ensure!(!revision.starts_with('-'), "`{revision}` is not a Git revision");
        let commit = self.text(&["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{commit}}")]);
        let commit = commit
            .with_context(|| format!("cannot find the Git revision `{revision}` (a shallow clone may lack it)"))?;
        // A shallow clone may have both commits and not the history between them.
        Ok(self.text(&["merge-base", &commit, "HEAD"]).unwrap_or(commit))
    }

    /// The files that differ from `commit` in the working tree, untracked ones included.
    fn changed_since(&self, commit: &str) -> Result<BTreeSet<String>> {
        let diff = ["diff", "--name-only", "--no-renames", "--no-ext-diff", "--relative", "-z", commit];
        let lists = [
            self.text(&[&diff[..], &CONTENT].concat())?,
            self.text(&[&["ls-files", "--others", "-z"][..], &CONTENT].concat())?,
        ];
        Ok(lists.iter().flat_map(|list| list.split_terminator('\0')).map(str::to_owned).collect())
    }

    /// A link or a submodule in the library whose content is not known to be as it was at `commit`.
    fn changed_elsewhere(&self, commit: &str, library: &Library, changed: &BTreeSet<String>) -> Result<Option<String>> {
        let tree = self.text(&[&["ls-tree", "-r", "-z", commit][..], &CONTENT].concat())?;
        let is_indirect = |entry: &&str| entry.starts_with("120000") || entry.starts_with("160000");
        let then = tree.split('\0').filter(is_indirect).filter_map(|entry| Some(entry.split_once('\t')?.1));
        let now = changed.iter().map(String::as_str).filter(|path| {
            let place = library.root.join(path);
            place.is_symlink() || place.is_dir()
        });
        let is_same = |path: &&str| {
            let real = library.root.join(path).canonicalize().unwrap_or_default();
            let lists_nothing = |args: &[&str]| {
                self.text(&[args, &["--", &real.to_string_lossy()]].concat()).is_ok_and(|list| list.is_empty())
            };
            !changed.contains(*path)
                && lists_nothing(&["diff", "--name-only", "--no-relative", "--ignore-submodules=none", commit])
                && lists_nothing(&["ls-files", "--others"])
                && !lists_nothing(&["ls-files"])
        };
        Ok(then.chain(now).find(|path| !is_same(path)).map(str::to_owned))
    }

    /// Those of `paths` that were text files at `commit`, with their text.
    fn files_at<'p>(&self, commit: &str, paths: impl Iterator<Item = &'p String>) -> Result<Vec<(String, String)>> {
        let paths: Vec<_> = paths.filter(|path| !path.contains('\n')).collect();
        let mut requests = tempfile::tempfile()?;
        requests.write_all(paths.iter().map(|path| format!("{commit}:./{path}\n")).collect::<String>().as_bytes())?;
        requests.rewind()?;
        let answers = self.run(&["cat-file", "--batch=%(objectsize)"], requests.into())?;
        let (mut rest, mut files) = (answers.as_slice(), Vec::new());
        for path in paths {
            let header = memchr::memchr(b'\n', rest).context("git cut its answer short")?;
            let size = String::from_utf8_lossy(&rest[..header]).parse::<usize>();
            rest = &rest[header + 1..];
            // Any other header says that the file was missing.
            if let Ok(size) = size {
                let (content, after) = rest.split_at_checked(size + 1).context("git cut its answer short")?;
                files.push((path.clone(), String::from_utf8(content[..size].to_vec()).unwrap_or_default()));
                rest = after;
            }
        }
        Ok(files)
    }
}
