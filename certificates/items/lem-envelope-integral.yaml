id: lem-envelope-integral
kind: lemma
title: An integral bound for a flat-topped Gaussian sum
status: draft
deps: [rem-calculus-rules, rem-elementary-functions, rem-gaussian-half-line]
proof_strategy: direct
provenance:
  statement: ai-altered
  proof: ai-generated
statement: |
  Let $a$ and $b$ be positive reals, and write $y_+ = \max(y, 0)$. For every integer $N \ge 1$,

  $$\sum_{s=1}^{N} \exp\bigl(-(a\sqrt{s} - b)_+^2/2\bigr) \le \frac{b^2 + b\sqrt{2\pi} + 2}{a^2}.$$
given: |
  The numbers $a$, $b$ and $N$, and the function $f(x) = \exp(-(a\sqrt{x} - b)_+^2/2)$ on $x \ge 0$.
facts:
  - label: F1
    text: |
      Integrals of continuous functions are linear, monotone and additive over intervals, and obey
      the fundamental theorem and the substitution rule ([[rem-calculus-rules]]).
  - label: F2
    text: |
      The exponential is positive, increasing and its own derivative ([[rem-elementary-functions]]).
  - label: F3
    text: |
      $\int_0^{\infty} \exp(-y^2/2)\,dy = \sqrt{\pi/2}$ ([[rem-gaussian-half-line]]).
steps:
  - label: "1.1"
    text: |
      Choose $R > 0$ so large that $(R+b)^2/a^2$ is at least $N$. The function $f$ is continuous,
      positive and nonincreasing, so $f(s)$ is at most its integral from $s-1$ to $s$. The sum is
      therefore at most $\int_0^{(R+b)^2/a^2} f(x)\,dx$.
    cites: [given, F1, F2, choose]
  - label: "2.1"
    text: |
      Up to $b^2/a^2$ the function is constantly one, and that stretch contributes $b^2/a^2$. On the
      rest, substitute $(y+b)^2/a^2$ for $x$. Then $a\sqrt{x} - b$ becomes $y$, and the contribution
      is $\frac{2}{a^2}\int_0^R (y+b)\exp(-y^2/2)\,dy$.
    cites: [given, F1, step 1.1]
  - label: "2.2"
    text: |
      An antiderivative gives $\int_0^R y\exp(-y^2/2)\,dy = 1 - \exp(-R^2/2) < 1$. Also
      $\int_0^R \exp(-y^2/2)\,dy \le \sqrt{\pi/2}$, because the integrand is positive on the whole
      half-line.
    cites: [F1, F2, F3, step 1.1]
  - label: "3.1"
    text: |
      Altogether the sum is at most $\frac{b^2}{a^2} + \frac{2}{a^2}(1 + b\sqrt{\pi/2})$. This is
      the stated bound, because $2\sqrt{\pi/2} = \sqrt{2\pi}$.
    cites: [step 1.1, step 2.1, step 2.2, algebra]
