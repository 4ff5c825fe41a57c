id: ex-square-of-fourteen
kind: example
title: The square of fourteen
status: draft
deps: [def-even, thm-even-square]
statement: The integer $14^2$ is a multiple of $4$.
facts:
  - label: F1
    text: An even integer is twice an integer ([[def-even]]).
  - label: L1
    text: The square of an even integer is a multiple of $4$ ([[thm-even-square]]).
steps:
  - label: "1.1"
    text: We have $14 = 2 \cdot 7$, so $14$ is even.
    cites: [F1, algebra]
  - label: "2.1"
    text: Its square is therefore a multiple of $4$; indeed $14^2 = 196 = 4 \cdot 49$.
    cites: [step 1.1, L1]
