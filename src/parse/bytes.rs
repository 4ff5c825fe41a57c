//! Help for the scanners that see every byte of a library.

use crate::model::Span;

/// The number that the arms give `byte`, or else 0. It reads a table, where a `match` would branch unpredictably.
macro_rules! by_byte {
    ($byte:expr; $($pattern:pat => $class:expr),+) => {{
        static TABLE: [u8; 256] = {
            let (mut table, mut at) = ([0; 256], 0);
            while at < table.len() {
                table[at] = match at as u8 {
                    $($pattern => $class,)+
                    _ => 0,
                };
                at += 1;
            }
            table
        };
        TABLE[usize::from($byte)]
    }};
}

pub(crate) use by_byte;

/// Equality for a few bytes, which `==` would hand to `memcmp` at several times the cost.
#[inline(always)]
pub fn is_same_token(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a == b)
}

/// The lines in `span`, each with its line break.
pub fn lines(text: &str, span: Span) -> impl Iterator<Item = Span> {
    let ends = memchr::memchr_iter(b'\n', &text.as_bytes()[span.range()]).map(move |at| span.start + at as u32 + 1);
    let line = |start: &mut u32, end| Some(Span { start: std::mem::replace(start, end), end });
    ends.chain([span.end]).scan(span.start, line).filter(|line| line.start < line.end)
}
