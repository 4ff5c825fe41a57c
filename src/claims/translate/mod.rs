//! Syntax trees to the kernel's expressions.
//!
//! The kernel knows only numbers, so an operation keeps its laws only if the sorts of its operands have
//! them. Any other operation becomes an unknown function, of which nothing is known but what the text says.

mod binders;
mod definitions;
mod dots;
mod functions;
mod names;

pub use binders::substituted;

use super::reason::Reason;
use super::setting::Setting;
use crate::kernel::{Expr, Op, Prop, Rule, Variable};
use crate::parse::formula::{Function, Join, Kind, Reading, Term, is_letter, parse, spelling, tokens};
use crate::read::{Fact, FactId, Passage, Side, Sort, SymbolId};

/// The most nodes that a link may have once its definitions are put in.
const MAX_NODES: usize = 20_000;

#[derive(Clone, Debug)]
pub struct Value {
    pub expr: Expr,
    /// For a literal tuple or matrix, `Linear`.
    pub sort: Sort,
}

pub type Translated = Result<Value, Reason>;

/// What a translation rests on.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    pub variables: Vec<Variable>,
    pub integer_functions: Vec<String>,
    pub symbols: Vec<SymbolId>,
    /// What holds by the notation alone, such as that a norm is not negative.
    pub inherent: Vec<Rule>,
    /// The definitions that were put in, and what they need to apply.
    pub definitions: Vec<FactId>,
    pub guards: Vec<Prop>,
    pub reading: Reading,
    pub ambiguities: Reading,
    /// An unknown function stands for an operation that has laws of its own, so a counterexample shows little.
    pub is_loose: bool,
    pub units: Vec<String>,
}

pub struct Translator<'p> {
    pub passage: &'p Passage<'p>,
    setting: &'p Setting,
    fact: &'p Fact,
    id: FactId,
    reading: Reading,
    /// The side whose symbols the letters stand for.
    side: &'p Side<'p>,
    /// Indices and parameters, innermost last. Those before `visible` belong to a side that a definition is put into.
    bound: Vec<(String, Value)>,
    visible: usize,
    depth: usize,
    in_subscript: bool,
    nodes: usize,
    pub notes: Notes,
}

pub fn negated(expr: Expr) -> Expr {
    match expr {
        Expr::Number(number) => Expr::Number(-&number),
        expr => Expr::from(-1).times(expr),
    }
}

fn fraction(numer: Expr, denom: Expr) -> Expr {
    match (&numer, &denom) {
        (Expr::Number(a), Expr::Number(b)) if let Some(inverse) = b.recip() => Expr::Number(a * &inverse),
        _ => numer.over(denom),
    }
}

pub fn is_closed(expr: &Expr) -> bool {
    fn within<'e>(expr: &'e Expr, bound: &mut Vec<&'e str>) -> bool {
        match expr {
            Expr::Number(_) => true,
            Expr::Variable(name) => bound.contains(&name.as_str()),
            Expr::Call(..) => false,
            Expr::Apply(_, parts) => parts.iter().all(|part| within(part, bound)),
            Expr::Bind(_, name, limits, body) => {
                limits.iter().all(|limit| within(limit, bound)) && {
                    bound.push(name);
                    (within(body, bound), bound.pop()).0
                }
            }
        }
    }
    within(expr, &mut Vec::new())
}

impl Value {
    pub fn new(expr: Expr, sort: Sort) -> Self {
        Self { expr, sort }
    }

    /// Whether it is made of matrices whose entries are all written out.
    pub fn is_matrix(&self) -> bool {
        fn is_matrix(expr: &Expr) -> bool {
            match expr {
                Expr::Apply(Op::Matrix(_), _) => true,
                Expr::Apply(Op::Add | Op::Mul | Op::Pow | Op::Transpose, parts) => parts.iter().any(is_matrix),
                _ => false,
            }
        }
        self.sort == Sort::Linear && is_matrix(&self.expr)
    }
}

impl<'p> Translator<'p> {
    pub fn new(passage: &'p Passage<'p>, setting: &'p Setting, id: FactId, reading: Reading) -> Self {
        let fact = &passage.facts[id];
        let (side, bound, notes) = (&passage.sides[fact.sides[0]], Vec::new(), Notes { reading, ..Notes::default() });
        Self {
            passage,
            setting,
            fact,
            id,
            reading,
            side,
            bound,
            visible: 0,
            depth: 0,
            in_subscript: false,
            nodes: 0,
            notes,
        }
    }

    pub fn side(&mut self, side: &'p Side<'p>) -> Translated {
        if self.reading != Reading::USUAL && side.ambiguities != Reading::USUAL {
            return self.tex(side, side.term.tex);
        }
        self.notes.ambiguities = self.notes.ambiguities.with(side.ambiguities);
        self.within(side, |this| this.term(&side.term))
    }

    /// Any TeX, with the letters that `side` has.
    pub fn tex(&mut self, side: &'p Side<'p>, tex: &str) -> Translated {
        let (term, ambiguities) = parse(tex, self.reading);
        self.notes.ambiguities = self.notes.ambiguities.with(ambiguities);
        self.within(side, |this| this.term(&term))
    }

    pub fn within<T>(&mut self, side: &'p Side<'p>, translate: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.side, side);
        (translate(self), self.side = outer).0
    }

    /// Notes an ambiguity, and says whether to take its unusual reading.
    fn prefers(&mut self, choice: Reading) -> bool {
        self.notes.ambiguities = self.notes.ambiguities.with(choice);
        self.reading.has(choice)
    }

    fn grow(&mut self, nodes: u64) -> Result<(), Reason> {
        self.nodes += nodes as usize;
        if self.nodes > MAX_NODES { Err(Reason::TooLarge) } else { Ok(()) }
    }

    pub fn terms(&mut self, terms: &[Term]) -> Result<Vec<Value>, Reason> {
        terms.iter().map(|term| self.term(term)).collect()
    }

    pub fn term(&mut self, term: &Term) -> Translated {
        self.grow(1)?;
        match &term.kind {
            Kind::Number(number) => Ok(Value::new(
                Expr::Number(number.clone()),
                if number.is_integer() { Sort::Natural } else { Sort::Real },
            )),
            Kind::Name(name) => self.name(name),
            Kind::Sum(terms) if terms.iter().any(|(_, part)| matches!(part.kind, Kind::Dots)) => self.dotted_sum(terms),
            Kind::Sum(terms) => {
                let signed = terms.iter().map(|(is_negative, part)| Ok((*is_negative, self.term(part)?)));
                signed.collect::<Result<_, _>>().map(|terms| self.sum(terms))
            }
            Kind::Product(factors) if factors.iter().any(|(_, part)| matches!(part.kind, Kind::Dots)) => {
                self.dotted_product(factors)
            }
            Kind::Product(factors) => self.product_of(factors),
            Kind::Apply(function, parts) => self.apply(*function, parts),
            Kind::Big(big) => self.big(big),
            Kind::Cases(cases) => self.case_that_applies(cases).unwrap_or_else(|| self.opaque(term.tex)),
            Kind::Infinity => Err(Reason::Infinite),
            Kind::Dots => Err(Reason::Dots),
            Kind::Unit | Kind::Opaque => self.opaque(term.tex),
        }
    }

    /// An operation of which we know no law.
    pub fn unknown(&mut self, name: &str, parts: impl IntoIterator<Item = Value>, sort: Sort) -> Value {
        self.notes.is_loose = true;
        Value::new(Expr::Call(name.to_owned(), parts.into_iter().map(|part| self.as_argument(part)).collect()), sort)
    }

    /// An unknown function takes real numbers, so any other value goes in by its spelling.
    fn as_argument(&mut self, value: Value) -> Expr {
        fn spelt(expr: Expr) -> Expr {
            match expr {
                Expr::Apply(op, parts)
                    if matches!(op, Op::Matrix(_) | Op::I) || parts.iter().any(|part| part.any(&is_unreal)) =>
                {
                    Expr::Call(format!("{op:?}"), parts.into_iter().map(spelt).collect())
                }
                expr => expr,
            }
        }
        fn is_unreal(part: &Expr) -> bool {
            matches!(part, Expr::Apply(Op::Matrix(_) | Op::I, _))
        }
        if value.sort.is_ordered() { value.expr } else { spelt(value.expr) }
    }

    /// Notation that we do not know is an unknown function of the letters in it.
    fn opaque(&mut self, tex: &str) -> Translated {
        let is_vague = |token: &str| matches!(token, "\\pm" | "\\mp" | "±" | "O" | "o" | "\\square" | "?");
        let has_content = |token: &str| token.len() > 1 || token.starts_with(char::is_alphanumeric);
        if tokens(tex).any(|(token, _)| is_vague(token)) || !tokens(tex).any(|(token, _)| has_content(token)) {
            return Err(Reason::Notation(tex.trim().to_owned()));
        }
        let (name, letters) = self.template(tex);
        Ok(self.unknown(&name, letters, Sort::Unknown))
    }

    /// The spelling of `tex` with a gap for each letter that has a value, and those values.
    fn template(&mut self, tex: &str) -> (String, Vec<Value>) {
        // A letter that the notation may bind stays in the name.
        let may_bind = [":", "\\mid", "\\int", "\\sum", "\\mapsto", "\\lim"].iter().any(|mark| tex.contains(mark));
        let (mut name, mut letters, mut is_word) = (String::new(), Vec::new(), false);
        for token in spelling(tex) {
            let value = (is_letter(token) && !is_word).then(|| self.plain_letter(token)).flatten();
            name += if value.is_some() && !may_bind { "□" } else { token };
            name.extend((token.len() > 1 && value.is_none()).then_some(' '));
            is_word = matches!(token, "\\mathbb" | "\\mathcal" | "\\mathfrak" | "\\mathbf" | "\\mathrm");
            letters.extend(value);
        }
        // The spelling has no braces, which tell `x^{ab}` from `x^ab`.
        name.extend(
            tex.match_indices('}')
                .filter(|(at, _)| {
                    !tex[..*at].ends_with('\\')
                        && tex[..*at].rsplit('{').next().is_some_and(|inner| spelling(inner).count() > 1)
                })
                .map(|(at, _)| format!("|{}", spelling(&tex[..at]).count())),
        );
        (name, letters)
    }

    fn sum(&mut self, mut terms: Vec<(bool, Value)>) -> Value {
        if let [(false, _)] = terms[..] {
            return terms.remove(0).1;
        }
        let sort = terms
            .iter()
            .map(|(is_negative, term)| if *is_negative { term.sort.max(Sort::Integer) } else { term.sort })
            .max()
            .unwrap_or(Sort::Natural);
        let is_mixed =
            terms.iter().any(|(_, term)| term.is_matrix()) && !terms.iter().all(|(_, term)| term.is_matrix());
        if !sort.can_be_added() || is_mixed {
            let signs: String = terms.iter().map(|(is_negative, _)| if *is_negative { '-' } else { '+' }).collect();
            return self.unknown(&signs, terms.into_iter().map(|(_, term)| term), sort.max(Sort::Unknown));
        }
        let mut terms: Vec<_> = terms
            .into_iter()
            .map(|(is_negative, term)| if is_negative { negated(term.expr) } else { term.expr })
            .collect();
        Value::new(if terms.len() == 1 { terms.remove(0) } else { Expr::Apply(Op::Add, terms) }, sort)
    }

    fn product_of(&mut self, terms: &[(Join, Term)]) -> Translated {
        let mut factors = Vec::new();
        for (join, term) in terms {
            let base = if let Kind::Apply(Function::Power, parts) = &term.kind { &parts[0] } else { term };
            if matches!(base.kind, Kind::Unit) {
                self.notes.units.push(spelling(term.tex).collect());
            } else {
                factors.push((*join, self.term(term)?));
            }
        }
        Ok(self.product(factors))
    }

    /// Numbers commute with everything that can be scaled. The other factors keep their order.
    fn product(&mut self, mut factors: Vec<(Join, Value)>) -> Value {
        let others: Vec<_> = (0..factors.len()).filter(|&at| !factors[at].1.sort.commutes()).collect();
        let sort = factors
            .iter()
            .map(|(join, factor)| if *join == Join::Over { factor.sort.max(Sort::Real) } else { factor.sort })
            .max()
            .unwrap_or(Sort::Natural);
        let joins = |factors: &[(Join, Value)]| {
            factors.iter().map(|(join, _)| ["*", "·", "×", "/"][*join as usize]).collect::<String>()
        };
        let is_dotted = others.len() == 2 && factors[others[1]].0 == Join::Dot;
        let is_tuple = |value: &Value| matches!(&value.expr, Expr::Apply(Op::Matrix(columns), entries) if entries.len() == *columns);
        if is_dotted && factors.len() == 2 && factors.iter().all(|(_, factor)| is_tuple(factor)) {
            return self.inner_product(factors.into_iter().map(|(_, factor)| factor).collect());
        }
        let is_plain = |&at: &usize| {
            factors[at].0 != Join::Over
                && (factors[at].0 != Join::Cross || others.len() == 1 && factors[at].1.is_matrix())
        };
        let has_laws =
            others.iter().all(is_plain) && (others.len() <= 1 || others.iter().all(|&at| factors[at].1.is_matrix()));
        if !sort.can_be_added() {
            return self.unknown(&joins(&factors), factors.into_iter().map(|(_, factor)| factor), sort);
        }
        if !has_laws {
            let mut inner: Vec<_> = factors.extract_if(.., |(_, factor)| !factor.sort.commutes()).collect();
            // Numbers come out of each factor.
            for (join, factor) in &mut inner {
                if let Expr::Apply(Op::Mul, parts) = &mut factor.expr
                    && let [Expr::Number(_), _] = parts[..]
                {
                    factors.push((
                        if *join == Join::Over { Join::Over } else { Join::Beside },
                        Value::new(parts.remove(0), Sort::Real),
                    ));
                    factor.expr = parts.remove(0);
                }
            }
            inner[0].0 = if inner[0].0 == Join::Over { Join::Over } else { Join::Beside };
            let joined = self.unknown(&joins(&inner), inner.into_iter().map(|(_, factor)| factor), Sort::Unknown);
            factors.push((Join::Beside, joined));
        }
        let mut exprs: Vec<Expr> = Vec::new();
        for (join, factor) in factors {
            match (join, exprs.as_mut_slice()) {
                (Join::Over, [only]) => *only = fraction(std::mem::replace(only, 0.into()), factor.expr),
                (Join::Over, _) => exprs.push(Op::Pow.of([factor.expr, (-1).into()])),
                _ => exprs.push(factor.expr),
            }
        }
        Value::new(
            if exprs.len() == 1 { exprs.remove(0) } else { Expr::Apply(Op::Mul, exprs) },
            if has_laws { sort } else { Sort::Unknown },
        )
    }
}
