//! Compares a declaration that a card shows with its source, apart from layout and comments.

const KEYWORDS: [&str; 10] =
    ["theorem", "lemma", "def", "abbrev", "instance", "structure", "class", "inductive", "axiom", "opaque"];
/// What a card writes in place of the rest.
const ELISIONS: [&str; 4] = ["...", "…", "⋯", "sorry"];
/// What ends a signature.
const BODY_STARTS: [&str; 4] = [":=", "where", "by", "|"];
/// What may stand between two declarations.
const COMMANDS: [&str; 14] = [
    "end",
    "namespace",
    "section",
    "open",
    "variable",
    "example",
    "set_option",
    "private",
    "protected",
    "public",
    "noncomputable",
    "partial",
    "@[",
    "#",
];

/// Where `block` declares `name` otherwise than `source` does: the offset of the first difference.
pub fn first_difference(block: &str, name: &str, source: &str) -> Option<usize> {
    let (block_tokens, source_tokens) = (tokens(block), tokens(source));
    let (shown, real) = (declaration(&block_tokens, name)?, declaration(&source_tokens, name)?);
    let same = shown.iter().zip(real).take_while(|(shown, real)| shown.1 == real.1).count();
    let starts_body = |token: &Token| BODY_STARTS.contains(&token.1);
    match shown.get(same) {
        Some((_, word)) if ELISIONS.contains(word) => None,
        Some(token) if starts_body(token) && real.get(same).is_some_and(starts_body) && is_elided(&shown[same..]) => {
            None
        }
        Some(&(at, _)) => Some(at),
        None => {
            let last = shown.last()?;
            (!starts_body(last) && !real.get(same).is_none_or(starts_body)).then_some(last.0)
        }
    }
}

/// A word or a symbol, with its offset.
type Token<'a> = (usize, &'a str);

fn is_elided(body: &[Token]) -> bool {
    body.iter().all(|(_, word)| BODY_STARTS.contains(word) || ELISIONS.contains(word))
}

/// From the token after the declaration's name, which may be short of its namespace, to its end.
fn declaration<'a>(tokens: &'a [Token<'a>], name: &str) -> Option<&'a [Token<'a>]> {
    let parts = |name: &str| format!(".{}", name.trim_start_matches("_root_.").replace(['«', '»'], ""));
    let full = parts(name);
    let heads = (1..tokens.len()).filter(|&at| KEYWORDS.contains(&tokens[at - 1].1));
    let head = heads.filter(|&at| full.ends_with(&parts(tokens[at].1))).max_by_key(|&at| tokens[at].1.len())?;
    let rest = &tokens[head + 1..];
    let end = rest.iter().position(|(_, word)| KEYWORDS.contains(word) || COMMANDS.contains(word));
    Some(&rest[..end.unwrap_or(rest.len())])
}

fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut at, mut comments) = (Vec::new(), 0, 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        at += if rest.starts_with("/-") {
            comments += 1;
            2
        } else if comments > 0 && rest.starts_with("-/") {
            comments -= 1;
            2
        } else if comments > 0 || first.is_whitespace() {
            first.len_utf8()
        } else if rest.starts_with("--") {
            rest.find('\n').unwrap_or(rest.len())
        } else {
            let symbol = [":=", "...", "@["].into_iter().find(|symbol| rest.starts_with(symbol));
            let length = symbol.map_or_else(|| word_length(rest).max(first.len_utf8()), str::len);
            tokens.push((at, &rest[..length]));
            length
        };
    }
    tokens
}

fn word_length(text: &str) -> usize {
    let mut is_quoted = false;
    let ends_word = |c: char| {
        is_quoted = c == '«' || is_quoted && c != '»';
        !(is_quoted || c.is_alphanumeric() || "_.'!?»".contains(c))
    };
    text.find(ends_word).unwrap_or(text.len())
}

#[cfg(test)]
mod tests {
    use super::first_difference;

    const SOURCE: &str =
        "/-- A theorem grow, /- nested -/. -/\n@[simp] theorem grow (n : Nat) : n ≤ n + 1 := by\n  omega";

    #[test]
    fn layout_comments_and_a_missing_proof_are_no_difference() {
        for block in [
            SOURCE,
            "theorem grow (n:Nat) :\r\n  n ≤ n+1 -- why",
            "lemma A.grow (n : Nat) : n ≤ n + 1 := by",
            "theorem «grow» (n : Nat) : n ≤ n + 1 := sorry",
            "theorem grow (n : Nat) : n ≤ n + 1 := by ...",
            "namespace A\ntheorem grow (n : Nat) : n ≤ n + 1\n@[simp] def other := 1\nend A",
            "theorem regrow : False",
        ] {
            assert_eq!(first_difference(block, "A.grow", SOURCE), None, "{block}");
        }
    }

    #[test]
    fn a_changed_longer_or_shorter_statement_is_a_difference() {
        for (block, rest) in [
            ("theorem grow (n : Nat) : n < n + 1", "< n + 1"),
            ("theorem grow (n : Nat) : n ≤ n", "n"),
            ("theorem grow (n : Nat) : n ≤ n := sorry", ":= sorry"),
            ("theorem grow (n : Nat) : n ≤ n + 10", "10"),
            ("theorem grow (n : Nat) : n ≤ n + 1 ∧ False", "∧ False"),
            ("theorem grow (n : Nat) : n ≤ n + 1 := by simp", "simp"),
        ] {
            assert_eq!(first_difference(block, "A.grow", SOURCE).map(|at| &block[at..]), Some(rest));
        }
    }
}
