//! Big grids, spent budgets and cancels.

use std::time::Duration;

use fastrand::Rng;

use super::answer;
use super::oracle::{drawn, random_grid, unlimited};
use crate::budget::{Budget, Cancel, WorkMeter};
use crate::maze::{Grid, Maze, Tile};
use crate::solve::{Reason, Verdict, feasible_lengths, solve};

/// A case that no engine can settle: a wide grid, and a T just under its bounds.
fn too_hard() -> Maze {
    let grid = random_grid(&mut Rng::with_seed(1), 150, 150, 20);
    let feasible = feasible_lengths(&grid, &Budget::new(Duration::ZERO));
    let open = grid.tiles().iter().filter(|&&tile| tile != Tile::Wall).count() as u32;
    let steps = open * 91 / 100;
    let maze = Maze { steps: steps + (steps + grid.manhattan()) % 2, grid };
    assert_eq!(feasible.verdict(&maze), None);
    maze
}

#[test]
fn a_spent_budget_gives_unknown_but_still_the_plain_proofs() {
    let maze = too_hard();
    let spent = Budget::new(Duration::ZERO);
    assert_eq!(solve(&maze, &spent), Verdict::Unknown);
    let too_long = Maze { steps: maze.steps + 10_000, ..maze.clone() };
    assert!(matches!(solve(&too_long, &spent), Verdict::No(Reason::TooFewCells { .. })));
    let too_short = Maze { steps: maze.steps % 2, ..maze };
    assert!(matches!(solve(&too_short, &spent), Verdict::No(Reason::TooShort { .. })));
}

#[test]
fn a_limit_on_work_stops_at_the_same_point_each_time() {
    let maze = too_hard();
    let budget = unlimited().with_work(200_000);
    let larger = unlimited().with_work(2_000_000);
    assert_eq!(solve(&maze, &budget), Verdict::Unknown);
    let known = |budget| feasible_lengths(&maze.grid, budget).lengths().count();
    assert_eq!(known(&budget), known(&budget));
    assert!(known(&budget) < known(&larger));
}

#[test]
fn a_cancel_ends_a_search_that_has_no_deadline() {
    let maze = too_hard();
    let cancel = Cancel::default();
    let budget = unlimited().with_cancel(cancel.clone());
    std::thread::scope(|scope| {
        let solving = scope.spawn(|| solve(&maze, &budget));
        let listing = scope.spawn(|| feasible_lengths(&maze.grid, &budget));
        std::thread::sleep(Duration::from_millis(30));
        cancel.cancel();
        assert_eq!(solving.join().unwrap(), Verdict::Unknown);
        assert!(!listing.join().unwrap().is_complete());
    });
    assert_eq!(solve(&maze, &budget), Verdict::Unknown);
    assert_eq!(feasible_lengths(&maze.grid, &budget).verdict(&maze), None);
}

#[test]
fn a_list_of_lengths_cut_short_tells_only_the_truth() {
    let mut random = Rng::with_seed(2);
    for _ in 0..20 {
        let grid = random_grid(&mut random, 16, 16, 22);
        let partial = feasible_lengths(&grid, &Budget::new(Duration::ZERO));
        let full = feasible_lengths(&grid, &unlimited());
        assert!(partial.upper_bound() >= full.upper_bound());
        assert_eq!(partial.lengths().next(), full.lengths().next());
        for maze in (0..256).map(|steps| Maze { grid: grid.clone(), steps }) {
            let expected = answer(&full.verdict(&maze).unwrap());
            assert!(partial.verdict(&maze).is_none_or(|verdict| answer(&verdict) == expected), "{maze}");
        }
    }
}

#[test]
fn with_no_time_for_the_blocks_many_lengths_are_still_known() {
    let grid = random_grid(&mut Rng::with_seed(1), 300, 300, 10);
    let feasible = feasible_lengths(&grid, &Budget::new(Duration::ZERO));
    let lengths: Vec<u32> = feasible.lengths().collect();
    assert!(lengths.len() > 1000 && !feasible.is_complete());
    let recall = |steps| feasible.verdict(&Maze { grid: grid.clone(), steps });
    for &steps in lengths.iter().step_by(lengths.len() / 10) {
        assert_eq!(answer(&recall(steps).unwrap()), "YES");
    }
    assert_eq!(recall(lengths[0] - 2), Some(Verdict::No(Reason::TooShort { shortest: lengths[0] })));
    assert_eq!(recall(lengths[0] + 100_000), None, "the cells on routes were never counted");
}

#[test]
fn every_cell_of_an_open_grid_can_be_visited() {
    let mut random = Rng::with_seed(3);
    for side in [20, 31, 64, 100] {
        let grid = random_grid(&mut random, side, side, 0);
        let feasible = feasible_lengths(&grid, &unlimited());
        assert!(feasible.is_complete());
        assert!(feasible.upper_bound() + 3 >= side * side, "{grid}");
        assert_eq!(feasible.lengths().count() as u32, (feasible.upper_bound() - grid.manhattan()) / 2 + 1);
        assert_eq!(answer(&solve(&Maze { steps: feasible.upper_bound(), grid }, &unlimited())), "YES");
    }
}

#[test]
fn long_paths_are_found_among_walls() {
    let mut random = Rng::with_seed(4);
    for (walls, percent) in [(10, 96), (20, 86)] {
        let grid = random_grid(&mut random, 100, 100, walls);
        let steps = (100 - walls) * percent;
        let maze = Maze { steps: steps + (steps + grid.manhattan()) % 2, grid };
        assert_eq!(answer(&solve(&maze, &unlimited())), "YES");
    }
}

/// The answer for the first T of the right parity from `steps`, within a fixed amount of work.
fn answer_near(grid: &Grid, steps: u32) -> &'static str {
    let maze = Maze { grid: grid.clone(), steps: steps + (steps + grid.manhattan()) % 2 };
    answer(&solve(&maze, &unlimited().with_work(100_000_000)))
}

#[test]
fn long_paths_are_found_through_rooms_with_narrow_doorways() {
    let is_wall = |row, column| row % 11 == 10 && column % 11 != 5 || column % 11 == 10 && row % 11 != 5;
    let grid = drawn(120, [(3, 3), (60, 47)], is_wall);
    assert_eq!([1200, 6000, 9000].map(|steps| answer_near(&grid, steps)), ["YES"; 3]);
}

#[test]
fn among_pillars_only_every_fourth_length_is_feasible() {
    let grid = drawn(101, [(0, 0), (100, 100)], |row, column| row % 2 == 1 && column % 2 == 1);
    assert_eq!([1500, 1502, 4600, 4602].map(|steps| answer_near(&grid, steps)), ["YES", "NO", "YES", "NO"]);
}

#[test]
fn too_much_memory_kept_spends_the_budget() {
    let budget = unlimited();
    let mut meter = WorkMeter::new(&budget);
    assert_eq!([meter.keep(0, 40 << 20), meter.keep(40 << 20, 50 << 20)], [Ok(()); 2]);
    assert!(meter.keep(0, 20 << 20).is_err() && meter.is_spent());
}

/// Rings in a row, each of which takes 3 steps or 7 on the way to the next.
fn rings(count: usize) -> Grid {
    let rows = ["S", "X", "X"].into_iter().zip([".....", "X.XX.", "X...."]).zip([".D", "XX", "XX"]);
    let rows: Vec<String> = rows.map(|((first, ring), last)| [first, &ring.repeat(count), last].concat()).collect();
    Grid::sketch(&rows.join("/")).unwrap()
}

#[test]
fn the_lengths_of_many_blocks_add_up_with_their_gaps() {
    let grid = rings(500);
    let shortest = 5 * 500 + 2;
    let feasible = feasible_lengths(&grid, &unlimited());
    assert!(feasible.lengths().eq((0..=500).map(|long_ways| shortest + 4 * long_ways)));
    let at = |extra| solve(&Maze { grid: grid.clone(), steps: shortest + extra }, &unlimited());
    assert_eq!(answer(&at(1000)), "YES");
    assert_eq!(at(1002), Verdict::No(Reason::Gap { below: shortest + 1000, above: shortest + 1004 }));
}

#[test]
fn adding_up_blocks_with_gaps_takes_work_in_step_with_their_number() {
    let grid = rings(20_000);
    let shortest = 5 * 20_000 + 2;
    assert_eq!([40_000, 40_002].map(|extra| answer_near(&grid, shortest + extra)), ["YES", "NO"]);
}

#[test]
fn a_long_corridor_needs_no_deep_stack() {
    let grid = Grid::sketch(&format!("S{}D", ".".repeat(499_999))).unwrap();
    assert_eq!(answer(&solve(&Maze { grid, steps: 500_000 }, &unlimited())), "YES");
}
