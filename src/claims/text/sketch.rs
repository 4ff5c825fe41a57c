//! Finds the few words of a text that may be in a given set, without cutting the text into words.

const SKETCH_BITS: u32 = 15;
const TOP_BITS: u64 = u64::from_le_bytes([0x80; 8]);

/// One bit for each `sketch` that a word of the set has. A word is two or more ASCII letters and digits.
pub struct Sketches([u64; 1 << (SKETCH_BITS - 6)]);

impl Sketches {
    pub fn of<'w>(words: impl Iterator<Item = &'w str>) -> Self {
        let mut bits = [0; _];
        for sketch in words.map(|word| sketch(&only_words(word))) {
            bits[sketch / 64] |= 1 << (sketch % 64);
        }
        Self(bits)
    }

    /// Hands `found` the start of every word of `text` that is in the set, and of a few others.
    pub fn find(&self, text: &str, found: impl FnMut(usize)) {
        let words = only_words(text);
        let is_set = |sketch: usize| self.0[sketch / 64] >> (sketch % 64) & 1 == 1;
        word_starts(&words).filter(|&start| is_set(sketch(&words[start..]))).for_each(found);
    }
}

/// The bytes of words with their top bits set, and zeros for the others and for eight more at the end.
fn only_words(text: &str) -> Vec<u8> {
    let mut bytes = vec![0; text.len() + 8];
    for (kept, byte) in bytes.iter_mut().zip(text.bytes()) {
        *kept = if byte.is_ascii_alphanumeric() { byte | 0x80 } else { 0 };
    }
    bytes
}

fn eight(bytes: &[u8]) -> u64 {
    bytes.first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes))
}

/// A hash of the first word, up to its eighth byte.
fn sketch(words: &[u8]) -> usize {
    let gaps = !eight(words) & TOP_BITS;
    let word = eight(words) & (gaps ^ gaps.wrapping_sub(1));
    (word.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SKETCH_BITS)) as usize
}

/// Where the words of two bytes or more start, found for 64 bytes at a time.
fn word_starts(words: &[u8]) -> impl Iterator<Item = usize> {
    // The product gathers the eight top bits in its highest byte.
    let top_bits = |bytes: &[u8]| (eight(bytes) & TOP_BITS).wrapping_mul(0x0002_0408_1020_4081) >> 56;
    (0..words.len()).step_by(64).flat_map(move |from| {
        let inside =
            words[from..].chunks(8).take(8).enumerate().fold(0, |all, (at, part)| all | top_bits(part) << (8 * at));
        let carried = u64::from(from > 0 && words[from - 1] != 0);
        let starts = inside & !(inside << 1 | carried) & (inside >> 1 | 1 << 63);
        let left = std::iter::successors(Some(starts), |left| Some(left & left.wrapping_sub(1)));
        left.take_while(|left| *left != 0).map(move |left| from + left.trailing_zeros() as usize)
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn every_word_of_the_set_is_found_wherever_it_stands(text in "(ln|ring|permutations|x|2|é| | |-){0,120}") {
            let set = ["ln", "ring", "permutations"];
            let word_at = |at: usize| text[at..].split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
            let mut found = Vec::new();
            Sketches::of(set.into_iter()).find(&text, |at| found.extend(set.contains(&word_at(at)).then_some(at)));
            let starts = text.char_indices().map(|(at, _)| at).filter(|&at| !text[..at].ends_with(|c: char| c.is_ascii_alphanumeric()));
            prop_assert_eq!(found, starts.filter(|&at| set.contains(&word_at(at))).collect::<Vec<_>>());
        }
    }
}
