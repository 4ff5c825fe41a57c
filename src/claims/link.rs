//! One link of a chain, as a proposition.

use super::numerals::{against_dots, approximately};
use super::reason::Reason;
use super::translate::{Translator, Value};
use crate::kernel::{Expr, Op, Prop, Relation};
use crate::model::Span;
use crate::parse::formula::{Function, Kind, Reading, Sign, Term, interval, literal, parse, spelling};
use crate::read::{Fact, Side, Sort, sort_of_members};

pub struct Link {
    pub prop: Prop,
    /// The most general sort of its sides.
    pub sort: Sort,
    /// It is false only if this is too; the text says how it may then still be meant.
    pub lenient: Option<(Prop, &'static str)>,
    /// The sides, where `prop` does not compare just them.
    pub sides: Option<(Expr, Expr)>,
}

impl Link {
    pub fn plain(prop: Prop, sort: Sort) -> Self {
        Self { prop, sort, lenient: None, sides: None }
    }
}

pub fn not(prop: Prop) -> Prop {
    Prop::Not(Box::new(prop))
}

/// The link that `fact` states, or with `rewritten` the one that has other TeX on one side.
/// `None` if it only gives a letter's sort.
pub fn comparison<'p>(
    translator: &mut Translator<'p>,
    fact: &Fact,
    rewritten: Option<(usize, &str)>,
) -> Result<Option<Link>, Reason> {
    let passage = translator.passage;
    let sides = fact.sides.map(|side| &passage.sides[side]);
    let tex = |at: usize| rewritten.filter(|(side, _)| *side == at).map_or(sides[at].term.tex, |(_, tex)| tex);
    let mut read = |at: usize| match rewritten {
        Some((side, tex)) if side == at => translator.tex(sides[at], tex),
        _ => translator.side(sides[at]),
    };
    let relation = match fact.sign {
        Sign::In | Sign::NotIn => {
            let member = read(0)?;
            let link = membership(translator, member, sides[1])?;
            return match link {
                Some(link) if fact.sign == Sign::NotIn => Ok(Some(Link::plain(link.prop.negated(), link.sort))),
                None if fact.sign == Sign::NotIn => Err(Reason::NotNumbers),
                link => Ok(link),
            };
        }
        Sign::Maps => return Ok(None),
        Sign::Other => return Err(Reason::NotNumbers),
        Sign::Approx => return approximately([tex(0), tex(1)], read).map(Some),
        Sign::Is(relation) => relation,
        Sign::NotCongruent => Relation::Ne,
        Sign::NotDivides => Relation::Divides,
        Sign::Defines | Sign::DefinedAs | Sign::Congruent => Relation::Eq,
    };
    for at in [1, 0].into_iter().filter(|&at| tex(at).contains('.')) {
        if let Some(shown) = literal(tex(at)).filter(|shown| shown.is_truncated)
            && let Ok(other) = read(1 - at)
            && other.sort.is_ordered()
            && let Some(link) = against_dots(relation, &other.expr, &shown, at == 0)
        {
            return Ok(Some(link));
        }
    }
    let (left, right) = (read(0)?, read(1)?);
    let units = &translator.notes.units;
    if units.iter().any(|unit| *unit != units[0]) {
        return Err(Reason::Units);
    }
    let (sort, is_equation) = (left.sort.max(right.sort), matches!(relation, Relation::Eq | Relation::Ne));
    if !is_equation && !sort.is_ordered() || fact.modulus.is_some() && !sort.is_ordered() {
        return Err(Reason::NotNumbers);
    }
    let divides = |modulus: Expr| Relation::Divides.of(modulus, left.expr.clone().minus(right.expr.clone()));
    let derived =
        |prop| Ok(Some(Link { sides: Some((left.expr.clone(), right.expr.clone())), ..Link::plain(prop, sort) }));
    match (fact.sign, fact.modulus) {
        (_, Some(modulus)) if is_equation => {
            let prop = divides(modulus_of(translator, sides, modulus)?);
            return derived(if relation == Relation::Eq { prop } else { not(prop) });
        }
        (_, Some(modulus)) if modulus.start < fact.span.end + 12 => return Err(Reason::Notation("\\mod".into())),
        (Sign::Congruent | Sign::NotCongruent, _) => return Err(Reason::Notation("\\equiv".into())),
        (Sign::NotDivides, _) => return derived(not(Relation::Divides.of(left.expr.clone(), right.expr.clone()))),
        _ => {}
    }
    let mut lenient = None;
    if relation == Relation::Eq
        && !tex(0).contains("mod")
        && let Kind::Sum(terms) = &sides[1].term.kind
        && let [(_, Term { kind: Kind::Apply(Function::Remainder, parts), .. })] = &terms[..]
    {
        let modulus = translator.within(sides[1], |translator| translator.term(&parts[1]))?;
        lenient = Some((divides(modulus.expr), "it holds as a congruence; write \\equiv and \\pmod"));
    }
    let right = match (left.is_matrix(), right.is_matrix()) {
        // Beside a matrix, 0 is the zero matrix of its shape.
        (true, false) if right.expr == 0.into() => right.expr.times(left.expr.clone()),
        (true, false) | (false, true) if !left.sort.commutes() && !right.sort.commutes() => {
            return Err(Reason::NotNumbers);
        }
        _ => right.expr,
    };
    Ok(Some(Link { lenient, ..Link::plain(relation.of(left.expr, right), sort) }))
}

fn modulus_of<'p>(translator: &mut Translator<'p>, sides: [&'p Side<'p>; 2], modulus: Span) -> Result<Expr, Reason> {
    let tex = translator.passage.tex(modulus);
    let value = translator.tex(sides[0], tex).or_else(|_| translator.tex(sides[1], tex))?;
    value.sort.is_ordered().then_some(value.expr).ok_or(Reason::NotNumbers)
}

/// Whether a set is an interval, so that membership of it is arithmetic.
pub fn is_arithmetic_set(text: &str, set: &Side) -> bool {
    interval(text, set.span).is_some()
}

fn membership<'p>(translator: &mut Translator<'p>, member: Value, set: &'p Side<'p>) -> Result<Option<Link>, Reason> {
    let (passage, text, sort) = (translator.passage, translator.passage.text, member.sort);
    let named = set
        .symbols
        .first()
        .filter(|_| set.term.as_name().is_some_and(|name| name.arguments.is_empty() && set.symbols.len() == 1));
    let written = named.and_then(|(_, id)| {
        if let [only] = passage.symbols[*id].definitions[..] {
            Some(&passage.sides[passage.facts[only].sides[1]])
        } else {
            None
        }
    });
    let set = written.filter(|written| is_arithmetic_set(text, written)).unwrap_or(set);
    let at_least = |bound: Expr| Relation::Ge.of(member.expr.clone(), bound);
    let at_most = |bound: Expr| Relation::Le.of(member.expr.clone(), bound);
    let spelt: String = spelling(set.term.tex).take(40).collect();
    let mut parts = Vec::new();
    if !sort.is_ordered() {
        // It belongs to a set that we do not know.
    } else if let Some(ends) = interval(text, set.span) {
        for ((end, is_open), relations) in
            ends.into_iter().zip([[Relation::Ge, Relation::Gt], [Relation::Le, Relation::Lt]])
        {
            let tex = &text[end.range()];
            if !tex.contains("\\infty") && !tex.contains('∞') {
                let end = translator
                    .tex(set, tex)
                    .and_then(|end| end.sort.is_ordered().then_some(end.expr).ok_or(Reason::NotNumbers))?;
                parts.push(relations[usize::from(is_open)].of(member.expr.clone(), end));
            } else if tex.contains(['-', '−']) != (relations[0] == Relation::Ge) {
                return Err(Reason::Infinite);
            }
        }
        // With no finite end, the value must still be defined and real.
        parts.extend(parts.is_empty().then(|| at_most(member.expr.clone())));
    } else if let Kind::Apply(Function::Set, entries) = &set.term.kind
        && !spelt.contains([':', '|'])
        && !spelt.contains("\\mid")
    {
        let is_dots = |entry: &Term| matches!(entry.kind, Kind::Dots);
        let written: Vec<_> = entries.iter().filter(|entry| !is_dots(entry)).cloned().collect();
        let values = translator.within(set, |translator| translator.terms(&written))?;
        let is_counting = matches!(&values[..], [Value { expr: Expr::Number(a), .. }, rest @ ..] if a.is_integer() && (is_dots(&entries[1.min(entries.len() - 1)]) || matches!(rest.first(), Some(Value { expr: Expr::Number(b), .. }) if b - a == 1.into())));
        if values.iter().any(|value| !value.sort.is_ordered()) || written.len() < entries.len() && !is_counting {
            return Err(Reason::Dots);
        } else if written.len() < entries.len() {
            parts.push(at_least(values[0].expr.clone()));
            parts.extend(
                values.last().filter(|_| !entries.last().is_some_and(is_dots)).map(|last| at_most(last.expr.clone())),
            );
        } else {
            let all = || values.iter().map(|value| value.expr.clone());
            parts.push(
                Relation::Eq
                    .of(Expr::Apply(Op::Mul, all().map(|value| member.expr.clone().minus(value)).collect()), 0.into()),
            );
            let numbers: Option<Vec<_>> =
                all().map(|value| if let Expr::Number(number) = value { Some(number) } else { None }).collect();
            if let Some(numbers) = numbers {
                parts.extend(numbers.iter().min().map(|least| at_least(Expr::Number(least.clone()))));
                parts.extend(numbers.iter().max().map(|greatest| at_most(Expr::Number(greatest.clone()))));
            }
        }
    } else if let Some(inner) = set.term.tex.trim().strip_prefix('[').and_then(|tex| tex.strip_suffix(']')) {
        parts.extend([at_least(1.into()), at_most(translator.tex(set, inner)?.expr)]);
    } else if let Some(members) = sort_of_members(set.term.tex) {
        let mark = spelt.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '\\');
        match mark {
            "_>0" | "^+" | "_++" => parts.push(Relation::Gt.of(member.expr.clone(), 0.into())),
            "_\\ge0" | "_+" | "_0" => parts.push(at_least(0.into())),
            "_\\ge1" | "^*" if members <= Sort::Natural || mark != "^*" => parts.push(at_least(1.into())),
            // The rationals are not all of the real numbers.
            "" if sort <= members
                && spelt.len() <= "\\mathbbR".len()
                && (!spelt.ends_with('Q') || sort <= Sort::Integer) =>
            {
                return Ok(None);
            }
            _ => {}
        }
    }
    if parts.is_empty() {
        let set = translator.side(set)?;
        parts.push(Relation::Eq.of(translator.unknown("∈", [member, set], Sort::Real).expr, 1.into()));
    }
    Ok(Some(Link::plain(if parts.len() == 1 { parts.remove(0) } else { Prop::All(parts) }, Sort::Real)))
}

pub fn is_sum(tex: &str) -> bool {
    matches!(parse(tex, Reading::USUAL).0.kind, Kind::Sum(_))
}
