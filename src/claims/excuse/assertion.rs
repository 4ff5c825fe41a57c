//! Whether the text quotes a false formula instead of asserting it.
//!
//! Quoted falsehoods are nearly always bare, like `0 = 1`, so for those a cue anywhere in the sentence
//! counts. For a computation the cue must govern the formula's own clause, or answer it.

use super::Excuse;
use super::notation::is_whole_literal;
use crate::claims::decide::link::Link;
use crate::claims::text::passage::{FORMULA, Passage, Unit, Word, Words};
use crate::claims::text::words::among;
use crate::kernel::Relation;
use crate::model::{Role, Span, Step};
use crate::parse::formula::{Sign, literal, spelling};

const NEGATED: &str = "the text denies it";
const REDUCTIO: &str = "the text reaches it on the way to a contradiction";
const HYPOTHETICAL: &str = "the text only supposes or quotes it";
const DISJUNCT: &str = "it is one of several alternatives";

/// Says that something is false.
fn is_denial(word: &str) -> bool {
    among! {word; "false" falsehood impossible impossibility absurd absurdity absurdities fails fail failed failing
    untrue wrong wrongly incorrect incorrectly nonsense nonsensical invalid undefined meaningless ridiculous
    preposterous bogus spurious mistake mistakes mistaken mistakenly erroneous erroneously fallacy fallacious
    misconception myth blunder miscalculation miscalculated distractor slip slipped misprint misprinted typo falsely
    violates violating violated refuted reject rejected rejects refuses ruled off}
}

fn is_contradiction(word: &str) -> bool {
    word.starts_with("contradict") || among! {word; contrary absurd absurdity impossible incompatible inconsistent}
}

fn is_negation(word: &str) -> bool {
    // "t" is what is left of "n't".
    among! {word; not no neither nor never nobody none cannot t neg hardly without deny denies doubt doubts rules
    excludes excluding forbids precludes refutes disproves}
}

/// These put the rest of their sentence in a mood in which nothing is asserted.
fn is_counterfactual(word: &str) -> bool {
    among! {word; would otherwise else were had whether unless lest might could imagine pretend}
}

/// These attribute what follows to someone else, or demand it instead of stating it.
fn is_distancing(word: &str) -> bool {
    among! {word; asserts asserted assertion claimed claiming predicts predicted alleged alleges allegedly purported
    purports supposedly apparently seemingly seems appears naive naively tempting tempted careless carelessly hasty
    beginner beginners novice pupil pupils student students reader readers someone somebody people belief believe
    believes believed think thinks thought expect expects expected guess guesses guessed hope hoped wish argue argues
    argued insist insists insisted suggests suggested wrote writes said says told tells printed prints reported
    reports announced advertised proposed proposes conjectured should ought demands demanding requires requiring
    needs ask asks asked asking question test tests testing try tries trying attempt wonder joke slogan paradox
    distractor accept accepts statement inconsistent unsound}
}

fn is_supposition(word: &str) -> bool {
    among! {word; "if" suppose supposing assume assuming}
}

/// What follows these is true, whatever came before.
fn returns_to_fact(word: &str) -> bool {
    word.starts_with("contradict")
        || among! {word; but "while" whereas however yet since because although though contrary actually fact correct
        really}
}

fn ends_clause(word: &str) -> bool {
    among! {word; "," ";" ":" then so hence thus therefore whence}
}

fn is_weak_cue(word: &str) -> bool {
    among! {word; or lor either when iff implies case forces force forcing require need must claim claims exactly
    vacuous vacuously empty "?"}
}

/// Why the link of the piece at `place` is not asserted. `quoted` is the last quoted piece before it.
pub fn excuse(passage: &Passage, place: usize, link: &Link, is_bare: bool, quoted: Option<usize>) -> Option<Excuse> {
    // In "d < 1/2 + 1/2 = 1, a contradiction" it is the inequality that is doubted, not the sum.
    let is_order =
        |(sign, _): &(Sign, u32)| matches!(sign, Sign::Is(Relation::Lt | Relation::Le | Relation::Gt | Relation::Ge));
    if !is_bare && link.is_equation() && passage.pieces[place].chain.signs.iter().take(16).any(is_order) {
        return refuted_statement(passage, place).map(|(reason, cue)| Excuse::not_asserted(reason, cue));
    }
    let found = denied(passage, place)
        .or_else(|| governed(passage, place, quoted))
        .or_else(|| answered(passage, place, is_bare))
        .or_else(|| failed_bound(passage, place, link))
        .or_else(|| corrected(passage, place, link))
        .or_else(|| in_quotation(passage, place))
        .or_else(|| is_bare.then(|| anywhere(passage, place, quoted))?)
        .or_else(|| refuted_statement(passage, place));
    found.map(|(reason, cue)| Excuse::not_asserted(reason, cue))
}

type Found = Option<(&'static str, Span)>;

/// "… does not hold", "… would give", "… or …", also after other formulas of the same list.
fn denied(passage: &Passage, place: usize) -> Found {
    let is_listed = |word: &Word| among! {word.text; "$" "," and with};
    let mut words = passage.after(place).skip_while(is_listed).peekable();
    let next = *words.peek()?;
    let second = words.clone().nth(1).map_or("", |word| word.text);
    let is_adjacent = passage.after(place).next().is_some_and(|word| word.span == next.span);
    match next.text {
        "or" if second != FORMULA && passage.after(place).next().is_some_and(|word| word.text == ",") => {}
        "or" | "lor" | "nor" if !among! {second; "," equivalently "in" about roughly approximately} => {
            return Some((DISJUNCT, next.span));
        }
        "would" | "iff" | "?" => return Some((HYPOTHETICAL, next.span)),
        "only" | "exactly" | "precisely" | "if" if is_adjacent && among! {second; "if" when and} => {
            return Some((HYPOTHETICAL, next.span));
        }
        _ => {}
    }
    let is_linking = |word: &Word| {
        among! {word.text; "," "(" ":" ";" and but yet which that this it neither is are was does "do" did isn doesn can
        both also clearly plainly obviously evidently simply certainly surely of course again}
    };
    let mut words = words.skip_while(is_linking);
    let word = words.next().filter(|word| among! {word.text; not never cannot t})?;
    let complement = words.find(|word| !among! {word.text; be the even});
    let is_of_formula = |word: Word| {
        among! {word.text; go check add balance match stand survive pass agree make hold
        holds "true" case so possible valid satisfied met happen occur correct right work follow ";" "," ":"}
    };
    complement.is_none_or(is_of_formula).then_some((NEGATED, word.span))
}

/// "would give …", "pupils write …", "it is not true that …", "if … then", "either … or …".
fn governed(passage: &Passage, place: usize, quoted: Option<usize>) -> Found {
    let (mut is_own_clause, mut later) = (true, "");
    let is_complement = passage.before(place).take(2).map(|word| word.text).eq(["that", ","]);
    for (passed, word) in passage.before(place).enumerate() {
        let cue = |reason| Some((reason, word.span));
        match word.text {
            text if returns_to_fact(text) || text == ";" && !is_own_clause => return None,
            text if is_counterfactual(text) => return cue(HYPOTHETICAL),
            "claimed" | "proposed" | "expected" | "test" | "statement" | "fail" | "fails" | "off"
                if passed > 1 && later != "that" => {}
            text if is_supposition(text) && (is_own_clause || is_complement && text != "if") => {
                return cue(HYPOTHETICAL);
            }
            text if is_own_clause && is_distancing(text) => return cue(HYPOTHETICAL),
            "claim" | "claims" if is_own_clause && among! {later; that "" ":"} => return cue(HYPOTHETICAL),
            // "It is not hard to see that …" asserts.
            text if is_own_clause
                && is_negation(text)
                && !among! {later; divide exceed hard difficult surprising surprise only less more loss} =>
            {
                return cue(NEGATED);
            }
            text if is_denial(text) && (is_own_clause || later == ":" && !text.starts_with("fail")) => {
                return cue(NEGATED);
            }
            "error" | "errors"
                if passage.before(place).next().is_some_and(|word| word.text == ":") && later == "in" =>
            {
                return cue(NEGATED);
            }
            "errors" if passed == 0 => return cue(NEGATED),
            "common" | "classic" | "familiar" | "popular" | "frequent" | "elementary"
                if passed == 1 && later == "error" =>
            {
                return cue(NEGATED);
            }
            "model" | "models" if passed == 1 && later == "of" => return cue(HYPOTHETICAL),
            "sentence" | "axiom" if passed == 0 => return cue(HYPOTHETICAL),
            "or" | "lor" | "either" | "iff" | "when" if passed == 0 => return cue(DISJUNCT),
            ";" | ":" if quoted.is_some() && later != FORMULA => return None,
            FORMULA if quoted.is_some_and(|quoted| passage.pieces[quoted].span == word.span) => return cue(REDUCTIO),
            "," if among! {later; that i namely} => {}
            text if ends_clause(text) || text == "and" && later != FORMULA && passed > 0 => is_own_clause = false,
            _ => {}
        }
        later = word.text;
    }
    None
}

/// "…, a contradiction" or "… This is absurd", also a few formulas later if something was supposed.
fn answered(passage: &Passage, place: usize, is_bare: bool) -> Found {
    let piece = &passage.pieces[place];
    let opener =
        passage.before(place).take_while(|word| !ends_clause(word.text)).find(|word| returns_to_fact(word.text));
    let is_supposed =
        passage.before(place).take_while(|word| !returns_to_fact(word.text)).any(|word| is_supposition(word.text));
    let (mut formulas, mut previous, mut has_moved_on) = (0, "", false);
    for word in passage.after(place) {
        // "Since 1/2 > 1 is false" denies it; "since 2 < 3, the claim is false" does not.
        let is_near = if opener.is_some() && !is_bare {
            formulas == 0 && among! {previous; is are ""}
        } else {
            formulas <= 1 || is_supposed
        };
        match word.text {
            text if is_contradiction(text) && is_near => return Some((REDUCTIO, word.span)),
            "off" if !among! {previous; is was} => {}
            text if is_denial(text) && is_near && !has_moved_on && (formulas == 0 || previous != "is" || is_bare) => {
                return Some((NEGATED, word.span));
            }
            "hold" | "holds" if formulas == 0 && is_negation(previous) => return Some((NEGATED, word.span)),
            "rather" | "without" if !is_bare && !is_supposed => return None,
            "so" | "thus" | "therefore" | ":" if !is_bare && !is_supposed => has_moved_on = true,
            FORMULA => formulas += 1,
            _ => {}
        }
        previous = word.text;
    }
    if has_moved_on || formulas > 0 && !is_supposed && !is_bare || opener.is_some() && !is_bare {
        return None;
    }
    let mut words = next_sentence(passage, place).take(40).peekable();
    let first = words.peek().map_or("", |word| word.text);
    let answers = is_denial(first)
        || is_contradiction(first)
        || among! {first; this that it but a yet however no not both neither none each all of sadly alas};
    let is_brief = words.clone().count() <= 6;
    let is_answer =
        |word: &Word| is_contradiction(word.text) || is_denial(word.text) || is_brief && is_negation(word.text);
    let denial = words.find(|word| answers && is_answer(word)).map(|word| word.span);
    let tagged = || {
        let Unit::Step(step) = piece.unit else { return None };
        let (step, following) = (&passage.body.steps[step], passage.body.steps.get(step + 1));
        let is_last = passage.places_in(Span { start: piece.span.end, end: step.text.end }).is_empty();
        let is_reductio = |tag: &Span| passage.tex(*tag).contains("contra") && !passage.tex(*tag).contains("contrapos");
        let own = step.tags.iter().map(|tag| tag.span).find(is_reductio).filter(|_| is_bare || is_last);
        // The next step may only draw the conclusion.
        let concludes =
            |next: &&Step| is_last && next.has_tag("discharge-contradiction") && !computes(passage, next.text);
        own.or_else(|| following.filter(concludes).map(|next| next.label.span))
    };
    denial.or_else(tagged).map(|span| (REDUCTIO, span))
}

fn computes(passage: &Passage, span: Span) -> bool {
    passage.pieces[passage.places_in(span)].iter().any(|piece| !piece.chain.signs.is_empty())
}

/// An inequality that ends "if …, then 5 ≤ 2 + 2", or that "So there is no …" follows, is meant to fail.
fn failed_bound(passage: &Passage, place: usize, link: &Link) -> Found {
    let has_whole_side = [link.left, link.right].iter().any(|side| is_whole_literal(passage.tex(*side)));
    if link.is_equation() || !has_whole_side || passage.after(place).next().is_some() {
        return None;
    }
    let opening = passage.before(place).next_back().filter(|word| word.text == "if");
    let supposed = opening.filter(|_| passage.before(place).next().is_some_and(|word| word.text == "then"));
    let denied = || {
        let mut next = next_sentence(passage, place).take(4);
        next.next().filter(|word| among! {word.text; so hence thus therefore})?;
        next.find(|word| among! {word.text; no neither none})
    };
    supposed.or_else(denied).map(|word| (REDUCTIO, word.span))
}

/// The words that can answer a piece: those of the next sentence, which may open the next step if it ends its own.
fn next_sentence<'p>(passage: &'p Passage, place: usize) -> Words<'p> {
    let piece = &passage.pieces[place];
    let next = passage.words(passage.sentence_at(piece.sentence.end));
    let Unit::Step(step) = piece.unit else { return next };
    let is_last =
        passage.words(Span { start: piece.span.end, end: passage.body.steps[step].span.end }).next().is_none();
    let following = passage.body.steps.get(step + 1).filter(|_| is_last);
    following.map_or(next, |following| passage.words(passage.sentence_at(following.text.start)))
}

/// Whether the rest of the paragraph speaks of a contradiction.
pub fn precedes_contradiction(passage: &Passage, place: usize) -> bool {
    let span = passage.pieces[place].span;
    let end = passage.body.block_at(span.start).map_or(span.end, |block| block.span.end.min(span.end + 2000));
    passage.words(Span { start: span.end, end }).any(|word| is_contradiction(word.text))
}

/// A neighbouring formula gives the same computation another value, or says that the sides differ.
fn corrected(passage: &Passage, place: usize, link: &Link) -> Found {
    let same = |a: Span, b: Span| spelling(passage.tex(a)).eq(spelling(passage.tex(b)));
    let piece = &passage.pieces[place];
    let reach = piece.sentence.through(passage.sentence_at(piece.sentence.end));
    let within = passage.places_in(reach);
    let others = (place.saturating_sub(4)..=place + 4)
        .filter(|other| *other != place && within.contains(other))
        .map(|other| &passage.pieces[other]);
    let corrects = |other: &Link| {
        [(link.left, link.right), (link.right, link.left)].into_iter().any(|(side, value)| match other.sign {
            Sign::Is(Relation::Eq) => {
                link.is_equation()
                    && same(side, other.left)
                    && !same(value, other.right)
                    && literal(passage.tex(side)).is_none()
                    && passage.tex(side).len() > 2
            }
            _ => other.sign != link.sign && same(side, other.left) && same(value, other.right),
        })
    };
    let mut links =
        others.filter(|other| other.unit == piece.unit).flat_map(|other| Link::all_of(&other.chain).take(8));
    let is_contrasted = |other: &Link| {
        let between = Span { start: other.right.end.min(link.right.end), end: other.left.start.max(link.left.start) };
        passage.words(between).any(
            |word| among! {word.text; fact actually "true" truth correct really but instead however yet although not},
        )
    };
    links.find(|other| corrects(other) && is_contrasted(other)).map(|other| ("the text corrects it", other.span()))
}

/// Inside quotation marks, or in a question.
fn in_quotation(passage: &Passage, place: usize) -> Found {
    let (sentence, span) = (passage.vicinity(place), passage.pieces[place].span);
    let before = passage.text.get(sentence.start as usize..span.start as usize)?;
    let is_quoted = before.matches('"').count() % 2 == 1 || before.matches('“').count() > before.matches('”').count();
    let is_question = passage.after(place).next_back().is_some_and(|word| word.text == "?");
    (is_quoted && passage.item.source.is_markdown() || is_question).then_some((HYPOTHETICAL, span))
}

fn anywhere(passage: &Passage, place: usize, quoted: Option<usize>) -> Found {
    let tests =
        [is_denial, is_contradiction, is_negation, is_counterfactual, is_distancing, is_supposition, is_weak_cue];
    let in_sentence = passage.around(place).find(|word| tests.iter().any(|test| test(word.text)));
    let piece = &passage.pieces[place];
    let in_unit =
        || Some(&passage.pieces[quoted?]).filter(|quoted| quoted.unit == piece.unit).map(|quoted| quoted.span);
    // Something was supposed before it, in its paragraph or for contradiction.
    let supposed = || {
        let (start, steps) = match piece.unit {
            Unit::Step(step) => (passage.body.steps[step].text.start, &passage.body.steps[..step]),
            _ => (passage.body.block_at(piece.span.start)?.span.start, &[][..]),
        };
        let earlier = Span { start: start.max(piece.span.start.saturating_sub(2000)), end: piece.span.start };
        let word = passage.words(earlier).find(|word| matches!(word.text, "suppose" | "assume")).map(|word| word.span);
        word.or(steps.iter().rev().take(64).find(|step| step.has_tag("assume-contra")).map(|step| step.label.span))
    };
    in_sentence
        .map(|word| (HYPOTHETICAL, word.span))
        .or_else(|| in_unit().or_else(supposed).map(|span| (REDUCTIO, span)))
}

/// The opening paragraph of "Statement refuted" is what the item disproves.
pub fn refuted_statement(passage: &Passage, place: usize) -> Found {
    let (body, at) = (passage.body, passage.pieces[place].sentence.start);
    let section = body.section_at(passage.pieces[place].span.start)?;
    let is_false_statement = passage.item.kind() == "false-statement" && section.role == Role::Statement;
    let first = section.content.select(&body.blocks, |block| block.span).first()?;
    let is_refuted = (section.role == Role::Refuted || is_false_statement) && at <= first.span.end;
    is_refuted.then_some(("it is the statement that the item refutes", section.heading))
}
