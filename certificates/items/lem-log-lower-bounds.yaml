id: lem-log-lower-bounds
kind: lemma
title: 'Rational lower bounds for $\log 2$, $\log 3$ and $\log 5$'
status: draft
deps: [rem-calculus-rules, rem-elementary-functions]
proof_strategy: direct
provenance:
  statement: ai-altered
  proof: ai-generated
claims:
  - formula: '\frac{2}{1-z^2} - 2(1 + z^2 + z^4) = \frac{2z^6}{1-z^2}'
    ranges: ['0 \le z < 1']
    step: "1.1"
  - formula: 'p(2/3) = \frac{1924}{1215}'
    definitions: ['p(z) = 2z + \frac{2z^3}{3} + \frac{2z^5}{5}']
    step: "3.3"
statement: |
  The natural logarithm satisfies

  $$\log 2 \ge \frac{56}{81}, \qquad \log 3 \ge \frac{263}{240}, \qquad \log 5 \ge \frac{1924}{1215}.$$

  Consequently $\log 5 > 11/7$, $\log 11 > 9/4$ and $\log 12 > 99/40$.
facts:
  - label: F1
    text: |
      The logarithm is increasing, has derivative $1/x$, vanishes at one and turns products into
      sums ([[rem-elementary-functions]]).
  - label: F2
    text: |
      A function with a continuous nonnegative derivative is nondecreasing ([[rem-calculus-rules]]).
steps:
  - label: "1.1"
    text: |
      Define $p(z) = 2z + \frac{2z^3}{3} + \frac{2z^5}{5}$. For $0 \le z < 1$, the function
      $\log(1+z) - \log(1-z) - p(z)$ has the derivative
      $\frac{2}{1-z^2} - 2(1 + z^2 + z^4) = \frac{2z^6}{1-z^2}$, which is nonnegative.
    cites: [F1, algebra]
  - label: "2.1"
    text: |
      That function vanishes at zero, so $\log\frac{1+z}{1-z} \ge p(z)$ for $0 \le z < 1$.
    cites: [F1, F2, step 1.1]
  - label: "3.1"
    text: |
      Since $\frac{1 + 1/3}{1 - 1/3} = 2$, we get
      $\log 2 \ge p(1/3) = \frac{2}{3} + \frac{2}{81} + \frac{2}{1215} > \frac{2}{3} + \frac{2}{81} = \frac{56}{81}$.
    cites: [step 2.1, algebra]
  - label: "3.2"
    text: |
      Since $\frac{1 + 1/2}{1 - 1/2} = 3$, we get
      $\log 3 \ge p(1/2) = 1 + \frac{1}{12} + \frac{1}{80} = \frac{263}{240}$.
    cites: [step 2.1, algebra]
  - label: "3.3"
    text: |
      Since $\frac{1 + 2/3}{1 - 2/3} = 5$, we get
      $\log 5 \ge p(2/3) = \frac{4}{3} + \frac{16}{81} + \frac{64}{1215} = \frac{1924}{1215} > \frac{11}{7}$.
    cites: [step 2.1, algebra]
  - label: "4.1"
    text: |
      The other two bounds follow by adding these:
      $$\log 11 > \log 10 = \log 2 + \log 5 \ge \frac{56}{81} + \frac{1924}{1215} = \frac{2764}{1215} > \frac{9}{4},$$
      and likewise
      $$\log 12 = 2\log 2 + \log 3 \ge \frac{112}{81} + \frac{263}{240} = \frac{16061}{6480} > \frac{99}{40}.$$
    cites: [F1, step 3.1, step 3.2, step 3.3, algebra]
