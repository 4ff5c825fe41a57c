//! Derivations as JSON: a list of steps, of which the last is the end. Each is a list that starts with its name.

use serde_json::{Value, json};

use super::codec::*;
use crate::kernel::{Derivation, End, Lemma, Source, Step};

fn from_source(source: &Source) -> Value {
    match source {
        Source::Hypothesis(at) => json!(["hypothesis", at]),
        Source::Lemma(lemma) => json!(["lemma", name_of(&Lemma::ALL, lemma)]),
        Source::Proved(proved) => json!(["proved", from_statement(&proved.0), from_witness(&proved.1)]),
        Source::Congruence(left, right) => json!(["congruence", from_expr(left), from_expr(right)]),
        Source::Split(sum, at) => json!(["split", from_expr(sum), from_expr(at)]),
        Source::Telescope { sum, relation, partial, each } => json!([
            "telescope",
            from_expr(sum),
            name_of(&RELATIONS, relation),
            from_expr(partial),
            from_derivation(each)
        ]),
        Source::Antiderivative { integral, function, each } => {
            json!(["antiderivative", from_expr(integral), from_expr(function), from_derivation(each)])
        }
    }
}

fn to_source(value: &Value) -> Option<Source> {
    Some(match tagged(value)? {
        ("hypothesis", [at]) => Source::Hypothesis(small(at)?),
        ("lemma", [name]) => Source::Lemma(named(&Lemma::ALL, name.as_str()?)?),
        ("proved", [statement, witness]) => Source::Proved(Box::new((to_statement(statement)?, to_witness(witness)?))),
        ("congruence", [left, right]) => Source::Congruence(to_expr(left)?, to_expr(right)?),
        ("split", [sum, at]) => Source::Split(to_expr(sum)?, to_expr(at)?),
        ("telescope", [sum, relation, partial, each]) => Source::Telescope {
            sum: to_expr(sum)?,
            relation: named(&RELATIONS, relation.as_str()?)?,
            partial: to_expr(partial)?,
            each: Box::new(to_derivation(each)?),
        },
        ("antiderivative", [integral, function, each]) => Source::Antiderivative {
            integral: to_expr(integral)?,
            function: to_expr(function)?,
            each: Box::new(to_derivation(each)?),
        },
        _ => return None,
    })
}

fn from_step(step: &Step) -> Value {
    match step {
        Step::Apply(source, values, premises) => {
            json!(["apply", from_source(source), values.iter().map(from_expr).collect::<Value>(), premises])
        }
        Step::Evident(value) => json!(["evident", from_expr(value)]),
        Step::GoalIsDefined => json!(["goal-is-defined"]),
        Step::Square(value) => json!(["square", from_expr(value)]),
        Step::Sum(value, terms) => json!([
            "sum",
            from_expr(value),
            terms.iter().map(|(weight, facts)| json!([weight.to_string(), facts])).collect::<Value>()
        ]),
        Step::Quotient(value, above, below) => json!(["quotient", from_expr(value), above, below]),
        Step::Both(first, second) => json!(["both", first, second]),
        Step::Round(fact) => json!(["round", fact]),
        Step::Learn(fact) => json!(["learn", fact]),
        Step::Substitute(term, value, fact) => json!(["substitute", from_expr(term), from_expr(value), fact]),
    }
}

fn to_step(value: &Value) -> Option<Step> {
    let facts = |list: &Value| each(list.as_array()?, small);
    Some(match tagged(value)? {
        ("apply", [source, values, premises]) => {
            Step::Apply(to_source(source)?, each(values.as_array()?, to_expr)?, facts(premises)?)
        }
        ("evident", [value]) => Step::Evident(to_expr(value)?),
        ("goal-is-defined", []) => Step::GoalIsDefined,
        ("square", [value]) => Step::Square(to_expr(value)?),
        ("sum", [value, terms]) => Step::Sum(
            to_expr(value)?,
            each(terms.as_array()?, |term| to_number(term.get(0)?).zip(facts(term.get(1)?)))?,
        ),
        ("quotient", [value, above, below]) => Step::Quotient(to_expr(value)?, small(above)?, small(below)?),
        ("both", [first, second]) => Step::Both(small(first)?, small(second)?),
        ("round", [fact]) => Step::Round(small(fact)?),
        ("learn", [fact]) => Step::Learn(small(fact)?),
        ("substitute", [term, value, fact]) => Step::Substitute(to_expr(term)?, to_expr(value)?, small(fact)?),
        _ => return None,
    })
}

pub fn from_derivation(derivation: &Derivation) -> Value {
    let parts = |parts: &[Derivation]| parts.iter().map(from_derivation).collect::<Value>();
    let end = match &derivation.end {
        End::Evident => json!(["by-normal-form"]),
        End::Fact(id) => json!(["by-fact", id]),
        End::Contradiction(id) => json!(["by-contradiction", id]),
        End::Cases(condition, cases) => json!(["by-cases", from_prop(condition), parts(&cases[..])]),
        End::Parts(each) => json!(["by-parts", parts(each)]),
        End::Induction { variable, base, at_least, cases } => {
            json!(["by-induction", variable, base.to_string(), at_least, parts(&cases[..])])
        }
    };
    derivation.steps.iter().map(from_step).chain([end]).collect()
}

pub fn to_derivation(value: &Value) -> Option<Derivation> {
    let (end, steps) = value.as_array()?.split_last()?;
    let parts = |list: &Value| each(list.as_array()?, to_derivation);
    let end = match tagged(end)? {
        ("by-normal-form", []) => End::Evident,
        ("by-fact", [id]) => End::Fact(small(id)?),
        ("by-contradiction", [id]) => End::Contradiction(small(id)?),
        ("by-cases", [condition, cases]) => End::Cases(to_prop(condition)?, parts(cases)?.try_into().ok()?),
        ("by-parts", [each]) => End::Parts(parts(each)?),
        ("by-induction", [variable, base, at_least, cases]) => End::Induction {
            variable: variable.as_str()?.to_owned(),
            base: to_number(base)?,
            at_least: small(at_least)?,
            cases: parts(cases)?.try_into().ok()?,
        },
        _ => return None,
    };
    Some(Derivation { steps: each(steps, to_step)?, end })
}
