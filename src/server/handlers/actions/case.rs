//! Actions on the case at the cursor: another T, other cells, or more time.

use std::time::Duration;

use serde_json::json;
use tower_lsp::lsp_types::{CodeAction, CodeActionKind};

use super::ActionContext;
use crate::lint::{Edit, Fix};
use crate::maze::Tile;
use crate::server::handlers::cell_edits::{SelectedCells, set_cell};
use crate::server::handlers::commands;
use crate::server::handlers::hard_no::{Choice, no_choices};
use crate::server::snapshot::Snapshot;
use crate::solve::nearest_yes;
use crate::syntax::{Case, Document, Field, Span};

const KIND: CodeActionKind = CodeActionKind::REFACTOR_REWRITE;
/// Each further try gets this many times as long. A smaller step would rarely decide what the last try could not.
const LONGER: u32 = 5;
/// The budget of the command line, so that "Try longer" is worth a click even after a tiny one.
const LEAST_SECOND_TRY: Duration = Duration::from_secs(10);
/// A selection of more bytes is one to copy, and its edit would be made again at each move of its end.
const LONGEST_SELECTION: usize = 16_384;

pub fn actions(context: &ActionContext) -> Vec<CodeAction> {
    let document = context.snapshot.document();
    let offset = context.span.start();
    let case = document.case_at(offset);
    let mut actions = Vec::from_iter(case.and_then(|index| solve_longer(context, index)));
    if !context.wants(&KIND) {
        return actions;
    }
    let mut fixes = case.map_or_else(Vec::new, |index| other_steps(context.snapshot, index));
    if let Some(toggle) = toggle_selection(document, context.span) {
        fixes.insert(0, toggle);
    } else if let Some(index) = case {
        fixes.extend(other_tiles(&document.text, &document.cases()[index], offset));
    }
    actions.extend(fixes.into_iter().map(|fix| context.editing(KIND, fix)));
    actions
}

pub fn solve_longer(context: &ActionContext, index: usize) -> Option<CodeAction> {
    let had = context.snapshot.verdict_cells()[index].as_ref()?.gave_up_after()?;
    let seconds = had.saturating_mul(LONGER).max(LEAST_SECOND_TRY).as_secs();
    let title = format!("Try longer: solve for up to {seconds} s");
    Some(context.running(CodeActionKind::QUICKFIX, title, commands::SOLVE_LONGER, json!([index, seconds])))
}

/// The nearest values of T that change the verdict, and one that makes a hard NO.
fn other_steps(snapshot: &Snapshot, index: usize) -> Vec<Fix> {
    let Some(cell) = &snapshot.verdict_cells()[index] else { return Vec::new() };
    let Some(steps) = snapshot.document().cases()[index].number(Field::Steps) else { return Vec::new() };
    snapshot.prioritize(index..index + 1);
    let feasible = snapshot.env.pool.feasible_lengths(&cell.maze.grid);
    let limits = &snapshot.context().config.limits.steps;
    let is_yes = cell.answer() == Some(true);
    let mut choices = Vec::new();
    if !is_yes {
        let mut nearest = nearest_yes(cell.maze.steps, feasible.lengths().filter(|steps| limits.contains(steps)));
        if nearest == [None, None] {
            nearest = nearest_yes(cell.maze.steps, feasible.lengths());
        }
        choices.extend(nearest.into_iter().flatten().map(|steps| Choice::new(steps, "YES")));
    }
    choices.extend(no_choices(&cell.maze, &feasible, limits, is_yes || !limits.contains(&cell.maze.steps)));
    choices.sort_by_key(|choice| !limits.contains(&choice.steps));
    let as_fix = |choice: Choice| {
        let title = format!("Set T to {}, which gives {}", choice.steps, choice.describe(limits));
        Fix::new(title, [Edit::replace(steps.span, choice.steps.to_string())])
    };
    choices.into_iter().map(as_fix).collect()
}

/// `None` unless several cells are selected. In Helix the cursor itself is a selection of one.
fn toggle_selection(document: &Document, selection: Span) -> Option<Fix> {
    if selection.len() > LONGEST_SELECTION {
        return None;
    }
    let cells = SelectedCells::new(document, &[selection]);
    if cells.count() < 2 {
        return None;
    }
    let makes_walls = cells.toggled_tile() == Tile::Wall;
    let title = if makes_walls { "Make the selected cells walls" } else { "Clear the selected walls" };
    Some(Fix::new(title, cells.toggle()))
}

fn other_tiles(text: &str, case: &Case, offset: usize) -> Vec<Fix> {
    const MOVE_START: (&str, Tile) = ("Move S here", Tile::Start);
    const MOVE_DOOR: (&str, Tile) = ("Move D here", Tile::Door);
    let present = case.cell_at(text, offset).and_then(|(_, symbol)| symbol.tile());
    let choices: &[(&str, Tile)] = match present {
        Some(Tile::Open) => &[("Make this cell a wall", Tile::Wall), MOVE_START, MOVE_DOOR],
        Some(Tile::Wall) => &[("Clear this wall", Tile::Open), MOVE_START, MOVE_DOOR],
        Some(Tile::Start) => &[("Move D here, swapping it with S", Tile::Door)],
        Some(Tile::Door) => &[("Move S here, swapping it with D", Tile::Start)],
        None => &[],
    };
    let fix = |&(title, tile): &(&str, Tile)| Some(Fix::new(title, set_cell(text, case, offset, tile)?));
    choices.iter().filter_map(fix).collect()
}
