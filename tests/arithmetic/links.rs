//! Links that rest on the links before them. `»` marks the relation under test, and `¶` ends a paragraph.

use proofcheck::claims::Verdict::{self, *};
use proofcheck::claims::{Claim, Gap, checked};
use proptest::prelude::*;

use crate::support::seeded;
use crate::{assert_rows, claims_of, item};

fn in_proof(text: &str) -> (Vec<Claim>, Option<usize>) {
    let text = item("", &format!("A claim.\n\n## Proof\n\n{}", text.replace('¶', "\n\n")));
    let (relation, claims) = (text.find('»'), claims_of(&text.replace('»', "")));
    let marked = claims.iter().position(|claim| Some(claim.relation as usize) == relation);
    (claims, marked)
}

fn verdict_in_proof(text: &str) -> Option<Verdict> {
    let (claims, marked) = in_proof(text);
    marked.map(|at| claims[at].verdict)
}

const FOLLOWING: &str = r"
    Let $r>0$. The lemma gives $p(u)<r/3$ and $p(v)<r/3$. So $p(u)+p(v)»<r$.
    Let $m\ge1$. By symmetry $\mathbb P(A)\le2/m$. Hence $m\mathbb P(A)+1»\le3$.
    By compactness $h(t)\le5$ for every real $t$. So $h(3)+1»\le6$.
    Counting gives $6w=9z+3$. Hence $2w»=3z+1$.
";

#[test]
fn a_link_follows_from_those_that_are_taken_on_trust() {
    assert_rows(FOLLOWING, Follows, verdict_in_proof);
    let (claims, marked) = in_proof(FOLLOWING.trim().lines().next().unwrap());
    let claim = &claims[marked.unwrap()];
    let trusted: Vec<_> =
        claim.premises.iter().filter(|ground| ground.is_trusted).map(|ground| ground.tex.as_str()).collect();
    assert_eq!(trusted, ["p(u)<r/3", "p(v)<r/3"]);
    assert_eq!((checked(&claims), claims[0].gap), ((1, 3), Some(Gap::RestsOnWords)));
}

#[test]
fn a_calculation_with_a_slip_is_suspect() {
    assert_rows(
        r"
        Let $m\ge1$. By symmetry $\mathbb P(A)\le2/m$. Hence $m\mathbb P(A)+1»\le2$.
        Suppose that $6w=9z+3$. So $2w»=3z+2$.
    ",
        Suspect,
        verdict_in_proof,
    );
}

#[test]
fn nothing_leaves_its_scope_and_no_sort_is_guessed() {
    let rows = r"
        If $y>2$ then $y^2>4$. In any case $y^2»>4$.
        We must show that $b_n\le1$. So $b_n+1»\le2$.
        We do not assume that $y\ge0$. Still $\sqrt{y^2}»=y$.
        In the first model $u+v=0$. In the second model, $2u+2v»=0$.
        Suppose for contradiction that $t>3$; the supposition is false. Hence $t+1»>4$.
        Let $z$ be a complex root of the equation. Then $z^2+1»\ge1$.
        Let $\omega$ and $\eta$ be two-forms. Then $\omega\eta»=\eta\omega$.
        Here $/$ is integer division. For every integer $n$ we get $2\cdot(n/2)»=n$.
        Counting gives $w(p)\le1$ for every prime $p$. So $w(4)+1»\le2$.
        Let $x>0$ satisfy $g(x)=0$. Then $g(5)»=0$.
        Define $h(x):=1$ for $x>0$ and $h(x):=0$ otherwise. Then $h(2)»=0$.
    ";
    let shown: Vec<_> =
        rows.trim().lines().filter(|row| verdict_in_proof(row.trim()).is_some_and(Verdict::is_shown)).collect();
    assert_eq!(shown, [""; 0]);
}

#[test]
fn a_statement_follows_from_its_proof_and_never_the_reverse() {
    let verdicts = |proof: &str| {
        let claims =
            claims_of(&item("", &format!("Let $n\\ge1$. Then $T(n)\\le2n+1$.\n\n## Proof\n\n1.1 {proof} [given] ∎")));
        claims.iter().map(|claim| claim.verdict).collect::<Vec<_>>()
    };
    assert_eq!(verdicts(r"Counting shows $T(n)\le2n$."), [Follows, Undecided]);
    assert_eq!(verdicts(r"So $T(n)\le2n+2$.")[1], Undecided);
}

const LETTERS: [&str; 9] = ["a", "b", "s", "t", "x", "y", r"\alpha ", r"\theta ", r"\lambda "];
const TEXTS: [&str; 6] = [
    r"Let $@$ and $#$ be real. Then $(@+#)^2=@^2+2@#+#^2\ge4@#$.",
    r"Let $@$ and $#$ be real. Then $(@+#)^2=@^2+#^2$.",
    r"Let $@$ and $#$ be matrices. Then $(@+#)(@-#)=@^2-#^2$.",
    r"Put $@=3$ and $#=@+1$. Then $@^2+#^2=26$.",
    r"Let $0<@\le1$. The lemma gives $#<@/2$. So $2#<1$.",
    r"If $@>1$ then $@^2>@$. Also $#^2\ge #$ for $0\le #\le2$.",
];
const ASIDES: [&str; 4] =
    ["", "The idea is due to an old paper. ", "Each student gets a copy. ", "The ratio test plays no part. "];

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn renaming_letters_and_adding_an_unrelated_sentence_change_no_verdict(
        text in 0..TEXTS.len(), first in 0..LETTERS.len(), gap in 1..LETTERS.len(), aside in 0..ASIDES.len(),
    ) {
        let verdicts = |first: &str, second: &str, aside: &str| {
            let (claims, _) = in_proof(&format!("{aside}{}", TEXTS[text].replace('@', first).replace('#', second)));
            claims.iter().map(|claim| claim.verdict).collect::<Vec<_>>()
        };
        let expected = verdicts("p", "q", "");
        prop_assert!(!expected.is_empty());
        prop_assert_eq!(verdicts(LETTERS[first], LETTERS[(first + gap) % LETTERS.len()], ASIDES[aside]), expected);
    }
}
