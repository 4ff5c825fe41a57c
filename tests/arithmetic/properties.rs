//! Seeded properties of enclosures and verdicts.

use proofcheck::claims::{Question, Verdict, answer};
use proofcheck::kernel::{Budget, MAX_WORK, Rational, Witness, bounds};
use proptest::prelude::*;

use crate::support::seeded;
use crate::{verdict, verdict_given};

/// An expression that is defined, and its value in floating point as an independent estimate.
fn expression() -> impl Strategy<Value = (String, f64)> {
    let fraction = (-40..40, 1..12).prop_map(|(p, q)| (format!(r"\frac{{{p}}}{{{q}}}"), f64::from(p) / f64::from(q)));
    let leaf = prop_oneof![4 => fraction, 1 => Just((r"\pi".into(), std::f64::consts::PI)), 1 => Just((" e".into(), std::f64::consts::E))];
    leaf.prop_recursive(3, 8, 2, |inner| {
        (0..10, inner.clone(), inner).prop_map(|(operation, (a, x), (b, y))| match operation {
            0 => (format!("({a}+{b})"), x + y),
            1 => (format!(r"({a}\cdot {b})"), x * y),
            2 => (format!(r"\frac{{{a}}}{{1+({b})^2}}"), x / (1.0 + y * y)),
            3 => (format!(r"\sqrt{{1+|{{{a}}}|}}"), (1.0 + x.abs()).sqrt()),
            4 => (format!(r"\log(1/9+({a})^2)"), (1.0 / 9.0 + x * x).ln()),
            5 => (format!(r"\exp(3\sin({a}))"), (3.0 * x.sin()).exp()),
            6 => (format!(r"\cos({a})"), x.cos()),
            7 => (format!(r"\arctan({a})"), x.atan()),
            8 => (format!(r"\max({a},{b})"), x.max(y)),
            _ => (format!(r"\sqrt[3]{{2+\cos({a})}}"), (2.0 + x.cos()).cbrt()),
        })
    })
}

fn enclosure(tex: &str, bits: u32) -> (Rational, Rational) {
    let claims = answer(Question { formula: &format!("{tex} < 10^{{30}}"), ..Question::default() });
    let (expr, _) = claims[0].evidence.as_ref().unwrap().sides().unwrap();
    let [real, _] =
        bounds(expr, &[], &Witness { bits, ..Witness::default() }, &Budget::new(MAX_WORK)).unwrap().entries.remove(0);
    real
}

fn polynomial([a, b, c, d]: [i32; 4]) -> (String, impl Fn(f64) -> f64) {
    (format!("({a})x^3+({b})x^2+({c})x+({d})"), move |x| {
        [a, b, c, d].iter().fold(0.0, |value, &next| value * x + f64::from(next))
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn enclosures_contain_their_values_and_nest((tex, value) in expression()) {
        let millionths = |shift: f64| &Rational::from((value * 1e6 + shift * (2.0 + value.abs())) as i64) * &Rational::fraction(1, 1_000_000);
        let mut outer = (millionths(-1.0), millionths(1.0));
        for bits in [64, 128, 400, 1200] {
            let inner = enclosure(&tex, bits);
            prop_assert!(outer.0 <= inner.0 && inner.0 <= inner.1 && inner.1 <= outer.1, "{} at {} bits", tex, bits);
            outer = inner;
        }
        prop_assert!(&(&outer.1 - &outer.0) * &Rational::from(2).pow(1100) < Rational::ONE);
    }

    #[test]
    fn a_claim_and_its_negation_are_never_both_proved((a, x) in expression(), (b, y) in expression(), is_same: bool) {
        let (b, y) = if is_same { (format!("({a}+{b})-{b}"), x) } else { (b, y) };
        for (relation, negation, holds) in [("<", r"\ge ", x < y), (">", r"\le ", x > y), ("=", r"\ne ", x == y)] {
            let verdicts = [verdict(&format!("{a}{relation}{b}")), verdict(&format!("{a}{negation}{b}"))];
            prop_assert_ne!(verdicts, [Verdict::Proved; 2]);
            if is_same || (x - y).abs() > 1e-6 {
                prop_assert_eq!(verdicts.map(|found| found == Verdict::Proved), [holds, !holds], "{}{}{}", a, relation, b);
            }
        }
    }

    #[test]
    fn what_is_proved_on_a_range_holds_at_its_points(coefficients in prop::array::uniform4(-4..5), low in -3..3, width in 1..4) {
        let (tex, at) = polynomial(coefficients);
        let least = (0..=width * 192).map(|step| at(f64::from(low) + f64::from(step) / 192.0)).fold(f64::INFINITY, f64::min);
        let found = verdict_given(&format!("{tex} > 0"), &[&format!(r"{low} \le x \le {}", low + width)]);
        prop_assert!(if found == Verdict::Proved { least > 0.0 } else { least < 0.01 }, "{} is {:?}", tex, found);
    }

    #[test]
    fn an_identity_with_one_wrong_coefficient_is_refuted(a in -9..9, b in -9..9, error in 0..3) {
        let formula = format!("(x+({a})y)(x+({b})y) = x^2+({})xy+({})y^2", a + b + error, a * b);
        let expected = if error == 0 { Verdict::Proved } else { Verdict::Refuted };
        prop_assert_eq!(verdict_given(&formula, &[r"x, y \in \mathbb R"]), expected);
    }

    #[test]
    fn no_text_makes_the_readers_panic(pieces in prop::collection::vec(prop::sample::select(SOUP.split(' ').collect::<Vec<_>>()), 0..14)) {
        let formula = pieces.concat();
        let claims = answer(Question { formula: &formula, ..Question::default() });
 prop_assert!(!claims.is_empty());
        let text = crate::item("", &format!("Let ${formula}$, so ${formula}$."));
        prop_assert!(crate::claims_of(&text).iter().all(|claim| text.get(claim.span.range()).is_some()));
    }
}

const SOUP: &str = r"1 23 0. . , x e = = < ≤ := ( ) [ ] { } ^ _ | ! ' - / & \\ \ é ² \frac \sqrt \log \sum_{k=1}^3 \int_0^1 dx \pmod \in \text{or} \begin{pmatrix} \end{pmatrix} \dots \% \not \boxed \quad";
