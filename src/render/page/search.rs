//! A case's searches, in the form that the page plays.

use serde::Serialize;

use crate::maze::{Direction, Maze};
use crate::render::messages::parity_word;
use crate::render::svg::grid;
use crate::search::prunes::{Prune, Prunes, free_cells};
use crate::search::{Arrival, Obstacle, Recording, Recordings, Step};
use crate::text::counted;

/// Each step takes a byte of the page. This many hold the whole search of most 4 by 4 grids.
const MAX_STEPS: usize = 10_000;

#[derive(Serialize)]
pub struct SearchView {
    /// The index adds 1 for parity, 2 for distance and 4 for free cells.
    choices: [Choice; 8],
    recordings: [RecordingView; 2],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Choice {
    Recording(usize),
    /// Why the search never starts.
    Rejection(String),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RecordingView {
    first_steps: String,
    total_steps: Option<u64>,
    cells_entered: u64,
    escape: Option<String>,
}

impl SearchView {
    /// `None` for a grid that is too large to draw.
    pub fn new(maze: &Maze) -> Option<Self> {
        let recordings = grid::fits(&maze.grid).then(|| Recordings::new(maze, MAX_STEPS))?;
        let choice = |bits: usize| {
            let prunes = Prunes { parity: bits & 1 != 0, distance: bits & 2 != 0, free_cells: bits & 4 != 0 };
            recordings.with(prunes).map_or_else(|prune| Choice::Rejection(rejection(prune, maze)), Choice::Recording)
        };
        Some(Self { choices: std::array::from_fn(choice), recordings: recordings.both.each_ref().map(recording_view) })
    }
}

fn rejection(prune: Prune, maze: &Maze) -> String {
    let steps = maze.steps;
    let distance = maze.grid.manhattan();
    let reason = match prune {
        Prune::Parity => format!(
            "Parity prune: the distance without walls ({distance}) is {}, but T is {}.",
            parity_word(distance),
            parity_word(steps)
        ),
        Prune::Distance => {
            format!("Distance prune: D is at least {} away, but T is only {steps}.", counted(distance, "step"))
        }
        Prune::FreeCells => format!(
            "Free cells prune: T = {steps} needs {} cells, but only {} are not walls.",
            u64::from(steps) + 1,
            free_cells(maze)
        ),
    };
    format!("{reason} The answer is NO, with no search at all.")
}

fn recording_view(recording: &Recording) -> RecordingView {
    let directions = |moves: &Vec<Direction>| moves.iter().map(|&direction| digit(0, direction)).collect();
    RecordingView {
        first_steps: recording.first_steps.iter().map(|&step| step_digit(step)).collect(),
        total_steps: recording.total_steps,
        cells_entered: recording.outcome.cells_entered,
        escape: recording.escape.as_ref().map(directions),
    }
}

/// The kinds are in the order of `STEP_KINDS` in `web/replay.js`.
fn step_digit(step: Step) -> char {
    match step {
        Step::Entered(direction, Arrival::GoesOn) => digit(0, direction),
        Step::Blocked(direction, Obstacle::Wall) => digit(1, direction),
        Step::Blocked(direction, Obstacle::Edge) => digit(2, direction),
        Step::Blocked(direction, Obstacle::Trail) => digit(3, direction),
        Step::Entered(direction, Arrival::DoorTooEarly) => digit(4, direction),
        Step::Entered(direction, Arrival::OutOfTime) => digit(5, direction),
        Step::Entered(direction, Arrival::TooFar) => digit(6, direction),
        Step::Entered(direction, Arrival::Escaped) => digit(7, direction),
        Step::Back => digit(8, Direction::Up),
    }
}

fn digit(kind: u32, direction: Direction) -> char {
    char::from_digit(4 * kind + direction as u32, 36).expect("nine kinds and four directions make 36 digits")
}
