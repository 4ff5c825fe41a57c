id: thm-ucb-regret-with-gaps
kind: theorem
title: Gap-dependent regret bound for UCB
status: draft
landmark: true
deps:
  - def-bandit-model
  - thm-regret-decomposition
  - alg-ucb
  - lem-ucb-pulls-sixteen
  - lem-ucb-pulls-eight
proof_strategy: direct
provenance:
  statement: ai-altered
  proof: ai-generated
statement: |
  On a sub-Gaussian [[def-bandit-model|bandit]], [[alg-ucb|UCB]] has

  $$R_n \le 3\sum_{i=1}^{k} \Delta_i + C \sum_{i:\,\Delta_i > 0} \frac{\log n}{\Delta_i},$$

  where the constant $C$ may be taken to be $16$, and indeed $8$.
given: |
  The bandit, with $n \ge k$ and $n \ge 2$, and either value of $C$.
facts:
  - label: F1
    text: |
      $R_n = \sum_{i=1}^{k} \Delta_i\, \mathbb{E}[T_i(n)]$ ([[thm-regret-decomposition]]).
  - label: F2
    text: |
      An arm with a positive gap has $\mathbb{E}[T_i(n)] \le 3 + 16(\log n)/\Delta_i^2$
      ([[lem-ucb-pulls-sixteen]]).
  - label: F3
    text: |
      Such an arm also has $\mathbb{E}[T_i(n)] \le 3 + 8(\log n)/\Delta_i^2$
      ([[lem-ucb-pulls-eight]]).
steps:
  - label: "1.1"
    text: |
      For an arm with a positive gap, multiply [F2] or [F3], according to the value of $C$, by the
      gap: $\Delta_i\, \mathbb{E}[T_i(n)] \le 3\Delta_i + C(\log n)/\Delta_i$.
    cites: [given, F2, F3, algebra]
  - label: "2.1"
    text: |
      Add these over all arms with a positive gap. The optimal arms add nothing to [F1], so the left
      sides sum to $R_n$.
    cites: [F1, step 1.1]
remarks: |
  The bound with $8$ implies the one with $16$. The latter is the textbook form, and its proof needs
  no integral and no numerical estimate.
