pub mod corpus;
mod limits;
pub mod log;
pub mod oracle;

use std::collections::BTreeSet;

use fastrand::Rng;

use super::cell_sets::{cells_on_routes, reachable_cells};
use super::lengths::LengthSet;
use super::{
    FeasibleLengths, Reason, Verdict, feasible_lengths, nearest_hard_no, shortest_distance, shortest_path, solve,
    solve_by_blocks,
};
use crate::budget::WorkMeter;
use crate::maze::{Cell, Grid, Maze, Tile};
use oracle::{Truth, is_quick_to_enumerate, lattices, random_grid, small_grids, unlimited};

/// Every T on one grid, by each way in.
fn check_grid(grid: &Grid) {
    let truth = Truth::of(grid);
    let feasible = feasible_lengths(grid, &unlimited());
    assert!(feasible.is_complete(), "{grid}");
    assert_eq!(feasible.lengths().collect::<Vec<_>>(), Vec::from_iter(truth.lengths.iter().copied()), "{grid}");
    assert_eq!(feasible.upper_bound(), truth.lengths.last().copied().unwrap_or(0), "{grid}");
    assert_eq!(shortest_distance(grid), truth.lengths.first().copied(), "{grid}");
    for steps in 0..=grid.tiles().iter().filter(|&&tile| tile != Tile::Wall).count() as u32 + 1 {
        let maze = Maze { grid: grid.clone(), steps };
        truth.check(&maze, &solve(&maze, &unlimited()));
        if maze.parity_ok() {
            truth.check(&maze, &solve_by_blocks(&maze, &unlimited()).unwrap().verdict);
        }
        let recalled = feasible.verdict(&maze).unwrap();
        truth.check(&maze, &recalled);
        assert!(!matches!(recalled, Verdict::No(Reason::NoPath | Reason::AboveBound { .. })), "{maze}");
    }
}

fn check_every_grid(rows: u32, columns: u32) {
    let count = (rows * columns) as usize;
    for walls in 0..1u32 << count {
        let open: Vec<usize> = (0..count).filter(|at| walls >> at & 1 == 0).collect();
        for (&start, &door) in open.iter().flat_map(|start| open.iter().map(move |door| (start, door))) {
            let mut tiles = vec![Tile::Wall; count];
            for &at in &open {
                tiles[at] = Tile::Open;
            }
            tiles[start] = Tile::Start;
            tiles[door] = Tile::Door;
            if let Some(grid) = Grid::new(columns, &tiles) {
                check_grid(&grid);
            }
        }
    }
}

#[test]
fn every_grid_up_to_three_by_four_agrees_with_brute_force() {
    for rows in 1..=3 {
        for columns in 1..=4 {
            check_every_grid(rows, columns);
        }
    }
    for columns in 1..=2 {
        check_every_grid(4, columns);
    }
}

#[test]
fn random_grids_agree_with_brute_force() {
    small_grids(1, 1200).for_each(|grid| check_grid(&grid));
}

#[test]
fn lattices_agree_with_brute_force() {
    lattices(1, 200).for_each(|grid| check_grid(&grid));
}

#[test]
fn grids_at_the_edge_of_a_machine_word_agree_with_brute_force() {
    for width in 58..68 {
        let row = format!("S{}D", ".".repeat(width - 2));
        check_grid(&Grid::sketch(&row).unwrap());
        check_grid(&Grid::sketch(&row.chars().map(String::from).collect::<Vec<_>>().join("/")).unwrap());
    }
    let mut random = Rng::with_seed(2);
    for (rows, columns, walls) in
        [(9, 6, 28), (13, 4, 25), (21, 2, 10), (22, 2, 10), (22, 1, 0), (2, 31, 12), (6, 9, 28)]
    {
        let grids = std::iter::repeat_with(|| random_grid(&mut random, rows, columns, walls));
        grids.filter(is_quick_to_enumerate).take(20).for_each(|grid| check_grid(&grid));
    }
}

#[test]
fn each_reason_is_given_where_it_is_the_plainest() {
    let cases = [
        ("S.D", 3, Reason::Parity),
        ("SXD", 2, Reason::Unreachable),
        ("SXD/...", 2, Reason::TooShort { shortest: 4 }),
        ("S.D/X.X/...", 4, Reason::TooFewCells { cells: 3 }),
        (".S./.../.D.", 8, Reason::TooFewOfColour { like_start: true, have: 4, need: 5 }),
        ("S.../.XX./D...", 4, Reason::Gap { below: 2, above: 8 }),
        ("S.../.XX./...D", 7, Reason::AboveLongest { longest: 5 }),
        ("S.D", u32::MAX - 1, Reason::TooFewCells { cells: 3 }),
    ];
    for (rows, steps, reason) in cases {
        let maze = Maze::sketch(rows, steps);
        assert_eq!(feasible_lengths(&maze.grid, &unlimited()).verdict(&maze), Some(Verdict::No(reason)), "{maze}");
    }
}

/// A quarter turn, a mirror image, and S swapped with D.
fn images(grid: &Grid) -> [Grid; 3] {
    let rows = grid.rows();
    let columns = grid.columns();
    let draw = |width: u32, tile: &dyn Fn(u32, u32) -> Tile| {
        Grid::new(width, &(0..rows * columns).map(|at| tile(at / width, at % width)).collect::<Vec<_>>()).unwrap()
    };
    let swapped = |tile| match tile {
        Tile::Start => Tile::Door,
        Tile::Door => Tile::Start,
        other => other,
    };
    [
        draw(rows, &|row, column| grid.tile(Cell::new(rows - 1 - column, row))),
        draw(columns, &|row, column| grid.tile(Cell::new(row, columns - 1 - column))),
        draw(columns, &|row, column| swapped(grid.tile(Cell::new(row, column)))),
    ]
}

#[test]
fn turning_mirroring_and_swapping_the_ends_change_no_verdict() {
    let mut random = Rng::with_seed(3);
    for _ in 0..150 {
        let rows = random.u32(4..=13);
        let columns = random.u32(4..=13);
        let walls = random.u32(5..=35);
        let grid = random_grid(&mut random, rows, columns, walls);
        let lengths: Vec<u32> = feasible_lengths(&grid, &unlimited()).lengths().collect();
        let ends = [lengths.first(), lengths.last()].into_iter().flatten();
        let tried: Vec<u32> = ends.flat_map(|&end| [end.saturating_sub(2), end, end + 2]).collect();
        for image in images(&grid) {
            assert_eq!(feasible_lengths(&image, &unlimited()).lengths().collect::<Vec<_>>(), lengths, "{grid}");
            for &steps in &tried {
                let maze = Maze { grid: image.clone(), steps };
                assert_eq!(answer(&solve(&maze, &unlimited())) == "YES", lengths.contains(&steps), "{maze}");
            }
        }
    }
}

fn answer(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Yes(_) => "YES",
        Verdict::No(_) => "NO",
        Verdict::Unknown => "UNKNOWN",
        Verdict::InternalError => panic!("the solver has a bug"),
    }
}

#[test]
fn the_same_case_gets_the_same_path() {
    let grid = random_grid(&mut Rng::with_seed(4), 14, 14, 15);
    let maze = Maze { steps: feasible_lengths(&grid, &unlimited()).upper_bound(), grid };
    let first = solve(&maze, &unlimited());
    assert_eq!(answer(&first), "YES");
    assert_eq!(solve(&maze, &unlimited()), first);
}

#[test]
fn feasible_lengths_can_be_shared_between_threads_and_weighed() {
    let feasible: FeasibleLengths = feasible_lengths(&Grid::sketch("S.../..../...D").unwrap(), &unlimited());
    let bytes = std::thread::scope(|scope| scope.spawn(|| feasible.heap_bytes()).join().unwrap());
    assert!((1..2000).contains(&bytes), "{bytes}");
}

#[test]
fn sets_of_lengths_agree_with_plain_sets() {
    let mut random = Rng::with_seed(5);
    let plain = |lengths: LengthSet| lengths.iter().collect::<BTreeSet<u32>>();
    for parity in [0, 1].repeat(500) {
        let [one, other] =
            [(); 2].map(|()| (0..12).filter(|_| random.bool()).map(|n| 2 * n + parity).collect::<BTreeSet<u32>>());
        let [ours, theirs] = [&one, &other].map(|set| LengthSet::from_intervals(set.iter().map(|&n| (n, n))));
        let low = random.u32(..26);
        let high = random.u32(..26);
        assert_eq!(plain(ours.union(&theirs)), &one | &other);
        assert_eq!(plain(ours.without(&theirs)), &one - &other);
        assert_eq!(plain(ours.intersection(&theirs)), &one & &other);
        assert_eq!(plain(ours.within(low, high)), one.iter().copied().filter(|n| (low..=high).contains(n)).collect());
        assert_eq!(plain(ours.taken_from(high)), one.iter().filter_map(|&n| high.checked_sub(n)).collect());
        assert_eq!(ours.contains(low), one.contains(&low));
        if parity == 0 {
            let spread = ours.clone().rescaled(2, 6);
            assert_eq!(plain(spread.clone()), one.iter().map(|n| 3 * n).collect());
            assert_eq!(spread.divisor(), 3 * ours.divisor());
            assert!(one.iter().all(|n| n.is_multiple_of(ours.divisor())));
            assert_eq!(spread.rescaled(6, 2), ours);
        }
        let sums = ours.plus(&theirs, &mut WorkMeter::new(&unlimited())).unwrap();
        assert_eq!(plain(sums), one.iter().flat_map(|a| other.iter().map(move |b| a + b)).collect());
    }
}

#[test]
fn what_a_picture_shows_agrees_with_brute_force() {
    for grid in small_grids(6, 200) {
        let truth = Truth::of(&grid);
        let feasible = feasible_lengths(&grid, &unlimited());
        assert_eq!(cells_on_routes(&grid), truth.on_routes, "{grid}");
        assert_eq!(reachable_cells(&grid)[grid.index(grid.door())], !truth.lengths.is_empty(), "{grid}");
        assert_eq!(shortest_path(&grid).map(|path| path.steps()), truth.lengths.first().copied(), "{grid}");
        let every_t = 0..grid.tiles().len() as u32;
        assert!(every_t.clone().filter(|&steps| feasible.path(&grid, steps).is_some()).eq(truth.lengths.clone()));
        let is_hard =
            |&steps: &u32| matches!(truth.best_reason(steps), Some(Reason::Gap { .. } | Reason::AboveLongest { .. }));
        let nearest = every_t.filter(is_hard).filter(|&steps| steps != 12).min_by_key(|steps| steps.abs_diff(12));
        assert_eq!(nearest_hard_no(&Maze { grid, steps: 12 }, &feasible, &(1..=49)), nearest);
    }
}

#[test]
fn the_start_reaches_nothing_behind_a_wall_or_the_door() {
    let reached = |rows| reachable_cells(&Grid::sketch(rows).unwrap());
    assert_eq!(reached(".SX.D"), [true, true, false, false, false]);
    assert_eq!(reached("SD."), [true, true, false]);
}

#[test]
fn whatever_settles_a_case_logs_its_name() {
    let wide = format!("S{0}/.{0}/{0}D", ".".repeat(40));
    let cases = [("S.D", 3, "plain proofs"), ("S../.../..D", 8, "bitboard"), (&wide, 60, "local_detours")];
    for (rows, steps, engine) in cases {
        let (_, logged) = log::capture(|| solve(&Maze::sketch(rows, steps), &unlimited()));
        assert!(logged.contains("DEBUG") && logged.contains(&format!("engine={engine:?}")), "{logged}");
    }
}

#[test]
fn the_mirrored_search_gives_verdicts_on_the_maze_itself() {
    for grid in small_grids(11, 40) {
        let truth = Truth::of(&grid);
        for maze in (0..30).map(|steps| Maze { grid: grid.clone(), steps }) {
            truth.check(&maze, &super::solve_mirrored(&maze, &unlimited()));
        }
    }
}
