//! Claims that use the proof's own letters. `»` marks the relation under test, and `¶` ends a paragraph.

use proofcheck::claims::Verdict::*;

use crate::{assert_rows, claims_of, item, marked_verdict};

#[test]
fn context_confirms() {
    assert_rows(
        r"
        Put $a=3$ and $b=a+1$. Then $a^2+b^2»=25$.
        For $f(x)=x^3-2$, we have $f'(x)»=3x^2$.
        At $t=1/2$, $t(1-t)»=1/4$.
        The matrix $A=\begin{pmatrix}1&1\\0&1\end{pmatrix}$ has $\det A»=1$.
        We have $x^2»\le x$ for $0\le x\le1$.
        Let $n\ge3$ be an integer.¶## Proof¶1.1 So $n^2»>2n+1$. [given] ∎
        ## Proof¶1.1 Put $c=5$. [given]¶2.1 Fine. [step 1.1]¶3.1 So $c^2»=25$. [step 2.1] ∎
        ## Proof¶1.1 Define $g(x)=x+1$. [given]¶1.2 Suppose $2\le k\le4$. Then $g(k)»\le5$. [given] ∎
        For $x\le0$ we have $|x|=-x$, and for $x\ge0$ we have $|x|»=x$.
        Put $c=3$. For $x\ge c$ we have $x^2»\ge9$.
        So $\det\begin{pmatrix}a&b\\c&d\end{pmatrix}»=ad-bc$.
        So $\begin{pmatrix}2&4\\-1&-2\end{pmatrix}^2»=0$.
        ## Statement¶$B=\begin{pmatrix}1&2\\0&3\end{pmatrix}$ has rank two.¶## Proof¶1.1 So $\det B»=3$. [given] ∎
        The residue at $z=i$ is $\frac1{2i}»=-\frac i2$.
        Let $M>0$ bound the sums over all the subspaces. Then $M+M»=2M$.
        For real $h$, $\int_0^2h\,dx»=2h$.
        For real $t$, $e^{it}e^{-it}»=1$.
        For $k\in\mathbb N$ the term $1/(k+1)$ is defined, since $k+1»\ge1$.
        Put $p=n-1$. Then $p+1»=n$.
        Let $s,t$ be elements of a field. Then $(st)^2»=s^2t^2$.
        For complex $z$ and $w$, $\exp(z-w)\exp w»=\exp z$.
        Put $r=(b-a)/2$. Then $a+2r»=b$.
        Put $a=1$ and $b=2$. Then $x^2»\le4$ for $a\le x\le b$.
        We know $|x|=x$ for $x\ge0$ and $|x|»=-x$ for $x\le0$.
    ",
        Proved,
        marked_verdict,
    );
}

#[test]
fn context_accuses_when_nothing_is_unread() {
    assert_rows(
        r"
        Put $a=3$ and $b=a+1$. Then $a^2+b^2»=26$.
        Define $f(x)=x^3-2$. Then $f(2)»=7$.
        Let $A=\begin{pmatrix}1&1\\0&1\end{pmatrix}$. Then $A^2»=\begin{pmatrix}1&3\\0&1\end{pmatrix}$.
        For all real $x$, $(x+1)^2»=x^2+3x+1$.
        Expanding, $(a-b)(a+b)»=a^2-2b^2$.
        We have $x^2»\le x$ for $0\le x\le2$.
        Put $c=3$. For $x\ge c$ we have $x^2»\ge10$.
    ",
        Refuted,
        marked_verdict,
    );
}

#[test]
fn nothing_leaks_and_nothing_unread_is_ignored() {
    let rows = r"
        ## Proof¶1.1 Suppose $x=2$. Fine. [assume-case two]¶2.1 So $x^2»=4$. [step 1.1] ∎
        ## Proof¶1.1 Put $c=5$. [given]¶1.2 Put $c=6$. [given]¶2.1 So $c^2»=36$. [step 1.1, step 1.2] ∎
        If $x=2$ we are done. Otherwise $x^2»=4$.
        On $y=0$ it vanishes, and on the other axis it is $y^2»>0$.
        Define $f(x)=x$ if $x$ is small, and zero otherwise. Then $f(7)»=7$.
        Define $f(x)=x$ for $0\le x\le1$. Then $f(7)»=0$.
        Let $x$ be a root of the polynomial. Then $x^2»=x+1$.
        For all sufficiently large $n$, $n^2»>100n$.
        Let $x>0$ satisfy $g(x)=0$. Then $x^2»<x$.
        For all elements of the group, $ab»=ba$.
        For complex $z$, $|z|^2»=z^2$.
        For complex $z$, $|\exp z|»=\exp z$.
        For matrices, $\exp(a+b)»=\exp a\exp b$.
        In the symmetric group put $\tau=(12)$. Then $\sigma\tau»=\tau\sigma$.
        For $t\ge0$ in $(-1,1)$ we have $t/(1-t)»\ge0$.
        Then $3(x+1)»=2x+3$, so $x=0$.
        For every $k$, $k»\le k+k$.
        Let $s,t$ be strings. Then $(st)^2»=s^2t^2$.
        Let $w$ be a point of the disc. Then $|w|^2»=w^2$.
        Let $S$ be a subset of the line. Then $S-S»=0$.
        Let $P,Q$ be forms with $0\le P\le Q$. Then $P^2»\le Q^2$.
        A chain map has $hk»=kh$.
        Let $g=1$.¶## Proof¶1.1 Let $g$ denote the new genus. [given]¶2.1 So $2g-2»=0$. [step 1.1] ∎
        Let $g=1$.¶## Proof¶1.1 Let $g$ denote the new genus. [given]¶2.1 So $2g-2»=4$. [step 1.1] ∎
        Let $q=1/4$. The chance of none is $q=2^{-3}$. So $1-q»=7/8$.
        Let $m=3$ and $F=12$. Now double the mass. Then $F/m»=2$.
        Let $m=3$ and $F=12$. Now double the mass. Then $F/m»=4$.
        Let $A=\begin{pmatrix}1&0\\0&2\end{pmatrix}$. After swapping the rows, $\det A»=-2$.
        For every integer $n\ge1$ other than three, $(n-3)^2»>0$.
        For all $x>0$ in this range, $x^3»\le x$.
        The surface has genus $g=b/2+1$.¶## Proof¶1.1 So $2-2g»=-b$. [given] ∎
        There are $N=25$ ways.¶## Proof¶1.1 So $N»=5^2$. [given] ∎
        Let $r=1/5$. With $r/2$ in place of $r$, we get $1/r»=10$.
        Let $r=1/5$. Replacing $r$ by its half, $1/r»=10$.
        Let $c_n=3^{-n}$. After relabelling the terms, $c_1»=1/9$.
        Let $k(t)=t^2\log t$. At the end point, $k(0)»=0$.
        For quantum observables, $(x+p)^2»=x^2+2xp+p^2$.
        The count is $25»\approx100/\ln100$.
    ";
    assert_rows(rows, Undecided, marked_verdict);
}

#[test]
fn what_holds_of_numbers_is_not_proved_of_other_things() {
    let rows = r"
        So $\det(A+B)»=\det A+\det B$.
        So $\det(2g)»=2\det g$.
        So $\begin{pmatrix}A&B\\C&D\end{pmatrix}^T»=\begin{pmatrix}A&C\\B&D\end{pmatrix}$.
        Let $A\subseteq\mathbb R$. Then $A+A»=2A$.
        For a set $S$ of reals, $S-S»=0$.
        The subspaces satisfy $U+W-W»=U$.
        We get $O(n)-O(n)»=0$.
        The differential is $d(x^2)»=x\,dx$.
        Put $w=a+ib$. Then $|w|^2»=(a+ib)^2$.
        Let $p,q\in\mathbb R^3$. Then $|p\cdot q|»=|p|\,|q|$.
        Let $s,t\in\operatorname{Aut}(X)$. Then $(st)^2»=s^2t^2$.
        For $a,b\in G$ we get $aba^{-1}»=b$.
        Let $t\in[0,\infty]$. Then $t+1»>t$.
        Let $K$ be a field and $y\in K$. Then $y^2+2»\ne0$.
        So $\int_0^2 tg\,dt»=2g$.
        So $\frac{d}{dx}(xy)»=y$.
        Let $f=x^2+1$. Then $f(-1)»=-x^2-1$.
    ";
    assert_rows(rows, Undecided, marked_verdict);
    assert_eq!(marked_verdict(r"For every extended real $x$ we have $x+1»>x$."), Some(Undecided));
    assert_eq!(marked_verdict(r"For ordinals, $1+\alpha»=\alpha+1$."), Some(Undecided));
    assert_eq!(marked_verdict(r"We need $50/7»=8$ boxes, rounding up."), Some(NotAsserted));
    assert_eq!(marked_verdict(r"With truncated subtraction, $(a-b)+b»=a$."), Some(OtherStructure));
    assert_eq!(
        marked_verdict(r"For Jacobi symbols, $\left(\frac ab\right)\left(\frac ba\right)»=1$."),
        Some(OtherStructure)
    );
}

#[test]
fn what_is_asked_or_defined_is_no_claim() {
    for body in [
        r"Solving $2x+1»=x+3$ gives the answer.",
        r"Let $q=1/4$. The chance of none is $q»=2^{-3}$.",
        r"## Statement refuted¶Always $(u+v)-v»=u$.",
    ] {
        assert_eq!(marked_verdict(body), None, "{body}");
    }
}

#[test]
fn a_slip_in_letters_that_were_chosen_is_suspect() {
    assert_eq!(marked_verdict(r"Choose $s$ with $g(s)=h$. Now $s(h-s)»=h^2/4-(s+h/2)^2$."), Some(Suspect));
}

#[test]
fn zero_beside_a_matrix_is_the_zero_matrix() {
    assert_eq!(marked_verdict(r"Over the reals, $\begin{pmatrix}2&4\\1&2\end{pmatrix}^2»=0$."), Some(Refuted));
    assert_eq!(marked_verdict(r"Over the reals, $\begin{pmatrix}0&1\\0&0\end{pmatrix}»\ne0$."), Some(Proved));
}

#[test]
fn a_verdict_lists_what_it_used() {
    let claims = claims_of(&item("", r"Let $n$ be a positive integer and put $c=2$. Then $cn \ge c$."));
    assert_eq!(claims[0].uses, ["n > 0", "c=2"]);
    assert_eq!(claims[0].sorts, ["n is an integer"]);
    let claims = claims_of(&item("", r"We have $x^2\le x$ for $0\le x\le2$."));
    assert_eq!(claims[0].reason.as_deref(), Some("it is false at x = 2"));
    assert_eq!(claims[0].values(), Some(("4".into(), "2".into())));
}

#[test]
fn declared_claims_stand_in_the_front_matter() {
    let text = item(
        "claims:\n  - 1 < 2\n  - formula: 'f(x) > 0'\n    definitions: ['f(x) = x - 1']\n    ranges: ['x \\ge 1']\n  - x = y\n",
        "",
    );
    let found: Vec<_> =
        claims_of(&text).iter().map(|claim| (&text[claim.span.range()], claim.verdict, claim.is_error())).collect();
    assert_eq!(found, [("1 < 2", Proved, false), ("f(x) > 0", Refuted, true), ("x = y", Undecided, true)]);
}
