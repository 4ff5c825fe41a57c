//! Fingerprints of text.

use sha2::{Digest, Sha256};

use super::without_bom;

/// In hexadecimal.
pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The SHA-256 of a file's text, the same whichever line ends or byte order mark a checkout has.
pub fn fingerprint(text: &str) -> String {
    sha256(without_bom(text).replace("\r\n", "\n"))
}
