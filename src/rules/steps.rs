//! The form of a proof: its tags, its end mark and its strategy.

use super::{Context, Findings, did_you_mean};
use crate::model::{BlockKind, Body, Item, Role, Span, Step, TagKind};

/// The built-in word tags.
pub const TAGS: [&str; 21] = [
    "given",
    "algebra",
    "choose",
    "construct",
    "assume-case",
    "assume-contra",
    "assume-hyp",
    "base",
    "ih",
    "induction",
    "cases",
    "cases-exhaustive",
    "suffices",
    "contrapositive-reduce",
    "def.",
    "contradiction",
    "contrapositive",
    "discharge-contradiction",
    "discharge-contrapositive",
    "discharge-induction",
    "discharge-construct",
];
const TAGS_WITH_ARGUMENT: [&str; 2] = ["assume-case", "def."];

/// Each strategy with the tags that it needs somewhere, and the one that it discharges at the end.
const STRATEGIES: [(&str, &[&str], Option<&str>); 5] = [
    ("contradiction", &["assume-contra"], Some("contradiction")),
    ("contrapositive", &["assume-hyp", "contrapositive-reduce"], Some("contrapositive")),
    ("induction", &["base", "ih"], Some("induction")),
    ("constructive", &["construct"], Some("construct")),
    ("cases", &[], None),
];

pub fn check_form(cx: &Context, item: &Item, out: &mut Findings) {
    let body = item.body();
    for step in &body.steps {
        if let Some(mark) = buried_end_mark(item, step) {
            out.raise("qed-not-final", mark, "text follows the end mark")
                .help("move it before the tags, or into a paragraph of its own");
            continue;
        }
        // A stray dollar can swallow the tags.
        if step.tags.is_empty() && step.span.select(&body.flaws, |flaw| flaw.span).is_empty() {
            let place = if item.source.is_markdown() { "end it with" } else { "give it `cites:` with" };
            out.raise("step-untagged", step.label.span, format!("step {} has no tags", step.label.value))
                .help(format!("{place} what it rests on, such as `[F1, step 1.1]`, `[given]` or `[algebra]`"));
        }
        check_tags(cx, item, step, out);
    }
    let Some((last, earlier)) = body.steps.split_last() else { return };
    for (step, mark) in earlier.iter().filter_map(|step| Some((step, step.qed?))) {
        out.raise("qed-not-final", mark, format!("the proof goes on after the end mark of step {}", step.label.value))
            .help(format!("only the last step, {}, takes the mark", last.label.value));
    }
    if body.steps.iter().all(|step| step.qed.or(buried_end_mark(item, step)).is_none())
        && last.span.select(&body.flaws, |flaw| flaw.span).is_empty()
    {
        let span = last.brackets.last().copied().unwrap_or(last.label.span);
        out.raise("qed-missing", span, format!("the last step, {}, has no end mark", last.label.value))
            .help("add ∎ after its tags, or write the steps that remain");
    }
}

/// An end mark with text after it, which also hides the tags before it.
fn buried_end_mark(item: &Item, step: &Step) -> Option<Span> {
    let text = Some(&item.source.prose()[step.text.range()]).filter(|_| step.tags.is_empty() && step.qed.is_none())?;
    let start = step.text.start as usize + text.find("] ∎")? + "] ".len();
    Some(Span::new(start, start + '∎'.len_utf8()))
}

fn check_tags(cx: &Context, item: &Item, step: &Step, out: &mut Findings) {
    let configured = || cx.options.tags.iter().map(String::as_str);
    for tag in &step.tags {
        let TagKind::Word { name, argument, .. } = &tag.kind else { continue };
        let is_built_in = TAGS.contains(&name.as_str());
        let takes_argument = TAGS_WITH_ARGUMENT.contains(&name.as_str());
        if is_built_in && (argument.is_none() || takes_argument) || name.starts_with("def.") {
            continue;
        }
        let written = item.source.slice(tag.span);
        if configured().any(|known| known == name || written.eq_ignore_ascii_case(known)) {
            continue;
        }
        let help = match is_built_in {
            true => Some(format!("put a comma between tags, or a colon before a note: `{name}: …`")),
            false => did_you_mean(name, TAGS.into_iter().chain(configured())),
        };
        out.raise("tag-unknown", tag.span, format!("`{written}` is not a tag")).help(help.unwrap_or_else(|| {
            "a tag is a fact, a step or a word such as `given`; `tags` in proofcheck.toml adds words".into()
        }));
    }
}

pub fn check_strategy(cx: &Context, item: &Item, out: &mut Findings) {
    let body = item.body();
    let Some(last) = body.steps.last() else { return check_has_proof(item, out) };
    let Some(strategy) = &item.meta.proof_strategy else { return };
    check_technique(item, &strategy.value, out);
    // The tag that is wanted may be the one that is absent or misspelt.
    let has_bad_tags = cx.options.is_on("tag-unknown") && out.list.iter().any(|finding| finding.rule == "tag-unknown");
    if has_bad_tags || body.steps.iter().any(|step| step.tags.is_empty()) {
        return;
    }
    let lacking = lacking_tags(body, last, &strategy.value);
    if !lacking.is_empty() {
        let message = format!("`proof_strategy: {}` needs {}", strategy.value, lacking.join(" and "));
        out.raise("strategy-incomplete", strategy.span, message)
            .help("tag the steps that do this, or name the strategy that the proof follows");
    }
}

fn lacking_tags(body: &Body, last: &Step, strategy: &str) -> Vec<String> {
    let Some((_, needed, discharged)) = STRATEGIES.iter().find(|(name, ..)| *name == strategy) else {
        return Vec::new();
    };
    let tags = || body.steps.iter().flat_map(|step| &step.tags);
    let count =
        |word: &str| tags().filter(|tag| matches!(&tag.kind, TagKind::Word { name, .. } if name == word)).count();
    let absent = needed.iter().filter(|word| count(word) == 0);
    let mut lacking: Vec<_> = absent.map(|word| format!("a step tagged `{word}`")).collect();
    let closing = discharged.map(|word| format!("discharge-{word}")).filter(|tag| !last.has_tag(tag));
    lacking.extend(closing.map(|tag| format!("`{tag}` on the last step")));
    if strategy == "cases" && count("assume-case") < 2 {
        lacking.push("two `assume-case` tags".into());
    }
    if strategy == "cases" && count("cases-exhaustive") + count("cases") == 0 {
        lacking.push("a step tagged `cases-exhaustive`".into());
    }
    lacking
}

fn check_technique(item: &Item, strategy: &str, out: &mut Findings) {
    let is_formal = |word: &str| STRATEGIES.iter().any(|(name, ..)| *name == word);
    for block in item.body().blocks.iter().filter(|block| block.kind == BlockKind::Technique) {
        let line = item.source.slice(block.span).to_lowercase();
        let technique = line.rsplit_once("technique").map_or("", |(_, rest)| rest);
        let words: Vec<_> = technique.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
        let is_named = strategy.split(['-', ' ']).all(|part| words.contains(&part));
        // Free wording, such as "a finite computation", can describe a direct proof.
        let names_another = words.iter().find(|&&word| word != "by").is_some_and(|word| is_formal(word));
        if !is_named && (is_formal(strategy) || names_another) {
            out.raise("technique-mismatch", block.span, format!("the front matter says `proof_strategy: {strategy}`"))
                .help("change whichever of the two is out of date");
        }
    }
}

fn check_has_proof(item: &Item, out: &mut Findings) {
    let origin = item.meta.provenance.as_ref().and_then(|provenance| provenance.proof.as_ref());
    let is_excused = !item.is_proved_here()
        || !item.meta.lean.is_empty()
        || origin.is_some_and(|origin| origin.value.starts_with("not-"));
    let Some(kind) = item.meta.kind.as_ref().filter(|_| item.is_provable() && !is_excused) else { return };
    let section = item.body().sections.iter().find(|section| section.role == Role::Proof);
    let is_result = matches!(item.kind(), "theorem" | "lemma" | "proposition" | "corollary");
    if section.is_some() || is_result && item.is_published() {
        let span = section.map_or(kind.span, |section| section.heading);
        out.raise("proof-missing", span, format!("this {} has no numbered steps", kind.value))
            .help("open each step's paragraph with its label, as in `1.1 …`, or set `provenance.proof: not-supplied`");
    }
}
