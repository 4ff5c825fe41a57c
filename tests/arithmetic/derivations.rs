//! Entailments, and derivations that the kernel must refuse.

use proofcheck::claims::{Claim, Question, Verdict, answer};
use proofcheck::kernel::*;
use proptest::prelude::*;

use crate::assert_rows;
use crate::support::seeded;

/// A row is its hypotheses, separated by `;`, then `|-` and the formula.
fn entailment(row: &str) -> Claim {
    let (hypotheses, formula) = row.split_once("|-").unwrap();
    let ranges: Vec<_> =
        hypotheses.split(';').map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned).collect();
    answer(Question { formula, definitions: &[], ranges: &ranges }).remove(0)
}

const TRUE: &str = r"
    x < y; y \le 2z |- x + y < 4z
    a > 0; b > 0 |- a/b + b/a \ge 2
    |u - v| \le 1; |v| \le 3 |- |u| \le 4
    0 < s; s \le t |- \log s \le \log t
    m \in \mathbb Z; 2m > 3 |- m \ge 2
    g(p) \le 1; p = q |- g(q) < 2
    n \in \mathbb Z; n \ge 1 |- \sum_{k=1}^n k^2 = n(n+1)(2n+1)/6
    n \in \mathbb Z; n \ge 0 |- 3^n \ge 2n + 1
    |- \sum_{k=1}^\infty \frac1{k(k+1)} = 1
    |- \int_1^\infty x^{-2}\,dx = 1
    |- \lim_{t\to0} \frac{\sin 2t}{t} = 2
";

#[test]
fn true_entailments_are_proved() {
    assert_rows(TRUE, Verdict::Proved, |row| Some(entailment(row).verdict));
}

#[test]
fn false_ones_are_refuted_with_a_counterexample() {
    for row in [r"x < y; y \le 2z |- x + y < 3z", r"a > 0; b > 0 |- a/b + b/a > 2", r"2m > 3 |- m \ge 2"] {
        let claim = entailment(row);
        let evidence = claim.evidence.unwrap();
        assert!(claim.verdict == Verdict::Refuted && !evidence.counterexample().is_empty(), "{row}");
        assert_eq!(verify(&evidence.statement, &evidence.witness, &Budget::new(MAX_WORK)), Ok(Decision::False));
    }
}

#[test]
fn a_wrong_value_of_a_series_or_an_improper_integral_is_refuted() {
    let rows = "|- \\sum_{k=1}^\\infty \\frac1{k(k+1)} = 2\n|- \\int_0^\\infty e^{-3x}\\,dx = 1/2";
    assert_rows(rows, Verdict::Refuted, |row| Some(entailment(row).verdict));
}

#[test]
fn contradictory_or_unreadable_hypotheses_prove_nothing() {
    let rows = "x > 1; x < 0 |- x = 5\n\\neg x > 0 |- x > 0\nx > 0 \\lor x < -1 |- x > 0";
    assert_rows(rows, Verdict::Undecided, |row| Some(entailment(row).verdict));
}

fn is_accepted(statement: &Statement, steps: Vec<Step>, end: End) -> bool {
    let witness = Witness { derivation: Some(Derivation { steps, end }), ..Witness::default() };
    verify(statement, &witness, &Budget::new(MAX_WORK)) == Ok(Decision::True)
}

#[test]
fn what_a_term_needs_to_be_defined_does_not_leak() {
    let (n, x) = (Variable::named("n", true), Variable::named("x", false));
    let statement = |hypotheses: Vec<Prop>, prop| Statement {
        variables: vec![n.clone(), x.clone()],
        hypotheses: hypotheses.into_iter().map(Rule::from).collect(),
        ..Statement::from(prop)
    };
    let sum = |term| Expr::bind(Binder::Sum, "k", [1.into(), n.expr()], term);
    let hypothesis = || Step::Apply(Source::Hypothesis(0), Vec::new(), Vec::new());

    let binomials = sum(Op::Binomial.of([n.expr(), Expr::Variable("k".into())]));
    let not_negative = statement(Vec::new(), Relation::Ge.of(n.expr(), 0.into()));
    assert!(!is_accepted(&not_negative, vec![Step::Evident(binomials), Step::Evident(n.expr())], End::Fact(1)));

    let is_empty = Relation::Eq.of(sum(Expr::from(1).over(x.expr())), 0.into());
    let not_zero = statement(vec![is_empty], Relation::Ne.of(x.expr(), 0.into()));
    assert!(!is_accepted(&not_zero, vec![hypothesis(), Step::Evident(x.expr())], End::Fact(1)));

    let slope = Expr::bind(Binder::Derivative(1), "t", [1.into()], Op::Pow.of([x.expr(), Expr::Variable("t".into())]));
    let positive = statement(vec![Relation::Eq.of(slope, 0.into())], Relation::Gt.of(x.expr(), 0.into()));
    assert!(!is_accepted(&positive, vec![hypothesis(), Step::Evident(x.expr())], End::Fact(1)));
}

#[test]
fn induction_is_refused_on_a_real_variable_that_hides_an_integer() {
    let variables = vec![Variable::named("n", true), Variable::named("n", false)];
    let statement = Statement { variables, ..Relation::Le.of(0.into(), 1.into()).into() };
    assert!(statement.induction("n", &Rational::ZERO).is_err());
}

proptest! {
    #![proptest_config(seeded(200))]

    /// The opposite of a true statement is false, so no derivation, however altered, may show it.
    #[test]
    fn no_altered_derivation_shows_the_opposite(row in 0..8usize, at in 0..40usize, other in 0..40usize, change in 0..4) {
        let evidence = entailment(TRUE.trim().lines().nth(row).unwrap()).evidence.unwrap();
        let Derivation { mut steps, mut end } = evidence.witness.derivation.unwrap();
        let count = steps.len().max(1);
        match (change, steps.get_mut(at % count)) {
            (0, Some(Step::Sum(value, terms))) => {
                *value = value.clone().times((-1).into());
                terms.iter_mut().take(1 + other).for_each(|(weight, _)| *weight = -&*weight);
            }
            (1, Some(_)) => steps.swap(at % count, other % count),
            (2, _) => end = End::Contradiction(at % count),
            _ => end = End::Fact(at % count),
        }
        let opposite = Statement { prop: evidence.statement.prop.negated(), ..evidence.statement };
        prop_assert!(!is_accepted(&opposite, steps, end));
    }

    #[test]
    fn a_linear_verdict_agrees_with_a_search_of_the_grid(rows in prop::collection::vec((-3..4i64, -3..4i64, -6..7i64), 4)) {
        let tex: Vec<_> = rows.iter().map(|(a, b, c)| format!(r"({a})x + ({b})y \le {c}")).collect();
        let verdict = entailment(&format!("{} |- {}", tex[1..].join(";"), tex[0])).verdict;
        let holds = |(a, b, c): &(i64, i64, i64), x: i64, y: i64| a * x + b * y <= 4 * c;
        let fails = (-40..=40).any(|x| (-40..=40).any(|y| rows[1..].iter().all(|row| holds(row, x, y)) && !holds(&rows[0], x, y)));
        prop_assert!(!fails || verdict == Verdict::Refuted, "{verdict:?}");
    }
}
