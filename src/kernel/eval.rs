//! From an expression to its value. Every argument is evaluated, so nothing undefined can cancel.

use super::calculus::is_smooth_where_defined;
use super::context::{Atom, Context};
use super::matrix::{Matrix, SHAPES_DIFFER};
use super::poly::Poly;
use super::{Binder, Expr, Op, Rational, Result, Signs, Stop};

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
            Expr::Call(name, args) => self.call(name, args).map(Matrix::from),
            Expr::Bind(binder, name, limits, body) => self.bind(*binder, name, limits, body).map(Matrix::from),
        };
        self.depth -= 1;
        value
    }

    fn variable(&mut self, name: &str) -> Result<Poly> {
        self.spend(self.bindings.len() as u64)?;
        if let Some((_, value)) = self.bindings.iter().rfind(|(bound, _)| bound == name) {
            return self.scale(value, &Rational::ONE);
        }
        let variables = self.statement.map_or(&[][..], |statement| &statement.variables);
        self.spend(variables.len() as u64)?;
        let at = variables.iter().rposition(|variable| variable.name == name);
        self.unfold(Atom::Variable(at.ok_or(Stop::Unsupported("a variable has no range"))?))
    }

    fn call(&mut self, name: &str, args: &[Expr]) -> Result<Poly> {
        let args = args.iter().map(|arg| self.real_value(arg)).collect::<Result<Vec<_>>>()?;
        match self.statement {
            Some(_) => self.unfold(Atom::Call(name.to_owned(), args)),
            None => self.tabulated(name, &args).map(Option::unwrap_or_default),
        }
    }

    /// The value that a counterexample lists for an unknown function.
    pub fn tabulated(&mut self, name: &str, args: &[Poly]) -> Result<Option<Poly>> {
        let table = self.table.as_ref().ok_or(Stop::Unsupported("an unknown function has no value"))?;
        self.spend(8 * table.len() as u64)?;
        let rows: Vec<_> = table.iter().filter(|row| row.0 == name && row.1.len() == args.len()).cloned().collect();
        for (_, listed, value) in rows {
            let mut distance = Signs::ZERO;
            for (a, b) in listed.iter().zip(args) {
                distance = distance.plus(self.signs(&self.sub(a, b)?)?.squared());
            }
            match distance {
                Signs::ZERO => return Ok(Some(value)),
                Signs::POSITIVE => {}
                _ => return Err(Stop::Imprecise),
            }
        }
        Ok(None)
    }

    /// The atom, or what it has been shown to equal.
    fn unfold(&mut self, atom: Atom) -> Result<Poly> {
        let atom = self.intern(atom);
        self.spend(self.equals.len() as u64)?;
        let Some((_, value)) = self.equals.iter().find(|(known, _)| *known == atom).cloned() else {
            return Ok(Poly::power_of(atom, Rational::ONE));
        };
        // Its letters are the statement's, whatever is bound here.
        let bindings = std::mem::take(&mut self.bindings);
        let value = self.assuming(true, |context| context.scalar(&value));
        self.bindings = bindings;
        value
    }

    pub fn real_value(&mut self, expr: &Expr) -> Result<Poly> {
        let value = self.scalar(expr)?;
        self.real(&value)?;
        Ok(value)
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
            (Op::Floor, [x]) => self.open_floor(x),
            (Op::Root, [x, degree]) => self.integer(degree).and_then(|degree| self.root(x, &degree)),
            (Op::Factorial, [n]) => self.factorial(n),
            (Op::Falling, [n, k]) => self.integer(k).and_then(|k| self.falling(n, &k)),
            (Op::Binomial, [n, k]) => self.open_binomial(n, k),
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
            return self.finite(binder, name, [first, last], body);
        }
        self.spend(4 * body.size())?;
        let is_symbolic = self.statement.is_some();
        // Series and integrals need their terms to be shown defined.
        match (binder, limits) {
            (Binder::Sum, [first]) => match self.assuming(false, |context| context.geometric_series(name, first, body))
            {
                Err(Stop::Unsupported(_) | Stop::Imprecise) if is_symbolic => self.open_series(name, first, body),
                sum => sum,
            },
            (Binder::Integral, [from, to]) if is_symbolic => {
                self.open_integral(name, [from, to], body).map_err(not_refuted)
            }
            (Binder::Integral, [from, to]) => {
                self.assuming(false, |context| context.integral(name, from, to, body)).map_err(not_refuted)
            }
            (Binder::Limit { from_above }, [target]) => self.limit(name, target, from_above, body).map_err(not_refuted),
            (Binder::Derivative(order), [point]) => {
                let value = self.scalar(point).map_err(not_refuted)?;
                let is_defined = self.where_defined && is_smooth_where_defined(body, name, point);
                self.assuming(is_defined, |context| context.derivative_at(name, order, value, body))
                    .map_err(not_refuted)
            }
            _ => Err(MALFORMED),
        }
    }
}

/// An integral or a derivative may exist although the formula for it breaks down.
pub fn not_refuted(stop: Stop) -> Stop {
    if let Stop::Undefined(why) = stop { Stop::Unsupported(why) } else { stop }
}
