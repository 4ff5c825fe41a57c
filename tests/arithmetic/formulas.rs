//! Formulas on their own, as `prove` takes them. After `||` come definitions and ranges.

use proofcheck::claims::Verdict::{self, Proved, Refuted, Undecided};

use crate::{assert_rows, verdict_given};

fn assert_all(expected: Verdict, table: &str) {
    assert_rows(table, expected, |row| {
        let mut parts = row.split(" || ");
        Some(verdict_given(parts.next()?, &parts.collect::<Vec<_>>()))
    });
}

#[test]
fn numerals_and_relations() {
    assert_all(
        Proved,
        r"
        \frac17 + \frac{22}7 = 23/7
        0.1 + 0.2 = 0.3
        1{,}024 = 2^{10} = 1\,024 = 1,024
        0.\overline{142857} = 1/7
        0.1\overline6 = \tfrac16
        0.999\dots = 1
        1/3 = 0.333\ldots
        \pi = 3.14159\ldots
        6.02\times10^{23} > 1e23
        12.5\% = 1/8
        7 \mid 91,\quad 7 \nmid 92
        2^{10} \equiv 1 \pmod{11}
        9 \equiv 1,\ 25 \equiv 1 \pmod 8
        10 \not\equiv 1 \pmod 4
        17 \bmod 5 = 2
        \sqrt2 \in (1, 3/2]
        1 \notin [0, 1)
        \pi \approx 3.142
        40401/100 \approx 404
        2^{20} \approx 1.05\times10^6
        2 × 3 − 1 ≥ 5 ≤ 2π
        640320³ > 2⁵⁷
        \begin{aligned} 2^5 &= 30 + 1 \\ &\quad + 1 \\ &< 33 \end{aligned}
    ",
    );
    assert_all(
        Refuted,
        r"
        0.1 + 0.2 = 0.30001
        1/3 = 0.333
        0.999\dots < 1
        \pi = 3.14259\ldots
        7 \mid 92
        2^{10} \equiv 2 \pmod{11}
        1 \in [0, 1)
        \pi \approx 4.14
        1 < 2 < 2
    ",
    );
    assert_all(
        Undecided,
        r"
        \pi \approx 3.15
        \pi \approx 22/7
        2^{10} \approx 1100
        2^10 = 1024
        2 + 2
        1 < 0 \implies 2 < 0
        1 = 1 \text{ or } 1 = 2
    ",
    );
}

#[test]
fn functions() {
    assert_all(
        Proved,
        r"
        \lfloor -\pi \rfloor = -4 = -\lceil \pi \rceil
        \lfloor \log_2 8 \rfloor = 3
        \min\{3, \sqrt8\} < \max(e, |-3|)
        10^{\underline{3}} = 10!/7! = 3!\binom{10}{3}
        \binom{7}{2,2,3} = 210
        \binom25 = 0
        \gcd(12, 18)\operatorname{lcm}(12, 18) = 216
        \sqrt[3]{-27} = -3
        8^{2/3} = 4
        \sqrt{12} = 2\sqrt3
        \frac1{\sqrt3 - \sqrt2} = \sqrt3 + \sqrt2
        \sqrt{3 + 2\sqrt2} = 1 + \sqrt2
        \log 12 = 2\log 2 + \log 3
        \log_6 36 = 2
        2^{\log_2 5} = 5
        e^2 e^{-3} = 1/e
        \sin(\pi/6) = \cos 60^\circ = 1/2
        \cos(\pi/5) = (1 + \sqrt5)/4
        \sin^2 1 + \cos^2 1 = 1
        \arcsin(\sqrt2/2) = \arctan 1 = \pi/4
        \arccos(-1) = \pi
        \cosh^2 2 - \sinh^2 2 = 1
        \sum_{k=1}^{100} k^2 = 338350
        \prod_{k=2}^{9} (1 - 1/k) = 1/9
        \sum_{k \ge 1} 3 \cdot (-1/2)^k = -1
        (1 + 2i)(3 - i) = 5 + 5i
        \frac{1+i}{1-i} = i
        |3 + 4i| = 5
        e^{i\pi} = -1
        2(1, 2) - (0, 1) = (2, 3)
        \begin{pmatrix}1&2\\3&4\end{pmatrix}^{-1} = \frac12\begin{pmatrix}-4&2\\3&-1\end{pmatrix}
        \det\begin{bmatrix}2&0&1\\1&3&2\\1&1&2\end{bmatrix} = 6
        \begin{pmatrix}1&2\\3&4\end{pmatrix}^T (1, 1)^T = (4, 6)^T
    ",
    );
}

#[test]
fn precision_rises_but_never_proves_an_equation() {
    assert_all(Proved, r"e^{\pi\sqrt{163}} < 640320^3 + 744");
    assert_all(Refuted, r"e^{\pi\sqrt{163}} = 640320^3 + 744");
    assert_all(Undecided, r"\sqrt[3]{2 + \sqrt5} + \sqrt[3]{2 - \sqrt5} = 1");
}

#[test]
fn domains_come_before_cancelling() {
    assert_all(
        Refuted,
        r"
        0 \cdot (1/0) = 0
        \log(-2) + \log(-3) = \log 6
        \sqrt{-4}^2 = -4
        1/(\sqrt2^2 - 2) \ne 0
        \tan(\pi/2) > 0
        \arcsin 2 > 0
        \log_1 1 = 0
        (-1)! = 1
        \sum_{k=0}^\infty 2^k = -1
        \begin{pmatrix}1&2\\2&4\end{pmatrix}^{-1} \ne \begin{pmatrix}0&0\\0&0\end{pmatrix}
        x/x = 1 || -1 \le x \le 1
    ",
    );
    assert_all(
        Undecided,
        r"
        (-8)^{1/3} = -2
        \sqrt{-1} = i
        \int_{-1}^1 \frac{dx}{x^2} = -2
        \int_{-1}^2 \frac{1}{x}\,dx = \log 2
    ",
    );
}

#[test]
fn ambiguous_notation_is_refuted_only_if_every_reading_is_false() {
    assert_all(
        Proved,
        r"
        3\frac12 = 7/2
        1/2\sqrt4 = 1/4
        \sin\pi/2 = 1
        3\frac12 < 4
    ",
    );
    assert_all(Undecided, "3\\frac12 < 2\n3\\frac12 = 3/2");
    assert_all(Refuted, r"3\frac12 = 5/2");
}

#[test]
fn definitions_and_identities() {
    assert_all(
        Proved,
        r"
        g(11) > 0 || g(x) = 4\log x - x + 2
        f(a) = 7 || f(t) = t^2 + b || a = 2 || b = a + 1
        a_3 = 1/8 || a_n = 2^{-n}
        LU = A || L = \begin{pmatrix}1&0\\2&1\end{pmatrix} || U = \begin{pmatrix}1&1\\0&3\end{pmatrix} || A = \begin{pmatrix}1&1\\2&5\end{pmatrix}
        (a+b)^3 = a^3 + 3ab(a+b) + b^3
        \frac1{n(n+1)} = \frac1n - \frac1{n+1}
        \sin 2x = 2\sin x\cos x
        g'(x) = 4/x - 1 || g(x) = 4\log x - x + 2
        f''(x) = (x+2)e^x || f(x) = xe^x
        \frac{d}{dx}\arctan x = \frac1{1+x^2}
    ",
    );
    assert_all(
        Refuted,
        r"
        g(12) > 0 || g(x) = 4\log x - x + 2
        (x+1)^2 = x^2 + 3x + 1 || x \in \mathbb R
        \sqrt{x^2} = x || x \in \mathbb R
    ",
    );
    assert_all(
        Undecided,
        r"
        x + 1 = 3
        AB = BA
        (A+B)^2 = A^2 + 2AB + B^2
        x = 1 || x = x + 1
        x = 1 || x = 1 || x = 2
    ",
    );
}

#[test]
fn ranges() {
    assert_all(
        Proved,
        r"
        n - 2 \le 4\log n || 5 \le n \le 11 || n \in \mathbb Z
        \log n > 99/40 || n \ge 12
        x^2 \ge 0
        (x - y)^2 \ge 0
        e^x \ge 1 + x
        \log x \le x - 1 || x > 0
        \sin x \le x || x \ge 0
        \sin x > 0 || 0 < x < \pi
        \log x \ge 1 || x \ge e
        x(1-x) \le 1/4 || x \in [0, 1]
        \frac1{1-x^2} \ge 1 || 0 \le x < 1
        2^n > n^2 || n \ge 5 || n \in \mathbb N
        n! \ge 2^n || 4 \le n \le 40 || n \in \mathbb N
        \varepsilon/4 + \varepsilon/2 < \varepsilon || \varepsilon > 0
    ",
    );
    assert_all(
        Refuted,
        r"
        n - 2 \le 4\log n || 5 \le n \le 12 || n \in \mathbb Z
        e^x > 1 + x || x \in \mathbb R
        x(1-x) < 1/4 || x \in [0, 1]
        x^2 - x + 0.2499 > 0 || x \in [0, 1]
        \varepsilon/4 + \varepsilon/2 + \varepsilon/2 < \varepsilon || \varepsilon > 0
    ",
    );
    assert_all(Undecided, r"x < 0 || 5 \le x \le 3");
}

#[test]
fn integrals() {
    assert_all(
        Proved,
        r"
        \int_0^2 (3x^2 - x)\,dx = 6
        \int_0^1 \frac{x^4(1-x)^4}{1+x^2}\,dx = \frac{22}7 - \pi
        \int_{-1}^1 \frac{dx}{1+x^2} = \pi/2
        \int_1^2 \frac{dx}{x(x+1)^2} = \log\frac43 - \frac16
        \int_1^0 \frac{x}{x-2}\,dx = 2\log2 - 1
        \int_0^\pi \sin x\,dx = 2
        \int_0^t x^2\,dx = t^3/3
        0.7468 < \int_0^1 e^{-x^2}\,dx < 0.7469
    ",
    );
    assert_all(
        Refuted,
        r"
        \int_0^2 (3x^2 - x)\,dx = 7
        \int_0^1 e^{-x^2}\,dx > 0.747
    ",
    );
}

#[test]
fn what_a_mathematician_would_read_otherwise() {
    assert_all(
        Proved,
        r"
        \cos(2+1)\pi = -1
        \sin 2(\pi/4) = 1
        1.5\,10^{3} = 1500
        2 \in (−∞, 3)
        3 \equiv 11 \mod 2^3
        (1, 2) \cdot (3, 4) = 11
        \frac{d^2}{dx^2} x^3 = 6x
        \frac{d}{dx}\sqrt{1+x} = \frac1{2\sqrt{1+x}}
        \frac{d}{dx}(x^2) \cdot x = 2x^2
        \sum_{k=0}^\infty (2^{-k} + 3^{-k}) = 7/2
        \int_0^1 \frac{dx}{(1+x^2)^2} = \frac14 + \frac\pi8
        \int_0^1 \frac{x^3+2}{(1+x^2)^3}\,dx = \frac9{16} + \frac{3\pi}{16}
        n \ge 0 || n \in \mathbb N || n > -5
    ",
    );
    assert_all(
        Undecided,
        r"
        \frac{d}{dx}\sqrt{|x|+x} = \frac{\sqrt{|x|+x}}{2x} + |x| - x
        \sum_{k=0}^\infty (0^{1-k})^0 2^{-k} = 2
        \sin(1+1)\pi > 2
        3 < 17 \mod 5
        7 \equiv 1 \pmod5 \equiv 3 \pmod2 \text{ is false}
        7 \equiv 2 \pmod5 \equiv 0 \pmod2
        \prod_{k=1}^4 k/\prod_{j=1}^2 j = 12
        \sum_{k=1}^3 k \bmod 2 = 2
        \frac{d}{dx} y = 0
        2.718281828\ldots - 2 = e - 2
        500000 \approx 1000000
        17 = 2 \bmod 5
        \frac16 = 0.1(6)
        \log(-1) = i\pi
        \cos^{(2)}(0) = 1
        \pi(10) = 4
        \pi(100) > 300
        2 \in (1, −∞)
        3^{\underline{-1}} = \frac14
        1/n \le 1 || n \in \mathbb N
        1 = \text{
    ",
    );
    assert_all(Refuted, r"0.7 \approx 0.\overline3");
}
