use std::time::Duration;

use super::*;
use crate::budget::Budget;
use crate::solve::feasible_lengths;

fn random_grid(random: &mut fastrand::Rng) -> Grid {
    let columns = random.u32(2..=5);
    let cells = columns * random.u32(1..=5);
    let mut tiles: Vec<Tile> = (2..cells).map(|_| if random.u8(..4) == 0 { Tile::Wall } else { Tile::Open }).collect();
    tiles.extend([Tile::Start, Tile::Door]);
    random.shuffle(&mut tiles);
    Grid::new(columns, &tiles).unwrap()
}

#[test]
fn every_no_has_a_drawing_that_agrees_with_its_reason() {
    let mut random = fastrand::Rng::with_seed(13);
    let mut reasons_seen = std::collections::HashSet::new();
    for _ in 0..400 {
        let grid = random_grid(&mut random);
        let feasible = feasible_lengths(&grid, &Budget::new(Duration::MAX));
        for steps in 1..=grid.tiles().len() as u32 {
            let maze = Maze { grid: grid.clone(), steps };
            let verdict = feasible.verdict(&maze).unwrap();
            let Verdict::No(reason) = verdict else { continue };
            let drawing = Drawing::of_verdict(&maze, &verdict, || &feasible).unwrap();
            assert!(!drawing.is_escape() && drawing.legend_line().is_some());
            assert_agrees(&drawing, reason, &maze);
            reasons_seen.insert(std::mem::discriminant(&reason));
        }
    }
    assert_eq!(reasons_seen.len(), 7, "all but the two reasons of an unfinished search");
}

fn assert_agrees(drawing: &Drawing, reason: Reason, maze: &Maze) {
    let door = drawing.fill(maze.grid.door());
    match (reason, &drawing.subject) {
        (Reason::Parity, _) => assert_eq!(door == Some(Fill::Square), maze.steps % 2 == 1),
        (Reason::Unreachable, _) => assert_eq!((drawing.fill(maze.grid.start()), door), (Some(Fill::Dot), None)),
        (Reason::TooFewCells { cells }, _) => assert_eq!(drawing.count(Fill::Dot), cells as usize),
        (Reason::TooFewOfColour { have, .. }, _) => assert_eq!(drawing.count(Fill::Square), have as usize),
        (Reason::TooShort { shortest: steps }, Subject::OtherPath(path, PathRank::Shortest))
        | (Reason::AboveLongest { longest: steps }, Subject::OtherPath(path, PathRank::Longest)) => {
            assert_eq!(path.steps(), steps);
        }
        (Reason::Gap { below, above }, Subject::OtherPath(path, PathRank::Nearest)) => {
            assert_eq!(path.steps(), if maze.steps - below <= above - maze.steps { below } else { above });
        }
        _ => panic!("{reason:?} has the wrong drawing in {maze:?}"),
    }
}

#[test]
fn a_path_is_called_the_nearest_only_if_that_is_known() {
    let maze = Maze::sketch("S.D/.X./...", 4);
    let feasible = feasible_lengths(&maze.grid, &Budget::new(Duration::MAX));
    let drawing = Drawing::of_verdict(&maze, &Verdict::No(Reason::NoPath), || &feasible).unwrap();
    assert!(drawing.legend_line().unwrap().contains("the nearest path found"));
}

#[test]
fn a_path_of_one_step_has_a_line_in_every_direction() {
    let drawn = |rows: &str| {
        let grid = Grid::sketch(rows).unwrap();
        Drawing::new(&grid, &shortest_path(&grid).unwrap()).rows().collect::<Vec<_>>().join("/")
    };
    assert_eq!(["SD", "DS", "S./D.", ".D/.S"].map(drawn), ["S─D", "D─S", "S┐·/D┘·", "· D┐/· S┘"]);
}
