//! One link of a chain, read as a proposition.

use super::binding::{Binding, Says, is_infinite};
use super::letters::{Letters, Surroundings};
use crate::kernel::{Expr, Op, Prop, Rational, Relation, Variable};
use crate::model::Span;
use crate::parse::formula::{Chain, Literal, Reading, Sign, Unreadable, free_variables, interval, literal};
use crate::prove::for_each_side;

#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub left: Span,
    pub right: Span,
    pub sign: Sign,
    /// Where the sign starts.
    pub relation: u32,
    pub modulus: Option<Span>,
    /// The chain that it is part of.
    pub chain: Span,
}

impl Link {
    pub fn all_of(chain: &Chain) -> impl Iterator<Item = Link> + '_ {
        let link = |(&(sign, relation), sides): (&(Sign, u32), &[Span])| Link {
            left: sides[0],
            right: sides[1],
            sign,
            relation,
            modulus: chain.modulus,
            chain: chain.span(),
        };
        chain.signs.iter().zip(chain.sides.windows(2)).map(link)
    }

    pub fn span(&self) -> Span {
        self.left.through(self.right)
    }

    pub fn is_equation(&self) -> bool {
        matches!(self.sign, Sign::Is(Relation::Eq) | Sign::Defines | Sign::DefinedAs)
    }
}

/// A link under one reading of its notation.
pub struct Proposition<'s> {
    /// The link is proved if this is.
    pub strict: Prop,
    /// The link is false only if this is too; the text says how it may then still be meant.
    pub lenient: Option<(Prop, &'static str)>,
    /// The sides, where `strict` does not compare just them.
    pub sides: Option<(Expr, Expr)>,
    pub guards: Vec<Prop>,
    pub used: Vec<&'s Binding>,
    pub variables: Vec<Variable>,
    pub is_partial: bool,
    pub ambiguities: Reading,
}

impl Proposition<'_> {
    /// Whether a hypothesis that it uses says such a thing about the letter.
    pub fn says(&self, name: &str, test: impl Fn(&Says) -> bool) -> bool {
        self.used.iter().any(|binding| binding.name == name && test(&binding.says))
    }

    /// Whether the text gives the letter's kind of number.
    pub fn is_typed(&self, name: &str) -> bool {
        self.says(name, |says| matches!(says, Says::Kind(_)))
    }
}

pub const TOO_LARGE: &str = "it is nested too deeply, or too large once its definitions are put in";

pub enum Unread {
    /// The reason, for someone who asked about this very formula.
    Because(String),
    TooLarge,
    /// Its reading was given up as no claim.
    Skipped,
}

/// Reads `link`. `is_claim` sees the sides, before the work of finding ranges.
pub fn read_link<'s>(
    link: &Link,
    surroundings: &'s dyn Surroundings,
    reading: Reading,
    is_claim: &dyn Fn(&Prop, &Letters) -> bool,
) -> Result<Proposition<'s>, Unread> {
    let letters = Letters::new(surroundings, reading);
    let Translation { strict, lenient, sides } = translate(link, &letters).map_err(|why| match why {
        Unreadable::At("") => Unread::Because("a side of the relation is missing or unfinished".into()),
        Unreadable::At(token) => Unread::Because(["cannot read it at `", token, "`"].concat()),
        Unreadable::TooLarge => Unread::TooLarge,
    })?;
    if !is_claim(&strict, &letters) {
        return Err(Unread::Skipped);
    }
    let mut names = Vec::new();
    for_each_side(&strict, &mut |side| free_variables(side, &mut names));
    let variables = letters.variables(&names).ok_or_else(|| Unread::Because("it has too many variables".into()))?;
    let (guards, used, is_partial) = (letters.guards.take(), letters.used.take(), letters.is_partial.get());
    Ok(Proposition {
        strict,
        lenient,
        sides,
        guards,
        used,
        variables,
        is_partial,
        ambiguities: letters.ambiguities.get(),
    })
}

struct Translation {
    strict: Prop,
    lenient: Option<(Prop, &'static str)>,
    sides: Option<(Expr, Expr)>,
}

fn not(prop: Prop) -> Prop {
    Prop::Not(Box::new(prop))
}

fn number(value: &Rational) -> Expr {
    Expr::Number(value.clone())
}

fn within(value: &Expr, centre: &Rational, radius: &Rational, relation: Relation) -> Prop {
    Prop::Compare(relation, Op::Abs.of([value.clone().minus(number(centre))]), number(radius))
}

fn translate<'l>(link: &Link, letters: &'l Letters) -> Result<Translation, Unreadable<'l>> {
    let text = letters.surroundings.text();
    let read = |side| letters.read(side, link.chain, &[]);
    let tex = |side: Span| &text[side.range()];
    let derived = |strict, left, right| Ok(Translation { strict, lenient: None, sides: Some((left, right)) });
    let relation = match (link.sign, link.modulus) {
        (Sign::Other, _) => {
            return Err(Unreadable::At(
                text[link.relation as usize..link.right.start.max(link.relation) as usize].trim(),
            ));
        }
        (Sign::In | Sign::NotIn, _) => {
            let [low, high] = interval(text, link.right).ok_or(Unreadable::At(tex(link.right)))?;
            let value = read(link.left)?;
            let mut parts = Vec::new();
            for ((end, strict), relations) in
                [(low, [Relation::Ge, Relation::Gt]), (high, [Relation::Le, Relation::Lt])]
            {
                if !is_infinite(tex(end)) {
                    parts.push(Prop::Compare(relations[usize::from(strict)], value.clone(), read(end)?));
                } else if tex(end).contains(['-', '−']) != (relations[0] == Relation::Ge) {
                    return Err(Unreadable::At("\\infty"));
                }
            }
            // With no finite end, the value must still be defined and real.
            parts.extend(parts.is_empty().then(|| Prop::Compare(Relation::Le, value.clone(), value.clone())));
            let strict = if link.sign == Sign::In { Prop::All(parts) } else { not(Prop::All(parts)) };
            return Ok(Translation { strict, lenient: None, sides: None });
        }
        (Sign::Congruent | Sign::NotCongruent | Sign::Is(Relation::Eq | Relation::Ne), Some(modulus)) => {
            let (left, right) = (read(link.left)?, read(link.right)?);
            let congruent = Prop::Compare(Relation::Divides, read(modulus)?, left.clone().minus(right.clone()));
            return derived(
                if matches!(link.sign, Sign::Congruent | Sign::Is(Relation::Eq)) { congruent } else { not(congruent) },
                left,
                right,
            );
        }
        (Sign::Congruent | Sign::NotCongruent, None) => return Err(Unreadable::At("\\equiv")),
        (_, Some(_)) if link.right.end == link.chain.end => return Err(Unreadable::At("\\mod")),
        (Sign::Is(Relation::Eq), None)
            if tex(link.right).contains("\\bmod")
                && let Some(at) = tex(link.right).rfind("\\bmod") =>
        {
            let (left, right) = (read(link.left)?, read(link.right)?);
            let modulus = read(Span::new(link.right.start as usize + at + "\\bmod".len(), link.right.end as usize));
            let is_remainder = tex(link.left).contains("\\bmod");
            let congruent = modulus
                .ok()
                .filter(|_| !is_remainder)
                .map(|modulus| Prop::Compare(Relation::Divides, modulus, left.clone().minus(right.clone())));
            let lenient = congruent.map(|congruent| (congruent, "it holds as a congruence; write \\equiv and \\pmod"));
            return Ok(Translation { strict: Prop::Compare(Relation::Eq, left, right), lenient, sides: None });
        }
        (Sign::NotDivides, _) => {
            let (left, right) = (read(link.left)?, read(link.right)?);
            return derived(not(Prop::Compare(Relation::Divides, left.clone(), right.clone())), left, right);
        }
        (Sign::Approx, _) => return approximately(link, letters),
        (Sign::Defines | Sign::DefinedAs, _) => Relation::Eq,
        (Sign::Is(relation), _) => relation,
    };
    let truncated =
        |side| Some(tex(side)).filter(|tex| tex.contains('.')).and_then(literal).filter(|shown| shown.is_truncated);
    match (truncated(link.left), truncated(link.right)) {
        (_, Some(shown)) if let Some(found) = against_dots(relation, &read(link.left), &shown, false) => Ok(found),
        (Some(shown), _) if let Some(found) = against_dots(relation, &read(link.right), &shown, true) => Ok(found),
        _ => {
            let (left, mut right) = (read(link.left)?, read(link.right)?);
            // Beside a matrix, 0 is the zero matrix of its shape.
            if matches!(relation, Relation::Eq | Relation::Ne) && right == 0.into() && left.any(&has_rows) {
                right = right.times(left.clone());
            }
            Ok(Translation { strict: Prop::Compare(relation, left, right), lenient: None, sides: None })
        }
    }
}

fn has_rows(part: &Expr) -> bool {
    matches!(part, Expr::Apply(Op::Matrix(columns @ 2..), entries) if entries.len() > *columns)
}

/// Compares `other` with a decimal that ends in dots. `None` where the repeating value is what is meant.
fn against_dots(
    relation: Relation,
    other: &Result<Expr, Unreadable>,
    shown: &Literal,
    is_left: bool,
) -> Option<Translation> {
    let other = other.as_ref().ok()?;
    if shown.continued.is_some() && (relation != Relation::Eq || matches!(other, Expr::Number(_))) {
        return None;
    }
    let step = if shown.value.sign().is_lt() { -&shown.unit } else { shown.unit.clone() };
    let compare = |end: Rational| match is_left {
        true => Prop::Compare(relation, number(&end), other.clone()),
        false => Prop::Compare(relation, other.clone(), number(&end)),
    };
    let ends = [compare(shown.value.clone()), compare(&shown.value + &step)];
    let (strict, lenient) = match relation {
        Relation::Eq => {
            let middle = &shown.value + &(&step * &Rational::HALF);
            // Only 0.999… reaches the next digit.
            let reaches_next = shown.continued.as_ref() == Some(&(&shown.value + &step));
            let mut parts = vec![within(other, &middle, &(&shown.unit * &Rational::HALF), Relation::Le)];
            parts.extend(
                (!reaches_next).then(|| Prop::Compare(Relation::Ne, other.clone(), number(&(&shown.value + &step)))),
            );
            let rounded = within(other, &shown.value, &(&shown.unit * &Rational::HALF), Relation::Le);
            (Prop::All(parts), (rounded, "the last digit before the dots is rounded, not cut off"))
        }
        Relation::Lt | Relation::Le | Relation::Gt | Relation::Ge => (
            Prop::All(ends.to_vec()),
            (not(Prop::All(ends.map(not).into())), "it depends on the digits that are not shown"),
        ),
        _ => return None,
    };
    let sides = if is_left { (number(&shown.value), other.clone()) } else { (other.clone(), number(&shown.value)) };
    Some(Translation { strict, lenient: Some(lenient), sides: Some(sides) })
}

/// Proved if it is right to the digits shown, and false only if it is plainly off.
fn approximately<'l>(link: &Link, letters: &'l Letters) -> Result<Translation, Unreadable<'l>> {
    const ROUGH: &str = "it is a rough approximation, not right to the digits shown";
    let text = letters.surroundings.text();
    let read = |side| letters.read(side, link.chain, &[]);
    let shown = [(link.right, link.left), (link.left, link.right)]
        .into_iter()
        .find_map(|(side, other)| Some((literal(&text[side.range()])?, other)));
    let Some((shown, other)) = shown else {
        // With no digits shown, plainly off is more than a factor of 2, or of 10 against a power of ten.
        let (left, right) = (read(link.left)?, read(link.right)?);
        let factor = if text[link.span().range()].contains("10^") { 10 } else { 2 };
        let size = |side: &Expr| Op::Abs.of([side.clone()]);
        let gap = size(&left.clone().minus(right.clone())).times(factor.into());
        let near = Prop::Compare(Relation::Le, gap, Op::Max.of([size(&left), size(&right)]).times((factor - 1).into()));
        return Ok(Translation {
            strict: Prop::Compare(Relation::Eq, left, right),
            lenient: Some((near, ROUGH)),
            sides: None,
        });
    };
    let value = read(other)?;
    // The zeros of 1000 may or may not be digits, so they are trusted to 5%.
    let unit = shown.unit.clone().min((&shown.value.abs() * &Rational::fraction(1, 10)).max(Rational::ONE));
    let strict = within(
        &value,
        &shown.value,
        &(if shown.is_decimal { &shown.unit } else { &unit } * &Rational::HALF),
        Relation::Le,
    );
    let share = match () {
        _ if shown.is_decimal => 20,
        // In `168 \approx 1000/\ln 1000` it is the formula that is rough.
        _ if other == link.right => 4,
        _ => 10,
    };
    let tolerance = (&shown.unit * &Rational::from(2)).max(&shown.value.abs() * &Rational::fraction(1, share));
    let lenient = Some((within(&value, &shown.value, &tolerance, Relation::Le), ROUGH));
    let sides = if other == link.left { (value, number(&shown.value)) } else { (number(&shown.value), value) };
    Ok(Translation { strict, lenient, sides: Some(sides) })
}
