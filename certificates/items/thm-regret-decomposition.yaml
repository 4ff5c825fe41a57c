id: thm-regret-decomposition
kind: theorem
title: Regret is the sum of gaps weighted by expected pulls
status: draft
landmark: true
deps: [rem-expectation-rules, rem-independence-rules, def-bandit-model, lem-pull-precedes-reward]
proof_strategy: direct
provenance:
  statement: ai-altered
  proof: ai-generated
sources:
  references:
    - title: "Tor Lattimore and Csaba Szepesvári, Bandit Algorithms"
statement: |
  Every policy on a [[def-bandit-model|stochastic bandit]] has

  $$R_n = \sum_{i=1}^{k} \Delta_i\, \mathbb{E}[T_i(n)].$$
given: |
  A bandit with $k$ arms and horizon $n$, and a policy.
facts:
  - label: F1
    text: |
      Each round pulls one arm, the $s$-th pull of arm $i$ pays $X_{i,s}$, whose mean is $\mu_i$,
      and $R_n$ is $n\mu^*$ less the expected total payment ([[def-bandit-model]]).
  - label: F2
    text: |
      The event $\{T_i(n) \ge s\}$ is independent of $X_{i,s}$ ([[lem-pull-precedes-reward]]).
  - label: F3
    text: |
      The expectation of a product of independent integrable variables factors
      ([[rem-independence-rules]]).
  - label: F4
    text: |
      Expectation is linear ([[rem-expectation-rules]]).
steps:
  - label: "1.1"
    text: |
      Let $I_{i,s}$ be the indicator of $\{T_i(n) \ge s\}$. Sorting the payments by arm instead of
      by round gives $\sum_{t=1}^{n} Y_t = \sum_{i=1}^{k}\sum_{s=1}^{n} X_{i,s} I_{i,s}$. Counting
      them in the same way gives $T_i(n) = \sum_{s=1}^{n} I_{i,s}$ and $n = \sum_{i=1}^{k} T_i(n)$.
    cites: [given, F1]
  - label: "2.1"
    text: |
      Independence gives $\mathbb{E}[X_{i,s} I_{i,s}] = \mu_i\, \mathbb{E}[I_{i,s}]$. Summed over
      $s$ and $i$, this shows that the expected total payment is
      $\sum_{i=1}^{k} \mu_i\, \mathbb{E}[T_i(n)]$.
    cites: [F1, F2, F3, F4, step 1.1]
  - label: "3.1"
    text: |
      By step 1.1 also $n\mu^* = \sum_{i=1}^{k} \mu^*\, \mathbb{E}[T_i(n)]$. Subtracting the sum in
      step 2.1 leaves the coefficient $\mu^* - \mu_i = \Delta_i$ on each expected count.
    cites: [F1, F4, step 1.1, step 2.1, algebra]
