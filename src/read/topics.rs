//! What an item is about, as far as that changes the meaning of numerals and operators.
//!
//! A topic never makes a letter a number. It only says which other readings a closed formula can have.

use super::words::lowered;
use crate::model::{Item, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Numbers,
    Exponential,
    Complex,
    /// Rings and fields in which sums may wrap around.
    Modular,
    Abstract,
    /// Structures in which `+` and `\cdot` are other operations altogether.
    OtherOperations,
    Transfinite,
    Monus,
    Boolean,
    Machine,
    IntegerDivision,
    Permutations,
    QuadraticSymbols,
    Conventions,
    /// Notation such as feet.inches, which only looks decimal.
    MixedUnits,
    Adic,
    Degrees,
    BaseTwo,
    BaseTen,
    /// Another inner product, or another way to add points.
    OtherGeometry,
    OtherOrder,
    Branches,
}

#[rustfmt::skip]
fn topic(word: &str, next: &str) -> Option<Topic> {
    Some(match (word.strip_suffix('s').unwrap_or(word), next) {
        ("exp" | "exponential" | "log" | "ln" | "logarithm" | "poisson" | "gaussian" | "napier", _) if !next.starts_with("integer") => Topic::Exponential,
        ("complex" | "imaginary" | "holomorphic" | "meromorphic" | "contour" | "gaussian" | "fourier", _) | ("mathbb", "c") | ("residue", "at" | "theorem") => Topic::Complex,
        ("ring" | "modulo" | "mod" | "pmod" | "bmod" | "modular" | "residue" | "gf" | "galoi" | "torsion" | "parity" | "syndrome" | "codeword" | "checksum" | "clock"
            | "cyclic" | "congruence" | "wrap" | "wraparound" | "overflow" | "unsigned" | "weekday" | "semitone" | "odometer" | "characteristic", _)
        | ("mathbb" | "mathbf", "f") | ("finite" | "element" | "prime" | "binary", "field") => Topic::Modular,
        ("integer" | "floor" | "truncating", "division") => Topic::IntegerDivision,
        ("real" | "integer" | "rational" | "natural" | "probability", _) | ("mathbb", "r" | "q" | "n") => Topic::Numbers,
        ("group", "law") => Topic::OtherGeometry,
        ("group" | "monoid" | "semigroup" | "field", _) => Topic::Abstract,
        ("tropical" | "semiring" | "dioid" | "nim" | "nimber" | "saturating" | "carryles" | "witt" | "concatenation", _)
        | ("min" | "max", "plus") | ("lunar" | "interval", "arithmetic") => Topic::OtherOperations,
        ("ordinal" | "cardinal" | "aleph" | "transfinite" | "continuum", _) => Topic::Transfinite,
        ("monu", _) | ("truncated", "difference" | "subtraction") => Topic::Monus,
        ("boolean" | "xor" | "bitwise" | "idempotent" | "lattice" | "disjunction" | "gate" | "truth", _) => Topic::Boolean,
        ("floating" | "float" | "ieee" | "ulp" | "binary64" | "binary32" | "binary16" | "bfloat16" | "mantissa" | "significand" | "spreadsheet" | "python" | "java" | "javascript" | "truncate" | "compiler", _)
        | ("double" | "single" | "half" | "machine", "precision") | ("digit" | "machine" | "rounded", "arithmetic" | "calculator") | ("significant", "digits" | "figures") => Topic::Machine,
        ("permutation" | "transposition" | "sym" | "cycle" | "ideal", _) | ("symmetric" | "alternating", "group") => Topic::Permutations,
        ("legendre" | "jacobi" | "kronecker" | "reciprocity" | "nonresidue" | "nonsquare", _) | ("quadratic", "residue" | "residues" | "character") => Topic::QuadraticSymbols,
        ("cricket" | "inche" | "musician", _) => Topic::MixedUnits,
        ("convention" | "interpreted" | "projective" | "regularised" | "regularized" | "regularisation" | "regularization" | "cesaro" | "abel" | "formally" | "formal", _)
        | ("extended", "real" | "reals") | ("riemann", "sphere") => Topic::Conventions,
        ("adic" | "ultrametric", _) => Topic::Adic,
        ("degree" | "protractor", _) if word != "degree" => Topic::Degrees,
        ("bit" | "shannon" | "mergesort" | "quicksort" | "heapsort", _) | ("base", "2" | "two") | ("binary", "logarithm" | "logarithms" | "tree" | "search") => Topic::BaseTwo,
        ("decibel" | "ph" | "magnitude", _) | ("base", "10" | "ten") | ("common" | "decimal", "logarithm" | "logarithms") => Topic::BaseTen,
        ("lorentz" | "lorentzian" | "spacetime" | "hermitian", _) | ("minkowski", "space" | "metric") | ("elliptic", "curve" | "curves") | ("curve", "over") => Topic::OtherGeometry,
        ("divisibility" | "opposite" | "reverse", "order" | "poset" | "lattice" | "category" | "written") | ("sharkovsky", _) => Topic::OtherOrder,
        ("branch" | "branche" | "multivalued", _) => Topic::Branches,
        _ => return None,
    })
}

#[derive(Default)]
pub struct Topics {
    /// Where each is first named.
    first: [Option<Span>; Topic::Branches as usize + 1],
    pub moduli: Vec<(u64, Span)>,
    /// The bases other than ten that are named, one bit each.
    pub bases: u64,
}

impl Topics {
    pub fn of_item(item: &Item) -> Self {
        let spans = item
            .body()
            .blocks
            .iter()
            .map(|block| block.span)
            .chain(item.meta.title.iter().chain(&item.meta.deps).map(|text| text.span));
        Self::of(item.source.prose(), spans)
    }

    pub fn of(text: &str, spans: impl IntoIterator<Item = Span>) -> Self {
        let mut topics = Self::default();
        for whole in spans.into_iter().filter_map(|span| text.get(span.range())) {
            // "$+$ means …".
            let is_redefined = |(at, sign): &(usize, &str)| {
                [" means ", " denotes ", " stands "].iter().any(|verb| whole[at + sign.len()..].starts_with(verb))
                    && !whole[at + sign.len()..]
                        .split('.')
                        .next()
                        .is_some_and(|rest| rest.contains("addition of") || rest.contains("usual"))
            };
            if let Some((at, sign)) = whole.match_indices("$+$").find(is_redefined) {
                let start = nom::Offset::offset(text, whole) + at;
                topics.first[Topic::OtherOperations as usize].get_or_insert(Span::new(start, start + sign.len()));
            }
            let mut words =
                whole.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).peekable();
            while let Some(word) = words.next() {
                let start = nom::Offset::offset(text, word);
                let (place, rest) = (Span::new(start, start + word.len()), &text[start + word.len()..]);
                if word.len() > 1 {
                    lowered(word, |word| {
                        lowered(words.peek().unwrap_or(&""), |next| topics.note(word, next, rest, place))
                    });
                }
            }
        }
        topics
    }

    fn note(&mut self, word: &str, next: &str, rest: &str, place: Span) {
        let modulus = modulus_after(word, rest).filter(|_| self.moduli.len() < 64);
        self.moduli.extend(modulus.map(|modulus| (modulus, place)));
        self.bases |= bases(word, next);
        let is_adic = word == "mathbb"
            && next == "q"
            && rest.trim_start_matches([' ', '{', 'Q', '}']).starts_with('_')
            && !rest.get(..8).unwrap_or(rest).contains(['>', '+', '\\']);
        let is_machine = matches!(word, "unsigned" | "overflow" | "overflows");
        for topic in [
            topic(word, next),
            is_machine.then_some(Topic::Machine),
            modulus.map(|_| Topic::Modular),
            is_adic.then_some(Topic::Adic),
        ]
        .into_iter()
        .flatten()
        {
            self.first[topic as usize].get_or_insert(place);
        }
    }

    pub fn find(&self, topic: Topic) -> Option<Span> {
        self.first[topic as usize]
    }

    pub fn has(&self, topic: Topic) -> bool {
        self.find(topic).is_some()
    }
}

/// The modulus in "modulo 12", "characteristic two", `\mathbb{F}_4`, `\mathbb Z/6` or `GF(2)`.
fn modulus_after(word: &str, rest: &str) -> Option<u64> {
    let lower = || rest[..rest.floor_char_boundary(40)].to_ascii_lowercase();
    let rest =
        &(matches!(word, "mod" | "pmod" | "bmod" | "modulo" | "characteristic" | "gf" | "mathbb" | "mathbf" | "two")
            .then(lower)?)[..];
    let (rest, is_field) = match word {
        "mod" | "pmod" | "bmod" | "modulo" | "characteristic" => (rest, false),
        "gf" => (rest, true),
        "mathbb" | "mathbf" if is_circle_group(rest) => return Some(1),
        "mathbb" | "mathbf" => {
            let set = rest.trim_start_matches([' ', '{']);
            (
                set.strip_prefix(['f', 'z'])?.trim_start_matches(['}', ' ']).strip_prefix(['_', '/'])?,
                set.starts_with('f'),
            )
        }
        "two" if rest.starts_with("-element field") => return Some(2),
        _ => return None,
    };
    let name = rest
        .trim_start_matches([' ', '$', '{', '}', '(', '\\', ',', '\n'])
        .split(|c: char| !c.is_ascii_alphanumeric())
        .next()?;
    let size = number(name).filter(|size| *size > 0)?;
    // The integers of a field of order pᵏ wrap around at p.
    Some(if is_field { (2..size.min(1000)).find(|prime| size % prime == 0).unwrap_or(size) } else { size })
}

/// What follows the first `\mathbb` of `\mathbb R/\mathbb Z` or `\mathbb Q/\mathbb Z`.
fn is_circle_group(rest: &str) -> bool {
    let marks = || rest.bytes().take(40).filter(|byte| !matches!(byte, b' ' | b'{' | b'}'));
    marks().nth(1) == Some(b'/')
        && marks().next().is_some_and(|set| b"rq".contains(&set))
        && marks().nth(9) == Some(b'z')
}

fn number(word: &str) -> Option<u64> {
    const SPELT: [&str; 17] = [
        "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
        "thirteen", "fourteen", "fifteen", "sixteen",
    ];
    word.parse().ok().or(SPELT.iter().position(|spelt| *spelt == word).map(|value| value as u64))
}

/// The bases other than ten that a word names, one bit each.
fn bases(word: &str, next: &str) -> u64 {
    let base = match word {
        "binary" | "bit" | "bits" => 2,
        "ternary" => 3,
        "quaternary" => 4,
        "octal" => 8,
        "duodecimal" | "dozenal" => 12,
        "hexadecimal" | "hex" => 16,
        "base" | "radix" if let Some(base @ 2..=36) = number(next) => base,
        "radix" | "positional" => return ((1 << 17) - 4) & !(1 << 10),
        _ => 10,
    };
    if base == 10 { 0 } else { 1 << base }
}
