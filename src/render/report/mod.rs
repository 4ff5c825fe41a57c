//! Findings as text: for a terminal, an editor, a program or a CI service.

mod excerpt;
mod lines;
mod machine;
mod summary;
mod terminal;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

pub use summary::{Summary, counted};

use crate::model::{Library, Position, Sources, Span};
use crate::rules::Finding;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Each finding with its source line, then a summary
    #[default]
    #[value(alias = "terminal", alias = "human")]
    Text,
    /// One `file:line:column` line for each finding
    Short,
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
}

/// How to show findings.
#[derive(Clone, Debug, Default)]
pub struct Style {
    pub format: Format,
    pub colour: bool,
    /// Where there are many warnings, the rules whose warnings are shown in full; `all` names every rule.
    pub unfolded: Vec<String>,
    /// The folder from which paths are printed.
    pub base: PathBuf,
}

impl Style {
    /// The style for this process's standard output and working folder, with no warning folded.
    pub fn for_stdout(format: Format) -> Self {
        let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty());
        let is_forced = variable("CLICOLOR_FORCE").is_some_and(|value| value != "0");
        let is_capable = std::io::stdout().is_terminal() && variable("TERM").is_none_or(|term| term != "dumb");
        // GitHub places annotations by their paths in the repository.
        let workspace = variable("GITHUB_WORKSPACE").filter(|_| matches!(format, Format::Github | Format::Sarif));
        Self {
            format,
            colour: variable("NO_COLOR").is_none() && (is_forced || is_capable),
            unfolded: vec!["all".into()],
            base: workspace.map(PathBuf::from).or_else(|| std::env::current_dir().ok()).unwrap_or_default(),
        }
    }
}

/// Renders `findings`, which lie in files of `library`. Only text and JSON include the `summary`.
pub fn render(library: &Library, findings: &[Finding], summary: Option<&Summary>, style: &Style) -> String {
    let files = Files { sources: Sources::of(library), folder: Folder::new(library, &style.base) };
    match style.format {
        Format::Text => {
            terminal::render(&files, findings, style) + &summary.map(Summary::to_string).unwrap_or_default()
        }
        Format::Short => findings.iter().map(|finding| lines::short(&files, finding)).collect(),
        Format::Github => findings.iter().map(|finding| lines::annotation(&files, finding)).collect(),
        Format::Json => format!("{:#}\n", machine::json(&files, findings, summary)),
        Format::Sarif => format!("{:#}\n", machine::sarif(&files, findings)),
    }
}

/// `text` with nothing in it that a terminal would obey or that would break a line.
pub fn printable(text: &str) -> String {
    let shown = |c: char| match c {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(shown).collect()
}

/// The way to a library's root from a folder above or inside it. From any other, paths count from the root.
pub struct Folder(PathBuf);

impl Folder {
    pub fn new(library: &Library, base: &Path) -> Self {
        let up = || base.strip_prefix(&library.root).into_iter().flatten().map(|_| "..").collect();
        Self(library.root.strip_prefix(base).map_or_else(|_| up(), Path::to_owned))
    }

    pub fn from_here(library: &Library) -> Self {
        Self::new(library, &std::env::current_dir().unwrap_or_default())
    }

    pub fn path(&self, file: &str) -> String {
        self.0.join(file).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }
}

struct Files<'a> {
    sources: Sources<'a>,
    folder: Folder,
}

impl Files<'_> {
    /// The path that opens `file` from where the user stands.
    fn path(&self, file: &str) -> String {
        self.folder.path(file)
    }

    fn ends(&self, file: &str, span: Span) -> (Position, Position) {
        let source = self.sources.get(file);
        (source.position(span.start), source.position(span.end))
    }
}

/// The message and then the help, for formats that have one field for both.
fn message_and_help(finding: &Finding, separator: &str) -> String {
    std::iter::once(&finding.message)
        .chain(&finding.help)
        .map(|text| printable(text))
        .collect::<Vec<_>>()
        .join(separator)
}
