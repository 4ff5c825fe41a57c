//! Whether a claim's letters may be treated as the real numbers that the kernel takes them for.

use std::cell::LazyCell;

use super::binding::{Kind, Says};
use super::letters::is_opaque;
use super::link::Proposition;
use crate::kernel::{Binder, Expr, Op, Prop, Relation};
use crate::parse::formula::{free_variables, has_matrix, letters_in};
use crate::prove::any_part;

/// What a letter can be taken for when the text does not say.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// It is in a ring: not an ordinal, a cardinal, a truth value or a tropical number.
    pub has_arithmetic: bool,
    pub commutes: bool,
    pub is_real: bool,
    /// Unless it does, `i` may be imaginary.
    pub introduces_i: bool,
    /// A capital may be a set that is added point by point.
    pub adds_sets: bool,
    /// `d` may be an operator.
    pub has_differentials: bool,
}

impl Setting {
    pub const REAL: Self = Self {
        has_arithmetic: true,
        commutes: true,
        is_real: true,
        introduces_i: true,
        adds_sets: false,
        has_differentials: false,
    };
}

/// `is_object` says whether the text introduces a letter as some other thing: a word, a body, a generator.
pub fn why_not_numbers(
    proposition: &Proposition,
    setting: impl FnOnce() -> Setting,
    is_object: impl Fn(&str) -> bool,
) -> Option<&'static str> {
    let setting = LazyCell::new(setting);
    let is_typed = |name: &str| proposition.is_typed(name);
    let is_complex = |name: &str| proposition.says(name, |says| matches!(says, Says::Kind(Kind::Complex)));
    let names = || proposition.variables.iter().map(|variable| variable.name.as_str());
    let objects: Vec<_> = names()
        .filter(|name| (proposition.is_partial || is_opaque(name)) && !is_typed(name) && is_object(name))
        .collect();
    let is_bounded = |name: &str| proposition.says(name, |says| matches!(says, Says::Bound { .. }));
    let is_number = |name: &str| is_typed(name) || is_bounded(name) && !objects.contains(&name);
    let is_block = |name: &str| is_opaque(name.split('(').next().unwrap_or(name));
    let is_other = |name: &str| match name {
        _ if is_number(name) => false,
        "d" => setting.has_differentials,
        _ => is_order_of_growth(name) || is_block(name) && !name.contains('(') && setting.adds_sets,
    };
    if objects.iter().any(|name| is_opaque(name))
        || names().any(is_other)
        || !names().all(is_typed) && !setting.has_arithmetic
    {
        return Some("its letters may not be numbers here");
    }
    // Capitals are matrices or sets as often as not. A function's value is what a small letter is.
    let commutes = |name: &str| is_number(name) || setting.commutes && !objects.contains(&name) && !is_block(name);
    let is_real = |name: &str| {
        !is_complex(name)
            && (is_number(name) || (name != "i" || setting.introduces_i) && setting.is_real && commutes(name))
    };
    if is_law(&proposition.strict) && proposition.used.is_empty() {
        return Some("it states a law of multiplication, and nothing says that its letters are numbers");
    }
    if names().all(is_real) {
        return None;
    }
    let is_ordered = !matches!(proposition.strict, Prop::Compare(Relation::Eq, ..));
    if is_ordered || any_part(&proposition.strict, |part| !is_ring_operation(part) && !letters(part).all(is_real)) {
        return Some("nothing says that its letters are real numbers");
    }
    let needs_commuting = |part: &Expr| {
        let mut factors: Vec<Vec<&str>> = match part {
            Expr::Apply(Op::Mul, args) => {
                args.iter().map(|arg| letters(arg).filter(|name| !commutes(name)).collect()).collect()
            }
            Expr::Apply(Op::Pow, _) => vec![letters(part).filter(|name| !commutes(name)).collect(); 2],
            // Capitals among the entries may be blocks.
            Expr::Apply(Op::Det | Op::Transpose, _) => {
                return letters(part).any(|name| !is_number(name) && is_block(name));
            }
            _ => return false,
        };
        factors.retain(|factor| !factor.is_empty());
        factors.len() > 1 && factors.iter().flatten().any(|name| *name != factors[0][0])
            || has_matrix(part) && factors.iter().flatten().any(|name| is_opaque(name))
    };
    any_part(&proposition.strict, needs_commuting).then_some("nothing says that its letters commute")
}

/// In prose, `\int f\,dx` leaves out the argument of `f`, and `d\mu` is a measure.
pub fn why_not_calculus(proposition: &Proposition, is_object: impl Fn(&str) -> bool) -> Option<&'static str> {
    let may_be_function = |name: &str| {
        let letter = letters_in(name).next().unwrap_or_default();
        let is_usual = matches!(letter, "f" | "g" | "h" | "u" | "v" | "w" | "F" | "G" | "\\phi" | "\\varphi" | "\\psi");
        !name.contains('(') && !proposition.is_typed(name) && (is_usual || is_object(name))
    };
    let is_misread = |part: &Expr| match part {
        Expr::Bind(Binder::Integral, bound, _, body) => {
            let is_measure = matches!(bound.as_str(), "\\mu" | "\\nu")
                || is_opaque(bound) && bound.contains('_')
                || is_object(bound);
            is_measure || letters(body).any(|name| name != bound && may_be_function(name))
        }
        Expr::Bind(Binder::Derivative(_), bound, _, body) => letters(body)
            .any(|name| name != bound && (may_be_function(name) || name == "y" && !proposition.is_typed(name))),
        _ => false,
    };
    any_part(&proposition.strict, is_misread)
        .then_some("a letter in its integral or derivative may be a function or a measure")
}

/// `O(n)` stands for another function each time.
fn is_order_of_growth(name: &str) -> bool {
    name.split_once('(')
        .is_some_and(|(symbol, _)| matches!(symbol.split('_').next(), Some("O" | "o" | "\\Theta" | "\\Omega")))
}

/// `ab = ba` or `(ab)c = a(bc)`, which is only worth saying where it can fail.
fn is_law(prop: &Prop) -> bool {
    let is_word = |side: &Expr| {
        matches!(side, Expr::Apply(..))
            && !side.any(&|part| !matches!(part, Expr::Variable(_) | Expr::Apply(Op::Mul, _)))
    };
    matches!(prop, Prop::Compare(Relation::Eq, left, right) if left != right && is_word(left) && is_word(right))
}

fn letters(expr: &Expr) -> impl Iterator<Item = &str> {
    let mut found = Vec::new();
    free_variables(expr, &mut found);
    found.into_iter()
}

/// Whether a real identity that uses it holds over every commutative ring in which it makes sense, as one
/// between power series does.
fn is_ring_operation(expr: &Expr) -> bool {
    match expr {
        Expr::Apply(Op::Pow, args) => {
            args.get(1).is_some_and(|exponent| matches!(exponent, Expr::Number(n) if n.is_integer()))
        }
        Expr::Apply(op, args) => {
            args.is_empty()
                || matches!(op, Op::Add | Op::Mul | Op::Matrix(_) | Op::Transpose | Op::Det | Op::Exp | Op::Cos)
        }
        Expr::Bind(binder, ..) => *binder != Binder::Integral,
        _ => true,
    }
}
