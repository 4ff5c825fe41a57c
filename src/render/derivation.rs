//! A derivation as numbered lines, for `prove --explain`.

use crate::kernel::{Derivation, End, Expr, Lemma, Prop, Source, Statement, Step, Witness};
use crate::prove::show_expr;

pub fn lines(statement: &Statement, witness: &Witness) -> Vec<String> {
    let mut lines = Vec::new();
    let hypotheses: Vec<_> = statement.hypotheses.iter().map(|rule| show_prop(&rule.then)).collect();
    match &witness.derivation {
        Some(derivation) => describe(derivation, &hypotheses, "", &mut lines),
        None => lines.push(format!("by exact evaluation, with enclosures of {} bits", witness.bits)),
    }
    lines
}

fn show_prop(prop: &Prop) -> String {
    match prop {
        Prop::Compare(relation, left, right) => format!(
            "{} {} {}",
            show_expr(left),
            ["=", "≠", "<", "≤", ">", "≥", "|"][*relation as usize],
            show_expr(right)
        ),
        Prop::All(parts) => parts.iter().map(show_prop).collect::<Vec<_>>().join(" and "),
        Prop::Not(inner) => format!("not {}", show_prop(inner)),
    }
}

fn describe(derivation: &Derivation, hypotheses: &[String], prefix: &str, lines: &mut Vec<String>) {
    let name = |id: &usize| format!("({prefix}{})", id + 1);
    let list = |values: &[Expr]| values.iter().map(show_expr).collect::<Vec<_>>().join(", ");
    for (id, step) in derivation.steps.iter().enumerate() {
        let text = match step {
            Step::Apply(source, values, premises) => {
                let rule = match source {
                    Source::Hypothesis(at) => {
                        format!("hypothesis {}", hypotheses.get(*at).map_or("of this case", String::as_str))
                    }
                    Source::Lemma(lemma) => format!(
                        "lemma {}",
                        Lemma::ALL.iter().find(|(_, known)| known == lemma).map_or("", |(name, _)| name)
                    ),
                    Source::Proved(proved) => format!("{}, shown by itself", show_prop(&proved.0.prop)),
                    Source::Congruence(left, right) => {
                        format!("{} = {}, as their arguments are equal", show_expr(left), show_expr(right))
                    }
                    Source::Split(sum, at) => format!("{} split at {}", show_expr(sum), show_expr(at)),
                    Source::Telescope { sum, partial, .. } => {
                        format!("{} telescopes by {}", show_expr(sum), show_expr(partial))
                    }
                    Source::Antiderivative { integral, function, .. } => {
                        format!("{} by the antiderivative {}", show_expr(integral), show_expr(function))
                    }
                };
                let at = if values.is_empty() { String::new() } else { format!(" at {}", list(values)) };
                rule + &at + &premises.iter().map(|id| format!(", by {}", name(id))).collect::<String>()
            }
            Step::Evident(value) => format!("the sign of {} is plain", show_expr(value)),
            Step::GoalIsDefined => "both sides are taken to be defined".into(),
            Step::Square(value) => format!("({})^2 ≥ 0", show_expr(value)),
            Step::Sum(value, terms) => {
                let terms = terms.iter().map(|(weight, facts)| {
                    [weight.to_string()].into_iter().chain(facts.iter().map(name)).collect::<Vec<_>>().join("·")
                });
                format!("{} = {}", show_expr(value), terms.collect::<Vec<_>>().join(" + "))
            }
            Step::Quotient(value, above, below) => format!("{} = {}/{}", show_expr(value), name(above), name(below)),
            Step::Both(first, second) => format!("{} and {} together", name(first), name(second)),
            Step::Round(fact) => format!("{} rounded, as it is about an integer", name(fact)),
            Step::Learn(fact) => format!("simplify with {}", name(fact)),
            Step::Substitute(term, value, fact) => {
                format!("put {} for {}, by {}", show_expr(value), show_expr(term), name(fact))
            }
        };
        lines.push(format!("{} {text}", name(&id)));
    }
    let (heading, parts): (_, &[Derivation]) = match &derivation.end {
        End::Evident => ("the two sides have a normal form that settles it".into(), &[]),
        End::Fact(id) => (format!("{} is the claim", name(id)), &[]),
        End::Contradiction(id) => (format!("{} is absurd, so this case does not arise", name(id)), &[]),
        End::Cases(condition, cases) => {
            (format!("by cases: {prefix}a, {}; {prefix}b, otherwise", show_prop(condition)), &cases[..])
        }
        End::Parts(parts) => ("each part in turn".into(), parts),
        End::Induction { variable, base, cases, .. } => (format!("by induction on {variable} from {base}"), &cases[..]),
    };
    lines.push(heading);
    for (part, letter) in parts.iter().zip('a'..) {
        describe(part, hypotheses, &format!("{prefix}{letter}"), lines);
    }
}
