//! `maze/paths`: marks that a client draws over the grid's own cells.

use tower_lsp::lsp_types::Range;

use super::{MAX_ITEMS, in_view};
use crate::lint::Edit;
use crate::maze::{Cell, Direction};
use crate::render::Drawing;
use crate::server::lsp::extensions::{DrawnPath, PathMark, Paths};
use crate::server::snapshot::Snapshot;
use crate::solve::Verdict;
use crate::syntax::{Row, Span};

pub fn paths(snapshot: &Snapshot, range: Option<Range>) -> Paths {
    let document = snapshot.document();
    let text = &snapshot.text;
    let (lines, cases) = in_view(snapshot, range.map_or(Span::new(0, text.bytes()), |range| text.span(range)));
    let mut room = MAX_ITEMS;
    let path = |index: usize| {
        if room == 0 {
            return None;
        }
        let case = &document.cases()[index];
        let verdict = snapshot.verdict(index)?;
        let Verdict::Yes(path) = &*verdict else { return None };
        let drawing = Drawing::new(&case.maze()?.grid, path);
        let covers =
            case.rows_touching(lines).flat_map(|row| covers(&document.text, case.row(row), row as u32, &drawing));
        let marks: Vec<PathMark> =
            covers.take(room).map(|it| PathMark { range: text.range(it.span), text: it.text }).collect();
        room -= marks.len();
        Some(DrawnPath { range: text.range(case.span), marks })
    };
    Paths { version: snapshot.version, paths: cases.filter_map(path).collect() }
}

/// What to show in place of each stretch of a row that the path crosses.
fn covers(text: &str, row: Row, index: u32, drawing: &Drawing) -> Vec<Edit> {
    let mut covers: Vec<Edit> = Vec::new();
    let mut cover = |span: Span, line: char| {
        // Only then does one character of ours take the place of one of theirs.
        if span.is_empty() || !text[span].bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic()) {
            return;
        }
        let lines = std::iter::repeat_n(line, span.range().len());
        match covers.last_mut().filter(|last| last.span.end() == span.start()) {
            Some(last) => {
                last.span = last.span.to(span);
                last.text.extend(lines);
            }
            None => covers.push(Edit::replace(span, lines.collect::<String>())),
        }
    };
    let mut previous = Span::at(row.span.start());
    for (symbol, cell) in row.symbols(text).zip((0..).map(|column| Cell::new(index, column))) {
        if drawing.leaves(cell, Direction::Left) && previous != symbol.span {
            cover(previous.until(symbol.span), '─');
        }
        if let Some(line) = drawing.line(cell) {
            cover(symbol.span, line);
        }
        previous = symbol.span;
    }
    covers
}
