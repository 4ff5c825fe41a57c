//! The table of rules, read from the pages that sit beside their checks.
//!
//! To add a rule, add a section to its family's `.md` file and raise it by name:
//! the heading `## name (error)`, `(warning)` or `(off)`; a one-line summary; why it matters; and an
//! example, as four-backtick fences marked `md PATH`, `yaml PATH` or `json PATH`. The tests check each example
//! as a library and snapshot the message. A rule that `check` does not raise has no such fence.
//! A new family is one more line in `FAMILIES`. `UPDATE=1 cargo test` then rewrites docs/rules.md.

use std::sync::LazyLock;

use super::Severity;

/// Four marks, so that an example can hold a fence of its own.
const FENCE: &str = "````";
const FAMILIES: [&str; 15] = [
    include_str!("references.md"),
    include_str!("steps.md"),
    include_str!("usage.md"),
    include_str!("arithmetic.md"),
    include_str!("identity.md"),
    include_str!("deps.md"),
    include_str!("cycles.md"),
    include_str!("forward.md"),
    include_str!("pages.md"),
    include_str!("pathways.md"),
    include_str!("provenance.md"),
    include_str!("unproved.md"),
    include_str!("markup.md"),
    include_str!("cards.md"),
    include_str!("lean.md"),
];

#[derive(Debug)]
pub struct Rule {
    pub name: &'static str,
    pub family: &'static str,
    /// `None` for a rule that is off unless asked for.
    pub default: Option<Severity>,
    /// Markdown: what it finds, why that matters, and an example.
    pub page: &'static str,
}

impl Rule {
    pub fn summary(&self) -> &'static str {
        self.page.lines().next().unwrap_or_default()
    }

    /// The page without its example.
    pub fn prose(&self) -> &'static str {
        self.page.split(FENCE).next().unwrap_or_default().trim_end()
    }

    /// The files of the example: each path, and its text.
    pub fn example(&self) -> Vec<(&'static str, &'static str)> {
        let fences = self.page.split(FENCE).skip(1).step_by(2).filter_map(|fence| fence.split_once('\n'));
        fences.filter_map(|(info, text)| Some((info.split_once(' ')?.1.trim(), text))).collect()
    }

    pub fn default_name(&self) -> &'static str {
        self.default.map_or("off", Severity::name)
    }
}

pub fn all() -> &'static [Rule] {
    static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| FAMILIES.into_iter().flat_map(read_family).collect());
    &RULES
}

pub fn rule(name: &str) -> Option<&'static Rule> {
    all().iter().find(|rule| rule.name == name)
}

/// The rule that a user names, or a message with the nearest name.
pub fn rule_named(name: &str) -> Result<&'static Rule, String> {
    let name = name.trim().to_ascii_lowercase();
    rule(&name).ok_or_else(|| {
        let hint = super::did_you_mean(&name, all().iter().map(|rule| rule.name));
        format!("there is no rule `{name}`; {}", hint.unwrap_or("`proofcheck explain` lists them".into()))
    })
}

fn read_family(text: &'static str) -> Vec<Rule> {
    let family = text.lines().next().unwrap_or_default().trim_start_matches("# ");
    // Examples hold `##` headings too, but none that ends in a level.
    let heading = |(at, _): (usize, &str)| {
        let line = text[at + 4..].lines().next()?;
        let (name, level) = line.strip_suffix(')')?.split_once(" (")?;
        Some((at, at + 4 + line.len(), name, super::options::level_named(level).ok()?))
    };
    let headings: Vec<_> = text.match_indices("\n## ").filter_map(heading).collect();
    let ends = headings.iter().skip(1).map(|next| next.0).chain([text.len()]);
    let rules = headings.iter().zip(ends);
    rules
        .map(|(&(_, start, name, default), end)| Rule { name, family, default, page: text[start..end].trim() })
        .collect()
}
