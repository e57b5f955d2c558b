//! Completion: the feasible values of T and a hard NO, a grid for a new header, and the terminator.

use tower_lsp::lsp_types::*;

use super::hard_no::hard_no;
use crate::lint::write::{TERMINATOR, open_rows};
use crate::maze::{Maze, Tile};
use crate::server::snapshot::Snapshot;
use crate::syntax::{Case, Field, Span, is_space};

/// Nobody scrolls through more. Of a longer list, those nearest to the present T are offered.
const MAX_LENGTHS: usize = 500;

pub fn complete(snapshot: &Snapshot, position: Position) -> CompletionList {
    let document = snapshot.document();
    let offset = snapshot.text.offset(position);
    let above = document.cases().partition_point(|case| case.span.start() <= offset).checked_sub(1);
    let Some(index) = above else { return CompletionList::default() };
    lengths(snapshot, &document.cases()[index], offset).unwrap_or_else(|| {
        // Of a plain text, Neovim inserts only the first word.
        let insert_text_format = snapshot.env.client.expands_snippets.then_some(InsertTextFormat::SNIPPET);
        let items = grid(snapshot, index, offset).into_iter().chain(terminator(snapshot, index, offset));
        CompletionList {
            is_incomplete: false,
            items: items.map(|item| CompletionItem { insert_text_format, ..item }).collect(),
        }
    })
}

fn item(snapshot: &Snapshot, label: String, detail: &str, span: Span, text: String) -> CompletionItem {
    CompletionItem {
        label,
        detail: Some(detail.into()),
        kind: Some(CompletionItemKind::VALUE),
        text_edit: Some(TextEdit::new(snapshot.text.range(span), text).into()),
        insert_text_mode: Some(InsertTextMode::AS_IS),
        ..Default::default()
    }
}

/// The T that the cursor is on, or the empty place for one.
fn place_of_steps(text: &str, case: &Case, offset: usize) -> Option<Span> {
    if let Some(steps) = case.number(Field::Steps) {
        return Some(steps.span).filter(|span| span.touches(Span::at(offset)));
    }
    let gap = text.get(case.number(Field::Columns)?.span.end()..offset)?;
    (!gap.is_empty() && gap.chars().all(is_space)).then_some(Span::at(offset))
}

fn lengths(snapshot: &Snapshot, case: &Case, offset: usize) -> Option<CompletionList> {
    let text = &snapshot.document().text;
    let span = place_of_steps(text, case, offset)?;
    let grid = case.grid(text)?;
    let feasible = snapshot.env.pool.feasible_lengths(&grid);
    let present = case.value(Field::Steps);
    let offer = |steps: u32, detail: &str| CompletionItem {
        sort_text: Some(format!("{steps:010}")),
        // Or the editor would hide every value that does not begin like the present one.
        filter_text: (!span.is_empty()).then(|| text[span].into()),
        ..item(snapshot, steps.to_string(), detail, span, steps.to_string())
    };
    let below = feasible.lengths().take_while(|&steps| Some(steps) < present).count();
    let count = feasible.lengths().count();
    let first = below.saturating_sub(MAX_LENGTHS / 2).min(count.saturating_sub(MAX_LENGTHS));
    let mut items = Vec::new();
    for (rank, steps) in feasible.lengths().enumerate().skip(first).take(MAX_LENGTHS) {
        let detail = match rank {
            0 => "YES, by the shortest path",
            _ if rank + 1 == count && feasible.is_complete() => "YES, by the longest path",
            _ => "YES",
        };
        items.push(offer(steps, detail));
    }
    // What is typed so far may be only a first digit. The largest such T is the one that costs a search the most.
    if let Some(no) = hard_no(&Maze { grid, steps: u32::MAX }, &feasible) {
        items.push(offer(no.steps, no.effect));
    }
    Some(CompletionList { is_incomplete: count > MAX_LENGTHS || !feasible.is_complete(), items })
}

/// Whether the cursor is on a line below the case that holds only spaces.
fn is_on_blank_line(snapshot: &Snapshot, case: &Case, offset: usize) -> bool {
    let line = snapshot.text.lines_around(Span::at(offset));
    line.start() > case.span.end() && snapshot.document().text[line].chars().all(is_space)
}

fn lacks_terminator(snapshot: &Snapshot, index: usize) -> bool {
    index + 1 == snapshot.document().entries.len()
}

fn grid(snapshot: &Snapshot, index: usize, offset: usize) -> Option<CompletionItem> {
    let document = snapshot.document();
    let case = &document.cases()[index];
    if case.row_count() > 0 || case.value(Field::Steps).is_none() {
        return None;
    }
    let rows = case.value(Field::Rows)?;
    let columns = case.value(Field::Columns)?;
    let mut text = open_rows(rows, columns, &[Tile::Start, Tile::Door])?;
    if lacks_terminator(snapshot, index) {
        text = format!("{text}\n{TERMINATOR}");
    }
    let line = snapshot.text.lines_around(Span::at(offset));
    if line.end() == document.text.len() {
        text.push('\n');
    }
    let span = if is_on_blank_line(snapshot, case, offset) {
        text.remove(0);
        line
    } else {
        let rest = Span::new(case.span.end(), line.end());
        if !rest.touches(Span::at(offset)) || !document.text[rest].chars().all(is_space) {
            return None;
        }
        rest
    };
    let item = item(snapshot, format!("{rows}×{columns} grid"), "open cells, with S and D", span, text);
    Some(CompletionItem { filter_text: (!span.is_empty()).then(|| document.text[span].into()), ..item })
}

fn terminator(snapshot: &Snapshot, index: usize, offset: usize) -> Option<CompletionItem> {
    let case = &snapshot.document().cases()[index];
    let fits = lacks_terminator(snapshot, index) && case.row_count() > 0 && is_on_blank_line(snapshot, case, offset);
    fits.then(|| item(snapshot, TERMINATOR.into(), "the end of the input", Span::at(offset), TERMINATOR.into()))
}
