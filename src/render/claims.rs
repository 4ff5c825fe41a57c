//! Claims and their verdicts, as text and as JSON.

use std::collections::BTreeMap;

use serde::Serialize;

use super::report::{Folder, printable};
use crate::certificate::Problem;
use crate::claims::{Claim, Gap, Verdict};
use crate::model::Source;

/// What explains a verdict.
#[derive(Default, Serialize)]
struct Details {
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cue: Option<String>,
    /// The two sides, where the formula is false.
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<(String, String)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    uses: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    premises: Vec<Premise>,
    /// What was assumed of each letter.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    letters: Vec<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    counterexample: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gap: Option<Gap>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    derivation: Vec<String>,
}

#[derive(Serialize)]
struct Premise {
    line: usize,
    start: u32,
    end: u32,
    text: String,
    trusted: bool,
}

impl Details {
    fn of(claim: &Claim) -> Self {
        let is_accused = matches!(claim.verdict, Verdict::Refuted | Verdict::Suspect);
        let counterexample =
            claim.evidence.iter().filter(|_| is_accused).flat_map(|evidence| evidence.counterexample()).collect();
        let (reason, uses, letters) = (claim.reason.clone(), claim.uses.clone(), claim.sorts.clone());
        Self {
            reason,
            values: is_accused.then(|| claim.values()).flatten(),
            uses,
            letters,
            counterexample,
            gap: claim.gap,
            ..Self::default()
        }
    }

    fn to_text(&self) -> String {
        let cue = self.cue.as_ref().map_or(String::new(), |cue| format!(" (\"{cue}\")"));
        let placed = |premise: &Premise| format!("{} (line {})", premise.text, premise.line);
        let uses =
            if self.premises.is_empty() { self.uses.clone() } else { self.premises.iter().map(placed).collect() };
        let lines = [
            self.reason.as_ref().map(|reason| format!("{reason}{cue}")),
            self.values.as_ref().map(|(left, _)| format!("left: {left}")),
            self.values.as_ref().map(|(_, right)| format!("right: {right}")),
            (!uses.is_empty()).then(|| format!("using {}", uses.join(";  "))),
            (!self.letters.is_empty()).then(|| format!("where {}", self.letters.join(", "))),
        ];
        lines
            .into_iter()
            .flatten()
            .chain(self.derivation.iter().cloned())
            .map(|line| format!("    {}\n", one_line(&line)))
            .collect()
    }
}

/// The author's text, short and with nothing that a terminal would act on.
pub fn one_line(text: &str) -> String {
    const MAX_CHARS: usize = 400;
    let mut line = printable(&text.split_whitespace().collect::<Vec<_>>().join(" "));
    if let Some((cut, _)) = line.char_indices().nth(MAX_CHARS) {
        line.replace_range(cut.., "…");
    }
    line
}

#[derive(Serialize)]
pub struct ClaimRecord {
    file: String,
    line: usize,
    column: usize,
    start: u32,
    relation: u32,
    end: u32,
    text: String,
    pub verdict: Verdict,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    declared: bool,
    #[serde(skip)]
    pub is_error: bool,
    #[serde(flatten)]
    details: Details,
}

impl ClaimRecord {
    pub fn in_file(source: &Source, claim: &Claim) -> Self {
        let position = source.position(claim.span.start);
        let premises = claim.premises.iter().map(|ground| Premise {
            line: source.position(ground.span.start).line,
            start: ground.span.start,
            end: ground.span.end,
            text: ground.tex.clone(),
            trusted: ground.is_trusted,
        });
        Self {
            file: source.path.clone(),
            line: position.line,
            column: position.column,
            start: claim.span.start,
            relation: claim.relation,
            end: claim.span.end,
            text: source.slice(claim.span).into_owned(),
            verdict: claim.verdict,
            declared: claim.declared,
            is_error: claim.is_error(),
            details: Details {
                cue: claim.cue.map(|cue| source.slice(cue).into_owned()),
                premises: premises.collect(),
                ..Details::of(claim)
            },
        }
    }

    pub fn to_text(&self, folder: &Folder) -> String {
        let (file, text) = (one_line(&folder.path(&self.file)), one_line(&self.text));
        format!("{file}:{}:{}: {}: {text}\n{}", self.line, self.column, self.verdict.name(), self.details.to_text())
    }
}

/// "12 claims: 11 proved, 1 refuted, …".
pub fn tally(records: &[ClaimRecord]) -> String {
    let count = |verdict: Verdict| {
        format!("{} {}", records.iter().filter(|record| record.verdict == verdict).count(), verdict.name())
    };
    format!(
        "{} claim{}: {}\n",
        records.len(),
        if records.len() == 1 { "" } else { "s" },
        Verdict::ALL.map(count).join(", ")
    )
}

/// The result for a whole formula: the worst verdict among its links.
#[derive(Serialize)]
pub struct Answer<'a> {
    text: &'a str,
    pub verdict: Verdict,
    /// The link that has that verdict, if the formula has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<&'a str>,
    #[serde(flatten)]
    details: Details,
}

impl<'a> Answer<'a> {
    pub fn new(text: &'a str, claims: &[Claim], explains: bool) -> Self {
        let worst = claims.iter().rev().max_by_key(|claim| claim.verdict);
        let verdict = worst.map_or(Verdict::Undecided, |claim| claim.verdict);
        let mut details = worst.map(Details::of).unwrap_or_default();
        for used in claims.iter().flat_map(|claim| &claim.uses).filter(|_| verdict == Verdict::Proved) {
            details.uses.extend((!details.uses.contains(used)).then(|| used.clone()));
        }
        let shown = claims
            .iter()
            .filter(|_| explains && verdict == Verdict::Proved)
            .filter_map(|claim| claim.evidence.as_ref());
        details.derivation =
            shown.flat_map(|evidence| super::derivation::lines(&evidence.statement, &evidence.witness)).collect();
        let link = worst
            .filter(|_| claims.len() > 1 && verdict != Verdict::Proved)
            .and_then(|claim| text.get(claim.span.range()));
        Self { text, verdict, link, details }
    }

    pub fn to_text(&self) -> String {
        let link = self.link.map_or(String::new(), |link| format!("    in {}\n", one_line(link)));
        format!("{}: {}\n{link}{}", self.verdict.name(), one_line(self.text), self.details.to_text())
    }
}

/// What is wrong with a certificate, a line for each problem.
pub fn problems(problems: &[Problem]) -> String {
    let line = |Problem { file, line, text, why }: &Problem| {
        let place = file.iter().cloned().chain(line.map(|line| line.to_string())).collect::<Vec<_>>().join(":");
        let parts = [place, text.as_ref().map_or(String::new(), |text| format!("`{text}`")), why.clone()];
        parts.iter().filter(|part| !part.is_empty()).map(|part| one_line(part)).collect::<Vec<_>>().join(": ") + "\n"
    };
    problems.iter().map(line).collect()
}
