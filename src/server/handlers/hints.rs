//! Inlay hints: the verdict after each header, and its drawing after the rows.

use serde_json::{Value, json};
use tower_lsp::lsp_types::{InlayHint, InlayHintKind, InlayHintLabel, Range};
use unicode_width::UnicodeWidthStr;

use super::{MAX_ITEMS, caption, drawing, in_view};
use crate::render::Drawing;
use crate::server::snapshot::Snapshot;
use crate::syntax::{Case, Span};

/// Where the hints of a judge-sized case begin, so that they line up down the whole file.
const COLUMN: usize = 9;
/// The least space between a line and its hint, so that the two are not read as one row.
const GAP: usize = 2;
/// A line of more bytes than this is left out when hints are lined up.
const LONG_LINE: usize = 120;
/// The server is not told the real width, and this is the commonest.
const TAB_WIDTH: usize = 4;
/// With more columns, a grid and its drawing side by side crowd a narrow window.
const MAX_NARROW_COLUMNS: u32 = 12;

/// A text that goes at the end of a line, or of the first part of one.
struct Hint {
    after: Span,
    text: String,
    /// What our own clients read. See docs/protocol.md.
    data: Option<Value>,
}

pub fn hints(snapshot: &Snapshot, range: Range) -> Vec<InlayHint> {
    let wanted = snapshot.env.settings.hints;
    let (lines, cases) = in_view(snapshot, snapshot.text.span(range));
    let of_case = |index: usize| {
        let mut hints = Vec::new();
        if wanted.verdict {
            hints.push(verdict_hint(snapshot, index));
            hints.retain(|hint| hint.after.touches(lines));
        }
        if wanted.path {
            hints.extend(row_hints(snapshot, index, lines).unwrap_or_default());
        }
        lined_up(snapshot, hints, kind(snapshot, index))
    };
    cases.flat_map(of_case).take(MAX_ITEMS).collect()
}

/// LSP has these two kinds, and they are all that an editor's theme can colour a hint by.
fn kind(snapshot: &Snapshot, index: usize) -> Option<InlayHintKind> {
    snapshot.answer(index).map(|is_yes| if is_yes { InlayHintKind::TYPE } else { InlayHintKind::PARAMETER })
}

fn verdict_hint(snapshot: &Snapshot, index: usize) -> Hint {
    let entries = &snapshot.document().entries;
    let title = entries[index].title();
    let line = snapshot.text.lines_around(Span::at(title.end()));
    let above = entries[..index].last();
    let below = entries.get(index + 1);
    let shares_line = [above, below].into_iter().flatten().any(|other| other.span.touches(line));
    let verdict = match &snapshot.cells()[index] {
        None => "invalid",
        Some(cell) => match cell.verdict().map(|verdict| verdict.answer()) {
            Some(Some(true)) => "yes",
            Some(Some(false)) => "no",
            Some(None) => "unknown",
            None => "solving",
        },
    };
    let after = if shares_line { title } else { line };
    Hint { after, text: caption(snapshot, index), data: Some(json!({"verdict": verdict})) }
}

fn row_hints(snapshot: &Snapshot, index: usize, lines: Span) -> Option<Vec<Hint>> {
    let case = &snapshot.document().cases()[index];
    let columns = case.maze()?.grid.columns();
    if columns > Drawing::MAX_COLUMNS {
        return None;
    }
    let drawing = drawing(snapshot, index)?;
    let data = (columns > MAX_NARROW_COLUMNS).then(|| json!({"wide": true}));
    let hint = |row: usize| {
        let mut text = drawing.row(row as u32);
        if row == 0
            && let Some(legend) = drawing.short_legend()
        {
            let width = 2 * columns as usize;
            text = format!("{text:width$} ({legend})");
        }
        Some(Hint { after: own_line(snapshot, case, row)?, text, data: data.clone() })
    };
    case.rows_touching(lines).take(MAX_ITEMS).map(hint).collect()
}

/// `None` if the row shares its line with the header or the row above, for then no drawing would be legible.
fn own_line(snapshot: &Snapshot, case: &Case, row: usize) -> Option<Span> {
    let line = snapshot.text.lines_around(case.row(row).span);
    let above = row.checked_sub(1).map_or(case.title(), |above| case.row(above).span);
    (!above.touches(line)).then_some(line)
}

fn lined_up(snapshot: &Snapshot, hints: Vec<Hint>, kind: Option<InlayHintKind>) -> Vec<InlayHint> {
    let width = |hint: &Hint| width_on_screen(&snapshot.document().text[hint.after]);
    let column = hints.iter().filter_map(width).map(|width| width + GAP).fold(COLUMN, usize::max);
    let convert = |hint: &Hint| InlayHint {
        position: snapshot.text.position(hint.after.end()),
        label: InlayHintLabel::String(" ".repeat(width(hint).map_or(GAP, |width| column - width)) + &hint.text),
        kind,
        text_edits: None,
        tooltip: None,
        padding_left: None,
        padding_right: None,
        data: hint.data.clone(),
    };
    hints.iter().map(convert).collect()
}

/// `None` for a line that is too long to line up with.
fn width_on_screen(line: &str) -> Option<usize> {
    if line.len() > LONG_LINE {
        return None;
    }
    let widths_between_tabs = line.split('\t').map(UnicodeWidthStr::width);
    widths_between_tabs.reduce(|before, after| (before + 1).next_multiple_of(TAB_WIDTH) + after)
}
