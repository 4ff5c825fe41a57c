id: ex-etc-two-arms
kind: example
title: Explore-then-commit on two arms for a thousand rounds
status: draft
deps: [def-bandit-model, alg-etc, thm-etc-regret]
proof_strategy: direct
provenance:
  statement: ai-generated
  proof: ai-generated
statement: |
  Take a sub-Gaussian [[def-bandit-model|bandit]] with two arms, gaps $0$ and $1/2$, and horizon
  $1000$. [[alg-etc|Explore-then-commit]] with $64$ pulls of each arm has regret below $40$. With
  $16$ or with $256$ pulls the same theorem promises much less.
facts:
  - label: F1
    text: |
      With two arms, one of them of gap $\Delta$, and $m$ pulls of each,
      $R_n \le \Delta(m + (n - 2m)\exp(-m\Delta^2/4))$ ([[thm-etc-regret]]).
steps:
  - label: "1.1"
    text: |
      The exponent has the coefficient $(1/2)^2/4 = 1/16$. Define
      $b(m) = \frac{m}{2} + (500 - m)\exp(-m/16)$, which is the bound of [F1] for this bandit.
    cites: [F1, algebra]
  - label: "2.1"
    text: |
      We have $\exp(4) > 54.5$, so $b(64) = 32 + 436\exp(-4) < 32 + \frac{436}{54.5} = 40$.
    cites: [step 1.1, algebra]
  - label: "2.2"
    text: |
      Too little exploration leaves a large risk of the wrong commitment:
      $b(16) = 8 + 484\exp(-1) > 186$. Too much is costly in itself:
      $b(256) = 128 + 244\exp(-16) > 128$.
    cites: [step 1.1, algebra]
  - label: "3.1"
    text: |
      So the guarantee with $64$ pulls is below $40$, and each of the other two is above
      $3 \cdot 40 = 120$.
    cites: [step 2.1, step 2.2]
