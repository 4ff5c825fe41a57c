//! Whether the text quotes a false formula instead of asserting it.
//!
//! Quoted falsehoods are nearly always bare, like `0 = 1`, so for those a cue anywhere in the sentence
//! counts. For a computation the cue must govern the formula itself.

use super::passage::{FORMULA, Passage, Unit, Word};
use super::structure::Excuse;
use crate::model::{Role, Span};

const NEGATED: &str = "the text denies it";
const REDUCTIO: &str = "the text reaches it on the way to a contradiction";
const HYPOTHETICAL: &str = "the text only supposes or quotes it";
const DISJUNCT: &str = "it is one of several alternatives";

fn is_denial(word: &str) -> bool {
    matches!(
        word,
        "false"
            | "impossible"
            | "absurd"
            | "absurdity"
            | "fails"
            | "fail"
            | "failed"
            | "untrue"
            | "wrong"
            | "incorrect"
            | "nonsense"
            | "invalid"
    ) || matches!(
        word,
        "forbids"
            | "forbidden"
            | "excludes"
            | "excluded"
            | "cannot"
            | "never"
            | "violates"
            | "violating"
            | "undefined"
            | "meaningless"
    )
}

fn is_contradiction(word: &str) -> bool {
    word.starts_with("contradict")
        || matches!(word, "contrary" | "absurd" | "impossible" | "incompatible" | "inconsistent")
}

/// These put the rest of their clause in a mood in which nothing is asserted.
fn is_counterfactual(word: &str) -> bool {
    matches!(
        word,
        "would" | "otherwise" | "else" | "were" | "whether" | "neither" | "nor" | "unless" | "lest" | "might" | "could"
    ) || matches!(
        word,
        "asserts"
            | "asserted"
            | "assert"
            | "claimed"
            | "predicts"
            | "alleged"
            | "purported"
            | "misprint"
            | "misprinted"
            | "mistake"
            | "fallacy"
    ) || matches!(
        word,
        "naive"
            | "naively"
            | "wrongly"
            | "incorrectly"
            | "erroneous"
            | "erroneously"
            | "mistakenly"
            | "tempting"
            | "falsely"
    )
}

fn is_supposition(word: &str) -> bool {
    matches!(word, "if" | "suppose" | "supposing" | "assume" | "assuming")
}

/// What follows these is true, whatever came before.
fn returns_to_fact(word: &str) -> bool {
    word.starts_with("contradict")
        || matches!(
            word,
            "but"
                | "while"
                | "whereas"
                | "however"
                | "yet"
                | "since"
                | "because"
                | "although"
                | "though"
                | "contrary"
                | "actually"
                | "fact"
                | "correct"
        )
}

fn is_weak_cue(word: &str) -> bool {
    matches!(
        word,
        "not"
            | "no"
            | "or"
            | "lor"
            | "neg"
            | "either"
            | "when"
            | "iff"
            | "implies"
            | "case"
            | "forces"
            | "force"
            | "forcing"
            | "requires"
            | "require"
            | "needs"
            | "need"
            | "claim"
            | "claims"
            | "exactly"
            | "vacuous"
            | "vacuously"
            | "empty"
            | "?"
    )
}

/// Why the formula at `place` is not asserted. `after_quoted` is the last quoted formula before it.
pub fn excuse(passage: &Passage, place: usize, is_bare: bool, after_quoted: Option<usize>) -> Option<Excuse> {
    let found = denied(passage, place)
        .or_else(|| governed(passage, place, after_quoted))
        .or_else(|| leads_to_contradiction(passage, place, is_bare));
    let found = found
        .or_else(|| is_bare.then(|| anywhere(passage, place, after_quoted))?)
        .or_else(|| refuted_statement(passage, place));
    found.map(|(reason, cue)| Excuse::not_asserted(reason, cue))
}

type Found = Option<(&'static str, Span)>;

/// "… is false", "…, which does not hold", "… would give", "… or …".
fn denied(passage: &Passage, place: usize) -> Found {
    let mut words = passage.after(place).peekable();
    let next = *words.peek()?;
    let is_rephrasing = passage
        .after(place)
        .nth(1)
        .is_some_and(|word| matches!(word.text, "," | "equivalently" | "in" | "about" | "roughly" | "approximately"));
    match next.text {
        "or" | "lor" if !is_rephrasing => return Some((DISJUNCT, next.span)),
        "would" | "iff" | "?" => return Some((HYPOTHETICAL, next.span)),
        "only" | "exactly" | "precisely" | "if"
            if passage.after(place).nth(1).is_some_and(|word| matches!(word.text, "if" | "when" | "and")) =>
        {
            return Some((HYPOTHETICAL, next.span));
        }
        _ => {}
    }
    // "A with B would give".
    let mut rest = words.clone().map(|word| word.text);
    if matches!(rest.next(), Some("with" | "and")) && rest.next() == Some(FORMULA) && rest.next() == Some("would") {
        return Some((HYPOTHETICAL, next.span));
    }
    // "A and B are both false".
    let mut rest = words.clone();
    if rest.next().is_some_and(|word| word.text == "and")
        && rest.next().is_some_and(|word| word.text == FORMULA)
        && rest.peek().is_some_and(|word| matches!(word.text, "are" | "both" | "fail"))
    {
        words = rest;
    }
    let is_linking = |word: &Word| {
        matches!(
            word.text,
            "," | "("
                | ":"
                | "which"
                | "that"
                | "this"
                | "is"
                | "are"
                | "was"
                | "does"
                | "do"
                | "both"
                | "a"
                | "an"
                | "also"
                | "clearly"
                | "plainly"
                | "obviously"
                | "evidently"
                | "simply"
                | "certainly"
                | "of"
                | "course"
                | "again"
        )
    };
    let mut words = words.skip_while(is_linking);
    let word = words.next()?;
    let denies = is_denial(word.text) && !matches!(word.text, "never" | "cannot")
        || matches!(word.text, "not" | "never" | "cannot")
            && words.find(|word| !matches!(word.text, "be" | "the")).is_none_or(|word| {
                matches!(
                    word.text,
                    "hold"
                        | "holds"
                        | "true"
                        | "case"
                        | "so"
                        | "possible"
                        | "valid"
                        | "satisfied"
                        | "met"
                        | "happen"
                        | "correct"
                        | "right"
                        | ";"
                        | ","
                )
            });
    denies.then_some((NEGATED, word.span))
}

/// "would give …", "otherwise …", "it is false that …", "if … then", "either … or …".
fn governed(passage: &Passage, place: usize, after_quoted: Option<usize>) -> Found {
    let mut is_direct = true;
    let mut words = passage.before(place).peekable();
    let mut passed = 0;
    while let Some(word) = words.next() {
        let earlier = words.peek().map_or("", |word| word.text);
        match word.text {
            text if returns_to_fact(text) || text == ";" && !is_direct => return None,
            "claimed" if passed > 1 => {}
            text if is_counterfactual(text) => return Some((HYPOTHETICAL, word.span)),
            text if is_direct && is_supposition(text) => return Some((HYPOTHETICAL, word.span)),
            "or" | "lor" | "either" | "iff" if is_direct && passed == 0 => return Some((DISJUNCT, word.span)),
            "that" | "have"
                if is_direct && (is_denial(earlier) || matches!(earlier, "claim" | "claims" | "assertion" | "not")) =>
            {
                return Some((NEGATED, word.span));
            }
            "out" | "conclude" | "infer" | "deduce" | "write"
                if is_direct && matches!(earlier, "rules" | "rule" | "ruling" | "not" | "cannot") =>
            {
                return Some((NEGATED, word.span));
            }
            "excludes" | "excluding" | "forbids" | "precludes" | "refutes" | "disproves" if passed == 0 => {
                return Some((NEGATED, word.span));
            }
            "true" | "case" if is_direct && words.clone().take(2).any(|word| word.text == "not") => {
                return Some((NEGATED, word.span));
            }
            "not" | "neg" | "false" | "fails" | "wrong" | "incorrect" | "assertion" | "when"
                if is_direct && passed <= usize::from(word.text != "not" && word.text != "when") =>
            {
                return Some((NEGATED, word.span));
            }
            FORMULA if after_quoted.is_some_and(|quoted| passage.pieces[quoted].span == word.span) => {
                return Some((REDUCTIO, word.span));
            }
            "," | ";" | ":" | "then" | "so" | "hence" | "thus" | "therefore" => is_direct = false,
            _ => {}
        }
        passed += 1;
    }
    None
}

/// "…, a contradiction", also a few formulas later if the sentence or the step supposes something.
fn leads_to_contradiction(passage: &Passage, place: usize, is_bare: bool) -> Found {
    let piece = &passage.pieces[place];
    if passage.before(place).next().is_some_and(|word| returns_to_fact(word.text)) && !is_bare {
        return None;
    }
    let is_supposed =
        passage.before(place).take_while(|word| !returns_to_fact(word.text)).any(|word| is_supposition(word.text));
    let mut formulas = 0;
    for word in passage.after(place) {
        match word.text {
            text if is_contradiction(text) => {
                return (formulas <= 1 && !passage.before(place).any(|word| matches!(word.text, "since" | "because"))
                    || formulas == 0
                    || is_supposed)
                    .then_some((REDUCTIO, word.span));
            }
            text if is_denial(text) && is_supposed => return Some((REDUCTIO, word.span)),
            "rather" | "without" | "not" | "no" if !is_bare && !is_supposed => return None,
            FORMULA => formulas += 1,
            _ => {}
        }
    }
    if formulas > 0 && !is_supposed && !is_bare {
        return None;
    }
    // "This is absurd." and "But 1 < 2, so the claim fails."
    let following = passage.sentence_at(piece.sentence.end);
    let mut words = passage.words(following).take(40).peekable();
    let answers = words.peek().is_some_and(|word| {
        matches!(
            word.text,
            "this" | "that" | "but" | "a" | "contradiction" | "absurd" | "impossible" | "false" | "yet" | "however"
        )
    });
    let denial =
        words.find(|word| answers && (is_contradiction(word.text) || is_denial(word.text))).map(|word| word.span);
    let tagged = || {
        let Unit::Step(step) = piece.unit else { return None };
        let step = &passage.body.steps[step];
        let is_last = passage.places_in(Span { start: piece.span.end, end: step.text.end }).is_empty();
        step.tags.iter().map(|tag| tag.span).find(|&tag| {
            (is_bare || is_last) && passage.tex(tag).contains("contra") && !passage.tex(tag).contains("contrapos")
        })
    };
    denial.or_else(tagged).map(|span| (REDUCTIO, span))
}

fn anywhere(passage: &Passage, place: usize, after_quoted: Option<usize>) -> Found {
    let is_cue = |word: &Word| {
        [is_denial, is_contradiction, is_counterfactual, is_supposition, is_weak_cue].iter().any(|test| test(word.text))
    };
    let in_sentence = passage.around(place).find(is_cue).map(|word| (HYPOTHETICAL, word.span));
    let piece = &passage.pieces[place];
    let in_unit = || {
        let quoted = &passage.pieces[after_quoted?];
        (quoted.unit == piece.unit).then_some((REDUCTIO, quoted.span))
    };
    // A step that rests on a supposition made for contradiction.
    let in_reductio = || {
        let paragraph = passage.body.block_at(piece.span.start)?.span.start;
        let (start, steps) = match piece.unit {
            Unit::Step(step) => (passage.body.steps[step].text.start, &passage.body.steps[..step]),
            _ => (paragraph, &[][..]),
        };
        let earlier = Span { start: start.max(piece.span.start.saturating_sub(2000)), end: piece.span.start };
        let supposed =
            passage.words(earlier).find(|word| matches!(word.text, "suppose" | "assume")).map(|word| word.span);
        let supposing = steps.iter().rev().take(64).find(|earlier| earlier.has_tag("assume-contra"));
        supposed.or(supposing.map(|step| step.label.span)).map(|span| (REDUCTIO, span))
    };
    in_sentence.or_else(in_unit).or_else(in_reductio)
}

/// The opening paragraph of "Statement refuted" is what the item disproves.
fn refuted_statement(passage: &Passage, place: usize) -> Found {
    let (body, at) = (passage.body, passage.pieces[place].sentence.start);
    let section = body.section_at(passage.pieces[place].span.start)?;
    let is_false_statement = passage.item.kind() == "false-statement" && section.role == Role::Statement;
    let first = section.content.select(&body.blocks, |block| block.span).first()?;
    ((section.role == Role::Refuted || is_false_statement) && at <= first.span.end)
        .then_some(("it is the statement that the item refutes", section.heading))
}
