//! Turns a header and its rows into a maze, or into the flaws that make the case invalid.
//!
//! One typo must give one flaw, so a stage is skipped if it could repeat an earlier stage's error. The stages are
//! the header, then the shape and the cells, then the start and the door.

use rustc_hash::FxHashMap;

use super::chars;
use super::header::{Field, Header, NumberError};
use super::row::{Row, Symbol, common_width};
use super::span::Span;
use crate::maze::{Grid, MAX_CELLS, Maze, Tile};

/// The most flaws in a file. Two bytes of text can make a flaw, and storing it takes about 200.
pub const MAX_FLAWS: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// Reading passed [`MAX_FLAWS`] at this case, which is then the only one.
    TooManyErrors,
    MissingHeader,
    MissingNumber,
    ExtraNumber,
    BadNumber(Field, NumberError),
    ZeroSize,
    TooLarge,
    /// There are M rows of N cells.
    SwappedSize,
    /// All rows have the same width, but it is not M or there are too many rows.
    WrongSize,
    /// The case needs more rows.
    MissingRows,
    /// The row with this index has the wrong width.
    RowWidth(usize),
    /// The cells are all there, but from this row on the lines break in the wrong places.
    RowBreaks(usize),
    /// The row with this index is the first that is too many, and the rows are not all alike.
    ExtraRow(usize),
    /// The first of `count` cells written this way.
    UnknownCell {
        first: Symbol,
        count: u32,
        likely: Tile,
    },
    /// No start, or no door.
    Missing(Tile),
    /// A second start or door.
    Repeated {
        tile: Tile,
        second: Span,
    },
}

impl Flaw {
    pub(super) fn with_spans(mut self, moved: impl Fn(Span) -> Span) -> Self {
        match &mut self {
            Self::UnknownCell { first, .. } => first.span = moved(first.span),
            Self::Repeated { second, .. } => *second = moved(*second),
            _ => {}
        }
        self
    }
}

/// `tiles` is scratch space, shared between cases.
pub fn meaning(text: &str, header: Option<&Header>, rows: &[Row], tiles: &mut Vec<Tile>) -> Result<Maze, Box<[Flaw]>> {
    let [height, width, steps] = values(header).map_err(|flaw| [flaw])?;
    let mut flaws = shape_flaws(text, height as usize, width, rows);
    if flaws == [Flaw::TooLarge] {
        return Err(flaws.into());
    }
    if flaws.is_empty() && read_tiles(text, rows, tiles) {
        let grid = Grid::new(width, tiles).ok_or_else(|| end_flaws(text, rows))?;
        return Ok(Maze { grid, steps });
    }
    // A stray character that makes its row too long is one typo, so such rows are not searched for unknown cells.
    let mut rest = rows.to_vec();
    for flaw in &flaws {
        if let &(Flaw::RowWidth(row) | Flaw::ExtraRow(row)) = flaw {
            rest[row].span = Span::default();
        }
    }
    flaws.extend(unknown_cells(text, &rest));
    Err(flaws.into())
}

fn values(header: Option<&Header>) -> Result<[u32; 3], Flaw> {
    let header = header.ok_or(Flaw::MissingHeader)?;
    let mut values = [0; 3];
    for field in Field::ALL {
        let number = header.number(field).ok_or(Flaw::MissingNumber)?;
        values[field as usize] = number.value.map_err(|error| Flaw::BadNumber(field, error))?;
    }
    match values {
        _ if header.extra.is_some() => Err(Flaw::ExtraNumber),
        [0, _, _] | [_, 0, _] => Err(Flaw::ZeroSize),
        _ => Ok(values),
    }
}

fn shape_flaws(text: &str, height: usize, width: u32, rows: &[Row]) -> Vec<Flaw> {
    let expected = height as u64 * u64::from(width);
    let written: u64 = rows.iter().map(|row| u64::from(row.width)).sum();
    if expected.max(written) > MAX_CELLS as u64 {
        return vec![Flaw::TooLarge];
    }
    if rows.len() == height && common_width(rows) == Some(width) {
        return Vec::new();
    }
    let wrong_rows: Vec<usize> = (0..rows.len()).filter(|&index| rows[index].width != width).collect();
    if rows.len() == height + 1 && wrong_rows.is_empty() {
        // A word such as `odd` is taken for a row, and is then the one too many.
        let mut words = (0..rows.len()).filter(|&index| rows[index].unknown_cell(text).is_some());
        if let Some(index) = words.next()
            && words.next().is_none()
        {
            return vec![Flaw::ExtraRow(index)];
        }
    }
    let flaw = match common_width(rows) {
        Some(common) if common == width && rows.len() > height => Flaw::WrongSize,
        Some(common) if common == width => Flaw::MissingRows,
        Some(common) if rows.len() == width as usize && common as usize == height => Flaw::SwappedSize,
        Some(_) if rows.len() > 1 => Flaw::WrongSize,
        _ if written == expected && rows.len() != height => Flaw::RowBreaks(wrong_rows[0]),
        _ => return row_flaws(height, width, rows, wrong_rows),
    };
    vec![flaw]
}

/// A flaw for each of the `wrong_rows`, which have the wrong width, and one for too few rows or too many.
fn row_flaws(height: usize, width: u32, rows: &[Row], mut wrong_rows: Vec<usize>) -> Vec<Flaw> {
    let mut count_flaw = None;
    if rows.len() < height {
        // A short last row is still being typed.
        wrong_rows.pop_if(|&mut index| index + 1 == rows.len() && rows[index].width < width);
        count_flaw = Some(Flaw::MissingRows);
    } else if rows.len() == height + 1 && wrong_rows.len() == 1 {
        return vec![Flaw::ExtraRow(wrong_rows[0])];
    } else if rows.len() > height {
        wrong_rows.retain(|&index| index < height);
        count_flaw = Some(Flaw::ExtraRow(height));
    }
    wrong_rows.into_iter().map(Flaw::RowWidth).chain(count_flaw).collect()
}

/// Whether every cell is known.
fn read_tiles(text: &str, rows: &[Row], tiles: &mut Vec<Tile>) -> bool {
    tiles.clear();
    for row in rows {
        for c in text[row.span].chars() {
            match chars::tile(c) {
                Some(tile) if c == chars::ELLIPSIS => tiles.extend([tile; 3]),
                Some(tile) => tiles.push(tile),
                None if chars::is_space(c) => {}
                None => return false,
            }
        }
    }
    true
}

/// One flaw for each unknown character, however often it is used.
fn unknown_cells(text: &str, rows: &[Row]) -> Vec<Flaw> {
    let mut uses: FxHashMap<char, (Symbol, u32)> = FxHashMap::default();
    for symbol in rows.iter().flat_map(|row| row.symbols(text)).filter(|symbol| symbol.tile().is_none()) {
        uses.entry(symbol.written).or_insert((symbol, 0)).1 += 1;
    }
    let mut uses: Vec<(Symbol, u32)> = uses.into_values().collect();
    uses.sort_by_key(|(first, _)| first.span);
    let mut missing = vec![Tile::Start, Tile::Door];
    missing.retain(|&tile| !rows.iter().any(|row| row.holds(text, tile)));
    let mut flaws = Vec::new();
    for (first, count) in uses {
        // Only a character that is used once can stand for the start or the door.
        let likely = likely_tile(first.written, if count == 1 { &missing } else { &[] });
        missing.retain(|&tile| tile != likely);
        flaws.push(Flaw::UnknownCell { first, count, likely });
    }
    flaws
}

/// What other maze notations mean by a character.
fn likely_tile(written: char, missing: &[Tile]) -> Tile {
    match chars::narrow(written).to_ascii_uppercase() {
        '#' | '*' | '1' | 'W' | '|' | '×' | '█' | '■' | 'Х' | 'х' => Tile::Wall,
        '0' | 'O' | '_' | '-' | ',' | '·' | '•' | '□' => Tile::Open,
        'E' | 'G' | 'T' | 'F' if missing.contains(&Tile::Door) => Tile::Door,
        _ => missing.first().copied().unwrap_or(Tile::Open),
    }
}

/// What is wrong with S and D in a grid that is otherwise valid.
fn end_flaws(text: &str, rows: &[Row]) -> Vec<Flaw> {
    let mut repeated = Vec::new();
    let mut missing = None;
    for tile in [Tile::Start, Tile::Door] {
        let mut found = rows.iter().flat_map(|row| row.symbols(text)).filter(|symbol| symbol.tile() == Some(tile));
        match (found.next(), found.next()) {
            (None, _) => missing = missing.or(Some(Flaw::Missing(tile))),
            (Some(_), Some(second)) => repeated.push(Flaw::Repeated { tile, second: second.span }),
            (Some(_), None) => {}
        }
    }
    // Two starts and no door is one typo.
    if repeated.is_empty() { Vec::from_iter(missing) } else { repeated }
}
