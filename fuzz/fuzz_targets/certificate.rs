//! Any text is refused or replayed, without a panic.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(certificate) = proofcheck::Certificate::from_json(text) {
        certificate.replay();
    }
});
