//! The sides that differ from a written one by one constant, one sign or one term.

use crate::parse::formula::tokens;

const MAX_LENGTH: usize = 400;

/// Another sign or a further term makes almost any inequality true, so only an equation gets those.
pub fn variants(tex: &str, is_equation: bool) -> Vec<String> {
    let mut found = Vec::new();
    if tex.len() > MAX_LENGTH {
        return found;
    }
    let (mut previous, mut passed) = (["", ""], 0);
    for (token, from) in tokens(tex) {
        let at = tex.len() - from.len();
        let mut replace = |length: usize, new: &str| found.push([&tex[..at], new, &tex[at + length..]].concat());
        // An argument without braces is one digit.
        let is_argument =
            matches!(previous[1], "^" | "_" | "\\frac" | "\\sqrt") || previous[0] == "\\frac" && previous[1] != "{";
        let digits = from.bytes().take(if is_argument { 1 } else { 9 }).take_while(u8::is_ascii_digit).count();
        match token {
            _ if at < passed || previous[1] == "_" => {}
            "+" | "-" if !is_equation => {}
            "+" => replace(1, "-"),
            "-" if from.starts_with('-') => replace(1, if matches!(previous[1], "" | "{" | "(") { "" } else { "+" }),
            _ if let Ok(number) = from[..digits].parse::<i64>() => {
                passed = at + digits;
                let halves = (number % 2 == 0).then_some(number / 2);
                let mut others: Vec<_> = [number + 1, number - 1, 2 * number, number + 2, number - 2, number * number]
                    .into_iter()
                    .chain(halves)
                    .collect();
                others.retain(|&other| other > 0 && other != number && (other > 1 || previous[1] != "/"));
                for (_, other) in others.iter().enumerate().filter(|(place, other)| !others[..*place].contains(other)) {
                    replace(
                        digits,
                        &if is_argument && *other > 9 { format!("{{{other}}}") } else { other.to_string() },
                    );
                }
                if !is_argument
                    && !matches!(previous[1], "{" | "/")
                    && from[digits..].starts_with(|c: char| c.is_alphabetic())
                {
                    [2, 3].into_iter().for_each(|divisor| replace(digits, &format!("\\frac{{{number}}}{{{divisor}}}")));
                }
            }
            _ => {}
        }
        previous = [previous[1], token];
    }
    let tex = tex.trim();
    let whole = if tex.contains(['+', '-']) || tex.starts_with(|c: char| c.is_ascii_digit()) {
        format!("({tex})")
    } else {
        tex.to_owned()
    };
    found.extend(
        [format!("2{whole}"), format!("{whole}/2")].into_iter().filter(|_| is_equation || tex.contains("sqrt")),
    );
    found.extend((is_equation || super::link::is_sum(tex)).then(|| format!("{tex}+1")));
    found.extend([format!("{tex}-1"), format!("-{whole}")].into_iter().filter(|_| is_equation));
    found
}
