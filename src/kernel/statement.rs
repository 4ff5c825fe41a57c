//! What the kernel is asked, and the witness that comes with the question.

use super::Rational;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    Number(Rational),
    Variable(String),
    Apply(Op, Vec<Expr>),
    /// The binder, its variable, its limits, and the body in which the variable is bound.
    Bind(Binder, String, Vec<Expr>, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Pi,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binder {
    /// With one limit, the sum runs to infinity.
    Sum,
    Product,
    Integral,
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

/// For all values of the variables, every expression of `prop` is defined and `prop` holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub variables: Vec<Variable>,
    pub prop: Prop,
    /// Leaves out the values at which an expression is undefined, as an identity of rational functions does.
    pub where_defined: bool,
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
        Self { bits: 64, point: Vec::new(), cover, pieces: 1, antiderivatives: Vec::new() }
    }
}

impl Variable {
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

    pub fn children(&self) -> impl Iterator<Item = &Expr> {
        let (args, body): (&[Expr], _) = match self {
            Expr::Number(_) | Expr::Variable(_) => (&[], None),
            Expr::Apply(_, args) => (args, None),
            Expr::Bind(_, _, limits, body) => (limits, Some(&**body)),
        };
        args.iter().chain(body)
    }

    pub fn any(&self, test: &impl Fn(&Expr) -> bool) -> bool {
        let any = |parts: &[Expr]| parts.iter().any(|part| part.any(test));
        test(self)
            || match self {
                Expr::Number(_) | Expr::Variable(_) => false,
                Expr::Apply(_, args) => any(args),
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
            Expr::Variable(name) | Expr::Bind(_, name, ..) => 1 + name.len() as u64 / 32,
            Expr::Apply(..) => 1,
        };
        own + self.children().map(Expr::size).sum::<u64>()
    }
}
