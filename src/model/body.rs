//! The prose of an item or page. Every list is in file order, and spans index `Source::prose`.

use rustc_hash::FxHashMap;

use super::{FactLabel, Flaw, Span, Spanned, StepLabel};

#[derive(Debug, Default)]
pub struct Body {
    pub sections: Vec<Section>,
    pub blocks: Vec<Block>,
    pub facts: Vec<Fact>,
    pub steps: Vec<Step>,
    pub formulas: Vec<Formula>,
    pub links: Vec<Link>,
    pub fences: Vec<Fence>,
    /// Code spans and blocks.
    pub code: Vec<Span>,
    /// HTML comments, with their delimiters.
    pub comments: Vec<Span>,
    /// References outside tags.
    pub step_phrases: Vec<StepPhrase>,
    pub fact_mentions: Vec<FactMention>,
    /// Labels that read as a fact but stand in the middle of another fact's paragraph.
    pub buried_facts: Vec<Spanned<FactLabel>>,
    pub flaws: Vec<Flaw>,
    /// Where each label is first used, as an index into `steps` or `facts`.
    pub step_index: FxHashMap<StepLabel, usize>,
    pub fact_index: FxHashMap<FactLabel, usize>,
}

impl Body {
    pub fn section_at(&self, offset: u32) -> Option<&Section> {
        let after = self.sections.partition_point(|section| section.heading.start <= offset);
        self.sections[..after].last()
    }

    pub fn role_at(&self, offset: u32) -> Role {
        self.section_at(offset).map_or(Role::Other, |section| section.role)
    }

    pub fn block_at(&self, offset: u32) -> Option<&Block> {
        let after = self.blocks.partition_point(|block| block.span.start <= offset);
        self.blocks[..after].last().filter(|block| offset <= block.span.end)
    }

    /// The indices of the steps that `range` names: none unless both of its ends exist.
    pub fn steps_in(&self, range: &StepRange) -> std::ops::Range<usize> {
        let first = self.step_index.get(&range.first.value);
        let last = self.step_index.get(&range.last.unwrap_or(range.first).value);
        first.zip(last).map_or(0..0, |(&first, &last)| first..last + 1)
    }

    /// The indices of the existing facts that `range` names.
    pub fn facts_in(&self, range: &FactRange) -> Vec<usize> {
        let Some(last) = range.last else {
            return self.fact_index.get(&range.first.value).copied().into_iter().collect();
        };
        let labels = range.first.value..=last.value;
        (0..self.facts.len()).filter(|&at| labels.contains(&self.facts[at].label.value)).collect()
    }
}

/// A `##` section. Text before the first heading is a section with an empty title.
#[derive(Clone, Debug)]
pub struct Section {
    pub title: String,
    pub role: Role,
    pub heading: Span,
    /// What follows the heading.
    pub content: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Statement, Definition, Example, Algorithm or Open problem.
    Statement,
    /// A statement that the item goes on to refute.
    Refuted,
    References,
    Facts,
    /// Proof, Refutation, Counterexample or Verification.
    Proof,
    Remarks,
    Other,
}

/// A paragraph, a subheading or a fence.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub span: Span,
    pub kind: BlockKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    Prose,
    Given,
    /// "**Proof technique:** …".
    Technique,
    /// Part of the fact or step with this index.
    Fact(usize),
    Step(usize),
}

#[derive(Clone, Debug)]
pub struct Fact {
    /// The span leaves out the brackets.
    pub label: Spanned<FactLabel>,
    pub text: Span,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub label: Spanned<StepLabel>,
    /// All of it, label and tags included; in a YAML item, its entry of `steps`.
    pub span: Span,
    /// What follows the label. In Markdown that includes `brackets` and `qed`.
    pub text: Span,
    pub tags: Vec<Tag>,
    /// The `[…]` that hold the tags in Markdown.
    pub brackets: Vec<Span>,
    /// The end mark. The last step of a YAML item has an empty one.
    pub qed: Option<Span>,
}

#[derive(Clone, Debug)]
pub struct Tag {
    pub span: Span,
    pub kind: TagKind,
}

#[derive(Clone, Debug)]
pub enum TagKind {
    Steps(StepRange),
    Facts(FactRange),
    /// `name argument: note`. The name is in lower case, and may be unknown.
    Word {
        name: String,
        argument: Option<Span>,
        note: Option<Span>,
    },
}

impl Step {
    pub fn has_tag(&self, word: &str) -> bool {
        self.tags.iter().any(|tag| matches!(&tag.kind, TagKind::Word { name, .. } if name == word))
    }
}

/// One label, or the two ends of a range.
#[derive(Clone, Copy, Debug)]
pub struct LabelRange<L> {
    pub first: Spanned<L>,
    pub last: Option<Spanned<L>>,
}

pub type StepRange = LabelRange<StepLabel>;
pub type FactRange = LabelRange<FactLabel>;

impl<L: Copy> LabelRange<L> {
    pub fn ends(&self) -> impl Iterator<Item = Spanned<L>> + use<L> {
        std::iter::once(self.first).chain(self.last)
    }

    pub fn span(&self) -> Span {
        self.first.span.through(self.last.unwrap_or(self.first).span)
    }
}

/// "steps 1.1, 2.1 and 3.1 to 4.2".
#[derive(Clone, Debug)]
pub struct StepPhrase {
    pub span: Span,
    /// The word "step" or "steps". A bare "by 1.2" has none, and is listed only if that step exists.
    pub keyword: Option<Span>,
    pub members: Vec<StepRange>,
    pub owner: Owner,
}

/// `[F1]`, an entry of `[F4, F10]`, `[F3]–[F4]`, or a bare `F1` where that fact exists.
#[derive(Clone, Debug)]
pub struct FactMention {
    pub range: FactRange,
    pub owner: Owner,
}

/// Whose steps or facts a reference names. Numbers index `Body::links`, likeliest first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Owner {
    Here,
    /// "step 4.1 of [[x]]", "its step 2.1": one of these items.
    Linked(Vec<usize>),
    /// "inside [[x]] at step 2.1": this item or one of these.
    Either(Vec<usize>),
}

#[derive(Clone, Copy, Debug)]
pub struct Formula {
    /// The TeX between the delimiters.
    pub tex: Span,
    pub delimiter: Delimiter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    Dollar,
    DoubleDollar,
    /// `\(…\)` and `\[…\]`, which the format forbids.
    Paren,
    Bracket,
    /// The formula stands alone, or is an environment whose `\begin` is part of it.
    Bare,
}

impl Formula {
    pub fn is_display(&self) -> bool {
        matches!(self.delimiter, Delimiter::DoubleDollar | Delimiter::Bracket | Delimiter::Bare)
    }

    /// With the delimiters.
    pub fn span(&self) -> Span {
        let width = match self.delimiter {
            Delimiter::Bare => 0,
            Delimiter::Dollar => 1,
            _ => 2,
        };
        Span { start: self.tex.start - width, end: self.tex.end + width }
    }
}

/// `[[target]]` or `[[target|text]]`.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub span: Span,
    pub target: Span,
    pub text: Option<Span>,
}

#[derive(Clone, Copy, Debug)]
pub struct Fence {
    pub span: Span,
    pub language: Span,
    pub code: Span,
}
