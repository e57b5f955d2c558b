//! Hover: a case's card, with a line on whatever is under the cursor. On `0 0 0`, the audit of the whole file.

use std::sync::Arc;

use tower_lsp::lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind, Position};

use crate::audit::Mistake;
use crate::lint;
use crate::pool::{Counting, VerdictCell};
use crate::render::{Card, INVALID, Style};
use crate::server::audit_result::AuditResult;
use crate::server::snapshot::Snapshot;
use crate::solve::Verdict;
use crate::syntax::{Case, Field, Span};
use crate::text::counted;

/// More would not fit in a popup, and each has its diagnostic.
const MAX_FLAWS: usize = 3;
/// Each takes a line or two of the popup. The rest are only counted.
const MAX_MISTAKES: usize = 3;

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
        Some(span) => (Some(span), ending(result.filter(|result| result.has_cases()))),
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
        let mut paragraphs = vec![broken(snapshot, index, style)];
        paragraphs.extend(remark);
        return (span, paragraphs.join("\n\n"));
    };
    let feasible = snapshot.env.pool.feasible_lengths(&cell.maze.grid);
    snapshot.env.pool.refine(cell, &feasible);
    let verdict = cell.verdict();
    let card = Card { number: index + 1, maze: &cell.maze, verdict: verdict.as_deref(), feasible: &feasible };
    let mut facts = Vec::from_iter(pruning(snapshot, cell));
    if let Some(result) = result {
        let among_valid = snapshot.cells()[..index].iter().flatten().count();
        facts.extend(catches(result, among_valid));
    }
    (span, card.render(style, remark.as_deref(), facts))
}

fn pruning(snapshot: &Snapshot, cell: &Arc<VerdictCell>) -> Option<String> {
    match snapshot.env.pool.search_costs(cell) {
        Counting::Done(costs) => Some(costs.sentence()),
        Counting::UnderWay => Some("What pruning saves is being counted. Hover again in a moment.".into()),
        Counting::TooLarge => None,
    }
}

fn broken(snapshot: &Snapshot, index: usize, style: Style) -> String {
    let document = snapshot.document();
    let limits = &snapshot.context().config.limits;
    let flaws = lint::flaws(document, index).take(MAX_FLAWS).map(|flaw| flaw.describe(document, limits).message);
    let bold = if style == Style::MarkdownPopup { "**" } else { "" };
    format!("{bold}Case {}: {INVALID}.{bold} {}", index + 1, flaws.collect::<Vec<_>>().join("\n\n"))
}

/// What would slip through without this case, in words, and how much else it catches.
fn catches(result: &AuditResult, case: usize) -> Vec<String> {
    let describe = |mistake: &Mistake| format!("No other case catches `{}`: {}", mistake.name, mistake.summary);
    let mut facts: Vec<String> = result.audit.caught_only_by(case).take(MAX_MISTAKES).map(describe).collect();
    let rest = result.audit.caught_by(case).count() - facts.len();
    if rest > 0 {
        let noun = if facts.is_empty() { "known mistake" } else { "more known mistake" };
        facts.push(format!("It catches {}.", counted(rest, noun)));
    }
    facts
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
