//! What an item speaks of, judged by its words: those of its title, text, links and dependencies.

use crate::model::{Item, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// Evidence that numerals are ordinary numbers.
    Numbers,
    Exponential,
    Complex,
    /// Vectors and norms, whose letters are not real numbers.
    Vectors,
    NonCommutative,
    /// Ordinals and cardinals, where even `1 + x = x + 1` fails.
    Transfinite,
    /// Rings and fields in which sums may wrap around.
    Modular,
    /// Structures in which `+` and `\cdot` are other operations altogether.
    OtherOperations,
    /// Subtraction that stops at zero.
    Monus,
    Boolean,
    FloatingPoint,
    OtherBase,
    Permutations,
    QuadraticSymbols,
    /// Things that are often called π.
    OtherPi,
    Conventions,
    Adic,
    BinaryLogarithms,
    DecimalLogarithms,
}

const TOPICS: usize = Topic::DecimalLogarithms as usize + 1;

/// The topics that a word points to, given the word after it. Words are in lower case.
pub fn topics(word: &str, next: &str) -> &'static [Topic] {
    use Topic::*;
    match (word, next) {
        (
            "real" | "reals" | "integer" | "integers" | "rational" | "rationals" | "natural" | "probability" | "count"
            | "number" | "numbers",
            _,
        ) => &[Numbers],
        ("mathbb", "r" | "q" | "n") => &[Numbers],
        (
            "exp" | "exponential" | "exponentials" | "log" | "ln" | "logarithm" | "logarithms" | "poisson" | "napier",
            _,
        ) => &[Exponential, Numbers],
        ("euler", "s" | "number") => &[Exponential],
        ("complex" | "imaginary", _)
        | ("mathbb", "c")
        | ("gaussian", "integer" | "integers" | "rational" | "rationals") => &[Complex],
        ("vector" | "vectors" | "norm" | "normed" | "hilbert" | "banach", _) => &[Vectors],
        (
            "matrix" | "matrices" | "operator" | "operators" | "endomorphism" | "noncommutative" | "quaternion"
            | "quaternions",
            _,
        ) => &[NonCommutative],
        (
            "group" | "groups" | "subgroup" | "monoid" | "semigroup" | "commutator" | "morphism" | "functor" | "braid"
            | "concatenation",
            _,
        ) => &[NonCommutative],
        ("lie" | "clifford" | "associative" | "exterior" | "weyl", "algebra") | ("cross", "product") => {
            &[NonCommutative]
        }
        ("ring" | "rings", _) => &[NonCommutative, Modular],
        ("ordinal" | "ordinals" | "cardinal" | "cardinals" | "aleph", _) => &[Transfinite],
        ("characteristic", "polynomial" | "function" | "equation" | "root" | "roots") => &[],
        (
            "characteristic" | "modulo" | "mod" | "pmod" | "bmod" | "modular" | "residue" | "residues" | "gf"
            | "galois" | "torsion",
            _,
        ) => &[Modular],
        ("parity" | "syndrome" | "codeword" | "codewords" | "checksum" | "clock" | "cyclic" | "congruence", _) => {
            &[Modular]
        }
        ("wraps" | "wrap" | "wraparound" | "wrapping" | "overflow" | "overflows" | "unsigned" | "register", _) => {
            &[Modular]
        }
        ("mathbb" | "mathbf", "f") | ("finite" | "element" | "prime" | "binary", "field" | "fields") => &[Modular],
        (
            "tropical" | "tropically" | "semiring" | "dioid" | "nim" | "nimber" | "nimbers" | "saturating"
            | "carryless",
            _,
        ) => &[OtherOperations],
        ("min" | "max", "plus") | ("lunar" | "dismal", "arithmetic") => &[OtherOperations],
        ("monus", _) | ("truncated", "difference" | "subtraction") => &[Monus],
        ("boolean" | "xor" | "bitwise" | "idempotent" | "lattice" | "disjunction" | "gate" | "truth", _)
        | ("exclusive", "or") => &[Boolean],
        (
            "floating" | "float" | "floats" | "ieee" | "ulp" | "binary64" | "binary32" | "binary16" | "bfloat16"
            | "mantissa" | "significand",
            _,
        ) => &[FloatingPoint],
        ("double" | "single" | "half" | "machine", "precision")
        | ("digit" | "machine" | "rounded" | "chopped", "arithmetic")
        | ("fixed", "width") => &[FloatingPoint],
        ("binary", "logarithm" | "logarithms") | ("bits" | "bit", _) | ("base", "2" | "two") => &[BinaryLogarithms],
        ("base", "10" | "ten")
        | ("common" | "decimal", "logarithm" | "logarithms")
        | ("decibel" | "decibels" | "ph", _) => &[DecimalLogarithms],
        ("permutation" | "permutations" | "transposition" | "transpositions" | "sym", _) => {
            &[Permutations, NonCommutative, OtherPi]
        }
        ("cycle" | "cycles" | "ideal" | "ideals", _) | ("symmetric" | "alternating", "group") => &[Permutations],
        ("legendre" | "jacobi" | "kronecker" | "reciprocity" | "nonresidue" | "nonsquare", _)
        | ("quadratic", "residue" | "residues" | "character") => &[QuadraticSymbols],
        (
            "policy" | "uniformizer" | "uniformiser" | "stationary" | "prior" | "projection" | "profit" | "inflation"
            | "proportion" | "prevalence",
            _,
        ) => &[OtherPi],
        ("convention" | "conventions" | "interpreted" | "interpret" | "projective" | "wheel", _)
        | ("extended", "real" | "reals")
        | ("riemann", "sphere") => &[Conventions],
        (
            "regularised" | "regularized" | "regularisation" | "regularization" | "cesaro" | "abel" | "formally"
            | "formal",
            _,
        ) => &[Conventions],
        ("adic" | "ultrametric", _) => &[Adic],
        _ => &[],
    }
}

#[derive(Default)]
pub struct Vocabulary {
    /// Where each topic is first named.
    first: [Option<Span>; TOPICS],
    /// The moduli that the item names, as in `\mathbb F_2`, `\mathbb Z/4` or "modulo 12".
    pub moduli: Vec<(u64, Span)>,
    /// Bit b is set if numerals may be in base b.
    pub bases: u64,
}

impl Vocabulary {
    pub fn of(item: &Item) -> Self {
        let mut vocabulary = Self::default();
        let (text, body) = (item.source.prose(), item.body());
        for span in body.blocks.iter().map(|block| block.span).chain(item.meta.title.as_ref().map(|title| title.span)) {
            vocabulary.scan(text, span);
        }
        item.meta.deps.iter().for_each(|dep| vocabulary.scan(text, dep.span));
        vocabulary
    }

    pub fn of_span(text: &str, span: Span) -> Self {
        let mut vocabulary = Self::default();
        vocabulary.scan(text, span);
        vocabulary
    }

    pub fn find(&self, topic: Topic) -> Option<Span> {
        self.first[topic as usize]
    }

    pub fn has(&self, topic: Topic) -> bool {
        self.find(topic).is_some()
    }

    fn scan(&mut self, text: &str, span: Span) {
        let lower = text.get(span.range()).unwrap_or_default().to_ascii_lowercase();
        let place = |word: &str| {
            let start = span.start as usize + nom::Offset::offset(lower.as_str(), word);
            Span::new(start, start + word.len())
        };
        let mut words = lower.as_bytes().split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut word = "";
        let as_str = |bytes: &[u8]| &lower[nom::Offset::offset(lower.as_bytes(), bytes)..][..bytes.len()];
        while let next = words.next().map_or("", as_str)
            && !(word.is_empty() && next.is_empty())
        {
            if word.len() > 1 {
                for topic in topics(word, next) {
                    self.first[*topic as usize].get_or_insert_with(|| place(word));
                }
                if let bases @ 1.. = bases(word, next) {
                    self.bases |= bases;
                    self.first[Topic::OtherBase as usize].get_or_insert_with(|| place(word));
                }
                if let Some(modulus) =
                    modulus_after(word, &lower[nom::Offset::offset(lower.as_str(), word) + word.len()..])
                        .filter(|_| self.moduli.len() < 64)
                {
                    self.moduli.push((modulus, place(word)));
                    self.first[Topic::Modular as usize].get_or_insert_with(|| place(word));
                }
            }
            word = next;
        }
    }
}

/// The modulus in "modulo 12", "characteristic two", `\mathbb{F}_4`, `\mathbb Z/6` or `GF(2)`.
fn modulus_after(word: &str, rest: &str) -> Option<u64> {
    let (rest, is_field) = match word {
        "mod" | "pmod" | "bmod" | "modulo" | "characteristic" => (rest, false),
        "gf" => (rest, true),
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
        "radix" | "bases" | "positional" => return ((1 << 17) - 4) & !(1 << 10),
        _ => 10,
    };
    if base == 10 { 0 } else { 1 << base }
}
