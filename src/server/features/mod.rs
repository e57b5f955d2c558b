//! One file for each feature. Each takes a snapshot, calls the core, and converts the result to LSP.

pub mod actions;
pub mod completion;
pub mod diagnostics;
pub mod formatting;
pub mod hints;
pub mod hover;
pub mod lens;
pub mod outline;
pub mod paths;

use std::ops::Range;

use super::snapshot::Snapshot;
use crate::render::{INVALID, label};
use crate::syntax::{Case, Span};

/// The longest list that a request gets. Each item takes kilobytes on its way out, and no editor shows more.
const MAX_ITEMS: usize = 50_000;

/// Such as `#2 NO: wrong parity`.
fn caption(snapshot: &Snapshot, case: usize) -> String {
    let verdict = match &snapshot.slots()[case] {
        Some(slot) => slot.verdict().map_or("solving…".into(), |verdict| label(&verdict)),
        None => INVALID.into(),
    };
    format!("#{} {verdict}", case + 1)
}

/// The lines of a range that the editor shows, and the cases on them.
fn in_view(snapshot: &Snapshot, span: Span) -> (Span, Range<usize>) {
    let lines = snapshot.text.lines_around(span);
    let cases = snapshot.document().cases_touching(lines);
    let cases = cases.start..cases.end.min(cases.start + MAX_ITEMS);
    snapshot.attend_to(cases.clone());
    (lines, cases)
}

/// The indices of a case's rows that lie on `lines`.
fn rows_on(case: &Case, lines: Span) -> Range<usize> {
    let first = case.rows.partition_point(|row| row.span.end() < lines.start());
    first..case.rows.partition_point(|row| row.span.start() <= lines.end())
}
