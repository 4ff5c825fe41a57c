id: lem-ucb-pulls-eight
kind: lemma
title: 'Expected pulls under UCB, with the constant $8$'
status: draft
landmark: true
deps: [rem-expectation-rules, def-bandit-model, alg-ucb, lem-ucb-count-tail, lem-envelope-sum]
proof_strategy: cases
provenance:
  statement: ai-altered
  proof: ai-generated
statement: |
  Under [[alg-ucb|UCB]] on a sub-Gaussian [[def-bandit-model|bandit]], an arm $i$ with a positive
  gap has

  $$\mathbb{E}[T_i(n)] \le 3 + \frac{8\log n}{\Delta_i^2}.$$
given: |
  The arm $i$ and the horizon $n \ge 2$. Write
  $f(s) = \exp(-(\Delta_i\sqrt{s} - 2\sqrt{\log n})_+^2/2)$.
facts:
  - label: F1
    text: |
      UCB pulls every arm at least once ([[alg-ucb]]).
  - label: F2
    text: |
      For $1 \le s \le n-1$, $\mathbb{P}(T_i(n) > s) \le 1/n + f(s)$ ([[lem-ucb-count-tail]]).
  - label: F3
    text: |
      For $n \ge 5$, $\sum_{s=1}^{n-1} f(s) \le 1 + 8(\log n)/\Delta_i^2$ ([[lem-envelope-sum]],
      with the gap as $a$).
  - label: F4
    text: |
      Expectation is linear and monotone, and the expectation of an indicator is a probability
      ([[rem-expectation-rules]]).
steps:
  - label: "1.1"
    text: |
      Suppose that $n \le 4$. An optimal arm takes at least one round, which leaves arm $i$ at most
      $4 - 1 = 3$. Since $\log n$ is positive, the bound holds.
    cites: [assume-case short, given, F1, F4]
  - label: "1.2"
    text: |
      Suppose that $n \ge 5$. Count the first pull, and then one more for each $s \ge 1$ that the
      count exceeds: $\mathbb{E}[T_i(n)] = 1 + \sum_{s=1}^{n-1} \mathbb{P}(T_i(n) > s)$.
    cites: [assume-case long, F1, F4]
  - label: "2.1"
    text: |
      In that case [F2] bounds the expected count by $1 + \frac{n-1}{n} + \sum_{s=1}^{n-1} f(s)$.
      The fraction is below one, and [F3] bounds the sum, so the constant terms come to at most
      $1 + 1 + 1 = 3$ and the rest is $8(\log n)/\Delta_i^2$.
    cites: [F2, F3, step 1.2, algebra]
  - label: "3.1"
    text: |
      Steps 1.1 and 2.1 cover every horizon.
    cites: [step 1.1, step 2.1, cases-exhaustive]
remarks: |
  The policy is the same as in [[lem-ucb-pulls-sixteen]]. That proof charges a whole pull for every
  count below $16(\log n)/\Delta_i^2$, although the envelope $f$ starts to fall at a quarter of that
  count. Summing the envelope recovers the difference.
