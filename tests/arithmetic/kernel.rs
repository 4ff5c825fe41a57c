//! Witnesses that the kernel must refuse.

use proofcheck::claims::{Question, answer};
use proofcheck::kernel::{
    Bound, Budget, Cover, Decision, Expr, MAX_WORK, Op, Prop, Rational, Relation, Statement, Stop, Variable, Witness,
    verify,
};

fn evidence(formula: &str, ranges: &[&str]) -> (Statement, Witness) {
    let ranges: Vec<_> = ranges.iter().map(|range| range.to_string()).collect();
    let evidence = answer(Question { formula, definitions: &[], ranges: &ranges }).remove(0).evidence.unwrap();
    (evidence.statement, evidence.witness)
}

fn check(statement: &Statement, witness: &Witness) -> Result<Decision, Stop> {
    verify(statement, witness, &Budget::new(MAX_WORK))
}

/// `prop` for each x from 0 to `last`, as version 1 certificates state it.
fn on_range(integer: bool, last: i64, prop: impl Fn(Expr) -> Prop) -> (Statement, Witness) {
    let [lower, upper] = [0, last].map(|end| Some(Bound { value: end.into(), strict: false }));
    let x = Variable { lower, upper, ..Variable::named("x", integer) };
    (Statement { variables: vec![x.clone()], ..prop(x.expr()).into() }, Witness::default())
}

#[test]
fn too_little_precision_shows_nothing() {
    let (statement, witness) = evidence(r"e^{\pi\sqrt{163}} < 640320^3 + 744", &[]);
    assert_eq!(check(&statement, &witness), Ok(Decision::True));
    assert_eq!(check(&statement, &Witness { bits: 64, ..witness }), Err(Stop::Imprecise));
}

#[test]
fn a_wrong_antiderivative_is_refused() {
    let (mut statement, mut witness) = evidence(r"\int_0^1 2x\,dx = 1", &[]);
    let Prop::Compare(_, _, value) = &mut statement.prop else { unreachable!() };
    *value = 2.into();
    witness.antiderivatives[0].1 = witness.antiderivatives[0].1.clone().times(2.into());
    assert_eq!(check(&statement, &witness), Err(Stop::Unsupported("the antiderivative is wrong")));
}

#[test]
fn no_cover_proves_what_fails_at_one_point() {
    let (statement, witness) =
        on_range(false, 3, |x| Relation::Gt.of(Op::Pow.of([x.minus(1.into()), 2.into()]), 0.into()));
    let leaves: Vec<_> =
        (0..6).flat_map(|order| [false, true].map(|upper| Cover::From { upper, order })).chain([Cover::Each]).collect();
    for (at, below, above) in (-1..5)
        .flat_map(|at| leaves.iter().map(move |below| (at, below)))
        .flat_map(|(at, below)| leaves.iter().map(move |above| (at, below, above)))
    {
        let cover = Cover::Split(at.into(), Box::new([below.clone(), above.clone()]));
        let forged = Witness { point: vec![2.into()], cover, ..witness.clone() };
        assert!(check(&statement, &forged).is_err(), "{forged:?}");
    }
}

#[test]
fn a_counterexample_must_lie_in_the_range() {
    let (statement, witness) = on_range(true, 5, |n| Relation::Ge.of(n.clone().times(n.clone()), n));
    for point in [vec![Rational::HALF], vec![6.into()], vec![]] {
        assert!(check(&statement, &Witness { point, ..witness.clone() }).is_err());
    }
}

#[test]
fn malformed_expressions_are_refused() {
    let one = || Expr::from(1);
    for expr in [
        Op::Add.of([]),
        Op::Pow.of([one()]),
        Op::Matrix(0).of([one()]),
        Op::Matrix(2).of([one()]),
        Op::Root.of([one(), 0.into()]),
        Expr::Variable("x".into()),
    ] {
        let statement = Statement {
            hypotheses: Vec::new(),
            integer_functions: Vec::new(),
            variables: Vec::new(),
            prop: Prop::Compare(Relation::Eq, expr.clone(), expr),
            where_defined: false,
        };
        assert!(matches!(check(&statement, &Witness::default()), Err(Stop::Unsupported(_))));
    }
}

#[test]
fn the_kernel_imports_only_the_number_crates_and_has_no_floats() {
    for file in std::fs::read_dir(crate::support::repository().join("src/kernel")).unwrap() {
        let source = std::fs::read_to_string(file.unwrap().path()).unwrap();
        for banned in ["crate::", "super::super", "f32", "f64", "std::io", "std::fs", "serde"] {
            assert!(!source.contains(banned), "{banned}");
        }
    }
}

#[test]
fn a_derivative_is_not_taken_on_a_kink() {
    for body in [r"x\sqrt{x^2}", "x|x|", r"x\sqrt{x^2}+\sqrt{x+1}-\sqrt{x+1}"] {
        let verdict = crate::verdict_given("f'(y+|y|) = 2|y+|y|| + |y| - y", &[&format!("f(x)={body}")]);
        assert_ne!(verdict, proofcheck::Verdict::Proved, "{body}");
    }
}
