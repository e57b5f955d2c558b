//! The repairs for a case that has no verdict.

use super::flaw_words::{span, tile_name};
use super::{Edit, Fix, write};
use crate::maze::{Cell, Tile};
use crate::syntax::{BadNumber, Case, Field, Flaw, Row, Span, Symbol, narrow};
use crate::text::{counted, quoted};

pub fn fixes(text: &str, case: &Case, flaw: Flaw) -> Vec<Fix> {
    let broken = Broken { text, case };
    let here = span(case, flaw);
    let fixes = match flaw {
        Flaw::TooManyErrors => Vec::new(),
        Flaw::MissingHeader => vec![broken.add_header()],
        Flaw::MissingNumber => vec![broken.complete_header()],
        Flaw::ExtraNumber => vec![Some(Fix::new("Keep the first three numbers", write::remove(text, [here])))],
        Flaw::BadNumber(Field::Steps, why) => vec![broken.split_steps(here).or_else(|| broken.repair_steps(here, why))],
        Flaw::ZeroSize if case.rows.is_empty() => {
            vec![Some(Fix::new("Remove this header", write::remove(text, [case.span])))]
        }
        Flaw::BadNumber(..) | Flaw::ZeroSize | Flaw::TooLarge => vec![broken.fit_header()],
        Flaw::SwappedSize => vec![broken.fit_header().map(|fix| Fix { title: "Swap N and M".into(), ..fix })],
        Flaw::WrongSize => vec![broken.fit_header(), broken.fit_rows()],
        Flaw::Unfinished => vec![broken.fit_header().filter(|_| broken.lacking().is_empty()), broken.add_rows()],
        Flaw::RowWidth(row) => vec![broken.fit_row(case.rows[row])],
        Flaw::RowBreaks(_) => vec![broken.break_rows()],
        Flaw::ExtraRow(row) => vec![broken.remove_rows(row)],
        Flaw::UnknownCell { first, count, likely } => {
            let others = [Tile::Wall, Tile::Open].into_iter().filter(|&tile| tile != likely);
            [likely].into_iter().chain(others).map(|tile| Some(broken.replace_all(first, count, tile))).collect()
        }
        Flaw::Missing(_) => vec![broken.place_ends()],
        Flaw::Repeated { tile, first, second } => {
            let keep = |kept, which| Some(broken.keep(tile, kept, which));
            vec![broken.turn_into_other_end(second), keep(second, "this"), keep(first, "the first")]
        }
    };
    fixes.into_iter().flatten().filter(|fix| !fix.edits.is_empty()).collect()
}

struct Broken<'a> {
    text: &'a str,
    case: &'a Case,
}

impl Broken<'_> {
    /// `N M` as the rows have them.
    fn real_size(&self) -> Option<String> {
        let (height, width) = (self.case.rows.len(), self.case.common_width()?);
        (height * width as usize <= crate::maze::MAX_CELLS).then(|| format!("{height} {width}"))
    }

    /// A T to start from: one that parity allows.
    fn plausible_steps(&self) -> u32 {
        self.case.grid(self.text).map_or(1, |grid| grid.manhattan())
    }

    /// S and D, as far as the rows lack them.
    fn lacking(&self) -> Vec<Tile> {
        let holds = |end| self.case.symbols(self.text).any(|symbol| symbol.tile() == Some(end));
        [Tile::Start, Tile::Door].into_iter().filter(|&end| !holds(end)).collect()
    }

    fn add_header(&self) -> Option<Fix> {
        let header = format!("{} {}", self.real_size()?, self.plausible_steps());
        Some(Fix::new(format!("Add the header {header}"), [Edit::insert(self.case.span.start(), header + "\n")]))
    }

    fn complete_header(&self) -> Option<Fix> {
        let header = self.case.header.as_ref()?;
        if self.case.rows.is_empty() {
            let is_zeros = header.numbers().iter().all(|number| number.value == Ok(0));
            return is_zeros.then(|| Fix::new("Complete 0 0 0", [Edit::replace(header.span(), write::TERMINATOR)]));
        }
        // The last number written is T, unless it is plainly part of the size.
        let size = [self.case.rows.len() as u32, self.case.common_width()?];
        let last = header.numbers().last()?.value.ok().filter(|&last| last != size[header.numbers().len() - 1]);
        let complete = format!("{} {}", self.real_size()?, last.unwrap_or_else(|| self.plausible_steps()));
        Some(Fix::new(format!("Set the header to {complete}"), [Edit::replace(header.span(), complete)]))
    }

    /// `5S..X` is T and the first row, without the line end between them.
    fn split_steps(&self, here: Span) -> Option<Fix> {
        let row = self.text[here].trim_start_matches(|c: char| c.is_ascii_digit());
        let is_row = !row.is_empty()
            && self.text[here.start()..here.end() - row.len()].parse::<i32>().is_ok()
            && row.chars().all(|c| Tile::from_symbol(c).is_some())
            && self.case.value(Field::Columns) == Some(row.len() as u32);
        is_row.then(|| Fix::new("Put the row on its own line", [Edit::insert(here.end() - row.len(), "\n")]))
    }

    fn repair_steps(&self, here: Span, why: BadNumber) -> Option<Fix> {
        let written = self.text[here].chars().map(narrow).skip_while(|c| !c.is_ascii_digit());
        let digits: String = written.take_while(char::is_ascii_digit).collect();
        let kept = digits.parse::<i32>().ok().filter(|_| why != BadNumber::Overflowing);
        let steps = kept.map_or_else(|| self.plausible_steps(), i32::unsigned_abs);
        Some(Fix::new(format!("Set T to {steps}"), [Edit::replace(here, steps.to_string())]))
    }

    fn fit_header(&self) -> Option<Fix> {
        let numbers = self.case.number(Field::Rows)?.span.to(self.case.number(Field::Columns)?.span);
        let size = self.real_size()?;
        Some(Fix::new(format!("Set N and M to the grid's size, {size}"), [Edit::replace(numbers, size)]))
    }

    /// A row with M cells. Trimming takes unknown cells first, and spares S and D.
    fn resized(&self, row: Row) -> Option<Edit> {
        let width = self.case.value(Field::Columns)?;
        let mut surplus = row.width.saturating_sub(width);
        let mut symbols: Vec<Symbol> = row.symbols(self.text).collect();
        symbols.reverse();
        for kinds in [&[None][..], &[Some(Tile::Open), Some(Tile::Wall)]] {
            symbols.retain(|symbol| {
                let is_dropped = surplus > 0 && kinds.contains(&symbol.tile());
                surplus -= u32::from(is_dropped);
                !is_dropped
            });
        }
        let cells = symbols.into_iter().rev().map(spelling).chain(std::iter::repeat('.'));
        Some(Edit::replace(row.span, cells.take(width as usize).collect::<String>()))
    }

    fn fit_row(&self, row: Row) -> Option<Fix> {
        let width = self.case.value(Field::Columns)?;
        let verb = if row.width < width { "Pad" } else { "Trim" };
        Some(Fix::new(format!("{verb} the row to {}", counted(width, "cell")), self.resized(row)))
    }

    fn fit_rows(&self) -> Option<Fix> {
        let (height, width) = (self.case.value(Field::Rows)? as usize, self.case.value(Field::Columns)?);
        if self.case.common_width() == Some(width) {
            return self.remove_rows(height);
        }
        let edits = self.case.rows.iter().filter_map(|&row| self.resized(row));
        (self.case.rows.len() == height).then(|| Fix::new(format!("Give each row {}", counted(width, "cell")), edits))
    }

    fn remove_rows(&self, first: usize) -> Option<Fix> {
        let count = self.case.rows.len() - self.case.value(Field::Rows)? as usize;
        let spans = self.case.rows[first..first + count].iter().map(|row| row.span);
        Some(Fix::new(format!("Remove {}", counted(count, "extra row")), write::remove(self.text, spans)))
    }

    fn add_rows(&self) -> Option<Fix> {
        let (height, width) = (self.case.value(Field::Rows)?, self.case.value(Field::Columns)?);
        let count = height - self.case.rows.len() as u32;
        let rows = write::open_rows(count, width, &self.lacking())?;
        let short = self.case.rows.last().filter(|row| row.width < width).and_then(|&row| self.resized(row));
        let end = short.unwrap_or_else(|| Edit::insert(self.case.span.end(), ""));
        Some(Fix::new(format!("Add {}", counted(count, "row")), [Edit::replace(end.span, end.text + &rows)]))
    }

    fn break_rows(&self) -> Option<Fix> {
        let width = self.case.value(Field::Columns)?;
        let cells: Vec<char> = self.case.symbols(self.text).map(spelling).collect();
        let lines: Vec<String> = cells.chunks(width as usize).map(String::from_iter).collect();
        let (first, others) = self.case.rows.split_first()?;
        let grid = Edit::replace(others.iter().fold(first.span, |span, row| span.to(row.span)), lines.join("\n"));
        // A note between the rows would be lost.
        let is_bare = |pair: &[Row]| self.text[pair[0].span.until(pair[1].span)].trim().is_empty();
        let title = format!("Break the cells into rows of {width}");
        self.case.rows.windows(2).all(is_bare).then(|| Fix::new(title, [grid]))
    }

    fn replace_all(&self, like: Symbol, count: u32, tile: Tile) -> Fix {
        let every = if count == 1 { "" } else { "every " };
        let title = format!("Replace {every}{} with {}", quoted(&self.text[like.span]), tile_name(tile));
        Fix::new(title, self.set_cells(|_, symbol| (symbol.written == like.written).then_some(tile)))
    }

    /// S on the first open cell and D on the last, or on walls where none is open.
    fn place_ends(&self) -> Option<Fix> {
        let (lacking, width) = (self.lacking(), self.case.common_width()?);
        let cells_of = |tile| {
            let found = self.case.symbols(self.text).zip(0..).filter(move |(symbol, _)| symbol.tile() == Some(tile));
            found.map(|(_, index)| Cell::new(index / width, index % width))
        };
        let mut free: Vec<Cell> = cells_of(Tile::Open).collect();
        if free.len() < lacking.len() {
            free.extend(cells_of(Tile::Wall));
        }
        let place = |end| if end == Tile::Start { free.first() } else { free.last() };
        let names: Vec<String> = lacking.iter().map(|end| end.symbol().to_string()).collect();
        let edits = self.set_cells(|cell, _| lacking.iter().copied().find(|&end| place(end) == Some(&cell)));
        (free.len() >= lacking.len()).then(|| Fix::new(format!("Place {}", names.join(" and ")), edits))
    }

    fn keep(&self, end: Tile, kept: Symbol, which: &str) -> Fix {
        let edits = self.set_cells(|_, symbol| (symbol.tile() == Some(end) && symbol != kept).then_some(Tile::Open));
        Fix::new(format!("Keep only {which} {}", end.symbol()), edits)
    }

    fn turn_into_other_end(&self, second: Symbol) -> Option<Fix> {
        let other = *self.lacking().first()?;
        let count = self.case.symbols(self.text).filter(|symbol| symbol.tile() == second.tile()).count();
        let title = format!("Make this {}", tile_name(other));
        (count == 2).then(|| Fix::new(title, [Edit::replace(second.span, other.symbol())]))
    }

    fn set_cells(&self, change: impl FnMut(Cell, Symbol) -> Option<Tile>) -> Vec<Edit> {
        write::set_cells(self.text, self.case, change)
    }
}

/// The judge's spelling of a cell. An unknown one stays as it is.
fn spelling(symbol: Symbol) -> char {
    symbol.tile().map_or(symbol.written, Tile::symbol)
}
