id: rem-gaussian-half-line
kind: remark
title: The Gaussian integral over a half-line
status: draft
proved_here: false
deps: []
provenance:
  statement: ai-altered
  proof: not-supplied
verification:
  precheck: n/a
sources:
  references:
    - title: "Walter Rudin, Principles of Mathematical Analysis"
statement: |
  The improper integral below converges. Its value is quoted, not proved here:

  $$\int_0^{\infty} \exp(-y^2/2)\,dy = \sqrt{\pi/2}.$$
