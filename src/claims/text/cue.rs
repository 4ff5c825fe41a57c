//! How the words before a formula introduce it: as an assertion, or as some kind of hypothesis.

use super::description::description;
use super::passage::{FORMULA, Passage, Piece, Unit};
use super::words::among;
use crate::kernel::Relation;
use crate::model::{BlockKind, Role};
use crate::parse::formula::{Chain, Sign, head, letters_in, lone_letter};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Asserted,
    /// "since": asserted, and available to the rest of the sentence.
    Premise,
    /// "let", "put", `:=`, or given: it holds from here on, also in steps that cite this one.
    Lasting,
    /// "choose", "there is": like `Lasting`, but the letter is a particular number.
    Chosen,
    /// "suppose": it holds to the end of the step or of the case.
    Supposed,
    /// "for all": it holds in this sentence, of every such number.
    Universal,
    /// "for", "at", "where": it holds in this sentence.
    Local,
    /// "if", "when".
    Conditional,
}

impl Cue {
    pub fn is_hypothesis(self) -> bool {
        !matches!(self, Self::Asserted | Self::Premise)
    }

    pub fn outlasts_sentence(self) -> bool {
        matches!(self, Self::Lasting | Self::Chosen | Self::Supposed)
    }

    /// Whether it narrows a letter that is already in use, instead of introducing a new one.
    pub fn refines(self) -> bool {
        matches!(self, Self::Premise | Self::Supposed | Self::Conditional)
    }
}

pub fn is_filler(word: &str) -> bool {
    is_quantifier(word)
        || among! {word; a an the be that now number numbers arbitrary fixed strictly both also
        first instead two three}
}

fn is_quantifier(word: &str) -> bool {
    matches!(word, "all" | "every" | "each" | "any")
}

/// After these, `A = …` names the thing.
fn is_object(word: &str) -> bool {
    among! {word; matrix matrices vector vectors function functions polynomial constant
    constants parameter parameters sequence factor map}
}

fn cue_of_word(word: &str) -> Option<Cue> {
    Some(match word {
        "let" | "put" | "set" | "define" | "take" | "write" | "fix" | "consider" | "given" | "defined" | "denote"
        | "abbreviate" => Cue::Lasting,
        "choose" | "pick" | "some" | "exists" | "exist" | "select" | "chosen" => Cue::Chosen,
        "suppose" | "assume" | "supposing" | "assuming" | "case" => Cue::Supposed,
        "forall" => Cue::Universal,
        "for" | "at" | "on" | "point" | "taking" | "putting" | "setting" | "writing" | "substituting" | "letting"
        | "choosing" => Cue::Local,
        "if" | "when" | "whenever" | "provided" | "once" => Cue::Conditional,
        "since" | "because" | "as" => Cue::Premise,
        "so" | "then" | "hence" | "thus" | "therefore" | "whence" | "gives" | "giving" | "have" | "has"
        | "satisfies" | "unless" => Cue::Asserted,
        _ => return None,
    })
}

/// The cue of each piece.
pub fn cues(passage: &Passage) -> Vec<Cue> {
    let mut cues: Vec<Cue> = Vec::with_capacity(passage.pieces.len());
    for (place, piece) in passage.pieces.iter().enumerate() {
        let previous = cues.last().copied().filter(|_| passage.pieces[place - 1].sentence == piece.sentence);
        let cue = cue_at(passage, place, previous);
        let defines = piece.chain.signs.iter().any(|(sign, _)| matches!(sign, Sign::Defines | Sign::DefinedAs));
        // "For g(x) = x^2, …" names a function for good, unlike "for x = 2".
        let names_function = || head(passage.tex(piece.chain.sides[0])).is_some_and(|head| !head.parameters.is_empty());
        let lasts = defines && !cue.is_hypothesis()
            || is_equation(&piece.chain)
                && (cue == Cue::Local && names_function()
                    || cue == Cue::Asserted
                        && (is_named_in_passing(passage, place, previous) || is_subject(passage, place)));
        // "…, where f(2) = 3" and "there are f(2) = 3 ways" evaluate a function.
        let evaluates = || {
            let is_applied = passage
                .tex(piece.chain.sides[0])
                .split_once('(')
                .is_some_and(|(name, _)| head(name.trim_end_matches('\'')).is_some());
            is_equation(&piece.chain)
                && is_applied
                && !names_function()
                && passage.before(place).next().is_some_and(|word| among! {word.text; "where" is are})
        };
        cues.push(match cue {
            Cue::Asserted | Cue::Chosen if (lasts || cue == Cue::Chosen) && is_conclusion(passage, place) => {
                Cue::Asserted
            }
            _ if lasts => Cue::Lasting,
            Cue::Local | Cue::Chosen if evaluates() => Cue::Asserted,
            Cue::Asserted if is_positive_in_passing(passage, place) => Cue::Local,
            _ => cue,
        });
    }
    cues
}

/// "A box of volume V(x) = …" or "take a stiffness k = 200", where the letter first appears in an equation.
fn is_named_in_passing(passage: &Passage, place: usize, previous: Option<Cue>) -> bool {
    let piece = &passage.pieces[place];
    let mut before = passage
        .before(place)
        .map(|word| word.text)
        .take_while(|word| *word != FORMULA && !among! {*word; "," ";" ":"})
        .take(4)
        .peekable();
    let is_noun = |word: &&str| {
        let is_verb = among! {*word; is are be get gets find finds obtain obtains yields equals means implies shows
        says see gave gives becomes satisfy satisfies holds forces leaves follows so then hence thus therefore whence
        that and but also again now still};
        let is_result = among! {*word; root roots solution solutions answer result equation identity condition
        relation formula line curve case minimum maximum};
        !is_verb
            && !is_result
            && cue_of_word(word).is_none()
            && !is_filler(word)
            && word.starts_with(char::is_alphabetic)
    };
    if piece.chain.signs.len() != 1 || !before.peek().is_some_and(is_noun) {
        return false;
    }
    let Some(head) = head(passage.tex(piece.chain.sides[0])) else { return false };
    let is_introduced =
        before.any(|word| among! {word; a an with of has have the its}) || previous == Some(Cue::Lasting);
    let is_unknown = head.parameters.is_empty() && among! {&*head.name; x y z t};
    let letter = letters_in(&head.name).next().unwrap_or_default();
    let is_used = |earlier: &Piece| {
        !earlier.chain.signs.is_empty() && letters_in(passage.tex(earlier.span)).take(200).any(|other| other == letter)
    };
    is_introduced && !is_unknown && place < 400 && !passage.pieces[..place].iter().any(is_used)
}

/// A statement that opens "A = (a matrix) has rank 2" names its subject.
fn is_subject(passage: &Passage, place: usize) -> bool {
    let Piece { chain, unit, .. } = &passage.pieces[place];
    *unit == Unit::Preamble
        && matches!(chain.sides[..], [name, value] if passage.tex(value).starts_with("\\begin") && lone_letter(passage.tex(name)).is_some())
        && passage.before(place).next().is_none()
        && passage.after(place).next().is_some_and(|word| among! {word.text; has is satisfies})
}

/// In a statement, "the curve has genus g = b/2 - 1" and "there are D = 44 ways" are what the steps must show.
fn is_conclusion(passage: &Passage, place: usize) -> bool {
    let Piece { chain, unit, span, .. } = &passage.pieces[place];
    if *unit != Unit::Preamble || !is_equation(chain) || passage.body.steps.is_empty() {
        return false;
    }
    let before = || passage.before(place).map(|word| word.text);
    let is_formula = || {
        lone_letter(passage.tex(chain.sides[0])).is_some() && letters_in(passage.tex(chain.sides[1])).next().is_some()
    };
    let is_found =
        before().take(2).eq(["are", "there"]) || before().take(4).any(|word| among! {word; has have}) && is_formula();
    let is_supposed = |word| matches!(cue_of_word(word), Some(Cue::Lasting | Cue::Supposed | Cue::Conditional));
    is_found && passage.body.role_at(span.start) == Role::Statement && !before().any(is_supposed)
}

/// "Splitting a probability η > 0 in three".
fn is_positive_in_passing(passage: &Passage, place: usize) -> bool {
    let Chain { sides, signs, .. } = &passage.pieces[place].chain;
    let is_positive = matches!(signs[..], [(Sign::Is(Relation::Gt), _)])
        && passage.tex(sides[1]) == "0"
        && head(passage.tex(sides[0])).is_some();
    is_positive
        && passage
            .before(place)
            .take(3)
            .take_while(|word| word.text.starts_with(char::is_alphabetic) && cue_of_word(word.text).is_none())
            .any(|word| among! {word.text; a an})
}

fn is_equation(chain: &Chain) -> bool {
    matches!(chain.signs.first(), Some((Sign::Is(Relation::Eq), _)))
}

fn cue_at(passage: &Passage, place: usize, previous: Option<Cue>) -> Cue {
    let piece = &passage.pieces[place];
    let inherited = previous.filter(|cue| cue.is_hypothesis());
    let otherwise = |names_object: bool| {
        let is_given = || {
            piece.unit == Unit::Preamble
                && passage.body.block_at(piece.span.start).is_some_and(|block| block.kind == BlockKind::Given)
        };
        if names_object && is_equation(&piece.chain) || previous != Some(Cue::Asserted) && is_given() {
            Cue::Lasting
        } else {
            Cue::Asserted
        }
    };
    let (mut is_quantified, mut names_object, mut comma, mut joined) = (false, false, false, false);
    let mut words = passage.before(place).map(|word| word.text).peekable();
    while let Some(word) = words.next() {
        match word {
            // A stray dollar.
            FORMULA if previous.is_none() => return Cue::Asserted,
            FORMULA => {
                let is_listed = !comma || joined || continues_list(passage, place);
                // In "A for x > 0 and B for x < 0", B has a condition of its own.
                let is_conditioned = || {
                    joined
                        && passage
                            .after(place)
                            .next()
                            .is_some_and(|word| among! {word.text; "for" "if" when on otherwise})
                };
                // In "A when x > 0, and B", the comma ends the condition.
                let is_resumed = || {
                    comma
                        && joined
                        && passage.before(place - 1).skip(1).any(|word| word.text == FORMULA)
                        && passage.after(place).next().is_none_or(|word| word.text != ",")
                };
                return previous
                    .filter(|cue| cue.outlasts_sentence() || is_listed && !is_conditioned() && !is_resumed())
                    .unwrap_or(Cue::Asserted);
            }
            "," => comma = true,
            "and" | "land" => joined = true,
            "or" | "lor" if inherited.is_some() => joined = true,
            "by" | "as" if inherited == Some(Cue::Lasting) && words.peek() == Some(&FORMULA) => {}
            "by" if matches!(words.peek(), Some(&("given" | "defined" | "denote"))) => {}
            "is" | "are" if words.peek() == Some(&"there") => return Cue::Chosen,
            "with" | "where" | "such" | "satisfying" if !comma && !joined => {
                return inherited.unwrap_or(if word == "such" { Cue::Chosen } else { Cue::Local });
            }
            _ if is_filler(word) || description(word).is_some() => is_quantified |= is_quantifier(word),
            _ if is_object(word) => names_object |= !comma && !joined,
            // "Let G be a graph and n = 3".
            _ if joined
                && inherited.is_some_and(Cue::outlasts_sentence)
                && passage.after(place - 1).next().is_some_and(|word| word.text == "be") =>
            {
                return inherited.unwrap_or(Cue::Asserted);
            }
            _ if comma || joined => break,
            _ => match cue_of_word(word) {
                Some(Cue::Local) if is_quantified => return Cue::Universal,
                // "the set A = …" and "in this case x = 0" are no commands.
                Some(Cue::Lasting | Cue::Supposed)
                    if matches!(
                        words.peek(),
                        Some(&("this" | "that" | "either" | "each" | "every" | "which" | "any"))
                    ) =>
                {
                    break;
                }
                Some(Cue::Conditional)
                    if words.peek().is_some_and(|word| matches!(*word, "only" | "exactly" | "precisely")) =>
                {
                    break;
                }
                Some(Cue::Asserted) if names_object => break,
                Some(cue) => return cue,
                None if is_quantified => return Cue::Universal,
                // "In dimension d = 3", "on the interval [0, 1]".
                None if word == "interval" => {}
                None if is_equation(&piece.chain)
                    && head(passage.tex(piece.chain.sides[0])).is_some()
                    && matches!(words.peek(), Some(&("in" | "at" | "for")))
                    && !among! {word; particular fact general turn total all short example instance} =>
                {
                    return Cue::Local;
                }
                None => break,
            },
        }
    }
    if is_quantified && !comma && !joined { Cue::Universal } else { otherwise(names_object) }
}

/// In "For a = 1, b = 2, we get" the second formula is a hypothesis; in "For a = 1, b = 2." it is not.
fn continues_list(passage: &Passage, place: usize) -> bool {
    let mut after = passage.after(place).map(|word| word.text);
    let follows_in_formula = passage.pieces[place - 1].formula == passage.pieces[place].formula;
    let is_letter = head(passage.tex(passage.pieces[place].chain.sides[0])).is_some();
    follows_in_formula
        || is_letter
            && matches!(after.next(), Some("," | "and"))
            && !matches!(after.next(), Some("so" | "hence" | "which" | "whence"))
}
