//! Whether a file can be read, and whether its formulas will render.

use super::Findings;
use crate::model::{Body, Delimiter, Flaw, FlawKind, Formula, Role, Source, Span, Text, unpadded};
use crate::parse::{tex_error, unescaped_dollars};

pub fn check_file<const N: usize>(
    source: &Source,
    flaws: &[Flaw],
    titles: [&Option<Text>; N],
    body: &Body,
    out: &mut Findings,
) {
    for flaw in flaws {
        report_flaw(source, flaw, out);
    }
    let is_garbled = |title: &Text| flaws.iter().any(|flaw| title.span.contains(flaw.span));
    for title in titles.into_iter().flatten().filter(|title| title.value.contains(['$', '\\']) && !is_garbled(title)) {
        check_title(source, title, out);
    }
    check_prose(source, source.prose(), body, out);
    for fence in &body.fences {
        let is_diagram = source.slice(fence.language).to_lowercase().starts_with("tikz");
        if is_diagram && matches!(body.role_at(fence.span.start), Role::Facts | Role::Proof) {
            out.raise("tikz-in-proof-section", fence.language, "a diagram stands among the facts or in the proof")
                .help("move it to the statement or to Remarks, and state what it shows as facts [C1], [C2], …");
        }
    }
}

pub fn report_flaw(source: &Source, flaw: &Flaw, out: &mut Findings) {
    const QUOTING: &str = "put TeX in single quotes, or double each backslash";
    let detail = &flaw.detail;
    let (rule, message, help) = match flaw.kind {
        FlawKind::Unreadable if detail.contains("UTF-8") => {
            ("unreadable", "the file is not UTF-8 text".into(), "save it as UTF-8")
        }
        FlawKind::Unreadable => (
            "unreadable",
            format!("cannot read the file: {detail}"),
            "repair it, or list it under `exclude` in proofcheck.toml",
        ),
        FlawKind::Yaml => {
            let what = if source.is_markdown() { "the front matter" } else { "the item" };
            let help = if detail.contains("escape") {
                QUOTING
            } else {
                "it is YAML: quote a value that holds `: ` or ` #`, and indent with spaces"
            };
            ("frontmatter-unparsable", format!("cannot read {what}: {detail}"), help)
        }
        FlawKind::DuplicateKey => (
            "frontmatter-duplicate-key",
            format!("the key `{detail}` is given twice"),
            "merge the two; only the first is read",
        ),
        FlawKind::YamlEscape => {
            ("yaml-escape", format!("in double quotes, YAML reads `{detail}` as a control character"), QUOTING)
        }
        FlawKind::UnbalancedDollar => (
            "unbalanced-inline-dollar",
            "this paragraph has an odd number of dollars".into(),
            "close the formula, which may be an earlier one; write `\\$` for a dollar sign",
        ),
        FlawKind::BlankLineInFormula => {
            ("blank-line-in-inline-math", "this formula crosses a blank line".into(), "keep it in one paragraph")
        }
        FlawKind::UnclosedDisplay => {
            ("unclosed-display", "nothing closes this `$$`".into(), "end the formula with `$$`")
        }
        FlawKind::UnclosedTexDelimiter => return,
    };
    out.raise(rule, flaw.span, message).help(help);
}

/// A file that uses these delimiters uses them throughout, and that is one fault.
fn report_delimiters(body: &Body, out: &mut Findings) {
    let unclosed = body.flaws.iter().filter(|flaw| flaw.kind == FlawKind::UnclosedTexDelimiter).map(|flaw| flaw.span);
    let mut spans: Vec<_> =
        body.formulas.iter().filter(|formula| !has_dollars(formula)).map(Formula::span).chain(unclosed).collect();
    spans.sort();
    let Some((&first, others)) = spans.split_first() else { return };
    let finding = out.raise("unsupported-tex-delimiter", first, "`\\(…\\)` and `\\[…\\]` do not render as mathematics");
    finding.help("write `$…$` or `$$…$$`").notes(others.iter().copied(), "also here");
}

fn has_dollars(formula: &Formula) -> bool {
    matches!(formula.delimiter, Delimiter::Dollar | Delimiter::DoubleDollar)
}

fn check_title(source: &Source, title: &Text, out: &mut Findings) {
    let before = out.list.len();
    check_prose(source, &title.value, &Body::of_line(&title.value), out);
    // Offsets into the value are offsets into the file only where no escape or fold came between.
    let is_verbatim = source.text.get(title.span.range()) == Some(&title.value);
    let shift = |span: &mut Span| {
        let shifted = Span { start: title.span.start + span.start, end: title.span.start + span.end };
        *span = if is_verbatim { shifted } else { title.span };
    };
    for finding in &mut out.list[before..] {
        shift(&mut finding.span);
        finding.notes.iter_mut().for_each(|note| shift(&mut note.span));
    }
}

fn check_prose(source: &Source, prose: &str, body: &Body, out: &mut Findings) {
    for flaw in &body.flaws {
        report_flaw(source, flaw, out);
    }
    report_delimiters(body, out);
    let mut formulas = body.formulas.iter().filter(|formula| has_dollars(formula));
    while let Some(formula) = formulas.next() {
        let before = out.list.len();
        check_formula(source, prose, formula, out);
        // The dollar cut an inline formula in two, and the next is its other half.
        if !formula.is_display() && out.list.get(before).is_some_and(|finding| finding.rule == "dollar-in-tag") {
            formulas.next();
        }
    }
}

fn check_formula(source: &Source, prose: &str, formula: &Formula, out: &mut Findings) {
    let tex = &prose[formula.tex.range()];
    let start = formula.tex.start as usize;
    let at = |offset: usize, width: usize| Span::new(start + offset, start + offset + width);
    let written = if source.is_padded() { unpadded(tex) } else { tex.into() };
    let error = tex_error(&written, formula.is_display());
    let dollar = formula.is_display().then(|| unescaped_dollars(tex.as_bytes()).next()).flatten();
    // An inline formula ends at its first dollar, wherever that is.
    let in_tag = dollar
        .or((!formula.is_display() && error.is_some()).then_some(tex.len()))
        .filter(|&end| is_in_tag(&tex[..end]));
    if let Some(dollar) = in_tag {
        out.raise("dollar-in-tag", at(dollar, 1), "a dollar inside `\\tag` ends the formula early")
            .help("write the tag as plain text, such as `\\tag{*}`");
    } else if let Some(dollar) = dollar {
        out.raise("nested-dollar-in-display", at(dollar, 1), "a dollar stands inside a display formula")
            .help("close `\\text{…}` before the mathematics, and open it again after");
    } else if let Some(brackets) = tex.as_bytes().windows(2).position(|pair| pair == b"[[") {
        out.raise("wikilink-in-math", at(brackets, 2), "`[[` inside a formula is read as a link")
            .help("move the link out of the formula; for double brackets write `[\\![` or `\\llbracket`");
    } else if let Some(error) = error {
        let is_exact =
            |range: &std::ops::Range<usize>| !range.is_empty() && tex.get(range.clone()).is_some() && written == tex;
        let span = error.at.filter(is_exact).map_or(formula.span(), |range| at(range.start, range.len()));
        out.raise("katex-parse-error", span, format!("KaTeX rejects this formula: {}", error.message))
            .help("check the spelling of its commands, and that its braces pair up");
    }
    if formula.is_display() && tex.trim().contains('\n') {
        out.raise("multiline-display", formula.span(), "this display formula is written over several lines")
            .help("join the lines; `\\\\` inside `aligned` breaks the rendered formula");
    }
}

/// Whether `tex` stops inside the argument of a `\tag`.
fn is_in_tag(tex: &str) -> bool {
    let tag = tex.as_bytes().windows(4).rposition(|window| window == b"\\tag");
    let argument = tag.map(|at| tex[at + 4..].trim_start_matches(['*', ' ']));
    argument.is_some_and(|rest| rest.starts_with('{') && rest.matches('{').count() > rest.matches('}').count())
}
