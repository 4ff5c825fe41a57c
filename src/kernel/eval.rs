//! From an expression to its value. Every argument is evaluated, so nothing undefined can cancel.

use super::calculus::is_smooth_where_defined;
use super::context::{Atom, Context};
use super::matrix::{Matrix, SHAPES_DIFFER};
use super::poly::Poly;
use super::{Binder, Expr, Op, Rational, Result, Stop};

const MAX_DEPTH: usize = 200;
pub const MALFORMED: Stop = Stop::Unsupported("an operation has the wrong number of arguments");

impl Context<'_> {
    pub fn scalar(&mut self, expr: &Expr) -> Result<Poly> {
        let Matrix { mut entries, .. } = self.value(expr)?;
        entries.pop().filter(|_| entries.is_empty()).ok_or(SHAPES_DIFFER)
    }

    pub fn integer_value(&mut self, expr: &Expr) -> Result<Rational> {
        let value = self.scalar(expr)?;
        self.integer(&value)
    }

    pub fn value(&mut self, expr: &Expr) -> Result<Matrix> {
        self.spend(16)?;
        if self.depth.max(self.deepest_atom) >= MAX_DEPTH {
            return Err(Stop::TooLarge);
        }
        self.depth += 1;
        let value = match expr {
            Expr::Number(number) => self.spend(number.bits() / 64).map(|()| Poly::from(number.clone()).into()),
            Expr::Variable(name) => self.variable(name).map(Matrix::from),
            Expr::Apply(op, args) => self.apply(*op, args),
            Expr::Bind(binder, name, limits, body) => self.bind(*binder, name, limits, body).map(Matrix::from),
        };
        self.depth -= 1;
        value
    }

    fn variable(&self, name: &str) -> Result<Poly> {
        self.spend(self.bindings.len() as u64)?;
        let (_, value) = self
            .bindings
            .iter()
            .rfind(|(bound, _)| bound == name)
            .ok_or(Stop::Unsupported("a variable has no range"))?;
        self.scale(value, &Rational::ONE)
    }

    fn apply(&mut self, op: Op, args: &[Expr]) -> Result<Matrix> {
        match (op, args) {
            (Op::Add | Op::Mul, [first, rest @ ..]) => rest.iter().try_fold(self.value(first)?, |left, arg| {
                let right = self.value(arg)?;
                if op == Op::Add { self.matrix_sum(left, right) } else { self.matrix_product(&left, &right) }
            }),
            (Op::Pow, [base, exponent]) => {
                let (base, exponent) = (self.value(base)?, self.scalar(exponent)?);
                if let Some(base) = base.as_scalar() {
                    return self.pow(base, &exponent).map(Matrix::from);
                }
                let exponent = self.integer(&exponent)?;
                self.matrix_power(&base, &exponent)
            }
            (Op::Matrix(columns @ 1..), [_, ..]) if args.len().is_multiple_of(columns) => {
                Ok(Matrix { columns, entries: args.iter().map(|arg| self.scalar(arg)).collect::<Result<_>>()? })
            }
            (Op::Transpose, [matrix]) => {
                let matrix = self.value(matrix)?;
                self.matrix_product(&Poly::from(Rational::ONE).into(), &matrix).map(|paid| paid.transposed())
            }
            (Op::Det, [matrix]) => {
                let matrix = self.value(matrix)?;
                Ok(self.determinant_and_adjugate(&matrix)?.0.into())
            }
            _ => {
                let values = args.iter().map(|arg| self.scalar(arg)).collect::<Result<Vec<_>>>()?;
                self.function(op, &values).map(Matrix::from)
            }
        }
    }

    fn function(&mut self, op: Op, args: &[Poly]) -> Result<Poly> {
        match (op, args) {
            (Op::Pi, []) => Ok(self.atom(Atom::Pi)),
            (Op::I, []) => Ok(self.i()),
            (Op::Exp, [x]) => self.exp(x),
            (Op::Log, [x]) => self.log(x),
            (Op::Cos, [x]) => self.cos(x),
            (Op::Arctan, [x]) => self.arctan(x),
            (Op::Abs, [x]) => self.abs(x),
            (Op::Floor, [x]) => self.floor(x).map(Poly::from),
            (Op::Root, [x, degree]) => self.integer(degree).and_then(|degree| self.root(x, &degree)),
            (Op::Factorial, [n]) => match self.integer(n)? {
                n if n.sign().is_lt() => Err(Stop::Undefined("the factorial of a negative number")),
                n => self.falling(&n.clone().into(), &n),
            },
            (Op::Falling, [n, k]) => self.integer(k).and_then(|k| self.falling(n, &k)),
            (Op::Binomial, [n, k]) => self.integer(k).and_then(|k| self.binomial(n, &k)),
            // max(a, b) = (a + b + |a - b|)/2.
            (Op::Max, [first, rest @ ..]) => rest.iter().try_fold(self.real(first)?.clone(), |a, b| {
                let gap = self.abs(&self.sub(&a, self.real(b)?)?)?;
                self.scale(&self.add(self.add(a, gap)?, b.clone())?, &Rational::HALF)
            }),
            (Op::Gcd | Op::Lcm, [first, rest @ ..]) => {
                let mut result = self.integer(first)?.abs();
                for arg in rest {
                    let next = self.integer(arg)?;
                    let (divisor, multiple) = self.gcd_and_lcm(&result, &next)?;
                    result = if op == Op::Gcd { divisor } else { multiple };
                }
                Ok(result.into())
            }
            _ => Err(MALFORMED),
        }
    }

    pub fn at(&mut self, name: &str, value: Poly, body: &Expr) -> Result<Poly> {
        self.with(name, value, |context| context.scalar(body))
    }

    fn bind(&mut self, binder: Binder, name: &str, limits: &[Expr], body: &Expr) -> Result<Poly> {
        if let (Binder::Sum | Binder::Product, [first, last]) = (binder, limits) {
            let (first, last) = (self.integer_value(first)?, self.integer_value(last)?);
            let empty = Rational::from(i64::from(binder == Binder::Product));
            return self.count(&first, &last)?.try_fold(empty.into(), |total, index| {
                let term = self.at(name, index, body)?;
                if binder == Binder::Sum { self.add(total, term) } else { self.mul(&total, &term) }
            });
        }
        self.spend(4 * body.size())?;
        // Series and integrals need their terms to be shown defined.
        let assumed = std::mem::take(&mut self.where_defined);
        let value = match (binder, limits) {
            (Binder::Sum, [first]) => self.geometric_series(name, first, body),
            (Binder::Integral, [from, to]) => self.integral(name, from, to, body).map_err(not_refuted),
            (Binder::Derivative(order), [point]) => {
                self.where_defined = assumed;
                let value = self.scalar(point);
                self.where_defined = assumed && is_smooth_where_defined(body, name, point);
                value.and_then(|point| self.derivative_at(name, order, point, body)).map_err(not_refuted)
            }
            _ => Err(MALFORMED),
        };
        self.where_defined = assumed;
        value
    }
}

/// An integral or a derivative may exist although the formula for it breaks down.
pub fn not_refuted(stop: Stop) -> Stop {
    if let Stop::Undefined(why) = stop { Stop::Unsupported(why) } else { stop }
}
