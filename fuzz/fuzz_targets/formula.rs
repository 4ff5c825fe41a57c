//! Any formula gets a verdict, and the kernel gives the same one when it replays the evidence.
//! After the first line, lines with `:=` are definitions and the others are hypotheses.

#![no_main]

use proofcheck::kernel::{Budget, MAX_WORK, verify};
use proofcheck::{Question, prove};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (formula, rest) = text.split_once('\n').unwrap_or((text, ""));
    let (definitions, ranges): (Vec<_>, Vec<_>) = rest.lines().map(str::to_owned).partition(|line| line.contains(":="));
    for claim in prove(Question { formula, definitions: &definitions, ranges: &ranges }) {
        if let Some(evidence) = &claim.evidence {
            assert_eq!(verify(&evidence.statement, &evidence.witness, &Budget::new(MAX_WORK)), Ok(evidence.decision));
        }
        claim.values();
    }
});
