//! The words that show what an item is about.

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::sketch::Sketches;
use crate::parse::is_same_token;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// Evidence that numerals are ordinary numbers.
    Numbers,
    Exponential,
    Complex,
    /// Vectors, eigenvalues and other things whose letters need not be real numbers.
    NotReal,
    Fields,
    Ordered,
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
    Degrees,
    IntegerDivision,
    BinaryLogarithms,
    DecimalLogarithms,
    /// An inner product that is not the sum of the products of the entries.
    OtherMetric,
    Curves,
    EllipticCurves,
    OtherOrder,
    /// Values of roots and logarithms besides the principal ones.
    Branches,
    /// Things whose sums are taken point by point, so that `A - A` is not 0.
    SetSums,
    Differentials,
    /// Numbers that may be infinite.
    Extended,
    /// Found by the base's name or number, not from the table.
    OtherBase,
}

pub const TOPIC_COUNT: usize = Topic::OtherBase as usize + 1;

/// Words, and pairs of words joined by `+`, in lower case. TeX commands count as words.
const CUES: [(Topic, &str); 30] = [
    (
        Topic::Numbers,
        "real reals integer integers rational rationals natural probability mathbb+r mathbb+q mathbb+n exp log ln",
    ),
    (
        Topic::Exponential,
        "exp exponential exponentials log ln logarithm logarithms poisson napier euler+s euler+number",
    ),
    (
        Topic::Complex,
        "complex imaginary holomorphic meromorphic contour mathbb+c residue+at residue+theorem simple+pole simple+poles
        gaussian+integer gaussian+integers gaussian+rational gaussian+rationals",
    ),
    (
        Topic::NotReal,
        "vector vectors norm normed hilbert banach eigenvalue eigenvalues spectrum fourier unit+disk unit+disc unit+circle
        operatorname+re operatorname+im characteristic+function unity algebraic+integer algebraic+number
        upper+half valued+field",
    ),
    (Topic::Fields, "field fields"),
    (Topic::Ordered, "ordered positive"),
    (
        Topic::NonCommutative,
        "matrix matrices operator operators endomorphism noncommutative quaternion quaternions group groups subgroup
        monoid semigroup commutator morphism functor braid concatenation ring rings permutation permutations sym
        transposition quantum hbar observable observables pauli anticommute anticommutes cohomology cup+product wedge graded
        lie+algebra clifford+algebra associative+algebra exterior+algebra weyl+algebra cross+product",
    ),
    (Topic::Transfinite, "ordinal ordinals cardinal cardinals aleph transfinite"),
    (
        Topic::Modular,
        "ring rings modulo mod pmod bmod modular residue residues gf galois torsion parity syndrome codeword codewords
        checksum clock cyclic congruence wraps wrap wraparound wrapping overflow overflows unsigned register weekday
        semitones pitch odometer adic mathbb+f mathbf+f finite+field finite+fields element+field
        prime+field binary+field characteristic+p positive+characteristic prime+characteristic",
    ),
    (
        Topic::OtherOperations,
        "tropical tropically semiring dioid nim nimber nimbers saturating carryless witt concatenates
        min+plus max+plus lunar+arithmetic interval+arithmetic",
    ),
    (Topic::Monus, "monus truncated+difference truncated+subtraction"),
    (Topic::Boolean, "boolean xor bitwise idempotent lattice disjunction gate truth exclusive+or"),
    (
        Topic::FloatingPoint,
        "floating float floats ieee ulp binary64 binary32 binary16 bfloat16 mantissa significand double+precision
        single+precision half+precision machine+precision digit+arithmetic machine+arithmetic rounded+arithmetic
        chopped+arithmetic fixed+width calculator significant+digits significant+figures chops doubles spreadsheet",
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
        "permutation policy uniformizer uniformiser stationary prior projection profit
        inflation proportion prevalence mixture mixing",
    ),
    (
        Topic::Conventions,
        "convention conventions interpreted interpret projective extended+real extended+reals riemann+sphere
        regularised regularized regularisation regularization cesaro abel formally formal",
    ),
    (
        Topic::OtherMetric,
        "minkowski+space minkowski+metric lorentz lorentzian signature spacetime hermitian four+vector four+momentum",
    ),
    (Topic::SetSums, "sumset sumsets minkowski+sum minkowski+sums subspaces submodules ideals convex+bodies"),
    (Topic::Differentials, "differential differentials derivation derivations coboundary ito"),
    (Topic::Extended, "extended+real extended+reals possibly+infinite"),
    (Topic::Curves, "curve curves"),
    (Topic::EllipticCurves, "elliptic+curve elliptic+curves group+law weierstrass+equation"),
    (
        Topic::OtherOrder,
        "divisibility+order divisibility+written divisibility+poset divisibility+lattice opposite+category opposite+order reverse+order sharkovsky",
    ),
    (Topic::Branches, "branch branches continued continuing continuation multivalued sheet"),
    (Topic::Adic, "adic adically ultrametric valuation"),
    (Topic::Degrees, "degrees protractor"),
    (
        Topic::IntegerDivision,
        "integer+division floor+division integer+quotient integer+quotients
        truncating python java programming compiler",
    ),
    (
        Topic::BinaryLogarithms,
        "bit bits base+2 base+two binary+logarithm binary+logarithms binary+tree binary+search comparison+sort mergesort
        merge+sort quicksort heapsort shannon",
    ),
    (
        Topic::DecimalLogarithms,
        "decibel decibels ph base+10 base+ten common+logarithm common+logarithms decimal+logarithm",
    ),
];

/// These say something together with the number that follows them.
const NUMBERED: &str =
    "characteristic two base radix positional binary ternary quaternary octal duodecimal dozenal hexadecimal hex";

/// A topic, and the word that must follow for it to count, if any.
type Entry = (Topic, Option<&'static str>);

/// The first words of all cues.
struct Index {
    meanings: FxHashMap<&'static str, Vec<Entry>>,
    sketches: Sketches,
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let mut meanings: FxHashMap<_, Vec<_>> = NUMBERED.split_whitespace().map(|word| (word, Vec::new())).collect();
    for (topic, cues) in CUES {
        for cue in cues.split_whitespace() {
            let (word, next) = cue.split_once('+').map_or((cue, None), |(word, next)| (word, Some(next)));
            meanings.entry(word).or_default().push((topic, next));
        }
    }
    Index { sketches: Sketches::of(meanings.keys().copied()), meanings }
});

/// A word that says something about the topic.
pub struct Mention<'t> {
    pub range: Range<usize>,
    rest: &'t str,
    entries: &'static [Entry],
}

impl<'t> Mention<'t> {
    /// The word after it.
    pub fn next(&self) -> &'t str {
        first_word(&self.rest[self.rest.bytes().take_while(|byte| !byte.is_ascii_alphanumeric()).count()..])
    }

    pub fn topics(&self) -> impl Iterator<Item = Topic> {
        let next = if self.entries.iter().any(|(_, needed)| needed.is_some()) { self.next() } else { "" };
        let fits = move |needed: &str| is_same_token(needed.as_bytes(), next.as_bytes());
        self.entries.iter().filter(move |(_, needed)| needed.is_none_or(fits)).map(|(topic, _)| *topic)
    }
}

fn first_word(text: &str) -> &str {
    &text[..text.bytes().take_while(u8::is_ascii_alphanumeric).count()]
}

/// Hands the cue words of a text in lower case to `found`.
pub fn find_mentions<'t>(text: &'t str, mut found: impl FnMut(Mention<'t>)) {
    let Index { meanings, sketches } = &*INDEX;
    sketches.find(text, |start| {
        let word = first_word(&text[start..]);
        if let Some(entries) = meanings.get(word) {
            let end = start + word.len();
            found(Mention { range: start..end, rest: &text[end..], entries });
        }
    });
}
