//! `certify` and `verify`.

use proofcheck::certificate::Certificate;
use proofcheck::model::Library;
use proptest::prelude::*;
use serde_json::Value;

use crate::item;
use crate::support::{assert_current, folder_with, repository, run, seeded};

const BODY: &str =
    r"So $2+2=4$, $\pi<22/7$, $\int_0^1 x\,dx=1/2$ and $e^x\ge1+x$ for all real $x$, by the exponential series.";

fn certified() -> (tempfile::TempDir, String) {
    let folder = folder_with(&[("items/ex-a.md", &item("", BODY))]);
    assert_eq!(run(folder.path(), &["certify", "--out", "c.json"]).stdout, "Certified 4 claims of 1 item in c.json.\n");
    let text = std::fs::read_to_string(folder.path().join("c.json")).unwrap();
    (folder, text)
}

#[test]
fn our_own_certificate_is_current_and_fits_the_schema() {
    let library = proofcheck::parse::load(&repository().join("certificates"), &|_| false).unwrap();
    let (certificate, errors) = Certificate::of(&library);
    assert_eq!(errors, []);
    assert_current("certificates/certificate.json", &certificate.to_json());
    assert_eq!(run(&repository(), &["verify", "certificates/certificate.json", "--library", "certificates"]).status, 0);
    let schema = serde_json::from_str(include_str!("../../grammar/certificate.schema.json")).unwrap();
    for text in [certificate.to_json().as_str(), include_str!("certificate-v1.json")] {
        let mut value: Value = serde_json::from_str(text).unwrap();
        assert!(jsonschema::is_valid(&schema, &value));
        let claim =
            value["items"].as_array_mut().unwrap().iter_mut().find_map(|item| item["claims"].get_mut(0)).unwrap();
        claim["statement"]["holds"][1] = serde_json::json!(["tan", "1"]);
        assert!(!jsonschema::is_valid(&schema, &value));
    }
}

/// The fixture is never regenerated: it is what users have stored.
#[test]
fn version_1_still_verifies() {
    let certificate = Certificate::from_json(include_str!("certificate-v1.json")).unwrap();
    assert_eq!((certificate.replay(), certificate.claim_count()), (vec![], 20));
}

#[test]
fn tampering_is_named() {
    let (folder, text) = certified();
    let verify = |text: &str| {
        std::fs::write(folder.path().join("t.json"), text).unwrap();
        let verified = run(folder.path(), &["verify", "t.json"]);
        (verified.status, verified.stdout + &verified.stderr)
    };
    let without_first: String = text.split_inclusive('\n').filter(|line| !line.contains("2+2=4")).collect();
    for (changed, status, message) in [
        (text.replace("\"4\"]", "\"5\"]"), 1, "items/ex-a.md:9: `2+2=4`: its statement is false"),
        (text.replace("2+2=4", "2+2=5"), 1, "`2+2=5`: it was altered"),
        (text.replace("\"bits\":64", "\"bits\":4000000000"), 1, "out of range"),
        (
            text.replace("{\"antiderivatives", "{\"pieces\":2000000000,\"antiderivatives"),
            1,
            "more than the work allowed",
        ),
        (without_first, 1, "added, removed or altered"),
        (text[..text.len() / 2].to_owned(), 2, "cut short"),
        (text.replace("\"version\":2", "\"version\":3"), 2, "upgrade"),
        ("{}".to_owned(), 2, "not a proofcheck certificate"),
        (format!("\u{feff}{}", text.replace('\n', "\r\n")), 0, "Verified 4 claims"),
        (serde_json::to_string_pretty(&serde_json::from_str::<Value>(&text).unwrap()).unwrap(), 0, "Verified 4 claims"),
    ] {
        let found = verify(&changed);
        assert!(found.0 == status && found.1.contains(message), "{message}: {found:?}");
    }
}

#[test]
fn a_stale_certificate_is_noticed() {
    let (folder, _) = certified();
    let verify = |text: String| {
        std::fs::write(folder.path().join("items/ex-a.md"), text).unwrap();
        run(folder.path(), &["verify", "c.json", "--library", "."])
    };
    assert_eq!(verify(item("", BODY).replace('\n', "\r\n")).status, 0);
    let changed = verify(item("", &BODY.replace("2+2=4", "2+3=5")));
    assert_eq!(changed.status, 1);
    for message in ["has changed", "`2+2=4`: the library does not make", "`2+3=5`: the certificate does not cover"] {
        assert!(changed.stdout.contains(message), "{}", changed.stdout);
    }
}

#[test]
fn a_true_statement_cannot_stand_in_for_another_claim() {
    let library = Library::from_files([("items/ex-a.md".to_owned(), item("", BODY))]);
    let mut items = Certificate::of(&library).0.items;
    items[0].claims[1].statement = items[0].claims[0].statement.clone();
    let forged = Certificate::new(items);
    assert_eq!((forged.replay().len(), forged.differences_from(&library).len()), (0, 2));
}

#[test]
fn certify_fails_on_a_false_claim_and_replaces_only_certificates() {
    let folder = folder_with(&[("items/ex-a.md", &item("", "So $2+2=5$."))]);
    assert_eq!(run(folder.path(), &["certify", "--out", "c.json"]).status, 1);
    assert_eq!(run(folder.path(), &["certify", "--out", "items/ex-a.md"]).status, 2);
}

/// Replaces the `at`-th leaf of a JSON value.
fn alter(value: &mut Value, at: &mut usize, with: &Value) {
    match value {
        Value::Array(list) => list.iter_mut().for_each(|entry| alter(entry, at, with)),
        Value::Object(map) => map.values_mut().for_each(|entry| alter(entry, at, with)),
        _ => {
            if *at == 0 {
                *value = with.clone();
            }
            *at = at.wrapping_sub(1);
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn no_altered_witness_verifies_a_false_statement(
        which in 0usize..4,
        changes in prop::collection::vec((0usize..24, prop::sample::select(vec!["0", "1", "2", "5", "16", "\"0\"", "\"1\"", "\"-1\"", "\"1/2\"", "\"upper\"", "\"lower\"", "\"add\""])), 0..4),
    ) {
        let library = Library::from_files([("items/ex-a.md".to_owned(), item("", BODY))]);
        let mut claim = Certificate::of(&library).0.items.remove(0).claims.remove(which);
        let relation = &mut claim.statement["holds"][0];
        *relation = match relation.as_str().unwrap() { "=" => "!=", "<" => ">=", _ => ">" }.into();
        for (mut at, with) in changes {
            alter(&mut claim.witness, &mut at, &serde_json::from_str(with).unwrap());
        }
        prop_assert!(claim.replay().is_err());
    }
}
