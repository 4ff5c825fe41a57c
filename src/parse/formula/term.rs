//! The syntax tree of one side of a relation. It says what is written, and nothing of what letters mean.

use std::borrow::Cow;

use crate::kernel::Rational;

#[derive(Clone, Debug)]
pub struct Term<'a> {
    /// A slice of the file's text, which gives its span.
    pub tex: &'a str,
    pub kind: Kind<'a>,
}

#[derive(Clone, Debug)]
pub enum Kind<'a> {
    Number(Rational),
    Name(Box<Name<'a>>),
    /// Each term with whether it is subtracted.
    Sum(Vec<(bool, Term<'a>)>),
    /// Each factor with how it is joined to those before it.
    Product(Vec<(Join, Term<'a>)>),
    Apply(Function<'a>, Vec<Term<'a>>),
    Big(Box<Big<'a>>),
    /// Each value with the TeX of its condition.
    Cases(Vec<(Term<'a>, &'a str)>),
    Infinity,
    Dots,
    /// Such as `\text{ cm}` after a number, or `\$` before one.
    Unit,
    /// Notation that we do not know. It equals only what is spelt the same.
    Opaque,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Join {
    Beside,
    Dot,
    Cross,
    Over,
}

/// `x`, `\hat\mu_{i,s}`, `f'(x)` or `\mathbb E[X]`.
#[derive(Clone, Debug)]
pub struct Name<'a> {
    /// With its decorations, such as a hat or a star.
    pub letter: Cow<'a, str>,
    pub subscripts: Vec<Term<'a>>,
    pub primes: u8,
    /// What follows in brackets. After a number, that is a factor instead.
    pub arguments: Vec<Term<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function<'a> {
    /// Round or square brackets that only group.
    Brackets,
    Power,
    /// The radicand, and the degree if it is written.
    Root,
    /// A function that we know, by its name. A logarithm may have its base as a second argument.
    Known(&'a str),
    Abs,
    Norm,
    InnerProduct,
    Floor,
    Ceiling,
    Factorial,
    Falling,
    /// The top, and one or more entries below.
    Binomial,
    Remainder,
    Percent,
    Degrees,
    Transpose,
    /// The entries by rows, with this many columns.
    Matrix(usize),
    Tuple,
    Set,
}

/// Something that binds a letter.
#[derive(Clone, Debug)]
pub struct Big<'a> {
    /// Such as `sum`, `int`, `lim` or `sup`; `d` or `partial` for a derivative, and `|` for the bar of an antiderivative.
    pub operator: &'a str,
    pub letter: Option<Cow<'a, str>>,
    pub range: Range<'a>,
    pub body: Term<'a>,
}

#[derive(Clone, Debug)]
pub enum Range<'a> {
    /// Each end with the integer to add to it, as for `k < n`.
    Between([(Term<'a>, i64); 2]),
    /// A limit's target, and whether it is approached from above if that is said.
    Towards(Term<'a>, Option<bool>),
    /// The order of a derivative.
    Order(u8),
    /// The TeX of a range that we do not read, such as `i \in I`.
    Other(&'a str),
}

impl<'a> Term<'a> {
    pub fn as_name(&self) -> Option<&Name<'a>> {
        if let Kind::Name(name) = &self.kind { Some(name) } else { None }
    }

    /// The letter, if that is all that it is.
    pub fn as_letter(&self) -> Option<&Cow<'a, str>> {
        self.as_name()
            .filter(|name| name.subscripts.is_empty() && name.primes == 0 && name.arguments.is_empty())
            .map(|name| &name.letter)
    }

    /// Visits it and its parts, outermost first, for as long as `visit` asks for more.
    pub fn walk<'t>(&'t self, visit: &mut impl FnMut(&'t Term<'a>) -> bool) {
        if !visit(self) {
            return;
        }
        match &self.kind {
            Kind::Name(name) => name.subscripts.iter().chain(&name.arguments).for_each(|part| part.walk(visit)),
            Kind::Sum(terms) => terms.iter().for_each(|(_, part)| part.walk(visit)),
            Kind::Product(factors) => factors.iter().for_each(|(_, part)| part.walk(visit)),
            Kind::Apply(_, parts) => parts.iter().for_each(|part| part.walk(visit)),
            Kind::Cases(cases) => cases.iter().for_each(|(part, _)| part.walk(visit)),
            Kind::Big(big) => {
                match &big.range {
                    Range::Between(ends) => ends.iter().for_each(|(end, _)| end.walk(visit)),
                    Range::Towards(target, _) => target.walk(visit),
                    Range::Order(_) | Range::Other(_) => {}
                }
                big.body.walk(visit);
            }
            Kind::Number(_) | Kind::Infinity | Kind::Dots | Kind::Unit | Kind::Opaque => {}
        }
    }

    pub fn any(&self, test: impl Fn(&Term<'a>) -> bool) -> bool {
        let mut is_found = false;
        self.walk(&mut |part| {
            is_found = is_found || test(part);
            !is_found
        });
        is_found
    }
}
