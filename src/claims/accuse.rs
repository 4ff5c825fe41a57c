//! When a link with letters is accused. Most links that we cannot derive rest on words, so that is never enough.

use super::claim::{Claim, Evidence, Verdict};
use super::formula::{Formula, Unknown};
use super::judge::{CLOSED, Finding, IN_PROSE, Judge};
use super::link::Link;
use super::near_miss::variants;
use super::premises::Premise;
use super::reason::Reason;
use crate::kernel::{Expr, Op, Prop, Relation};
use crate::parse::formula::{Kind, Reading, Sign};
use crate::prove::Effort;
use crate::read::{ConditionKind, Fact, FactId, Force, Origin, Sort, Strength, SymbolId, Topic, Unit, is_unreal};

const EXACTLY: Effort = Effort { refutes: true, work: 4 * IN_PROSE.work, ..IN_PROSE };
const QUICKLY: Effort = Effort { depth: 1, cases: 0, splits: 0, work: IN_PROSE.work / 4, ..IN_PROSE };

impl Judge<'_> {
    /// Whether it stands under something that may be supposed only to be refuted.
    pub fn is_supposed(&self, fact: &Fact) -> bool {
        fact.under.iter().map(|&id| &self.passage.conditions[id]).any(|condition| {
            let is_if = self.passage.tex(condition.span).get(..2).is_some_and(|cue| cue.eq_ignore_ascii_case("if"));
            condition.kind == ConditionKind::Reductio
                || (condition.kind != ConditionKind::Local || is_if)
                    && !matches!(condition.unit, Unit::Statement | Unit::Given)
        })
    }

    fn is_in_reductio(&self, fact: &Fact) -> bool {
        fact.under.iter().any(|&id| self.passage.conditions[id].kind == ConditionKind::Reductio)
    }

    fn has_lone_side(&self, fact: &Fact) -> bool {
        fact.sides.iter().any(|&side| matches!(self.passage.sides[side].term.kind, Kind::Name(_) | Kind::Number(_)))
    }

    /// Whether we have read all that the text says of the goal's letters.
    fn is_arbitrary(&self, id: FactId, goal: &Formula, premises: &[Premise]) -> bool {
        let (passage, fact) = (self.passage, &self.passage.facts[id]);
        let hypotheses = premises.iter().filter_map(|premise| self.formula(premise.fact));
        let is_plain =
            |formula: &Formula| !formula.notes.is_loose && formula.unknowns.iter().all(|unknown| !unknown.is_call);
        let is_read = |&other: &FactId| {
            other >= id && passage.facts[other].force != Force::Defined
                || passage.facts[other].force == Force::Asserted
                    && (self.is_proved[other]
                        || fact.chain.contains(&other)
                        || self.formula(other).is_some_and(is_plain))
                || passage
                    .facts
                    .get(passage.facts[other].chain.end)
                    .is_some_and(|list| list.is_spoken && list.sign == Sign::In)
                || matches!(self.formulas[other], Ok(None))
                || premises.iter().any(|premise| premise.fact == other)
                || passage.facts[other].part_of.is_some_and(|condition| !fact.under.contains(&condition))
                || self.formula(other).is_some_and(|formula| {
                    formula.is_closed
                        || is_plain(formula)
                            && passage.facts[other].force != Force::Defined
                            && self.has_free_term(formula, Some(goal), premises)
                })
        };
        let is_free = |&symbol: &SymbolId| {
            let symbol = &passage.symbols[symbol];
            let is_own = symbol.unit == fact.unit || matches!(fact.unit, Unit::Step(_) | Unit::Proof);
            // "For every j" may leave the kind of number to the reader.
            let is_typed = symbol.strength == Strength::Declared
                || symbol.facts.iter().any(|&other| passage.facts[other].force == Force::Assumed);
            (symbol.origin == Origin::Arbitrary && is_typed || !symbol.definitions.is_empty())
                && symbol.sort.is_ordered()
                && is_own
                && symbol.facts.iter().all(is_read)
        };
        let is_complete = fact
            .under
            .iter()
            .map(|&id| &passage.conditions[id])
            .all(|condition| condition.is_complete && condition.kind != ConditionKind::Reductio);
        is_complete
            && premises.iter().all(Premise::is_plain)
            && hypotheses.chain([goal]).all(|formula| is_plain(formula) && formula.notes.symbols.iter().all(is_free))
    }

    fn counterexample(&self, id: FactId, goal: &Formula, premises: &[Premise]) -> Option<Evidence> {
        let Finding::False(evidence) = self.attempt(goal, premises, EXACTLY) else { return None };
        // Natural numbers may start at 1.
        let is_natural_zero = |(term, value): &(Expr, Expr)| {
            *value == 0.into()
                && goal.notes.symbols.iter().any(|&id| {
                    self.passage.symbols[id].sort == Sort::Natural && term.mentions(&self.passage.symbols[id].name)
                })
        };
        let is_plain = !evidence.is_undefined() && !evidence.witness.assignment.iter().any(is_natural_zero);
        (is_plain && self.false_in_every_reading(id, premises, IN_PROSE).is_ok()).then_some(*evidence)
    }

    fn accusation(
        &self,
        id: FactId,
        goal: &Formula,
        premises: &[Premise],
        verdict: Verdict,
        reason: Option<Reason>,
    ) -> Option<Claim> {
        let evidence = self.counterexample(id, goal, premises)?;
        let reason = reason.unwrap_or_else(|| evidence.reason());
        Some(Claim::new(&self.passage.facts[id], verdict).because(reason).with(self.grounds(goal, premises), evidence))
    }

    /// A variant of the link with one change that follows, and the premises that it needs.
    fn near_miss(
        &self,
        id: FactId,
        goal: &Formula,
        premises: &[Premise],
        accepts: impl Fn(&Formula, &[Premise]) -> bool,
    ) -> Option<(String, Vec<Premise>)> {
        let fact = &self.passage.facts[id];
        let sides = fact.sides.map(|side| self.passage.sides[side].term.tex);
        let sign = self
            .passage
            .text
            .get(fact.relation as usize..self.passage.sides[fact.sides[1]].span.start as usize)?
            .trim_matches([' ', '&', '\n', '\r']);
        let follows = |variant: &Formula| match self.attempt(variant, premises, QUICKLY) {
            Finding::Shown(_, used) => accepts(variant, &used).then_some(used),
            _ => None,
        };
        [1, 0]
            .into_iter()
            .flat_map(|at| variants(sides[at], goal.is_equation()).into_iter().map(move |tex| (at, tex)))
            .take(90)
            .find_map(|(at, tex)| {
                let variant =
                    Formula::of(self.passage, self.setting, id, goal.notes.reading, Some((at, &tex))).ok()??;
                let is_trivial = matches!(&variant.link.prop, Prop::Compare(_, left, right) if left == right)
                    || variant.unknowns.len() < goal.unknowns.len();
                let [left, right] = [0, 1].map(|side| if side == at { tex.trim() } else { sides[side].trim() });
                Some((format!("{left} {sign} {right}"), (!is_trivial).then(|| follows(&variant))??))
            })
    }

    pub fn accuse(&self, id: FactId, goal: &Formula, premises: &[Premise]) -> Option<Claim> {
        let (passage, fact) = (self.passage, &self.passage.facts[id]);
        if fact.force != Force::Asserted
            || !goal.link.sort.is_ordered() && !matches!(goal.link.sort, Sort::Unknown | Sort::Ring)
            || fact.follows_change
            || self.is_misread(id, goal)
        {
            return None;
        }
        let is_borrowed = matches!(fact.unit, Unit::Fact(_) | Unit::Aside(_))
            && goal.notes.symbols.iter().any(|&id| passage.symbols[id].unit != fact.unit);
        let is_rearrangement =
            |cue: &str| cue.starts_with('\\') && !cue.contains("eft") && !cue.contains("iff") || cue == "or";
        if is_borrowed || fact.doubt.is_some_and(|cue| !is_rearrangement(passage.tex(cue))) || fact.sign == Sign::Approx
        {
            return None;
        }
        if let Some(claim) = self.by_its_ends(id) {
            return Some(claim);
        }

        let is_single = |unknown: &Unknown| goal.unknowns.iter().filter(|other| other.key == unknown.key).count() == 1;
        let is_defined = |id: &SymbolId| !passage.symbols[*id].definitions.is_empty();
        let is_solved = goal.is_equation()
            && (self.has_lone_side(fact) && goal.unknowns.len() == 1 || goal.unknowns.iter().all(is_single))
            && !goal.notes.symbols.iter().any(is_defined);
        // `n = n + 1` is an assignment.
        if goal.is_equation()
            && passage.sides[fact.sides[0]].term.as_name().is_some()
            && goal.outer_names.len() == 1
            && goal.unknowns.len() == 2
            && fact.chain.len() == 1
        {
            return None;
        }
        let is_in_case = self.is_supposed(fact) && matches!(fact.unit, Unit::Step(_) | Unit::Proof);
        let may_be_arbitrary = !is_solved && !self.is_bare(fact) && !goal.notes.is_loose && !is_in_case;
        if may_be_arbitrary
            && let hypotheses = self.hypotheses(id, goal)
            && self.is_arbitrary(id, goal, &hypotheses)
        {
            // What the text has derived by words may narrow the letters down.
            let is_alone = premises.iter().all(|premise| !self.is_trusted(premise) || self.is_proved[premise.fact]);
            if is_alone && let Some(claim) = self.accusation(id, goal, &hypotheses, Verdict::Refuted, None) {
                // Where only equality breaks a strict inequality, the argument mostly stands.
                let Prop::Compare(relation @ (Relation::Lt | Relation::Gt), left, right) = &goal.link.prop else {
                    return Some(claim);
                };
                let weak =
                    if *relation == Relation::Lt { Relation::Le } else { Relation::Ge }.of(left.clone(), right.clone());
                let is_false = matches!(
                    self.attempt(
                        &Formula::new(Link::plain(weak, goal.link.sort), goal.notes.clone()),
                        &hypotheses,
                        EXACTLY
                    ),
                    Finding::False(_)
                );
                return Some(Claim { verdict: if is_false { Verdict::Refuted } else { Verdict::Suspect }, ..claim });
            }
        }
        let as_numbers = (goal.link.sort == Sort::Unknown && goal.is_equation())
            .then(|| Formula::of(passage, self.setting, id, Reading::AS_NUMBERS, None).ok()?)
            .flatten();
        let is_abstract =
            [Topic::Modular, Topic::Abstract, Topic::Permutations].into_iter().any(|topic| passage.topics.has(topic));
        let rewriting = as_numbers.as_ref().filter(|_| !is_abstract).unwrap_or(goal);
        if self.has_free_term(rewriting, None, premises) {
            return None;
        }
        self.slip(id, rewriting, premises).or_else(|| self.miscalculation(id, goal, premises))
    }

    /// Whether each unknown occurs twice, counting the definitions that bear on the link. Then no bound can be missing.
    fn is_self_contained(&self, goal: &Formula, definitions: &[Premise]) -> bool {
        let formulas = || definitions.iter().filter_map(|premise| self.formula(premise.fact)).chain([goal]);
        goal.unknowns.iter().all(|unknown| {
            formulas().flat_map(|formula| &formula.unknowns).filter(|other| other.key == unknown.key).count() > 1
        })
    }

    pub fn definitions_among(&self, goal: &Formula, premises: &[Premise]) -> Vec<Premise> {
        let defines = |premise: &&Premise| {
            let fact = &self.passage.facts[premise.fact];
            let head = self
                .formula(premise.fact)
                .filter(|formula| formula.is_equation() && fact.force != Force::Asserted)
                .and_then(|formula| formula.unknowns.first());
            self.passage.sides[fact.sides[0]].term.as_name().is_some()
                && head.is_some_and(|head| goal.names.contains(&head.head))
        };
        premises.iter().filter(defines).cloned().collect()
    }

    /// An equation that rewrites an expression, and is no identity.
    fn slip(&self, id: FactId, goal: &Formula, premises: &[Premise]) -> Option<Claim> {
        let (passage, fact, definitions) =
            (self.passage, &self.passage.facts[id], self.definitions_among(goal, premises));
        let has_lone_side = self.has_lone_side(fact);
        let is_inside = fact.chain.start < id || fact.chain.len() > 1 && !has_lone_side;
        // With one unknown and one sign, it may be an equation to solve.
        let is_long = goal.unknowns.len() > 2 || !goal.notes.definitions.is_empty();
        let multiplies_others = goal
            .link
            .prop
            .any(&|part| matches!(part, Expr::Call(name, _) if name.starts_with(['*', '·', '×', '/', '□'])));
        let is_abstract =
            !goal.link.sort.is_ordered() && (passage.topics.has(Topic::Modular) || passage.topics.has(Topic::Abstract));
        let has_number_side = fact.sides.iter().any(|&side| matches!(passage.sides[side].term.kind, Kind::Number(_)));
        if !goal.is_equation()
            || !self.is_self_contained(goal, &definitions)
            || !is_inside && !is_long
            || multiplies_others
            || is_abstract
            || has_number_side && definitions.is_empty()
        {
            return None;
        }

        let is_reductio = self.is_in_reductio(fact);
        let is_introduced = goal.notes.symbols.iter().all(|&id| {
            passage.symbols[id].origin != Origin::Implicit
                || passage.symbols[id].is_function
                || fact.is_calculation && goal.unknowns.len() > 4 && goal.outer_names.len() > 1
        });
        let is_sure = (is_inside || is_introduced)
            && fact.is_calculation
            && !is_reductio
            && goal.notes.definitions.is_empty()
            && !has_lone_side;
        // Bars, roots, sums and unknown functions may rest on a range or a recursion that is given in words.
        let is_polynomial = !goal.link.prop.any(&|part| {
            matches!(part, Expr::Call(..) | Expr::Bind(..) | Expr::Apply(Op::Abs | Op::Root | Op::Max | Op::Floor, _)) || matches!(part, Expr::Apply(Op::Pow, parts) if !matches!(&parts[1], Expr::Number(n) if n.is_integer()) && !matches!(parts[0], Expr::Apply(Op::Exp, _)))
        });
        let has_unread_definition = goal.notes.symbols.iter().any(|&id| {
            passage.symbols[id]
                .definitions
                .iter()
                .any(|&other| !definitions.iter().any(|premise| premise.fact == other))
        });
        let is_product = |part: &Expr| matches!(part, Expr::Apply(Op::Mul, _));
        let may_be_homogeneous =
            goal.link.prop.any(&|part| matches!(part, Expr::Call(_, parts) if parts.iter().any(is_product)));
        if !is_sure && (has_unread_definition || may_be_homogeneous) {
            return None;
        }
        match self.near_miss(id, goal, &definitions, |_, _| true) {
            Some((tex, used)) => self.accusation(
                id,
                goal,
                premises,
                if is_sure && used.is_empty() { Verdict::Refuted } else { Verdict::Suspect },
                Some(Reason::Slip(tex)),
            ),
            None if is_inside
                && is_polynomial
                && !has_number_side
                && (definitions.is_empty() || !has_lone_side)
                && !is_reductio
                && goal.link.sort.is_ordered()
                && matches!(fact.unit, Unit::Step(_) | Unit::Proof) =>
            {
                self.accusation(id, goal, premises, Verdict::Suspect, None)
            }
            _ => None,
        }
    }

    /// A calculation that does not follow, though one with a single change does.
    fn miscalculation(&self, id: FactId, goal: &Formula, premises: &[Premise]) -> Option<Claim> {
        let (passage, fact) = (self.passage, &self.passage.facts[id]);
        let is_reductio = self.is_in_reductio(fact);
        let is_numeric = goal.link.sort.is_ordered()
            || matches!(goal.link.sort, Sort::Unknown | Sort::Ring)
                && goal.unknowns.iter().all(|unknown| unknown.is_linear)
                && !goal.notes.is_loose
                && !passage.topics.has(Topic::Modular)
                && !passage.topics.has(Topic::Abstract);
        if !is_numeric
            || is_reductio
            || !matches!(fact.unit, Unit::Step(_) | Unit::Proof | Unit::Aside(_))
                && (fact.unit != Unit::Statement || self.preamble < passage.facts.len())
            || !matches!(fact.sign, Sign::Is(relation) if relation != Relation::Ne)
        {
            return None;
        }
        let is_near = |premise: &Premise| {
            let other = &passage.facts[premise.fact];
            other.force != Force::Asserted
                || other.unit == fact.unit
                || matches!((other.unit, fact.unit), (Unit::Step(a), Unit::Step(b)) if passage.rests_on(b, a))
                || matches!(other.unit, Unit::Fact(_))
        };
        let from_near = |prop: Prop| match self.attempt(
            &Formula::new(Link::plain(prop, Sort::Real), goal.notes.clone()),
            premises,
            Effort { work: IN_PROSE.work / 2, splits: 0, cases: 1, ..IN_PROSE },
        ) {
            Finding::Shown(_, used) => used.iter().all(is_near).then_some(used),
            _ => None,
        };
        let is_bare = self.is_bare(fact) && fact.chain.len() == 1;
        // A supposition may be there to be refuted, and a later step may draw the contradiction.
        let may_be_absurd = self.is_supposed(fact)
            && (is_bare
                || passage.facts[id..].iter().take(40).any(|later| {
                    later.under.iter().any(|condition| fact.under.contains(condition)) && is_unreal(passage.text, later)
                }));
        // Two plain relations that deny each other are alternatives, as in a table or a list of cases.
        let is_alternative = |used: &Vec<Premise>| {
            let is_rival = |premise: &Premise| {
                self.is_bare(&passage.facts[premise.fact])
                    && (self.is_trusted(premise) || passage.facts[premise.fact].unit != fact.unit)
            };
            self.is_bare(fact)
                && used.iter().all(is_rival)
                && !used.is_empty()
                && (used.len() == 1 || fact.chain.len() == 1)
                || used.is_empty() && matches!(fact.unit, Unit::Aside(_))
        };
        // A function may have other values in a case that words set apart.
        let is_by_cases = |used: &Vec<Premise>| {
            goal.is_equation()
                && goal.unknowns.iter().any(|unknown| unknown.is_call)
                && used.len() + goal.notes.definitions.len() <= 1
                || !goal.notes.definitions.is_empty() && self.is_supposed(fact)
        };
        if goal.is_equation()
            && fact
                .sides
                .iter()
                .any(|&side| passage.sides[side].term.as_name().is_some_and(|name| !name.arguments.is_empty()))
            && fact.under.len() > passage.facts[self.preamble.min(id)].under.len()
        {
            return None;
        }
        if !may_be_absurd
            && (fact.is_calculation || !is_bare)
            && let Some(used) = from_near(goal.link.prop.negated())
                .filter(|used| !is_by_cases(used) && !is_alternative(used) && used.len() <= 3)
        {
            let reason = goal
                .is_equation()
                .then(|| self.near_miss(id, goal, &used, |_, _| true))
                .flatten()
                .map_or(Reason::Denied, |(tex, _)| Reason::NearMiss(tex));
            return self.accusation(id, goal, &used, Verdict::Suspect, Some(reason));
        }
        if is_bare || may_be_absurd {
            return None;
        }
        // Two inequalities that make an equation stand alone, so one inside a chain is turned round by mistake.
        let is_restated = |prop: &Prop, used: &[Premise]| matches!((used, prop), ([only], Prop::Compare(_, a, b)) if self.formula(only.fact).is_some_and(|premise| matches!(&premise.link.prop, Prop::Compare(_, c, d) if (a, b) == (c, d) || (a, b) == (d, c))));
        if let Prop::Compare(relation @ (Relation::Le | Relation::Ge), left, right) = &goal.link.prop
            && (fact.chain.len() > 1 || fact.is_calculation)
            && !(*right == 0.into() && goal.notes.is_loose)
            && let Some(used) = from_near(relation.of(right.clone(), left.clone()))
                .filter(|used| !is_restated(&goal.link.prop, used) && used.len() <= 2)
        {
            return Some(
                self.accusation(id, goal, premises, Verdict::Suspect, Some(Reason::Reversed))?
                    .resting_on(self.grounds(goal, &used)),
            );
        }
        let is_rewriting = fact.chain.start < id
            && !goal.notes.is_loose
            && self.is_self_contained(goal, &self.definitions_among(goal, premises));
        // Against a plain number, the bound mostly comes from a range that is given in words.
        let is_bounded = !goal.is_equation()
            && goal.unknowns.len() == 1
            && fact.chain.len() > 1
            && fact.sides.iter().any(|&side| passage.sides[side].symbols.is_empty());
        if !fact.is_calculation && !is_rewriting
            || self.is_bare(fact)
            || is_bounded
            || goal.is_equation() && goal.unknowns.len() == 1 && premises.iter().any(|premise| self.is_trusted(premise))
        {
            return None;
        }
        let is_derived = |variant: &Formula, used: &[Premise]| {
            !is_restated(&variant.link.prop, used) && used.iter().all(is_near) && self.accounts_for(goal, used)
        };
        let (tex, used) = self.near_miss(id, goal, premises, is_derived)?;
        let claim = self.accusation(id, goal, premises, Verdict::Suspect, Some(Reason::NearMiss(tex)))?;
        Some(claim.resting_on(self.grounds(goal, &used)))
    }

    /// Whether the premises speak of every unknown that the link has only once, so that none can lack a bound.
    fn accounts_for(&self, goal: &Formula, used: &[Premise]) -> bool {
        let formulas = || used.iter().filter_map(|premise| self.formula(premise.fact));
        let is_substantial = |formula: &&Formula| {
            formula.unknowns.len() > 1
                || formula.is_equation()
                || formula.unknowns.iter().any(|unknown| unknown.is_call)
        };
        let is_covered = |unknown: &Unknown| {
            let is_repeated = goal.unknowns.iter().filter(|other| other.key == unknown.key).count() > 1;
            is_repeated
                || formulas()
                    .filter(is_substantial)
                    .any(|formula| formula.unknowns.iter().any(|other| other.head == unknown.head))
        };
        goal.unknowns.iter().all(is_covered)
            && (formulas().any(|formula| is_substantial(&formula)) || !goal.notes.is_loose && goal.unknowns.len() > 2)
    }

    /// A statement that claims more than its proof's last step reached.
    pub fn overclaimed(&self, id: FactId, goal: &Formula, premises: &[Premise]) -> Option<Claim> {
        let last = self.passage.facts.iter().rfind(|fact| matches!(fact.unit, Unit::Step(_) | Unit::Proof))?.unit;
        let is_reached = |_: &Formula, used: &[Premise]| {
            used.iter().any(|premise| self.passage.facts[premise.fact].unit == last && self.is_trusted(premise))
                && self.accounts_for(goal, used)
        };
        let is_open = goal.unknowns.len() < 2
            || self.has_free_term(goal, None, premises)
            || self.passage.facts[id].doubt.is_some();
        let (tex, used) =
            (!is_open && goal.link.sort.is_ordered()).then(|| self.near_miss(id, goal, premises, is_reached))??;
        Some(
            self.accusation(id, goal, premises, Verdict::Suspect, Some(Reason::NearMiss(tex)))?
                .resting_on(self.grounds(goal, &used)),
        )
    }

    /// `4 = |G| = 5`: the closed ends of a run of links that this one finishes.
    fn by_its_ends(&self, id: FactId) -> Option<Claim> {
        let (facts, goal) = (&self.passage.facts, self.formula(id)?);
        let Prop::Compare(Relation::Eq, _, last) = &goal.link.prop else { return None };
        let run = (facts[id].chain.start..id).rev().map_while(|earlier| {
            self.formula(earlier).filter(|formula| formula.is_equation() && facts[earlier].force == Force::Asserted)
        });
        let (first, notes) = run
            .filter_map(|formula| {
                if let Prop::Compare(_, first, _) = &formula.link.prop { Some((first, &formula.notes)) } else { None }
            })
            .find(|(first, _)| super::translate::is_closed(first))?;
        let ends = Formula::new(
            Link::plain(Relation::Eq.of(first.clone(), last.clone()), Sort::Real),
            super::translate::Notes { definitions: notes.definitions.clone(), ..goal.notes.clone() },
        );
        let is_exact =
            !self.passage.tex(facts[facts[id].chain.start].span.through(facts[id].span)).contains(['.', '%'])
                && notes.units.is_empty()
                && goal.notes.units.is_empty();
        let Finding::False(evidence) =
            (ends.is_closed && is_exact && !self.is_supposed(&facts[id])).then(|| self.attempt(&ends, &[], CLOSED))?
        else {
            return None;
        };
        let claim = self.accuse_closed(id, &ends, *evidence);
        (claim.verdict == Verdict::Refuted).then(|| claim.because(Reason::Ends))
    }
}
