//! Lists of English words.

/// Whether a word is one of those listed: `among!{word; so hence thus ","}`.
macro_rules! among {
    (@text $mark:literal) => { $mark };
    (@text $word:tt) => { stringify!($word) };
    ($word:expr; $($listed:tt)+) => { matches!($word, $(among!(@text $listed))|+) };
}

pub(crate) use among;
