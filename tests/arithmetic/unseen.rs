//! The prose in tests/prose, which was written without sight of the checker.

use std::collections::BTreeMap;

use proofcheck::claims::Verdict;

use crate::claims_of;
use crate::support::repository;

const SETS: [&str; 2] = ["tuning", "held-out"];

fn read(set: &str, file: &str) -> String {
    std::fs::read_to_string(repository().join("tests/prose").join(set).join(file)).unwrap()
}

#[test]
fn no_sound_item_is_failed() {
    let mut alarms = Vec::new();
    for set in SETS {
        for file in std::fs::read_dir(repository().join("tests/prose").join(set).join("items")).unwrap() {
            let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
            alarms.extend(
                claims_of(&text)
                    .iter()
                    .filter(|claim| claim.is_error())
                    .map(|claim| format!("{set}: {}", &text[claim.span.range()])),
            );
        }
    }
    assert_eq!(alarms, [""; 0]);
}

/// With `--nocapture` this prints the shares that docs/claims.md reports.
#[test]
fn planted_errors_are_never_proved_and_mostly_refuted() {
    for set in SETS {
        let mut tally: BTreeMap<String, (usize, usize)> = BTreeMap::new();
        for row in read(set, "planted.tsv").lines() {
            let [id, kind, right, wrong] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
            let sound = read(set, &format!("items/{id}.md"));
            let start = sound.find(right).unwrap();
            let claims = claims_of(&sound.replacen(right, wrong, 1));
            let planted = claims.iter().find(|claim| (start..start + wrong.len()).contains(&(claim.relation as usize)));
            let verdict = planted.map(|claim| claim.verdict);
            assert_ne!(verdict, Some(Verdict::Proved), "{row}");
            let (refuted, total) = tally.entry(kind.to_owned()).or_default();
            (*refuted, *total) = (*refuted + usize::from(verdict == Some(Verdict::Refuted)), *total + 1);
        }
        println!("{set}: {tally:?}");
        for (kind, (refuted, total)) in tally {
            let least_percent = if matches!(kind.as_str(), "identity" | "range") { 60 } else { 80 };
            assert!(100 * refuted >= least_percent * total, "{set}, {kind}: {refuted} of {total}");
        }
    }
}
