//! What holds for a whole text: its topics, and which of its symbols are one.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use crate::kernel::Relation;
use crate::model::Item;
use crate::parse::formula::{Kind, Sign};
use crate::read::{Origin, Passage, SymbolId, Topic, Unit};

pub struct Setting {
    /// A formula that stands alone. Its letters are real, and `e`, `i` and `\pi` are the constants.
    pub is_question: bool,
    /// The front matter says that its numerals are ordinary numbers.
    pub is_ordinary: bool,
    /// For each symbol, the one that it means: a fact may name a function of the proof without introducing it.
    pub meaning: Vec<SymbolId>,
    /// For each symbol, whether it is written somewhere without a bracket after it.
    pub stands_alone: Vec<bool>,
    /// Those of `e` and `\pi` that the text gives another value, as in `e = 0.4`.
    pub valued: Vec<&'static str>,
    pub by_name: FxHashMap<String, SymbolId>,
    /// For each condition, the symbols that live within it.
    pub bound: Vec<Vec<SymbolId>>,
    base: OnceCell<Option<i64>>,
}

impl Setting {
    pub fn new(passage: &Passage, item: Option<&Item>) -> Self {
        let symbols = &passage.symbols;
        let mut stands_alone = vec![false; symbols.len()];
        for side in &passage.sides {
            side.term.walk(&mut |part| {
                if let Kind::Name(name) = &part.kind
                    && name.arguments.is_empty()
                    && let Some(id) = passage.symbol_for(side, name)
                {
                    stands_alone[id] = true;
                }
                true
            });
        }
        let meaning = |id: SymbolId| {
            let symbol = &symbols[id];
            let is_borrowed = matches!(symbol.unit, Unit::Fact(_))
                && symbol.origin == Origin::Implicit
                && (symbol.is_function || symbol.key.ends_with('_'));
            let namesakes = || (0..symbols.len().min(400)).filter(|&other| symbols[other].key == symbol.key);
            let is_notation = is_borrowed && namesakes().all(|other| symbols[other].origin == Origin::Implicit);
            let of_proof = || namesakes().find(|&other| !matches!(symbols[other].unit, Unit::Fact(_) | Unit::Aside(_)));
            is_notation.then(of_proof).flatten().unwrap_or(id)
        };
        let is_ordinary = item.is_none_or(|item| {
            item.meta.number_system.as_ref().is_some_and(|system| is_ordinary_system(&system.value))
        });
        let meaning = (0..symbols.len()).map(meaning).collect();
        let is_valued = |&(letter, digits): &(&str, &str)| {
            passage
                .facts
                .iter()
                .filter(|fact| fact.sign == Sign::Is(Relation::Eq))
                .map(|fact| fact.sides.map(|side| &passage.sides[side].term))
                .any(|[left, right]| {
                    left.as_letter().is_some_and(|found| found == letter)
                        && matches!(right.kind, Kind::Number(_))
                        && !right.tex.trim().starts_with(digits)
                })
        };
        let valued = [("e", "2.7"), ("\\pi", "3")]
            .into_iter()
            .filter(|_| item.is_some())
            .filter(is_valued)
            .map(|(letter, _)| letter)
            .collect();
        let by_name = symbols.iter().enumerate().map(|(id, symbol)| (symbol.name.clone(), id)).collect();
        let mut bound = vec![Vec::new(); passage.conditions.len()];
        for (id, condition) in symbols.iter().enumerate().filter_map(|(id, symbol)| Some((id, symbol.bound_by?))) {
            bound[condition].push(id);
        }
        Self {
            by_name,
            bound,
            valued,
            is_question: item.is_none(),
            is_ordinary,
            meaning,
            stands_alone,
            base: OnceCell::new(),
        }
    }

    /// The base that `\log` has in this text, if it is not e.
    pub fn base_of_log(&self, passage: &Passage) -> Option<i64> {
        *self.base.get_or_init(|| {
            let base = [(Topic::BaseTwo, 2), (Topic::BaseTen, 10)]
                .into_iter()
                .find(|(topic, _)| passage.topics.has(*topic))?
                .1;
            (!["natural log", "are natural", "e^", "\\exp", "\\log_"].iter().any(|mark| passage.text.contains(mark)))
                .then_some(base)
        })
    }

    pub fn has_other_norms(&self, text: &str) -> bool {
        !self.is_question && !text.contains("Euclidean")
    }
}

pub fn is_ordinary_system(name: &str) -> bool {
    let name = name.trim().to_lowercase();
    ["real", "rational", "integer", "natural", "complex"]
        .iter()
        .any(|system| name.strip_prefix(system).is_some_and(|rest| matches!(rest, "" | "s" | " numbers")))
}
