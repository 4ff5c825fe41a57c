use std::fs;
use std::process::Command;

use serde_json::json;

use crate::support::{self, Run, run};

const ITEM: &str = r"---
id: lem-a
kind: lemma
claims:
  - formula: 'n^2 \le 3n'
    ranges: ['0 < n < 7/2', 'n \in \mathbb{Z}']
  - formula: '\frac{6}{5-3} = 3'
  - formula: '\binom{7}{3} + 4! = 59'
  - formula: '\sum_{k=1}^{1000} k = 500500'
  - formula: '\prod_{k=1}^{3} \frac{1}{k} = 6^{-1}'
  - formula: '\gcd(12, 18) + \lfloor -7/2 \rfloor = |1 - 3|'
  - formula: '\max(2, 5) \mid 35'
  - formula: '4^{1/2} = 2'
  - formula: 'x^2 \ge 0'
  - formula: '\sum_{k=1}^{3000} 1 = 3000'
---

## Proof

1.1 We have $17 \cdot 19 = 323$. [algebra]
";

fn exported() -> (tempfile::TempDir, Run, String) {
    let folder = support::folder_with(&[("items/lem-a» -.md", ITEM)]);
    let run = run(folder.path(), &["lean", "export", "--out", "A.lean", "--format", "json"]);
    let text = fs::read_to_string(folder.path().join("A.lean")).unwrap();
    (folder, run, text)
}

#[test]
fn it_translates_expressions_with_their_conditions_and_counts_the_rest() {
    let (_folder, run, text) = exported();
    assert_eq!(run.json(), json!({"theorems": 8, "left_out": {"variables": 1, "irrational": 1, "too-large": 1}}));
    assert!(text.contains("theorem «lem-a_ -».«step 1.1».claim_1 :\n    (17 * 19 : Rat) = 323 := by"), "{text}");
    assert!(text.contains("(∀ k1 ∈ range 1 3, (k1 : Rat) ≠ 0)"), "{text}");
    assert!(!text.contains("sorry") && !text.contains("native_decide"));
}

#[test]
fn it_replaces_only_an_export() {
    let (folder, ..) = exported();
    fs::write(folder.path().join("B.lean"), "def mine := 1").unwrap();
    assert_eq!(["A.lean", "B.lean"].map(|out| run(folder.path(), &["lean", "export", "-o", out]).status), [0, 2]);
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_it_but_not_with_a_digit_changed() {
    let (folder, _, text) = exported();
    let lean = |text: &str| {
        fs::write(folder.path().join("A.lean"), text).unwrap();
        support::finish(Command::new("lean").arg("A.lean").current_dir(folder.path()))
    };
    let accepted = lean(&text);
    assert_eq!((accepted.status, accepted.stdout.as_str()), (0, ""));
    let rejected = lean(&text.replace("= 323 :=", "= 324 :="));
    assert_eq!((rejected.status, rejected.stdout.matches("error").count()), (1, 1), "{}", rejected.stdout);
}
