//! Derivatives, definite integrals and geometric series.

use num_bigint::BigInt;

use super::context::Context;
use super::eval::not_refuted;
use super::interval::Interval;
use super::poly::Poly;
use super::sign::if_enclosed;
use super::{Binder, Budget, Expr, Op, Rational, Result, Signs, Stop};

const NO_DERIVATIVE: Stop = Stop::Unsupported("only elementary real functions are differentiated");
const NOT_GEOMETRIC: Stop = Stop::Unsupported("only geometric series are summed");
const MAX_DERIVATIVE_SIZE: u64 = 50_000;

impl Context<'_> {
    /// Where `expr` and the result are both defined, the result is its derivative. An expression
    /// that has a result is continuous wherever it is defined.
    pub fn derivative(&self, expr: &Expr, x: &str) -> Result<Expr> {
        self.spend(4 * expr.size())?;
        if expr.any(&|part| matches!(part, Expr::Apply(Op::I | Op::Matrix(_), _))) {
            return Err(NO_DERIVATIVE);
        }
        let room = Budget::new(MAX_DERIVATIVE_SIZE);
        let derivative = differentiate(expr, x, &room);
        self.spend(4 * (MAX_DERIVATIVE_SIZE - room.left()))?;
        derivative.map_err(|stop| if stop == Stop::OutOfWork { Stop::TooLarge } else { stop })
    }

    pub fn derivative_at(&mut self, x: &str, order: u8, point: Poly, body: &Expr) -> Result<Poly> {
        self.real(&point)?;
        let (mut expr, mut value) = (body.clone(), self.at(x, point.clone(), body)?);
        for _ in 0..order {
            expr = self.derivative(&expr, x)?;
            value = self.at(x, point.clone(), &expr)?;
        }
        Ok(value)
    }

    /// The integrand is evaluated over the whole of each closed piece, so a singular one never passes.
    pub fn integral(&mut self, x: &str, from: &Expr, to: &Expr, integrand: &Expr) -> Result<Poly> {
        let (from, to) = (self.scalar(from)?, self.scalar(to)?);
        let pieces = Rational::from(i64::from(self.witness.pieces));
        let length = self.sub(self.real(&to)?, self.real(&from)?)?;
        let step = self.scale(&length, &pieces.recip().ok_or(Stop::Imprecise)?)?;
        let offset = self.unknown(Signs::NOT_NEGATIVE, Ok(Interval { lo: BigInt::ZERO, hi: self.grid.one().hi }));
        self.spend(integrand.size() * self.witness.antiderivatives.len() as u64)?;
        let antiderivative =
            self.witness.antiderivatives.iter().find(|(known, _)| known == integrand).map(|(_, found)| found);
        let slope = antiderivative.map(|antiderivative| self.derivative(antiderivative, x)).transpose()?;
        let mut mean = Interval::point(BigInt::ZERO);
        for index in self.count(&Rational::ZERO, &(&pieces - &Rational::ONE))? {
            let along = |context: &Self, offset: Poly| {
                context.add(context.mul(&step, &context.add(offset, index.clone())?)?, from.clone())
            };
            let piece = along(self, offset.clone())?;
            let height = self.at(x, piece.clone(), integrand)?;
            self.real(&height)?;
            if let Some((antiderivative, slope)) = antiderivative.zip(slope.as_ref()) {
                self.at(x, piece.clone(), antiderivative)?;
                let slope = self.at(x, piece, slope)?;
                if self.signs(&self.sub(&slope, &height)?)? != Signs::ZERO {
                    return Err(Stop::Unsupported("the antiderivative is wrong"));
                }
                continue;
            }
            // Remainder: on a piece of length h, the mean of f is f(middle) + h² f''(ξ)/24. Without f'',
            // it is some value of f.
            let mut estimate = self.enclose(&height)?;
            if let Ok(bend) = self.derivative_at(x, 2, piece, integrand) {
                let middle = self.at(x, along(self, Rational::HALF.into())?, integrand)?;
                let remainder = self.scale(&self.mul(&bend, &self.mul(&step, &step)?)?, &Rational::fraction(1, 24))?;
                estimate = if_enclosed(self.enclose(&self.add(middle, remainder)?))?.unwrap_or(estimate);
            }
            mean = mean.add(&estimate);
        }
        if let Some(antiderivative) = antiderivative {
            let ends = (self.at(x, to, antiderivative)?, self.at(x, from, antiderivative)?);
            return self.sub(&ends.0, &ends.1);
        }
        let total = self.unknown(Signs::ANY, Ok(mean));
        self.mul(&total, &step)
    }

    pub fn geometric_series(&mut self, k: &str, first: &Expr, term: &Expr) -> Result<Poly> {
        if let Expr::Apply(Op::Add, terms) = term
            && term.mentions(k)
        {
            // Parts that diverge may still cancel.
            return terms.iter().try_fold(Poly::default(), |sum, term| {
                let part = self.geometric_series(k, first, term).map_err(not_refuted)?;
                self.add(sum, part)
            });
        }
        let first = self.integer_value(first)?;
        self.spend(term.size().pow(2))?;
        self.require_geometric(k, term).map_err(not_refuted)?;
        let (head, next) =
            (self.at(k, first.clone().into(), term)?, self.at(k, (&first + &Rational::ONE).into(), term)?);
        let ratio = self.div(&next, &head).map_err(not_refuted)?;
        let (one, size) = (Poly::from(Rational::ONE), self.abs(&ratio)?);
        match self.signs(&self.sub(&one, &size)?)? {
            Signs::POSITIVE => self.div(&head, &self.sub(&one, &ratio)?),
            signs if signs.within(Signs::NOT_POSITIVE) => Err(Stop::Undefined("the series diverges")),
            _ => Err(Stop::Imprecise),
        }
    }

    /// By its shape, `term` is a·rᵏ, provided that two consecutive terms are defined.
    fn require_geometric(&mut self, k: &str, term: &Expr) -> Result<()> {
        let exponent = match term {
            _ if !term.mentions(k) => return Ok(()),
            Expr::Apply(Op::Mul, factors) => {
                return factors.iter().try_for_each(|factor| self.require_geometric(k, factor));
            }
            Expr::Apply(Op::Pow, args) => match args.as_slice() {
                [base, exponent] if !exponent.mentions(k) => return self.require_geometric(k, base),
                [base, exponent] if !base.mentions(k) => {
                    let base = self.scalar(base)?;
                    self.power(&base, &Rational::from(-1))?;
                    exponent
                }
                _ => return Err(NOT_GEOMETRIC),
            },
            Expr::Apply(Op::Exp, args) if args.len() == 1 => &args[0],
            _ => return Err(NOT_GEOMETRIC),
        };
        let curvature = self.derivative(&self.derivative(exponent, k)?, k)?;
        let anywhere = self.unknown(Signs::ANY, Err(Stop::Imprecise));
        self.at(k, anywhere.clone(), exponent)?;
        let is_linear = self.at(k, anywhere, &curvature)?.is_zero();
        let has_matrix = term.any(&|part| matches!(part, Expr::Apply(Op::Matrix(_), _)));
        if is_linear && !has_matrix { Ok(()) } else { Err(NOT_GEOMETRIC) }
    }
}

/// Whether the formula for each derivative of `expr` is defined wherever that derivative exists, so that
/// "where defined" may stand for the formula's own conditions. A root or an absolute value spoils
/// that: x|x| has a derivative at 0, and the formula divides by zero there. The exception is an even
/// root of a linear function, at a `point` that is a variable: its domain ends where it vanishes, and a
/// derivative needs both sides.
pub fn is_smooth_where_defined(expr: &Expr, x: &str, point: &Expr) -> bool {
    let is_linear = |inner: &Expr| {
        let slope = differentiate(inner, x, &Budget::new(MAX_DERIVATIVE_SIZE));
        slope.is_ok_and(|slope| !slope.any(&|part| matches!(part, Expr::Variable(_))))
    };
    !expr.any(&|part| match part {
        // 0ˣ has a derivative, but the formula for it has log 0.
        Expr::Apply(Op::Pow, args) if matches!(args.as_slice(), [base, exponent] if exponent.mentions(x) && !matches!(base, Expr::Number(_))) => true,
        Expr::Apply(op @ (Op::Abs | Op::Root | Op::Pow), args)
            if args.first().is_some_and(|inner| inner.mentions(x)) =>
        {
            match (op, args.as_slice()) {
                (Op::Pow, [_, Expr::Number(n)]) if n.is_integer() => false,
                (Op::Root, [inner, Expr::Number(n)]) if n.is_even() => {
                    !is_linear(inner) || !matches!(point, Expr::Variable(_))
                }
                _ => true,
            }
        }
        _ => false,
    })
}

/// `room` counts the nodes that are copied.
fn differentiate(expr: &Expr, x: &str, room: &Budget) -> Result<Expr> {
    room.spend(expr.size())?;
    let differentiate = |inner: &Expr| differentiate(inner, x, room);
    let (op, args) = match expr {
        _ if !expr.mentions(x) => return Ok(0.into()),
        Expr::Apply(op, args) => (*op, args.as_slice()),
        Expr::Bind(Binder::Derivative(order @ ..=16), name, point, body)
            if point.len() == 1 && (name == x || !body.mentions(x)) =>
        {
            let next = Expr::Bind(Binder::Derivative(order + 1), name.clone(), point.clone(), body.clone());
            return Ok(next.times(differentiate(&point[0])?));
        }
        Expr::Bind(..) | Expr::Call(..) => return Err(NO_DERIVATIVE),
        _ => return Ok(1.into()),
    };
    let varying = || args.iter().enumerate().filter(|(_, arg)| arg.mentions(x));
    let outer = match (op, args) {
        (Op::Add, _) => {
            return Ok(Expr::Apply(Op::Add, varying().map(|(_, arg)| differentiate(arg)).collect::<Result<_>>()?));
        }
        (Op::Mul, _) => {
            room.spend(expr.size() * varying().count() as u64)?;
            let term =
                |(at, arg)| Ok(Expr::Apply(Op::Mul, [&args[..at], &[differentiate(arg)?], &args[at + 1..]].concat()));
            return Ok(Expr::Apply(Op::Add, varying().map(term).collect::<Result<_>>()?));
        }
        (Op::Pow, [u, v]) if v.mentions(x) => {
            return Ok(expr.clone().times(differentiate(&v.clone().times(Op::Log.of([u.clone()])))?));
        }
        (Op::Pow, [_, Expr::Number(n)]) if n.sign().is_eq() => 0.into(),
        (Op::Pow, [u, Expr::Number(n)]) => {
            Expr::Number(n.clone()).times(Op::Pow.of([u.clone(), Expr::Number(n - &Rational::ONE)]))
        }
        (Op::Pow, [u, v]) => v.clone().times(Op::Pow.of([u.clone(), v.clone().minus(1.into())])),
        (Op::Root, [u, n]) if !n.mentions(x) => expr.clone().over(n.clone().times(u.clone())),
        (Op::Exp, [_]) => expr.clone(),
        (Op::Log, [u]) => Expr::from(1).over(u.clone()),
        (Op::Cos, [u]) => Op::Cos.of([u.clone().plus(Op::Pi.of([]).over(2.into()))]),
        (Op::Arctan, [u]) => Expr::from(1).over(Op::Pow.of([u.clone(), 2.into()]).plus(1.into())),
        (Op::Abs, [u]) => expr.clone().over(u.clone()),
        _ => return Err(NO_DERIVATIVE),
    };
    Ok(outer.times(differentiate(&args[0])?))
}
