//! Cases whose answers come from other solvers.

use super::answer;
use super::oracle::unlimited;
use crate::maze::Maze;
use crate::solve::{feasible_lengths, solve};

pub fn read(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/data/corpus/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn cases(tier: &str) -> Vec<Maze> {
    let text = read(&format!("{tier}.maze"));
    let mut words = text.split_whitespace();
    let next_case = || {
        let [rows, _, steps] = [(); 3].map(|()| words.next().unwrap().parse::<u32>().unwrap());
        if rows == 0 {
            return None;
        }
        let rows: Vec<&str> = words.by_ref().take(rows as usize).collect();
        Some(Maze::sketch(&rows.join("/"), steps))
    };
    std::iter::from_fn(next_case).collect()
}

fn check_tier(tier: &str) {
    let cases = cases(tier);
    let answers = read(&format!("{tier}.ans"));
    assert_eq!(cases.len(), answers.lines().count());
    for (maze, expected) in cases.iter().zip(answers.lines()) {
        assert_eq!(answer(&solve(maze, &unlimited())), expected, "{maze}");
        assert_eq!(answer(&feasible_lengths(&maze.grid, &unlimited()).verdict(maze).unwrap()), expected, "{maze}");
    }
}

#[test]
fn judge() {
    check_tier("judge");
}

#[test]
fn judge_hard() {
    check_tier("judge-hard");
}

#[test]
fn medium() {
    check_tier("medium");
}

#[test]
fn large() {
    check_tier("large");
}

#[test]
fn stubborn() {
    let cases = cases("stubborn");
    let budget = unlimited().with_work(200_000_000);
    let verdicts: Vec<&str> = cases.iter().map(|maze| answer(&solve(maze, &budget))).collect();
    assert_eq!(verdicts, read("stubborn.ans").lines().collect::<Vec<_>>());
}

#[test]
fn streets() {
    check_tier("streets");
}

#[test]
fn every_length_of_the_drawn_grids_is_settled() {
    for Maze { grid, .. } in cases("drawn") {
        assert!(feasible_lengths(&grid, &unlimited().with_work(200_000_000)).is_complete(), "{grid}");
    }
}

/// Branching alone did not finish this grid, which has many separate obstacles.
#[test]
fn cores_settle_a_grid_of_60_by_60() {
    let grid = &cases("unfiltered-60")[21].grid;
    assert!(feasible_lengths(grid, &unlimited().with_work(300_000_000)).is_complete());
}

#[test]
fn every_feasible_length_is_listed_and_has_a_path() {
    let cases = cases("lengths");
    let lines = read("lengths.txt");
    assert_eq!(cases.len(), lines.lines().count());
    for (Maze { grid, .. }, line) in cases.into_iter().zip(lines.lines()) {
        let expected: Vec<u32> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();
        let feasible = feasible_lengths(&grid, &unlimited());
        assert!(feasible.is_complete(), "{grid}");
        assert_eq!(feasible.lengths().collect::<Vec<_>>(), expected, "{grid}");
        for steps in 0..=grid.tiles().len() as u32 {
            let maze = Maze { grid: grid.clone(), steps };
            let wanted = if expected.contains(&steps) { "YES" } else { "NO" };
            assert_eq!(answer(&feasible.verdict(&maze).unwrap()), wanted, "{maze}");
            assert_eq!(answer(&solve(&maze, &unlimited())), wanted, "{maze}");
        }
    }
}
