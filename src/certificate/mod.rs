//! Certificates: every proved claim with its statement and witness, for the kernel to replay.
//! `grammar/certificate.schema.json` writes the format down.

mod codec;
mod derivation;
mod issue;
mod replay;

use crate::model::{sha256, without_bom};
use serde::{Deserialize, Serialize};
use serde_json::Value;

const FORMAT: &str = "proofcheck-certificate";
const VERSION: u64 = 2;
pub const MAX_BYTES: u64 = 256 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Certificate {
    format: String,
    version: u64,
    /// Of the items and their claims' checksums, so that a missing claim is noticed.
    checksum: String,
    pub items: Vec<CertifiedItem>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CertifiedItem {
    pub file: String,
    /// Of the file with LF line ends and no byte-order mark.
    pub sha256: String,
    pub claims: Vec<CertifiedClaim>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CertifiedClaim {
    /// Where the relation's symbol is.
    pub line: usize,
    pub column: usize,
    pub text: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub uses: Vec<String>,
    pub statement: Value,
    pub witness: Value,
    checksum: String,
}

/// Something that keeps a certificate from being accepted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The claim.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    pub why: String,
}

impl Problem {
    fn of_claim(file: &str, claim: &CertifiedClaim, why: impl Into<String>) -> Self {
        Self { line: Some(claim.line), text: Some(claim.text.clone()), ..Self::of_item(file, why) }
    }

    fn of_item(file: &str, why: impl Into<String>) -> Self {
        Self { file: Some(file.to_owned()), line: None, text: None, why: why.into() }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("it is cut short, at line {0}")]
    Truncated(usize),
    #[error("it is not a proofcheck certificate")]
    Foreign,
    #[error("it has format version {0}, and this release reads versions up to {VERSION}; upgrade proofcheck")]
    Version(u64),
    #[error(transparent)]
    Json(serde_json::Error),
}

impl From<serde_json::Error> for ReadError {
    fn from(error: serde_json::Error) -> Self {
        if error.is_eof() { Self::Truncated(error.line()) } else { Self::Json(error) }
    }
}

/// Catches edits and damage. It is no signature: anyone can compute it again.
fn checksum(content: &Value) -> String {
    sha256(content.to_string())[..16].to_owned()
}

impl CertifiedClaim {
    fn expected_checksum(&self) -> String {
        checksum(&serde_json::json!([self.line, self.column, self.text, self.uses, self.statement, self.witness]))
    }
}

impl Certificate {
    /// A certificate of these items, with its checksums filled in.
    pub fn new(mut items: Vec<CertifiedItem>) -> Self {
        for claim in items.iter_mut().flat_map(|item| &mut item.claims) {
            claim.checksum = claim.expected_checksum();
        }
        let mut certificate = Self { format: FORMAT.into(), version: VERSION, checksum: String::new(), items };
        certificate.checksum = certificate.expected_checksum();
        certificate
    }

    fn expected_checksum(&self) -> String {
        let summary = |item: &CertifiedItem| {
            serde_json::json!([
                item.file,
                item.sha256,
                item.claims.iter().map(|claim| &claim.checksum).collect::<Vec<_>>()
            ])
        };
        checksum(&self.items.iter().map(summary).collect())
    }

    pub fn claim_count(&self) -> usize {
        self.items.iter().map(|item| item.claims.len()).sum()
    }

    pub fn from_json(text: &str) -> Result<Self, ReadError> {
        #[derive(Deserialize)]
        struct Header {
            format: Option<String>,
            version: Option<u64>,
        }
        let text = without_bom(text);
        match serde_json::from_str(text)? {
            Header { format: Some(format), version: Some(1..=VERSION) } if format == FORMAT => {
                Ok(serde_json::from_str(text)?)
            }
            Header { format: Some(format), version: Some(version) } if format == FORMAT => {
                Err(ReadError::Version(version))
            }
            _ => Err(ReadError::Foreign),
        }
    }

    /// One line to a claim, so that a change to the library is a small change to its certificate.
    pub fn to_json(&self) -> String {
        let item = |item: &CertifiedItem| {
            let claim = |claim| format!("\n  {}", serde_json::to_string(claim).unwrap_or_default());
            let claims: Vec<_> = item.claims.iter().map(claim).collect();
            format!(
                "{{\"file\":{},\"sha256\":{},\"claims\":[{}]}}",
                Value::from(&*item.file),
                Value::from(&*item.sha256),
                claims.join(",")
            )
        };
        let items: Vec<_> = self.items.iter().map(item).collect();
        format!(
            "{{\"format\":\"{FORMAT}\",\"version\":{},\"checksum\":{},\"items\":[\n{}\n]}}\n",
            self.version,
            Value::from(&*self.checksum),
            items.join(",\n")
        )
    }
}
