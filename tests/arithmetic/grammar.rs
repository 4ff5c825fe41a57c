//! Keeps grammar/formula.ebnf true to the reader.

use std::collections::BTreeSet;

use proofcheck::model::Span;
use proofcheck::parse::formula::{Cut, Kind, Reading, Sign, interval, parse, split};
use proofcheck::parse::tex_error;

use crate::support::ebnf;

fn samples(what: &str) -> &'static [&'static str] {
    match what {
        "digits" => &["2", "17", "300"],
        "three digits" => &["024"],
        "a small Latin or Greek letter" => &["x", "n", "\\alpha "],
        _ => panic!("no sample for {what}"),
    }
}

#[test]
fn every_sentence_of_the_grammar_is_valid_tex_and_is_read() {
    let productions = ebnf::productions(include_str!("../../grammar/formula.ebnf"));
    let mut exercised = BTreeSet::from(["chain"]);
    for seed in 0..3000 {
        let (tex, used) = ebnf::sentence(&productions, "chain", seed, samples);
        let is_nested = |(_, body): (&str, &str)| body.contains("\\prod") || body.contains("\\sum");
        if tex.len() > 400 || tex.split_once("\\prod").is_some_and(is_nested) {
            continue;
        }
        assert!(tex_error(&tex, false).is_none(), "{tex}");
        let mut cuts = Vec::new();
        split(&tex, Span::new(0, tex.len()), |cut| cuts.push(cut));
        let [Cut::Chain(chain)] = cuts.as_slice() else { panic!("not one chain: {tex}") };
        let mut sides = chain.sides.to_vec();
        if matches!(chain.signs[0].0, Sign::In | Sign::NotIn) {
            let set = sides.remove(1);
            sides.extend(interval(&tex, set).unwrap_or_else(|| panic!("no interval: {tex}")).map(|(end, _)| end));
        }
        for side in sides.into_iter().chain(chain.modulus).map(|side| &tex[side.range()]) {
            let (term, _) = parse(side, Reading::USUAL);
            assert!(
                !term.any(|part| matches!(part.kind, Kind::Opaque)
                    && !part.tex.trim().starts_with('[')
                    && part.tex != "\\max"),
                "{side}"
            );
        }
        exercised.extend(used.into_keys());
    }
    assert!(productions.keys().eq(&exercised));
}
