//! The words that show what an item is about.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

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
    Permutations,
    QuadraticSymbols,
    /// Things that are often called π.
    OtherPi,
    Conventions,
    Adic,
    BinaryLogarithms,
    DecimalLogarithms,
    /// Found by the base's name or number, not from the table.
    OtherBase,
}

pub const TOPIC_COUNT: usize = Topic::OtherBase as usize + 1;

/// Words, and pairs of words joined by `+`, in lower case. TeX commands count as words.
const CUES: [(Topic, &str); 18] = [
    (
        Topic::Numbers,
        "real reals integer integers rational rationals natural probability count number numbers mathbb+r mathbb+q mathbb+n exp log ln",
    ),
    (
        Topic::Exponential,
        "exp exponential exponentials log ln logarithm logarithms poisson napier euler+s euler+number",
    ),
    (
        Topic::Complex,
        "complex imaginary mathbb+c gaussian+integer gaussian+integers gaussian+rational gaussian+rationals",
    ),
    (Topic::Vectors, "vector vectors norm normed hilbert banach"),
    (
        Topic::NonCommutative,
        "matrix matrices operator operators endomorphism noncommutative quaternion quaternions group groups subgroup
        monoid semigroup commutator morphism functor braid concatenation ring rings permutation permutations sym
        transposition lie+algebra clifford+algebra associative+algebra exterior+algebra weyl+algebra cross+product",
    ),
    (Topic::Transfinite, "ordinal ordinals cardinal cardinals aleph"),
    (
        Topic::Modular,
        "ring rings modulo mod pmod bmod modular residue residues gf galois torsion parity syndrome codeword codewords
        checksum clock cyclic congruence wraps wrap wraparound wrapping overflow overflows unsigned register mathbb+f
        mathbf+f finite+field finite+fields element+field prime+field binary+field characteristic+p
        positive+characteristic prime+characteristic",
    ),
    (
        Topic::OtherOperations,
        "tropical tropically semiring dioid nim nimber nimbers saturating carryless min+plus max+plus lunar+arithmetic",
    ),
    (Topic::Monus, "monus truncated+difference truncated+subtraction"),
    (Topic::Boolean, "boolean xor bitwise idempotent lattice disjunction gate truth exclusive+or"),
    (
        Topic::FloatingPoint,
        "floating float floats ieee ulp binary64 binary32 binary16 bfloat16 mantissa significand double+precision
        single+precision half+precision machine+precision digit+arithmetic machine+arithmetic rounded+arithmetic
        chopped+arithmetic fixed+width",
    ),
    (
        Topic::Permutations,
        "permutation permutations transposition transpositions sym cycle cycles ideal ideals symmetric+group
        alternating+group",
    ),
    (
        Topic::QuadraticSymbols,
        "legendre jacobi kronecker reciprocity nonresidue nonsquare quadratic+residue quadratic+residues
        quadratic+character",
    ),
    (
        Topic::OtherPi,
        "permutation policy uniformizer uniformiser stationary prior projection profit inflation proportion prevalence",
    ),
    (
        Topic::Conventions,
        "convention conventions interpreted interpret projective extended+real extended+reals riemann+sphere
        regularised regularized regularisation regularization cesaro abel formally formal",
    ),
    (Topic::Adic, "adic ultrametric"),
    (Topic::BinaryLogarithms, "bit bits base+2 base+two binary+logarithm binary+logarithms"),
    (
        Topic::DecimalLogarithms,
        "decibel decibels ph base+10 base+ten common+logarithm common+logarithms decimal+logarithm",
    ),
];

/// These say something together with the number that follows them.
const NUMBERED: &str =
    "characteristic two base radix bases positional binary ternary quaternary octal duodecimal dozenal hexadecimal hex";

/// A topic, and the word that must follow for it to count, if any.
type Entry = (Topic, Option<&'static str>);

static INDEX: LazyLock<FxHashMap<&[u8], Vec<Entry>>> = LazyLock::new(|| {
    let mut index: FxHashMap<_, Vec<_>> =
        NUMBERED.split_whitespace().map(|word| (word.as_bytes(), Vec::new())).collect();
    for (topic, cues) in CUES {
        for cue in cues.split_whitespace() {
            let (word, next) = cue.split_once('+').map_or((cue, None), |(word, next)| (word, Some(next)));
            index.entry(word.as_bytes()).or_default().push((topic, next));
        }
    }
    index
});

/// The topics that `word` points to, given the word after it; `None` if it says nothing at all.
pub fn topics(word: &[u8], next: &[u8]) -> Option<impl Iterator<Item = Topic>> {
    let applies = move |(_, needed): &&Entry| needed.is_none_or(|needed| needed.as_bytes() == next);
    Some(INDEX.get(word)?.iter().filter(applies).map(|(topic, _)| *topic))
}
