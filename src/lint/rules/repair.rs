//! The pieces of messages and fixes that several rules share.

use crate::lint::edit::{Edit, Fix, apply};
use crate::lint::write;
use crate::maze::{MAX_CELLS, Tile};
use crate::syntax::{Case, Document, Field, Span};
use crate::text::counted;

pub const REMOVE_STRAY_TEXT: &str = "Remove all text that is not a case";

/// A number of rows and columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    pub height: usize,
    pub width: u32,
}

impl Shape {
    /// N and M, with 0 where the header has no number.
    pub fn in_header(case: &Case) -> Self {
        let value = |field| case.value(field).unwrap_or(0);
        Self { height: value(Field::Rows) as usize, width: value(Field::Columns) }
    }

    /// The size of the rows, if they all have one width and are within the limit.
    pub fn of_rows(case: &Case) -> Option<Self> {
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
    let expected = Shape::in_header(case);
    if expected.width == shape.width {
        case.span_of(Field::Rows)
    } else if expected.height == shape.height {
        case.span_of(Field::Columns)
    } else {
        size_span(case)
    }
}

/// Sets N and M to what the rows have.
pub fn fit_header(case: &Case) -> Option<Fix> {
    let numbers = case.number(Field::Rows)?.span.to(case.number(Field::Columns)?.span);
    let size = Shape::of_rows(case)?.in_numbers();
    Some(Fix::new(format!("Set N and M to the grid's size, {size}"), [Edit::replace(numbers, size)]))
}

/// Which of S and D the rows do not have.
pub fn missing_ends(text: &str, case: &Case) -> Vec<Tile> {
    let is_missing = |&end: &Tile| !case.rows().any(|row| row.holds(text, end));
    [Tile::Start, Tile::Door].into_iter().filter(is_missing).collect()
}

/// `None` if removing a note would join two pieces of data, and so change a case.
pub fn remove_stray_text(document: &Document) -> Option<Fix> {
    let unread = document.unread();
    let unread_text = if unread.iter().any(Case::has_header_and_rows) { &[] } else { unread };
    let spans = document.notes.iter().copied().chain(unread_text.iter().map(|entry| entry.span));
    let edits = write::remove(&document.text, spans);
    let after = Document::parse(apply(&document.text, &edits));
    let old_mazes = document.cases().iter().filter_map(Case::maze);
    let new_mazes = after.cases().iter().filter_map(Case::maze);
    old_mazes.eq(new_mazes).then(|| Fix::new(REMOVE_STRAY_TEXT, edits))
}
