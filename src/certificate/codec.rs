//! The kernel's types as JSON. A number is a string such as `"-22/7"`, a variable is `{"var": "x"}`,
//! and anything else is a list that starts with its name.

use serde_json::{Value, json};

use super::derivation::{from_derivation, to_derivation};
use crate::kernel::{Binder, Bound, Cover, Expr, Op, Prop, Rational, Relation, Rule, Statement, Variable, Witness};

/// Longer than any number that the formula reader accepts.
const MAX_NUMBER_LENGTH: usize = 100_000;

const OPS: [(&str, Op); 21] = [
    ("infinity", Op::Infinity),
    ("pi", Op::Pi),
    ("i", Op::I),
    ("add", Op::Add),
    ("mul", Op::Mul),
    ("pow", Op::Pow),
    ("root", Op::Root),
    ("exp", Op::Exp),
    ("log", Op::Log),
    ("cos", Op::Cos),
    ("arctan", Op::Arctan),
    ("abs", Op::Abs),
    ("floor", Op::Floor),
    ("max", Op::Max),
    ("falling", Op::Falling),
    ("factorial", Op::Factorial),
    ("binomial", Op::Binomial),
    ("gcd", Op::Gcd),
    ("lcm", Op::Lcm),
    ("transpose", Op::Transpose),
    ("det", Op::Det),
];
const BINDERS: [(&str, Binder); 5] = [
    ("limit-from-above", Binder::Limit { from_above: true }),
    ("limit-from-below", Binder::Limit { from_above: false }),
    ("sum", Binder::Sum),
    ("product", Binder::Product),
    ("integral", Binder::Integral),
];
pub const RELATIONS: [(&str, Relation); 7] = [
    ("=", Relation::Eq),
    ("!=", Relation::Ne),
    ("<", Relation::Lt),
    ("<=", Relation::Le),
    (">", Relation::Gt),
    (">=", Relation::Ge),
    ("divides", Relation::Divides),
];

pub fn name_of<T: PartialEq>(table: &[(&str, T)], wanted: &T) -> Value {
    table.iter().find(|(_, known)| known == wanted).map(|(name, _)| *name).into()
}

pub fn named<T: Copy>(table: &[(&str, T)], wanted: &str) -> Option<T> {
    table.iter().find(|(name, _)| *name == wanted).map(|(_, found)| *found)
}

pub fn tagged(value: &Value) -> Option<(&str, &[Value])> {
    let (name, rest) = value.as_array()?.split_first()?;
    Some((name.as_str()?, rest))
}

pub fn each<T>(values: &[Value], read: impl Fn(&Value) -> Option<T>) -> Option<Vec<T>> {
    values.iter().map(read).collect()
}

/// A list that may be left out when it is empty.
pub fn listed<T>(object: &Value, key: &str, read: impl Fn(&Value) -> Option<T>) -> Option<Vec<T>> {
    object.get(key).map_or(Some(Vec::new()), |list| each(list.as_array()?, read))
}

fn flag(object: &Value, key: &str) -> Option<bool> {
    object.get(key).map_or(Some(false), Value::as_bool)
}

pub fn small<T: TryFrom<u64>>(value: &Value) -> Option<T> {
    value.as_u64()?.try_into().ok()
}

/// An object without the entries that are null, false or an empty list.
pub fn terse(mut object: Value) -> Value {
    if let Some(entries) = object.as_object_mut() {
        entries.retain(|_, value| !value.is_null() && *value != false && *value != json!([]));
    }
    object
}

pub fn to_number(value: &Value) -> Option<Rational> {
    let text = value.as_str().filter(|text| text.len() <= MAX_NUMBER_LENGTH)?;
    let (numer, denom) = text.split_once('/').unwrap_or((text, "1"));
    Rational::new(numer.parse().ok()?, denom.parse().ok()?)
}

pub fn from_expr(expr: &Expr) -> Value {
    let (head, args) = match expr {
        Expr::Number(number) => return number.to_string().into(),
        Expr::Variable(name) => return json!({ "var": name }),
        Expr::Apply(Op::Matrix(columns), entries) => (vec!["matrix".into(), json!(columns)], entries),
        Expr::Call(name, args) => (vec!["call".into(), json!(name)], args),
        Expr::Apply(op, args) => (vec![name_of(&OPS, op)], args),
        Expr::Bind(Binder::Derivative(order), name, point, body) => {
            (vec!["derivative".into(), json!(order), json!(name), from_expr(body)], point)
        }
        Expr::Bind(binder, name, limits, body) => {
            (vec![name_of(&BINDERS, binder), json!(name), from_expr(body)], limits)
        }
    };
    head.into_iter().chain(args.iter().map(from_expr)).collect()
}

pub fn to_expr(value: &Value) -> Option<Expr> {
    let bind = |binder, rest: &[Value]| match rest {
        [name, body, limits @ ..] => {
            Some(Expr::Bind(binder, name.as_str()?.to_owned(), each(limits, to_expr)?, Box::new(to_expr(body)?)))
        }
        _ => None,
    };
    match value {
        Value::String(_) => to_number(value).map(Expr::Number),
        Value::Object(_) => Some(Expr::Variable(value.get("var")?.as_str()?.to_owned())),
        _ => match tagged(value)? {
            ("matrix", [columns, entries @ ..]) => {
                Some(Expr::Apply(Op::Matrix(small(columns)?), each(entries, to_expr)?))
            }
            ("call", [name, args @ ..]) => Some(Expr::Call(name.as_str()?.to_owned(), each(args, to_expr)?)),
            ("derivative", [order, rest @ ..]) => bind(Binder::Derivative(small(order)?), rest),
            (name, rest) if let Some(binder) = named(&BINDERS, name) => bind(binder, rest),
            (name, args) => Some(Expr::Apply(named(&OPS, name)?, each(args, to_expr)?)),
        },
    }
}

pub fn from_prop(prop: &Prop) -> Value {
    match prop {
        Prop::Compare(relation, left, right) => {
            Value::Array(vec![name_of(&RELATIONS, relation), from_expr(left), from_expr(right)])
        }
        Prop::All(parts) => std::iter::once("all".into()).chain(parts.iter().map(from_prop)).collect(),
        Prop::Not(inner) => Value::Array(vec!["not".into(), from_prop(inner)]),
    }
}

pub fn to_prop(value: &Value) -> Option<Prop> {
    match tagged(value)? {
        ("all", parts) => each(parts, to_prop).map(Prop::All),
        ("not", [inner]) => to_prop(inner).map(Box::new).map(Prop::Not),
        (name, [left, right]) => Some(Prop::Compare(named(&RELATIONS, name)?, to_expr(left)?, to_expr(right)?)),
        _ => None,
    }
}

pub fn from_statement(statement: &Statement) -> Value {
    let bound = |bound: &Option<Bound>| {
        bound.as_ref().map(|bound| terse(json!({ "value": from_expr(&bound.value), "strict": bound.strict })))
    };
    let variable = |Variable { name, integer, lower, upper }: &Variable| {
        terse(json!({ "name": name, "integer": integer, "lower": bound(lower), "upper": bound(upper) }))
    };
    let variables = |variables: &[Variable]| variables.iter().map(variable).collect::<Value>();
    let rule = |rule: &Rule| {
        terse(
            json!({ "for": variables(&rule.for_all), "given": rule.given.iter().map(from_prop).collect::<Value>(), "holds": from_prop(&rule.then) }),
        )
    };
    terse(json!({
        "for": variables(&statement.variables),
        "integer_functions": statement.integer_functions,
        "hypotheses": statement.hypotheses.iter().map(rule).collect::<Value>(),
        "holds": from_prop(&statement.prop),
        "where_defined": statement.where_defined,
    }))
}

pub fn to_statement(value: &Value) -> Option<Statement> {
    let bound = |bound: Option<&Value>| match bound {
        Some(bound) => Some(Some(Bound { value: to_expr(bound.get("value")?)?, strict: flag(bound, "strict")? })),
        None => Some(None),
    };
    let variable = |entry: &Value| {
        let (lower, upper) = (bound(entry.get("lower"))?, bound(entry.get("upper"))?);
        Some(Variable { name: entry.get("name")?.as_str()?.to_owned(), integer: flag(entry, "integer")?, lower, upper })
    };
    let rule = |rule: &Value| {
        Some(Rule {
            for_all: listed(rule, "for", variable)?,
            given: listed(rule, "given", to_prop)?,
            then: to_prop(rule.get("holds")?)?,
        })
    };
    Some(Statement {
        integer_functions: listed(value, "integer_functions", |name| name.as_str().map(str::to_owned))?,
        hypotheses: listed(value, "hypotheses", rule)?,
        variables: listed(value, "for", variable)?,
        prop: to_prop(value.get("holds")?)?,
        where_defined: flag(value, "where_defined")?,
    })
}

fn from_cover(cover: &Cover) -> Value {
    match cover {
        Cover::From { upper, order } => json!([if *upper { "upper" } else { "lower" }, order]),
        Cover::Each => json!(["each"]),
        Cover::Split(at, parts) => json!(["split", at.to_string(), from_cover(&parts[0]), from_cover(&parts[1])]),
    }
}

fn to_cover(value: &Value) -> Option<Cover> {
    match tagged(value)? {
        (end @ ("lower" | "upper"), [order]) => Some(Cover::From { upper: end == "upper", order: small(order)? }),
        ("each", []) => Some(Cover::Each),
        ("split", [at, below, above]) => {
            Some(Cover::Split(to_number(at)?, Box::new([to_cover(below)?, to_cover(above)?])))
        }
        _ => None,
    }
}

pub fn from_witness(witness: &Witness) -> Value {
    let pairs =
        |pairs: &[(Expr, Expr)]| pairs.iter().map(|(a, b)| json!([from_expr(a), from_expr(b)])).collect::<Value>();
    terse(json!({
        "bits": witness.bits,
        "point": witness.point.iter().map(Rational::to_string).collect::<Value>(),
        "cover": (!witness.point.is_empty()).then(|| from_cover(&witness.cover)),
        "pieces": (witness.pieces != 1).then_some(witness.pieces),
        "antiderivatives": pairs(&witness.antiderivatives),
        "assignment": pairs(&witness.assignment),
        "derivation": witness.derivation.as_ref().map(from_derivation),
    }))
}

pub fn to_witness(value: &Value) -> Option<Witness> {
    let pair = |pair: &Value| to_expr(pair.get(0)?).zip(to_expr(pair.get(1)?));
    Some(Witness {
        bits: small(value.get("bits")?)?,
        point: listed(value, "point", to_number)?,
        cover: value.get("cover").map_or(Some(Cover::From { upper: false, order: 0 }), to_cover)?,
        pieces: value.get("pieces").map_or(Some(1), small)?,
        antiderivatives: listed(value, "antiderivatives", pair)?,
        assignment: listed(value, "assignment", pair)?,
        derivation: value.get("derivation").map_or(Some(None), |steps| to_derivation(steps).map(Some))?,
    })
}
