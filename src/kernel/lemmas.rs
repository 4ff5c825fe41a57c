//! The classical facts that are trusted without proof. Each is about real a, b and c, or an integer n.

use super::{Binder, Expr, Op, Relation, Rule, Variable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lemma {
    AbsAtLeast,
    AbsOfPositive,
    FloorBelow,
    FloorAbove,
    /// Whether it is the strict form.
    ExpIncreases(bool),
    LogIncreases(bool),
    ArctanIncreases(bool),
    PowerIncreases(bool),
    RootIncreases(bool),
    ExpTangent(bool),
    LogTangent(bool),
    CosAtMostOne,
    CosSlope,
    ParityAtMostOne,
    NextPower,
    NextPowerOfNonzero,
    FactorialAtLeastOne,
    Pascal,
    BinomialTheorem,
    Vandermonde,
    ZetaTwo,
    ZetaFour,
    Gaussian,
    GaussianHalf,
    ExpSeries,
    LogSeries,
    CosSeries,
    SinSeries,
    ArctanSeries,
    ArctanSum,
}

impl Lemma {
    pub const ALL: [(&str, Lemma); 37] = [
        ("abs-at-least", Self::AbsAtLeast),
        ("abs-of-positive", Self::AbsOfPositive),
        ("floor-below", Self::FloorBelow),
        ("floor-above", Self::FloorAbove),
        ("exp-increases", Self::ExpIncreases(false)),
        ("exp-increases-strictly", Self::ExpIncreases(true)),
        ("log-increases", Self::LogIncreases(false)),
        ("log-increases-strictly", Self::LogIncreases(true)),
        ("arctan-increases", Self::ArctanIncreases(false)),
        ("arctan-increases-strictly", Self::ArctanIncreases(true)),
        ("power-increases", Self::PowerIncreases(false)),
        ("power-increases-strictly", Self::PowerIncreases(true)),
        ("root-increases", Self::RootIncreases(false)),
        ("root-increases-strictly", Self::RootIncreases(true)),
        ("exp-above-tangent", Self::ExpTangent(false)),
        ("exp-strictly-above-tangent", Self::ExpTangent(true)),
        ("log-below-tangent", Self::LogTangent(false)),
        ("log-strictly-below-tangent", Self::LogTangent(true)),
        ("cos-at-most-one", Self::CosAtMostOne),
        ("cos-slope", Self::CosSlope),
        ("parity-at-most-one", Self::ParityAtMostOne),
        ("next-power", Self::NextPower),
        ("next-power-of-nonzero", Self::NextPowerOfNonzero),
        ("factorial-at-least-one", Self::FactorialAtLeastOne),
        ("pascal", Self::Pascal),
        ("binomial-theorem", Self::BinomialTheorem),
        ("vandermonde", Self::Vandermonde),
        ("zeta-two", Self::ZetaTwo),
        ("zeta-four", Self::ZetaFour),
        ("gaussian", Self::Gaussian),
        ("gaussian-half", Self::GaussianHalf),
        ("exp-series", Self::ExpSeries),
        ("log-series", Self::LogSeries),
        ("cos-series", Self::CosSeries),
        ("sin-series", Self::SinSeries),
        ("arctan-series", Self::ArctanSeries),
        ("arctan-sum", Self::ArctanSum),
    ];

    /// Its variables are those of a, b, c and n that occur, in that order.
    pub fn rule(self) -> Rule {
        use Relation::{Eq, Ge, Gt, Le, Lt, Ne};
        let [a, b, c, n, k] = ["a", "b", "c", "n", "k"].map(|name| move || Expr::Variable(name.into()));
        let number = Expr::from;
        let of = |op: Op, x: Expr| op.of([x]);
        let power = |base: Expr, exponent: Expr| Op::Pow.of([base, exponent]);
        let choose = |top: Expr, bottom: Expr| Op::Binomial.of([top, bottom]);
        let below = |strict| if strict { Lt } else { Le };
        let (pi, infinity) = (|| Op::Pi.of([]), || Op::Infinity.of([]));
        let series = |first: i64, term: Expr| Expr::bind(Binder::Sum, "k", [number(first)], term);
        let up_to_n = |term: Expr| Expr::bind(Binder::Sum, "k", [number(0), n()], term);
        // (-1)ᵏ aᵐ, where m is 2k + shift, and m.
        let alternating = |shift: i64| {
            let m = || k().times(number(2)).plus(number(shift));
            (power(number(-1), k()).times(power(a(), m())), m())
        };
        let bell = |from: Expr| {
            let height = of(Op::Exp, number(-1).times(a()).times(power(k(), number(2))));
            Expr::bind(Binder::Integral, "k", [from, infinity()], height)
        };
        let root_of_pi_over_a = || Op::Root.of([pi().over(a()), number(2)]);
        let (given, then) = match self {
            Self::AbsAtLeast => (vec![], Ge.of(of(Op::Abs, a()), a())),
            Self::AbsOfPositive => (vec![Ge.of(a(), number(0))], Eq.of(of(Op::Abs, a()), a())),
            Self::FloorBelow => (vec![], Le.of(of(Op::Floor, a()), a())),
            Self::FloorAbove => (vec![], Gt.of(of(Op::Floor, a()), a().minus(number(1)))),
            Self::ExpIncreases(strict) => {
                (vec![below(strict).of(a(), b())], below(strict).of(of(Op::Exp, a()), of(Op::Exp, b())))
            }
            Self::LogIncreases(strict) => (
                vec![Gt.of(a(), number(0)), below(strict).of(a(), b())],
                below(strict).of(of(Op::Log, a()), of(Op::Log, b())),
            ),
            Self::ArctanIncreases(strict) => {
                (vec![below(strict).of(a(), b())], below(strict).of(of(Op::Arctan, a()), of(Op::Arctan, b())))
            }
            Self::PowerIncreases(strict) => (
                vec![Ge.of(a(), number(0)), below(strict).of(a(), b()), below(strict).of(number(0), c())],
                below(strict).of(power(a(), c()), power(b(), c())),
            ),
            Self::RootIncreases(strict) => (
                vec![Ge.of(b(), number(0)), Ge.of(n(), number(1)), below(strict).of(power(a(), n()), power(b(), n()))],
                below(strict).of(a(), b()),
            ),
            Self::ExpTangent(strict) => (
                strict.then(|| Ne.of(a(), b())).into_iter().collect(),
                below(strict).of(of(Op::Exp, b()).times(number(1).plus(a()).minus(b())), of(Op::Exp, a())),
            ),
            Self::LogTangent(strict) => (
                [Gt.of(a(), number(0)), Gt.of(b(), number(0))]
                    .into_iter()
                    .chain(strict.then(|| Ne.of(a(), b())))
                    .collect(),
                below(strict).of(of(Op::Log, a()), of(Op::Log, b()).plus(a().over(b())).minus(number(1))),
            ),
            Self::CosAtMostOne => (vec![], Le.of(of(Op::Cos, a()), number(1))),
            Self::CosSlope => (vec![], Le.of(of(Op::Cos, a()).minus(of(Op::Cos, b())), of(Op::Abs, a().minus(b())))),
            Self::ParityAtMostOne => (vec![], Le.of(power(number(-1), n()), number(1))),
            Self::NextPower | Self::NextPowerOfNonzero => (
                vec![if self == Self::NextPower { Ge.of(n(), number(0)) } else { Ne.of(a(), number(0)) }],
                Eq.of(power(a(), n().plus(number(1))), a().times(power(a(), n()))),
            ),
            Self::FactorialAtLeastOne => (vec![Ge.of(n(), number(0))], Ge.of(of(Op::Factorial, n()), number(1))),
            Self::Pascal => {
                let next = || n().plus(number(1));
                (vec![], Eq.of(choose(a().plus(number(1)), next()), choose(a(), n()).plus(choose(a(), next()))))
            }
            Self::BinomialTheorem => (
                vec![Ge.of(n(), number(0))],
                Eq.of(
                    up_to_n(choose(n(), k()).times(power(a(), k())).times(power(b(), n().minus(k())))),
                    power(a().plus(b()), n()),
                ),
            ),
            Self::Vandermonde => (
                vec![Ge.of(n(), number(0))],
                Eq.of(up_to_n(choose(a(), k()).times(choose(b(), n().minus(k())))), choose(a().plus(b()), n())),
            ),
            Self::ZetaTwo => (vec![], Eq.of(series(1, power(k(), number(-2))), power(pi(), number(2)).over(number(6)))),
            Self::ZetaFour => {
                (vec![], Eq.of(series(1, power(k(), number(-4))), power(pi(), number(4)).over(number(90))))
            }
            Self::Gaussian => {
                (vec![Gt.of(a(), number(0))], Eq.of(bell(number(-1).times(infinity())), root_of_pi_over_a()))
            }
            Self::GaussianHalf => {
                (vec![Gt.of(a(), number(0))], Eq.of(bell(number(0)), root_of_pi_over_a().over(number(2))))
            }
            Self::ExpSeries => {
                (vec![], Eq.of(series(0, power(a(), k()).over(of(Op::Factorial, k()))), of(Op::Exp, a())))
            }
            Self::LogSeries => (
                vec![Ge.of(a(), number(-1)), Lt.of(a(), number(1))],
                Eq.of(series(1, power(a(), k()).over(k())), number(-1).times(of(Op::Log, number(1).minus(a())))),
            ),
            Self::CosSeries | Self::SinSeries => {
                let shift = i64::from(self == Self::SinSeries);
                let ((term, m), angle) = (alternating(shift), a().minus(pi().times(number(shift)).over(number(2))));
                (vec![], Eq.of(series(0, term.over(of(Op::Factorial, m))), of(Op::Cos, angle)))
            }
            Self::ArctanSeries => {
                let (term, m) = alternating(1);
                (
                    vec![Ge.of(a(), number(-1)), Le.of(a(), number(1))],
                    Eq.of(series(0, term.over(m)), of(Op::Arctan, a())),
                )
            }
            Self::ArctanSum => {
                let tangent = a().plus(b()).over(number(1).minus(a().times(b())));
                (
                    vec![Lt.of(a().times(b()), number(1))],
                    Eq.of(of(Op::Arctan, a()).plus(of(Op::Arctan, b())), of(Op::Arctan, tangent)),
                )
            }
        };
        let variables = ["a", "b", "c", "n"].map(|name| Variable::named(name, name == "n"));
        let occurs = |variable: &Variable| {
            given
                .iter()
                .chain([&then])
                .any(|prop| prop.any(&|part| matches!(part, Expr::Variable(name) if *name == variable.name)))
        };
        let for_all = variables.into_iter().filter(occurs).collect();
        Rule { for_all, given, then }
    }
}
