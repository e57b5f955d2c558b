//! `maze/paths`: marks that a client draws over the grid's own cells.

use tower_lsp::lsp_types::Range;

use super::{MAX_ITEMS, drawing, in_view};
use crate::maze::Cell;
use crate::render::{Drawing, Fill, Picture};
use crate::server::lsp::extensions::{CaseMarks, Mark, MarkStyle, Overlay, Paths};
use crate::server::snapshot::Snapshot;
use crate::syntax::{ELLIPSIS, Row, Span};

/// The most characters that a row and its pictures take side by side. With line numbers that is 80.
const MAX_WIDTH: usize = 75;

/// A part of a row, and how it is shown.
struct RowMark {
    span: Span,
    style: Option<MarkStyle>,
    /// Empty for a tint.
    text: String,
}

/// Whether the client shows the drawing's first picture on the grid, so that no copy belongs beside it.
pub fn is_on_grid(snapshot: &Snapshot, drawing: &Drawing) -> bool {
    let settings = snapshot.env.settings;
    match settings.overlay {
        Overlay::Fixed(is_on) => is_on,
        // A tint hides nothing. A path hides the cells, so it goes there only if it has no room beside them.
        Overlay::Auto => {
            let fits_beside = settings.hints.path && drawing.columns() as usize + drawing.width() <= MAX_WIDTH;
            drawing.paths().next().is_none() || !fits_beside
        }
    }
}

pub fn paths(snapshot: &Snapshot, range: Option<Range>, wants_reasons: bool) -> Paths {
    let document = snapshot.document();
    let text = &snapshot.text;
    let (lines, cases) = in_view(snapshot, range.map_or(Span::new(0, text.bytes()), |range| text.span(range)));
    let mut paths = Vec::new();
    let mut reasons = Vec::new();
    let mut room = MAX_ITEMS;
    for index in cases {
        let list = match snapshot.answer(index) {
            _ if room == 0 => break,
            Some(true) => &mut paths,
            Some(false) if wants_reasons => &mut reasons,
            _ => continue,
        };
        let Some(drawing) = drawing(snapshot, index) else { continue };
        if snapshot.env.settings.overlay == Overlay::Auto && !is_on_grid(snapshot, &drawing) {
            continue;
        }
        let case = &document.cases()[index];
        let picture = drawing.pictures().swap_remove(0);
        let of_row = |row: usize| row_marks(&document.text, case.row(row), row as u32, &drawing, &picture);
        let as_mark = |mark: RowMark| Mark { range: text.range(mark.span), style: mark.style, text: mark.text };
        let marks: Vec<Mark> = case.rows_touching(lines).flat_map(of_row).take(room).map(as_mark).collect();
        room -= marks.len();
        list.push(CaseMarks { range: text.range(case.span), marks });
    }
    Paths { version: snapshot.version, paths, reasons: wants_reasons.then_some(reasons) }
}

fn row_marks(text: &str, row: Row, row_index: u32, drawing: &Drawing, picture: &Picture) -> Vec<RowMark> {
    let line_style = if drawing.is_escape() { None } else { Some(MarkStyle::Path) };
    let line_over = |span: Span, line: char| {
        // Only ASCII is sure to be as wide as the line that is drawn over it.
        let is_plain = text[span].bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic());
        is_plain.then(|| RowMark { span, style: line_style, text: std::iter::repeat_n(line, span.len()).collect() })
    };
    let mut row_marks = Vec::new();
    let mut previous = Span::at(row.span.start());
    for (symbol, column) in row.symbols(text).zip(0..) {
        let cell = Cell::new(row_index, column);
        // An ellipsis is three cells in one character, which cannot show three things.
        if symbol.written == ELLIPSIS {
            previous = symbol.span;
            continue;
        }
        let spaces_before = previous.until(symbol.span);
        if picture.has_line_on_left(cell) && !spaces_before.is_empty() {
            row_marks.extend(line_over(spaces_before, '─'));
        }
        if let Some(line) = picture.path_character(cell) {
            row_marks.extend(line_over(symbol.span, line));
        }
        if let Some(fill) = drawing.fill(cell) {
            let style = if fill == Fill::Dead { MarkStyle::Dead } else { MarkStyle::Shaded };
            row_marks.push(RowMark { span: symbol.span, style: Some(style), text: String::new() });
        }
        previous = symbol.span;
    }
    joined(row_marks)
}

/// Merges neighbours of the same style.
fn joined(row_marks: Vec<RowMark>) -> Vec<RowMark> {
    let mut joined: Vec<RowMark> = Vec::new();
    for mark in row_marks {
        match joined.last_mut() {
            Some(last) if last.span.end() == mark.span.start() && last.style == mark.style => {
                last.span = last.span.to(mark.span);
                last.text += &mark.text;
            }
            _ => joined.push(mark),
        }
    }
    joined
}
