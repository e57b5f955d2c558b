//! `maze/svg`: the case at the cursor as an SVG document, for a view beside the text.

use tower_lsp::lsp_types::Position;

use crate::render::svg::{self, Panel};
use crate::server::lsp::extensions::Svg;
use crate::server::snapshot::Snapshot;

/// Between cases it is the one above, so that the view does not go blank while the cursor passes.
pub fn svg(snapshot: &Snapshot, position: Position) -> Option<Svg> {
    let document = snapshot.document();
    let offset = snapshot.text.offset(position);
    let above = document.cases().partition_point(|case| case.span.start() <= offset).saturating_sub(1);
    let index = document.case_at(offset).unwrap_or(above);
    let cell = snapshot.cells().get(index)?;
    snapshot.prioritize(index..index + 1);
    let number = index + 1;
    let panel = match cell {
        Some(cell) => {
            let feasible = || snapshot.env.pool.known_lengths(&cell.maze.grid);
            let verdict = cell.verdict();
            Panel::of_case(number, &cell.maze, verdict.as_deref(), feasible)
        }
        None => Panel::of_broken_case(number),
    };
    Some(Svg { version: snapshot.version, case: number, svg: svg::document(&[panel]) })
}
