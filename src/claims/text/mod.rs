//! Reading English: sentences, the cues that introduce hypotheses, their scope, and topics.

pub mod cue;
pub mod description;
pub mod hypotheses;
pub mod object;
pub mod passage;
pub mod reader;
pub mod scope;
mod sketch;
pub mod topics;
pub mod vocabulary;
pub mod words;
