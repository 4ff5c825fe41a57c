//! All the English that we know. A word has at most one cue and one sort; its place in the clause does the rest.

use super::symbols::Sort;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// Introduces letters with any values that meet the conditions.
    Let,
    /// Introduces letters whose values the author picks.
    Choose,
    Define,
    /// Gives a letter a value for one sentence.
    Setting,
    Suppose,
    If,
    For,
    Every,
    Exists,
    With,
    Where,
    Such,
    That,
    Hence,
    Because,
    But,
    /// Starts a main clause, and so ends the conditions before it.
    Main,
    Is,
    Implies,
    Iff,
    Or,
    Not,
    False,
    Contradiction,
    /// Nothing after it in the sentence is asserted.
    Would,
    /// Starts the case that the last supposition left out.
    Otherwise,
    /// What follows is wanted, asked or reported, and not asserted.
    Goal,
    Reported,
    /// Gives letters new values in words.
    Change,
    /// Limits a quantifier in a way that we cannot state.
    Vague,
    Article,
    And,
    Comma,
    /// A semicolon or a colon.
    Pause,
    Question,
    Quote,
    /// Ends a noun phrase.
    Preposition,
    /// Belongs to the telling of a calculation, and gives no reason beyond it.
    Plain,
    Formula,
    /// A link, or the label of a fact or result.
    Citation,
    Other,
}

#[rustfmt::skip]
pub fn cue(word: &str) -> Cue {
    match word {
        "let" | "fix" | "given" | "consider" => Cue::Let,
        "choose" | "pick" | "select" | "take" => Cue::Choose,
        "put" | "define" | "write" | "set" | "denote" | "abbreviate" => Cue::Define,
        "taking" | "choosing" | "setting" | "putting" | "letting" | "writing" | "substituting" | "plugging" | "at" => Cue::Setting,
        "suppose" | "assume" | "case" => Cue::Suppose,
        "if" | "when" | "whenever" | "provided" | "once" | "assuming" | "supposing" => Cue::If,
        "for" | "\\forall" => Cue::For,
        "all" | "every" | "each" | "any" | "arbitrary" | "whatever" | "unknown" => Cue::Every,
        "there" | "some" | "\\exists" => Cue::Exists,
        "with" | "satisfying" => Cue::With,
        "where" => Cue::Where,
        "such" => Cue::Such,
        "that" => Cue::That,
        "so" | "hence" | "thus" | "therefore" | "then" | "whence" | "consequently" | "indeed" | "which" | "giving" => Cue::Hence,
        "since" | "because" | "as" => Cue::Because,
        "but" | "while" | "whereas" | "however" | "yet" | "although" | "though" | "actually" => Cue::But,
        "we" | "one" | "it" | "this" | "have" | "has" | "get" | "gets" | "obtain" | "gives" | "give" | "yields" | "yield" | "shows"
        | "becomes" | "reads" | "follows" | "satisfies" | "satisfy" | "holds" | "hold" | "equals" | "leaves" | "conclude" => Cue::Main,
        "is" | "are" | "be" | "being" | "was" | "denotes" => Cue::Is,
        "implies" | "imply" | "forces" | "force" | "forcing" | "\\implies" => Cue::Implies,
        "iff" | "\\iff" | "means" | "meaning" | "equivalent" | "unless" | "whether" => Cue::Iff,
        "or" | "either" | "versus" | "alternative" | "\\lor" => Cue::Or,
        "not" | "no" | "never" | "neither" | "nor" | "cannot" | "none" | "nobody" | "without" | "\\neg" | "\\lnot" | "deny" | "denies" => Cue::Not,
        "false" | "fails" | "fail" | "failed" | "impossible" | "wrong" | "incorrect" | "untrue" | "nonsense" | "invalid" | "undefined"
        | "meaningless" | "forbids" | "excludes" | "excluded" | "violates" | "violating" | "mistake" | "mistaken" | "fallacy" | "misconception"
        | "myth" | "misprint" | "typo" | "slip" | "blunder" | "distractor" | "rejected" | "reject" | "refuted" | "bogus" | "broken" | "flawed" | "extraneous" | "spurious" => Cue::False,
        "contradiction" | "contradicts" | "contradicting" | "contradict" | "contradictory" | "contradicted" | "contrary" | "absurd" | "absurdity"
        | "inconsistent" | "incompatible" | "untenable" | "impossibility" => Cue::Contradiction,
        "would" | "could" | "might" | "were" | "had" | "imagine" | "pretend" | "lest" | "should" | "ought" => Cue::Would,
        "otherwise" | "else" | "conversely" | "instead" => Cue::Otherwise,
        "want" | "wish" | "show" | "prove" | "claim" | "need" | "needs" | "suffices" | "enough" | "determine" | "find" | "solve" | "solving" | "solution"
        | "solutions" | "require" | "requires" | "requiring" | "demands" | "asks" | "ask" | "try" | "check" | "verify" | "equation" | "condition"
        | "constraint" | "goal" | "statement" | "assertion" | "conjecture" => Cue::Goal,
        "asserts" | "asserted" | "claims" | "claimed" | "claiming" | "writes" | "wrote" | "says" | "said" | "told" | "thinks" | "think" | "believe"
        | "believes" | "believed" | "expect" | "expects" | "guess" | "guesses" | "predicts" | "suggests" | "argues" | "insists" | "reports" | "prints"
        | "printed" | "seems" | "appears" | "apparently" | "alleged" | "supposedly" | "naive" | "naively" | "careless" | "tempting" | "tempted"
        | "wrongly" | "incorrectly" | "falsely" | "mistakenly" | "erroneous" | "erroneously" | "slogan" | "belief" | "insisted" | "asserting" | "accept" | "resist" | "joke" | "paradox" => Cue::Reported,
        "replace" | "replacing" | "replaced" | "swap" | "swapping" | "interchanging" | "relabel" | "relabelling" | "renaming" | "rescaling"
        | "shrinking" | "enlarging" | "increase" | "decrease" | "double" | "halve" | "update" | "change" | "after" | "place" => Cue::Change,
        "large" | "small" | "sufficiently" | "almost" | "eventually" | "infinitely" | "near" | "close" | "suitable" | "other" | "remaining" => Cue::Vague,
        "a" | "an" | "the" | "its" | "their" | "these" | "two" | "three" => Cue::Article,
        "and" | "\\land" => Cue::And,
        "," => Cue::Comma,
        ";" | ":" | "\\colon" => Cue::Pause,
        "?" => Cue::Question,
        "of" | "in" | "on" | "by" | "to" | "from" | "over" | "into" | "between" | "under" | "whose" | "(" | ")" => Cue::Preposition,
        "step" | "steps" | "now" | "also" | "first" | "next" | "finally" | "both" | "sides" | "side" | "us" | "may" | "can" | "again" | "above" | "i" | "e"
        | "adding" | "subtracting" | "multiplying" | "dividing" | "squaring" | "halving" | "expanding" | "simplifying" | "simplifies" | "rearranging"
        | "combining" | "comparing" | "summing" | "cancelling" | "canceling" | "factoring" | "collecting" | "add" | "subtract" | "multiply"
        | "divide" | "rearrange" | "expand" | "simplify" | "compute" | "calculate" | "together" | "using" | "bound" | "bounds" | "terms" | "particular"
        | "likewise" | "similarly" | "moreover" | "further" | "clearly" | "here" | "up" | "out" | "value" | "choice" | "hypothesis" | "algebra"
        | "see" | "note" | "observe" | "last" | "always" | "only" | "exactly" | "precisely" | "just" | "soon" | "long" => Cue::Plain,
        _ if word.starts_with(|c: char| c.is_ascii_digit()) => Cue::Plain,
        _ => Cue::Other,
    }
}

/// What a noun or an adjective says that something is. A function or sequence has the sort of its values.
#[rustfmt::skip]
pub fn sort(word: &str) -> Option<Sort> {
    Some(match word.strip_suffix('s').filter(|stem| !stem.ends_with(['s', 'u'])).unwrap_or(word) {
        "natural" | "prime" | "index" | "indice" | "count" | "degree" | "dimension" | "digit" | "rank" => Sort::Natural,
        "integer" | "divisor" | "exponent" => Sort::Integer,
        "real" | "rational" | "irrational" | "number" | "constant" | "positive" | "nonnegative" | "negative" | "nonpositive" | "bound" | "radius"
        | "length" | "distance" | "probability" | "angle" | "rate" | "time" | "tolerance" | "threshold" | "mean" | "variance" | "mass"
        | "speed" | "weight" | "area" | "volume" | "price" | "cost" | "height" | "width" | "slope" | "ratio" | "fraction" => Sort::Real,
        "complex" => Sort::Complex,
        "scalar" | "polynomial" => Sort::Ring,
        "vector" | "matrix" | "matrice" | "operator" | "function" | "map" | "quaternion" | "endomorphism" | "observable" | "tensor" | "form" => Sort::Linear,
        "set" | "subset" | "group" | "subgroup" | "subspace" | "ideal" | "ordinal" | "cardinal" | "string" | "word" | "permutation" | "space"
        | "event" | "graph" | "class" | "classe" | "language" | "extended" | "infinite" | "measure" | "policy" | "relation" | "poset" | "cut" => Sort::Other,
        _ => return None,
    })
}

/// Nouns that say nothing of what their values are, so that an adjective decides.
pub fn is_neutral(word: &str) -> bool {
    let stem = word.strip_suffix('s').unwrap_or(word);
    matches!(
        stem,
        "sequence"
            | "variable"
            | "value"
            | "term"
            | "parameter"
            | "quantity"
            | "coefficient"
            | "entrie"
            | "point"
            | "limit"
            | "sum"
            | "nonzero"
            | "fixed"
            | "distinct"
    )
}

/// Nouns that name all the things that a letter can stand for.
pub fn is_general_noun(word: &str) -> bool {
    sort(word).is_some()
        || is_neutral(word)
        || matches!(word.trim_end_matches('s'), "element" | "vertex" | "vertice" | "arm" | "round" | "step" | "pair")
}
