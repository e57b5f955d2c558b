//! Completion: values of T with their verdicts, a first case, a grid for a new header, and the terminator.

use tower_lsp::lsp_types::*;

use super::hard_no::{Choice, no_choices};
use crate::lint::Edit;
use crate::lint::write::{TERMINATOR, open_rows, with_line_ends_of};
use crate::maze::{Maze, Tile};
use crate::server::snapshot::Snapshot;
use crate::syntax::{Case, Field, Span, is_space};

/// Nobody scrolls through more. A longer list is cut to the values within the limits and nearest to the current T.
const MAX_LENGTHS: usize = 500;

pub fn complete(snapshot: &Snapshot, position: Position) -> CompletionList {
    let document = snapshot.document();
    let offset = snapshot.text.offset(position);
    let above = document.cases().partition_point(|case| case.span.start() <= offset).checked_sub(1);
    if let Some(list) = above.and_then(|index| lengths(snapshot, &document.cases()[index], offset)) {
        return list;
    }
    let items = match above {
        Some(index) => [grid(snapshot, index, offset), terminator(snapshot, index, offset)],
        None => [first_case(snapshot, offset), None],
    };
    // Neovim inserts only the first word of an item that is not a snippet.
    let insert_text_format = snapshot.env.client.expands_snippets.then_some(InsertTextFormat::SNIPPET);
    let items = items.into_iter().flatten().map(|item| CompletionItem { insert_text_format, ..item });
    CompletionList { is_incomplete: false, items: items.collect() }
}

fn item(snapshot: &Snapshot, label: String, detail: &str, span: Span, text: String) -> CompletionItem {
    let text = with_line_ends_of(&snapshot.document().text, vec![Edit::replace(span, text)]).remove(0).text;
    CompletionItem {
        label,
        detail: Some(detail.into()),
        // VS Code shows this on every row of its list, and `detail` only on the selected row.
        label_details: (snapshot.env.client.shows_label_details)
            .then(|| CompletionItemLabelDetails { detail: None, description: Some(detail.into()) }),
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
    let limits = &snapshot.context().config.limits.steps;
    let present = case.value(Field::Steps).unwrap_or(0);
    let mut lengths: Vec<u32> = feasible.lengths().collect();
    let shortest = lengths.first().copied();
    let longest = lengths.last().copied().filter(|_| feasible.is_complete());
    let is_incomplete = lengths.len() > MAX_LENGTHS || !feasible.is_complete();
    lengths.sort_by_key(|steps| (!limits.contains(steps), steps.abs_diff(present)));
    lengths.truncate(MAX_LENGTHS);
    lengths.sort();
    let yes = |steps: u32| match Some(steps) {
        known if known == shortest => Choice::new(steps, "YES, by the shortest path"),
        known if known == longest => Choice::new(steps, "YES, by the longest path"),
        _ => Choice::new(steps, "YES"),
    };
    let mut choices: Vec<Choice> = lengths.into_iter().map(yes).collect();
    // What is typed so far may be only a first digit. The largest NO is the one that costs a search the most.
    choices.extend(no_choices(&Maze { grid, steps: u32::MAX }, &feasible, limits, true));
    let is_outside = |choice: &Choice| !limits.contains(&choice.steps);
    choices.sort_by_key(is_outside);
    let offer = |choice: &Choice| CompletionItem {
        sort_text: Some(format!("{}{:010}", u8::from(is_outside(choice)), choice.steps)),
        // Without this, the editor would hide every value that does not begin like the present one.
        filter_text: (!span.is_empty()).then(|| text[span].into()),
        ..item(snapshot, choice.steps.to_string(), &choice.describe(limits), span, choice.steps.to_string())
    };
    Some(CompletionList { is_incomplete, items: choices.iter().map(offer).collect() })
}

/// A small case within the limits, on a blank line of a file that has none.
fn first_case(snapshot: &Snapshot, offset: usize) -> Option<CompletionItem> {
    let document = snapshot.document();
    let line = snapshot.text.lines_around(Span::at(offset));
    let is_read = document.terminator().is_none_or(|terminator| offset < terminator.span.start());
    if !document.cases().is_empty() || !is_read || !document.text[line].chars().all(is_space) {
        return None;
    }
    let limits = &snapshot.context().config.limits;
    let within = |field: Field, value: u32| value.min(*field.limit(limits).end()).max(*field.limit(limits).start());
    let (rows, columns) = (within(Field::Rows, 3), within(Field::Columns, 4));
    let cells = open_rows(rows, columns, &[Tile::Start, Tile::Door])?;
    let mut text = format!("{rows} {columns} {}{cells}", within(Field::Steps, rows + columns - 2));
    if !limits.one_case && document.terminator().is_none() {
        text = format!("{text}\n{TERMINATOR}");
    }
    if line.end() == document.text.len() {
        text.push('\n');
    }
    let item = item(snapshot, "Example case".into(), "N M T, then a grid with S and D", line, text);
    Some(CompletionItem { filter_text: (!line.is_empty()).then(|| document.text[line].into()), ..item })
}

/// Whether the cursor is on a line below the case that holds only spaces.
fn is_on_blank_line(snapshot: &Snapshot, case: &Case, offset: usize) -> bool {
    let line = snapshot.text.lines_around(Span::at(offset));
    line.start() > case.span.end() && snapshot.document().text[line].chars().all(is_space)
}

fn lacks_terminator(snapshot: &Snapshot, index: usize) -> bool {
    index + 1 == snapshot.document().entries.len() && !snapshot.context().config.limits.one_case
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
    let item = item(snapshot, format!("{rows}×{columns} grid"), "free cells, with S and D", span, text);
    Some(CompletionItem { filter_text: (!span.is_empty()).then(|| document.text[span].into()), ..item })
}

fn terminator(snapshot: &Snapshot, index: usize, offset: usize) -> Option<CompletionItem> {
    let case = &snapshot.document().cases()[index];
    let fits = lacks_terminator(snapshot, index) && case.row_count() > 0 && is_on_blank_line(snapshot, case, offset);
    fits.then(|| item(snapshot, TERMINATOR.into(), "the end of the input", Span::at(offset), TERMINATOR.into()))
}
