//! Actions on the case at the cursor: another T, another cell, or more time.

use std::time::Duration;

use serde_json::json;
use tower_lsp::lsp_types::{CodeAction, CodeActionKind};

use super::ActionContext;
use crate::lint::write::set_cells;
use crate::lint::{Edit, Fix};
use crate::maze::Tile;
use crate::server::handlers::commands;
use crate::server::snapshot::Snapshot;
use crate::solve::{nearest_no, nearest_yes};
use crate::syntax::{Case, Field};

const KIND: CodeActionKind = CodeActionKind::REFACTOR_REWRITE;
/// Each further try gets this many times as long. A smaller step would seldom decide what the last try could not.
const LONGER: u32 = 5;
/// The budget of the command line, so that "Try longer" is worth a click even after a tiny one.
const LEAST_SECOND_TRY: Duration = Duration::from_secs(10);

pub fn actions(context: &ActionContext) -> Vec<CodeAction> {
    let document = context.snapshot.document();
    let offset = context.span.start();
    let Some(index) = document.case_at(offset) else { return Vec::new() };
    let mut actions = Vec::from_iter(solve_longer(context, index));
    if context.wants(&KIND) {
        let steps = other_steps(context.snapshot, index);
        let cells = other_cells(&document.text, &document.cases()[index], offset);
        actions.extend(steps.into_iter().chain(cells).map(|fix| context.editing(KIND, fix)));
    }
    actions
}

pub fn solve_longer(context: &ActionContext, index: usize) -> Option<CodeAction> {
    let had = context.snapshot.cells()[index].as_ref()?.gave_up_after()?;
    let seconds = had.saturating_mul(LONGER).max(LEAST_SECOND_TRY).as_secs();
    let title = format!("Try longer: solve for up to {seconds} s");
    Some(context.running(CodeActionKind::QUICKFIX, title, commands::SOLVE_LONGER, json!([index, seconds])))
}

/// The nearest values of T that turn the verdict.
fn other_steps(snapshot: &Snapshot, index: usize) -> Vec<Fix> {
    let Some(cell) = &snapshot.cells()[index] else { return Vec::new() };
    let Some(steps) = snapshot.document().cases()[index].number(Field::Steps) else { return Vec::new() };
    snapshot.prioritize(index..index + 1);
    let feasible = snapshot.env.pool.feasible_lengths(&cell.maze.grid);
    let (values, effect) = match cell.answer() {
        Some(true) => (nearest_no(&cell.maze, &feasible), "NO with parity intact"),
        _ => (nearest_yes(&cell.maze, &feasible), "YES"),
    };
    let fix = |value: u32| {
        Fix::new(format!("Set T to {value}, which gives {effect}"), [Edit::replace(steps.span, value.to_string())])
    };
    values.into_iter().flatten().map(fix).collect()
}

fn other_cells(text: &str, case: &Case, offset: usize) -> Vec<Fix> {
    let Some((here, symbol)) = case.cell_at(text, offset) else { return Vec::new() };
    let Some(present) = symbol.tile() else { return Vec::new() };
    let is_unique = |tile: Tile| matches!(tile, Tile::Start | Tile::Door);
    // S onto D, or D onto S, swaps the two.
    let left_behind = if is_unique(present) { present } else { Tile::Open };
    let set = |title: &str, tile: Tile| {
        let edits = set_cells(text, case, |cell, symbol| {
            if cell == here {
                Some(tile)
            } else if is_unique(tile) && symbol.tile() == Some(tile) {
                Some(left_behind)
            } else {
                None
            }
        });
        Fix::new(title, edits)
    };
    let toggle = match present {
        Tile::Open => set("Make this cell a wall", Tile::Wall),
        Tile::Wall => set("Open this wall", Tile::Open),
        Tile::Start => return vec![set("Move D here, swapping it with S", Tile::Door)],
        Tile::Door => return vec![set("Move S here, swapping it with D", Tile::Start)],
    };
    vec![toggle, set("Move S here", Tile::Start), set("Move D here", Tile::Door)]
}
