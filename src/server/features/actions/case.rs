//! Actions on the case at the cursor: another T, another cell, or more time.

use std::time::Duration;

use serde_json::json;
use tower_lsp::lsp_types::{CodeAction, CodeActionKind};

use super::Place;
use crate::lint::write::set_cells;
use crate::lint::{Edit, Fix};
use crate::maze::Tile;
use crate::server::commands;
use crate::solve::{nearest_no, nearest_yes};
use crate::syntax::{Case, Field};

const KIND: CodeActionKind = CodeActionKind::REFACTOR_REWRITE;
/// Each further try gets this many times as long.
const LONGER: u32 = 5;
const LEAST_SECOND_TRY: Duration = Duration::from_secs(10);

pub fn actions(place: &Place) -> Vec<CodeAction> {
    let document = place.snapshot.document();
    let Some(index) = document.case_at(place.span.start()) else { return Vec::new() };
    let mut fixes = Vec::new();
    if place.wants(&KIND) {
        fixes.extend(other_steps(place, index).into_iter().flatten());
        fixes.extend(other_cells(&document.text, &document.cases()[index], place.span.start()).into_iter().flatten());
    }
    solve_longer(place, index).into_iter().chain(fixes.into_iter().map(|fix| place.editing(KIND, fix))).collect()
}

pub fn solve_longer(place: &Place, index: usize) -> Option<CodeAction> {
    let had = place.snapshot.slots()[index].as_ref()?.gave_up_after()?;
    let seconds = had.saturating_mul(LONGER).max(LEAST_SECOND_TRY).as_secs();
    let title = format!("Try longer: solve for up to {seconds} s");
    Some(place.running(CodeActionKind::QUICKFIX, title, commands::SOLVE_LONGER, json!([index, seconds])))
}

fn other_steps(place: &Place, index: usize) -> Option<Vec<Fix>> {
    let snapshot = place.snapshot;
    let (slot, steps) = (snapshot.slots()[index].as_ref()?, snapshot.document().cases()[index].number(Field::Steps)?);
    snapshot.attend_to(index..index + 1);
    let survey = snapshot.solver.survey(&slot.maze.grid);
    let (values, effect) = match slot.answer() {
        Some(true) => (nearest_no(&slot.maze, &survey), "NO with parity intact"),
        _ => (nearest_yes(&slot.maze, &survey), "YES"),
    };
    let fix = |value: u32| {
        Fix::new(format!("Set T to {value}, which gives {effect}"), [Edit::replace(steps.span, value.to_string())])
    };
    Some(values.into_iter().flatten().map(fix).collect())
}

fn other_cells(text: &str, case: &Case, offset: usize) -> Option<Vec<Fix>> {
    let (here, symbol) = case.cell_at(text, offset)?;
    let present = symbol.tile()?;
    let set = |title: &str, tile: Tile| {
        let is_unique = matches!(tile, Tile::Start | Tile::Door);
        // S onto D, or D onto S, swaps the two.
        let left_behind = if matches!(present, Tile::Start | Tile::Door) { present } else { Tile::Open };
        let edits = set_cells(text, case, |cell, symbol| match cell == here {
            true => Some(tile),
            false => (is_unique && symbol.tile() == Some(tile)).then_some(left_behind),
        });
        Fix::new(title, edits)
    };
    Some(match present {
        Tile::Open => vec![
            set("Make this cell a wall", Tile::Wall),
            set("Move S here", Tile::Start),
            set("Move D here", Tile::Door),
        ],
        Tile::Wall => {
            vec![set("Open this wall", Tile::Open), set("Move S here", Tile::Start), set("Move D here", Tile::Door)]
        }
        Tile::Start => vec![set("Move D here, swapping it with S", Tile::Door)],
        Tile::Door => vec![set("Move S here, swapping it with D", Tile::Start)],
    })
}
