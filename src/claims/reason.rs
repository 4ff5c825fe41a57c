//! Why a claim has its verdict.

use serde::Serialize;

use crate::kernel::Stop;

/// What is left to a referee in an undecided link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Gap {
    RestsOnWords,
    NotRead,
    TooHard,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Reason {
    #[error("cannot read `{0}`")]
    Notation(String),
    #[error("its dots follow no pattern that we can read")]
    Dots,
    #[error("infinity is no number")]
    Infinite,
    #[error("its sides have different units")]
    Units,
    #[error("it is nested too deeply, or too large once its definitions are put in")]
    TooLarge,
    #[error("nothing says that its sides are numbers")]
    NotNumbers,
    #[error("the notation is ambiguous, and not every reading gives the same answer; add brackets")]
    Ambiguous,
    #[error("it rests on words: the formulas before it do not imply it")]
    Words,
    #[error("a function may be used outside the range on which it is defined")]
    OutsideDomain,
    #[error("the hypotheses contradict each other")]
    Contradictory,
    #[error("{}", explain(.0))]
    Stopped(Stop),
    #[error("it is false")]
    False,
    #[error("a side is undefined: {0}")]
    Undefined(&'static str),
    #[error("it is false at {0}")]
    FalseAt(String),
    #[error("it contradicts what stands before it")]
    Denied,
    #[error("what does follow is `{0}`")]
    NearMiss(String),
    #[error("what does follow is the opposite inequality")]
    Reversed,
    #[error("it does not hold for all values, but `{0}` does")]
    Slip(String),
    #[error("its ends differ, whatever stands between them")]
    Ends,
    /// It is false as we read it, and may be meant otherwise.
    #[error("{0}")]
    Excused(&'static str),
    #[error("{0}, but {1}")]
    But(Box<Reason>, &'static str),
    /// What is wrong with a question.
    #[error("{0}")]
    Refused(String),
}

impl Reason {
    pub fn gap(&self) -> Gap {
        match self {
            Self::Words | Self::Contradictory | Self::But(..) | Self::OutsideDomain => Gap::RestsOnWords,
            Self::Stopped(_) | Self::TooLarge => Gap::TooHard,
            _ => Gap::NotRead,
        }
    }
}

fn explain(stop: &Stop) -> &'static str {
    match stop {
        Stop::Undefined(why) | Stop::Unsupported(why) => why,
        Stop::TooLarge => "a number in it is past the size limit",
        Stop::OutOfWork => "it needs more than the work allowed for one claim, or than is left for its item",
        Stop::Imprecise => "it is too hard: no derivation, enclosure or counterexample was found",
    }
}
