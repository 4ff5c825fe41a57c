//! What a hypothesis says about a letter: its value, a bound, or the kind of number that it is.

use smallvec::SmallVec;

use crate::kernel::Relation;
use crate::model::{Span, unpadded};
use crate::parse::formula::{Chain, Sign, head, interval, letters_in, lone_letter, spelling, tokens};

#[derive(Clone, Debug)]
pub struct Binding {
    pub name: String,
    pub says: Says,
    /// The hypothesis as written: a formula, or a word such as "positive".
    pub span: Span,
    /// Its position among the formulas of the text.
    pub place: usize,
}

/// What holds of one letter at one place.
pub type Bindings<'a> = SmallVec<[&'a Binding; 4]>;

impl Binding {
    pub fn is_function(&self) -> bool {
        matches!(&self.says, Says::Value { parameters, .. } if !parameters.is_empty())
    }

    pub fn to_tex(&self, text: &str) -> String {
        let written = unpadded(&text[self.span.range()]);
        let is_word = written.bytes().all(|byte| byte.is_ascii_alphabetic());
        if written.starts_with(['[', '(']) && !written.contains(&self.name) {
            format!("{} \\in {written}", self.name)
        } else if is_word {
            format!("{}\\text{{ {}}}", self.name, written.to_lowercase().trim_end_matches('s'))
        } else {
            written.split_whitespace().collect::<Vec<_>>().join(" ")
        }
    }
}

#[derive(Clone, Debug)]
pub enum Says {
    /// With parameters it is a function, whose `domain` is what is said about them.
    Value {
        parameters: Vec<String>,
        body: Span,
        domain: Vec<Binding>,
    },
    /// A `limit` of `None` is zero, from a word such as "positive".
    Bound {
        upper: bool,
        strict: bool,
        limit: Option<Span>,
    },
    Kind(Kind),
    /// Only that the letter is introduced here.
    Nothing,
    /// Something that we do not understand.
    Unread,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Real,
    Integer,
    /// Whether it can be zero differs between authors.
    Natural,
    Complex,
}

/// Reads the chains of one formula, each with its place. In `a, b > 0` the bound is for both letters.
pub fn read_list<'c>(text: &str, chains: impl Iterator<Item = (usize, &'c Chain)>, found: &mut Vec<Binding>) {
    // The lone letters since the last relation are the end of `found`.
    let (mut listed, mut after_order) = (found.len(), false);
    for (place, chain) in chains {
        let own = found.len();
        read_bindings(text, chain, place, found);
        if chain.signs.is_empty() {
            continue;
        }
        if listed < own {
            let first = head(&text[chain.sides[0].range()]).map(|head| head.name);
            let is_shared = |binding: &&Binding| {
                first.as_deref() == Some(&binding.name) && !matches!(binding.says, Says::Value { .. })
            };
            let mut copies = Vec::new();
            for letter in &found[listed..own] {
                let (known, copy) = (copies.len(), |says, span| Binding { says, span, ..letter.clone() });
                let shared = found[own..].iter().filter(is_shared);
                copies.extend(shared.map(|binding| copy(binding.says.clone(), letter.span.through(binding.span))));
                copies.extend((copies.len() == known || after_order).then(|| copy(Says::Unread, letter.span)));
            }
            found.splice(listed..own, copies);
        }
        listed = found.len();
        after_order = chain
            .signs
            .iter()
            .any(|(sign, _)| matches!(sign, Sign::Is(Relation::Lt | Relation::Le | Relation::Gt | Relation::Ge)));
    }
    // In `0 < a, b` the list may go on with what it started.
    found[listed..].iter_mut().filter(|_| after_order).for_each(|letter| letter.says = Says::Unread);
}

/// Letters that the chain constrains in some other way are left out.
fn read_bindings(text: &str, chain: &Chain, place: usize, found: &mut Vec<Binding>) {
    let side = |at: usize| &text[chain.sides[at].range()];
    let letter = |at| lone_letter(side(at));
    let mut add = |name: &str, says| found.push(Binding { name: name.to_owned(), says, span: chain.span(), place });
    if chain.signs.is_empty()
        && let Some(name) = letter(0)
    {
        add(&name, Says::Nothing);
    }
    let is_equality = |(sign, _): &(Sign, u32)| matches!(sign, Sign::Is(Relation::Eq) | Sign::Defines);
    for (at, (sign, _)) in chain.signs.iter().enumerate() {
        let (mut defined, mut body) = (at, at + 1);
        match sign {
            Sign::Is(Relation::Eq) | Sign::Defines | Sign::DefinedAs => {
                if *sign == Sign::DefinedAs {
                    (defined, body) = (body, defined);
                } else if *sign != Sign::Defines
                    && (0..at).any(|earlier| letter(earlier).is_none() || !is_equality(&chain.signs[earlier]))
                {
                    continue;
                }
                let Some(head) = head(side(defined)).filter(|_| chain.modulus.is_none()) else { continue };
                let value = |parameters| Says::Value { parameters, body: chain.sides[body], domain: Vec::new() };
                match head.index.filter(|&index| letters_in(side(body)).any(|letter| letter == index)) {
                    Some(index) => add(&head.name[..head.name.len() - index.len()], value(vec![index.to_owned()])),
                    None => add(&head.name, value(head.parameters)),
                }
            }
            Sign::Is(order @ (Relation::Lt | Relation::Le | Relation::Gt | Relation::Ge)) => {
                let (strict, ascends) =
                    (matches!(order, Relation::Lt | Relation::Gt), matches!(order, Relation::Lt | Relation::Le));
                for (bounded, limit, upper) in [(at, at + 1, ascends), (at + 1, at, !ascends)] {
                    if let Some(name) = letter(bounded) {
                        add(
                            &name,
                            if is_infinite(side(limit)) {
                                Says::Kind(Kind::Real)
                            } else {
                                Says::Bound { upper, strict, limit: Some(chain.sides[limit]) }
                            },
                        );
                    }
                }
            }
            Sign::In if let Some(name) = letter(at) => {
                membership(text, chain.sides[at + 1]).into_iter().for_each(|says| add(&name, says))
            }
            _ => letter(at).into_iter().for_each(|name| add(&name, Says::Unread)),
        }
    }
}

pub fn is_infinite(tex: &str) -> bool {
    tokens(tex).map(|(token, _)| token).filter(|token| !matches!(*token, "+" | "-")).eq(["\\infty"])
}

/// What `x \in set` says.
pub fn membership(text: &str, set: Span) -> Vec<Says> {
    if let Some(ends) = interval(text, set) {
        let bound = |((limit, strict), upper): ((Span, bool), bool)| match (is_infinite(&text[limit.range()]), strict) {
            (true, true) => Says::Kind(Kind::Real),
            (true, false) => Says::Unread,
            (false, _) => Says::Bound { upper, strict, limit: Some(limit) },
        };
        return ends.into_iter().zip([false, true]).map(bound).collect();
    }
    let from_zero = |strict| Says::Bound { upper: false, strict, limit: None };
    match number_set(&text[set.range()]) {
        Some((kind, "")) => vec![Says::Kind(kind)],
        Some((kind, "_>0" | "^+" | "_+")) if kind != Kind::Real => vec![Says::Kind(kind), from_zero(true)],
        Some((kind, "_>0")) => vec![Says::Kind(kind), from_zero(true)],
        Some((kind, "_\\ge0" | "_0")) => vec![Says::Kind(kind), from_zero(false)],
        _ => vec![Says::Unread],
    }
}

/// The standard set that `tex` starts with, and its decoration if that is one we know.
pub fn number_set(tex: &str) -> Option<(Kind, &'static str)> {
    let mut parts = spelling(tex);
    let kind = match (parts.next()?, parts.next()?) {
        // A rational is a real number, and every counterexample that we find is rational.
        ("\\mathbb", "R" | "Q") => Kind::Real,
        ("\\mathbb", "Z") => Kind::Integer,
        ("\\mathbb", "N") => Kind::Natural,
        ("\\mathbb", "C") => Kind::Complex,
        _ => return None,
    };
    let decoration: String = parts.take(8).collect();
    ["", "_>0", "^+", "_+", "_\\ge0", "_0"].into_iter().find(|known| *known == decoration).map(|known| (kind, known))
}
