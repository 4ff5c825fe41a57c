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
    let same = shown.iter().zip(real).take_while(|(shown, real)| shown.word == real.word).count();
    let starts_body = |token: &Token| token.is_among(&BODY_STARTS);
    match shown.get(same) {
        Some(token) if token.is_among(&ELISIONS) => None,
        Some(token) if starts_body(token) && real.get(same).is_some_and(starts_body) && is_elided(&shown[same..]) => {
            None
        }
        Some(token) => Some(token.at),
        None => {
            let last = shown.last()?;
            (!starts_body(last) && !real.get(same).is_none_or(starts_body)).then_some(last.at)
        }
    }
}

/// A word or a symbol.
struct Token<'a> {
    at: usize,
    word: &'a str,
    /// It is the `#` of `#s` or a bar of `|x|`, and starts no command or case.
    is_operator: bool,
}

impl Token<'_> {
    fn is_among(&self, words: &[&str]) -> bool {
        !self.is_operator && words.contains(&self.word)
    }
}

fn is_elided(body: &[Token]) -> bool {
    body.iter().all(|token| token.is_among(&BODY_STARTS) || token.is_among(&ELISIONS))
}

/// From the token after the declaration's name, which may be short of its namespace, to its end.
fn declaration<'a>(tokens: &'a [Token<'a>], name: &str) -> Option<&'a [Token<'a>]> {
    let parts = |name: &str| format!(".{}", name.trim_start_matches("_root_.").replace(['«', '»'], ""));
    let full = parts(name);
    let heads = (1..tokens.len()).filter(|&at| tokens[at - 1].is_among(&KEYWORDS));
    let head = heads.filter(|&at| full.ends_with(&parts(tokens[at].word))).max_by_key(|&at| tokens[at].word.len())?;
    let rest = &tokens[head + 1..];
    let end = rest.iter().position(|token| token.is_among(&KEYWORDS) || token.is_among(&COMMANDS));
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
            let (before, after) = (&text[..at], &rest[length..]);
            let is_operator = match first {
                '#' => !before.is_empty() && !before.ends_with('\n'),
                '|' => !before.ends_with(char::is_whitespace) || !after.starts_with(char::is_whitespace),
                _ => false,
            };
            tokens.push(Token { at, word: &rest[..length], is_operator });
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
    fn a_count_and_an_absolute_value_are_part_of_the_statement() {
        assert!(first_difference("theorem a : #s = 4", "a", "theorem a : #s = 3 := rfl").is_some());
        assert!(first_difference("theorem a : x ≤ |y|", "a", "theorem a : x ≤ |y| + 1 := by simp").is_some());
        assert_eq!(first_difference("def f : Nat → Nat\n#eval f 0", "f", "def f : Nat → Nat\n  | _ => 1"), None);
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
