//! Which links are claims. Most relations in a proof are conditions, memberships or definitions.

use smallvec::SmallVec;

use super::alphabet::{Alphabet, bit, bit_of_name};
use super::decide::binding::{Binding, Kind, Says};
use super::decide::letters::{Letters, Surroundings};
use super::decide::link::Link;
use crate::kernel::{Expr, Prop, Relation};
use crate::model::Span;
use crate::parse::formula::{Sign, free_variables, head, literal, lone_letter};
use crate::parse::is_same_token;
use crate::prove::for_each_side;

const MAX_OCCURRENCES: usize = 400;

/// A letter with its subscript.
struct Symbol<'t> {
    letter: u64,
    written: &'t [u8],
    following: &'t [u8],
}

impl Symbol<'_> {
    /// The start of the bracket that follows it, if one does.
    fn call(&self) -> Option<&[u8]> {
        self.following.strip_prefix(b"(")?.split(|byte| *byte == b')').next()
    }
}

fn past_subscript(tex: &[u8]) -> &[u8] {
    match tex {
        [b'_', b'{', rest @ ..] => &rest[rest.iter().position(|byte| *byte == b'}').map_or(0, |close| close + 1)..],
        [b'_', b'\\', rest @ ..] => &rest[rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count()..],
        [b'_', _, rest @ ..] => rest,
        _ => tex,
    }
}

pub struct Sieve<'a> {
    pub link: &'a Link,
    pub surroundings: &'a dyn Surroundings,
    pub is_hypothesis: bool,
}

impl Sieve<'_> {
    fn tex(&self, span: Span) -> &str {
        &self.surroundings.text()[span.range()]
    }

    /// Rules out, without parsing, most of what `is_claim` would.
    pub fn may_be_claim(&self, alphabet: Alphabet) -> bool {
        let link = self.link;
        let opens_chain = link.left.start == link.chain.start;
        match link.sign {
            Sign::Other => false,
            Sign::In | Sign::NotIn if !self.tex(link.right).contains(',') => false,
            _ if self.has_stray_letter(alphabet) => false,
            _ if self.is_hypothesis
                && opens_chain
                && link.is_equation()
                && head(self.tex(link.left)).is_some_and(|head| head.name != "e") =>
            {
                false
            }
            _ => !self.is_restatement(alphabet),
        }
    }

    /// A letter that nothing defines and that can neither cancel nor be bounded, or a set or a limit.
    fn has_stray_letter(&self, alphabet: Alphabet) -> bool {
        let tex = self.tex(self.link.span());
        let mut symbols: SmallVec<[Symbol; 16]> = SmallVec::new();
        let (mut rest, mut previous) = (tex.as_bytes(), 0);
        let is_plain = |byte: &&u8| !byte.is_ascii_alphabetic() && **byte != b'\\';
        loop {
            let skipped;
            (skipped, rest) = rest.split_at(rest.iter().take_while(is_plain).count());
            previous = skipped.last().copied().unwrap_or(previous);
            let [first, tail @ ..] = rest else { break };
            let name =
                if *first == b'\\' { tail.iter().take_while(|byte| byte.is_ascii_alphabetic()).count() } else { 0 };
            let (from, token) = (rest, &rest[..1 + name]);
            rest = &rest[token.len()..];
            match token {
                b"\\mathbb" | b"\\mathcal" | b"\\lim" | b"\\limsup" | b"\\liminf" | b"\\cup" | b"\\cap"
                | b"\\setminus" => return true,
                b"\\varnothing" | b"\\langle" | b"\\lVert" => return true,
                // Their letters are bound, or spell a name.
                b"\\sum" | b"\\prod" | b"\\int" | b"\\begin" | b"\\operatorname" | b"\\mathrm" | b"\\text"
                | b"\\mathsf" => return false,
                b"d" if previous == b'{' => return false,
                b"T" | b"E" if matches!(previous, b'^' | b'{' | b'0'..=b'9') => {}
                _ if symbols.len() == MAX_OCCURRENCES => return false,
                _ if bit(token) != 0 => {
                    rest = past_subscript(rest);
                    symbols.push(Symbol {
                        letter: bit(token),
                        written: &from[..from.len() - rest.len()],
                        following: rest,
                    });
                }
                _ => {}
            }
            previous = *first;
        }
        let is_identity = self.link.is_equation() && self.link.modulus.is_none();
        // The argument of a defined function may come out more than once.
        let applies_function = symbols.iter().any(|symbol| symbol.letter & alphabet.functions != 0);
        let uses_definition = symbols.iter().any(|symbol| symbol.letter & alphabet.defined != 0);
        let substituted = if uses_definition { alphabet.substituted } else { 0 };
        let may_be_square = !is_identity && tex.as_bytes().windows(2).any(|pair| pair == b"^2");
        let mut loose = 0;
        let is_stray = |symbol: &Symbol| {
            let alike = || symbols.iter().filter(|other| is_same_token(other.written, symbol.written));
            let is_ranged = symbol.letter & alphabet.ranged != 0;
            if symbol.letter & alphabet.functions != 0
                || symbol.call().is_none() && symbol.letter & alphabet.defined != 0
            {
                return false;
            }
            // Nothing bounds the value of an unknown function.
            let is_call =
                !is_ranged && symbol.letter & alphabet.defined == 0 && alike().all(|other| other.call().is_some());
            match symbol.call() {
                Some(_) if symbol.letter & alphabet.defined != 0 => false,
                _ if self.is_hypothesis => true,
                Some(call) if is_call => {
                    !is_identity
                        || alike().filter(|other| other.call().is_some_and(|other| is_same_token(other, call))).count()
                            < 2
                }
                _ if applies_function || may_be_square || symbol.letter & substituted != 0 || alike().count() > 1 => {
                    false
                }
                _ => {
                    loose += 1;
                    is_identity || !is_ranged || loose > 1 && tex.contains('|')
                }
            }
        };
        symbols.iter().any(is_stray)
    }

    /// `x < y` or `n = 2` computes nothing, unless a letter in it stands for a computation.
    fn is_restatement(&self, alphabet: Alphabet) -> bool {
        let link = self.link;
        let is_integer = |side: Span| self.tex(side).bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
        let mut names: SmallVec<[_; 2]> = SmallVec::new();
        let sides = [link.left, link.right].into_iter().take(if link.sign == Sign::In { 1 } else { 2 });
        for side in sides.filter(|side| !is_integer(*side)) {
            let Some(name) = lone_letter(self.tex(side)) else { return false };
            names.push(name);
        }
        let is_computed =
            |binding: &&Binding| matches!(binding.says, Says::Value { body, .. } if literal(self.tex(body)).is_none());
        let is_plain = |name: &str| {
            let is_constant = matches!(name, "e" | "\\pi") && self.surroundings.is_constant(name);
            let is_term =
                || name.find('_').is_some_and(|at| !self.surroundings.bindings(&name[..=at], None).is_empty());
            let has_value = || self.surroundings.bindings(name, None).first().is_some_and(is_computed);
            !is_constant && (bit_of_name(name) & !alphabet.defined != 0 || !is_term() && !has_value())
        };
        !names.is_empty() && names.iter().all(|name| is_plain(name))
    }

    /// Whether the link, now read, could be an identity or hold on the ranges of its letters.
    pub fn is_claim(&self, prop: &Prop, letters: &Letters) -> bool {
        let mut names = Vec::new();
        for_each_side(prop, &mut |side| free_variables(side, &mut names));
        let uses_definitions = !letters.used.borrow().is_empty();
        if self.is_hypothesis {
            return names.is_empty() && (!uses_definitions || self.link.left.start != self.link.chain.start);
        }
        let is_range = |binding: &&Binding| matches!(binding.says, Says::Bound { .. } | Says::Kind(Kind::Natural));
        let is_ranged = |name: &&str| self.surroundings.bindings(name, None).iter().any(is_range);
        let is_repeated = |name: &&str| names.iter().filter(|other| *other == name).nth(1).is_some();
        match prop {
            _ if names.is_empty() => true,
            _ if names.len() > MAX_OCCURRENCES => false,
            Prop::Compare(Relation::Eq, left, right) => {
                names.iter().all(is_repeated) && (left != right || uses_definitions)
            }
            _ if names.iter().any(|name| name.contains('(')) => false,
            Prop::Compare(_, Expr::Number(_), other) | Prop::Compare(_, other, Expr::Number(_)) => {
                let may_be_square = !matches!(other, Expr::Variable(_))
                    && (uses_definitions || self.tex(self.link.span()).contains("^2"));
                may_be_square || names.iter().all(is_ranged)
            }
            // With several letters, only bounds or squares can settle it.
            _ if names.iter().any(|name| *name != names[0]) && !self.tex(self.link.span()).contains("^2") => {
                names.iter().all(is_ranged)
            }
            _ => names.iter().all(|name| is_repeated(name) || is_ranged(name)),
        }
    }
}
