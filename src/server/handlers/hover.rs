//! Hover: a case's card, with a line on whatever is under the cursor. On `0 0 0`, the audit of the whole file.

use tower_lsp::lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind, Position};

use crate::audit::Mistake;
use crate::lint;
use crate::render::{Card, INVALID, Style};
use crate::server::audit_result::AuditResult;
use crate::server::snapshot::Snapshot;
use crate::solve::Verdict;
use crate::syntax::{Case, Field, Span};

/// More would not fit in a popup, and each has its diagnostic.
const MAX_FLAWS: usize = 3;

/// A sentence on one number or cell.
type Detail = (Span, String);

pub fn hover(snapshot: &Snapshot, position: Position) -> Option<Hover> {
    let document = snapshot.document();
    let offset = snapshot.text.offset(position);
    let result = snapshot.current_audit().map(|result| &**result);
    let is_markdown = snapshot.env.client.reads_markdown;
    let style = if is_markdown { Style::MarkdownPopup } else { Style::PlainPopup };
    let end = document.terminator().map(|terminator| terminator.span).filter(|span| span.touches(Span::at(offset)));
    let (span, value) = match end {
        Some(span) => (Some(span), ending(result)),
        None => about_case(snapshot, document.case_at(offset)?, offset, result, style),
    };
    let kind = if is_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
    let range = span.map(|span| snapshot.text.range(span));
    Some(Hover { contents: HoverContents::Markup(MarkupContent { kind, value }), range })
}

fn ending(result: Option<&AuditResult>) -> String {
    let meaning = "`0 0 0` ends the input.";
    let Some(result) = result else { return meaning.into() };
    let missed = result.audit.uncaught().map(|mistake| format!("- Missed: `{}`. {}", mistake.name, mistake.summary));
    let list: Vec<String> = missed.chain(result.unreached_limits().map(|limits| format!("- {limits}"))).collect();
    format!("{meaning} {}.\n\n{}", result.title(), list.join("\n")).trim_end().into()
}

fn about_case(
    snapshot: &Snapshot,
    index: usize,
    offset: usize,
    result: Option<&AuditResult>,
    style: Style,
) -> (Option<Span>, String) {
    snapshot.prioritize(index..index + 1);
    let case = &snapshot.document().cases()[index];
    let (span, remark) = number(snapshot, case, offset).or_else(|| second(snapshot, index, offset)).unzip();
    let Some(cell) = &snapshot.cells()[index] else {
        return (span, [broken(snapshot, index, style)].into_iter().chain(remark).collect::<Vec<_>>().join("\n\n"));
    };
    let feasible = snapshot.env.pool.feasible_lengths(&cell.maze.grid);
    snapshot.env.pool.refine(cell, &feasible);
    let verdict = cell.verdict();
    let card = Card { number: index + 1, maze: &cell.maze, verdict: verdict.as_deref(), feasible: &feasible };
    let among_valid = snapshot.cells()[..index].iter().flatten().count();
    (span, card.render(style, remark.as_deref(), result.and_then(|result| catches(result, among_valid))))
}

fn broken(snapshot: &Snapshot, index: usize, style: Style) -> String {
    let document = snapshot.document();
    let limits = &snapshot.context().config.limits;
    let flaws = lint::flaws(document, index).take(MAX_FLAWS).map(|flaw| flaw.describe(document, limits).message);
    let bold = if style == Style::MarkdownPopup { "**" } else { "" };
    format!("{bold}Case {}: {INVALID}.{bold} {}", index + 1, flaws.collect::<Vec<_>>().join("\n\n"))
}

fn catches(result: &AuditResult, case: usize) -> Option<String> {
    let alone: Vec<&Mistake> = result.audit.caught_only_by(case).collect();
    let shared: Vec<&Mistake> = result.audit.caught_by(case).filter(|mistake| !alone.contains(mistake)).collect();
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
    let document = snapshot.document();
    let verdict = snapshot.verdict(index)?;
    let Verdict::Yes(path) = &*verdict else { return None };
    let (cell, symbol) = document.cases()[index].cell_at(&document.text, offset)?;
    let second = path.cells().iter().position(|&visited| visited == cell)?;
    Some((symbol.span, format!("The dog stands here at second {second}.")))
}
