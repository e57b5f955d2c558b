//! What a gesture on the page does to the text. Each changes only its own case, and keeps the notes and the layout.

use serde::Deserialize;

use super::cell_edits::place;
use crate::lint::write::set_cells;
use crate::lint::{self, Edit};
use crate::maze::{Cell, Grid, Maze, Tile};
use crate::syntax::{Case, Document, Field, MAX_NUMBER, Row, Span, is_space};

const NO_SUCH_CELL: &str = "that cell is no longer in the maze";

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Gesture {
    /// Makes walls, or clears them. S and D stay.
    Paint {
        cells: Vec<PageCell>,
        wall: bool,
    },
    MoveStart {
        to: PageCell,
    },
    MoveDoor {
        to: PageCell,
    },
    /// With no `at`, these act on the last row or column.
    AddAfter {
        line: Line,
        at: Option<usize>,
    },
    Remove {
        line: Line,
        at: Option<usize>,
    },
    SetSeconds {
        seconds: u32,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Line {
    Row,
    Column,
}

/// A [`Cell`] as JSON.
#[derive(Clone, Copy, Deserialize, serde::Serialize)]
pub struct PageCell {
    pub row: u32,
    pub column: u32,
}

impl PageCell {
    fn inside(self, grid: &Grid) -> Result<Cell, &'static str> {
        let is_inside = self.row < grid.rows() && self.column < grid.columns();
        is_inside.then_some(Cell::new(self.row, self.column)).ok_or(NO_SUCH_CELL)
    }
}

/// The error says why the gesture cannot be made.
pub fn edits(document: &Document, index: usize, gesture: Gesture) -> Result<Vec<Edit>, &'static str> {
    let case = document.cases().get(index).ok_or("that case is no longer in the file")?;
    let maze = case.maze().ok_or("this case has errors. Fix them before you draw")?;
    let (text, grid) = (&document.text, &maze.grid);
    match gesture {
        Gesture::Paint { cells, wall } => {
            let (old, new) = if wall { (Tile::Open, Tile::Wall) } else { (Tile::Wall, Tile::Open) };
            let mut is_painted = vec![false; grid.tiles().len()];
            for cell in cells {
                is_painted[grid.index(cell.inside(grid)?)] = true;
            }
            Ok(set_cells(text, case, |cell, _| (is_painted[grid.index(cell)] && grid.tile(cell) == old).then_some(new)))
        }
        Gesture::MoveStart { to } => Ok(place(text, case, to.inside(grid)?, Tile::Start)),
        Gesture::MoveDoor { to } => Ok(place(text, case, to.inside(grid)?, Tile::Door)),
        Gesture::AddAfter { line, at } => Resize::new(grid, line, at, true)?.edits(document, index, maze),
        Gesture::Remove { line, at } => Resize::new(grid, line, at, false)?.edits(document, index, maze),
        Gesture::SetSeconds { seconds } if seconds > MAX_NUMBER => Err("that T is too large for a 32-bit integer"),
        Gesture::SetSeconds { seconds } => Ok(vec![Edit::replace(case.span_of(Field::Steps), seconds.to_string())]),
    }
}

/// Adds a row or column after the one `at`, or removes that one.
struct Resize {
    line: Line,
    at: usize,
    adds: bool,
}

impl Resize {
    fn new(grid: &Grid, line: Line, at: Option<usize>, adds: bool) -> Result<Self, &'static str> {
        let count = if line == Line::Row { grid.rows() } else { grid.columns() } as usize;
        let at = at.unwrap_or(count - 1);
        if at < count { Ok(Self { line, at, adds }) } else { Err(NO_SUCH_CELL) }
    }

    fn edits(&self, document: &Document, index: usize, maze: &Maze) -> Result<Vec<Edit>, &'static str> {
        let case = &document.cases()[index];
        let grid = self.applied_to(&maze.grid)?;
        let (field, count) = match self.line {
            Line::Row => (Field::Rows, grid.rows()),
            Line::Column => (Field::Columns, grid.columns()),
        };
        let mut edits = vec![Edit::replace(case.span_of(field), count.to_string())];
        let mut new_rows = grid.tiles().chunks(grid.columns() as usize);
        let old_rows = maze.grid.tiles().chunks(maze.grid.columns() as usize);
        for (number, (row, old_tiles)) in case.rows().zip(old_rows).enumerate() {
            let is_chosen = self.line == Line::Row && number == self.at;
            if is_chosen && !self.adds {
                let with_before = separator(document, case, number).map(|before| before.to(row.span));
                let with_after = || separator(document, case, number + 1).map(|after| row.span.to(after));
                edits.push(Edit::replace(with_before.or_else(with_after).unwrap_or(row.span), ""));
                continue;
            }
            if let Some(tiles) = new_rows.next().filter(|&tiles| tiles != old_tiles) {
                edits.push(Edit::replace(row.span, written_like(&document.text, row, tiles)));
            }
            if is_chosen && let Some(tiles) = new_rows.next() {
                let separator =
                    separator(document, case, case.row_count() - 1).map_or("\n", |span| &document.text[span]);
                let new_row = separator.to_owned() + &written_like(&document.text, row, tiles);
                edits.push(Edit::insert(end_with_note(document, row), new_row));
            }
        }
        // People lay cases out in many ways, so the result is read again before it is offered.
        let edited = Document::parse(lint::apply(&document.text, &edits));
        let resized = Maze { grid, steps: maze.steps };
        let mazes = document
            .cases()
            .iter()
            .enumerate()
            .map(|(at, case)| if at == index { Some(&resized) } else { case.maze() });
        if edited.cases().iter().map(Case::maze).eq(mazes) {
            Ok(edits)
        } else {
            Err("this case is written in an unusual way. Run Format Document, and try again")
        }
    }

    /// If S or D is removed, it moves to the nearest cell that is left.
    fn applied_to(&self, grid: &Grid) -> Result<Grid, &'static str> {
        let mut rows: Vec<Vec<Tile>> = grid.tiles().chunks(grid.columns() as usize).map(Vec::from).collect();
        match (self.line, self.adds) {
            (Line::Row, true) => rows.insert(self.at + 1, vec![Tile::Open; grid.columns() as usize]),
            (Line::Row, false) => _ = rows.remove(self.at),
            (Line::Column, true) => rows.iter_mut().for_each(|row| row.insert(self.at + 1, Tile::Open)),
            (Line::Column, false) => rows.iter_mut().for_each(|row| _ = row.remove(self.at)),
        }
        let columns = rows.first().map_or(0, Vec::len) as u32;
        let mut tiles = rows.concat();
        for (end, was_at) in [(Tile::Start, grid.start()), (Tile::Door, grid.door())] {
            if tiles.contains(&end) {
                continue;
            }
            let free = tiles.iter_mut().zip(0..).filter(|(tile, _)| matches!(tile, Tile::Open | Tile::Wall));
            let distance = |index: u32| Cell::new(index / columns, index % columns).manhattan(was_at);
            let nearest = free.min_by_key(|(tile, index)| (**tile == Tile::Wall, distance(*index)));
            *nearest.ok_or("a maze needs at least two cells, for S and D")?.0 = end;
        }
        Grid::new(columns, &tiles).ok_or("the maze would be too large")
    }
}

/// The tiles with the spacing that the row has between its cells.
fn written_like(text: &str, row: Row, tiles: &[Tile]) -> String {
    let after_first_cell = text[row.span].chars().skip(1);
    let spacing: String = after_first_cell.take_while(|&character| is_space(character)).collect();
    tiles.iter().map(|tile| tile.symbol().to_string()).collect::<Vec<_>>().join(&spacing)
}

/// What comes between a row and the row or header before it, such as a line end. `None` if it holds the user's words.
fn separator(document: &Document, case: &Case, row: usize) -> Option<Span> {
    let before = row.checked_sub(1).map_or(case.title(), |above| case.row(above).span);
    let between = before.until(case.rows().nth(row)?.span);
    let mut notes = notes_from(document, between.start()).take_while(|note| note.start() < between.end());
    (!notes.any(|note| document.text[note].contains(char::is_alphanumeric))).then_some(between)
}

/// The end of the row, or of the note that follows it on its line.
fn end_with_note(document: &Document, row: Row) -> usize {
    let is_beside = |note: &Span| document.text[row.span.until(*note)].chars().all(is_space);
    let has_words = |note: &Span| document.text[*note].contains(char::is_alphanumeric);
    notes_from(document, row.span.end()).next().filter(is_beside).filter(has_words).unwrap_or(row.span).end()
}

fn notes_from(document: &Document, offset: usize) -> impl Iterator<Item = Span> {
    document.notes[document.notes.partition_point(|note| note.start() < offset)..].iter().copied()
}
