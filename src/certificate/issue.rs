//! Makes a library's certificate, and compares an old one with the library as it is now.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{Certificate, CertifiedClaim, CertifiedItem, Problem, codec};
use crate::claims::{self, Claim};
use crate::model::{Item, Library, Source, fingerprint};

fn certified(source: &Source, claim: &Claim) -> Option<CertifiedClaim> {
    let evidence = claim.evidence.as_ref().filter(|_| claim.verdict.is_shown())?;
    let position = source.position(claim.relation);
    Some(CertifiedClaim {
        line: position.line,
        column: position.column,
        text: source.slice(claim.span).replace("\r\n", "\n"),
        uses: claim.uses.clone(),
        statement: codec::from_statement(&evidence.statement),
        witness: codec::from_witness(&evidence.witness),
        checksum: String::new(),
    })
}

impl Problem {
    /// For an item whose claims may have gone unseen.
    pub fn of_unread(item: &Item) -> Option<Self> {
        let why = "part of it cannot be read, so it may have more claims; `proofcheck check` says why";
        (!item.has_whole_meta()).then(|| Self::of_item(&item.source.path, why))
    }
}

impl Certificate {
    /// The certificate of every claim that is shown, and a problem for each claim that is an error.
    pub fn of(library: &Library) -> (Self, Vec<Problem>) {
        let of_item = |id: usize| {
            let item = &library.items[id];
            let (source, claims) = (&item.source, claims::of_item(library, id).claims);
            let error = |claim: &Claim| Problem {
                line: Some(source.position(claim.relation).line),
                text: Some(source.slice(claim.span).into_owned()),
                ..Problem::of_item(
                    &source.path,
                    format!("not certified: {}", claim.reason.as_deref().unwrap_or_default()),
                )
            };
            let mut problems: Vec<_> = claims.iter().filter(|claim| claim.is_error()).map(error).collect();
            problems.extend(Problem::of_unread(item));
            let sha256 = fingerprint(&source.text);
            let claims = claims.iter().filter_map(|claim| certified(source, claim)).collect();
            (CertifiedItem { file: source.path.clone(), sha256, claims }, problems)
        };
        let (items, problems): (_, Vec<_>) = (0..library.items.len()).into_par_iter().map(of_item).unzip();
        (Self::new(items), problems.concat())
    }

    /// How this certificate fails to match `library` or to cover the claims that are shown.
    pub fn differences_from(&self, library: &Library) -> Vec<Problem> {
        let mut stored: BTreeMap<_, _> = self.items.iter().map(|item| (item.file.as_str(), item)).collect();
        let mut problems = Vec::new();
        if stored.len() < self.items.len() {
            problems.push(Problem { file: None, line: None, text: None, why: "an item is listed twice".into() });
        }
        for now in Self::of(library).0.items {
            let Some(then) = stored.remove(now.file.as_str()) else {
                problems.push(Problem::of_item(&now.file, "stale: the certificate does not have this item"));
                continue;
            };
            if then.sha256 != now.sha256 {
                problems.push(Problem::of_item(&now.file, "stale: the item has changed since it was certified"));
            }
            // In a changed item the places have moved, and only the claims that differ are worth naming.
            let key = |claim: &CertifiedClaim| {
                let place = (then.sha256 == now.sha256).then_some((claim.line, claim.column));
                // Version 1 stated ranges in another form, so there the text must do.
                (
                    place,
                    claim.text.clone(),
                    (self.version > 1).then(|| (claim.uses.clone(), claim.statement.to_string())),
                )
            };
            let only_in = |claims: &[CertifiedClaim], others: &[CertifiedClaim], why: &str| {
                let others: std::collections::BTreeSet<_> = others.iter().map(key).collect();
                let missing = claims.iter().filter(|claim| !others.contains(&key(claim)));
                missing.map(|claim| Problem::of_claim(&now.file, claim, why)).collect::<Vec<_>>()
            };
            problems.extend(only_in(
                &then.claims,
                &now.claims,
                "the library does not make this claim, as it is certified",
            ));
            // Version 1 had no derivations, and so could not cover what is shown today.
            if self.version > 1 {
                problems.extend(only_in(&now.claims, &then.claims, "the certificate does not cover this claim"));
            }
        }
        problems.extend(
            stored.into_keys().map(|file| Problem::of_item(file, "stale: the library no longer has this item")),
        );
        problems
    }
}
