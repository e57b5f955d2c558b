//! One file for each request or command. Each converts from LSP, calls the core on a snapshot, and converts back.

pub mod actions;
mod cell_edits;
pub mod commands;
pub mod completion;
pub mod formatting;
mod gestures;
mod hard_no;
pub mod hints;
pub mod hover;
pub mod initialize;
pub mod lens;
pub mod outline;
pub mod page;
pub mod paths;
pub mod settings;
pub mod solution;
pub mod stress;

use std::ops::Range;

use super::snapshot::Snapshot;
use crate::render::{Drawing, INVALID, label};
use crate::syntax::Span;

/// The longest list that a request gets. Each item takes kilobytes on its way out, and no editor shows more.
const MAX_ITEMS: usize = 50_000;

/// Such as `#2 NO: shortest path is 6`.
fn caption(snapshot: &Snapshot, case: usize) -> String {
    let verdict = match &snapshot.verdict_cells()[case] {
        Some(cell) => cell.verdict().map_or("solving…".into(), |verdict| label(&verdict)),
        None => INVALID.into(),
    };
    format!("#{} {verdict}", case + 1)
}

/// `None` for a case that is invalid or has no answer.
fn drawing(snapshot: &Snapshot, case: usize) -> Option<Drawing<'_>> {
    let cell = snapshot.verdict_cells()[case].as_ref()?;
    let verdict = cell.verdict()?;
    Drawing::of_verdict(&cell.maze, &verdict, || snapshot.env.pool.known_lengths(&cell.maze.grid))
}

/// The lines of a range that the editor shows, and the cases on them.
fn in_view(snapshot: &Snapshot, span: Span) -> (Span, Range<usize>) {
    let lines = snapshot.text.lines_around(span);
    let cases = snapshot.document().cases_touching(lines);
    let cases = cases.start..cases.end.min(cases.start + MAX_ITEMS);
    snapshot.prioritize(cases.clone());
    (lines, cases)
}
