//! Any text, as a Markdown or a YAML item, is checked without a panic, and every span fits the file.

#![no_main]

use proofcheck::{Library, Options, check};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let path = if text.starts_with("---") { "items/lem-a.md" } else { "items/lem-a.yaml" };
    let report = check(&Library::from_files([(path.to_owned(), text.to_owned())]), &Options::default());
    let spans =
        report.findings.iter().map(|finding| finding.span).chain(report.claims[0].iter().map(|claim| claim.span));
    for span in spans {
        assert!(span.start <= span.end && span.end as usize <= text.len(), "{span:?}");
    }
});
