//! Edits that write or remove parts of a file, shared by fixes and editor actions.

use super::{Edit, format, layout};
use crate::maze::{Cell, Maze, Tile};
use crate::syntax::{Case, Document, Span, Symbol, is_line_end, is_space};

/// The most cells that an action types for the user.
const MAX_NEW_CELLS: u64 = 100_000;

pub const TERMINATOR: &str = "0 0 0";

/// Adds `0 0 0` at the very end.
pub fn terminator(document: &Document) -> Edit {
    lines_at(&document.text, document.text.len(), &format!("{TERMINATOR}\n"))
}

/// Adds cases below the others.
pub fn append(document: &Document, mazes: &[Maze]) -> Vec<Edit> {
    let cases: String = mazes.iter().map(Maze::to_string).collect();
    let (offset, lines) = match document.terminator() {
        Some(terminator) => (terminator.span.start(), cases),
        None => (document.text.len(), format!("{cases}{TERMINATOR}\n")),
    };
    // Neovim's empty buffer is one blank line.
    if document.text.trim().is_empty() {
        return vec![Edit::replace(Span::new(0, offset), lines)];
    }
    if !document.is_wrapped {
        return vec![lines_at(&document.text, offset, &lines)];
    }
    // A header in plain sight would turn the wrapped cases into mere comments, so they are unwrapped.
    let (mut edits, mut lines) = (Vec::new(), Some(lines));
    layout::visit(document, |_, span, text| {
        if let Some(lines) = lines.take_if(|_| span.end() > offset) {
            format::push(&mut edits, Span::at(offset), &lines);
        }
        format::push(&mut edits, span, text);
    });
    if let Some(lines) = lines {
        format::push(&mut edits, Span::at(offset), &lines);
    }
    edits
}

/// Inserts whole lines, beginning a new one first if need be.
fn lines_at(text: &str, offset: usize, lines: &str) -> Edit {
    let before = text[..offset].trim_end_matches(is_space);
    let is_line_start = before.is_empty() || before.ends_with(is_line_end);
    Edit::insert(offset, if is_line_start { lines.to_owned() } else { format!("\n{lines}") })
}

/// Removes pieces of text, with the lines that they leave empty.
pub(super) fn remove(text: &str, spans: impl IntoIterator<Item = Span>) -> Vec<Edit> {
    let mut spans: Vec<Span> = spans.into_iter().collect();
    spans.sort();
    spans.dedup_by(|next, kept| {
        let is_attached = next.start() <= kept.end() || text[kept.until(*next)].chars().all(is_space);
        if is_attached && next.end() > kept.end() {
            *kept = kept.to(*next);
        }
        is_attached
    });
    spans.into_iter().map(|span| removal(text, span)).collect()
}

fn removal(text: &str, span: Span) -> Edit {
    let before = text[..span.start()].trim_end_matches(is_space);
    let after = text[span.end()..].trim_start_matches(is_space);
    let wide = Span::new(before.len(), text.len() - after.len());
    match (before.is_empty() || before.ends_with(is_line_end), after.is_empty() || after.starts_with(is_line_end)) {
        (true, true) => {
            let below = after.strip_prefix("\r\n").or(after.get(1..)).unwrap_or_default();
            Edit::replace(Span::new(wide.start(), text.len() - below.len()), "")
        }
        (false, false) => Edit::replace(wide, if text[span].contains(is_line_end) { "\n" } else { " " }),
        _ => Edit::replace(wide, ""),
    }
}

/// Rows of open cells, each after a line end, with S first and D last if they are wanted.
pub fn open_rows(count: u32, width: u32, ends: &[Tile]) -> Option<String> {
    let total = u64::from(count) * u64::from(width);
    if total > MAX_NEW_CELLS || total < ends.len().max(1) as u64 {
        return None;
    }
    let mut cells = vec![Tile::Open; total as usize];
    for &end in ends {
        cells[if end == Tile::Start { 0 } else { total as usize - 1 }] = end;
    }
    let lines = cells.chunks(width as usize).map(|row| row.iter().map(|tile| tile.symbol()));
    Some(lines.flat_map(|row| std::iter::once('\n').chain(row)).collect())
}

/// Gives each cell the tile that `change` returns for it, if any.
pub fn set_cells(text: &str, case: &Case, mut change: impl FnMut(Cell, Symbol) -> Option<Tile>) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (row, index) in case.rows.iter().zip(0..) {
        let cells =
            row.symbols(text).zip(0..).map(|(symbol, column)| (symbol, change(Cell::new(index, column), symbol)));
        // An ellipsis is three cells in one character, so it is rewritten whole.
        for written in cells.collect::<Vec<_>>().chunk_by(|(a, _), (b, _)| a.span == b.span) {
            if written.iter().any(|(_, tile)| tile.is_some()) {
                let tiles = written.iter().map(|(_, tile)| tile.unwrap_or(Tile::Open).symbol());
                edits.push(Edit::replace(written[0].0.span, tiles.collect::<String>()));
            }
        }
    }
    edits
}
