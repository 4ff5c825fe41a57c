//! Evidence from use. A letter is a number if it is ordered against one, is defined from numbers or equated
//! with one, or stands where only a number can.

use super::passage::{Fact, Force, Passage, Side};
use super::symbols::{Sort, Strength, SymbolId, key};
use super::topics::Topic;
use crate::kernel::Relation;
use crate::parse::formula::{Function, Join, Kind, Name, Range, Sign, Term};

impl Name<'_> {
    /// Whether it is an operator whose value is a number, whatever its argument.
    pub fn is_numeric_operator(&self) -> bool {
        let name = self.letter.strip_prefix("\\operatorname{").map_or(&*self.letter, |name| name.trim_end_matches('}'));
        !self.arguments.is_empty()
            && matches!(
                name,
                "\\mathbb E"
                    | "\\mathbf E"
                    | "\\mathrm E"
                    | "\\mathbb P"
                    | "\\mathbf P"
                    | "\\Pr"
                    | "\\dim"
                    | "\\deg"
                    | "\\#"
                    | "Var"
                    | "Cov"
                    | "rank"
                    | "diam"
                    | "dist"
                    | "Re"
                    | "Im"
                    | "\\Re"
                    | "\\Im"
            )
    }
}

/// What one side is made of by arithmetic.
#[derive(Default)]
struct Operands {
    symbols: Vec<SymbolId>,
    /// It has a term that is surely a number, and not only 0, which many orders have.
    has_number: bool,
    has_zero: bool,
    has_arithmetic: bool,
    /// It has something that is no number, or that we cannot tell.
    has_other: bool,
    is_fractional: bool,
    /// The symbols in places that only a number can take, with the sort that the place needs.
    placed: Vec<(SymbolId, Sort)>,
}

impl Passage<'_> {
    pub fn symbol_for(&self, side: &Side, name: &Name) -> Option<SymbolId> {
        let key = key(name, &self.sequences);
        side.symbols.iter().find(|(known, _)| *known == key).map(|(_, id)| *id)
    }

    fn only_numbers(&self, side: &Side, term: &Term, sort: Sort, found: &mut Operands) {
        let mut inner = Operands::default();
        self.operands(side, term, &mut inner);
        let sort =
            if inner.is_fractional || inner.symbols.len() > 1 && (sort != Sort::Natural || term.tex.contains('-')) {
                sort.max(Sort::Real)
            } else {
                sort
            };
        found.placed.extend(inner.symbols.into_iter().map(|id| (id, sort)).chain(inner.placed));
    }

    fn inside(&self, side: &Side, term: &Term, found: &mut Operands) {
        let mut inner = Operands::default();
        self.operands(side, term, &mut inner);
        found.placed.extend(inner.placed);
    }

    fn operands(&self, side: &Side, term: &Term, found: &mut Operands) {
        match &term.kind {
            Kind::Number(number) => {
                (found.has_number, found.has_zero) = (found.has_number || number.sign().is_ne(), true);
                found.is_fractional |= !number.is_integer();
            }
            Kind::Name(name) if name.is_numeric_operator() => (found.has_number, found.is_fractional) = (true, true),
            Kind::Name(name) => {
                let symbol = self.symbol_for(side, name);
                let is_constant =
                    name.letter == "\\pi" && symbol.is_none_or(|id| self.symbols[id].strength == Strength::None);
                (found.has_number, found.is_fractional) =
                    (found.has_number || is_constant, found.is_fractional || is_constant);
                found.symbols.extend(symbol.filter(|_| !is_constant && name.letter != "e"));
                // After a number, a bracket holds a factor.
                let is_product = symbol.is_some_and(|id| !self.symbols[id].is_function)
                    && matches!(name.arguments[..], [Term { kind: Kind::Sum(_), .. }]);
                name.arguments.iter().for_each(|part| {
                    if is_product { self.operands(side, part, found) } else { self.inside(side, part, found) }
                });
                name.subscripts
                    .iter()
                    .filter(|index| matches!(index.kind, Kind::Sum(_)))
                    .for_each(|index| self.only_numbers(side, index, Sort::Integer, found));
            }
            Kind::Sum(terms) => {
                found.has_arithmetic = true;
                terms.iter().for_each(|(_, part)| self.operands(side, part, found));
            }
            Kind::Product(factors) => {
                found.has_arithmetic = true;
                for (join, factor) in factors {
                    found.is_fractional |= *join == Join::Over;
                    // The dot may be an inner product, whose factors are no numbers.
                    let is_vector = |term: &Term| {
                        term.as_name()
                            .and_then(|name| self.symbol_for(side, name))
                            .is_some_and(|id| self.symbols[id].sort > Sort::Real)
                    };
                    let is_dotted = factors.len() == 2
                        && matches!(factors[1].0, Join::Dot | Join::Cross)
                        && factors.iter().all(|(_, factor)| is_vector(factor));
                    if is_dotted {
                        found.is_fractional = true;
                    } else {
                        self.operands(side, factor, found);
                    }
                    let is_small =
                        |part: &Term| part.as_name().is_some_and(|name| !name.letter.starts_with(char::is_uppercase));
                    if *join == Join::Over
                        && (term.tex.contains("frac")
                            || factor.any(is_small) && !factor.any(|part| matches!(part.kind, Kind::Opaque)))
                    {
                        self.only_numbers(side, factor, Sort::Ring, found);
                    }
                }
            }
            Kind::Apply(Function::Brackets, parts)
                if matches!(parts[0].kind, Kind::Number(_)) && self.topics.has(Topic::Permutations) =>
            {
                found.has_other = true
            }
            Kind::Apply(Function::Brackets | Function::Percent | Function::Degrees, parts) => {
                self.operands(side, &parts[0], found)
            }
            Kind::Apply(Function::Matrix(_), entries) => {
                found.has_other = true;
                // A capital may be a block.
                let is_small = |entry: &&Term| {
                    !entry.any(|part| part.as_name().is_some_and(|name| name.letter.starts_with(char::is_uppercase)))
                };
                entries.iter().filter(is_small).for_each(|entry| self.only_numbers(side, entry, Sort::Ring, found));
            }
            Kind::Apply(Function::Power, parts) => {
                found.has_arithmetic = true;
                self.operands(side, &parts[0], found);
                // A vector has no square, so a squared `x_1` is an entry of x.
                let is_entry = |name: &&Name| {
                    !name.subscripts.is_empty()
                        && name.letter.starts_with(char::is_lowercase)
                        && self.symbols.iter().take(200).any(|symbol| {
                            symbol.key == name.letter && symbol.sort == Sort::Linear && !symbol.is_function
                        })
                };
                if parts[0].as_name().filter(is_entry).is_some() && matches!(parts[1].kind, Kind::Number(_)) {
                    self.only_numbers(side, &parts[0], Sort::Real, found);
                }
                found.is_fractional |= !matches!(&parts[1].kind, Kind::Number(number) if number.is_integer());
                let is_number = matches!(parts[0].kind, Kind::Number(_))
                    || parts[0].as_letter().is_some_and(|letter| letter == "e");
                if is_number && !parts[1].as_letter().is_some_and(|letter| letter.starts_with(char::is_uppercase))
                    || parts[1].tex.starts_with(|c: char| c.is_lowercase() || c == '-') && !is_number
                {
                    self.only_numbers(side, &parts[1], Sort::Real, found);
                }
            }
            Kind::Apply(
                function @ (Function::Known(_)
                | Function::Root
                | Function::Floor
                | Function::Ceiling
                | Function::Factorial
                | Function::Binomial
                | Function::Falling
                | Function::Remainder),
                parts,
            ) => {
                let sort = match function {
                    Function::Factorial | Function::Known("iota") => Some(Sort::Natural),
                    Function::Known("gcd" | "lcm") | Function::Remainder => Some(Sort::Integer),
                    Function::Known("det" | "tr") => {
                        self.inside(side, &parts[0], found);
                        None
                    }
                    Function::Known("diag" | "sup" | "inf") => None,
                    Function::Known("max" | "min") => {
                        return parts.iter().for_each(|part| self.operands(side, part, found));
                    }
                    _ => Some(Sort::Real),
                };
                found.has_number = true;
                found.is_fractional |= !matches!(
                    function,
                    Function::Floor | Function::Ceiling | Function::Factorial | Function::Known("iota" | "gcd" | "lcm")
                );
                for part in parts {
                    if let Some(sort) = sort {
                        self.only_numbers(
                            side,
                            part,
                            if matches!(part.kind, Kind::Name(_)) || *function == Function::Known("iota") {
                                sort
                            } else {
                                sort.max(Sort::Integer)
                            },
                            found,
                        );
                    }
                }
            }
            // In a text about real numbers, bars around small letters are absolute values.
            Kind::Apply(Function::Abs, parts)
                if !self.topics.has(Topic::Complex)
                    && (self.topics.has(Topic::Numbers) || parts[0].tex.contains('-')) =>
            {
                (found.has_number, found.is_fractional) = (true, true);
                let mut inner = Operands::default();
                self.operands(side, &parts[0], &mut inner);
                let is_plain = |&id: &SymbolId| {
                    self.symbols[id].sort.is_ordered()
                        || self.symbols[id].sort == Sort::Unknown
                            && (inner.has_arithmetic
                                || !self.symbols[id].key.starts_with(|c: char| c.is_uppercase())
                                    && !self.symbols[id].key.contains("math"))
                };
                if !inner.has_other && inner.symbols.iter().all(is_plain) {
                    found.placed.extend(inner.symbols.iter().map(|&id| (id, Sort::Real)));
                }
                found.placed.extend(inner.placed);
            }
            Kind::Apply(Function::Abs | Function::Norm | Function::InnerProduct, parts) => {
                (found.has_number, found.is_fractional) = (true, true);
                parts.iter().for_each(|part| self.inside(side, part, found));
            }
            Kind::Big(big) => {
                found.is_fractional = true;
                self.operands(side, &big.body, found);
                if let (Range::Order(_), Some(function)) = (&big.range, big.body.as_name()) {
                    function.arguments.iter().for_each(|argument| self.only_numbers(side, argument, Sort::Real, found));
                }
                if let Range::Between(ends) = &big.range {
                    let sort = if matches!(big.operator, "sum" | "prod") { Sort::Integer } else { Sort::Real };
                    ends.iter().for_each(|(end, _)| self.only_numbers(side, end, sort, found));
                }
            }
            Kind::Cases(cases) => cases.iter().for_each(|(value, _)| self.operands(side, value, found)),
            Kind::Dots | Kind::Unit => {}
            Kind::Apply(..) | Kind::Infinity | Kind::Opaque => found.has_other = true,
        }
    }
}

pub fn infer(passage: &mut Passage) {
    let is_used = |fact: &&Fact| {
        matches!(fact.sign, Sign::Is(_) | Sign::Defines | Sign::DefinedAs | Sign::NotDivides | Sign::Congruent)
    };
    let operands = |side: usize| {
        let mut found = Operands::default();
        passage.operands(&passage.sides[side], &passage.sides[side].term, &mut found);
        found
    };
    let links: Vec<_> = passage
        .facts
        .iter()
        .filter(is_used)
        .filter(|fact| passage.symbols_of(fact).next().is_some())
        .map(|fact| (fact.sign, fact.force, fact.span, fact.sides.map(operands)))
        .collect();
    let symbols = &mut passage.symbols;
    for (.., span, sides) in &links {
        for &(id, sort) in sides.iter().flat_map(|side| &side.placed) {
            // A divisor commutes, but that it is ordered needs other evidence, which must not be overruled.
            if sort != Sort::Ring && symbols[id].strength < Strength::Declared {
                symbols[id].note(sort, Strength::Use, *span);
            }
        }
    }
    for _ in 0..4 {
        let mut is_settled = true;
        for (sign, force, span, [left, right]) in &links {
            let all = || left.symbols.iter().chain(&right.symbols).copied();
            let is_open = |id: SymbolId| symbols[id].strength <= Strength::Hint;
            if !all().any(is_open)
                || left.has_other
                || right.has_other
                || all().any(|id| !is_open(id) && !symbols[id].sort.is_ordered()) && *force != Force::Defined
            {
                continue;
            }
            let is_number = |side: &Operands| {
                side.symbols.iter().all(|&id| !is_open(id)) && (side.has_number || !side.symbols.is_empty())
            };
            let sort_of = |side: &Operands| {
                side.symbols
                    .iter()
                    .map(|&id| symbols[id].sort)
                    .fold(if side.is_fractional { Sort::Real } else { Sort::Integer }, Sort::max)
            };
            let (known, sort): (Vec<_>, _) = match sign {
                Sign::Is(Relation::Lt | Relation::Le | Relation::Gt | Relation::Ge) => {
                    let is_small = |id: SymbolId| {
                        symbols[id].strength == Strength::None || !symbols[id].key.starts_with(char::is_uppercase)
                    };
                    let has_evidence = left.has_number
                        || right.has_number
                        || all().any(|id| !is_open(id))
                        || (left.has_zero || right.has_zero) && all().all(is_small)
                        || (left.has_arithmetic || right.has_arithmetic)
                            && all().all(|id| symbols[id].strength == Strength::None);
                    (all().filter(|_| has_evidence).collect(), Sort::Real)
                }
                Sign::Is(Relation::Divides) | Sign::NotDivides | Sign::Congruent
                    if left.has_number || right.has_number || all().any(|id| !is_open(id)) =>
                {
                    (all().filter(|&id| symbols[id].strength == Strength::None).collect(), Sort::Integer)
                }
                // `g^2 = 1` and `x = 0` hold in many structures, so only a lone letter takes the sort of its value.
                Sign::Is(Relation::Eq) | Sign::Defines | Sign::DefinedAs => {
                    match [(left, right), (right, left)].into_iter().find(|(lone, value)| {
                        lone.symbols.len() == 1 && !lone.has_arithmetic && !lone.has_number && is_number(value)
                    }) {
                        Some((lone, value)) if *force == Force::Defined => (lone.symbols.clone(), sort_of(value)),
                        Some((lone, value))
                            if symbols[lone.symbols[0]].strength == Strength::None || value.is_fractional =>
                        {
                            (lone.symbols.clone(), sort_of(value).max(Sort::Real))
                        }
                        _ => continue,
                    }
                }
                _ => continue,
            };
            for id in known.into_iter().filter(|&id| symbols[id].strength <= Strength::Hint).collect::<Vec<_>>() {
                symbols[id].note(sort, Strength::Use, *span);
                is_settled = false;
            }
        }
        if is_settled {
            break;
        }
    }
    for (.., span, sides) in &links {
        for &(id, sort) in sides.iter().flat_map(|side| &side.placed) {
            if symbols[id].strength == Strength::None {
                symbols[id].note(sort, Strength::Use, *span);
            }
        }
    }
}
