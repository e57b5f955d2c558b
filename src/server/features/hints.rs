//! Inlay hints: the verdict after each header, and the maze drawn again after its rows.

use tower_lsp::lsp_types::{InlayHint, InlayHintLabel, Range};
use unicode_width::UnicodeWidthStr;

use super::{MAX_ITEMS, caption, in_view, rows_on};
use crate::render::Drawing;
use crate::server::protocol::HintSettings;
use crate::server::snapshot::Snapshot;
use crate::solve::Verdict;
use crate::syntax::{Case, Span};

/// Where the hints of a judge-sized case begin, so that they line up down the whole file.
const COLUMN: usize = 9;
const GAP: usize = 2;
/// A line of more bytes than this is left out when hints are lined up.
const LONG_LINE: usize = 120;
const TAB_WIDTH: usize = 4;

/// A text that goes at the end of a line, or of the first part of one.
struct Hint {
    after: Span,
    text: String,
}

pub fn hints(snapshot: &Snapshot, range: Range, wanted: HintSettings) -> Vec<InlayHint> {
    let (lines, cases) = in_view(snapshot, snapshot.text.span(range));
    let of_case = |index: usize| {
        let verdict = wanted.verdict.then(|| verdict(snapshot, index)).filter(|hint| hint.after.touches(lines));
        let drawing = wanted.path.then(|| drawing(snapshot, index, lines)).flatten().unwrap_or_default();
        lined_up(snapshot, verdict.into_iter().chain(drawing).collect())
    };
    cases.flat_map(of_case).take(MAX_ITEMS).collect()
}

fn verdict(snapshot: &Snapshot, index: usize) -> Hint {
    let (entries, text) = (&snapshot.document().entries, caption(snapshot, index));
    let title = entries[index].title();
    let line = snapshot.text.lines_around(Span::at(title.end()));
    let beside = [index.checked_sub(1), Some(index + 1)].into_iter().filter_map(|other| entries.get(other?));
    let shares_line = beside.into_iter().any(|other| other.span.touches(line));
    Hint { after: if shares_line { title } else { line }, text }
}

fn drawing(snapshot: &Snapshot, index: usize, lines: Span) -> Option<Vec<Hint>> {
    let (case, verdict) = (&snapshot.document().cases()[index], snapshot.verdict(index)?);
    let (grid, Verdict::Yes(path)) = (&case.maze()?.grid, &*verdict) else { return None };
    if grid.columns() > Drawing::MAX_COLUMNS {
        return None;
    }
    let drawing = Drawing::new(grid, path);
    let hint = |row: usize| Some(Hint { after: own_line(snapshot, case, row)?, text: drawing.row(row as u32) });
    rows_on(case, lines).take(MAX_ITEMS).map(hint).collect()
}

/// `None` if the row shares its line with the header or the row above, for then no drawing would be legible.
fn own_line(snapshot: &Snapshot, case: &Case, row: usize) -> Option<Span> {
    let line = snapshot.text.lines_around(case.rows[row].span);
    let above = row.checked_sub(1).map_or(case.title(), |above| case.rows[above].span);
    (!above.touches(line)).then_some(line)
}

fn lined_up(snapshot: &Snapshot, hints: Vec<Hint>) -> Vec<InlayHint> {
    let width = |hint: &Hint| {
        let line = Some(&snapshot.document().text[hint.after]).filter(|line| line.len() <= LONG_LINE)?;
        line.split('\t').map(UnicodeWidthStr::width).reduce(|at, more| (at + 1).next_multiple_of(TAB_WIDTH) + more)
    };
    let column = hints.iter().filter_map(width).map(|width| width + GAP).fold(COLUMN, usize::max);
    let convert = |hint: &Hint| InlayHint {
        position: snapshot.text.position(hint.after.end()),
        label: InlayHintLabel::String(" ".repeat(width(hint).map_or(GAP, |width| column - width)) + &hint.text),
        kind: None,
        text_edits: None,
        tooltip: None,
        padding_left: None,
        padding_right: None,
        data: None,
    };
    hints.iter().map(convert).collect()
}
