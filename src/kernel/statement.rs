//! What the kernel is asked, and the witness that comes with the question.

use super::{Derivation, Rational};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    Number(Rational),
    Variable(String),
    Apply(Op, Vec<Expr>),
    /// An unknown function of real numbers, which is defined everywhere and real.
    Call(String, Vec<Expr>),
    /// The binder, its variable, its limits, and the body in which the variable is bound.
    Bind(Binder, String, Vec<Expr>, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Pi,
    /// Only as a limit of a binder, where it may also be multiplied by -1.
    Infinity,
    /// The imaginary unit.
    I,
    Add,
    Mul,
    /// `0^0` is 1. A negative base takes only integer exponents.
    Pow,
    /// The radicand, then the degree. An odd root of a negative number is negative.
    Root,
    Exp,
    Log,
    Cos,
    Arctan,
    Abs,
    Floor,
    Max,
    /// `n (n-1) … (n-k+1)`.
    Falling,
    Factorial,
    Binomial,
    Gcd,
    Lcm,
    /// The entries by rows, with this many columns. A tuple is one row.
    Matrix(usize),
    Transpose,
    Det,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binder {
    /// With one limit, the sum runs to infinity.
    Sum,
    Product,
    /// Its limits may be infinite, and its integrand need only be defined strictly between them.
    Integral,
    /// As the variable tends to the one limit, which may be infinite, from above or from below.
    Limit {
        from_above: bool,
    },
    /// The derivative of this order, at the one limit.
    Derivative(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    Divides,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Prop {
    Compare(Relation, Expr, Expr),
    All(Vec<Prop>),
    Not(Box<Prop>),
}

/// For all values of the variables and all unknown functions that satisfy the hypotheses, every
/// expression of `prop` is defined and `prop` holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub variables: Vec<Variable>,
    /// The unknown functions whose values are integers.
    pub integer_functions: Vec<String>,
    pub hypotheses: Vec<Rule>,
    pub prop: Prop,
    /// Leaves out the values at which an expression is undefined, as an identity of rational functions does.
    pub where_defined: bool,
}

/// For all values of `for_all` at which everything `given` is defined and true, so is `then`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    pub for_all: Vec<Variable>,
    pub given: Vec<Prop>,
    pub then: Prop,
}

impl From<Prop> for Rule {
    fn from(then: Prop) -> Self {
        Self { for_all: Vec::new(), given: Vec::new(), then }
    }
}

impl From<Prop> for Statement {
    fn from(prop: Prop) -> Self {
        let (variables, integer_functions, hypotheses) = Default::default();
        Self { variables, integer_functions, hypotheses, prop, where_defined: false }
    }
}

impl Rule {
    pub fn is_plain(&self) -> bool {
        self.for_all.is_empty() && self.given.is_empty()
    }

    pub fn any(&self, test: &impl Fn(&Expr) -> bool) -> bool {
        self.then.any(test) || self.given.iter().any(|condition| condition.any(test))
    }
}

impl Prop {
    /// Whether any part of any side passes the test.
    pub fn any(&self, test: &impl Fn(&Expr) -> bool) -> bool {
        match self {
            Prop::Compare(_, left, right) => left.any(test) || right.any(test),
            Prop::All(parts) => parts.iter().any(|part| part.any(test)),
            Prop::Not(inner) => inner.any(test),
        }
    }

    pub fn negated(&self) -> Prop {
        use Relation::*;
        let pairs = [(Eq, Ne), (Ne, Eq), (Lt, Ge), (Ge, Lt), (Le, Gt), (Gt, Le)];
        match self {
            Prop::Compare(relation, left, right) if let Some(pair) = pairs.iter().find(|pair| pair.0 == *relation) => {
                pair.1.of(left.clone(), right.clone())
            }
            _ => Prop::Not(Box::new(self.clone())),
        }
    }
}

impl Relation {
    pub fn of(self, left: Expr, right: Expr) -> Prop {
        Prop::Compare(self, left, right)
    }
}

/// A real number or an integer. Its bounds may use earlier variables.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variable {
    pub name: String,
    pub integer: bool,
    pub lower: Option<Bound>,
    pub upper: Option<Bound>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bound {
    pub value: Expr,
    pub strict: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Witness {
    /// Enclosures carry this many binary places.
    pub bits: u32,
    /// A value for each variable: the counterexample, or proof that the statement is not vacuous.
    pub point: Vec<Rational>,
    /// Why the statement holds at every other point too.
    pub cover: Cover,
    /// Integrals are checked in this many equal pieces.
    pub pieces: u32,
    /// Integrands and their antiderivatives.
    pub antiderivatives: Vec<(Expr, Expr)>,
    /// A counterexample, in place of `point`: each variable and some values of unknown functions, with
    /// what it equals. A value may use those before it, and a function is 0 wherever it is not listed.
    pub assignment: Vec<(Expr, Expr)>,
    /// In place of `cover`. Beside an assignment, it derives the negation of the statement's `prop`.
    pub derivation: Option<Derivation>,
}

/// An argument over the range of the first variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cover {
    /// Measures from one end of the range, using this many derivatives.
    From {
        upper: bool,
        order: u8,
    },
    /// Tries each integer.
    Each,
    Split(Rational, Box<[Cover; 2]>),
}

impl Default for Witness {
    fn default() -> Self {
        let cover = Cover::From { upper: false, order: 0 };
        let (point, antiderivatives, assignment, derivation) = Default::default();
        Self { bits: 64, point, cover, pieces: 1, antiderivatives, assignment, derivation }
    }
}

impl Variable {
    pub fn named(name: impl Into<String>, integer: bool) -> Self {
        Self { name: name.into(), integer, lower: None, upper: None }
    }

    pub fn expr(&self) -> Expr {
        Expr::Variable(self.name.clone())
    }

    /// Its range as conditions.
    pub fn conditions(&self) -> impl Iterator<Item = Prop> {
        let ends = [(&self.lower, [Relation::Ge, Relation::Gt]), (&self.upper, [Relation::Le, Relation::Lt])];
        ends.into_iter().filter_map(|(bound, relations)| {
            bound.as_ref().map(|bound| relations[usize::from(bound.strict)].of(self.expr(), bound.value.clone()))
        })
    }

    /// Two ranges that cover this one, wherever `at` lies.
    pub fn split(&self, at: &Rational) -> [Variable; 2] {
        let bound = |strict| Some(Bound { value: Expr::Number(at.clone()), strict });
        [Variable { upper: bound(false), ..self.clone() }, Variable { lower: bound(self.integer), ..self.clone() }]
    }
}

impl From<i64> for Expr {
    fn from(value: i64) -> Self {
        Self::Number(value.into())
    }
}

impl Op {
    pub fn of<const N: usize>(self, args: [Expr; N]) -> Expr {
        Expr::Apply(self, args.into())
    }
}

impl Expr {
    pub fn times(self, other: Expr) -> Expr {
        Op::Mul.of([self, other])
    }

    pub fn plus(self, other: Expr) -> Expr {
        Op::Add.of([self, other])
    }

    pub fn minus(self, other: Expr) -> Expr {
        self.plus(Expr::from(-1).times(other))
    }

    pub fn over(self, other: Expr) -> Expr {
        self.times(Op::Pow.of([other, Expr::from(-1)]))
    }

    pub fn bind(binder: Binder, name: &str, limits: impl Into<Vec<Expr>>, body: Expr) -> Expr {
        Expr::Bind(binder, name.to_owned(), limits.into(), Box::new(body))
    }

    /// Its value where the variable `name` is the integer `value`: a sum of one term.
    pub fn at(self, name: &str, value: Expr) -> Expr {
        Expr::bind(Binder::Sum, name, [value.clone(), value], self)
    }

    /// For ∞ and -∞, whether it is the positive one.
    pub fn infinity(&self) -> Option<bool> {
        match self {
            Expr::Apply(Op::Infinity, _) => Some(true),
            Expr::Apply(Op::Mul, factors) if *factors == [Expr::from(-1), Op::Infinity.of([])] => Some(false),
            _ => None,
        }
    }

    pub fn children(&self) -> impl Iterator<Item = &Expr> {
        let (args, body): (&[Expr], _) = match self {
            Expr::Number(_) | Expr::Variable(_) => (&[], None),
            Expr::Apply(_, args) | Expr::Call(_, args) => (args, None),
            Expr::Bind(_, _, limits, body) => (limits, Some(&**body)),
        };
        args.iter().chain(body)
    }

    pub fn any(&self, test: &impl Fn(&Expr) -> bool) -> bool {
        let any = |parts: &[Expr]| parts.iter().any(|part| part.any(test));
        test(self)
            || match self {
                Expr::Number(_) | Expr::Variable(_) => false,
                Expr::Apply(_, args) | Expr::Call(_, args) => any(args),
                Expr::Bind(_, _, limits, body) => any(limits) || body.any(test),
            }
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.any(&|part| matches!(part, Expr::Variable(found) if found == name))
    }

    /// Nodes, with a long number or name counting as many.
    pub fn size(&self) -> u64 {
        let own = match self {
            Expr::Number(number) => 1 + number.bits() / 256,
            Expr::Variable(name) | Expr::Call(name, _) | Expr::Bind(_, name, ..) => 1 + name.len() as u64 / 32,
            Expr::Apply(..) => 1,
        };
        own + self.children().map(Expr::size).sum::<u64>()
    }
}
