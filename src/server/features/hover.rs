//! Hover: a case's card, with a line on whatever is under the cursor. On `0 0 0`, the audit of the whole file.

use tower_lsp::lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind, Position};

use super::lens;
use crate::audit::Mistake;
use crate::lint;
use crate::render::{Card, INVALID, Style};
use crate::server::auditor::Review;
use crate::server::snapshot::Snapshot;
use crate::solve::Verdict;
use crate::syntax::{Case, Field, Span};

const MAX_FLAWS: usize = 3;

/// A sentence on one number or cell.
type Detail = (Span, String);

pub fn hover(snapshot: &Snapshot, position: Position, review: Option<&Review>, is_markdown: bool) -> Option<Hover> {
    let (document, offset) = (snapshot.document(), snapshot.text.offset(position));
    let style = if is_markdown { Style::MarkdownPopup } else { Style::PlainPopup };
    let end = document.terminator().map(|terminator| terminator.span).filter(|span| span.touches(Span::at(offset)));
    let (span, value) = match end {
        Some(span) => (Some(span), ending(review)),
        None => about_case(snapshot, document.case_at(offset)?, offset, review, style),
    };
    let kind = if is_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
    let range = span.map(|span| snapshot.text.range(span));
    Some(Hover { contents: HoverContents::Markup(MarkupContent { kind, value }), range })
}

fn ending(review: Option<&Review>) -> String {
    let meaning = "`0 0 0` ends the input.";
    let Some(review) = review else { return meaning.into() };
    let missed = review.audit.uncaught().map(|mistake| format!("- Missed: `{}`. {}", mistake.name, mistake.summary));
    let list: Vec<String> = missed.chain(lens::unreached(review).map(|limits| format!("- {limits}"))).collect();
    format!("{meaning} {}.\n\n{}", lens::title(review), list.join("\n")).trim_end().into()
}

fn about_case(
    snapshot: &Snapshot,
    index: usize,
    offset: usize,
    review: Option<&Review>,
    style: Style,
) -> (Option<Span>, String) {
    snapshot.attend_to(index..index + 1);
    let case = &snapshot.document().cases()[index];
    let (span, remark) = number(snapshot, case, offset).or_else(|| second(snapshot, index, offset)).unzip();
    let Some(slot) = &snapshot.slots()[index] else {
        return (span, [broken(snapshot, index, style)].into_iter().chain(remark).collect::<Vec<_>>().join("\n\n"));
    };
    let feasible = snapshot.solver.survey(&slot.maze.grid);
    snapshot.solver.improve(slot, &feasible);
    let verdict = slot.verdict();
    let card = Card { number: index + 1, maze: &slot.maze, verdict: verdict.as_deref(), feasible: &feasible };
    let among_valid = snapshot.slots()[..index].iter().flatten().count();
    (span, card.render(style, remark.as_deref(), review.and_then(|review| catches(review, among_valid))))
}

fn broken(snapshot: &Snapshot, index: usize, style: Style) -> String {
    let (document, limits) = (snapshot.document(), &snapshot.context().config.limits);
    let flaws = lint::flaws(document, index).take(MAX_FLAWS).map(|flaw| flaw.describe(document, limits).message);
    let bold = if style == Style::MarkdownPopup { "**" } else { "" };
    format!("{bold}Case {}: {INVALID}.{bold} {}", index + 1, flaws.collect::<Vec<_>>().join("\n\n"))
}

fn catches(review: &Review, case: usize) -> Option<String> {
    let alone: Vec<&Mistake> = review.audit.caught_only_by(case).collect();
    let shared: Vec<&Mistake> = review.audit.caught_by(case).filter(|mistake| !alone.contains(mistake)).collect();
    let names =
        |mistakes: &[&Mistake]| mistakes.iter().map(|it| format!("`{}`", it.name)).collect::<Vec<_>>().join(", ");
    match (alone.is_empty(), shared.is_empty()) {
        (true, true) => None,
        (true, false) => Some(format!("Catches {}, as other cases do.", names(&shared))),
        (false, true) => Some(format!("No other case catches {}.", names(&alone))),
        (false, false) => Some(format!("No other case catches {}. It also catches {}.", names(&alone), names(&shared))),
    }
}

fn number(snapshot: &Snapshot, case: &Case, offset: usize) -> Option<Detail> {
    let mut spans = Field::ALL.into_iter().filter_map(|field| Some((field, case.number(field)?.span)));
    let (field, span) = spans.find(|(_, span)| span.touches(Span::at(offset)))?;
    let limit = field.limit(&snapshot.context().config.limits);
    Some((span, format!("{} is {}, from {} to {}.", field.letter(), field.meaning(), limit.start(), limit.end())))
}

fn second(snapshot: &Snapshot, index: usize, offset: usize) -> Option<Detail> {
    let (document, verdict) = (snapshot.document(), snapshot.verdict(index)?);
    let Verdict::Yes(path) = &*verdict else { return None };
    let (cell, symbol) = document.cases()[index].cell_at(&document.text, offset)?;
    let second = path.cells().iter().position(|&visited| visited == cell)?;
    Some((symbol.span, format!("The dog stands here at second {second}.")))
}
