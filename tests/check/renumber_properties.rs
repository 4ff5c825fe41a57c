//! Whatever the proof, `renumber` keeps its graph, leaves it in phase, and then has nothing left to do.

use std::collections::BTreeSet;

use proofcheck::model::{Item, Library, Owner};
use proofcheck::renumber::renumber;
use proofcheck::rules::{self, Options, Scope};
use proptest::prelude::*;

use crate::{file, lemma, support};

/// A step: the steps in its tags, and the ranges in its prose, as numbers to be reduced to fit.
type Step = (Vec<usize>, Vec<(usize, usize)>);

fn library(steps: &[Step], labels: &[String], is_yaml: bool, line_end: &str) -> Vec<(String, String)> {
    let phrase = |&(a, b): &(usize, usize)| {
        let (a, b) = (a % steps.len(), b % steps.len());
        if a < b { format!("steps {} to {}", labels[a], labels[b]) } else { format!("step {}", labels[a]) }
    };
    let step = |(at, (tags, prose)): (usize, &Step)| {
        let cited = tags.iter().filter(|_| at > 0).map(|cited| format!(", step {}", labels[cited % at]));
        let tags = "given".to_owned() + &cited.collect::<String>();
        let text =
            format!("name{at}x{}.", prose.iter().map(|range| format!("; by {}", phrase(range))).collect::<String>());
        match is_yaml {
            true => format!("  - label: \"{}\"\n    text: {text}\n    cites: [{tags}]\n", labels[at]),
            false => format!("\n\n{} {text} [{tags}]", labels[at]),
        }
    };
    let body: String = steps.iter().enumerate().map(step).collect();
    let (path, text) = match is_yaml {
        true => file("items/lem-a.yaml", &format!("id: lem-a\nkind: lemma\nsteps:\n{body}")),
        false => lemma("lem-a", "", &format!("## Proof{body} ∎")),
    };
    let remarks: String = steps
        .iter()
        .flat_map(|(_, prose)| prose)
        .map(|range| format!("\n\nSee {} of [[lem-a]].", phrase(range)))
        .collect();
    vec![(path, text.replace('\n', line_end)), lemma("lem-b", "", &format!("## Remarks{remarks}"))]
}

/// Every reference as where it stands and the step that it names, by names that do not change.
fn graph(library: &Library) -> BTreeSet<(String, String)> {
    let (proof, user): (&Item, &Item) = (&library.items[0], &library.items[1]);
    let body = proof.body();
    let name = |step: usize| proof.source.slice(body.steps[step].text).split('x').next().unwrap().to_owned();
    let mut edges = BTreeSet::new();
    for at in 0..body.steps.len() {
        edges.extend(body.tagged_steps(at).flatten().map(|to| (format!("tags of {}", name(at)), name(to))));
        edges.extend(body.steps_named_in(at).flat_map(|range| body.steps_in(range)).map(|to| (name(at), name(to))));
    }
    for (at, phrase) in user.body().step_phrases.iter().enumerate() {
        assert!(matches!(phrase.owner, Owner::Linked(_)));
        edges.extend(
            phrase.members.iter().flat_map(|range| body.steps_in(range)).map(|to| (format!("remark {at}"), name(to))),
        );
    }
    edges
}

proptest! {
    #![proptest_config(support::seeded(400))]

    #[test]
    fn the_graph_of_steps_is_the_same_before_and_after(
        steps in prop::collection::vec((prop::collection::vec(0..99usize, 0..3), prop::collection::vec((0..99usize, 0..99usize), 0..2)), 1..12),
        labels in Just((0..12).map(|n| format!("{}.{}", 1 + n / 3, 1 + n % 3)).collect::<Vec<_>>()).prop_shuffle(),
        is_yaml: bool,
        line_end in prop::sample::select(&["\n", "\r\n"][..]),
    ) {
        let files = library(&steps, &labels, is_yaml, line_end);
        let (before, options) = (Library::from_files(files.clone()), Options::default());
        let change = renumber(&before, &options, &Scope::Library);
        prop_assert!(change.refused.is_empty(), "{:?}", change.refused);
        let after = Library::from_files(files.into_iter().map(|(path, text)| (path.clone(), change.files.get(&path).cloned().unwrap_or(text))));
        prop_assert_eq!(graph(&before), graph(&after));
        let findings = rules::check(&after, &options).findings;
        prop_assert!(findings.is_empty(), "{findings:?}");
        prop_assert!(renumber(&after, &options, &Scope::Library).files.is_empty());
        let breaks = |library: &Library| ["\r", "\n"].map(|end| library.items[0].source.text.matches(end).count());
        prop_assert_eq!(breaks(&before), breaks(&after));
    }
}
