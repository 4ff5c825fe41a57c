//! Unicode's mathematical alphabets. MathML Core has no `mathvariant`, so the letter itself must say it.

/// Each variant's capital A, its digit 0 and its capital alpha, or 0 where it has none.
const STARTS: [(&str, u32, u32, u32); 10] = [
    ("bold", 0x1d400, 0x1d7ce, 0x1d6a8),
    ("italic", 0x1d434, 0, 0x1d6e2),
    ("bold-italic", 0x1d468, 0x1d7ce, 0x1d71c),
    ("script", 0x1d49c, 0, 0),
    ("fraktur", 0x1d504, 0, 0),
    ("double-struck", 0x1d538, 0x1d7d8, 0),
    ("sans-serif", 0x1d5a0, 0x1d7e2, 0),
    ("bold-sans-serif", 0x1d5d4, 0x1d7ec, 0x1d756),
    ("sans-serif-italic", 0x1d608, 0x1d7e2, 0),
    ("monospace", 0x1d670, 0x1d7f6, 0),
];

/// Letters that Unicode had encoded before, and left holes for.
const OLDER: [(&str, &str, &str); 4] = [
    ("italic", "h", "ℎ"),
    ("script", "BEFHILMRego", "ℬℰℱℋℐℒℳℛℯℊℴ"),
    ("fraktur", "CHIRZ", "ℭℌℑℜℨ"),
    ("double-struck", "CHNPQRZ", "ℂℍℕℙℚℝℤ"),
];

/// The character of `to` at the place that `c` has in `from`.
pub fn translate(c: char, from: &str, to: &str) -> Option<char> {
    from.chars().zip(to.chars()).find(|&(plain, _)| plain == c).map(|(_, other)| other)
}

pub fn styled(c: char, variant: &str) -> char {
    let older = OLDER.iter().find(|entry| entry.0 == variant).and_then(|(_, from, to)| translate(c, from, to));
    let regular = || {
        let &(_, latin, digits, greek) = STARTS.iter().find(|entry| entry.0 == variant)?;
        let (start, first) = match c {
            'A'..='Z' => (latin, 'A'),
            'a'..='z' => (latin + 26, 'a'),
            '0'..='9' if digits > 0 => (digits, '0'),
            'Α'..='Ω' if greek > 0 => (greek, 'Α'),
            'α'..='ω' if greek > 0 => (greek + 26, 'α'),
            _ => return None,
        };
        char::from_u32(start + u32::from(c) - u32::from(first))
    };
    older.or_else(regular).unwrap_or(c)
}
