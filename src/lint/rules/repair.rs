//! The pieces of messages and fixes that several rules share.

use crate::lint::edit::{Edit, Fix, apply};
use crate::lint::write;
use crate::maze::{MAX_CELLS, Tile};
use crate::syntax::{Case, Document, Field, Span};
use crate::text::counted;

pub const REMOVE_STRAY_TEXT: &str = "Remove all stray text";

/// A number of rows and columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    pub height: usize,
    pub width: u32,
}

impl Shape {
    /// N and M, with 0 where the header has no number.
    pub fn promised(case: &Case) -> Self {
        let value = |field| case.value(field).unwrap_or(0);
        Self { height: value(Field::Rows) as usize, width: value(Field::Columns) }
    }

    /// What the rows make, if they agree on a width and are within the limit.
    pub fn written(case: &Case) -> Option<Self> {
        let shape = Self { height: case.row_count(), width: case.common_width()? };
        (shape.height * shape.width as usize <= MAX_CELLS).then_some(shape)
    }

    /// `2 rows of 3 cells`.
    pub fn in_words(self) -> String {
        format!("{} of {}", counted(self.height, "row"), counted(self.width, "cell"))
    }

    /// `2 3`.
    pub fn in_numbers(self) -> String {
        format!("{} {}", self.height, self.width)
    }
}

/// The place of N and M together.
pub fn size_span(case: &Case) -> Span {
    case.span_of(Field::Rows).to(case.span_of(Field::Columns))
}

/// The place of N, of M or of both: of those that differ from `shape`.
pub fn differing_numbers(case: &Case, shape: Shape) -> Span {
    let promised = Shape::promised(case);
    if promised.width == shape.width {
        case.span_of(Field::Rows)
    } else if promised.height == shape.height {
        case.span_of(Field::Columns)
    } else {
        size_span(case)
    }
}

/// Sets N and M to what the rows have.
pub fn fit_header(case: &Case) -> Option<Fix> {
    let numbers = case.number(Field::Rows)?.span.to(case.number(Field::Columns)?.span);
    let size = Shape::written(case)?.in_numbers();
    Some(Fix::new(format!("Set N and M to the grid's size, {size}"), [Edit::replace(numbers, size)]))
}

/// S and D, as far as the rows lack them.
pub fn lacking_ends(text: &str, case: &Case) -> Vec<Tile> {
    let is_lacking = |&end: &Tile| !case.rows().any(|row| row.holds(text, end));
    [Tile::Start, Tile::Door].into_iter().filter(is_lacking).collect()
}

/// `None` in the odd text where a note is all that keeps two pieces of data apart.
pub fn remove_stray_text(document: &Document) -> Option<Fix> {
    let unread = document.unread();
    let scraps = if unread.iter().any(Case::has_header_and_rows) { &[] } else { unread };
    let spans = document.notes.iter().copied().chain(scraps.iter().map(|entry| entry.span));
    let edits = write::remove(&document.text, spans);
    let after = Document::parse(apply(&document.text, &edits));
    let old_mazes = document.cases().iter().filter_map(Case::maze);
    let new_mazes = after.cases().iter().filter_map(Case::maze);
    old_mazes.eq(new_mazes).then(|| Fix::new(REMOVE_STRAY_TEXT, edits))
}
