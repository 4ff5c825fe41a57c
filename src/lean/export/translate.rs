//! From a statement to a decidable Lean proposition, operation by operation.
//!
//! Our kernel's values never enter the text. They only tell whether a claim stays within the rationals
//! and is small enough, so a wrong one can lose a theorem or make Lean reject it, but not weaken it.

use super::Omission;
use super::code::{Code, Level};
use crate::kernel::{
    self, Binder, Bound, Budget, Expr, MAX_WORK, Op, Prop, Rational, Relation, Statement, Variable, Witness,
};

/// Terms of sums, factors of products and values of variables, in one claim.
const MAX_TERMS: i64 = 2000;
const MAX_NODES: u64 = 2000;
const MAX_EXPONENT: i64 = 1 << 20;

type Result<T> = std::result::Result<T, Omission>;

pub fn statement(statement: &Statement) -> Result<String> {
    let mut translator = Translator { indices: Vec::new(), conditions: Vec::new(), terms: Rational::ZERO, nodes: 0 };
    translator.quantified(&with_ranges(statement).ok_or(Omission::Variables)?, statement)
}

/// The variables with their hypotheses as ranges, if each hypothesis is one bound of one variable.
fn with_ranges(statement: &Statement) -> Option<Vec<Variable>> {
    let mut variables = statement.variables.clone();
    for rule in &statement.hypotheses {
        let Prop::Compare(relation @ (Relation::Lt | Relation::Le | Relation::Gt | Relation::Ge), left, right) =
            &rule.then
        else {
            return None;
        };
        let (is_below, strict) =
            (matches!(relation, Relation::Lt | Relation::Le), matches!(relation, Relation::Lt | Relation::Gt));
        let (name, value, is_upper) = match (left, right) {
            (Expr::Variable(name), value @ Expr::Number(_)) => (name, value, is_below),
            (value @ Expr::Number(_), Expr::Variable(name)) => (name, value, !is_below),
            _ => return None,
        };
        let variable = variables.iter_mut().find(|variable| variable.name == *name && rule.is_plain())?;
        let end = if is_upper { &mut variable.upper } else { &mut variable.lower };
        end.replace(Bound { value: value.clone(), strict }).is_none().then_some(())?;
    }
    Some(variables)
}

/// A variable that runs from one integer to another.
struct Index {
    name: String,
    limits: Vec<Expr>,
}

struct Translator {
    /// Outermost first. In Lean they are `k1`, `k2`, …, so no name from an item becomes code.
    indices: Vec<Index>,
    /// What makes the expressions so far defined.
    conditions: Vec<String>,
    terms: Rational,
    nodes: u64,
}

impl Translator {
    fn quantified(&mut self, variables: &[Variable], statement: &Statement) -> Result<String> {
        let mut parts = Vec::new();
        if let [variable, rest @ ..] = variables {
            let limits = limits_of(variable).ok_or(Omission::Variables)?;
            let (ends, index) = self.enter(&variable.name, &limits)?;
            parts.append(&mut self.conditions);
            parts.push(for_all(&index, &ends, &self.quantified(rest, statement)?));
        } else {
            let claim = self.prop(&statement.prop)?;
            parts.append(&mut self.conditions);
            // The claim skips the values at which it is undefined, and the theorem could not.
            if statement.where_defined && !statement.variables.is_empty() && !parts.is_empty() {
                return Err(Omission::Variables);
            }
            parts.push(claim);
        }
        Ok(parts.join(" ∧\n    "))
    }

    fn prop(&mut self, prop: &Prop) -> Result<String> {
        let (relation, left, right) = match prop {
            Prop::Compare(relation, left, right) => (relation, left, right),
            Prop::Not(inner) => return Ok(format!("¬({})", self.prop(inner)?)),
            Prop::All(parts) if parts.is_empty() => return Ok("True".into()),
            Prop::All(parts) => {
                return Ok(parts.iter().map(|part| self.prop(part)).collect::<Result<Vec<_>>>()?.join(" ∧ "));
            }
        };
        let symbol = match relation {
            Relation::Eq => "=",
            Relation::Ne => "≠",
            Relation::Lt => "<",
            Relation::Le => "≤",
            Relation::Gt => ">",
            Relation::Ge => "≥",
            Relation::Divides => return Ok(Code::call("Divides", &[self.integer(left)?, self.integer(right)?]).text),
        };
        Ok(self.term(left)?.compared(symbol, &self.term(right)?.text))
    }

    fn term(&mut self, expr: &Expr) -> Result<Code> {
        self.nodes += 1;
        if self.nodes > MAX_NODES {
            return Err(Omission::TooLarge);
        }
        match expr {
            Expr::Number(number) => Ok(Code::number(number)),
            Expr::Variable(name) => {
                self.indices.iter().rposition(|index| index.name == *name).map(index_code).ok_or(Omission::Variables)
            }
            Expr::Apply(op, args) => self.apply(*op, args),
            Expr::Bind(binder @ (Binder::Sum | Binder::Product), name, limits, body) if limits.len() == 2 => {
                let ([first, last], index) = self.enter(name, limits)?;
                let outer = std::mem::take(&mut self.conditions);
                let body = format!("fun {} => {}", index.text, self.term(body)?.text);
                self.indices.pop();
                let inner = std::mem::replace(&mut self.conditions, outer);
                if !inner.is_empty() {
                    self.require(for_all(&index, &[first.clone(), last.clone()], &inner.join(" ∧ ")));
                }
                let function = if *binder == Binder::Sum { "sum" } else { "product" };
                Ok(Code::call(function, &[first, last, Code { text: body, level: Level::Sum }]))
            }
            Expr::Bind(..) => Err(Omission::Calculus),
            Expr::Call(..) => Err(Omission::Variables),
        }
    }

    fn apply(&mut self, op: Op, args: &[Expr]) -> Result<Code> {
        Ok(match (op, args) {
            (Op::Mul, [sign, inner]) if is_minus_one(sign) => {
                Code { text: format!("-{}", self.term(inner)?.at(Level::Atom)), level: Level::Sum }
            }
            (Op::Add | Op::Mul | Op::Max, [first, rest @ ..]) => {
                rest.iter().try_fold(self.term(first)?, |left, right| self.combine(op, left, right))?
            }
            (Op::Gcd | Op::Lcm, [first, rest @ ..]) => {
                let (name, first) = (if op == Op::Gcd { "gcd" } else { "lcm" }, self.integer(first)?);
                let first = if rest.is_empty() { Code::call("abs", &[first]) } else { first };
                rest.iter().try_fold(first, |left, right| Ok(Code::call(name, &[left, self.integer(right)?])))?
            }
            (Op::Pow, [base, exponent]) => self.power(base, exponent)?,
            (Op::Abs, [x]) => Code::call("abs", &[self.term(x)?]),
            (Op::Floor, [x]) => Code::call("floor", &[self.term(x)?]),
            (Op::Factorial, [n]) => Code::call("factorial", &[self.count(n, "IsNat")?]),
            (Op::Falling, [x, k]) => Code::call("falling", &[self.term(x)?, self.count(k, "IsNat")?]),
            (Op::Binomial, [x, k]) => Code::call("binomial", &[self.term(x)?, self.count(k, "IsInt")?]),
            (Op::Matrix(_) | Op::Transpose | Op::Det, _) => return Err(Omission::Matrices),
            _ => return Err(Omission::Irrational),
        })
    }

    /// The kernel writes a - b as a + (-1)b, and a/b as a b⁻¹. This gives back what the author wrote.
    fn combine(&mut self, op: Op, left: Code, right: &Expr) -> Result<Code> {
        let (inner, args) =
            if let Expr::Apply(inner, args) = right { (Some(*inner), &args[..]) } else { (None, &[][..]) };
        Ok(match (op, inner, args) {
            (Op::Add, Some(Op::Mul), [sign, term]) if is_minus_one(sign) => left.infix('-', &self.term(term)?),
            (Op::Add, ..) => left.infix('+', &self.term(right)?),
            (Op::Mul, Some(Op::Pow), [divisor, exponent]) if is_minus_one(exponent) => {
                let code = self.term(divisor)?;
                if !is_nonzero_numeral(divisor) {
                    self.require(code.compared("≠", "0"));
                }
                left.infix('/', &code)
            }
            (Op::Mul, ..) => left.infix('*', &self.term(right)?),
            _ => Code::call("larger", &[left, self.term(right)?]),
        })
    }

    fn power(&mut self, base: &Expr, exponent: &Expr) -> Result<Code> {
        let (code, raised) = (self.term(base)?, self.integer(exponent)?);
        if self.total(exponent.clone().minus(Op::Floor.of([exponent.clone()])))? != Rational::ZERO {
            return Err(Omission::Irrational);
        }
        if self.total(Op::Abs.of([exponent.clone()]))? > MAX_EXPONENT.into() {
            return Err(Omission::TooLarge);
        }
        if is_natural_numeral(exponent) {
            return Ok(Code { text: format!("{} ^ {}", code.at(Level::Atom), raised.text), level: Level::Power });
        }
        if !is_nonzero_numeral(base) {
            self.require(format!("({} ∨ {})", code.compared("≠", "0"), raised.compared("≥", "0")));
        }
        Ok(Code::call("power", &[code, raised]))
    }

    fn integer(&mut self, expr: &Expr) -> Result<Code> {
        self.satisfying(expr, "IsInt")
    }

    /// A number of factors.
    fn count(&mut self, expr: &Expr, predicate: &str) -> Result<Code> {
        let code = self.satisfying(expr, predicate)?;
        self.spend(expr.clone())?;
        Ok(code)
    }

    fn satisfying(&mut self, expr: &Expr, predicate: &str) -> Result<Code> {
        let code = self.term(expr)?;
        if !is_natural_numeral(expr) {
            self.require(Code::call(predicate, std::slice::from_ref(&code)).text);
        }
        Ok(code)
    }

    fn require(&mut self, condition: String) {
        if !self.conditions.contains(&condition) {
            self.conditions.push(condition);
        }
    }

    /// Binds an index, and returns its two limits and its name.
    fn enter(&mut self, name: &str, limits: &[Expr]) -> Result<([Code; 2], Code)> {
        let ends = [self.integer(&limits[0])?, self.integer(&limits[1])?];
        self.spend(limits[1].clone().minus(limits[0].clone()).plus(1.into()))?;
        self.indices.push(Index { name: name.to_owned(), limits: limits.to_vec() });
        Ok((ends, index_code(self.indices.len() - 1)))
    }

    fn spend(&mut self, terms: Expr) -> Result<()> {
        self.terms = &self.terms + &self.total(Op::Max.of([terms, 0.into()]))?;
        if self.terms > MAX_TERMS.into() { Err(Omission::TooLarge) } else { Ok(()) }
    }

    /// The sum of `expr` over all values of the indices.
    fn total(&self, expr: Expr) -> Result<Rational> {
        let summed =
            |body, index: &Index| Expr::Bind(Binder::Sum, index.name.clone(), index.limits.clone(), Box::new(body));
        let total = self.indices.iter().rfold(expr, summed);
        let bounds = kernel::bounds(&total, &[], &Witness::default(), &Budget::new(MAX_WORK));
        bounds.ok().and_then(|mut bounds| bounds.entries.pop()).map(|[(_, value), _]| value).ok_or(Omission::TooLarge)
    }
}

/// The least and the greatest value of an integer variable.
fn limits_of(variable: &Variable) -> Option<[Expr; 2]> {
    let (lower, upper) = variable.lower.as_ref().zip(variable.upper.as_ref()).filter(|_| variable.integer)?;
    let negated = |expr: &Expr| Expr::from(-1).times(expr.clone());
    let is_whole = |expr: &Expr| matches!(expr, Expr::Number(number) if number.is_integer());
    let floor = |expr: &Expr| if is_whole(expr) { expr.clone() } else { Op::Floor.of([expr.clone()]) };
    let ceiling = |expr: &Expr| if is_whole(expr) { expr.clone() } else { negated(&floor(&negated(expr))) };
    let first = if lower.strict { floor(&lower.value).plus(1.into()) } else { ceiling(&lower.value) };
    let last = if upper.strict { ceiling(&upper.value).minus(1.into()) } else { floor(&upper.value) };
    Some([first, last])
}

fn for_all(index: &Code, ends: &[Code; 2], body: &str) -> String {
    format!("(∀ {} ∈ {}, {body})", index.text, Code::call("range", ends).text)
}

fn index_code(depth: usize) -> Code {
    Code { text: format!("k{}", depth + 1), level: Level::Atom }
}

fn is_minus_one(expr: &Expr) -> bool {
    *expr == Expr::from(-1)
}

fn is_nonzero_numeral(expr: &Expr) -> bool {
    matches!(expr, Expr::Number(number) if number.sign().is_ne())
}

fn is_natural_numeral(expr: &Expr) -> bool {
    matches!(expr, Expr::Number(number) if number.is_integer() && number.sign().is_ge())
}
