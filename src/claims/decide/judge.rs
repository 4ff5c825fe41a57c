//! Decides a link under every reading of its notation.

use super::letters::Surroundings;
use super::link::{Link, Proposition, read_link};
use crate::claims::claim::{Claim, Evidence, Verdict};
use crate::kernel::{Decision, Expr, Op, Prop, Relation, SHAPES_DIFFER, Statement, Stop, Variable, Witness};
use crate::parse::formula::{Reading, free_variables};
use crate::prove::{Effort, Outcome, any_part, decide, for_each_side, show_point};

const MAX_READINGS: usize = 15;
const AMBIGUOUS: &str = "the notation is ambiguous, and not every reading gives the same answer; add brackets";

enum Truth {
    True(Statement, Witness),
    False(Statement, Witness, Option<&'static str>),
    Unknown(&'static str),
    /// Tuples or matrices do not fit, so this is not how the link is meant.
    Misread,
}

/// The claim as `proved`, `refuted` or `undecided`, on the assumption that the text asserts it.
pub fn judge(link: &Link, surroundings: &dyn Surroundings, usual: &Proposition, effort: Effort) -> Claim {
    let mut truth = truth_of(usual, effort);
    let mut chosen = None;
    let ambiguities = surroundings.possible(usual.ambiguities);
    // That an equation comes out right shows which reading was meant; an inequality shows nothing.
    let is_settled = |truth: &Truth| matches!(truth, Truth::True(..)) && link.is_equation();
    if ambiguities.has(Reading::DIGITS_IN_BRACKETS.with(Reading::PI_AS_FUNCTION)) && !is_settled(&truth) {
        return Claim::undecided(link.span(), link.relation, AMBIGUOUS);
    }
    for (count, reading) in ambiguities.alternatives().enumerate() {
        let only_excuses = reading.has(Reading::BARE_UNIT.with(Reading::LIST));
        if is_settled(&truth) || matches!(truth, Truth::Unknown(_)) && !link.is_equation() {
            break;
        }
        if count == MAX_READINGS {
            truth = Truth::Unknown(AMBIGUOUS);
            break;
        }
        let Ok(other) = read_link(link, surroundings, reading, &|_, _| true) else { continue };
        truth = match (truth, truth_of(&other, effort)) {
            (kept @ Truth::True(..), _) if only_excuses => kept,
            (kept, Truth::Misread) | (kept @ Truth::True(..), Truth::True(..) | Truth::Unknown(_)) => kept,
            (kept @ (Truth::False(..) | Truth::Unknown(_)), Truth::False(..)) => kept,
            (kept, found) if matches!(kept, Truth::Misread) || is_settled(&found) && !only_excuses => {
                chosen = Some(other);
                found
            }
            (kept @ Truth::Unknown(_), Truth::Unknown(_)) => kept,
            _ => Truth::Unknown(AMBIGUOUS),
        };
    }
    if matches!(truth, Truth::True(..))
        && usual.ambiguities.has(Reading::LOG_TWO)
        && let Some(base) = surroundings.stated_logarithm()
        && let Ok(stated) = read_link(link, surroundings, base, &|_, _| true)
        && matches!(truth_of(&stated, effort), Truth::False(..))
    {
        truth = Truth::Unknown("it is false in the base that the item states for its logarithms");
    }
    claim(link, surroundings.text(), chosen.as_ref().unwrap_or(usual), truth)
}

fn claim(link: &Link, text: &str, proposition: &Proposition, truth: Truth) -> Claim {
    let (statement, witness, decision, reason) = match truth {
        Truth::Unknown(why) => return Claim::undecided(link.span(), link.relation, why),
        Truth::Misread => return Claim::undecided(link.span(), link.relation, explain(SHAPES_DIFFER, proposition)),
        Truth::True(statement, witness) => (statement, witness, Decision::True, None),
        Truth::False(statement, witness, undefined) => {
            let what = undefined.map_or("it is false".to_owned(), |why| format!("it is undefined: {why}"));
            let point = show_point(&statement.variables, &witness);
            (
                statement,
                witness,
                undefined.map_or(Decision::False, Decision::Undefined),
                Some(if point.is_empty() { what } else { format!("at {point} {what}") }),
            )
        }
    };
    let mut used = proposition.used.clone();
    used.sort_by_key(|binding| binding.span);
    let mut uses: Vec<String> = Vec::new();
    for shown in used.iter().map(|binding| binding.to_tex(text)) {
        let ends_list = |before: &str| before.is_empty() || before.trim_end().ends_with(',');
        if !uses.iter().any(|known| known.strip_suffix(&shown).is_some_and(ends_list)) {
            uses.push(shown);
        }
    }
    uses.extend(statement.where_defined.then(|| "\\text{both sides are defined}".to_owned()));
    let evidence = Some(Box::new(Evidence { statement, witness, decision, sides: proposition.sides.clone() }));
    let verdict = if decision == Decision::True { Verdict::Proved } else { Verdict::Refuted };
    Claim { span: link.span(), relation: link.relation, verdict, reason, cue: None, uses, declared: false, evidence }
}

fn truth_of(proposition: &Proposition, effort: Effort) -> Truth {
    let variables = &proposition.variables;
    let over =
        |prop: &Prop, where_defined| Statement { variables: variables.clone(), prop: prop.clone(), where_defined };
    // A guard on the index of a sum or the variable of an integral cannot be checked from outside it.
    let is_checkable = |guard: &&Prop| {
        let mut free = Vec::new();
        for_each_side(guard, &mut |side| free_variables(side, &mut free));
        // An identity in a letter with no range is meant on the function's domain.
        let is_identity = matches!(proposition.strict, Prop::Compare(Relation::Eq, ..));
        let is_ranged = |variable: &Variable| !is_identity || variable.lower.is_some() || variable.upper.is_some();
        free.iter().all(|name| variables.iter().any(|variable| variable.name == *name && is_ranged(variable)))
    };
    if !proposition
        .guards
        .iter()
        .filter(is_checkable)
        .all(|guard| matches!(decide(&over(guard, false), effort), Outcome::Proved(_)))
    {
        return Truth::Unknown("a function may be used outside the range on which it is defined");
    }
    // An identity leaves out the points where a side is undefined, unless it is claimed on an exact range.
    let is_ranged = variables.iter().all(|variable| variable.lower.is_some() || variable.upper.is_some());
    let is_generic = matches!(proposition.strict, Prop::Compare(Relation::Eq, ..))
        && (!is_ranged || proposition.is_partial && !variables.is_empty());
    let statement = over(&proposition.strict, is_generic && may_be_undefined(&proposition.strict));
    let outcome = decide(&statement, effort);
    match (outcome, &proposition.lenient) {
        (Outcome::Proved(witness), _) => Truth::True(statement, witness),
        (Outcome::Undecided(SHAPES_DIFFER), _) => Truth::Misread,
        (Outcome::Undecided(stop), _) => Truth::Unknown(explain(stop, proposition)),
        (Outcome::Refuted(_, Some(why)), _)
            if (why.contains("root") || why.contains("logarithm")) && mentions_i(&statement.prop) =>
        {
            Truth::Unknown("roots and logarithms of negative numbers have no agreed value")
        }
        (Outcome::Refuted(_, None), Some((lenient, how)))
            if !matches!(decide(&over(lenient, false), effort), Outcome::Refuted(..)) =>
        {
            Truth::Unknown(how)
        }
        (Outcome::Refuted(witness, undefined), _) => Truth::False(statement, witness, undefined),
    }
}

fn mentions_i(prop: &Prop) -> bool {
    any_part(prop, |part| matches!(part, Expr::Apply(Op::I, _)))
}

fn may_be_undefined(prop: &Prop) -> bool {
    any_part(prop, |part| {
        let Expr::Apply(op @ (Op::Pow | Op::Root | Op::Log), args) = part else { return false };
        let is_whole_power =
            *op == Op::Pow && matches!(args.last(), Some(Expr::Number(n)) if n.is_integer() && n.sign().is_ge());
        !is_whole_power && part.any(&|inner| matches!(inner, Expr::Variable(_)))
    })
}

fn explain(stop: Stop, proposition: &Proposition) -> &'static str {
    match stop {
        Stop::Unsupported(why) if why.contains("witness") => {
            "it could not be shown on the whole range, which may be empty"
        }
        Stop::Undefined(why) | Stop::Unsupported(why) => why,
        Stop::TooLarge => "a number in it is past the size limit",
        Stop::OutOfWork => "it needs more than the work allowed for one claim, or than is left for its item",
        Stop::Imprecise if proposition.variables.is_empty() => {
            "no exact form or enclosure settles it, or shows that it is defined"
        }
        Stop::Imprecise => "it could not be shown to be defined and true on the whole range",
    }
}
