id: lem-harmonic-numbers-increase
kind: lemma
title: Harmonic numbers increase
status: draft
deps: [def-harmonic-numbre]
statement: For every $n \ge 1$ we have $H_{n+1} > H_n$.
steps:
  - label: "1.1"
    text: The difference $H_{n+1} - H_n$ is $\frac{1}{n+1}$, which is positive.
    cites: [def. harmonic number, algebra]
