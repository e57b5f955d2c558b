//! Walls, S and D set at the cursor or over a selection. Both the actions and the commands for keys make these edits.

use crate::lint::Edit;
use crate::lint::write::set_cells;
use crate::maze::{Cell, Tile};
use crate::syntax::{Case, Document, ELLIPSIS, Span, Symbol};

/// The open cells and walls of a selection. S and D are left out, as no toggle changes them.
pub struct SelectedCells(Vec<Symbol>);

impl SelectedCells {
    /// An empty span stands for the cell at that cursor.
    pub fn new(document: &Document, selection: &[Span]) -> Self {
        let mut symbols = Vec::new();
        for &span in selection {
            if span.is_empty() {
                symbols.extend(symbol_at(document, span.start()));
                continue;
            }
            let is_selected = |symbol: &Symbol| symbol.span.start() < span.end() && span.start() < symbol.span.end();
            for case in &document.cases()[document.cases_touching(span)] {
                let rows = case.rows_touching(span).map(|row| case.row(row));
                symbols.extend(rows.flat_map(|row| row.symbols(&document.text)).filter(is_selected));
            }
        }
        symbols.retain(|symbol| matches!(symbol.tile(), Some(Tile::Open | Tile::Wall)));
        symbols.sort_by_key(|symbol| symbol.span.start());
        symbols.dedup_by_key(|symbol| symbol.span);
        Self(symbols)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Walls, unless all are walls already. So a line drawn across a wall leaves no hole in it.
    pub fn toggled_tile(&self) -> Tile {
        if self.0.iter().all(|symbol| symbol.tile() == Some(Tile::Wall)) { Tile::Open } else { Tile::Wall }
    }

    /// One edit for each run of cells, and not one for each cell of a huge grid.
    pub fn toggle(&self) -> Vec<Edit> {
        let tile = self.toggled_tile();
        let width = |symbol: &Symbol| if symbol.written == ELLIPSIS { "...".len() } else { 1 };
        let rewrite = |run: &[Symbol]| {
            let cells = run.iter().flat_map(|symbol| std::iter::repeat_n(tile.symbol(), width(symbol)));
            Edit::replace(run[0].span.to(run[run.len() - 1].span), cells.collect::<String>())
        };
        self.0.chunk_by(|left, right| left.span.end() == right.span.start()).map(rewrite).collect()
    }
}

fn symbol_at(document: &Document, offset: usize) -> Option<Symbol> {
    let case = &document.cases()[document.case_at(offset)?];
    case.cell_at(&document.text, offset).map(|(_, symbol)| symbol)
}

/// Puts the tile on the cell at the cursor, if there is one.
pub fn set_cell(text: &str, case: &Case, offset: usize, tile: Tile) -> Option<Vec<Edit>> {
    case.cell_at(text, offset).map(|(cell, _)| place(text, case, cell, tile))
}

/// Puts the tile on that cell. S and D leave their old cell open, or swap places.
pub fn place(text: &str, case: &Case, target: Cell, tile: Tile) -> Vec<Edit> {
    let is_unique = |tile: Tile| matches!(tile, Tile::Start | Tile::Door);
    let symbol = case.rows().nth(target.row as usize).and_then(|row| row.symbols(text).nth(target.column as usize));
    let Some(symbol) = symbol else { return Vec::new() };
    let displaced = symbol.tile().filter(|&present| is_unique(present) && present != tile);
    set_cells(text, case, |cell, symbol| {
        if cell == target {
            Some(tile)
        } else if is_unique(tile) && symbol.tile() == Some(tile) {
            Some(displaced.unwrap_or(Tile::Open))
        } else {
            None
        }
    })
}
