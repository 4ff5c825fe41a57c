//! The figure of one proof: its facts and steps, joined by what their tags cite.

use std::ops::Range;

use super::reach::Reach;
use super::state::ERROR;
use super::text::shorten;
use super::{Artist, Figure, Node, Tally};
use crate::model::{Body, Digraph, Item, ItemId, Span, merged};
use crate::render::report::counted;

/// How many characters of a fact or step its node keeps.
const EXCERPT: usize = 110;

impl Artist<'_> {
    pub fn proof(&self, id: ItemId) -> Figure {
        let library = self.atlas.library;
        let item = &library.items[id];
        let body = item.body();
        let facts = body.facts.iter().map(|fact| fact.label.span.through(fact.text));
        let spans: Vec<Span> = facts.chain(body.steps.iter().map(|step| step.span)).collect();
        let cited = |node: usize| node.checked_sub(body.facts.len()).map_or(Vec::new(), |step| cited_by(body, step));
        let reach = Reach::new(Digraph::of_ranges(spans.len(), cited));

        let tally = |span: &Span| {
            let findings = span.select(self.states.findings(&item.source), |finding| finding.span);
            Tally::of(findings, span.select(self.states.claims(id), |claim| claim.span))
        };
        let from_links = |span: &Span| {
            let links = span.select(&body.links, |link| link.span).iter();
            let linked = links.filter_map(|link| library.resolve(&item.source.slice(link.target)));
            let deps = linked.filter(|linked| library.deps.successors(id).contains(linked));
            deps.fold(0, |all, dep| all | self.states.passed_on(dep))
        };
        let (tallies, linked): (Vec<_>, Vec<_>) = spans.iter().map(|span| (tally(span), from_links(span))).unzip();
        let inherited =
            reach.inherited(|at| tallies.get(at).map_or(0, |tally| linked[at] | (u64::from(tally.errors > 0) * ERROR)));

        let facts = body.facts.iter().map(|fact| {
            let (id, title) = (fact.label.value.to_string(), self.excerpt(item, fact.text));
            Node { caption: id.clone(), id, kind: "fact".to_owned(), title, ..Node::default() }
        });
        let steps = body.steps.iter().map(|step| {
            let ends = step.brackets.iter().chain(&step.qed).map(|closer| closer.start);
            let end = ends.fold(step.text.end, u32::min).max(step.text.start);
            let (id, title) = (step.label.value.to_string(), self.excerpt(item, Span { end, ..step.text }));
            let (caption, label, is_focus) = (format!("Step {id}"), title.clone(), step.qed.is_some());
            Node { id, kind: "step".to_owned(), caption, label, title, is_focus, ..Node::default() }
        });
        let nodes = facts.chain(steps).enumerate().map(|(at, node)| Node {
            marks: tallies[at].marks(reach.is_on_cycle(at), inherited[at] | linked[at]),
            ..node
        });
        let edges = reach.reduce(&(0..spans.len()).collect::<Vec<_>>());
        let Tally { shown, links, .. } = self.states.tally(&[id], None);
        let notes = (links > 0).then(|| format!("{shown} of {} checked", counted(links, "link"))).into_iter().collect();
        Figure { title: self.math.plain(item.title()), nodes: nodes.collect(), edges, notes }
    }

    /// The opening of `span` as plain text.
    fn excerpt(&self, item: &Item, span: Span) -> String {
        let (body, source) = (item.body(), &item.source);
        let formulas = span.select(&body.formulas, |formula| formula.span()).iter().take(EXCERPT);
        let mut inserts: Vec<_> = formulas.map(|formula| (formula.span(), Some(formula))).collect();
        inserts.extend(span.select(&body.comments, |&comment| comment).iter().map(|&comment| (comment, None)));
        inserts.sort_by_key(|&(span, _)| span);
        let prose = |start, end| source.slice(Span { start, end }).replace(['*', '`'], "");
        let (mut text, mut at) = (String::new(), span.start);
        for (insert, formula) in inserts.into_iter().chain([(Span { start: span.end, ..span }, None)]) {
            text += &prose(at, insert.start);
            if text.chars().count() > EXCERPT {
                break;
            }
            if let Some(formula) = formula {
                text += &self.math.formula(&source.slice(formula.tex), formula.is_display()).text;
            }
            at = insert.end;
        }
        for link in span.select(&body.links, |link| link.span).iter().take(EXCERPT) {
            let name = source.slice(link.text.unwrap_or(link.target));
            text = text.replace(&*source.slice(link.span), &name);
        }
        shorten(&text, EXCERPT)
    }
}

/// The nodes that a step's tags name. Facts come first among the nodes.
fn cited_by(body: &Body, step: usize) -> Vec<Range<usize>> {
    let others = |cited: Range<usize>| [cited.start..cited.end.min(step), cited.start.max(step + 1)..cited.end];
    let steps = body.tagged_steps(step).flat_map(others);
    let steps = steps.map(|cited| body.facts.len() + cited.start..body.facts.len() + cited.end);
    merged(body.tagged_facts(step).map(|fact| fact..fact + 1).chain(steps))
}
