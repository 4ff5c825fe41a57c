//! Mathematics for reading. KaTeX's MathML is the one reading of the TeX; from it come MathML that
//! browsers draw well, and plain text (≤, ℝ, x²) for flowcharts.

mod alphabet;
mod browser;
mod lines;
mod plain;
mod title;
mod tree;

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::text::{escape, one_line};
use crate::parse;
use title::Piece;
use tree::Element;

/// Put before a relation in the TeX, this colour finds the relation again in the MathML.
const FLAG_COLOUR: &str = "#010203";

pub struct Typeset {
    pub html: String,
    pub text: String,
    /// Whether some relation between its main parts took no class.
    pub has_unmarked_relation: bool,
}

/// The TeX, whether it is displayed, and the offset and class of each marked relation.
type Key = (String, bool, Vec<(usize, &'static str)>);
type Shard = Mutex<FxHashMap<Key, Arc<OnceLock<Arc<Typeset>>>>>;

/// Typesets each distinct formula once, for any number of threads.
#[derive(Default)]
pub struct Typesetter {
    shards: [Shard; 16],
}

impl Typesetter {
    /// Invalid TeX is shown as it was written.
    pub fn formula(&self, tex: &str, display: bool) -> Arc<Typeset> {
        self.marked(tex, display, Vec::new())
    }

    /// A formula in which the relations at the given offsets, in order, take the given classes.
    pub fn marked(&self, tex: &str, display: bool, relations: Vec<(usize, &'static str)>) -> Arc<Typeset> {
        let shard = &self.shards[(FxBuildHasher.hash_one(tex) >> 20) as usize % self.shards.len()];
        let key = (tex.to_owned(), display, relations.clone());
        let entry = shard.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone();
        entry.get_or_init(|| Arc::new(typeset(tex, display, &relations))).clone()
    }

    /// A title, or other short text with formulas, as one line of plain text.
    pub fn plain(&self, text: &str) -> String {
        let plain = |piece| match piece {
            Piece::Words(words) => words,
            Piece::Tex(tex) => self.formula(tex, false).text.clone(),
            Piece::Emphasis(_) => String::new(),
        };
        one_line(&title::pieces(text).into_iter().map(plain).collect::<String>())
    }

    /// The same as HTML.
    pub fn html(&self, text: &str) -> String {
        let html = |piece| match piece {
            Piece::Words(words) => escape(&words),
            Piece::Tex(tex) => self.formula(tex, false).html.clone(),
            Piece::Emphasis(tag) => tag.to_owned(),
        };
        title::pieces(text).into_iter().map(html).collect()
    }
}

fn typeset(tex: &str, display: bool, relations: &[(usize, &'static str)]) -> Typeset {
    let Some(mut row) = flagged(tex, display, relations).or_else(|| read(tex, display)) else {
        let html = format!("<code class=\"tex\">{}</code>", escape(tex));
        return Typeset { html, text: tex.to_owned(), has_unmarked_relation: true };
    };
    browser::adapt(&mut row);
    let text = one_line(&plain::text(&row)).replace(" )", ")").replace("( ", "(");
    Typeset { text, has_unmarked_relation: has_unmarked_relation(&row), html: lines::html(row, display) }
}

fn has_unmarked_relation(element: &Element) -> bool {
    let is_grouping = matches!(element.name.as_str(), "mrow" | "mstyle" | "mtable" | "mtr" | "mtd");
    element.is_one_of(lines::RELATIONS) && element.get("class").is_none()
        || is_grouping && element.children.iter().any(has_unmarked_relation)
}

fn read(tex: &str, display: bool) -> Option<Element> {
    tree::read(&parse::mathml(tex, display)?)
}

/// The formula with classes on its relations, if each can be found again.
fn flagged(tex: &str, display: bool, relations: &[(usize, &'static str)]) -> Option<Element> {
    if relations.is_empty() {
        return None;
    }
    let (mut with_flags, mut at) = (String::new(), 0);
    for &(offset, _) in relations {
        with_flags += tex.get(at..offset)?;
        with_flags += &format!("\\textcolor{{{FLAG_COLOUR}}}{{x}}");
        at = offset;
    }
    let mut row = read(&(with_flags + tex.get(at..)?), display)?;
    let mut classes = relations.iter().map(|&(_, class)| class);
    take_flags(&mut row, &mut classes)?;
    classes.next().is_none().then_some(row)
}

fn take_flags(parent: &mut Element, classes: &mut dyn Iterator<Item = &'static str>) -> Option<()> {
    let mut pending = None;
    for mut child in std::mem::take(&mut parent.children) {
        if child.get("mathcolor") == Some(FLAG_COLOUR) {
            pending = Some(classes.next()?);
            continue;
        }
        take_flags(&mut child, classes)?;
        if let Some(class) = pending.take_if(|_| child.name != "mspace") {
            child.set("class", &format!("relation {class}"));
        }
        parent.children.push(child);
    }
    pending.is_none().then_some(())
}
