id: alg-ucb
kind: algorithm
title: The upper confidence bound policy
status: draft
deps: [def-bandit-model]
provenance:
  statement: ai-altered
  proof: not-applicable
sources:
  references:
    - title: "Tor Lattimore and Csaba Szepesvári, Bandit Algorithms"
statement: |
  **UCB** is a policy for a [[def-bandit-model|stochastic bandit]] whose horizon satisfies $n \ge k$
  and $n \ge 2$. An arm $i$ that has been pulled $s \ge 1$ times has the **upper bound**

  $$B_{i,s} = \hat\mu_{i,s} + 2\sqrt{\frac{\log n}{s}}.$$

  In the first $k$ rounds, pull the arms $1, \dots, k$ in order. In each later round $t$, pull the
  arm $i$ for which $B_{i,\,T_i(t-1)}$ is highest, and the one of least index if there are several.
remarks: |
  The bonus is the usual $\sqrt{2\log(1/\delta)/s}$ at the confidence level $\delta = 1/n^2$, so the
  policy has to know its horizon. The table defines $B_{i,s}$ for every $s \le n$, whether or not
  the arm is pulled that often.
