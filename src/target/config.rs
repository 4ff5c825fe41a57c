//! `proofcheck.toml`.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Error, Result, anyhow};
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::model::{Source, without_bom};
use crate::parse;
use crate::render::report::printable;
use crate::rules::{self, Options, did_you_mean};

pub const FILE_NAME: &str = "proofcheck.toml";
const VERSION: &str = "1";
const KEYS: [&str; 8] = ["version", "partial", "baseline", "exclude", "tags", "rules", "kinds", "libraries"];

#[derive(Default)]
pub struct Config {
    pub options: Options,
    pub baseline: Option<PathBuf>,
    exclude: GlobSet,
}

impl Config {
    /// The configuration of the library at `root`, with the other libraries that it names.
    pub fn read(root: &Path) -> Result<Self> {
        let path = root.join(FILE_NAME);
        if path.symlink_metadata().is_err() {
            return Ok(Self::default());
        }
        let text = std::fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let source = Source::new(path.to_string_lossy(), without_bom(&text));
        Reader { root, source: &source }.config()
    }

    /// Whether a pattern of `exclude` matches this path from the root, or a folder that holds it.
    pub fn excludes(&self, path: &str) -> bool {
        !self.exclude.is_empty() && Path::new(path).ancestors().any(|path| self.exclude.is_match(path))
    }
}

type Value<'a> = Spanned<DeValue<'a>>;

struct Reader<'a> {
    root: &'a Path,
    source: &'a Source,
}

impl Reader<'_> {
    fn fault(&self, place: Range<usize>, message: impl AsRef<str>) -> Error {
        let at = self.source.position(place.start as u32);
        anyhow!("{}:{}:{}: {}", self.source.path, at.line, at.column, printable(message.as_ref()))
    }

    fn text<'v>(&self, value: &'v Value) -> Result<&'v str> {
        value.get_ref().as_str().map(str::trim).ok_or_else(|| self.fault(value.span(), "expected text in quotes"))
    }

    /// A lone value counts as a list of one.
    fn list<'v, 'a>(value: &'v Value<'a>) -> &'v [Value<'a>] {
        value.get_ref().as_array().map_or(std::slice::from_ref(value), |list| list)
    }

    fn table<'v, 'a>(&self, name: &str, value: &'v Value<'a>) -> Result<&'v DeTable<'a>> {
        value.get_ref().as_table().ok_or_else(|| {
            self.fault(value.span(), format!("expected a table: write `[{name}]`, then `name = \"value\"` lines"))
        })
    }

    fn config(&self) -> Result<Config> {
        let table = DeTable::parse(&self.source.text)
            .map_err(|error| self.fault(error.span().unwrap_or(0..0), error.message()))?;
        let table = table.get_ref();
        if let Some(version) =
            table.get("version").filter(|version| self.source.text[version.span()].trim_matches('"') != VERSION)
        {
            return Err(
                self.fault(version.span(), format!("this release reads `version = {VERSION}`; upgrade proofcheck"))
            );
        }
        let mut config = Config::default();
        let options = &mut config.options;
        for (key, value) in table {
            match key.get_ref().as_ref() {
                "version" => {}
                "partial" => {
                    options.partial =
                        value.get_ref().as_bool().ok_or_else(|| self.fault(value.span(), "expected true or false"))?
                }
                "baseline" => config.baseline = Some(self.root.join(self.text(value)?)),
                "exclude" => config.exclude = self.patterns(value)?,
                "tags" => {
                    options.tags = Self::list(value)
                        .iter()
                        .map(|tag| Ok(self.text(tag)?.to_ascii_lowercase()))
                        .collect::<Result<_>>()?
                }
                name @ ("rules" | "kinds" | "libraries") => {
                    for (key, value) in self.table(name, value)? {
                        self.entry(name, key.get_ref(), key.span(), value, options)?;
                    }
                }
                name => return Err(self.fault(key.span(), unknown_key(name))),
            }
        }
        Ok(config)
    }

    fn entry(&self, table: &str, key: &str, place: Range<usize>, value: &Value, options: &mut Options) -> Result<()> {
        if KEYS.contains(&key) && (table == "rules" || !value.get_ref().is_str()) {
            return Err(self.fault(place, format!("`{key}` is inside `[{table}]` here; move it above the first table")));
        }
        match table {
            "rules" => {
                let rule = rules::rule_named(key).map_err(|why| self.fault(place, why))?;
                let level = rules::level_named(self.text(value)?).map_err(|why| self.fault(value.span(), why))?;
                options.levels.insert(rule.name, level);
            }
            "kinds" => {
                _ = options.kinds.insert(key.to_ascii_lowercase(), self.text(value)?.trim_end_matches('-').to_owned())
            }
            _ if self.text(value)?.is_empty() => {}
            _ => {
                let other = parse::load(&self.root.join(self.text(value)?), &|_| false);
                let other = other.map_err(|error| self.fault(value.span(), format!("library `{key}`: {error}")))?;
                options.libraries.insert(key.to_owned(), Arc::new(other));
            }
        }
        Ok(())
    }

    fn patterns(&self, list: &Value) -> Result<GlobSet> {
        let mut set = GlobSetBuilder::new();
        for value in Self::list(list) {
            let written = self.text(value)?.replace('\\', "/");
            let pattern = written.trim_start_matches("./").trim_matches('/');
            // As in .gitignore, a bare name matches in any folder.
            let pattern =
                if written.trim_end_matches('/').contains('/') { pattern.to_owned() } else { format!("**/{pattern}") };
            let glob = GlobBuilder::new(&pattern).literal_separator(true).build();
            set.add(glob.map_err(|error| self.fault(value.span(), error.kind().to_string()))?);
        }
        Ok(set.build()?)
    }
}

fn unknown_key(name: &str) -> String {
    let hint = match rules::rule(name) {
        Some(_) => Some("a rule's level goes under `[rules]`".into()),
        None => did_you_mean(name, KEYS),
    };
    format!("unknown key `{name}`; {}", hint.unwrap_or_else(|| format!("the keys are {}", KEYS.join(", "))))
}
