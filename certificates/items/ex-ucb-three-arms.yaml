id: ex-ucb-three-arms
kind: example
title: The regret bounds for UCB on three arms
status: draft
deps: [def-bandit-model, alg-ucb, thm-ucb-regret-with-gaps, thm-ucb-regret-gap-free]
proof_strategy: direct
provenance:
  statement: ai-generated
  proof: ai-generated
statement: |
  Take a sub-Gaussian [[def-bandit-model|bandit]] with three arms, gaps $0$, $1/2$ and $1$, and
  horizon $10000$. For [[alg-ucb|UCB]] the gap-dependent bound is below $447$ with the constant
  $16$, and below $226$ with the constant $8$. The gap-free bound is between $1491$ and $1492$.
facts:
  - label: F1
    text: |
      The regret is at most three times the sum of the gaps, plus $16\log n$ or $8\log n$ times the
      sum of the reciprocals of the positive gaps ([[thm-ucb-regret-with-gaps]]).
  - label: F2
    text: |
      The regret is at most three times the sum of the gaps, plus $\sqrt{8nk\log n}$
      ([[thm-ucb-regret-gap-free]]).
steps:
  - label: "1.1"
    text: |
      Put $L = \log 10000$. Numerically $9.21 < L < 9.211$. Three times the sum of the gaps is
      $3(0 + \frac{1}{2} + 1) = 4.5$, and the reciprocals of the positive gaps add up to
      $2 + 1 = 3$.
    cites: [algebra]
  - label: "2.1"
    text: |
      The gap-dependent bounds are $4.5 + 16 \cdot 3L < 4.5 + 48 \cdot 9.211 = 446.628 < 447$ and
      $4.5 + 8 \cdot 3L < 4.5 + 24 \cdot 9.211 = 225.564 < 226$.
    cites: [F1, step 1.1, algebra]
  - label: "2.2"
    text: |
      Under the root in [F2] the coefficient of $L$ is $8 \cdot 10000 \cdot 3 = 240000$. From
      $1486.5^2 < 240000 \cdot 9.21$ and $240000 \cdot 9.211 < 1487.5^2$ we get
      $1491 < 4.5 + \sqrt{240000L} < 1492$.
    cites: [F2, step 1.1, algebra]
  - label: "3.1"
    text: |
      These are the three figures claimed. With gaps this wide, the better gap-dependent bound wins
      by a factor of more than six, since $6 \cdot 226 = 1356 < 1491$.
    cites: [step 2.1, step 2.2, algebra]
