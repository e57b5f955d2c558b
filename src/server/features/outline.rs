//! Document symbols, which make the outline a table of results, and folding ranges.

use tower_lsp::lsp_types::*;

use super::{MAX_ITEMS, caption};
use crate::pool::Patience;
use crate::server::snapshot::{REQUEST_WAIT, Snapshot};
use crate::syntax::Case;

const KIND: SymbolKind = SymbolKind::STRUCT;

#[expect(deprecated, reason = "the structs cannot be built without their `deprecated` field")]
pub fn symbols(snapshot: &Snapshot, is_nested: bool) -> DocumentSymbolResponse {
    snapshot.wait_for_verdicts(Patience::UntilDone, REQUEST_WAIT);
    let (cases, text) = (snapshot.document().cases().iter().enumerate().take(MAX_ITEMS), &snapshot.text);
    let nested = |(index, case): (usize, &Case)| DocumentSymbol {
        name: caption(snapshot, index),
        detail: case.maze().map(|maze| format!("{}×{}, T = {}", maze.grid.rows(), maze.grid.columns(), maze.steps)),
        kind: KIND,
        range: text.range(case.span),
        selection_range: text.range(case.title()),
        tags: None,
        deprecated: None,
        children: None,
    };
    let flat = |DocumentSymbol { name, range, .. }| SymbolInformation {
        name,
        kind: KIND,
        location: Location::new(snapshot.uri.clone(), range),
        tags: None,
        deprecated: None,
        container_name: None,
    };
    let symbols = cases.map(nested);
    if is_nested { symbols.collect::<Vec<_>>().into() } else { symbols.map(flat).collect::<Vec<_>>().into() }
}

pub fn folds(snapshot: &Snapshot) -> Vec<FoldingRange> {
    let fold = |case: &Case| {
        let [start_line, end_line] = [case.span.start(), case.span.end()].map(|at| snapshot.text.line_of(at) as u32);
        (start_line < end_line).then(|| FoldingRange { start_line, end_line, ..Default::default() })
    };
    snapshot.document().entries.iter().filter_map(fold).take(MAX_ITEMS).collect()
}
