id: lem-ucb-pulls-sixteen
kind: lemma
title: 'Expected pulls under UCB, with the constant $16$'
status: draft
deps: [rem-expectation-rules, def-bandit-model, alg-ucb, lem-ucb-count-tail]
proof_strategy: direct
provenance:
  statement: ai-altered
  proof: ai-generated
sources:
  references:
    - title: "Tor Lattimore and Csaba Szepesvári, Bandit Algorithms"
statement: |
  Under [[alg-ucb|UCB]] on a sub-Gaussian [[def-bandit-model|bandit]], an arm $i$ with a positive
  gap has

  $$\mathbb{E}[T_i(n)] \le 3 + \frac{16\log n}{\Delta_i^2}.$$
given: |
  The arm $i$ and the horizon $n \ge 2$. Let $u$ be the least integer that is at least
  $16(\log n)/\Delta_i^2$; it is positive.
facts:
  - label: F1
    text: |
      For $1 \le s \le n-1$, the probability that $T_i(n) > s$ is at most
      $1/n + \exp(-(\Delta_i\sqrt{s} - 2\sqrt{\log n})_+^2/2)$ ([[lem-ucb-count-tail]]).
  - label: F2
    text: |
      Expectation is linear, and the expectation of an indicator is a probability
      ([[rem-expectation-rules]]).
steps:
  - label: "1.1"
    text: |
      The count is an integer between zero and $n$, so it is the number of $s \in \{0, \dots, n-1\}$
      that it exceeds. Therefore $\mathbb{E}[T_i(n)] = \sum_{s=0}^{n-1} \mathbb{P}(T_i(n) > s)$.
    cites: [F2]
  - label: "1.2"
    text: |
      If $u \le s \le n-1$, then $\Delta_i\sqrt{s} \ge 4\sqrt{\log n}$, and the positive part in [F1]
      is at least $2\sqrt{\log n}$. So
      $\mathbb{P}(T_i(n) > s) \le 1/n + \exp(-2\log n) = 1/n + 1/n^2$.
    cites: [given, F1, algebra]
  - label: "2.1"
    text: |
      In the sum of step 1.1, the terms with $s < u$ add up to at most $u$. The others, if there are
      any, number at most $n$, and by step 1.2 they add up to at most $n(1/n + 1/n^2) = 1 + 1/n$.
    cites: [step 1.1, step 1.2, algebra]
  - label: "3.1"
    text: |
      Rounding up adds less than one, and $1/n \le 1/2$. So the expected count is at most
      $16(\log n)/\Delta_i^2 + 5/2$, and the claim follows from $1 + 1 + 1/2 = 5/2 < 3$.
    cites: [given, step 2.1, algebra]
