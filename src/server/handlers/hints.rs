//! Inlay hints: the verdict after each header, and its drawing after the rows. An empty file gets the format.

use serde_json::{Value, json};
use tower_lsp::lsp_types::{InlayHint, InlayHintKind, InlayHintLabel, Range};
use unicode_width::UnicodeWidthStr;

use super::paths::is_on_grid;
use super::{MAX_ITEMS, caption, drawing, in_view};
use crate::render::{Drawing, Marking, side_by_side};
use crate::server::snapshot::Snapshot;
use crate::syntax::{Case, Span};

/// Where the hints of a judge-sized case begin, so that they line up down the whole file.
const COLUMN: usize = 9;
/// The least space between a line and its hint, so that the two are not read as one row.
const GAP: usize = 2;
/// A line of more bytes than this is left out when hints are lined up.
const LONG_LINE: usize = 120;
/// A verdict is not lined up any further right, where it would leave the window.
const MAX_VERDICT_COLUMN: usize = 42;
/// The server is not told the real width, and this is the most common.
const TAB_WIDTH: usize = 4;
/// A tall case repeats its verdict this often, so that one is in view even in a terminal of 24 lines.
const ROWS_PER_VERDICT: usize = 20;
const FORMAT: &str = "Type N M T and N rows of . X S D, or insert an example";

/// A text that goes at the end of a line, or of the first part of one.
struct Hint {
    after: Span,
    text: String,
    /// What our own clients read. See docs/protocol.md.
    data: Value,
}

pub fn hints(snapshot: &Snapshot, range: Range) -> Vec<InlayHint> {
    let wanted = snapshot.env.settings.hints;
    if wanted.verdict && snapshot.document().text.trim().is_empty() {
        let format = Hint { after: Span::at(0), text: FORMAT.into(), data: json!({"empty": true}) };
        return vec![inlay_hint(snapshot, &format, GAP, None)];
    }
    let (lines, cases) = in_view(snapshot, snapshot.text.span(range));
    let of_case = |index: usize| {
        let mut hints = Vec::from_iter(wanted.verdict.then(|| verdict_hint(snapshot, index)));
        hints.retain(|hint| hint.after.touches(lines));
        hints.extend(row_hints(snapshot, index, lines).unwrap_or_default());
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
    let after = if shares_line { title } else { line };
    Hint { after, text: caption(snapshot, index), data: json!({"verdict": verdict_name(snapshot, index)}) }
}

fn verdict_name(snapshot: &Snapshot, index: usize) -> &'static str {
    let Some(cell) = &snapshot.verdict_cells()[index] else { return "invalid" };
    match cell.verdict().map(|verdict| verdict.answer()) {
        Some(Some(true)) => "yes",
        Some(Some(false)) => "no",
        Some(None) => "unknown",
        None => "solving",
    }
}

/// The pictures that are not on the grid, the legend after the first row, and the repeated verdict.
fn row_hints(snapshot: &Snapshot, index: usize, lines: Span) -> Option<Vec<Hint>> {
    let wanted = snapshot.env.settings.hints;
    let case = &snapshot.document().cases()[index];
    let is_drawn = wanted.path && case.maze()?.grid.columns() <= Drawing::MAX_COLUMNS;
    let drawing = is_drawn.then(|| drawing(snapshot, index)).flatten();
    let mut pictures = drawing.as_ref().map(Drawing::pictures).unwrap_or_default();
    let mut marking = Marking::Characters;
    if drawing.as_ref().is_some_and(|drawing| is_on_grid(snapshot, drawing)) {
        pictures.remove(0);
        marking = Marking::Tints;
    }
    let data = json!({"row": verdict_name(snapshot, index)});
    let mut hints = Vec::new();
    for row in case.rows_touching(lines).take(MAX_ITEMS) {
        let note = match row {
            0 => drawing.as_ref().and_then(|drawing| drawing.short_legend(marking)).map(|legend| format!("({legend})")),
            _ => (wanted.verdict && (row + 1) % ROWS_PER_VERDICT == 0).then(|| caption(snapshot, index)),
        };
        let picture = (!pictures.is_empty()).then(|| side_by_side(&pictures, row as u32));
        let text = picture.into_iter().chain(note).collect::<Vec<_>>().join(" ");
        if !text.is_empty() {
            hints.push(Hint {
                after: own_line(snapshot, case, row)?,
                text: text.trim_end().into(),
                data: data.clone(),
            });
        }
    }
    Some(hints)
}

/// `None` if the row shares its line with the header or the row above, where a drawing would be unreadable.
fn own_line(snapshot: &Snapshot, case: &Case, row: usize) -> Option<Span> {
    let line = snapshot.text.lines_around(case.row(row).span);
    let above = row.checked_sub(1).map_or(case.title(), |above| case.row(above).span);
    (!above.touches(line)).then_some(line)
}

fn lined_up(snapshot: &Snapshot, hints: Vec<Hint>, kind: Option<InlayHintKind>) -> Vec<InlayHint> {
    let width = |hint: &Hint| width_on_screen(&snapshot.document().text[hint.after]);
    let column = hints.iter().filter_map(width).map(|width| width + GAP).fold(COLUMN, usize::max);
    let padding = |hint: &Hint| {
        let column = if hint.data["verdict"].is_string() && column > MAX_VERDICT_COLUMN { COLUMN } else { column };
        width(hint).map_or(GAP, |width| column.saturating_sub(width).max(GAP))
    };
    hints.iter().map(|hint| inlay_hint(snapshot, hint, padding(hint), kind)).collect()
}

fn inlay_hint(snapshot: &Snapshot, hint: &Hint, padding: usize, kind: Option<InlayHintKind>) -> InlayHint {
    InlayHint {
        position: snapshot.text.position(hint.after.end()),
        label: InlayHintLabel::String(" ".repeat(padding) + &hint.text),
        kind,
        text_edits: None,
        tooltip: None,
        padding_left: None,
        padding_right: None,
        data: Some(hint.data.clone()),
    }
}

/// `None` for a line that is too long to line up with.
fn width_on_screen(line: &str) -> Option<usize> {
    if line.len() > LONG_LINE {
        return None;
    }
    let widths_between_tabs = line.split('\t').map(UnicodeWidthStr::width);
    widths_between_tabs.reduce(|before, after| (before + 1).next_multiple_of(TAB_WIDTH) + after)
}
