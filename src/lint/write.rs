//! Edits that write or remove parts of a file, shared by fixes and editor actions.

use std::iter;

use super::edit::{self, Edit};
use super::layout;
use crate::maze::{Cell, Limits, Maze, Tile};
use crate::syntax::{Case, Document, Span, Symbol, is_line_end, is_space};

/// The most cells that an edit writes, 100 by 100. A header of a few bytes can ask for millions.
const MAX_NEW_CELLS: u64 = 10_000;

pub const TERMINATOR: &str = "0 0 0";

/// Gives the new lines in `edits` CRLF if the text uses it. Edits that remove every CR are converting the text to LF.
pub fn with_line_ends_of(text: &str, mut edits: Vec<Edit>) -> Vec<Edit> {
    let uses_crlf = text.split_once('\n').is_some_and(|(first_line, _)| first_line.ends_with('\r'));
    let kept_starts = iter::once(0).chain(edits.iter().map(|edit| edit.span.end()));
    let kept_ends = edits.iter().map(|edit| edit.span.start()).chain([text.len()]);
    if uses_crlf && kept_starts.zip(kept_ends).any(|(start, end)| text[start..end].contains('\r')) {
        for edit in &mut edits {
            edit.text = edit.text.replace("\r\n", "\n").replace('\n', "\r\n");
        }
    }
    edits
}

/// Adds `0 0 0` at the very end.
pub fn terminator(document: &Document) -> Edit {
    insert_lines(&document.text, document.text.len(), &format!("{TERMINATOR}\n"))
}

pub(super) fn remove_terminator(document: &Document) -> Vec<Edit> {
    let Some(header) = document.terminator().and_then(Case::header) else { return Vec::new() };
    // A note may stand between the zeros, and must stay.
    let has_note_inside = document.notes.iter().any(|note| header.span().contains(*note));
    if has_note_inside {
        remove(&document.text, header.numbers().iter().map(|number| number.span))
    } else {
        remove(&document.text, [header.span()])
    }
}

/// Whether removing `0 0 0` would turn a commented-out case on. Such a case counts when the file has no other header.
pub(super) fn terminator_keeps_a_case_off(document: &Document) -> bool {
    let without_terminator = || Document::parse(edit::apply(&document.text, &remove_terminator(document)));
    document.cases().is_empty() && document.unread().is_empty() && !without_terminator().entries.is_empty()
}

/// Adds cases below the others. `None` if a file may hold only one case, and would then hold more.
pub fn add_cases(document: &Document, limits: &Limits, mazes: &[Maze]) -> Option<Vec<Edit>> {
    if limits.one_case && document.cases().len() + mazes.len() > 1 {
        return None;
    }
    let mut lines: String = mazes.iter().map(Maze::to_string).collect();
    let offset = document.terminator().map_or(document.text.len(), |terminator| terminator.span.start());
    if document.terminator().is_none() && !limits.one_case {
        lines.extend([TERMINATOR, "\n"]);
    }
    let edits = if document.text.trim().is_empty() {
        // Neovim's empty buffer is one blank line, which should not stay above the cases.
        vec![Edit::replace(Span::new(0, offset), lines)]
    } else if document.is_wrapped {
        unwrap_and_insert(document, offset, &lines)
    } else {
        vec![insert_lines(&document.text, offset, &lines)]
    };
    Some(with_line_ends_of(&document.text, edits))
}

/// Cases inside a comment count only while the file has no other case, so this takes them out of the comment.
fn unwrap_and_insert(document: &Document, offset: usize, lines: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    let mut is_inserted = false;
    layout::visit(document, |_, span, replacement| {
        if !is_inserted && span.end() > offset {
            edit::push(&mut edits, Span::at(offset), lines);
            is_inserted = true;
        }
        edit::push(&mut edits, span, replacement);
    });
    if !is_inserted {
        edit::push(&mut edits, Span::at(offset), lines);
    }
    edits
}

/// Inserts whole lines, after a line end if the offset is inside a line.
fn insert_lines(text: &str, offset: usize, lines: &str) -> Edit {
    let before = text[..offset].trim_end_matches(is_space);
    let is_line_start = before.is_empty() || before.ends_with(is_line_end);
    Edit::insert(offset, if is_line_start { lines.to_owned() } else { format!("\n{lines}") })
}

/// Removes pieces of text, with the lines that they leave empty.
pub(super) fn remove(text: &str, spans: impl IntoIterator<Item = Span>) -> Vec<Edit> {
    let mut spans: Vec<Span> = spans.into_iter().collect();
    spans.sort();
    let mut joined: Vec<Span> = Vec::new();
    for span in spans {
        match joined.last_mut() {
            Some(last) if last.contains(span) => {}
            Some(last) if last.touches(span) || text[last.until(span)].chars().all(is_space) => *last = last.to(span),
            _ => joined.push(span),
        }
    }
    joined.into_iter().map(|span| removal(text, span)).collect()
}

fn removal(text: &str, span: Span) -> Edit {
    let before = text[..span.start()].trim_end_matches(is_space);
    let after = text[span.end()..].trim_start_matches(is_space);
    let with_spaces = Span::new(before.len(), text.len() - after.len());
    let starts_line = before.is_empty() || before.ends_with(is_line_end);
    let ends_line = after.is_empty() || after.starts_with(is_line_end);
    if starts_line && ends_line {
        let below = after.strip_prefix("\r\n").or(after.get(1..)).unwrap_or_default();
        Edit::replace(Span::new(with_spaces.start(), text.len() - below.len()), "")
    } else if starts_line || ends_line {
        Edit::replace(with_spaces, "")
    } else {
        // What stands on its two sides must stay apart.
        Edit::replace(with_spaces, if text[span].contains(is_line_end) { "\n" } else { " " })
    }
}

/// Rows of open cells, each after a line end, with S first and D last if they are among the `ends`.
/// `None` if there would be more than [`MAX_NEW_CELLS`], or no room for the `ends`.
pub fn open_rows(count: u32, width: u32, ends: &[Tile]) -> Option<String> {
    let total = u64::from(count) * u64::from(width);
    if total > MAX_NEW_CELLS || total < ends.len().max(1) as u64 {
        return None;
    }
    let mut tiles = vec![Tile::Open; total as usize];
    for &end in ends {
        let index = if end == Tile::Start { 0 } else { tiles.len() - 1 };
        tiles[index] = end;
    }
    let mut lines = String::new();
    for row in tiles.chunks(width as usize) {
        lines.push('\n');
        lines.extend(row.iter().map(|tile| tile.symbol()));
    }
    Some(lines)
}

/// Gives each cell the tile that `change` returns for it, if any.
pub fn set_cells(text: &str, case: &Case, mut change: impl FnMut(Cell, Symbol) -> Option<Tile>) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (row, row_index) in case.rows().zip(0..) {
        let mut changes = Vec::new();
        for (symbol, column) in row.symbols(text).zip(0..) {
            changes.push((symbol.span, change(Cell::new(row_index, column), symbol)));
        }
        // An ellipsis is three cells in one character, so it is rewritten whole.
        for character in changes.chunk_by(|(left, _), (right, _)| left == right) {
            if character.iter().any(|(_, tile)| tile.is_some()) {
                let (span, _) = character[0];
                let symbols = character.iter().map(|(_, tile)| tile.unwrap_or(Tile::Open).symbol());
                edits.push(Edit::replace(span, symbols.collect::<String>()));
            }
        }
    }
    edits
}
