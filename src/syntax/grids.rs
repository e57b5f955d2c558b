//! Where one grid ends and the next begins, in rows that have no header between them.

use super::chars::is_line_end;
use super::row::Row;
use crate::maze::Tile;

/// Which of S and D some rows hold.
#[derive(Clone, Copy)]
struct Ends {
    has_start: bool,
    has_door: bool,
}

impl Ends {
    fn of(text: &str, rows: &[Row]) -> Self {
        let holds = |tile| rows.iter().any(|row| row.holds(text, tile));
        Self { has_start: holds(Tile::Start), has_door: holds(Tile::Door) }
    }

    fn has_both(self) -> bool {
        self.has_start && self.has_door
    }

    fn has_any(self) -> bool {
        self.has_start || self.has_door
    }
}

/// How many rows belong to a header whose N is `height`: all, unless the surplus has an S and a D of its own.
pub fn rows_of_header(text: &str, rows: &[Row], height: usize) -> usize {
    let Some((grid, surplus)) = rows.split_at_checked(height) else { return rows.len() };
    let is_second_grid = Ends::of(text, surplus).has_both() && Ends::of(text, grid).has_any();
    if is_second_grid { height } else { rows.len() }
}

/// Splits rows that have no header into grids, so that each lost header is one error.
pub fn split<'a>(text: &str, rows: &'a [Row]) -> Vec<&'a [Row]> {
    if rows.is_empty() {
        return Vec::new();
    }
    let last_with = |tile| rows.iter().rposition(|row| row.holds(text, tile));
    // A grid that began below this row would lack an S or a D.
    let last_beginning = last_with(Tile::Start).min(last_with(Tile::Door)).unwrap_or(0);
    let mut grids = Vec::new();
    let mut first = 0;
    let mut seen = Ends::of(text, &rows[..1]);
    for index in 1..=last_beginning {
        let here = Ends::of(text, &rows[index..=index]);
        if seen.has_both() && (here.has_any() || stand_apart(text, rows[index - 1], rows[index])) {
            grids.push(&rows[first..index]);
            first = index;
            seen = here;
        } else {
            seen.has_start |= here.has_start;
            seen.has_door |= here.has_door;
        }
    }
    grids.push(&rows[first..]);
    grids
}

fn stand_apart(text: &str, above: Row, below: Row) -> bool {
    let between = &text[above.span.until(below.span)];
    let line_ends = between.matches(is_line_end).count() - between.matches("\r\n").count();
    let has_line_between = line_ends > 1;
    above.width != below.width || has_line_between
}
