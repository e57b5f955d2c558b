use std::time::Duration;

use super::prunes::Prunes;
use super::*;
use crate::budget::Budget;
use crate::maze::{Grid, Maze, Path, Tile};
use crate::solve::solve;

fn cells(rows: &str, steps: u32) -> [u64; 2] {
    let maze = Maze::sketch(rows, steps);
    let recordings = Recordings::new(&maze, 0);
    let cells = |index: usize| recordings.both[index].outcome.cells_entered;
    [Prunes::NONE, Prunes::ALL].map(|prunes| recordings.with(prunes).map_or(0, cells))
}

#[test]
fn the_counts_are_those_of_a_search_followed_by_hand() {
    // S, then each way round to D.
    assert_eq!(cells("S./.D", 3), [5, 0], "parity");
    assert_eq!(cells("S./.D", 4), [5, 0], "free cells");
    assert_eq!(cells("S./.D", 2), [3, 3], "both stop at the first escape");
    // The plain search goes two cells to the left, and the pruned one turns back at the first.
    assert_eq!(cells("..S.D", 2), [5, 4], "distance");
}

#[test]
fn a_search_gives_up_only_if_it_needs_more_cells_than_it_may_enter() {
    let run = |steps, max_cells| {
        let outcome = Recordings::with_max_cells(&Maze::sketch("S./.D", steps), 9, max_cells).both[0].outcome;
        (outcome.cells_entered, outcome.ending)
    };
    assert_eq!([run(3, 5), run(3, 4)], [(5, Ending::NoEscape), (4, Ending::GaveUp)]);
    assert_eq!([run(2, 3), run(2, 2)], [(3, Ending::Escaped), (2, Ending::GaveUp)]);
}

#[test]
fn a_recording_agrees_with_its_own_steps_and_with_the_solver() {
    let mut rng = fastrand::Rng::with_seed(21);
    for _ in 0..500 {
        let (rows, columns) = (rng.u32(1..=4), rng.u32(2..=4));
        let mut tiles = vec![Tile::Start, Tile::Door];
        tiles.resize_with((rows * columns) as usize, || if rng.u8(..5) == 0 { Tile::Wall } else { Tile::Open });
        rng.shuffle(&mut tiles);
        let maze = Maze { grid: Grid::new(columns, &tiles).unwrap(), steps: rng.u32(0..=rows * columns) };
        let answer = solve(&maze, &Budget::new(Duration::MAX)).answer();
        let short = Recordings::new(&maze, 7);
        for (whole, short) in Recordings::new(&maze, 1 << 20).both.iter().zip(&short.both) {
            let steps = &whole.first_steps;
            let entered = steps.iter().filter(|step| matches!(step, Step::Entered(..))).count() as u64;
            assert_eq!((whole.total_steps, whole.outcome.cells_entered), (Some(steps.len() as u64), entered + 1));
            assert_eq!(short.first_steps, steps[..steps.len().min(7)], "{maze}");
            assert_eq!(Some(whole.escape.is_some()), answer, "{maze}");
            if let Some(moves) = &whole.escape {
                let mut cells = vec![maze.grid.start()];
                for &direction in moves {
                    cells.push(cells[cells.len() - 1].step(direction));
                }
                assert_eq!(Path::checked(&maze.grid, cells).map(|path| path.steps()), Some(maze.steps));
            }
        }
    }
}
