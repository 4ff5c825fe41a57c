//! Why a claim has no theorem.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Omission {
    NotProved,
    Variables,
    Irrational,
    Matrices,
    Calculus,
    TooLarge,
}

impl Omission {
    pub fn reason(self) -> &'static str {
        match self {
            Self::NotProved => "not proved (see `proofcheck claims`)",
            Self::Variables => "with a variable that is not confined to a finite range of integers",
            Self::Irrational => "with a root, a fractional power, pi, i or a transcendental function",
            Self::Matrices => "with matrices or vectors",
            Self::Calculus => "with an integral, a derivative or an infinite series",
            Self::TooLarge => "too large for Lean's kernel to evaluate quickly",
        }
    }
}
