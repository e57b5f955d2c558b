//! Each engine alone, against brute force, on the blocks of one table of grids.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::{
    Engine, Goal, Task, annealing, bitboard, branch_and_cut, cycle_merge, dfs, flow, frontier, local_detours, period,
    tree_detours, walks,
};
use crate::budget::{Budget, Stopped, WorkMeter};
use crate::maze::{Direction, Grid, Maze, Tile};
use crate::solve::Verdict;
use crate::solve::block_lengths::BlockLengths;
use crate::solve::blocks::Blocks;
use crate::solve::bug::catch_panic;
use crate::solve::chain::Chain;
use crate::solve::padded_grid::PaddedGrid;
use crate::solve::route;
use crate::solve::tests::oracle::{Truth, drawn, lattices, random_grid, small_grids, unlimited};
use crate::solve::tests::{corpus, log};

/// Blocks, each with its feasible lengths.
pub static TABLE: LazyLock<Vec<(Grid, BTreeSet<u32>)>> = LazyLock::new(|| {
    let blocks = small_grids(7, 800).chain(lattices(7, 200)).flat_map(blocks_of).filter(|grid| grid.tiles().len() > 16);
    blocks.map(|grid| (grid.clone(), Truth::of(&grid).lengths)).collect()
});

/// Each block of a grid, as a grid of its own.
fn blocks_of(grid: Grid) -> Vec<Grid> {
    let budget = unlimited();
    let whole = PaddedGrid::new(&grid);
    let meter = &mut WorkMeter::new(&budget);
    if whole.shortest_route(meter).unwrap().is_none() {
        return Vec::new();
    }
    let blocks = Blocks::find(&whole, meter).unwrap();
    let cropped =
        blocks.chain.iter().map(|block| whole.crop(&blocks.cells[block.cells.clone()], block.ends, meter).unwrap());
    let as_grid = |grid: PaddedGrid| {
        let mut tiles: Vec<_> = grid.open.iter().map(|&open| if open { Tile::Open } else { Tile::Wall }).collect();
        tiles[grid.start] = Tile::Start;
        tiles[grid.door] = Tile::Door;
        let rows = tiles.chunks(grid.stride).skip(1).flat_map(|row| &row[..grid.stride - 1]);
        Grid::new(grid.stride as u32 - 1, &rows.copied().collect::<Vec<_>>()).unwrap()
    };
    cropped.map(as_grid).collect()
}

/// Of the blocks, the percentages on which an engine alone got so far.
#[derive(Debug)]
struct Score {
    found_longest: usize,
    bounded_longest: usize,
    settled_all: usize,
}

/// An engine for a test to fill in.
const IDLE: Engine = Engine { name: "test", run: |_, _| Ok(()), work_per_cell: 1000, growth: 2 };

/// Asserts that every length found has a legal path, and that no feasible length is refuted.
fn try_engine(engine: &Engine, allowance: u64) -> Score {
    let budget = unlimited();
    let mut scores = Vec::new();
    for (round, (grid, truth)) in (0..).zip(&*TABLE) {
        let padded = PaddedGrid::new(grid);
        let meter = &mut WorkMeter::new(&budget);
        let shortest = padded.shortest_route(meter).unwrap().unwrap();
        let mut known = BlockLengths::new(Blocks::find(&padded, meter).unwrap().bounds(&padded, shortest.len() as u32));
        let goal = Goal::all(known.possible());
        meter.allow(allowance);
        engine.take_turn(Task::new(&padded, &shortest, &mut known, &goal, round), meter).unwrap();

        let possible: BTreeSet<u32> = known.possible().iter().collect();
        assert!(truth.is_subset(&possible), "{possible:?} lacks some of {truth:?} on\n{grid}");
        for steps in known.found().iter().skip(1) {
            let route = known.route(steps, &mut meter.untimed()).unwrap();
            assert!(route::checked(grid, &route, steps).is_ok());
        }
        let longest = truth.last().copied();
        scores.push([known.found().max() == longest, known.possible().max() == longest, known.open().is_empty()]);
    }
    assert!(scores.len() > 400);
    let percent = |column: usize| 100 * scores.iter().filter(|score| score[column]).count() / scores.len();
    Score { found_longest: percent(0), bounded_longest: percent(1), settled_all: percent(2) }
}

#[test]
fn the_colour_bound_is_sound_and_often_tight() {
    let score = try_engine(&IDLE, 0);
    assert!(score.bounded_longest > 30, "{score:?}");
}

#[test]
fn the_flow_bound_is_sound_and_tighter() {
    let colour = try_engine(&IDLE, 0);
    let flow = try_engine(&flow::ENGINE, u64::MAX);
    assert!(flow.bounded_longest > colour.bounded_longest, "{flow:?} against {colour:?}");
}

#[test]
fn the_period_is_sound_and_settles_some_blocks() {
    let colour = try_engine(&IDLE, 0);
    let period = try_engine(&period::ENGINE, u64::MAX);
    assert!(period.bounded_longest > colour.bounded_longest, "{period:?} against {colour:?}");
}

#[test]
fn walks_are_sound_and_refute_a_gap_above_the_shortest_path_of_a_large_street_plan() {
    try_engine(&walks::ENGINE, u64::MAX);
    // A step away from the door costs 4 along a column and 6 along a row.
    let grid = drawn(61, [(0, 0), (60, 60)], |row, column| row % 2 > 0 && column % 3 > 0);
    let budget = unlimited();
    let result = chain_of(&grid, &budget).unwrap().search_with(&[walks::ENGINE], None, &budget).unwrap();
    assert!(result.sums.possible.iter().take(4).eq([0, 4, 6, 8]));
}

#[test]
fn the_engines_that_only_find_usually_reach_the_longest() {
    for engine in [local_detours::ENGINE, cycle_merge::ENGINE, tree_detours::ENGINE] {
        let score = try_engine(&engine, 20_000);
        assert!(score.found_longest > 70, "{score:?}");
    }
}

#[test]
fn the_searches_settle_most_blocks_alone() {
    let bitboard = try_engine(&bitboard::ENGINE, u64::MAX);
    let dfs = try_engine(&dfs::ENGINE, u64::MAX);
    assert!(bitboard.settled_all > 80, "{bitboard:?}");
    assert_eq!(dfs.settled_all, 100);
}

#[test]
fn the_frontier_settles_every_block_alone() {
    assert_eq!(try_engine(&frontier::ENGINE, 1 << 20).settled_all, 100);
}

#[test]
fn branch_and_cut_finds_and_proves_every_longest_path_alone() {
    let score = try_engine(&branch_and_cut::ENGINE, 1 << 24);
    assert_eq!([score.found_longest, score.bounded_longest], [100; 2]);
}

/// `None` if the door is walled off.
fn chain_of(grid: &Grid, budget: &Budget) -> Option<Chain> {
    let meter = &mut WorkMeter::new(budget);
    let padded = PaddedGrid::new(grid);
    let shortest = padded.shortest_route(meter).unwrap()?;
    let blocks = Blocks::find(&padded, meter).unwrap();
    Chain::new(padded, blocks, shortest, meter).ok()
}

#[test]
fn branch_and_cut_agrees_with_the_frontier_even_in_short_turns() {
    let budget = unlimited();
    let mut random = fastrand::Rng::with_seed(8);
    for walls in [5, 10, 15, 20, 25, 30].repeat(6) {
        let grid = random_grid(&mut random, 13, 13, walls);
        let Some(chain) = chain_of(&grid, &budget) else { continue };
        let interrupted = Engine { work_per_cell: 100, growth: 2, ..branch_and_cut::ENGINE };
        let result = chain.search_with(&[interrupted], None, &budget).unwrap();
        assert_eq!(result.sums.found.max(), result.sums.possible.max(), "{grid}");
        let too_long = result.bounds.shortest + result.sums.found.max().unwrap() + 2;
        let swept =
            chain_of(&grid, &budget).unwrap().search_with(&[frontier::ENGINE], Some(too_long), &budget).unwrap();
        assert_eq!(
            swept.verdict(&Maze { grid: grid.clone(), steps: too_long }, &budget).unwrap().answer(),
            Some(false),
            "{grid}"
        );
    }
}

/// S and D lie anywhere in the streets, and the frontier alone says which lengths are feasible.
#[test]
fn on_street_plans_the_period_and_annealing_agree_with_the_frontier() {
    let budget = unlimited().with_work(20_000_000);
    let mut random = fastrand::Rng::with_seed(9);
    for (down, across) in [(2, 2), (3, 3), (4, 4), (2, 4), (3, 4)].repeat(6) {
        let ends = [(0, random.u32(..13)), (random.u32(1..13), across * random.u32(..3))];
        let grid = drawn(13, ends, |row, column| row % down > 0 && column % across > 0);
        let search =
            |engines: &[Engine], budget| chain_of(&grid, budget).unwrap().search_with(engines, None, budget).unwrap();
        let swept = search(&[frontier::ENGINE], &budget);
        assert!(swept.is_complete(), "{grid}");
        let short_budget = unlimited().with_work(1_000_000);
        let walked = search(&[period::ENGINE, tree_detours::ENGINE, annealing::ENGINE], &short_budget);
        assert!(swept.sums.found.without(&walked.sums.possible).is_empty(), "{grid}");
        assert!(swept.sums.found.without(&walked.sums.found).iter().count() <= 2, "{grid}");
    }
}

#[test]
fn branch_and_cut_alone_agrees_with_the_large_tier() {
    let budget = unlimited();
    let verdict = |maze: &Maze| -> Verdict {
        let chain = chain_of(&maze.grid, &budget).unwrap();
        chain.search_with(&[branch_and_cut::ENGINE], Some(maze.steps), &budget).unwrap().verdict(maze, &budget).unwrap()
    };
    for (maze, expected) in corpus::cases("large").iter().zip(corpus::read("large.ans").lines()) {
        assert_eq!(verdict(maze).answer(), Some(expected == "YES"), "{maze}");
    }
}

#[test]
fn an_engine_stopped_at_any_point_leaves_only_true_lengths() {
    for engine in super::ENGINES {
        for allowance in [150, 1200, 4000] {
            try_engine(engine, allowance);
        }
    }
}

/// Asserts that a search by this engine alone logs `fault` and has no result, from which a NO could be read.
fn assert_caught(run: fn(&mut Task, &mut WorkMeter) -> Result<(), Stopped>, fault: &str) {
    let budget = unlimited();
    let chain = chain_of(&Grid::sketch("S../.../D..").unwrap(), &budget).unwrap();
    let (result, logged) =
        log::capture(|| catch_panic(|| chain.search_with(&[Engine { run, ..IDLE }], Some(6), &budget)));
    assert!(result.is_err());
    assert!(logged.contains("ERROR") && logged.contains(fault), "{logged}");
}

const FOUR_STEPS: [Direction; 4] = [Direction::Right, Direction::Down, Direction::Down, Direction::Left];

#[test]
fn an_illegal_route_is_an_error_even_if_its_length_is_then_refuted() {
    let run = |task: &mut Task, meter: &mut WorkMeter| {
        _ = task.add(vec![Direction::Right; 6], meter);
        task.known.refute(0, u32::MAX);
        Ok(())
    };
    assert_caught(run, "test gave an illegal route");
}

#[test]
fn a_route_of_another_length_than_was_claimed_is_an_error() {
    assert_caught(|task, meter| task.add_exact(FOUR_STEPS.to_vec(), 6, meter), "gave a route of the wrong length");
}

#[test]
fn a_route_of_a_refuted_length_is_an_error() {
    let run = |task: &mut Task, meter: &mut WorkMeter| {
        task.known.refute(4, 4);
        task.add(FOUR_STEPS.to_vec(), meter)
    };
    assert_caught(run, "found a length that had been refuted");
}

#[test]
fn a_panic_is_an_error() {
    assert_caught(|task, _| panic!("in round {}", task.round), "panicked: in round 0");
}
