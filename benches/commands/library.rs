//! Writes a sound library of any size, with about the density of formulas of a real one.

use std::fmt::Write;
use std::path::Path;

const ITEMS_PER_PAGE: usize = 15;

pub fn write(root: &Path, items: usize) -> std::io::Result<()> {
    std::fs::create_dir_all(root.join("items"))?;
    std::fs::create_dir_all(root.join("library/generated"))?;
    for at in 0..items {
        std::fs::write(root.join(format!("items/lem-{at}.md")), item(at))?;
    }
    for (page, first) in (0..items).step_by(ITEMS_PER_PAGE).enumerate() {
        let ids: Vec<_> = (first..items.min(first + ITEMS_PER_PAGE)).map(|at| format!("lem-{at}")).collect();
        let text =
            format!("---\npage: page-{page}\ntitle: Page {page}\nstatus: draft\nitems: [{}]\n---\n", ids.join(", "));
        std::fs::write(root.join(format!("library/generated/page-{page}.md")), text)?;
    }
    Ok(())
}

fn item(at: usize) -> String {
    let mut deps: Vec<_> = [at / 7, at / 2, at * 9 / 10, at.saturating_sub(3), at.saturating_sub(1)]
        .into_iter()
        .filter(|dep| *dep < at)
        .collect();
    deps.sort_unstable();
    deps.dedup();
    let deps: Vec<_> = deps.iter().map(|dep| format!("lem-{dep}")).collect();
    let (a, b) = (at + 2, at % 89 + 3);
    let mut text = format!(
        r#"---
id: lem-{at}
kind: lemma
title: "Bound number {at} for the sequence $u_k$"
status: draft
deps: [{}]
proof_strategy: direct
provenance:
  statement: ai-generated
  proof: ai-generated
sources:
  references:
    - title: "Generated to be timed, and of no mathematical interest"
---

## Statement

Let $(X, d)$ be a metric space, let $A_{{{at}}} \subseteq X$ be closed and let $\varepsilon > 0$. Put $c = {a}$ and
define $p(x) = x^2 + {b}x$. Then $\sup_{{k \in \mathbb{{N}}}} d(u_k, A_{{{at}}}) \le p(c)$.

## Facts & Assumptions

"#,
        deps.join(", ")
    );
    for (fact, dep) in deps.iter().enumerate() {
        let _ = writeln!(
            text,
            "[F{}] If $U \\subseteq X$ is open and $x \\in U$, there is $r_{{{at}}} > 0$ with $B(x, r) \\subseteq U$, and \
             $\\lvert f(x) - f(y) \\rvert \\le {b} \\, d(x, y)$ for all $y \\in U$ ([[{dep}]]).\n",
            fact + 1
        );
    }
    let facts: String = (1..=deps.len()).map(|fact| format!(", F{fact}")).collect();
    let _ = write!(
        text,
        r"## Proof

1.1 The set $V := X \setminus A_{{{at}}}$ is open, so each $u_k \in V$ has a ball $B(u_k, \delta_k)$ that misses
$A_{{{at}}}$, and the map $k \mapsto \delta_k$ is defined on all of $\mathbb{{N}}$. [given{facts}]

1.2 We have $p(c) = {a}^2 + {b} \cdot {a} = {}$ and $\frac{{1}}{{{a}}} + \frac{{1}}{{{b}}} = \frac{{{}}}{{{}}}$. [given, algebra]

2.1 By step 1.1, $d(u_k, A) \le d(u_k, u_0) + d(u_0, A)$ for every $k$, and $\bigcap_{{k}} \overline{{B_k}} \ne \varnothing$
because the sets $B_k$ are nested and $\operatorname{{diam}} B_k \to 0$. [step 1.1]

2.2 For all real $t$, $(t + {b})^2 = t^2 + {}t + {}$, and $\varepsilon/{a} < \varepsilon$. [step 1.2, algebra]

3.1 Steps 2.1 and 2.2 give $\limsup_{{k \to \infty}} d(u_k, A) \le p(c)$, since $\sqrt{{{a}}} < {a}$. [step 2.1, step 2.2] ∎
",
        a * a + a * b,
        a + b,
        a * b,
        2 * b,
        b * b
    );
    text
}
