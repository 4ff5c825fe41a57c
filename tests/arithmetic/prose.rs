//! Whether prose asserts a closed formula. `»` marks the relation under test.

use proofcheck::claims::{self, Verdict::*};
use proofcheck::model::Library;

use crate::{assert_rows, claims_of, item, marked_verdict};

#[test]
fn a_wrong_computation_is_refuted_whatever_else_the_sentence_says() {
    assert_rows(
        r"
        We get $6\cdot7»=43$.
        The number is not prime, since $6\cdot7»=43$.
        It is not true of squares, but $6\cdot7»=43$ is the product.
        So $6\cdot7»=43$ is not a square.
        If $x>0$, then the area is $6\cdot7»=43$.
        Since $6\cdot7»=43$, we get $x>y$ and $y>x$, a contradiction.
        We have $6\cdot7»=43$, or equivalently $x=1$.
        In the ring of integers, $6\cdot7»=43$.
        Modulo $5$ we have $3\cdot4»=3$.
        There are $3+4»=8$ metres left.
        In octal, $7+1»=11$.
        Clearly $3»<2$.
        So $4 = |G| »= 5$.
        $$\begin{aligned} 2^5 &= 32 \\ &»< 31 \end{aligned}$$
    ",
        Refuted,
        marked_verdict,
    );
}

#[test]
fn quoted_falsehoods_are_not_asserted() {
    assert_rows(
        r"
        If every box holds at most three, then $7»\le3+3$.
        The bound becomes $8»\le3\cdot4-6$. So no such map exists.
        ## Proof¶1.1 Thus $0»\ge\frac13$. [given]¶2.1 So it is unbounded. [step 1.1, discharge-contradiction] ∎
        It resembles the errors $(2+3)^2»=2^2+3^2$ and $\sqrt{1+4}=1+2$.
        This is the classic error $1/2+1/3»=2/5$.
        ## Proof¶1.1 The bound gives $7»\le2\cdot5-4$. [given]¶2.1 That is false, so no such graph exists. [step 1.1] ∎
        Every model of $1+1+1»=0$ is finite or not.
        An inconsistent theory proves $3+3»=7$ too.
        Then $2\cdot3»=7$, a contradiction.
        Otherwise we would have $2\cdot3»=7$.
        This would give¶$$2\cdot3»=7,$$¶which is absurd.
        The inequality $1/2»>1$ is false.
        Here $3^2»<8$ does not hold.
        It is not true that $2+2»=5$.
        Either $2+2»=5$ or $x$ is odd.
        If $1+1»=3$ then anything follows.
        Neither $6\mid2$ nor $6»\mid3$.
        A careless reader might write $\sqrt{9+16}»=3+4$.
        Suppose $x$ is both. Then $0»=1$.
        Pupils often write $\sqrt{9+16}»=3+4$.
        The advertisement implies that $1.2\cdot0.8»=1$. In fact $1.2\times0.8=0.96$.
        The claim asserts $x=y$, that is $1/2»=2$.
        Hence $2^3»\le7$. This is impossible.
    ",
        NotAsserted,
        marked_verdict,
    );
}

#[test]
fn symbols_can_mean_something_else() {
    assert_rows(
        r"
        In base $3$, $5/9»=0.12$.
        We use $0\log0»=0$.
        Here $1+1+1»=1$ in $\mathbb F_2$.
        Work in $\mathbb Z/6$.¶Then $2\cdot3»=0$.
        Work in $\mathbb Z/4$.¶Then $4»\ne0$.
        On a clock, $9+5»=2$.
        In the zero ring $1»=0$.
        In the min-plus semiring, $3+5»=3$.
        In a Boolean algebra, $1+1»=1$.
        In binary64, $1+2^{-53}»=1$.
        In octal, $7+1»=10$.
        The words add to $101+011»=110$.
        So $(2/3)»=-1$.
        The product is $(12)(13)»=(132)$.
        As usual $0\ln0»=0$.
    ",
        OtherStructure,
        marked_verdict,
    );
}

#[test]
fn repurposed_notation_is_neither_proved_nor_refuted() {
    assert_rows(
        r"
        In the symmetric group, $(14)(25)»=(25)(14)$.
        By reciprocity for the Legendre symbol, $\left(\frac55\right)»=1$.
        In Minkowski space, $(2,1)\cdot(2,1)»=5$.
        In Minkowski space, $(2,1)\cdot(2,1)»=3$.
        On the elliptic curve, $(0,1)+(2,3)»=(-1,0)$.
        On this curve over $\mathbb F_{11}$ let $P=(2,7)$. Then $2P»=(5,2)$.
        In the opposite category, $5»\le3$.
        The private exponent is $7^{-1}\bmod20»=3$.
        In $\mathbb Q_5$ we have $|25|»>|5|$.
        In the divisibility order, $4»\le6$.
        On the next branch $\log1»=2\pi i$ for complex arguments.
        In base three, $3/4»=0.202020\ldots$.
        In $\mathbb R/\mathbb Z$ the double is $6/5»=1/5$.
        The rotations agree: $400^\circ»=40^\circ$.
    ",
        OtherStructure,
        marked_verdict,
    );
}

#[test]
fn a_topic_excuses_only_the_shapes_that_it_explains() {
    assert_rows(
        r"
        In Minkowski space, $(2,1)+(2,1)»=(4,3)$.
        On the elliptic curve the slope is $12/6»=3$.
        In the opposite category there are $2\cdot3»=5$ arrows.
        In $\mathbb R/\mathbb Z$ the double is $6/5»=2/5$.
        The rotations agree: $400^\circ»=50^\circ$.
        The process is cyclic, and the real ratio is $27^{2/3}»=3$.
        The real edge is $\sqrt[3]{64}»=8$.
        Rounding up, $50/7»=9$.
        The norm is $(1+\sqrt{-5})(1-\sqrt{-5})»=4$.
    ",
        Refuted,
        marked_verdict,
    );
}

#[test]
fn a_dependency_names_a_topic_but_a_comment_beside_it_does_not() {
    let verdict = |keys| claims_of(&item(keys, "For real numbers, $9+5=2$."))[0].verdict;
    assert_eq!(verdict("deps:\n  - def-clock\n  - def-b\n"), OtherStructure);
    assert_eq!(verdict("deps:\n  - def-a # clock\n  - def-b\n"), Refuted);
}

#[test]
fn the_root_of_a_negative_numeral_is_imaginary_in_prose() {
    assert_eq!(marked_verdict(r"The norm is $(1+\sqrt{-5})(1-\sqrt{-5})»=6$."), Some(Proved));
}

#[test]
fn a_logarithm_is_proved_only_in_the_stated_base() {
    assert_eq!(marked_verdict(r"A binary search takes $\log32»=5$ rounds."), Some(Proved));
    assert_eq!(marked_verdict(r"All logarithms are to base $2$. So $\log16»=4$."), Some(Proved));
    assert_eq!(marked_verdict(r"All logarithms are to base $2$. So $\log e»=1$."), Some(Undecided));
    assert_eq!(marked_verdict(r"Logarithms are natural, not in bits. So $\log16»=4$."), Some(Undecided));
}

#[test]
fn doubtful_cases_are_undecided() {
    assert_rows(
        r"
        The ratio is $1/3»=0.333$.
        With these two operations we find that $1+1»=0$.
        So $1/2»=0,5$.
        The classes give $[1]+[1]»=[0]$.
        We count $\pi(10)»=4$.
        That is $60\cdot60»=1$ hour.
    ",
        Undecided,
        marked_verdict,
    );
}

#[test]
fn e_is_the_constant_only_where_the_item_speaks_of_it() {
    assert_eq!(marked_verdict(r"By the exponential series, $e»<2.7$."), Some(Refuted));
    assert_eq!(marked_verdict(r"By the exponential series, $e»<2.72$."), Some(Proved));
    for body in [r"In a group with identity $e$, $e^{-1}»=e$.", r"The restitution is $e=0.5$, and $\log 2 \cdot e»>1$."]
    {
        assert!(!matches!(marked_verdict(body), Some(Proved | Refuted)), "{body}");
    }
}

#[test]
fn true_ends_do_not_prove_the_links_between_them() {
    assert_eq!(marked_verdict(r"So $1 \le x »\le 2$."), Some(Undecided));
}

#[test]
fn an_excuse_names_its_cue() {
    let text = item("", r"Then $2\cdot3=7$, a contradiction.");
    let cue = claims_of(&text)[0].cue.unwrap();
    assert_eq!(&text[cue.range()], "contradiction");
}

#[test]
fn waivers_settle_a_formula_and_are_reported_when_stale() {
    let checked = |body: &str| {
        let found = claims::of_item(&Library::from_files([("items/ex-a.md".into(), item("", body))]), 0);
        (found.claims.iter().map(|claim| claim.verdict).collect::<Vec<_>>(), found.stale_waivers.len())
    };
    assert_eq!(checked("So $2+2=5$ <!-- proofcheck: not-asserted: a slogan -->."), (vec![NotAsserted], 0));
    assert_eq!(
        checked("So $2+2=5$ and $3+3=7$ <!-- Proofcheck: other-structure: why -->."),
        (vec![Refuted, OtherStructure], 0)
    );
    assert_eq!(checked("So $2+2=4$ <!-- proofcheck: not-asserted: a slogan -->."), (vec![Proved], 1));
    assert_eq!(checked("So $2+2=5$ <!-- proofcheck: not-asserted -->."), (vec![Refuted], 1));
    assert_eq!(checked("So $2+2=5$ <!-- proofcheck: proved: trust me -->."), (vec![Refuted], 1));
    assert_eq!(checked("So $2+2=5$ <!-- an ordinary comment -->."), (vec![Refuted], 0));
}

#[test]
fn an_item_can_declare_its_number_system() {
    let verdicts = |keys, body| claims_of(&item(keys, body)).iter().map(|claim| claim.verdict).collect::<Vec<_>>();
    assert_eq!(verdicts("number_system: nimbers\n", "So $2+3=1$ and $2+3=5$."), [OtherStructure; 2]);
    assert_eq!(verdicts("number_system: Real\n", "On a clock, $9+5=2$."), [Refuted]);
}
