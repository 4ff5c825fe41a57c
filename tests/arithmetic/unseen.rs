//! The prose in tests/prose, which was written without sight of the checker.

use std::collections::BTreeMap;

use proofcheck::claims::Verdict;

use crate::support::repository;
use crate::{claims_of, item};

const SETS: [&str; 2] = ["first", "second"];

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

/// The few are sound only by conventions of their own, such as cricket's overs, which no cue list covers.
#[test]
fn few_sound_sentences_are_failed() {
    let sentences = read("sentences", "sound.txt");
    let is_failed = |sentence: &&str| claims_of(&item("", sentence)).iter().any(|claim| claim.is_error());
    let failed: Vec<_> = sentences.lines().filter(is_failed).collect();
    println!("{} of {} sentences are failed", failed.len(), sentences.lines().count());
    assert!(failed.len() <= 6, "{failed:#?}");
}

/// The kind of each planted error, and the verdict on it.
fn planted() -> Vec<(String, Option<Verdict>)> {
    let mut found = Vec::new();
    for (set, row) in SETS
        .into_iter()
        .flat_map(|set| read(set, "planted.tsv").lines().map(|row| (set, row.to_owned())).collect::<Vec<_>>())
    {
        let [id, kind, right, wrong] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let sound = read(set, &format!("items/{id}.md"));
        let start = sound.find(right).unwrap();
        let claims = claims_of(&sound.replacen(right, wrong, 1));
        let claim = claims.iter().find(|claim| (start..start + wrong.len()).contains(&(claim.relation as usize)));
        found.push((kind.to_owned(), claim.map(|claim| claim.verdict)));
    }
    for row in read("sentences", "planted.tsv").lines() {
        let (kind, sentence) = row.split_once('\t').unwrap();
        let text = item("", sentence);
        let (before, marked) = text.split_once('⟦').unwrap();
        let (right, rest) = marked.split_once('|').unwrap();
        let (wrong, after) = rest.split_once('⟧').unwrap();
        assert!(!claims_of(&[before, right, after].concat()).iter().any(|claim| claim.is_error()), "{row}");
        let claims = claims_of(&[before, wrong, after].concat());
        let claim =
            claims.iter().find(|claim| (claim.relation as usize..claim.span.end as usize).contains(&before.len()));
        found.push((kind.to_owned(), claim.map(|claim| claim.verdict)));
    }
    found
}

/// With `--nocapture` this prints the shares that docs/claims.md reports.
#[test]
fn planted_errors_are_never_shown_and_mostly_accused() {
    let mut tally: BTreeMap<String, (usize, usize)> = BTreeMap::new();
    for (kind, verdict) in planted() {
        assert!(!verdict.is_some_and(Verdict::is_shown));
        let (refuted, total) = tally.entry(kind).or_default();
        (*refuted, *total) =
            (*refuted + usize::from(matches!(verdict, Some(Verdict::Refuted | Verdict::Suspect))), *total + 1);
    }
    println!("{tally:?}");
    let least =
        [("closed", 54), ("declared", 16), ("definition", 79), ("identity", 44), ("integral", 30), ("range", 33)];
    assert!(least.iter().all(|(kind, least)| tally[*kind].0 >= *least), "{tally:?}");
}
