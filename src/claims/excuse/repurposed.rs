//! Familiar notation that an item uses for something else, so that real arithmetic neither proves nor refutes it.

use super::Excuse;
use super::notation::{is_digits, is_fraction, is_only_brackets, is_whole_literal};
use super::suspect::Suspect;
use crate::claims::text::reader::Reader;
use crate::claims::text::topics::Topic;
use crate::kernel::{Expr, Op, Rational, Relation};
use crate::parse::formula::Sign;

impl Suspect<'_> {
    pub fn repurposed(&self, reader: &Reader) -> Option<Excuse> {
        let (link, holds) = (self.link, self.evidence.holds());
        let topic = |topic, fits: bool, reason| {
            Some(Excuse::other_structure(reason, fits.then(|| reader.vocabulary().find(topic))??))
        };
        let sides = [link.left, link.right];
        let is_bracketed = |test: fn(&str) -> bool| {
            sides
                .iter()
                .any(|&side| self.passage.tex(side).ends_with(')') && is_only_brackets(&self.spelling(side), test))
        };
        let has_tuple = self.has_tuple();
        let is_on_curve = || has_tuple && link.is_equation() && self.any_part(combines_pairs);
        let is_order = matches!(link.sign, Sign::Is(Relation::Lt | Relation::Le | Relation::Gt | Relation::Ge))
            && sides.iter().all(|&side| is_whole_literal(self.passage.tex(side)));
        // An item about another order also counts, so a true comparison is doubted only where that order is named.
        let order = || match holds {
            true => reader.find_near(&[Topic::OtherOrder], self.place),
            false => reader.vocabulary().find(Topic::OtherOrder),
        };
        topic(Topic::Permutations, is_bracketed(is_digits), "digits in brackets are a cycle or an ideal")
            .or_else(|| {
                let reason = "a fraction in brackets is a Legendre or Jacobi symbol";
                let has_letters = self.is_open() && self.tex().contains("(\\frac");
                topic(Topic::QuadraticSymbols, has_letters || is_bracketed(is_fraction), reason)
            })
            .or_else(|| {
                let is_dot_product = has_tuple && self.tex().contains("\\cdot") && self.any_part(is_transpose);
                topic(Topic::OtherMetric, is_dot_product, "the dot can be another inner product")
            })
            .or_else(|| {
                // An item on primes depends on valuations without measuring by them.
                let is_in_text = || {
                    reader
                        .vocabulary()
                        .find(Topic::Adic)
                        .is_some_and(|cue| self.passage.body.block_at(cue.start).is_some())
                };
                let reason = "the bars can be a p-adic absolute value";
                topic(Topic::Adic, self.any_part(is_size_of_integer) && is_in_text(), reason)
            })
            .or_else(|| {
                let is_finite = || reader.vocabulary().has(Topic::Modular);
                let reason = "the pairs can be points that add by the group law of a curve";
                topic(Topic::EllipticCurves, is_on_curve(), reason)
                    .or_else(|| topic(Topic::Curves, is_on_curve() && is_finite(), reason))
            })
            .or_else(|| {
                Some(Excuse::other_structure("the item orders its numbers in another way", is_order.then(order)??))
            })
    }
}

fn is_transpose(part: &Expr) -> bool {
    matches!(part, Expr::Apply(Op::Transpose, _))
}

/// `|7|`, which nobody writes for 7.
fn is_size_of_integer(part: &Expr) -> bool {
    matches!(part, Expr::Apply(Op::Abs, args) if matches!(&args[..], [Expr::Number(number)] if *number > Rational::ONE))
}

/// A sum or a multiple of pairs.
fn combines_pairs(part: &Expr) -> bool {
    let is_pair = |arg: &Expr| matches!(arg, Expr::Apply(Op::Matrix(_), entries) if entries.len() == 2);
    matches!(part, Expr::Apply(Op::Add | Op::Mul, args) if args.iter().any(is_pair))
}
