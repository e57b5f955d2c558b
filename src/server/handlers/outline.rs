//! Document symbols, which make the outline a table of results, and folding ranges.

use tower_lsp::lsp_types::*;

use super::{MAX_ITEMS, caption};
use crate::server::snapshot::{REQUEST_WAIT, Snapshot};
use crate::syntax::Case;

/// Editors ask for the symbols after every edit, and tower-lsp turns them into JSON on the thread that applies edits.
const MAX_SYMBOLS: usize = 10_000;

#[expect(deprecated, reason = "the structs cannot be built without their `deprecated` field")]
pub fn symbols(snapshot: &Snapshot) -> DocumentSymbolResponse {
    snapshot.wait_for_verdicts(REQUEST_WAIT);
    let nested = |(index, case): (usize, &Case)| DocumentSymbol {
        name: caption(snapshot, index),
        detail: case.maze().map(|maze| format!("{}×{}, T = {}", maze.grid.rows(), maze.grid.columns(), maze.steps)),
        kind: snapshot.env.client.case_symbol,
        range: snapshot.text.range(case.span),
        selection_range: snapshot.text.range(case.title()),
        tags: None,
        deprecated: None,
        children: None,
    };
    let flat = |DocumentSymbol { name, kind, range, .. }| SymbolInformation {
        name,
        kind,
        location: Location::new(snapshot.uri.clone(), range),
        tags: None,
        deprecated: None,
        container_name: None,
    };
    let symbols = snapshot.document().cases().iter().enumerate().take(MAX_SYMBOLS).map(nested);
    if snapshot.env.client.nests_symbols {
        DocumentSymbolResponse::Nested(symbols.collect())
    } else {
        DocumentSymbolResponse::Flat(symbols.map(flat).collect())
    }
}

pub fn folds(snapshot: &Snapshot) -> Vec<FoldingRange> {
    let fold = |case: &Case| {
        let start_line = snapshot.text.line_of(case.span.start()) as u32;
        let end_line = snapshot.text.line_of(case.span.end()) as u32;
        (start_line < end_line).then(|| FoldingRange { start_line, end_line, ..Default::default() })
    };
    snapshot.document().entries.iter().filter_map(fold).take(MAX_ITEMS).collect()
}
