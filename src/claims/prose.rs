//! Goes through the links in an item's prose, and gives those that are claims their verdicts.

use std::cell::RefCell;

use super::alphabet::{Alphabet, Alphabets};
use super::claim::{Claim, Verdict};
use super::decide::binding::{Binding, Bindings, Says};
use super::decide::judge::judge;
use super::decide::letters::{Letters, Surroundings, is_opaque};
use super::decide::link::{Link, TOO_LARGE, Unread, read_link};
use super::decide::numeric::{why_not_calculus, why_not_numbers};
use super::excuse::structure::UNEXPLAINED;
use super::excuse::{Excuse, Progress, excuse};
use super::sieve::Sieve;
use super::text::hypotheses::Hypotheses;
use super::text::object::names_object;
use super::text::passage::{FORMULA, Passage};
use super::text::reader::Reader;
use super::text::topics::Topic;
use crate::kernel::{Budget, Relation};
use crate::model::{Item, Span};
use crate::parse::formula::{Chain, Reading, Sign, free_variables};
use crate::parse::is_same_token;
use crate::prove::Effort;

/// The work allowed for a claim that nobody declared: one with no variables, and one with some.
const CLOSED_WORK: u64 = 20_000_000;
const OPEN_WORK: u64 = 1_000_000;
const OPEN_SPLITS: u32 = 8;
/// How many open sides can stand between two closed ones that are compared.
const MAX_MIDDLE: usize = 8;
/// One piece of an item, as the surroundings of its links.
struct Place<'a> {
    reader: &'a Reader<'a>,
    place: usize,
    alphabet: Alphabet,
    work: &'a Budget,
    /// The bindings already looked up, since a chain asks for the same letters again and again.
    known: RefCell<Vec<(&'a str, Bindings<'a>)>>,
}

pub fn claims(item: &Item, work: &Budget) -> Vec<Claim> {
    let passage = Passage::new(item);
    let hypotheses = Hypotheses::new(&passage);
    let system = item.meta.number_system.as_ref();
    let (reader, mut alphabets) = (Reader::new(&hypotheses), Alphabets::new(&hypotheses));
    let (mut progress, mut end) = (Progress { proved: vec![false; passage.pieces.len()], ..Progress::default() }, 0);
    for sentence in passage.pieces.chunk_by(|a, b| a.sentence == b.sentence) {
        let start = end;
        end += sentence.len();
        let alphabet = alphabets.next(sentence[0].unit, end);
        for (place, piece) in (start..).zip(sentence).filter(|(_, piece)| !piece.chain.signs.is_empty()) {
            let known = progress.claims.len();
            Place { reader: &reader, place, alphabet, work, known: RefCell::default() }
                .chain(&piece.chain, &mut progress);
            let proved = progress.claims[known..].iter().filter(|claim| claim.verdict == Verdict::Proved).count();
            progress.proved[place] = proved == piece.chain.signs.len();
        }
    }
    if let Some(system) = system.filter(|_| !reader.is_ordinary) {
        for claim in &mut progress.claims {
            Excuse::other_structure("the item declares another number system", system.span).apply(claim);
        }
    }
    progress.claims
}

impl Surroundings for Place<'_> {
    fn text(&self) -> &str {
        self.reader.passage.text
    }

    fn bindings(&self, name: &str, place: Option<usize>) -> Bindings<'_> {
        let hypotheses = self.reader.hypotheses;
        if place.is_none()
            && let Some((_, found)) =
                self.known.borrow().iter().find(|(known, _)| is_same_token(known.as_bytes(), name.as_bytes()))
        {
            return Bindings::from_slice(found);
        }
        let all = hypotheses.all(name);
        let Some(first) = all.first() else { return Bindings::new() };
        let mut found = hypotheses.visible(name, place.unwrap_or(self.place));
        if matches!(name, "e" | "\\pi") && self.is_constant(name) {
            found.clear();
        }
        // An ε that was once taken positive stays so, even where its introduction is not cited.
        if found.is_empty() && name.ends_with("epsilon") {
            let is_zero = |limit: Option<Span>| limit.is_none_or(|limit| self.text()[limit.range()] == *"0");
            let is_positive = |binding: &&Binding| match binding.says {
                Says::Bound { upper: false, strict: true, limit } => is_zero(limit),
                _ => false,
            };
            found.extend(all.iter().find(is_positive).filter(|binding| binding.place < self.place));
        }
        if place.is_none() && self.known.borrow().len() < 32 {
            self.known.borrow_mut().push((&first.name, found.clone()));
        }
        Bindings::from_slice(&found)
    }

    fn is_constant(&self, name: &str) -> bool {
        self.reader.is_constant(name)
    }

    fn stated_logarithm(&self) -> Option<Reading> {
        self.reader.stated_logarithm()
    }

    fn possible(&self, ambiguities: Reading) -> Reading {
        let bases = [(Reading::LOG_TWO, Topic::BinaryLogarithms), (Reading::LOG_TEN, Topic::DecimalLogarithms)];
        let unmentioned = bases
            .into_iter()
            .filter(|(reading, topic)| ambiguities.has(*reading) && !self.reader.vocabulary().has(*topic));
        // In prose, `\pi(10)` gets a verdict of its own.
        unmentioned.fold(ambiguities.without(Reading::PI_AS_FUNCTION), |left, (reading, _)| left.without(reading))
    }
}

impl Place<'_> {
    fn chain(&self, chain: &Chain, progress: &mut Progress) {
        for (at, mut link) in Link::all_of(chain).enumerate() {
            if matches!(link.sign, Sign::Congruent | Sign::NotCongruent) {
                link.modulus = link.modulus.or_else(|| self.stated_modulus());
            }
            let claim = self.sieve(&link).may_be_claim(self.alphabet).then(|| self.link(&link, progress)).flatten();
            // Across an open middle, a closed side is compared with the last one before it.
            let is_open = at > 0
                && !self.reader.hypotheses.cues[self.place].is_hypothesis()
                && claim.as_ref().is_none_or(|claim| claim.evidence.is_none());
            let has_digit = |at: &usize| {
                self.reader.passage.tex(chain.sides[*at]).starts_with(|c: char| !c.is_alphabetic() && c != '|')
                    && self.reader.passage.tex(chain.sides[*at]).contains(|c: char| c.is_ascii_digit())
            };
            let mut earlier =
                (0..at).rev().take(MAX_MIDDLE).filter(has_digit).filter(|_| is_open && has_digit(&(at + 1)));
            let first = earlier.find(|&first| self.is_closed(chain.sides[first]));
            let across = first.and_then(|first| self.across(chain, first, at + 1, progress));
            if let Some(mut claim) = across.or(claim) {
                // Most undecided claims are conditions, whose counterexamples interest nobody.
                claim.evidence.take_if(|_| claim.verdict == Verdict::Undecided);
                if claim.verdict == Verdict::Undecided
                    && claim.reason.as_ref().is_some_and(|reason| reason.ends_with(UNEXPLAINED))
                {
                    progress.other_structure = Some(claim.span);
                }
                if claim.verdict == Verdict::NotAsserted {
                    progress.last_quoted = Some(self.place);
                }
                progress.has_proved_claim |= claim.verdict == Verdict::Proved;
                progress.claims.push(claim);
            }
        }
    }

    fn is_closed(&self, side: Span) -> bool {
        Letters::new(self, Reading::USUAL).read(side, side, &[]).is_ok_and(|side| {
            let mut free = Vec::new();
            free_variables(&side, &mut free);
            free.is_empty()
        })
    }

    /// The claim that a chain makes about two of its sides, if it is false.
    fn across(&self, chain: &Chain, first: usize, last: usize, progress: &Progress) -> Option<Claim> {
        use Relation::{Eq, Ge, Gt, Le, Lt};
        let relation = chain.signs[first..last].iter().try_fold(Eq, |known, (sign, _)| match (known, *sign) {
            (_, Sign::Is(Eq)) => Some(known),
            (Eq, Sign::Is(next @ (Lt | Le | Gt | Ge)))
            | (Le, Sign::Is(next @ (Lt | Le)))
            | (Ge, Sign::Is(next @ (Gt | Ge))) => Some(next),
            (Lt, Sign::Is(Lt | Le)) | (Gt, Sign::Is(Gt | Ge)) => Some(known),
            _ => None,
        })?;
        let (left, right) = (chain.sides[first], chain.sides[last]);
        let link = Link {
            left,
            right,
            sign: Sign::Is(relation),
            relation: chain.signs[last - 1].1,
            modulus: chain.modulus,
            chain: chain.span(),
        };
        // A true comparison of the ends says nothing for the links between them.
        let claim = self.is_closed(right).then(|| self.link(&link, progress))??;
        claim.evidence.as_ref().is_some_and(|evidence| !evidence.holds()).then_some(claim)
    }

    /// "Modulo 5, …" or another congruence's `\pmod`, if the sentence names just one modulus.
    fn stated_modulus(&self) -> Option<Span> {
        let passage = self.reader.passage;
        let words: Vec<_> = passage.words(passage.pieces[self.place].sentence).take(200).collect();
        let spoken = words.windows(2).filter(|pair| matches!(pair[0].text, "modulo" | "mod")).map(|pair| pair[1]);
        let spoken = spoken.filter(|word| word.text == FORMULA || word.text.starts_with(|c: char| c.is_ascii_digit()));
        let written = passage
            .places_in(passage.pieces[self.place].sentence)
            .take(200)
            .filter_map(|place| passage.pieces[place].chain.modulus);
        let mut named = spoken.map(|word| word.span).chain(written);
        let modulus = named.next()?;
        named.all(|other| passage.tex(other) == passage.tex(modulus)).then_some(modulus)
    }

    fn sieve<'s>(&'s self, link: &'s Link) -> Sieve<'s> {
        Sieve { link, surroundings: self, is_hypothesis: self.reader.hypotheses.cues[self.place].is_hypothesis() }
    }

    fn link(&self, link: &Link, progress: &Progress) -> Option<Claim> {
        let sieve = self.sieve(link);
        let proposition = match read_link(link, self, Reading::USUAL, &|prop, letters| sieve.is_claim(prop, letters)) {
            Err(Unread::TooLarge) => return Some(Claim::undecided(link.span(), link.relation, TOO_LARGE)),
            read => read.ok()?,
        };
        let is_open = !proposition.variables.is_empty();
        let is_object = |name: &str| names_object(self.reader.passage, &self.bindings(name, None));
        let doubt = is_open.then(|| why_not_numbers(&proposition, || self.reader.setting(), is_object)).flatten();
        if let Some(why) = doubt.or_else(|| why_not_calculus(&proposition, is_object)) {
            return Some(Claim::undecided(link.span(), link.relation, why));
        }
        let is_described =
            |name: &str| !link.is_equation() || proposition.used.iter().any(|binding| binding.name == name);
        let subdivides =
            matches!(proposition.variables.as_slice(), [only] if is_described(&only.name) && !is_opaque(&only.name));
        // These letters are indices unless the text says that they are real.
        let is_continuous = |name: &str| {
            !name.starts_with(['i', 'j', 'k', 'l', 'm', 'n', 'p', 'q', 'd', 'N']) || proposition.is_typed(name)
        };
        let integer_points = !proposition.variables.iter().all(|variable| is_continuous(&variable.name));
        let effort = Effort {
            work: if is_open { OPEN_WORK } else { CLOSED_WORK },
            splits: if subdivides { OPEN_SPLITS } else { 0 },
            integer_points,
            pool: Some(self.work),
        };
        let mut claim = judge(link, self, &proposition, effort);
        if let Some(excuse) = excuse(self.reader, self.place, link, &proposition, &claim, progress) {
            excuse.apply(&mut claim);
        }
        Some(claim)
    }
}
