//! Replays a certificate with the kernel alone: no TeX is read and nothing is searched for.

use rayon::prelude::*;

use super::{Certificate, CertifiedClaim, Problem, codec};
use crate::kernel::{self, Budget, Decision, MAX_WORK, Stop};

/// Replay stops at this many problems, so that a file of hopeless witnesses is soon refused.
const MAX_PROBLEMS: usize = 8;

impl CertifiedClaim {
    /// Whether the kernel accepts the witness for the statement.
    pub fn replay(&self) -> Result<(), String> {
        let statement = codec::to_statement(&self.statement).ok_or("its statement is malformed")?;
        let witness = codec::to_witness(&self.witness).ok_or("its witness is malformed")?;
        Err(match kernel::verify(&statement, &witness, &Budget::new(MAX_WORK)) {
            Ok(Decision::True) => return Ok(()),
            Ok(Decision::False) => "its statement is false".into(),
            Ok(Decision::Undefined(why)) => format!("its statement is undefined: {why}"),
            Err(Stop::Undefined(why) | Stop::Unsupported(why)) => format!("its witness shows nothing: {why}"),
            Err(Stop::Imprecise) => "its witness does not settle it".into(),
            Err(Stop::TooLarge) => "a number or expression in it is past the size limit".into(),
            Err(Stop::OutOfWork) => "it needs more than the work allowed for one claim".into(),
        })
    }
}

impl Certificate {
    /// The first few problems. With none, every statement in the certificate is true.
    pub fn replay(&self) -> Vec<Problem> {
        let claims: Vec<_> =
            self.items.iter().flat_map(|item| item.claims.iter().map(|claim| (&item.file, claim))).collect();
        let problem = |(file, claim): &(&String, &CertifiedClaim)| {
            let is_edited = || claim.checksum != claim.expected_checksum();
            let why =
                claim.replay().err().or_else(|| is_edited().then(|| "it was altered after it was certified".into()))?;
            Some(Problem::of_claim(file, claim, why))
        };
        let (mut problems, mut rest) = (Vec::new(), claims.as_slice());
        while problems.len() < MAX_PROBLEMS
            && let Some((at, found)) =
                rest.par_iter().enumerate().find_map_first(|(at, claim)| Some((at, problem(claim)?)))
        {
            problems.push(found);
            rest = &rest[at + 1..];
        }
        if problems.is_empty() && self.checksum != self.expected_checksum() {
            let why = "items or claims were added, removed or altered after it was written".into();
            problems.push(Problem { file: None, line: None, text: None, why });
        }
        problems
    }
}
