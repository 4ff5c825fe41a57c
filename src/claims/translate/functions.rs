//! Powers and named functions. Those that the kernel lacks are written with those that it has.

use super::{Translated, Translator, Value, fraction, negated};
use crate::claims::reason::Reason;
use crate::kernel::{Expr, Op, Relation};
use crate::parse::formula::{Function, Join, Kind, Reading, Term};
use crate::read::{Force, Origin, Sort, Topic};

fn sqrt(x: Expr) -> Expr {
    Op::Root.of([x, 2.into()])
}

fn square(x: &Expr) -> Expr {
    Op::Pow.of([x.clone(), 2.into()])
}

fn quarter_turn() -> Expr {
    fraction(Op::Pi.of([]), 2.into())
}

fn one() -> Expr {
    1.into()
}

/// The function of one argument with this name, applied to `x`. Each formula has the function's own domain.
fn elementary(name: &str, x: Expr) -> Option<Expr> {
    let of = |name| elementary(name, x.clone());
    Some(match name {
        "exp" => Op::Exp.of([x]),
        "log" | "ln" | "lg" => Op::Log.of([x]),
        "cos" => Op::Cos.of([x]),
        "sin" => Op::Cos.of([x.minus(quarter_turn())]),
        "tan" => of("sin")?.over(of("cos")?),
        "cot" => of("cos")?.over(of("sin")?),
        "sec" => one().over(of("cos")?),
        "csc" => one().over(of("sin")?),
        "arctan" => Op::Arctan.of([x]),
        "arcsin" => Expr::from(2).times(Op::Arctan.of([x.clone().over(one().plus(sqrt(one().minus(square(&x)))))])),
        "arccos" => quarter_turn().minus(of("arcsin")?),
        "cosh" => fraction(of("exp")?.plus(Op::Exp.of([negated(x)])), 2.into()),
        "sinh" => fraction(of("exp")?.minus(Op::Exp.of([negated(x)])), 2.into()),
        "tanh" => of("sinh")?.over(of("cosh")?),
        "coth" => of("cosh")?.over(of("sinh")?),
        "sech" => one().over(of("cosh")?),
        "csch" => one().over(of("sinh")?),
        "arsinh" | "arcsinh" => Op::Log.of([sqrt(square(&x).plus(one())).plus(x)]),
        "arcosh" | "arccosh" => Op::Log.of([sqrt(square(&x).minus(one())).plus(x)]),
        "artanh" | "arctanh" => fraction(Op::Log.of([one().plus(x.clone()).over(one().minus(x))]), 2.into()),
        _ => return None,
    })
}

fn exprs(values: Vec<Value>) -> Vec<Expr> {
    values.into_iter().map(|value| value.expr).collect()
}

fn greatest(values: &[Value]) -> Sort {
    values.iter().map(|value| value.sort).max().unwrap_or(Sort::Natural)
}

/// The entries of a row or column that is written out, if they are real.
fn coordinates(value: &Value) -> Option<&[Expr]> {
    let Expr::Apply(Op::Matrix(columns), entries) = &value.expr else { return None };
    let is_real = !value.expr.any(&|part| matches!(part, Expr::Apply(Op::I, _)));
    (is_real && (*columns == 1 || *columns == entries.len())).then_some(entries)
}

impl Translator<'_> {
    pub(super) fn apply(&mut self, function: Function, parts: &[Term]) -> Translated {
        // In `n(n+1)^2` and `n(n-1)!` the mark belongs to the bracket.
        if matches!(function, Function::Power | Function::Factorial)
            && let Some((letter, factor)) = parts[0].as_name().and_then(|name| self.as_product(name))
        {
            let parts: Vec<_> = [factor].into_iter().chain(&parts[1..]).cloned().collect();
            let bracket = Term { tex: factor.tex, kind: Kind::Apply(Function::Brackets, parts[..1].to_vec()) };
            let factors = vec![
                (Join::Beside, self.name(&letter)?),
                (Join::Beside, self.apply(function, &[&[bracket], &parts[1..]].concat())?),
            ];
            return Ok(self.product(factors));
        }
        if function == Function::Power {
            return self.power(&parts[0], &parts[1]);
        }
        if function == Function::Norm {
            return self.norm(parts);
        }
        let mut values = self.terms(parts)?;
        let sort = greatest(&values);
        let is_real = sort.is_ordered();
        let (expr, sort) = match function {
            // In `\tau = (12)` the brackets hold a cycle.
            Function::Brackets
                if matches!(parts[0].kind, Kind::Number(_))
                    && (self.depth > 0 || self.fact.force == Force::Defined)
                    && self.passage.topics.has(Topic::Permutations) =>
            {
                return Ok(self.unknown("(□)", values, Sort::Other));
            }
            Function::Brackets => return Ok(values.remove(0)),
            Function::Known(name) => return self.known(name, parts, values),
            Function::InnerProduct => return Ok(self.inner_product(values)),
            Function::Percent | Function::Degrees if self.prefers(Reading::BARE_UNIT) => return Ok(values.remove(0)),
            Function::Percent if is_real => (fraction(values.remove(0).expr, 100.into()), Sort::Real),
            Function::Degrees if is_real => {
                (values.remove(0).expr.times(fraction(Op::Pi.of([]), 180.into())), Sort::Real)
            }
            Function::Root if is_real => match &values[..] {
                [Value { expr: Expr::Number(x), .. }] if x.sign().is_lt() && !self.setting.is_question => {
                    (Op::I.of([]).times(sqrt(Expr::Number(-x))), Sort::Complex)
                }
                [_] => (sqrt(values.remove(0).expr), Sort::Real),
                _ => (Expr::Apply(Op::Root, exprs(values)), Sort::Real),
            },
            Function::Abs if sort <= Sort::Complex => {
                (Expr::Apply(Op::Abs, exprs(values)), if sort <= Sort::Integer { Sort::Natural } else { Sort::Real })
            }
            Function::Abs if values[0].is_matrix() && coordinates(&values[0]).is_some() => return self.norm(parts),
            Function::Abs if !values[0].is_matrix() => return Ok(self.size("|□|", values)),
            Function::Floor if is_real => (Expr::Apply(Op::Floor, exprs(values)), Sort::Integer),
            Function::Ceiling if is_real => (negated(Op::Floor.of([negated(values.remove(0).expr)])), Sort::Integer),
            Function::Factorial if is_real => (Expr::Apply(Op::Factorial, exprs(values)), Sort::Natural),
            Function::Falling if is_real => (Expr::Apply(Op::Falling, exprs(values)), sort.max(Sort::Integer)),
            Function::Binomial if is_real => (self.multinomial(exprs(values))?, sort.max(Sort::Integer)),
            Function::Remainder if is_real => {
                self.grow(values.iter().map(|value| value.expr.size()).sum())?;
                let (value, modulus) = (values.remove(0).expr, values.remove(0).expr);
                (
                    value.clone().minus(modulus.clone().times(Op::Floor.of([value.over(modulus)]))),
                    sort.max(Sort::Integer),
                )
            }
            Function::Transpose if values[0].is_matrix() => (Expr::Apply(Op::Transpose, exprs(values)), Sort::Linear),
            Function::Matrix(columns) if sort.commutes() => {
                (Expr::Apply(Op::Matrix(columns), exprs(values)), Sort::Linear)
            }
            Function::Tuple if sort.commutes() => (
                Expr::Apply(Op::Matrix(if self.prefers(Reading::COLUMN) { 1 } else { values.len() }), exprs(values)),
                Sort::Linear,
            ),
            Function::Set | Function::Tuple => return Ok(self.unknown(&format!("{function:?}"), values, Sort::Other)),
            _ => return Ok(self.unknown(&format!("{function:?}"), values, Sort::Unknown)),
        };
        Ok(Value::new(expr, sort))
    }

    fn power(&mut self, base: &Term, exponent: &Term) -> Translated {
        let base = self.term(base)?;
        if !base.sort.commutes()
            && exponent.as_letter().is_some_and(|letter| matches!(&**letter, "T" | "t"))
            && !exponent.as_name().and_then(|name| self.symbol(name)).is_some_and(|id| {
                self.passage.symbols[id].origin != Origin::Implicit
                    && (self.passage.symbols[id].sort.is_ordered() || !self.passage.symbols[id].definitions.is_empty())
            })
        {
            return Ok(if base.is_matrix() {
                Value::new(Op::Transpose.of([base.expr]), Sort::Linear)
            } else {
                self.unknown("Transpose", [base], Sort::Unknown)
            });
        }
        let exponent = self.term(exponent)?;
        let is_whole = exponent.sort <= Sort::Integer;
        Ok(match base.sort {
            _ if base.expr == Op::Exp.of([1.into()]) && exponent.sort.commutes() => {
                Value::new(Op::Exp.of([exponent.expr]), exponent.sort.max(Sort::Real))
            }
            sort if sort.is_ordered() && exponent.sort <= Sort::Complex
                || is_whole && (sort.commutes() || base.is_matrix()) =>
            {
                Value::new(
                    Op::Pow.of([base.expr, exponent.expr]),
                    if exponent.sort == Sort::Natural { sort } else { sort.max(Sort::Real).max(exponent.sort) },
                )
            }
            sort => {
                let sort =
                    if sort.commutes() && exponent.sort.commutes() { Sort::Ring } else { sort.max(Sort::Unknown) };
                self.unknown("□^□", [base, exponent], sort)
            }
        })
    }

    /// An unknown number that is not negative.
    fn size(&mut self, name: &str, values: Vec<Value>) -> Value {
        let size = self.unknown(name, values, Sort::Real);
        self.bounded(&size.expr, Relation::Ge, 0);
        size
    }

    fn norm(&mut self, parts: &[Term]) -> Translated {
        let (value, mark) = (self.term(&parts[0])?, parts.get(1).map_or("", |mark| mark.tex.trim()));
        let sizes = coordinates(&value)
            .map(|entries| entries.iter().map(|entry| Op::Abs.of([entry.clone()])).collect::<Vec<_>>());
        let is_euclidean = mark == "2" || mark.is_empty() && !self.setting.has_other_norms(self.passage.text);
        let expr = match (sizes, mark) {
            (Some(sizes), "1") => Expr::Apply(Op::Add, sizes),
            (Some(sizes), "\\infty") => Expr::Apply(Op::Max, sizes),
            (Some(_), _) if is_euclidean => {
                sqrt(Expr::Apply(Op::Add, coordinates(&value).unwrap_or_default().iter().map(square).collect()))
            }
            _ => {
                let (name, letters) = self.template(mark);
                return Ok(self.size(&format!("‖□‖{name}"), [value].into_iter().chain(letters).collect()));
            }
        };
        Ok(Value::new(expr, Sort::Real))
    }

    pub(super) fn inner_product(&mut self, values: Vec<Value>) -> Value {
        match values.iter().map(coordinates).collect::<Option<Vec<_>>>().as_deref() {
            Some([a, b])
                if a.len() == b.len()
                    && (!self.passage.topics.has(Topic::OtherGeometry)
                        || self.passage.tex(self.fact.span).contains("cdot")) =>
            {
                Value::new(
                    Expr::Apply(Op::Add, a.iter().zip(*b).map(|(a, b)| a.clone().times(b.clone())).collect()),
                    Sort::Real,
                )
            }
            _ => {
                let sort = if values.len() != 2 {
                    Sort::Other
                } else if self.passage.topics.has(Topic::Complex) {
                    Sort::Ring
                } else if self.passage.topics.has(Topic::Abstract) {
                    Sort::Unknown
                } else {
                    Sort::Real
                };
                self.unknown("⟨□⟩", values, sort)
            }
        }
    }

    /// With several lower entries, a product of binomials that is zero unless they add up to the top.
    fn multinomial(&mut self, mut entries: Vec<Expr>) -> Result<Expr, Reason> {
        if entries.len() == 2 {
            return Ok(Expr::Apply(Op::Binomial, entries));
        }
        let (mut top, mut factors) = (entries.remove(0), Vec::new());
        for part in entries {
            self.grow(100 + top.size())?;
            factors.push(Op::Binomial.of([top.clone(), part.clone()]));
            top = top.minus(part);
        }
        factors.push(Op::Binomial.of([0.into(), top]));
        Ok(Expr::Apply(Op::Mul, factors))
    }

    fn base_of_logarithm(&mut self, name: &str) -> Option<Expr> {
        let usual = match name {
            "lg" => Some(2),
            "log" => self.setting.base_of_log(self.passage),
            _ => return None,
        };
        let base = match () {
            _ if self.setting.is_question && name == "log" => usual,
            _ if self.prefers(Reading::LOG_TWO) => {
                if usual == Some(2) {
                    None
                } else {
                    Some(2)
                }
            }
            _ if self.prefers(Reading::LOG_TEN) => {
                if usual == Some(10) {
                    None
                } else {
                    Some(10)
                }
            }
            _ => usual,
        };
        base.map(Expr::from)
    }

    fn known(&mut self, name: &str, parts: &[Term], mut values: Vec<Value>) -> Translated {
        let sort = greatest(&values);
        let is_entire = matches!(name, "exp" | "cos" | "sin" | "cosh" | "sinh" | "tan");
        let (expr, sort) = match name {
            // The number that a natural stands for in a field.
            "iota" if sort.is_ordered() => return Ok(values.remove(0)),
            "gcd" | "lcm" if sort <= Sort::Real => {
                (Expr::Apply(if name == "gcd" { Op::Gcd } else { Op::Lcm }, exprs(values)), Sort::Natural)
            }
            "max" | "sup" if sort.is_ordered() && values.len() > 1 => (Expr::Apply(Op::Max, exprs(values)), sort),
            "min" | "inf" if sort.is_ordered() && values.len() > 1 => {
                (negated(Expr::Apply(Op::Max, exprs(values).into_iter().map(negated).collect())), sort)
            }
            "det" if values[0].is_matrix() => {
                let is_real = !values[0].expr.any(&|part| matches!(part, Expr::Apply(Op::I, _)))
                    && self.notes.symbols.iter().all(|&id| self.passage.symbols[id].sort.is_ordered());
                (Expr::Apply(Op::Det, exprs(values)), if is_real { Sort::Real } else { Sort::Ring })
            }
            "diag" if sort.commutes() && values.len() <= 12 => {
                let (size, entries) = (values.len(), exprs(values));
                let entry = |at: usize| if at / size == at % size { entries[at / size].clone() } else { 0.into() };
                (Expr::Apply(Op::Matrix(size), (0..size * size).map(entry).collect()), Sort::Linear)
            }
            "tr" if let Expr::Apply(Op::Matrix(size), entries) = &values[0].expr
                && entries.len() == size * size =>
            {
                (Expr::Apply(Op::Add, entries.iter().step_by(size + 1).cloned().collect()), Sort::Ring)
            }
            _ if (sort <= Sort::Complex || sort.commutes() && is_entire) && elementary(name, 0.into()).is_some() => {
                let base =
                    if values.len() > 1 { values.pop().map(|base| base.expr) } else { self.base_of_logarithm(name) };
                let mut x = values.remove(0).expr;
                self.grow(4 * x.size())?;
                let may_be_degrees = matches!(name, "sin" | "cos" | "tan" | "cot" | "sec" | "csc")
                    && matches!(&parts[0].kind, Kind::Number(angle) if *angle > 7.into());
                if may_be_degrees && !self.setting.is_question && self.prefers(Reading::DEGREES) {
                    x = x.times(fraction(Op::Pi.of([]), 180.into()));
                }
                let value = elementary(name, x).ok_or(Reason::TooLarge)?;
                (base.into_iter().fold(value, |value, base| value.over(Op::Log.of([base]))), sort.max(Sort::Real))
            }
            "det" | "tr" => return Ok(self.unknown(name, values, Sort::Ring)),
            _ => return Ok(self.unknown(name, values, if sort.is_ordered() { Sort::Real } else { Sort::Unknown })),
        };
        Ok(Value::new(expr, sort))
    }
}
