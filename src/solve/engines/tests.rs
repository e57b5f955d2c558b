//! Each engine alone, against brute force, on the blocks of one table of grids.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::{Goal, Task, bitboard, flow, frontier, grow, period, roam, walk, weave};
use crate::maze::{Grid, Tile};
use crate::solve::blocks::Blocks;
use crate::solve::board::Board;
use crate::solve::facts::Facts;
use crate::solve::meter::{Stopped, WorkMeter};
use crate::solve::route;
use crate::solve::tests::oracle::{Truth, lattices, small_grids, unlimited};

/// Blocks, each with its feasible lengths.
static TABLE: LazyLock<Vec<(Grid, BTreeSet<u32>)>> = LazyLock::new(|| {
    let blocks = small_grids(7, 800).chain(lattices(7, 200)).flat_map(blocks_of).filter(|grid| grid.tiles().len() > 16);
    blocks.map(|grid| (grid.clone(), Truth::of(&grid).lengths)).collect()
});

/// Each block of a grid, as a grid of its own.
fn blocks_of(grid: Grid) -> Vec<Grid> {
    let (budget, whole) = (unlimited(), Board::new(&grid));
    let meter = &mut WorkMeter::new(&budget);
    if whole.shortest_route(meter).unwrap().is_none() {
        return Vec::new();
    }
    let blocks = Blocks::find(&whole, meter).unwrap();
    let boards =
        blocks.chain.iter().map(|block| whole.crop(&blocks.cells[block.cells.clone()], block.ends, meter).unwrap());
    let as_grid = |board: Board| {
        let mut tiles: Vec<_> = board.open.iter().map(|&open| if open { Tile::Open } else { Tile::Wall }).collect();
        (tiles[board.start], tiles[board.door]) = (Tile::Start, Tile::Door);
        let rows = tiles.chunks(board.stride).skip(1).flat_map(|row| &row[..board.stride - 1]);
        Grid::new(board.stride as u32 - 1, &rows.copied().collect::<Vec<_>>()).unwrap()
    };
    boards.map(as_grid).collect()
}

/// Of the blocks, the percentages on which an engine alone got so far.
#[derive(Debug)]
struct Score {
    found_longest: usize,
    bounded_longest: usize,
    settled_all: usize,
}

/// Asserts that every length found has a legal path, and that no feasible length is refuted.
fn try_engine(run: fn(&mut Task, &mut WorkMeter) -> Result<(), Stopped>, allowance: u64) -> Score {
    let budget = unlimited();
    let mut outcomes = Vec::new();
    for (round, (grid, truth)) in (0..).zip(&*TABLE) {
        let (board, meter) = (Board::new(grid), &mut WorkMeter::new(&budget));
        let shortest = board.shortest_route(meter).unwrap().unwrap();
        let mut facts = Facts::new(Blocks::find(&board, meter).unwrap().outline(&board, shortest.len() as u32));
        let goal = Goal::all(facts.possible());
        meter.allow(allowance);
        let _ = run(&mut Task { board: &board, shortest: &shortest, facts: &mut facts, goal: &goal, round }, meter);

        let possible: BTreeSet<u32> = facts.possible().iter().collect();
        assert!(truth.is_subset(&possible), "{possible:?} lacks some of {truth:?} on\n{grid}");
        for steps in facts.found().iter().skip(1) {
            let route = facts.route(steps, &mut meter.untimed()).unwrap();
            assert!(route::checked(grid, &route, steps).is_some());
        }
        let longest = truth.last().copied();
        outcomes.push([facts.found().max() == longest, facts.possible().max() == longest, facts.open().is_empty()]);
    }
    assert!(outcomes.len() > 400);
    let percent = |column: usize| 100 * outcomes.iter().filter(|outcome| outcome[column]).count() / outcomes.len();
    Score { found_longest: percent(0), bounded_longest: percent(1), settled_all: percent(2) }
}

#[test]
fn the_colour_bound_is_sound_and_often_tight() {
    let score = try_engine(|_, _| Ok(()), 0);
    assert!(score.bounded_longest > 30, "{score:?}");
}

#[test]
fn the_flow_bound_is_sound_and_tighter() {
    let (colour, flow) = (try_engine(|_, _| Ok(()), 0), try_engine(flow::run, u64::MAX));
    assert!(flow.bounded_longest > colour.bounded_longest, "{flow:?} against {colour:?}");
}

#[test]
fn the_period_is_sound_and_settles_some_blocks() {
    let (colour, period) = (try_engine(|_, _| Ok(()), 0), try_engine(period::run, u64::MAX));
    assert!(period.bounded_longest > colour.bounded_longest, "{period:?} against {colour:?}");
}

#[test]
fn growing_weaving_and_roaming_usually_reach_the_longest() {
    for run in [grow::run, weave::run, roam::run] {
        let score = try_engine(run, 20_000);
        assert!(score.found_longest > 70, "{score:?}");
    }
}

#[test]
fn the_searches_settle_most_blocks_alone() {
    let (bitboard, walk) = (try_engine(bitboard::run, u64::MAX), try_engine(walk::run, u64::MAX));
    assert!(bitboard.settled_all > 80, "{bitboard:?}");
    assert_eq!(walk.settled_all, 100);
}

#[test]
fn the_frontier_settles_every_block_alone() {
    assert_eq!(try_engine(frontier::run, 1 << 20).settled_all, 100);
}

#[test]
fn an_engine_stopped_at_any_point_leaves_only_true_facts() {
    for (engine, allowance) in super::ENGINES.iter().flat_map(|engine| [150, 1200, 4000].map(|units| (engine, units))) {
        try_engine(engine.run, allowance);
    }
}
