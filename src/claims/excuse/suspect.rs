//! A link that the kernel has decided, and its shape.

use crate::claims::claim::Evidence;
use crate::claims::decide::link::Link;
use crate::claims::text::passage::Passage;
use crate::kernel::{self, Budget, Expr, Op, Rational};
use crate::parse::formula::has_matrix;

/// A link that the kernel has decided, in its place.
pub struct Suspect<'a> {
    pub passage: &'a Passage<'a>,
    pub place: usize,
    pub link: &'a Link,
    pub evidence: &'a Evidence,
}

pub const WORK: u64 = 1_000_000;

pub fn is_fractional_power(part: &Expr) -> bool {
    let is_fraction = |part: &Expr| matches!(part, Expr::Number(number) if !number.is_integer());
    matches!(part, Expr::Apply(Op::Pow, args) if args.last().is_some_and(|exponent| exponent.any(&is_fraction)))
}

impl Suspect<'_> {
    pub fn tex(&self) -> &str {
        self.passage.tex(self.link.span())
    }

    pub fn any_part(&self, test: impl Fn(&Expr) -> bool) -> bool {
        self.evidence.sides().is_some_and(|(left, right)| left.any(&test) || right.any(&test))
    }

    /// It has only sums, products and powers, which every ring has.
    pub fn is_ring_like(&self) -> bool {
        use Op::{Add, Binomial, Det, Factorial, Matrix, Mul, Pow, Transpose};
        let is_ring_operation =
            |op: &Op| matches!(op, Add | Mul | Pow | Matrix(_) | Transpose | Det | Factorial | Binomial);
        !self.tex().contains('.')
            && !self.tex().contains("\\iota")
            && !self.any_part(|part| {
                matches!(part, Expr::Apply(op, _) if !is_ring_operation(op)) || is_fractional_power(part)
            })
    }

    /// Whether it has variables.
    pub fn is_open(&self) -> bool {
        !self.evidence.statement.variables.is_empty()
    }

    pub fn has_tuple(&self) -> bool {
        self.evidence.sides().is_some_and(|(left, right)| has_matrix(left) || has_matrix(right))
    }

    /// The entries of both sides, where they are all rational.
    pub fn exact_values(&self) -> Option<Vec<(Rational, Rational)>> {
        let Evidence { statement, witness, .. } = self.evidence;
        let entries = |side| {
            let bounds = kernel::bounds(side, &statement.variables, witness, &Budget::new(WORK)).ok()?;
            bounds.entries.into_iter().map(|[(lo, hi), _]| (lo == hi).then_some(lo)).collect::<Option<Vec<_>>>()
        };
        let (left, right) = self.evidence.sides()?;
        Some(entries(left)?.into_iter().zip(entries(right)?).collect())
    }

    pub fn numerals(&self) -> impl Iterator<Item = &str> {
        self.tex().split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty())
    }
}
