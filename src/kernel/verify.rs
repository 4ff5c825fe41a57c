//! Checks a witness against a statement.
//!
//! **Why `where_defined` is sound.** Fix a point at which every expression of the statement is defined.
//! With the flag on, `require` skips only conditions whose failure is `Stop::Undefined`: a zero divisor,
//! an even root of a negative number, a logarithm of a number that is not positive. Each is necessary
//! for a subexpression to be defined, so it holds at that point, and with it every rewriting. The flag
//! is off wherever we evaluate a formula that is not a subexpression: an antiderivative, the terms of a
//! series, the slopes of a cover, and a derivative that may exist where its formula does not.

use num_bigint::BigInt;

use super::context::Context;
use super::eval::not_refuted;
use super::interval::Interval;
use super::poly::Poly;
use super::sign::if_enclosed;
use super::{Budget, Cover, Expr, Prop, Rational, Relation, Result, Rule, Signs, Statement, Stop, Variable, Witness};

const BAD_POINT: Stop = Stop::Unsupported("the witness's point is not in the range");
const BAD_COVER: Stop = Stop::Unsupported("the witness does not cover the range");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    True,
    /// False, or undefined, at the witness's point.
    False,
    Undefined(&'static str),
}

/// Decides `statement` with the help of `witness`. An error means that the witness shows nothing.
pub fn verify(statement: &Statement, witness: &Witness, budget: &Budget) -> Result<Decision> {
    if let Some(derivation) = witness.derivation.as_ref().filter(|_| witness.assignment.is_empty()) {
        return super::check::check(statement, derivation, witness, budget)
            .map(|()| Decision::True)
            .map_err(not_refuted);
    }
    if !witness.assignment.is_empty() {
        return check_counterexample(statement, witness, budget);
    }
    if !statement.hypotheses.is_empty() {
        return Err(BAD_COVER);
    }
    let decision = check_point(statement, witness, budget)?;
    if decision == Decision::True && !statement.variables.is_empty() {
        check_cover(statement, witness, budget)?;
    }
    Ok(decision)
}

/// The hypotheses hold at the witness's assignment. There the goal is false, or its negation is derived.
fn check_counterexample(statement: &Statement, witness: &Witness, budget: &Budget) -> Result<Decision> {
    let mut context = Context::new(witness, budget)?;
    context.assign(statement).map_err(not_refuted)?;
    let ranges: Vec<_> = statement.variables.iter().flat_map(Variable::conditions).collect();
    for hypothesis in ranges.iter().chain(statement.hypotheses.iter().map(|rule| &rule.then)) {
        if !statement.hypotheses.iter().all(Rule::is_plain) || !context.truth(hypothesis).map_err(not_refuted)? {
            return Err(BAD_POINT);
        }
    }
    if let Some(derivation) = &witness.derivation {
        let negation =
            Statement { prop: statement.prop.negated(), where_defined: false, ..statement.at(&witness.assignment) };
        return super::check::check(&negation, derivation, witness, budget)
            .map(|()| Decision::False)
            .map_err(not_refuted);
    }
    match context.truth(&statement.prop) {
        Ok(true) => Err(BAD_POINT),
        Ok(false) => Ok(Decision::False),
        Err(Stop::Undefined(why)) if !statement.where_defined => Ok(Decision::Undefined(why)),
        Err(stop) => Err(not_refuted(stop)),
    }
}

/// The first half of [`verify`], for a search to try points with.
pub fn check_point(statement: &Statement, witness: &Witness, budget: &Budget) -> Result<Decision> {
    let mut context = Context::new(witness, budget)?;
    context.go_to_point(&statement.variables).map_err(not_refuted)?;
    match context.truth(&statement.prop) {
        Ok(true) => Ok(Decision::True),
        Ok(false) => Ok(Decision::False),
        Err(Stop::Undefined(why)) if !statement.where_defined => Ok(Decision::Undefined(why)),
        Err(stop) => Err(not_refuted(stop)),
    }
}

/// The second half of [`verify`], for a search to try covers with.
pub fn check_cover(statement: &Statement, witness: &Witness, budget: &Budget) -> Result<()> {
    let [first, others @ ..] = statement.variables.as_slice() else { return Err(BAD_COVER) };
    let mut context = Context::new(witness, budget)?;
    context.where_defined = statement.where_defined;
    context.cover(first, others, &statement.prop, &witness.cover).map_err(not_refuted)
}

/// For each entry of a value, the least and greatest that its real and imaginary parts can be.
pub struct Bounds {
    pub columns: usize,
    pub entries: Vec<[(Rational, Rational); 2]>,
}

/// The value of `expr` at the witness's point.
pub fn bounds(expr: &Expr, variables: &[Variable], witness: &Witness, budget: &Budget) -> Result<Bounds> {
    let mut context = Context::new(witness, budget)?;
    match witness.assignment.is_empty() {
        true => context.go_to_point(variables)?,
        false => context.assign(&Statement { variables: variables.to_vec(), ..Prop::All(Vec::new()).into() })?,
    }
    let value = context.value(expr)?;
    let mut entries = Vec::new();
    for entry in &value.entries {
        let (real, imaginary) = context.parts(entry);
        entries.push([context.ends(&real)?, context.ends(&imaginary)?]);
    }
    Ok(Bounds { columns: value.columns, entries })
}

/// An end of a range, and whether the range leaves it out.
type End = Option<(Poly, bool)>;

impl Context<'_> {
    fn ends(&mut self, value: &Poly) -> Result<(Rational, Rational)> {
        if let Some(exact) = value.as_rational() {
            return Ok((exact.clone(), exact));
        }
        let Interval { lo, hi } = self.enclose(value)?;
        Rational::new(lo, self.grid.one().lo).zip(Rational::new(hi, self.grid.one().lo)).ok_or(Stop::Imprecise)
    }

    /// Whether `prop` is true for all values of the unknowns, or false for all.
    pub fn truth(&mut self, prop: &Prop) -> Result<bool> {
        let (relation, left, right) = match prop {
            Prop::Compare(relation, left, right) => (*relation, left, right),
            Prop::Not(inner) => return Ok(!self.truth(inner)?),
            Prop::All(parts) => return parts.iter().try_fold(true, |all, part| Ok(self.truth(part)? && all)),
        };
        let Some(wanted) = Signs::satisfying(relation) else {
            let (divisor, multiple) = (self.scalar(left)?, self.scalar(right)?);
            return self.divides(&divisor, &multiple);
        };
        let signs = if matches!(relation, Relation::Eq | Relation::Ne) {
            // The sides are equal where all their real and imaginary parts are, so add the squares.
            let mut distance = Signs::ZERO;
            for (left, right) in self.value(left)?.zip(self.value(right)?)? {
                let (left, right) = (self.parts(&left), self.parts(&right));
                for gap in [self.gap(&left.0, &right.0)?, self.gap(&left.1, &right.1)?] {
                    distance = distance.plus(gap.squared());
                }
            }
            distance
        } else {
            let (left, right) = (self.scalar(left)?, self.scalar(right)?);
            self.gap(self.real(&left)?, self.real(&right)?)?
        };
        if signs.within(wanted) || signs.excludes(wanted) { Ok(signs.within(wanted)) } else { Err(Stop::Imprecise) }
    }

    /// The signs of `left - right`. Where there is a root, a² - b² = (a - b)(a + b) may show them.
    fn gap(&mut self, left: &Poly, right: &Poly) -> Result<Signs> {
        let signs = self.signs(&self.sub(left, right)?)?;
        if signs.is_settled() || left.factors().chain(right.factors()).all(|(_, exponent)| exponent.is_integer()) {
            return Ok(signs);
        }
        let sum = self.signs(&self.add(left.clone(), right.clone())?)?;
        if !sum.within(Signs::NOT_ZERO) {
            return Ok(signs);
        }
        Ok(signs.and(self.signs(&self.sub(&self.mul(left, left)?, &self.mul(right, right)?)?)?.times(sum)))
    }

    /// The lower and the upper end. Those of an integer are rounded inwards where they are constant.
    fn range(&mut self, variable: &Variable) -> Result<[End; 2]> {
        let mut ends = [None, None];
        for ((end, bound), outwards) in ends.iter_mut().zip([&variable.lower, &variable.upper]).zip([-1, 1]) {
            let Some(bound) = bound else { continue };
            let (value, outwards) = (self.scalar(&bound.value)?, Rational::from(outwards));
            let (mut outer, mut strict) = (self.scale(self.real(&value)?, &outwards)?, bound.strict);
            if variable.integer
                && let Ok(floor) = self.floor(&outer)
            {
                let is_excluded = strict && self.signs(&self.sub(&outer, &floor.clone().into())?)? == Signs::ZERO;
                (outer, strict) = ((&floor - &Rational::from(i64::from(is_excluded))).into(), false);
            }
            *end = Some((self.scale(&outer, &outwards)?, strict));
        }
        Ok(ends)
    }

    fn go_to_point(&mut self, variables: &[Variable]) -> Result<()> {
        if variables.len() != self.witness.point.len() {
            return Err(BAD_POINT);
        }
        for (variable, value) in variables.iter().zip(&self.witness.point) {
            // A bound is evaluated before its own variable is given a value.
            for condition in variable.conditions() {
                let Prop::Compare(relation, _, bound) = condition else { continue };
                if !self.truth(&relation.of(Expr::Number(value.clone()), bound))? {
                    return Err(BAD_POINT);
                }
            }
            if variable.integer && !value.is_integer() {
                return Err(BAD_POINT);
            }
            self.bindings.push((variable.name.clone(), value.clone().into()));
        }
        Ok(())
    }

    /// Gives each variable its one value, and each function at most one value at each place.
    fn assign(&mut self, statement: &Statement) -> Result<()> {
        self.table = Some(Vec::new());
        // A function is 0 where it is not listed, which a later row would belie. So values use no functions.
        let has_call = |expr: &Expr| expr.any(&|part| matches!(part, Expr::Call(..)));
        for (term, value) in self.witness.assignment.iter() {
            let value = if has_call(value) { return Err(BAD_POINT) } else { self.real_value(value)? };
            let is_integer = match term {
                Expr::Variable(name) if self.bindings.iter().all(|(bound, _)| bound != name) => {
                    self.bindings.push((name.clone(), value.clone()));
                    statement.variables.iter().any(|variable| variable.name == *name && variable.integer)
                }
                Expr::Call(name, args) if !args.iter().any(has_call) => {
                    let args = args.iter().map(|arg| self.real_value(arg)).collect::<Result<Vec<_>>>()?;
                    if self.tabulated(name, &args)?.is_some() {
                        return Err(BAD_POINT);
                    }
                    self.table.get_or_insert_default().push((name.clone(), args, value.clone()));
                    statement.integer_functions.contains(name)
                }
                _ => return Err(BAD_POINT),
            };
            if is_integer {
                self.integer(&value)?;
            }
        }
        Ok(())
    }

    /// Any value of the range, as one end plus or minus an unknown distance from it.
    fn anywhere(&mut self, [lower, upper]: &[End; 2], from_upper: bool, without_end: bool) -> Result<Poly> {
        let from_upper = upper.is_some() && (from_upper || lower.is_none());
        let Some((end, strict)) = (if from_upper { upper } else { lower }) else {
            return Ok(self.unknown(Signs::ANY, Err(Stop::Imprecise)));
        };
        let width = match lower.as_ref().zip(upper.as_ref()) {
            Some((lower, upper)) => if_enclosed(self.enclose(&self.sub(&upper.0, &lower.0)?))?,
            None => None,
        };
        let enclosure =
            width.map(|width| Interval { lo: BigInt::ZERO, hi: width.hi.max(BigInt::ZERO) }).ok_or(Stop::Imprecise);
        let distance =
            self.unknown(if *strict || without_end { Signs::POSITIVE } else { Signs::NOT_NEGATIVE }, enclosure);
        let value = if from_upper { self.sub(end, &distance)? } else { self.add(distance, end.clone())? };
        if let Some((far, true)) = if from_upper { lower } else { upper } {
            self.known
                .push((if from_upper { self.sub(&value, far)? } else { self.sub(far, &value)? }, Signs::POSITIVE));
        }
        Ok(value)
    }

    /// Shows `prop` on the whole range of `first`.
    ///
    /// 1. A split gives two ranges whose union holds the range, wherever the point of the split lies.
    /// 2. `Each` tries every integer between the ends.
    /// 3. `From` writes the variable as an end plus an unknown distance. Only the signs and the enclosure
    ///    of that distance are used, and those hold for every value in the range. Later variables get
    ///    the same treatment, and nothing is kept from one leaf to the next but facts about atoms.
    /// 4. With an order, the mean value theorem is applied. Each function is first evaluated on the
    ///    range and at its end with all domains checked, so it is continuous there, and its slope is
    ///    evaluated strictly inside. `where_defined` would leave gaps, so it rules this out.
    fn cover(&mut self, first: &Variable, others: &[Variable], prop: &Prop, cover: &Cover) -> Result<()> {
        self.spend(64)?;
        if let Cover::Split(at, covers) = cover {
            return first
                .split(at)
                .iter()
                .zip(&**covers)
                .try_for_each(|(part, cover)| self.cover(part, others, prop, cover));
        }
        self.bindings.clear();
        self.domain.clear();
        self.known.clear();
        let range = self.range(first)?;
        match (cover, &range, prop) {
            (Cover::Each, [Some((lower, _)), Some((upper, _))], _) if first.integer => {
                let (lower, upper) = (self.integer(lower)?, self.integer(upper)?);
                self.count(&lower, &upper)?.try_for_each(|value| {
                    self.known.clear();
                    self.domain.clear();
                    self.holds(&first.name, value, others, prop)
                })
            }
            (&Cover::From { upper, order: 0 }, ..) => {
                let value = self.anywhere(&range, upper, false)?;
                self.holds(&first.name, value, others, prop)
            }
            (&Cover::From { upper, order }, _, Prop::Compare(relation, left, right))
                if others.is_empty() && !self.where_defined =>
            {
                let gap = left.clone().minus(right.clone());
                // Only what is real has a derivative.
                self.derivative(&gap, &first.name)?;
                let signs = self.signs_by_slope(&gap, &first.name, &range, upper, order, false)?;
                if signs.within(Signs::satisfying(*relation).ok_or(BAD_COVER)?) { Ok(()) } else { Err(Stop::Imprecise) }
            }
            _ => Err(BAD_COVER),
        }
    }

    fn holds(&mut self, name: &str, value: Poly, others: &[Variable], prop: &Prop) -> Result<()> {
        self.bindings = vec![(name.to_owned(), value)];
        for variable in others {
            let range = self.range(variable)?;
            let value = self.anywhere(&range, false, false)?;
            self.bindings.push((variable.name.clone(), value));
        }
        if self.truth(prop)? { Ok(()) } else { Err(BAD_COVER) }
    }

    /// The mean value theorem: f(x) = f(a) + (x - a) f'(ξ), with ξ strictly between the end a and x.
    fn signs_by_slope(
        &mut self,
        f: &Expr,
        x: &str,
        range: &[End; 2],
        upper: bool,
        order: u8,
        without_end: bool,
    ) -> Result<Signs> {
        let anywhere = self.anywhere(range, upper, without_end)?;
        let value = self.at(x, anywhere, f)?;
        let signs = self.signs(self.real(&value)?)?;
        if order == 0 || signs.is_settled() {
            return Ok(signs);
        }
        let (end, strict) = range[usize::from(upper)].clone().ok_or(BAD_COVER)?;
        let at_end = self.at(x, end, f)?;
        let at_end = self.signs(self.real(&at_end)?)?;
        let slope = self.signs_by_slope(&self.derivative(f, x)?, x, range, upper, order - 1, true)?;
        let away = at_end.plus(slope.times(if upper { Signs::NEGATIVE } else { Signs::POSITIVE }));
        Ok(signs.and(if strict || without_end { away } else { away.or(at_end) }))
    }
}
