//! Hover: a case's verdict and its reason, with a line on whatever is under the cursor.

use tower_lsp::lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind, Position};

use crate::lint;
use crate::render::{Card, INVALID, Markup};
use crate::server::snapshot::Snapshot;
use crate::solve::Verdict;
use crate::syntax::{Case, Field, Span};

/// A sentence on one number or cell.
type Detail = (Span, String);

pub fn hover(snapshot: &Snapshot, position: Position) -> Option<Hover> {
    let document = snapshot.document();
    let offset = snapshot.text.offset(position);
    let is_markdown = snapshot.env.client.reads_markdown;
    let markup = if is_markdown { Markup::Markdown } else { Markup::Plain };
    let end = document.terminator().map(|terminator| terminator.span).filter(|span| span.touches(Span::at(offset)));
    let (span, value) = match end {
        Some(span) => (Some(span), "`0 0 0` ends the input.".into()),
        None => about_case(snapshot, document.case_at(offset)?, offset, markup),
    };
    let kind = if is_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
    let range = span.map(|span| snapshot.text.range(span));
    Some(Hover { contents: HoverContents::Markup(MarkupContent { kind, value }), range })
}

fn about_case(snapshot: &Snapshot, index: usize, offset: usize, markup: Markup) -> (Option<Span>, String) {
    snapshot.prioritize(index..index + 1);
    let case = &snapshot.document().cases()[index];
    let (span, remark) = number(snapshot, case, offset).or_else(|| second(snapshot, index, offset)).unzip();
    let Some(cell) = &snapshot.verdict_cells()[index] else {
        let lines: Vec<String> = std::iter::once(about_invalid_case(snapshot, index, markup)).chain(remark).collect();
        return (span, lines.join(markup.line_break()));
    };
    let feasible = snapshot.env.pool.feasible_lengths(&cell.maze.grid);
    snapshot.env.pool.refine(cell, &feasible);
    let verdict = cell.verdict();
    let card = Card { number: index + 1, maze: &cell.maze, verdict: verdict.as_deref(), feasible: &feasible };
    (span, card.for_hover(markup, remark.as_deref()))
}

/// Only the first flaw, because each has its own diagnostic.
fn about_invalid_case(snapshot: &Snapshot, index: usize, markup: Markup) -> String {
    let document = snapshot.document();
    let limits = &snapshot.context().config.limits;
    let flaw = lint::flaws(document, index).next().map(|flaw| flaw.describe(document, limits).message);
    markup.headline(&format!("Case {}: {INVALID}", index + 1), &flaw.unwrap_or_default())
}

fn number(snapshot: &Snapshot, case: &Case, offset: usize) -> Option<Detail> {
    let mut spans = Field::ALL.into_iter().filter_map(|field| Some((field, case.number(field)?.span)));
    let (field, span) = spans.find(|(_, span)| span.touches(Span::at(offset)))?;
    let limit = field.limit(&snapshot.context().config.limits);
    Some((span, format!("{} is {} (limits: {} to {}).", field.letter(), field.meaning(), limit.start(), limit.end())))
}

fn second(snapshot: &Snapshot, index: usize, offset: usize) -> Option<Detail> {
    let document = snapshot.document();
    let verdict = snapshot.verdict(index)?;
    let Verdict::Yes(path) = &*verdict else { return None };
    let (cell, symbol) = document.cases()[index].cell_at(&document.text, offset)?;
    let second = path.cells().iter().position(|&visited| visited == cell)?;
    Some((symbol.span, format!("The dog stands here at second {second}.")))
}
