//! Guesses antiderivatives, which the kernel checks by differentiating them.

use super::is_integral;
use super::univariate::{Polynomial, rational_function};
use crate::kernel::{Expr, Op, Rational};

const MAX_INTEGRAND_SIZE: u64 = 400;
const MAX_INTEGRALS: usize = 32;

/// Adds what it can find for the integrals in `expr`, and says whether there is any integral.
pub fn collect(expr: &Expr, found: &mut Vec<(Expr, Expr)>) -> bool {
    if let Expr::Bind(_, x, _, integrand) = expr
        && is_integral(expr)
        && integrand.size() <= MAX_INTEGRAND_SIZE
        && found.len() < MAX_INTEGRALS
        && found.iter().all(|(known, _)| known != &**integrand)
    {
        found.extend(integrate(integrand, x).map(|antiderivative| ((**integrand).clone(), antiderivative)));
    }
    expr.children().fold(is_integral(expr), |any, child| collect(child, found) | any)
}

pub fn integrate(f: &Expr, x: &str) -> Option<Expr> {
    let variable = Expr::Variable(x.to_owned());
    if let Some((numer, denom)) = rational_function(f, x) {
        return partial_fractions(numer, denom, &variable);
    }
    let Expr::Apply(op, args) = f else { return (!f.mentions(x)).then(|| f.clone().times(variable)) };
    let (varying, constant): (Vec<_>, Vec<_>) = args.iter().cloned().partition(|arg| arg.mentions(x));
    let raised = |u: &Expr, n: Expr| Op::Pow.of([u.clone(), n.clone().plus(1.into())]).over(n.plus(1.into()));
    let (u, outer) = match (op, args.as_slice()) {
        _ if varying.is_empty() => return Some(f.clone().times(variable)),
        (Op::Add, _) => {
            return Some(Expr::Apply(Op::Add, args.iter().map(|term| integrate(term, x)).collect::<Option<_>>()?));
        }
        (Op::Mul, _) if !constant.is_empty() => {
            let rest = if let [only] = varying.as_slice() { only.clone() } else { Expr::Apply(Op::Mul, varying) };
            return Some(Expr::Apply(Op::Mul, constant).times(integrate(&rest, x)?));
        }
        // x·exp(u) with u = ax² + b is the derivative of exp(u), over 2a.
        // By parts.
        (Op::Mul, [a, b]) if *a == variable && *b == Op::Log.of([variable.clone()]) => {
            return Some(raised(a, 1.into()).times(b.clone().minus(Expr::from(1).over(2.into()))));
        }
        (Op::Mul, [a, b])
            if let Some((_, whole @ Expr::Apply(Op::Exp, inner))) =
                [(a, b), (b, a)].into_iter().find(|(factor, _)| **factor == variable) =>
        {
            let at = |point: i64| inner[0].clone().at(x, point.into());
            return (!inner[0].any(&|part| matches!(part, Expr::Bind(..))))
                .then(|| whole.clone().over(at(1).minus(at(0)).times(2.into())));
        }
        (Op::Exp, [u]) => (u, f.clone()),
        (Op::Cos, [u]) => (u, Op::Cos.of([u.clone().minus(Op::Pi.of([]).over(2.into()))])),
        (Op::Log, [u]) => (u, u.clone().times(f.clone().minus(1.into()))),
        (Op::Root, [u, degree]) if !degree.mentions(x) => (u, raised(u, Expr::from(1).over(degree.clone()))),
        (Op::Pow, [u, n]) if !n.mentions(x) && *n != Expr::from(-1) => (u, raised(u, n.clone())),
        _ => return None,
    };
    Some(outer.over(slope(u, x)?))
}

/// `a`, where `u` is `ax + b`.
fn slope(u: &Expr, x: &str) -> Option<Expr> {
    let Expr::Apply(op @ (Op::Add | Op::Mul), args) = u else {
        return matches!(u, Expr::Variable(_)).then(|| 1.into());
    };
    let (varying, mut constant): (Vec<_>, Vec<_>) = args.iter().cloned().partition(|arg| arg.mentions(x));
    let [only] = varying.as_slice() else { return None };
    if *op == Op::Add {
        constant.clear();
    }
    constant.push(slope(only, x)?);
    Some(Expr::Apply(Op::Mul, constant))
}

/// Peels off one linear factor of the denominator at a time, until at most a quadratic is left.
fn partial_fractions(mut numer: Polynomial, mut denom: Polynomial, x: &Expr) -> Option<Expr> {
    let number = Expr::Number;
    let mut terms = Vec::new();
    while let Some(root) = denom.root() {
        let factor = Polynomial::new(vec![-&root, Rational::ONE]);
        let (mut cofactor, mut multiplicity) = (denom.clone(), 0i64);
        while cofactor.at(&root).sign().is_eq() {
            (cofactor, multiplicity) = (cofactor.divide(&factor)?.0, multiplicity + 1);
        }
        let residue = &numer.at(&root) * &cofactor.at(&root).recip()?;
        let u = factor.to_expr(x);
        let term = if multiplicity == 1 {
            Op::Log.of([Op::Abs.of([u])])
        } else {
            Op::Pow.of([u, (1 - multiplicity).into()]).over((1 - multiplicity).into())
        };
        terms.push(number(residue.clone()).times(term));
        numer = numer.add(&cofactor.scale(&-&residue)).divide(&factor)?.0;
        denom = denom.divide(&factor)?.0;
    }
    // N/(1+x²)ᵐ is the derivative of (ax + b)/(1+x²)ᵐ⁻¹ plus a fraction with a lower power.
    let circle = Polynomial(vec![Rational::ONE, Rational::ZERO, Rational::ONE]);
    while denom.0.len() > 3 {
        let lower = denom.divide(&circle).filter(|(_, rest)| rest.0.is_empty())?.0;
        let (degree, (_, rest)) = (Rational::from(lower.0.len() as i64 - 1), numer.divide(&circle)?);
        let (a, b) = (rest.coefficient(0) * &degree.recip()?, &-rest.coefficient(1) * &degree.recip()?);
        let top = Polynomial::new(vec![b, a.clone()]);
        let taken = top.mul(&Polynomial(vec![Rational::ZERO, degree]))?.add(&circle.scale(&-&a));
        terms.push(top.to_expr(x).over(lower.to_expr(x)));
        (numer, denom) = (numer.add(&taken).divide(&circle)?.0, lower);
    }
    let (quotient, remainder) = numer.divide(&denom)?;
    let raised = quotient.0.iter().zip(1..).map(|(coefficient, degree)| coefficient * &Rational::fraction(1, degree));
    terms.push(Polynomial::new(std::iter::once(Rational::ZERO).chain(raised).collect()).to_expr(x));
    if !remainder.0.is_empty() {
        // (p x + q)/(u² + d), with u = x + h.
        let scale = denom.0.last()?.recip()?;
        let (monic, remainder) = (denom.scale(&scale), remainder.scale(&scale));
        let [constant, linear, _] = monic.0.as_slice() else { return None };
        let h = linear * &Rational::HALF;
        let d = Some(constant - &(&h * &h)).filter(|d| d.sign().is_gt())?;
        let (p, q, root) = (remainder.coefficient(1), remainder.coefficient(0), Op::Root.of([number(d), 2.into()]));
        terms.push(number(p * &Rational::HALF).times(Op::Log.of([monic.to_expr(x)])));
        let angle = Op::Arctan.of([x.clone().plus(number(h.clone())).over(root.clone())]);
        terms.push(number(q - &(p * &h)).times(angle).over(root));
    }
    Some(Expr::Apply(Op::Add, terms))
}
