//! Inlay hints: the verdict after each header, and the maze drawn again after its rows.

use tower_lsp::lsp_types::{InlayHint, InlayHintLabel, Range};
use unicode_width::UnicodeWidthStr;

use super::{MAX_ITEMS, caption, in_view};
use crate::render::Drawing;
use crate::server::snapshot::Snapshot;
use crate::solve::Verdict;
use crate::syntax::{Case, Span};

/// Where the hints of a judge-sized case begin, so that they line up down the whole file.
const COLUMN: usize = 9;
/// The least space between a line and its hint, so that the two are not read as one row.
const GAP: usize = 2;
/// A line of more bytes than this is left out when hints are lined up.
const LONG_LINE: usize = 120;
/// The server is not told the real width, and this is the commonest.
const TAB_WIDTH: usize = 4;

/// A text that goes at the end of a line, or of the first part of one.
struct Hint {
    after: Span,
    text: String,
}

pub fn hints(snapshot: &Snapshot, range: Range) -> Vec<InlayHint> {
    let wanted = snapshot.env.settings.hints;
    let (lines, cases) = in_view(snapshot, snapshot.text.span(range));
    let of_case = |index: usize| {
        let mut hints = Vec::new();
        if wanted.verdict {
            hints.push(verdict(snapshot, index));
            hints.retain(|hint| hint.after.touches(lines));
        }
        if wanted.path {
            hints.extend(drawing(snapshot, index, lines).unwrap_or_default());
        }
        lined_up(snapshot, hints)
    };
    cases.flat_map(of_case).take(MAX_ITEMS).collect()
}

fn verdict(snapshot: &Snapshot, index: usize) -> Hint {
    let entries = &snapshot.document().entries;
    let title = entries[index].title();
    let line = snapshot.text.lines_around(Span::at(title.end()));
    let beside = [index.checked_sub(1), Some(index + 1)].into_iter().filter_map(|other| entries.get(other?));
    let shares_line = beside.into_iter().any(|other| other.span.touches(line));
    Hint { after: if shares_line { title } else { line }, text: caption(snapshot, index) }
}

fn drawing(snapshot: &Snapshot, index: usize, lines: Span) -> Option<Vec<Hint>> {
    let case = &snapshot.document().cases()[index];
    let grid = &case.maze()?.grid;
    let verdict = snapshot.verdict(index)?;
    let Verdict::Yes(path) = &*verdict else { return None };
    if grid.columns() > Drawing::MAX_COLUMNS {
        return None;
    }
    let drawing = Drawing::new(grid, path);
    let hint = |row: usize| Some(Hint { after: own_line(snapshot, case, row)?, text: drawing.row(row as u32) });
    case.rows_touching(lines).take(MAX_ITEMS).map(hint).collect()
}

/// `None` if the row shares its line with the header or the row above, for then no drawing would be legible.
fn own_line(snapshot: &Snapshot, case: &Case, row: usize) -> Option<Span> {
    let line = snapshot.text.lines_around(case.row(row).span);
    let above = row.checked_sub(1).map_or(case.title(), |above| case.row(above).span);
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
