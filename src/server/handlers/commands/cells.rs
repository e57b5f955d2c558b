//! The commands that a key can be bound to: toggling walls, and moving S or D.

use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{Position, Range};

use super::edit;
use crate::lint::Edit;
use crate::maze::Tile;
use crate::server::handlers::cell_edits::{SelectedCells, set_cell};
use crate::server::lsp::errors::request_failed;
use crate::server::session::Session;
use crate::server::snapshot::Snapshot;
use crate::syntax::Span;

pub async fn toggle_walls(session: &Session, snapshot: &Snapshot, selection: Vec<Range>) -> Result<()> {
    let edits = move |snapshot: &Snapshot| {
        let spans: Vec<Span> = selection.iter().map(|&range| snapshot.text.span(range)).collect();
        let cells = SelectedCells::new(snapshot.document(), &spans);
        if cells.count() == 0 {
            return Err(request_failed("put the cursor on a cell of a grid, other than S and D"));
        }
        Ok(cells.toggle())
    };
    apply(session, snapshot, "Toggle walls".into(), edits).await
}

/// `tile` is S or D.
pub async fn move_to(session: &Session, snapshot: &Snapshot, tile: Tile, position: Position) -> Result<()> {
    let edits = move |snapshot: &Snapshot| {
        let document = snapshot.document();
        let offset = snapshot.text.offset(position);
        let case = document.case_at(offset).map(|index| &document.cases()[index]);
        let edits = case.and_then(|case| set_cell(&document.text, case, offset, tile));
        edits.ok_or_else(|| request_failed("put the cursor on a cell of a grid"))
    };
    apply(session, snapshot, format!("Move {}", tile.symbol()), edits).await
}

/// It is not tried again on a later text, where the same position may be another cell.
async fn apply(
    session: &Session,
    snapshot: &Snapshot,
    label: String,
    edits: impl FnOnce(&Snapshot) -> Result<Vec<Edit>> + Send + 'static,
) -> Result<()> {
    let edit = snapshot.read(|snapshot| edits(snapshot).map(|edits| snapshot.workspace_edit(&edits))).await??;
    if edit::apply(session, label, edit).await? {
        return Ok(());
    }
    Err(request_failed("the file changed before the edit arrived, or is read-only. Try again"))
}
